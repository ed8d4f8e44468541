package format1

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"reflect"
)

const (
	maxFrameSize   = 128 << 20 // of one frame's record, unpacked
	maxFrameMemory = 256 << 20 // and of the lists that it decodes to
	maxTypes       = 4096
	maxNesting     = 64
	// A frame of this many bytes cannot reach the limit, and is not looked into.
	tooSmallToMatter = 4 << 10
)

// gate hands gob one message at a time, having first added up the memory that it would take.
// To gob an empty struct is one byte, and zstd packs a million of them into a hundred, so
// without it a file of a kilobyte could ask for more memory than any machine has.
//
// The format is described in the documentation of encoding/gob.
type gate struct {
	source  io.Reader
	into    reflect.Type // what the next value is decoded as
	types   map[int]wireType
	message bytes.Buffer
}

// wireType is a type as the file describes it: a struct, a list, a map, or else opaque bytes.
type wireType struct {
	fields    []wireField
	isStruct  bool
	key, elem int
}

type wireField struct {
	name string
	id   int
}

// The ids that gob gives its basic types. Those below gobFloat are numbers too.
const gobFloat, gobBytes, gobString = 4, 5, 6

func (g *gate) Read(p []byte) (int, error) {
	if g.message.Len() == 0 {
		if err := g.admit(); err != nil {
			g.message.Reset()
			return 0, err
		}
	}
	return g.message.Read(p)
}

// ReadByte is there so that gob does not read ahead.
func (g *gate) ReadByte() (byte, error) {
	var one [1]byte
	_, err := g.Read(one[:])
	return one[0], err
}

func (g *gate) admit() error {
	g.message.Reset()
	if _, err := io.CopyN(&g.message, g.source, 1); err != nil {
		return err
	}
	if err := g.take(max(0, -int(int8(g.message.Bytes()[0])))); err != nil {
		return err
	}
	head := g.message.Len()
	size := (&walk{data: g.message.Bytes()}).number()
	if size == 0 || size > maxFrameSize {
		return fmt.Errorf("a frame claims %d bytes, and the limit is %d MiB", size, maxFrameSize>>20)
	}
	if err := g.take(int(size)); err != nil {
		return err
	}
	w := walk{data: g.message.Bytes()[head:], types: g.types}
	switch id := w.id(); {
	case id >= 0 && len(w.data) > tooSmallToMatter:
		w.value(id, g.into, 0)
	case id >= 0:
	case len(g.types) == maxTypes:
		w.fail("it describes too many types")
	default:
		g.types[-id] = w.definition()
	}
	return w.err
}

func (g *gate) take(n int) error {
	_, err := io.CopyN(&g.message, g.source, int64(n))
	if errors.Is(err, io.EOF) {
		return io.ErrUnexpectedEOF
	}
	return err
}

// walk goes through one message without decoding it. After a failure it reads zeros.
type walk struct {
	data   []byte
	types  map[int]wireType
	memory int
	err    error
}

func (w *walk) fail(why string) {
	if w.data = nil; w.err == nil {
		w.err = errors.New(why)
	}
}

func (w *walk) next(n uint64) (data []byte) {
	if n > uint64(len(w.data)) {
		w.fail("a frame ends in the middle of a value")
		return nil
	}
	data, w.data = w.data[:n], w.data[n:]
	return data
}

// number is one byte under 128, or else minus a count of bytes and then those.
func (w *walk) number() (n uint64) {
	data := w.next(1)
	if len(data) == 1 && data[0] >= 0x80 {
		data = w.next(uint64(-data[0]))
	}
	for _, b := range data {
		n = n<<8 | uint64(b)
	}
	return n
}

func (w *walk) id() int {
	n := w.number()
	if n&1 != 0 {
		return int(^int32(n >> 1))
	}
	return int(int32(n >> 1))
}

// count is the length of a list, each item of which takes a byte at least.
func (w *walk) count() int {
	n := w.number()
	if n > uint64(len(w.data)) {
		w.fail("a list is longer than its frame")
		return 0
	}
	return int(n)
}

// fields calls read for each field of a struct that is present.
func (w *walk) fields(count int, read func(field int)) {
	for field, step := -1, w.number(); step != 0; step = w.number() {
		if step > uint64(count-1-field) {
			w.fail("a struct has a field that its type lacks")
			return
		}
		field += int(step)
		read(field)
	}
}

func (w *walk) nameAndID() (f wireField) {
	w.fields(2, func(field int) {
		if field == 0 {
			f.name = string(w.next(w.number()))
		} else {
			f.id = w.id()
		}
	})
	return f
}

// definition reads gob's wireType, whose fields are alternatives.
func (w *walk) definition() (t wireType) {
	const array, structure, table, kinds = 0, 2, 3, 7
	const mostFields = 1000
	w.fields(kinds, func(kind int) {
		if t.isStruct || t.elem != 0 {
			w.fail("a type is of two kinds")
		}
		t.isStruct = kind == structure
		w.fields(3, func(field int) {
			switch {
			case field == 0:
				w.nameAndID()
			case kind == structure:
				n := w.count()
				if n > mostFields {
					w.fail("a type has too many fields")
				}
				for ; n > 0 && w.err == nil; n-- {
					t.fields = append(t.fields, w.nameAndID())
				}
			case kind == array && field == 2:
				w.id() // its length, which each value repeats
			case kind == table && field == 1:
				t.key = w.id()
			default:
				t.elem = w.id()
			}
		})
	})
	return t
}

// value passes over a value of the file's type id, which gob will put into a Go type, or drop if that is nil.
func (w *walk) value(id int, into reflect.Type, depth int) {
	for into != nil && into.Kind() == reflect.Pointer {
		into = into.Elem()
		w.spend(1, into)
	}
	if id > 0 && id <= gobFloat {
		w.number()
		return
	}
	t, known := w.types[id]
	switch {
	case depth > maxNesting:
		w.fail("its values are nested too deeply")
	case id == gobBytes, id == gobString, known && !t.isStruct && t.elem == 0:
		w.next(w.number())
	case !known:
		w.fail("a value is of a type that was never described")
	case t.isStruct:
		w.fields(len(t.fields), func(i int) { w.value(t.fields[i].id, fieldType(into, t.fields[i].name), depth+1) })
	default:
		w.list(t, into, depth+1)
	}
}

func (w *walk) list(t wireType, into reflect.Type, depth int) {
	var key, elem reflect.Type
	if into != nil && into.Kind() == reflect.Map {
		key, elem = into.Key(), into.Elem()
	} else if into != nil && (into.Kind() == reflect.Slice || into.Kind() == reflect.Array) {
		elem = into.Elem()
	}
	n := w.count()
	w.spend(n, key)
	w.spend(n, elem)
	for ; n > 0 && w.err == nil; n-- {
		if t.key != 0 {
			w.value(t.key, key, depth)
		}
		w.value(t.elem, elem, depth)
	}
}

func (w *walk) spend(n int, each reflect.Type) {
	if each == nil {
		return
	}
	if w.memory += n * int(each.Size()); w.memory > maxFrameMemory {
		w.fail(fmt.Sprintf("a frame needs more memory than the limit of %d MiB", maxFrameMemory>>20))
	}
}

func fieldType(of reflect.Type, name string) reflect.Type {
	if of == nil || of.Kind() != reflect.Struct {
		return nil
	}
	field, _ := of.FieldByName(name)
	return field.Type
}
