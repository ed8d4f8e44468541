package game

import (
	"cmp"
	"time"

	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/spawn"
)

const (
	stoopTime   = 400 * time.Millisecond
	droppedTime = 5 * time.Minute // until it decays
)

// CarryState says that the player has bent down to the ground.
type CarryState struct{ Stooped bool }

// carrying moves items between the packs, the body and the ground.
type carrying struct {
	*base
	errands *errands
	packs   *packs
}

func (f *carrying) register(t *table) {
	onMove(f, t, func(m *msg.PutItemInContainer) itemMove {
		return itemMove{item: m.Item, amount: whole, target: m.Container, index: m.Index}
	})
	onMove(f, t, func(m *msg.StackableSplitToContainer) itemMove {
		return itemMove{item: m.Item, amount: int(m.Amount), target: m.Container, index: m.Index}
	})
	onMove(f, t, func(m *msg.GetAndWieldItem) itemMove {
		return itemMove{item: m.Item, amount: whole, goal: toBody, slot: m.Location}
	})
	onMove(f, t, func(m *msg.StackableSplitToWield) itemMove {
		return itemMove{item: m.Item, amount: int(m.Amount), goal: toBody, slot: m.Location}
	})
	onMove(f, t, func(m *msg.StackableMerge) itemMove {
		return itemMove{item: m.From, amount: int(m.Amount), goal: toStack, target: m.To}
	})
	onMove(f, t, func(m *msg.DropItem) itemMove { return itemMove{item: m.Item, amount: whole, goal: toGround} })
	onMove(f, t, func(m *msg.StackableSplitTo3D) itemMove {
		return itemMove{item: m.Item, amount: int(m.Amount), goal: toGround}
	})
	t.jobs[finishStooping] = f.finishStooping
	t.busyJobs = append(t.busyJobs, finishStooping)
	t.interrupted.add(f.stopStooping)
}

func onMove[M msg.Message](f *carrying, t *table, read func(M) itemMove) {
	on(t.inWorld, func(p player, m M) { f.move(p, read(m), m) })
	on(t.abandoned, func(p player, m M) { cancelled.send(p, read(m).item) })
}

// refusal is why an item stays where it is. ACE mostly says why first, with a notice or
// a text, and then fails the request with no code.
type refusal struct {
	notice, code msg.ErrorCode
	text         string
}

func (why *refusal) send(p player, item world.ObjectID) {
	if why.notice != 0 {
		p.send(&msg.WeenieError{Code: why.notice})
	}
	if why.text != "" {
		p.send(&msg.TransientString{Text: why.text})
	}
	p.send(&msg.InventoryServerSaveFailed{Item: item, Code: why.code})
}

// when gives the refusal if it applies, and otherwise nil.
func (why *refusal) when(applies bool) *refusal {
	if applies {
		return why
	}
	return nil
}

