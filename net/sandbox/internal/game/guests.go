package game

import (
	"fmt"
	"slices"
	"strings"

	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/kit/slice"
)

const maxGuests = 128

// Admission is who may enter a house, and what they see there.
type Admission struct {
	Invited        []Guest
	OpenToAll      bool
	Monarchy       world.ObjectID // whose allegiance are all guests
	MonarchyStores bool
	HooksHidden    bool
}

// Guest is a character on a house's list.
type Guest struct {
	ID     world.ObjectID
	Stores bool // it may open the storage
}

// guests keeps those lists, and keeps all others off the property.
type guests struct {
	*base
	*Estates
	teleports *teleports
	monarchOf func(character world.ObjectID) world.ObjectID // 0 for one in no allegiance
}

func (f *guests) register(t *table) {
	onOwn(f, t, f.list)
	onOwn(f, t, func(p player, h *House, m *msg.AddPermanentGuest) { f.invite(p, h, m.Name, false) })
	onOwn(f, t, f.uninvite)
	onOwn(f, t, f.changeStorage)
	onOwn(f, t, func(p player, h *House, _ *msg.RemoveAllPermanentGuests) {
		h.Invited, h.Monarchy, h.MonarchyStores = nil, 0, false
		f.changed(p, h, "Your house has no guests now.")
	})
	onOwn(f, t, func(p player, h *House, _ *msg.AddAllStoragePermission) { f.storageForAll(p, h, true) })
	onOwn(f, t, func(p player, h *House, _ *msg.RemoveAllStoragePermission) { f.storageForAll(p, h, false) })
	onOwn(f, t, func(p player, h *House, m *msg.SetOpenHouseStatus) {
		h.OpenToAll = m.Open
		f.changed(p, h, "Your house is "+either(m.Open, "open to all.", "closed to all but its guests."))
	})
	onOwn(f, t, f.bootOne)
	onOwn(f, t, func(p player, h *House, _ *msg.BootEveryone) {
		if f.bootAll(h, func(visitor player) bool { return visitor.ID != p.ID }) == 0 {
			p.say("Nobody else is on your property.")
		}
	})
	on(t.inWorld, func(p player, m *msg.ModifyAllegianceGuestPermission) {
		f.admitAllegiance(p, f.heldHouse(p), false, m.Allowed)
	})
	on(t.inWorld, func(p player, m *msg.ModifyAllegianceStoragePermission) {
		f.admitAllegiance(p, f.heldHouse(p), true, m.Allowed)
	})
	t.steps = append(t.steps, func() {
		for _, h := range f.Houses {
			f.bootAll(h, func(visitor player) bool { return !visitor.Teleporting && !f.admits(h, visitor, false) })
		}
	})
}

func either(first bool, a, b string) string {
	if first {
		return a
	}
	return b
}

// onOwn takes a message that only one with a house may send.
func onOwn[M msg.Message](f *guests, t *table, handle func(player, *House, M)) {
	on(t.inWorld, func(p player, m M) {
		if h := f.ownHouse(p); h != nil {
			handle(p, h, m)
		}
	})
}

// ownHouse is the account's. If there is none it tells the player so.
func (f *guests) ownHouse(p player) *House {
	h := f.houseOf(p)
	if h == nil {
		p.send(&msg.WeenieError{Code: msg.NoHouse})
	}
	return h
}

// heldHouse is ownHouse for what only the character that bought it may do.
func (f *guests) heldHouse(p player) *House {
	const onlyTheOwner = 0x0564
	h := f.ownHouse(p)
	if h != nil && h.Holder != p.ID {
		p.send(&msg.WeenieError{Code: onlyTheOwner})
		return nil
	}
	return h
}

func (h *House) guest(id world.ObjectID) *Guest {
	return slice.Pointer(h.Invited, func(g Guest) bool { return g.ID == id })
}

// admits reports whether a player may enter, or else open the storage.
func (f *guests) admits(h *House, p player, toStorage bool) bool {
	guest, allied := h.guest(p.ID), h.Monarchy != 0 && h.Monarchy == f.monarchOf(p.ID)
	switch {
	case f.houseOf(p) == h:
		return true
	case toStorage:
		return guest != nil && guest.Stores || allied && h.MonarchyStores
	}
	return h.Holder == 0 || h.OpenToAll || guest != nil || allied
}

// roommates are the other characters of the holder's account.
func (f *guests) roommates(h *House) (ids []world.ObjectID) {
	holder := f.characters.find(h.Holder)
	for _, c := range f.characters.Characters {
		if holder != nil && c.ID != holder.ID && strings.EqualFold(c.Account, holder.Account) {
			ids = append(ids, c.ID)
		}
	}
	return ids
}

// publish tells the clients who may enter.
func (f *guests) publish(h *House) {
	access := msg.Restrictions{Version: msg.AccessVersion, Open: bit(h.OpenToAll, msg.OpenHouse), Monarch: h.Monarchy}
	for _, g := range h.Invited {
		access.Guests.Set(uint32(g.ID), bit(g.Stores, 1))
	}
	for _, id := range f.roommates(h) {
		access.Guests.Set(uint32(id), 1)
	}
	if l := f.things.loose(h.Dwelling); l != nil {
		l.Fixture.Owner, l.Fixture.Access = h.Holder, &access
		l.Actions++
		for _, s := range f.clients.inWorld() {
			if f.clients.knows(s, &l.Body) {
				s.send(&msg.PublicUpdatePropertyInstanceID{PublicUpdate: public(l.ID, uint8(l.Actions), msg.PropertyHouseOwner, h.Holder)})
				s.send(&msg.HouseUpdateRestrictions{Seq: uint8(l.Actions), GUID: l.ID, Restrictions: access})
			}
		}
	}
}

