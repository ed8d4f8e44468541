package game

import (
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/spawn"
)

// restoreTime is how long a deletion can be undone.
const restoreTime = time.Hour

func (s *Session) is(account string) bool { return strings.EqualFold(s.Account, account) }

func (g *Game) atCharacterList(s *Session, m msg.Message) (handled bool) {
	switch m := m.(type) {
	case *msg.CharacterCreate:
		if !s.is(m.Account) {
			return false
		}
		g.createCharacter(s, m)
	case *msg.CharacterDeleteRequest:
		g.deleteCharacter(s, m)
	case *msg.CharacterRestore:
		return g.restoreCharacter(s, m.GUID)
	case *msg.CharacterEnterWorldRequest:
		s.send(&msg.CharacterEnterWorldServerReady{})
	case *msg.CharacterEnterWorld:
		g.enterWorld(s, m)
	default:
		return false
	}
	return true
}

// nameTaken leaves out characters that wait to be deleted, as ACE does.
func (g *Game) nameTaken(name string) bool {
	return slices.ContainsFunc(g.state.Characters, func(c Character) bool { return c.DeleteAt == 0 && strings.EqualFold(c.Name, name) })
}

func (g *Game) nameBanned(name string) bool {
	unfit := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(" '-", r)
	}
	return name == "" || utf8.RuneCountInString(name) > maxNameLength || strings.ContainsFunc(name, unfit) ||
		slices.ContainsFunc(g.templates, func(t *template) bool { return t.Kind == spawn.Creature && strings.EqualFold(t.Name, name) })
}

// createCharacter refuses a taken name twice, since ACE checks it both before and after the rest.
func (g *Game) createCharacter(s *Session, m *msg.CharacterCreate) {
	name := strings.TrimSpace(m.Name)
	respond := func(result msg.CreateResult) { s.send(&msg.CharacterCreateResponse{Response: result}) }
	if g.nameBanned(name) {
		respond(msg.CreateNameBanned)
		return
	}
	if g.nameTaken(name) {
		respond(msg.CreateNameInUse)
	}
	switch c, clothes, ok := g.design(m, name); {
	case len(m.Skills) != msg.NumSkills:
		s.boot("your client has another number of skills than the server")
	case !ok || g.full(s):
		respond(msg.CreateCorrupt)
	case g.nameTaken(name):
		respond(msg.CreateNameInUse)
	default:
		s.send(&msg.CharacterCreateResponse{Response: msg.CreateOK, Character: msg.Character{GUID: g.addCharacter(s, c, clothes), Name: name}})
	}
}

func (g *Game) full(s *Session) bool {
	return len(g.state.Characters) >= maxCharacters || len(g.charactersOf(s)) >= slots
}

func (g *Game) deleteCharacter(s *Session, m *msg.CharacterDeleteRequest) {
	list := g.charactersOf(s)
	if !s.is(m.Account) || m.Slot >= uint32(len(list)) || list[m.Slot].DeleteIn != 0 || g.playing(list[m.Slot].GUID) != nil {
		s.send(&msg.CharacterError{Code: msg.DeleteFailed})
		return
	}
	g.character(list[m.Slot].GUID).DeleteAt = g.state.Now + restoreTime
	s.send(&msg.CharacterDelete{})
	g.sendCharacterList(s)
}

// restoreCharacter is answered like a creation.
func (g *Game) restoreCharacter(s *Session, id world.ObjectID) (handled bool) {
	switch c := g.character(id); {
	case c == nil || !s.is(c.Account):
		return false
	case c.DeleteAt <= g.state.Now:
		s.send(&msg.CharacterError{Code: msg.CharacterNotOwned})
	case g.nameTaken(c.Name):
		s.send(&msg.CharacterCreateResponse{Response: msg.CreateNameInUse})
	default:
		c.DeleteAt = 0
		s.send(&msg.CharacterCreateResponse{Response: msg.CreateOK, Character: msg.Character{GUID: id, Name: c.Name}})
	}
	return true
}

// forgetDeleted is only for an account that is about to get a new list, since requests name characters by their place in it.
func (g *Game) forgetDeleted(s *Session) {
	g.state.Characters = slices.DeleteFunc(g.state.Characters, func(c Character) bool {
		return s.is(c.Account) && c.DeleteAt != 0 && c.DeleteAt <= g.state.Now
	})
}

func (g *Game) charactersOf(s *Session) (list []msg.Character) {
	for _, c := range g.state.Characters {
		if s.is(c.Account) {
			list = append(list, msg.Character{GUID: c.ID, Name: c.Name, DeleteIn: uint32(min(c.DeleteAt, 1))}) // ACE never says how long
		}
	}
	return list
}

func (g *Game) sendCharacterList(s *Session) {
	g.forgetDeleted(s)
	s.send(&msg.CharacterList{Characters: g.charactersOf(s), Slots: slots, Account: s.Account, TurbineChat: true, Expansion: true})
}
