// Package feature owns the unit that the client is made of, and the table that runs such units.
package feature

import (
	"reflect"
	"strings"

	"portalscope/net/msg"
)

// Feature is all that one part of the game does, as functions that are bound to its state.
// W is a word that gives an order, and V is what it describes itself in. Any field may be left out.
type Feature[W, V any] struct {
	Receives []Handler // of the server's messages
	Follows  []Handler // of what a capture's client sent
	Words    []W
	Commands []Command
	Step     func() // once a frame
	Views    []func(*V)
	Lists    []List[V]
}

// Table is some features together. Whatever several of them do, they do in its order.
type Table[W, V any] struct {
	Words    []W
	Commands []Command
	Lists    []List[V]

	receives, follows handlers
	steps             []func()
	views             []func(*V)
}

// NewTable gathers features.
func NewTable[W, V any](features ...Feature[W, V]) *Table[W, V] {
	t := &Table[W, V]{receives: handlers{}, follows: handlers{}}
	for _, f := range features {
		t.receives.add(f.Receives)
		t.follows.add(f.Follows)
		t.Words = append(t.Words, f.Words...)
		t.Commands = append(t.Commands, f.Commands...)
		t.Lists = append(t.Lists, f.Lists...)
		t.views = append(t.views, f.Views...)
		if f.Step != nil {
			t.steps = append(t.steps, f.Step)
		}
	}
	return t
}

// Handles reports whether any feature takes such messages from the server.
func (t *Table[W, V]) Handles(m msg.Message) bool { return t.receives[reflect.TypeOf(m)] != nil }

// Receive gives a server's message to its handlers.
func (t *Table[W, V]) Receive(m msg.Message) { t.receives.call(m) }

// Follow gives a recorded client's message to its handlers.
func (t *Table[W, V]) Follow(m msg.Message) { t.follows.call(m) }

// Step lets a frame pass.
func (t *Table[W, V]) Step() {
	for _, step := range t.steps {
		step()
	}
}

// Describe has each feature bring its part of v up to date.
func (t *Table[W, V]) Describe(v *V) {
	for _, view := range t.views {
		view(v)
	}
}

// Handler takes the messages of some types.
type Handler struct {
	types []msg.Message
	take  func(msg.Message)
}

// On handles the message M.
func On[M msg.Message](take func(M)) Handler {
	return OnAny(func(m msg.Message) { take(m.(M)) }, *new(M))
}

// OnAny handles each message that is of the same type as one of like.
func OnAny(take func(msg.Message), like ...msg.Message) Handler { return Handler{like, take} }

// OnNotice handles whatever msg.Notice puts into a sentence.
func OnNotice(take func(m msg.Message, sentence string)) Handler {
	worded := func(m msg.Message) {
		if sentence, ok := msg.Notice(m); ok {
			take(m, sentence)
		}
	}
	return OnAny(worded, &msg.WeenieError{}, &msg.WeenieErrorWithString{}, &msg.UseDone{},
		&msg.CharacterError{}, &msg.CharacterCreateResponse{}, &msg.AccountBoot{}, &msg.AccountBanned{})
}

type handlers map[reflect.Type][]func(msg.Message)

func (all handlers) add(more []Handler) {
	for _, h := range more {
		for _, m := range h.types {
			key := reflect.TypeOf(m)
			all[key] = append(all[key], h.take)
		}
	}
}

func (all handlers) call(m msg.Message) {
	for _, take := range all[reflect.TypeOf(m)] {
		take(m)
	}
}

// List is a list of a view that recordings keep. Builds compare its lines, so their wording is part of the format.
type List[V any] struct {
	Name, Meaning string
	// Start returns what writes the list for one frame after another.
	Start func() func(*V) string
}

// ListOf writes its lines only when the view has another slice, since none is ever changed. Places count from 1.
func ListOf[V, T any](name, meaning string, of func(*V) []T, lines func(place int, item T) string) List[V] {
	return List[V]{name, meaning, func() func(*V) string {
		var last Identity[T]
		var text strings.Builder
		return func(v *V) string {
			if now := of(v); Identify(now) != last {
				last = Identify(now)
				text.Reset()
				for i, item := range now {
					text.WriteString(lines(i+1, item))
				}
			}
			return text.String()
		}
	}}
}

// Identity tells one slice from another without reading it. That is enough where slices are never written to.
type Identity[T any] struct {
	first  *T
	length int
}

// Identify gives all empty slices the zero Identity.
func Identify[T any](list []T) Identity[T] {
	if len(list) == 0 {
		return Identity[T]{}
	}
	return Identity[T]{&list[0], len(list)}
}
