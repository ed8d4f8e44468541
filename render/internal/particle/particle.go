// Package particle plays effect scripts. It keeps no state: what an emitter shows is a
// function of its age and a seed, so a paused or replayed frame looks the same. It uses no GL.
package particle

import (
	"math"
	"slices"

	"portalscope/world"
	"portalscope/world/dat"
)

const (
	maxAlive     = 256      // particles of one emitter
	minInterval  = 1.0 / 60 // the game bears at most one particle a frame
	longestLife  = 1e6      // seconds
	stride       = 1.0 / 30 // seconds between two looks at how far an emitter has moved
	longestTrail = 4        // seconds
)

// Particle is one particle at one moment, in the space of its owner's Path.
type Particle struct {
	world.Frame
	Scale, Opacity float32
}

// Emitter is a stream of particles within a script.
type Emitter struct {
	Record *dat.ParticleEmitter
	Part   int // of the owner, or -1 for the whole
	Offset world.Frame

	when
	name     uint32
	blocking bool // it does not start while another has its name
}

// Path says where the owner of an emitter has been.
type Path interface {
	// Frame is where a part was some seconds ago, unless that was before there was an owner.
	Frame(part int, ago float64) (frame world.Frame, existed bool)
	// Still reports whether that was always where it is now.
	Still() bool
}

func (e *Emitter) endless() bool { return e.Record.TotalParticles <= 0 && !(e.Record.TotalSeconds > 0) }

// longest is the most seconds that a particle lives.
func (e *Emitter) longest() float64 {
	return min(e.Record.Lifespan+math.Abs(e.Record.LifespanRand), longestLife)
}

func (e *Emitter) room() int { return min(int(e.Record.MaxParticles), maxAlive) }

// intervals are the seconds between births at first, and once a full emitter has to wait for deaths.
func (e *Emitter) intervals() (first, full float64) {
	first = max(e.Record.Birthrate, minInterval)
	return first, max(first, min(e.Record.Lifespan, e.longest())/float64(e.room()), e.longest()/maxAlive)
}

// lasts is the seconds after which, left alone, it has no particle left.
func (e *Emitter) lasts() float64 {
	r, bearing := e.Record, math.Inf(1)
	if _, interval := e.intervals(); r.TotalParticles > 0 && r.Kind&dat.EmitByDistance == 0 {
		bearing = float64(max(r.TotalParticles-max(r.InitialParticles, 0), 0)) * interval
	}
	if r.TotalSeconds > 0 {
		bearing = min(bearing, r.TotalSeconds)
	}
	return bearing + e.longest()
}

// Reach is about how far from its parent a particle can get.
func (e *Emitter) Reach() float32 {
	r := e.Record
	life := float32(min(r.Lifespan+r.LifespanRand, 10))
	size := func(v dat.RandomVector) float32 { return v.Dir.Len() * max(v.Max, v.Min, -v.Min) }
	return e.Offset.Origin.Len() + r.Offset.Max + size(r.A)*life + size(r.B)*life*life + size(r.C) + 1
}

// run is an emitter that has been started.
type run struct {
	*Emitter
	owner     Path
	age, stop float64 // seconds from its start to now, and to when it last could bear
	seed      uint64

	here  world.Frame
	still bool
	total int
	out   []Particle
}

// append adds the particles that are alive.
func (r *run) append(out []Particle) []Particle {
	record := r.Record
	if !(r.longest() > 0) || r.room() <= 0 {
		return out
	}
	r.out, r.total, r.still = out, math.MaxInt32, r.owner.Still()
	r.here, _ = r.owner.Frame(r.Part, 0)
	if record.TotalParticles > 0 {
		r.total = int(record.TotalParticles)
	}
	if record.TotalSeconds > 0 {
		r.stop = min(r.stop, record.TotalSeconds)
	}
	initial := max(min(int(record.InitialParticles), r.room(), r.total), 0)
	for number := 0; number < initial && r.age < r.longest(); number++ {
		r.bear(number, 0)
	}
	if record.Kind&dat.EmitByTime != 0 {
		r.bearByTime(initial)
	} else if record.Kind&dat.EmitByDistance != 0 && !r.still {
		r.bearByDistance(initial)
	}
	return r.out
}

func (r *run) bearByTime(initial int) {
	quick, interval := r.intervals()
	number, began := initial, float64(min(initial, 1))*interval
	// A burst fills its emitter at once. A steady stream is evened out from the start.
	if quick < interval && !r.endless() && initial < r.room() {
		for born := float64(min(initial, 1)) * quick; number < min(r.room(), r.total) && born <= r.stop; born += quick {
			r.bear(number, born)
			number++
		}
		number, began = r.room(), min(r.Record.Lifespan, r.longest())
	}
	first := max(math.Ceil((r.age-r.longest()-began)/interval), 0)
	for n := first; began+n*interval <= r.stop && n < first+maxAlive && number+int(n) < r.total; n++ {
		r.bear(number+int(n), began+n*interval)
	}
}

