package hud

import (
	"math"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/net/msg"
	"portalscope/panels/ui"
	"portalscope/world"
	"portalscope/world/entity"
)

// The radar's reach in metres.
const (
	radarOutdoors = 75
	radarIndoors  = 25
	// otherFloor is how far above or below the player a blip is drawn hollow.
	otherFloor = 5
)

var blipColors = map[msg.RadarColor]ui.Color{
	msg.RadarBlue: 0x6FB1FFFF, msg.RadarGold: 0xFFA94DFF, msg.RadarWhite: ui.White, msg.RadarPurple: 0xCB9BFFFF,
	msg.RadarRed: 0xFF6257FF, msg.RadarPink: 0xFFA8C8FF, msg.RadarGreen: 0x4FB06AFF, msg.RadarYellow: 0xFFF08AFF,
	msg.RadarCyan: 0x6BE8F0FF, msg.RadarBrightGreen: 0x6BF06BFF,
}

// Tint is the colour of an object's blip and name: the server's choice, or else the game's for its kind.
func Tint(o *frame.Object) ui.Color {
	color, chosen := blipColors[msg.RadarColor(o.RadarColor)]
	switch player := o.Flags&msg.IsPlayer != 0; {
	case chosen:
		return color
	case player && o.Flags&msg.IsPK != 0:
		return blipColors[msg.RadarRed]
	case player && o.Flags&msg.IsPKLite != 0:
		return blipColors[msg.RadarPink]
	case player:
		return blipColors[msg.RadarWhite]
	case o.Flags&msg.IsPortal != 0:
		return blipColors[msg.RadarPurple]
	case o.Flags&msg.IsLifestone != 0:
		return blipColors[msg.RadarBlue]
	case o.Type&msg.ItemCreature == 0:
		return ink
	case o.Flags&msg.IsAttackable != 0:
		return blipColors[msg.RadarGold]
	}
	return blipColors[msg.RadarYellow]
}

// TintIn is Tint, but for the player's fellows, who are bright green.
func TintIn(now *frame.Snapshot, o *frame.Object) ui.Color {
	if o.Flags&msg.IsPlayer != 0 && now.Fellowship.Has(o.ID) {
		return blipColors[msg.RadarBrightGreen]
	}
	return Tint(o)
}

func onRadar(o *frame.Object) bool {
	behavior := msg.RadarBehavior(o.RadarBehavior)
	switch {
	case o.Status != entity.Present || o.Holder != 0 || o.Flags&msg.IsUIHidden != 0:
		return false
	case behavior == msg.RadarUnstated:
		return o.Type&msg.ItemCreature != 0 || o.Flags&(msg.IsPortal|msg.IsLifestone) != 0
	}
	return behavior != msg.RadarNever
}

// dial turns with the player, so that ahead is up.
type dial struct {
	centre           imgui.Vec2
	radius, sin, cos float32
}

// at places a point that lies east and north of the player, with 1 at the rim.
func (d dial) at(east, north float32) imgui.Vec2 {
	return d.centre.Add(ui.V(east*d.cos-north*d.sin, -east*d.sin-north*d.cos).Mul(d.radius))
}

// drawRadar returns the area of the dial and the coordinates under it.
func (h *HUD) drawRadar(room ui.Rect) ui.Rect {
	side, player := float32(148), &h.now.Player
	if h.narrow() {
		side = 112
	}
	area := placed(room, topRight, size(side, side+24))
	region("radar", area, unscrolled, func() {
		r := area
		disc := cutTop(&r, side)
		sin, cos := math.Sincos(float64(player.Heading) * math.Pi / 180)
		d := dial{disc.Centre(), disc.Width()/2 - px(8), float32(sin), float32(cos)}
		d.paint()
		t := sense("dial", disc)
		ui.Name("dial")
		if o := h.paintBlips(d); o != nil && t.Hovered {
			card(o.Name, h.markOf(o).meaning, "")
			h.touchObject(o.ID, t)
			if who := h.personAt(o.ID); t.Asked && who.id != 0 {
				h.openPersonMenu(who)
			}
		}

		where := world.Position{Cell: player.Cell, Frame: world.At(player.Pos)}.MapText(1)
		if h.now.Teleport.InTransit {
			where = "Portal space"
		} else if where == "" {
			where = "Indoors"
		}
		chip := placed(r, bottomMiddle, size(min(label.width(where)+18, side), 21))
		ui.Fill(chip, glass.Alpha(0.8), 10)
		stroke(chip, gold.Alpha(0.25), 10)
		label.write(chip, centred, ink, where)
		if press("coordinates", chip, "Writes your exact location in the chat").Clicked {
			h.run("say /loc")
		}
	})
	return area
}

