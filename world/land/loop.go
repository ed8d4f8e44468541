package land

import (
	"math"
	"slices"

	"portalscope/world/dat"
	"portalscope/world/pmath"
)

const (
	defaultRate = 30 // frames a second of a Setup's default animation
	tunnelRate  = 40
	maxKeys     = 1 << 16 // of one loop
	fastestRate = 1000    // anything faster is a damaged record
)

// The way from the master map to the portal tunnel's records.
const (
	tunnelMap       = 7
	tunnelSetup     = 0x10000001
	tunnelAnimation = 0x10000002
)

// LoopSource reads what a Loop is made from. A dat.Set is one.
type LoopSource interface {
	Animation(dat.ID) (*dat.Animation, error)
	MotionTable(dat.ID) (*dat.MotionTable, error)
	Mapped(keys ...uint32) (dat.ID, error)
}

// Loop is key frames that are played round and round, by something that no server moves.
// The zero value plays nothing.
type Loop struct {
	Keys    []Key
	Seconds float64 // of one round; 0 when it holds its first key
}

// Key is one key frame of a Loop.
type Key struct {
	*dat.Pose
	Time     float64 // at which it begins
	Backward bool
}

// IdleLoop is what a model does when left alone: the resting cycle of its motion table, or else its default animation.
func IdleLoop(from LoopSource, setup *dat.Setup) (Loop, error) {
	if setup.DefaultMotionTable == 0 {
		return newLoop(from, dat.Clip{Animation: setup.DefaultAnimation, High: -1, Rate: defaultRate})
	}
	table, err := from.MotionTable(setup.DefaultMotionTable)
	if err != nil {
		return Loop{}, err
	}
	for _, rest := range table.StyleDefaults {
		for _, cycle := range table.Cycles {
			if rest.Style == table.DefaultStyle && cycle.Key == dat.MotionKey(rest.Style, rest.Command) {
				return newLoop(from, cycle.Clips...)
			}
		}
	}
	return Loop{}, nil
}

// Tunnel names the files' own portal tunnel, and gives its motion. Files may have neither, which is no error.
func Tunnel(from LoopSource) (setup dat.ID, loop Loop, err error) {
	setup, _ = from.Mapped(tunnelMap, tunnelSetup)
	animation, _ := from.Mapped(tunnelMap, tunnelAnimation)
	loop, err = newLoop(from, dat.Clip{Animation: animation, Low: 1, High: -1, Rate: tunnelRate})
	return setup, loop, err
}

func newLoop(from LoopSource, clips ...dat.Clip) (Loop, error) {
	var l Loop
	for _, clip := range clips {
		rate := math.Abs(float64(clip.Rate))
		if clip.Animation == 0 || !(rate <= fastestRate) || len(l.Keys) > maxKeys {
			continue
		}
		animation, err := from.Animation(clip.Animation)
		if err != nil {
			return Loop{}, err
		}
		for _, pose := range posesOf(animation, clip) {
			if rate == 0 { // play stops here
				return Loop{Keys: []Key{{Pose: pose}}}, nil
			}
			l.Keys = append(l.Keys, Key{pose, l.Seconds, clip.Rate < 0})
			l.Seconds += 1 / rate
		}
	}
	return l, nil
}

// posesOf lists a clip's key frames in the order of play.
func posesOf(animation *dat.Animation, clip dat.Clip) (poses []*dat.Pose) {
	last := len(animation.Frames) - 1
	low := max(min(int(clip.Low), last), 0)
	if clip.High >= 0 {
		last = min(max(int(clip.High), low), last)
	}
	for i := low; i <= last; i++ {
		poses = append(poses, &animation.Frames[i])
	}
	if clip.Rate < 0 {
		slices.Reverse(poses)
	}
	return poses
}

// At is the pose after some seconds of play.
func (l *Loop) At(seconds float64) Pose {
	switch {
	case len(l.Keys) == 0:
		return Pose{}
	case l.Seconds == 0 || !(seconds > 0):
		return Pose{From: l.Keys[0].Parts}
	}
	seconds -= float64(l.Seconds * float64(pmath.Int(seconds/l.Seconds)))
	after, _ := slices.BinarySearchFunc(l.Keys[1:], seconds, func(k Key, t float64) int {
		if k.Time <= t {
			return -1
		}
		return 1
	})
	from, to, ends := l.Keys[after], l.Keys[0], l.Seconds
	if after+1 < len(l.Keys) {
		to = l.Keys[after+1]
		ends = to.Time
	}
	return Pose{From: from.Parts, To: to.Parts, Blend: float32((seconds - from.Time) / (ends - from.Time))}
}

// Hooks lists what fires in each round. A loop that holds a pose has none.
func (l *Loop) Hooks() (steps []dat.ScriptStep) {
	for _, key := range l.Keys {
		skipped := dat.HookBackward
		if key.Backward {
			skipped = dat.HookForward
		}
		for _, hook := range key.Hooks {
			if hook.Direction != skipped && l.Seconds > 0 {
				steps = append(steps, dat.ScriptStep{Time: key.Time, Hook: hook})
			}
		}
	}
	return steps
}
