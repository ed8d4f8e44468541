package msg

import (
	"fmt"
	"reflect"
	"strconv"
	"sync"
	"unsafe"
)

// declared moves a value as its type declares it: the fields of a struct in order, a number at
// its own width, a bool as 32 bits, a string as text, and a slice as a 32-bit count and its entries.
func declared[T any](c *codec, v *T) { planOf(reflect.TypeFor[T]()).move(c, unsafe.Pointer(v)) }

// simple moves a message that is an opcode and then its fields, as they are declared.
func simple[T any](c *codec, opcode uint32, m *T) {
	c.opcode(opcode)
	declared(c, m)
}

// irregular is a part of a message whose fields do not say how it is laid out.
type irregular interface{ move(c *codec) }

// plan is how the values of one type are moved. It is worked out once, so that
// moving a field costs a call and no reflection.
type plan struct {
	move   func(c *codec, at unsafe.Pointer)
	least  int    // the fewest bytes that a value takes; 0 if that is not known
	number uint32 // of an event or an action, from the tag on its header
}

var plans sync.Map // of reflect.Type to *plan

func planOf(t reflect.Type) *plan {
	p, ok := plans.Load(t)
	if !ok {
		p, _ = plans.LoadOrStore(t, newPlan(t))
	}
	return p.(*plan)
}

// newPlan panics on a type that has no layout. The catalogue meets every message as the program starts.
func newPlan(t reflect.Type) *plan {
	// A message that embeds an irregular part inherits its method, but has more to move.
	if is[irregular](t) && !is[Message](t) {
		return &plan{move: func(c *codec, at unsafe.Pointer) { reflect.NewAt(t, at).Interface().(irregular).move(c) }}
	}
	switch t.Kind() {
	case reflect.Uint8:
		return leaf(1, u8[uint8])
	case reflect.Uint16:
		return leaf(2, u16[uint16])
	case reflect.Uint32, reflect.Int32:
		return leaf(4, u32[uint32])
	case reflect.Uint64, reflect.Int64:
		return leaf(8, u64[uint64])
	case reflect.Float32:
		return leaf(4, f32)
	case reflect.Float64:
		return leaf(8, f64)
	case reflect.Bool:
		return leaf(4, bool32)
	case reflect.String:
		return leaf(4, text)
	case reflect.Struct:
		return structPlan(t)
	case reflect.Array:
		return arrayPlan(t)
	case reflect.Slice:
		return listPlan(t)
	}
	panic(fmt.Sprintf("msg: a %v has no layout", t))
}

// is reports whether a t, or a pointer to one, implements I.
func is[I any](t reflect.Type) bool {
	return t.Implements(reflect.TypeFor[I]()) || reflect.PointerTo(t).Implements(reflect.TypeFor[I]())
}

func leaf[T any](least int, move func(*codec, *T)) *plan {
	return &plan{least: least, move: func(c *codec, at unsafe.Pointer) { move(c, (*T)(at)) }}
}

// structPlan leaves out the header of an event or an action, which moves itself.
func structPlan(t reflect.Type) *plan {
	type step struct {
		offset uintptr
		move   func(*codec, unsafe.Pointer)
	}
	var steps []step
	p := &plan{}
	for f := range t.Fields() {
		if f.Type == reflect.TypeFor[Event]() || f.Type == reflect.TypeFor[Action]() {
			p.number = taggedNumber(t, f)
			continue
		}
		field := planOf(f.Type)
		steps = append(steps, step{f.Offset, field.move})
		p.least += field.least
	}
	p.move = func(c *codec, at unsafe.Pointer) {
		for _, s := range steps {
			s.move(c, unsafe.Add(at, s.offset))
		}
	}
	return p
}

func taggedNumber(t reflect.Type, header reflect.StructField) uint32 {
	n, err := strconv.ParseUint(header.Tag.Get("number"), 0, 32)
	if err != nil || header.Offset != 0 {
		panic(fmt.Sprintf("msg: %v must start with a header that has a number, or have a wire method", t))
	}
	return uint32(n)
}

func arrayPlan(t reflect.Type) *plan {
	entry, n, size := planOf(t.Elem()), uintptr(t.Len()), t.Elem().Size()
	return &plan{least: t.Len() * entry.least, move: func(c *codec, at unsafe.Pointer) {
		for i := range n {
			entry.move(c, unsafe.Add(at, i*size))
		}
	}}
}

func listPlan(t reflect.Type) *plan {
	entry := planOf(t.Elem())
	if entry.least == 0 {
		panic(fmt.Sprintf("msg: nothing bounds a %v; move it with list", t))
	}
	return &plan{least: 4, move: func(c *codec, at unsafe.Pointer) {
		entries := reflect.NewAt(t, at).Elem()
		n := uint32(entries.Len())
		u32(c, &n)
		if !c.writing && c.fits(int(n), entry.least) {
			entries.Grow(int(n))
			entries.SetLen(int(n))
		}
		for i := 0; i < entries.Len() && c.err == nil; i++ {
			entry.move(c, entries.Index(i).Addr().UnsafePointer())
		}
	}}
}

// bodies has the plans of the catalogue's events and actions. It is filled as the program
// starts, and is quicker to ask than planOf.
var bodies = map[reflect.Type]*plan{}

// bodyOf finds the plan of an event or an action.
func bodyOf(m Message) *plan {
	if p := bodies[reflect.TypeOf(m)]; p != nil {
		return p
	}
	return planOf(own(reflect.ValueOf(m)))
}

// own finds this package's struct in a message, which may be another package's that embeds it.
func own(v reflect.Value) reflect.Type {
	for v.Kind() != reflect.Struct {
		v = v.Elem()
	}
	foreign := v.Type().PkgPath() != reflect.TypeFor[Message]().PkgPath()
	for f, member := range v.Fields() {
		if foreign && f.Anonymous && is[Message](f.Type) {
			return own(member)
		}
	}
	return v.Type()
}
