package hud

import (
	"fmt"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/play"
	"portalscope/net/msg"
	"portalscope/panels/ui"
	"portalscope/world/kit/slice"
)

func init() {
	register(kind{
		Name: "equipment", New: func() view { return doll{} }, Order: 15, Place: onRight,
		Pages: []Page{{"equipment", "u", "What you wear, on a figure"}},
	})
}

// doll is what is worn, round a figure that shows what it covers. The figure faces the player, so its right is on the left.
type doll struct{}

const dollRows = 6

// dollSlots are the titles of bodySlots, in four columns from the left.
var dollSlots = [4][dollRows]string{
	{"Neck", "Trinket", "Right wrist", "Right ring", "Main hand", "Ammo"},
	{"Head", "Chest", "Upper arms", "Lower arms", "Hands", "Shirt"},
	{"Cloak", "Girth", "Upper legs", "Lower legs", "Feet", "Pants"},
	{"Blue sigil", "Yellow sigil", "Left wrist", "Left ring", "Off hand", "Red sigil"},
}

// limb is a part of the figure: a convex outline on a grid of 100 by 200. One that is paired is mirrored about the middle.
type limb struct {
	name           string
	clothes, armor play.Slots
	paired         bool
	outline        []float32
}

var limbs = []limb{
	{"head", 0, play.Head, false, []float32{45, 2, 55, 2, 61, 8, 61, 20, 55, 29, 45, 29, 39, 20, 39, 8}},
	{"chest", play.Chest, play.ChestArmor, false, []float32{42, 32, 58, 32, 70, 37, 65, 72, 35, 72, 30, 37}},
	{"abdomen", play.Abdomen, play.AbdomenArmor, false, []float32{35, 74, 65, 74, 68, 96, 50, 103, 32, 96}},
	{"upper arms", play.UpperArms, play.UpperArmArmor, true, []float32{21, 40, 28, 38, 31, 54, 26, 70, 15, 67}},
	{"lower arms", play.LowerArms, play.LowerArmArmor, true, []float32{15, 69, 25, 72, 17, 98, 10, 96}},
	{"hands", 0, play.Hands, true, []float32{9, 98, 17, 100, 16, 109, 10, 114, 5, 108}},
	{"upper legs", play.UpperLegs, play.UpperLegArmor, true, []float32{32, 98, 48, 105, 46, 143, 33, 143}},
	{"lower legs", play.LowerLegs, play.LowerLegArmor, true, []float32{33, 145, 46, 145, 44, 185, 36, 185}},
	{"feet", 0, play.Feet, true, []float32{35, 187, 45, 187, 45, 198, 26, 198, 27, 193}},
}

// The colours of a limb.
var (
	bare     = ink.Alpha(0.14)
	clothed  = blue.Alpha(0.6)
	armoured = gold.Alpha(0.75)
)

func (doll) measure(*HUD) (string, imgui.Vec2) {
	return "Equipment", ui.V(paneWidth(), dollRows*slotPitch()+px(22))
}

func (doll) refusal(h *HUD) string { return h.refusalToWear() }
func (doll) receive(h *HUD)        { h.run("equip %v", h.takeDragged().item.ID) }

func (v doll) draw(h *HUD, r ui.Rect) {
	legend := cutBottom(&r, 18)
	for i, key := range []struct {
		title string
		color ui.Color
	}{{"Armour", armoured}, {"Clothes", clothed}, {"Bare", bare}} {
		entry := placed(column(legend, i, 3), middle, size(small.width(key.title)+16, 18))
		ui.Fill(placed(cutLeft(&entry, 16), ui.V(0, 0.5), size(10, 10)), key.color, 2)
		small.write(entry, flushLeft, faded, key.title)
	}
	figure := r
	figure.Min.X, figure.Max.X = r.Min.X+2*slotPitch(), r.Max.X-2*slotPitch()
	right := ui.Rect{Min: ui.V(figure.Max.X+px(3), r.Min.Y), Max: r.Max}
	for x, titles := range dollSlots {
		for y, title := range titles {
			s := slice.First(bodySlots[:], func(s bodySlot) bool { return s.title == title })
			h.drawBodySlot(slotAt([]ui.Rect{r, right}[x/2], x%2, y), s)
		}
	}
	v.drawFigure(h, figure.Inset(px(4)))
}

func (v doll) drawFigure(h *HUD, r ui.Rect) {
	t := press("figure", r, "")
	h.offerDrop(r, v)
	if t.Clicked {
		h.run("target me")
	}
	unit := r.Height() / 200
	origin := ui.V(r.Centre().X-50*unit, r.Min.Y)
	for _, l := range limbs {
		color, covering := l.cover(h.now.Inventory.Equipped)
		ui.NameArea(fmt.Sprint(l.name, " under ", len(covering)), r)
		for _, side := range []float32{1, -1}[:map[bool]int{false: 1, true: 2}[l.paired]] {
			corners, bounds := l.corners(origin, unit, side)
			ui.Polygon(corners, color, black.Alpha(0.5), px(1))
			if t.Hovered && !h.drag.active() && bounds.Contains(imgui.MousePos()) {
				t.Hovered = false
				card(play.Sentence(l.name)[:len(l.name)], strings.Join(covering, "\n"), "Click to select yourself.")
			}
		}
	}
}

// cover gives a limb's colour, and the names of what is on it.
func (l limb) cover(worn []play.Item) (color ui.Color, names []string) {
	color = bare
	for _, item := range worn {
		switch {
		case item.WornAt&l.armor != 0 && item.Type&msg.ItemArmor != 0:
			color = armoured
		case item.WornAt&(l.armor|l.clothes) == 0:
			continue
		case color == bare:
			color = clothed
		}
		names = append(names, item.Name)
	}
	return color, names
}

// corners run clockwise on either side, as ImGui's smooth edges need.
func (l limb) corners(origin imgui.Vec2, unit, side float32) (corners []imgui.Vec2, bounds ui.Rect) {
	for i := 0; i < len(l.outline); i += 2 {
		at := origin.Add(ui.V(50+side*(l.outline[i]-50), l.outline[i+1]).Mul(unit))
		if i == 0 {
			bounds = ui.Rect{Min: at, Max: at}
		}
		bounds.Min, bounds.Max = ui.V(min(bounds.Min.X, at.X), min(bounds.Min.Y, at.Y)), ui.V(max(bounds.Max.X, at.X), max(bounds.Max.Y, at.Y))
		corners = append(corners, at)
	}
	if side < 0 {
		slices.Reverse(corners)
	}
	return corners, bounds
}
