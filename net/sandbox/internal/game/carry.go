package game

import (
	"slices"

	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/spawn"
)

const (
	armsLength = 0.6 // metres from which things are picked up, given and struck

	pickUpMotion, eatMotion, drinkMotion msg.Command = 0x40000018, 0x4000001A, 0x4000001B
)

// refusal is why an item stays where it is. ACE mostly says why first, with a notice or
// a text, and then fails the request with no code.
type refusal struct {
	notice, code msg.ErrorCode
	text         string
}

var (
	tooBusy    = refusal{notice: msg.TooBusy}
	stuck      = refusal{notice: 0x0029}
	unwearable = refusal{notice: 0x03F0}
	cancelled  = refusal{code: msg.ActionCancelled}
	unlike     = refusal{code: 0x0427, text: "Those do not stack together."}
	noSuchItem = refusal{text: "That item is not here."}
	badAmount  = refusal{text: "The stack cannot be divided so."}
	tooHeavy   = refusal{text: "That is more than you can carry."}
	noRoom     = refusal{text: "There is no room for that there."}
)

// itemMove is any of the requests that move a stack, or a part of it.
type itemMove struct {
	item   world.ObjectID
	amount int // or whole
	goal   goal
	target world.ObjectID // the container, or the other stack
	index  uint32
	slot   uint32 // where to wear it
}

const whole = -1

type goal int

const (
	toContainer goal = iota
	toBody
	toStack
	toGround
)

func moveOf(m msg.Message) (move itemMove, ok bool) {
	switch m := m.(type) {
	case *msg.PutItemInContainer:
		return itemMove{item: m.Item, amount: whole, target: m.Container, index: m.Index}, true
	case *msg.StackableSplitToContainer:
		return itemMove{item: m.Item, amount: int(m.Amount), target: m.Container, index: m.Index}, true
	case *msg.GetAndWieldItem:
		return itemMove{item: m.Item, amount: whole, goal: toBody, slot: m.Location}, true
	case *msg.StackableSplitToWield:
		return itemMove{item: m.Item, amount: int(m.Amount), goal: toBody, slot: m.Location}, true
	case *msg.StackableMerge:
		return itemMove{item: m.From, amount: int(m.Amount), goal: toStack, target: m.To}, true
	case *msg.DropItem:
		return itemMove{item: m.Item, amount: whole, goal: toGround}, true
	case *msg.StackableSplitTo3D:
		return itemMove{item: m.Item, amount: int(m.Amount), goal: toGround}, true
	}
	return move, false
}

// find looks among the character's things, on the ground, and in the corpse that it has open.
// The holder is the corpse, or the item's own self on the ground.
func (h hero) find(id world.ObjectID) (item *Item, holder *Loose) {
	if item := h.c.item(id); item != nil {
		return item, nil
	}
	for _, holder := range []*Loose{h.loose(id), h.loose(h.p.Viewing)} {
		if holder != nil && h.knows(h.s, &holder.Body) {
			if i := indexOf(holder.Items, id); i >= 0 {
				return &holder.Items[i], holder
			}
		}
	}
	return nil, nil
}

func (h hero) refuse(id world.ObjectID, why refusal) {
	if why.notice != 0 {
		h.s.send(&msg.WeenieError{Code: why.notice})
	}
	if why.text != "" {
		h.s.send(&msg.TransientString{Text: why.text})
	}
	h.s.send(&msg.InventoryServerSaveFailed{Item: id, Code: why.code})
}

func (h hero) moveItem(m msg.Message) (handled bool) {
	move, ok := moveOf(m)
	if !ok {
		return false
	}
	h.stopApproaching(h.s)
	item, holder := h.find(move.item)
	if item != nil && move.amount == whole {
		move.amount = item.Count
	} else if item != nil && move.amount == item.Count && move.goal != toStack {
		move.amount = 0 // a split must leave some behind
	}
	switch why, refused := h.objectTo(move, item, holder); {
	case refused:
		h.refuse(move.item, why)
	case holder != nil && !h.p.Stooped && !h.reach(&holder.Thing, h.templateOf(holder), max(armsLength, h.templateOf(holder).description.UseRadius), m):
	case (holder != nil || move.goal == toGround) && !h.stoop(m):
	default:
		h.together(func() { h.carryOut(move, item, holder) })
	}
	return true
}

// objectTo says why a move cannot be made.
func (h hero) objectTo(move itemMove, item *Item, holder *Loose) (why refusal, refused bool) {
	switch thing, _ := h.nearby(move.item); {
	case h.occupied():
		return tooBusy, true
	case item == nil && thing != nil:
		return stuck, true
	case item == nil, holder != nil && move.goal == toGround:
		return noSuchItem, true
	case move.amount < 1 || move.amount > item.Count:
		return badAmount, true
	case holder != nil && !h.canBear(append(contentsOf(holder.Items, item.ID), Item{Class: item.Class, Count: move.amount})...):
		return tooHeavy, true
	}
	switch c := h.class(*item); move.goal {
	case toContainer:
		rearranged := holder == nil && item.Container == move.target && item.Worn == 0 && move.amount == item.Count
		return noRoom, h.room(move.target, c) <= 0 && !rearranged
	case toBody:
		return h.objectToWearing(*item, move.slot, holder != nil)
	case toStack:
		other := h.c.item(move.target)
		if other == nil || other == item {
			return noSuchItem, true
		} else if other.Class != item.Class {
			return unlike, true
		}
		return refusal{}, other.Count+move.amount > c.item.MaxStack
	}
	return noRoom, len(h.state.Loose) >= maxLoose
}

