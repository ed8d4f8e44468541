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
	"portalscope/world/kit/slice"
	"portalscope/world/spawn"
)

const (
	slots         = 11 // characters to an account
	maxCharacters = 4096
	maxNameLength = 32
	restoreTime   = time.Hour // for which a deletion can be undone
)

// Roster is every account's characters.
type Roster struct {
	Characters []Character
	Created    int // deleted ones included
}

func (r *Roster) find(id world.ObjectID) *Character {
	for i := range r.Characters {
		if c := &r.Characters[i]; c.ID == id {
			return c
		}
	}
	return nil
}

// named leaves out characters that wait to be deleted, as ACE does.
func (r *Roster) named(name string) *Character {
	return slice.Pointer(r.Characters, func(c Character) bool { return c.DeleteAt == 0 && strings.EqualFold(c.Name, strings.TrimSpace(name)) })
}

func (r *Roster) nameTaken(name string) bool { return r.named(name) != nil }

func (r *Roster) of(s *Session) (list []msg.Character) {
	for _, c := range r.Characters {
		if s.is(c.Account) {
			list = append(list, msg.Character{GUID: c.ID, Name: c.Name, DeleteIn: uint32(min(c.DeleteAt, 1))}) // ACE never says how long
		}
	}
	return list
}

func (r *Roster) full(s *Session) bool {
	return len(r.Characters) >= maxCharacters || len(r.of(s)) >= slots
}

// roster creates, deletes and lists characters.
type roster struct {
	*base
	startGiven bool // so it overrules a new character's choice of town
}

func (f *roster) register(t *table) {
	on(t.atCharacterList, f.create)
	on(t.atCharacterList, f.delete)
	on(t.atCharacterList, f.restore)
}

// provide gives an account that has no character one.
func (f *roster) provide(s *Session) {
	f.forgetDeleted(s)
	if len(f.characters.of(s)) > 0 || f.characters.full(s) {
		return
	}
	// The name is not taken from the account's, which must stay out of recordings.
	name := FirstCharacter
	for n := 2; f.characters.nameTaken(name); n++ {
		name = fmt.Sprint(FirstCharacter, " ", n)
	}
	f.add(s, f.wanderer(name), nil)
}

func (f *roster) nameBanned(name string) bool {
	unfit := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(" '-", r)
	}
	return name == "" || utf8.RuneCountInString(name) > maxNameLength || strings.ContainsFunc(name, unfit) ||
		slices.ContainsFunc(f.content.templates, func(t *template) bool { return t.Kind == spawn.Creature && strings.EqualFold(t.Name, name) })
}

// create refuses a taken name twice, since ACE checks it both before and after the rest.
func (f *roster) create(s *Session, m *msg.CharacterCreate) {
	if !s.is(m.Account) {
		f.ignore()
		return
	}
	name := strings.TrimSpace(m.Name)
	respond := func(result msg.CreateResult) { s.send(&msg.CharacterCreateResponse{Response: result}) }
	if f.nameBanned(name) {
		respond(msg.CreateNameBanned)
		return
	}
	if f.characters.nameTaken(name) {
		respond(msg.CreateNameInUse)
	}
	switch c, clothes, ok := f.design(m, name); {
	case len(m.Skills) != msg.NumSkills:
		s.boot("your client has another number of skills than the server")
	case !ok || f.characters.full(s):
		respond(msg.CreateCorrupt)
	case f.characters.nameTaken(name):
		respond(msg.CreateNameInUse)
	default:
		id := f.add(s, c, clothes)
		s.send(&msg.CharacterCreateResponse{Response: msg.CreateOK, Character: msg.Character{GUID: id, Name: name}})
	}
}

// add gives a character its id, vitals and kit.
func (f *roster) add(s *Session, c Character, clothes []int) world.ObjectID {
	c.ID, c.Account, c.Level, c.Lifestone = msg.FirstPlayerID+world.ObjectID(f.characters.Created), s.Account, 1, f.content.start
	if stone, ok := f.content.Recalls[spawn.RecallLifestone]; ok {
		c.Lifestone = f.ground.resolve(stone)
	}
	for vital := range c.Vitals {
		c.Vitals[vital] = msg.Vital{Attribute: msg.Attribute{ID: uint32(2*vital + 1)}, Current: f.rules.maxVital(&c, vital)}
	}
	f.outfit(&c, clothes)
	f.characters.Created++
	f.characters.Characters = append(f.characters.Characters, c)
	return c.ID
}

func (f *roster) delete(s *Session, m *msg.CharacterDeleteRequest) {
	list := f.characters.of(s)
	if !s.is(m.Account) || m.Slot >= uint32(len(list)) || list[m.Slot].DeleteIn != 0 || f.clients.playing(list[m.Slot].GUID) != nil {
		s.send(&msg.CharacterError{Code: msg.DeleteFailed})
		return
	}
	f.characters.find(list[m.Slot].GUID).DeleteAt = f.Now + restoreTime
	s.send(&msg.CharacterDelete{})
	f.sendList(s)
}

// restore is answered like a creation.
func (f *roster) restore(s *Session, m *msg.CharacterRestore) {
	switch c := f.characters.find(m.GUID); {
	case c == nil || !s.is(c.Account):
		f.ignore()
	case c.DeleteAt <= f.Now:
		s.send(&msg.CharacterError{Code: msg.CharacterNotOwned})
	case f.characters.nameTaken(c.Name):
		s.send(&msg.CharacterCreateResponse{Response: msg.CreateNameInUse})
	default:
		c.DeleteAt = 0
		s.send(&msg.CharacterCreateResponse{Response: msg.CreateOK, Character: msg.Character{GUID: c.ID, Name: c.Name}})
	}
}

// forgetDeleted is only for an account that is about to get a new list, since requests name characters by their place in it.
func (f *roster) forgetDeleted(s *Session) {
	f.characters.Characters = slices.DeleteFunc(f.characters.Characters, func(c Character) bool {
		return s.is(c.Account) && c.DeleteAt != 0 && c.DeleteAt <= f.Now
	})
}

func (f *roster) sendList(s *Session) {
	f.forgetDeleted(s)
	s.send(&msg.CharacterList{Characters: f.characters.of(s), Slots: slots, Account: s.Account, TurbineChat: true, Expansion: true})
}
