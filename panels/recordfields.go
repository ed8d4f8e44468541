package panels

import (
	"encoding"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"portalscope/panels/ui"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/kit/slice"
)

const (
	fieldRun    = 100 // a longer list opens into runs of this many items, or of its powers
	bytesPerRow = 8
	shortList   = 8 // one of up to this many items starts open
)

// fieldTree shows a decoded record. Its rows are made as they are opened, so size costs nothing.
type fieldTree struct {
	rows  []fieldRow
	block world.LandblockID // of a record of the cell file
}

type fieldRow struct {
	name  string
	value reflect.Value
	level int
	first int // of a run: the index of its first item in the whole list
	open  bool
	cells bool // its numbers are those of rooms in the record's landblock
}

func newFieldTree(record any) (t fieldTree) {
	for _, row := range (&fieldRow{value: concrete(reflect.ValueOf(record)), level: -1}).children() {
		t.rows = append(t.rows, row)
		if v := row.value; row.parent() && v.Kind() == reflect.Slice && v.Len() <= shortList || row.name == "Bytes" {
			t.toggle(len(t.rows) - 1)
		}
	}
	return t
}

func concrete(v reflect.Value) reflect.Value {
	for (v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface) && !v.IsNil() {
		v = v.Elem()
	}
	return v
}

func (r *fieldRow) isList() bool {
	return r.value.Kind() == reflect.Slice || r.value.Kind() == reflect.Array
}

func (r *fieldRow) isBytes() bool { return r.value.Type() == reflect.TypeFor[[]byte]() }

func (r *fieldRow) parent() bool {
	switch r.value.Interface().(type) {
	case world.Vec3, world.Quat, dat.UV:
		return false
	case []byte:
		return r.value.Len() > bytesPerRow
	}
	return r.value.Kind() == reflect.Struct || r.isList() && r.value.Len() > 0
}

func (r *fieldRow) children() (rows []fieldRow) {
	v := r.value
	if !r.isList() {
		for _, field := range reflect.VisibleFields(v.Type()) {
			if value, err := v.FieldByIndexErr(field.Index); err == nil && field.IsExported() && (!field.Anonymous || field.Type.Kind() != reflect.Struct) {
				rows = append(rows, fieldRow{name: field.Name, value: concrete(value), level: r.level + 1, cells: field.Name == "OtherCell" || field.Name == "VisibleCells"})
			}
		}
		return rows
	}
	run := pick(r.isBytes(), bytesPerRow, 1)
	for (v.Kind() == reflect.Slice || v.CanAddr()) && v.Len() > run*fieldRun {
		run *= fieldRun
	}
	for i := 0; i < v.Len(); i += run {
		row := fieldRow{name: fmt.Sprint(r.first + i), value: concrete(v.Index(i)), level: r.level + 1, cells: r.cells}
		if end := min(i+run, v.Len()); run > 1 {
			row.name, row.value, row.first = fmt.Sprintf("%d to %d", r.first+i, r.first+end-1), v.Slice(i, end), r.first+i
		}
		rows = append(rows, row)
	}
	return rows
}

func (t *fieldTree) toggle(i int) {
	row, end := &t.rows[i], i+1
	for end < len(t.rows) && t.rows[end].level > row.level {
		end++
	}
	var children []fieldRow
	if row.open = !row.open; row.open && row.parent() {
		children = row.children()
	}
	t.rows = slices.Replace(t.rows, i+1, end, children...)
}

func (t *fieldTree) draw(c *Context) {
	if len(t.rows) == 0 {
		return
	}
	toggled := -1
	ui.Table{ID: "fields", Rows: len(t.rows), Columns: []ui.Column{{Title: "Field"}, {Title: "Value"}}}.Draw(func(i int) {
		row := &t.rows[i]
		arrow := ui.Branch(row.level, row.parent(), row.open)
		if ui.Choice(row.name, false) && row.parent() || arrow {
			toggled = i
		}
		ui.Next()
		if number, ok := row.value.Interface().(uint16); ok && row.cells && number != dat.Outside {
			c.cellLink(t.block.Cell(number))
		} else {
			row.drawValue(c)
		}
	})
	if toggled >= 0 {
		t.toggle(toggled)
	}
}

func (r *fieldRow) drawValue(c *Context) {
	switch x := r.value.Interface().(type) {
	case dat.ID:
		if x == 0 {
			ui.Dim("none")
		} else {
			c.recordLink(x)
		}
	case world.CellID:
		c.cellLink(x)
	case dat.Color:
		ui.Dot(ui.Color(x<<8|0xFF), ui.Ink, dat.ID(x).String())
	default:
		text := r.summary(true)
		ui.Colored(pick(r.parent(), ui.Muted, ui.Ink), text)
		ui.Tip(text)
	}
}

// summary is a value in one line. That of a struct has its fields' own, when it is the outermost.
func (r *fieldRow) summary(outermost bool) string {
	v := r.value
	switch x := v.Interface(); {
	case r.isBytes() && !r.parent():
		return fmt.Sprintf("% X", x)
	case r.isBytes():
		return ui.Count(v.Len(), "byte")
	case r.isList():
		return ui.Count(v.Len(), "item")
	case v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface:
		return "none"
	case r.parent() && !outermost:
		return "..."
	case r.parent():
		parts := slice.Map(r.children(), func(field fieldRow) string { return field.name + " " + field.summary(false) })
		return strings.Join(parts, ", ")
	case v.CanUint() && (strings.HasSuffix(v.Type().Name(), "Flags") || v.Uint() > 0xFFFF && v.Type().PkgPath() == ""):
		return fmt.Sprintf("0x%X", v.Uint())
	}
	if x, ok := v.Interface().(encoding.TextMarshaler); ok {
		text, _ := x.MarshalText()
		return string(text)
	}
	return strings.ReplaceAll(fmt.Sprintf("%.300v", fmt.Sprint(v.Interface())), "\n", " ")
}
