package hud

import (
	"fmt"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/play"
	"portalscope/panels/ui"
	"portalscope/world"
	"portalscope/world/kit/slice"
)

const inventoryPane = "inventory"

func init() {
	register(kind{
		Name: inventoryPane, New: func() view { return new(inventory) }, Order: 10, Place: onRight,
		Pages:  []Page{{"inventory", "f12 i", "Inventory"}},
		Button: "Inventory", Glyph: packGlyph,
	})
}

// inventory is which pack is being looked into.
type inventory struct {
	pack   world.ObjectID
	search string
}

func (v *inventory) forget()             { *v = inventory{} }
func (*inventory) refusal(h *HUD) string { return h.refusalToStow(h.now.Player.ID) }
func (*inventory) receive(h *HUD)        { h.dropInPack(h.now.Player.ID, 0) }

// bodySlot is a place among the equipment.
type bodySlot struct {
	title string
	shows play.Slots
	side  string // for the word equip
}

const legwear = play.Abdomen | play.UpperLegs | play.LowerLegs

var bodySlots = [3 * gridColumns]bodySlot{
	{"Head", play.Head, ""}, {"Chest", play.ChestArmor, ""}, {"Girth", play.AbdomenArmor, ""}, {"Upper arms", play.UpperArmArmor, ""},
	{"Lower arms", play.LowerArmArmor, ""}, {"Hands", play.Hands, ""}, {"Upper legs", play.UpperLegArmor, ""}, {"Lower legs", play.LowerLegArmor, ""},

	{"Shirt", play.Chest | play.UpperArms | play.LowerArms, ""}, {"Pants", play.UpperLegs, ""}, {"Feet", play.Feet, ""}, {"Cloak", play.Cloak, ""},
	{"Neck", play.Neck, ""}, {"Trinket", play.Trinket, ""}, {"Right wrist", play.RightWrist, "right"}, {"Left wrist", play.LeftWrist, "left"},

	{"Main hand", play.MeleeWeapon | play.MissileWeapon | play.Held | play.TwoHanded, "right"}, {"Off hand", play.Shield, "left"},
	{"Ammo", play.Ammunition, ""}, {"Blue sigil", play.BlueSigil, ""}, {"Yellow sigil", play.YellowSigil, ""}, {"Red sigil", play.RedSigil, ""},
	{"Right ring", play.RightFinger, "right"}, {"Left ring", play.LeftFinger, "left"},
}

// holds goes by more than the slots for legwear, which shares the waist with shirts and the shins with boots.
func (s bodySlot) holds(at play.Slots) bool {
	return at&s.shows != 0 || s.shows == play.UpperLegs && at != 0 && at&^legwear == 0
}

func (*inventory) measure(*HUD) (string, imgui.Vec2) {
	const gridRows = 5
	return "Inventory", ui.V(paneWidth(), (3+1+gridRows)*slotPitch()+px(48))
}

func (v *inventory) draw(h *HUD, r ui.Rect) {
	inv := &h.now.Inventory
	h.drawEquipment(r)
	r.Min.Y += 3*slotPitch() + px(4)
	rule(r)
	cutTop(&r, 7)

	footer := cutBottom(&r, 18)
	if button("Figure", cutLeft(&footer, 56), leadingIf(h.pane("equipment").wanted), h.withKey("Shows what you wear on a figure", "hud equipment")) {
		h.pane("equipment").turnTo(0)
	}
	cutLeft(&footer, 6)
	drawBurden(cutLeft(&footer, 120), inv)
	label.write(footer, flushRight, gold, grouped(inv.Coins)+" pyreals")
	cutBottom(&r, 6)

	pack, clicked := h.drawPacks(&r, inv.Packs, &v.pack, source{holder: inPack})
	if clicked {
		v.search = ""
	}
	// A small window has no room for the search.
	if r.Height() < 3*slotPitch() {
		v.search = ""
	} else {
		caption := cutTop(&r, 28)
		searchField(cutRight(&caption, 140), "Find in all packs", &v.search)
		small.write(caption, flushLeft, faded, packCaption(pack))
		cutTop(&r, 4)
	}
	if search := strings.TrimSpace(v.search); search == "" {
		h.drawGrid(r, pack.ID, pack.Items, pack.Capacity, source{holder: inPack})
	} else if found := slices.DeleteFunc(play.Contents(inv.Packs), func(item play.Item) bool { return !matches(item.Name, search) }); len(found) > 0 {
		h.drawGrid(r, 0, found, 0, source{holder: inPack})
	} else {
		nothing(r, "You carry nothing of that name.")
	}
}

