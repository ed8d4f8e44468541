package audit

import (
	"context"
	"fmt"
	"slices"

	"portalscope/physics"
	"portalscope/render/vis"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/kit/slice"
	"portalscope/world/land"
)

// inspector is one worker's workspace.
type inspector struct {
	library  *land.Library
	block    *land.Block
	resident land.Resident
	scene    *physics.Scene
	baseline *inspector // of the files to compare with, or nil
	flood    vis.Flood

	target   Target
	at       world.Position // where the body arrived
	findings []Finding
}

func (in *inspector) inspect(ctx context.Context, b *batch) error {
	for _, in.target = range b.targets {
		in.at, in.findings = in.target.Position, nil
		if err := in.visit(ctx, b); err != nil {
			return err
		}
		if err := in.dropKnown(ctx); err != nil {
			return err
		}
		for i := 0; in.target.claim != nil && i < len(in.findings); i++ {
			in.target.claim.attribute(&in.findings[i])
		}
		if slices.ContainsFunc(in.findings, func(f Finding) bool { return f.Severity == Failure }) {
			b.failed++
		}
		b.findings = append(b.findings, in.findings...)
	}
	return ctx.Err()
}

// visit checks the target. A panic fails that one, and the audit goes on.
func (in *inspector) visit(ctx context.Context, b *batch) error {
	defer func() {
		if cause := recover(); cause != nil {
			in.find(Failure, Hydration, "Checking %v panicked: %v.", in.target.Cell, cause)
			in.block, in.flood = nil, vis.Flood{}
		}
	}()
	block, err := b.block()
	if err != nil {
		return err
	}
	if block != in.block {
		in.block, in.resident = block, land.Resident{}.With(block)
		in.scene = physics.NewScene(in.resident)
	}
	if c := in.target.claim; c != nil && c.ID != 0 {
		in.visitPlacement()
	} else if in.target.Anywhere && !in.target.Cell.Outdoors() {
		in.visitRoom()
	} else if err := in.visitDestination(ctx); err != nil {
		return err
	}
	if in.target.whole {
		in.checkLandblock()
	}
	return nil
}

func (in *inspector) find(severity Severity, check Check, format string, args ...any) {
	in.findAt(in.onArrival(), severity, check, format, args...)
}

func (in *inspector) findAt(v vantage, severity Severity, check Check, format string, args ...any) {
	in.findings = append(in.findings, Finding{
		Cell: in.target.Cell, Severity: severity, Check: check, Sentence: fmt.Sprintf(format, args...),
		Location: v.from.String(), Line: in.target.Line, Flaw: v.flaw,
	})
}

// visitRoom arrives in the middle of the target's room.
func (in *inspector) visitRoom() {
	cell := in.target.Cell
	room := in.block.Room(cell)
	if room == nil {
		in.checkCell(cell)
		return
	}
	body := physics.NewBody(1, physics.StandIn())
	in.at.Origin = middle(room).Sub(body.Shape.Spheres[0].Center)
	arrival, err := in.scene.Arrive(&body, in.at)
	if err != nil {
		in.findAt(in.onRoom(room), Failure, Floor, "Nobody can arrive in room %v: %v.", cell, err)
		return
	}
	if body.Position.Cell == cell {
		in.at = body.Position
	}
	if arrival.Forced && !narrow(room) && room.Bounds.Max.Z-room.Bounds.Min.Z > headroom {
		in.findAt(in.onRoom(room), Note, Floor, "Room %v has no space for a body.", cell)
	}
	in.checkRoom(room, body)
}

