package schema

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"math"
	"slices"

	"reflect"
	"unsafe"

	"portalscope/app/frame"
	"portalscope/world"
	"portalscope/world/kit/slice"
)

// Column is one value that a recording holds for every frame. A file lists its own, so
// that a build with other fields can still read it.
type Column struct {
	Name  string
	Kind  Kind
	Prose bool `cbor:",omitempty"`
	Clock bool `cbor:",omitempty"`
}

// Columns are this build's: the Fields, and then the Extras.
var Columns = columnsOf(slices.Concat(Fields, Extras()))

func columnsOf(fields []Field) []Column {
	return slice.FlatMap(fields, func(f Field) []Column { return f.Columns() })
}

// Columns are those that a recording has for the field.
func (f *Field) Columns() (columns []Column) {
	if f.Kind != Vector {
		return []Column{{f.Name, f.Kind, f.Prose, f.Clock}}
	}
	for axis := range 3 {
		columns = append(columns, Column{Name: fmt.Sprintf("%s[%d]", f.Name, axis), Kind: Float})
	}
	return columns
}

// IsText reports whether the column's values are in Value.Text.
func (c Column) IsText() bool { return c.Kind == Text || c.Kind == List }

// Index finds a column by name, or returns -1.
func Index(columns []Column, name string) int {
	return slices.IndexFunc(columns, func(c Column) bool { return c.Name == name })
}

// Value is what a column was in one frame.
type Value struct {
	Number int64
	Text   string
}

// FloatValue counts the steps from zero to f, so that near floats are near numbers.
// The two zeros are one value, and so is every NaN.
func FloatValue(f float32) Value {
	const sign, nan = 1 << 31, 0x7FC00000
	bits := int64(math.Float32bits(f))
	switch {
	case f != f:
		return Value{Number: nan}
	case bits >= sign:
		return Value{Number: sign - bits}
	}
	return Value{Number: bits}
}

// Float undoes FloatValue.
func (v Value) Float() float32 {
	if v.Number < 0 {
		return -math.Float32frombits(uint32(-v.Number))
	}
	return math.Float32frombits(uint32(v.Number))
}

// Row is a value for each column.
type Row []Value

// Append adds the field's columns, as they are in a snapshot, to a row.
func (f *Field) Append(r Row, s *frame.Snapshot) Row {
	// Reflection took a twelfth of a headless frame, so the common types are read by their offset.
	switch at := unsafe.Add(unsafe.Pointer(s), f.offset); f.stored {
	case reflect.Struct:
		v := (*world.Vec3)(at)
		return append(r, FloatValue(v.X), FloatValue(v.Y), FloatValue(v.Z))
	case reflect.Float32:
		return append(r, FloatValue(*(*float32)(at)))
	case reflect.String:
		return append(r, Value{Text: *(*string)(at)})
	case reflect.Int:
		return append(r, Value{Number: int64(*(*int)(at))})
	case reflect.Uint32:
		return append(r, Value{Number: int64(*(*uint32)(at))})
	case reflect.Bool:
		if *(*bool)(at) {
			return append(r, Value{Number: 1})
		}
		return append(r, Value{})
	}
	v := f.In(s)
	if v.CanInt() {
		return append(r, Value{Number: v.Int()})
	}
	return append(r, Value{Number: int64(v.Uint())})
}

// Sum digests a row of these columns, less its prose.
func (r Row) Sum(columns []Column) uint32 {
	var data []byte
	for i, v := range r {
		if !columns[i].Prose {
			data = append(binary.AppendVarint(data, v.Number), v.Text...)
		}
	}
	return crc32.ChecksumIEEE(data)
}
