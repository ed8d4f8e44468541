package landscape

import (
	"math"

	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/pmath"
	"portalscope/world/sample/internal/paint"
	"portalscope/world/sample/internal/store"
)

const (
	seaLevel = 20
	// seaBlocks is how far the sea goes on from the coast: as far as a viewer on the beach sees.
	seaBlocks = 9
)

// Corner is a terrain corner, counted in land cells from the south-west corner of an island's town block.
type Corner struct{ X, Y int }

// Lake is a round body of fresh water. Its measures are metres in the town's block.
type Lake struct{ X, Y, Radius, Level float64 }

// Island is hills and mountains around a town's level ground.
type Island struct {
	Town       world.LandblockID
	Level      float64 // of the town; an even number of metres
	From, To   Corner  // the level ground, on which nothing grows
	Radius     float64 // to the coast, in landblocks
	Peaks      float64 // how far the highest, in the north, rise above the hills
	Lake       Lake
	Roads      [][]Corner // each leg runs along the grid or diagonally
	Seed       int
	roadCorner map[Corner]bool
}

// paved is the island with its roads laid out.
func (is Island) paved() Island {
	is.roadCorner = map[Corner]bool{}
	for _, road := range is.Roads {
		at := road[0]
		for _, end := range road {
			for is.roadCorner[at] = true; at != end; is.roadCorner[at] = true {
				at = Corner{at.X + max(-1, min(1, end.X-at.X)), at.Y + max(-1, min(1, end.Y-at.Y))}
			}
		}
	}
	return is
}

// Store adds the terrain of the island and of the sea around it.
func (is Island) Store(s *store.Store) {
	is = is.paved()
	reach := pmath.Int(is.Radius) + 1 + seaBlocks
	for dx := -reach; dx <= reach; dx++ {
		for dy := -reach; dy <= reach; dy++ {
			if id, ok := is.Town.Neighbour(dx, dy); ok {
				s.Add(is.block(id, Corner{dx * world.CellsPerSide, dy * world.CellsPerSide}))
			}
		}
	}
}

func (is Island) block(id world.LandblockID, origin Corner) *dat.LandBlock {
	b := &dat.LandBlock{ID: dat.LandBlockID(id), HasInfo: id == is.Town}
	for i := range b.Height {
		b.Height[i], b.Terrain[i] = is.corner(Corner{origin.X + i/dat.LandVertices, origin.Y + i%dat.LandVertices})
	}
	return b
}

func (c Corner) metres() (x, y float64) {
	return float64(c.X) * world.CellSize, float64(c.Y) * world.CellSize
}

func (is Island) corner(c Corner) (uint8, dat.Terrain) {
	x, y := c.metres()
	height, kind, growth := is.ground(x, y, is.inland(x, y), is.fromTown(x, y))
	return stored(height, kind, growth, is.roadCorner[c])
}

func stored(height float64, kind, growth int, paved bool) (uint8, dat.Terrain) {
	road := 0
	if paved {
		road = 1
	}
	return pmath.To[uint8](min(math.Round(height/heightStep), math.MaxUint8)), dat.MakeTerrain(kind, growth, road)
}

// fromTown is a point's distance from the level ground.
func (is Island) fromTown(x, y float64) float64 {
	outside := func(v float64, from, to int) float64 {
		return max(0, float64(float64(from)*world.CellSize)-v, v-float64(float64(to)*world.CellSize))
	}
	return pmath.Hypot(outside(x, is.From.X, is.To.X), outside(y, is.From.Y, is.To.Y))
}

// inland is the distance from the coast in landblocks, and negative at sea.
func (is Island) inland(x, y float64) float64 {
	east, north := x/world.BlockSize-0.5, y/world.BlockSize-0.5
	roundedSquare := math.Sqrt(math.Sqrt(float64(east*east*east*east) + float64(north*north*north*north)))
	if roundedSquare > is.Radius+3 {
		return -3
	}
	return is.Radius - roundedSquare + 2*(is.field(x, y, 520, 3, 1)-0.5)
}

func (is Island) field(x, y, size float64, octaves, layer int) float64 {
	return paint.Field(x/size, y/size, octaves, 100*is.Seed+10*layer)
}

// height is that of the dry land, and how much of it is mountain.
func (is Island) height(x, y, away float64) (height, mountain float64) {
	hills := float64((is.field(x, y, 340, 3, 2) - 0.36) * 125 * paint.Ramp(-15, 330, away) * paint.Ramp(0, 30, away))
	ridge := 1 - math.Abs(2*is.field(x, y, 640, 4, 3)-1)
	northward := 0.3 + float64(0.7*paint.Ramp(-300, 800, y-float64(0.25*math.Abs(x))))
	mountain = float64(is.Peaks * pmath.Pow(ridge, 2.5) * northward * paint.Ramp(300, 950, away))
	return is.Level + hills + mountain, mountain
}

// ground is what lies at a point that is so many landblocks inland, and metres away from level ground.
func (is Island) ground(x, y, inland, away float64) (height float64, kind, growth int) {
	switch {
	case inland < -0.5:
		return seaLevel, deepSea, bare
	case inland < 0:
		return seaLevel, shallowSea, bare
	}
	height, mountain := is.height(x, y, away)
	height = seaLevel + float64((height-seaLevel)*paint.Ramp(0, min(2.4, is.Radius/2), inland))
	shore := pmath.Hypot(x-is.Lake.X, y-is.Lake.Y) - float64(is.Lake.Radius*(0.6+float64(0.8*is.field(x, y, 130, 2, 4))))
	height += float64((is.Lake.Level - height) * paint.Ramp(220, 30, shore) * paint.Ramp(0, 50, away))
	patch, woods := is.field(x, y, 90, 2, 5), is.field(x, y, 260, 3, 6)+float64(0.2*paint.Ramp(110, 0, math.Abs(away-90)))

	switch {
	case shore < 0:
		return is.Lake.Level, freshWater, bare
	case shore < 20 || inland < 0.25:
		return height, sand, bare
	case away == 0:
		return is.Level, lushGrass, bare
	case height+float64(70*patch) > 350:
		return height, snow, bare
	case mountain+float64(80*patch) > 170:
		return height, barrenRock, scree
	case mountain > 45 && woods > 0.48:
		return height, forestFloor, conifers
	case mountain+float64(80*patch) > 105:
		return height, patchyGrass, scree
	case woods > 0.57:
		return height, forestFloor, broadleaves
	case patch > 0.5:
		return height, grassland, meadow
	}
	return height, lushGrass, meadow
}

// Bedrock adds the flat terrain that the game keeps over a dungeon, and sea around it.
func Bedrock(s *store.Store, dungeon world.LandblockID) {
	for i := range 9 {
		id, ok := dungeon.Neighbour(i%3-1, i/3-1)
		if !ok {
			continue
		}
		b := &dat.LandBlock{ID: dat.LandBlockID(id), HasInfo: id == dungeon}
		for corner := range b.Terrain {
			if id != dungeon {
				b.Terrain[corner] = dat.MakeTerrain(deepSea, bare, 0)
			}
		}
		s.Add(b)
	}
}
