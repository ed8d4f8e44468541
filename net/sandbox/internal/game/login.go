package game

import (
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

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
	if len(g.charactersOf(s)) == 0 {
		// The name is not taken from the account's, which must stay out of recordings.
		name := FirstCharacter
		for n := 2; g.nameTaken(name); n++ {
			name = fmt.Sprint(FirstCharacter, " ", n)
		}
		g.addCharacter(s, g.wanderer(name), nil)
	}
	s.send(&msg.DDDInterrogation{Region: 1, NameRuleLanguage: 1, Product: 1, Languages: []uint32{0, 1}})
	g.sendCharacterList(s)
}

func (g *Game) charactersOf(s *Session) (list []msg.Character) {
	for _, c := range g.state.Characters {
		if strings.EqualFold(c.Account, s.Account) {
			list = append(list, msg.Character{GUID: c.ID, Name: c.Name})
		}
	}
	return list
}

func (g *Game) character(id world.ObjectID) *Character {
	for i := range g.state.Characters {
		if c := &g.state.Characters[i]; c.ID == id {
			return c
		}
	}
	return nil
}

func (g *Game) nameTaken(name string) bool {
	return slices.ContainsFunc(g.state.Characters, func(c Character) bool { return strings.EqualFold(c.Name, name) })
}

func (g *Game) sendCharacterList(s *Session) {
	s.send(&msg.CharacterList{Characters: g.charactersOf(s), Slots: slots, Account: s.Account, TurbineChat: true, Expansion: true})
	s.send(&msg.ServerName{CurrentConnections: int32(g.Stats().Players), MaxConnections: -1, Name: WorldName})
}

// atAnyTime takes the answers to the DAT interrogation, which ACE does not wait for.
func (g *Game) atAnyTime(s *Session, m msg.Message) (handled bool) {
	switch m := m.(type) {
	case *msg.DDDInterrogationResponse:
		if difference := g.compareIterations(m.Files); difference != "" {
			s.send(&msg.AccountBoot{Text: " because your DAT files are " + difference + " than the server's"})
			s.Booted = true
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

func (g *Game) atCharacterList(s *Session, m msg.Message) (handled bool) {
	switch m := m.(type) {
	case *msg.CharacterCreate:
		s.send(g.createCharacter(s, m))
	case *msg.CharacterDeleteRequest:
		g.deleteCharacter(s, m.Slot)
	case *msg.CharacterEnterWorldRequest:
		s.send(&msg.CharacterEnterWorldServerReady{})
	case *msg.CharacterEnterWorld:
		g.enterWorld(s, m.GUID)
	default:
		return false
	}
	return true
}

func (g *Game) createCharacter(s *Session, m *msg.CharacterCreate) *msg.CharacterCreateResponse {
	name := strings.TrimSpace(m.Name)
	unfit := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(" '-", r)
	}
	if name == "" || utf8.RuneCountInString(name) > maxNameLength || strings.ContainsFunc(name, unfit) {
		return &msg.CharacterCreateResponse{Response: msg.CreateNameBanned}
	}
	if g.nameTaken(name) {
		return &msg.CharacterCreateResponse{Response: msg.CreateNameInUse}
	}
	var id world.ObjectID
	if c, clothes, ok := g.design(m, name); ok {
		id = g.addCharacter(s, c, clothes)
	}
	if id == 0 {
		return &msg.CharacterCreateResponse{Response: msg.CreateCorrupt}
	}
	return &msg.CharacterCreateResponse{Response: msg.CreateOK, Character: msg.Character{GUID: id, Name: name}}
}

func (g *Game) deleteCharacter(s *Session, slot uint32) {
	list := g.charactersOf(s)
	if slot >= uint32(len(list)) || g.playing(list[slot].GUID) != nil {
		s.send(&msg.CharacterError{Code: msg.DeleteFailed})
		return
	}
	g.state.Characters = slices.DeleteFunc(g.state.Characters, func(c Character) bool { return c.ID == list[slot].GUID })
	s.send(&msg.CharacterDelete{})
	g.sendCharacterList(s)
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

func (g *Game) enterWorld(s *Session, id world.ObjectID) {
	c := g.character(id)
	if c == nil || !strings.EqualFold(c.Account, s.Account) {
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
	s.announceRooms(msg.EnteredChannel)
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
	s.announceRooms(leftChannel)
	g.setState(&s.Player.Body, s.Player.State)
	s.Player.Stance = 0
	g.perform(&s.Player.Body, logOutMotion)
	g.after(logOffTime, s, finishLogOff)
}

func (g *Game) finishLogOff(s *Session) {
	g.leaveWorld(s)
	s.send(&msg.CharacterLogOff{})
	g.sendCharacterList(s)
}

func (g *Game) leaveWorld(s *Session) {
	p := s.Player
	if p == nil {
		return
	}
	for _, item := range g.character(p.ID).Items {
		if g.held(item) {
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
