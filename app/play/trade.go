package play

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"portalscope/app/internal/feature"
	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/kit/slice"
)

// The verbs of a trade between players.
const (
	OpenTrade Verb = "trade"   // with the player What
	Offer     Verb = "offer"   // Count of What
	Unoffer   Verb = "unoffer" // clears both offers
	Accept    Verb = "accept"
	Decline   Verb = "decline"
)

// freshFor is how long a change of the partner's counts as one that the player may not have seen.
const freshFor = time.Second

const acceptAgain = "The trade has changed, so it must be accepted again."

// Trade is the exchange with another player that is under way, if it is Open.
type Trade struct {
	Open            bool   `json:"open" doc:"A trade with another player is under way"`
	Partner         string `json:"partner" doc:"That player's name"`
	Mine            int    `json:"mine" doc:"Items that the player offers"`
	Theirs          int    `json:"theirs" doc:"Items that the partner offers"`
	Accepted        bool   `json:"accepted" doc:"The player has accepted the offers as they stand"`
	PartnerAccepted bool   `json:"partner_accepted" doc:"The partner has"`

	PartnerID               world.ObjectID `json:"-"` // 0 in a capture that has yet to say
	Offered, PartnerOffered []Item         `json:"-"`
	Lapsed                  bool           `json:"-"` // the offers have changed since the player accepted
	Fresh                   bool           `json:"-"` // the partner has just changed them
}

type trade struct {
	Open         bool
	Partner      world.ObjectID
	Name         string // kept for when the partner is out of sight
	Mine, Theirs []world.ObjectID

	Accepted, PartnerAccepted bool
	Accepting                 bool // the server has yet to answer the player's acceptance
	Lapsed                    bool
	FreshUntil                time.Duration
	Closing                   bool // it is closed here, and the server has yet to say so
}

type tradeFeature struct {
	*core
	deal *trade
}

func newTrade(base *core, state *trade) unit {
	g := &tradeFeature{base, state}
	base.trade = g
	type key struct {
		mine, theirs feature.Identity[world.ObjectID]
		places       inventoryKey
	}
	offers := func() key {
		return key{feature.Identify(state.Mine), feature.Identify(state.Theirs), g.inventory.key()}
	}
	return unit{
		Receives: []feature.Handler{
			feature.On(g.registered), feature.On(g.added), feature.On(g.removed), feature.On(g.failed),
			feature.On(g.accepted), feature.On(g.declined), feature.On(g.cleared), feature.On(g.voided), feature.On(g.noticed),
			feature.On(g.stowed),
			feature.On(func(m *msg.OpenTrade) { g.heardOf(m.GUID) }),
			feature.On(func(*msg.CloseTrade) { g.end(trade{}) }),
		},
		Follows: []feature.Handler{feature.On(g.followAcceptance)},
		Words: []Word{
			{Verb: OpenTrade, Usage: "[PLAYER]", Help: "Walks to another player and opens a trade",
				form: form{anyName}, do: g.open, givesWay: true},
			{Verb: Offer, Usage: "[N] ITEM", Help: "Adds an item to the player's side of the trade", form: form{count, someName}, do: g.offer},
			{Verb: Unoffer, Help: "Empties both sides of the trade", form: form{choice("")}, do: g.clear},
			{Verb: Accept, Help: "Accepts the trade as it stands; the items change hands when both have", form: form{choice("")}, do: g.accept},
			{Verb: Decline, Help: "Takes that acceptance back", form: form{choice("")}, do: g.decline},
		},
		Views: []func(*View){
			cached(base, offers, func(v *View) {
				v.Trade.Offered, v.Trade.PartnerOffered = slice.Map(state.Mine, g.inventory.item), g.partnersItems()
			}),
			g.describe,
		},
		Lists: []feature.List[View]{
			feature.ListOf("trade.offered", "What the player offers", func(v *View) []Item { return v.Trade.Offered }, itemLine),
			feature.ListOf("trade.partner_offered", "What the partner offers", func(v *View) []Item { return v.Trade.PartnerOffered }, itemLine),
		},
	}
}

