package physics

import (
	"slices"

	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/land"
)

// Prepare works out what a Scene needs of a landblock and keeps it with the block. It is
// safe from any goroutine. A worker that calls it spares Scene.AddBlock the work.
func Prepare(b *land.Block) { prepared(b) }

// block is the collision record of a landblock. It never changes once prepared.
type block struct {
	source *land.Block
	ground []cell // by cell number less 1; empty without terrain
	rooms  []room // by room index
	spills []spill
}

// spill is a static that reaches a land cell of another landblock.
type spill struct {
	cell   world.CellID
	static *obstacle
}

// cell is a loaded land cell or room.
type cell struct {
	id        world.CellID
	terrain   *land.Terrain // of a land cell
	room      *room
	buildings []*building // of a land cell
	statics   []*obstacle
	house     world.ObjectID // the server object that decides who may enter, or 0
}

type room struct {
	cell
	source *land.Room // nil unless loaded
	part              // its tree is nil if the room has no walls
	hull   []world.Plane
	doors  []*room // the loaded rooms that its portals lead to
	exits  []world.Plane
}

type building struct {
	obstacle
	entries []*room
}

// structure is what all rooms of one shape share.
type structure struct {
	tree *tree
	hull []world.Plane // inside is behind none of them, so with none every point is inside
}

func newStructure(record *dat.Structure) *structure {
	s := &structure{tree: newTree(&record.Mesh)}
	for i, chain := 0, record.CellBSP; i < len(chain) && chain[i].Tag != dat.TagLeaf; i = int(chain[i].Pos) {
		s.hull = append(s.hull, chain[i].Plane)
		if int(chain[i].Pos) <= i {
			break
		}
	}
	return s
}

// holds reports whether a point of the room's landblock is inside it.
func (r *room) holds(p vec) bool {
	p = r.turnIn(p.Sub(r.origin))
	for i := range r.hull {
		if r.hull[i].Distance(p) < -epsilon {
			return false
		}
	}
	return true
}

func (b *block) room(id world.CellID) *room {
	if i := id.RoomIndex(); i >= 0 && i < len(b.rooms) && b.rooms[i].source != nil {
		return &b.rooms[i]
	}
	return nil
}

func prepared(source *land.Block) *block {
	return land.Derive(&source.Memo, func() *block {
		b := &block{source: source}
		b.addGround()
		if source.Detail == land.Near {
			b.addRooms()
			b.addBuildings()
			b.addStatics()
		}
		return b
	})
}

func (b *block) addGround() {
	if b.source.Terrain == nil {
		return
	}
	b.ground = make([]cell, world.CellsPerSide*world.CellsPerSide)
	for i := range b.ground {
		id := b.source.ID.Cell(uint16(i + 1))
		b.ground[i] = cell{id: id, terrain: b.source.Terrain, house: b.source.Restrictions[id]}
	}
}

func (b *block) addRooms() {
	b.rooms = make([]room, len(b.source.Rooms))
	for i := range b.rooms {
		if source, r := &b.source.Rooms[i], &b.rooms[i]; source.HasCollision() {
			shape := land.Derive(&source.Structure.Memo, func() *structure { return newStructure(source.Structure.Record) })
			*r = room{cell: cell{id: source.ID, room: r}, source: source, part: part{shape.tree, newSpace(source.Frame, 1)}, hull: shape.hull}
			r.house = source.Restriction
		}
	}
	for i := range b.rooms {
		r := &b.rooms[i]
		for _, p := range b.source.Rooms[i].Portals {
			switch other := b.room(p.To); {
			case p.Exit() && len(p.Corners) > 0:
				r.exits = append(r.exits, p.Plane)
			case other == nil:
				b.shut(p.Face, &r.cell)
			case !slices.Contains(r.doors, other):
				r.doors = append(r.doors, other)
			}
		}
	}
}

