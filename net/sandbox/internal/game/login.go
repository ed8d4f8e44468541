package game

import (
	"fmt"
	"slices"
	"time"

	"portalscope/net/msg"
	"portalscope/world"
)

const (
	slots         = 11 // characters to an account
	maxCharacters = 4096
	maxNameLength = 32
	firstPlayerID = 0x50000001
	logOffTime    = time.Second

	logOutMotion msg.Command = 0x1000011E
)

// The names of the world, and of the character that the first account is given.
const (
	WorldName      = "Sandbox"
	FirstCharacter = "Wanderer"
)

func (g *Game) welcome(s *Session) {
	if g.forgetDeleted(s); len(g.charactersOf(s)) == 0 && !g.full(s) {
		// The name is not taken from the account's, which must stay out of recordings.
		name := FirstCharacter
		for n := 2; g.nameTaken(name); n++ {
			name = fmt.Sprint(FirstCharacter, " ", n)
		}
		g.addCharacter(s, g.wanderer(name), nil)
	}
	s.send(&msg.DDDInterrogation{Region: 1, NameRuleLanguage: 1, Product: 1, Languages: []uint32{0, 1}})
	g.showLobby(s)
}

func (g *Game) character(id world.ObjectID) *Character {
	for i := range g.state.Characters {
		if c := &g.state.Characters[i]; c.ID == id {
			return c
		}
	}
	return nil
}

// showLobby follows a login and every logoff.
func (g *Game) showLobby(s *Session) {
	g.sendCharacterList(s)
	s.send(&msg.ServerName{CurrentConnections: int32(g.Stats().Players), MaxConnections: -1, Name: WorldName})
}

func (s *Session) boot(reason string) {
	s.send(&msg.AccountBoot{Text: " because " + reason})
	s.Booted = true
}

// atAnyTime takes the answers to the DAT interrogation, which ACE does not wait for.
func (g *Game) atAnyTime(s *Session, m msg.Message) (handled bool) {
	switch m := m.(type) {
	case *msg.DDDInterrogationResponse:
		if difference := g.compareIterations(m.Files); difference != "" {
			s.boot("your DAT files are " + difference + " than the server's")
		} else {
			s.send(&msg.DDDEnd{})
		}
	case *msg.DDDEnd:
	default:
		return false
	}
	return true
}

func (g *Game) compareIterations(files []msg.Iterations) (difference string) {
	if g.iterations == nil {
		return ""
	}
	want := map[msg.DatFile]int{
		msg.PortalFile:   g.iterations.Portal.Total(),
		msg.CellFile:     g.iterations.Cell.Total(),
		msg.LanguageFile: g.iterations.Language.Total(),
	}
	for _, f := range files {
		switch ours := want[f.File]; {
		case ours == 0:
		case int(f.Count) < ours:
			return "older"
		case int(f.Count) > ours:
			return "newer"
		}
	}
	return ""
}

// playing finds the session that has a character in the world.
func (g *Game) playing(id world.ObjectID) *Session {
	for _, s := range g.state.Sessions {
		if s.Player != nil && s.Player.ID == id {
			return s
		}
	}
	return nil
}

func (g *Game) enterWorld(s *Session, m *msg.CharacterEnterWorld) {
	id, c := m.GUID, g.character(m.GUID)
	if c == nil || !s.is(c.Account) || !s.is(m.Account) || c.DeleteAt != 0 {
		s.send(&msg.CharacterError{Code: msg.CharacterNotOwned})
		return
	}
	if g.playing(id) != nil {
		s.send(&msg.CharacterError{Code: msg.CharacterInWorld})
		return
	}
	c.Instance++
	c.Enchantments = slices.DeleteFunc(c.Enchantments, func(e Enchantment) bool { return e.Ends <= g.state.Now })
	c.Vitals[health].Current = max(c.Vitals[health].Current, 1) // it may have left while dead
	s.Player = &Player{Name: c.Name, Mode: peaceMode, Teleporting: true, Arriving: true, Body: Body{
		ID: id, Position: c.Position, State: inPortalSpace, Movement: standing(msg.Ready),
		Sequences: msg.Sequences{Instance: c.Instance, Teleport: s.Faults.FirstTeleportSeq},
	}}
	h := g.hero(s)
	s.send(h.sheet())
	s.send(&msg.CharacterTitle{Version: 1})
	s.send(&msg.FriendsListUpdate{})
	s.send(&msg.WeenieError{Code: msg.ChatEnabled})
	s.announceChannels(msg.EnteredChannel)
	s.say("Welcome to the sandbox. Say @help for its commands.")
	s.send(&msg.PlayerCreate{GUID: id})
	s.send(g.describePlayer(s.Player))
	h.sendBelongings()
	g.look(s)
	h.expire()
	g.after(restInterval, s, rest)
	g.after(portalSpaceLimit, s, giveUpTeleport)
}

func (g *Game) logOff(s *Session) {
	g.dropTasks(func(t Task) bool { return t.Session == s.ID })
	s.announceChannels(msg.LeftChannel)
	g.setState(&s.Player.Body, s.Player.State)
	s.Player.Stance = 0
	g.perform(&s.Player.Body, logOutMotion)
	g.after(logOffTime, s, finishLogOff)
}

func (g *Game) finishLogOff(s *Session) {
	g.leaveWorld(s)
	s.send(&msg.CharacterLogOff{})
	g.showLobby(s)
}

func (g *Game) leaveWorld(s *Session) {
	p := s.Player
	if p == nil {
		return
	}
	for _, item := range g.character(p.ID).Items {
		if g.held(item) || item.ID == p.Nocked {
			g.hero(s).tellOthers(&msg.ObjectDelete{GUID: item.ID})
		}
	}
	s.Player = nil
	g.dropTasks(func(t Task) bool { return t.Session == s.ID })
	g.broadcast(&p.Body, &msg.ObjectDelete{GUID: p.ID, InstanceSeq: p.Sequences.Instance})
	g.forgetAll(s)
	// A bad teleport must not strand the character at every later login.
	c := g.character(p.ID)
	if c.Position = p.Position; g.ground.judge(p.Position) != Sound {
		c.Position = c.Lifestone
	}
}
