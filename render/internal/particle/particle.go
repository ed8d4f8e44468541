// Package particle plays effect scripts. It keeps no state: what an emitter shows is a
// function of its age and a seed, so a paused or replayed frame looks the same. It uses no GL.
package particle

import (
	"math"

	"portalscope/world"
	"portalscope/world/dat"
)

const (
	maxAlive    = 256      // particles of one emitter
	minInterval = 1.0 / 60 // the game bears at most one particle a frame
	longestLife = 1e6      // seconds
)

// Particle is one particle at one moment, in the space that its parent frame is in.
type Particle struct {
	world.Frame
	Scale, Opacity float32
}

// Emitter is a stream of particles within a script.
type Emitter struct {
	Record *dat.ParticleEmitter
	Part   int // of the owner, or -1 for the whole
	Offset world.Frame

	// Times in seconds from the script's start. At Stop it bears no more; at Destroy all vanish.
	Start, Stop, Destroy float64

	name uint32
}

// Reach is about how far from its parent a particle can get.
func (e *Emitter) Reach() float32 {
	r := e.Record
	life := float32(min(r.Lifespan+r.LifespanRand, 10))
	size := func(v dat.RandomVector) float32 { return v.Dir.Len() * max(v.Max, v.Min, -v.Min) }
	return e.Offset.Origin.Len() + r.Offset.Max + size(r.A)*life + size(r.B)*life*life + size(r.C) + 1
}

// append adds the particles that are alive when the script is age seconds old.
func (e *Emitter) append(out []Particle, parent world.Frame, age float64, seed uint64) []Particle {
	r := e.Record
	longest := min(r.Lifespan+math.Abs(r.LifespanRand), longestLife)
	room := min(int(r.MaxParticles), maxAlive)
	if !(age >= e.Start && age < e.Destroy && longest > 0) || room <= 0 {
		return out
	}
	age -= e.Start
	total := math.MaxInt32
	if r.TotalParticles > 0 {
		total = int(r.TotalParticles)
	}
	initial := max(min(int(r.InitialParticles), room, total), 0)
	bear := func(number int, born float64) {
		if p, alive := e.particle(parent, age-born, dice(seed+uint64(number)*0x9E3779B97F4A7C15)); alive {
			out = append(out, p)
		}
	}
	if age < longest {
		for number := range initial {
			bear(number, 0)
		}
	}
	if r.Kind&dat.EmitByTime == 0 {
		return out
	}
	// A full emitter waits for a death, which evens out to this rate.
	interval := max(r.Birthrate, min(r.Lifespan, longest)/float64(room), longest/maxAlive, minInterval)
	until := min(age, e.Stop-e.Start)
	if r.TotalSeconds > 0 {
		until = min(until, r.TotalSeconds)
	}
	first := 1.0
	if initial == 0 {
		first = 0
	}
	first = max(first, math.Ceil((age-longest)/interval))
	for n := first; n*interval <= until && n < first+maxAlive; n++ {
		number := max(initial-1, 0) + int(n)
		if number >= total {
			break
		}
		bear(number, n*interval)
	}
	return out
}

func (e *Emitter) particle(parent world.Frame, age float64, d dice) (Particle, bool) {
	r := e.Record
	life := r.Lifespan + r.LifespanRand*float64(d.signed())
	if !(age < life) {
		return Particle{}, false
	}
	t, progress := float32(age), float32(age/life)
	ramp := func(from, to, spread, lo, hi float32) float32 {
		from, to = min(max(from+spread*d.signed(), lo), hi), min(max(to+spread*d.signed(), lo), hi)
		return from + (to-from)*progress
	}
	p := Particle{
		Frame:   parent,
		Scale:   ramp(r.StartScale, r.FinalScale, r.ScaleRand, 0.1, 10),
		Opacity: 1 - ramp(r.StartTranslucency, r.FinalTranslucency, r.TranslucencyRand, 0, 1),
	}
	// A particle is born in the plane across the offset's direction.
	scatter := world.V(d.signed(), d.signed(), d.signed())
	scatter = scatter.Sub(r.Offset.Dir.Scale(scatter.Dot(r.Offset.Dir))).Unit().Scale(d.between(r.Offset))
	offset := parent.Rot.Rotate(e.Offset.Origin.Add(scatter))
	a, b, c := r.A.Dir.Scale(d.between(r.A)), r.B.Dir.Scale(d.between(r.B)), r.C.Dir.Scale(d.between(r.C))

	local := parent.Rot.Rotate
	arc := func(velocity, pull world.Vec3) world.Vec3 { return velocity.Scale(t).Add(pull.Scale(t * t / 2)) }
	var moved, spin world.Vec3
	switch r.Motion {
	case dat.ParticleLocalVelocity:
		moved = local(a).Scale(t)
	case dat.ParticleGlobalVelocity:
		moved = a.Scale(t)
	case dat.ParticleLocalGlobal:
		moved = arc(local(a), b)
	case dat.ParticleLocalGlobalSpin:
		moved, spin = arc(local(a), b), c
	case dat.ParticleLocalLocal:
		moved = local(arc(a, b))
	case dat.ParticleLocalLocalSpin:
		moved, spin = local(arc(a, b)), local(c)
	case dat.ParticleGlobalGlobal:
		moved = arc(a, b)
	case dat.ParticleGlobalGlobalSpin:
		moved, spin = arc(a, b), c
	case dat.ParticleSwarm:
		moved = local(a).Scale(t).Add(c.Mul(world.V(cos(b.X*t), sin(b.Y*t), cos(b.Z*t))))
	case dat.ParticleExplode:
		around, up := math.Pi*d.signed(), math.Pi*d.signed()
		outward := c.Mul(world.V(cos(around)*cos(up), sin(around)*cos(up), sin(up))).Unit()
		moved = arc(outward.Scale(a.X), b.Scale(2))
	case dat.ParticleImplode:
		offset = offset.Mul(c)
		moved = offset.Scale(cos(a.X * t)).Add(b.Scale(t * t))
	}
	p.Origin = parent.Origin.Add(offset).Add(moved)
	if rate := spin.Len(); rate > 0 {
		p.Rot = world.AxisAngle(spin.Unit(), rate*t).Mul(parent.Rot)
	}
	return p, p.Opacity > 0
}

func sin(x float32) float32 { return float32(math.Sin(float64(x))) }
func cos(x float32) float32 { return float32(math.Cos(float64(x))) }

// dice is a SplitMix generator, which needs no warming up after it is seeded.
type dice uint64

func (d *dice) unit() float32 {
	*d += 0xD1B54A32D192ED03
	z := uint64(*d)
	z = (z ^ z>>30) * 0xBF58476D1CE4E5B9
	z = (z ^ z>>27) * 0x94D049BB133111EB
	return float32(z>>40) / (1 << 24)
}

func (d *dice) signed() float32 { return 2*d.unit() - 1 }

func (d *dice) between(v dat.RandomVector) float32 { return v.Min + (v.Max-v.Min)*d.unit() }