func packCaption(pack *play.Pack) string {
	return fmt.Sprintf("%s, %d of %d", pack.Name, len(pack.Items), max(pack.Capacity, len(pack.Items)))
}

func drawBurden(r ui.Rect, inv *play.Inventory) {
	color := ui.Good.Mix(black, 0.25)
	if inv.Burden > inv.Capacity {
		color = red
	}
	paintBar(r, color, fraction(inv.Burden, inv.Capacity))
	small.write(r, centred, ui.White, fmt.Sprintf("Burden %d%%", 100*inv.Burden/max(inv.Capacity, 1)))
	press("burden", r, fmt.Sprintf("You carry %s. Over %s you slow down.", grouped(inv.Burden), grouped(inv.Capacity)))
}

func (h *HUD) drawEquipment(r ui.Rect) {
	for i, s := range bodySlots {
		h.drawBodySlot(slotAt(r, i%gridColumns, i/gridColumns), s)
	}
}

func (h *HUD) drawBodySlot(slot ui.Rect, s bodySlot) {
	item := slice.First(h.now.Inventory.Equipped, func(item play.Item) bool { return s.holds(item.WornAt) })
	h.drawSlot(s.title, slot, &item, source{holder: onBody})
	if words := strings.Fields(s.title); item.ID == 0 {
		lines := placed(slot, middle, ui.V(slot.Width(), float32(len(words))*px(11)))
		for _, word := range words {
			tiny.write(cutTop(&lines, 11), centred, faded.Alpha(0.8), word)
		}
	}
	if s.holds(h.drag.item.Fits) {
		stroke(slot, gold, 4)
	}
	if !h.drag.active() || !h.droppingUnless(slot, h.refusalToWear()) {
		return
	}
	// Only the slots that the item fits say which side is meant.
	if s.side != "" && (s.holds(h.drag.item.Fits) || s.shows == play.Shield) {
		h.dropAs("Equip", "equip", " on "+s.side)
	} else {
		h.dropAs("Equip", "equip", "")
	}
}

// drawPacks takes rows off the top of an area for the packs' tabs, and returns the pack that is open.
// It reports a click on any tab.
func (h *HUD) drawPacks(r *ui.Rect, packs []play.Pack, chosen *world.ObjectID, from source) (_ *play.Pack, clicked bool) {
	if len(packs) == 0 {
		return new(play.Pack), false
	}
	open := max(slices.IndexFunc(packs, func(p play.Pack) bool { return p.ID == *chosen }), 0)
	lines := (len(packs) + gridColumns - 1) / gridColumns
	strip := ui.RectAt(r.Min, ui.V(r.Width(), float32(min(lines, 2))*slotPitch()))
	r.Min.Y = strip.Max.Y
	rows("packs", strip, lines, slotPitch(), func(y int, row ui.Rect) {
		for i := y * gridColumns; i < min((y+1)*gridColumns, len(packs)); i++ {
			pack, tab, id := &packs[i], slotAt(row, i%gridColumns, 0), fmt.Sprint("pack ", i+1)
			t := sense(id, tab)
			ui.Name(id)
			color := leadingIf(i == open).paint(tab, t)
			if i > 0 {
				h.showItem(tab, &pack.Item, from, t)
			} else if packGlyph.paint(tab, 18, color); t.Hovered && !h.drag.active() {
				card(pack.Name, "", "")
			}
			if gauge := tab.Inset(px(3)); len(pack.Items) > 0 {
				gauge = cutBottom(&gauge, 2)
				gauge.Max.X = gauge.Min.X + gauge.Width()*fraction(len(pack.Items), pack.Capacity)
				ui.Fill(gauge, gold, 0)
			}
			if t.Clicked {
				*chosen, clicked = pack.ID, true
			}
			if h.drag.active() && h.drag.item.ID != pack.ID && h.droppingUnless(tab, h.refusalToStow(pack.ID)) {
				h.dropInPack(pack.ID, 0)
			}
		}
	})
	return &packs[open], clicked
}
