package dat

import (
	"reflect"
	"sync"
	"unsafe"
)

// coder is a type whose stored form is more than its fields in order.
type coder interface{ code(*codec) }

// layout is how a type is stored. Without a code method, that is as it is declared:
//
//   - A struct is its fields. A first field named ID is the record's own.
//   - A number has the width of its type. A bool has 32 bits, or 8 with the tag `dat:"packed"`.
//   - A list begins with a 32-bit count, or with that tag a packed one.
//   - A string is a paddedText, with that tag a text, and with `dat:"swapped"` a swappedText.
type layout struct {
	least int  // bytes
	words bool // its memory is the file's 32-bit words and nothing else, so one copy moves it
	move  func(*codec, unsafe.Pointer)
}

var layouts sync.Map // by reflect.Type

func layoutOf(t reflect.Type) *layout {
	known, ok := layouts.Load(t)
	if !ok {
		known, _ = layouts.LoadOrStore(t, newLayout(t, ""))
	}
	return known.(*layout)
}

// declared moves a value by its layout.
func declared[T any](c *codec, v *T) { layoutOf(reflect.TypeFor[T]()).move(c, unsafe.Pointer(v)) }

func (c *codec) record(rec Record) {
	layoutOf(reflect.TypeOf(rec).Elem()).move(c, reflect.ValueOf(rec).UnsafePointer())
}

func moving[T any](least int, move func(*codec, *T)) *layout {
	return &layout{least: least, move: func(c *codec, at unsafe.Pointer) { move(c, (*T)(at)) }}
}

func newLayout(t reflect.Type, tag string) *layout {
	switch kind := t.Kind(); {
	case reflect.PointerTo(t).Implements(reflect.TypeFor[coder]()):
		return &layout{least: 4, move: func(c *codec, at unsafe.Pointer) { reflect.NewAt(t, at).Interface().(coder).code(c) }}
	case kind == reflect.Uint32, kind == reflect.Int32, kind == reflect.Float32:
		word := moving(4, u32[uint32])
		word.words = true
		return word
	case kind == reflect.Uint8:
		return moving(1, u8[uint8])
	case kind == reflect.Float64:
		return moving(8, (*codec).double)
	case kind == reflect.Bool && tag == "packed":
		return moving(1, func(c *codec, v *bool) { c.bool(1, v) })
	case kind == reflect.Bool:
		return moving(4, func(c *codec, v *bool) { c.bool(4, v) })
	case kind == reflect.String && tag == "packed":
		return moving(1, (*codec).text)
	case kind == reflect.String && tag == "swapped":
		return moving(2, func(c *codec, s *string) { c.swappedText(s) })
	case kind == reflect.String:
		return moving(2, (*codec).paddedText)
	case kind == reflect.Slice && tag == "packed":
		return listLayout(t, packed)
	case kind == reflect.Slice:
		return listLayout(t, 4)
	}
	return structLayout(t)
}

func structLayout(t reflect.Type) *layout {
	whole := &layout{words: true}
	var fields []*layout
	var offsets []uintptr
	for f := range t.Fields() {
		field := newLayout(f.Type, f.Tag.Get("dat"))
		if f.Name == "ID" && f.Offset == 0 {
			field = moving(4, ownID[ID])
		}
		fields, offsets = append(fields, field), append(offsets, f.Offset)
		whole.least += field.least
		whole.words = whole.words && field.words
	}
	whole.move = func(c *codec, at unsafe.Pointer) {
		for i, field := range fields {
			field.move(c, unsafe.Add(at, offsets[i]))
		}
	}
	return whole
}

func listLayout(t reflect.Type, count width) *layout {
	item, size := newLayout(t.Elem(), ""), int(t.Elem().Size())
	return &layout{least: max(int(count), 1), move: func(c *codec, at unsafe.Pointer) {
		list := reflect.NewAt(t, at).Elem()
		n := c.number(count, list.Len())
		if !c.fits(n, item.least) || !c.writing && !c.spend(n*size) {
			return
		}
		if !c.writing {
			list.Grow(n)
			list.SetLen(n)
			list.SetCap(n)
		}
		if item.words {
			bulk(c, unsafe.Slice((*byte)(list.UnsafePointer()), n*size), 4)
			return
		}
		for i := 0; i < n && c.err == nil; i++ {
			item.move(c, unsafe.Add(list.UnsafePointer(), i*size))
		}
	}}
}
