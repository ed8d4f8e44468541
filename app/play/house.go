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

// ManageHouse does What: buy, rent or abandon. With none of these it asks how the player's house stands.
const ManageHouse Verb = "house"

// House is the player's own, and the one whose crystal it stands at.
type House struct {
	Owned    bool         `json:"owned" doc:"The account has a house, as far as the server has said"`
	Kind     string       `json:"kind" doc:"Cottage, villa, mansion or apartment, in lower case"`
	Cell     world.CellID `json:"cell" doc:"Where it stands"`
	RentPaid bool         `json:"rent_paid" doc:"Nothing is owed for this period"`

	Crystal world.ObjectID `json:"crystal" doc:"Whose terms are open, or 0"`
	Owner   string         `json:"owner" doc:"Of that crystal's house"`

	Known    bool           `json:"-"` // the server has said whether there is one
	Position world.Position `json:"-"`
	Bought   int64          `json:"-"` // in Unix seconds
	RentDue  int64          `json:"-"`
	Rent     []Cost         `json:"-"`
	Terms    HouseTerms     `json:"-"`
}

// HouseTerms is what a crystal says of its house.
type HouseTerms struct {
	Name, Kind     string
	Taken, ForSale bool
	Demands        []string // of a buyer, besides the price
	Price, Rent    []Cost
}

// Cost is one part of a price or a rent.
type Cost struct {
	Name               string
	Amount, Paid, Have int
	InNotes            bool // some of it would be paid in trade notes, for which no change is given
}

// Owed is what is still to pay.
func (c Cost) Owed() int { return max(c.Amount-c.Paid, 0) }

// Settled reports whether nothing is owed.
func Settled(costs []Cost) bool { return slice.Sum(costs, Cost.Owed) == 0 }

// estate is what the server has said of houses.
type estate struct {
	Known bool
	Own   *msg.HouseData
	Terms *msg.HouseProfile
	At    visit
}

type houseFeature struct {
	*core
	estate *estate
}

// houseRefusals are the notices with which ACE turns a buyer or an owner down.
var houseRefusals = []msg.ErrorCode{msg.NoHouse, 0x0488, 0x048A, 0x048B, 0x0532, 0x0564}

func newHouse(base *core, state *estate) unit {
	g := &houseFeature{base, state}
	base.house = g
	type key struct {
		estate
		funds inventoryKey
	}
	return unit{
		Receives: []feature.Handler{
			feature.On(g.offered), feature.On(g.told),
			feature.On(func(*msg.HouseStatus) { g.told(nil) }),
			feature.On(func(m *msg.WeenieError) { g.noticed(m.Code) }),
			feature.On(func(m *msg.WeenieErrorWithString) { g.noticed(m.Code) }),
			feature.On(g.dealFailed),
			feature.On(func(m *msg.UpdateRentPayment) { g.amend(func(own *msg.HouseData) { own.Rent = m.Rent }) }),
			feature.On(func(m *msg.UpdateRentTime) { g.amend(func(own *msg.HouseData) { beginPeriod(own, m.RentPaidAt) }) }),
		},
		Words: []Word{
			{Verb: ManageHouse, Usage: "[buy|rent|abandon]", Help: "Buys or pays at the crystal that was used, gives your house up, or asks how it stands",
				form: form{choice("", "buy", "rent", "abandon")}, do: g.manage},
		},
		Step: func() {
			if g.hasLeft(state.At) {
				g.close()
			}
		},
		Views: []func(*View){cached(base, func() key { return key{*state, g.inventory.key()} }, func(v *View) { v.House = g.describe() })},
	}
}

func (g *houseFeature) owned() bool { return g.estate.Own != nil }
func (g *houseFeature) close()      { g.estate.Terms, g.estate.At = nil, visit{} }

func (g *houseFeature) offered(m *msg.HouseProfile) {
	g.estate.Terms, g.estate.At = m, visit{}
	if _, there := g.distance(m.Crystal); there {
		g.estate.At = g.visiting(m.Crystal)
	}
}

func (g *houseFeature) told(own *msg.HouseData) {
	g.estate.Known, g.estate.Own = true, own
	g.work.answer(houseTold, false)
}

func (g *houseFeature) noticed(code msg.ErrorCode) {
	if slices.Contains(houseRefusals, code) {
		g.work.answer(houseTold, true)
	}
}

// dealFailed has the terms sent again, as the retail client does.
func (g *houseFeature) dealFailed(m *msg.HouseTransaction) {
	g.work.answer(houseTold, m.Code != 0)
	if terms := g.estate.Terms; terms != nil && m.Code != 0 {
		g.send(&msg.QueryLord{Crystal: terms.Crystal})
	}
}

func (g *houseFeature) amend(change func(*msg.HouseData)) {
	if g.owned() {
		own := *g.estate.Own
		change(&own)
		g.estate.Own = &own
	}
}

func beginPeriod(own *msg.HouseData, at uint32) {
	own.RentPaidAt, own.Rent = at, slices.Clone(own.Rent)
	for i := range own.Rent {
		own.Rent[i].Paid = 0
	}
}

func houseKind(kind uint32) string {
	if kind >= uint32(len(msg.HouseKinds)) {
		kind = 0
	}
	return msg.HouseKinds[kind]
}

