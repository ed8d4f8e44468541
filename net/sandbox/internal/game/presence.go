package game

import (
	"cmp"
	"time"

	"portalscope/net/msg"
)

// History is how long a character has been about.
type History struct {
	FirstEntered time.Duration
	Played       time.Duration // before its present stay
}

// PresenceState is how a player appears to the others, until it leaves the world.
type PresenceState struct {
	Entered     time.Duration
	Away        bool
	AwayMessage string
	LiteKiller  bool
}

// presence answers /age, /birth, /afk and /pklite.
type presence struct{ *base }

func (f *presence) register(t *table) {
	t.entered.add(func(p player) {
		p.Entered = f.Now
		if p.char.Instance == 1 {
			p.char.FirstEntered = f.Now
		}
	})
	t.leaving.add(func(p player) { p.char.Played += f.Now - p.Entered })
	on(t.inWorld, func(p player, _ *msg.QueryAge) {
		p.send(&msg.QueryAgeResponse{Age: (p.char.Played + f.Now - p.Entered).Truncate(time.Second).String()})
	})
	on(t.inWorld, func(p player, _ *msg.QueryBirth) {
		p.say("You were born on " + time.Unix(epoch, 0).Add(p.char.FirstEntered).UTC().Format("2 January 2006 at 15:04") + ".")
	})
	on(t.inWorld, func(p player, m *msg.SetAfkMessage) { p.AwayMessage = m.Text })
	on(t.inWorld, func(p player, m *msg.SetAfkMode) {
		p.Away = m.Away
		p.send(&msg.PrivateUpdatePropertyBool{Update: stamped(p, "bool", msg.PropertyAway, m.Away)})
	})
	on(t.inWorld, f.enterPKLite)
}

// answerIfAway is for one who sends the player a tell.
func (p *Player) answerIfAway(teller player) {
	if p.Away {
		teller.send(&msg.WeenieErrorWithString{Code: msg.PlayerAway, Text: p.Name + " is away: " + cmp.Or(p.AwayMessage, "Back soon.")})
	}
}

// enterPKLite changes only whom the player bumps into, since players here cannot hurt each other.
func (f *presence) enterPKLite(p player, _ *msg.EnterPkLite) {
	const alreadyAKiller, nowALiteKiller = 0x0507, 0x0508
	switch {
	case p.LiteKiller:
		p.send(&msg.WeenieError{Code: alreadyAKiller})
	case p.busy():
		p.send(&msg.WeenieError{Code: msg.TooBusy})
	default:
		p.LiteKiller = true
		f.clients.broadcast(&p.Body, &msg.PublicUpdatePropertyInt{PublicUpdate: public(p.ID, 0, msg.PropertyKillerStatus, int32(msg.StatusPKLite))})
		p.send(&msg.WeenieError{Code: nowALiteKiller})
	}
}
