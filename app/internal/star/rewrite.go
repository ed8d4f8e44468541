package star

import (
	"errors"
	"strings"

	"go.starlark.net/syntax"
)

// The names of what rewritten code calls. No file can spell them.
const (
	noteName   = "·note"
	factorName = "·factor"
)

// maxDepth bounds the tree, since the parser bounds brackets but not a chain such as 1+1+1….
const maxDepth = 1000

// rewrite makes expect tell its operands, and has each product checked before it is made.
func (p *Program) rewrite(tree *syntax.File, s *source) (err error) {
	var expects []*syntax.CallExpr
	var factors []*syntax.Expr
	depth := 0
	syntax.Walk(tree, func(node syntax.Node) bool {
		switch n := node.(type) {
		case nil:
			depth--
			return true
		case *syntax.Ident:
			p.mentions[n.Name] = true
		case *syntax.CallExpr:
			if name, ok := n.Fn.(*syntax.Ident); ok && name.Name == "expect" && len(n.Args) > 0 {
				expects = append(expects, n)
			}
		case *syntax.BinaryExpr:
			if n.Op == syntax.STAR {
				factors = append(factors, &n.Y)
			}
		case *syntax.AssignStmt:
			if n.Op == syntax.STAR_EQ {
				factors = append(factors, &n.RHS)
			}
		}
		if depth == maxDepth && err == nil {
			err = p.errorAt(syntax.Start(node), errors.New("this is nested too deeply"))
		}
		if err != nil {
			return false
		}
		depth++
		return true
	})
	for _, call := range expects {
		s.noteOperands(&call.Args[0], true)
	}
	for _, factor := range factors {
		*factor = callOf(factorName, *factor)
	}
	return err
}

// noteOperands wraps what a condition compares. A whole one that is neither a comparison nor made of them is itself noted.
func (s *source) noteOperands(slot *syntax.Expr, asCondition bool) {
	switch n := (*slot).(type) {
	case *syntax.Literal:
		return
	case *syntax.ParenExpr:
		s.noteOperands(&n.X, asCondition)
		return
	case *syntax.UnaryExpr:
		if n.Op == syntax.NOT {
			s.noteOperands(&n.X, true)
		}
		return // or it is a negative number, or *arguments
	case *syntax.BinaryExpr:
		logical := n.Op == syntax.AND || n.Op == syntax.OR
		if n.Op == syntax.EQ { // a keyword argument
			return
		}
		if asCondition && (logical || compares(n.Op)) {
			s.noteOperands(&n.X, logical)
			s.noteOperands(&n.Y, logical)
			return
		}
	}
	text := &syntax.Literal{Token: syntax.STRING, TokenPos: syntax.Start(*slot), Value: s.textOf(*slot)}
	*slot = callOf(noteName, text, *slot)
}

func compares(op syntax.Token) bool {
	return op >= syntax.LT && op <= syntax.NEQ || op == syntax.IN || op == syntax.NOT_IN
}

// textOf is the first line of an expression as it was written.
func (s *source) textOf(e syntax.Expr) string {
	from, to := e.Span()
	switch e.(type) {
	case *syntax.IndexExpr, *syntax.SliceExpr: // their spans stop short of the bracket
		to.Col++
	}
	line := []rune(s.lines[from.Line-1])
	if to.Line > from.Line {
		return strings.TrimSpace(string(line[from.Col-1:])) + "…"
	}
	return strings.TrimSpace(string(line[from.Col-1 : min(int(to.Col-1), len(line))]))
}

func callOf(name string, args ...syntax.Expr) syntax.Expr {
	at := syntax.Start(args[0])
	return &syntax.CallExpr{Fn: &syntax.Ident{NamePos: at, Name: name}, Lparen: at, Args: args, Rparen: at}
}
