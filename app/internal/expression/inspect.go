package expression

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/types"

	"portalscope/app/internal/plaintext"
	"portalscope/app/internal/schema"
	"portalscope/world"
)

// pastLifter puts a variable in the place of each prev(X) and changed(X), and compiles X by itself.
type pastLifter struct {
	e   *Expression
	err error
}

func (l *pastLifter) Visit(node *ast.Node) {
	call, ok := (*node).(*ast.CallNode)
	if !ok || l.err != nil {
		return
	}
	function := dottedName(call.Callee)
	if function != "prev" && function != "changed" {
		return
	}
	if len(call.Arguments) != 1 {
		l.err = fmt.Errorf("write it as: %s(EXPR)", function)
		return
	}
	inner := call.Arguments[0].String()
	if slices.ContainsFunc(l.e.past, func(t pastTerm) bool { return strings.Contains(inner, t.variable) }) {
		l.err = errors.New("prev and changed look back one frame, so one cannot stand inside another")
		return
	}
	term := pastTerm{variable: fmt.Sprintf("%s_%d_", function, len(l.e.past)), changed: function == "changed"}
	if term.of, l.err = Compile(inner); l.err == nil {
		l.e.past = append(l.e.past, term)
		ast.Patch(node, &ast.IdentifierNode{Value: term.variable})
	}
}

// inspector finds what an expression reads, and its misspellings.
type inspector struct {
	e       *Expression
	members []string // groups of which one member is named, once for each time
	wholes  []string // and every time that a group is named at all
	err     error
}

func (e *Expression) inspect(root *ast.Node) error {
	in := &inspector{e: e}
	ast.Walk(root, in)
	for _, group := range in.members {
		in.wholes = slices.Delete(in.wholes, slices.Index(in.wholes, group), slices.Index(in.wholes, group)+1)
	}
	for _, n := range allNames() {
		if slices.Contains(in.wholes, n.group) || slices.Contains(in.wholes, "$env") {
			e.read(n)
		}
	}
	for _, term := range e.past {
		e.Needs |= Before | term.of.Needs
		e.Doubt = errors.Join(e.Doubt, term.of.Doubt)
	}
	e.IsID = e.isID(*root)
	return in.err
}

func (e *Expression) read(n *name) {
	if !slices.Contains(e.names, n) {
		e.names, e.Needs = append(e.names, n), e.Needs|n.needs
	}
}

func (in *inspector) Visit(node *ast.Node) {
	switch n := (*node).(type) {
	case *ast.IdentifierNode:
		in.wholes = append(in.wholes, n.Value)
	case *ast.MemberNode:
		in.member(dottedName(n))
	case *ast.BinaryNode:
		in.comparison(n)
	case *ast.CallNode:
		in.call(n)
	}
}

func (in *inspector) member(dotted string) {
	group, within, _ := strings.Cut(dotted, ".")
	if n := find(dotted); n != nil {
		in.e.read(n)
		in.members = append(in.members, group)
		return
	}
	if group == ProjectGroup && in.err == nil {
		in.err = notInProject(dotted)
	}
	isGroup := slices.ContainsFunc(builtIn, func(n *name) bool { return n.group == group && n.member != "" })
	if like := plaintext.Suggest(dotted, Names()); within != "" && in.err == nil && (isGroup || like != "") {
		in.err = fmt.Errorf("the snapshot has no %.60q%s", dotted, like)
	}
}

func (in *inspector) call(call *ast.CallNode) {
	n := find(dottedName(call.Callee))
	if n == nil || len(call.Arguments) != 1 {
		return
	}
	switch argument := call.Arguments[0].(type) {
	case *ast.StringNode:
		if n.check != nil && in.err == nil {
			in.err = n.check(argument.Value)
		}
	case *ast.IntegerNode:
		if n.aboutSight && isSurelyARoom(argument.Value) {
			return
		}
	}
	if n.aboutSight {
		in.e.Needs |= Objects
	}
}

// isSurelyARoom reports whether a number is a room's, and in none of the ranges that servers give to objects.
func isSurelyARoom(id int) bool {
	const firstObject, lastObject = 0x50000000, 0x8FFFFFFF
	return world.CellID(id).Indoors() && (id < firstObject || id > lastObject)
}

// comparison looks for a state that the other side can never be in.
func (in *inspector) comparison(n *ast.BinaryNode) {
	switch list, isList := n.Right.(*ast.ArrayNode); {
	case n.Operator == "in" && isList:
		for _, item := range list.Nodes {
			in.state(n.Left, item)
		}
	case n.Operator == "==", n.Operator == "!=":
		in.state(n.Left, n.Right)
		in.state(n.Right, n.Left)
	}
}

func (in *inspector) state(subject, literal ast.Node) {
	text, isText := literal.(*ast.StringNode)
	n := in.e.named(subject)
	if !isText || n == nil || n.states == nil || slices.Contains(n.states, text.Value) || in.e.Doubt != nil {
		return
	}
	hint := plaintext.Suggest(text.Value, n.states)
	if hint == "" {
		hint = fmt.Sprintf("; it is one of %q", n.states)
	}
	in.e.Doubt = fmt.Errorf("%s is never %.40q%s", n, text.Value, hint)
}

// named is the name whose value a node has: a field, a function's result, or the prev of either.
func (e *Expression) named(node ast.Node) *name {
	if call, ok := node.(*ast.CallNode); ok {
		node = call.Callee
	}
	dotted := dottedName(node)
	for _, term := range e.past {
		if term.variable == dotted && !term.changed {
			dotted, _, _ = strings.Cut(term.of.Text, "(")
		}
	}
	return find(dotted)
}

func (e *Expression) isID(root ast.Node) bool {
	if n := e.named(root); n != nil {
		return n.field != nil && n.field.Kind == schema.ID
	}
	if chain, ok := root.(*ast.ChainNode); ok {
		root = chain.Node
	}
	if member, ok := root.(*ast.MemberNode); ok {
		key, isKey := member.Property.(*ast.StringNode)
		return isKey && isIDKey(key.Value)
	}
	return slices.ContainsFunc(e.past, func(t pastTerm) bool { return t.variable == dottedName(root) && !t.changed && t.of.IsID })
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

// types are those of every name, so that a wrong one is answered with the nearest.
func (e *Expression) types() types.Map {
	all := types.Map{}
	for _, n := range e.names {
		place(all, n.group, n.member, n.typ)
	}
	for _, term := range e.past {
		all[term.variable] = types.Any
		if term.changed {
			all[term.variable] = types.Bool
		}
	}
	return all
}
