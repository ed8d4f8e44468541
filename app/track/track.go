// Package track owns an expression's value over all the frames of a tape, for a timeline to draw.
package track

import (
	"fmt"
	"math"
	"strconv"

	"portalscope/app/internal/expression"
)

// Shape is how a track is best drawn.
type Shape uint8

// The shapes.
const (
	Band  Shape = iota // of states
	Curve              // of numbers
	Ticks              // where it is true
)

// mostStates bounds the different texts of a band. Any more are one state.
const mostStates = 1 << 14

// Value is a track in one frame. A state's Number is its own for as long as the track lasts.
type Value struct {
	Number float64
	Text   string
}

// Column sums up the frames that one pixel stands for, so that nothing brief is lost.
type Column struct {
	First, Last  int
	Known        bool // it has been worked out, and has a value somewhere
	Min, Max     float64
	MinAt, MaxAt int
	Value        Value // at First
	Changes      int   // after First
	Other        Value // what the first of those is to
	OtherAt      int
}

// Track is one expression over time. It belongs to its Set's goroutine.
type Track struct {
	of       *expression.Expression
	shape    Shape
	shaped   bool
	states   []string
	numbers  map[string]int // of states
	problem  string
	revision int

	// The past is filled in behind. Until that is done, newer frames wait in tail.
	past, tail   series
	first, until int // the frames to be filled in
	filling      bool
	job          *job
}

// Text is the expression.
func (t *Track) Text() string { return t.of.Text }

// Shape follows from its first value.
func (t *Track) Shape() Shape { return t.shape }

// Problem is why it has no value in some frames, if that is a mistake.
func (t *Track) Problem() string {
	if t.shaped && t.past.last >= t.until {
		return "" // it only had none before the login
	}
	return t.problem
}

// Revision changes whenever what it would draw does.
func (t *Track) Revision() int { return t.revision }

// Progress is how much of the past has been worked out, from 0 to 1.
func (t *Track) Progress() float64 {
	if !t.filling {
		return 1
	}
	return min(float64(max(0, t.past.last-t.first))/float64(max(1, t.until-t.first)), 0.99)
}

// sample is a value as it is handed over from whichever goroutine worked it out.
type sample struct {
	number float64 // NaN for none
	text   string
	shape  Shape
}

func sampleOf(e *expression.Expression, value any) sample {
	switch v := value.(type) {
	case nil:
		return sample{number: math.NaN()}
	case bool:
		if v {
			return sample{number: 1, shape: Ticks}
		}
		return sample{shape: Ticks}
	case float64:
		if math.IsInf(v, 0) {
			v = math.NaN()
		}
		return sample{number: v, shape: Curve}
	case int:
		if !e.IsID {
			return sample{number: float64(v), shape: Curve}
		}
	}
	return sample{text: fmt.Sprintf("%.200s", e.Show(value)), shape: Band}
}

func (s sample) equals(o sample) bool { return s.text == o.text && same(s.number, o.number) }

func (t *Track) numberOf(s sample) float64 {
	if math.IsNaN(s.number) {
		return s.number
	}
	if !t.shaped {
		t.shape, t.shaped = s.shape, true
	}
	if t.shape != Band {
		return s.number
	}
	if s.shape != Band {
		s.text = strconv.FormatFloat(s.number, 'g', -1, 64)
	}
	if _, known := t.numbers[s.text]; !known && len(t.states) >= mostStates {
		s.text = "(too many to tell apart)"
	}
	if _, known := t.numbers[s.text]; !known {
		t.numbers[s.text], t.states = len(t.states), append(t.states, s.text)
	}
	return float64(t.numbers[s.text])
}

func (t *Track) valueOf(number float64) Value {
	switch {
	case math.IsNaN(number):
		return Value{Number: number}
	case t.shape == Band:
		return Value{number, t.states[int(number)]}
	case t.shape == Ticks:
		return Value{number, strconv.FormatBool(number != 0)}
	}
	return Value{number, strconv.FormatFloat(number, 'f', -1, 64)}
}

func (t *Track) holding(frame int) *series {
	if t.filling && frame > t.until {
		return &t.tail
	}
	return &t.past
}

// At is its value in a frame, if it has one and that has been worked out.
func (t *Track) At(frame int) (Value, bool) {
	s := t.holding(frame)
	i := s.find(frame)
	if i < 0 || frame > s.last || math.IsNaN(s.numbers[i]) {
		return Value{}, false
	}
	return t.valueOf(s.numbers[i]), true
}

// Change is the nearest frame after one, or before it, in which the value is new.
func (t *Track) Change(from int, backwards bool) (frame int, ok bool) {
	s := t.holding(from)
	i := s.find(from) + 1
	if backwards {
		i = s.find(from - 1)
	}
	if i < 1 || i >= len(s.at) { // the first value is no change
		return 0, false
	}
	return int(s.at[i]), true
}

// Columns cuts the frames from first to last into at most n columns, reusing into.
func (t *Track) Columns(first, last, n int, into []Column) []Column {
	into = into[:0]
	frames := last - first + 1
	n = min(n, frames)
	for i := range max(n, 0) {
		c := Column{First: first + i*frames/n, Last: first + (i+1)*frames/n - 1}
		value, other := t.holding(c.First).sum(&c)
		c.Value, c.Other = t.brief(value), t.brief(other)
		into = append(into, c)
	}
	return into
}

// brief is valueOf without a curve's text, which would cost more than all the rest.
func (t *Track) brief(number float64) Value {
	if t.shape == Curve {
		return Value{Number: number}
	}
	return t.valueOf(number)
}
