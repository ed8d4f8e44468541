package actor

import (
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/sample/internal/geom"
	"portalscope/world/sample/internal/paint"
	"portalscope/world/sample/internal/sound"
	"portalscope/world/sample/internal/store"
	"portalscope/world/spawn"
)

// These have the game's own ids, so that people in a capture from a real server have a body.
const (
	manSetup    dat.ID = 0x02000001
	womanSetup  dat.ID = 0x0200004E
	humanMotion dat.ID = 0x09000001
)

// The parts, in the game's order. A leg is thigh, shin, foot and toes; an arm is upper arm, forearm and hand.
const (
	pelvis     = 0
	leftThigh  = 1
	rightThigh = 5
	chest      = 9
	leftArm    = 10
	rightArm   = 13
	head       = 16
	humanBones = 17
)

func humanRig(s *store.Store) rig {
	r := rig{store: s, bones: make([]bone, humanBones), soles: map[int]vec{pelvis: {0, -0.05, -0.14}}}
	r.bones[pelvis], r.bones[chest], r.bones[head] = bone{-1, vec{}}, bone{pelvis, vec{0, 0, 0.08}}, bone{chest, vec{0, 0, 0.47}}
	for _, s := range sides {
		r.bones[s.leg] = bone{pelvis, vec{-0.09 * s.outward, 0, -0.05}}
		r.bones[s.leg+1] = bone{s.leg, vec{0, 0, -0.43}}
		r.bones[s.leg+2] = bone{s.leg + 1, vec{0, 0, -0.41}}
		r.bones[s.leg+3] = bone{s.leg + 2, vec{0, 0.11, -0.06}}
		r.bones[s.arm] = bone{chest, vec{-0.21 * s.outward, 0, 0.37}}
		r.bones[s.arm+1] = bone{s.arm, vec{0, 0, -0.29}}
		r.bones[s.arm+2] = bone{s.arm + 1, vec{0, 0, -0.25}}
		r.soles[s.leg+2], r.soles[s.leg+3] = vec{0, -0.05, -0.085}, vec{0, 0.05, -0.025}
	}
	return r
}

// People dresses figures.
type People struct {
	store     *store.Store
	palette   dat.ID
	dyes      map[dyeing]dat.ID
	pack, hat dat.ID // GfxObjs: the chest and the head with more on them
	effects   dat.ID
	voices    sound.Voices
	features  features

	cloth                         map[paint.Dye]geom.Material
	hem, laced, eyes, nose, mouth geom.Material

	// What has been stored, for drawing portraits.
	shades   map[dat.ID][]paint.Colour // by Palette
	pictures map[dat.ID]*paint.Indexed // by SurfaceTexture
	textures map[dat.ID]dat.ID         // by Surface
}

type dyeing struct {
	dye paint.Dye
	rgb uint32
}

// Outfit describes one person. A zero colour leaves the base palette's.
type Outfit struct {
	Woman, Beard, Pack, Hat     bool
	Skin, Hair, Tunic, Trousers uint32
}

// NewPeople stores the two bodies, their motions and the base palette.
func NewPeople(s *store.Store) *People {
	p := &People{
		store: s, dyes: map[dyeing]dat.ID{}, cloth: map[paint.Dye]geom.Material{}, effects: bodyEffects(s), voices: sound.NewVoices(s),
		shades: map[dat.ID][]paint.Colour{}, pictures: map[dat.ID]*paint.Indexed{}, textures: map[dat.ID]dat.ID{},
	}
	p.palette = p.newPalette(
		dyeing{paint.Skin, 0xE2AE88}, dyeing{paint.Hair, 0x63401F}, dyeing{paint.Eyes, 0x3E6A8C}, dyeing{paint.Tunic, 0x33659F},
		dyeing{paint.Trousers, 0x6F6553}, dyeing{paint.Leather, 0x7B4F2C}, dyeing{paint.Linen, 0xE9DFC6}, dyeing{paint.Brass, 0xD9AE4E},
		dyeing{paint.Felt, 0x6F6553}, dyeing{paint.Boots, 0x7B4F2C})
	material := func(img *paint.Indexed) geom.Material {
		texture := p.picture(img)
		m := s.Material(dat.Surface{Flags: dat.SurfaceImage, Texture: texture, Diffuse: 1})
		p.textures[m.Surface] = texture
		return m
	}
	for _, dye := range []paint.Dye{paint.Skin, paint.Trousers, paint.Leather, paint.Linen, paint.Brass, paint.Felt, paint.Boots} {
		p.cloth[dye] = material(paint.Plain(dye))
	}
	face := paint.Face(paint.Features{})
	p.cloth[paint.Hair], p.hem, p.laced = material(paint.Locks()), material(paint.Hemmed()), material(paint.Bodice())
	p.eyes, p.nose, p.mouth = material(face), material(face), material(face)

	r := humanRig(s)
	s.Add(humanMotions(r, humanMotion))
	r.assemble(p.build(manSetup, p.voices.Man), p.body(false), standing(0))
	r.assemble(p.build(womanSetup, p.voices.Woman), p.body(true), standing(0))
	p.pack, p.hat = s.Mesh(p.torso(), p.backpack()), s.Mesh(p.head(cropped), p.brimmedHat())
	p.makeFeatures()
	return p
}

