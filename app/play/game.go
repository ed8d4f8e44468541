// Package play owns the game as a player sees it: the character, its belongings, the
// selection, shops, combat and magic, and the making of a new character.
//
// A Game is fed the server's messages (Receive), the player's orders (Do) and time (Step).
// It runs inside the client's Step, so it reads no clock or file. It keeps no copy of the
// objects or of the character sheet, which are the entity.World's.
//
// It is made of features, a file each, which features.go lists.
package play

import (
	"cmp"

	"portalscope/app/internal/feature"
	"portalscope/net/msg"
	"portalscope/world/entity"
)

// Game is a State with what it is about.
type Game struct {
	*State
	core *core
	view View
}

// Output is what a Game has to say, in order.
type Output struct {
	Send  []msg.GameAction // for the server; the caller numbers them
	Lines []Line
}

// Line is a line for the chat.
type Line struct {
	Type  msg.ChatType
	Text  string
	Alert bool // it says why something failed
}

// New returns a Game that works on state. With nil rules it knows no names or costs.
func New(state *State, rules *Rules, objects *entity.World) *Game {
	g := &core{rules: cmp.Or(rules, new(Rules)), objects: objects, player: &state.Me}
	g.table = newTable(g, state)
	return &Game{State: state, core: g}
}

// Words lists the orders that a Game takes. They read and write lines; Do carries an order out.
func Words() []Word { return New(new(State), nil, nil).core.table.Words }

// List is a part of a View that recordings keep as lines.
type List = feature.List[View]

// Lists gives those of every feature.
func Lists() []List { return New(new(State), nil, nil).core.table.Lists }

// Command is a line of chat that a Game answers itself, such as /die.
type Command = feature.Command

// Commands lists them, ready to run on this Game.
func (g *Game) Commands() []Command { return g.core.table.Commands }

// Handles reports whether Receive has a use for such messages.
func (g *Game) Handles(m msg.Message) bool { return g.core.table.Handles(m) }

// Take returns the output since the last call.
func (g *Game) Take() Output {
	out := g.core.out
	g.core.out = Output{}
	return out
}

// Receive takes any message from the server, after the entity.World has.
func (g *Game) Receive(m msg.Message) {
	if event, ok := m.(msg.GameEvent); ok && g.Me == 0 {
		g.Me = event.EventHeader().Player
	}
	if m, ok := m.(*msg.PlayerDescription); ok {
		*g.State = State{Me: m.Player}
	}
	g.core.received++
	g.core.table.Receive(m)
}

// Follow takes an action that a recorded client sent, and looks at what that client looked at.
func (g *Game) Follow(m msg.Message) { g.core.table.Follow(m) }

// Do carries out an order, or says why it cannot be. One that needs an answer from the
// server waits for those before it; if it then fails, the chat and Action.Problem say why.
func (g *Game) Do(o Order) error { return g.core.work.do(o) }

// Step goes on with the player's orders, and lets go of what has gone or is left behind.
// Behind says that messages about objects are waiting, which an answer may have overtaken.
func (g *Game) Step(behind bool) {
	g.core.behind = behind
	g.core.table.Step()
}

// Leave forgets the orders under way, and a selection that stays behind, as a teleport begins.
func (g *Game) Leave() {
	g.core.work.interrupt()
	g.core.selection.leave()
}

// View is the game as it stands. What has not changed is shared with earlier views.
func (g *Game) View() View {
	g.core.table.Describe(&g.view)
	return g.view
}