func itemLine(_ int, item Item) string { return itemName(item) + "\n" }

func (g *tradeFeature) partnersItems() []Item { return slice.Map(g.deal.Theirs, g.inventory.item) }

func (g *tradeFeature) describe(v *View) {
	d, t := g.deal, &v.Trade
	t.Open, t.PartnerID, t.Partner = d.Open, d.Partner, g.partner()
	t.Mine, t.Theirs = len(d.Mine), len(d.Theirs)
	t.Accepted, t.PartnerAccepted = d.Accepted, d.PartnerAccepted
	t.Lapsed, t.Fresh = d.Lapsed, g.now() < d.FreshUntil
}

func (g *tradeFeature) partner() string {
	if w := g.description(g.deal.Partner); w != nil {
		return w.Name
	}
	return g.deal.Name
}

// registered goes by who is not the player, since ACE names the one who opened the trade twice to the other.
func (g *tradeFeature) registered(m *msg.RegisterTrade) {
	*g.deal = trade{}
	g.heardOf(m.Initiator)
	g.heardOf(m.Partner)
	if m.Initiator == g.me() {
		g.work.answer(tradeOpened, false)
	} else {
		g.alert(g.partner() + " has opened a trade with you.")
	}
}

// heardOf takes any news of a trade as a sign that one is open, since a capture may begin within one.
// It reports whether the news still matters.
func (g *tradeFeature) heardOf(trader world.ObjectID) (open bool) {
	d := g.deal
	d.Open = !d.Closing
	if d.Open && d.Partner == 0 && trader != 0 && trader != g.me() {
		d.Partner, d.Name = trader, g.weenie(trader).Name
	}
	return d.Open
}

func (g *tradeFeature) side(which msg.TradeSide) *[]world.ObjectID {
	if which == msg.OwnSide {
		return &g.deal.Mine
	}
	return &g.deal.Theirs
}

func (g *tradeFeature) added(m *msg.AddToTrade) {
	if !g.heardOf(0) {
		return
	}
	which := msg.TradeSide(m.Side)
	if side := g.side(which); !slices.Contains(*side, m.Item) && len(*side) < maxPlaces {
		*side = append(slices.Clip(*side), m.Item)
	}
	g.changed(which != msg.OwnSide)
	if m.Item == g.work.current().Item {
		g.work.answer(itemOffered, false)
	}
}

func (g *tradeFeature) removed(m *msg.RemoveFromTrade) {
	if !g.heardOf(0) {
		return
	}
	side := g.side(msg.TradeSide(m.Side))
	*side = slice.Filter(*side, func(id world.ObjectID) bool { return id != m.Item })
	g.changed(side != &g.deal.Mine)
}

// failed counts as a change, since ACE forgets both acceptances before it looks at the item.
func (g *tradeFeature) failed(m *msg.TradeFailure) {
	if !g.heardOf(0) {
		return
	}
	g.changed(false)
	why := g.weenie(m.Item).Name + " cannot be traded."
	if m.Code != 0 {
		why += " " + m.Code.String()
	}
	g.alert(why)
	g.work.noteReason(why)
	g.work.answer(itemOffered, true)
}

// changed voids both acceptances, as ACE does without a word.
func (g *tradeFeature) changed(byPartner bool) {
	d := g.deal
	lapsed := d.Accepted
	if byPartner {
		d.FreshUntil = g.now() + freshFor
		lapsed = g.work.forget(Accept) || d.Accepting || lapsed
	}
	d.Accepted, d.PartnerAccepted, d.Lapsed = false, false, d.Lapsed || lapsed
	if lapsed {
		g.alert(acceptAgain)
	}
	// ACE does not read which offers were accepted, and would take an acceptance that is on its way for the new ones.
	if byPartner && d.Accepting {
		d.Accepting = false
		g.send(&msg.DeclineTradeRequest{})
		g.work.noteReason(acceptAgain)
		g.work.answer(tradeAccepted, true)
	}
}

