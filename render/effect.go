package render

import (
	"math"
	"time"

	"portalscope/render/internal/asset"
	"portalscope/render/internal/batch"
	"portalscope/render/internal/particle"
	"portalscope/world"
	"portalscope/world/land"
)

const (
	particleRange = 150 // metres
	// headStart is the seconds for which a model's own script is taken to have run, so that its fire is burning when first seen.
	headStart = 600
	// tickRate is how often in a second the game turns scenery by its spin.
	tickRate = 30
)

// show is the scripts that play on the thing being drawn.
type show struct {
	stage particle.Stage
	props []*asset.Prop // of each play
	path  path
}

func (s *show) reset() { s.stage, s.props = s.stage[:0], s.props[:0] }

func (s *show) add(prop *asset.Prop, age, lead float64, seed uint64) {
	s.stage, s.props = append(s.stage, particle.Play{Script: &prop.Script, Age: age, Lead: lead, Seed: seed}), append(s.props, prop)
}

// lead is the head start of a thing's script. It varies, so that a row of torches does not flicker in step.
func lead(seed uint64) float64 { return headStart + float64(seed*0x9E3779B97F4A7C15>>54)/64 }

// stageFigure lists a figure's own script, and those of its effects that are ready.
func (c *composer) stageFigure(f *land.Figure, own *asset.Prop, distance float32) {
	seed := uint64(f.ID)
	c.show.reset()
	if f.Age > 0 {
		c.show.add(own, f.Age.Seconds(), lead(seed), seed)
	} else {
		c.show.add(own, c.frame.Clock+lead(seed), 0, seed)
	}
	for i := range f.Effects {
		e := &f.Effects[i]
		if effect := c.store.Effect(e); effect.Ready(distance) {
			c.show.add(effect, float64(e.Age), 0, seed<<32^uint64(e.Seed)<<8^uint64(e.Script)^hookSeed(e))
		}
	}
}

// hookSeed tells apart the hooks of one frame of an animation.
func hookSeed(e *land.Effect) uint64 {
	if e.Hook == nil {
		return 0
	}
	return uint64(e.Hook.Asset)<<12 + uint64(e.Hook.Part)<<56 + uint64(e.Hook.Emitter)<<40
}

// stageAlone lists the script of something that no server moves, and poses it for an age.
func (c *composer) stageAlone(p *placed, age float64, seed uint64) {
	c.show.reset()
	c.show.add(p.Prop, age, 0, seed)
	c.show.path = path{thing: *p, age: age}
	p.frame, p.pose = c.show.path.alone(age)
}

// path is a particle.Path: where the thing being drawn has been, in viewer space.
type path struct {
	thing  placed
	age    float64      // of a static
	figure *land.Figure // or nil
	offset world.Vec3   // a figure's
}

// alone is the frame and the pose of a static at an age.
func (p *path) alone(age float64) (world.Frame, land.Pose) {
	frame := p.thing.frame
	if spin := p.thing.Script.Omega; spin != (world.Vec3{}) {
		angle := math.Mod(float64(spin.Len())*age*tickRate, 2*math.Pi)
		frame.Rot = frame.Rot.Mul(world.AxisAngle(spin.Unit(), float32(angle)))
	}
	return frame, p.thing.Loop.At(age)
}

func (p *path) Still() bool {
	if p.figure != nil {
		return p.figure.Trail == nil
	}
	return p.thing.Loop.Seconds == 0 && p.thing.Script.Omega == world.Vec3{}
}

func (p *path) Frame(part int, ago float64) (frame world.Frame, existed bool) {
	if f := p.figure; f != nil {
		past := time.Duration(ago * float64(time.Second))
		frame = f.Past(part, past)
		frame.Origin = frame.Origin.Add(p.offset)
		return frame, f.Age == 0 || past <= f.Age
	}
	then := p.thing
	then.frame, then.pose = p.alone(p.age - ago)
	return then.partFrame(part), true
}

// trailReach is how far from a figure its footprints lie.
func trailReach(f *land.Figure) (reach float32) {
	if f.Trail.Holder != nil {
		return trailReach(f.Trail.Holder)
	}
	const every = 8 // of them are enough
	for i := 0; i < len(f.Trail.Prints); i += every {
		reach = max(reach, f.Position.OffsetTo(f.Trail.Prints[i].Position).Len())
	}
	return reach
}

// eachEmitter calls draw with the particles of each emitter of the show that has any.
func (c *composer) eachEmitter(distance float32, draw func(*asset.Level, []particle.Particle)) {
	for play, prop := range c.show.props {
		for i := range prop.Sprites {
			level := prop.Sprites[i].At(distance)
			if level.Skin == nil {
				continue
			}
			c.particles = c.show.stage.Append(c.particles[:0], play, i, &c.show.path)
			if c.count.particles += len(c.particles); len(c.particles) > 0 {
				draw(level, c.particles)
			}
		}
	}
}

// drawParticles sorts them a little in front of their owner, so that an emitter's stay one draw call.
func (c *composer) drawParticles(owner *placed) {
	if owner.distance > particleRange || c.frame.List.SolidOnly {
		return
	}
	in := owner.instance
	c.eachEmitter(owner.distance, func(level *asset.Level, particles []particle.Particle) {
		for i := range particles {
			c.placeParticle(&in, level, &particles[i], c.camera.Rot)
			c.frame.List.Add(level.Skin, &in, owner.nearest-0.01)
		}
	})
}

func (c *composer) placeParticle(in *batch.Instance, level *asset.Level, p *particle.Particle, gaze world.Quat) {
	c.place(in, level, p.Frame, gaze)
	in.Scale, in.Opacity = world.V(p.Scale, p.Scale, p.Scale), p.Opacity
}
