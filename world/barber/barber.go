// Package barber turns a choice of looks into the record ids that a barber's messages carry, and back.
package barber

import (
	"cmp"
	"slices"

	"portalscope/world/dat"
	"portalscope/world/kit/slice"
	"portalscope/world/land"
)

// Looks is the body of those messages.
type Looks = [16]uint32

// Places in Looks. Each texture is followed by the one that it replaces. The last two places are options.
const (
	basePalette  = 0
	head         = 1
	hairTexture  = 2
	eyesTexture  = 4
	noseTexture  = 6
	mouthTexture = 8
	skinPalette  = 10
	hairPalette  = 11
	eyesPalette  = 12
	setup        = 13
)

// Feature is something about a face that can be chosen.
type Feature int

// The features.
const (
	Hair Feature = iota
	HairColor
	HairShade
	Skin
	Eyes
	EyeColor
	Nose
	Mouth
	NumFeatures
)

// Face is a choice for each Feature, from 0.
type Face [NumFeatures]int

// Shop is what can be done for one gender of one heritage.
type Shop struct {
	Heritage uint32
	*dat.Gender
	skins []dat.ID
	hair  [][]dat.ID // the shades of each colour
}

// Shops reads those of all the peoples. A set of palettes that cannot be read offers none.
func Shops(set *dat.Set, table *dat.CharGen) (all []*Shop) {
	known := map[dat.ID][]dat.ID{}
	shades := func(id dat.ID) []dat.ID {
		if _, read := known[id]; !read {
			known[id] = nil
			if palettes, err := set.PaletteSet(id); err == nil {
				known[id] = palettes.Palettes
			}
		}
		return known[id]
	}
	for _, h := range table.Heritages {
		for i := range h.Genders {
			g := &h.Genders[i]
			all = append(all, &Shop{h.Key, g, shades(g.SkinPalettes), slice.Map(g.HairColors, shades)})
		}
	}
	return all
}

// For finds a character's shop, or nil.
func For(shops []*Shop, heritage, gender uint32) *Shop {
	return slice.First(shops, func(s *Shop) bool { return s.Heritage == heritage && s.Key == gender })
}

// chosen is the last choice if there are too few, and nothing if there are none.
func chosen[T any](choices []T, i int) (choice T) {
	if len(choices) == 0 {
		return choice
	}
	return choices[min(max(i, 0), len(choices)-1)]
}

// Choices is how many there are of a feature, given the rest of a face.
func (s *Shop) Choices(f Face, of Feature) int {
	return Face{
		len(s.HairStyles), len(s.hair), len(chosen(s.hair, f[HairColor])), len(s.skins), len(s.Eyes), len(s.EyeColors), len(s.Noses), len(s.Mouths),
	}[of]
}

// Icon is the picture of a face's choice, or 0 for a colour.
func (s *Shop) Icon(f Face, of Feature) dat.ID {
	return [NumFeatures]dat.ID{
		Hair: chosen(s.HairStyles, f[Hair]).Icon, Eyes: chosen(s.Eyes, f[Eyes]).Icon,
		Nose: chosen(s.Noses, f[Nose]).Icon, Mouth: chosen(s.Mouths, f[Mouth]).Icon,
	}[of]
}

// strips are the looks of the hair, eyes, nose and mouth.
func (s *Shop) strips(f Face) [4]dat.Appearance {
	hair, eyes := chosen(s.HairStyles, f[Hair]), chosen(s.Eyes, f[Eyes])
	if hair.Bald {
		eyes.Appearance = eyes.BaldAppearance
	}
	return [...]dat.Appearance{hair.Appearance, eyes.Appearance, chosen(s.Noses, f[Nose]).Appearance, chosen(s.Mouths, f[Mouth]).Appearance}
}

func (s *Shop) palettes(f Face) []dat.PaletteSwap {
	return []dat.PaletteSwap{
		{Palette: chosen(s.skins, f[Skin]), Length: 24},
		{Palette: chosen(chosen(s.hair, f[HairColor]), f[HairShade]), Offset: 24, Length: 8},
		{Palette: chosen(s.EyeColors, f[EyeColor]), Offset: 32, Length: 8},
	}
}

// appearance is all that a face changes in a body.
func (s *Shop) appearance(f Face) dat.Appearance {
	a := dat.Appearance{Palette: s.BasePalette, Palettes: slice.Filter(s.palettes(f), func(p dat.PaletteSwap) bool { return p.Palette != 0 })}
	for _, strip := range s.strips(f) {
		a.Textures, a.Parts = append(a.Textures, strip.Textures...), append(a.Parts, strip.Parts...)
	}
	return a
}

