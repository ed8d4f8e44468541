package audit

import (
	"math"
	"slices"

	"portalscope/physics"
	"portalscope/render/vis"
	"portalscope/world"
	"portalscope/world/land"
)

// views cover every direction with a square picture of 90 degrees.
var views = [...]world.Quat{
	world.North(), world.Facing(90), world.Facing(180), world.Facing(270),
	world.AxisAngle(world.V(1, 0, 0), math.Pi/2), world.AxisAngle(world.V(1, 0, 0), -math.Pi/2),
}

// checkFlood checks the visible list against the portals, and against what shows all round.
func (in *inspector) checkFlood(room *land.Room, arrived physics.Body) {
	if i := slices.IndexFunc(room.Visible, func(c world.CellID) bool { return !c.Indoors() || c.RoomIndex() >= len(in.block.Rooms) }); i >= 0 {
		in.findAt(in.onRoom(room), Failure, Flood,
			"The visible list of room %v names %v, and the landblock has no such room.", room.ID, room.Visible[i])
	}
	unlisted := func(cell world.CellID) bool {
		return cell != room.ID && in.block.Room(cell) != nil && !slices.Contains(room.Visible, cell)
	}
	if i := slices.IndexFunc(room.Portals, func(p land.Portal) bool { return unlisted(p.To) }); i >= 0 {
		in.findAt(in.onOpening(&room.Portals[i].Face), Failure, Flood,
			"The visible list of room %v lacks its neighbour %v, which leaves a hole in the picture.", room.ID, room.Portals[i].To)
		return
	}
	camera := vis.Camera{Width: 1, Height: 1, FOV: 90}
	camera.Cell, camera.Origin = room.ID, arrived.Position.Origin.Add(world.V(0, 0, eyeHeight))
	if !room.Contains(camera.Origin) {
		camera.Origin = middle(room)
	}
	for _, camera.Rot = range views {
		const noLookIns = 0.001 // metres; other buildings have their turn
		for _, visit := range in.flood.Run(camera, in.resident, vis.Options{LookInRange: noLookIns}).Inside.Rooms {
			if visit.Cell.Landblock() != in.block.ID || unlisted(visit.Cell) {
				in.findAt(in.onRoom(room), Failure, Flood, "The flood from room %v reached %v, beyond its bounds.", room.ID, visit.Cell)
				return
			}
			hole := func(t vis.Test) bool {
				return t.Verdict == vis.NotListed && unlisted(t.To) && in.inSight(room, camera.Origin, &in.block.Room(t.From).Portals[t.Portal])
			}
			if i := slices.IndexFunc(visit.Tests, hole); i >= 0 {
				test := visit.Tests[i]
				in.findAt(in.onOpening(&in.block.Room(test.From).Portals[test.Portal].Face), Failure, Flood,
					"Room %v shows from room %v, whose visible list lacks it, which leaves a hole in the picture.", test.To, room.ID)
				return
			}
		}
	}
}

// inSight confirms with rays that an opening shows from an eye. The flood errs toward seeing
// more, such as a sliver where two corners line up, and a visible list need not.
func (in *inspector) inSight(from *land.Room, eye world.Vec3, opening *land.Portal) bool {
	const inset = 0.1 // of the way to its middle
	centre := opening.Center()
	return in.reaches(from, eye, centre, opening) || slices.ContainsFunc(opening.Corners, func(corner world.Vec3) bool {
		return in.reaches(from, eye, corner.Lerp(centre, inset), opening)
	})
}

// reaches follows a ray from room to room, clear of the openings' edges.
func (in *inspector) reaches(room *land.Room, eye, aim world.Vec3, goal *land.Portal) bool {
	const mostRooms = 200
	for i := 0; room != nil && i < mostRooms; i++ {
		next := slices.IndexFunc(room.Portals, func(p land.Portal) bool { return pierces(&p.Face, eye, aim) })
		if next < 0 || &room.Portals[next] == goal {
			return next >= 0
		}
		room = in.block.Room(room.Portals[next].To)
	}
	return false
}

func pierces(face *land.Face, eye, aim world.Vec3) bool {
	const clear = 0.02 // metres
	before, after := face.Plane.Distance(eye), face.Plane.Distance(aim)
	if len(face.Corners) == 0 || before <= 0 || after >= before {
		return false
	}
	hit, centre := eye.Lerp(aim, before/(before-after)), face.Center()
	from := face.Corners[len(face.Corners)-1]
	for _, to := range face.Corners {
		inward := face.Plane.N.Cross(to.Sub(from)).Unit()
		if inward.Dot(centre.Sub(from)) < 0 {
			inward = inward.Neg()
		}
		if to != from && inward.Dot(hit.Sub(from)) < clear {
			return false
		}
		from = to
	}
	return true
}
