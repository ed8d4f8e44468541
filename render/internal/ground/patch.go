package ground

import (
	"portalscope/render/internal/mesh"
	"portalscope/world"
	"portalscope/world/dat"
)

// The size of every Patch. A cell has four vertices of its own, in an order that puts
// its diagonal from the first to the third, so that all patches share one index list.
const (
	cells    = world.CellsPerSide * world.CellsPerSide
	Vertices = 4 * cells
)

// Vertex is a cell's corner as the GPU reads it. Its place in plan is in whole cells of
// the world's grid, so neighbours compute the very same point and no crack can open.
type Vertex struct {
	X, Y     uint16
	Z        float32
	Normal   [3]int8
	_        uint8
	Corner   uint8 // bit 0 east, bit 1 north
	Base     uint8
	Overlays [MaxOverlays][2]uint8 // the texture, then the mask with its turns in the top two bits
}

// Patch is a landblock's terrain. Its cells are sorted by their number of overlays,
// because a software rasteriser pays for every texture that a shader might read.
type Patch struct {
	Vertices [Vertices]Vertex
	Ends     [MaxOverlays + 1]int // the cells with n overlays end at Ends[n]
}

// Field is the terrain that a Patch is made from.
type Field struct {
	Block world.LandblockID
	// Height takes corner numbers from -1 to 9: those beyond the block smooth the light across its edge.
	Height  func(x, y int) float32
	Terrain func(x, y int) dat.Terrain
	// Rising reports whether a cell's diagonal runs from south-west to north-east.
	Rising func(cx, cy int) bool
}

var cornerSteps = [4][2]int{{0, 0}, {1, 0}, {1, 1}, {0, 1}}

// Patch meshes a landblock.
func (s *Style) Patch(f Field) *Patch {
	var blends [cells]blend
	for cell := range blends {
		var corners [4]dat.Terrain
		for i, step := range cornerSteps {
			corners[i] = f.Terrain(cell/world.CellsPerSide+step[0], cell%world.CellsPerSide+step[1])
		}
		blends[cell] = s.blend(corners)
	}
	p, done := &Patch{}, 0
	for count := range p.Ends {
		for cell, b := range blends {
			if b.Count == count {
				f.fill(p.Vertices[4*done:][:4], cell/world.CellsPerSide, cell%world.CellsPerSide, b)
				done++
			}
		}
		p.Ends[count] = done
	}
	return p
}

func (f Field) fill(quad []Vertex, cx, cy int, b blend) {
	first := 1
	if f.Rising(cx, cy) {
		first = 0
	}
	for i := range quad {
		step := cornerSteps[(first+i)%4]
		x, y := cx+step[0], cy+step[1]
		slope := world.V(f.Height(x-1, y)-f.Height(x+1, y), f.Height(x, y-1)-f.Height(x, y+1), 2*world.CellSize)
		quad[i] = Vertex{
			X:      uint16(f.Block.X()*world.CellsPerSide + x),
			Y:      uint16(f.Block.Y()*world.CellsPerSide + y),
			Z:      f.Height(x, y),
			Normal: mesh.PackNormal(slope.Unit()),
			Corner: uint8(step[0] | step[1]<<1),
			Base:   b.Base,
		}
		for n, o := range b.Overlays {
			quad[i].Overlays[n] = [2]uint8{o.Texture, o.Mask | o.Turns<<6}
		}
	}
}

// Indices is the index list of every Patch: six to a cell.
func Indices() []uint16 {
	indices := make([]uint16, 0, 6*cells)
	for v := uint16(0); v < Vertices; v += 4 {
		indices = append(indices, v, v+1, v+2, v, v+2, v+3)
	}
	return indices
}