// Write changes some looks to those of a face.
func (s *Shop) Write(looks Looks, f Face) Looks {
	looks[basePalette], looks[head] = uint32(s.BasePalette), 0
	hair := chosen(s.HairStyles, f[Hair])
	if parts := hair.Appearance.Parts; len(parts) == 1 { // a style of more parts is a whole body's
		looks[head] = uint32(parts[0].GfxObj)
	}
	for i, strip := range s.strips(f) {
		swap := chosen(strip.Textures, 0)
		looks[hairTexture+2*i], looks[hairTexture+2*i+1] = uint32(swap.New), uint32(swap.Old)
	}
	for i, swap := range s.palettes(f) {
		looks[skinPalette+i] = uint32(swap.Palette)
	}
	// A body that came with no style, such as one without a crown, is kept.
	ofAStyle := slices.ContainsFunc(s.HairStyles, func(h dat.HairStyle) bool { return uint32(h.Setup) == looks[setup] })
	if hair.Setup != 0 {
		looks[setup] = uint32(hair.Setup)
	} else if ofAStyle || looks[setup] == 0 {
		looks[setup] = uint32(s.Setup)
	}
	return looks
}

// Read finds the face that comes nearest to some looks.
func (s *Shop) Read(looks Looks) Face {
	var f Face
	try := func(of Feature, places ...int) {
		best, most := 0, 0
		for i := range s.Choices(f, of) {
			f[of] = i
			written := s.Write(looks, f)
			if alike := slice.Count(places, func(at int) bool { return written[at] == looks[at] }); alike > most {
				best, most = i, alike
			}
		}
		f[of] = best
	}
	f[HairColor] = max(slices.IndexFunc(s.hair, func(shades []dat.ID) bool { return slices.Contains(shades, dat.ID(looks[hairPalette])) }), 0)
	try(Hair, head, hairTexture, setup)
	try(HairShade, hairPalette)
	try(Skin, skinPalette)
	try(Eyes, eyesTexture)
	try(EyeColor, eyesPalette)
	try(Nose, noseTexture)
	try(Mouth, mouthTexture)
	return f
}

// isHair reports whether a mesh belongs to some hair style, and so is no helmet.
func (s *Shop) isHair(mesh dat.ID) bool {
	return slices.ContainsFunc(s.HairStyles, func(h dat.HairStyle) bool {
		return slices.ContainsFunc(h.Appearance.Parts, func(p dat.PartSwap) bool { return p.GfxObj == mesh })
	})
}

// Restyle gives a body another face. That goes beneath all else, so that what is worn still covers it.
func (s *Shop) Restyle(body land.Look, f Face) land.Look {
	face := s.appearance(f)
	look := land.Look{Palette: cmp.Or(body.Palette, face.Palette)}
	for _, p := range face.Palettes {
		look.SubPalettes = append(look.SubPalettes, land.SubPalette{Palette: p.Palette, Offset: 8 * int(p.Offset), Length: 8 * int(p.Length)})
	}
	for _, t := range face.Textures {
		look.Textures = append(look.Textures, land.TextureSwap{Part: int(t.Part), Old: t.Old, New: t.New})
	}
	for _, p := range face.Parts {
		look.Parts = append(look.Parts, land.PartSwap{Part: int(p.Part), GfxObj: p.GfxObj})
	}
	look.SubPalettes = beneath(look.SubPalettes, body.SubPalettes, func(a, b land.SubPalette) bool { return a.Offset == b.Offset && a.Length == b.Length })
	look.Textures = beneath(look.Textures, body.Textures, func(a, b land.TextureSwap) bool { return a.Part == b.Part && a.Old == b.Old })
	look.Parts = beneath(look.Parts, body.Parts, func(a, b land.PartSwap) bool { return a.Part == b.Part && s.isHair(b.GfxObj) })
	return look
}

// beneath puts new changes before those of the old ones that they do not replace.
func beneath[T any](changes, old []T, replaces func(change, old T) bool) []T {
	kept := slice.Filter(old, func(o T) bool { return !slices.ContainsFunc(changes, func(c T) bool { return replaces(c, o) }) })
	return append(changes, kept...)
}

// Recognise finds the face that a body has. What is none of the shop's reads as the first choice.
func (s *Shop) Recognise(body land.Look) Face {
	var looks Looks
	for _, p := range body.SubPalettes {
		if i := slices.IndexFunc(s.palettes(Face{}), func(own dat.PaletteSwap) bool { return 8*int(own.Offset) == p.Offset }); i >= 0 {
			looks[skinPalette+i] = uint32(p.Palette)
		}
	}
	looks[head] = uint32(slice.First(body.Parts, func(p land.PartSwap) bool { return s.isHair(p.GfxObj) }).GfxObj)
	for i, strip := range s.strips(Face{}) {
		old := chosen(strip.Textures, 0).Old
		looks[hairTexture+2*i] = uint32(slice.First(body.Textures, func(t land.TextureSwap) bool { return t.Old == old }).New)
	}
	return s.Read(looks)
}
