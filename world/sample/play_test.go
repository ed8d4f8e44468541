package sample_test

import (
	"encoding/binary"
	"math"
	"reflect"
	"slices"
	"testing"

	"portalscope/world/dat"
	"portalscope/world/spawn"
)

// records decodes all those of one type in the portal file.
func records[T dat.Record](t *testing.T, set *dat.Set, top dat.ID) (all []T) {
	for entry, err := range set.Entries(dat.PortalFile) {
		if get(entry, err)(t).ID>>24 == top {
			all = append(all, get(set.Decode(entry))(t).(T))
		}
	}
	return all
}

func TestEveryIconShowsSomethingOfItsOwn(t *testing.T) {
	w := load(t)
	named := map[string]dat.ID{}
	for _, item := range w.content.Items {
		named[item.Name] = item.Icon
	}
	for _, spell := range get(w.set.SpellTable())(t).Spells {
		named[spell.Name] = spell.Icon
	}
	for _, skill := range get(w.set.SkillTable())(t).Skills {
		named[skill.Name] = skill.Icon
	}
	seen := map[string]string{}
	for name, id := range named {
		img := get(w.set.Image(id))(t)
		solid := 0
		for i := 3; i < len(img.Pix); i += 4 {
			solid += int(img.Pix[i] / 255)
		}
		if solid < 150 || img.Pix[3] != 0 {
			t.Errorf("%s has %d solid pixels, and a corner of alpha %d", name, solid, img.Pix[3])
		}
		if other, same := seen[string(img.Pix)]; same {
			t.Errorf("%s and %s look alike", name, other)
		}
		seen[string(img.Pix)] = name
	}
}

func TestEveryChoiceOfLooksChangesTheFigure(t *testing.T) {
	w := load(t)
	table := get(w.set.CharGen())(t)
	if len(table.Heritages) < 3 {
		t.Errorf("there are %d heritages", len(table.Heritages))
	}
	for _, h := range table.Heritages {
		for _, g := range h.Genders {
			var changes []dat.Appearance
			for _, hair := range g.HairStyles {
				changes = append(changes, hair.Appearance)
				// A texture swap does nothing unless the part has that texture.
				var textures []dat.ID
				for _, id := range get(w.set.GfxObj(hair.Appearance.Parts[0].GfxObj))(t).Surfaces {
					textures = append(textures, get(w.set.Surface(id))(t).Texture)
				}
				for _, a := range []dat.Appearance{g.Eyes[1].Appearance, g.Noses[1].Appearance, g.Mouths[1].Appearance} {
					if !slices.Contains(textures, a.Textures[0].Old) {
						t.Errorf("%s %s: a head lacks texture %v", h.Name, g.Name, a.Textures[0].Old)
					}
				}
			}
			for _, eyes := range g.Eyes {
				changes = append(changes, eyes.Appearance)
			}
			for _, strip := range slices.Concat(g.Noses, g.Mouths) {
				changes = append(changes, strip.Appearance)
			}
			for i, a := range changes {
				if slices.ContainsFunc(changes[:i], func(b dat.Appearance) bool { return reflect.DeepEqual(a, b) }) {
					t.Errorf("%s %s: two choices are both %+v", h.Name, g.Name, a)
				}
			}
			for _, gear := range slices.Concat(g.Headgear, g.Shirts, g.Pants, g.Footwear) {
				for _, colour := range g.ClothingColors {
					if !slices.ContainsFunc(w.content.Items, func(c spawn.ItemClass) bool { return c.Class == gear.Weenie && c.Color == colour }) {
						t.Errorf("no item is %s in colour %d", gear.Name, colour)
					}
				}
			}
		}
	}
}

func TestEveryProfessionCanBeAfforded(t *testing.T) {
	w := load(t)
	skills := map[uint32]dat.Skill{}
	for _, s := range get(w.set.SkillTable())(t).Skills {
		skills[s.Key] = s
	}
	for _, h := range get(w.set.CharGen())(t).Heritages {
		for _, p := range h.Templates {
			var credits int32 // a heritage's own prices are never higher
			for _, key := range p.Trained {
				credits += skills[key].TrainCost
			}
			for _, key := range p.Specialized {
				credits += skills[key].SpecializeCost
			}
			if points := p.Strength + p.Endurance + p.Coordination + p.Quickness + p.Focus + p.Self; points != h.AttributeCredits || credits > int32(h.SkillCredits) {
				t.Errorf("%s %s spends %d points and %d credits", h.Name, p.Name, points, credits)
			}
		}
	}
}

func TestEverySpellIsInTheTable(t *testing.T) {
	w := load(t)
	table, components := get(w.set.SpellTable())(t).Spells, get(w.set.ComponentTable())(t).Components
	for _, s := range w.content.Spells {
		i := slices.IndexFunc(table, func(known dat.Spell) bool { return known.Key == uint32(s.ID) })
		if i < 0 || table[i].Name != s.Name || int(table[i].Mana) != s.Mana || (table[i].Flags&dat.SpellOnSelf == 0) != (s.Effect == spawn.Bolt) {
			t.Fatalf("%+v is not as the table has it", s)
		}
		for _, key := range table[i].Formula[:5] {
			if !slices.ContainsFunc(components, func(c dat.Component) bool { return c.Key == key }) {
				t.Errorf("%s needs the unknown component %d", s.Name, key)
			}
		}
	}
}

func TestEveryClipIsAudibleAndDoesNotClick(t *testing.T) {
	w := load(t)
	waves := records[*dat.Wave](t, w.set, 0x0A)
	if len(waves) < 40 {
		t.Errorf("there are %d clips", len(waves))
	}
	for _, wave := range waves {
		var sum, squares float64
		n := len(wave.Data) / 2
		sample := func(i int) float64 {
			return float64(int16(binary.LittleEndian.Uint16(wave.Data[2*i:]))) / math.MaxInt16
		}
		for i := range n {
			sum, squares = sum+sample(i), squares+sample(i)*sample(i)
		}
		if mean, power := sum/float64(n), math.Sqrt(squares/float64(n)); math.Abs(mean) > 0.03 || power < 0.03 || power > 0.6 || sample(0) != 0 || sample(n-1) != 0 {
			t.Errorf("%v has a mean of %.3f and a level of %.3f, and runs from %g to %g", wave.ID, mean, power, sample(0), sample(n-1))
		}
	}
}

func TestEverySoundThatIsAskedForIsInItsTable(t *testing.T) {
	w := load(t)
	voice := get(w.set.SoundTable(get(w.set.Setup(w.content.Player.Setup))(t).DefaultSoundTable))(t)
	asked := 0
	for _, anim := range records[*dat.Animation](t, w.set, 0x03) {
		for _, frame := range anim.Frames {
			for _, hook := range frame.Hooks {
				if hook.Type != dat.HookSoundTable {
					continue
				}
				if asked++; voice.Choices(hook.Sound) == nil {
					t.Errorf("%v asks for sound %#x", anim.ID, hook.Sound)
				}
			}
		}
	}
	for _, place := range w.library.Region().Sounds {
		for _, ambient := range place.Sounds {
			if asked++; get(w.set.SoundTable(place.SoundTable))(t).Choices(ambient.Sound) == nil {
				t.Errorf("the region asks for sound %#x", ambient.Sound)
			}
		}
	}
	const enterPortal = 0x6A
	if own := get(w.set.SoundTable(get(w.set.Mapped(7, 0x10000003))(t)))(t); own.Choices(enterPortal) == nil || asked < 20 {
		t.Errorf("%d sounds are asked for, and the client's own are %+v", asked, own.Sounds)
	}
}
