package msg

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"portalscope/world"
)

// The opcodes of the two envelopes, whose kind is a second number within.
const (
	OpGameEvent  = 0xF7B0
	OpGameAction = 0xF7B1
)

// Kind says which message some bytes hold.
type Kind struct {
	Dir    Dir
	Opcode uint32
	Sub    uint32 // the event or action number, under those two opcodes
}

// KindOf reads the kind of an encoded message. What the bytes are too few for is zero.
func KindOf(dir Dir, data []byte) Kind {
	kind, _ := peekKind(dir, data)
	return kind
}

func peekKind(dir Dir, data []byte) (kind Kind, ok bool) {
	kind.Dir = dir
	kind.Opcode, ok = wordAt(data, 0)
	switch kind.Opcode {
	case OpGameEvent:
		kind.Sub, ok = wordAt(data, 12)
	case OpGameAction:
		kind.Sub, ok = wordAt(data, 8)
	}
	return kind, ok
}

func wordAt(data []byte, at int) (uint32, bool) {
	if len(data) < at+4 {
		return 0, false
	}
	return le.Uint32(data[at:]), true
}

// Kinds lists every kind that has a struct here, by name.
func Kinds() []Kind {
	return slices.SortedFunc(maps.Keys(kinds), func(a, b Kind) int {
		return cmp.Or(cmp.Compare(a.Name(), b.Name()), cmp.Compare(a.Dir, b.Dir), cmp.Compare(a.Sub, b.Sub))
	})
}

// Known reports whether the kind has a struct here.
func (k Kind) Known() bool { return kinds[k] != nil }

// Name is the name that ACE gives the kind, or "Unknown".
func (k Kind) Name() string {
	if info := kinds[k]; info != nil {
		return info.name
	}
	return "Unknown"
}

func (k Kind) String() string {
	if k.Opcode == OpGameEvent || k.Opcode == OpGameAction {
		return fmt.Sprintf("%s (0x%04X/0x%04X)", k.Name(), k.Opcode, k.Sub)
	}
	return fmt.Sprintf("%s (0x%04X)", k.Name(), k.Opcode)
}

// Name is the name of an encoded message's kind.
func Name(dir Dir, data []byte) string { return KindOf(dir, data).Name() }

// Queue is the number in a fragment's header that tells the retail client which
// of its parts a message is for.
type Queue uint16

// The queues.
const (
	QueueControl  Queue = 2
	QueueAction   Queue = 3
	QueueLogin    Queue = 4
	QueueDatabase Queue = 5
	QueueUI       Queue = 9
	QueueWorld    Queue = 10
)

// QueueOf is the queue that an encoded message travels on.
func QueueOf(dir Dir, data []byte) Queue {
	if info := kinds[KindOf(dir, data)]; info != nil {
		return info.queue
	}
	if dir == C2S {
		return QueueAction
	}
	return QueueUI
}

// Subject is the object that an encoded message from the server is about, if it is
// about one. For ParentEvent that is the child.
func Subject(data []byte) (world.ObjectID, bool) {
	info := kinds[KindOf(S2C, data)]
	if info == nil || info.subjectAt == 0 {
		return 0, false
	}
	id, ok := wordAt(data, info.subjectAt)
	return world.ObjectID(id), ok
}

type kindInfo struct {
	name      string
	queue     Queue
	subjectAt int // offset of the id of the object that it is about; 0 for none
	make      func() Message
}

// of describes the message struct T, under its own name.
func of[T any, P interface {
	*T
	Message
}]() kindInfo {
	return kindInfo{name: reflect.TypeFor[T]().Name(), make: func() Message { return P(new(T)) }}
}

func (k kindInfo) named(name string) kindInfo { k.name = name; return k }

func (k kindInfo) about(offset int) kindInfo { k.subjectAt = offset; return k }

// group is the kinds that share a direction and a queue.
type group struct {
	dir   Dir
	queue Queue
	kinds []kindInfo
}

// index learns each struct's numbers by encoding it, so they are written in one place.
func index(groups []group) map[Kind]*kindInfo {
	all := map[Kind]*kindInfo{}
	for _, g := range groups {
		for _, info := range g.kinds {
			info.queue = g.queue
			m := info.make()
			all[KindOf(g.dir, Encode(m))] = &info
			if p, ok := plans.Load(reflect.TypeOf(m).Elem()); ok {
				bodies[reflect.TypeOf(m)] = p.(*plan)
			}
		}
	}
	return all
}

var kinds = index(catalogue)
