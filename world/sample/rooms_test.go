package sample_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/land"
	"portalscope/world/sample/sampletest"
)

func TestSizes(t *testing.T) {
	w := load(t)
	objects := 0
	for _, o := range w.content.Objects {
		if o.Location.Cell.Landblock() == town {
			objects++
		}
	}
	b := w.resident.Block(town)
	for _, c := range []struct {
		what          string
		got, from, to int
	}{
		{"town buildings", len(b.Buildings), 12, 12},
		{"town rooms", len(b.Rooms), 118, 125},
		{"town statics", len(b.Statics), 108, 116},
		{"town server objects", objects, 100, 116},
		{"hall rooms", len(w.resident.Block(hall).Rooms), 71, 71},
		{"maze rooms", len(w.resident.Block(maze).Rooms), 4100, 4100},
		{"metres to the maze's far end", int(-sampletest.Place(t, "Long Deep, far end").Origin.Y), 1000, 1000},
	} {
		if c.got < c.from || c.got > c.to {
			t.Errorf("%s: %d, want %d to %d", c.what, c.got, c.from, c.to)
		}
	}
	for _, b := range w.resident.All() {
		if b.Dungeon != (b.ID != town && b.ID != harbour && b.ID != islet && b.ID != camp) {
			t.Errorf("%v: dungeon is %v", b.ID, b.Dungeon)
		}
	}
}

func TestSpecialRooms(t *testing.T) {
	w := load(t)
	room := func(name string) *land.Room { return w.resident.Room(sampletest.Place(t, name).Cell) }
	if r := room("Undrawn room"); r.HasMesh || len(r.Structure.Record.PhysicsPolygons) == 0 {
		t.Errorf("the undrawn room has a mesh, or no collision")
	}
	if top := room("Cellar").Bounds.Max.Z; top >= 94 {
		t.Errorf("the cellar's ceiling is at %g, above the ground", top)
	}
	doors := 0
	for _, p := range room("Room with two doors").Portals {
		if next := w.resident.Room(p.To); next.Portals[0].Exit() && next.Bounds.Min.Z < 94.01 {
			doors++
		}
	}
	if doors != 2 {
		t.Errorf("the room with two doors has %d", doors)
	}
}

func sameCorners(a, b []world.Vec3) bool {
	return len(a) == len(b) && !slices.ContainsFunc(a, func(p world.Vec3) bool {
		return !slices.ContainsFunc(b, func(q world.Vec3) bool { return p.Sub(q).Len() < 1e-3 })
	})
}

func TestPortalsArePaired(t *testing.T) {
	t.Parallel()
	w := load(t)
	const inner = dat.PortalExactMatch | dat.PortalFacesOwner
	for _, b := range w.resident.All() {
		exits := 0
		for _, r := range b.Rooms {
			for i, p := range r.Portals {
				within, beyond := p.Center().Add(p.Plane.N.Scale(0.05)), p.Center().Sub(p.Plane.N.Scale(0.05))
				if !r.Contains(within) || r.Contains(beyond) {
					t.Fatalf("%v: portal %d is not on its boundary, facing in", r.ID, i)
				}
				if p.Exit() {
					exits++
					continue
				}
				next := b.Room(p.To)
				if back := next.Portals[p.Back]; back.To != r.ID || back.Back != i || p.Flags != inner || !sameCorners(p.Corners, back.Corners) || !next.Contains(beyond) {
					t.Fatalf("%v: portal %d %+v does not match %+v", r.ID, i, p, back)
				}
			}
		}
		for _, house := range b.Buildings {
			for _, p := range house.Portals {
				exits--
				back := b.Room(p.To).Portals[p.Back]
				if p.Flags != inner || back.Flags != inner|dat.PortalExit || len(p.Faces) != 1 || !sameCorners(p.Faces[0].Corners, back.Corners) || p.Faces[0].Plane.N.Dot(back.Plane.N) > -0.999 {
					t.Fatalf("building portal %+v does not match %+v", p, back)
				}
			}
		}
		if exits != 0 {
			t.Errorf("%v: %d exits have no building portal", b.ID, exits)
		}
	}
}

func TestEachBuildingHasALandCellToItself(t *testing.T) {
	owned := map[world.CellID]bool{}
	for _, b := range load(t).resident.All() {
		for _, house := range b.Buildings {
			mesh := house.Model.Parts[0].Mesh.Record
			for _, p := range mesh.PhysicsPolygons {
				for _, v := range p.Vertices {
					if cell, _ := b.ID.OutdoorCellAt(house.Frame.ToOuter(mesh.Vertices[v].Pos)); cell != house.Cell {
						t.Fatalf("the building of %v reaches into %v", house.Cell, cell)
					}
				}
			}
			if owned[house.Cell] {
				t.Errorf("%v has two buildings", house.Cell)
			}
			owned[house.Cell] = true
		}
	}
}

// passesThrough reports whether a ray goes out through an opening.
func passesThrough(p land.Portal, from, along world.Vec3) bool {
	approach := p.Plane.N.Dot(along)
	if approach >= 0 {
		return false
	}
	at := from.Add(along.Scale(-p.Plane.Distance(from) / approach))
	left, right := false, false
	for i, a := range p.Corners {
		turn := p.Corners[(i+1)%len(p.Corners)].Sub(a).Cross(at.Sub(a)).Dot(p.Plane.N)
		left, right = left || turn > 0, right || turn < 0
	}
	return !left || !right
}

func TestVisibleListsHoldWhatRaysReachAndLittleElse(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 2))
	for _, b := range load(t).resident.All() {
		listed, reached := 0, 0
		for i := 0; i < len(b.Rooms); i += 1 + len(b.Rooms)/100 {
			root := &b.Rooms[i]
			seen := map[world.CellID]bool{}
			for range 400 {
				// Rays start in an opening, since those see the most, and are nearly level.
				p := root.Portals[random.IntN(len(root.Portals))]
				from := p.Center().Add(p.Plane.N.Scale(0.01)).Lerp(p.Corners[random.IntN(len(p.Corners))], 0.98*random.Float32())
				sin, cos := math.Sincos(2 * math.Pi * random.Float64())
				along := world.V(float32(sin), float32(cos), 0.1*(random.Float32()-0.5))
				for r := root; r != nil; {
					next := slices.IndexFunc(r.Portals, func(p land.Portal) bool { return passesThrough(p, from, along) })
					if next < 0 {
						break
					}
					if r = b.Room(r.Portals[next].To); r != nil {
						seen[r.ID] = true
					}
				}
			}
			for cell := range seen {
				if !slices.Contains(root.Visible, cell) {
					t.Errorf("%v is seen from %v and not on its list", cell, root.ID)
				}
			}
			listed, reached = listed+len(root.Visible), reached+len(seen)
		}
		if b.Dungeon && listed > reached*3/2 {
			t.Errorf("%v lists %d rooms where rays reach %d", b.ID, listed, reached)
		}
	}
}

func TestFurnitureIsInItsRoom(t *testing.T) {
	for _, b := range load(t).resident.All() {
		for _, r := range b.Rooms {
			for _, s := range r.Statics {
				if !r.Contains(s.Sphere.Center) {
					t.Errorf("%v: %v at %v is outside it", r.ID, s.Model.ID, s.Frame.Origin)
				}
			}
		}
	}
}
