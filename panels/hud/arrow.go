package hud

import (
	"errors"
	"fmt"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/app/script"
	"portalscope/net/msg"
	"portalscope/panels/internal/chart"
	"portalscope/panels/ui"
	"portalscope/world"
	"portalscope/world/entity"
)

// arrivedWithin is the metres from a place at which its arrow is put away.
const arrivedWithin = 3

// arrow is what the player is being led to, and where they last died.
type arrow struct {
	goal
	died    world.Position // as this client saw it, indoors too
	wasDead bool           // in the last frame
}

// goal is where the arrow points. With no name there is none.
type goal struct {
	name      string
	place     world.Location
	follows   world.ObjectID // whose place it is, if anybody's
	outOfView bool           // the server no longer tells where that one is
}

func (h *HUD) arrowWord() script.Word {
	return script.Word{
		Name: "arrow", Usage: "corpse|off|LOCATION|NAME", Help: "Points the HUD's arrow at where you died, a place, or a fellow or anything else in range",
		Parse: script.OneText(func(text string) (script.Action, error) {
			return func(s *script.Session) (script.Wait, error) {
				goal, err := h.findGoal(s.Host.Latest(), text)
				if err == nil {
					h.arrow.goal = goal
				}
				return nil, err
			}, nil
		}),
	}
}

func (h *HUD) findGoal(now *frame.Snapshot, text string) (goal, error) {
	switch strings.ToLower(text) {
	case "off":
		return goal{}, nil
	case "corpse":
		if h.corpse(now).Check() != nil {
			return goal{}, errors.New("no place is known where you died")
		}
		return h.corpseGoal(now), nil
	}
	if o := objectNamed(now, text); o != nil {
		return goal{name: o.Name, place: world.Location{Position: o.Position, HasHeight: true}, follows: o.ID}, nil
	}
	place, err := world.ParseLocation(text)
	switch {
	case err != nil && !strings.ContainsAny(text, "0123456789"):
		return goal{}, fmt.Errorf("%.40q is not in range; paste their coordinates instead, such as 42.1N 33.6E", text)
	case err != nil:
		return goal{}, err
	case place.Cell.Indoors():
		return goal{name: "A place indoors", place: place}, place.Check()
	}
	return goal{name: place.MapText(1), place: place}, place.Check()
}

// placeText is a location as the word arrow reads it.
func placeText(place world.Location) string {
	if place.HasHeight {
		return place.String()
	}
	return place.MapText(3)
}

// objectNamed takes an id, or a name in any letter case. Of several it gives a player, or else the nearest.
func objectNamed(now *frame.Snapshot, name string) (found *frame.Object) {
	const playersFirst = 1e6
	var least float32
	for i := range now.Entities.Objects {
		o := &now.Entities.Objects[i]
		if !isPlaced(o) || o.ID == now.Player.ID || !strings.EqualFold(o.Name, name) && !strings.EqualFold(o.ID.String(), name) {
			continue
		}
		rank := playerAt(now).OffsetTo(o.Position).Len()
		if o.Flags&msg.IsPlayer != 0 {
			rank -= playersFirst
		}
		if found == nil || rank < least {
			found, least = o, rank
		}
	}
	return found
}

func isPlaced(o *frame.Object) bool {
	return o != nil && o.Status == entity.Present && o.Holder == 0 && o.Flags&msg.IsUIHidden == 0 && o.Position.Check() == nil
}

func playerAt(now *frame.Snapshot) world.Position {
	return world.Position{Cell: now.Player.Cell, Frame: world.At(now.Player.Pos)}
}

// corpse is where the player last died. The server remembers only deaths outdoors.
func (h *HUD) corpse(now *frame.Snapshot) world.Position {
	if h.arrow.died.Cell != 0 {
		return h.arrow.died
	}
	return now.Character.DiedAt
}

func (h *HUD) corpseGoal(now *frame.Snapshot) goal {
	return goal{name: "Your corpse", place: world.Location{Position: h.corpse(now), HasHeight: true}}
}

// followArrow turns the arrow to a fresh corpse, keeps it on whom it follows, and puts it away on arrival.
func (h *HUD) followArrow() {
	a, now := &h.arrow, h.now
	switch dead := now.Character.Dead; {
	case now.Teleport.InTransit:
	case dead && !a.wasDead:
		a.died = playerAt(now)
		a.goal = h.corpseGoal(now)
	case dead || a.name == "":
	case a.follows != 0:
		o := now.Entities.Find(a.follows)
		if a.outOfView = !isPlaced(o); !a.outOfView {
			a.place.Position = o.Position
		}
	default:
		if way, known := h.wayToGoal(); known && way.Len() < arrivedWithin {
			h.Notify("You have arrived.")
			a.goal = goal{}
		}
	}
	a.wasDead = now.Character.Dead
}

