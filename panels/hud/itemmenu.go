package hud

import (
	"fmt"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/play"
	"portalscope/net/msg"
	"portalscope/panels/ui"
)

// itemMenu is what a right click on an item opens.
type itemMenu struct {
	item    play.Item
	from    source
	opening bool
	shown   bool
	closing bool
}

func (h *HUD) drawItemMenu() {
	m := &h.itemMenu
	if m.opening {
		m.opening = false
		imgui.OpenPopupStr("item")
	}
	onGlass(func() {
		if m.shown = imgui.BeginPopup("item"); !m.shown {
			return
		}
		if m.closing {
			imgui.CloseCurrentPopup()
		}
		strong.with(func() { ui.Colored(gold, elide(itemTitle(&m.item), px(260))) })
		imgui.PushStyleVarY(imgui.StyleVarItemSpacing, px(9))
		imgui.Spacing()
		h.offerChoices(m.item, m.from)
		imgui.PopStyleVar()
		imgui.EndPopup()
	})
}

func (h *HUD) offerChoices(item play.Item, from source) {
	offer := func(when bool, title, format string, args ...any) {
		if when && ui.Choice(title, false) {
			h.run(format, args...)
		}
	}
	target, carried := &h.now.Target, from.carried()
	other := carried && target.ID != 0 && target.ID != item.ID && target.ID != h.now.Player.ID
	name := ui.Shorten(target.Name, 30)

	offer(!carried, "Take", "take %v", item.ID)
	offer(carried && item.Fits == 0 && !item.NeedsTarget, "Use", "use %v", item.ID)
	offer(carried && item.NeedsTarget, "Use on…", "point %v", item.ID)
	offer(carried && item.NeedsTarget && item.Suits(msg.ItemCreature), "Use on yourself", "use %v on me", item.ID)
	offer(other && item.NeedsTarget && item.Type&msg.ItemManaStone == 0, "Use on "+name, "use %v on %v", item.ID, target.ID)
	offer(item.Fits != 0 && item.WornAt == 0, "Equip", "equip %v", item.ID)
	offer(item.WornAt != 0, "Unequip", "unequip %v", item.ID)
	offer(true, "Examine", "examine %v", item.ID)
	if item.Count > 1 && ui.Choice("Split", false) {
		h.askSplit(item)
	}
	free := slices.IndexFunc(h.now.Inventory.Quick, func(slot play.Item) bool { return slot.ID == 0 })
	there := slices.IndexFunc(h.now.Inventory.Quick, func(slot play.Item) bool { return slot.ID == item.ID })
	offer(carried && there < 0 && free >= 0, "Put on the quick bar", "quick %d %v", free+1, item.ID)
	offer(there >= 0, "Take off the quick bar", "quick %d none", there+1)
	offer(other && target.Creature, "Give to "+name, "give %v to %v", item.ID, target.ID)
	if pays := h.now.Vendor.Terms.Pays(item, item.Count); carried && pays > 0 {
		offer(true, "Put on the list to sell", "shoplist sell %v", item.ID)
		if ui.Choice("Sell for "+grouped(pays)+"…", false) {
			h.askToSell(item, pays)
		}
	}
	offer(carried && item.Unsalvageable() == nil && h.carriesUst(), "Put on the list to salvage", "salvagelist add %v", item.ID)
	offer(carried, "Drop", "drop %v", item.ID)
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
