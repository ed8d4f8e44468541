package expression

import (
	"fmt"
	"regexp"
	"slices"
	"sync/atomic"

	"github.com/expr-lang/expr/types"

	"portalscope/app/frame"
	"portalscope/app/internal/plaintext"
)

// ProjectGroup is the group of the names that the user's project defines.
const ProjectGroup = "project"

// Definition is one of those. It has a Value, or else is an invariant, which is true while Why is empty.
// Both may be called on any goroutine, and with nil for the frame before.
type Definition struct {
	Name  string
	Needs Needs
	Value func(before, now *frame.Snapshot) (any, error)
	Why   func(before, now *frame.Snapshot) string
}

var withProject atomic.Pointer[[]*name]

// Define replaces the project's names. An expression that is compiled keeps those that it has.
func Define(all []Definition) {
	known := slices.Clone(builtIn)
	for _, d := range all {
		n := &name{group: ProjectGroup, member: d.Name, typ: types.Any, needs: d.Needs, defined: &d, mayBeNil: d.Why == nil}
		if d.Why != nil {
			n.typ = types.Bool
		}
		known = append(known, n)
	}
	withProject.Store(&known)
}

func allNames() []*name {
	if known := withProject.Load(); known != nil {
		return *known
	}
	return builtIn
}

// IsName reports whether a word can follow a dot.
var IsName = regexp.MustCompile(`^[A-Za-z]\w*$`).MatchString

// ReadsProject reports whether the expression has one of the project's names.
func (e *Expression) ReadsProject() bool {
	return slices.ContainsFunc(e.names, func(n *name) bool { return n.defined != nil }) ||
		slices.ContainsFunc(e.past, func(t pastTerm) bool { return t.of.ReadsProject() })
}

func snapshotOf(f *Frame) *frame.Snapshot {
	if f == nil {
		return nil
	}
	return f.Snapshot
}

func (n *name) valueIn(before, now *Frame) (any, error) {
	switch d := n.defined; {
	case d == nil:
		return n.value(now), nil
	case d.Why != nil:
		return d.Why(snapshotOf(before), now.Snapshot) == "", nil
	default:
		return d.Value(snapshotOf(before), now.Snapshot)
	}
}

// operand shows one of the project's names.
func (n *name) operand(before, now *Frame) string {
	if n.defined.Why != nil {
		if why := n.defined.Why(snapshotOf(before), now.Snapshot); why != "" {
			return fmt.Sprintf("%s is broken: %s", n, why)
		}
	}
	value, _ := n.valueIn(before, now)
	return fmt.Sprintf("%s is %v", n, value)
}

func notInProject(dotted string) error {
	if like := plaintext.Suggest(dotted, Names()); like != "" && len(allNames()) > len(builtIn) {
		return fmt.Errorf("the project has no %.60q%s", dotted, like)
	}
	return fmt.Errorf("%.60s is a project's own: name its file with --project", dotted)
}
