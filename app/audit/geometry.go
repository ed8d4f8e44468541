package audit

import (
	"fmt"
	"math"
	"slices"

	"portalscope/physics"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/land"
)

// Metres.
const (
	bodyWidth = 0.96
	headroom  = 2
	eyeHeight = 1.5
	// seam is how far two faces of one opening may lie apart. A building's shell and its
	// rooms are separate models, and fit less well.
	seam, shellSeam = 0.1, 0.5
)

// middle is a point well inside a room.
func middle(room *land.Room) world.Vec3 {
	centre := room.Frame.ToOuter(room.Structure.Bounds.Center())
	vertices := room.Structure.Record.Vertices
	if room.Contains(centre) || len(vertices) == 0 {
		return centre
	}
	var sum world.Vec3 // a wedge may not hold the middle of its box, but is convex
	for i := range vertices {
		sum = sum.Add(vertices[i].Pos)
	}
	return room.Frame.ToOuter(sum.Scale(1 / float32(len(vertices))))
}

// narrow reports whether a body would bridge the room, as it does a doorway or a window.
func narrow(room *land.Room) bool {
	var least float32 = math.MaxFloat32
	measure := func(across world.Vec3) {
		lo, hi := float32(math.MaxFloat32), float32(-math.MaxFloat32)
		for _, v := range room.Structure.Record.Vertices {
			d := across.Dot(room.Frame.Rot.Rotate(v.Pos))
			lo, hi = min(lo, d), max(hi, d)
		}
		least = min(least, hi-lo)
	}
	measure(room.Frame.Rot.Rotate(world.V(1, 0, 0)))
	measure(room.Frame.Rot.Forward())
	for _, p := range room.Portals { // its wall may run at any angle
		if len(p.Corners) > 0 && upright(p.Plane) {
			measure(p.Plane.N.Flat().Unit())
		}
	}
	return least < bodyWidth
}

func upright(p world.Plane) bool { return max(p.N.Z, -p.N.Z) < 0.3 }

// checkFloor looks for a place where a body would fall out of the world: in the middle, and
// a step inside each door. An opening below, as in a shaft, is the next room's affair.
func (in *inspector) checkFloor(room *land.Room) {
	const probeRadius = 0.2
	if floorsUnlisted(room) && !narrow(room) {
		in.findAt(in.onFloor(room, middle(room)), Failure, Floor, "Room %v has a floor that its collision tree lacks, so nobody can stand on it.", room.ID)
		return
	}
	probes := []world.Vec3{middle(room)}
	for _, p := range room.Portals {
		if len(p.Corners) > 0 && upright(p.Plane) {
			probes = append(probes, p.Center().Add(p.Plane.N.Scale(bodyWidth/2)))
		}
	}
	for _, probe := range probes {
		if _, found := in.scene.Floor(room.ID, probe); found || !room.Contains(probe) {
			continue
		}
		if slices.ContainsFunc(room.Portals, func(p land.Portal) bool { return under(&p.Face, probe) }) ||
			narrow(room) || in.scene.InWall(room.ID, world.Sphere{Center: probe, Radius: probeRadius}) {
			continue
		}
		in.findAt(in.onFloor(room, probe), Failure, Floor,
			"Room %v has neither a floor nor an opening under %v, so a body falls out of the world.", room.ID, probe)
		return
	}
}

// floorsUnlisted reports whether a room has walkable polygons, and a sweep would meet none of them.
func floorsUnlisted(room *land.Room) bool {
	mesh := &room.Structure.Record.Mesh
	walkable := func(p dat.Polygon) bool {
		var normal world.Vec3
		for i := 2; i < len(p.Vertices); i++ {
			a, b, c := mesh.Vertices[p.Vertices[0]].Pos, mesh.Vertices[p.Vertices[i-1]].Pos, mesh.Vertices[p.Vertices[i]].Pos
			normal = normal.Add(b.Sub(a).Cross(c.Sub(a)))
		}
		return room.Frame.Rot.Rotate(normal.Unit()).Z >= physics.WalkableZ
	}
	for i := range mesh.PhysicsBSP {
		if slices.ContainsFunc(mesh.PhysicsBSP[i].Polygons, func(k uint16) bool { return walkable(mesh.PhysicsPolygons[k]) }) {
			return false
		}
	}
	return slices.ContainsFunc(mesh.PhysicsPolygons, walkable)
}

