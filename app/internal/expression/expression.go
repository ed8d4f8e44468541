// Package expression owns the questions that can be asked of a frame: its named fields,
// the objects and messages in it, and the frame before it.
package expression

import (
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"
	"github.com/expr-lang/expr/vm"
)

// Limits on an expression. The length also bounds how deep the parser can be sent.
const (
	maxSize  = 4096
	maxNodes = 1000
)

// Expression is a condition or a value. An id is a number and a position is a list of three.
// It belongs to one goroutine; another takes a Clone.
type Expression struct {
	Text string
	// Doubt is a mistake that does not stop it from running, such as a state that a field never has.
	Doubt error
	Needs Needs
	IsID  bool // its value is one, and is shown in hex

	program *vm.Program
	names   []*name    // that it reads
	past    []pastTerm // its prev and changed
	machine vm.VM
	values  map[string]any
}

// Needs is what an expression must be given besides the values that a recording holds.
type Needs uint8

// The needs.
const (
	Before   Needs = 1 << iota // the frame before
	Input                      // the frame's time, or what it received
	Snapshot                   // the frame made again
	Objects                    // with its objects and figures
)

// pastTerm is a prev(X) or a changed(X), which the program knows as a variable.
type pastTerm struct {
	variable string
	changed  bool
	of       *Expression
}

// Compile checks an expression's names and types, so that a mistake shows before anything runs.
func Compile(text string) (*Expression, error) {
	if len(text) > maxSize {
		return nil, fmt.Errorf("an expression may have at most %d bytes", maxSize)
	}
	text = strings.NewReplacer("“", `"`, "”", `"`).Replace(text)
	tree, err := parser.Parse(text)
	if err != nil {
		return nil, plainError(err)
	}
	e := &Expression{Text: text}
	lifter := &pastLifter{e: e}
	ast.Walk(&tree.Node, lifter)
	if lifter.err != nil {
		return nil, lifter.err
	}
	if len(e.past) > 0 {
		text = tree.Node.String()
	}
	if err := e.inspect(&tree.Node); err != nil {
		return nil, err
	}
	e.program, err = expr.Compile(text, expr.Env(e.types()), expr.MaxNodes(maxNodes), distanceFunction,
		expr.DisableBuiltin("now"), expr.DisableBuiltin("repeat"))
	if err != nil {
		return nil, plainError(err)
	}
	return e, nil
}

// Clone returns the same expression for another goroutine.
func (e *Expression) Clone() *Expression {
	clone := *e
	clone.machine, clone.values, clone.past = vm.VM{}, nil, slices.Clone(e.past)
	for i := range clone.past {
		clone.past[i].of = clone.past[i].of.Clone()
	}
	return &clone
}

// plainError drops the drawing of the source that expr puts under its messages.
func plainError(err error) error {
	if located, ok := errors.AsType[*file.Error](err); ok {
		return fmt.Errorf("%s at column %d of the expression", located.Message, located.Column+1)
	}
	return err
}

// Value evaluates the expression. With no frame before, nothing has changed. What is asked
// of an object or a message that is not there is nil.
func (e *Expression) Value(before, now *Frame) (any, error) {
	if e.values == nil {
		e.values = map[string]any{}
	}
	for _, n := range e.names {
		value, err := n.valueIn(before, now)
		if err != nil {
			return nil, err
		}
		place(e.values, n.group, n.member, value)
	}
	for _, term := range e.past {
		value, err := term.value(before, now)
		if err != nil {
			return nil, err
		}
		e.values[term.variable] = value
	}
	value, err := e.machine.Run(e.program, e.values)
	if err != nil && strings.Contains(err.Error(), "<nil>") && e.mayBeNil() {
		return nil, nil
	}
	return value, plainError(err)
}

func (e *Expression) mayBeNil() bool {
	return slices.ContainsFunc(e.names, func(n *name) bool { return n.mayBeNil }) ||
		slices.ContainsFunc(e.past, func(t pastTerm) bool { return t.of.mayBeNil() })
}

func (t pastTerm) value(before, now *Frame) (any, error) {
	if before == nil {
		before = now
	}
	was, err := t.of.Value(nil, before)
	if !t.changed || err != nil {
		return detached(was), err
	}
	was = detached(was)
	is, err := t.of.Value(nil, now)
	return !reflect.DeepEqual(was, is), err
}

// Holds evaluates the expression as a condition. Nil is false.
func (e *Expression) Holds(before, now *Frame) (bool, error) {
	value, err := e.Value(before, now)
	holds, isCondition := value.(bool)
	if err == nil && !isCondition && (value != nil || !e.mayBeNil()) {
		err = fmt.Errorf("%s is %.60v, not true or false", e.Text, e.Show(value))
	}
	return holds, err
}

// namedCall is such as carried("Apple"), or object("Door").state.
var namedCall = regexp.MustCompile(`\b[a-z]+\("[^"]*"\)(\.\w+)*`)

// Operands shows the value of each field that the expression reads, and of each call that names something.
func (e *Expression) Operands(before, now *Frame) string {
	var shown []string
	for _, n := range e.names {
		if n.defined != nil {
			shown = append(shown, n.operand(before, now))
		}
		if n.field == nil {
			continue
		}
		value := n.field.In(now.Snapshot).Interface()
		if reflect.TypeOf(value).Kind() == reflect.String {
			value = fmt.Sprintf("%q", value)
		}
		shown = append(shown, fmt.Sprintf("%s is %v", n.field.Name, value))
	}
	for _, term := range e.past {
		was, _ := pastTerm{of: term.of}.value(before, now)
		shown = append(shown, fmt.Sprintf("%s was %.200s", term.of.Text, term.of.Show(was)))
	}
	for _, call := range namedCall.FindAllString(e.Text, -1) {
		if part, err := Compile(call); err == nil && part.Text != e.Text {
			value, _ := part.Value(before, now)
			shown = append(shown, fmt.Sprintf("%s is %.200s", call, part.Show(value)))
		}
	}
	if len(shown) == 0 {
		return "it reads no field"
	}
	return strings.Join(shown, ", ")
}
