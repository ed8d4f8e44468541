// Package game owns the rules of the sandbox server: characters, objects, movement,
// teleports, chat, items, trade, combat and magic, with game messages as bytes in and out.
//
// It runs on simulated time and reads nothing but DAT records, so the same calls give
// the same messages. Where recordings show what ACE does, it does the same, with
// shorter delays. A Game belongs to one goroutine.
package game

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/land"
	"portalscope/world/spawn"
)

// Config says which world to run.
type Config struct {
	Library    *land.Library
	Content    *spawn.Content  // nil for a world with only players in it
	Start      *world.Location // where new characters begin; nil for the first starter area
	Iterations *dat.Iterations // what clients' DAT files must have; nil admits any
}

// Game is a running world.
type Game struct {
	state      *State
	content    *spawn.Content
	iterations *dat.Iterations
	start      world.Position
	startGiven bool // so it overrules a new character's choice of town
	rules      *rules
	classes    []*class // for each of content.Items
	corpse     *template
	ground     *ground
	player     *template
	litter     *template   // what floods are made of
	templates  []*template // for each of content.Objects
}

// New sets a world up at time zero.
func New(config Config) (*Game, error) {
	if config.Library == nil {
		return nil, errors.New("the sandbox has no DAT files to run on")
	}
	g := &Game{state: &State{}, content: config.Content, iterations: config.Iterations, ground: newGround(config.Library)}
	if g.content == nil {
		g.content = &spawn.Content{}
	}
	if config.Start != nil {
		g.start, g.startGiven = g.ground.resolve(*config.Start), true
	} else {
		start, err := firstStarterArea(config.Library.Set())
		if err != nil {
			return nil, fmt.Errorf("the sandbox needs to be told where to start: %w", err)
		}
		g.start = start
	}
	g.rules = readRules(config.Library.Set())
	g.rules.incantations = readIncantations(config.Library.Set(), g.content.Spells)
	g.populate(config.Library)
	return g, nil
}

func firstStarterArea(set *dat.Set) (world.Position, error) {
	areas, err := set.StarterAreas()
	if err != nil {
		return world.Position{}, err
	}
	for _, area := range areas {
		if len(area.Locations) > 0 {
			return area.Locations[0], nil
		}
	}
	return world.Position{}, errors.New("the DAT files have no starter area")
}

// Connect starts a session at the character list. The caller has checked the password,
// and ended any other session of the account.
func (g *Game) Connect(account string) SessionID {
	g.state.LastSession++
	s := &Session{ID: g.state.LastSession, Account: account}
	g.state.Sessions = append(g.state.Sessions, s)
	g.welcome(s)
	return s.ID
}

// Disconnect ends a session at once, and takes its character out of the world.
func (g *Game) Disconnect(id SessionID) {
	if s := g.session(id); s != nil {
		g.leaveWorld(s)
		g.state.Sessions = slices.DeleteFunc(g.state.Sessions, func(o *Session) bool { return o == s })
	}
}

// Session finds an account's session.
func (g *Game) Session(account string) (SessionID, bool) {
	for _, s := range g.state.Sessions {
		if strings.EqualFold(s.Account, account) {
			return s.ID, true
		}
	}
	return 0, false
}

// Sessions lists the sessions, oldest first.
func (g *Game) Sessions() []SessionID {
	ids := make([]SessionID, len(g.state.Sessions))
	for i, s := range g.state.Sessions {
		ids[i] = s.ID
	}
	return ids
}

func (g *Game) session(id SessionID) *Session {
	for _, s := range g.state.Sessions {
		if s.ID == id {
			return s
		}
	}
	return nil
}

// Receive acts on one message from a client. What it cannot read or has no use for is counted.
func (g *Game) Receive(id SessionID, data []byte) {
	s := g.session(id)
	if s == nil || s.Booted {
		return
	}
	m, err := msg.Decode(msg.C2S, data)
	switch {
	case err != nil:
		g.state.Stats.Malformed++
	case g.atAnyTime(s, m):
	case s.Player == nil && g.atCharacterList(s, m):
	case s.Player != nil && !g.awaits(s, finishLogOff) && g.inWorld(s, m):
	default:
		g.state.Stats.Ignored++
	}
}

func (g *Game) inWorld(s *Session, m msg.Message) (handled bool) {
	switch m := m.(type) {
	case *msg.LoginComplete:
		g.materialise(s)
	case *msg.MoveToState:
		g.changeMotion(s, m)
	case *msg.AutonomousPosition:
		g.move(s, m.Report, m.Contact)
	case *msg.Jump:
		g.jump(s, m)
	case *msg.RecallRequest:
		g.recall(s, m.To)
	case *msg.Suicide:
		g.hero(s).giveUpLife()
	case *msg.CharacterLogOffRequest:
		g.logOff(s)
	case *msg.ForceObjectDescSend:
		g.describeAgain(s, m.GUID)
	case *msg.PingRequest:
		s.send(&msg.PingResponse{})
	default:
		return g.chat(s, m) || g.hero(s).play(m)
	}
	return true
}

// Step lets time pass.
func (g *Game) Step(dt time.Duration) {
	g.state.Now += max(dt, 0)
	g.ground.now = g.state.Now
	g.runDueTasks()
	if g.state.Now >= g.state.NextPatrol {
		g.state.NextPatrol = g.state.Now + patrolTick
		g.patrol()
	}
	for _, s := range g.state.Sessions {
		if s.Player != nil && g.state.Now >= s.Player.NextLook {
			g.look(s)
		}
	}
}

// Drain hands over the messages that wait for a client, in order. The caller
// must not change them. After an AccountBoot it should end the session.
func (g *Game) Drain(id SessionID) [][]byte {
	s := g.session(id)
	if s == nil {
		return nil
	}
	out := s.Outbox
	s.Outbox = nil
	return out
}
