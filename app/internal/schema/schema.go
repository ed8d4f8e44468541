// Package schema owns the named fields of a frame. Each is declared once, by the tags of
// frame.Snapshot, and traces, expressions, completion, the values of a recording and the
// manual's page of fields all come from here.
package schema

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"portalscope/app/frame"
	"portalscope/world"
	"portalscope/world/kit/slice"
)

// Kind is a field's type. Recordings hold these names.
type Kind string

// The kinds.
const (
	Bool   Kind = "bool"
	Int    Kind = "int"
	ID     Kind = "id"
	Float  Kind = "float"
	Text   Kind = "text"
	Vector Kind = "vector" // a recording has a Float for each axis
	List   Kind = "list"   // a line for each item
	Digest Kind = "digest" // it shows that something differs, and not how
)

// Field is one named value of a frame.
type Field struct {
	Name    string
	Kind    Kind
	Unit    string
	Meaning string
	Values  []string // all that it can be, if they can be listed
	Prose   bool     // it is for people to read, and any build may word it anew
	Clock   bool     // it follows the clock, so two runs that are out of step never share it

	index  []int
	offset uintptr // within a snapshot
	stored reflect.Kind
}

// Fields are the snapshot's, in the order of a trace.
var Fields = fieldsOf(reflect.TypeFor[frame.Snapshot](), "", nil)

// Find returns one of the Fields, or nil.
func Find(name string) *Field {
	return slice.Pointer(Fields, func(f Field) bool { return f.Name == name })
}

// In is the field in a snapshot.
func (f *Field) In(s *frame.Snapshot) reflect.Value {
	return reflect.ValueOf(s).Elem().FieldByIndex(f.index)
}

func fieldsOf(t reflect.Type, prefix string, index []int) (fields []Field) {
	for declared := range t.Fields() {
		name, _, _ := strings.Cut(declared.Tag.Get("json"), ",")
		if name == "" || name == "-" {
			continue
		}
		at := slices.Concat(index, declared.Index)
		if declared.Type.Kind() == reflect.Struct && declared.Type != reflect.TypeFor[world.Vec3]() {
			fields = append(fields, fieldsOf(declared.Type, prefix+name+".", at)...)
			continue
		}
		tag := declared.Tag.Get
		f := Field{
			Name: prefix + name, Kind: kindOf(declared.Type), Unit: tag("unit"), Meaning: tag("doc"),
			Prose: tag("is") == "prose", Clock: tag("is") == "clock", index: at,
			offset: offsetOf(at), stored: declared.Type.Kind(),
		}
		if values := tag("values"); values != "" {
			f.Values = strings.Split(values, ",")
		}
		fields = append(fields, f)
	}
	return fields
}

func offsetOf(index []int) (offset uintptr) {
	t := reflect.TypeFor[frame.Snapshot]()
	for _, i := range index {
		offset, t = offset+t.Field(i).Offset, t.Field(i).Type
	}
	return offset
}

func kindOf(t reflect.Type) Kind {
	zero := reflect.Zero(t)
	switch zero.Interface().(type) {
	case world.CellID, world.ObjectID:
		return ID
	case world.Vec3:
		return Vector
	}
	switch {
	case t.Kind() == reflect.Bool:
		return Bool
	case t.Kind() == reflect.String:
		return Text
	case t.Kind() == reflect.Float32:
		return Float
	case zero.CanInt(), zero.CanUint():
		return Int
	}
	panic(fmt.Sprintf("a snapshot field with a JSON name cannot be a %v", t))
}
