package game

import (
	"slices"

	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/spawn"
)

func (g *Game) weigh(items ...Item) (burden int) {
	for _, item := range items {
		burden += g.class(item).item.Burden * item.Count
	}
	return burden
}

func (h hero) burden() int { return h.weigh(h.c.Items...) }

// canBear has ACE's limit, of three times the capacity.
func (h hero) canBear(items ...Item) bool {
	return h.burden()+h.weigh(items...) <= 3*150*int(h.c.attribute(strength))
}

func (h hero) coins() (coins int) {
	for _, item := range h.c.Items {
		if h.class(item).is(spawn.Coin) {
			coins += item.Count
		}
	}
	return coins
}

// sendLoad follows every change to what is carried, which was of an item of this class.
func (h hero) sendLoad(changed *class) {
	h.sendInt(msg.PropertyBurden, h.burden())
	if changed.is(spawn.Coin, spawn.Pack) {
		h.sendInt(propCoins, h.coins())
	}
}

// room is how many more items of a class a container of the character's takes.
func (h hero) room(container world.ObjectID, c *class) (free int) {
	if pack := h.c.item(container); container == h.c.ID {
		free = [...]int{mainPackSize, packSlots}[c.slot()]
	} else if pack != nil && h.class(*pack).is(spawn.Pack) && !c.is(spawn.Pack) {
		free = packSize
	}
	for _, item := range h.c.Items {
		if item.Container == container && h.class(item).slot() == c.slot() {
			free--
		}
	}
	return free
}

// stow puts an item before the one that has an index among those of its sort, and returns the index that it got.
func (h hero) stow(item Item, container world.ObjectID, index uint32) (got uint32) {
	item.Container = container
	at := 0
	for ; at < len(h.c.Items); at++ {
		if other := h.c.Items[at]; other.Container == container && h.class(other).slot() == h.class(item).slot() {
			if got == index {
				break
			}
			got++
		}
	}
	h.c.Items = slices.Insert(h.c.Items, at, item)
	return got
}

func (h hero) sendPlace(item Item, container world.ObjectID, index uint32) {
	h.s.send(&msg.InventoryPutObjInContainer{Item: item.ID, Container: container, Index: index, Slot: h.class(item).slot()})
}

// hasRoomFor reports whether new items fit in the main pack.
func (h hero) hasRoomFor(items []Item) bool {
	var needed [2]int
	for _, item := range items {
		c := h.class(item)
		if needed[c.slot()]++; needed[c.slot()] > h.room(h.c.ID, c) {
			return false
		}
	}
	return h.canBear(items...)
}

// receive puts a new item at the front of the main pack.
func (h hero) receive(item Item) {
	h.stow(item, h.c.ID, 0)
	h.s.send(h.describeItem(*h.c.item(item.ID), h.c.ID))
	if h.class(item).is(spawn.Pack) {
		h.showContents(h.c.Items, item.ID)
	}
	h.sendPlace(item, h.c.ID, 0)
	h.sendLoad(h.class(item))
}

// consume destroys so many of a stack that the character has.
func (h hero) consume(id world.ObjectID, count int) {
	item := h.c.item(id)
	c := h.class(*item)
	if count < item.Count {
		item.Count -= count
		h.s.send(h.stackSize(item))
	} else {
		var gone msg.Message = &msg.InventoryRemoveObject{Item: id}
		if item.Worn != 0 {
			gone = &msg.ObjectDelete{GUID: id}
		}
		h.detach(item, nil)
		h.s.send(gone)
	}
	h.sendLoad(c)
}

func (g *Game) stackSize(item *Item) *msg.SetStackSize {
	return &msg.SetStackSize{Seq: item.stamp(3), GUID: item.ID, StackSize: uint32(item.Count), Value: uint32(g.class(*item).weenie(item.Count).Value)}
}

func (item *Item) stamp(which int) uint8 {
	item.Stamps[which]++
	return item.Stamps[which] - 1
}

func (h hero) sendContainer(item *Item, container world.ObjectID) {
	h.s.send(&msg.PublicUpdatePropertyInstanceID{PublicUpdate: public(item.ID, item.stamp(0), propContainer, container)})
}

