package game

import (
	"slices"

	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/kit/slice"
	"portalscope/world/spawn"
)

// packs adds to what a character has and takes from it, and tells the client.
type packs struct {
	*base
	stances *stances
}

func (f *packs) register(t *table) {
	t.leaving.add(func(p player) {
		for _, item := range p.char.Items {
			f.hide(p, item)
		}
	})
}

// canBear has ACE's limit, of three times the capacity.
func (f *packs) canBear(p player, more []Item) bool {
	return f.content.weigh(p.char.Items...)+f.content.weigh(more...) <= 3*150*int(p.char.attribute(strength))
}

// sendLoad follows every change to what is carried, which was of an item of this class.
func (f *packs) sendLoad(p player, changed *class) {
	p.sendInt(msg.PropertyBurden, f.content.weigh(p.char.Items...))
	if changed.is(spawn.Coin, spawn.Pack) {
		p.sendInt(msg.PropertyCoins, f.content.coins(p.char))
	}
}

// room is how many more items of a class a container of the character's takes.
func (f *packs) room(p player, container world.ObjectID, c *class) (free int) {
	if pack := p.char.item(container); container == p.ID {
		free = [...]int{mainPackSize, packSlots}[c.slot()]
	} else if pack != nil && f.content.class(*pack).is(spawn.Pack) && !c.is(spawn.Pack) {
		free = packSize
	}
	fills := func(item Item) bool { return item.Container == container && f.content.class(item).slot() == c.slot() }
	return free - slice.Count(p.char.Items, fills)
}

// stow puts an item before the one that has an index among those of its sort, and returns the index that it got.
func (f *packs) stow(p player, item Item, container world.ObjectID, index uint32) (got uint32) {
	item.Container = container
	at := 0
	for ; at < len(p.char.Items); at++ {
		if other := p.char.Items[at]; other.Container == container && f.content.class(other).slot() == f.content.class(item).slot() {
			if got == index {
				break
			}
			got++
		}
	}
	p.char.Items = slices.Insert(p.char.Items, at, item)
	return got
}

func (f *packs) sendPlace(p player, item Item, container world.ObjectID, index uint32) {
	p.send(&msg.InventoryPutObjInContainer{Item: item.ID, Container: container, Index: index, Slot: f.content.class(item).slot()})
}

// hasRoomFor reports whether new items fit in the main pack.
func (f *packs) hasRoomFor(p player, items []Item) bool {
	var needed [2]int
	for _, item := range items {
		c := f.content.class(item)
		needed[c.slot()]++
		if needed[c.slot()] > f.room(p, p.ID, c) {
			return false
		}
	}
	return f.canBear(p, items)
}

// receive puts a new item at the front of the main pack.
func (f *packs) receive(p player, item Item) {
	f.stow(p, item, p.ID, 0)
	f.sendItem(p, *p.char.item(item.ID))
	f.sendPlace(p, item, p.ID, 0)
	f.sendLoad(p, f.content.class(item))
}

// sendItem describes an item, and all that is in it.
func (f *packs) sendItem(p player, item Item) {
	p.send(f.content.describeItem(item, p.ID))
	if f.content.class(item).is(spawn.Pack) {
		f.content.showContents(p, p.char.Items, item.ID)
	}
}

// sendAll follows the player's own description at login.
func (f *packs) sendAll(p player) {
	for _, item := range contentsOf(p.char.Items, p.ID) {
		f.sendItem(p, item)
	}
	for _, item := range p.char.Items {
		if item.Worn != 0 {
			f.sendItem(p, item)
		}
	}
}

// consume destroys so many of a stack that the character has.
func (f *packs) consume(p player, id world.ObjectID, count int) {
	item := p.char.item(id)
	c := f.content.class(*item)
	if count < item.Count {
		p.send(c.resize(item, -count))
	} else {
		var gone msg.Message = &msg.InventoryRemoveObject{Item: id}
		if item.Worn != 0 {
			gone = &msg.ObjectDelete{GUID: id}
		}
		f.detach(p, item, nil)
		p.send(gone)
	}
	f.sendLoad(p, c)
}

// detach takes an item, with all that is in it, from where it is.
func (f *packs) detach(p player, source *Item, holder *Loose) (item Item, contents []Item) {
	from := &p.char.Items
	if holder != nil {
		from = &holder.Items
	}
	f.takeOff(p, source)
	item, contents = *source, contentsOf(*from, source.ID)
	if holder != nil && holder.Role == lying {
		item.Moves = holder.Sequences.Position + 1
	}
	*from = slices.DeleteFunc(*from, func(other Item) bool { return other.ID == item.ID || other.Container == item.ID })
	return item, contents
}

// resize adds to a stack of the class, and returns the news of that.
func (c *class) resize(item *Item, by int) *msg.SetStackSize {
	item.Count += by
	value := c.weenie(item.Count).Value
	return &msg.SetStackSize{Seq: item.stamp(3), GUID: item.ID, StackSize: uint32(item.Count), Value: uint32(value)}
}

func (item *Item) stamp(which int) uint8 {
	item.Stamps[which]++
	return item.Stamps[which] - 1
}

func sendContainer(p player, item *Item, container world.ObjectID) {
	p.send(&msg.PublicUpdatePropertyInstanceID{PublicUpdate: public(item.ID, item.stamp(0), msg.PropertyContainer, container)})
}

func public[V any](id world.ObjectID, seq uint8, property uint32, value V) msg.PublicUpdate[V] {
	return msg.PublicUpdate[V]{GUID: id, Update: msg.Update[V]{Seq: seq, Property: property, Value: value}}
}

// sendUnworn is also how ACE begins to say that an item is now worn.
func sendUnworn(p player, item *Item) {
	p.send(&msg.PublicUpdatePropertyInstanceID{PublicUpdate: public(item.ID, item.stamp(1), msg.PropertyWielder, world.ObjectID(0))})
	p.send(&msg.PublicUpdatePropertyInt{PublicUpdate: public(item.ID, item.stamp(2), msg.PropertyWieldedLocation, int32(0))})
}

func (f *packs) putOn(p player, item Item) {
	c := f.content.class(item)
	item.Container, item.Worn = 0, c.description.ValidLocations
	sendUnworn(p, &item)
	p.send(&msg.WieldObject{Item: item.ID, Location: item.Worn})
	if f.content.held(item) {
		f.stances.hold(p, &item, c.item.Type)
	}
	p.char.Items = append(p.char.Items, item)
	f.redress(p)
	p.sound(msg.SoundWield)
	f.stances.rearm(p, item)
}

// takeOff leaves a worn item in no container, for its caller to put somewhere.
func (f *packs) takeOff(p player, item *Item) {
	if item.Worn == 0 {
		return
	}
	f.hide(p, *item)
	item.Worn = 0
	item.Moves++
	f.redress(p)
	sendUnworn(p, item)
	p.send(&msg.PickupEvent{Item: item.ID, PositionSeq: item.Moves})
	p.sound(msg.SoundUnwield)
	f.stances.rearm(p, *item)
}

// hide takes an item from the others, if they see it in the player's hands.
func (f *packs) hide(p player, item Item) {
	if f.content.held(item) || item.ID == p.Nocked {
		p.sendOthers(&msg.ObjectDelete{GUID: item.ID})
	}
}

func (f *packs) redress(p player) {
	seq, look := &p.Sequences, appearance(f.content.dressed(p.char).Look)
	seq.Visual++
	f.clients.broadcast(&p.Body, &msg.ObjDescEvent{GUID: p.ID, Appearance: look, InstanceSeq: seq.Instance, VisualSeq: seq.Visual})
}
