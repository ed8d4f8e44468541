package lobby

import (
	"cmp"
	"slices"

	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/land"
)

// Where the body's colours lie in its palette, in eights of colours.
const (
	skinColours, skinLength = 0, 24
	hairColours, hairLength = 24, 8
	eyeColours, eyeLength   = 32, 8
)

// cutAs gives, for the game's bodies that no garment is cut for, the one whose clothes they wear.
// No record says this. The other variants of a people fall back on its usual body.
var cutAs = map[dat.ID]dat.ID{
	0x02001972: 0x0200196F, // Umbraen man
	0x02001971: 0x0200196E, // Penumbraen man
	0x02001A0F: 0x02001A0E, // undead man
	0x02001A0D: 0x02001A0C, // undead woman
}

// tailor puts a figure together from the choices of looks, as a server will. What the files lack is left out.
type tailor struct {
	set  *dat.Set
	look land.Look
}

// at is a choice of a list, or the zero value if there is no such choice.
func at[T any](choices []T, i uint32) (choice T) {
	if i < uint32(len(choices)) {
		return choices[i]
	}
	return choice
}

// dress makes the figure of a gender with some looks.
func dress(library *land.Library, g *dat.Gender, looks *msg.Looks) (land.Figure, error) {
	t := tailor{set: library.Set(), look: land.Look{Palette: g.BasePalette}}
	hair, eyes := at(g.HairStyles, looks.HairStyle), at(g.Eyes, looks.Eyes)
	if hair.Bald {
		eyes.Appearance = eyes.BaldAppearance
	}
	colouring := dat.Appearance{Palettes: []dat.PaletteSwap{
		{Palette: t.shade(g.SkinPalettes, looks.SkinHue), Offset: skinColours, Length: skinLength},
		{Palette: t.shade(at(g.HairColors, looks.HairColor), looks.HairHue), Offset: hairColours, Length: hairLength},
		{Palette: at(g.EyeColors, looks.EyeColor), Offset: eyeColours, Length: eyeLength},
	}}
	for _, a := range []dat.Appearance{g.Base, colouring, hair.Appearance, eyes.Appearance, at(g.Noses, looks.Nose).Appearance, at(g.Mouths, looks.Mouth).Appearance} {
		t.apply(a)
	}
	bodies := []dat.ID{hair.Setup, g.Setup, cutAs[hair.Setup], cutAs[g.Setup]}
	t.wear(at(g.Pants, looks.Pants.Style), bodies, looks.Pants.Color, looks.PantsHue)
	t.wear(at(g.Shirts, looks.Shirt.Style), bodies, looks.Shirt.Color, looks.ShirtHue)
	t.wear(at(g.Footwear, looks.Footwear.Style), bodies, looks.Footwear.Color, looks.FootwearHue)
	t.wear(at(g.Headgear, looks.Headgear.Style), bodies, looks.Headgear.Color, looks.HeadgearHue)
	model, err := library.Model(cmp.Or(bodies...))
	return land.Figure{ID: 1, Model: model, Look: t.look, Scale: float32(cmp.Or(g.Scale, 100)) / 100}, err
}

func (t *tailor) shade(id dat.ID, hue float64) dat.ID {
	set, err := t.set.PaletteSet(id)
	if err != nil {
		return 0
	}
	return set.Shade(hue)
}

func (t *tailor) colour(palette dat.ID, offset, length int) {
	if palette != 0 {
		t.look.SubPalettes = append(t.look.SubPalettes, land.SubPalette{Palette: palette, Offset: offset, Length: length})
	}
}

func (t *tailor) apply(a dat.Appearance) {
	for _, s := range a.Palettes {
		t.colour(s.Palette, 8*int(s.Offset), 8*cmp.Or(int(s.Length), 256))
	}
	for _, s := range a.Textures {
		t.look.Textures = append(t.look.Textures, land.TextureSwap{Part: int(s.Part), Old: s.Old, New: s.New})
	}
	for _, s := range a.Parts {
		t.look.Parts = append(t.look.Parts, land.PartSwap{Part: int(s.Part), GfxObj: s.GfxObj})
	}
}

// wear puts a garment on the first of the bodies that it is cut for.
func (t *tailor) wear(gear dat.Gear, bodies []dat.ID, colour uint32, hue float64) {
	table, err := t.set.ClothingTable(gear.ClothingTable)
	if err != nil {
		return
	}
	fit := -1
	for i := 0; i < len(bodies) && fit < 0; i++ {
		fit = slices.IndexFunc(table.Bodies, func(f dat.ClothingFit) bool { return f.Key == bodies[i] })
	}
	if fit < 0 {
		return
	}
	for _, p := range table.Bodies[fit].Parts {
		t.look.Parts = append(t.look.Parts, land.PartSwap{Part: int(p.Part), GfxObj: p.GfxObj})
		for _, s := range p.Textures {
			t.look.Textures = append(t.look.Textures, land.TextureSwap{Part: int(p.Part), Old: s.Old, New: s.New})
		}
	}
	dye := max(0, slices.IndexFunc(table.Dyes, func(d dat.Dye) bool { return d.Key == colour }))
	for _, p := range at(table.Dyes, uint32(dye)).Palettes {
		palette := t.shade(p.PaletteSet, hue)
		for _, r := range p.Ranges {
			t.colour(palette, int(r.Offset), int(r.Length))
		}
	}
}

// idling is the poses of a motion table's figure as it stands at ease, and how many pass in a second.
func idling(library *land.Library, table dat.ID) (poses [][]world.Frame, rate float32) {
	motions, err := library.Motions(table)
	if err != nil {
		return nil, 0
	}
	style := motions.Table.DefaultStyle
	i := slices.IndexFunc(motions.Table.StyleDefaults, func(d dat.StyleDefault) bool { return d.Style == style })
	if i < 0 {
		return nil, 0
	}
	cycle := motions.Cycle(style, motions.Table.StyleDefaults[i].Command)
	if cycle == nil || len(cycle.Clips) == 0 || motions.Animation(cycle.Clips[0].Animation) == nil {
		return nil, 0
	}
	clip := cycle.Clips[0]
	for n, pose := range motions.Animation(clip.Animation).Frames {
		if n >= int(clip.Low) && (clip.High < 0 || n <= int(clip.High)) {
			poses = append(poses, pose.Parts)
		}
	}
	return poses, max(clip.Rate, -clip.Rate)
}
