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
	"portalscope/world/spawn"
)

const (
	worldName     = "Sandbox"
	slots         = 11 // characters to an account
	maxCharacters = 4096
	maxNameLength = 32
	firstPlayerID = 0x50000001
	logOffTime    = time.Second

	logOutMotion msg.Command = 0x1000011E
)

func (g *Game) welcome(s *Session) {
	if len(g.charactersOf(s)) == 0 {
		// The name is not taken from the account's, which must stay out of recordings.
		name := "Wanderer"
		for n := 2; g.nameTaken(name); n++ {
			name = fmt.Sprint("Wanderer ", n)
		}
		g.addCharacter(s, name)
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

// addCharacter returns 0 when there is no room for one.
func (g *Game) addCharacter(s *Session, name string) world.ObjectID {
	if len(g.state.Characters) >= maxCharacters || len(g.charactersOf(s)) >= slots {
		return 0
	}
	c := Character{ID: world.ObjectID(firstPlayerID + g.state.Created), Account: s.Account, Name: name, Position: g.start, Lifestone: g.start}
	if stone, ok := g.content.Recalls[spawn.RecallLifestone]; ok {
		c.Lifestone = g.ground.resolve(stone)
	}
	g.state.Created++
	g.state.Characters = append(g.state.Characters, c)
	return c.ID
}

func (g *Game) sendCharacterList(s *Session) {
	s.send(&msg.CharacterList{Characters: g.charactersOf(s), Slots: slots, Account: s.Account, Expansion: true})
	s.send(&msg.ServerName{CurrentConnections: int32(g.Stats().Players), MaxConnections: -1, Name: worldName})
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
		s.send(g.createCharacter(s, strings.TrimSpace(m.Name)))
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

func (g *Game) createCharacter(s *Session, name string) *msg.CharacterCreateResponse {
	unfit := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(" '-", r)
	}
	if name == "" || utf8.RuneCountInString(name) > maxNameLength || strings.ContainsFunc(name, unfit) {
		return &msg.CharacterCreateResponse{Response: msg.CreateNameBanned}
	}
	if g.nameTaken(name) {
		return &msg.CharacterCreateResponse{Response: msg.CreateNameInUse}
	}
	id := g.addCharacter(s, name)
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
	s.Player = &Player{Name: c.Name, Teleporting: true, Arriving: true, Body: Body{
		ID: id, Position: c.Position, State: inPortalSpace, Movement: standing(msg.Ready),
		Sequences: msg.Sequences{Instance: c.Instance, Teleport: s.Faults.FirstTeleportSeq},
	}}
	s.send(characterSheet(c.Name))
	s.send(&msg.CharacterTitle{Version: 1})
	s.send(&msg.FriendsListUpdate{})
	s.send(&msg.WeenieError{Code: msg.ChatEnabled})
	s.say("Welcome to the sandbox. Say @help for its commands.")
	s.send(&msg.PlayerCreate{GUID: id})
	s.send(g.describePlayer(s.Player))
	g.look(s)
	g.after(portalSpaceLimit, s, giveUpTeleport)
}

// Every character has 100 in each attribute, and so in running and jumping.
const (
	ability = 100
	runRate = (11*ability/(ability+200.0) + 4) / 4
)

func characterSheet(name string) *msg.PlayerDescription {
	const creature = 10
	sheet := &msg.PlayerDescription{WeenieType: creature, HasHealth: true}
	sheet.Strings.Set(msg.PropertyName, name)
	sheet.Ints.Set(msg.PropertyLevel, 1)
	for id := range uint32(6) {
		sheet.Attributes = append(sheet.Attributes, msg.Attribute{ID: id + 1, Start: ability})
	}
	for i, current := range []uint32{ability / 2, ability, ability} {
		sheet.Vitals = append(sheet.Vitals, msg.Vital{Attribute: msg.Attribute{ID: uint32(2*i + 1)}, Current: current})
	}
	for _, skill := range []uint32{msg.SkillJump, msg.SkillRun} {
		sheet.Skills.Set(skill, msg.Skill{Version: 1, Training: msg.Trained})
	}
	return sheet
}

func (g *Game) logOff(s *Session) {
	g.dropTasks(func(t Task) bool { return t.Session == s.ID })
	g.setState(&s.Player.Body, s.Player.State)
	g.perform(s.Player, logOutMotion)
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
