package hud

import (
	"fmt"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/app/play"
	"portalscope/panels/ui"
	"portalscope/world"
	"portalscope/world/kit/slice"
)

func init() {
	register(kind{
		Name: "vendor", New: func() view { return new(shop) }, Order: 50, Place: onLeft, // since beside the inventory it would hide the vendor
		Subject: func(now *frame.Snapshot) world.ObjectID { return now.Vendor.ID }, BringsInventory: true,
	})
}

type shopTab int

const (
	buying shopTab = iota
	selling
	dealing
)

// mostBought is of a ware that has no limit. A larger order is a slip of the finger.
const mostBought = 25_000

// shop is the deal that is being put together.
type shop struct {
	vendor world.ObjectID
	tab    shopTab
	search string
	chosen world.ObjectID
	amount int
	// The lists as last drawn. A change that was not made here, as by /fillcomps, brings them to the front.
	cost, pay int
	listing   bool
}

func (s *shop) forget() { *s = shop{} }

func (*shop) refusal(h *HUD) string {
	item, v := h.drag.item, &h.now.Vendor
	switch {
	case !h.drag.from.carried():
		return "Only what you carry can be sold."
	case v.Terms.Pays(item, item.Count) == 0:
		return fmt.Sprintf("%s does not buy %s.", v.Name, item.Name)
	}
	return ""
}

// receive puts the dragged item on the list. Selling it takes one more click, since that cannot be undone.
func (s *shop) receive(h *HUD) {
	s.tab = dealing
	h.dropAs("List", "shoplist sell", "")
}

// goods are the rows of the tab. What the player could sell has its count as its stock.
func (s *shop) goods(h *HUD) (goods []play.Ware) {
	v, inv := &h.now.Vendor, &h.now.Inventory
	if s.tab == buying {
		return slices.DeleteFunc(slices.Clone(v.Wares), func(w play.Ware) bool { return !matches(w.Name, s.search) })
	}
	for _, item := range play.Contents(inv.Packs) {
		if v.Terms.Pays(item, item.Count) > 0 && matches(item.Name, s.search) {
			goods = append(goods, play.Ware{Item: item, Stock: item.Count})
		}
	}
	return goods
}

func (s *shop) priceOf(h *HUD, item play.Item, n int) int {
	if s.tab == buying {
		return h.now.Vendor.Terms.Price(item, n)
	}
	return h.now.Vendor.Terms.Pays(item, n)
}

func (*shop) measure(h *HUD) (string, imgui.Vec2) {
	return h.now.Vendor.Name, ui.V(paneWidth(), h.betweenFixtures(9*slotPitch()+px(48), 0))
}

func (s *shop) draw(h *HUD, r ui.Rect) {
	if s.vendor != h.now.Vendor.ID {
		*s = shop{vendor: h.now.Vendor.ID}
	}
	h.offerDrop(r, s)
	lists := &h.now.Shopping
	if lists.Cost != s.cost || lists.Pay != s.pay {
		if !s.listing && (lists.Cost > s.cost || lists.Pay > s.pay) {
			s.tab = dealing
		}
		s.cost, s.pay, s.listing = lists.Cost, lists.Pay, false
	}
	top := cutTop(&r, 28)
	searchField(cutRight(&top, 90), "Find", &s.search)
	cutRight(&top, 6)
	if tabs(top, &s.tab, "Wares", "Your goods", "Deal") {
		s.chosen = 0
	}
	if lines := lists.Buying + lists.Selling; lines > 0 {
		tiny.write(column(top, 2, 3), flushRight, gold, fmt.Sprint(lines))
	}
	cutTop(&r, 6)
	if s.tab == dealing {
		h.drawDeal(r)
		return
	}
	goods := s.goods(h)
	s.drawCounter(h, cutBottom(&r, 60), goods)
	cutBottom(&r, 4)
	switch {
	case len(goods) > 0:
		rows(fmt.Sprint("goods ", s.tab), r, len(goods), px(slotSide), func(i int, row ui.Rect) { s.drawWare(h, row, &goods[i]) })
	case s.search != "":
		nothing(r, "Nothing has that name.")
	case s.tab == buying:
		nothing(r, "Sold out.")
	default:
		nothing(r, "You carry nothing that is wanted here.")
	}
}

