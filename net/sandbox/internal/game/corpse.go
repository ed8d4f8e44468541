package game

import (
	"time"

	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/kit/slice"
)

const (
	corpseTime      = 2 * time.Minute
	emptyCorpseTime = 5 * time.Second
)

// CorpseState is the corpse that a player has open.
type CorpseState struct{ Viewing world.ObjectID }

// corpses opens and shuts them. It also has them decay, like all else that lies about.
type corpses struct {
	*base
	permits *permits
}

func (f *corpses) register(t *table) {
	t.uses[corpseKind] = f.open
	on(t.inWorld, func(p player, _ *msg.NoLongerViewingContents) { f.close(p) })
	t.interrupted.add(f.close)
	t.moved.add(f.closeIfFar)
	t.thingJobs[decay] = func(thing *Thing, _ *template) {
		f.clients.effect(&thing.Body, msg.EffectDestroy)
		f.tasks.later(time.Second, remove, thing.ID)
	}
	t.thingJobs[remove] = func(thing *Thing, _ *template) {
		if s := f.viewer(thing); s != nil {
			f.close(f.player(s))
		}
		f.things.destroy(f.things.loose(thing.ID))
	}
}

func (f *corpses) viewer(thing *Thing) *Session {
	return slice.First(f.clients.Sessions, func(s *Session) bool { return s.Player != nil && s.Player.Viewing == thing.ID })
}

func (f *corpses) open(p player, thing *Thing, _ *template) {
	f.close(p)
	if l := f.things.loose(thing.ID); f.viewer(thing) != nil {
		p.send(&msg.WeenieErrorWithString{Code: msg.InUse, Text: l.Name})
	} else if !f.permits.admit(p, &l.Claim) {
		p.send(&msg.TransientString{Text: "You have no right to loot the " + l.Name + "."})
	} else {
		p.Viewing = l.ID
		f.content.showContents(p, l.Items, l.ID)
	}
	p.send(&msg.UseDone{})
}

func (f *corpses) close(p player) {
	if l := f.things.loose(p.Viewing); l != nil {
		p.send(&msg.CloseGroundContainer{Container: l.ID})
		if len(l.Items) == 0 && l.Role == corpse {
			f.tasks.later(emptyCorpseTime, decay, l.ID)
		}
	}
	p.Viewing = 0
}

func (f *corpses) closeIfFar(p player) {
	if thing, t := f.things.find(p.Viewing); thing != nil && !p.within(thing, t, t.description.UseRadius) {
		f.close(p)
	}
}