// visitDestination arrives as a teleport would.
func (in *inspector) visitDestination(ctx context.Context) error {
	const (
		reach      = 4 // metres round a point that a server searches for a free spot
		noticeable = 0.5
	)
	claim := in.target.Position
	if in.target.Anywhere {
		cx, cy := claim.Cell.LandXY()
		claim.Origin = world.V(float32(cx)+0.5, float32(cy)+0.5, 0).Scale(world.CellSize)
	}
	if err := claim.Check(); err != nil {
		in.find(Failure, Hydration, "The destination is unsound: %v.", err)
		return nil
	}
	if !in.checkCell(claim.Cell) {
		return nil
	}
	scene := in.scene
	if under, ok := in.block.ID.OutdoorCellAt(claim.Origin); ok && claim.Cell.Outdoors() && under.Landblock() != in.block.ID {
		neighbour, err := in.library.Build(ctx, under.Landblock(), land.Near)
		if err != nil {
			return err
		}
		scene = physics.NewScene(in.resident.With(neighbour))
	}
	if !in.target.HasHeight {
		claim.Origin.Z, _, _ = scene.Ground(in.block.ID, claim.Origin)
	}
	in.at = claim

	body := physics.NewBody(1, physics.StandIn())
	_, held := scene.Locate(claim.Cell, claim.ToOuter(body.Shape.Spheres[0].Center))
	arrival, err := scene.Arrive(&body, claim)
	moved := claim.OffsetTo(body.Position).Len()
	switch {
	case err != nil:
		in.find(Failure, Floor, "Nobody can arrive there: %v.", err)
		return nil
	case claim.Cell.Indoors() && !held && arrival.Shift > reach:
		in.find(Failure, Floor, "The point lies in no room, %.1f m from the floor of room %v.", moved, claim.Cell)
	case claim.Cell.Indoors() && !held && moved > noticeable && !arrival.Forced:
		in.find(Note, Floor, "The point lies in no room, so the body is moved %.1f m onto the floor of %v.", moved, arrival.Found)
	case arrival.Forced && body.Contact.Surface == physics.Water:
		in.find(Note, Floor, "The point is in the open sea, where nobody can walk.")
	case arrival.Forced:
		in.find(Failure, Floor, "There is no space for a body in %v.", arrival.Found)
	case arrival.Found != claim.Cell && in.target.HasHeight:
		in.find(Note, Floor, "The body ends in cell %v and not in %v.", arrival.Found, claim.Cell)
	case arrival.Lift > noticeable || arrival.Shift > noticeable:
		in.find(Note, Floor, "The point is not free: the body is lifted by %.2f m and shifted by %.2f m.", arrival.Lift, arrival.Shift)
	}
	if room := in.block.Room(arrival.Found); room != nil {
		in.checkRoom(room, body)
	}
	return nil
}

// checkCell reports whether a cell was built, and says why not.
func (in *inspector) checkCell(cell world.CellID) bool {
	if in.scene.Loaded(cell) {
		return true
	}
	block, gap := in.block, in.onArrival()
	if door, ok := in.onDoorTo(cell); ok && in.target.Anywhere {
		gap = door
	}
	switch index := cell.RoomIndex(); {
	case !cell.Valid():
		in.find(Failure, Hydration, "%v is neither a land cell nor a room.", cell)
	case in.target.Line == 0 && index >= len(block.Rooms) && !slices.ContainsFunc(block.Faults, ofLandblock):
		in.findAt(gap, Note, Hydration, "Room %v is in the files, but its landblock's rooms break off after %d, so it is never loaded.", cell, len(block.Rooms))
	case block.Empty() && len(block.Faults) == 0:
		in.find(Failure, Hydration, "The DAT files have no landblock %v.", block.ID)
	case cell.Outdoors():
		in.find(Failure, Hydration, "The terrain of landblock %v is missing or unreadable.", block.ID)
	case index >= len(block.Rooms):
		in.findAt(gap, Failure, Hydration, "There is no room %v: landblock %v has %d rooms.", cell, block.ID, len(block.Rooms))
	default:
		cause := ""
		if faults := in.faultsOf(cell); len(faults) > 0 {
			cause = ": " + faults[0].String()
		}
		in.findAt(gap, Failure, Hydration, "Room %v is %v%s.", cell, block.Rooms[index].State, cause)
	}
	return false
}

