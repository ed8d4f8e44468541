// Package dispatch finds the handler of a message by its type.
package dispatch

import (
	"reflect"

	"portalscope/net/msg"
)

// Table has a handler for each type of message that an R takes.
type Table[R any] map[reflect.Type]func(R, msg.Message)

// On adds the handler of the message M.
func On[R any, M msg.Message](t Table[R], handle func(R, M)) {
	t[reflect.TypeFor[M]()] = func(r R, m msg.Message) { handle(r, m.(M)) }
}

// For returns the handler of a message, or nil.
func (t Table[R]) For(m msg.Message) func(R, msg.Message) { return t[reflect.TypeOf(m)] }
