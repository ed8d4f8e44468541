package panels

import (
	"fmt"
	"image"
	"image/color"
	"sync/atomic"

	"github.com/AllenDang/cimgui-go/imgui"

	"image/draw"

	"portalscope/app/frame"
	"portalscope/app/script"
	"portalscope/panels/ui"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/land"
)

func init() {
	register(kind{"World", "A map of all the land; a click teleports there", func() view { return new(atlasPanel) }})
}

type atlasPanel struct {
	library *land.Library
	drawn   *atomic.Pointer[atlas] // nil inside until it is ready
}

// atlas is a picture of the landblocks that have terrain, with north up.
type atlas struct {
	picture *image.RGBA
	blocks  image.Rectangle
}

// drawAtlas reads every landblock, which takes too long for a frame.
func drawAtlas(library *land.Library) *atlas {
	const perSide, step = 4, 2 // pixels along a landblock, and terrain corners between them
	a, region := new(atlas), library.Region()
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
			a.blocks = a.blocks.Union(image.Rect(id.X(), id.Y(), id.X()+1, id.Y()+1))
		}
		for k := range perSide * perSide {
			x, y := k/perSide, k%perSide
			whole.SetRGBA(id.X()*perSide+x, whole.Rect.Max.Y-1-id.Y()*perSide-y, groundColor(region, record, (x*dat.LandVertices+y)*step))
		}
	}
	shown := image.Rect(a.blocks.Min.X*perSide, whole.Rect.Max.Y-a.blocks.Max.Y*perSide, a.blocks.Max.X*perSide, whole.Rect.Max.Y-a.blocks.Min.Y*perSide)
	a.picture = image.NewRGBA(shown.Sub(shown.Min))
	draw.Draw(a.picture, a.picture.Rect, whole, shown.Min, draw.Src)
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

func (p *atlasPanel) Draw(c *Context) {
	if library := c.Host.Library(); library != p.library {
		drawn := new(atomic.Pointer[atlas])
		p.library, p.drawn = library, drawn
		go func() { drawn.Store(drawAtlas(library)) }()
	}
	a := p.drawn.Load()
	switch {
	case a == nil:
		ui.Empty("Reading the land...")
		return
	case a.blocks.Empty():
		ui.Empty("These DAT files have no open land.")
		return
	}
	ui.Note("Click the land to teleport there.")
	room, blocks := imgui.ContentRegionAvail(), ui.V(float32(a.blocks.Dx()), float32(a.blocks.Dy()))
	scale := max(min(room.X/blocks.X, room.Y/blocks.Y), 0.1) // pixels to a landblock
	area := ui.RectAt(imgui.CursorScreenPos().Add(ui.V((room.X-blocks.X*scale)/2, 0)), blocks.Mul(scale))
	imgui.SetCursorScreenPos(area.Min)
	c.Image(a.picture, blocks.Mul(scale))
	for _, place := range c.Host.Places() {
		a.mark(area, scale, place.Location.Position, ui.Ink, 2)
	}
	a.mark(area, scale, c.Now.View.Player, ui.Warn, 4)
	if point, shows := a.onMap(area, scale, c.Now.View.Player); shows {
		ui.NameArea("player", ui.RectAt(point.Sub(ui.V(1, 1)), ui.V(2, 2)))
	}

	touch := ui.Sense("land", area)
	ui.Name("land")
	if !touch.Hovered {
		return
	}
	share := imgui.MousePos().Sub(area.Min)
	size := a.picture.Rect.Size()
	if a.picture.RGBAAt(int(share.X/area.Width()*float32(size.X)), int(share.Y/area.Height()*float32(size.Y))).A == 0 {
		return // the files have no landblock there
	}
	to, name := a.pointedAt(c, area, scale)
	ui.Tooltip(fmt.Sprintf("%s%s, in landblock %v", name, to.MapText(1), to.Cell.Landblock()))
	if touch.Clicked && !c.Host.Replaying() {
		c.Run(script.Line(frame.Command{Verb: frame.DoTeleport, Location: to}))
	}
}

// onMap is where a position is drawn. A room is nowhere.
func (a *atlas) onMap(area ui.Rect, scale float32, at world.Position) (point imgui.Vec2, shows bool) {
	block := at.Cell.Landblock()
	x := float32(block.X()-a.blocks.Min.X) + at.Origin.X/world.BlockSize
	y := float32(block.Y()-a.blocks.Min.Y) + at.Origin.Y/world.BlockSize
	return ui.V(area.Min.X+x*scale, area.Max.Y-y*scale), at.Cell.Outdoors() && image.Pt(block.X(), block.Y()).In(a.blocks)
}

func (a *atlas) mark(area ui.Rect, scale float32, at world.Position, fill ui.Color, radius float32) {
	if point, shows := a.onMap(area, scale, at); shows {
		r := ui.Px(radius + 1)
		ui.Polygon([]imgui.Vec2{point.Add(ui.V(0, -r)), point.Add(ui.V(r, 0)), point.Add(ui.V(0, r)), point.Add(ui.V(-r, 0))}, fill, ui.Ground, 1)
	}
}

// pointedAt is a named place that is near the pointer, or else the ground under it.
func (a *atlas) pointedAt(c *Context, area ui.Rect, scale float32) (to world.Location, name string) {
	pointer := imgui.MousePos()
	for _, place := range c.Host.Places() {
		point, shows := a.onMap(area, scale, place.Location.Position)
		if off := point.Sub(pointer); shows && max(off.X, -off.X, off.Y, -off.Y) < ui.Px(5) {
			return place.Location, place.Name + ": "
		}
	}
	x := min(max((pointer.X-area.Min.X)/scale, 0), float32(a.blocks.Dx())-0.01)
	y := min(max((area.Max.Y-pointer.Y)/scale, 0), float32(a.blocks.Dy())-0.01)
	block, _ := world.LandblockAt(a.blocks.Min.X+int(x), a.blocks.Min.Y+int(y))
	to.Frame = world.At(world.V(x-float32(int(x)), y-float32(int(y)), 0).Scale(world.BlockSize))
	to.Cell, _ = block.OutdoorCellAt(to.Origin)
	return to, ""
}