func (in *inspector) checkRoom(room *land.Room, arrived physics.Body) {
	for _, fault := range in.faultsOf(room.ID) {
		in.findAt(in.onRoom(room), severityOf(fault), Hydration, "In room %v, %v.", room.ID, fault)
		in.excuseLostPart(fault)
	}
	in.checkMesh(room)
	if room.Containment() == land.NoRoot {
		in.findAt(in.onRoom(room), Note, Hydration, "Room %v has no containment tree, so it holds every point.", room.ID)
	}
	first := len(in.findings)
	in.checkFloor(room)
	in.checkPortals(room)
	in.checkEntrances(room)
	in.checkFlood(room, arrived)
	if len(in.findings) > first && in.target.Anywhere && in.leftOver(room) {
		in.excuse(first)
	}
}

// checkMesh notes walls that cannot be seen. The game has 8,236 rooms of three shapes without a drawing
// tree, so in an audit of every room the first of such a shape speaks for its landblock.
func (in *inspector) checkMesh(room *land.Room) {
	shape := room.Structure.Record
	if room.HasMesh || len(shape.PhysicsPolygons) == 0 { // open air is meant to show nothing
		return
	}
	alike := func(other land.Room) bool { return other.Structure == room.Structure && !other.HasMesh }
	more := ""
	if len(shape.DrawingBSP) == 0 && in.target.Anywhere && in.target.Line == 0 {
		if slices.ContainsFunc(in.block.Rooms[:room.ID.RoomIndex()], alike) {
			return
		}
		if n := slice.Count(in.block.Rooms, alike); n > 1 {
			more = fmt.Sprintf(" The landblock has %d rooms of that shape.", n)
		}
	}
	in.findAt(in.onRoom(room), Note, Hydration, "Room %v has nothing to draw. It is solid, and looks like a hole.%s", room.ID, more)
}

func ofLandblock(f land.Fault) bool { return f.Kind == "LandBlock" || f.Kind == "LandBlockInfo" }

// severityOf lets pass what costs only detail or movement.
func severityOf(f land.Fault) Severity {
	if f.Kind == "DegradeInfo" || f.Kind == "Animation" || f.Kind == "Scene" {
		return Note
	}
	return Failure
}

// faultsOf picks the landblock's faults that are in a room's record or in those it names.
func (in *inspector) faultsOf(cell world.CellID) (faults []land.Fault) {
	if len(in.block.Faults) == 0 {
		return nil
	}
	var named []dat.ID
	if record, err := in.library.Set().EnvCell(cell); err == nil {
		named = append(record.Surfaces, record.Environment)
		for _, object := range record.Objects {
			named = append(named, object.Model)
			if model, err := in.library.Model(object.Model); err == nil {
				faults = append(faults, model.Faults...)
			}
		}
	}
	for _, f := range in.block.Faults {
		own := f.Kind == "EnvCell"
		if own && f.Record == dat.ID(cell) || !own && slices.Contains(named, f.Record) && !slices.Contains(faults, f) {
			faults = append(faults, f)
		}
	}
	return faults
}

// checkLandblock reports what belongs to no room that was built.
func (in *inspector) checkLandblock() {
	inRooms := map[land.Fault]bool{}
	for i := range in.block.Rooms {
		for _, f := range in.faultsOf(in.block.ID.Room(i)) {
			inRooms[f] = true
		}
	}
	for _, f := range in.block.Faults {
		if !inRooms[f] {
			in.find(severityOf(f), Hydration, "In landblock %v, %v.", in.block.ID, f)
			in.excuseLostPart(f)
		}
	}
	for i, building := range in.block.Buildings {
		for k, p := range building.Portals {
			if in.block.Room(p.To) == nil {
				entrance := in.onEntrance(&building, p.Faces)
				in.findAt(entrance, Failure, Portals, "Opening %d of building %d leads to room %v, which cannot be loaded.", k, i, p.To)
			}
		}
	}
}
