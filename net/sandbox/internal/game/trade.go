package game

import (
	"math"
	"slices"

	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/pmath"
	"portalscope/world/spawn"
)

const (
	buyRate, sellRate = 0.5, 1.25 // of an item's value: what a vendor pays, and asks

	noSuchVendor msg.ErrorCode = 0x0038
)

// openShop comes only once the vendor has turned, and so after the end of the use.
func (h hero) openShop() {
	if vendor, t := h.nearby(h.p.Shopping); vendor != nil {
		h.showWares(vendor, t)
		h.hearFrom(vendor, t, t.Greeting)
	}
}

func (h hero) showWares(vendor *Thing, t *template) {
	m := &msg.ApproachVendor{Vendor: vendor.ID, MaxValue: math.MaxInt32, DealsInMagic: true, BuyRate: buyRate, SellRate: sellRate}
	for kind, traits := range itemTraits {
		if kind != spawn.Coin {
			m.Buys |= traits.itemType
		}
	}
	for _, class := range h.wares(t) {
		m.Wares = append(m.Wares, msg.Ware{Amount: -1, GUID: world.ObjectID(firstWareID + class), Item: new(h.classes[class].weenie(1))})
	}
	h.s.send(m)
	h.face(vendor, h.p)
}

func (g *Game) wares(t *template) (classes []int) {
	for _, s := range t.Items {
		if class := g.content.ItemIndex(s.Item); class >= 0 {
			classes = append(classes, class)
		}
	}
	return classes
}

// deal runs a purchase or a sale, and ends it as ACE does. Like ACE, it does not ask how near the vendor is.
func (h hero) deal(id world.ObjectID, trade func(*Thing, *template) (why refusal, refused bool)) {
	h.together(func() {
		why, refused, done := refusal{}, true, &msg.UseDone{}
		switch vendor, t := h.nearby(id); {
		case h.occupied():
			done.Code = msg.TooBusy
		case vendor == nil || t.Kind != spawn.Vendor:
			done.Code = noSuchVendor
		default:
			why, refused = trade(vendor, t)
		}
		if refused {
			h.refuse(h.p.ID, why)
		}
		h.s.send(done)
	})
}

// buy passes over what is not for sale, and gives no reason to one who cannot pay.
func (h hero) buy(m *msg.Buy) {
	h.deal(m.Vendor, func(vendor *Thing, t *template) (refusal, bool) {
		var bought []Item
		cost := 0
		for _, want := range m.Items {
			class := int(int64(want.GUID) - firstWareID)
			if want.Amount < 1 {
				return badAmount, true
			} else if !slices.Contains(h.wares(t), class) {
				continue
			}
			stacks, ok := h.stacks(class, int(want.Amount))
			if bought = append(bought, stacks...); !ok || len(bought) > mainPackSize {
				return cannotCarry, true
			}
			for _, item := range stacks {
				cost += max(1, pmath.Ceil(float64(sellRate*h.worth(item))-0.1))
			}
		}
		if !h.hasRoomFor(bought) {
			return cannotCarry, true
		} else if cost > h.coins() {
			return refusal{}, true
		}
		h.pay(cost)
		for _, item := range bought {
			h.receive(item)
		}
		h.sound(&h.p.Body, soundPickUp)
		h.showWares(vendor, t)
		return refusal{}, false
	})
}

var cannotCarry = refusal{text: "You have no room for that, or cannot carry it."}

func (g *Game) worth(item Item) float64 { return float64(g.class(item).item.Value * item.Count) }

// stacks makes so many of a class, unless they would be more stacks than a pack holds.
func (g *Game) stacks(class, count int) (items []Item, ok bool) {
	most := g.classes[class].item.MaxStack
	if count > most*mainPackSize {
		return nil, false
	}
	for ; count > 0; count -= most {
		items = append(items, g.newItem(class, min(count, most)))
	}
	return items, true
}

func (h hero) pay(coins int) {
	for _, item := range slices.Clone(h.c.Items) {
		if n := min(coins, item.Count); n > 0 && h.class(item).is(spawn.Coin) {
			h.consume(item.ID, n)
			coins -= n
		}
	}
}

// sell takes whole stacks, whatever amounts the request gives, as ACE does. The vendor keeps nothing.
func (h hero) sell(m *msg.Sell) {
	h.deal(m.Vendor, func(vendor *Thing, t *template) (refusal, bool) {
		var sold []Item
		price := 0
		for _, offer := range m.Items {
			switch item := h.c.item(offer.GUID); {
			case item == nil || indexOf(sold, item.ID) >= 0 || offer.Amount < 1 || int(offer.Amount) > item.Count:
			case h.worth(*item) == 0 || h.class(*item).is(spawn.Coin) || len(contentsOf(h.c.Items, item.ID)) > 0:
				h.s.send(&msg.TransientString{Text: t.Name + " will not buy the " + h.class(*item).Name + "."})
			default:
				sold, price = append(sold, *item), price+max(1, pmath.Int(float64(buyRate*h.worth(*item))+0.1))
			}
		}
		coin := slices.IndexFunc(h.classes, func(c *class) bool { return c.is(spawn.Coin) })
		if len(sold) == 0 {
			return refusal{}, true
		} else if coin < 0 {
			return refusal{text: "This world has no money."}, true
		}
		payment, ok := h.stacks(coin, price)
		if !ok || !h.hasRoomFor(payment) {
			return cannotCarry, true
		}
		for _, item := range sold {
			h.detach(h.c.item(item.ID), nil)
			h.sendLoad(h.class(item))
			h.sendPlace(item, vendor.ID, 0)
		}
		h.showWares(vendor, t)
		for _, item := range payment {
			h.receive(item)
		}
		h.sound(&h.p.Body, soundPickUp)
		return refusal{}, false
	})
}
