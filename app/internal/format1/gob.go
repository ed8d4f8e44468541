package format1

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"math/bits"
)

const (
	maxFrameMemory = 256 << 20 // of one frame's CBOR, and of the lists that it decodes to
	itemMemory     = 128       // what one item of a list is taken to need
	maxNesting     = 64
)

// wireType is a type as the file describes it: a struct or a list. The release stored no other kind.
type wireType struct {
	fields   []wireField
	isStruct bool
	elem     int
}

type wireField struct {
	name string // in CBOR; empty for an embedded struct
	id   int
}

// The ids that gob gives its basic types.
const (
	gobBool = 1 + iota
	gobInt
	gobUint
	gobFloat
	gobBytes
	gobString
)

// The first bytes of CBOR's items (RFC 8949).
const (
	cborUint, cborNegative, cborBytes, cborText, cborList = 0x00, 0x20, 0x40, 0x60, 0x80
	cborMap16, cborFalse, cborTrue, cborNull, cborFloat64 = 0xB9, 0xF4, 0xF5, 0xF6, 0xFB
)

// walk turns one gob message into CBOR, by the types that the file itself describes. After a failure it reads zeros.
//
// The format is described in the documentation of encoding/gob, whose decoder cannot be used: to it an empty struct
// is one byte, and zstd packs a million of those into a hundred, so a file of a kilobyte could ask for all the memory.
type walk struct {
	data  []byte
	types map[int]wireType
	out   []byte
	items int
	err   error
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

// definition reads gob's wireType, whose first fields are the alternatives of array, slice and struct.
func (w *walk) definition() (t wireType) {
	const array, structure, kinds = 0, 2, 3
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
			default:
				t.elem = w.id()
			}
		})
	})
	rename(t.fields)
	return t
}

func (w *walk) withinLimits(depth int) bool {
	if depth > maxNesting {
		w.fail("its values are nested too deeply")
	}
	if w.items*itemMemory+len(w.out) > maxFrameMemory {
		w.fail(fmt.Sprintf("a frame needs more memory than the limit of %d MiB", maxFrameMemory>>20))
	}
	return w.err == nil
}

func (w *walk) value(id, depth int) {
	switch t, known := w.types[id]; {
	case !w.withinLimits(depth):
		return
	case id >= gobBool && id <= gobString:
		w.basic(id, w.number())
	case !known:
		w.fail("a value is of a type that was never described")
	case t.isStruct:
		w.structure(t, depth+1)
	default:
		w.list(t, depth+1)
	}
}

// basic writes the value that begins with the number n, which is 0 for the zero of every type.
func (w *walk) basic(id int, n uint64) {
	switch {
	case id == gobBool && n == 0:
		w.out = append(w.out, cborFalse)
	case id == gobBool:
		w.out = append(w.out, cborTrue)
	case id == gobInt && n&1 != 0:
		w.head(cborNegative, n>>1)
	case id == gobInt:
		w.head(cborUint, n>>1)
	case id == gobUint:
		w.head(cborUint, n)
	case id == gobFloat:
		w.out = binary.BigEndian.AppendUint64(append(w.out, cborFloat64), bits.ReverseBytes64(n))
	case id == gobBytes && n > 0:
		w.head(cborBytes, n)
		w.out = append(w.out, w.next(n)...)
	case id == gobString:
		w.text(string(w.next(n)))
	default:
		w.out = append(w.out, cborNull)
	}
}

func (w *walk) head(kind byte, n uint64) {
	const mostInline, eightBytes = 23, 27
	if n <= mostInline {
		w.out = append(w.out, kind|byte(n))
	} else {
		w.out = binary.BigEndian.AppendUint64(append(w.out, kind|eightBytes), n)
	}
}

func (w *walk) text(s string) {
	w.head(cborText, uint64(len(s)))
	w.out = append(w.out, s...)
}

func (w *walk) list(t wireType, depth int) {
	n := w.count()
	w.items += n
	w.head(cborList, uint64(n))
	for ; n > 0 && w.err == nil; n-- {
		w.value(t.elem, depth)
	}
}

func (w *walk) structure(t wireType, depth int) {
	w.out = append(w.out, cborMap16, 0, 0)
	count := len(w.out) - 2
	pairs := w.pairs(t, depth)
	if pairs > math.MaxUint16 {
		w.fail("a type has too many fields")
	}
	binary.BigEndian.PutUint16(w.out[count:], uint16(pairs))
}

// pairs writes a struct's fields with those of the structs that it embeds, and counts them.
// It writes the zeros that gob leaves out too, or a setting that was off would take its default.
func (w *walk) pairs(t wireType, depth int) (count int) {
	next := 0
	zerosUpTo := func(end int) {
		for _, f := range t.fields[next:end] {
			w.text(f.name)
			w.basic(f.id, 0)
			count++
		}
		next = end + 1
	}
	w.fields(len(t.fields), func(i int) {
		zerosUpTo(i)
		if f := t.fields[i]; f.name == "" && w.withinLimits(depth) {
			count += w.pairs(w.types[f.id], depth+1)
		} else {
			w.text(f.name)
			w.value(f.id, depth)
			count++
		}
	})
	zerosUpTo(len(t.fields))
	return count
}
