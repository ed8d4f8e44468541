package journal

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"portalscope/app/internal/schema"
)

// Difference is a field that two runs do not share, where it first differs.
type Difference struct {
	Field      string `json:"field"`
	Frame      int    `json:"frame"`       // of the first run
	OtherFrame int    `json:"other_frame"` // of the second
	Was        string `json:"was"`
	Is         string `json:"is"`
	Frames     int    `json:"frames"` // how many it differs in, all told
}

func (d Difference) String() string {
	where := fmt.Sprint("frame ", d.Frame)
	if d.OtherFrame != d.Frame {
		where = fmt.Sprintf("frames %d and %d", d.Frame, d.OtherFrame)
	}
	return fmt.Sprintf("%s: %s was %s, is %s", where, d.Field, d.Was, d.Is)
}

// tally compares the rows of two runs, by the names of their columns.
type tally struct {
	pairs        []pair
	onlyA, onlyB []string
	found        []Difference
}

type pair struct {
	schema.Column
	a, b  int
	found int // in tally.found, from 1
}

func newTally(a, b []schema.Column, ignore func(schema.Column) bool) *tally {
	t := new(tally)
	for i, column := range a {
		switch j := schema.Index(b, column.Name); {
		case j < 0 || b[j].Kind != column.Kind:
			t.onlyA = append(t.onlyA, column.Name)
		case !column.Prose && !b[j].Prose && !ignore(column):
			t.pairs = append(t.pairs, pair{Column: column, a: i, b: j})
		}
	}
	for _, column := range b {
		if i := schema.Index(a, column.Name); i < 0 || a[i].Kind != column.Kind {
			t.onlyB = append(t.onlyB, column.Name)
		}
	}
	return t
}

// uncompared mentions the fields that only one side has.
func (t *tally) uncompared(a, b string) (sentences []string) {
	for i, only := range [][]string{t.onlyA, t.onlyB} {
		if len(only) > 0 {
			sentences = append(sentences, fmt.Sprintf("Not compared, as only %s has them: %.400s.", []string{a, b}[i], strings.Join(only, ", ")))
		}
	}
	return sentences
}

func (t *tally) add(frameA, frameB int, a, b schema.Row) (differs bool) {
	for i := range t.pairs {
		if p := &t.pairs[i]; a[p.a] != b[p.b] {
			t.count(p, frameA, frameB, a[p.a], b[p.b])
			differs = true
		}
	}
	return differs
}

func (t *tally) count(p *pair, frameA, frameB int, a, b schema.Value) {
	if p.found == 0 {
		was, is := p.ShowBoth(a, b)
		t.found = append(t.found, Difference{Field: p.Name, Frame: frameA, OtherFrame: frameB, Was: was, Is: is})
		p.found = len(t.found)
	}
	t.found[p.found-1].Frames++
}

func (t *tally) differences() []Difference {
	return slices.SortedStableFunc(slices.Values(t.found), func(x, y Difference) int { return cmp.Compare(x.Frame, y.Frame) })
}
