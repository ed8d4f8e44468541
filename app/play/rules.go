package play

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"portalscope/net/msg"
	"portalscope/world/barber"
	"portalscope/world/dat"
	"portalscope/world/entity/sheet"
	"portalscope/world/kit/slice"
)

// Rules is the tables of the DAT files that play rests on. It is never changed.
// A table that the files lack is empty, and then names are numbers and nothing can be raised.
type Rules struct {
	CharGen    dat.CharGen
	Skills     []dat.Skill // by name
	Experience dat.ExperienceTable
	Poses      dat.PoseTable

	vitals     *dat.VitalTable
	spells     []dat.Spell // by key
	materials  []dat.EnumName
	components []component // by kind, and then by name
	titles     []dat.EnumName
	contracts  []dat.Contract
	barbers    []*barber.Shop
	wardrobe   []dat.ClothingTable // of what new characters wear
}

// component is an ingredient of spells, with the class of its items.
type component struct {
	dat.Component
	class uint32
}

// ReadRules reads the tables. The error names those that are damaged; the rules are usable all the same.
func ReadRules(set *dat.Set) (*Rules, error) {
	var errs []error
	r := &Rules{
		CharGen: *table(&errs, set.CharGen), Skills: table(&errs, set.SkillTable).Skills, spells: table(&errs, set.SpellTable).Spells,
		Experience: *table(&errs, set.ExperienceTable), Poses: *table(&errs, set.PoseTable),
	}
	if vitals := table(&errs, set.VitalTable); vitals.ID != 0 {
		r.vitals = vitals
	}
	r.materials = table(&errs, func() (*dat.IDMapper, error) { return set.IDMapper(dat.MaterialsID) }).Names
	classes := table(&errs, func() (*dat.IDMapper, error) { return set.IDMapper(dat.ComponentClassesID) }).IDs
	for _, c := range table(&errs, set.ComponentTable).Components {
		if class, known := slice.Find(classes, func(e dat.EnumID) bool { return e.Key == c.Key }); known && class.ID != 0 {
			r.components = append(r.components, component{c, uint32(class.ID)})
		}
	}
	slices.SortStableFunc(r.components, func(a, b component) int {
		return cmp.Or(cmp.Compare(a.Category, b.Category), cmp.Compare(a.Name, b.Name))
	})
	r.readWardrobe(set)
	r.titles = *table(&errs, func() (*[]dat.EnumName, error) {
		titles, err := set.Titles()
		return &titles, err
	})
	r.contracts, r.barbers = table(&errs, set.ContractTable).Contracts, barber.Shops(set, &r.CharGen)
	slices.SortStableFunc(r.Skills, func(a, b dat.Skill) int { return cmp.Compare(a.Name, b.Name) })
	slices.SortStableFunc(r.spells, func(a, b dat.Spell) int { return cmp.Compare(a.Key, b.Key) })
	return r, errors.Join(errs...)
}

func table[T any](errs *[]error, read func() (*T, error)) *T {
	t, err := read()
	if err == nil {
		return t
	}
	if !errors.Is(err, dat.ErrNotFound) {
		*errs = append(*errs, err)
	}
	return new(T)
}

// usualVitals are the game's formulas, for files that have none.
var usualVitals = dat.VitalTable{
	Health:  dat.Formula{Times1: 1, Divisor: 2, Attribute1: sheet.Endurance},
	Stamina: dat.Formula{Times1: 1, Divisor: 1, Attribute1: sheet.Endurance},
	Mana:    dat.Formula{Times1: 1, Divisor: 1, Attribute1: sheet.Self},
}

func (r *Rules) vitalFormulas() [3]dat.Formula {
	t := cmp.Or(r.vitals, &usualVitals)
	return [3]dat.Formula{t.Health, t.Stamina, t.Mana}
}

func (r *Rules) spell(id uint32) *dat.Spell {
	if i, ok := slices.BinarySearchFunc(r.spells, id, func(s dat.Spell, id uint32) int { return cmp.Compare(s.Key, id) }); ok {
		return &r.spells[i]
	}
	return nil
}

// NameOf is what players call a thing. Servers send loot's material apart from its name,
// and some names in the game's data end in a space.
func (r *Rules) NameOf(w *msg.Weenie) string {
	name := strings.TrimSpace(w.Name)
	if w.Material == 0 {
		return name
	}
	if i := slices.IndexFunc(r.materials, func(m dat.EnumName) bool { return m.Key == w.Material }); i >= 0 {
		if material := strings.ReplaceAll(r.materials[i].Name, "_", " "); !strings.Contains(name, material) {
			return material + " " + name
		}
	}
	return name
}

// materialName prefers the DAT files' name, which may be in another language.
func (r *Rules) materialName(material uint32) string {
	if m, known := slice.Find(r.materials, func(m dat.EnumName) bool { return m.Key == material }); known {
		return strings.ReplaceAll(m.Name, "_", " ")
	}
	return msg.Material(material).String()
}

func (r *Rules) heritageName(key int) string {
	if h := slice.Pointer(r.CharGen.Heritages, func(h dat.Heritage) bool { return int(h.Key) == key }); h != nil {
		return h.Name
	}
	return nameIn(heritageNames, key)
}

func (r *Rules) skill(id uint32) *dat.Skill {
	return slice.Pointer(r.Skills, func(s dat.Skill) bool { return s.Key == id })
}
