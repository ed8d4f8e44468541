package lint

import (
	"strings"
	"time"

	netlink "portalscope/net/link"
	"portalscope/net/msg"
	"portalscope/net/rulebook"
)

// session judges a connection's messages, which it is given in order.
type session struct {
	*reporter
	link   *link
	ground *ground
	stay   *stay // nil outside the world

	listedAt  time.Duration // when the character list last came; 0 if it has not
	heard     bool          // anything from the client
	lastOrder uint32        // of the game actions
	now       time.Duration
}

// stay is one character's time in the world.
type stay struct {
	player  player
	transit transit
	moves   moves
	objects objects
	asked   bool // to log off
	blamed  bool // a finding says why the server logs it off
}

func (s *session) take(m message) {
	s.advance(m.time)
	m.time = s.now
	decoded, err := msg.Decode(m.dir, m.data)
	if err != nil {
		s.malformed(m, err)
		return
	}
	if _, unknown := decoded.(*msg.Unknown); unknown {
		if kind := msg.KindOf(m.dir, m.data); s.first(m.dir.String() + kind.String()) {
			s.note(UnknownMessage, m.moment, "The %s sent a message of the unknown kind %v. Later ones are not listed.", sender(m.dir), kind)
		}
		return
	}
	if m.dir == msg.C2S {
		s.fromClient(m, decoded)
	} else {
		s.fromServer(m, decoded)
	}
}

func (s *session) malformed(m message, err error) {
	kind := msg.KindOf(m.dir, m.data)
	// ACE does not mind bytes that are left over.
	if m.dir == msg.C2S && !strings.Contains(err.Error(), "left over") {
		s.fail(rulebook.Malformed, m.moment, "ACE drops, in silence, the client's %v.", err)
	} else if s.first(m.dir.String() + kind.String()) {
		s.note(rulebook.Malformed, m.moment, "The %s sent a %v. Later ones are not listed.", sender(m.dir), err)
	}
}

func (s *session) fromClient(m message, decoded msg.Message) {
	s.heard = true
	name := msg.Name(m.dir, m.data)
	if rulebook.EndsBadly(decoded) {
		s.fail(rulebook.TextEnding, m.moment, "The text of this %s ends in a letter outside ASCII. ACE reads it as UTF-8, and drops the message in silence.", name)
	}
	switch d := decoded.(type) {
	case *msg.DDDInterrogationResponse:
		s.ground.compare(d.Files)
	case *msg.CharacterLogOffRequest:
		if s.stay != nil {
			s.stay.asked, s.stay.player.leaving = true, true
		}
	case *msg.CharacterEnterWorld, *msg.CharacterCreate, *msg.CharacterDeleteRequest, *msg.CharacterRestore:
		if s.stay != nil && s.stay.player.fromLogin {
			s.note(rulebook.WrongStage, m.moment, "The client sent %s from within the world, where ACE ignores it.", name)
		}
		s.listedAt = 0
	case msg.GameAction:
		s.act(m.moment, name, d)
	}
}

func (s *session) act(at moment, name string, action msg.GameAction) {
	const crossing = time.Second // for what was sent before the list came
	if s.stay == nil && s.listedAt != 0 {
		if at.time-s.listedAt > crossing && s.first("action at the list") {
			s.note(rulebook.WrongStage, at, "The client sent %s at the character list, where ACE ignores game actions.", name)
		}
		return
	}
	if s.stay == nil {
		s.enter()
	}
	order := action.ActionHeader().Order
	if s.lastOrder != 0 && order <= s.lastOrder && s.first("action order") {
		s.note(rulebook.Sequences, at, "The client numbers this %s %d, after action %d. ACE does not check.", name, order, s.lastOrder)
	}
	s.lastOrder = order
	st := s.stay
	st.objects.actedOn(at, name, action)
	switch a := action.(type) {
	case *msg.LoginComplete:
		st.transit.complete(at)
	case *msg.Jump:
		st.moves.footing.Jumped(at.time)
	case *msg.AutonomousPosition:
		if a.Contact {
			st.moves.footing.Stood(a.Position)
		}
	}
	if report, onGround, ok := rulebook.Reported(action); ok {
		st.moves.reported(at, report, onGround)
	}
}

func (s *session) fromServer(m message, decoded msg.Message) {
	switch d := decoded.(type) {
	case *msg.CharacterList:
		s.leave(m.moment)
		s.listedAt = m.time + 1
	case *msg.CharacterLogOff:
		s.loggedOff(m.moment)
	case *msg.AccountBoot, *msg.AccountBanned:
		s.note(rulebook.ForcedLogoff, m.moment, "The server ends the connection: %s.", bootReason(decoded))
		s.leave(m.moment)
	case *msg.CharacterError:
		s.note(rulebook.ForcedLogoff, m.moment, "The server refuses the account or the character: %v", d.Code)
	case *msg.PlayerCreate:
		s.leave(m.moment)
		s.enter()
		s.stay.player.id, s.stay.player.fromLogin = d.GUID, true
		s.stay.transit.begin(m.moment)
	case *msg.ServerMessage:
		if d.Text == rulebook.SpeedError && d.ChatType == msg.ChatBroadcast && s.stay != nil && !s.stay.blamed {
			s.link.echoes.loggedOff(m.moment)
			s.stay.blamed, s.stay.player.leaving = true, true
		}
	default:
		s.ofTheWorld(m, decoded)
	}
}

