package play

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/pmath"
)

const (
	itemNote = msg.ItemType(0x40000) // a promissory note, which has rates of its own
	noteRate = 1.15
	// priceSlack keeps a rate such as 1.1, which no float holds exactly, from costing a coin.
	priceSlack = 0.1
	maxBought  = 100_000
)

// shop is the vendor's last offer.
type shop struct {
	At    visit
	Offer *msg.ApproachVendor
}

// Terms is how a vendor trades.
type Terms struct {
	Buys              msg.ItemType
	MaxValue          int // of one of anything that it buys; 0 or less is no limit
	BuyRate, SellRate float32
}

func worth(item Item, n int, rate float32) float64 {
	value := float64(rate * float32(item.Value*n/max(item.Count, 1)))
	if value > 0 {
		return min(value, math.MaxInt32)
	}
	return 0
}

// Price is what the vendor asks for n of a ware.
func (t Terms) Price(ware Item, n int) int {
	if ware.Type == itemNote {
		t.SellRate = noteRate
	}
	price := func(n int) int { return max(pmath.Ceil(worth(ware, n, t.SellRate)-priceSlack), 1) }
	stack := max(ware.MaxCount, 1) // each stack is rounded by itself
	total := n / stack * price(stack)
	if n%stack > 0 {
		total += price(n % stack)
	}
	return total
}

// Pays is what the vendor gives for n of an item, or 0 if it will not buy it.
func (t Terms) Pays(item Item, n int) int {
	switch {
	case item.Type&t.Buys == 0 || item.Value < 1:
		return 0
	case item.Type == itemNote:
		t.BuyRate = 1
	case t.MaxValue > 0 && item.Value/max(item.Count, 1) > t.MaxValue:
		return 0
	}
	return max(pmath.Int(worth(item, n, t.BuyRate)+priceSlack), 1)
}

func (s shop) wares(r *Rules) (wares []Ware) {
	if s.Offer == nil {
		return nil
	}
	for _, ware := range s.Offer.Wares {
		if ware.Item != nil {
			one := r.itemOf(ware.GUID, ware.Item)
			one.Value, one.Burden, one.Count = one.Value/one.Count, one.Burden/one.Count, 1
			wares = append(wares, Ware{one, int(ware.Amount)})
		}
	}
	return wares
}

func (s shop) ware(id world.ObjectID) *msg.Ware {
	if s.Offer != nil {
		if i := slices.IndexFunc(s.Offer.Wares, func(w msg.Ware) bool { return w.GUID == id && w.Item != nil }); i >= 0 {
			return &s.Offer.Wares[i]
		}
	}
	return nil
}

func (g *Game) hearShop(m msg.Message) {
	if m, ok := m.(*msg.ApproachVendor); ok {
		if g.Open.ID != 0 {
			g.closeContainer() // ACE remembers one or the other, and would no longer find its contents
		}
		g.Shop, g.stale = shop{g.visiting(m.Vendor), m}, g.stale|items
	}
}

func (g *Game) describeShop() Vendor {
	offer := g.Shop.Offer
	if offer == nil {
		return Vendor{}
	}
	v := Vendor{
		ID: offer.Vendor, Name: g.weenie(offer.Vendor).Name, Wares: g.Shop.wares(g.rules), Currency: cmp.Or(offer.CurrencyName, "pyreals"),
		Terms: Terms{Buys: offer.Buys, MaxValue: int(offer.MaxValue), BuyRate: offer.BuyRate, SellRate: offer.SellRate},
	}
	v.Count = len(v.Wares)
	for _, item := range g.itemsIn(inPacks) {
		if offer.Currency == 0 && item.Type&itemMoney != 0 || offer.Currency != 0 && g.weenie(item.ID).WCID == offer.Currency {
			v.Funds += item.Count
		}
	}
	return v
}

var errNoShop = errors.New("no shop is open; use a vendor first")

func (g *Game) buy(o Order) error {
	v := g.describeShop()
	if v.ID == 0 {
		return errNoShop
	}
	item, err := g.find(o.What, v.Name+" sells nothing", inShop)
	if err != nil {
		return err
	}
	n, stock := cmp.Or(o.Count, 1), int(g.Shop.ware(item.ID).Amount)
	switch {
	case n < 0 || n > maxBought:
		return fmt.Errorf("at most %d of anything can be bought at once", maxBought)
	case stock >= 0 && n > stock:
		return fmt.Errorf("%s has only %d of %s", v.Name, stock, item.Name)
	case v.Terms.Price(item, n) > v.Funds:
		return fmt.Errorf("that costs %d %s, and the player has %d", v.Terms.Price(item, n), v.Currency, v.Funds)
	}
	wanted := []msg.ItemAmount{{Amount: int32(n), GUID: item.ID}}
	return g.request(&msg.Buy{Vendor: v.ID, Items: wanted, Currency: g.Shop.Offer.Currency}, step{Awaits: useDone})
}

func (g *Game) sell(o Order) error {
	v := g.describeShop()
	if v.ID == 0 {
		return errNoShop
	}
	item, err := g.findOwned(o.What, owned...)
	if err != nil {
		return err
	}
	// A vendor takes the whole of a stack, whatever amount is named, so a part is split off first.
	all := g.itemsIn(inPacks)
	if i := slices.IndexFunc(all, func(part Item) bool { return part.Count == o.Count && g.stacksWith(item, part) }); i >= 0 && item.Count != o.Count {
		item = all[i]
	}
	n, err := amount(o, item)
	switch {
	case err != nil:
		return err
	case v.Terms.Pays(item, n) == 0:
		return fmt.Errorf("%s does not buy %s", v.Name, item.Name)
	case n < item.Count:
		err := g.stow(item, n)
		g.Work.Step.Again = true
		return err
	}
	return g.request(&msg.Sell{Vendor: v.ID, Items: []msg.ItemAmount{{Amount: int32(n), GUID: item.ID}}}, step{Awaits: useDone})
}