// bearByDistance gives each stride at most one particle, as the game does. A stride shorter than the birthrate has
// that share of a chance, spread evenly, so that no birth depends on a stretch of the path that has been forgotten.
func (r *run) bearByDistance(initial int) {
	mouth := func(n float64) world.Vec3 {
		frame, _ := r.owner.Frame(r.Part, r.age-n*stride)
		return frame.ToOuter(r.Offset.Origin)
	}
	before, left := len(r.out), r.total-initial
	n := max(math.Floor((r.age-min(r.longest(), longestTrail))/stride), 0)
	if r.Record.TotalParticles > 0 { // those that have died count too
		n = max(math.Floor((r.age-longestTrail)/stride), 0)
	}
	end := n + longestTrail/stride + 1
	for last := mouth(n); n < end && (n+1)*stride <= r.stop && left > 0; n++ {
		next := mouth(n + 1)
		if _, luck := math.Modf((n + 1) * math.Phi); float64(next.Sub(last).Len()) > luck*max(r.Record.Birthrate, 0.001) {
			r.bear(initial+int(n), (n+1)*stride)
			left--
		}
		last = next
	}
	if over := len(r.out) - before - r.room(); over > 0 {
		r.out = slices.Delete(r.out, before, before+over)
	}
}

func (r *run) bear(number int, born float64) {
	age := r.age - born
	if !(age < r.longest()) {
		return
	}
	birth, existed := r.here, true
	if !r.still {
		birth, existed = r.owner.Frame(r.Part, age)
	}
	parent := birth
	if r.Record.FollowsParent {
		parent = r.here
	}
	if p, alive := r.particle(birth.Rot, parent, age, dice(r.seed+uint64(number)*0x9E3779B97F4A7C15)); alive && existed {
		r.out = append(r.out, p)
	}
}

// particle sets out as its owner was turned at its birth, and is measured from parent.
func (e *Emitter) particle(turned world.Quat, parent world.Frame, age float64, d dice) (Particle, bool) {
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
		Frame:   world.At(world.Vec3{}),
		Scale:   ramp(r.StartScale, r.FinalScale, r.ScaleRand, 0.1, 10),
		Opacity: 1 - ramp(r.StartTranslucency, r.FinalTranslucency, r.TranslucencyRand, 0, 1),
	}
	// A particle is born in the plane across the offset's direction.
	scatter := world.V(d.signed(), d.signed(), d.signed())
	scatter = scatter.Sub(r.Offset.Dir.Scale(scatter.Dot(r.Offset.Dir))).Unit().Scale(d.between(r.Offset))
	offset := turned.Rotate(e.Offset.Origin.Add(scatter))
	a, b, c := r.A.Dir.Scale(d.between(r.A)), r.B.Dir.Scale(d.between(r.B)), r.C.Dir.Scale(d.between(r.C))

	local := turned.Rotate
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
		moved, spin = local(arc(a, b)), c
	case dat.ParticleGlobalGlobal:
		moved = arc(a, b)
	case dat.ParticleGlobalGlobalSpin:
		moved, spin = arc(a, b), c
	case dat.ParticleSwarm:
		moved = local(a).Scale(t).Add(c.Mul(world.V(cos(b.X*t), sin(b.Y*t), cos(b.Z*t))))
	case dat.ParticleExplode:
		around, up := math.Pi*d.signed(), math.Pi*d.signed()
		outward := c.Mul(world.V(cos(around)*cos(up), sin(around)*cos(up), sin(up))).Unit()
		moved = arc(outward.Scale(a.X).Add(world.Vec3{Z: a.Z}), b.Scale(2))
	case dat.ParticleImplode:
		offset = offset.Mul(c)
		moved = offset.Scale(cos(a.X * t)).Add(b.Scale(t * t))
	}
	p.Origin = parent.Origin.Add(offset).Add(moved)
	// Only those that can spin are turned with their owner.
	if r.Motion == dat.ParticleLocalGlobalSpin || r.Motion == dat.ParticleLocalLocalSpin || r.Motion == dat.ParticleGlobalGlobalSpin {
		p.Rot = parent.Rot
	}
	if rate := spin.Len(); rate > 0 {
		p.Rot = p.Rot.Mul(world.AxisAngle(spin.Unit(), rate*t))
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
