package hud

import (
	"fmt"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/app/play"
	"portalscope/panels/ui"
	"portalscope/world"
)

func init() {
	register(kind{
		Name: "vendor", New: func() view { return new(shop) }, Order: 50, Place: onRight,
		Subject: func(now *frame.Snapshot) world.ObjectID { return now.Vendor.ID }, BringsInventory: true,
	})
}

type shopTab int

const (
	buying shopTab = iota
	selling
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
}

func (s *shop) forget() { *s = shop{} }

// receive puts the dragged item on the counter. Selling it takes one more click, since that cannot be undone.
func (s *shop) receive(h *HUD) {
	item := h.takeDragged().item
	if v := &h.now.Vendor; v.Terms.Pays(item, item.Count) == 0 {
		h.Notify(fmt.Sprintf("%s does not buy %s.", v.Name, item.Name))
	} else {
		*s = shop{vendor: v.ID, tab: selling, chosen: item.ID, amount: item.Count}
	}
}

// goods are the rows of the tab. What the player could sell has its count as its stock.
func (s *shop) goods(h *HUD) (goods []play.Ware) {
	v, inv := &h.now.Vendor, &h.now.Inventory
	if s.tab == buying {
		return slices.DeleteFunc(slices.Clone(v.Wares), func(w play.Ware) bool { return !matches(w.Name, s.search) })
	}
	for _, item := range append(play.Contents(inv.Packs), inv.Equipped...) {
		offered := item.WornAt == 0 || item.ID == s.chosen
		if offered && v.Terms.Pays(item, item.Count) > 0 && matches(item.Name, s.search) {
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
	return h.now.Vendor.Name, ui.V(paneWidth(), 9*slotPitch()+px(48))
}

func (s *shop) draw(h *HUD, r ui.Rect) {
	if s.vendor != h.now.Vendor.ID {
		*s = shop{vendor: h.now.Vendor.ID}
	}
	if h.drag.from.carried() && h.dropping(r) {
		s.receive(h)
	}
	top := cutTop(&r, 28)
	searchField(cutRight(&top, 140), "Find", &s.search)
	cutRight(&top, 10)
	if tabs(top, &s.tab, "Wares", "Your goods") {
		s.chosen = 0
	}
	cutTop(&r, 6)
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
	small.write(cutTop(&r, 30), flushRight, gold, fmt.Sprintf("You have %s %s", grouped(v.Funds), v.Currency))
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
	amountField(cutRight(&r, 62), &s.amount, most)
	cutRight(&r, 6)
	plain.write(r, flushLeft, ink, ware.Name)
	price := s.priceOf(h, ware.Item, s.amount)
	if s.tab == selling {
		if captioned("Sell", "Sell for "+grouped(price), deal, leading, "") {
			h.run("sell %d %v", s.amount, ware.ID)
		}
	} else if captioned("Buy", "Buy for "+grouped(price), deal, leading.onlyIf(price <= v.Funds), "") {
		h.run("buy %d %v", s.amount, ware.ID)
	}
}
