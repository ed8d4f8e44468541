package quirk

import (
	"slices"

	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/sample/internal/geom"
	"portalscope/world/sample/internal/room"
	"portalscope/world/sample/internal/store"
	"portalscope/world/spawn"
)

const yardBlock world.LandblockID = 0xF418

const yardLevel = 20.0 // metres

func inYard(x, y float64) geom.Frame { return geom.At(x, y, yardLevel) }

// yard is a field of odd buildings, with odd models and pictures on show before them. It returns where one arrives.
func (w *World) yard() world.Location {
	for i := range 9 {
		id, _ := yardBlock.Neighbour(i%3-1, i/3-1)
		w.ground(id, yardLevel/2, id == yardBlock)
	}
	b := room.NewBlock(w.Store, yardBlock)
	w.smithy(b, inYard(84, 84))
	w.wellHouse(b, inYard(60, 84))
	w.pavilion(b, inYard(84, 108))
	// Two houses back to back, across the line between their land cells.
	for _, at := range []geom.Frame{inYard(108, 93), inYard(108, 99).Facing(180)} {
		w.erect(b, room.NewEnvironment(w.Store), at, cell{lo: vec{-3, -3, 0}, hi: vec{3, 3, 4}, exits: geom.Mesh{door(-3), door(3)}})
	}
	w.erect(b, room.NewEnvironment(w.Store), inYard(36, 84)) // no doorway, and no rooms
	w.vault(b)
	b.Info.Restrictions = []dat.Restriction{{Object: 0x7F418001}, {Cell: b.Rooms[0].ID, Object: 0x7F418001}, {Cell: yardBlock.LandCell(0, 0), Object: 0x7F418002}}

	for i, m := range w.pictures() {
		b.Place(w.Store.Mesh(card(m, 1.4).BothSides()), inYard(70+float64(1.6*float64(i%18)), 76+float64(i/18)).Compose(geom.At(0, 0, float64(1.6*float64(i/18)))))
	}
	for i, model := range w.oddModels() {
		b.Place(model, inYard(74+float64(3*i), 70))
	}
	for i, name := range []string{"Broken statue", "Other broken statue", "Marker"} {
		model := spawn.Model{Setup: []dat.ID{brokenSetup, brokenSetup + 1, coneSetup}[i], Scale: 1}
		w.Content.Objects = append(w.Content.Objects, spawn.Object{Name: name, Kind: spawn.Scenery, Model: model, Location: b.Location(inYard(78+float64(2*i), 66))})
	}
	b.Place(w.musicBox(), inYard(88, 66))

	arrival := b.Location(inYard(84, 60))
	w.place("Oddity yard", arrival)
	w.place("Smithy", b.Location(inYard(84, 84)))
	w.place("Pavilion", b.Location(inYard(84, 108).Facing(90)))
	w.place("Twin houses", b.Location(inYard(108, 92)))
	w.portal("the town", b.Location(inYard(91, 63)), w.Town)
	return arrival
}

// door is an arch of ten corners, in a wall that runs east.
func door(y float64) geom.Face {
	return geom.Mesh{geom.Poly(geom.Material{}, geom.Arch(2, 2.2, 0.8, 7)...)}.Moved(0, y, 0)[0]
}

// cell is a room in the shape of a box. Where it shares a whole side with another, that is open.
type cell struct {
	lo, hi  vec
	exits   geom.Mesh // facing either way
	trim    geom.Mesh
	undrawn bool
}

func (c cell) hull(m geom.Material) geom.Convex { return geom.Block(m, c.lo, c.hi) }

func (c cell) inward(f geom.Face) geom.Face {
	if f.Plane().Distance(geom.Lerp(c.lo, c.hi, 0.5)) < 0 {
		return f.Flipped()
	}
	return f
}

// erect puts up a building of boxes, whose walls have no thickness. With no cells it is a solid block.
func (w *World) erect(b *room.Block, shapes *room.Environment, at geom.Frame, cells ...cell) (rooms []*room.Room) {
	m := w.Materials
	var numbers []uint16
	for i := range cells {
		numbers = append(numbers, b.ID.Room(len(b.Rooms)+i).Number())
	}
	type side struct {
		room   *room.Room
		portal int
	}
	waiting := map[world.Vec3]side{} // for its neighbour, by the middle of the opening
	building := dat.Building{Frame: at.Stored()}
	var shell store.Shape
	for i, c := range cells {
		shape := room.Shape{Hull: c.hull(geom.Material{}), Air: []geom.Convex{c.hull(m.Limewash).Lined(m.Flags, m.Boards)}, Trim: c.trim, Undrawn: c.undrawn}
		for k, exit := range c.exits {
			shape.Openings, shell.Openings = append(shape.Openings, c.inward(exit)), append(shell.Openings, c.inward(exit).Flipped())
			building.Portals = append(building.Portals, dat.BuildingPortal{
				Flags: dat.PortalExactMatch | dat.PortalFacesOwner, OtherCell: numbers[i], OtherPortal: uint16(k), VisibleCells: numbers,
			})
		}
		for _, f := range shape.Hull.Faces() {
			beyond := f.Centre().Add(f.Plane().N.Mul(0.1))
			if slices.ContainsFunc(cells, func(other cell) bool { return other.hull(geom.Material{}).Holds(beyond) }) {
				shape.Openings = append(shape.Openings, f.Flipped())
			}
		}
		r := b.AddRoom(shapes.Add(shape), at)
		r.Flags, r.VisibleCells = dat.CellSeenOutside, slices.Delete(slices.Clone(numbers), i, i+1)
		for k := len(c.exits); k < len(shape.Openings); k++ {
			middle := geom.Stored(shape.Openings[k].Centre())
			if other, ok := waiting[middle]; ok {
				room.Connect(r, k, other.room, other.portal)
			}
			waiting[middle] = side{r, k}
		}
		rooms = append(rooms, r)
	}
	building.Model = w.shell(shell, cells)
	b.Info.Buildings = append(b.Info.Buildings, building)
	return rooms
}

