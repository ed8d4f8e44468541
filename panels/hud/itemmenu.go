package hud

import (
	"fmt"
	"slices"

	"portalscope/app/play"
	"portalscope/net/msg"
	"portalscope/panels/ui"
)

func (h *HUD) openItemMenu(item play.Item, from source) {
	h.openPopup(itemTitle(&item), func() { h.offerChoices(item, from) })
}

func (h *HUD) offerChoices(item play.Item, from source) {
	target, carried := &h.now.Target, from.carried()
	other := carried && target.ID != 0 && target.ID != item.ID && target.ID != h.now.Player.ID
	name := ui.Shorten(target.Name, 30)

	h.offer(carried && h.now.Trade.Open && !h.onOffer(item.ID), "Offer in the trade", "offer %v", item.ID)
	h.offer(!carried, "Take", "take %v", item.ID)
	h.offer(carried && item.Fits == 0 && !item.NeedsTarget, "Use", "use %v", item.ID)
	h.offer(carried && item.NeedsTarget, "Use on…", "point %v", item.ID)
	h.offer(carried && item.NeedsTarget && item.Suits(msg.ItemCreature), "Use on yourself", "use %v on me", item.ID)
	h.offer(other && item.NeedsTarget && item.Type&msg.ItemManaStone == 0, "Use on "+name, "use %v on %v", item.ID, target.ID)
	h.offer(item.Fits != 0 && item.WornAt == 0, "Equip", "equip %v", item.ID)
	h.offer(item.WornAt != 0, "Unequip", "unequip %v", item.ID)
	h.offer(true, "Examine", "examine %v", item.ID)
	if item.Count > 1 && ui.Choice("Split", false) {
		h.askSplit(item)
	}
	free := slices.IndexFunc(h.now.Inventory.Quick, func(slot play.Item) bool { return slot.ID == 0 })
	there := slices.IndexFunc(h.now.Inventory.Quick, func(slot play.Item) bool { return slot.ID == item.ID })
	h.offer(carried && there < 0 && free >= 0, "Put on the quick bar", "quick %d %v", free+1, item.ID)
	h.offer(there >= 0, "Take off the quick bar", "quick %d none", there+1)
	if other && target.Creature {
		h.offerParting(item, "Give to "+name, fmt.Sprintf("give %v to %v", item.ID, target.ID))
	}
	if pays := h.now.Vendor.Terms.Pays(item, item.Count); carried && pays > 0 {
		h.offer(true, "Put on the list to sell", "shoplist sell %v", item.ID)
		if ui.Choice("Sell for "+grouped(pays)+"…", false) {
			h.askToSell(item, pays)
		}
	}
	h.offer(carried && item.Unsalvageable() == nil && h.carriesUst(), "Put on the list to salvage", "salvagelist add %v", item.ID)
	if carried {
		h.offerParting(item, "Drop", fmt.Sprint("drop ", item.ID))
	}
}

// offerParting is a choice by which the item leaves the player. It asks first about one that is equipped.
func (h *HUD) offerParting(item play.Item, title, line string) {
	if item.WornAt == 0 {
		if ui.Choice(title, false) {
			h.c.Run(line)
		}
	} else if ui.Choice(title+"…", false) {
		h.askToConfirm(title, "You have "+itemTitle(&item)+" equipped. Part with it?", line)
	}
}

func (h *HUD) carriesUst() bool {
	return slices.ContainsFunc(play.Contents(h.now.Inventory.Packs), func(item play.Item) bool { return item.Type&msg.ItemSalvager != 0 })
}

func (h *HUD) askToSell(item play.Item, pays int) {
	text := fmt.Sprintf("Sell %s for %s?", itemTitle(&item), grouped(pays))
	if item.WornAt != 0 {
		text += " You have it equipped."
	}
	h.askToConfirm("Sell it", text, fmt.Sprint("sell ", item.ID))
}
