// Package dungeon owns the sample world's underground places: vaulted halls and
// passages on the game's 10 m grid, built from a map in letters.
package dungeon

import (
	"fmt"
	"slices"

	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/kit/slice"
	"portalscope/world/sample/internal/geom"
	"portalscope/world/sample/internal/material"
	"portalscope/world/sample/internal/prop"
	"portalscope/world/sample/internal/room"
	"portalscope/world/sample/internal/store"
)

// The letters of a map. Every two neighbouring squares are connected.
const (
	rock    = ' '
	hall    = 'H' // joins neighbouring halls with no wall between; keep such groups rectangular
	chamber = 'R'
	passage = '+'
	ramp    = 'v' // a passage that falls one level toward the south
	undrawn = '?' // a passage that has collision but nothing to draw
)

const (
	grid  = 10.0
	level = 6.0
)

// Square is a map's column and row. Rows run south, so its middle is at (10·Column, -10·Row).
type Square struct{ Column, Row int }

// compass lists north, east, south and west, each a quarter turn clockwise from the last.
var compass = [4]Square{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}

const north, south = 0, 2

func (s Square) step(direction int) Square {
	return Square{s.Column + compass[direction].Column, s.Row + compass[direction].Row}
}

// Plan describes a dungeon.
type Plan struct {
	Block        world.LandblockID
	Map          []string
	Entry        Square // at height 0
	EntryCell    world.CellID
	Walls, Floor geom.Material
	Banners      material.Dye
	Sparse       bool // fewer furnishings, for a large one
	Open         bool // every room can be seen from every other
}

func (p Plan) at(s Square) byte {
	if s.Row < 0 || s.Row >= len(p.Map) || s.Column < 0 || s.Column >= len(p.Map[s.Row]) {
		return rock
	}
	return p.Map[s.Row][s.Column]
}

// Builder makes dungeons that share their room shapes.
type Builder struct {
	store       *store.Store
	m           *material.Set
	props       *prop.Set
	environment *room.Environment
	structures  map[piece]*room.Structure
}

// NewBuilder returns a builder with no shapes yet.
func NewBuilder(s *store.Store, m *material.Set, props *prop.Set) *Builder {
	return &Builder{s, m, props, room.NewEnvironment(s), map[piece]*room.Structure{}}
}

// Dungeon is a built Plan.
type Dungeon struct {
	*room.Block
	heights map[Square]float64
}

// In is a frame on the floor of a square, east and north of its middle.
func (d *Dungeon) In(s Square, east, north float64) geom.Frame {
	return geom.At(float64(grid*float64(s.Column))+east, float64(-grid*float64(s.Row))+north, d.heights[s])
}

// placed is a square's room, with the portal that leads in each direction.
type placed struct {
	*room.Room
	portals [4]int
}

// Build lays out, joins and furnishes a plan's rooms.
func (b *Builder) Build(p Plan) (*Dungeon, error) {
	heights, squares, err := p.survey()
	if err != nil {
		return nil, fmt.Errorf("dungeon %v: %w", p.Block, err)
	}
	d := &Dungeon{room.NewBlock(b.store, p.Block), heights}
	theme := map[dat.ID]dat.ID{b.m.Ashlar.Surface: p.Walls.Surface, b.m.Flags.Surface: p.Floor.Surface}
	rooms := map[Square]placed{}
	for _, s := range squares {
		shape, turns := p.pieceAt(s).canonical()
		if b.structures[shape] == nil {
			b.structures[shape] = b.environment.Add(b.carve(shape))
		}
		r := placed{Room: d.AddRoom(b.structures[shape], d.In(s, 0, 0).Facing(90*float64(turns)))}
		for i, surface := range r.Surfaces {
			if themed, ok := theme[surface]; ok {
				r.Surfaces[i] = themed
			}
		}
		for portal, side := range shape.openSides() {
			r.portals[(side+turns)%4] = portal
		}
		b.furnish(r.Room, shape, s, p)
		rooms[s] = r
	}
	for _, s := range squares {
		for direction := range 2 {
			if next, ok := rooms[s.step(direction)]; ok {
				room.Connect(rooms[s].Room, rooms[s].portals[direction], next.Room, next.portals[direction+2])
			}
		}
		rooms[s].VisibleCells = slice.Map(p.visibleFrom(s, squares), func(seen Square) uint16 { return rooms[seen].ID.Number() })
	}
	return d, nil
}

// survey finds each square's height, and lists the squares in the order of their cell numbers.
func (p Plan) survey() (map[Square]float64, []Square, error) {
	heights := map[Square]float64{p.Entry: 0} // of a ramp, its upper end
	for queue := []Square{p.Entry}; len(queue) > 0; queue = queue[1:] {
		s := queue[0]
		for direction := range compass {
			next, z := s.step(direction), heights[s]
			switch {
			case p.at(next) == rock:
				continue
			case p.at(s) == ramp && direction == south:
				z -= level
			case p.at(next) == ramp && direction == north:
				z += level
			}
			if known, ok := heights[next]; !ok {
				heights[next], queue = z, append(queue, next)
			} else if known != z {
				return nil, nil, fmt.Errorf("square %v is reached at heights %g and %g", next, known, z)
			}
		}
	}
	var squares []Square
	for row, line := range p.Map {
		for column, letter := range line {
			if _, reached := heights[Square{column, row}]; reached {
				squares = append(squares, Square{column, row})
			} else if letter != rock {
				return nil, nil, fmt.Errorf("square %v cannot be reached", Square{column, row})
			}
		}
	}
	if p.EntryCell != 0 {
		is, wanted := slices.Index(squares, p.Entry), p.EntryCell.RoomIndex()
		squares[is], squares[wanted] = squares[wanted], squares[is]
	}
	return heights, squares, nil
}
