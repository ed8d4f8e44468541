package script_test

import (
	"testing"
	"time"

	"portalscope/app/frame"
	"portalscope/app/host"
	"portalscope/app/internal/apptest"
	"portalscope/world/entity"
)

func TestLinesStandInForHandsAndClock(t *testing.T) {
	p := apptest.Start(t)
	first := p.Latest().Frame
	p.Run("hold forward walk 2\nhold sit\nlook reset 10 -5 1\nturn 3\nframetime 2.5\nviewport 30 20\nstep\nframetime\nviewport\nstep")
	running := frame.Hands{Controls: entity.Controls{Forward: true, Walk: true}}
	for i, want := range []frame.Input{
		{Elapsed: host.FrameTime, Hands: running},
		{Elapsed: host.FrameTime, Hands: running},
		{Elapsed: host.FrameTime, Hands: frame.Hands{Controls: entity.Controls{Posture: entity.Sit}, Look: frame.Look{Swing: 10, Tilt: -5, Zoom: 1, Reset: true}}},
		{Elapsed: host.FrameTime, Hands: frame.Hands{Controls: entity.Controls{MouseTurn: 3}}},
		{Elapsed: 2500 * time.Microsecond, Hands: frame.Hands{Viewport: frame.Size{Width: 30, Height: 20}}},
		{Elapsed: host.FrameTime},
	} {
		if got := p.Tape().Input(first + 1 + i); got.Elapsed != want.Elapsed || got.Hands != want.Hands {
			t.Errorf("frame %d has %v and %+v, want %v and %+v", i, got.Elapsed, got.Hands, want.Elapsed, want.Hands)
		}
	}
}

func TestTryAndStartGoOn(t *testing.T) {
	p := apptest.Start(t)
	before := p.Run("try use Nothing\ntry expect false").Frame
	if now := p.Run("start walkto 84 20"); now.Frame != before {
		t.Errorf("start took %d frames", now.Frame-before)
	}
	p.Run("step 2\nexpect player.goal == \"pursuing\"")
	for _, line := range []string{"try", "try start jump 1", "start jump 2", "hold 5", "hold forwards", "frametime 0", "viewport 5", "look"} {
		if p.Try(line) == nil {
			t.Errorf("%q is taken", line)
		}
	}
}

func TestJitterEndsBuildsInAnOrderThatItsSeedDraws(t *testing.T) {
	order := func(seed int) (blocks string) {
		p := apptest.Start(t)
		applied := p.Run("fault jitter 20 %d\nreload", seed).Stream.Applied
		for _, a := range applied[len(applied)-10:] {
			blocks += a.Job.Block.String()
		}
		return blocks
	}
	if a, again, b := order(1), order(1), order(2); a != again || a == b {
		t.Errorf("seed 1 gives %s and %s, and seed 2 gives %s", a, again, b)
	}
}
