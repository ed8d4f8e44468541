package actor

import (
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/sample/internal/geom"
	"portalscope/world/sample/internal/material"
	"portalscope/world/sample/internal/paint"
	"portalscope/world/sample/internal/prop"
	"portalscope/world/sample/internal/sound"
	"portalscope/world/sample/internal/store"
	"portalscope/world/spawn"
)

// looping stores a motion table that rests in one animation.
func looping(s *store.Store, a *dat.Animation) dat.ID {
	t := newTable(s.NewID(store.MotionTable), ready)
	t.cycle(ready, play(a))
	s.Add(t.MotionTable)
	return t.ID
}

// trail stores an emitter that leaves a spark for every so many metres that it moves.
func trail(s *store.Store, rgb uint32, size, every, life float64) dat.ID {
	return s.Emitter(s.Sprite(s.Luminous(paint.Glow(paint.RGB(rgb), 0.12), additive), size), dat.ParticleEmitter{
		Kind: dat.EmitByDistance, Motion: dat.ParticleStill, Birthrate: every, MaxParticles: 60, Lifespan: life,
		Offset: dat.RandomVector{Dir: upward, Max: 0.02}, StartScale: 1, FinalScale: 0.3, FinalTranslucency: 1,
	})
}

// Conjurer stores someone who casts spell after spell. As in the game, the animation itself starts and stops the sparks.
func (p *People) Conjurer() spawn.Model {
	const frames, leftSparks, rightSparks = 120, 1, 2
	s, r, rest := p.store, humanRig(p.store), standing(0)
	arms := func(pitch, roll, elbow, lean float64) pose {
		return braced().arm(rightArm, joint{pitch: pitch, roll: -roll}, elbow, 0).arm(leftArm, joint{pitch: pitch, roll: roll}, elbow, 0).twisted(lean, 0)
	}
	cast := through(rest, arms(10, 30, 10, 0), arms(0, 165, 10, -10), arms(60, 10, 100, -6), arms(95, 0, 5, 12), arms(95, 0, 5, 12), rest)
	a := animation(s, frames, func(t float64) []geom.Frame { return r.frames(cast(t)) })

	sparks, palm := trail(s, 0x58B8FF, 0.3, 0.03, 1.4), vec{0, 0, -0.1}
	a.Frames[10].Hooks = []dat.Hook{store.Emit(sparks, leftArm+2, leftSparks, palm), store.Emit(sparks, rightArm+2, rightSparks, palm)}
	a.Frames[80].Hooks = []dat.Hook{
		{Type: dat.HookStopParticle, Emitter: leftSparks}, {Type: dat.HookStopParticle, Emitter: rightSparks},
		{Type: dat.HookCallScript, Asset: burst(s, glow(s, 0x88C8FF), 0.35, 1.4, 2.5, 0.5, sound.Spark(s))},
	}
	m := p.Dress(Outfit{Beard: true, Hat: true, Hair: 0xB8B4AC, Tunic: 0x6D4A86})
	m.MotionTable = looping(s, a)
	return m
}

// ChangingStone stores a plinth on which a ball fades out, and a crystal fades in, and back again.
func ChangingStone(s *store.Store, m *material.Set) spawn.Model {
	const frames, gem, fade = 180, 1, 0.8
	glass := s.Material(dat.Surface{Flags: dat.SurfaceImage, Texture: s.Picture(paint.Crystal(), dat.FormatDXT1), Luminosity: 0.45, Diffuse: 1})
	turn := func(t float64) []geom.Frame {
		return []geom.Frame{geom.At(0, 0, 0), geom.At(0, 0, 1.35).Facing(360 * t)}
	}
	setup := s.Assemble(dat.Setup{CylSpheres: []dat.CylSphere{{Radius: 0.35, Height: 1.7}}},
		store.Whole(store.Shape{Drawn: geom.Drum(m.Dressed, 8, 0.3, 0.9).Faceted()}),
		store.Part{Shape: store.Shape{Drawn: geom.Ball(s.Colour(0xC8503A), 12, 0.3)}, Frame: turn(0)[gem]})
	a := animation(s, frames, turn)
	for i, mesh := range []dat.ID{s.Mesh(geom.Lathe(glass, 6, ring{0, -0.4}, ring{0.28, 0}, ring{0, 0.5}).Faceted()), setup.Parts[gem]} {
		gone := frames/2*i + frames/2 - 1
		a.Frames[gone-frameRate].Hooks = []dat.Hook{{Type: dat.HookTransparentPart, Part: gem, End: 1, Time: fade}}
		a.Frames[gone].Hooks = []dat.Hook{{Type: dat.HookReplacePart, Part: gem, Asset: mesh}, {Type: dat.HookTransparentPart, Part: gem, Start: 1, Time: fade}}
	}
	return spawn.Model{Setup: setup.ID, MotionTable: looping(s, a), Scale: 1}
}

