package sample_test

import (
	"slices"
	"testing"

	"portalscope/world"
	"portalscope/world/land"
	"portalscope/world/sample/sampletest"
	"portalscope/world/spawn"
)

func TestEverybodyStandsOnFreeGround(t *testing.T) {
	w := load(t)
	walker := w.walker(t)
	for _, p := range w.content.Places {
		walker.stand(p.Name, p.Location.Position)
	}
	if len(w.content.Recalls) != 7 {
		t.Errorf("%d recalls have a target, want all 7", len(w.content.Recalls))
	}
	for _, o := range w.content.Objects {
		if o.Kind == spawn.Item {
			continue
		}
		walker.stand(o.Name, o.Location.Position)
		for _, point := range append(slices.Clone(o.Patrol), o.Location.Origin) {
			if !walker.runTo(point) {
				t.Errorf("%s's patrol is blocked at %v", o.Name, walker.body.Position)
			}
		}
	}
}

func TestPortalsLeadEverywhereAndBack(t *testing.T) {
	w := load(t)
	routes := map[world.LandblockID][]world.LandblockID{}
	for _, o := range w.content.Objects {
		if o.Kind != spawn.Portal {
			continue
		}
		from := o.Location.Cell.Landblock()
		routes[from] = append(routes[from], o.Destination.Cell.Landblock())
		for _, p := range w.content.Places {
			if p.Location.OffsetTo(o.Location.Position).Len() < 3 {
				t.Errorf("whoever arrives at %s stands in %s", p.Name, o.Name)
			}
		}
	}
	// The islet has no portal, since one more object would move the ids that floods take.
	for _, b := range w.resident.All() {
		if b.ID != hub && b.ID != islet && b.ID != camp && b.ID != theatre && (!slices.Contains(routes[b.ID], hub) || !slices.Contains(routes[hub], b.ID)) {
			t.Errorf("%v and the hub are not joined both ways: %v", b.ID, routes)
		}
	}
}

func TestTheWayFromTheStartToTheHall(t *testing.T) {
	w := load(t)
	start := get(w.set.StarterAreas())(t)[0].Locations[0]
	if want := (world.Position{Cell: 0xA9B40019, Frame: world.At(world.V(84, 7, 94))}); start != want {
		t.Fatalf("the start is %v", start)
	}
	portal := w.content.Objects[slices.IndexFunc(w.content.Objects, func(o spawn.Object) bool { return o.Name == "Portal to the Meeting Hall" })]
	if to := portal.Destination; portal.Location.Origin != world.V(110, 10, 94) || to.Cell != 0x01250126 || to.Origin != world.V(30, -60, 0) {
		t.Fatalf("the portal at %v leads to %v", portal.Location, to)
	}
	walker := w.walker(t)
	for i := range 53 {
		at := start.Origin.Lerp(portal.Location.Origin, float32(i)/52)
		cell, _ := town.OutdoorCellAt(at)
		walker.stand("the way", world.Position{Cell: cell, Frame: world.At(at)})
	}

	walker.stand("the hall", portal.Destination.Position)
	if !walker.runTo(world.V(30, -50, 0)) || !walker.runTo(world.V(40, -50, 0)) || walker.runTo(world.V(50, -50, 0)) || walker.body.Position.Origin.X > 44.2 {
		t.Errorf("the hall's east wall left the body at %v", walker.body.Position)
	}
	walker.stand("the lifestone", w.content.Recalls[spawn.RecallLifestone].Position)
	if from := walker.body.Position.Origin; walker.runTo(from.Add(world.V(-5, 0, 0))) || from.X-walker.body.Position.Origin.X > 2.6 {
		t.Errorf("no wall within 3 m west of the lifestone recall: the body went from %v to %v", from, walker.body.Position)
	}
}

// floorUnder is the middle of a portal's lower edge.
func floorUnder(p land.Portal) world.Vec3 {
	at := p.Center()
	for _, c := range p.Corners {
		at.Z = min(at.Z, c.Z)
	}
	return at
}

func TestDungeonsCanBeWalkedAlongTheGrid(t *testing.T) {
	t.Parallel()
	w := load(t)
	walker := w.walker(t)
	for _, id := range []world.LandblockID{hall, hub, market, maze} {
		b := w.resident.Block(id)
		for i := 0; i < len(b.Rooms); i += 1 + len(b.Rooms)/100 {
			r := &b.Rooms[i]
			if r.Bounds.Min.Z < r.Frame.Origin.Z-1 {
				continue // a ramp, which is walked from its ends
			}
			walker.stand("the middle", world.Position{Cell: r.ID, Frame: world.At(r.Frame.Origin)})
			for _, p := range r.Portals {
				if !walker.runTo(b.Room(p.To).Frame.Origin) || walker.body.Position.Cell != p.To || !walker.body.Grounded() || !walker.runTo(r.Frame.Origin) {
					t.Fatalf("between %v and %v the body stopped at %v", r.ID, p.To, walker.body.Position)
				}
			}
			for _, way := range []world.Vec3{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}} {
				open := slices.ContainsFunc(r.Portals, func(p land.Portal) bool { return p.Plane.N.Dot(way) < -0.9 })
				if !open && (walker.runTo(r.Frame.Origin.Add(way.Scale(5))) || walker.body.Position.Cell != r.ID || !walker.runTo(r.Frame.Origin)) {
					t.Fatalf("the wall of %v toward %v left the body at %v", r.ID, way, walker.body.Position)
				}
			}
		}
	}
}

func TestEveryDoorwayAndStairCanBeWalked(t *testing.T) {
	t.Parallel()
	w := load(t)
	walker := w.walker(t)
	doorways, stairs := 0, 0
	for _, id := range []world.LandblockID{town, harbour} {
		b := w.resident.Block(id)
		walk := func(what string, r *land.Room, from, to world.Vec3) {
			cell, _ := walker.scene.Locate(r.ID, from.Add(world.V(0, 0, 0.5)))
			walker.stand(what, world.Position{Cell: cell, Frame: world.At(from)})
			for _, goal := range []world.Vec3{to, from} {
				if !walker.runTo(goal) || walker.body.Position.Origin.Sub(goal).Len() > 0.1 {
					t.Errorf("%s %v: heading for %v the body stopped at %v", what, r.ID, goal, walker.body.Position)
				}
			}
		}
		for i := range b.Rooms {
			r := &b.Rooms[i]
			size, p := r.Bounds.Max.Sub(r.Bounds.Min), r.Portals[0]
			switch {
			case size.Z < 0.3:
				stairs++
				way, top := r.Frame.Rot.Forward().Scale(2.9), r.Bounds.Center()
				top.Z = r.Bounds.Max.Z
				walk("stair", r, top.Add(way), top.Sub(way).Sub(world.V(0, 0, 3.45)))
			case size.Z > 2 && size.Z < 3:
				doorways++
				walk("doorway", r, floorUnder(p).Add(p.Plane.N.Scale(1.1)), floorUnder(p).Sub(p.Plane.N.Scale(1.1)))
			}
		}
	}
	if doorways < 40 || stairs < 10 {
		t.Errorf("walked only %d doorways and %d stairs", doorways, stairs)
	}
	walker.stand("the cellar", sampletest.Place(t, "Cellar"))
}
