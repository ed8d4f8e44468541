package play

import (
	"errors"
	"fmt"
	"slices"
	"sort"

	"portalscope/app/internal/feature"
	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/kit/slice"
)

// The verbs of a deal of many things.
const (
	ShopList Verb = "shoplist" // With: buy or sell Count of What, remove it, or clear both lists
	Deal     Verb = "deal"     // sells and buys all that is on them
)

// Shopping is the lists for one deal with the vendor whose shop is open.
type Shopping struct {
	Buying  int `json:"buying" doc:"Lines on the list to buy"`
	Selling int `json:"selling" doc:"Lines on the list to sell"`
	Cost    int `json:"cost" doc:"Of the first, in the vendor's currency"`
	Pay     int `json:"pay" doc:"For the second, in coins"`

	ToBuy, ToSell []Lot `json:"-"`
	Affordable    bool  `json:"-"`
}

// Lot is a line of a list.
type Lot struct {
	Item
	Amount, Price int
}

func (lot Lot) String() string {
	if lot.Amount == 1 {
		return lot.Name
	}
	return fmt.Sprint(lot.Amount, " ", lot.Name)
}

type shopLists struct {
	Vendor          world.ObjectID
	Buying, Selling []msg.ItemAmount
	Asked           dealStage
	Split           world.ObjectID // the stack whose part the deal has just split off
}

// dealStage is what the deal under way last asked of the vendor.
type dealStage uint8

const (
	askedNothing dealStage = iota
	askedToSell
	askedToBuy
)

type shopListsFeature struct {
	*core
	lists *shopLists
}

func newShopLists(base *core, state *shopLists) unit {
	g := &shopListsFeature{base, state}
	base.shopLists = g
	type key struct {
		buying, selling feature.Identity[msg.ItemAmount]
		items           inventoryKey
	}
	keyOf := func() key {
		return key{feature.Identify(state.Buying), feature.Identify(state.Selling), g.inventory.key()}
	}
	return unit{
		Words: []Word{
			{Verb: ShopList, Usage: "buy|sell|remove|clear [N] [ITEM]", Help: "Changes the lists for one deal in the open shop",
				form: form{leading("buy", "sell", "remove", "clear"), count, anyName}, do: g.change, atOnce: true},
			{Verb: Deal, Help: "Sells all that is on the list to sell, and then buys all on the other", form: form{choice("")}, do: g.deal},
		},
		Step:  g.watch,
		Views: []func(*View){cached(base, keyOf, func(v *View) { v.Shopping = g.describe() })},
		Lists: []feature.List[View]{
			feature.ListOf("shopping.to_buy", "The list to buy", func(v *View) []Lot { return v.Shopping.ToBuy }, lotLine),
			feature.ListOf("shopping.to_sell", "The list to sell", func(v *View) []Lot { return v.Shopping.ToSell }, lotLine),
		},
	}
}

func lotLine(_ int, lot Lot) string { return fmt.Sprintf("%d %q %v\n", lot.Amount, lot.Name, lot.ID) }

// watch keeps the lists to the open shop, to what that still has, and to what the player has.
func (g *shopListsFeature) watch() {
	l := g.lists
	if l.Vendor != g.vendor.id() {
		*l = shopLists{Vendor: g.vendor.id()}
	}
	soldOut := func(e msg.ItemAmount) bool { return g.vendor.ware(e.GUID).Item == nil }
	if slices.ContainsFunc(l.Buying, soldOut) {
		l.Buying = slices.DeleteFunc(slices.Clone(l.Buying), soldOut)
	}
	gone := func(e msg.ItemAmount) bool { return !g.inventory.within(e.GUID, g.me()) }
	if slices.ContainsFunc(l.Selling, gone) {
		l.Selling = slices.DeleteFunc(slices.Clone(l.Selling), gone)
	}
}

// setAmount changes an item's line, which keeps its place. With 0 it goes.
func setAmount(list *[]msg.ItemAmount, id world.ObjectID, amount int) error {
	line, lines := msg.ItemAmount{GUID: id, Amount: int32(amount)}, slices.Clone(*list)
	switch i := slices.IndexFunc(lines, func(e msg.ItemAmount) bool { return e.GUID == id }); {
	case i >= 0:
		lines[i] = line
	case len(lines) >= maxListed && amount > 0:
		return fmt.Errorf("a list holds at most %d lines", maxListed)
	default:
		lines = append(lines, line)
	}
	*list = slices.DeleteFunc(lines, func(e msg.ItemAmount) bool { return e.Amount == 0 })
	return nil
}

func listedIDs(list []msg.ItemAmount) []world.ObjectID {
	return slice.Map(list, func(e msg.ItemAmount) world.ObjectID { return e.GUID })
}