// Orrery stores a static that its default motion table turns.
func Orrery(s *store.Store, m *material.Set) dat.ID {
	const height = 1.4
	arm := func(rgb uint32, length, radius float64) store.Shape {
		return store.Shape{Drawn: geom.Join(geom.Beam(m.Iron, vec{}, vec{length, 0, 0}, 0.025), geom.Ball(s.Colour(rgb), 10, radius).Moved(length, 0, radius))}
	}
	turn := func(t float64) []geom.Frame {
		return []geom.Frame{geom.At(0, 0, 0), geom.At(0, 0, height-0.1).Facing(720 * t), geom.At(0, 0, height-0.25).Facing(360 * t)}
	}
	stand := geom.Join(geom.Lathe(m.Iron, 8, ring{0.4, 0}, ring{0.06, 0.2}, ring{0.04, height}), geom.Ball(m.Lamplight, 10, 0.22).Moved(0, 0, height+0.15))
	rest := turn(0)
	return s.Assemble(dat.Setup{CylSpheres: []dat.CylSphere{{Radius: 0.4, Height: 1.8}}, DefaultMotionTable: looping(s, animation(s, 240, turn))},
		store.Whole(store.Shape{Drawn: stand}),
		store.Part{Shape: arm(0xB8683A, 0.55, 0.08), Frame: rest[1]},
		store.Part{Shape: arm(0x4C8DB5, 0.95, 0.13), Frame: rest[2]}).ID
}

// Wisp stores a floating light that leaves a trail.
func Wisp(s *store.Store) spawn.Model {
	heart := vec{0, 0, 2.3}
	core := geom.Ball(s.Luminous(paint.Cloth(paint.RGB(0xE8FFD8)), 0), 8, 0.1).Moved(heart.Elem())
	setup := s.Assemble(dat.Setup{
		Spheres: []world.Sphere{{Center: world.V(0, 0, 0.3), Radius: 0.3}}, StepUp: 0.3, StepDown: 0.3,
		DefaultScript: s.Script(store.Emit(trail(s, 0x70F088, 0.6, 0.1, 1.8), -1, 0, heart)),
	}, store.Whole(store.Shape{Drawn: core}))
	return spawn.Model{Setup: setup.ID, Scale: 1}
}

// Whirl stores a portal that is made as the game's usual one is. Its mesh cannot be seen. Discs that keep their own
// frame spin as they shrink, a second emitter has no mesh for graphics cards, and a script that calls itself hums.
func Whirl(s *store.Store) spawn.Model {
	const size = 0.6
	swirl := s.Luminous(paint.Swirl(paint.RGB(0x240A58), paint.RGB(0x8A48D0), 3), additive)
	disc := s.Mesh(geom.Mesh{geom.Card(swirl, vec{0, 0, -size / 2}, geom.East.Mul(size), geom.Up.Mul(size))}.BothSides())
	discs := dat.ParticleEmitter{
		Kind: dat.EmitByTime, Motion: dat.ParticleLocalLocalSpin, Birthrate: 1.0 / 6, MaxParticles: 12, Lifespan: 2,
		Offset:     dat.RandomVector{Dir: world.V(0, -1, 0), Min: 0.1, Max: 0.1},
		A:          dat.RandomVector{Dir: world.V(0, 0.2, 0), Min: 0.7, Max: 1.5},
		C:          dat.RandomVector{Dir: world.V(0, -0.5, 0), Min: 0.5, Max: 1.5},
		StartScale: 5, FinalScale: 0.1, ScaleRand: 0.2, StartTranslucency: 1, FinalTranslucency: 0.4,
	}
	unused := discs
	unused.ID, unused.GfxObj = s.NewID(store.Emitter), s.Sprite(s.Colour(0xFF00FF), 1)
	s.Add(&unused)
	script := s.Script(store.Emit(s.Emitter(disc, discs), 0, 0, vec{0, 0, 0.15}), store.Emit(unused.ID, 0, 0, vec{}), sound.Hum(s))
	middle := geom.At(0, 0, 1.3)
	setup := s.Assemble(dat.Setup{
		Height: 2.8, Radius: 0.9, CylSpheres: []dat.CylSphere{{Radius: 0.9, Height: 2.8}}, DefaultScript: script,
		Lights: prop.Light(middle.Origin, 0xB070FF, 2, 4),
	}, store.Part{Shape: store.Shape{Drawn: geom.Box(s.Clear(), 2, 0.2, 2.6).Moved(0, 0, -1.3)}, Frame: middle})
	return spawn.Model{Setup: setup.ID, Scale: 1}
}