// objectToWearing takes nothing off to make room, which is the client's business.
func (h hero) objectToWearing(item Item, slot uint32, fromOutside bool) (why refusal, refused bool) {
	switch d := &h.class(item).description; {
	case d.ValidLocations == 0:
		return unwearable, true
	case fromOutside && h.p.Mode != peaceMode:
		return refusal{text: "You cannot pick that up and wield it in a fight."}, true
	case d.Priority != 0 && h.inTheWay(h.c, item):
		return refusal{text: "Take off what you wear there first."}, true
	}
	return refusal{}, slot&h.class(item).description.ValidLocations == 0 || h.inTheWay(h.c, item)
}

// contentsOf copies the items that are in a pack.
func contentsOf(items []Item, pack world.ObjectID) []Item {
	return slices.DeleteFunc(slices.Clone(items), func(item Item) bool { return item.Container != pack })
}

func (h hero) carryOut(move itemMove, source *Item, holder *Loose) {
	c, split := h.class(*source), move.amount < source.Count
	var item Item
	var contents []Item
	var remainder msg.Message
	if split {
		source.Count -= move.amount
		item, remainder = h.newItem(source.Class, move.amount), h.stackSize(source)
	} else {
		item, contents = h.detach(source, holder)
	}
	sendRemainder := func() {
		if split && holder != nil && holder.Role == lying {
			h.broadcast(&holder.Body, remainder)
		} else if split {
			h.s.send(remainder)
		}
	}
	switch move.goal {
	case toContainer:
		if !split {
			h.sendContainer(&item, move.target)
		}
		index := h.stow(item, move.target, move.index)
		if split {
			h.s.send(h.describeItem(*h.c.item(item.ID), h.c.ID))
		}
		h.sendPlace(item, move.target, index)
		sendRemainder()
		if h.c.Items = append(h.c.Items, contents...); holder != nil && c.is(spawn.Pack) {
			h.showContents(h.c.Items, item.ID)
		}
	case toBody:
		if sendRemainder(); split {
			h.s.send(h.describeItem(item, h.c.ID))
		}
		h.putOn(item)
	case toStack:
		if sendRemainder(); !split {
			h.s.send(&msg.InventoryRemoveObject{Item: item.ID})
		}
		other := h.c.item(move.target)
		other.Count += move.amount
		h.s.send(h.stackSize(other))
	case toGround:
		sendRemainder()
		h.drop(item, contents, split)
	}
	if holder != nil {
		h.sendLoad(c)
		h.sound(&h.p.Body, soundPickUp)
		h.straighten()
		if !split && holder.Role == lying {
			h.lift(holder, item.ID)
		}
	}
}

// detach takes an item, with all that is in it, from where it is.
func (h hero) detach(source *Item, holder *Loose) (item Item, contents []Item) {
	from := &h.c.Items
	if holder != nil {
		from = &holder.Items
	}
	h.takeOff(source)
	item, contents = *source, contentsOf(*from, source.ID)
	if holder != nil && holder.Role == lying {
		item.Moves = holder.Sequences.Position + 1
	}
	*from = slices.DeleteFunc(*from, func(other Item) bool { return other.ID == item.ID || other.Container == item.ID })
	return item, contents
}

// lift takes an item that has been picked up out of the world. Only its new owner keeps it.
func (h hero) lift(l *Loose, id world.ObjectID) {
	if item := h.c.item(id); item != nil {
		if item.Worn == 0 {
			h.s.send(&msg.PickupEvent{Item: id, PositionSeq: item.Moves})
		}
		l.SeenBy = slices.DeleteFunc(l.SeenBy, func(seen Sighting) bool { return seen.Session == h.s.ID || item.Worn != 0 && h.held(*item) })
	}
	h.destroy(l)
}

func (h hero) drop(item Item, contents []Item, isNew bool) {
	const ahead = 1.1
	if item.Container = 0; !isNew {
		h.sendContainer(&item, 0)
	}
	if h.sendLoad(h.class(item)); !isNew {
		h.sendContainer(&item, 0)
		h.s.send(&msg.InventoryPutObjectIn3D{Item: item.ID})
	}
	at := h.p.Position
	if before := h.ground.follow(at, at.Origin.Add(at.Rot.Unit().Forward().Scale(ahead))); h.ground.judge(before) == Sound {
		at = before
	}
	l := h.lay(append([]Item{item}, contents...), at, 0)
	h.show(l)
	h.later(litterTime, decay, l.ID)
	h.sendPosition(&l.Body)
	h.setState(&l.Body, l.State)
	h.sendPosition(&l.Body)
	h.sound(&h.p.Body, soundDrop)
}
