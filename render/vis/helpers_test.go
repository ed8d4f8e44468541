package vis_test

import (
	"flag"
	"slices"
	"testing"

	"portalscope/render/vis"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/land"
	"portalscope/world/sample/sampletest"
	"portalscope/world/worldtest"
)

var (
	proofViewpoints = flag.Int("viewpoints", 2400, "viewpoints that the ray oracle tries in each world")
	proofRays       = flag.Int("rays", 24, "rays that the oracle casts from each viewpoint")
	proofSeed       = flag.Uint64("seed", 1, "seed of the oracle's viewpoints")
)

// Places in the sample world.
const (
	hallArrival  world.CellID = 0x01250126
	undrawnRoom  world.CellID = 0x01250135
	marketplace  world.CellID = 0x016C011C
	cottageYard  world.CellID = 0xA9B40011
	cottageDoor  world.CellID = 0xA9B40127
	cottageFront world.CellID = 0xA9B40123
)

var (
	north = world.V(0, 1, 0)
	east  = world.V(1, 0, 0)
)

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

// testWorld is a set of DAT files with every landblock that has rooms built.
type testWorld struct {
	set      *dat.Set
	lib      *land.Library
	resident land.Resident
}

func openWorld(t testing.TB, dir string) *testWorld {
	w := &testWorld{set: must(dat.Open(dir))(t)}
	t.Cleanup(func() { _ = w.set.Close() })
	w.lib = must(land.NewLibrary(w.set, land.Options{}))(t)
	for entry, err := range w.set.Entries(dat.CellFile) {
		if cell := world.CellID(must(entry, err)(t).ID); cell.Valid() && cell.RoomIndex() == 0 {
			w.resident = w.resident.With(must(w.lib.Build(t.Context(), cell.Landblock(), land.Near))(t))
		}
	}
	return w
}

func conformanceWorld(t testing.TB) *testWorld {
	return openWorld(t, worldtest.Conformance(t, "world"))
}

func sampleWorld(t testing.TB) *testWorld { return openWorld(t, sampletest.Dir(t)) }

func (w *testWorld) sabotaged(t testing.TB, block world.LandblockID, s land.Sabotage) land.Resident {
	return w.resident.With(must(w.lib.BuildWith(t.Context(), block, land.Near, s))(t))
}

func hide(cell world.CellID) land.Sabotage { return land.Sabotage{Hide: []dat.ID{dat.ID(cell)}} }

func camera(cell world.CellID, eye, toward world.Vec3) vis.Camera {
	frame := world.Frame{Origin: eye, Rot: vis.LookAlong(toward)}
	return vis.Camera{Position: world.Position{Cell: cell, Frame: frame}, Width: 1920, Height: 1080}
}

func run(c vis.Camera, resident land.Resident) *vis.Result {
	return new(vis.Flood).Run(c, resident, vis.Options{})
}

// plan builds a landblock of box rooms by hand.
type plan struct {
	block *land.Block
	shift world.Vec3 // added to every position
}

const planHeight = 4

func newPlan(id world.LandblockID) *plan { return &plan{block: &land.Block{ID: id, Detail: land.Near}} }

func (p *plan) at(x, y, z float32) world.Vec3 { return world.V(x, y, z).Add(p.shift) }

func (p *plan) room(x0, y0, x1, y1 float32) world.CellID {
	id := p.block.ID.Room(len(p.block.Rooms))
	bounds := world.Box{Min: p.at(x0, y0, 0), Max: p.at(x1, y1, planHeight)}
	p.block.Rooms = append(p.block.Rooms, land.Room{ID: id, State: land.RoomLoaded, HasMesh: true, Bounds: bounds})
	return id
}

// face stands on the line between two points, and faces toward a third or away from it.
func (p *plan) face(x0, y0, x1, y1 float32, toward world.Vec3, sign float32) land.Face {
	corners := []world.Vec3{p.at(x0, y0, 0), p.at(x1, y1, 0), p.at(x1, y1, planHeight), p.at(x0, y0, planHeight)}
	n := world.V(y1-y0, x0-x1, 0).Unit()
	if n.Dot(toward.Sub(corners[0]))*sign < 0 {
		n = n.Neg()
	}
	return land.Face{Corners: corners, Plane: world.Plane{N: n, D: -n.Dot(corners[0])}}
}

func (p *plan) join(a, b world.CellID, x0, y0, x1, y1 float32) {
	ra, rb := p.block.Room(a), p.block.Room(b)
	na, nb := len(ra.Portals), len(rb.Portals)
	ra.Portals = append(ra.Portals, land.Portal{Face: p.face(x0, y0, x1, y1, ra.Bounds.Center(), 1), To: b, Back: nb, Exact: true})
	rb.Portals = append(rb.Portals, land.Portal{Face: p.face(x0, y0, x1, y1, rb.Bounds.Center(), 1), To: a, Back: na, Exact: true})
}

// door opens a room to the street, as the one opening of a building of its own.
func (p *plan) door(cell world.CellID, x0, y0, x1, y1 float32) {
	room := p.block.Room(cell)
	center := room.Bounds.Center()
	yard, _ := p.block.ID.OutdoorCellAt(center)
	portal := land.BuildingPortal{Faces: []land.Face{p.face(x0, y0, x1, y1, center, -1)}, To: cell, Back: len(room.Portals)}
	p.block.Buildings = append(p.block.Buildings, land.Building{Cell: yard, Bounds: room.Bounds, Portals: []land.BuildingPortal{portal}})
	room.Portals = append(room.Portals, land.Portal{Face: p.face(x0, y0, x1, y1, center, 1), Back: -1})
}

// done lists every room as visible from everywhere.
func (p *plan) done() land.Resident {
	var all []world.CellID
	for i := range p.block.Rooms {
		all = append(all, p.block.Rooms[i].ID)
	}
	for i := range p.block.Rooms {
		p.block.Rooms[i].Visible = all
	}
	for i := range p.block.Buildings {
		p.block.Buildings[i].Portals[0].Visible = all
	}
	return land.Resident{}.With(p.block)
}

// corridor adds rooms 10 m long, going north from the origin.
func (p *plan) corridor(length int) []world.CellID {
	var cells []world.CellID
	for i := range length {
		y := float32(10 * i)
		if cells = append(cells, p.room(0, y, 4, y+10)); i > 0 {
			p.join(cells[i-1], cells[i], 0, y, 4, y)
		}
	}
	return cells
}

// hall adds side by side rooms of 10 m, with openings that stop short of the corners by jamb.
func (p *plan) hall(side int, jamb float32) {
	for i := range side * side {
		x, y := float32(10*(i/side)), float32(10*(i%side))
		cell := p.room(x, y, x+10, y+10)
		if y > 0 {
			p.join(cell-1, cell, x+jamb, y, x+10-jamb, y)
		}
		if x > 0 {
			p.join(cell-world.CellID(side), cell, x, y+jamb, x, y+10-jamb)
		}
	}
}

func cellsOf(v vis.View) []world.CellID {
	var cells []world.CellID
	for _, visit := range v.Rooms {
		cells = append(cells, visit.Cell)
	}
	return cells
}

func wantCells(t *testing.T, v vis.View, want ...world.CellID) {
	t.Helper()
	if got := cellsOf(v); !slices.Equal(got, want) {
		t.Errorf("rooms in draw order are %v, want %v", got, want)
	}
}

// shows reports whether a point of viewer space lies in the windows.
func shows(c vis.Camera, windows []vis.Window, p world.Vec3) bool {
	at, ok := c.Project(p)
	return ok && covers(windows, at)
}