// under reports whether a point would drop through a face.
func under(face *land.Face, p world.Vec3) bool {
	if len(face.Corners) == 0 || face.Plane.N.Z < 0.01 {
		return false
	}
	left, right := false, false
	from := face.Corners[len(face.Corners)-1]
	for _, to := range face.Corners {
		side := to.Sub(from).Flat().Unit().Cross(p.Sub(from)).Z
		left, right, from = left || side > seam, right || side < -seam, to
	}
	return !left || !right
}

func (in *inspector) checkPortals(room *land.Room) {
	for i := range room.Portals {
		p := &room.Portals[i]
		if p.Exit() {
			continue
		}
		fail := func(format string, args ...any) {
			in.findAt(in.onOpening(&p.Face), Failure, Portals, "Portal %d of room %v leads to %v, %s", i, room.ID, p.To, fmt.Sprintf(format, args...))
		}
		// The game's own files have 1,778 of these, so only one that a baseline lacks is a failure.
		unpaired := func(format string, args ...any) {
			fail(format, args...)
			in.excuse(len(in.findings) - 1)
		}
		beyond := in.block.Room(p.To)
		if beyond == nil {
			fail("which cannot be loaded.")
			continue
		}
		index := p.Back
		if index == -1 { // the format lets a portal name no partner, so any that fits will do
			index = slices.IndexFunc(beyond.Portals, func(q land.Portal) bool { return q.To == room.ID && apart(&p.Face, &q.Face, false) <= seam })
		}
		switch {
		case beyond == room:
			fail("which is that room itself.")
		case index == -1:
			fail("which has no portal back there.")
		case index < 0 || index >= len(beyond.Portals):
			unpaired("and names its portal %d, but it has %d.", index, len(beyond.Portals))
		case beyond.Portals[index].To != room.ID:
			unpaired("whose portal %d does not lead back.", index)
		case len(p.Corners) == 0 || len(beyond.Portals[index].Corners) == 0: // a fault of the record, and reported as one
		default:
			back := &beyond.Portals[index].Face
			if gap := apart(&p.Face, back, p.Exact); gap > seam {
				fail("whose side of the opening is %.2f m out of place.", gap)
			} else if p.Plane.N.Dot(back.Plane.N) > 0 {
				fail("but both sides of the opening face the same way.")
			}
		}
	}
}

// apart is the gap between two faces of an opening, or with whole set, how far a reaches beyond b.
func apart(a, b *land.Face, whole bool) float32 {
	boxA, boxB := boxOf(a), boxOf(b)
	over, under := boxA.Min.Sub(boxB.Max), boxB.Min.Sub(boxA.Max)
	if whole {
		over, under = boxA.Max.Sub(boxB.Max), boxB.Min.Sub(boxA.Min)
	}
	offPlane := b.Plane.Distance(a.Center())
	return max(over.X, over.Y, over.Z, under.X, under.Y, under.Z, offPlane, -offPlane)
}

func boxOf(face *land.Face) world.Box {
	box := world.EmptyBox()
	for _, corner := range face.Corners {
		box = box.Grow(corner)
	}
	return box
}

// checkEntrances checks the openings of buildings that lead into a room.
func (in *inspector) checkEntrances(room *land.Room) {
	for i := range in.block.Buildings {
		for k, p := range in.block.Buildings[i].Portals {
			if p.To != room.ID || p.Back == -1 {
				continue
			}
			entrance := in.onEntrance(&in.block.Buildings[i], p.Faces)
			switch {
			case p.Back < 0 || p.Back >= len(room.Portals) || !room.Portals[p.Back].Exit():
				in.findAt(entrance, Failure, Portals, "Opening %d of building %d names portal %d of room %v, which is no exit.", k, i, p.Back, room.ID)
			case len(p.Faces) > 0 && len(room.Portals[p.Back].Corners) > 0 &&
				!slices.ContainsFunc(p.Faces, func(f land.Face) bool { return apart(&f, &room.Portals[p.Back].Face, false) <= shellSeam }):
				in.findAt(entrance, Failure, Portals, "Opening %d of building %d is not where the exit of room %v is.", k, i, room.ID)
			case !slices.Contains(p.Visible, room.ID):
				in.findAt(entrance, Failure, Flood, "Opening %d of building %d leads to room %v, which is not on its visible list.", k, i, room.ID)
			}
		}
	}
}
