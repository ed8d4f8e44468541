package script

import (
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
	"github.com/expr-lang/expr/vm"

	"portalscope/app/frame"
	"portalscope/app/internal/plaintext"
	"portalscope/app/internal/schema"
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
	groups  []string // and the first parts of all its names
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
	return &Expression{text: text, program: program, names: reads.names, groups: reads.groups}, nil
}

// value evaluates the expression.
func (e *Expression) value(s *frame.Snapshot) (any, error) {
	environment := questions(s)
	for i := range schema.Fields {
		if f := &schema.Fields[i]; slices.Contains(e.groups, groupOf(f.Name)) {
			place(environment, f.Name, valueOf(f, s))
		}
	}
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
		value := schema.Find(name).In(s).Interface()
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

func (e *Expression) String() string { return e.text }

// SnapshotNames lists every name that an expression can read.
func SnapshotNames() (names []string) {
	for _, f := range schema.Fields {
		names = append(names, f.Name)
	}
	return names
}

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
	names, groups []string
	unknown       string
}

func (f *nameFinder) Visit(node *ast.Node) {
	name := dottedName(*node)
	group, _, dotted := strings.Cut(name, ".")
	isField := schema.Find(name) != nil
	_, inGroup := environmentType[group]
	f.groups = append(f.groups, group)
	if group == "$env" {
		f.groups = slices.AppendSeq(f.groups, maps.Keys(environmentType))
	}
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

func groupOf(name string) string {
	group, _, _ := strings.Cut(name, ".")
	return group
}

// place puts a field's value, or its type, into its group.
func place[M ~map[string]V, V any](all M, name string, value V) {
	group, within, dotted := strings.Cut(name, ".")
	if !dotted {
		all[name] = value
		return
	}
	members, ok := any(all[group]).(M)
	if !ok {
		members = M{}
		all[group] = any(members).(V)
	}
	members[within] = value
}

// valueOf turns a field into the plain value that expressions work on.
func valueOf(f *schema.Field, s *frame.Snapshot) any {
	v := f.In(s)
	switch {
	case f.Kind == schema.Vector:
		at := v.Interface().(world.Vec3)
		return []float64{asPrinted(at.X), asPrinted(at.Y), asPrinted(at.Z)}
	case f.Kind == schema.Float:
		return asPrinted(float32(v.Float()))
	case f.Kind == schema.Text:
		return v.String()
	case v.CanInt():
		return int(v.Int())
	case v.CanUint():
		return int(v.Uint())
	}
	return v.Bool()
}

// asPrinted widens a number to the one that a trace shows, so that 0.005 equals 0.005.
func asPrinted(f float32) float64 {
	wide, _ := strconv.ParseFloat(strconv.FormatFloat(float64(f), 'g', -1, 32), 64)
	return wide
}
