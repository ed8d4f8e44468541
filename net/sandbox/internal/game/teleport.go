package game

import (
	"time"

	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/spawn"
)

const (
	recallTime       = time.Second
	recallLeash      = 8 // metres that a player may move meanwhile
	portalSpaceLimit = 5 * time.Minute
	arrivalLift      = 0.005 // metres above the destination, as in ACE
)

// teleport sends a player anywhere at all: it is for the client to cope with a bad destination.
func (g *Game) teleport(s *Session, to world.Position) {
	p, faults := s.Player, &s.Faults
	g.hero(s).interrupt()
	announced := p.Sequences.Teleport
	if p.Sequences.Teleport++; !faults.NumberAsRetail {
		announced++
	}
	s.send(&msg.PlayerTeleport{TeleportSeq: announced})
	p.Teleporting, p.Arriving, p.Adrift, p.Airborne = true, true, false, false
	p.Movement = p.inStance(standing(msg.Ready))
	p.NextLook = g.state.Now + lookInterval
	g.after(portalSpaceLimit, s, giveUpTeleport)

	told := !faults.WithholdDestination
	faults.WithholdDestination = false
	if told {
		p.Position = to
		p.Position.Origin.Z += arrivalLift
		g.sendPosition(&p.Body)
	}
	if p.State != inPortalSpace {
		g.setState(&p.Body, inPortalSpace)
	}
	if told && !faults.NumberAsRetail {
		g.sendPosition(&p.Body)
	}
	if n := faults.Flood; n > 0 {
		faults.Flood = 0
		g.flood(s, n)
	}
}

func (g *Game) materialise(s *Session) {
	s.Player.Teleporting = false
	g.cancel(s, giveUpTeleport)
	g.setState(&s.Player.Body, inTheWorld)
}

var recalls = map[msg.Recall]struct {
	motion  msg.Command
	place   string
	refusal msg.ErrorCode // for a world that has no such place; zero to go to the start instead
}{
	msg.RecallLifestone:   {0x10000153, "to the lifestone", 0},
	msg.RecallMarketplace: {0x10000166, "to the marketplace", 0},
	msg.RecallHouse:       {0x1000013A, "home", msg.NoHouse},
	msg.RecallMansion:     {0x1000013A, "to the mansion", msg.NoAllegiance},
	msg.RecallHometown:    {0x10000171, "to the allegiance's hometown", msg.NoAllegiance},
	msg.RecallPKArena:     {0x10000172, "to the PK arena", msg.OnlyPK},
	msg.RecallPKLArena:    {0x10000172, "to the PK Lite arena", msg.OnlyPKLite},
}

// leaving reports whether a recall or a death is about to take the player away.
func (g *Game) leaving(s *Session) bool { return g.awaits(s, finishRecall) || g.awaits(s, respawn) }

func (g *Game) recall(s *Session, which msg.Recall) {
	p, recall, to := s.Player, recalls[which], g.start
	target, named := g.content.Recalls[spawn.Recall(which.String())]
	switch {
	case g.leaving(s):
		s.send(&msg.WeenieError{Code: msg.TooBusy})
		return
	case which == msg.RecallLifestone:
		to = g.character(p.ID).Lifestone
	case named:
		to = g.ground.resolve(target)
	case recall.refusal != 0 && len(g.content.Recalls) > 0:
		s.send(&msg.WeenieError{Code: recall.refusal})
		return
	}
	if g.hero(s).interrupt(); p.Mode != peaceMode {
		g.hero(s).changeMode(peaceMode)
	}
	p.RecallFrom, p.RecallTo = p.Position, to
	g.sendNearby(p, &msg.ServerMessage{Text: p.Name + " is recalling " + recall.place + ".", ChatType: msg.ChatRecall})
	g.perform(&p.Body, recall.motion)
	g.after(recallTime, s, finishRecall)
}

func (g *Game) finishRecall(s *Session) {
	p := s.Player
	if p.RecallFrom.OffsetTo(p.Position).Len() > recallLeash {
		s.send(&msg.WeenieError{Code: msg.MovedTooFar})
		return
	}
	g.teleport(s, p.RecallTo)
}