// stowed takes the acceptance back if something has gone into a pack that is on offer. ACE would trade it along.
func (g *tradeFeature) stowed(m *msg.InventoryPutObjInContainer) {
	if d := g.deal; d.Accepted && slices.Contains(d.Mine, m.Container) {
		d.Accepted, d.Lapsed = false, true
		g.send(&msg.DeclineTradeRequest{})
		g.alert(acceptAgain)
	}
}

func (g *tradeFeature) accepted(m *msg.AcceptTrade) {
	d := g.deal
	switch {
	case !g.heardOf(m.GUID):
		return
	case m.GUID != g.me():
		d.PartnerAccepted = true
		return
	}
	if d.Accepting {
		d.Lapsed = false
	}
	d.Accepted, d.Accepting = true, false
	if !d.PartnerAccepted {
		g.work.answer(tradeAccepted, false) // or else the order goes on until the items have changed hands
	}
}

func (g *tradeFeature) declined(m *msg.DeclineTrade) {
	if !g.heardOf(m.GUID) {
		return
	}
	if g.deal.Accepted && g.deal.PartnerAccepted {
		g.work.answer(tradeAccepted, true) // an item was not there to be handed over
	}
	if m.GUID == g.me() {
		g.deal.Accepted = false
		g.work.answer(tradeDeclined, false)
	} else {
		g.deal.PartnerAccepted = false
	}
}

func (g *tradeFeature) cleared(m *msg.ResetTrade) {
	if !g.heardOf(m.GUID) {
		return
	}
	g.deal.Mine, g.deal.Theirs = nil, nil
	if m.GUID == g.me() {
		g.deal.Accepted, g.deal.PartnerAccepted, g.deal.Lapsed = false, false, false
		g.work.answer(tradeCleared, false)
		g.work.answer(tradeAccepted, false) // which is how ACE ends an exchange
		return
	}
	g.say(msg.ChatSystem, g.partner()+" has cleared the offers.")
	g.changed(true)
}

// voided empties the offers too. ACE does so when an exchange fails, and sends only this.
func (g *tradeFeature) voided(*msg.ClearTradeAcceptance) {
	if d := g.deal; g.heardOf(0) {
		*d = trade{Open: true, Partner: d.Partner, Name: d.Name}
		g.work.answer(tradeAccepted, true)
	}
}

func (g *tradeFeature) noticed(m *msg.WeenieError) {
	switch m.Code {
	case msg.TradeIgnored, msg.TradeTooFar, msg.AlreadyTrading, msg.TradeInCombat:
		g.work.answer(tradeOpened, true)
	case msg.TradeComplete:
		if g.deal.Closing {
			g.send(&msg.CloseTradeNegotiations{}) // ACE ignored the first, while the items were on their way
		}
	}
}

// followAcceptance fills in what a capture lacks, from the offers that the retail client lists.
func (g *tradeFeature) followAcceptance(m *msg.AcceptTradeRequest) {
	ids := func(items []msg.Content) []world.ObjectID {
		return slice.Map(items[:min(len(items), maxPlaces)], func(c msg.Content) world.ObjectID { return c.GUID })
	}
	if g.heardOf(m.Partner) && len(m.Offered)+len(m.PartnerOffered) > 0 {
		g.deal.Mine, g.deal.Theirs = ids(m.Offered), ids(m.PartnerOffered)
	}
	g.deal.Lapsed = false
}

func (g *tradeFeature) end(next trade) {
	*g.deal = next
	for _, awaited := range []answer{itemOffered, tradeAccepted, tradeDeclined, tradeCleared} {
		if g.work.current().Awaits == awaited && !g.work.current().Answered {
			g.work.noteReason(msg.TradeClosed.String())
			g.work.answer(awaited, true)
		}
	}
}

