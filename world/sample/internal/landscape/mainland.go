package landscape

import (
	"math"

	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/pmath"
	"portalscope/world/sample/internal/paint"
)

// A village's level ground runs between these corners both ways, and its street from west to east.
const (
	VillageFrom   = 1
	VillageTo     = 7
	VillageStreet = 4
)

const (
	// BedrockColumns is how many columns of landblocks in the west are flat, for dungeons to lie under.
	BedrockColumns = 10
	parish         = 5    // landblocks a side of a square that has one village at most
	villageChance  = 0.76 // which gives about as many as the game has
	wilderness     = 950  // metres from level ground, beyond which the distance shapes nothing
	coastMargin    = 10   // landblocks of sea around the mainland
	bayWidth       = 4    // landblocks of sea around the island
)

// Mainland fills the whole map. It spreads one island's hills from coast to coast,
// with level ground for villages, and keeps another island in a bay.
type Mainland struct {
	home, island Island
	villages     map[Corner]Corner // by parish, the landblock's column and row
}

// NewMainland lays out the coast and the villages.
func NewMainland(home, island Island) *Mainland {
	m := &Mainland{home.paved(), island.paved(), map[Corner]Corner{}}
	const parishes, clearOfTown, clearOfCoast = world.BlocksPerSide / parish, 3, 4
	for i := range parishes * parishes {
		p := Corner{i / parishes, i % parishes}
		within := func(seed int) int { return 1 + pmath.Int((parish-2)*paint.Hash(p.X, p.Y, seed)) }
		at := Corner{parish*p.X + within(1), parish*p.Y + within(2)}
		id, _ := world.LandblockAt(at.X, at.Y)
		if paint.Hash(p.X, p.Y, 3) < villageChance && id.Distance(home.Town) >= clearOfTown && m.inland(origin(id)) > clearOfCoast {
			m.villages[p] = at
		}
	}
	return m
}

func origin(id world.LandblockID) Corner {
	return Corner{id.X() * world.CellsPerSide, id.Y() * world.CellsPerSide}
}

func (c Corner) from(o Corner) Corner { return Corner{c.X - o.X, c.Y - o.Y} }

// Village reports whether a landblock has level ground for one, at the height of the home island's town.
func (m *Mainland) Village(id world.LandblockID) bool {
	at, ok := m.villages[Corner{id.X() / parish, id.Y() / parish}]
	return ok && at == Corner{id.X(), id.Y()}
}

// Column returns the terrain of a column of landblocks, from south to north.
func (m *Mainland) Column(x int) []dat.LandBlock {
	blocks := make([]dat.LandBlock, world.BlocksPerSide)
	for y := range blocks {
		id, _ := world.LandblockAt(x, y)
		b, o := &blocks[y], origin(id)
		b.ID = dat.LandBlockID(id)
		for i := range b.Height {
			if row := i % dat.LandVertices; row == 0 && y > 0 {
				b.Height[i], b.Terrain[i] = blocks[y-1].Height[i+world.CellsPerSide], blocks[y-1].Terrain[i+world.CellsPerSide]
			} else {
				b.Height[i], b.Terrain[i] = m.corner(Corner{o.X + i/dat.LandVertices, o.Y + row})
			}
		}
	}
	return blocks
}

// Clearing returns the height of the middle of a landblock, if that is dry land.
func Clearing(b *dat.LandBlock) (height float64, dry bool) {
	const middle = dat.LandVertices * dat.LandVertices / 2
	kind := b.Terrain[middle].Type()
	return heightStep * float64(b.Height[middle]), kind < freshWater || kind > deepSea
}

// offIsland is how many landblocks a corner lies beyond the island's coast.
func (m *Mainland) offIsland(c Corner) float64 {
	x, y := c.from(origin(m.island.Town)).metres()
	return pmath.Hypot(x, y)/world.BlockSize - m.island.Radius
}

// inland is the distance from the mainland's coast in landblocks, and negative at sea.
func (m *Mainland) inland(c Corner) float64 {
	x, y := c.metres()
	east, north := x/world.BlockSize, y/world.BlockSize
	inside := min(east-BedrockColumns, north, world.BlocksPerSide-east, world.BlocksPerSide-north) - coastMargin
	inside = min(inside, m.offIsland(c)-bayWidth-2)
	if math.Abs(inside) > 6 {
		return inside
	}
	return inside + float64(4*(m.home.field(x, y, 1100, 4, 7)-0.5))
}

func (m *Mainland) corner(c Corner) (uint8, dat.Terrain) {
	if c.X <= BedrockColumns*world.CellsPerSide {
		return stored(0, deepSea, bare, false)
	}
	if m.offIsland(c) < bayWidth-1 {
		return m.island.corner(c.from(origin(m.island.Town)))
	}
	fromHome := c.from(origin(m.home.Town))
	x, y := fromHome.metres()
	away, paved := min(m.home.fromTown(x, y), wilderness), m.home.roadCorner[fromHome]
	const side = parish * world.CellsPerSide
	village := Island{From: Corner{VillageFrom, VillageFrom}, To: Corner{VillageTo, VillageTo}}
	for i := range 9 {
		if at, ok := m.villages[Corner{c.X/side + i/3 - 1, c.Y/side + i%3 - 1}]; ok {
			local := c.from(Corner{at.X * world.CellsPerSide, at.Y * world.CellsPerSide})
			distance := village.fromTown(local.metres())
			away, paved = min(away, distance), paved || local.Y == VillageStreet && distance < world.BlockSize
		}
	}
	height, kind, growth := m.home.ground(x, y, m.inland(c), away)
	return stored(height, kind, growth, paved)
}