// shell walls in what the cells have above the ground, round the openings that the shape has.
func (w *World) shell(shape store.Shape, cells []cell) dat.ID {
	if len(cells) == 0 {
		cells = []cell{{lo: vec{-3, -3, 0}, hi: vec{3, 3, 5}}}
	}
	lo, hi := cells[0].lo, cells[len(cells)-1].hi
	walls := geom.Block(w.Materials.Rubble, vec{lo[0], lo[1], 0}, hi).Lined(w.Materials.Rubble, w.Materials.Slates).Faces()
	ground := geom.PlaneAt(vec{}, geom.Up)
	for _, opening := range shape.Openings {
		walls = walls.Minus(geom.Sweep(geom.Material{}, opening.Points(), opening.Plane().N.Mul(0.1)))
	}
	shape.Seals = slices.Clone(shape.Openings)
	for _, f := range walls {
		if f.Side(ground) == geom.OnPlane {
			shape.Seals = append(shape.Seals, f)
		} else {
			shape.Solid = append(shape.Solid, f)
		}
	}
	shape.Drawn = shape.Solid.Stitched(shape.Openings)
	return w.Store.Shape(shape).ID
}

// smithy has openings in its roof, one of them textured, a plain-coloured panel that is never drawn, and a surface listed twice.
func (w *World) smithy(b *room.Block, at geom.Frame) {
	const roof = 4
	vent := func(x float64) geom.Face {
		return geom.Poly(geom.Material{}, vec{x, 0, roof}, vec{x + 1, 0, roof}, vec{x + 1, 1, roof}, vec{x, 1, roof})
	}
	r := w.erect(b, room.NewEnvironment(w.Store), at, cell{
		lo: vec{-4, -3, 0}, hi: vec{4, 3, roof}, exits: geom.Mesh{door(-3), vent(-2), vent(1)}, trim: card(w.Store.Colour(0xFF00FF), 2).Moved(0, 2.9, 0.5),
	})[0]
	r.Furnish(w.Props.Brazier, geom.At(2.5, 1.5, 0))
	s := w.structureOf(r.EnvCell)
	pane := &s.Polygons[s.Portals[2]]
	pane.Stippling, pane.FrontSurface, pane.FrontUVs = 0, int16(len(r.Surfaces)), make([]uint8, len(pane.Vertices))
	r.Surfaces = append(r.Surfaces, w.Materials.Glazing.Surface, r.Surfaces[s.Polygons[0].FrontSurface])
	s.Polygons[0].FrontSurface, s.Polygons[0].Stippling = int16(len(r.Surfaces)-1), 0
}

// wellHouse has its floor 4.5 m under the terrain.
func (w *World) wellHouse(b *room.Block, at geom.Frame) {
	w.erect(b, room.NewEnvironment(w.Store), at,
		cell{lo: vec{-3, -3, -4.5}, hi: vec{3, 3, 0}}, cell{lo: vec{-3, -3, 0}, hi: vec{3, 3, 4}, exits: geom.Mesh{door(-3)}})
	w.portal("the town", b.Location(at.Compose(geom.At(1.8, 1.8, -4.5))), w.Town)
}

// pavilion is 51 rooms with over 290 ways out. Those of its middle storey are only air, and have no drawing tree.
func (w *World) pavilion(b *room.Block, at geom.Frame) {
	const bays, storeys, bay, storey, half, slats = 17, 3, 1.25, 3.0, 2.0, 3
	var cells []cell
	for i := range bays * storeys {
		x, z := float64(bay*(float64(i%bays)-bays/2.0)), float64(storey*float64(i/bays))
		c := cell{lo: vec{x, -half, z}, hi: vec{x + bay, half, z + storey}, undrawn: i/bays == 1 && i%bays > 0 && i%bays < bays-1}
		for k := range 2 * slats {
			foot := vec{x + bay/2, half * float64(k%2*2-1), z + float64(k/2)}
			c.exits = append(c.exits, geom.Card(geom.Material{}, foot, geom.East.Mul(bay), geom.Up))
		}
		cells = append(cells, c)
	}
	w.erect(b, w.environment(0x0D00006B), at, cells...)
}

// vault is a dungeon of one room under the buildings, which is solid and has no drawing tree. Another shape beside its own is never used.
func (w *World) vault(b *room.Block) {
	shapes := w.environment(0x0D0002F1)
	hull := geom.Block(w.Materials.Basalt, vec{-4, -4, 0}, vec{4, 4, 4})
	b.AddRoom(shapes.Add(room.Shape{Hull: hull, Air: []geom.Convex{hull}, Undrawn: true}), geom.At(84, 84, -12))
	shapes.Add(room.Shape{Hull: hull, Air: []geom.Convex{hull}})
}
