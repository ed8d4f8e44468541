package game

import (
	"math"
	"slices"
	"strings"
	"time"

	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/spawn"
)

const (
	buyRate, sellRate = 0.5, 1.25 // of an item's value: what a vendor pays, and asks
	questionTime      = 30 * time.Second
	yesOrNo           = 7 // the type of a confirmation

	hasNoUse msg.ErrorCode = 0x046A
)

func (h hero) hear(thing *Thing, t *template, text string) {
	if text != "" {
		h.s.send(&msg.Tell{Speech: msg.Speech{Text: text, SenderName: t.Name, Sender: thing.ID}, Target: h.p.ID, ChatType: msg.ChatTell})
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
}

func (g *Game) wares(t *template) (classes []int) {
	for _, s := range t.Items {
		if class := g.content.ItemIndex(s.Item); class >= 0 {
			classes = append(classes, class)
		}
	}
	return classes
}

// deal runs a purchase or a sale, which gives a reason if it cannot be made, and ends it as ACE does.
func (h hero) deal(id world.ObjectID, trade func(*template) (refusal string)) {
	vendor, t := h.nearby(id)
	var refusal string
	switch {
	case h.occupied():
		refusal = "You are too busy."
	case vendor == nil || t.Kind != spawn.Vendor || !h.within(vendor, t, 2*t.description.UseRadius):
		refusal = "There is no such vendor here."
	default:
		refusal = trade(t)
	}
	if refusal != "" {
		h.s.send(&msg.TransientString{Text: refusal})
		h.refuse(h.p.ID, 0)
	} else {
		h.sound(&h.p.Body, soundPickUp)
		h.showWares(vendor, t)
	}
	h.s.send(&msg.UseDone{})
}

const noRoom = "You cannot carry that."

func (h hero) buy(m *msg.Buy) {
	h.deal(m.Vendor, func(t *template) string {
		var bought []Item
		cost := 0
		for _, want := range m.Items {
			class := int(int64(want.GUID) - firstWareID)
			if !slices.Contains(h.wares(t), class) || want.Amount < 1 {
				return "That is not for sale."
			}
			stacks, ok := h.stacks(class, int(want.Amount))
			if bought = append(bought, stacks...); !ok || len(bought) > mainPackSize {
				return noRoom
			}
			for _, item := range stacks {
				cost += max(1, int(math.Ceil(sellRate*h.worth(item)-0.1)))
			}
		}
		switch {
		case cost > h.coins():
			return "You cannot afford that."
		case !h.hasRoomFor(bought):
			return noRoom
		}
		h.pay(cost)
		for _, item := range bought {
			h.receive(item)
		}
		return ""
	})
}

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

// sell takes whole stacks, whatever amounts the request gives, as ACE does.
func (h hero) sell(m *msg.Sell) {
	h.deal(m.Vendor, func(*template) string {
		var sold []Item
		price := 0
		for _, offer := range m.Items {
			item := h.c.item(offer.GUID)
			if item == nil || indexOf(sold, item.ID) >= 0 || h.worth(*item) == 0 || h.class(*item).is(spawn.Coin) || len(within(h.c.Items, item.ID)) > 0 {
				return "That cannot be sold."
			}
			sold, price = append(sold, *item), price+max(1, int(buyRate*h.worth(*item)+0.1))
		}
		coin := slices.IndexFunc(h.classes, func(c *class) bool { return c.is(spawn.Coin) })
		if coin < 0 {
			return "This world has no money."
		}
		payment, ok := h.stacks(coin, price)
		if !ok || !h.hasRoomFor(payment) {
			return noRoom
		}
		for _, item := range sold {
			h.handOver(item, item.Count, m.Vendor)
		}
		for _, item := range payment {
			h.receive(item)
		}
		return ""
	})
}

// handOver gives so many of a stack to someone who keeps nothing.
func (h hero) handOver(item Item, count int, to world.ObjectID) {
	if count < item.Count {
		h.consume(item.ID, count)
		return
	}
	gone, _ := h.detach(h.c.item(item.ID), nil)
	h.sendContainer(&gone, 0)
	h.sendLoad(h.class(item))
	h.sendPlace(gone, to, 0)
	h.s.send(&msg.ObjectDelete{GUID: item.ID})
}

// give hands an NPC one of what it wants. Nobody else takes gifts.
func (h hero) give(m *msg.GiveObjectRequest) {
	h.stopApproaching(h.s)
	item := h.c.item(m.Item)
	thing, t := h.nearby(m.Target)
	switch {
	case h.occupied():
		h.refuse(m.Item, msg.TooBusy)
	case item == nil || m.Amount < 1 || int64(m.Amount) > int64(item.Count):
		h.refuse(m.Item, msg.ObjectGone)
	case thing == nil:
		h.s.send(&msg.TransientString{Text: "Only those who live here take gifts."})
		h.refuse(m.Item, 0)
	case !h.reach(thing, t, max(t.description.UseRadius, armsLength), m):
	case !strings.EqualFold(h.class(*item).Name, t.Wants) || len(within(h.c.Items, item.ID)) > 0:
		h.s.send(&msg.WeenieErrorWithString{Code: hasNoUse, Text: t.Name})
		h.refuse(m.Item, 0)
	default:
		h.face(thing, h.p)
		h.handOver(*item, 1, thing.ID)
		h.sayf(msg.ChatBroadcast, "You give %s %s.", t.Name, t.Wants)
		h.sound(&thing.Body, soundReceive)
		h.reward(t)
	}
}

func (h hero) reward(t *template) {
	if items := h.newItems(t.Items); h.hasRoomFor(items) {
		for _, item := range items {
			h.receive(item)
			h.sayf(msg.ChatBroadcast, "%s gives you %s.", t.Name, h.class(item).some(item.Count))
		}
	} else {
		h.s.send(&msg.TransientString{Text: noRoom})
	}
	if t.Experience > 0 {
		h.sayf(msg.ChatBroadcast, "You've earned %d experience.", t.Experience)
		h.earn(t.Experience)
	}
}

func (h hero) ask(thing *Thing, t *template) {
	h.withdrawQuestion()
	h.p.Asker = thing.ID
	h.p.Questions++
	h.s.send(&msg.CharacterConfirmationRequest{Type: yesOrNo, Context: h.p.Questions, Text: t.Question})
	h.after(questionTime, h.s, withdrawQuestion)
}

func (h hero) withdrawQuestion() {
	if h.p.Asker != 0 {
		h.p.Asker = 0
		h.s.send(&msg.CharacterConfirmationDone{Type: yesOrNo, Context: h.p.Questions})
	}
}

func (h hero) answer(m *msg.ConfirmationResponse) {
	thing, t := h.thing(h.p.Asker)
	if thing == nil || m.Type != yesOrNo || m.Context != h.p.Questions {
		h.state.Stats.Ignored++
		return
	}
	if h.p.Asker = 0; m.Accepted {
		h.reward(t)
	} else {
		h.hear(thing, t, "As you wish.")
	}
}
