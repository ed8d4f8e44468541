package dat

import "portalscope/world"

// ParticleEmitter describes a stream of particles.
type ParticleEmitter struct {
	ID               ID
	Reserved         uint32
	Kind             EmitterKind
	Motion           ParticleMotion
	GfxObj           ID // for the software renderer
	HardwareGfxObj   ID
	Birthrate        float64 // seconds or metres between births
	MaxParticles     int32
	InitialParticles int32
	TotalParticles   int32   // 0 is no limit
	TotalSeconds     float64 // 0 is no limit
	Lifespan         float64
	LifespanRand     float64
	Offset           RandomVector
	A, B, C          RandomVector // the terms of Motion

	StartScale, FinalScale, ScaleRand                      float32
	StartTranslucency, FinalTranslucency, TranslucencyRand float32

	FollowsParent bool
}

// RandomVector is a direction and the bounds of a random length.
type RandomVector struct {
	Dir      world.Vec3
	Min, Max float32
}

// EmitterKind says what a birthrate is measured in.
type EmitterKind uint32

// The kinds of emitter.
const (
	EmitByTime     EmitterKind = 1
	EmitByDistance EmitterKind = 2
)

// ParticleMotion picks the formula of a particle's path.
type ParticleMotion uint32

// The paths. A parabola's name gives the space of its velocity, then of its acceleration.
const (
	ParticleStill ParticleMotion = 1 + iota
	ParticleLocalVelocity
	ParticleLocalGlobal
	ParticleLocalGlobalSpin
	ParticleSwarm
	ParticleExplode
	ParticleImplode
	ParticleLocalLocal
	ParticleLocalLocalSpin
	ParticleGlobalGlobal
	ParticleGlobalGlobalSpin
	ParticleGlobalVelocity
)

// PhysicsScript is an effect: hooks on a timeline.
type PhysicsScript struct {
	ID    ID
	Steps []ScriptStep
}

// ScriptStep is a hook and when it fires.
type ScriptStep struct {
	Time float64 // seconds from the start
	Hook Hook
}

// PhysicsScriptTable maps the effects that a server names to an object's scripts.
type PhysicsScriptTable struct {
	ID      ID
	Effects []Effect
}

// Effect lists the scripts for one effect, weakest first.
type Effect struct {
	Key     uint32
	Scripts []EffectScript
}

// EffectScript serves the intensities up to its own.
type EffectScript struct {
	Intensity float32
	Script    ID
}

// Script is the one for an effect at an intensity, or 0.
func (t *PhysicsScriptTable) Script(key uint32, intensity float32) ID {
	for _, effect := range t.Effects {
		for _, s := range effect.Scripts {
			if effect.Key == key && intensity <= s.Intensity {
				return s.Script
			}
		}
	}
	return 0
}
