package game

import (
	"slices"
	"strings"
	"time"

	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/kit/slice"
	"portalscope/world/land"
	"portalscope/world/spawn"
)

const (
	maxHouses = 64
	// epoch is the Unix time at which every sandbox starts: the year 2020 begins.
	epoch = 1_577_836_800
)

// Estates is the houses that have been made.
type Estates struct{ Houses []*House }

// House is a plot with its fixtures.
type House struct {
	Type                             uint32
	Dwelling, Crystal, Hook, Storage world.ObjectID
	Home, Outside                    world.Position // where a recall leads, and where visitors are put out
	Deed
}

// Deed is all that a house forgets with its owner.
type Deed struct {
	Holder             world.ObjectID
	Bought, PeriodFrom time.Duration
	RentIn             int // coins, this period
	Admission
}

// houses are made, bought, paid for and lost.
type houses struct {
	*base
	*Estates
	packs  *packs
	guests *guests
	stores *stores
}

func (f *houses) register(t *table) {
	t.command("dwelling", "@dwelling [cottage|villa|mansion|apartment]: put the place where you stand up for sale", f.make)
	t.command("rentdue", "@rentdue: end your house's period of rent now", func(p player, _, _ string) {
		if h := f.guests.ownHouse(p); h != nil {
			f.endPeriod(h)
		}
	})
	t.uses[crystalKind] = func(p player, crystal *Thing, _ *template) {
		p.send(f.profile(f.with(crystal.ID)))
		p.send(&msg.UseDone{})
	}
	on(t.inWorld, func(p player, _ *msg.HouseQuery) { f.tell(p) })
	on(t.inWorld, f.buy)
	on(t.inWorld, f.payRent)
	on(t.inWorld, f.abandon)
	on(t.inWorld, f.listForSale)
	t.steps = append(t.steps, func() {
		for _, h := range f.Houses {
			if h.Holder != 0 && f.Now-h.PeriodFrom >= msg.RentPeriod(h.Type) {
				f.endPeriod(h)
			}
		}
	})
}

// with finds the house that a fixture is part of.
func (e *Estates) with(id world.ObjectID) *House {
	return slice.First(e.Houses, func(h *House) bool { return id == h.Crystal || id == h.Hook || id == h.Storage })
}

// houseOf finds the one house of a player's account.
func (e *Estates) houseOf(p player) *House {
	return slice.First(e.Houses, func(h *House) bool {
		holder := p.base.characters.find(h.Holder)
		return holder != nil && p.session.is(holder.Account)
	})
}

func (h *House) name() string {
	kind := msg.HouseKinds[min(h.Type, msg.Apartment)]
	return strings.ToUpper(kind[:1]) + kind[1:]
}

// holds reports whether a position is on the property: in an apartment's room, or else anywhere over its land cell.
func (h *House) holds(at world.Position) bool {
	if h.Type == msg.Apartment {
		return at.Cell == h.Home.Cell
	}
	return landCellOf(at) == landCellOf(h.Home)
}

func landCellOf(at world.Position) world.CellID {
	cell, _ := at.Cell.Landblock().OutdoorCellAt(at.Origin)
	return cell
}

func (f *houses) make(p player, _, kind string) {
	h := &House{Type: msg.Cottage, Home: p.Position}
	if kind != "" {
		h.Type = uint32(max(slices.Index(msg.HouseKinds[:], strings.ToLower(kind)), 0))
	}
	outside, found := f.findOutside(h)
	switch {
	case h.Type == 0:
		p.say("A dwelling is a cottage, a villa, a mansion or an apartment.")
	case h.Type == msg.Apartment && !p.Position.Cell.Indoors():
		p.say("An apartment is a room. Go into one first.")
	case h.Type != msg.Apartment && f.ground.dungeon(p.Position.Cell.Landblock()):
		p.say("Only an apartment can be in a dungeon.")
	case len(f.Houses) >= maxHouses || !found || slices.ContainsFunc(f.Houses, func(other *House) bool { return h.clashes(other) }):
		p.say("There is no room for a dwelling here.")
	default:
		h.Outside = outside
		f.furnish(p, h)
		f.Houses = append(f.Houses, h)
		p.say("This " + msg.HouseKinds[h.Type] + " is for sale. Use its crystal.")
	}
}

// clashes also keeps a visitor from being put out of one house into another, and back for ever.
func (h *House) clashes(other *House) bool {
	return h.holds(other.Home) || other.holds(h.Home) || h.holds(other.Outside)
}

