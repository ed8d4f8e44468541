package play

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"portalscope/app/internal/feature"
	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/kit/slice"
	"portalscope/world/pmath"
)

const (
	noteRate = 1.15 // of a promissory note, whatever the vendor's own
	// priceSlack keeps a rate such as 1.1, which no float holds exactly, from costing a coin.
	priceSlack = 0.1
	maxBought  = 100_000
)

// The verbs of a shop.
const (
	Buy  Verb = "buy"  // Count of What
	Sell Verb = "sell" // Count of What
)

// Vendor is the shop that is open, if ID is not 0.
type Vendor struct {
	ID    world.ObjectID `json:"id" doc:"Whose shop is open, or 0"`
	Name  string         `json:"name" doc:"The vendor's name"`
	Count int            `json:"count" doc:"Of its wares"`
	Funds int            `json:"funds" doc:"What the player has of its currency"`

	Currency string `json:"-"`
	Wares    []Ware `json:"-"`
	Terms    Terms  `json:"-"`
}

// Ware is one of something for sale. Terms.Price gives its price.
type Ware struct {
	Item
	Stock int // -1 for no limit
}

// shop is the vendor's last offer.
type shop struct {
	At    visit
	Offer *msg.ApproachVendor
	Sale  *asked // a pointer, since release 0.1.0 let a shop be compared
}

// asked is what the vendor has been asked to buy.
type asked struct{ Lots []sale }

type sale struct {
	Item  world.ObjectID
	Text  string
	Price int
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
	if ware.Type == msg.ItemNote {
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
	case item.Type&t.Buys == 0 || item.Value < 1 || item.Flags&msg.IsRetained != 0:
		return 0
	case item.Type == msg.ItemNote:
		t.BuyRate = 1
	case t.MaxValue > 0 && item.Value/max(item.Count, 1) > t.MaxValue:
		return 0
	}
	return max(pmath.Int(worth(item, n, t.BuyRate)+priceSlack), 1)
}

type vendorFeature struct {
	*core
	shop *shop
}

func newVendor(base *core, state *shop) unit {
	g := &vendorFeature{base, state}
	base.vendor = g
	type key struct {
		offer *msg.ApproachVendor
		funds inventoryKey
	}
	return unit{
		Receives: []feature.Handler{feature.On(func(m *msg.ApproachVendor) {
			g.inventory.closeContainer() // ACE remembers one or the other, and would no longer find its contents
			*state = shop{g.visiting(m.Vendor), m, state.Sale}
		})},
		Words: []Word{
			{Verb: Buy, Usage: "[N] ITEM", Help: "Buys from the vendor that was used", form: form{count, someName}, do: g.buy},
			{Verb: Sell, Usage: "[N] ITEM", Help: "Sells to the vendor that was used", form: form{count, someName}, do: g.sell},
		},
		Step: func() {
			g.tellSale()
			if g.hasLeft(state.At) {
				g.close()
			}
		},
		Views: []func(*View){
			cached(base, func() key { return key{state.Offer, g.inventory.key()} }, func(v *View) { v.Vendor = g.describeShop() }),
		},
		Lists: []feature.List[View]{
			feature.ListOf("vendor.wares", "What the open shop sells", func(v *View) []Ware { return v.Vendor.Wares }, wareLine),
		},
	}
}

func wareLine(_ int, ware Ware) string {
	return fmt.Sprintf("%q %v, stock %d\n", ware.Name, ware.ID, ware.Stock)
}

func (g *vendorFeature) id() world.ObjectID { return g.shop.At.ID }
func (g *vendorFeature) close()             { *g.shop = shop{} }

func (g *vendorFeature) wares() (wares []Ware) {
	if g.shop.Offer == nil {
		return nil
	}
	for _, ware := range g.shop.Offer.Wares {
		if ware.Item != nil {
			one := g.rules.itemOf(ware.GUID, ware.Item)
			one.Value, one.Burden, one.Count = one.Value/one.Count, one.Burden/one.Count, 1
			wares = append(wares, Ware{one, int(ware.Amount)})
		}
	}
	return wares
}

// ware has no Item if the shop has nothing with that id.
func (g *vendorFeature) ware(id world.ObjectID) msg.Ware {
	if g.shop.Offer == nil {
		return msg.Ware{}
	}
	return slice.First(g.shop.Offer.Wares, func(w msg.Ware) bool { return w.GUID == id && w.Item != nil })
}