func (s *shop) drawWare(h *HUD, r ui.Rect, ware *play.Ware) {
	lot := 1
	if s.tab == selling {
		lot = ware.Count
	}
	t := sense("ware", r)
	ui.Name("ware " + ware.Name)
	paintRow(r, t, s.chosen == ware.ID)
	switch {
	case t.Twice && s.tab == buying:
		h.run("buy %v", ware.ID)
	case t.Clicked:
		s.chosen, s.amount = ware.ID, lot
	case t.Asked:
		h.run("examine %v", ware.ID)
	case t.Hovered && !h.drag.active():
		card(ware.Name, itemFacts(&ware.Item), "Right-click to examine it.")
	}
	h.paintItem(cutLeft(&r, slotSide), &ware.Item)
	cutLeft(&r, 6)
	cutRight(&r, 6)
	price, color := s.priceOf(h, ware.Item, lot), gold
	if s.tab == buying && price > h.now.Vendor.Funds {
		color = ui.Bad
	}
	label.write(cutRight(&r, label.width(grouped(price))+8), flushRight, color, grouped(price))
	if stock := fmt.Sprint(ware.Stock, " left"); s.tab == buying && ware.Stock >= 0 {
		small.write(cutRight(&r, small.width(stock)+8), flushRight, faded, stock)
	}
	plain.write(r, flushLeft, ink, ware.Name)
}

func (s *shop) drawCounter(h *HUD, r ui.Rect, goods []play.Ware) {
	v := &h.now.Vendor
	rule(r)
	line, funds := cutTop(&r, 30), fmt.Sprintf("You have %s %s", grouped(v.Funds), v.Currency)
	small.write(cutRight(&line, small.width(funds)+6), flushRight, gold, funds)
	i := slices.IndexFunc(goods, func(w play.Ware) bool { return w.ID == s.chosen })
	if i < 0 {
		small.write(r, flushLeft, faded, "Choose from the list, or drag something here to sell it.")
		return
	}
	ware, most := &goods[i], mostBought
	if ware.Stock >= 0 {
		most = ware.Stock
	}
	deal := cutRight(&r, 124)
	cutRight(&r, 6)
	amountField(cutLeft(&r, 62), &s.amount, most)
	cutLeft(&r, 6)
	plain.write(line, flushLeft, ink, ware.Name)
	if button("Add to the deal", r, ordinary, "Lists it, to buy and sell many things at once") {
		s.listing = true
		h.run("shoplist %s %d %v", [...]string{buying: "buy", selling: "sell"}[s.tab], s.amount, ware.ID)
	}
	price := s.priceOf(h, ware.Item, s.amount)
	if s.tab == selling {
		if captioned("Sell", "Sell for "+grouped(price), deal, leading, "") {
			h.run("sell %d %v", s.amount, ware.ID)
		}
	} else if captioned("Buy", "Buy for "+grouped(price), deal, leading.onlyIf(price <= v.Funds), "") {
		h.run("buy %d %v", s.amount, ware.ID)
	}
}

// drawDeal is both lists, and what they come to.
func (h *HUD) drawDeal(r ui.Rect) {
	lists, v := &h.now.Shopping, &h.now.Vendor
	lots, footer := slices.Concat(lists.ToSell, lists.ToBuy), cutBottom(&r, 60)
	rule(footer)
	totals := cutTop(&footer, 30)
	small.write(totals, flushLeft, ink, fmt.Sprintf("Get %s, pay %s", grouped(lists.Pay), grouped(lists.Cost)))
	color := gold
	if len(lots) > 0 && !lists.Affordable {
		color = ui.Bad
	}
	small.write(totals, flushRight, color, fmt.Sprintf("You have %s %s", grouped(v.Funds), v.Currency))
	if button("Clear", cutLeft(&footer, 70), ordinary.onlyIf(len(lots) > 0), "") {
		h.run("shoplist clear")
	}
	if button("Make the deal", cutRight(&footer, 150), leading.onlyIf(lists.Affordable), "Sells the one list, and then buys the other") {
		h.makeDeal()
	}
	if len(lots) == 0 {
		nothing(r, "Add wares, or drag things here to sell.")
		return
	}
	cutBottom(&r, 4)
	rows("deal", r, len(lots), px(slotSide), func(i int, row ui.Rect) {
		lot := &lots[i]
		note, color := "pay "+grouped(lot.Price), gold
		if i < len(lists.ToSell) {
			note, color = "get "+grouped(lot.Price), ui.Good
		}
		if lot.WornAt != 0 {
			note, color = "equipped, "+note, ui.Warn
		}
		if h.drawListed(row, &lot.Item, lot.String(), note, color) {
			h.run("shoplist remove %v", lot.ID)
		}
	})
}

func (h *HUD) makeDeal() {
	worn := slice.Filter(h.now.Shopping.ToSell, func(lot play.Lot) bool { return lot.WornAt != 0 })
	if len(worn) == 0 {
		h.run("deal")
		return
	}
	h.askToConfirm("Sell it", "The deal sells what you have equipped: "+strings.Join(slice.Map(worn, play.Lot.String), ", ")+".", "deal")
}
