package actor

import (
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/sample/internal/geom"
	"portalscope/world/sample/internal/paint"
	"portalscope/world/sample/internal/prop"
	"portalscope/world/sample/internal/sound"
	"portalscope/world/sample/internal/store"
)

// The effects that servers name.
const (
	effectExplode, effectStrengthen, effectHeal = 0x05, 0x06, 0x1F
	effectFizzle, effectDestroy, effectLevelUp  = 0x51, 0x59, 0x8A
	firstSplatter, lastSplatter                 = 0x5B, 0x66
)

var upward = world.V(0, 0, 1)

func glow(s *store.Store, rgb uint32) geom.Material {
	return s.Luminous(paint.Glow(paint.RGB(rgb), 0.14), dat.SurfaceAlpha)
}

// burst throws particles outward all at once, and lets them fall.
func burst(s *store.Store, sprite geom.Material, size, height float64, speed, fall float32, also ...dat.Hook) dat.ID {
	const count = 24
	return s.Particles(sprite, size, vec{0, 0, height}, dat.ParticleEmitter{
		Motion: dat.ParticleExplode, Birthrate: 0.01, InitialParticles: count, TotalParticles: count, Lifespan: 0.55, LifespanRand: 0.2,
		A: dat.RandomVector{Dir: world.V(1, 0, 0), Min: speed / 3, Max: speed}, B: dat.RandomVector{Dir: upward.Scale(-1), Min: fall, Max: fall},
		C: dat.RandomVector{Dir: world.V(1, 1, 1), Min: 1, Max: 1}, StartScale: 1, FinalScale: 0.5, ScaleRand: 0.3, FinalTranslucency: 1,
	}, also...)
}

// aura rises around a body for about a second.
func aura(s *store.Store, rgb uint32, heard dat.Hook) dat.ID {
	return s.Particles(glow(s, rgb), 0.42, vec{0, 0, 0.15}, dat.ParticleEmitter{
		Motion: dat.ParticleGlobalVelocity, Birthrate: 0.02, TotalSeconds: 0.9, Lifespan: 1.1, LifespanRand: 0.2,
		Offset: dat.RandomVector{Dir: upward, Min: 0.45, Max: 0.6}, A: dat.RandomVector{Dir: upward, Min: 1.2, Max: 2},
		StartScale: 1, FinalScale: 0.5, ScaleRand: 0.2, FinalTranslucency: 1,
	}, heard)
}

func effect(key uint32, script dat.ID) dat.Effect {
	return dat.Effect{Key: key, Scripts: []dat.EffectScript{{Intensity: 1, Script: script}}}
}

func effectTable(s *store.Store, effects ...dat.Effect) dat.ID {
	t := &dat.PhysicsScriptTable{ID: s.NewID(store.ScriptTable), Effects: effects}
	s.Add(t)
	return t.ID
}

// bodyEffects stores what can be shown on anything that lives.
func bodyEffects(s *store.Store) dat.ID {
	heard, smoke := sound.NewSpells(s), s.Veil(paint.Puff(), 0.4)
	effects := []dat.Effect{
		effect(effectStrengthen, aura(s, 0x48A8F8, heard.Strengthen)), effect(effectHeal, aura(s, 0xF0486A, heard.Heal)), effect(effectLevelUp, aura(s, 0xFFD040, heard.LevelUp)),
		effect(effectDestroy, burst(s, smoke, 0.8, 0.2, 1.5, -0.8)), effect(effectFizzle, burst(s, smoke, 0.3, 1.4, 0.8, -0.8)),
	}
	splatter := burst(s, s.Luminous(paint.Glow(paint.RGB(0xB01818), 0.01), dat.SurfaceAlpha), 0.22, 0.9, 2.2, 3)
	for key := uint32(firstSplatter); key <= lastSplatter; key++ {
		effects = append(effects, effect(key, splatter))
	}
	return effectTable(s, effects...)
}

// Ember stores the Setup of a bolt of fire, which flies toward +Y and trails sparks.
func Ember(s *store.Store) dat.ID {
	fire := glow(s, 0xFF7A20)
	launch, bang := sound.Bolt(s)
	trail := s.Particles(fire, 0.6, vec{}, dat.ParticleEmitter{
		Motion: dat.ParticleLocalVelocity, Birthrate: 0.02, Lifespan: 0.3, LifespanRand: 0.08,
		Offset: dat.RandomVector{Dir: world.V(0, 1, 0), Max: 0.08}, A: dat.RandomVector{Dir: world.V(0, -1, 0), Min: 3, Max: 5},
		StartScale: 1, FinalScale: 0.3, FinalTranslucency: 1,
	}, launch)
	core := geom.Ball(s.Luminous(paint.Cloth(paint.RGB(0xFFD070)), 0), 8, 1).Scaled(0.1, 0.2, 0.1)
	return s.Assemble(dat.Setup{
		Lights: prop.Light(vec{}, 0xFF9040, 3, 5), DefaultScript: trail,
		DefaultScriptTable: effectTable(s, effect(effectExplode, burst(s, fire, 0.6, 0, 3, 0.5, bang))),
	}, store.Whole(store.Shape{Drawn: core})).ID
}
