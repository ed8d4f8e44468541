package expression

import (
	"slices"
	"strings"
	"time"

	"portalscope/app/frame"
	"portalscope/app/internal/schema"
	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/kit/slice"
)

// Frame is what an expression is asked about: a snapshot, or what a recording holds of one.
type Frame struct {
	Number        int
	Elapsed, Time time.Duration
	Took          time.Duration // by the clock, if that is not Elapsed
	Snapshot      *frame.Snapshot

	// With no Snapshot.
	Layout   *Layout
	Row      schema.Row
	Received [][]byte
}

// Of is the frame of a snapshot, or nil for none.
func Of(s *frame.Snapshot) *Frame {
	if s == nil {
		return nil
	}
	return &Frame{Number: s.Frame, Elapsed: s.Elapsed, Took: s.Took, Time: s.Time, Snapshot: s}
}

// Layout says where the fields are among a recording's columns.
type Layout struct {
	columns      []schema.Column
	fields       []int // the first column of each
	sent, broken int
}

// NewLayout reads a recording's columns.
func NewLayout(columns []schema.Column) *Layout {
	l := &Layout{columns: columns, sent: schema.Index(columns, schema.Sent), broken: schema.Index(columns, schema.Broken)}
	for i := range schema.Fields {
		own := schema.Fields[i].Columns()
		at := schema.Index(columns, own[0].Name)
		sameKind := func(a, b schema.Column) bool { return a.Name == b.Name && a.Kind == b.Kind }
		if at >= 0 && !slices.EqualFunc(own, columns[at:min(at+len(own), len(columns))], sameKind) {
			at = -1
		}
		l.fields = append(l.fields, at)
	}
	return l
}

// Answers reports whether the recording's values are enough for an expression.
func (l *Layout) Answers(e *Expression) bool {
	lacks := func(n *name) bool {
		if n.field != nil {
			return l.fields[slices.IndexFunc(schema.Fields, func(f schema.Field) bool { return f.Name == n.field.Name })] < 0
		}
		return len(n.columns) > 0 && schema.Index(l.columns, n.columns[0]) < 0
	}
	pastLacks := func(t pastTerm) bool { return !l.Answers(t.of) }
	return e.Needs&(Snapshot|Objects) == 0 && !slices.ContainsFunc(e.names, lacks) && !slices.ContainsFunc(e.past, pastLacks)
}

// field turns one of schema.Fields into the plain value that expressions work on.
func (f *Frame) field(i int) any {
	field := &schema.Fields[i]
	var row schema.Row
	if f.Snapshot != nil {
		row = field.Append(make(schema.Row, 0, 3), f.Snapshot)
	} else {
		row = f.Row[f.Layout.fields[i]:]
	}
	switch field.Kind {
	case schema.Vector:
		return listOf(world.V(row[0].Float(), row[1].Float(), row[2].Float()))
	case schema.Float:
		return asPrinted(row[0].Float())
	case schema.Text:
		return row[0].Text
	case schema.Bool:
		return row[0].Number != 0
	}
	return int(row[0].Number)
}

// messages are those that went one way in this frame.
func (f *Frame) messages(dir msg.Dir) (all [][]byte) {
	for _, m := range slices.Backward(f.Snapshot.Server.Messages) {
		if m.Frame != f.Number {
			break
		}
		if m.Dir == dir {
			all = append(all, m.Data)
		}
	}
	slices.Reverse(all)
	return all
}

func (f *Frame) received() [][]byte {
	if f.Snapshot == nil {
		return f.Received
	}
	return f.messages(msg.S2C)
}

func (f *Frame) sentKinds() (kinds []string) {
	if f.Snapshot != nil {
		return slice.Map(f.messages(msg.C2S), func(data []byte) string { return msg.Name(msg.C2S, data) })
	}
	for _, line := range f.Row[f.Layout.sent].Lines() {
		kind, _, _ := strings.Cut(line, " ")
		kinds = append(kinds, kind)
	}
	return kinds
}

func (f *Frame) broken() []string {
	if f.Snapshot == nil {
		return f.Row[f.Layout.broken].Lines()
	}
	return schema.BrokenIn(f.Snapshot).Lines()
}