// bootReason leaves the server's own words out, since they may name the account.
func bootReason(m msg.Message) string {
	if _, banned := m.(*msg.AccountBanned); banned {
		return "the account is banned"
	}
	status, _ := netlink.Ending(msg.Encode(m), false)
	return status.Reason.String()
}

func (s *session) ofTheWorld(m message, decoded msg.Message) {
	subject, hasSubject := msg.Subject(m.data)
	event, isEvent := decoded.(msg.GameEvent)
	_, teleport := decoded.(*msg.PlayerTeleport)
	if s.stay == nil && (s.listedAt != 0 || !hasSubject && !isEvent && !teleport) {
		return
	}
	if s.stay == nil {
		s.enter()
	}
	st := s.stay
	if isEvent && st.player.id == 0 {
		st.player.id = event.EventHeader().Player
	}
	if u, ok := decoded.(*msg.UpdatePosition); ok && st.player.id == 0 && (st.moves.awaits(u.Position) || st.transit.isDestination(u)) {
		st.player.id = u.GUID
	}
	switch {
	case teleport:
		st.moves.settle(m.time)
		st.transit.announce(m.moment, decoded.(*msg.PlayerTeleport).TeleportSeq)
	case hasSubject && subject == st.player.id:
		st.ofThePlayer(m.moment, decoded)
	default:
		st.objects.take(m.moment, subject, decoded)
	}
}

func (st *stay) ofThePlayer(at moment, decoded msg.Message) {
	p := &st.player
	before := p.position.Cell
	switch d := decoded.(type) {
	case *msg.ObjectCreate:
		if !p.known || d.Sequences.Teleport.After(p.teleport) {
			p.control = d.Sequences.ServerControl
			st.transit.aim(at, d.Position)
			p.adopt(d.Position, d.Sequences.Instance, d.Sequences.Teleport, d.Sequences.ForcePosition)
		}
	case *msg.UpdatePosition:
		st.ownPosition(at, d)
	case *msg.PositionAndMovement:
		st.ownPosition(at, &d.UpdatePosition)
	case *msg.UpdateMotion:
		p.control = d.ServerControlSeq
		leaves := func(a msg.MotionAction) bool { return a.Command == msg.MotionLogOut.Index() }
		p.leaving = p.leaving || d.Forward == msg.MotionLogOut.Index() || len(d.Actions) > 0 && leaves(d.Actions[0])
	case *msg.SetState:
		if d.State&msg.StateHidden == 0 && !p.leaving {
			st.transit.shown(at)
		}
	}
	if p.position.Cell != before {
		st.objects.lookRound(at, st.transit.active)
	}
}

func (st *stay) ownPosition(at moment, m *msg.UpdatePosition) {
	p := &st.player
	switch {
	case p.known && m.TeleportSeq.After(p.teleport), !p.known && st.transit.awaitsDestination():
		st.moves.settle(at.time)
		st.transit.aim(at, m.Position)
	case p.known && m.TeleportSeq != p.teleport:
		return
	case p.known && m.ForcePositionSeq.After(p.forced):
		st.moves.forced(at, m.Position)
	default:
		st.moves.echoed(m.Position)
	}
	p.adopt(m.Position, m.InstanceSeq, m.TeleportSeq, m.ForcePositionSeq)
}

func (s *session) enter() {
	st := new(stay)
	st.transit = transit{reporter: s.reporter, player: &st.player, ground: s.ground, link: s.link}
	st.moves = moves{reporter: s.reporter, player: &st.player, ground: s.ground, link: s.link, transit: &st.transit}
	st.objects = objects{reporter: s.reporter, player: &st.player, ground: s.ground, link: s.link}
	s.stay, s.lastOrder, s.link.echoes.inWorld = st, 0, true
}

func (s *session) loggedOff(at moment) {
	if st := s.stay; st != nil && s.heard && !st.asked && !st.blamed {
		why := "and gives no reason. ACE does that when it shuts down, or at an administrator's command"
		if st.transit.active && at.time-st.transit.began.time >= rulebook.PortalSpaceLimit {
			why = "after 5 minutes in portal space"
		}
		s.note(rulebook.ForcedLogoff, at, "The server logs the character off unasked, %s.", why)
	}
	s.leave(at)
}

func (s *session) leave(at moment) {
	if st := s.stay; st != nil {
		st.moves.finish(at.time)
		st.transit.finish(at.time)
	}
	s.stay, s.link.echoes.inWorld = nil, false
}

func (s *session) advance(now time.Duration) {
	s.now = max(s.now, now)
	if st := s.stay; st != nil {
		st.moves.advance(s.now)
		st.transit.advance(s.now)
		st.objects.advance(s.now)
	}
}

func (s *session) finish(last moment) {
	s.advance(last.time)
	s.leave(last)
}
