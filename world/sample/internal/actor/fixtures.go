package actor

import (
	"portalscope/world/dat"
	"portalscope/world/sample/internal/geom"
	"portalscope/world/sample/internal/material"
	"portalscope/world/sample/internal/paint"
	"portalscope/world/sample/internal/prop"
	"portalscope/world/sample/internal/sound"
	"portalscope/world/sample/internal/store"
	"portalscope/world/spawn"
)

// The size of the opening that the door fills.
const (
	DoorWidth  = 1.4
	DoorHeight = 2.45
)

// These have the ids that servers commonly use for such things.
const (
	portalSetup, portalMotion       dat.ID = 0x020001B3, 0x09000003
	doorSetup, doorMotion           dat.ID = 0x020019FF, 0x09000016
	lifestoneSetup, lifestoneMotion dat.ID = 0x020002EE, 0x09000026
)

const additive = dat.SurfaceAlpha | dat.SurfaceAdditive

// motes rise from around the foot of an object.
func motes(s *store.Store, tint paint.Colour, spread float32, also ...dat.Hook) dat.ID {
	return s.Particles(s.Luminous(paint.Glow(tint, 0.15), additive), 0.22, vec{0, 0, 0.3}, dat.ParticleEmitter{
		Motion: dat.ParticleLocalVelocity, Birthrate: 0.12, Lifespan: 2.6, LifespanRand: 0.6,
		Offset: dat.RandomVector{Dir: upward, Min: spread / 2, Max: spread}, A: dat.RandomVector{Dir: upward, Min: 0.6, Max: 1.2},
		StartScale: 1, FinalScale: 0.4, ScaleRand: 0.2, FinalTranslucency: 1,
	}, also...)
}

// Portals stores a violet, a green and an amber portal.
func Portals(s *store.Store) (violet, green, amber spawn.Model) {
	const middle = 1.5
	spin := func(t float64) []geom.Frame {
		disc := func(turns float64) geom.Frame {
			return geom.Frame{Origin: vec{0, 0, middle}, Rot: geom.Turn(geom.North, 360*turns*t)}
		}
		return []geom.Frame{disc(1), disc(2), geom.At(0, 0, 0.07).Facing(360 * t)}
	}
	t := newTable(portalMotion, ready)
	t.cycle(ready, play(animation(s, 150, spin)))
	s.Add(t.MotionTable)

	sheen := s.Material(dat.Surface{
		Flags: dat.SurfaceImage | dat.SurfaceTranslucent | additive, Translucency: 0.7, Luminosity: 1,
		Texture: s.Picture(paint.Swirl(paint.RGB(0x101018), paint.RGB(0xD8D8E8), 2), dat.FormatDXT5),
	})
	hum := sound.Hum(s)
	portal := func(id dat.ID, dark, light uint32) spawn.Model {
		swirl := s.Luminous(paint.Swirl(paint.RGB(dark), paint.RGB(light), 3), dat.SurfaceAlpha)
		// Each face is seen from one side only, so nothing is blended twice.
		disc := func(m geom.Material, radius, ahead float64) geom.Mesh {
			face := geom.Mesh{geom.Card(m, vec{0, 0, -radius}, geom.East.Mul(2*radius), geom.Up.Mul(2*radius))}
			return geom.Join(face.Moved(0, -ahead, 0), face.Flipped().Moved(0, ahead, 0))
		}
		rest := spin(0)
		setup := s.Assemble(dat.Setup{
			ID: id, Height: 2.8, Radius: 0.9, CylSpheres: []dat.CylSphere{{Radius: 0.9, Height: 2.8}},
			Lights: prop.Light(vec{0, 0, middle}, dat.Color(light), 3, 5), DefaultScript: motes(s, paint.RGB(light), 1.3, hum),
		},
			store.Part{Shape: store.Shape{Drawn: disc(swirl, 1.55, 0)}, Frame: rest[0]},
			store.Part{Shape: store.Shape{Drawn: disc(sheen, 1.15, 0.12)}, Frame: rest[1]},
			store.Part{Shape: store.Shape{Drawn: disc(sheen, 1.9, 0)[:1].Turned(geom.East, -90)}, Frame: rest[2]})
		return spawn.Model{Setup: setup.ID, MotionTable: portalMotion, Scale: 1}
	}
	return portal(portalSetup, 0x4A1AA8, 0xD896FF), portal(0, 0x07685E, 0x8CF7D2), portal(0, 0xB03C0A, 0xFFD878)
}

