package chart

import (
	"image"
	"image/color"
	"image/draw"
	"sync/atomic"

	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/land"
)

// Atlas is a picture of the landblocks that have terrain, with north up.
type Atlas struct {
	Picture *image.RGBA
	Blocks  image.Rectangle // empty if there is no open land
}

// latest is the atlas of the last files that were asked for. Only the window's goroutine touches it.
var latest struct {
	library *land.Library
	drawn   *atomic.Pointer[Atlas]
}

// AtlasOf is nil until the atlas has been drawn, which the first call begins.
func AtlasOf(library *land.Library) *Atlas {
	if library != latest.library {
		drawn := new(atomic.Pointer[Atlas])
		latest.library, latest.drawn = library, drawn
		go func() { drawn.Store(drawAtlas(library)) }()
	}
	return latest.drawn.Load()
}

// Bounds is the land that the picture shows, in metres from the world's south-west corner.
func (a *Atlas) Bounds() world.Box {
	metres := func(p image.Point) world.Vec3 { return world.V(float32(p.X), float32(p.Y), 0).Scale(world.BlockSize) }
	return world.Box{Min: metres(a.Blocks.Min), Max: metres(a.Blocks.Max)}
}

// OnGround is a position in metres from the world's south-west corner.
func OnGround(at world.Position) world.Vec3 { return at.In(0) }

// LandAt is the reverse of OnGround. It fails where the files have no landblock.
func (a *Atlas) LandAt(p world.Vec3) (at world.Position, ok bool) {
	if a.Blocks.Empty() {
		return at, false
	}
	bounds := a.Bounds()
	x, y := (p.X-bounds.Min.X)/world.CellSize, (bounds.Max.Y-p.Y)/world.CellSize
	if x < 0 || y < 0 || a.Picture.RGBAAt(int(x), int(y)).A == 0 {
		return at, false
	}
	at.Cell, ok = world.LandblockID(0).OutdoorCellAt(p)
	at.Frame = world.At(p.Flat().Sub(at.Cell.Landblock().OriginIn(0)))
	return at, ok
}

// drawAtlas reads every landblock, which takes too long for a frame.
func drawAtlas(library *land.Library) *Atlas {
	const perSide = world.CellsPerSide // pixels along a landblock
	a, region := new(Atlas), library.Region()
	set, err := dat.Open(library.Set().Dir()) // its own, or a recording would list every landblock as used
	if err != nil {
		return a
	}
	defer set.Close()
	whole := image.NewRGBA(image.Rect(0, 0, world.BlocksPerSide*perSide, world.BlocksPerSide*perSide))
	for i := range world.BlocksPerSide * world.BlocksPerSide {
		id, _ := world.LandblockAt(i/world.BlocksPerSide, i%world.BlocksPerSide)
		record, err := set.LandBlock(id)
		if err != nil {
			continue
		}
		if record.Height != [len(record.Height)]uint8{} { // a dungeon is flat, and is no land
			a.Blocks = a.Blocks.Union(image.Rect(id.X(), id.Y(), id.X()+1, id.Y()+1))
		}
		for k := range perSide * perSide {
			x, y := k/perSide, k%perSide
			whole.SetRGBA(id.X()*perSide+x, whole.Rect.Max.Y-1-id.Y()*perSide-y, groundColor(region, record, x*dat.LandVertices+y))
		}
	}
	shown := image.Rect(a.Blocks.Min.X*perSide, whole.Rect.Max.Y-a.Blocks.Max.Y*perSide, a.Blocks.Max.X*perSide, whole.Rect.Max.Y-a.Blocks.Min.Y*perSide)
	a.Picture = image.NewRGBA(shown.Sub(shown.Min))
	draw.Draw(a.Picture, a.Picture.Rect, whole, shown.Min, draw.Src)
	return a
}

// groundColor is the region's map colour at a corner, lit from the north-west.
func groundColor(region *dat.Region, record *dat.LandBlock, corner int) color.RGBA {
	tint := dat.Color(0x808080)
	if ground := record.Terrain[corner]; ground.Road() != 0 {
		tint = 0xB8A888
	} else if ground.Type() < len(region.Terrains) {
		tint = region.Terrains[ground.Type()].Color
	}
	height := func(i int) float32 { return region.Heights[record.Height[i]] }
	light := min(max(0.9+(height(corner+dat.LandVertices)-height(corner+1))/60, 0.5), 1.2)
	lit := func(shift int) uint8 { return uint8(min(float32(uint8(tint>>shift))*light, 255)) }
	return color.RGBA{lit(16), lit(8), lit(0), 255}
}
