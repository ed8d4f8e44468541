package physics

import (
	"cmp"
	"fmt"
	"slices"

	"portalscope/world"
	"portalscope/world/land"
)

// Arrival says how the place where a body ended differs from the one that was claimed.
type Arrival struct {
	Claimed world.CellID `json:"claimed"`
	Found   world.CellID `json:"found"`
	Lift    float32      `json:"lift"`   // metres that it was raised; 0 for less than a centimetre
	Shift   float32      `json:"shift"`  // metres that it was moved in plan
	Forced  bool         `json:"forced"` // it fitted nowhere, and was put there regardless
}

// Arrive ends a teleport: it stops the body and places it, and takes no refusal for an answer.
// Indoors the body ends on the nearest floor of the room that holds the point, whichever of
// the landblock's rooms that is, or else of the claimed room. Outdoors it ends on or above the
// terrain. It fails, changing nothing, only for a claim that is unsound or not loaded.
func (s *Scene) Arrive(b *Body, claim world.Position) (Arrival, error) {
	claim, err := b.checkClaim(claim)
	if err != nil {
		return Arrival{}, err
	}
	c, err := s.locate(claim.Cell, claim.ToOuter(b.Shape.Spheres[0].Center))
	if claimed := s.grid.cell(claim.Cell); c == nil && claim.Cell.Indoors() {
		c = claimed
	}
	if c == nil {
		return Arrival{}, fmt.Errorf("arriving at %v %v: %w", claim.Cell, claim.Origin, err)
	}
	at := claim
	at.Cell, at.Origin = c.id, claim.In(c.id.Landblock())
	if c.room != nil {
		return b.arrived(claim, s.arriveIndoors(b, c.room, at)), nil
	}
	return b.arrived(claim, s.arriveOutdoors(b, c, at)), nil
}

// Rescue is the safety net for a claim that names no real cell. It stands the body on the terrain of
// the claim's landblock, at the nearest point inside it. Without such terrain it fails with ErrNotLoaded.
func (s *Scene) Rescue(b *Body, claim world.Position) (Arrival, error) {
	home, at := claim.Cell.Landblock(), claim
	at.Cell = home.LandCell(0, 0)
	at, err := b.checkClaim(at)
	if err != nil {
		return Arrival{}, err
	}
	feet := b.Shape.Spheres[0]
	margin := min(feet.Radius+feet.Center.Flat().Len(), world.BlockSize/2)
	inside := func(f float32) float32 { return min(max(f, margin), world.BlockSize-margin) }
	at.Origin = vec{X: inside(at.Origin.X), Y: inside(at.Origin.Y)}
	at.Cell, _ = home.OutdoorCellAt(at.ToOuter(feet.Center))
	c := s.grid.cell(at.Cell)
	if c == nil {
		return Arrival{}, fmt.Errorf("landblock %v has no terrain to stand on: %w", home, ErrNotLoaded)
	}
	at.Origin.Z = c.terrain.HeightAt(at.Origin.X, at.Origin.Y)
	return b.arrived(claim, s.arriveOutdoors(b, c, at)), nil
}

func (b *Body) arrived(claim world.Position, fitted bool) Arrival {
	b.Velocity = vec{}
	offset := claim.OffsetTo(b.Position)
	a := Arrival{Claimed: claim.Cell, Found: b.Position.Cell, Shift: offset.Flat().Len(), Forced: !fitted}
	if offset.Z >= 0.01 {
		a.Lift = offset.Z
	}
	return a
}

// squeeze fits the body in the cell's own landblock, among server objects if there is no room beside them.
func (s *Scene) squeeze(b *Body, c *cell, at world.Position, needsFloor bool) bool {
	for _, traits := range [...]Traits{b.Traits, b.Traits | Ghost} {
		try := *b
		try.Traits = traits
		if s.fit(&try, c, at) && try.Position.Cell.Landblock() == c.id.Landblock() && (try.Grounded() || !needsFloor) {
			try.Traits = b.Traits
			*b = try
			return true
		}
	}
	return false
}

// arriveIndoors reports whether the body fitted. It is placed either way.
func (s *Scene) arriveIndoors(b *Body, r *room, claim world.Position) bool {
	feet := b.Shape.Spheres[0]
	center := claim.ToOuter(feet.Center)
	held := r.holds(center)
	if held && s.standBelow(b, r, claim) || s.standNear(b, r, claim) {
		return true
	}
	if !held {
		claim.Origin = claim.Origin.Add(r.source.Bounds.Center().Sub(center))
	}
	if s.squeeze(b, &r.cell, claim, false) { // a shaft has no floor: the body is meant to fall
		return true
	}
	for _, next := range r.doors { // a window has no space
		if s.standNear(b, next, claim) {
			return true
		}
	}
	var contact Contact
	if floors := r.floorsNear(claim.Origin, feet.Radius); len(floors) > 0 {
		claim = floors[0].stand(feet, claim)
		contact = Contact{Polygon, shifted(world.Plane{N: floors[0].normal}, floors[0].point), r.id}
	}
	b.force(claim, contact)
	return false
}

