package msg

import (
	"encoding/hex"
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"
	"unicode"

	"portalscope/world"
	"portalscope/world/kit/slice"
)

// Field is a node of a message's field tree, for people and for JSON.
type Field struct {
	Name     string
	Value    string // as shown to people; empty for a branch
	Children []Field

	literal string // the value in JSON; empty for a branch
	isList  bool
}

// Fields lays a message out as a tree, without the optional fields that it lacks.
// In JSON, cell and record ids are hexadecimal text, object ids are numbers, and a
// number that is not finite is null. It uses reflection: keep it off hot paths.
func Fields(m Message) Field {
	data := Encode(m)
	if u, ok := m.(*Unknown); ok {
		return Field{Children: []Field{bytesField("data", u.Data)}}
	}
	// Reading the message again is how to learn which fields its flags leave out.
	fresh := reflect.New(reflect.TypeOf(m).Elem())
	if r, ok := m.(*RecallRequest); ok {
		fresh.Elem().Set(reflect.ValueOf(*r))
	}
	c := codec{buf: data, whole: fresh.Interface().(Message), absent: map[any]bool{}}
	c.whole.wire(&c)
	return walker(c.absent).field("", fresh.Elem())
}

// MarshalJSON writes the tree as nested objects and arrays.
func (f Field) MarshalJSON() ([]byte, error) { return f.appendJSON(nil), nil }

func (f Field) appendJSON(out []byte) []byte {
	if f.literal != "" {
		return append(out, f.literal...)
	}
	brackets := "{}"
	if f.isList {
		brackets = "[]"
	}
	out = append(out, brackets[0])
	for i, child := range f.Children {
		if i > 0 {
			out = append(out, ',')
		}
		if !f.isList {
			out = append(strconv.AppendQuote(out, child.Name), ':')
		}
		out = child.appendJSON(out)
	}
	return append(out, brackets[1])
}

// walker holds the addresses of the fields to leave out.
type walker map[any]bool

// keyed is a Table of any type.
type keyed interface{ rows(w walker) []Field }

func (t Table[V]) rows(w walker) []Field {
	return slice.Map(t.Entries, func(e Entry[V]) Field { return w.value(strconv.FormatUint(uint64(e.Key), 10), e.Value) })
}

func (w walker) value(name string, v any) Field {
	held := reflect.New(reflect.TypeOf(v)).Elem()
	held.Set(reflect.ValueOf(v))
	return w.field(name, held)
}

func (w walker) field(name string, v reflect.Value) Field {
	switch x := v.Interface().(type) {
	case world.CellID, DataID, Recall:
		return textField(name, fmt.Sprint(x))
	case world.ObjectID:
		return Field{Name: name, Value: x.String(), literal: strconv.FormatUint(uint64(x), 10)}
	case world.Vec3, world.Quat, Subpalette, TextureSwap, PartSwap, Sequences:
		return tuple(name, w.members(v))
	case world.Position:
		return Field{Name: name, Children: []Field{w.value("cell", x.Cell), w.value("origin", x.Origin), w.value("rotation_wxyz", x.Rot)}}
	case []byte:
		return bytesField(name, x)
	case keyed:
		return Field{Name: name, Children: x.rows(w)}
	}
	switch v.Kind() {
	case reflect.Pointer:
		return w.field(name, v.Elem())
	case reflect.Struct:
		return Field{Name: name, Children: w.members(v)}
	case reflect.Slice, reflect.Array:
		f := Field{Name: name, isList: true}
		for i := range v.Len() {
			f.Children = append(f.Children, w.field(strconv.Itoa(i), v.Index(i)))
		}
		return f
	case reflect.String:
		return textField(name, v.String())
	}
	return scalar(name, v)
}

func (w walker) members(v reflect.Value) (fields []Field) {
	for i := range v.NumField() {
		decl, member := v.Type().Field(i), v.Field(i)
		name := decl.Tag.Get("json")
		switch {
		case name == "-", w[member.Addr().Interface()], member.Kind() == reflect.Pointer && member.IsNil():
		case decl.Anonymous:
			fields = append(fields, w.plainMembers(member)...)
		case name != "":
			fields = append(fields, w.field(name, member))
		default:
			fields = append(fields, w.field(snakeCase(decl.Name), member))
		}
	}
	if s, ok := v.Addr().Interface().(summary); ok {
		fields = append(fields, s.summary(w)...)
	}
	return fields
}

// plainMembers leaves out the summary, which the embedding struct inherits and shows.
func (w walker) plainMembers(v reflect.Value) []Field {
	fields := w.members(v)
	if s, ok := v.Addr().Interface().(summary); ok {
		return fields[:len(fields)-len(s.summary(w))]
	}
	return fields
}

func scalar(name string, v reflect.Value) Field {
	f := Field{Name: name}
	switch {
	case v.CanUint():
		f.literal = strconv.FormatUint(v.Uint(), 10)
		if _, isCommand := v.Interface().(Command); isCommand || strings.Contains(name, "flags") || name == "physics_state" || name == "error" {
			f.Value = fmt.Sprintf("0x%X", v.Uint())
			return f
		}
	case v.CanInt():
		f.literal = strconv.FormatInt(v.Int(), 10)
	case v.CanFloat():
		f.literal = strconv.FormatFloat(v.Float(), 'g', -1, v.Type().Bits())
		if math.IsNaN(v.Float()) || math.IsInf(v.Float(), 0) {
			f.Value, f.literal = f.literal, "null"
			return f
		}
	default:
		f.literal = strconv.FormatBool(v.Bool())
	}
	f.Value = f.literal
	return f
}

func textField(name, s string) Field {
	quoted, _ := json.Marshal(s) // a string always marshals
	return Field{Name: name, Value: s, literal: string(quoted)}
}

func bytesField(name string, b []byte) Field { return textField(name, hex.EncodeToString(b)) }

// tuple shows a small struct on one line, and as an array in JSON.
func tuple(name string, parts []Field) Field {
	values := slice.Map(parts, func(p Field) string { return p.Value })
	literal := Field{Children: parts, isList: true}.appendJSON(nil)
	return Field{Name: name, Value: "[" + strings.Join(values, " ") + "]", literal: string(literal)}
}

func snakeCase(name string) string {
	var out []rune
	letters := []rune(name)
	for i, r := range letters {
		startsWord := i > 0 && unicode.IsUpper(r) &&
			(!unicode.IsUpper(letters[i-1]) || i+1 < len(letters) && unicode.IsLower(letters[i+1]))
		if startsWord {
			out = append(out, '_')
		}
		out = append(out, unicode.ToLower(r))
	}
	return string(out)
}