func (g *shopListsFeature) change(o Order) error {
	g.watch()
	if g.vendor.id() == 0 {
		return errNoShop
	}
	l := g.lists
	switch o.With {
	case "buy":
		item, n, err := g.vendor.toBuy(o)
		if err != nil {
			return err
		}
		return setAmount(&l.Buying, item.ID, n)
	case "sell":
		return g.listToSell(o)
	case "remove":
		item, err := g.findAmong(o.What, "the lists have nothing", slice.Map(listedIDs(slices.Concat(l.Buying, l.Selling)), g.inventory.item))
		return errors.Join(err, setAmount(&l.Buying, item.ID, 0), setAmount(&l.Selling, item.ID, 0))
	}
	l.Buying, l.Selling = nil, nil
	return nil
}

func (g *shopListsFeature) listToSell(o Order) error {
	item, err := g.findUnlisted(o.What, listedIDs(g.lists.Selling))
	if err != nil {
		return err
	}
	n, err := amount(o, item)
	if err != nil {
		return err
	}
	if err := g.vendor.refusal(item, n); err != nil {
		return err
	}
	return setAmount(&g.lists.Selling, item.ID, n)
}

// topUp lists up to so many of a class, within the shop's stock and a budget for the whole list, if there is one. It returns how many.
func (g *shopListsFeature) topUp(class uint32, n, budget int) int {
	g.watch()
	shop := g.vendor.describeShop()
	ware, sold := slice.Find(shop.Wares, func(w Ware) bool { return w.Class == class })
	if !sold {
		return 0
	}
	if ware.Stock >= 0 {
		n = min(n, ware.Stock)
	}
	_ = setAmount(&g.lists.Buying, ware.ID, 0) // taking a line off cannot fail
	if left := budget - g.describe().Cost; budget > 0 {
		n = sort.Search(n, func(fewer int) bool { return shop.Terms.Price(ware.Item, fewer+1) > left })
	}
	if setAmount(&g.lists.Buying, ware.ID, n) != nil {
		return 0
	}
	return n
}

func (g *shopListsFeature) deal(Order) error {
	g.watch()
	l := g.lists
	if g.work.previous() == noAnswer {
		l.Asked, l.Split = askedNothing, 0
		if err := g.check(); err != nil {
			return err
		}
	}
	switch {
	case l.Asked == askedNothing && len(l.Selling) > 0:
		return g.work.again(g.sell())
	case l.Asked == askedToSell && len(l.Selling) > 0:
		return errors.New("some of the list was not sold, so nothing was bought")
	case l.Asked != askedToBuy && len(l.Buying) > 0:
		l.Asked = askedToBuy
		return g.work.again(g.vendor.buyAll(l.Buying))
	}
	l.Buying = nil
	return nil
}

// check finds all that is known to be wrong with a deal before any of it is made.
func (g *shopListsFeature) check() error {
	s, shop := g.describe(), g.vendor.describeShop()
	switch {
	case shop.ID == 0:
		return errNoShop
	case s.Buying+s.Selling == 0:
		return errors.New("nothing is on the lists")
	case !s.Affordable:
		return fmt.Errorf("that costs %d %s, which is more than you would have", s.Cost, shop.Currency)
	case s.Buying > 0:
		return g.trade.inTheWay()
	}
	return nil
}

// sell first splits off what is only a part of its stack, since a vendor takes the whole.
func (g *shopListsFeature) sell() error {
	l := g.lists
	for i, line := range l.Selling {
		item, n := g.inventory.item(line.GUID), int(line.Amount)
		if l.Split == item.ID {
			part, found := slice.Find(g.itemsIn(inPacks), func(stack Item) bool {
				return stack.Count == n && g.handling.stacksWith(item, stack) && !slices.Contains(listedIDs(l.Selling), stack.ID)
			})
			if !found {
				return fmt.Errorf("the stack of %s was not split", item.Name)
			}
			l.Selling, l.Split = slices.Clone(l.Selling), 0
			l.Selling[i].GUID = part.ID
		} else if n < item.Count {
			l.Split = item.ID
			return g.handling.stow(item, n)
		}
	}
	l.Asked = askedToSell
	return g.vendor.sellAll(g.describe().ToSell)
}

func (g *shopListsFeature) describe() (s Shopping) {
	l := g.lists
	if len(l.Buying)+len(l.Selling) == 0 {
		return s
	}
	shop := g.vendor.describeShop()
	for _, e := range l.Buying {
		if ware, sold := slice.Find(shop.Wares, func(w Ware) bool { return w.ID == e.GUID }); sold {
			s.ToBuy = append(s.ToBuy, Lot{ware.Item, int(e.Amount), shop.Terms.Price(ware.Item, int(e.Amount))})
		}
	}
	for _, e := range l.Selling {
		item := g.inventory.item(e.GUID)
		n := min(int(e.Amount), item.Count)
		s.ToSell = append(s.ToSell, Lot{item, n, shop.Terms.Pays(item, n)})
	}
	price := func(lot Lot) int { return lot.Price }
	s.Buying, s.Selling, s.Cost, s.Pay = len(s.ToBuy), len(s.ToSell), slice.Sum(s.ToBuy, price), slice.Sum(s.ToSell, price)
	s.Affordable = s.Cost <= shop.Funds || g.vendor.takesCoins() && s.Cost <= shop.Funds+s.Pay
	return s
}
