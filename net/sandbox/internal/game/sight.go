package game

import (
	"time"

	"portalscope/net/msg"
)

const lookInterval = 200 * time.Millisecond

// sight sends each client the objects that it can see and that it does not have.
type sight struct{ *base }

func (f *sight) register(t *table) {
	on(t.inWorld, f.describeAgain)
	t.leaving.add(func(p player) { f.each(func(b *Body) { b.forget(p.session) }) })
	t.changedCell.add(func(p player) { f.each(func(b *Body) { f.clients.review(p.session, b) }) })
	t.steps = append(t.steps, f.step)
}

func (f *sight) step() {
	for _, s := range f.clients.Sessions {
		if s.Player != nil && f.Now >= s.Player.NextLook {
			f.look(s)
		}
	}
}

func (f *sight) look(s *Session) {
	s.Player.NextLook = f.Now + lookInterval
	f.things.residents.welcome(&s.Player.Body)
	for thing, t := range f.things.fixed {
		if !thing.Gone && f.clients.notice(s, &thing.Body) {
			s.send(t.describe(&thing.Body))
		}
	}
	for _, l := range f.things.Loose {
		if l.Role != missile && f.clients.notice(s, &l.Body) {
			s.send(f.content.describeLoose(l))
		}
	}
	for _, other := range f.clients.Sessions {
		if other.Player == nil || other == s || !f.clients.notice(s, &other.Player.Body) {
			continue
		}
		p := f.player(other)
		s.send(f.content.describePlayer(p))
		for _, item := range p.char.Items {
			if f.content.held(item) {
				s.send(f.content.describeItem(item, p.ID))
			}
		}
	}
}

func (f *sight) each(do func(*Body)) {
	for thing := range f.things.fixed {
		do(&thing.Body)
	}
	for _, l := range f.things.Loose {
		do(&l.Body)
	}
	for _, other := range f.clients.inWorld() {
		do(&other.Player.Body)
	}
}

// describeAgain answers as ACE does: with the looks alone, which bring back no lost object.
func (f *sight) describeAgain(p player, m *msg.ForceObjectDescSend) {
	var o *msg.ObjectCreate
	if item := p.char.item(m.GUID); item != nil {
		o = f.content.describeItem(*item, p.ID)
	} else if l := f.things.loose(m.GUID); l != nil && p.knows(&l.Body) {
		o = f.content.describeLoose(l)
	} else if thing, t := f.things.find(m.GUID); thing != nil && p.knows(&thing.Body) {
		o = t.describe(&thing.Body)
	} else if other, ok := p.other(m.GUID); ok {
		o = f.content.describePlayer(other)
	} else {
		return
	}
	p.send(&msg.ObjDescEvent{GUID: o.GUID, Appearance: o.Appearance, InstanceSeq: o.Sequences.Instance, VisualSeq: o.Sequences.Visual})
}
