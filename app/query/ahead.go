package query

import (
	"iter"
	"slices"

	"portalscope/app/internal/expression"
	"portalscope/app/internal/recfile"
	"portalscope/app/internal/schema"
)

// batchSize is how many frames go from one goroutine to the other at a time.
const batchSize = 512

// batch is some frames, and then why there are no more, if there are none.
type batch struct {
	frames []recfile.Frame
	values schema.Row // behind those of the frames
	err    error
}

// columnsFor picks those of a file's columns that the expressions read, and says where they were.
func columnsFor(asked []*expression.Expression, all []schema.Column) (columns []schema.Column, places []int) {
	for i, column := range all {
		reads := func(e *expression.Expression) bool { return slices.Contains(e.Columns(), column.Name) }
		if slices.ContainsFunc(asked, reads) {
			columns, places = append(columns, column), append(places, i)
		}
	}
	return columns, places
}

// readAhead gives a file's frames with only some of their values, and ends with an error.
// Unpacking takes as long as answering, so it is done on another core meanwhile.
func readAhead(reader *recfile.Reader, places []int) iter.Seq2[*recfile.Frame, error] {
	return func(yield func(*recfile.Frame, error) bool) {
		empty, full := make(chan *batch, 2), make(chan *batch, 2)
		for range cap(empty) {
			empty <- &batch{values: make(schema.Row, batchSize*len(places))}
		}
		go func() {
			defer close(full)
			for b := range empty {
				b.fill(reader, places)
				full <- b
			}
		}()
		defer func() {
			close(empty)
			for range full { // the reader is the caller's again once this ends
			}
		}()
		for b := range full {
			for i := range b.frames {
				if !yield(&b.frames[i], nil) {
					return
				}
			}
			if b.err != nil {
				yield(nil, b.err)
				return
			}
			empty <- b
		}
	}
}

func (b *batch) fill(reader *recfile.Reader, places []int) {
	b.frames = b.frames[:0]
	for i := range batchSize {
		var f recfile.Frame
		if f, b.err = reader.Next(); b.err != nil {
			return
		}
		if f.Values != nil {
			kept := b.values[i*len(places):][:len(places)]
			for k, place := range places {
				kept[k] = f.Values[place]
			}
			f.Values = kept
		}
		b.frames = append(b.frames, f)
	}
}