func (h *HUD) touchObject(id world.ObjectID, t ui.Touch) {
	if t.Twice {
		h.run("use %v", id)
	} else if t.Clicked {
		h.run("target %v", id)
	}
}

func (d dial) paint() {
	list := imgui.WindowDrawList()
	list.AddCircleFilled(d.centre, d.radius, glass.Alpha(0.76).U32())
	list.PathLineTo(d.centre)
	list.PathArcTo(d.centre, d.radius, -math.Pi*0.72, -math.Pi*0.28)
	list.PathFillConvex(ink.Alpha(0.07).U32())
	list.AddCircleV(d.centre, d.radius/2, ink.Alpha(0.1).U32(), 0, px(1))
	list.AddCircleV(d.centre, d.radius, gold.Alpha(0.55).U32(), 0, px(15)/10)
	for i := range 16 {
		sin, cos := math.Sincos(float64(i) * math.Pi / 8)
		east, north := float32(sin), float32(cos)
		if i%4 != 0 {
			list.AddLineV(d.at(0.93*east, 0.93*north), d.at(east, north), gold.Alpha(0.45).U32(), px(1))
			continue
		}
		at, color := d.at(east, north), faded
		if i == 0 {
			color = gold
		}
		list.AddCircleFilled(at, px(8), glass.U32())
		label.write(ui.Rect{Min: at, Max: at}.Inset(-px(8)), centred, color, "NESW"[i/4:][:1])
	}
}

// paintBlips ends with the player's own. It returns the object whose blip is under the pointer, if any.
func (h *HUD) paintBlips(d dial) (pointed *frame.Object) {
	if h.now.Teleport.InTransit {
		return nil
	}
	list, player, reach := imgui.WindowDrawList(), &h.now.Player, float32(radarOutdoors)
	if player.Indoors {
		reach = radarIndoors
	}
	pointer, nearest := imgui.MousePos(), px(6)*px(6)
	for i := range h.now.Entities.Objects {
		o := &h.now.Entities.Objects[i]
		if o.ID == player.ID || !onRadar(o) {
			continue
		}
		offset := o.Position.In(player.Cell.Landblock()).Sub(player.Pos)
		away, m := offset.Flat().Len(), h.markOf(o)
		if !(away <= reach || m == fellowMark && away > reach) { // a fellow beyond its reach stays at the rim
			continue
		}
		const inside = 0.92 // keeps a blip off the rim
		at := d.at(inside*offset.X/max(reach, away), inside*offset.Y/max(reach, away))
		m.paint(at, TintIn(h.now, o), max(offset.Z, -offset.Z) > otherFloor || away > reach)
		if o.ID == h.now.Target.ID {
			list.AddCircleV(at, px(7), ui.White.U32(), 0, px(1))
		}
		ui.NameArea("blip "+o.Name, ui.Rect{Min: at, Max: at}.Inset(-px(3)))
		if miss := at.Sub(pointer); miss.X*miss.X+miss.Y*miss.Y < nearest {
			pointed, nearest = o, miss.X*miss.X+miss.Y*miss.Y
		}
	}
	h.paintArrowOnDial(d, reach)
	list.AddTriangleFilled(d.centre.Sub(size(0, 5)), d.centre.Add(size(4, 4)), d.centre.Add(ui.V(-px(4), px(4))), ui.Good.U32())
	return pointed
}
