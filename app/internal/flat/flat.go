// Package flat turns plain data into bytes, most of them just as they lie in memory. That is many times faster
// than any format, and means nothing to another build or machine, so the bytes must never leave the process.
package flat

import (
	"encoding/binary"
	"reflect"
	"sync"
	"unsafe"

	"portalscope/world/kit/plain"
)

// Append adds state to the bytes. It panics on a type that package plain refuses.
func Append[T any](to []byte, state *T) []byte {
	return layoutOf[T]().flatten(to, unsafe.Pointer(state), 1)
}

// Read makes a copy of the state that Append was given.
func Read[T any](data []byte) *T {
	state := new(T)
	layoutOf[T]().unflatten(data, unsafe.Pointer(state), 1)
	return state
}

// layout is a type's size, and where in it the strings, slices and pointers are, in order.
type layout struct {
	size uintptr
	refs []ref
}

type ref struct {
	offset, size uintptr
	kind         reflect.Kind
	typ          reflect.Type
	elem         *layout
}

var layouts sync.Map // of reflect.Type to *layout

func layoutOf[T any]() *layout {
	t := reflect.TypeFor[T]()
	known, ok := layouts.Load(t)
	if !ok {
		plain.Copy(*new(T)) // which refuses what is not plain
		known, _ = layouts.LoadOrStore(t, makeLayout(t))
	}
	return known.(*layout)
}

func makeLayout(t reflect.Type) *layout {
	l := &layout{size: t.Size()}
	l.add(t, 0)
	return l
}

func (l *layout) add(t reflect.Type, offset uintptr) {
	switch t.Kind() {
	case reflect.String:
		l.refs = append(l.refs, ref{offset, t.Size(), t.Kind(), t, nil})
	case reflect.Slice, reflect.Pointer:
		l.refs = append(l.refs, ref{offset, t.Size(), t.Kind(), t, makeLayout(t.Elem())})
	case reflect.Array:
		for i := range uintptr(t.Len()) {
			l.add(t.Elem(), offset+i*t.Elem().Size())
		}
	case reflect.Struct:
		for f := range t.Fields() {
			l.add(f.Type, offset+f.Offset)
		}
	}
}

// header is how Go lays a slice out.
type header struct {
	data     unsafe.Pointer
	len, cap int
}

// memory is the bytes from one offset to another.
func memory(at unsafe.Pointer, from, to uintptr) []byte { return unsafe.Slice((*byte)(at), to)[from:] }

// flatten appends n values that lie in a row.
func (l *layout) flatten(to []byte, at unsafe.Pointer, n int) []byte {
	var done uintptr
	for i := 0; i < n && len(l.refs) > 0; i++ {
		for k := range l.refs {
			r := &l.refs[k]
			offset := uintptr(i)*l.size + r.offset
			to = r.flatten(append(to, memory(at, done, offset)...), unsafe.Add(at, offset))
			done = offset + r.size
		}
	}
	return append(to, memory(at, done, uintptr(n)*l.size)...)
}

// flatten appends a count, and then that many of what is referred to.
func (r *ref) flatten(to []byte, at unsafe.Pointer) []byte {
	var list header
	switch r.kind {
	case reflect.String:
		text := *(*string)(at)
		return append(binary.AppendUvarint(to, uint64(len(text))), text...)
	case reflect.Slice:
		list = *(*header)(at)
	default:
		if list.data = *(*unsafe.Pointer)(at); list.data != nil {
			list.len = 1
		}
	}
	return r.elem.flatten(binary.AppendUvarint(to, uint64(list.len)), list.data, list.len)
}

// unflatten fills n zero values, and returns the rest of the data. It copies only memory that holds no pointer.
func (l *layout) unflatten(data []byte, at unsafe.Pointer, n int) []byte {
	var done uintptr
	for i := 0; i < n && len(l.refs) > 0; i++ {
		for k := range l.refs {
			r := &l.refs[k]
			offset := uintptr(i)*l.size + r.offset
			data = r.unflatten(data[copy(memory(at, done, offset), data):], unsafe.Add(at, offset))
			done = offset + r.size
		}
	}
	return data[copy(memory(at, done, uintptr(n)*l.size), data):]
}

func (r *ref) unflatten(data []byte, at unsafe.Pointer) []byte {
	count, used := binary.Uvarint(data)
	data, n := data[used:], int(count)
	var items unsafe.Pointer
	switch {
	case n == 0:
		return data
	case r.kind == reflect.String:
		*(*string)(at) = string(data[:n])
		return data[n:]
	case r.kind == reflect.Slice:
		items = reflect.MakeSlice(r.typ, n, n).UnsafePointer()
		*(*header)(at) = header{items, n, n}
	default:
		items = reflect.New(r.typ.Elem()).UnsafePointer()
		*(*unsafe.Pointer)(at) = items
	}
	return r.elem.unflatten(data, items, n)
}
