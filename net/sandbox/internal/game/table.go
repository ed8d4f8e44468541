package game

import (
	"fmt"
	"reflect"
	"strings"

	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/spawn"
)

// table says which feature does what.
type table struct {
	// Messages, by where their sender has to be.
	anyTime, atCharacterList handlers[*Session]
	inWorld                  handlers[player]
	// An errand is taken again from inWorld unless resumed has it. Each needs a handler in
	// abandoned, to give the answer that its client awaits.
	resumed, abandoned handlers[player]

	jobs      map[Job]func(player)
	thingJobs map[Job]func(*Thing, *template)
	busyJobs  []Job // while a player awaits one of these, it can start nothing new

	answers map[msg.Confirmation]func(player, *msg.ConfirmationResponse) // to each type of question

	commands []command
	uses     map[spawn.Kind]func(player, *Thing, *template)                       // of a thing within reach
	itemUses map[spawn.ItemType]func(player, world.ObjectID, *class)              // of one that is carried
	tools    map[spawn.ItemType]func(p player, tool *Item, target world.ObjectID) // on a target within reach

	entered      hook // the world, and has been sent all that it sees
	parting      hook // from other players, as a logoff begins and again as it ends
	leaving      hook // the world
	died         hook
	optionSet    hook
	moved        hook
	changedCell  hook // by a step or a teleport
	interrupted  hook // by a teleport, a recall or death: end what is under way
	changingMode hook // of combat
	tookStance   hook // of any mode but peace
	steps        []func()
}

func newTable() *table {
	return &table{
		anyTime: handlers[*Session]{}, atCharacterList: handlers[*Session]{},
		inWorld: handlers[player]{}, resumed: handlers[player]{}, abandoned: handlers[player]{},
		jobs: map[Job]func(player){}, thingJobs: map[Job]func(*Thing, *template){},
		uses:     map[spawn.Kind]func(player, *Thing, *template){},
		itemUses: map[spawn.ItemType]func(player, world.ObjectID, *class){},
		answers:  map[msg.Confirmation]func(player, *msg.ConfirmationResponse){},
		tools:    map[spawn.ItemType]func(player, *Item, world.ObjectID){},
	}
}

// handlers has one for each type of message that is taken from a sender of type S.
type handlers[S any] map[reflect.Type]func(S, msg.Message)

// on adds the handler of the message M.
func on[S any, M msg.Message](h handlers[S], handle func(S, M)) {
	kind := reflect.TypeFor[M]()
	if h[kind] != nil {
		panic(fmt.Sprintf("two of the sandbox's features take %v", kind))
	}
	h[kind] = func(from S, m msg.Message) { handle(from, m.(M)) }
}

func (h handlers[S]) run(from S, m msg.Message) (handled bool) {
	handle := h[reflect.TypeOf(m)]
	if handle != nil {
		handle(from, m)
	}
	return handle != nil
}

// hook is all that features do at some moment in a player's life.
type hook []func(player)

func (h *hook) add(do func(player)) { *h = append(*h, do) }

func (h *hook) run(p player) {
	for _, do := range *h {
		do(p)
	}
}

// command is a line of chat that starts with @.
type command struct {
	names []string
	help  string // its line in @help, if it has one
	run   func(p player, name, rest string)
}

func (t *table) command(names, help string, run func(p player, name, rest string)) {
	t.commands = append(t.commands, command{strings.Fields(names), help, run})
}