// build is a body's size, and where it holds things. A weapon points out of the front of the fist.
func (p *People) build(id, voice dat.ID) dat.Setup {
	const rightHand, leftHand, shieldArm = 1, 2, 3
	fist := geom.Frame{Origin: vec{0, 0.005, -0.07}, Rot: geom.Turn(geom.East, -90)}.Stored()
	forearm := geom.Frame{Origin: vec{-0.06, 0, -0.14}, Rot: geom.Turn(geom.North, -90)}.Stored()
	return dat.Setup{
		ID: id, Height: 1.835, Radius: 0.679, StepUp: 0.6, StepDown: 1.5, DefaultScriptTable: p.effects, DefaultSoundTable: voice,
		Spheres: []world.Sphere{{Center: world.V(0, 0, 0.475), Radius: 0.48}, {Center: world.V(0, 0, 1.35), Radius: 0.48}},
		HoldingLocations: []dat.Attachment{
			{Key: rightHand, Part: rightArm + 2, Frame: fist}, {Key: leftHand, Part: leftArm + 2, Frame: fist}, {Key: shieldArm, Part: leftArm + 1, Frame: forearm},
		},
	}
}

func (p *People) picture(img *paint.Indexed) dat.ID {
	id := p.store.IndexedPicture(img, p.palette)
	p.pictures[id] = img
	return id
}

func (p *People) newPalette(dyes ...dyeing) dat.ID {
	palette := &dat.Palette{ID: p.store.NewID(store.Palette), Colors: make([]dat.Color, paint.PaletteSize)}
	shades := make([]paint.Colour, paint.PaletteSize)
	for _, d := range dyes {
		for i := range paint.Shades {
			shades[int(d.dye)+i] = paint.Shade(paint.RGB(d.rgb), i)
			palette.Colors[int(d.dye)+i] = dat.Color(shades[int(d.dye)+i].ARGB())
		}
	}
	p.shades[palette.ID] = shades
	p.store.Add(palette)
	return palette.ID
}

// dye is the change that gives one dye a colour.
func (p *People) dye(dye paint.Dye, rgb uint32) spawn.SubPalette {
	d := dyeing{dye, rgb}
	if p.dyes[d] == 0 {
		p.dyes[d] = p.newPalette(d)
	}
	return spawn.SubPalette{Palette: p.dyes[d], Offset: int(dye), Length: paint.Shades}
}

// Dress returns the model of a person, with the changes that a server would send.
func (p *People) Dress(o Outfit) spawn.Model {
	m := spawn.Model{Setup: manSetup, MotionTable: humanMotion, Scale: 1, Look: spawn.Look{Palette: p.palette}}
	if o.Woman {
		m.Setup, m.Scale = womanSetup, 0.95
	}
	for _, d := range []dyeing{{paint.Skin, o.Skin}, {paint.Hair, o.Hair}, {paint.Tunic, o.Tunic}, {paint.Trousers, o.Trousers}} {
		if d.rgb != 0 {
			m.Look.SubPalettes = append(m.Look.SubPalettes, p.dye(d.dye, d.rgb))
		}
	}
	if o.Pack {
		m.Look.Parts = append(m.Look.Parts, spawn.PartSwap{Part: chest, Model: p.pack})
	}
	if o.Hat {
		m.Look.Parts = append(m.Look.Parts, spawn.PartSwap{Part: head, Model: p.hat})
	}
	if o.Beard {
		bearded := p.features.mouths[len(p.features.mouths)-1]
		m.Look.Textures = []spawn.TextureSwap{spawn.TextureSwap(bearded.Appearance.Textures[0])}
	}
	return m
}
