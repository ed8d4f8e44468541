package game

import (
	"slices"
	"time"

	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/kit/slice"
)

const exchangeTime = 500 * time.Millisecond

var beingTraded = &refusal{code: msg.BeingTraded}

// TradeState is a player's side of a trade with another.
type TradeState struct {
	TradingWith world.ObjectID
	OnOffer     []world.ObjectID
	Agreed      bool
	Exchanging  bool   // both have agreed, and the items are on their way
	Escrow      []Item // those bound for this player; only what is in a pack has a container
}

// offers reports whether an item, or anything in it, is on offer. It must then stay as it is.
func (p player) offers(id world.ObjectID) bool {
	return slices.ContainsFunc(p.OnOffer, func(offered world.ObjectID) bool {
		item := p.char.item(offered)
		return offered == id || item != nil && item.Container == id
	})
}

func (p player) tradePartner() (partner player, ok bool) { return p.base.online(p.TradingWith) }

// shownInTrade finds an item that the partner offers.
func (p player) shownInTrade(id world.ObjectID) *Item {
	if partner, ok := p.tradePartner(); ok && slices.Contains(partner.OnOffer, id) {
		return partner.char.item(id)
	}
	return nil
}

// trading is the secure trade between two players. As in ACE, the other is not asked, and distance does not end it.
type trading struct {
	*base
	errands *errands
	packs   *packs
}

func (f *trading) register(t *table) {
	on(t.inWorld, f.request)
	on(t.resumed, f.open)
	on(t.abandoned, func(p player, _ *msg.OpenTradeNegotiations) { p.notice(msg.TradeTooFar) })
	onTrade(f, t, f.add)
	onTrade(f, t, f.accept)
	onTrade(f, t, func(p, partner player, _ *msg.DeclineTradeRequest) { f.decline(p, partner) })
	onTrade(f, t, func(p, partner player, _ *msg.ResetTradeRequest) {
		f.empty(p, &msg.ResetTrade{GUID: p.ID})
		f.empty(partner, &msg.ResetTrade{GUID: p.ID})
	})
	onTrade(f, t, func(p, partner player, _ *msg.CloseTradeNegotiations) {
		f.close(p, msg.TradeEnded)
		f.close(partner, msg.TradeEnded)
	})
	t.jobs[finishExchange] = f.finish
	t.busyJobs = append(t.busyJobs, finishExchange)
	t.tookStance.add(f.closeForCombat)
	t.parting.add(f.part)
}

// onTrade takes a message only while a trade can be changed.
func onTrade[M msg.Message](f *trading, t *table, handle func(p, partner player, m M)) {
	on(t.inWorld, func(p player, m M) {
		if partner, ok := p.tradePartner(); ok && !p.Exchanging {
			handle(p, partner, m)
		} else {
			f.ignore()
		}
	})
}

// partnerFor says why not, if the two cannot trade.
func (f *trading) partnerFor(p player, id world.ObjectID) (partner player, ok bool) {
	partner, ok = f.online(id)
	switch {
	case !ok || partner.ID == p.ID:
		f.ignore()
	case partner.char.has(msg.OptionIgnoreTrade):
		p.notice(msg.TradeIgnored)
	case p.TradingWith != 0 || partner.TradingWith != 0:
		p.notice(msg.AlreadyTrading)
	case p.Mode != peaceMode || partner.Mode != peaceMode:
		p.notice(msg.TradeInCombat)
	case !p.knows(&partner.Body) || partner.awaits(finishLogOff):
		p.notice(msg.TradeTooFar)
	default:
		return partner, true
	}
	return partner, false
}

func (f *trading) request(p player, m *msg.OpenTradeNegotiations) {
	f.errands.stop(p)
	if partner, ok := f.partnerFor(p, m.Partner); ok {
		f.errands.meet(p, partner, armsLength, m)
	}
}

func (f *trading) open(p player, m *msg.OpenTradeNegotiations) {
	partner, ok := f.partnerFor(p, m.Partner)
	if !ok {
		return
	}
	p.TradingWith, partner.TradingWith = partner.ID, p.ID
	p.send(&msg.RegisterTrade{Initiator: p.ID, Partner: partner.ID})
	partner.send(&msg.RegisterTrade{Initiator: p.ID, Partner: p.ID}) // as ACE has it
}

// add voids both acceptances, and like ACE tells neither player so.
func (f *trading) add(p, partner player, m *msg.AddToTradeRequest) {
	p.Agreed, partner.Agreed = false, false
	item := p.char.item(m.Item)
	if item == nil {
		return
	}
	if !slices.Contains(p.OnOffer, item.ID) {
		p.OnOffer = append(p.OnOffer, item.ID)
	}
	p.send(&msg.AddToTrade{Item: item.ID, Side: uint32(msg.OwnSide)})
	partner.send(f.content.describeItem(*item, p.ID))
	partner.send(&msg.AddToTrade{Item: item.ID, Side: uint32(msg.PartnerSide)})
}

