package star

import (
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"portalscope/app/frame"
	"portalscope/app/internal/chatline"
	"portalscope/world"
	"portalscope/world/dat"
)

// Of turns a plain value of Go's into Starlark's. A duration is in seconds, and a position is a list.
func Of(value any) starlark.Value { return valueOf(reflect.ValueOf(value)) }

var (
	durationType = reflect.TypeFor[time.Duration]()
	vectorType   = reflect.TypeFor[world.Vec3]()
	snapshotType = reflect.TypeFor[frame.Snapshot]()
)

func valueOf(v reflect.Value) starlark.Value {
	switch {
	case !v.IsValid():
		return starlark.None
	case v.Type() == durationType:
		return starlark.Float(time.Duration(v.Int()).Seconds())
	case v.CanInt():
		return starlark.MakeInt64(v.Int())
	case v.CanUint():
		return starlark.MakeUint64(v.Uint())
	case v.Type() == vectorType:
		return listOf(3, v.Field)
	}
	switch v.Kind() {
	case reflect.Bool:
		return starlark.Bool(v.Bool())
	case reflect.String:
		return starlark.String(strings.ReplaceAll(v.String(), chatline.HandleMark, ""))
	case reflect.Float32: // as a trace shows it, so that 0.005 equals 0.005
		wide, _ := strconv.ParseFloat(strconv.FormatFloat(v.Float(), 'g', -1, 32), 64)
		return starlark.Float(wide)
	case reflect.Float64:
		return starlark.Float(v.Float())
	case reflect.Slice, reflect.Array:
		return listOf(v.Len(), v.Index)
	case reflect.Map:
		return groupOf(v)
	case reflect.Struct:
		return record{v, shapeOf(v.Type())}
	case reflect.Interface, reflect.Pointer:
		return valueOf(v.Elem())
	}
	return starlark.None
}

func listOf(n int, at func(int) reflect.Value) starlark.Value {
	items := make([]starlark.Value, n)
	for i := range items {
		items[i] = valueOf(at(i))
	}
	return starlark.NewList(items)
}

// group is a dict whose members can also be had with a dot, as in an expression.
type group struct{ *starlark.Dict }

func groupOf(v reflect.Value) starlark.Value {
	keys := v.MapKeys()
	slices.SortFunc(keys, func(a, b reflect.Value) int { return strings.Compare(fmt.Sprint(a), fmt.Sprint(b)) })
	g := group{starlark.NewDict(len(keys))}
	for _, key := range keys {
		_ = g.SetKey(starlark.String(fmt.Sprint(key)), valueOf(v.MapIndex(key))) // a text can be a key
	}
	return g
}

func (g group) Attr(name string) (starlark.Value, error) {
	if member, found, _ := g.Get(starlark.String(name)); found {
		return member, nil
	}
	return g.Dict.Attr(name)
}

func (group) Type() string { return "group" }

func (g group) CompareSameType(op syntax.Token, other starlark.Value, depth int) (bool, error) {
	return g.Dict.CompareSameType(op, other.(group).Dict, depth)
}

// record is a struct that is never changed. Its members are turned into Starlark's as they are asked for.
type record struct {
	v reflect.Value
	*shape
}

// shape is what Starlark sees of a type of struct.
type shape struct {
	name    string
	names   []string // of its members, in order
	members map[string]func(reflect.Value) starlark.Value
}

var shapes sync.Map

func shapeOf(t reflect.Type) *shape {
	if known, ok := shapes.Load(t); ok {
		return known.(*shape)
	}
	s := &shape{name: snakeCase(t.Name()), members: map[string]func(reflect.Value) starlark.Value{}}
	for _, field := range reflect.VisibleFields(t) {
		if name := memberName(t, field); name != "" {
			s.add(name, func(v reflect.Value) starlark.Value { return valueOf(detached(v, field.Index)) })
		}
	}
	extra := derivedOf(t)
	for _, name := range slices.Sorted(maps.Keys(extra)) {
		s.add(name, func(v reflect.Value) starlark.Value { return Of(extra[name](v.Interface())) })
	}
	shapes.Store(t, s)
	return s
}

