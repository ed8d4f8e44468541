package game

import (
	"math"
	"slices"
	"time"

	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/pmath"
	"portalscope/world/spawn"
)

const (
	buyRate, sellRate = 0.5, 1.25 // of an item's value: what a vendor pays, and asks
	vendorTurn        = 200 * time.Millisecond
)

var cannotCarry = &refusal{text: "You have no room for that, or cannot carry it."}

// ShopState is the vendor who is turning to a player.
type ShopState struct{ Shopping world.ObjectID }

// shops is buying from vendors and selling to them.
type shops struct {
	*base
	packs *packs
}

func (f *shops) register(t *table) {
	on(t.inWorld, func(p player, m *msg.Buy) {
		if p.TradingWith != 0 {
			unexplained.send(p, p.ID)
			p.send(&msg.UseDone{Code: msg.NotDuringTrade})
			return
		}
		f.deal(p, m.Vendor, m.Items, f.buy)
	})
	on(t.inWorld, func(p player, m *msg.Sell) { f.deal(p, m.Vendor, m.Items, f.sell) })
	t.uses[spawn.Vendor] = f.greet
	t.jobs[openShop] = f.open
	t.interrupted.add(func(p player) { p.cancel(openShop) })
}

func (f *shops) greet(p player, vendor *Thing, _ *template) {
	vendor.face(p)
	p.send(&msg.UseDone{})
	p.Shopping = vendor.ID
	p.after(vendorTurn, openShop)
}

// open comes only once the vendor has turned, and so after the end of the use.
func (f *shops) open(p player) {
	if vendor, t := p.nearby(p.Shopping); vendor != nil {
		f.showWares(p, vendor, t)
		vendor.tell(p, t, t.Greeting)
	}
}

func (f *shops) showWares(p player, vendor *Thing, t *template) {
	m := &msg.ApproachVendor{Vendor: vendor.ID, MaxValue: math.MaxInt32, DealsInMagic: true, BuyRate: buyRate, SellRate: sellRate}
	for kind, traits := range itemTraits {
		if kind != spawn.Coin {
			m.Buys |= traits.itemType
		}
	}
	for _, class := range f.wares(t) {
		ware := f.content.classes[class].describeOne(Item{Count: 1})
		m.Wares = append(m.Wares, msg.Ware{Amount: -1, GUID: world.ObjectID(firstWareID + class), Item: &ware})
	}
	p.send(m)
	vendor.face(p)
}

func (f *shops) wares(t *template) (classes []int) {
	for _, s := range t.Items {
		if class := f.content.ItemIndex(s.Item); class >= 0 {
			classes = append(classes, class)
		}
	}
	return classes
}

// trade is a purchase or a sale. It gives nil if it was made.
type trade func(p player, vendor *Thing, t *template, items []msg.ItemAmount) *refusal

// deal runs a trade, and ends it as ACE does. Like ACE, it does not ask how near the vendor is.
func (f *shops) deal(p player, id world.ObjectID, items []msg.ItemAmount, run trade) {
	f.clients.together(func() {
		why, done := unexplained, &msg.UseDone{}
		switch vendor, t := p.nearby(id); {
		case p.busy():
			done.Code = msg.TooBusy
		case vendor == nil || t.Kind != spawn.Vendor:
			done.Code = msg.NoSuchObject
		default:
			why = run(p, vendor, t, items)
		}
		if why != nil {
			why.send(p, p.ID)
		}
		p.send(done)
	})
}

// buy passes over what is not for sale, and gives no reason to one who cannot pay.
func (f *shops) buy(p player, vendor *Thing, t *template, wanted []msg.ItemAmount) *refusal {
	var bought []Item
	cost := 0
	for _, want := range wanted {
		class := int(int64(want.GUID) - firstWareID)
		if want.Amount < 1 {
			return badAmount
		} else if !slices.Contains(f.wares(t), class) {
			continue
		}
		stacks, ok := f.stacks(class, int(want.Amount))
		bought = append(bought, stacks...)
		if !ok || len(bought) > mainPackSize {
			return cannotCarry
		}
		for _, item := range stacks {
			cost += max(1, pmath.Ceil(float64(sellRate*f.worth(item))-0.1))
		}
	}
	if !f.packs.hasRoomFor(p, bought) {
		return cannotCarry
	} else if cost > f.content.coins(p.char) {
		return unexplained
	}
	f.pay(p, cost)
	f.deliver(p, bought)
	f.showWares(p, vendor, t)
	return nil
}

func (f *shops) deliver(p player, items []Item) {
	for _, item := range items {
		f.packs.receive(p, item)
	}
	p.sound(msg.SoundPickUp)
}

func (f *shops) worth(item Item) float64 {
	if bag := item.Own.Bag; bag.Units > 0 {
		return float64(bag.Value)
	}
	return float64(f.content.class(item).item.Value * item.Count)
}

// stacks makes so many of a class, unless they would be more stacks than a pack holds.
func (f *shops) stacks(class, count int) (items []Item, ok bool) {
	most := f.content.classes[class].item.MaxStack
	if count > most*mainPackSize {
		return nil, false
	}
	for ; count > 0; count -= most {
		items = append(items, f.things.newItem(class, min(count, most)))
	}
	return items, true
}

func (f *shops) pay(p player, coins int) {
	for _, item := range slices.Clone(p.char.Items) {
		if n := min(coins, item.Count); n > 0 && f.content.class(item).is(spawn.Coin) {
			f.packs.consume(p, item.ID, n)
			coins -= n
		}
	}
}

// sell takes whole stacks, whatever amounts the request gives, as ACE does. The vendor keeps nothing.
func (f *shops) sell(p player, vendor *Thing, t *template, offers []msg.ItemAmount) *refusal {
	var sold []Item
	price := 0
	for _, offer := range offers {
		item := p.char.item(offer.GUID)
		if item == nil || indexOf(sold, item.ID) >= 0 || offer.Amount < 1 || int(offer.Amount) > item.Count {
			continue
		}
		if c := f.content.class(*item); f.worth(*item) == 0 || c.is(spawn.Coin) || p.offers(item.ID) || len(contentsOf(p.char.Items, item.ID)) > 0 {
			p.send(&msg.TransientString{Text: t.Name + " will not buy the " + c.Name + "."})
			continue
		}
		sold, price = append(sold, *item), price+max(1, pmath.Int(float64(buyRate*f.worth(*item))+0.1))
	}
	coin := slices.IndexFunc(f.content.classes, func(c *class) bool { return c.is(spawn.Coin) })
	if len(sold) == 0 {
		return unexplained
	} else if coin < 0 {
		return &refusal{text: "This world has no money."}
	}
	payment, ok := f.stacks(coin, price)
	if !ok || !f.packs.hasRoomFor(p, payment) {
		return cannotCarry
	}
	for _, item := range sold {
		f.packs.detach(p, p.char.item(item.ID), nil)
		f.packs.sendLoad(p, f.content.class(item))
		f.packs.sendPlace(p, item, vendor.ID, 0)
	}
	f.showWares(p, vendor, t)
	f.deliver(p, payment)
	return nil
}
