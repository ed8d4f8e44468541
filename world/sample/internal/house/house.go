package house

import (
	"slices"

	"portalscope/world/dat"
	"portalscope/world/kit/slice"
	"portalscope/world/sample/internal/geom"
	"portalscope/world/sample/internal/material"
	"portalscope/world/sample/internal/prop"
	"portalscope/world/sample/internal/room"
	"portalscope/world/sample/internal/store"
)

// House is a stored design, which can be built any number of times. Its frames and points are in its own space.
type House struct {
	Doors  []geom.Frame // the middle of each outer doorway's floor, facing in
	Tables []vec        // the middle of each table's top
	Floor  map[Use]vec  // a clear spot in each room

	shell      dat.ID
	leaves     uint32
	structures []*room.Structure
	furniture  [][]furnishing // by structure
	exits      []int          // the structures, in the order of the shell's portals
	links      [][2]portal
	chimney    vec
	smoke      dat.ID
}

type designer struct {
	Plan
	m      *material.Set
	props  *prop.Set
	house  *House
	cells  []*cell
	body   []geom.Convex // the outside's volumes
	inside geom.Mesh     // trim, of which each cell takes what lies in it
	solids []geom.Convex // likewise
}

// Design stores a plan's shell and room shapes.
func Design(s *store.Store, m *material.Set, props *prop.Set, plan Plan) *House {
	h := &House{Floor: map[Use]vec{}, smoke: props.Smoke}
	d := &designer{Plan: plan, m: m, props: props, house: h}
	d.layOut()
	for _, f := range plan.facades() {
		d.pierce(f)
	}
	d.connect()

	environment := room.NewEnvironment(s)
	for i, c := range d.cells {
		c.Trim = d.inside
		for _, solid := range d.solids {
			if len(solid.Faces().Within(c.Hull)) > 0 {
				c.Solids = append(c.Solids, solid)
			}
		}
		h.structures, h.furniture = append(h.structures, environment.Add(c.Shape)), append(h.furniture, d.furnish(c))
		if c.exit {
			h.exits = append(h.exits, i)
		}
	}
	shell := s.Shape(d.shell())
	h.shell = shell.ID
	h.leaves = uint32(slice.Count(shell.DrawingBSP, func(node dat.BSPNode) bool { return node.Tag == dat.TagLeaf }))
	return h
}

func (d *designer) shell() store.Shape {
	for level, s := range d.Storeys {
		x, y, z := d.width()/2, float64(d.depth()/2)+d.overhang(level), float64(storey*float64(level))
		d.body = append(d.body, geom.Block(s.Walling, vec{-x, -y, z}, vec{x, y, z + storey}).Lined(d.m.Timber, s.Walling))
	}
	dressing := d.roof()
	if d.Tower {
		dressing = append(dressing, d.tower()...)
	}
	for _, f := range d.facades() {
		dressing = append(dressing, d.dress(f)...)
	}

	var shape store.Shape
	walls := geom.Union(d.body...)
	for _, i := range d.house.exits {
		walls = walls.Minus(d.cells[i].Hull)
		shape.Openings = append(shape.Openings, d.cells[i].Openings[0].Flipped())
	}
	ground := geom.PlaneAt(vec{}, geom.Up)
	shape.Seals = geom.Join(shape.Openings, onPlane(walls, ground))
	shape.Solid = slices.DeleteFunc(walls, func(f geom.Face) bool { return f.Side(ground) == geom.OnPlane })
	shape.Drawn = geom.Join(shape.Solid.Stitched(shape.Openings), dressing)
	return shape
}

// Build puts the house and its rooms on a landblock. It must lie within one land
// cell, which holds no other: the game files a building under the cell of its origin.
func (h *House) Build(b *room.Block, at geom.Frame, smoking bool) {
	var rooms []*room.Room
	var numbers []uint16
	for i, s := range h.structures {
		r := b.AddRoom(s, at)
		r.Flags = dat.CellSeenOutside
		for _, f := range h.furniture[i] {
			r.Furnish(f.model, f.at)
		}
		rooms, numbers = append(rooms, r), append(numbers, r.ID.Number())
	}
	for i, r := range rooms {
		r.VisibleCells = slices.Delete(slices.Clone(numbers), i, i+1)
	}
	for _, l := range h.links {
		room.Connect(rooms[l[0].cell], l[0].opening, rooms[l[1].cell], l[1].opening)
	}
	building := dat.Building{Model: h.shell, Frame: at.Stored(), NumLeaves: h.leaves}
	for _, i := range h.exits {
		building.Portals = append(building.Portals, dat.BuildingPortal{
			Flags: dat.PortalExactMatch | dat.PortalFacesOwner, OtherCell: numbers[i], VisibleCells: numbers,
		})
	}
	b.Info.Buildings = append(b.Info.Buildings, building)
	if smoking {
		b.Place(h.smoke, geom.At(at.ToOuter(h.chimney).Elem()))
	}
}