// standBelow tries the floor straight under a claim that the room holds.
func (s *Scene) standBelow(b *Body, r *room, claim world.Position) bool {
	center := claim.ToOuter(b.Shape.Spheres[0].Center)
	floor, found := s.Floor(r.id, center)
	if !found || floor.Normal.Z < WalkableZ {
		return s.squeeze(b, &r.cell, claim, true)
	}
	below := floorPoint{vec{X: center.X, Y: center.Y, Z: floor.Height}, floor.Normal}.stand(b.Shape.Spheres[0], claim)
	// A claim above the floor goes first: it may be on top of something round, which has no polygon.
	return claim.Origin.Z >= below.Origin.Z && s.squeeze(b, &r.cell, claim, true) || s.squeeze(b, &r.cell, below, true)
}

// standNear tries the room's walkable polygons, nearest first.
func (s *Scene) standNear(b *Body, r *room, claim world.Position) bool {
	const tries = 16
	floors := r.floorsNear(claim.Origin, b.Shape.Spheres[0].Radius)
	return slices.ContainsFunc(floors[:min(len(floors), tries)], func(floor floorPoint) bool {
		return s.squeeze(b, &r.cell, floor.stand(b.Shape.Spheres[0], claim), true)
	})
}

type floorPoint struct{ point, normal vec }

// stand moves a position so that its feet are just above the point.
func (f floorPoint) stand(feet world.Sphere, at world.Position) world.Position {
	const clearance = 0.005
	at.Origin = f.point.Add(vec{Z: feet.Radius/f.normal.Z + clearance}).Sub(at.Rot.Rotate(feet.Center))
	return at
}

// floorsNear returns points of the room's walkable polygons, nearest to p first: of each,
// the nearest one, drawn in from its edge by a margin, and the middle.
func (r *room) floorsNear(p vec, margin float32) []floorPoint {
	if r.tree == nil {
		return nil
	}
	var points []floorPoint
	for i := range r.tree.polygons {
		face := &r.tree.polygons[i]
		if normal := r.turnOut(face.plane.N); normal.Z >= WalkableZ {
			nearest, middle := face.nearest(r.in(p)), face.middle()
			if inward := middle.Sub(nearest); face.crossed(nearest, -margin) != nil {
				nearest = nearest.Add(inward.Unit().Scale(min(1.5*margin, inward.Len())))
			}
			points = append(points, floorPoint{r.out(nearest), normal}, floorPoint{r.out(middle), normal})
		}
	}
	slices.SortStableFunc(points, func(a, b floorPoint) int { return cmp.Compare(a.point.Sub(p).LenSq(), b.point.Sub(p).LenSq()) })
	return points
}

// arriveOutdoors reports whether the body fitted. It is placed either way.
func (s *Scene) arriveOutdoors(b *Body, c *cell, claim world.Position) bool {
	const rings, headings, spacing = 6, 8, 4
	home, feet := c.id.Landblock(), b.Shape.Spheres[0]
	if c.terrain.Water != land.Flooded {
		if s.squeeze(b, c, claim, false) {
			return true
		}
		// It is deep in a wall or a rock, beyond the reach of a placement's own search.
		for i := range rings * headings {
			at := claim
			at.Origin = at.Origin.Add(compass(i%headings, headings).Scale(float32(spacing * (1 + i/headings))))
			at.Origin.Z = c.terrain.HeightAt(at.Origin.X, at.Origin.Y)
			if near, err := s.resolveOutdoors(home, at.ToOuter(feet.Center)); err == nil && near.id.Landblock() == home && s.squeeze(b, near, at, true) {
				return true
			}
		}
	}
	center := claim.ToOuter(feet.Center)
	contact := Contact{Terrain, c.terrain.PlaneAt(center.X, center.Y), c.id}
	depth := c.terrain.WaterDepthAt(center.X, center.Y)
	if depth > 0 {
		contact.Surface = Water
	}
	claim.Origin.Z += c.terrain.HeightAt(center.X, center.Y) - depth/contact.Plane.N.Z + feet.Radius - center.Z
	b.force(claim, contact)
	return false
}

func (b *Body) force(at world.Position, contact Contact) {
	b.Position, b.Contact, b.Sliding, b.Stalls = at, contact, vec{}, 0
}