// close does not wait for the server, which ignores it if the partner's side never opened.
func (g *tradeFeature) close() {
	if g.deal.Open {
		g.send(&msg.CloseTradeNegotiations{})
		g.end(trade{Closing: true})
	}
}

// inTheWay is the error for what ACE refuses during a trade, or nil if none is open.
func (g *tradeFeature) inTheWay() error {
	if !g.deal.Open {
		return nil
	}
	return fmt.Errorf("you are trading with %s; close the trade first", cmp.Or(g.partner(), "another player"))
}

var errNoTrade = errors.New("no trade is open")

func (g *tradeFeature) open(o Order) error {
	partner, err := g.findPlayer(o.What)
	switch {
	case err != nil:
		return err
	case g.deal.Open && partner.ID == g.deal.Partner:
		return nil
	case g.deal.Open:
		return g.inTheWay()
	}
	return g.work.request(&msg.OpenTradeNegotiations{Partner: partner.ID}, step{Awaits: tradeOpened})
}

func (g *tradeFeature) offered(item Item) bool {
	return slices.ContainsFunc(g.deal.Mine, func(id world.ObjectID) bool { return id == item.ID || g.inventory.within(item.ID, id) })
}

func (g *tradeFeature) offer(o Order) error {
	if !g.deal.Open {
		return errNoTrade
	}
	item, err := g.findOwned(o.What, owned...)
	if err != nil {
		return err
	}
	item, err = g.stackToOffer(o, item)
	if err != nil {
		return err
	}
	n, err := amount(o, item)
	switch {
	case err != nil:
		return err
	case n < item.Count: // only whole stacks are traded
		return g.work.again(g.handling.stow(item, n))
	}
	request := &msg.AddToTradeRequest{Item: item.ID, Index: uint32(len(g.deal.Mine))}
	return g.work.request(request, step{Awaits: itemOffered, Item: item.ID})
}

// stackToOffer passes over those that are on offer already, and prefers one of just the size that is asked for.
func (g *tradeFeature) stackToOffer(o Order, named Item) (Item, error) {
	free := slice.Filter(append([]Item{named}, g.itemsIn(inPacks)...), func(item Item) bool {
		alike := same(item.Name, o.What) || o.Count > 0 && g.handling.stacksWith(named, item)
		return (item.ID == named.ID || alike) && !g.offered(item)
	})
	if len(free) == 0 {
		return named, fmt.Errorf("that %s is on offer already", named.Name)
	}
	return cmp.Or(slice.First(free, func(item Item) bool { return item.Count == o.Count }), free[0]), nil
}

func (g *tradeFeature) clear(Order) error {
	if !g.deal.Open {
		return errNoTrade
	}
	return g.work.request(&msg.ResetTradeRequest{}, step{Awaits: tradeCleared})
}

func (g *tradeFeature) accept(Order) error {
	d := g.deal
	switch {
	case !d.Open:
		return errNoTrade
	case len(d.Mine)+len(d.Theirs) == 0:
		return errors.New("nothing is on offer yet")
	}
	listed := func(id world.ObjectID) msg.Content { return msg.Content{GUID: id} }
	d.Accepting = true
	// The retail client sends these two numbers, of which ACE reads neither.
	const status, initiator = 2, 1
	return g.work.request(&msg.AcceptTradeRequest{
		Partner: d.Partner, Status: status, Initiator: initiator, Accepted: true, PartnerAccepted: d.PartnerAccepted,
		Offered: slice.Map(d.Mine, listed), PartnerOffered: slice.Map(d.Theirs, listed),
	}, step{Awaits: tradeAccepted})
}

func (g *tradeFeature) decline(Order) error {
	if !g.deal.Open {
		return errNoTrade
	}
	return g.work.request(&msg.DeclineTradeRequest{}, step{Awaits: tradeDeclined})
}
