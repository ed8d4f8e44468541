package star

import (
	"fmt"

	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"
)

// maxNesting keeps what is kept shallow enough for the interpreter to print, compare and store.
const maxNesting = 100

// Weigh fails if the instance, its waiting tasks and some other values hold more than a number of bytes.
// What is held twice counts twice, as it would when it is printed.
func (in *Instance) Weigh(limit int, tasks []*Task, others ...starlark.Value) error {
	s := &scales{left: limit, within: map[starlark.Value]bool{}}
	for _, globals := range in.modules {
		for _, value := range globals {
			s.add(value, 0)
		}
	}
	for _, value := range others {
		s.add(value, 0)
	}
	for _, t := range tasks {
		for depth := range t.thread.CallStackDepth() {
			s.addLocals(t.thread.DebugFrame(depth))
		}
	}
	switch {
	case s.deep:
		return fmt.Errorf("it keeps values that are nested over %d deep", maxNesting)
	case s.left < 0:
		return fmt.Errorf("it keeps over %d MiB in memory", limit>>20)
	}
	return nil
}

type scales struct {
	left   int
	deep   bool
	within map[starlark.Value]bool // the lists and dicts that lead to the value, which may hold itself
}

// Holder is a value made in Go that keeps others.
type Holder interface{ Holds() []starlark.Value }

// heavy is a value of ours that keeps more than it shows.
type heavy interface{ weight() int }

func (s *scales) addLocals(f starlark.DebugFrame) {
	if _, written := f.Callable().(*starlark.Function); !written {
		return
	}
	for i := range f.NumLocals() {
		_, value := f.Local(i)
		s.add(value, 0)
	}
}

func (s *scales) add(value starlark.Value, depth int) {
	const slot = 32
	s.left -= slot
	if s.deep = s.deep || depth > maxNesting; s.deep || s.left < 0 {
		return
	}
	switch v := value.(type) {
	case starlark.String:
		s.left -= len(v)
	case starlark.Bytes:
		s.left -= len(v)
	case starlark.Int:
		s.left -= bitsOf(v) / 8
	case heavy:
		s.left -= v.weight()
	case Holder:
		s.add(starlark.Tuple(v.Holds()), depth)
	case starlark.Tuple:
		for _, item := range v {
			s.add(item, depth+1)
		}
	case *starlark.Builtin:
		s.add(v.Receiver(), depth+1)
	case group:
		s.add(v.Dict, depth)
	case *starlarkstruct.Struct:
		for _, member := range v.Entries() {
			s.add(member, depth+1)
		}
	case *starlark.List, *starlark.Dict, *starlark.Set, *starlark.Function:
		if !s.within[v] {
			s.within[v] = true
			s.addParts(v, depth+1)
			delete(s.within, v)
		}
	}
}

func (s *scales) addParts(value starlark.Value, depth int) {
	const table = 512 // the least that a dict or a set takes
	switch v := value.(type) {
	case *starlark.List:
		for i := range v.Len() {
			s.add(v.Index(i), depth)
		}
	case *starlark.Dict:
		s.left -= table
		for key, item := range v.Entries() {
			s.add(key, depth)
			s.add(item, depth)
		}
	case *starlark.Set:
		s.left -= table
		for item := range v.Elements() {
			s.add(item, depth)
		}
	case *starlark.Function:
		for i := range v.NumParams() {
			s.add(v.ParamDefault(i), depth)
		}
		for i := range v.NumFreeVars() {
			_, captured := v.FreeVar(i)
			s.add(captured, depth)
		}
	}
}
