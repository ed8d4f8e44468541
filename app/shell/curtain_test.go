package shell

import (
	"testing"
	"time"

	"portalscope/render"
)

func TestTheCurtainWaitsForTheRendererButNotForEver(t *testing.T) {
	tunnel, lifting, black := render.Cover{Tunnel: true}, render.Cover{Fade: 0.5}, render.Cover{Fade: 1}
	var c curtain
	for i, step := range []struct {
		ms          time.Duration
		lacking     int
		cover, want render.Cover
	}{
		{0, 9, render.Cover{}, render.Cover{}}, // walking into a landblock is not covered
		{100, 9, tunnel, tunnel},
		{200, 0, lifting, lifting}, // in time
		{300, 9, tunnel, tunnel},
		{400, 9, lifting, black},
		{900, 1, render.Cover{}, black},
		{1025, 0, render.Cover{}, lifting},
		{1200, 9, render.Cover{}, render.Cover{}},
		{2000, 9, black, black},
		{4600, 9, render.Cover{}, black},
		{5000, 9, render.Cover{}, render.Cover{}}, // given up
		{6000, 9, tunnel, tunnel},
		{50, 9, render.Cover{}, render.Cover{}}, // another world
	} {
		if got := c.over(step.cover, step.ms*time.Millisecond, step.lacking); got != step.want {
			t.Errorf("step %d draws %+v, want %+v", i, got, step.want)
		}
	}
}
