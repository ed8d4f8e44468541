package plugin

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"go.starlark.net/starlark"

	"portalscope/app/internal/star"
	"portalscope/world/kit/slice"
)

const (
	maxRows     = 24
	longestCell = 200
	paneEvery   = time.Second / 4
)

// RowKind says how a row of a pane is drawn.
type RowKind uint8

// The kinds.
const (
	Text RowKind = iota
	Pair
	Bar
	Button
)

// Row is one of a pane's.
type Row struct {
	Kind         RowKind
	Label, Value string
	Share        float32 // of a bar, from 0 to 1

	fn starlark.Callable // of a button
}

type pane struct {
	rows []Row
	due  time.Duration
}

// Pane is what a plug-in shows, which may be nothing.
func (p *Plugin) Pane() []Row {
	if p.run == nil {
		return nil
	}
	return p.run.pane.rows
}

func (p *pane) functions() (all []starlark.Value) {
	for _, row := range p.rows {
		if row.fn != nil {
			all = append(all, row.fn)
		}
	}
	return all
}

func (r *run) refreshPane(now time.Duration) error {
	if !r.has("pane") || now < r.pane.due {
		return nil
	}
	fn := r.hooks["pane"].Function
	result, err := r.Call(fn)
	if err != nil {
		return err
	}
	r.pane.due = now + paneEvery
	if r.pane.rows, err = rowsOf(result); err != nil {
		return r.Blame(fn, err)
	}
	return nil
}

func rowsOf(result starlark.Value) (rows []Row, err error) {
	list, isList := result.(*starlark.List)
	switch {
	case result == starlark.None:
		return nil, nil
	case !isList:
		return nil, fmt.Errorf("pane gave a %s, and not a list of rows or None", result.Type())
	}
	for i := range min(list.Len(), maxRows) {
		item := list.Index(i)
		if made, ok := item.(rowValue); ok {
			rows = append(rows, made.Row)
		} else if pair := itemsOf(item); len(pair) == 2 {
			rows = append(rows, Row{Kind: Pair, Label: cell(pair[0]), Value: cell(pair[1])})
		} else {
			rows = append(rows, Row{Kind: Text, Label: cell(item)})
		}
	}
	return rows, nil
}

// itemsOf is the first few of a tuple or a list, which is what data makes of a tuple.
func itemsOf(value starlark.Value) (items []starlark.Value) {
	const most = 16 // which is more than a row has room for
	switch value.(type) {
	case starlark.Tuple, *starlark.List:
		all := value.(starlark.Indexable)
		for i := range min(all.Len(), most) {
			items = append(items, all.Index(i))
		}
	}
	return items
}

// cell goes only one level deep, since a list may hold itself many times over.
func cell(value starlark.Value) string {
	text := plainText(value)
	if items := itemsOf(value); items != nil {
		text = strings.Join(slice.Map(items, plainText), ", ")
	}
	return fmt.Sprintf("%.*s", longestCell, text)
}

func plainText(value starlark.Value) string {
	switch v := value.(type) {
	case starlark.String:
		return fmt.Sprintf("%.*s", longestCell, string(v))
	case starlark.Float:
		return shortNumber(float64(v))
	case starlark.Int, starlark.Bool, starlark.NoneType:
		return v.String()
	}
	if starlark.Len(value) == 0 {
		return "–"
	}
	return "(a " + value.Type() + ")"
}

// shortNumber has two decimals, or below 1 three digits, since a pane is narrow.
func shortNumber(x float64) string {
	if math.Abs(x) < 1 {
		return strconv.FormatFloat(x, 'g', 3, 64)
	}
	return strconv.FormatFloat(math.Round(x*100)/100, 'f', -1, 64)
}

// rowValue is what button and bar give.
type rowValue struct{ Row }

func (r rowValue) String() string      { return fmt.Sprintf("row(%q)", r.Label) }
func (rowValue) Type() string          { return "row" }
func (rowValue) Freeze()               {}
func (rowValue) Truth() starlark.Bool  { return true }
func (rowValue) Hash() (uint32, error) { return 0, errors.New("a row cannot be a key") }

// Holds is for the weighing.
func (r rowValue) Holds() []starlark.Value {
	return []starlark.Value{starlark.String(r.Label), starlark.String(r.Value), r.fn}
}

func newButton(c star.Call) (starlark.Value, error) {
	var label starlark.String
	var fn *starlark.Function
	err := c.Unpack("label", &label, "function", &fn)
	return rowValue{Row{Kind: Button, Label: cell(label), fn: fn}}, err
}

func newBar(c star.Call) (starlark.Value, error) {
	var label starlark.String
	var text starlark.Value = starlark.String("")
	var share star.Number
	err := c.Unpack("label", &label, "share", &share, "text?", &text)
	return rowValue{Row{Kind: Bar, Label: cell(label), Value: cell(text), Share: float32(min(max(share, 0), 1))}}, err
}

func clock(c star.Call) (starlark.Value, error) {
	var seconds star.Number
	err := c.Unpack("seconds", &seconds)
	n := int64(min(max(seconds, 0), 1e15))
	if n < 3600 {
		return starlark.String(fmt.Sprintf("%d:%02d", n/60, n%60)), err
	}
	return starlark.String(fmt.Sprintf("%d:%02d:%02d", n/3600, n/60%60, n%60)), err
}