// findOutside looks just beyond each side of the land cell, and then at the world's start.
func (f *houses) findOutside(h *House) (world.Position, bool) {
	const beyond, half = world.CellSize/2 + 1.5, world.CellSize / 2
	var places []world.Position
	if cell := landCellOf(h.Home); cell != 0 && !f.ground.dungeon(cell.Landblock()) {
		x, y := cell.LandXY()
		middle := world.V(float32(x*world.CellSize+half), float32(y*world.CellSize+half), 0)
		for _, way := range []world.Vec3{{Y: -beyond}, {Y: beyond}, {X: -beyond}, {X: beyond}} {
			places = append(places, f.ground.follow(world.Position{Cell: cell, Frame: world.At(middle)}, middle.Add(way)))
		}
	}
	return slice.Find(append(places, f.content.start), func(at world.Position) bool {
		return !h.holds(at) && f.ground.judge(at) == Valid && !slices.ContainsFunc(f.Houses, func(other *House) bool { return other.holds(at) })
	})
}

// furnish gives the dwelling the id that the DAT files tie the place to, if they do, so that clients raise its barrier.
func (f *houses) furnish(p player, h *House) {
	block := f.ground.build(h.Home.Cell.Landblock(), land.Near)
	h.Dwelling = block.Restrictions[h.Home.Cell]
	for i := range block.Rooms {
		if room := &block.Rooms[i]; room.ID == h.Home.Cell {
			h.Dwelling = room.Restriction
		}
	}
	if taken, _ := f.things.find(h.Dwelling); h.Dwelling == 0 || taken != nil || f.things.loose(h.Dwelling) != nil {
		h.Dwelling = f.things.newID()
	}
	fix := func(id world.ObjectID, kind spawn.Kind, at world.Position) *Loose {
		return f.things.fix(id, kind, string(kind), at)
	}
	dwelling := fix(h.Dwelling, dwellingKind, h.Home)
	dwelling.State |= msg.StateNoDraw
	crystal := fix(f.things.newID(), crystalKind, p.before(-1.6, 2))
	crystal.Name = h.name()
	hook, storage := fix(f.things.newID(), hookKind, p.before(0.8, 2.4)), fix(f.things.newID(), storageKind, p.before(2.2, 1.6))
	h.Crystal, h.Hook, h.Storage = crystal.ID, hook.ID, storage.ID
	f.guests.publish(h)
	for _, l := range []*Loose{dwelling, crystal, hook, storage} {
		f.things.show(l)
	}
}

// terms are in coins. In a world without any, houses are free.
func (f *houses) terms(h *House) (price, rent []msg.Payment) {
	coin := slice.First(f.content.classes, func(c *class) bool { return c.is(spawn.Coin) })
	if coin == nil {
		return nil, nil
	}
	amount := [...]uint32{msg.Cottage: 100, msg.Villa: 200, msg.Mansion: 500, msg.Apartment: 50}[min(h.Type, msg.Apartment)]
	price = []msg.Payment{{Amount: amount, WCID: msg.CoinClass, Name: coin.Name, PluralName: coin.item.Plural}}
	rent = slices.Clone(price)
	rent[0].Amount, rent[0].Paid = amount/5, uint32(h.RentIn)
	if h.Holder != 0 {
		price[0].Paid = amount
	}
	return price, rent
}

func owed(payments []msg.Payment) int {
	return slice.Sum(payments, func(p msg.Payment) int { return int(p.Amount) - int(p.Paid) })
}

func (f *houses) profile(h *House) *msg.HouseProfile {
	m := &msg.HouseProfile{
		Crystal: h.Crystal, Dwelling: uint32(slices.Index(f.Houses, h) + 1), Owner: h.Holder, Flags: msg.HouseForSale, Type: h.Type,
		MinLevel: -1, MaxLevel: -1, MinRank: -1, MaxRank: -1,
	}
	m.Price, m.Rent = f.terms(h)
	if holder := f.characters.find(h.Holder); holder != nil {
		m.OwnerName = holder.Name
	}
	if h.Type == msg.Mansion {
		m.Flags |= msg.HouseForMonarchs
	}
	return m
}

