// Package actor owns the sample world's moving models: people and what they wear, creatures, portals,
// the door and the lifestone, with their animations and motion tables.
package actor

import (
	"math"

	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/kit/slice"
	"portalscope/world/pmath"
	"portalscope/world/sample/internal/geom"
	"portalscope/world/sample/internal/store"
)

type (
	vec  = geom.Vec
	ring = geom.Ring
)

const frameRate = 30

// bone is one part of a skeleton. Its joint is at offset in its parent's space.
type bone struct {
	parent int // -1 for the root
	offset vec
}

// joint turns a bone, in degrees. For a hanging limb, pitch swings it forward
// and roll to its owner's left.
type joint struct{ pitch, roll, yaw float64 }

// pose is a joint for each bone, and how far the whole body is off the ground.
type pose struct {
	joints []joint
	lift   float64
}

func (p pose) toward(o pose, t float64) pose {
	mix := func(a, b float64) float64 { return pmath.Lerp(a, b, t) }
	out := pose{make([]joint, len(p.joints)), mix(p.lift, o.lift)}
	for i, a := range p.joints {
		b := o.joints[i]
		out.joints[i] = joint{mix(a.pitch, b.pitch), mix(a.roll, b.roll), mix(a.yaw, b.yaw)}
	}
	return out
}

// movement gives the pose at a moment from 0 to 1.
type movement func(t float64) pose

// rig is a skeleton that can be posed and animated.
type rig struct {
	store *store.Store
	bones []bone
	soles map[int]vec // points of some bones, the lowest of which rests on the ground
}

func (r rig) rest() pose { return pose{joints: make([]joint, len(r.bones))} }

// frames places each bone in the object's space.
func (r rig) frames(p pose) []geom.Frame {
	frames := make([]geom.Frame, len(r.bones))
	lowest := math.Inf(1)
	for i, b := range r.bones {
		j := p.joints[i]
		frames[i] = geom.Frame{Origin: b.offset, Rot: geom.Turn(geom.Up, j.yaw).Mul(geom.Turn(geom.North, j.roll)).Mul(geom.Turn(geom.East, j.pitch))}
		if b.parent >= 0 {
			frames[i] = frames[b.parent].Compose(frames[i])
		}
		if sole, ok := r.soles[i]; ok {
			lowest = min(lowest, frames[i].ToOuter(sole)[2])
		}
	}
	for i := range frames {
		frames[i].Origin[2] += p.lift - lowest
	}
	return frames
}

// assemble stores a Setup with a mesh for each bone, in a pose.
func (r rig) assemble(setup dat.Setup, meshes []geom.Mesh, p pose) *dat.Setup {
	var parts []store.Part
	for i, frame := range r.frames(p) {
		parts = append(parts, store.Part{Shape: store.Shape{Drawn: meshes[i]}, Frame: frame})
		setup.Parents = append(setup.Parents, int32(r.bones[i].parent))
	}
	setup.Flags |= dat.SetupFreeHeading
	return r.store.Assemble(setup, parts...)
}

// cue is one of a body's own sounds, at a moment of a movement.
type cue struct {
	at    float64
	sound uint32
}

// animate stores a movement during which the body travels at velocity.
func (r rig) animate(frames int, velocity vec, move movement, cues ...cue) dat.Clip {
	anim := animation(r.store, frames, func(t float64) []geom.Frame { return r.frames(move(t)) })
	if velocity != (vec{}) {
		step := world.At(world.V(float32(velocity[0]/frameRate), float32(velocity[1]/frameRate), 0))
		for range frames {
			anim.RootMotion = append(anim.RootMotion, step)
		}
	}
	for _, c := range cues {
		frame := &anim.Frames[pmath.Int(c.at*float64(frames))]
		frame.Hooks = append(frame.Hooks, dat.Hook{Type: dat.HookSoundTable, Sound: c.sound})
	}
	return play(anim)
}

// blend stores the passage from one pose to another.
func (r rig) blend(frames int, velocity vec, from, to pose, cues ...cue) dat.Clip {
	return r.animate(frames, velocity, func(t float64) pose { return from.toward(to, (float64(t*float64(frames))+1)/float64(frames+1)) }, cues...)
}

// animation stores the parts' frames at moments from 0 up to 1.
func animation(s *store.Store, frames int, parts func(t float64) []geom.Frame) *dat.Animation {
	anim := &dat.Animation{ID: s.NewID(store.Animation), Frames: make([]dat.Pose, frames)}
	for i := range anim.Frames {
		anim.Frames[i].Parts = slice.Map(parts(float64(i)/float64(frames)), geom.Frame.Stored)
	}
	s.Add(anim)
	return anim
}

// wave is a sine with one period as t goes from 0 to 1.
func wave(t float64) float64 { return pmath.Sin(2 * math.Pi * t) }
