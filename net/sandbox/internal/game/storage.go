package game

import (
	"slices"

	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/spawn"
)

// stores are a house's chest and its hook, which looks like what hangs on it.
type stores struct {
	*base
	guests  *guests
	corpses *corpses
}

func (f *stores) register(t *table) {
	t.uses[storageKind] = func(p player, chest *Thing, t *template) {
		if h := f.guests.with(chest.ID); h != nil && f.guests.admits(h, p, true) {
			f.corpses.open(p, chest, t)
			return
		}
		p.send(&msg.TransientString{Text: "You may not open that storage."})
		p.send(&msg.UseDone{})
	}
	t.uses[hookKind] = f.openHook
	onOwn(f.guests, t, func(p player, h *House, m *msg.SetHooksVisibility) {
		h.HooksHidden = !m.Visible
		p.say("Your hooks are " + either(m.Visible, "shown.", "hidden."))
	})
	t.steps = append(t.steps, func() {
		for _, h := range f.guests.Houses {
			f.dress(h)
		}
	})
}

func (f *stores) openHook(p player, hook *Thing, t *template) {
	const onlyTheOwner, notWhileHooked = 0x054E, 0x04E9
	switch h := f.guests.with(hook.ID); {
	case h == nil || f.guests.houseOf(p) != h:
		p.send(&msg.WeenieError{Code: onlyTheOwner})
	case h.HooksHidden:
		p.send(&msg.WeenieErrorWithString{Code: notWhileHooked, Text: f.things.loose(hook.ID).Name})
	default:
		f.corpses.open(p, hook, t)
		return
	}
	p.send(&msg.UseDone{})
}

// dress brings a hook's looks up to date with what it holds, and with its owner's wish to see it.
func (f *stores) dress(h *House) {
	hook := f.things.loose(h.Hook)
	if hook == nil {
		return
	}
	if hidden := h.HooksHidden && len(hook.Items) == 0; hidden != (hook.State&msg.StateNoDraw != 0) {
		f.clients.setState(&hook.Body, hook.State^msg.StateNoDraw)
		f.clients.broadcast(&hook.Body, &msg.PublicUpdatePropertyBool{PublicUpdate: public(hook.ID, uint8(hook.Sequences.State), msg.PropertyUIHidden, hidden)})
	}
	name, model := string(hookKind), f.content.prop(string(hookKind))
	if len(hook.Items) > 0 {
		c := f.content.class(hook.Items[0])
		name, model = c.Name, c.Model
	}
	if name != hook.Name {
		hook.Name, hook.Model = name, model
		f.clients.broadcast(&hook.Body, &msg.UpdateObject{Object: f.content.describeLoose(hook).Object})
	}
}

// empty destroys what a house holds.
func (f *stores) empty(h *House) {
	for _, id := range []world.ObjectID{h.Hook, h.Storage} {
		if l := f.things.loose(id); l != nil {
			if s := f.corpses.viewer(&l.Thing); s != nil {
				f.corpses.close(f.player(s))
			}
			l.Items = nil
		}
	}
}

// store is the chest or hook with an id, if the player has it open.
func (p player) store(id world.ObjectID) *Loose {
	if l := p.base.things.loose(id); id == p.Viewing && (l.is(storageKind) || l.is(hookKind)) {
		return l
	}
	return nil
}

// checkStoring says why an item cannot go into a store, or gives nil.
func (f *carrying) checkStoring(store *Loose, item *Item, move itemMove) *refusal {
	if f.things.loose(item.ID) != nil {
		return &refusal{text: "Pick that up first."}
	}
	rearranged := item.Container == store.ID && move.amount == item.Count
	full := len(store.Items) >= int(f.content.templateOf(store).description.ItemCapacity)
	return noRoom.when(full && !rearranged || f.content.class(*item).is(spawn.Pack))
}

func (f *carrying) putInStore(p player, store *Loose, move itemMove, source *Item, holder *Loose) {
	c, split := f.content.class(*source), move.amount < source.Count
	var item Item
	if split {
		item = f.things.newItem(source.Class, move.amount)
		p.send(c.resize(source, -move.amount))
	} else {
		item, _ = f.packs.detach(p, source, holder)
		sendContainer(p, &item, store.ID)
	}
	item.Container = store.ID
	index := min(move.index, uint32(len(store.Items)))
	store.Items = slices.Insert(store.Items, int(index), item)
	if split {
		p.send(f.content.describeItem(item, 0))
	}
	f.packs.sendPlace(p, item, store.ID, index)
	f.packs.sendLoad(p, c)
	f.straighten(p)
}
