// Package query asks a whole recording or capture a question.
package query

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"portalscope/app/host"
	"portalscope/app/internal/expression"
	"portalscope/app/internal/recfile"
	"portalscope/app/journal"
	"portalscope/world/land"
)

// Query is some expressions, and the frames in which their values are wanted.
type Query struct {
	// Library is asked for only if the frames have to be made again.
	Library func() (*land.Library, error)
	// Note is told what else the user should know, and Progress how far making the frames has got.
	Note     func(sentence string)
	Progress func(frame int)

	asked   []*expression.Expression // the values, and then the condition
	values  int
	texts   []any
	unknown []error // for each of asked, until it has had a value
}

// New checks the expressions. An empty where is every frame.
func New(where string, values ...string) (*Query, error) {
	q := &Query{values: len(values), texts: make([]any, len(values))}
	where = cmp.Or(where, "true")
	for _, text := range append(values[:len(values):len(values)], where) {
		e, err := expression.Compile(text)
		if err == nil {
			err = e.Doubt
		}
		if err != nil {
			return nil, fmt.Errorf("%.80s: %w", text, err)
		}
		q.asked, q.unknown = append(q.asked, e), append(q.unknown, errNoValue)
	}
	return q, nil
}

var errNoValue = errors.New("it has had no value yet")

// Row takes a frame that matches. Its values are as a trace has them, and are good until it returns.
type Row func(frame int, values []any) error

// Run reads a file. Where its stored values can answer, no frame is made again.
func (q *Query) Run(ctx context.Context, path string, row Row) error {
	answered, err := q.readValues(ctx, path, row)
	if !answered && err == nil {
		err = q.remake(ctx, path, row)
	}
	switch {
	case errors.Is(err, journal.ErrCut):
		q.Note(fmt.Sprintf("It ends early: %v.", err))
	case err != nil && !errors.Is(err, io.EOF):
		return err
	}
	// An expression may fail in some frames, as one about the character does before the login.
	for i, err := range q.unknown {
		if err != nil && !errors.Is(err, errNoValue) {
			return fmt.Errorf("%.80s: %w", q.asked[i].Text, err)
		}
	}
	return nil
}

func (q *Query) readValues(ctx context.Context, path string, row Row) (answered bool, err error) {
	if host.FileOf(path) != path {
		return false, nil // it chooses among a capture's players
	}
	file, err := os.Open(path)
	if err != nil {
		return false, err
	}
	defer file.Close()
	reader, err := recfile.NewReader(file)
	if err != nil {
		return false, nil // it may be a capture, and if not, opening it as one says why
	}
	defer reader.Close()
	columns, places := columnsFor(q.asked, reader.Columns)
	layout := expression.NewLayout(columns)
	for _, e := range q.asked {
		if reader.Format == 1 || !layout.Answers(e) {
			return false, nil
		}
	}
	scanner := expression.NewScanner(layout, 0, q.asked...)
	if scanner.Needs&expression.Input == 0 {
		reader.Layers = recfile.Values
	}
	for f, err := range readAhead(reader, places) {
		switch {
		case ctx.Err() != nil:
			return true, ctx.Err()
		case err != nil:
			return true, fmt.Errorf("%s: %w", path, err)
		case f.Values == nil && !answered:
			return false, nil // it keeps only checksums
		case f.Values == nil:
			continue
		}
		answered = true
		scanner.Stored(f)
		if err := q.answer(f.Number, scanner, row); err != nil {
			return true, err
		}
	}
	return true, nil
}

func (q *Query) remake(ctx context.Context, path string, row Row) error {
	library, err := q.Library()
	if err != nil {
		return err
	}
	r, err := host.OpenRecording(ctx, path, library)
	if err != nil {
		return err
	}
	defer r.Close()
	defer q.tellOf(r)
	scanner := expression.NewScanner(nil, 0, q.asked...)
	r.Whole = scanner.Needs&expression.Objects != 0
	for {
		now, err := r.Next(ctx)
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		q.Progress(now.Frame)
		scanner.Made(now)
		if err := q.answer(now.Frame, scanner, row); err != nil {
			return err
		}
	}
}

func (q *Query) tellOf(r *host.Recording) {
	for _, warning := range r.Warnings {
		q.Note(warning)
	}
	if r.FirstDifference != 0 {
		q.Note(fmt.Sprintf("The frames were made again for this, and from frame %d they are not quite as recorded.", r.FirstDifference))
	}
}

func (q *Query) value(i int, scanner *expression.Scanner) any {
	value, err := scanner.Value(i)
	if q.unknown[i] != nil {
		q.unknown[i] = err
	}
	return value
}

func (q *Query) answer(number int, scanner *expression.Scanner, row Row) error {
	matches := q.value(q.values, scanner)
	if matches == nil || matches == false {
		return nil
	}
	if where := q.asked[q.values]; matches != true {
		return fmt.Errorf("%.80s is %.60s, not true or false", where.Text, where.Show(matches))
	}
	for i := range q.texts {
		q.texts[i] = q.asked[i].Plain(q.value(i, scanner))
	}
	return row(number, q.texts)
}
