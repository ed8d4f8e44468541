package particle

import (
	"cmp"
	"math"
	"slices"

	"portalscope/world"
	"portalscope/world/dat"
)

// Scripts may call each other without end; these bound the unrolling.
const (
	maxScripts  = 64
	maxEmitters = 64
)

// Source reads the records of a script.
type Source interface {
	PhysicsScript(dat.ID) (*dat.PhysicsScript, error)
	ParticleEmitter(dat.ID) (*dat.ParticleEmitter, error)
}

// Script is what a PhysicsScript, and those it calls, show over time.
type Script struct {
	Emitters []Emitter
	Scrolls  []Scroll
	Omega    world.Vec3 // the owner's spin, in radians a second
	Period   float64    // seconds after which it starts again, or 0
	fades    []fade
}

// Scroll slides the textures of a part, or with Part -1 of all parts.
type Scroll struct {
	Part     int
	Velocity dat.UV
}

type fade struct {
	start, length float64
	from, to      float32 // translucency
}

// Load unrolls a script. Records that cannot be read are reported and left out.
func Load(src Source, id dat.ID, report func(kind string, id dat.ID, err error)) *Script {
	s := &Script{}
	var steps []dat.ScriptStep
	called := 0
	var unroll func(path []dat.ID, at float64)
	unroll = func(path []dat.ID, at float64) {
		current := path[len(path)-1]
		record, err := src.PhysicsScript(current)
		if called++; err != nil {
			report("PhysicsScript", current, err)
			return
		}
		for _, step := range record.Steps {
			step.Time += at
			if step.Hook.Type != dat.HookCallScript {
				steps = append(steps, step)
				continue
			}
			// The game waits a random share of the pause; half is its mean.
			when := step.Time + float64(step.Hook.Time)/2
			if slices.Contains(path, step.Hook.Asset) {
				s.Period = max(when, 0.1)
			} else if called < maxScripts {
				unroll(append(slices.Clip(path), step.Hook.Asset), when)
			}
		}
	}
	unroll([]dat.ID{id}, 0)
	slices.SortStableFunc(steps, func(a, b dat.ScriptStep) int { return cmp.Compare(a.Time, b.Time) })
	for _, step := range steps {
		if err := s.apply(src, step.Time, &step.Hook); err != nil {
			report("ParticleEmitter", step.Hook.Asset, err)
		}
	}
	return s
}

func (s *Script) apply(src Source, at float64, h *dat.Hook) error {
	switch h.Type {
	case dat.HookCreateParticle, dat.HookCreateBlockingParticle:
		record, err := src.ParticleEmitter(h.Asset)
		if err != nil || len(s.Emitters) == maxEmitters {
			return err
		}
		s.end(h.Emitter, at, at) // a new emitter replaces the one of its name
		never := math.Inf(1)
		s.Emitters = append(s.Emitters, Emitter{Record: record, Part: int(h.Part), Offset: h.Offset, Start: at, Stop: never, Destroy: never, name: h.Emitter})
	case dat.HookStopParticle:
		s.end(h.Emitter, at, math.Inf(1))
	case dat.HookDestroyParticle:
		s.end(h.Emitter, at, at)
	case dat.HookTransparent:
		s.fades = append(s.fades, fade{start: at, length: float64(h.Time), from: h.Start, to: h.End})
	default:
		s.Steady(h)
	}
	return nil
}

// Steady takes in a hook that sets a lasting spin or texture scroll, and ignores any other.
func (s *Script) Steady(h *dat.Hook) {
	switch h.Type {
	case dat.HookTextureVelocity:
		s.Scrolls = append(s.Scrolls, Scroll{Part: -1, Velocity: h.Scroll})
	case dat.HookTextureVelocityPart:
		s.Scrolls = append(s.Scrolls, Scroll{Part: int(h.Part), Velocity: h.Scroll})
	case dat.HookSetOmega:
		s.Omega = h.Omega
	}
}

func (s *Script) end(name uint32, stop, destroy float64) {
	for i := range s.Emitters {
		if e := &s.Emitters[i]; name != 0 && e.name == name {
			e.Stop, e.Destroy = min(e.Stop, stop), min(e.Destroy, destroy)
		}
	}
}

// Opacity is how solid the script makes its owner at an age.
func (s *Script) Opacity(age float64) float32 {
	var translucency float32
	for _, f := range s.fades {
		switch {
		case age >= f.start+f.length:
			translucency = f.to
		case age >= f.start:
			translucency = f.from + (f.to-f.from)*float32((age-f.start)/f.length)
		}
	}
	return 1 - min(max(translucency, 0), 1)
}

// Append adds the particles of one of the script's emitters at an age.
func (s *Script) Append(out []Particle, emitter int, parent world.Frame, age float64, seed uint64) []Particle {
	e := &s.Emitters[emitter]
	seed += uint64(emitter) << 48
	endless := e.Record.TotalParticles == 0 && e.Record.TotalSeconds == 0 && math.IsInf(e.Stop, 1)
	if s.Period == 0 || endless {
		return e.append(out, parent, age, seed)
	}
	const overlapping = 3 // earlier rounds whose particles may still be alive
	round := math.Floor(age / s.Period)
	for n := max(round-overlapping, 0); n <= round; n++ {
		out = e.append(out, parent, age-n*s.Period, seed+uint64(n)<<24)
	}
	return out
}