// Door stores a door that is hinged at -X and swings toward +Y. It lets bodies
// through from the moment that it starts to open until it has shut.
func Door(s *store.Store, m *material.Set) spawn.Model {
	const frames, thickness = 18, 0.08
	hinge := geom.At(-DoorWidth/2, 0, 0)
	slab := geom.Box(m.Timber, DoorWidth, thickness, DoorHeight).Moved(DoorWidth/2, 0, 0)
	boards := geom.Mesh{geom.Card(s.Textured(paint.Door(), 0), vec{DoorWidth / 2, 0, 0}, vec{DoorWidth, 0, 0}, vec{0, 0, DoorHeight})}
	leaf := geom.Join(boards.Moved(0, -thickness/2, 0), boards.Flipped().Moved(0, thickness/2, 0))
	for _, edge := range slab {
		if n := edge.Plane().N; n[1] > -0.5 && n[1] < 0.5 {
			leaf = append(leaf, edge)
		}
	}
	s.Assemble(dat.Setup{ID: doorSetup}, store.Part{Shape: store.Shape{Drawn: leaf, Solid: slab}, Frame: hinge})

	swing := animation(s, frames, func(t float64) []geom.Frame {
		return []geom.Frame{hinge.Facing(-88 * paint.Ramp(0, float64(frames-1)/frames, t))}
	})
	swing.Frames[1].Hooks = []dat.Hook{
		{Type: dat.HookEthereal, Direction: dat.HookForward, On: true},
		{Type: dat.HookEthereal, Direction: dat.HookBackward},
	}
	creak, thud := sound.Door(s)
	creak.Direction, thud.Direction = dat.HookForward, dat.HookBackward
	swing.Frames[2].Hooks = []dat.Hook{creak, thud}
	t := newTable(doorMotion, off)
	t.cycle(off, hold(play(swing), 0))
	t.cycle(on, hold(play(swing), frames-1))
	t.link(off, on, play(swing))
	t.link(on, off, backward(play(swing)))
	s.Add(t.MotionTable)
	return spawn.Model{Setup: doorSetup, MotionTable: doorMotion, Scale: 1}
}

// Lifestone stores a crystal that turns above a plinth, with shards circling the other way.
func Lifestone(s *store.Store, m *material.Set) spawn.Model {
	glass := s.Material(dat.Surface{Flags: dat.SurfaceImage, Texture: s.Picture(paint.Crystal(), dat.FormatDXT1), Luminosity: 0.45, Diffuse: 1})
	crystal := geom.Lathe(glass, 6, ring{0, -0.8}, ring{0.42, -0.25}, ring{0.36, 0.5}, ring{0, 1}).Faceted()
	horn := geom.Lathe(m.Rock, 4, ring{0.2, 0}, ring{0.15, 0.55}, ring{0, 0.95}).Faceted().Turned(geom.North, 14).Moved(0.58, 0, 0.3)
	plinth := geom.Join(geom.Drum(m.Dressed, 8, 1.05, 0.18).Faceted(), geom.Drum(m.Dressed, 8, 0.82, 0.38).Faceted(), horn.Around(4))
	turn := func(t float64) []geom.Frame {
		return []geom.Frame{
			geom.At(0, 0, 0),
			geom.At(0, 0, 1.55+float64(0.06*wave(2*t))).Facing(360 * t),
			geom.At(0, 0, 1.7-float64(0.1*wave(2*t))).Facing(-360 * t),
		}
	}
	rest := turn(0)
	s.Assemble(dat.Setup{
		ID: lifestoneSetup, CylSpheres: []dat.CylSphere{{Radius: 0.9, Height: 2.5}},
		Lights: prop.Light(vec{0, 0, 1.6}, 0x70A8FF, 3, 5), DefaultScript: motes(s, paint.RGB(0x70B8FF), 0.8),
	},
		store.Part{Shape: store.Shape{Drawn: plinth}, Frame: rest[0]},
		store.Part{Shape: store.Shape{Drawn: crystal}, Frame: rest[1]},
		store.Part{Shape: store.Shape{Drawn: crystal.Scaled(0.17, 0.17, 0.2).Moved(0.8, 0, 0).Around(3)}, Frame: rest[2]})
	t := newTable(lifestoneMotion, ready)
	t.cycle(ready, play(animation(s, 240, turn)))
	s.Add(t.MotionTable)
	return spawn.Model{Setup: lifestoneSetup, MotionTable: lifestoneMotion, Scale: 1}
}
