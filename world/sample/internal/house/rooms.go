package house

import (
	"portalscope/world/kit/slice"
	"portalscope/world/pmath"
	"portalscope/world/sample/internal/actor"
	"portalscope/world/sample/internal/geom"
	"portalscope/world/sample/internal/room"
)

// Use is what a room is for.
type Use int

// The rooms of a house.
const (
	Main Use = iota
	Side
	Upper
	Cellar
	passage // a doorway, window or stairwell
)

// cell is a room while its house is being designed.
type cell struct {
	room.Shape
	use    Use
	lo, hi vec
	exit   bool // its first opening leads outdoors
}

// portal is one opening of one cell.
type portal struct{ cell, opening int }

func (d *designer) addCell(use Use, hull geom.Convex) *cell {
	c := &cell{Shape: room.Shape{Hull: hull, Air: []geom.Convex{hull}}, use: use}
	c.lo, c.hi = hull.Faces().Bounds()
	d.cells = append(d.cells, c)
	return c
}

// layOut hollows out the rooms, and adds the stairs between them.
func (d *designer) layOut() {
	m, ground := d.m, d.Storeys[0]
	x, y := float64(d.width()/2)-wall, float64(d.depth()/2)-wall
	partition := float64(d.width()/2) - 2*bay
	lining, floor := m.Limewash, m.Boards
	if !ground.Framed {
		floor = m.WarmFlags
	}
	chamber := func(use Use, walls, floor geom.Material, west, east, z float64) {
		d.addCell(use, geom.Block(walls, vec{west, -y, z}, vec{east, y, z + roomHeight}).Lined(floor, m.Boards))
		for joist := float64(-d.width()/2) + bay; joist < east-wall; joist += bay {
			if joist > west+wall {
				top := z + roomHeight - 0.08
				d.inside = geom.Join(d.inside, geom.Beam(m.Timber, vec{joist, -y, top}, vec{joist, y, top}, 0.24),
					geom.Box(m.Timber, 0.2, 0.14, roomHeight).Moved(joist, -y, z), geom.Box(m.Timber, 0.2, 0.14, roomHeight).Moved(joist, y, z))
			}
		}
	}
	chamber(Main, lining, floor, -x, partition-wall/2, 0)
	chamber(Side, m.Ochre, m.Boards, partition+wall/2, x, 0)
	doorway := geom.At(partition-wall/2, 0, 0).Facing(90)
	d.addCell(passage, d.opening(door, wall).Placed(doorway))
	d.inside = geom.Join(d.inside, geom.Join(d.casing(door, m.Timber), d.casing(door, m.Timber).Turned(geom.Up, 180).Moved(0, wall, 0)).Placed(doorway))
	if len(d.Storeys) > 1 {
		chamber(Upper, lining, m.Boards, -x, x, storey)
		d.stair(-x, 0, -x+stairWidth)
	}
	if d.Cellar {
		chamber(Cellar, m.Rubble, m.DarkFlags, -x, x, -storey)
		d.stair(x-stairWidth, -storey, x-stairWidth)
	}
}

