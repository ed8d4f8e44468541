package hud

import (
	"cmp"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/app/play"
	"portalscope/panels/ui"
	"portalscope/world"
	"portalscope/world/kit/slice"
)

func init() {
	register(kind{Name: "trade", New: func() view { return trade{} }, Order: 45, Subject: tradePartner, BringsInventory: true})
}

// tradePartner is the player in a capture that has yet to name the other.
func tradePartner(now *frame.Snapshot) world.ObjectID {
	if !now.Trade.Open {
		return 0
	}
	return cmp.Or(now.Trade.PartnerID, now.Player.ID)
}

// trade is the two offers, side by side. They are lists and not grids, since a cheat's item has the icon of the real one.
type trade struct{}

const offerPitch = slotSide + 2

// swapGlyph marks a carried item that is on offer.
var swapGlyph = glyph{{2, 5, 14, 5}, {11, 2, 14, 5, 11, 8}, {14, 11, 2, 11}, {5, 8, 2, 11, 5, 14}}

func (trade) measure(h *HUD) (string, imgui.Vec2) {
	return "Trade with " + partnerName(h.now), size(440, 5*offerPitch+122)
}

func partnerName(now *frame.Snapshot) string { return cmp.Or(now.Trade.Partner, "another player") }

func (h *HUD) onOffer(id world.ObjectID) bool {
	return slices.ContainsFunc(h.now.Trade.Offered, func(item play.Item) bool { return item.ID == id })
}

func (trade) refusal(h *HUD) string {
	switch d := &h.drag; {
	case d.item.ID == 0 || !d.from.carried():
		return "Only what you carry can be offered."
	case h.onOffer(d.item.ID):
		return "That is on offer already."
	}
	return ""
}

func (trade) receive(h *HUD) { h.dropAs("Offer", "offer", "") }

// landingInNewTrade opens a trade, with the dragged item in it.
func (h *HUD) landingInNewTrade(partner *frame.Object) landing {
	if h.now.Trade.Open {
		return landing{caption: "Close the trade with " + partnerName(h.now) + " first."}
	}
	return landing{"Trade with " + partner.Name, func() {
		h.run("trade %v", partner.ID)
		trade{}.receive(h)
	}}
}

func (v trade) draw(h *HUD, r ui.Rect) {
	t := &h.now.Trade
	h.drawTradeButtons(cutBottom(&r, 28))
	color, note := tradeNote(t)
	small.write(cutBottom(&r, 30), flushLeft, color, note)
	h.drawOffer(column(r, 0, 2), "You", t.Offered, t.Accepted, "Drag items here.")
	h.drawOffer(column(r, 1, 2), partnerName(h.now), t.PartnerOffered, t.PartnerAccepted, "Nothing yet.")
	h.offerDrop(r, v)
}

func tradeNote(t *play.Trade) (ui.Color, string) {
	switch {
	case t.Lapsed && !t.Accepted:
		return ui.Warn, "The trade has changed. Look it over, and accept it again."
	case t.Accepted:
		return faded, "Waiting for the other to accept."
	case t.PartnerAccepted:
		return gold, "The items change hands as soon as you accept."
	}
	return faded, "Click an item to examine it. Nothing moves until both accept."
}

func (h *HUD) drawTradeButtons(r ui.Rect) {
	t := &h.now.Trade
	offered, main := t.Mine+t.Theirs > 0, cutRight(&r, 150)
	if t.Accepted {
		if button("Take it back", main, ordinary, "Withdraws your acceptance") {
			h.run("decline")
		}
	} else if button("Accept", main, leading.onlyIf(offered && !t.Fresh), "") { // a click that was on its way must not accept a change
		h.run("accept")
	}
	if button("Clear", cutLeft(&r, 70), ordinary.onlyIf(offered), "Empties both sides") {
		h.run("unoffer")
	}
}

func (h *HUD) drawOffer(r ui.Rect, who string, items []play.Item, accepted bool, ifEmpty string) {
	imgui.PushIDInt(int32(r.Min.X))
	defer imgui.PopID()
	ui.Fill(r, well, 5)
	if accepted {
		stroke(r, ui.Good, 5)
	}
	r = r.Inset(px(6))
	title := cutTop(&r, 22)
	if accepted {
		state := cutRight(&title, small.width("Accepted"))
		ui.NameArea(who+" accepted", state)
		small.write(state, flushRight, ui.Good, "Accepted")
		tickGlyph.paint(cutRight(&title, 18), 13, ui.Good)
	}
	strong.write(title, flushLeft, ink, who)
	if len(items) == 0 {
		nothing(r, ifEmpty)
		return
	}
	value, burden := slice.Sum(items, func(i play.Item) int { return i.Value }), slice.Sum(items, func(i play.Item) int { return i.Burden })
	tiny.write(cutBottom(&r, 18), flushLeft, faded, ui.Count(len(items), "item")+", value "+grouped(value)+", burden "+grouped(burden))
	rows("offer of "+who, r, len(items), px(offerPitch), func(i int, row ui.Rect) { h.drawOffered(row, &items[i]) })
}

func (h *HUD) drawOffered(r ui.Rect, item *play.Item) {
	t := sense("offered", r)
	ui.Name("offered " + item.Name)
	paintRow(r, t, false)
	if t.Clicked || t.Asked {
		h.run("examine %v", item.ID)
	} else if t.Hovered && !h.drag.active() {
		card(itemTitle(item), itemFacts(item), "Click to examine it.")
	}
	h.paintItem(placed(cutLeft(&r, slotSide), middle, size(slotSide, slotSide)), item)
	cutLeft(&r, 6)
	r = placed(r, middle, ui.V(r.Width(), px(32)))
	plain.write(cutTop(&r, 18), flushLeft, ink, itemTitle(item))
	tiny.write(r, flushLeft, faded, "Value "+grouped(item.Value))
}