func (g *houseFeature) describe() House {
	h := House{Known: g.estate.Known}
	if own := g.estate.Own; own != nil {
		h.Owned, h.Kind, h.Cell, h.Position = true, houseKind(own.Type), own.Position.Cell, own.Position
		h.Bought, h.RentDue = int64(own.BoughtAt), int64(own.RentPaidAt)+int64(msg.RentPeriod(own.Type)/time.Second)
		h.Rent, _ = g.reckon(own.Rent, own.RentFree)
		h.RentPaid = Settled(h.Rent)
	}
	if m := g.estate.Terms; m != nil {
		h.Crystal, h.Owner = m.Crystal, m.OwnerName
		h.Terms = HouseTerms{
			Name: g.weenie(m.Crystal).Name, Kind: houseKind(m.Type), Demands: demands(m),
			Taken: m.Owner != 0, ForSale: m.Owner == 0 && m.Flags&msg.HouseForSale != 0,
		}
		h.Terms.Price, _ = g.reckon(m.Price, false)
		h.Terms.Rent, _ = g.reckon(m.Rent, m.RentFree)
	}
	return h
}

func demands(m *msg.HouseProfile) (all []string) {
	for _, limit := range []struct {
		value int32
		text  string
	}{
		{m.MinLevel, "Level %d or above"}, {m.MaxLevel, "Level %d or below"},
		{m.MinRank, "Allegiance rank %d or above"}, {m.MaxRank, "Allegiance rank %d or below"},
	} {
		if limit.value > 0 {
			all = append(all, fmt.Sprintf(limit.text, limit.value))
		}
	}
	if m.Flags&msg.HouseForMonarchs != 0 {
		all = append(all, "A monarch")
	}
	return all
}

// reckon sets what the player has against what is asked, and picks no more stacks than it takes to pay.
// As on ACE, trade notes count as money once the coins run out, the smallest first.
func (g *houseFeature) reckon(asked []msg.Payment, free bool) (costs []Cost, stacks []world.ObjectID) {
	const mostParts = 32
	carried := g.itemsIn(inPacks)
	notes := slice.Filter(carried, func(item Item) bool { return item.Type == msg.ItemNote })
	slices.SortStableFunc(notes, func(a, b Item) int { return cmp.Compare(a.Value/a.Count, b.Value/b.Count) })
	for _, p := range asked[:min(len(asked), mostParts)] {
		c := Cost{Name: p.Name, Amount: int(p.Amount), Paid: int(p.Paid)}
		if p.Amount != 1 {
			c.Name = cmp.Or(p.PluralName, p.Name+"s")
		}
		if free {
			c.Paid = c.Amount
		}
		offer := func(item Item, worth int) (needed bool) {
			needed = c.Have < c.Owed()
			if needed {
				stacks = append(stacks, item.ID)
			}
			c.Have += worth
			return needed
		}
		for _, item := range carried {
			if g.weenie(item.ID).WCID == p.WCID {
				offer(item, item.Count)
			}
		}
		for _, note := range notes {
			if p.WCID == msg.CoinClass && offer(note, note.Value) {
				c.InNotes = true
			}
		}
		costs = append(costs, c)
	}
	return costs, stacks
}

func (g *houseFeature) manage(o Order) error {
	told, terms := step{Awaits: houseTold}, g.estate.Terms
	switch {
	case o.What == "":
		return g.work.request(&msg.HouseQuery{}, told)
	case o.What == "abandon":
		return g.work.request(&msg.AbandonHouse{}, told)
	case terms == nil:
		return errors.New("use the house's crystal first")
	case o.What == "rent":
		return g.payRent(terms)
	case !g.estate.Known:
		return g.work.again(g.work.request(&msg.HouseQuery{}, told))
	}
	return g.buy(terms)
}

// buy checks first what ACE would refuse without a word.
func (g *houseFeature) buy(terms *msg.HouseProfile) error {
	price, stacks := g.reckon(terms.Price, false)
	lacking, short := slice.Find(price, func(c Cost) bool { return c.Have < c.Owed() })
	switch {
	case g.owned():
		return errors.New("you already own a house")
	case terms.Owner != 0 || terms.Flags&msg.HouseForSale == 0:
		return errors.New("that house is not for sale")
	case short:
		return fmt.Errorf("that takes %d %s, and you have %d", lacking.Owed(), lacking.Name, lacking.Have)
	}
	return g.work.request(&msg.BuyHouse{Crystal: terms.Crystal, Items: stacks}, step{Awaits: houseTold})
}

// payRent pays as much as the player can.
func (g *houseFeature) payRent(terms *msg.HouseProfile) error {
	rent, stacks := g.reckon(terms.Rent, terms.RentFree)
	switch {
	case terms.Owner == 0:
		return errors.New("nobody owns that house")
	case Settled(rent):
		return errors.New("the rent is paid for this period")
	case len(stacks) == 0:
		return errors.New("you have nothing of what is owed")
	}
	return g.work.request(&msg.RentHouse{Crystal: terms.Crystal, Items: stacks}, step{Awaits: houseTold})
}

// checkHook says why an item cannot go into a container, if that is a hook. ACE leaves this to the client.
func (g *houseFeature) checkHook(container world.ObjectID, item Item) error {
	hook, thing := g.weenie(container), g.weenie(item.ID)
	isHook := hook.HookItemTypes != 0 && hook.DescriptionFlags&msg.IsStuck != 0
	if isHook && (thing.ItemType&hook.HookItemTypes == 0 || hook.HookType != 0 && thing.HookType&hook.HookType == 0) {
		return fmt.Errorf("%s does not go on that hook", item.Name)
	}
	return nil
}
