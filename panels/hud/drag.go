package hud

import (
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/app/play"
	"portalscope/net/msg"
	"portalscope/panels/ui"
	"portalscope/world"
)

// drag is the item or the spell that the pointer carries.
type drag struct {
	item  play.Item
	from  source
	spell play.Spell
	// refused keeps a drag that was called off from starting again while the button is still down.
	refused bool
}

func (d *drag) active() bool { return d.item.ID != 0 || d.spell.ID != 0 || d.refused }

// dropping lights an area of the current window while something is carried over it, and
// reports when that is let go there.
func (h *HUD) dropping(r ui.Rect) bool {
	const through = imgui.HoveredFlagsAllowWhenBlockedByActiveItem | imgui.HoveredFlagsChildWindows
	if !h.drag.active() || h.drag.refused || !imgui.IsMouseHoveringRect(r.Min, r.Max) || !imgui.IsWindowHoveredV(through) {
		return false
	}
	stroke(r, ui.Good, 4)
	return imgui.IsMouseReleased(imgui.MouseButtonLeft)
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
	switch {
	case h.drag.from.holder == onQuickBar || h.drag.item.ID == pack:
	case slot == 0:
		h.dropAs("Move", "move", fmt.Sprintf(" to %v", pack))
	default:
		h.dropAs("Move", "move", fmt.Sprintf(" to %v at %d", pack, slot))
	}
}

func (h *HUD) dropOnSlot(pack world.ObjectID, slot int, there *play.Item) {
	switch item := &h.drag.item; {
	case item.ID == there.ID || h.drag.from.holder == onQuickBar:
		h.takeDragged()
	case there.Count < there.MaxCount && there.Name == item.Name:
		h.dropAs("Merge", "merge", fmt.Sprintf(" into %v", there.ID))
	default:
		h.dropInPack(pack, slot)
	}
}

func (h *HUD) dropOnQuickBar(slot int) {
	switch d := h.takeDragged(); {
	case d.spell.ID != 0:
		h.Notify("The quick bar is for items. Drag a spell to the spell bar.")
	case !d.from.carried():
		h.Notify("The quick bar is for what you carry. Take it first.")
	default:
		h.run("quick %d %v", slot, d.item.ID)
	}
}

func (h *HUD) dropOnSpellBar() {
	if spell := h.takeDragged().spell; spell.ID != 0 {
		h.run("spellbar add %d", spell.ID)
	} else {
		h.Notify("The spell bar is for spells. Drag an item to the quick bar.")
	}
}

// dropOnWorld hands the item to a creature, uses it on a thing, or else puts it on the ground.
func (h *HUD) dropOnWorld() {
	d, o := &h.drag, h.now.Entities.Find(h.c.Pointed)
	if !d.from.carried() {
		return
	}
	switch open := h.receiverOf(o); {
	case d.from.holder == onQuickBar:
		h.run("quick %d none", d.from.slot)
	case open != nil:
		open.receive(h)
	case o != nil && o.Type&msg.ItemCreature != 0:
		h.dropAs("Give", "give", fmt.Sprintf(" to %v", o.ID))
	case o != nil && d.item.NeedsTarget:
		h.run("use %v on %v", d.item.ID, o.ID)
	default:
		h.dropAs("Drop", "drop", "")
	}
}

// receiverOf is the view that takes what is dropped on an object, if any does.
func (h *HUD) receiverOf(o *frame.Object) receiver {
	for _, p := range h.panes {
		if v, ok := p.view.(receiver); ok && o != nil && o.ID == p.subject {
			return v
		}
	}
	return nil
}

// finishDrag comes after all else has had its chance to take the drop.
func (h *HUD) finishDrag(overWorld bool) {
	d := &h.drag
	switch {
	case !d.active():
	case !imgui.IsMouseDown(imgui.MouseButtonLeft):
		// A window that loses the focus lets go of the button too, which is no reason to drop a thing.
		if overWorld && imgui.IsMouseReleased(imgui.MouseButtonLeft) && !imgui.CurrentIO().AppFocusLost() {
			h.dropOnWorld()
		}
		h.takeDragged()
	case !d.refused:
		r := ui.RectAt(imgui.MousePos().Sub(size(slotSide/2, slotSide/2)), size(slotSide, slotSide))
		ui.Overlay("##hud dragged", r, imgui.WindowFlagsNoInputs, func() {
			ui.ToFront()
			if d.item.ID != 0 {
				h.paintItem(r, &d.item)
			} else {
				h.paintIcon(r.Inset(px(2)), icon{base: d.spell.Icon}, d.spell.Name)
			}
		})
	}
}
