package shell

import (
	"slices"
	"time"

	"portalscope/render"
)

const (
	// slowestFrame is what the governor aims to stay under.
	slowestFrame = 33 * time.Millisecond
	// ampleFrame leaves room for a better quality. None costs half as much again as the next.
	ampleFrame   = 22 * time.Millisecond
	judgedFrames = 9
)

// quality is what is left of the picture that the settings ask for.
type quality struct{ scale, reach, coarseness float32 }

// qualities go from best to fastest. A third of a software rasteriser's time goes by triangles, and the rest by pixels.
var qualities = [...]quality{{1, 0, 1}, {1, 600, 1.25}, {0.85, 400, 1.5}, {0.7, 300, 1.75}, {0.6, 200, 2}, {0.5, 150, 2.5}}

// governor lowers the picture's quality while frames are slow, and raises it when there is time to spare.
type governor struct {
	level int
	times []time.Duration // since it last judged
}

func (g *governor) lower(o *render.Options) {
	q := qualities[g.level]
	o.Scale, o.Range, o.Coarseness = o.Scale*q.scale, q.reach, q.coarseness
}

// took is told how long a frame was. It goes by the median, so that a hitch changes nothing.
func (g *governor) took(d time.Duration) {
	if g.times = append(g.times, d); len(g.times) < judgedFrames {
		return
	}
	slices.Sort(g.times)
	usual := g.times[judgedFrames/2]
	g.times = g.times[:0]
	switch {
	case usual > slowestFrame:
		g.level = min(g.level+1, len(qualities)-1)
	case usual < ampleFrame:
		g.level = max(g.level-1, 0)
	}
}
