package game

import (
	"slices"
	"time"

	"portalscope/net/msg"
	"portalscope/world"
)

// InvitationState is what other players have asked one.
type InvitationState struct {
	Invitations     []Invitation
	InvitationsSent uint32
}

// Invitation awaits a yes or a no.
type Invitation struct {
	Type    msg.Confirmation
	Context uint32
	From    world.ObjectID
	Lapses  time.Duration
}

// invitations puts one player's question to another. Each can have only one of a type.
type invitations struct {
	*base
	offers map[msg.Confirmation]offer
}

// offer is a type of invitation.
type offer struct {
	of       string
	accepted func(asker, asked player)
}

func (f *invitations) register(t *table) {
	on(t.inWorld, func(p player, m *msg.ConfirmationResponse) {
		if answer := t.answers[msg.Confirmation(m.Type)]; answer != nil {
			answer(p, m)
		} else {
			f.ignore()
		}
	})
	t.steps = append(t.steps, f.withdrawLapsed)
}

func (f *invitations) handle(kind msg.Confirmation, of string, accepted func(asker, asked player)) {
	f.offers[kind] = offer{of, accepted}
	f.table.answers[kind] = f.answer
}

func (f *invitations) ask(asker, asked player, kind msg.Confirmation) {
	if slices.ContainsFunc(asked.Invitations, func(i Invitation) bool { return i.Type == kind }) {
		asker.say(asked.Name + " is busy.")
		return
	}
	asked.InvitationsSent++
	asked.Invitations = append(asked.Invitations, Invitation{kind, asked.InvitationsSent, asker.ID, f.Now + questionTime})
	asked.send(&msg.CharacterConfirmationRequest{Type: uint32(kind), Context: asked.InvitationsSent, Text: asker.Name})
}

func (f *invitations) answer(p player, m *msg.ConfirmationResponse) {
	i := slices.IndexFunc(p.Invitations, func(i Invitation) bool { return uint32(i.Type) == m.Type && i.Context == m.Context })
	if i < 0 {
		f.ignore()
		return
	}
	asker, offer, there := f.settle(p, i)
	switch {
	case !there:
	case m.Accepted:
		offer.accepted(asker, p)
	default:
		asker.say(p.Name + " has declined your offer of " + offer.of + ".")
	}
}

func (f *invitations) settle(p player, index int) (asker player, what offer, there bool) {
	invitation := p.Invitations[index]
	p.Invitations = slices.Delete(p.Invitations, index, index+1)
	asker, there = f.online(invitation.From)
	return asker, f.offers[invitation.Type], there && !asker.awaits(finishLogOff)
}

func (f *invitations) withdrawLapsed() {
	for _, s := range f.clients.Sessions {
		if s.Player == nil || len(s.Player.Invitations) == 0 || f.Now < s.Player.Invitations[0].Lapses {
			continue
		}
		p := f.player(s)
		p.send(&msg.CharacterConfirmationDone{Type: uint32(p.Invitations[0].Type), Context: p.Invitations[0].Context})
		if asker, offer, there := f.settle(p, 0); there {
			asker.say(p.Name + " has not answered your offer of " + offer.of + ".")
		}
	}
}
