package follow

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"portalscope/net/capture"
	"portalscope/net/msg"
	"portalscope/world"
)

const maxCharacters = 16 // named of one connection

// Connection is what a user chooses one by. It does not name the account, which is private.
type Connection struct {
	Number     int    // as portalctl capture counts them
	File       string // the member of a zip that holds it
	Characters []string
	From, To   time.Duration // of its first and last message
	Messages   int
	Entered    bool // it has been in the world
	InWorld    bool // and is still
	Gone       bool // a relay's client has said goodbye, or fallen silent
	Followed   bool
}

// Name is the last character that it played, or empty.
func (c Connection) Name() string {
	if len(c.Characters) == 0 {
		return ""
	}
	return c.Characters[len(c.Characters)-1]
}

// Is reports whether it answers to a number or a character's name. Any player answers to nothing.
func (c Connection) Is(who string) bool {
	if who == "" {
		return c.Entered
	}
	if number, err := strconv.Atoi(who); err == nil {
		return number == c.Number
	}
	// ACE puts a plus before an administrator's name.
	plain := func(name string) string { return strings.TrimPrefix(name, "+") }
	return slices.ContainsFunc(c.Characters, func(name string) bool { return strings.EqualFold(plain(name), plain(who)) })
}

// identity is what a connection's messages say about it.
type identity struct {
	Connection
	entered int // the packet with the first sign of a player in the world, or 0

	account string
	player  world.ObjectID // the first
	midway  bool           // it was in the world before the capture began
	listed  bool           // it got as far as the character list
	login   bool           // a PlayerDescription came
	settled bool           // the above will not change
}

var (
	descriptionKind = msg.KindOf(msg.S2C, msg.Encode(&msg.PlayerDescription{}))
	creationKind    = msg.KindOf(msg.S2C, msg.Encode(&msg.PlayerCreate{}))
	listKind        = msg.KindOf(msg.S2C, msg.Encode(&msg.CharacterList{}))
)

// see takes the connection's next message.
func (c *identity) see(m capture.Message) {
	if c.Messages++; c.Messages == 1 {
		c.From = m.Time
	}
	c.To = m.Time
	if !c.settled {
		c.survey(m)
		c.Entered, c.InWorld = c.entered != 0, c.entered != 0
	}
	switch msg.KindOf(m.Dir, m.Data) {
	case descriptionKind:
		if description, ok := cueOf(m).decode().(*msg.PlayerDescription); ok {
			c.played(description.Name())
		}
	case creationKind:
		c.InWorld = true
	case listKind:
		c.InWorld = false
	}
}

// played leaves a fresh list, which no copy of the Connection shares.
func (c *identity) played(name string) {
	others := slices.DeleteFunc(slices.Clone(c.Characters), func(known string) bool { return known == name })
	c.Characters = append(others[max(0, len(others)-maxCharacters+1):], name)
}

// survey reads as far as the player's first appearance.
func (c *identity) survey(captured capture.Message) {
	inWorld := false
	switch m := cueOf(captured).decode().(type) {
	case *msg.CharacterList:
		c.account, c.listed = m.Account, true
	case *msg.CharacterEnterWorld:
		c.account = m.Account
	case *msg.PlayerDescription:
		c.login = true
	case *msg.PlayerCreate:
		c.player, c.midway, c.entered, c.settled = m.GUID, c.midway && !c.login, cmp.Or(c.entered, captured.Frame), true
		return
	case msg.GameEvent:
		c.player = cmp.Or(c.player, m.EventHeader().Player)
		inWorld = m.EventHeader().Player != 0
	case msg.GameAction, *msg.UpdatePosition, *msg.UpdateMotion, *msg.ObjectCreate, *msg.PlayerTeleport, *msg.HearSpeech:
		inWorld = true
	}
	c.settled = c.midway && c.listed
	if inWorld && c.entered == 0 && !c.listed {
		c.entered, c.midway = captured.Frame, true
	}
}