func (f *trading) accept(p, partner player, _ *msg.AcceptTradeRequest) {
	p.Agreed = true
	p.send(&msg.AcceptTrade{GUID: p.ID})
	p.send(&msg.TransientString{Text: "You accept the trade."})
	partner.send(&msg.AcceptTrade{GUID: p.ID})
	partner.send(&msg.TransientString{Text: p.Name + " accepts the trade."})
	if !partner.Agreed || !f.canExchange(p, partner) {
		return
	}
	f.clients.together(func() {
		f.despatch(p, partner)
		f.despatch(partner, p)
	})
}

func (f *trading) decline(p, partner player) {
	p.Agreed = false
	for _, trader := range []player{p, partner} {
		trader.send(&msg.DeclineTrade{GUID: p.ID})
		trader.send(&msg.TransientString{Text: "The trade is no longer accepted."})
	}
}

// canExchange deals with a trade that cannot be made. Like ACE, it counts no room that the trade would free.
func (f *trading) canExchange(p, partner player) bool {
	for _, pair := range [][2]player{{p, partner}, {partner, p}} {
		one, other := pair[0], pair[1]
		if slices.ContainsFunc(one.OnOffer, func(id world.ObjectID) bool { return one.char.item(id) == nil }) {
			f.decline(one, other)
			return false
		}
		if why := f.obstacle(one, other); why != "" {
			one.send(&msg.TransientString{Text: "You are " + why + " to finish the trade."})
			other.send(&msg.TransientString{Text: one.Name + " is " + why + " to finish the trade."})
			f.empty(one, &msg.ClearTradeAcceptance{})
			f.empty(other, &msg.ClearTradeAcceptance{})
			return false
		}
	}
	return true
}

func (f *trading) obstacle(p, giver player) string {
	offered := func(item Item) bool { return slices.Contains(giver.OnOffer, item.ID) }
	load := slice.Filter(giver.char.Items, func(item Item) bool { return offered(item) || slices.Contains(giver.OnOffer, item.Container) })
	var needed [2]int
	for _, item := range slice.Filter(load, offered) {
		c := f.content.class(item)
		needed[c.slot()]++
		if needed[c.slot()] > slice.Sum(f.containers(p), func(id world.ObjectID) int { return f.packs.room(p, id, c) }) {
			return "too short of room"
		}
	}
	switch {
	case p.busy():
		return "too busy"
	case len(load) > 0 && !f.packs.canBear(p, load):
		return "too burdened"
	}
	return ""
}

// containers lists the main pack, and then all that is in it.
func (f *trading) containers(p player) []world.ObjectID {
	return append([]world.ObjectID{p.ID}, slice.Map(contentsOf(p.char.Items, p.ID), func(item Item) world.ObjectID { return item.ID })...)
}

// despatch takes one side's items away. They arrive a moment later.
func (f *trading) despatch(from, to player) {
	from.send(&msg.TransientString{Text: "The items are changing hands."})
	for _, id := range from.OnOffer {
		source := from.char.item(id)
		if source == nil {
			continue // it has gone in its pack
		}
		item, contents := f.packs.detach(from, source, nil)
		item.Container = 0
		sendContainer(from, &item, 0)
		f.packs.sendLoad(from, f.content.class(item))
		from.send(&msg.ObjectDelete{GUID: id})
		to.Escrow = append(append(to.Escrow, item), contents...)
	}
	to.Exchanging = true
	to.after(exchangeTime, finishExchange)
}

// finish ends the exchange for both.
func (f *trading) finish(p player) {
	traders := []player{p}
	if partner, ok := p.tradePartner(); ok {
		traders = append(traders, partner)
	}
	f.clients.together(func() {
		for _, trader := range traders {
			trader.cancel(finishExchange)
			f.deliver(trader)
			trader.notice(msg.TradeComplete)
			f.empty(trader, &msg.ResetTrade{GUID: trader.ID})
		}
	})
}

func (f *trading) deliver(p player) {
	for _, item := range contentsOf(p.Escrow, 0) {
		c := f.content.class(item)
		container, found := slice.Find(f.containers(p), func(id world.ObjectID) bool { return f.packs.room(p, id, c) > 0 })
		if !found {
			container = p.ID // better too full than lost
		}
		f.packs.stow(p, item, container, 0)
		p.char.Items = append(p.char.Items, contentsOf(p.Escrow, item.ID)...)
		f.packs.sendItem(p, *p.char.item(item.ID))
		f.packs.sendPlace(p, item, container, 0)
		f.packs.sendLoad(p, c)
	}
	p.Escrow, p.Exchanging = nil, false
}

func (f *trading) empty(p player, news msg.Message) {
	p.OnOffer, p.Agreed = nil, false
	p.send(news)
}

func (f *trading) close(p player, reason uint32) {
	p.TradingWith = 0
	f.empty(p, &msg.CloseTrade{Reason: reason})
	p.notice(msg.TradeClosed)
}

func (f *trading) closeForCombat(p player) {
	partner, ok := p.tradePartner()
	if !ok || p.Exchanging {
		return
	}
	for _, trader := range []player{p, partner} {
		trader.notice(msg.TradeInCombat)
		f.close(trader, msg.TradeEndedByCombat)
	}
}

func (f *trading) part(p player) {
	if p.Exchanging {
		f.finish(p)
	}
	if partner, ok := p.tradePartner(); ok {
		f.close(partner, msg.TradeEnded)
	}
	p.TradeState = TradeState{}
}