func public[V any](id world.ObjectID, seq uint8, property uint32, value V) msg.PublicUpdate[V] {
	return msg.PublicUpdate[V]{GUID: id, Update: msg.Update[V]{Seq: seq, Property: property, Value: value}}
}

// sendUnworn is also how ACE begins to say that an item is now worn.
func (h hero) sendUnworn(item *Item) {
	h.s.send(&msg.PublicUpdatePropertyInstanceID{PublicUpdate: public(item.ID, item.stamp(1), propWielder, world.ObjectID(0))})
	h.s.send(&msg.PublicUpdatePropertyInt{PublicUpdate: public(item.ID, item.stamp(2), propLocation, int32(0))})
}

func (h hero) putOn(item Item) {
	c := h.class(item)
	item.Container, item.Worn = 0, c.description.ValidLocations
	h.sendUnworn(&item)
	h.s.send(&msg.WieldObject{Item: item.ID, Location: item.Worn})
	if traits := itemTraits[c.item.Type]; traits.hold != 0 {
		h.tellOthers(h.describeItem(item, h.c.ID))
		h.hold(&item, traits.hold, traits.placement)
	}
	h.c.Items = append(h.c.Items, item)
	h.redress()
	h.sound(&h.p.Body, soundWield)
	h.rearm(item)
}

func (h hero) hold(item *Item, location, placement uint32) {
	item.Moves++
	h.broadcast(&h.p.Body, &msg.ParentEvent{
		Parent: h.c.ID, Child: item.ID, Location: location, Placement: placement, InstanceSeq: h.p.Sequences.Instance, PositionSeq: item.Moves,
	})
}

// takeOff leaves a worn item in no container, for its caller to put somewhere.
func (h hero) takeOff(item *Item) {
	if item.Worn == 0 {
		return
	}
	if h.held(*item) || item.ID == h.p.Nocked {
		h.tellOthers(&msg.ObjectDelete{GUID: item.ID})
	}
	if item.ID == h.p.Nocked {
		h.p.Nocked = 0
	}
	item.Worn = 0
	item.Moves++
	h.redress()
	h.sendUnworn(item)
	h.s.send(&msg.PickupEvent{Item: item.ID, PositionSeq: item.Moves})
	h.sound(&h.p.Body, soundUnwield)
	h.rearm(*item)
}

func (h hero) redress() {
	seq := &h.p.Sequences
	seq.Visual++
	h.broadcast(&h.p.Body, &msg.ObjDescEvent{GUID: h.c.ID, Appearance: appearance(h.dressed(h.c).Look), InstanceSeq: seq.Instance, VisualSeq: seq.Visual})
}

// rearm takes the stance that suits what is now in the hands. An archer who is out of arrows stands down.
func (h hero) rearm(changed Item) {
	switch slot := h.class(changed).description.ValidLocations; {
	case h.p.Mode == peaceMode:
	case slot&(weaponSlots|shieldSlot) != 0, slot == ammoSlot && h.p.Mode == missileMode:
		h.changeMode(h.weaponMode())
	}
}

// tellOthers reaches the other clients that have the player.
func (h hero) tellOthers(m msg.Message) {
	for _, s := range h.state.Sessions {
		if s != h.s && h.knows(s, &h.p.Body) {
			s.send(m)
		}
	}
}

// sendBelongings follows the player's own description at login.
func (h hero) sendBelongings() {
	for _, item := range h.c.Items {
		if item.Container != h.c.ID {
			continue
		}
		if h.s.send(h.describeItem(item, h.c.ID)); h.class(item).is(spawn.Pack) {
			h.showContents(h.c.Items, item.ID)
		}
	}
	for _, item := range h.c.Items {
		if item.Worn != 0 {
			h.s.send(h.describeItem(item, h.c.ID))
		}
	}
}

func (h hero) showContents(items []Item, container world.ObjectID) {
	h.s.send(&msg.ViewContents{Container: container, Contents: h.listing(items, container)})
	for _, item := range items {
		if item.Container == container {
			h.s.send(h.describeItem(item, 0))
		}
	}
}
