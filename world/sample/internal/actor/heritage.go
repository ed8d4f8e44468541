package actor

import (
	"portalscope/world/dat"
	"portalscope/world/kit/slice"
	"portalscope/world/sample/internal/geom"
	"portalscope/world/sample/internal/icon"
	"portalscope/world/sample/internal/paint"
	"portalscope/world/sample/internal/store"
	"portalscope/world/spawn"
)

// Folk is how one heritage looks.
type Folk struct {
	Height     uint32    // per cent
	Skin       [2]uint32 // the lightest and the darkest
	Hair, Eyes []uint32
}

// features is the choices that every heritage has.
type features struct {
	hair          [hairStyles]dat.HairStyle
	eyes          []dat.EyeStrip
	noses, mouths []dat.FaceStrip // the last mouths have beards
}

// portrait stores an icon of a model in a look's colours and textures.
func (p *People) portrait(model geom.Mesh, look spawn.Look) dat.ID {
	colours := append([]paint.Colour(nil), p.shades[p.palette]...)
	for _, s := range look.SubPalettes {
		copy(colours[s.Offset:s.Offset+s.Length], p.shades[s.Palette][s.Offset:])
	}
	return p.store.Icon(icon.Of(model.Turned(geom.Up, 18).Turned(geom.East, -8), func(m geom.Material, u, v float64) paint.Colour {
		texture, indexed := p.textures[m.Surface]
		if !indexed {
			return p.store.Swatch(m, u, v)
		}
		for _, swap := range look.Textures {
			if swap.Old == texture {
				texture = swap.New
			}
		}
		return colours[p.pictures[texture].At(u, v)]
	}))
}

func (p *People) makeFeatures() {
	f := &p.features
	for style := range hairStyles {
		mesh := p.head(style)
		f.hair[style] = dat.HairStyle{
			Icon: p.portrait(mesh.Turned(geom.Up, 35), spawn.Look{}), Bald: style == shorn,
			Appearance: dat.Appearance{Parts: []dat.PartSwap{{Part: head, GfxObj: p.store.Mesh(mesh)}}},
		}
	}
	strip := func(of geom.Material, face paint.Features) dat.FaceStrip {
		swap := dat.TextureSwap{Part: head, Old: p.textures[of.Surface], New: p.textures[of.Surface]}
		if face != (paint.Features{}) {
			swap.New = p.picture(paint.Face(face))
		}
		picture := p.portrait(p.head(cropped), spawn.Look{Textures: []spawn.TextureSwap{spawn.TextureSwap(swap)}})
		return dat.FaceStrip{Icon: picture, Appearance: dat.Appearance{Textures: []dat.TextureSwap{swap}}}
	}
	for _, face := range []paint.Features{{}, {Open: -0.35, Frown: 0.35}, {Open: 0.3, Frown: -0.25}} {
		s := strip(p.eyes, face)
		f.eyes = append(f.eyes, dat.EyeStrip{Icon: s.Icon, BaldIcon: s.Icon, Appearance: s.Appearance, BaldAppearance: s.Appearance})
	}
	for _, face := range []paint.Features{{}, {Freckles: true}, {Woad: true}} {
		f.noses = append(f.noses, strip(p.nose, face))
	}
	for _, face := range []paint.Features{{}, {Glum: 1.3}, {Lips: true}, {Moustache: true}, {Moustache: true, Beard: true}} {
		f.mouths = append(f.mouths, strip(p.mouth, face))
	}
}

// shadesOf stores the palettes of a dye from one colour to another.
func (p *People) shadesOf(dye paint.Dye, from, to paint.Colour) dat.ID {
	const shades = 5
	set := &dat.PaletteSet{ID: p.store.NewID(store.PaletteSet)}
	for i := range shades {
		set.Palettes = append(set.Palettes, p.dye(dye, from.Mix(to, float64(i)/(shades-1)).ARGB()&0xFFFFFF).Palette)
	}
	p.store.Add(set)
	return set.ID
}

// Genders stores a heritage's choices of looks, for a man and for a woman.
func (p *People) Genders(folk Folk, w *Wardrobe) []dat.Gender {
	const beards = 2
	f := &p.features
	undyed := dat.Appearance{Palette: p.palette}
	for _, dye := range []paint.Dye{paint.Tunic, paint.Trousers} {
		undyed.Palettes = append(undyed.Palettes, dat.PaletteSwap{Palette: p.dye(dye, 0xCFC4A8).Palette, Offset: uint8(dye / 8), Length: paint.Shades / 8})
	}
	man := dat.Gender{
		Key: 1, Name: "Male", Scale: folk.Height, Setup: manSetup, BasePalette: p.palette, MotionTable: humanMotion, Base: undyed,
		SoundTable: p.voices.Man, ScriptTable: p.effects,
		SkinPalettes: p.shadesOf(paint.Skin, paint.RGB(folk.Skin[0]), paint.RGB(folk.Skin[1])),
		HairStyles:   f.hair[:], Eyes: f.eyes, Noses: f.noses, Mouths: f.mouths,
		Headgear: w.hats, Shirts: w.shirts, Pants: w.trousers, Footwear: w.shoes, ClothingColors: w.colours,
	}
	man.HairColors = slice.Map(folk.Hair, func(rgb uint32) dat.ID {
		return p.shadesOf(paint.Hair, paint.RGB(rgb).Lit(1.3), paint.RGB(rgb).Lit(0.7))
	})
	man.EyeColors = slice.Map(folk.Eyes, func(rgb uint32) dat.ID { return p.dye(paint.Eyes, rgb).Palette })
	woman := man
	woman.Key, woman.Name, woman.Scale, woman.Setup, woman.SoundTable = 2, "Female", folk.Height-5, womanSetup, p.voices.Woman
	woman.HairStyles = []dat.HairStyle{f.hair[plaited], f.hair[flowing], f.hair[knotted], f.hair[cropped], f.hair[shorn]}
	woman.Mouths = []dat.FaceStrip{f.mouths[len(f.mouths)-beards-1], f.mouths[0], f.mouths[1]}
	colouring := spawn.Look{SubPalettes: []spawn.SubPalette{p.dye(paint.Skin, folk.Skin[0]), p.dye(paint.Hair, folk.Hair[0])}}
	man.Icon, woman.Icon = p.portrait(p.head(cropped), colouring), p.portrait(p.head(flowing), colouring)
	return []dat.Gender{man, woman}
}