// stair is drawn as steps and walked as a ramp. Its well has a rail at X rail and across its low end.
func (d *designer) stair(west, z, rail float64) {
	const steps, railHeight = 15, 1.0
	m, east, top := d.m, west+stairWidth, z+storey
	d.addCell(passage, geom.Block(m.Timber, vec{west, stairFoot, z + roomHeight}, vec{east, stairTop, top}))
	hidden := geom.Material{}
	d.solids = append(d.solids,
		geom.Sweep(hidden, []vec{{west, stairFoot, z}, {west, stairTop, z}, {west, stairTop, top}}, vec{stairWidth, 0, 0}))
	run, rise := (stairTop-stairFoot)/steps, storey/steps
	for i := range steps {
		y, height := stairFoot+float64(run*float64(i)), float64(rise*(float64(i)+0.5))
		d.inside = geom.Join(d.inside, geom.Block(m.Boards, vec{west, y, z}, vec{east, y + run, z + height - 0.04}).Faces(),
			geom.Block(m.Oak, vec{west, y - 0.03, z + height - 0.04}, vec{east, y + run, z + height}).Faces())
	}

	outward := 0.05
	if rail == west {
		outward = -outward
	}
	corner := vec{rail + outward, stairFoot - 0.05, top}
	for _, end := range []vec{{corner[0], stairTop - 0.4, top}, {west + east - rail, corner[1], top}} {
		lo, hi := geom.Beam(hidden, corner, end, 0.1).Bounds()
		d.solids = append(d.solids, geom.Block(hidden, vec{lo[0], lo[1], top}, vec{hi[0], hi[1], top + railHeight}))
		up := geom.Up.Mul(railHeight)
		d.inside = append(d.inside, geom.Beam(m.Timber, corner.Add(up), end.Add(up), 0.09)...)
		balusters := pmath.Int(end.Sub(corner).Len() / 0.4)
		for i := range balusters + 1 {
			at := geom.Lerp(corner, end, float64(i)/float64(balusters))
			d.inside = append(d.inside, geom.Beam(m.Oak, at, at.Add(up), 0.05)...)
		}
	}
}

// aperture is the width of a door or window, and the heights of its bottom and top.
func aperture(kind byte) (width, bottom, top float64) {
	if kind == door {
		return actor.DoorWidth, 0, actor.DoorHeight
	}
	return windowWidth, sill, sill + windowHeight
}

// opening is the hole for a door or window in a wall's frame.
func (d *designer) opening(kind byte, thickness float64) geom.Convex {
	width, bottom, top := aperture(kind)
	return geom.Block(d.m.Oak, vec{-width / 2, 0, bottom}, vec{width / 2, thickness, top}).Lined(d.m.Dressed, d.m.Oak)
}

// pierce makes a cell of each door and open window in a wall, and dresses the wall's inside.
func (d *designer) pierce(f facade) {
	for i, kind := range []byte(f.bays) {
		if f.stairs || kind != door && kind != window && kind != glazed {
			continue
		}
		at := f.frame.Compose(geom.At(f.middle(i), 0, 0))
		within := at.Compose(geom.At(0, f.thickness, 0).Facing(180))
		d.inside = append(d.inside, d.casing(kind, d.m.Timber).Placed(within)...)
		if kind == glazed {
			d.inside = append(d.inside, d.pane(d.m.Daylight).Placed(within)...)
			continue
		}
		hull := d.opening(kind, f.thickness).Placed(at)
		c := d.addCell(passage, hull)
		c.exit, c.Openings = true, onPlane(hull.Faces(), geom.PlaneAt(at.Origin, at.Rot.Rotate(geom.North))).Flipped()
		if kind == door {
			d.house.Doors = append(d.house.Doors, at.Compose(geom.At(0, wall/2, 0)))
			continue
		}
		// The bars keep the camera, which would fit through the opening, indoors.
		c.Solids = []geom.Convex{
			geom.Block(d.m.Timber, vec{-0.03, 0.1, sill}, vec{0.03, 0.16, sill + windowHeight}).Placed(at),
			geom.Block(d.m.Timber, vec{-windowWidth / 2, 0.1, sill + 0.66}, vec{windowWidth / 2, 0.16, sill + 0.72}).Placed(at),
		}
	}
}

func onPlane(m geom.Mesh, plane geom.Plane) geom.Mesh {
	return slice.Filter(m, func(f geom.Face) bool { return f.Side(plane) == geom.OnPlane })
}

// connect makes a portal wherever two cells touch face to face.
func (d *designer) connect() {
	for i, a := range d.cells {
		faces := a.Hull.Faces()
		for j, b := range d.cells[:i] {
			for _, shared := range faces.Within(b.Hull) {
				d.house.links = append(d.house.links, [2]portal{{i, len(a.Openings)}, {j, len(b.Openings)}})
				a.Openings, b.Openings = append(a.Openings, shared.Flipped()), append(b.Openings, shared)
			}
		}
	}
}
