package game

import (
	"slices"
	"strings"
	"time"

	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/kit/slice"
)

const permitTime = time.Hour

// PermitState is whose corpses a player may loot, one each. It does not outlast a logoff.
type PermitState struct{ Permits []Permit }

// Permit is one of them.
type Permit struct {
	From   world.ObjectID
	Lapses time.Duration
}

// Claim says who may open a corpse. Anyone may if it has no Owner.
type Claim struct {
	Owner  world.ObjectID // the dead player, or the creature's killer
	OfKill bool
	Lapses time.Duration // for a kill
}

// permits decides who may loot a corpse.
type permits struct {
	*base
	fellowships *fellowships
}

func (f *permits) register(t *table) {
	on(t.inWorld, func(p player, m *msg.AddPlayerPermission) { f.aboutOther(p, m.Name, f.give) })
	on(t.inWorld, func(p player, m *msg.RemovePlayerPermission) { f.aboutOther(p, m.Name, f.revoke) })
	on(t.inWorld, func(p player, _ *msg.DisplayPlayerConsentList) {
		p.say(f.list("You may loot a corpse of", slice.Map(f.held(p), func(permit Permit) world.ObjectID { return permit.From })))
	})
	on(t.inWorld, func(p player, _ *msg.ClearPlayerConsentList) {
		p.Permits = nil
		p.say("You hold no permit to loot a corpse now.")
	})
	on(t.inWorld, func(p player, m *msg.RemoveFromPlayerConsentList) {
		if c := f.characters.named(m.Name); c != nil && f.take(p, c.ID) {
			p.say("You have given up your permit to loot " + c.Name + "'s corpse.")
		} else {
			p.say("You hold no such permit.")
		}
	})
}

func (f *permits) held(p player) []Permit {
	return slice.Filter(p.Permits, func(permit Permit) bool { return f.Now < permit.Lapses })
}

// take removes a permit, and reports whether the player held it.
func (f *permits) take(p player, from world.ObjectID) bool {
	held := f.held(p)
	p.Permits = slice.Filter(held, func(permit Permit) bool { return permit.From != from })
	return len(p.Permits) < len(held)
}

func (f *permits) aboutOther(p player, name string, do func(p, other player)) {
	switch s := f.clients.named(strings.TrimSpace(name)); s {
	case nil:
		p.say("That player is not online.")
	case p.session:
		p.say("You may always loot your own corpse.")
	default:
		do(p, f.player(s))
	}
}

func (f *permits) give(p, other player) {
	switch {
	case !other.char.has(msg.OptionAcceptCorpsePermits):
		p.say(other.Name + " accepts no permits to loot corpses.")
	case slices.ContainsFunc(f.held(other), func(permit Permit) bool { return permit.From == p.ID }):
		p.say(other.Name + " may loot your corpse already.")
	default:
		other.Permits = append(f.held(other), Permit{p.ID, f.Now + permitTime})
		other.say("You may loot one of " + p.Name + "'s corpses within the hour.")
		p.say(other.Name + " may loot one of your corpses within the hour.")
	}
}

func (f *permits) revoke(p, other player) {
	if f.take(other, p.ID) {
		other.say("You may no longer loot " + p.Name + "'s corpse.")
	}
	p.say(other.Name + " may not loot your corpse.")
}

// admit reports whether the player may open a corpse, and uses a permit up if it takes one. From then on anyone may.
func (f *permits) admit(p player, claim *Claim) (allowed bool) {
	band := f.fellowships.of(p.ID)
	switch {
	case claim.Owner == 0 || claim.Owner == p.ID:
		allowed = true
	case claim.OfKill:
		allowed = f.Now >= claim.Lapses || band != nil && band.SharesLoot && band == f.fellowships.of(claim.Owner)
	default:
		allowed = f.take(p, claim.Owner)
	}
	if allowed {
		*claim = Claim{}
	}
	return allowed
}
