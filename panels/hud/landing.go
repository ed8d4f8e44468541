package hud

import (
	"fmt"

	"portalscope/app/frame"
	"portalscope/net/msg"
)

// landing is what letting go of the dragged item over the picture would do. The pointer says so beforehand.
type landing struct {
	caption string
	do      func() // nil if the caption is a refusal, or there is none
}

func (h *HUD) land(l landing) {
	if l.do != nil {
		l.do()
	} else if l.caption != "" {
		h.Notify(l.caption)
	}
}

func (h *HUD) byLine(caption, format string, args ...any) landing {
	return landing{caption, func() { h.run(format, args...) }}
}

func (h *HUD) takingUp() landing {
	return landing{"Pick up", func() { h.dropAs("Take", "take", "") }}
}

// landingInWorld hands the item to a creature, uses it on a thing, or else puts it on the ground.
func (h *HUD) landingInWorld() landing {
	d, o := &h.drag, h.now.Entities.Find(h.c.Pointed)
	switch open := h.receiverOf(o); {
	case d.from.holder == onQuickBar:
		return h.byLine("Take off the quick bar", "quick %d none", d.from.slot)
	case o != nil && o.ID == h.now.Player.ID:
		return h.landingOnSelf()
	case d.from.holder == onGround && h.c.Pointed != d.item.ID:
		return h.takingUp()
	case !d.from.carried():
		return landing{}
	case open != nil && refusalOf(h, open) != "":
		return landing{caption: refusalOf(h, open)}
	case open != nil && o.Type&msg.ItemCreature != 0:
		return landing{"Offer to " + o.Name, func() { open.receive(h) }}
	case open != nil:
		return landing{"Put in " + o.Name, func() { open.receive(h) }}
	case h.personAt(h.c.Pointed).id != 0 && h.option(msg.OptionDragToTrade).On:
		return h.landingInNewTrade(o)
	case o != nil && o.Type&msg.ItemCreature != 0:
		return landing{"Give to " + o.Name, func() { h.dropAs("Give", "give", fmt.Sprintf(" to %v", o.ID)) }}
	case o != nil && d.item.NeedsTarget:
		return h.byLine("Use on "+o.Name, "use %v on %v", d.item.ID, o.ID)
	}
	return landing{"Drop on the ground", func() { h.dropAs("Drop", "drop", "") }}
}

// landingOnSelf puts the item on, or uses it on the player, or else picks it up. Nothing falls to the ground there.
func (h *HUD) landingOnSelf() landing {
	switch item := &h.drag.item; {
	case item.WornAt != 0:
		return landing{caption: item.Name + " is already equipped."}
	case item.Fits != 0 && h.drag.from.holder != onGround: // what lies behind the body starts out over it
		return h.byLine("Equip", "equip %v", item.ID)
	case !h.drag.from.carried():
		return h.takingUp()
	case item.NeedsTarget && item.Suits(msg.ItemCreature):
		return h.byLine("Use on yourself", "use %v on me", item.ID)
	}
	return landing{caption: h.refusalToWear()}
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