func bit(set bool, value uint32) uint32 {
	if set {
		return value
	}
	return 0
}

func (f *guests) changed(p player, h *House, news string) {
	p.say(news)
	f.publish(h)
}

func (f *guests) list(p player, h *House, _ *msg.RequestFullGuestList) {
	m := &msg.UpdateHAR{Version: msg.AccessVersion, Flags: bit(h.OpenToAll, msg.OpenHouse), Monarch: h.Monarchy, Roommates: f.roommates(h)}
	m.Flags |= bit(h.MonarchyStores, msg.AllegianceStorage) | bit(h.Monarchy != 0 && !h.MonarchyStores, msg.AllegianceGuests)
	for _, g := range h.Invited {
		if c := f.characters.find(g.ID); c != nil {
			m.Guests.Set(uint32(g.ID), msg.Guest{Storage: g.Stores, Name: c.Name})
		}
	}
	p.send(m)
}

// named finds a character, in the world or not, or tells the player that there is none.
func (f *guests) named(p player, name string) world.ObjectID {
	for _, c := range f.characters.Characters {
		if c.DeleteAt == 0 && strings.EqualFold(c.Name, strings.TrimSpace(name)) {
			return c.ID
		}
	}
	p.say(fmt.Sprintf("There is nobody called %.40s.", name))
	return 0
}

// notify tells both the owner and, if in the world, the guest.
func (f *guests) notify(p player, h *House, guest world.ObjectID, news string) {
	if s := f.clients.playing(guest); s != nil {
		f.player(s).say("You are " + news + " " + p.Name + "'s house.")
	}
	f.changed(p, h, f.characters.find(guest).Name+" is "+news+" your house.")
}

func (f *guests) invite(p player, h *House, name string, stores bool) {
	id := f.named(p, name)
	switch listed := h.guest(id); {
	case id == 0:
		return
	case id == h.Holder || slices.Contains(f.roommates(h), id) || listed != nil && (listed.Stores || !stores):
		p.say(f.characters.find(id).Name + " has that right already.")
		return
	case listed != nil:
		listed.Stores = true
	case len(h.Invited) >= maxGuests:
		p.say(fmt.Sprintf("A house has at most %d guests.", maxGuests))
		return
	default:
		h.Invited = append(h.Invited, Guest{id, stores})
	}
	f.notify(p, h, id, either(stores, "now free to use the storage in", "now a guest of"))
}

// listed is named for one who has to be a guest.
func (f *guests) listed(p player, h *House, name string) *Guest {
	id := f.named(p, name)
	if id != 0 && h.guest(id) == nil {
		p.say(f.characters.find(id).Name + " is not on your guest list.")
	}
	return h.guest(id)
}

func (f *guests) uninvite(p player, h *House, m *msg.RemovePermanentGuest) {
	if guest := f.listed(p, h, m.Name); guest != nil {
		id := guest.ID
		h.Invited = slices.DeleteFunc(h.Invited, func(g Guest) bool { return g.ID == id })
		f.notify(p, h, id, "no longer a guest of")
	}
}

func (f *guests) changeStorage(p player, h *House, m *msg.ChangeStoragePermission) {
	if m.Allowed {
		f.invite(p, h, m.Name, true)
	} else if guest := f.listed(p, h, m.Name); guest != nil {
		guest.Stores = false
		f.notify(p, h, guest.ID, "no longer free to use the storage in")
	}
}

func (f *guests) storageForAll(p player, h *House, stores bool) {
	for i := range h.Invited {
		h.Invited[i].Stores = stores
	}
	h.MonarchyStores = stores && h.Monarchy != 0
	f.changed(p, h, either(stores, "Every", "No")+" guest may use your storage.")
}

// admitAllegiance lets the player's allegiance into a house or its storage, or ends that. With no house it does nothing.
func (f *guests) admitAllegiance(p player, h *House, toStorage, allowed bool) {
	monarch := f.monarchOf(p.ID)
	switch {
	case h == nil:
		return
	case monarch == 0:
		p.send(&msg.WeenieError{Code: msg.NoAllegiance})
		return
	case allowed:
		h.Monarchy, h.MonarchyStores = monarch, h.MonarchyStores || toStorage
	case toStorage:
		h.MonarchyStores = false
	default:
		h.Monarchy, h.MonarchyStores = 0, false
	}
	f.changed(p, h, "Your allegiance may "+either(allowed, "now ", "no longer ")+either(toStorage, "use the storage.", "enter the house."))
}

func (f *guests) putOut(visitor player, h *House) {
	visitor.say("You are put out of this house.")
	f.teleports.send(visitor, h.Outside)
}

func (f *guests) bootOne(p player, h *House, m *msg.BootSpecificHouseGuest) {
	s := f.clients.named(strings.TrimSpace(m.Name))
	if s == nil || !h.holds(s.Player.Position) {
		p.say(fmt.Sprintf("%.40s is not on your property.", m.Name))
		return
	}
	p.say("You put " + s.Player.Name + " out.")
	f.putOut(f.player(s), h)
}

func (f *guests) bootAll(h *House, unwanted func(player) bool) (booted int) {
	for _, s := range f.clients.inWorld() {
		if visitor := f.player(s); h.holds(visitor.Position) && unwanted(visitor) {
			f.putOut(visitor, h)
			booted++
		}
	}
	return booted
}
