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
	claimed := s.grid.cell(claim)
	switch {
	case claim.Outdoors():
		return s.resolveOutdoors(claim.Landblock(), p)
	case !claim.Indoors():
		return nil, ErrNoCell
	case claimed == nil:
		return nil, ErrNotLoaded
	case claimed.room.holds(p):
		return claimed, nil
	}
	for _, id := range claimed.room.source.Visible {
		if seen := s.grid.cell(id); seen != nil && seen.room != nil && seen.room.holds(p) {
			return seen, nil
		}
	}
	if !claimed.room.source.SeenOutside {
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
	at.Cell, at.Origin = c.id, at.In(c.id.Landblock())
	w := s.start(b, c, at)
	w.placing = true
	w.forget()
	w.trace.begin(at, vec{})
	placed := w.pushOut() && w.moveToFreeSpot()
	if placed && w.state&Missile == 0 {
		w.lower()
	}
	if placed {
		w.put(b, at.Rot, vec{})
	}
	w.recordStep(at.Origin, at.Origin, placed)
	return placed
}

// pushOut moves the sweeper up onto a floor that it is just in, and out of terrain, rooms and buildings.
func (w *sweeper) pushOut() bool {
	const sunk = 0.1 // metres
	at, floor := stance{spot: w.at}, resting{}
	w.rest(&floor, w.at, line{vec{Z: -sunk}, WalkableZ, lowering}, plumbTries)
	if floor.ok {
		at.spot = floor.spot
	}
	v := w.survey(&at, &patience{rounds: 2, perRound: 3}, freeing, func(s *solid) verdict {
		switch {
		case s.isTerrain():
			return w.meetTerrain(s, &at)
		case s.owner == nil || s.shell:
			return w.pushOutOfMesh(s, &at.spot)
		}
		return content
	})
	w.at = at.spot
	return v == content
}

func (w *sweeper) pushOutOfMesh(s *solid, at *spot) verdict {
	const tries = 20
	feet, radius := s.inMesh(w.feet, at.pos)
	head, headRadius := s.inMesh(w.head, at.pos)
	way := wayOut{margin: radius, filled: w.filled(s, *at)}
	var push vec
	for try := range tries {
		offends := way.offends(s.part.tree, feet.Add(push), radius)
		offends = offends || w.hasHead() && way.offends(s.part.tree, head.Add(push), headRadius)
		switch {
		case !offends && try == 0:
			return content
		case !offends:
			at.pos = at.pos.Add(s.part.turnOut(push).Scale(s.part.scale))
			return adjusted
		case way.face == nil:
			way.margin *= 2
		default:
			push = push.Add(way.push())
		}
	}
	return blocked
}

// moveToFreeSpot leaves the sweeper where it is if the body fits there, else tries rings round it.
func (w *sweeper) moveToFreeSpot() bool {
	reach, spacing := float32(4), max(w.feet.Radius, 0.48)
	if w.feet.Radius < 0.125 {
		reach, spacing = 2, max(w.feet.Radius, 0.1)
	}
	found := w.moveIfFree(w.at)
	rings := pmath.Ceil(float64(reach / spacing))
	for ring := 1; ring <= rings && rings > 1 && !found; ring++ {
		distance := reach / float32(rings) * float32(ring)
		count := 2 * pmath.Ceil(math.Pi*float64(distance/spacing))
		for i := 0; i < count && !found; i++ {
			found = w.moveIfFree(w.ahead(w.aim(compass(i, count).Scale(distance), vec{})))
		}
	}
	return found
}

// moveIfFree moves the sweeper to a spot where the body fits, unless that is in a house whose room is missing.
func (w *sweeper) moveIfFree(to spot) bool {
	w.contact = Contact{}
	try := stance{spot: to}
	free := w.fits(&try, 1) && !slices.ContainsFunc(try.cell.buildings, func(house *building) bool {
		return house.overlaps(try.pos.Add(w.feet.Center).Sub(w.shift(house.block)), minRadius, true)
	})
	if free {
		w.at = try.spot
	} else {
		w.contact = try.contact // aims the next try along the terrain
	}
	return free
}

// lower sets a placed body on any ground within its step down.
func (w *sweeper) lower() {
	height, count := w.drops(w.downHeight)
	below := w.drop(w.at, height, count, false)
	if below.ok {
		w.at, w.contact = below.spot, below.contact
	}
}

// compass is the i-th of n level directions, clockwise from north.
func compass(i, n int) vec {
	sin, cos := pmath.Sincos(2 * math.Pi * float64(i) / float64(n))
	return vec{X: float32(sin), Y: float32(cos)}
}
