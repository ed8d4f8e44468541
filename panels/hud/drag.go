package hud

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/play"
	"portalscope/net/msg"
	"portalscope/panels/ui"
	"portalscope/world"
	"portalscope/world/kit/slice"
)

// drag is the item or the spell that the pointer carries.
type drag struct {
	item  play.Item
	from  source
	spell play.Spell
	// refused keeps a drag that was called off from starting again while the button is still down.
	refused bool
	barred  bool // it is over a place that will not take it, in this frame
}

func (d *drag) active() bool { return d.item.ID != 0 || d.spell.ID != 0 || d.refused }

// dropping lights an area of the current window while something is carried over it, and
// reports when that is let go there.
func (h *HUD) dropping(r ui.Rect) bool { return h.droppingUnless(r, "") }

// droppingUnless is dropping for a place that may refuse. It is then red and crossed out, and a drop only says why.
func (h *HUD) droppingUnless(r ui.Rect, refusal string) bool {
	const through = imgui.HoveredFlagsAllowWhenBlockedByActiveItem | imgui.HoveredFlagsChildWindows
	if !h.drag.active() || h.drag.refused || !imgui.IsMouseHoveringRect(r.Min, r.Max) || !imgui.IsWindowHoveredV(through) {
		return false
	}
	released := imgui.IsMouseReleased(imgui.MouseButtonLeft)
	if refusal == "" {
		stroke(r, ui.Good, 4)
		ui.NameArea("drop allowed", r)
		return released
	}
	stroke(r, ui.Bad, 4)
	ui.NameArea("drop refused", r)
	h.drag.barred = true
	if released {
		h.takeDragged()
		h.Notify(refusal)
	}
	return false
}

// offerDrop makes an area a place to drop on a view.
func (h *HUD) offerDrop(r ui.Rect, v receiver) {
	if h.drag.active() && h.droppingUnless(r, refusalOf(h, v)) {
		v.receive(h)
	}
}

func refusalOf(h *HUD, v receiver) string {
	if choosy, ok := v.(refuser); ok {
		return choosy.refusal(h)
	}
	return ""
}

// refusalToStow says why the dragged item cannot go into a pack, or is empty.
func (h *HUD) refusalToStow(id world.ObjectID) string {
	item, packs := &h.drag.item, slices.Concat(h.now.Inventory.Packs, h.now.Container.Packs)
	pack := slice.First(packs, func(p play.Pack) bool { return p.ID == id })
	inner := id != h.now.Player.ID && id != h.now.Container.ID
	isPack := item.Type&msg.ItemContainer != 0 || item.Flags&msg.TakesPackSlot != 0
	inside := slices.ContainsFunc(pack.Items, func(other play.Item) bool { return other.ID == item.ID })
	switch {
	case item.ID == 0:
		return "Drag a spell to the spell bar."
	case h.drag.from.holder == onQuickBar:
		return "That is only a shortcut. Drag it to the world to clear its slot."
	case inner && isPack:
		return "One pack cannot go into another."
	case inner && pack.Type&msg.ItemContainer == 0:
		return pack.Name + " holds nothing."
	case !isPack && !inside && pack.Capacity > 0 && len(pack.Items) >= pack.Capacity:
		return pack.Name + " is full."
	}
	return ""
}

func (h *HUD) refusalToWear() string {
	if item := &h.drag.item; item.Fits == 0 {
		return cmp.Or(item.Name, "A spell") + " cannot be worn or wielded."
	}
	return ""
}

func (h *HUD) refusalOfQuickBar() string {
	switch d := &h.drag; {
	case d.spell.ID != 0:
		return "The quick bar is for items. Drag a spell to the spell bar."
	case !d.from.carried():
		return "The quick bar is for what you carry. Take it first."
	}
	return ""
}

// takeDragged ends the drag, so that nothing behind the place of the drop takes it too.
func (h *HUD) takeDragged() drag {
	d := h.drag
	h.drag = drag{}
	return d
}

// dropAs gives an order about the dragged item. With Shift it asks how much of a stack.
func (h *HUD) dropAs(title, word, rest string) {
	switch item := h.takeDragged().item; {
	case item.ID == 0:
	case item.Count > 1 && imgui.CurrentIO().KeyShift():
		h.askAmount(title, word, item, rest, item.Count)
	default:
		h.run("%s %v%s", word, item.ID, rest)
	}
}

// dropInPack puts the dragged item at a slot of a pack, or with 0 at its front.
func (h *HUD) dropInPack(pack world.ObjectID, slot int) {
	if slot == 0 {
		h.dropAs("Move", "move", fmt.Sprintf(" to %v", pack))
	} else {
		h.dropAs("Move", "move", fmt.Sprintf(" to %v at %d", pack, slot))
	}
}

// offerSlot makes a slot of a pack a place to drop on.
func (h *HUD) offerSlot(r ui.Rect, pack world.ObjectID, slot int, there *play.Item) {
	item := &h.drag.item
	switch {
	case !h.drag.active() || !r.Contains(imgui.MousePos()) || item.ID == there.ID && item.ID != 0:
		return
	case there.Count < there.MaxCount && there.Name == item.Name && h.drag.from.holder != onQuickBar:
		if h.dropping(r) {
			h.dropAs("Merge", "merge", fmt.Sprintf(" into %v", there.ID))
		}
	case h.droppingUnless(r, h.refusalToStow(pack)):
		h.dropInPack(pack, slot)
	}
}

// finishDrag comes after all else has had its chance to take the drop.
func (h *HUD) finishDrag(overWorld bool) {
	d := &h.drag
	if !d.active() {
		return
	}
	var drop landing
	if overWorld && d.item.ID != 0 {
		drop = h.landingInWorld()
	}
	switch {
	case !imgui.IsMouseDown(imgui.MouseButtonLeft):
		// A window that loses the focus lets go of the button too, which is no reason to drop a thing.
		if imgui.IsMouseReleased(imgui.MouseButtonLeft) && !imgui.CurrentIO().AppFocusLost() {
			h.land(drop)
		}
		h.takeDragged()
	case !d.refused:
		h.paintDragged(drop)
		d.barred = false
	}
}

func (h *HUD) paintDragged(drop landing) {
	d, r := &h.drag, ui.RectAt(imgui.MousePos().Sub(size(slotSide/2, slotSide/2)), size(slotSide, slotSide))
	refused := drop.caption != "" && drop.do == nil
	ui.Overlay("##hud dragged", h.c.Area, imgui.WindowFlagsNoInputs, func() {
		ui.ToFront()
		imgui.WindowDrawList().PushClipRectFullScreen()
		defer imgui.WindowDrawList().PopClipRect()
		if d.item.ID != 0 {
			h.paintItem(r, &d.item)
		} else {
			h.paintIcon(r.Inset(px(2)), icon{base: d.spell.Icon}, d.spell.Name)
		}
		if d.barred || refused {
			crossGlyph.paint(r, slotSide, ui.Bad)
		}
		if caption := ui.Shorten(drop.caption, 60); caption != "" {
			tag := within(ui.RectAt(ui.V(r.Max.X+px(4), r.Min.Y+px(6)), size(small.width(caption)+14, 22)), h.c.Area)
			ui.Fill(tag, glass.Alpha(0.9), 5)
			small.write(tag, centred, ink, caption)
		}
	})
}

// Dragging reports whether the pointer carries an item.
func (h *HUD) Dragging() bool { return h.drag.item.ID != 0 }
