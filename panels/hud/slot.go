package hud

import (
	"fmt"
	"strings"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/play"
	"portalscope/panels/ui"
	"portalscope/world"
)

const (
	slotSide    = 36
	gridColumns = 8
)

func slotPitch() float32 { return px(slotSide) + px(3) }

func slotAt(grid ui.Rect, x, y int) ui.Rect {
	return ui.RectAt(grid.Min.Add(ui.V(float32(x), float32(y)).Mul(slotPitch())), size(slotSide, slotSide))
}

// holder is what kind of place an item is shown in.
type holder uint8

const (
	inPack holder = iota + 1
	onBody
	inContainer
	onQuickBar
	onGround
)

// source is where an item is shown.
type source struct {
	holder holder
	slot   int // of the quick bar, from 1
}

func (s source) carried() bool {
	return s.holder != 0 && s.holder != inContainer && s.holder != onGround
}

func paintWell(r ui.Rect, lit bool) {
	ui.Fill(r, 0x2A2E38B8, 4)
	if lit {
		ui.Fill(r, ink.Alpha(0.1), 4)
	}
	stroke(r, black.Alpha(0.5), 4)
}

func (h *HUD) paintItem(r ui.Rect, item *play.Item) {
	h.paintIcon(r.Inset(px(2)), itemIcon(item), item.Name)
	if count := brief(item.Count); item.Count > 1 {
		badge := placed(r.Inset(px(1)), bottomRight, size(tiny.width(count)+3, 12))
		ui.Fill(badge, black.Alpha(0.65), 3)
		tiny.write(badge, centred, ui.White, count)
	}
	if gauge := r.Inset(px(3)); item.MaxUses > 0 {
		gauge = cutBottom(&gauge, 3)
		ui.Fill(gauge, black.Alpha(0.7), 0)
		gauge.Max.X = gauge.Min.X + gauge.Width()*fraction(item.Uses, item.MaxUses)
		ui.Fill(gauge, ui.Good, 0)
	}
	if left := h.now.Magic.Cooling(item); left > 0 {
		paintCooldown(r, left, item.CooldownTime)
	}
}

// paintCooldown shades an item by how much of its wait is left.
func paintCooldown(r ui.Rect, left, whole time.Duration) {
	shade := r
	shade.Min.Y = r.Max.Y - r.Height()*fraction(int64(left), int64(max(whole, left)))
	ui.Fill(r, black.Alpha(0.3), 4)
	ui.Fill(shade, black.Alpha(0.5), 4)
	tiny.write(r, centred, ui.White, span(left+time.Second-1))
}

// drawSlot shows an item, or with no ID an empty place, and lets it be selected, used, dragged and asked about.
func (h *HUD) drawSlot(id string, r ui.Rect, item *play.Item, from source) {
	t := sense(id, r)
	ui.Name(id)
	if paintWell(r, t.Hovered && item.ID != 0); item.ID == 0 {
		return
	}
	h.showItem(r, item, from, t)
	switch {
	case h.drag.active():
	case h.now.Cursor.ID != 0 && t.Clicked:
		h.run("target %v", item.ID)
	case from.holder == onQuickBar && t.Clicked:
		h.run("quick %d", from.slot)
	case from.holder == onQuickBar:
	case t.Twice && from.holder == inContainer:
		h.run("take %v", item.ID)
	default:
		h.touchObject(item.ID, t)
	}
}

var holderNames = map[holder]string{inPack: "carried", onBody: "worn", inContainer: "found", onQuickBar: "quick"}

// showItem is all of drawSlot that a pack's tab shares: all but what a click does.
func (h *HUD) showItem(r ui.Rect, item *play.Item, from source, t ui.Touch) {
	h.paintItem(r, item)
	ui.NameArea(holderNames[from.holder]+" "+item.Name, r)
	if cursor := &h.now.Cursor; h.drag.item.ID == item.ID || cursor.ID != 0 && !cursor.Item.Suits(item.Type) {
		ui.Fill(r, glass.Alpha(0.6), 4)
	} else if h.now.Target.ID == item.ID {
		stroke(r, gold, 4)
	}
	if h.onOffer(item.ID) {
		ui.Fill(r, glass.Alpha(0.6), 4)
		swapGlyph.paint(r, 18, gold)
	}
	switch {
	case h.drag.active():
	case t.Held && imgui.IsMouseDragging(imgui.MouseButtonLeft):
		h.drag = drag{item: *item, from: from}
	case t.Asked:
		h.openItemMenu(*item, from)
	case t.Hovered && h.now.Cursor.ID == 0:
		card(itemTitle(item), itemFacts(item), "Right-click for what you can do with it.")
	}
}

func itemTitle(item *play.Item) string {
	if item.Count > 1 {
		return fmt.Sprintf("%s (%s)", item.Name, grouped(item.Count))
	}
	return item.Name
}

func itemFacts(item *play.Item) string {
	facts := []string{fmt.Sprintf("Value %s, burden %s", grouped(item.Value), grouped(item.Burden))}
	if item.Workmanship > 0 {
		facts = append(facts, fmt.Sprintf("Workmanship %.3g", item.Workmanship))
	}
	if item.MaxUses > 0 {
		facts = append(facts, fmt.Sprintf("%d of %d", item.Uses, item.MaxUses))
	}
	if item.WornAt != 0 {
		facts = append(facts, "Equipped: "+item.WornAt.String())
	} else if item.Fits != 0 {
		facts = append(facts, "Fits: "+item.Fits.String())
	}
	return strings.Join(facts, "\n")
}

// drawGrid shows items in rows, with empty slots up to a capacity. Those of no one pack, as
// the results of a search are, have a pack of 0 and cannot be rearranged.
func (h *HUD) drawGrid(r ui.Rect, pack world.ObjectID, items []play.Item, capacity int, from source) {
	slots := max(capacity, len(items))
	rows("items", r, (slots+gridColumns-1)/gridColumns, slotPitch(), func(y int, row ui.Rect) {
		for i := y * gridColumns; i < min((y+1)*gridColumns, slots); i++ {
			slot, item := slotAt(row, i%gridColumns, 0), new(play.Item)
			if i < len(items) {
				item = &items[i]
			}
			h.drawSlot(fmt.Sprint("slot ", i+1), slot, item, from)
			if pack != 0 {
				h.offerSlot(slot, pack, min(i, len(items))+1, item)
			}
		}
	})
}