// shut walls up an opening to a room that is not loaded. A body that went through would
// be in no cell, or in a house while counted as outdoors.
func (b *block) shut(opening land.Face, c *cell) {
	corners := slices.Clone(opening.Corners)
	face, ok := newPolygon(corners, nil)
	if face.plane.N.Dot(opening.Plane.N) < 0 {
		slices.Reverse(corners)
		face, ok = newPolygon(corners, nil)
	}
	if ok {
		wall := &obstacle{block: b.source.ID, state: Static, parts: []part{{sheet(face), newSpace(world.At(vec{}), 1)}}}
		wall.measure(nil)
		c.statics = append(c.statics, wall)
	}
}

// addBuildings gives each building to the land cell under its origin, and to any other
// of this landblock that its shell overhangs. Only a shell's first part is solid.
func (b *block) addBuildings() {
	var l lister
	for _, source := range b.source.Buildings {
		house := &building{obstacle: obstacle{block: b.source.ID, state: Static}}
		if m := source.Model; m != nil && len(m.Parts) > 0 {
			house.model = m.ID
			house.addPart(&m.Parts[0], source.Frame, 1, m.Parts[0].Frame)
		}
		var deadEnds []land.Face
		for _, p := range source.Portals {
			if r := b.room(p.To); r == nil {
				deadEnds = append(deadEnds, p.Faces...)
			} else if p.Back >= 0 {
				house.entries = append(house.entries, r)
			}
		}
		l.reset(alone(b), b.source.ID)
		l.add(source.Cell, l.grid.cell(source.Cell))
		l.addLand(house.measure(nil))
		for _, listed := range l.cells {
			if listed.cell == nil {
				continue
			}
			listed.buildings = append(listed.buildings, house)
			for _, opening := range deadEnds {
				b.shut(opening, listed.cell)
			}
		}
	}
}

// addStatics lists each static in every cell that it reaches, the last one placed first.
func (b *block) addStatics() {
	var (
		l       lister
		volumes []volume
		g       = alone(b)
		rank    = 1<<63 | uint64(b.source.ID)<<32
	)
	add := func(statics []land.Static) {
		for _, s := range slices.Backward(statics) {
			o := obstacle{block: b.source.ID, state: Static}
			if volumes = o.pose(s.Model, s.Frame, s.Scale, nil, volumes[:0]); o.intangible() {
				continue
			}
			rank++
			o.rank = rank
			l.reset(g, b.source.ID)
			b.enlist(new(o), l.list(s.Cell, s.Frame.Origin, volumes))
		}
	}
	for i := range slices.Backward(b.rooms) {
		add(b.source.Rooms[i].Statics)
	}
	add(b.source.Scenery)
	add(b.source.Statics)
}

func (b *block) enlist(o *obstacle, cells []listing) {
	for _, listed := range cells {
		if listed.cell != nil {
			listed.statics = append(listed.statics, o)
		} else if listed.at.Landblock() != b.source.ID {
			b.spills = append(b.spills, spill{listed.at, o})
		}
	}
}

// grid finds resident blocks by column and row.
type grid [256]*[256]*block

// alone is a world of one landblock, so that what is prepared cannot depend on neighbours.
func alone(b *block) *grid {
	g := new(grid)
	g.set(b.source.ID, b)
	return g
}

func (g *grid) set(id world.LandblockID, b *block) {
	if g[id>>8] == nil {
		g[id>>8] = new([256]*block)
	}
	g[id>>8][id&0xFF] = b
}

func (g *grid) block(id world.LandblockID) *block {
	if column := g[id>>8]; column != nil {
		return column[id&0xFF]
	}
	return nil
}

// cell returns a loaded cell, or nil.
func (g *grid) cell(id world.CellID) *cell {
	b := g.block(id.Landblock())
	if b == nil {
		return nil
	}
	if i := uint(id.Number()) - 1; i < uint(len(b.ground)) {
		return &b.ground[i]
	}
	if r := b.room(id); r != nil {
		return &r.cell
	}
	return nil
}