func (s *shape) add(name string, member func(reflect.Value) starlark.Value) {
	if s.members[name] == nil {
		s.names = append(s.names, name)
	}
	s.members[name] = member
}

// detached copies a part of a snapshot, so that whoever keeps it does not keep the whole frame and its landblocks.
func detached(v reflect.Value, index []int) reflect.Value {
	field := v.FieldByIndex(index)
	if v.Type() != snapshotType {
		return field
	}
	own := reflect.New(field.Type()).Elem()
	own.Set(field)
	return own
}

// memberName is empty for what Starlark does not see. Of the engine's types it sees the
// named fields, and of the game's all that is plain: neither ever holds private text.
func memberName(owner reflect.Type, field reflect.StructField) string {
	if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "" && name != "-" {
		return name
	}
	kind := field.Type.Kind()
	unseen := !field.IsExported() || field.Anonymous || field.Type == reflect.TypeFor[dat.ID]() || kind == reflect.Func || kind == reflect.Pointer
	if unseen || owner.PkgPath() == snapshotType.PkgPath() {
		return ""
	}
	return snakeCase(field.Name)
}

var wordStart = regexp.MustCompile(`([a-z0-9])([A-Z])`)

func snakeCase(name string) string {
	return strings.ToLower(wordStart.ReplaceAllString(name, "${1}_$2"))
}

func (r record) Type() string        { return r.name }
func (r record) Freeze()             {}
func (r record) AttrNames() []string { return slices.Clone(r.names) }
func (r record) Hash() (uint32, error) {
	return 0, fmt.Errorf("a %s cannot be a key; its id or name can", r.name)
}

func (r record) Truth() starlark.Bool {
	if r.v.Type() == reflect.TypeFor[outcome]() {
		return starlark.Bool(r.v.IsZero())
	}
	return true
}

func (r record) Attr(name string) (starlark.Value, error) {
	if member := r.members[name]; member != nil {
		return member(r.v), nil
	}
	return nil, nil // the interpreter names the nearest
}

// Get lets a member be had as from a dict.
func (r record) Get(key starlark.Value) (starlark.Value, bool, error) {
	name, _ := starlark.AsString(key)
	member, err := r.Attr(name)
	return member, member != nil, err
}

func (r record) CompareSameType(op syntax.Token, other starlark.Value, depth int) (bool, error) {
	o, isRecord := other.(record)
	if op != syntax.EQL && op != syntax.NEQ {
		return false, fmt.Errorf("one %s is not less than another", r.name)
	}
	same := isRecord && o.shape == r.shape
	for i := 0; same && i < len(r.names); i++ {
		member := r.members[r.names[i]]
		same, _ = starlark.EqualDepth(member(r.v), member(o.v), depth) // the types are not recursive
	}
	return same == (op == syntax.EQL), nil
}

// String leaves out the long lists, so that an error can show a value.
func (r record) String() string {
	const longest = 3
	parts := make([]string, len(r.names))
	for i, name := range r.names {
		value := r.members[name](r.v)
		if list, ok := value.(*starlark.List); ok && list.Len() > longest {
			parts[i] = fmt.Sprintf("%s = [%d items]", name, list.Len())
		} else {
			parts[i] = fmt.Sprintf("%s = %v", name, value)
		}
	}
	return r.name + "(" + strings.Join(parts, ", ") + ")"
}

// id is how a line names the thing, or is empty.
func (r record) id() string {
	if field := r.v.FieldByName("ID"); field.IsValid() {
		return fmt.Sprint(field.Interface())
	}
	return ""
}

func (r record) weight() int {
	const frameWeight = 256 << 10 // with its share of what it was drawn from
	if r.v.Type() == snapshotType {
		return frameWeight
	}
	return 2 * int(r.v.Type().Size())
}