// underground reports whether a place is a dungeon's, whose rooms lie nowhere on the land.
func (h *HUD) underground(at world.Position) bool {
	if block := h.now.View.Resident.Block(at.Cell.Landblock()); block != nil && at.Cell.Indoors() {
		return block.Dungeon
	}
	p := at.Origin
	return at.Cell.Indoors() && (min(p.X, p.Y) < 0 || max(p.X, p.Y) > world.BlockSize)
}

// wayToGoal fails if only a portal leads there.
func (h *HUD) wayToGoal() (way world.Vec3, known bool) {
	from, to := playerAt(h.now), h.arrow.place
	if way = from.OffsetTo(to.Position); !to.HasHeight {
		way = way.Flat()
	}
	if below := h.underground(from); below != h.underground(to.Position) || below && from.Cell.Landblock() != to.Cell.Landblock() {
		return way, false
	}
	return way, true
}

// showsArrow keeps it out of a bug file's picture, since the place may be from a tell.
func (h *HUD) showsArrow() bool {
	return h.arrow.name != "" && !h.c.Masked && !h.now.Character.Dead && !h.now.Teleport.InTransit
}

// drawArrow stands at the top, under the selection.
func (h *HUD) drawArrow(room, vitals ui.Rect) {
	if !h.showsArrow() {
		return
	}
	if h.now.Target.ID != 0 {
		cutTop(&room, 90)
	}
	area := placed(room, ui.V(0.5, 0), size(220, 46))
	area = ui.RectAt(ui.V(max(area.Min.X, vitals.Max.X+px(8)), area.Min.Y), size(220, 46))
	way, known := h.wayToGoal()
	plate("arrow", area, func() {
		r := area.Inset(px(6))
		if dial := cutLeft(&r, 38); known {
			paintNeedle(dial.Centre(), way.Heading()-h.now.Player.Heading, px(13))
		} else {
			portalMark.paint(dial.Centre(), violet, false)
		}
		cross := placed(cutRight(&r, 20), middle, size(20, 20))
		t := press("close arrow", cross, "Puts the arrow away")
		paintRow(cross, t, false)
		crossGlyph.paint(cross, 13, faded)
		cutLeft(&r, 4)
		strong.write(cutTop(&r, 18), flushLeft, ink, h.arrow.name)
		small.write(r, flushLeft, faded, h.directions(way, known))
		if t.Clicked {
			h.run("arrow off")
		}
	})
}

// paintNeedle is an arrowhead in two shades, turned clockwise from straight up.
func paintNeedle(centre imgui.Vec2, degrees, length float32) {
	corners := chart.Pointer(centre, degrees, length)
	notch := centre.Sub(corners[0].Sub(centre).Mul(0.25))
	ui.Polygon([]imgui.Vec2{corners[0], corners[1], notch}, gold.Mix(black, 0.25), 0, 0)
	ui.Polygon([]imgui.Vec2{corners[0], notch, corners[2]}, gold, 0, 0)
	ui.NameArea("needle", ui.Rect{Min: corners[0], Max: corners[0]})
}

var compassPoints = [...]string{"north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"}

func (h *HUD) directions(way world.Vec3, known bool) string {
	switch {
	case !known && h.underground(h.arrow.place.Position):
		return "In a dungeon elsewhere"
	case !known:
		return "Leave the dungeon first"
	}
	text := distance(way.Flat().Len()) + " " + compassPoints[int(way.Heading()/45+8.5)%len(compassPoints)]
	switch indoors := h.now.Player.Indoors || h.arrow.place.Cell.Indoors(); {
	case h.arrow.outOfView:
		return "Last seen " + text
	case indoors && way.Z > otherFloor/2:
		return text + ", above"
	case indoors && way.Z < -otherFloor/2:
		return text + ", below"
	}
	return text
}

func distance(metres float32) string {
	if metres >= 1000 {
		return fmt.Sprintf("%.1f km", metres/1000)
	}
	return fmt.Sprintf("%.0f m", metres)
}

// paintArrowOnDial marks the goal on the radar, at its rim if it is beyond its reach.
func (h *HUD) paintArrowOnDial(d dial, reach float32) {
	if way, known := h.wayToGoal(); known && h.showsArrow() {
		const inside = 0.84 // of the rim, and so clear of its letters
		way = way.Flat().Scale(inside / max(reach, way.Flat().Len()))
		ui.Polygon(chart.Pointer(d.at(way.X, way.Y), way.Heading()-h.now.Player.Heading, px(5)), 0, gold, px(15)/10)
	}
}
