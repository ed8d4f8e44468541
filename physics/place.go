package physics

import (
	"fmt"
	"math"
	"slices"

	"portalscope/world"
	"portalscope/world/pmath"
)

// Place puts a body at a claimed position, or as near as it fits. It finds the cell that
// holds the body, pushes it out of walls and up out of terrain, searches up to 4 m round
// for a free spot, and lowers it onto a floor within its step down. With no floor in reach
// it stays in the air. The velocity is kept. With an error the body is unchanged; for a
// sound claim the error is ErrNotLoaded, ErrNoCell or ErrNoSpace.
func (s *Scene) Place(b *Body, claim world.Position) error {
	claim, err := b.checkClaim(claim)
	if err != nil {
		return err
	}
	c, err := s.resolve(claim.Cell, claim.ToOuter(b.Shape.Spheres[0].Center))
	if err == nil && !s.fit(b, c, claim) {
		err = ErrNoSpace
	}
	if err != nil {
		return fmt.Errorf("placing at %v %v: %w", claim.Cell, claim.Origin, err)
	}
	return nil
}

// checkClaim returns the claim with its rotation at unit length.
func (b *Body) checkClaim(claim world.Position) (world.Position, error) {
	if err := claim.Check(); err != nil {
		return claim, err
	}
	claim.Rot = claim.Rot.Unit()
	return claim, b.Shape.check()
}

// resolve finds the cell that a claim means, for a point of the claim's landblock. Indoors it
// is the first room to hold the point, of the claimed one and those it sees, else the land outside.
func (s *Scene) resolve(claim world.CellID, p vec) (*cell, error) {
	if !claim.Indoors() {
		return s.resolveOutdoors(claim.Landblock(), p)
	}
	c := s.grid.cell(claim)
	if c == nil {
		return nil, ErrNotLoaded
	}
	if c.room.holds(p) {
		return c, nil
	}
	b := s.grid.block(claim.Landblock())
	for _, id := range c.room.source.Visible {
		if r := b.room(id); r != nil && r.holds(p) {
			return &r.cell, nil
		}
	}
	if !c.room.source.SeenOutside {
		return nil, ErrNoCell
	}
	return s.resolveOutdoors(claim.Landblock(), p)
}

// resolveOutdoors takes the land cell from x and y, even in another landblock. A point inside
// a house is in its room, but one under the ground is not in the cellar: it is meant to be lifted.
func (s *Scene) resolveOutdoors(base world.LandblockID, p vec) (*cell, error) {
	id, onGrid := base.OutdoorCellAt(p)
	if !onGrid {
		return nil, ErrNoCell
	}
	c := s.grid.cell(id)
	if c == nil {
		return nil, ErrNotLoaded
	}
	if len(c.buildings) > 0 {
		p = p.Sub(id.Landblock().OriginIn(base))
		p.Z = max(p.Z, c.terrain.HeightAt(p.X, p.Y)+minRadius)
		if r := s.grid.block(id.Landblock()).roomAt(p); r != nil && r.source.SeenOutside {
			return &r.cell, nil
		}
	}
	return c, nil
}

// roomAt searches the whole landblock, passing over rooms that would hold any point at all.
func (b *block) roomAt(p vec) *room {
	for i := range b.rooms {
		if r := &b.rooms[i]; len(r.hull) > 0 && r.holds(p) {
			return r
		}
	}
	return nil
}

// fit is Place once the cell is known. The position need not be measured in that cell's landblock.
func (s *Scene) fit(b *Body, c *cell, at world.Position) bool {
	at.Origin, at.Cell = at.In(c.id.Landblock()), c.id
	w := s.begin(b, c, c.id.Landblock(), at.Frame)
	w.placing = true
	s.trace.begin(at, vec{})
	s.trace.beginStep(w)
	ok := w.leaveWalls() && w.findSpace()
	if ok {
		if w.from = w.spot; b.State&Missile == 0 && w.stepDown(b.Shape.StepDown, landingZ) {
			w.from = w.spot
		} else {
			w.contact = Contact{}
		}
		w.commit(b, at.Rot)
	}
	w.spot = w.from
	s.trace.endStep(w, ok)
	return ok
}

func (w *sweep) leaveWalls() bool {
	// Servers put feet on the floor, which sinks the sphere a little. The way out of that is up.
	const sunk = 0.1
	if !w.comeToRest(sunk, WalkableZ) {
		w.spot = w.from
	}
	w.contact, w.support = Contact{}, support{}
	w.phase = freeing
	w.lookForRooms()
	v := w.ask(3)
	if v == adjusted {
		v = w.ask(3)
	}
	w.from = w.spot
	return v == free
}

// findSpace tries the spot itself, then rings round it, each clockwise from north.
func (w *sweep) findSpace() bool {
	if w.fitsAt(vec{}) {
		return true
	}
	reach, spacing := float32(4), w.spheres[0].Radius
	if spacing < 0.125 {
		reach, spacing = 2, max(spacing, 0.1)
	} else {
		spacing = max(spacing, 0.48)
	}
	rings := pmath.Ceil(float64(reach / spacing))
	for ring := 1; ring <= rings && rings > 1; ring++ {
		distance := reach * float32(ring) / float32(rings)
		headings := 2 * pmath.Ceil(math.Pi*float64(distance/spacing))
		for i := range headings {
			if w.fitsAt(compass(i, headings).Scale(distance)) {
				return true
			}
		}
	}
	return false
}

// compass is the i-th of n level directions, clockwise from north.
func compass(i, n int) vec {
	sin, cos := pmath.Sincos(2 * math.Pi * float64(i) / float64(n))
	return vec{X: float32(sin), Y: float32(cos)}
}

// fitsAt follows the slope of any ground that the last try touched.
func (w *sweep) fitsAt(offset vec) bool {
	if w.spot = w.from; offset != (vec{}) {
		offset = w.bend(offset)
		w.push(offset)
	}
	w.contact = Contact{}
	w.lookForRooms()
	return w.settle(fitting, 3) == free && !w.inShell()
}

// inShell reports whether the body is inside a house and yet in none of its rooms, as where one is missing.
func (w *sweep) inShell() bool {
	return slices.ContainsFunc(w.cell.buildings, func(house *building) bool {
		return house.overlaps(w.center(0).Sub(w.shift(house.block)), minRadius, true)
	})
}

// lookForRooms is for a spot that was not reached by a step: a building's shell is asked
// before the cells are listed, and has to know whether the body reaches its rooms.
func (w *sweep) lookForRooms() {
	if len(w.cell.buildings) > 0 {
		w.reached()
		w.cells = w.cells[:0]
	}
}
