package game

import (
	"cmp"
	"slices"
	"strings"

	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/kit/slice"
)

// SquelchState is what a character does not want to hear.
type SquelchState struct {
	Squelches []Squelch
	Filtered  uint32 // a mask of the types of line, whoever says them
}

// Squelch silences a character for the types of line in a mask, or its whole account.
type Squelch struct {
	Of      world.ObjectID
	Types   uint32
	Account bool
}

// hears reports whether the player is to be sent a type of line from another.
func (p player) hears(speaker player, kind msg.ChatType) bool {
	silences := func(s Squelch) bool {
		if c := p.base.characters.find(s.Of); s.Account && c != nil {
			return speaker.session.is(c.Account)
		}
		return s.Of == speaker.ID && s.Types&kind.Mask() == kind.Mask()
	}
	return p.ID == speaker.ID || p.char.Filtered&kind.Mask() != kind.Mask() && !slices.ContainsFunc(p.char.Squelches, silences)
}

// squelches keeps those lists. Its lines are worded as ACE's, since by that the client knows the private names in them.
type squelches struct{ *base }

func (f *squelches) register(t *table) {
	on(t.inWorld, f.character)
	on(t.inWorld, f.account)
	on(t.inWorld, func(p player, m *msg.ModifyGlobalSquelch) {
		p.char.Filtered = masked(p.char.Filtered, m.ChatType, m.Squelch)
		p.say("That type of line is " + squelched(m.Squelch) + ".")
		f.sendAll(p)
	})
	t.entered.add(func(p player) {
		if len(p.char.Squelches) > 0 || p.char.Filtered != 0 {
			f.sendAll(p)
		}
	})
}

func squelched(on bool) string {
	if on {
		return "squelched"
	}
	return "unsquelched"
}

// masked adds a type to a mask or takes it out. One that has every type that can be named is that of everything.
func masked(mask uint32, kind msg.ChatType, on bool) uint32 {
	var named uint32
	for _, k := range msg.Squelchable {
		named |= k.Type.Mask()
	}
	mask = mask & named &^ kind.Mask()
	if on {
		mask |= kind.Mask() & named
	}
	if mask == named {
		return msg.ChatEverything.Mask()
	}
	return mask
}

func notFound(name string) string { return strings.TrimSpace(name) + " not found." }

func (f *squelches) character(p player, m *msg.ModifyCharacterSquelch) {
	c := f.characters.named(m.Name)
	if m.GUID != 0 {
		c = f.characters.find(m.GUID)
	}
	switch {
	case masked(0, m.ChatType, true) == 0:
		p.say("That type of line cannot be squelched.")
		return
	case c == nil:
		p.say(notFound(cmp.Or(m.Name, m.GUID.String())))
		return
	case c == p.char:
		p.say("You cannot squelch yourself.")
		return
	}
	same := func(s Squelch) bool { return s.Of == c.ID && !s.Account }
	before := slice.First(p.char.Squelches, same).Types
	after := masked(before, m.ChatType, m.Squelch)
	f.replace(p, same, Squelch{Of: c.ID, Types: after}, c.Name+outcome(before != after, m.Squelch))
}

func (f *squelches) account(p player, m *msg.ModifyAccountSquelch) {
	c := f.characters.named(m.Name)
	switch {
	case c == nil:
		p.say(notFound(m.Name))
		return
	case p.session.is(c.Account):
		p.say("You cannot squelch yourself.")
		return
	}
	same := func(s Squelch) bool {
		other := f.characters.find(s.Of)
		return s.Account && other != nil && strings.EqualFold(other.Account, c.Account)
	}
	changes := slices.ContainsFunc(p.char.Squelches, same) != m.Squelch
	f.replace(p, same, Squelch{c.ID, masked(0, msg.ChatEverything, m.Squelch), true}, c.Name+"'s account"+outcome(changes, m.Squelch))
}

func outcome(changed, on bool) string {
	switch {
	case changed:
		return " has been " + squelched(on) + "."
	case on:
		return " is already squelched."
	}
	return " is not squelched."
}

func (f *squelches) replace(p player, old func(Squelch) bool, with Squelch, said string) {
	p.char.Squelches = slices.DeleteFunc(p.char.Squelches, old)
	if with.Types != 0 {
		p.char.Squelches = append(p.char.Squelches, with)
	}
	p.say(said)
	f.sendAll(p)
}

// sendAll lists an account under one of its characters, and repeats each mask four times, as ACE does.
func (f *squelches) sendAll(p player) {
	m := &msg.SetSquelchDB{}
	for _, s := range p.char.Squelches {
		if c := f.characters.find(s.Of); c != nil {
			earlier, _ := m.Characters.Get(uint32(c.ID))
			m.Characters.Set(uint32(c.ID), msg.Squelch{Mask: slices.Repeat([]uint32{s.Types}, 4), Name: c.Name, Account: s.Account || earlier.Account})
		}
	}
	if p.char.Filtered != 0 {
		m.Global.Mask = []uint32{p.char.Filtered}
	}
	p.send(m)
}
