package chart

import (
	"cmp"
	"slices"

	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/kit/slice"
	"portalscope/world/land"
)

// Plan is a landblock's loaded rooms as seen from above, lowest first.
type Plan struct {
	Rooms  []Footprint
	Bounds world.Box
}

// Footprint is one room of a Plan.
type Footprint struct {
	Room    *land.Room
	ID      world.CellID
	Box     world.Box
	Outline []world.Vec3 // convex, anticlockwise
}

// PlanOf makes a landblock's plan once.
func PlanOf(block *land.Block) *Plan {
	return land.Derive(&block.Memo, func() *Plan { return newPlan(block) })
}

func newPlan(block *land.Block) *Plan {
	plan := &Plan{Bounds: world.EmptyBox()}
	type turned struct {
		*land.Structure
		world.Quat
	}
	hulls := map[turned][]world.Vec3{} // thousands of rooms have a few shapes
	for i := range block.Rooms {
		room := &block.Rooms[i]
		if room.State != land.RoomLoaded || room.Bounds.Empty() {
			continue
		}
		shape := turned{room.Structure, room.Frame.Rot}
		if _, known := hulls[shape]; !known {
			points := slice.Map(room.Structure.Record.Vertices, func(v dat.Vertex) world.Vec3 { return room.Frame.Rot.Rotate(v.Pos).Flat() })
			hulls[shape] = ConvexHull(points)
		}
		outline := slice.Map(hulls[shape], room.Frame.Origin.Flat().Add)
		plan.Rooms = append(plan.Rooms, Footprint{room, room.ID, room.Bounds, outline})
		plan.Bounds = plan.Bounds.Grow(room.Bounds.Min).Grow(room.Bounds.Max)
	}
	if plan.Bounds.Empty() {
		plan.Bounds = world.Box{Max: world.V(world.BlockSize, world.BlockSize, 0)}
	}
	slices.SortStableFunc(plan.Rooms, func(a, b Footprint) int { return cmp.Compare(a.Box.Min.Z, b.Box.Min.Z) })
	return plan
}

// Holds reports whether a point is over or under the room.
func (f *Footprint) Holds(p world.Vec3) bool {
	if p.X < f.Box.Min.X || p.X > f.Box.Max.X || p.Y < f.Box.Min.Y || p.Y > f.Box.Max.Y {
		return false
	}
	for i, a := range f.Outline {
		if turn(a, f.Outline[(i+1)%len(f.Outline)], p) < 0 {
			return false
		}
	}
	return len(f.Outline) > 2
}

// turn is positive when c lies to the left of the line from a to b.
func turn(a, b, c world.Vec3) float32 { return b.Sub(a).Cross(c.Sub(a)).Z }

// ConvexHull is Andrew's monotone chain.
func ConvexHull(points []world.Vec3) (hull []world.Vec3) {
	slices.SortFunc(points, func(a, b world.Vec3) int { return cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(a.Y, b.Y)) })
	for range 2 {
		start := len(hull)
		for _, p := range points {
			for len(hull) >= start+2 && turn(hull[len(hull)-2], hull[len(hull)-1], p) <= 1e-3 {
				hull = hull[:len(hull)-1]
			}
			hull = append(hull, p)
		}
		hull = hull[:max(len(hull)-1, 0)]
		slices.Reverse(points)
	}
	return hull
}
