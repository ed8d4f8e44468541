package panels

import (
	"cmp"
	"slices"

	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/kit/slice"
	"portalscope/world/land"
)

// floorPlan is a landblock's loaded rooms as seen from above, lowest first.
type floorPlan struct {
	rooms  []footprint
	bounds world.Box
}

type footprint struct {
	room    *land.Room
	id      world.CellID
	box     world.Box
	outline []world.Vec3 // convex, anticlockwise
}

func newFloorPlan(block *land.Block) *floorPlan {
	plan := &floorPlan{bounds: world.EmptyBox()}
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
			hulls[shape] = convexHull(points)
		}
		outline := slice.Map(hulls[shape], room.Frame.Origin.Flat().Add)
		plan.rooms = append(plan.rooms, footprint{room, room.ID, room.Bounds, outline})
		plan.bounds = plan.bounds.Grow(room.Bounds.Min).Grow(room.Bounds.Max)
	}
	if plan.bounds.Empty() {
		plan.bounds = world.Box{Max: world.V(world.BlockSize, world.BlockSize, 0)}
	}
	slices.SortStableFunc(plan.rooms, func(a, b footprint) int { return cmp.Compare(a.box.Min.Z, b.box.Min.Z) })
	return plan
}

func (f *footprint) holds(p world.Vec3) bool {
	if p.X < f.box.Min.X || p.X > f.box.Max.X || p.Y < f.box.Min.Y || p.Y > f.box.Max.Y {
		return false
	}
	for i, a := range f.outline {
		if turn(a, f.outline[(i+1)%len(f.outline)], p) < 0 {
			return false
		}
	}
	return len(f.outline) > 2
}

// turn is positive when c lies to the left of the line from a to b.
func turn(a, b, c world.Vec3) float32 { return b.Sub(a).Cross(c.Sub(a)).Z }

// convexHull is Andrew's monotone chain.
func convexHull(points []world.Vec3) (hull []world.Vec3) {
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
