// Package plain copies and weighs state. It is the one way in which a checkpoint is
// taken or restored, so that no field can be forgotten.
//
// State is plain data: numbers, strings, and arrays, slices, pointers and structs of
// them, with every field exported. Any other type is refused with a panic at its first
// use, since no file could hold it.
//
// A slice field tagged `plain:"log"` is shared and not copied. Its owner may add to its
// end and drop from its start, and never changes an entry.
package plain

import (
	"fmt"
	"reflect"
	"sync"
)

// Copy returns state in memory of its own. An empty slice becomes nil, as in a file.
func Copy[T any](state T) T {
	planOf(reflect.TypeFor[T]()).detach(reflect.ValueOf(&state).Elem())
	return state
}

// plan says where a type refers to other memory. It is nil for a type that never does.
type plan struct {
	kind   reflect.Kind
	elem   *plan
	fields []field
	log    bool
}

type field struct {
	index int
	*plan
}

var plans sync.Map // of reflect.Type to *plan

func planOf(t reflect.Type) *plan {
	known, ok := plans.Load(t)
	if !ok {
		known, _ = plans.LoadOrStore(t, makePlan(t, t.String(), 0))
	}
	return known.(*plan)
}

func makePlan(t reflect.Type, path string, depth int) *plan {
	const deepest = 32
	if depth > deepest {
		refuse(path, "it contains itself")
	}
	p := &plan{kind: t.Kind()}
	switch t.Kind() {
	case reflect.Map, reflect.Interface, reflect.Func, reflect.Chan, reflect.Uintptr, reflect.UnsafePointer, reflect.Complex64, reflect.Complex128:
		refuse(path, "it is a "+t.Kind().String())
	case reflect.String:
		return p
	case reflect.Slice, reflect.Pointer:
		p.elem = makePlan(t.Elem(), path, depth+1)
		return p
	case reflect.Array:
		p.elem = makePlan(t.Elem(), path, depth+1)
	case reflect.Struct:
		p.fields = planFields(t, path, depth+1)
	}
	if p.elem == nil && p.fields == nil {
		return nil
	}
	return p
}

func planFields(t reflect.Type, path string, depth int) (fields []field) {
	for f := range t.Fields() {
		name := path + "." + f.Name
		if !f.IsExported() {
			refuse(name, "it is not exported")
		}
		p := makePlan(f.Type, name, depth)
		if p != nil {
			p.log = p.kind == reflect.Slice && f.Tag.Get("plain") == "log"
			fields = append(fields, field{f.Index[0], p})
		}
	}
	return fields
}

func refuse(path, why string) {
	panic(fmt.Sprintf("%s cannot be part of a checkpoint: %s", path, why))
}

// detach makes v stop sharing memory with the value that it was assigned from.
func (p *plan) detach(v reflect.Value) {
	if p == nil {
		return
	}
	switch p.kind {
	case reflect.Struct:
		for _, f := range p.fields {
			f.detach(v.Field(f.index))
		}
	case reflect.Array:
		p.detachEach(v)
	case reflect.Slice:
		p.detachSlice(v)
	case reflect.Pointer:
		if !v.IsNil() {
			own := reflect.New(v.Type().Elem())
			own.Elem().Set(v.Elem())
			p.elem.detach(own.Elem())
			v.Set(own)
		}
	}
}

func (p *plan) detachSlice(v reflect.Value) {
	switch n := v.Len(); {
	case n == 0:
		v.SetZero()
	case p.log:
		v.SetCap(n) // whoever adds to it next must move it first
	default:
		own := reflect.MakeSlice(v.Type(), n, n)
		reflect.Copy(own, v)
		v.Set(own)
		p.detachEach(v)
	}
}

func (p *plan) detachEach(v reflect.Value) {
	for i := 0; p.elem != nil && i < v.Len(); i++ {
		p.elem.detach(v.Index(i))
	}
}