var (
	unexplained = &refusal{}
	tooBusy     = &refusal{notice: msg.TooBusy}
	stuck       = &refusal{notice: msg.CannotPickUp}
	unwearable  = &refusal{notice: msg.WrongSlot}
	cancelled   = &refusal{code: msg.ActionCancelled}
	unlike      = &refusal{code: msg.UnlikeStacks, text: "Those do not stack together."}
	noSuchItem  = &refusal{text: "That item is not here."}
	badAmount   = &refusal{text: "The stack cannot be divided so."}
	tooHeavy    = &refusal{text: "That is more than you can carry."}
	noRoom      = &refusal{text: "There is no room for that there."}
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

// findItem looks among the character's things, on the ground, and in the corpse that it has open.
// The holder is the corpse, or the item's own self on the ground.
func (p player) findItem(id world.ObjectID) (item *Item, holder *Loose) {
	if item := p.char.item(id); item != nil {
		return item, nil
	}
	for _, holder := range []*Loose{p.base.things.loose(id), p.base.things.loose(p.Viewing)} {
		if holder != nil && p.knows(&holder.Body) {
			if i := indexOf(holder.Items, id); i >= 0 {
				return &holder.Items[i], holder
			}
		}
	}
	return nil, nil
}

func (f *carrying) move(p player, move itemMove, request msg.Message) {
	f.errands.stop(p)
	item, holder := p.findItem(move.item)
	if item != nil && move.amount == whole {
		move.amount = item.Count
	} else if item != nil && move.amount == item.Count && move.goal != toStack {
		move.amount = 0 // a split must leave some behind
	}
	if why := f.check(p, move, item, holder); why != nil {
		why.send(p, move.item)
		return
	}
	if p.Stooped || holder == nil && move.goal != toGround {
		f.clients.together(func() { f.carryOut(p, move, item, holder) })
		return
	}
	if holder != nil {
		t := f.content.templateOf(holder)
		if reach := max(armsLength, t.description.UseRadius); !p.within(&holder.Thing, t, reach) {
			f.errands.approach(p, &holder.Thing, reach, request)
			return
		}
	}
	f.clients.sendPosition(&p.Body)
	p.pose(msg.Pickup)
	f.errands.postpone(p, request)
	p.after(stoopTime, finishStooping)
}

func (f *carrying) finishStooping(p player) {
	p.Stooped = true
	f.errands.resume(p)
	f.straighten(p)
}

func (f *carrying) straighten(p player) {
	if p.Stooped {
		p.Stooped = false
		p.pose(msg.Ready)
	}
}

func (f *carrying) stopStooping(p player) {
	if p.awaits(finishStooping) {
		p.cancel(finishStooping)
		f.errands.abandon(p)
	}
}

// check says why a move cannot be made, or gives nil.
func (f *carrying) check(p player, move itemMove, item *Item, holder *Loose) *refusal {
	switch thing, _ := p.nearby(move.item); {
	case p.busy():
		return tooBusy
	case item == nil && thing != nil:
		return stuck
	case item == nil, holder != nil && move.goal == toGround:
		return noSuchItem
	case p.offers(item.ID) && (move.goal != toBody || move.amount < item.Count), move.goal == toStack && p.offers(move.target):
		return beingTraded
	case move.amount < 1 || move.amount > item.Count:
		return badAmount
	case holder != nil && !f.packs.canBear(p, append(contentsOf(holder.Items, item.ID), Item{Class: item.Class, Count: move.amount})):
		return tooHeavy
	}
	switch c := f.content.class(*item); move.goal {
	case toContainer:
		if store := p.store(move.target); store != nil {
			return f.checkStoring(store, item, move)
		}
		rearranged := holder == nil && item.Container == move.target && item.Worn == 0 && move.amount == item.Count
		return noRoom.when(f.packs.room(p, move.target, c) <= 0 && !rearranged)
	case toBody:
		return f.checkWearing(p, *item, move.slot, holder != nil)
	case toStack:
		other := p.char.item(move.target)
		if other == nil || other == item {
			return noSuchItem
		}
		return cmp.Or(unlike.when(other.Class != item.Class), unexplained.when(other.Count+move.amount > c.item.MaxStack))
	}
	return noRoom.when(len(f.things.Loose) >= maxLoose)
}

// checkWearing takes nothing off to make room, which is the client's business.
func (f *carrying) checkWearing(p player, item Item, slot uint32, fromOutside bool) *refusal {
	d, blocked := &f.content.class(item).description, f.content.inTheWay(p.char, item)
	switch {
	case d.ValidLocations == 0:
		return unwearable
	case fromOutside && p.Mode != peaceMode:
		return &refusal{text: "You cannot pick that up and wield it in a fight."}
	case d.Priority != 0 && blocked:
		return &refusal{text: "Take off what you wear there first."}
	}
	return unexplained.when(slot&d.ValidLocations == 0 || blocked)
}

func (f *carrying) carryOut(p player, move itemMove, source *Item, holder *Loose) {
	if store := p.store(move.target); store != nil && move.goal == toContainer {
		f.putInStore(p, store, move, source, holder)
		return
	}
	c, split := f.content.class(*source), move.amount < source.Count
	onGround := holder != nil && holder.Role == lying
	var item Item
	var contents []Item
	var remainder msg.Message
	if split {
		item, remainder = f.things.newItem(source.Class, move.amount), c.resize(source, -move.amount)
	} else {
		item, contents = f.packs.detach(p, source, holder)
	}
	if move.goal == toContainer {
		f.putInContainer(p, item, move, split)
	}
	if split && onGround {
		f.clients.broadcast(&holder.Body, remainder)
	} else if split {
		p.send(remainder)
	}
	switch move.goal {
	case toContainer:
		p.char.Items = append(p.char.Items, contents...)
		if holder != nil && c.is(spawn.Pack) {
			f.content.showContents(p, p.char.Items, item.ID)
		}
	case toBody:
		if split {
			p.send(f.content.describeItem(item, p.ID))
		}
		f.packs.putOn(p, item)
	case toStack:
		if !split {
			p.send(&msg.InventoryRemoveObject{Item: item.ID})
		}
		p.send(c.resize(p.char.item(move.target), move.amount))
	case toGround:
		f.drop(p, item, contents, split)
	}
	if holder != nil {
		f.packs.sendLoad(p, c)
		p.sound(msg.SoundPickUp)
		f.straighten(p)
	}
	if onGround && !split {
		f.lift(p, holder, item.ID)
	}
}

func (f *carrying) putInContainer(p player, item Item, move itemMove, isNew bool) {
	if !isNew {
		sendContainer(p, &item, move.target)
	}
	index := f.packs.stow(p, item, move.target, move.index)
	if isNew {
		p.send(f.content.describeItem(*p.char.item(item.ID), p.ID))
	}
	f.packs.sendPlace(p, item, move.target, index)
}

// lift takes an item that has been picked up out of the world. Only its new owner keeps it.
func (f *carrying) lift(p player, l *Loose, id world.ObjectID) {
	if item := p.char.item(id); item != nil {
		if item.Worn == 0 {
			p.send(&msg.PickupEvent{Item: id, PositionSeq: item.Moves})
		}
		l.forget(p.session)
		if f.content.held(*item) {
			l.SeenBy = nil // they see it in the hand
		}
	}
	f.things.destroy(l)
}

func (f *carrying) drop(p player, item Item, contents []Item, isNew bool) {
	item.Container = 0
	if !isNew {
		sendContainer(p, &item, 0)
	}
	f.packs.sendLoad(p, f.content.class(item))
	if !isNew {
		sendContainer(p, &item, 0)
		p.send(&msg.InventoryPutObjectIn3D{Item: item.ID})
	}
	l := f.things.lay(append([]Item{item}, contents...), f.ground.ahead(p.Position), 0)
	f.things.show(l)
	f.tasks.later(droppedTime, decay, l.ID)
	f.clients.sendPosition(&l.Body)
	f.clients.setState(&l.Body, l.State)
	f.clients.sendPosition(&l.Body)
	p.sound(msg.SoundDrop)
}
