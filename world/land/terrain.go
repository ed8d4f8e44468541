package land

import (
	"math"

	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/kit/slice"
	"portalscope/world/pmath"
)

const (
	corners   = dat.LandVertices
	roadWidth = 5 // metres to each side of a road's centre line
)

// Terrain is a landblock's ground: 8x8 cells of two triangles each. Queries by position
// use the nearest cell, so a point just outside the landblock gets that cell's plane.
type Terrain struct {
	Block   world.LandblockID
	Heights [corners * corners]float32     // metres; corner (x, y) is at x*9 + y
	Words   [corners * corners]dat.Terrain // type, road and scenery of each corner
	Water   Water                          // of the whole landblock; walkers cannot enter one that is Flooded
	Bounds  world.Box
}

// Water says how much of a cell or landblock is water.
type Water uint8

// The amounts of water.
const (
	Dry Water = iota
	PartlyWet
	Flooded
)

func newTerrain(id world.LandblockID, record *dat.LandBlock, heights *[256]float32) *Terrain {
	t := &Terrain{Block: id, Words: record.Terrain, Water: waterOf(record.Terrain[:]...), Bounds: world.EmptyBox()}
	for i, index := range record.Height {
		t.Heights[i] = heights[index]
		t.Bounds = t.Bounds.Grow(t.Vertex(i/corners, i%corners))
	}
	return t
}

// Vertex is corner (x, y), each 0 to 8.
func (t *Terrain) Vertex(x, y int) world.Vec3 {
	return world.V(float32(x*world.CellSize), float32(y*world.CellSize), t.Heights[x*corners+y])
}

// cellWords are the corners of a cell in blending order: SW, SE, NE, NW.
func (t *Terrain) cellWords(cx, cy int) [4]dat.Terrain {
	i := cx*corners + cy
	return [4]dat.Terrain{t.Words[i], t.Words[i+corners], t.Words[i+corners+1], t.Words[i+1]}
}

// SplitsSWToNE reports whether a cell's diagonal runs from south-west to north-east.
// It needs no record: as in ACE, it is a hash of the cell's place in the world.
func SplitsSWToNE(block world.LandblockID, cx, cy int) bool {
	x, y := globalCell(block, cx, cy)
	return (x*y*0x0CCAC033+y*0x6C1AC587-x*0x421BE3BD-0x519B8F25)>>31 != 0
}

func globalCell(block world.LandblockID, cx, cy int) (x, y uint32) {
	return uint32(block.X()*world.CellsPerSide + cx), uint32(block.Y()*world.CellsPerSide + cy)
}

// Triangles are the two halves of a cell, anticlockwise from above, the southern one first.
func (t *Terrain) Triangles(cx, cy int) [2][3]world.Vec3 {
	sw, se, ne, nw := t.Vertex(cx, cy), t.Vertex(cx+1, cy), t.Vertex(cx+1, cy+1), t.Vertex(cx, cy+1)
	if SplitsSWToNE(t.Block, cx, cy) {
		return [2][3]world.Vec3{{sw, se, ne}, {sw, ne, nw}}
	}
	return [2][3]world.Vec3{{sw, se, nw}, {ne, nw, se}}
}

// locate finds the cell nearest to a point, and the point's offset from that cell's south-west corner.
func locate(x, y float32) (cx, cy int, dx, dy float32) {
	const last = world.CellsPerSide - 1
	cx, cy = min(max(pmath.Int(x/world.CellSize), 0), last), min(max(pmath.Int(y/world.CellSize), 0), last)
	return cx, cy, x - float32(cx*world.CellSize), y - float32(cy*world.CellSize)
}

// facet returns a corner of the triangle under a point, and its rise for a metre east and north.
func (t *Terrain) facet(x, y float32) (corner world.Vec3, east, north float32) {
	cx, cy, dx, dy := locate(x, y)
	// Each triangle is named by the corner with its right angle.
	var i, j int
	switch rising := SplitsSWToNE(t.Block, cx, cy); {
	case rising && dx >= dy:
		i = 1
	case rising:
		j = 1
	case dx+dy > world.CellSize:
		i, j = 1, 1
	}
	h := t.Heights[cx*corners+cy:]
	east = (h[corners+j] - h[j]) / world.CellSize
	north = (h[i*corners+1] - h[i*corners]) / world.CellSize
	return t.Vertex(cx+i, cy+j), east, north
}

// HeightAt is the height of the ground, ignoring water.
func (t *Terrain) HeightAt(x, y float32) float32 {
	corner, east, north := t.facet(x, y)
	return corner.Z + float32(east*(x-corner.X)) + float32(north*(y-corner.Y))
}

// PlaneAt is the plane of the triangle under a point, facing up.
func (t *Terrain) PlaneAt(x, y float32) world.Plane {
	corner, east, north := t.facet(x, y)
	n := world.V(-east, -north, 1).Unit()
	return world.Plane{N: n, D: -n.Dot(corner)}
}

// NormalAt is the unit normal of the triangle under a point.
func (t *Terrain) NormalAt(x, y float32) world.Vec3 { return t.PlaneAt(x, y).N }

func isWater(word dat.Terrain) bool { return word.Type() >= 0x10 && word.Type() <= 0x14 }

func waterOf(words ...dat.Terrain) Water {
	switch slice.Count(words, isWater) {
	case 0:
		return Dry
	case len(words):
		return Flooded
	}
	return PartlyWet
}

// cellWater says how much of a cell is water.
func (t *Terrain) cellWater(cx, cy int) Water {
	words := t.cellWords(cx, cy)
	return waterOf(words[:]...)
}

// WaterDepthAt is how far a body sinks below the ground at a point.
func (t *Terrain) WaterDepthAt(x, y float32) float32 {
	cx, cy, dx, dy := locate(x, y)
	switch t.cellWater(cx, cy) {
	case Dry:
		return 0
	case Flooded:
		return 0.9
	}
	if dx >= world.CellSize/2 {
		cx++
	}
	if dy >= world.CellSize/2 {
		cy++
	}
	if isWater(t.Words[cx*corners+cy]) {
		return 0.45
	}
	return 0.1
}

// onRoad reports whether a point lies on the strip that joins a cell's road corners.
func (t *Terrain) onRoad(x, y float32) bool {
	cx, cy, dx, dy := locate(x, y)
	roads := 0 // a bit for each corner: SW, SE, NE, NW
	for i, word := range t.cellWords(cx, cy) {
		if word.Road() != 0 {
			roads |= 1 << i
		}
	}
	switch roads {
	case 0b1111:
		return true
	case 0b0101:
		return math.Abs(float64(dx-dy)) < roadWidth
	case 0b1010:
		return math.Abs(float64(dx+dy-world.CellSize)) < roadWidth
	}
	// Side i runs from corner i to the next: south, east, north, west.
	toSide := [4]float32{dy, world.CellSize - dx, world.CellSize - dy, dx}
	for i := range 4 {
		alongSide := roads>>i&1 != 0 && roads>>((i+1)%4)&1 != 0 && toSide[i] < roadWidth
		atLoneCorner := roads == 1<<i && toSide[i]+toSide[(i+3)%4] < roadWidth
		if alongSide || atLoneCorner {
			return true
		}
	}
	return false
}
