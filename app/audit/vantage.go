package audit

import (
	"slices"

	"portalscope/physics"
	"portalscope/world"
	"portalscope/world/land"
)

// vantage is where a flaw is, and a place to stand that faces it.
type vantage struct {
	flaw world.Box
	from world.Position
}

// facing turns a position toward a flaw. One that is straight above or below turns nothing.
func facing(from world.Position, flaw world.Box) vantage {
	const aside = 0.05 // metres
	if toward := flaw.Center().Sub(from.Origin).Flat(); toward.Len() > aside {
		from.Rot = world.Facing(toward.Heading())
	}
	return vantage{flaw, from}
}

// onArrival is for what is wrong with the place of arrival itself, or has no place.
func (in *inspector) onArrival() vantage {
	half := world.V(bodyWidth/2, bodyWidth/2, 0)
	return vantage{world.Box{Min: in.at.Origin.Sub(half), Max: in.at.Origin.Add(half).Add(world.V(0, 0, headroom))}, in.at}
}

// onOpening looks at an opening from the place of arrival.
func (in *inspector) onOpening(face *land.Face) vantage {
	if len(face.Corners) == 0 {
		return in.onArrival()
	}
	return facing(in.at, boxOf(face))
}

// onRoom looks into a room from next door, since the room itself may not bear a body.
func (in *inspector) onRoom(room *land.Room) vantage {
	if door, ok := in.onDoorTo(room.ID); ok {
		return vantage{room.Bounds, door.from}
	}
	return facing(in.at, room.Bounds)
}

// onFloor is onRoom for the floor under a point.
func (in *inspector) onFloor(room *land.Room, over world.Vec3) vantage {
	const thickness = 0.1 // metres
	over.Z = room.Bounds.Min.Z
	half := world.V(bodyWidth/2, bodyWidth/2, thickness/2)
	return facing(in.onRoom(room).from, world.Box{Min: over.Sub(half), Max: over.Add(half)})
}

// onDoorTo looks at an opening that leads to a cell, from the room next door that shows it best.
func (in *inspector) onDoorTo(cell world.CellID) (best vantage, found bool) {
	var furthest float32
	for i := range in.block.Rooms {
		room := in.block.Room(in.block.ID.Room(i))
		if room == nil || room.ID == cell {
			continue
		}
		for _, p := range room.Portals {
			if p.To != cell || len(p.Corners) == 0 {
				continue
			}
			// A doorway is too near, and a shaft is underfoot.
			if away := p.Center().Sub(middle(room)).Flat().Len(); !found || away > furthest {
				best, furthest, found = facing(in.standIn(room), boxOf(&p.Face)), away, true
			}
		}
	}
	return best, found
}

// standIn is where a body ends that arrives in the middle of a room.
func (in *inspector) standIn(room *land.Room) world.Position {
	body := physics.NewBody(1, physics.StandIn())
	at := world.Position{Cell: room.ID, Frame: world.At(middle(room).Sub(body.Shape.Spheres[0].Center))}
	if _, err := in.scene.Arrive(&body, at); err != nil || body.Position.Cell != room.ID {
		return at
	}
	return body.Position
}

// onEntrance looks at an opening of a building from outside.
func (in *inspector) onEntrance(building *land.Building, faces []land.Face) vantage {
	const back = 4 // metres
	from := world.Position{Cell: building.Cell, Frame: building.Frame}
	i := slices.IndexFunc(faces, func(f land.Face) bool { return len(f.Corners) > 0 })
	if i < 0 {
		return vantage{world.EmptyBox().Grow(from.Origin), from}
	}
	flaw := boxOf(&faces[i])
	outside := flaw.Center().Add(faces[i].Plane.N.Flat().Scale(back))
	if cell, ok := in.block.ID.OutdoorCellAt(outside); ok && cell.Landblock() == in.block.ID {
		outside.Z = flaw.Min.Z
		from.Cell, from.Origin = cell, outside
	}
	return facing(from, flaw)
}
