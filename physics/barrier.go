package physics

import "portalscope/world"

// Bar keeps the bodies of later sweeps out of the cells of each house for which barred is true. Nil lets them all in.
func (s *Scene) Bar(barred func(house world.ObjectID) bool) { s.sweeper.barred = barred }

// meetsBarrier reports whether a step runs into a house that the body may not enter, and notes the way that its wall faces.
// A body that is inside may move about and leave, and so may one that stands across the edge, though no further in.
func (w *sweeper) meetsBarrier(to spot) bool {
	if w.barred == nil || w.isBarred(w.at.cell) {
		return false
	}
	c := w.barredNear(to)
	if c == nil || !w.isBarred(to.cell) && w.barredNear(w.at) != nil {
		return false
	}
	if c.room != nil {
		w.normal, _ = direction(w.at.pos.Sub(to.pos).Flat())
		return true
	}
	x, y := c.id.LandXY()
	const half = world.CellSize / 2
	middle := w.shift(c.id.Landblock()).Add(vec{X: float32(x*world.CellSize + half), Y: float32(y*world.CellSize + half)})
	out := w.at.pos.Sub(middle)
	if abs(out.X) > abs(out.Y) {
		w.normal, _ = direction(vec{X: out.X})
	} else {
		w.normal, _ = direction(vec{Y: out.Y})
	}
	return true
}

func (w *sweeper) isBarred(c *cell) bool { return c != nil && c.house != 0 && w.barred(c.house) }

// barredNear finds a barred cell that the body reaches at a spot, or nil.
func (w *sweeper) barredNear(at spot) *cell {
	w.inOtherCells(at)
	for _, listed := range w.cells {
		if w.isBarred(listed.cell) {
			return listed.cell
		}
	}
	return nil
}
