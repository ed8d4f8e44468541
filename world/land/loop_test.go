package land_test

import (
	"testing"

	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/land"
)

// steps has one animation, in whose nth key frame a part is n metres east, and a table that rests in some clips.
type steps []dat.Clip

func (steps) Mapped(...uint32) (dat.ID, error) { return 0, dat.ErrNotFound }

func (steps) Animation(dat.ID) (*dat.Animation, error) {
	a := &dat.Animation{}
	for n := range 4 {
		a.Frames = append(a.Frames, dat.Pose{Parts: []world.Frame{world.At(world.V(float32(n), 0, 0))}})
	}
	a.Frames[1].Hooks = []dat.Hook{{Direction: dat.HookForward}}
	return a, nil
}

func (s steps) MotionTable(dat.ID) (*dat.MotionTable, error) {
	const peace, war, ready = 0x8000003D, 0x8000003C, 0x41000003
	return &dat.MotionTable{
		DefaultStyle: peace, StyleDefaults: []dat.StyleDefault{{Style: war, Command: ready}, {Style: peace, Command: ready}},
		Cycles: []dat.Motion{{Key: dat.MotionKey(war, ready)}, {Key: dat.MotionKey(peace, ready), Clips: s}},
	}, nil
}

func TestAnIdleLoopPlaysTheRestingCycle(t *testing.T) {
	for name, c := range map[string]struct {
		clips steps
		east  map[float64]float32 // by the seconds played
		hooks int
	}{
		"there and back": {steps{{Animation: 1, High: -1, Rate: 1}, {Animation: 1, Low: 1, High: 2, Rate: -2}}, map[float64]float32{0.5: 0.5, 4: 2, 4.5: 1, 502: 2}, 1},
		"held":           {steps{{Animation: 1, Low: 1, High: 1}}, map[float64]float32{0: 1, 9: 1}, 0},
		"past its end":   {steps{{Animation: 1, Low: 3, High: 75, Rate: 30}}, map[float64]float32{7: 3}, 0},
		"empty":          {nil, map[float64]float32{1: 0}, 0},
	} {
		loop, err := land.IdleLoop(c.clips, &dat.Setup{DefaultMotionTable: 1})
		if err != nil || len(loop.Hooks()) != c.hooks {
			t.Errorf("%s: %d hooks, want %d; error %v", name, len(loop.Hooks()), c.hooks, err)
		}
		for seconds, want := range c.east {
			if pose := loop.At(seconds); pose.Part(0, world.Frame{}).Origin.X != want {
				t.Errorf("%s: after %g s it is at %v, want %g", name, seconds, pose.Part(0, world.Frame{}).Origin, want)
			}
		}
	}
}
