package script

import (
	"encoding"
	"errors"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"
	"github.com/expr-lang/expr/types"
	"github.com/expr-lang/expr/vm"

	"portalscope/app/frame"
	"portalscope/app/internal/plaintext"
	"portalscope/world"
)

// Limits on an expression. The length also bounds how deep the parser can be sent.
const (
	maxExpressionSize  = 4096
	maxExpressionNodes = 1000
)

// Expression is a condition or a value over a snapshot. Its names are the
// snapshot's JSON names; an id is a number and a position is a list of three.
type Expression struct {
	text    string
	program *vm.Program
	names   []string // the snapshot fields that it reads, such as "player.cell"
}

// Compile checks an expression's names and types, so that a mistake shows before a script runs.
func Compile(text string) (*Expression, error) {
	if len(text) > maxExpressionSize {
		return nil, fmt.Errorf("an expression may have at most %d bytes", maxExpressionSize)
	}
	text = strings.NewReplacer("“", `"`, "”", `"`).Replace(text)
	tree, err := parser.Parse(text)
	if err != nil {
		return nil, plainError(err)
	}
	var reads nameFinder
	ast.Walk(&tree.Node, &reads)
	if reads.unknown != "" {
		return nil, fmt.Errorf("the snapshot has no %.60q%s", reads.unknown, plaintext.Suggest(reads.unknown, SnapshotNames()))
	}
	program, err := expr.Compile(text, expr.Env(environmentType), expr.MaxNodes(maxExpressionNodes), distanceFunction,
		expr.DisableBuiltin("now"), expr.DisableBuiltin("repeat"))
	if err != nil {
		return nil, plainError(err)
	}
	return &Expression{text: text, program: program, names: reads.names}, nil
}

// value evaluates the expression.
func (e *Expression) value(s *frame.Snapshot) (any, error) {
	environment, _ := valueOf(reflect.ValueOf(s).Elem()).(map[string]any)
	maps.Copy(environment, questions(s))
	value, err := expr.Run(e.program, environment)
	return value, plainError(err)
}

// holds evaluates the expression as a condition.
func (e *Expression) holds(s *frame.Snapshot) (bool, error) {
	value, err := e.value(s)
	holds, isCondition := value.(bool)
	if err == nil && !isCondition {
		err = fmt.Errorf("%s is %v, not true or false", e.text, value)
	}
	return holds, err
}

// operands shows the value of each field that the expression reads.
func (e *Expression) operands(s *frame.Snapshot) string {
	var shown []string
	for _, name := range e.names {
		value := fieldOf(s, snapshotFields[name])
		if reflect.TypeOf(value).Kind() == reflect.String {
			value = fmt.Sprintf("%q", value)
		}
		shown = append(shown, fmt.Sprintf("%s is %v", name, value))
	}
	if len(shown) == 0 {
		return "it reads no field"
	}
	return strings.Join(shown, ", ")
}

func fieldOf(s *frame.Snapshot, path []int) any {
	return reflect.ValueOf(s).Elem().FieldByIndex(path).Interface()
}

func (e *Expression) String() string { return e.text }

// SnapshotNames lists every name that an expression can read.
func SnapshotNames() []string { return slices.Clone(fieldOrder) }

// plainError drops the drawing of the source that expr puts under its messages.
func plainError(err error) error {
	var located *file.Error
	if errors.As(err, &located) {
		return fmt.Errorf("%s at column %d of the expression", located.Message, located.Column+1)
	}
	return err
}

var distanceFunction = expr.Function("distance", func(args ...any) (any, error) {
	a, b := reflect.ValueOf(args[0]), reflect.ValueOf(args[1])
	if a.Kind() != reflect.Slice || b.Kind() != reflect.Slice {
		return nil, errors.New("distance takes two lists of numbers, such as player.pos and [30, -60]")
	}
	sum := 0.0
	for i := range min(a.Len(), b.Len()) {
		x, errX := strconv.ParseFloat(fmt.Sprint(a.Index(i)), 64)
		y, errY := strconv.ParseFloat(fmt.Sprint(b.Index(i)), 64)
		if errX != nil || errY != nil {
			return nil, errors.New("distance takes lists of numbers")
		}
		sum += float64((x - y) * (x - y))
	}
	return math.Sqrt(sum), nil
}, new(func(any, any) float64))

// nameFinder collects the snapshot fields that an expression reads.
type nameFinder struct {
	names   []string
	unknown string
}

func (f *nameFinder) Visit(node *ast.Node) {
	name := dottedName(*node)
	group, _, dotted := strings.Cut(name, ".")
	_, isField := snapshotFields[name]
	_, inGroup := snapshotType[group]
	switch {
	case isField && !slices.Contains(f.names, name):
		f.names = append(f.names, name)
	case !isField && dotted && f.unknown == "" && (inGroup || plaintext.Suggest(name, SnapshotNames()) != ""):
		f.unknown = name
	}
}

func dottedName(node ast.Node) string {
	switch n := node.(type) {
	case *ast.IdentifierNode:
		return n.Value
	case *ast.MemberNode:
		if property, ok := n.Property.(*ast.StringNode); ok {
			if owner := dottedName(n.Node); owner != "" {
				return owner + "." + property.Value
			}
		}
	}
	return ""
}

// snapshotFields and snapshotType come from the snapshot's JSON tags, so that
// expressions and traces cannot name things differently.
var (
	snapshotFields = map[string][]int{}
	fieldOrder     []string
	snapshotType   = describe(reflect.TypeFor[frame.Snapshot](), "", nil)
)

func describe(t reflect.Type, prefix string, index []int) types.Map {
	described := types.Map{}
	for i := range t.NumField() {
		name, field := jsonName(t.Field(i)), t.Field(i).Type
		if name == "" {
			continue
		}
		at := append(slices.Clip(index), i)
		switch value := valueOf(reflect.Zero(field)).(type) {
		case map[string]any:
			described[name] = describe(field, prefix+name+".", at)
		default:
			described[name], snapshotFields[prefix+name] = types.TypeOf(value), at
			fieldOrder = append(fieldOrder, prefix+name)
		}
	}
	return described
}

func jsonName(field reflect.StructField) string {
	name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
	return strings.TrimPrefix(name, "-")
}

// valueOf turns part of a snapshot into the plain values that expressions work on.
func valueOf(v reflect.Value) any {
	if v.Kind() == reflect.Struct && v.Type() != reflect.TypeFor[world.Vec3]() {
		fields := map[string]any{}
		for i := range v.NumField() {
			if name := jsonName(v.Type().Field(i)); name != "" {
				fields[name] = valueOf(v.Field(i))
			}
		}
		return fields
	}
	switch value := v.Interface().(type) {
	case world.CellID, world.LandblockID, world.ObjectID:
		return int(v.Uint())
	case world.Vec3:
		return []float64{asPrinted(value.X), asPrinted(value.Y), asPrinted(value.Z)}
	case float32:
		return asPrinted(value)
	case encoding.TextMarshaler:
		text, _ := value.MarshalText()
		return string(text)
	}
	switch {
	case v.CanInt():
		return int(v.Int())
	case v.CanUint():
		return int(v.Uint())
	case v.Kind() == reflect.String:
		return v.String()
	}
	return v.Interface()
}

// asPrinted widens a number to the one that a trace shows, so that 0.005 equals 0.005.
func asPrinted(f float32) float64 {
	wide, _ := strconv.ParseFloat(strconv.FormatFloat(float64(f), 'g', -1, 32), 64)
	return wide
}
