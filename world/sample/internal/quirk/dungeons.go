package quirk

import (
	"slices"
	"strings"

	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/sample/internal/dungeon"
	"portalscope/world/sample/internal/geom"
	"portalscope/world/sample/internal/paint"
	"portalscope/world/sample/internal/room"
	"portalscope/world/sample/internal/store"
)

const (
	firstRoom  world.CellID = 0x860201AD // of the game
	secondRoom world.CellID = 0x860301AD // in a landblock that does not count it
	loneRoom   world.CellID = 0xA9B40183

	staircase, staircaseMesh dat.ID = 0x02000623, 0x01000623
)

// wakingSpot is where characters begin in either academy.
var wakingSpot = geom.At(12.32, -28.482, 0.005)

// ground stores level terrain, at a height index.
func (w *World) ground(id world.LandblockID, height uint8, hasInfo bool) {
	const grassland = 1
	b := &dat.LandBlock{ID: dat.LandBlockID(id), HasInfo: hasInfo}
	for i := range b.Height {
		b.Height[i], b.Terrain[i] = height, dat.MakeTerrain(grassland, 0, 0)
	}
	w.Store.Add(b)
}

// academies are two dungeons whose only way out is a portal.
func (w *World) academies() error {
	var plan []string
	for range 9 {
		plan = append(plan, " +     +     +    ", " R+++++R+++++R++++")
	}
	for _, entry := range []world.CellID{firstRoom, secondRoom} {
		d, err := w.Dungeons.Build(dungeon.Plan{
			Block: entry.Landblock(), Map: plan, Entry: dungeon.Square{Column: 1, Row: 3}, EntryCell: entry,
			Walls: w.Materials.Ashlar, Floor: w.Materials.WarmFlags,
		})
		if err != nil {
			return err
		}
		w.ground(d.ID, 0, true)
		w.portal("the town", d.Location(geom.At(7.5, -27, 0).Facing(150)), w.Town)
		for i, r := range d.Rooms {
			if i%16 == 0 {
				orphan(&r.Portals[0], i%32 == 0)
			}
		}
		if entry == firstRoom {
			w.furnishAcademy(d)
		} else {
			d.Info.NumCells = uint32(len(d.Rooms) / 4)
			w.place("Uncounted academy", d.Location(wakingSpot))
		}
	}
	return nil
}

func (w *World) furnishAcademy(d *dungeon.Dungeon) {
	const fires, misfit = 235, 0.0019 // metres along each axis, which is under 3.4 mm in all
	w.place("Training Academy", d.Location(wakingSpot))
	first := d.Rooms[firstRoom.RoomIndex()]
	first.Objects = append(first.Objects, dat.StaticObject{Model: coneSetup, Frame: wakingSpot.Stored()})
	fire := w.wisp()
	for i := range fires {
		d.Rooms[i%len(d.Rooms)].Furnish(fire, geom.At(1.2, float64(i/len(d.Rooms))-1.2, 0.2))
	}
	for i, r := range d.Rooms {
		off := vec{paint.Hash(i, 0, 1), paint.Hash(i, 1, 1), paint.Hash(i, 2, 1)}.Mul(misfit)
		r.EnvCell.Frame.Origin = geom.Stored(r.Frame.Origin.Add(off))
	}
}

// greatHall shows over 227 rooms at once. It lies under a hill, and so is no dungeon by ACE's rule.
func (w *World) greatHall() error {
	const side, lamps = 16, 26
	entry := dungeon.Square{}
	d, err := w.Dungeons.Build(dungeon.Plan{
		Block: 0x200F, Map: slices.Repeat([]string{strings.Repeat("H", side)}, side), Entry: entry, Sparse: true, Open: true,
		Walls: w.Materials.Sandstone, Floor: w.Materials.Flags,
	})
	if err != nil {
		return err
	}
	w.ground(d.ID, 10, true)
	w.place("Great hall", d.Location(d.In(entry, 0, 0).Facing(135)))
	w.portal("the town", d.Location(d.In(entry, -2.7, -2.7)), w.Town)
	for i := range lamps - 1 { // and its chandelier
		d.Rooms[0].Objects = append(d.Rooms[0].Objects, dat.StaticObject{Model: w.Props.Torch, Frame: geom.At(float64(i-12)/4, 4.6, 2).Facing(180).Stored()})
	}
	// From the middle of a room, it ends 5.4 m past the side.
	stairs := geom.Sweep(w.Materials.Dressed, []vec{{0, 0, 0}, {10.4, 0, 0}, {10.4, 0, 3}}, vec{0, 1.5, 0}).Faces()
	setup := w.Store.Assemble(dat.Setup{ID: staircase}, store.Whole(store.Shape{Drawn: stairs, Solid: stairs}))
	w.gfxObj(setup.Parts[0]).ID, setup.Parts[0] = staircaseMesh, staircaseMesh
	d.Rooms[1].Objects = append(d.Rooms[1].Objects, dat.StaticObject{Model: staircase, Frame: geom.At(10, 1.5, 0).Stored()})
	return nil
}

// leftOverRooms puts rooms past the counts of the town and the hub. They are old copies that still
// lead into the rooms that replaced them, and a box that leads nowhere.
func (w *World) leftOverRooms() {
	w.place("Town Network", w.Hub)
	w.copyRooms(w.Hub.Cell.Landblock(), 20)
	copies := w.copyRooms(w.Town.Cell.Landblock(), 15)

	hull := geom.Block(geom.Material{}, vec{-2, -2, 0}, vec{2, 2, 3})
	box := room.NewBlock(new(store.Store), loneRoom.Landblock()).AddRoom(w.environment(0x0D00027F).Add(room.Shape{Hull: hull, Undrawn: true}), geom.At(66, 36, 112))
	box.ID, box.Flags = loneRoom, dat.CellSeenOutside
	if i := slices.IndexFunc(copies, func(r *dat.EnvCell) bool { return r.ID == loneRoom }); i >= 0 {
		*copies[i] = *box.EnvCell
	}
}

func (w *World) copyRooms(block world.LandblockID, count int) (copies []*dat.EnvCell) {
	info := find(w, func(info *dat.LandBlockInfo) bool { return info.ID == dat.LandBlockInfoID(block) })
	for i := range count {
		old := *find(w, func(r *dat.EnvCell) bool { return r.ID == block.Room(i) })
		old.ID, old.Objects, old.Portals = block.Room(int(info.NumCells)+i), nil, slices.Clone(old.Portals)
		if i%2 == 0 {
			orphan(&old.Portals[0], true)
		}
		w.Store.Add(&old)
		copies = append(copies, &old)
	}
	return copies
}

// environment starts a set of room shapes under one of the game's ids.
func (w *World) environment(id dat.ID) *room.Environment {
	return room.NumberedEnvironment(w.Store, id)
}
