package motion

import (
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/pmath"
)

// maxFramesAtOnce bounds one Advance, whatever the rates are.
const maxFramesAtOnce = 512

// Hook is a hook of an animation.
type Hook struct {
	*dat.Hook
	ID HookID
}

// HookID names a hook as plain data.
type HookID struct {
	Animation    dat.ID
	Frame, Index int
}

// Advance plays for some seconds. It returns how the body moved, in its own axes at the
// start and at scale 1, and appends the hooks of the frames that ended to hooks.
//
// A frame's root motion is spread evenly over the frame, so the body's speed does not
// depend on how time is cut up.
func (a *Animator) Advance(t *Table, seconds float32, hooks []Hook) (world.Frame, []Hook) {
	moved := world.At(a.Velocity.Scale(seconds))
	left := seconds
	for i := 0; i < maxFramesAtOnce && left > 0; i++ {
		clip, anim := a.current(t)
		if anim == nil || abs(clip.Rate) < minRate {
			break
		}
		rate, whole := abs(clip.Rate), pmath.To[int32](a.Played)
		frame := frameOf(clip, whole)
		share := float32(whole+1) - a.Played
		ends := left*rate >= share
		if ends {
			a.Played, left = float32(whole+1), left-share/rate
		} else {
			// Rounding must not carry Played into the next frame, past this one's hooks.
			share = float32(left * rate)
			a.Played, left = min(a.Played+share, float32(whole)+0.999), 0
		}
		if frame < len(anim.RootMotion) {
			moved = carry(moved, anim.RootMotion[frame], share, clip.Rate < 0)
		}
		if ends {
			hooks = appendHooks(hooks, clip, anim, frame)
			if whole >= clip.High-clip.Low {
				a.nextClip()
			}
		}
	}
	if a.Omega != (world.Vec3{}) {
		moved.Rot = moved.Rot.Mul(world.AxisAngle(a.Omega.Unit(), a.Omega.Len()*seconds))
	}
	return moved, hooks
}

// KeyFrames is the parts' frames at the current key frame and at the next, and how far play
// has come between them. They are nil when nothing plays. Do not change them.
func (a *Animator) KeyFrames(t *Table) (from, to []world.Frame, blend float32) {
	clip, anim := a.current(t)
	if anim == nil {
		return nil, nil, 0
	}
	whole := pmath.To[int32](a.Played)
	from = anim.Frames[frameOf(clip, whole)].Parts
	if whole < clip.High-clip.Low {
		to = anim.Frames[frameOf(clip, whole+1)].Parts
	} else {
		after := *a
		after.nextClip()
		if clip, anim := after.current(t); anim != nil {
			to = anim.Frames[frameOf(clip, 0)].Parts
		}
	}
	return from, to, a.Played - float32(whole)
}

// KeyFrame is the parts' frames at the current key frame, or nil. Do not change them.
func (a *Animator) KeyFrame(t *Table) []world.Frame {
	clip, anim := a.current(t)
	if anim == nil {
		return nil
	}
	return anim.Frames[frameOf(clip, pmath.To[int32](a.Played))].Parts
}

// Frame is the animation that plays, or 0, and how many key frames into it play is.
func (a *Animator) Frame(t *Table) (dat.ID, float32) {
	clip, anim := a.current(t)
	if anim == nil {
		return 0, 0
	}
	if clip.Rate < 0 {
		return clip.Animation, max(float32(clip.High)-a.Played, float32(clip.Low))
	}
	return clip.Animation, min(float32(clip.Low)+a.Played, float32(clip.High))
}

func (a *Animator) current(t *Table) (dat.Clip, *dat.Animation) {
	var clip dat.Clip
	switch {
	case t == nil:
		return clip, nil
	case len(a.Links) > 0:
		clip = a.Links[0]
	case len(a.Loop) > 0:
		clip = a.Loop[a.LoopAt]
	}
	anim := t.animation(clip.Animation)
	if anim == nil || int(clip.High) >= len(anim.Frames) { // a state saved with other files
		return clip, nil
	}
	return clip, anim
}

func (a *Animator) nextClip() {
	a.Played = 0
	switch len(a.Links) {
	case 0:
		a.LoopAt = (a.LoopAt + 1) % len(a.Loop)
	case 1:
		a.Links, a.Detour = nil, 0
	default:
		a.Links = a.Links[1:]
		if a.Detour > len(a.Links) {
			a.Detour = 0
		}
	}
}

// frameOf is the key frame that a clip shows after n whole frames of play.
func frameOf(c dat.Clip, n int32) int {
	if c.Rate < 0 {
		return int(max(c.High-n, c.Low))
	}
	return int(min(c.Low+n, c.High))
}

// carry adds a share of one frame's root motion to moved.
func carry(moved, root world.Frame, share float32, backwards bool) world.Frame {
	if backwards {
		root = world.Frame{Origin: root.Origin.Neg(), Rot: root.Rot.Inverse()}
	}
	moved.Origin = moved.ToOuter(root.Origin.Scale(share))
	if root.Rot != world.North() {
		moved.Rot = moved.Rot.Mul(world.North().Lerp(root.Rot, share))
	}
	return moved
}

func appendHooks(out []Hook, clip dat.Clip, anim *dat.Animation, frame int) []Hook {
	way, hooks := dat.HookForward, anim.Frames[frame].Hooks
	if clip.Rate < 0 {
		way = dat.HookBackward
	}
	for i := range hooks {
		if h := &hooks[i]; h.Direction == way || h.Direction == dat.HookBothWays {
			out = append(out, Hook{h, HookID{clip.Animation, frame, i}})
		}
	}
	return out
}
