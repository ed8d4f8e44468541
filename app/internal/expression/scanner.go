package expression

import (
	"time"

	"portalscope/app/frame"
	"portalscope/app/internal/recfile"
	"portalscope/app/internal/schema"
)

// Scanner puts expressions to one frame after another. On a recording's values it evaluates
// each only where something that it reads has changed.
type Scanner struct {
	Needs Needs // of them all

	terms       []term
	layout      *Layout
	before, now *Frame
	spare       [2]Frame
	taken       int
	time        time.Duration
}

type term struct {
	*Expression
	columns []int
	seen    schema.Row
	stale   int // for how many more frames its value is not known
	value   any
	err     error
}

// NewScanner takes clones of some expressions. With a layout it is for Stored, and otherwise for Made.
func NewScanner(layout *Layout, began time.Duration, all ...*Expression) *Scanner {
	s := &Scanner{layout: layout, time: began}
	for _, e := range all {
		t := term{Expression: e.Clone(), stale: 2}
		for _, name := range e.Columns() {
			if layout != nil {
				t.columns = append(t.columns, schema.Index(layout.columns, name))
			}
		}
		t.seen = make(schema.Row, len(t.columns))
		s.terms, s.Needs = append(s.terms, t), s.Needs|e.Needs
	}
	return s
}

// Made goes on to a snapshot.
func (s *Scanner) Made(now *frame.Snapshot) {
	s.advance(Of(now))
	for i := range s.terms {
		s.terms[i].stale = 1
	}
}

func (s *Scanner) advance(now *Frame) {
	s.before, s.now = s.now, now
	if s.before != nil && s.before.Number != now.Number-1 {
		s.before = nil // play went back in time
	}
}

// Stored goes on to a recording's frame, which must have its values.
func (s *Scanner) Stored(f *recfile.Frame) {
	if f.Start != nil {
		s.time = f.Start.Time
	}
	s.time += f.Input.Elapsed
	s.taken++
	now := &s.spare[s.taken%2]
	row := f.Values
	if s.Needs&Before != 0 {
		row = append(now.Row[:0], row...) // the next frame overwrites it
	}
	*now = Frame{Number: f.Number, Elapsed: f.Input.Elapsed, Took: f.Input.Took, Time: s.time, Layout: s.layout, Row: row, Received: f.Input.Messages}
	s.advance(now)
	for i := range s.terms {
		s.terms[i].notice(row, s.before == nil)
	}
}

func (t *term) notice(row schema.Row, fresh bool) {
	changed := fresh || t.Needs&Input != 0
	for i, column := range t.columns {
		if row[column] != t.seen[i] {
			t.seen[i], changed = row[column], true
		}
	}
	if changed && t.Needs&Before != 0 {
		t.stale = 2 // the next frame's past differs too
	} else if changed {
		t.stale = 1
	}
}

// Value is that of one of the expressions in the present frame. Ask for it once at most.
func (s *Scanner) Value(i int) (any, error) {
	t := &s.terms[i]
	if t.stale > 0 {
		t.stale--
		t.value, t.err = t.Value(s.before, s.now)
	}
	return t.value, t.err
}
