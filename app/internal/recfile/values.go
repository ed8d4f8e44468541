package recfile

import (
	"errors"
	"fmt"

	"portalscope/app/internal/schema"
)

// values is what each column was, as its changes. Every column starts at zero, and a block
// goes on from the one before.
type values struct {
	Changes   []changes    `cbor:",omitempty"`
	Checksums []at[uint32] `cbor:",omitempty"` // of the frames that have no values
}

// changes is one column's, in one block.
type changes struct {
	_       struct{} `cbor:",toarray"`
	Column  int
	Gaps    []uint32 // frames since the last change, or since the block began
	Numbers []int64  // less what was predicted
	Texts   []string
}

// trend predicts a column's next number: a float goes on as it went, and a count stays.
type trend struct{ last, step int64 }

func (t *trend) predict(kind schema.Kind) int64 {
	switch kind {
	case schema.Float:
		return t.last + t.step
	case schema.Int:
		return t.last
	}
	return 0
}

func (t *trend) learn(number int64) { t.last, t.step = number, number-t.last }

// valueEncoder writes this build's columns.
type valueEncoder struct {
	layer   values
	columns []columnState
}

type columnState struct {
	trend
	value     schema.Value
	place, at int // in layer.Changes, from 1; and the frame of its last change there
}

func (e *valueEncoder) add(number int, f Frame) {
	if f.Values == nil {
		e.layer.Checksums = append(e.layer.Checksums, at[uint32]{Frame: number, Value: f.Checksum})
		return
	}
	if e.columns == nil {
		e.columns = make([]columnState, len(schema.Columns))
	}
	for i, v := range f.Values {
		if v != e.columns[i].value {
			e.change(i, number, v)
		}
	}
}

func (e *valueEncoder) change(column, number int, v schema.Value) {
	state := &e.columns[column]
	if state.place == 0 {
		e.layer.Changes = append(e.layer.Changes, changes{Column: column})
		state.place, state.at = len(e.layer.Changes), 0
	}
	c := &e.layer.Changes[state.place-1]
	c.Gaps = append(c.Gaps, uint32(number-state.at))
	if described := &schema.Columns[column]; described.IsText() {
		c.Texts = append(c.Texts, v.Text)
	} else {
		c.Numbers = append(c.Numbers, v.Number-state.predict(described.Kind))
	}
	state.learn(v.Number)
	state.value, state.at = v, number
}

func (e *valueEncoder) next() {
	for _, c := range e.layer.Changes {
		e.columns[c.Column].place = 0
	}
	e.layer = values{}
}

// valueDecoder reads a file's columns, whatever they are.
type valueDecoder struct {
	columns []schema.Column
	trends  []trend
	row     schema.Row
	frames  []frameValues
}

type frameValues struct {
	changed  []changedValue
	bare     bool
	checksum uint32
}

type changedValue struct {
	column int
	value  schema.Value
}

func newValueDecoder(columns []schema.Column) *valueDecoder {
	return &valueDecoder{columns: columns, trends: make([]trend, len(columns)), row: make(schema.Row, len(columns))}
}

func (d *valueDecoder) load(data []byte, count int) error {
	var layer values
	if err := decoding.Unmarshal(data, &layer); err != nil {
		return err
	}
	if len(layer.Changes) > len(d.columns) {
		return errors.New("a block has more fields than its file")
	}
	d.frames = append(d.frames, make([]frameValues, max(0, count-len(d.frames)))...)
	for i := range d.frames {
		d.frames[i] = frameValues{changed: d.frames[i].changed[:0]}
	}
	for _, sum := range layer.Checksums {
		if sum.Frame < 0 || sum.Frame >= count {
			return errors.New("a checksum lies outside its block")
		}
		d.frames[sum.Frame].bare, d.frames[sum.Frame].checksum = true, sum.Value
	}
	for i := range layer.Changes {
		if err := d.loadColumn(&layer.Changes[i], count); err != nil {
			return err
		}
	}
	return nil
}

func (d *valueDecoder) loadColumn(c *changes, count int) error {
	if c.Column < 0 || c.Column >= len(d.columns) {
		return fmt.Errorf("a block has values for field %d of %d", c.Column, len(d.columns))
	}
	if n := len(c.Gaps); n > count || len(c.Numbers) != n && len(c.Texts) != n {
		return fmt.Errorf("the values of %.60q do not fit their frames", d.columns[c.Column].Name)
	}
	number, trend := 0, &d.trends[c.Column]
	for i, gap := range c.Gaps {
		number += int(gap)
		if number >= count {
			return fmt.Errorf("a value of %.60q lies outside its block", d.columns[c.Column].Name)
		}
		var v schema.Value
		if len(c.Texts) == len(c.Gaps) {
			v.Text = c.Texts[i]
		} else {
			v.Number = c.Numbers[i] + trend.predict(d.columns[c.Column].Kind)
		}
		trend.learn(v.Number)
		d.frames[number].changed = append(d.frames[number].changed, changedValue{c.Column, v})
	}
	return nil
}

func (d *valueDecoder) fill(number int, f *Frame) {
	taken := &d.frames[number]
	for _, c := range taken.changed {
		d.row[c.column] = c.value
	}
	if taken.bare {
		f.Checksum = taken.checksum
	} else {
		f.Values = d.row
	}
}