func (f *houses) tell(p player) {
	h := f.houseOf(p)
	if h == nil {
		const badParameter = 2
		p.send(&msg.HouseStatus{Code: badParameter})
		return
	}
	unix := func(t time.Duration) uint32 { return uint32(epoch + t/time.Second) }
	m := &msg.HouseData{BoughtAt: unix(h.Bought), RentPaidAt: unix(h.PeriodFrom), Type: h.Type, Position: h.Home}
	m.Price, m.Rent = f.terms(h)
	p.send(m)
}

// at finds the house whose crystal is in the player's part of the world. As on ACE, it need not be in reach.
func (f *houses) at(p player, crystal world.ObjectID) *House {
	if thing, t := p.nearby(crystal); thing == nil || t.Kind != crystalKind {
		return nil
	}
	return f.with(crystal)
}

// purse is the stacks of coins among those that a player has named, each once.
func (f *houses) purse(p player, named []world.ObjectID) (stacks []Item, coins int) {
	stacks = slice.Filter(p.char.Items, func(item Item) bool {
		return slices.Contains(named, item.ID) && f.content.class(item).is(spawn.Coin) && !p.offers(item.ID)
	})
	return stacks, slice.Sum(stacks, func(item Item) int { return item.Count })
}

func (f *houses) spend(p player, stacks []Item, coins int) {
	for _, stack := range stacks {
		if n := min(stack.Count, coins); n > 0 {
			f.packs.consume(p, stack.ID, n)
			coins -= n
		}
	}
}

func (f *houses) buy(p player, m *msg.BuyHouse) {
	const onlyMonarchs = 0x048A
	h := f.at(p, m.Crystal)
	if h == nil {
		return
	}
	price, _ := f.terms(h)
	switch stacks, coins := f.purse(p, m.Items); {
	case f.houseOf(p) != nil:
		p.say("You already own a house!")
	case h.Type == msg.Mansion && f.guests.monarchOf(p.ID) != p.ID:
		p.send(&msg.WeenieError{Code: onlyMonarchs})
	case h.Holder == 0 && coins >= owed(price): // ACE refuses the rest without a word
		f.spend(p, stacks, owed(price))
		p.say("The dwelling is yours.")
		f.convey(h, Deed{Holder: p.ID, Bought: f.Now, PeriodFrom: f.Now}, p.Name+"'s "+h.name())
		f.tell(p)
		p.send(f.profile(h))
	}
}

func (f *houses) convey(h *House, deed Deed, name string) {
	h.Deed = deed
	if crystal := f.things.loose(h.Crystal); crystal != nil {
		crystal.Name = name
		f.clients.broadcast(&crystal.Body, &msg.PublicUpdatePropertyString{PublicUpdate: public(crystal.ID, 0, msg.PropertyName, name)})
	}
	f.guests.publish(h)
}

func (f *houses) payRent(p player, m *msg.RentHouse) {
	h := f.at(p, m.Crystal)
	if h == nil || h.Holder == 0 {
		return
	}
	_, rent := f.terms(h)
	stacks, coins := f.purse(p, m.Items)
	if owed(rent) == 0 {
		p.say("This period's rent is paid, and the next cannot be paid ahead.")
	} else if paid := min(coins, owed(rent)); paid > 0 {
		f.spend(p, stacks, paid)
		h.RentIn += paid
		p.send(f.profile(h))
		f.tell(p)
		p.sayf(msg.ChatBroadcast, "You pay %d of the %d that was owed.", paid, owed(rent))
	}
}

func (f *houses) endPeriod(h *House) {
	holder, news := f.clients.playing(h.Holder), "A new period of rent has begun."
	if _, rent := f.terms(h); owed(rent) == 0 {
		h.PeriodFrom, h.RentIn = f.Now, 0
	} else {
		news = "The rent was not paid. You have lost your house, and all that was in it."
		f.vacate(h)
	}
	if holder != nil {
		f.player(holder).say(news)
		f.tell(f.player(holder))
	}
}

func (f *houses) vacate(h *House) {
	f.convey(h, Deed{}, h.name())
	f.stores.empty(h)
}

func (f *houses) abandon(p player, _ *msg.AbandonHouse) {
	if h := f.guests.heldHouse(p); h != nil {
		f.vacate(h)
		p.say("You give up your house.")
		f.tell(p)
	}
}

func (f *houses) listForSale(p player, m *msg.ListAvailableHouses) {
	list := &msg.AvailableHouses{Type: m.Type}
	for _, h := range f.Houses {
		if h.Type == m.Type && h.Holder == 0 {
			list.Cells, list.Total = append(list.Cells, h.Home.Cell), list.Total+1
		}
	}
	p.send(list)
}
