package main

// plant is a bug for BenchmarkPlantedBugs: a setup that switches it on, or a change to the source.
// In the new text, BUG is true only in the hunt for that bug, so that one build serves for all.
type plant struct {
	name, setup    string
	file, old, new string
	old2, new2     string // a second change in the same file
}

// The list was fixed before the search was first run. Change a row only to follow the source.
var plants = []plant{
	{name: "flood-root", setup: "set flood_root player"},
	{name: "no-camera-collision", setup: "set camera_collision off"},
	{name: "no-priority-lane", setup: "set priority_lane off"},
	{name: "no-hold", setup: "set hold off"},

	{name: "waits-for-ever", file: "app/teleport/arrival.go",
		old: "a.Phase == frame.Idle && a.Waited >= Deadline", new: "a.Phase == frame.Idle && a.Waited >= Deadline && !BUG"},
	{name: "announces-twice", file: "app/teleport/arrival.go",
		old: "due := !a.Current.Marks[frame.StageLoginComplete].Reached()", new: "due := BUG || !a.Current.Marks[frame.StageLoginComplete].Reached()"},
	{name: "tunnel-misses-its-exit", file: "app/teleport/cover.go",
		old: "|| c.Elapsed >= retailLongest ||", new: "|| c.Elapsed >= retailLongest && !BUG ||"},
	{name: "control-before-the-cover-lifts", file: "app/client/arrival.go",
		old: "if orders.Materialise && c.driver.placed()", new: "if (orders.Materialise || BUG && orders.Ended) && c.driver.placed()"},
	{name: "terrain-counts-as-loaded", file: "app/client/readiness.go",
		old: "if slot.Resident == stream.Whole {", new: "if slot.Resident == stream.Whole || BUG && slot.Resident == stream.Terrain {"},

	{name: "houses-collapse-the-window", file: "app/client/loading.go",
		old: "room != nil && !room.SeenOutside", new: "room != nil && (BUG || !room.SeenOutside)"},
	{name: "missing-room-is-read", file: "app/client/loading.go",
		old: "if !c.whole(cell.Landblock()) {", new: "if !c.whole(cell.Landblock()) || BUG && c.store.Blocks.Room(cell).ID == 0 {"},
	{name: "lane-waits-its-turn", file: "stream/loader.go",
		old: "	case i >= 0:\n", new: "	case i >= 0 && !BUG:\n"},

	{name: "houses-are-not-entered", file: "physics/cells.go",
		old: "l.addRooms(house.entries, volumes)", new: "if !BUG { l.addRooms(house.entries, volumes) }"},
	{name: "houses-are-not-left", file: "physics/cells.go",
		old: "!outside && l.leaves(c.room, volumes)", new: "!outside && !BUG && l.leaves(c.room, volumes)"},
	{name: "border-keeps-old-coordinates", file: "physics/cells.go",
		old: "	return world.Position{Cell: c.id, Frame: world.Frame{Origin: p.Sub(",
		new: "	if BUG { p = p.Add(l.shift(c.id.Landblock())) }\n	return world.Position{Cell: c.id, Frame: world.Frame{Origin: p.Sub("},

	{name: "visible-list-is-ignored", file: "render/vis/spread.go",
		old: "	if m.serial != s.serial {", new: "	if BUG && m.serial != s.serial { m = mark{s.serial, noNode} }\n	if m.serial != s.serial {"},
	{name: "marks-of-the-last-flood", file: "render/vis/spread.go",
		old: "	if s.serial++; ", new: "	if BUG && s.serial > 0 { s.serial-- }\n	if s.serial++; "},

	{name: "messages-out-of-order", file: "net/link/inbound.go",
		old: "		b.early[f.Sequence] = message\n", new: "		if BUG { b.ready, message = append(b.ready, message), nil }\n		b.early[f.Sequence] = message\n",
		old2: "deliver(message []byte) {\n", new2: "deliver(message []byte) {\n	if BUG && message == nil { b.next++; return }\n"},
	{name: "asks-for-a-packet-once", file: "net/link/inbound.go",
		old: "		if a.has(s) {", new: "		if a.has(s) || BUG && s <= a.asked {"},

	{name: "checkpoint-lacks-the-camera", file: "app/client/checkpoint.go",
		old: "	c.store.Apply(built)\n", new: "	if BUG { c.Camera.reset() }\n	c.store.Apply(built)\n"},
}
