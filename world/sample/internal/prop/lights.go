package prop

import (
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/sample/internal/geom"
	"portalscope/world/sample/internal/material"
	"portalscope/world/sample/internal/paint"
	"portalscope/world/sample/internal/sound"
	"portalscope/world/sample/internal/store"
)

const (
	firelight   = 0xFFB870
	candlelight = 0xFFDCA8
)

func (w workshop) lights() {
	m := w.m
	lit := func(setup dat.Setup, meshes ...geom.Mesh) dat.ID {
		return w.store.Assemble(setup, store.Whole(drawn(meshes...))).ID
	}
	fire := func(size float64) geom.Mesh { return crossed(m.Flame, 2, size, size) }
	sparks := func(at vec, spread float32) dat.ID {
		return w.store.Particles(m.Halo, 0.14, at, dat.ParticleEmitter{
			Motion: dat.ParticleLocalVelocity, Birthrate: 0.2, Lifespan: 1.1, LifespanRand: 0.3,
			Offset: dat.RandomVector{Dir: world.V(0, 0, 1), Max: spread}, A: dat.RandomVector{Dir: world.V(0, 0, 1), Min: 0.6, Max: 1.2},
			StartScale: 1, FinalScale: 0.3, FinalTranslucency: 0.9,
		}, sound.Crackle(w.store))
	}

	lantern := geom.Join(
		geom.Lathe(m.Lamplight, 4, ring{0.12, 0}, ring{0.19, 0.36}).Faceted(),
		geom.Lathe(m.Iron, 4, ring{0, 0.36}, ring{0.27, 0.36}, ring{0.05, 0.54}, ring{0, 0.66}).Faceted(),
		geom.Lathe(m.Iron, 4, ring{0, -0.08}, ring{0.15, 0}, ring{0, 0.01}).Faceted(),
		geom.Beam(m.Iron, vec{0.12, 0, 0}, vec{0.19, 0, 0.36}, 0.025).Around(4),
	).Turned(geom.Up, 45)
	w.Lamp = lit(dat.Setup{CylSpheres: cylinder(0.16, 3.2), Lights: Light(vec{0, 0, 2.9}, candlelight, 6, 6)},
		geom.Lathe(m.Dressed, 6, ring{0.22, 0}, ring{0.18, 0.4}, ring{0, 0.46}).Faceted(),
		geom.Lathe(m.Iron, 6, ring{0.08, 0.4}, ring{0.05, 0.9}, ring{0.035, 2.5}, ring{0.07, 2.56}, ring{0.03, 2.66}), lantern.Moved(0, 0, 2.7))
	// A lantern and a chandelier hang from their origin.
	w.Lantern = lit(dat.Setup{Lights: Light(vec{0, 0, -0.9}, candlelight, 2.5, 6)},
		lantern.Scaled(0.8, 0.8, 0.8).Moved(0, 0, -0.56), geom.Beam(m.Iron, vec{}, vec{0, 0, -0.1}, 0.02))
	candle := geom.Join(geom.Drum(m.Lamplight, 5, 0.04, 0.25), fire(0.24).Moved(0, 0, 0.24)).Moved(1.1, 0, 0)
	wheel := geom.Join(geom.Lathe(m.Iron, 12, ring{1.04, -0.08}, ring{1.16, -0.08}, ring{1.16, 0}, ring{1.04, 0}, ring{1.04, -0.08}).Faceted(),
		candle.Around(12), geom.Beam(m.Iron, vec{1.05, 0, 0}, vec{0, 0, 1.3}, 0.025).Around(4))
	w.Chandelier = lit(dat.Setup{Lights: Light(vec{0, 0, -3.2}, candlelight, 13, 12)},
		wheel.Moved(0, 0, -3.2), geom.Beam(m.Iron, vec{}, vec{0, 0, -1.9}, 0.035))

	// A torch is fixed to a wall behind its origin.
	w.Torch = lit(dat.Setup{Lights: Light(vec{0, 0.9, 0.7}, firelight, 3.2, 8)},
		geom.Box(m.Iron, 0.14, 0.06, 0.3).Moved(0, 0.03, -0.1), geom.Beam(m.Timber, vec{0, 0.05, -0.1}, vec{0, 0.3, 0.45}, 0.06),
		geom.Lathe(m.Iron, 6, ring{0.03, 0.38}, ring{0.1, 0.54}, ring{0, 0.52}).Moved(0, 0.31, 0), fire(0.5).Moved(0, 0.31, 0.48))
	w.Brazier = lit(dat.Setup{CylSpheres: cylinder(0.45, 1.2), Lights: Light(vec{0, 0, 1.9}, firelight, 4.5, 7), DefaultScript: sparks(vec{0, 0, 1.4}, 0.25)},
		geom.Lathe(m.Dressed, 8, ring{0.42, 0}, ring{0.38, 0.15}, ring{0.2, 0.3}, ring{0.17, 0.8}).Faceted(),
		geom.Lathe(m.Iron, 10, ring{0.17, 0.8}, ring{0.45, 0.95}, ring{0.55, 1.18}, ring{0.55, 1.18}, ring{0, 1.1}), fire(0.95).Moved(0, 0, 1.05))

	jamb := geom.Box(m.Rubble, 0.3, 0.6, 1.2)
	log := geom.Drum(m.Timber, 6, 0.08, 0.7).Turned(geom.North, 90).Moved(-0.35, 0, 0.14)
	hearth := store.Shape{Solid: geom.Box(geom.Material{}, 1.7, 0.6, 3.2), Drawn: geom.Join(
		jamb.Moved(-0.7, 0, 0), jamb.Moved(0.7, 0, 0), geom.Box(m.Iron, 1.1, 0.1, 1.2).Moved(0, -0.2, 0), geom.Box(m.DarkFlags, 1.8, 0.9, 0.05).Moved(0, 0.15, 0),
		geom.Box(m.Timber, 1.85, 0.72, 0.16).Moved(0, 0.04, 1.2), geom.Box(m.Rubble, 1.4, 0.45, 1.84).Moved(0, -0.07, 1.36),
		log.Turned(geom.Up, 15), log.Turned(geom.Up, -25).Moved(0, 0.05, 0.06), fire(0.75).Moved(0, 0.08, 0.15))}
	w.Hearth = w.store.Assemble(dat.Setup{Lights: Light(vec{0, 0.8, 0.7}, firelight, 2, 5)}, store.Whole(hearth)).ID

	smoke := w.store.Particles(w.store.Veil(paint.Puff(), 0.4), 1, vec{0, 0, 0.6}, dat.ParticleEmitter{
		Motion: dat.ParticleGlobalVelocity, Birthrate: 0.55, Lifespan: 5, LifespanRand: 0.8,
		Offset: dat.RandomVector{Dir: world.V(0, 0, 1), Max: 0.12}, A: dat.RandomVector{Dir: world.V(0.45, 0.1, 1), Min: 0.65, Max: 0.85},
		StartScale: 0.6, FinalScale: 2.6, ScaleRand: 0.2, StartTranslucency: 0.25, FinalTranslucency: 1,
	})
	w.Smoke = lit(dat.Setup{DefaultScript: smoke}, geom.Lathe(m.WarmFlags, 8, ring{0.2, 0}, ring{0.15, 0.45}, ring{0.19, 0.5}, ring{0, 0.45}))
}

// SpotlightHeight is how far above the floor a Spotlight hangs.
const SpotlightHeight = 4.6

// Spotlight stores a lamp that shines straight down from its origin.
func Spotlight(s *store.Store, m *material.Set, rgb uint32) dat.ID {
	light := Light(vec{}, dat.Color(rgb), 80, 9)
	light[0].Key, light[0].ConeAngle = dat.SpotLight, 0.95
	light[0].Frame = geom.Frame{Rot: geom.Turn(geom.East, -90)}.Stored()
	shade := geom.Join(geom.Lathe(m.Iron, 10, ring{0.26, 0}, ring{0.14, 0.4}, ring{0.02, 0.46}, ring{0.02, 3}), geom.Ball(m.Lamplight, 8, 0.2).Scaled(1, 1, 0.4))
	return s.Assemble(dat.Setup{Lights: light}, store.Whole(drawn(shade))).ID
}