func (g *vendorFeature) describeShop() Vendor {
	offer := g.shop.Offer
	if offer == nil {
		return Vendor{}
	}
	v := Vendor{
		ID: offer.Vendor, Name: g.weenie(offer.Vendor).Name, Wares: g.wares(), Currency: cmp.Or(offer.CurrencyName, "pyreals"),
		Terms: Terms{Buys: offer.Buys, MaxValue: int(offer.MaxValue), BuyRate: offer.BuyRate, SellRate: offer.SellRate},
	}
	v.Count = len(v.Wares)
	for _, item := range g.itemsIn(inPacks) {
		if offer.Currency == 0 && item.Type&msg.ItemMoney != 0 || offer.Currency != 0 && g.weenie(item.ID).WCID == offer.Currency {
			v.Funds += item.Count
		}
	}
	return v
}

var errNoShop = errors.New("no shop is open; use a vendor first")

func (g *vendorFeature) takesCoins() bool { return g.shop.Offer != nil && g.shop.Offer.Currency == 0 }

// toBuy finds the ware of an order, and how many of it the order means.
func (g *vendorFeature) toBuy(o Order) (Item, int, error) {
	name := g.weenie(g.id()).Name
	item, err := g.find(o.What, name+" sells nothing", inShop)
	n, stock := cmp.Or(o.Count, 1), int(g.ware(item.ID).Amount)
	switch {
	case err != nil:
		return item, 0, err
	case n < 0 || n > maxBought:
		return item, 0, fmt.Errorf("at most %d of anything can be bought at once", maxBought)
	case stock >= 0 && n > stock:
		return item, 0, fmt.Errorf("%s has only %d of %s", name, stock, item.Name)
	}
	return item, n, nil
}

func (g *vendorFeature) buy(o Order) error {
	v := g.describeShop()
	if v.ID == 0 {
		return errNoShop
	}
	if err := g.trade.inTheWay(); err != nil {
		return err
	}
	item, n, err := g.toBuy(o)
	if err != nil {
		return err
	}
	if price := v.Terms.Price(item, n); price > v.Funds {
		return fmt.Errorf("that costs %d %s, and you have %d", price, v.Currency, v.Funds)
	}
	return g.buyAll([]msg.ItemAmount{{Amount: int32(n), GUID: item.ID}})
}

func (g *vendorFeature) buyAll(wanted []msg.ItemAmount) error {
	return g.work.request(&msg.Buy{Vendor: g.id(), Items: wanted, Currency: g.shop.Offer.Currency}, step{Awaits: useDone})
}

// refusal says why the vendor would not buy so many of an item, or is nil.
func (g *vendorFeature) refusal(item Item, n int) error {
	if v := g.describeShop(); v.Terms.Pays(item, n) == 0 {
		return fmt.Errorf("%s does not buy %s", v.Name, item.Name)
	}
	return nil
}

func (g *vendorFeature) sell(o Order) error {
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
	i := slices.IndexFunc(all, func(stack Item) bool { return stack.Count == o.Count && g.handling.stacksWith(item, stack) })
	if i >= 0 && item.Count != o.Count {
		item = all[i]
	}
	n, err := amount(o, item)
	switch {
	case err != nil:
		return err
	case v.Terms.Pays(item, n) == 0:
		return g.refusal(item, n)
	case n < item.Count:
		return g.work.again(g.handling.stow(item, n))
	}
	return g.sellAll([]Lot{{item, n, v.Terms.Pays(item, n)}})
}

func (g *vendorFeature) sellAll(lots []Lot) error {
	g.shop.Sale = &asked{slice.Map(lots, func(lot Lot) sale { return sale{lot.ID, lot.String(), lot.Price} })}
	items := slice.Map(lots, func(lot Lot) msg.ItemAmount { return msg.ItemAmount{Amount: int32(lot.Amount), GUID: lot.ID} })
	return g.work.request(&msg.Sell{Vendor: g.id(), Items: items}, step{Awaits: useDone})
}

// tellSale says what the vendor has taken. The news of the items may come after the end of the deal.
func (g *vendorFeature) tellSale() {
	s := g.work.current()
	if g.shop.Sale == nil || len(g.shop.Sale.Lots) == 0 || s.Awaits == useDone && (!s.Answered || g.behind) {
		return
	}
	sold := slice.Filter(g.shop.Sale.Lots, func(s sale) bool { return !g.inventory.within(s.Item, g.me()) })
	g.shop.Sale = nil
	if len(sold) > 0 {
		names := slice.Map(sold, func(s sale) string { return s.Text })
		g.say(msg.ChatBroadcast, fmt.Sprintf("You sell %s for %d.", strings.Join(names, ", "), slice.Sum(sold, func(s sale) int { return s.Price })))
	}
}
