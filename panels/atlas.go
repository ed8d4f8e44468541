package panels

import (
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/app/script"
	"portalscope/panels/internal/chart"
	"portalscope/panels/ui"
	"portalscope/world"
)

func init() {
	register(kind{"World", "A map of all the land; a click teleports there", func() view { return new(atlasPanel) }})
}

type atlasPanel struct{ chart.Lens }

func (p *atlasPanel) Draw(c *Context) {
	a := chart.AtlasOf(c.Host.Library())
	switch {
	case a == nil:
		ui.Empty("Reading the land...")
		return
	case a.Blocks.Empty():
		ui.Empty("These DAT files have no open land.")
		return
	}
	ui.Note("Click the land to teleport there.")
	p.Area = ui.RectAt(imgui.CursorScreenPos(), imgui.ContentRegionAvail())
	p.Fit(a.Bounds(), 0.1/world.BlockSize, maxMapZoom)
	area := p.Rect(a.Bounds())
	imgui.SetCursorScreenPos(area.Min)
	c.Image(a.Picture, area.Max.Sub(area.Min))
	for _, place := range c.Host.Places() {
		p.mark(a, place.Location.Position, ui.Ink, 2)
	}
	p.mark(a, c.Now.View.Player, ui.Warn, 4)
	if point, shows := p.onMap(a, c.Now.View.Player); shows {
		ui.NameArea("player", ui.RectAt(point.Sub(ui.V(1, 1)), ui.V(2, 2)))
	}

	touch := ui.Sense("land", area)
	ui.Name("land")
	if !touch.Hovered {
		return
	}
	to, name, isLand := p.pointedAt(c, a)
	if !isLand {
		return
	}
	ui.Tooltip(fmt.Sprintf("%s%s, in landblock %v", name, to.MapText(1), to.Cell.Landblock()))
	if touch.Clicked && !c.Host.Replaying() {
		c.Run(script.Line(frame.Command{Verb: frame.DoTeleport, Location: to}))
	}
}

// onMap is where a position is drawn. A room is nowhere.
func (p *atlasPanel) onMap(a *chart.Atlas, at world.Position) (point imgui.Vec2, shows bool) {
	point = p.Point(chart.OnGround(at))
	return point, at.Cell.Outdoors() && p.Rect(a.Bounds()).Contains(point)
}

func (p *atlasPanel) mark(a *chart.Atlas, at world.Position, fill ui.Color, radius float32) {
	if point, shows := p.onMap(a, at); shows {
		r := ui.Px(radius + 1)
		ui.Polygon([]imgui.Vec2{point.Add(ui.V(0, -r)), point.Add(ui.V(r, 0)), point.Add(ui.V(0, r)), point.Add(ui.V(-r, 0))}, fill, ui.Ground, 1)
	}
}

// pointedAt is a named place that is near the pointer, or else the ground under it.
func (p *atlasPanel) pointedAt(c *Context, a *chart.Atlas) (to world.Location, name string, isLand bool) {
	pointer := imgui.MousePos()
	for _, place := range c.Host.Places() {
		point, shows := p.onMap(a, place.Location.Position)
		if off := point.Sub(pointer); shows && max(off.X, -off.X, off.Y, -off.Y) < ui.Px(5) {
			return place.Location, place.Name + ": ", true
		}
	}
	to.Position, isLand = a.LandAt(p.Under(pointer))
	return to, "", isLand
}
