package hud

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/net/msg"
	"portalscope/panels/ui"
)

// mark is the shape that stands for a kind of thing on the radar and the map, so that none is told by colour alone.
type mark struct {
	meaning string
	corners []float32 // x, y, x, y and so on, before scaling
	open    bool      // the corners are the ends of separate strokes, and enclose nothing
}

var (
	monsterMark   = &mark{"A monster", []float32{3, 0, 2.1, 2.1, 0, 3, -2.1, 2.1, -3, 0, -2.1, -2.1, 0, -3, 2.1, -2.1}, false}
	playerMark    = &mark{"A player", []float32{-3, -3, 3, -3, 3, 3, -3, 3}, false}
	fellowMark    = &mark{"One of your fellowship", []float32{0, -4.5, 4.2, 3, -4.2, 3}, false}
	killerMark    = &mark{"A player killer", []float32{0, 4.5, -4.2, -3, 4.2, -3}, false}
	portalMark    = &mark{"A portal", []float32{0, -4.5, 4.5, 0, 0, 4.5, -4.5, 0}, false}
	lifestoneMark = &mark{"A lifestone", []float32{0, -5.5, 1.8, -3, 1.8, 4.5, -1.8, 4.5, -1.8, -3}, false}
	personMark    = &mark{"Someone to talk to", []float32{-3.5, 0, 3.5, 0, 0, -3.5, 0, 3.5}, true}
	thingMark     = &mark{"A thing", []float32{-3, 0, 3, 0}, true}
	corpseMark    = &mark{"Where you died", []float32{-4, -4, 4, 4, 4, -4, -4, 4}, true}
)

func (h *HUD) markOf(o *frame.Object) *mark {
	switch player := o.Flags&msg.IsPlayer != 0; {
	case player && h.now.Fellowship.Has(o.ID):
		return fellowMark
	case player && o.Flags&(msg.IsPK|msg.IsPKLite) != 0:
		return killerMark
	case player:
		return playerMark
	case o.Flags&msg.IsPortal != 0:
		return portalMark
	case o.Flags&msg.IsLifestone != 0:
		return lifestoneMark
	case o.Type&msg.ItemCreature == 0:
		return thingMark
	case o.Flags&msg.IsAttackable != 0:
		return monsterMark
	}
	return personMark
}

// paint draws the mark, hollow or thin if it is on another floor.
func (m *mark) paint(at imgui.Vec2, color ui.Color, elsewhere bool) {
	unit := px(100) / 100
	points := make([]imgui.Vec2, len(m.corners)/2)
	for i := range points {
		points[i] = at.Add(ui.V(m.corners[2*i], m.corners[2*i+1]).Mul(unit))
	}
	ui.NameArea("mark: "+m.meaning, ui.Rect{Min: at, Max: at}.Inset(-px(3)))
	switch {
	case m.open && elsewhere:
		paintStrokes(points, color, unit)
	case m.open:
		paintStrokes(points, black.Alpha(0.6), 4*unit)
		paintStrokes(points, color, 2*unit)
	case elsewhere:
		ui.Polygon(points, 0, color, unit)
	default:
		ui.Polygon(points, 0, black.Alpha(0.6), 2*unit)
		ui.Polygon(points, color, 0, 0)
	}
}

func paintStrokes(ends []imgui.Vec2, color ui.Color, thickness float32) {
	for i := 0; i < len(ends); i += 2 {
		imgui.WindowDrawList().AddLineV(ends[i], ends[i+1], color.U32(), thickness)
	}
}
