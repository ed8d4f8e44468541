package panels

import (
	"sort"

	"portalscope/panels/ui"
	"portalscope/world"
)

const (
	trailBehind, trailAhead = 300, 100 // points; 60 m and 20 m
	trailLeap               = 10       // metres; a longer step is a teleport, and is left out
	trailLift               = 0.05     // metres above the ground
	mostGiven               = 200

	trailColor, givenColor = ui.Teal, ui.Warn
)

// drawTrail shows where the object went round the shown frame, and the positions that the server gave on the way.
func (l *objectLog) drawTrail(c *Context, current int) {
	if len(l.trail) == 0 || c.Now.View.Cover.Tunnel {
		return
	}
	here := sort.Search(len(l.trail), func(i int) bool { return l.trail[i].frame > c.Now.Frame })
	from, to := max(here-trailBehind, 0), min(here+trailAhead, len(l.trail))
	for i := from + 1; i < to; i++ {
		a, b := l.trail[i-1], l.trail[i]
		if !isLoaded(c, a.at) || b.at.Cell == 0 || a.at.OffsetTo(b.at).Len() > trailLeap {
			continue
		}
		start := lifted(a.at)
		c.Viewport.shape(a.at.Cell.Landblock(), trailPen(c, trailColor, b.frame), start, start.Add(a.at.OffsetTo(b.at)))
	}

	for i := max(current-mostGiven, 0); i < min(current+mostGiven, l.explained); i++ {
		e := &l.entries[i]
		if !isLoaded(c, e.gave) || from > 0 && e.frame < l.trail[from].frame || to < len(l.trail) && e.frame > l.trail[to].frame {
			continue
		}
		pen, size, at := trailPen(c, givenColor, e.frame), float32(0.16), lifted(e.gave)
		pen.Fill = pen.Line.Alpha(0.4)
		block := e.gave.Cell.Landblock()
		c.Viewport.shape(block, pen, at.Add(world.V(size, 0, 0)), at.Add(world.V(0, size, 0)), at.Add(world.V(-size, 0, 0)), at.Add(world.V(0, -size, 0)))
		c.Viewport.shape(block, pen, at, at.Add(world.V(0, 0, 3*size)))
	}
}

func isLoaded(c *Context, at world.Position) bool {
	return at.Cell != 0 && c.Now.View.Blocks.Block(at.Cell.Landblock()) != nil
}

func lifted(at world.Position) world.Vec3 { return at.Origin.Add(world.V(0, 0, trailLift)) }

// trailPen is faint for what comes after the shown frame.
func trailPen(c *Context, color ui.Color, number int) Pen {
	return Pen{Line: pick(number > c.Now.Frame, color.Alpha(0.35), color), OnTop: true}
}
