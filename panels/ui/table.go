package ui

import "github.com/AllenDang/cimgui-go/imgui"

// Column is one column of a Table.
type Column struct {
	Title, Help string
	Fit         string // the widest text that it holds, in the fixed-width face; with none it shares the spare room
	Right       bool   // its title stands on the right, over cells drawn with Right
}

// Table is a list with a fixed header, of which only the rows in view are drawn.
// Its rows are all one line high.
type Table struct {
	ID      string
	Columns []Column
	Rows    int
	Height  float32 // 0 takes the rest of the window, but never less than a few rows
	Reveal  int     // scrolls to the row before this number; 0 does not scroll
}

// RowsHeight is the height of a Table that shows n rows.
func RowsHeight(n int) float32 { return float32(n+1)*rowHeight() + Px(2) }

func rowHeight() float32 { return imgui.TextLineHeight() + 2*Px(2) }

// Draw calls row for each row in view, in its first column. Next moves on.
func (t Table) Draw(row func(i int)) {
	if t.Height == 0 {
		t.Height = max(imgui.ContentRegionAvail().Y, RowsHeight(min(t.Rows, 3)))
	}
	flags := imgui.TableFlagsScrollY | imgui.TableFlagsRowBg | imgui.TableFlagsNoSavedSettings | imgui.TableFlagsPadOuterX
	widths, needed := t.widths()
	if needed > imgui.ContentRegionAvail().X {
		flags |= imgui.TableFlagsScrollX
	} else {
		needed = 0
	}
	if !imgui.BeginTableV(t.ID, int32(len(t.Columns)), flags, V(0, t.Height), needed) {
		return
	}
	imgui.TableSetupScrollFreeze(0, 1)
	for i, column := range t.Columns {
		if column.Fit == "" {
			imgui.TableSetupColumnV("", imgui.TableColumnFlagsWidthStretch, 1, 0)
		} else {
			imgui.TableSetupColumnV("", imgui.TableColumnFlagsWidthFixed, widths[i], 0)
		}
	}
	t.header()
	if t.Reveal > 0 {
		imgui.SetScrollYFloat(float32(t.Reveal)*rowHeight() - t.Height/2)
	}
	Clipped(t.Rows, rowHeight(), func(i int) {
		imgui.TableNextRowV(0, rowHeight())
		imgui.TableNextColumn()
		imgui.PushIDInt(int32(i))
		row(i)
		imgui.PopID()
	})
	imgui.EndTable()
}

// widths is the least that each column needs, and all of them with a scroll bar.
func (t Table) widths() (widths []float32, total float32) {
	for _, column := range t.Columns {
		width := Px(60)
		if column.Fit != "" {
			With(Mono, func() { width = Measure(column.Fit).X })
		}
		With(Small, func() { width = max(width, Measure(column.Title).X) })
		widths = append(widths, width)
		total += width + 2*Px(5)
	}
	return widths, total + Px(11)
}

func (t Table) header() {
	imgui.TableNextRowV(imgui.TableRowFlagsHeaders, rowHeight())
	for _, column := range t.Columns {
		imgui.TableNextColumn()
		With(Small, func() {
			if column.Right {
				AlignRight(Measure(column.Title).X)
			}
			Dim(column.Title)
		})
		Tip(column.Help)
	}
}

// Next moves to a table's next column.
func Next() { imgui.TableNextColumn() }

// Tint colours the ground of the current table row.
func Tint(color Color) { imgui.TableSetBgColor(imgui.TableBgTargetRowBg1, color.Alpha(0.16).U32()) }

// Row makes the whole of a table row clickable. Call it first in the row.
func Row(chosen bool) bool {
	at := imgui.CursorPos()
	pressed := imgui.SelectableBoolV("##row", chosen, imgui.SelectableFlagsSpanAllColumns|imgui.SelectableFlagsAllowOverlap, V(0, 0))
	imgui.SetCursorPos(at)
	return pressed
}

// Clipped calls draw for those of n items of one height that are in view.
func Clipped(n int, height float32, draw func(i int)) {
	var clipper *imgui.ListClipper
	if spare := len(current.clippers); spare > 0 {
		clipper, current.clippers = current.clippers[spare-1], current.clippers[:spare-1]
	} else {
		clipper = imgui.NewListClipper()
	}
	defer func() {
		clipper.End()
		current.clippers = append(current.clippers, clipper)
	}()
	clipper.BeginV(int32(n), height)
	for clipper.Step() {
		for i, end := clipper.DisplayStart(), clipper.DisplayEnd(); i < end; i++ {
			draw(int(i))
		}
	}
}

// Facts lines up labels on the left and, beside each, that many columns of values.
// Inside it, Fact starts a row.
func Facts(id string, values int, draw func()) {
	if !imgui.BeginTableV(id, int32(1+values), imgui.TableFlagsNoSavedSettings, V(0, 0), 0) {
		return
	}
	imgui.TableSetupColumnV("", imgui.TableColumnFlagsWidthFixed, 0, 0)
	for range values {
		imgui.TableSetupColumnV("", imgui.TableColumnFlagsWidthStretch, 1, 0)
	}
	draw()
	imgui.EndTable()
}

// Fact starts a row of Facts with its label, and moves to where its first value goes.
func Fact(label, help string) {
	imgui.TableNextRow()
	imgui.TableNextColumn()
	Dim(label)
	Tip(help)
	imgui.TableNextColumn()
}
