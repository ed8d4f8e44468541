package panels

import (
	"fmt"
	"slices"
	"strconv"

	"portalscope/panels/ui"
	"portalscope/render/vis"
	"portalscope/world"
)

func init() {
	register(kind{"Flood tree", "Each room under the portal that it is seen through, with the portals that were rejected", func() view {
		return &floodTreePanel{rejected: true, folded: map[vis.Test]bool{}}
	}})
}

type floodTreePanel struct {
	rejected bool
	folded   map[vis.Test]bool
	revealed world.CellID // the selection that was last scrolled to
	rows     []floodRow
}

// floodRow is a portal and what shows through it. A root has only its To.
type floodRow struct {
	vis.Test
	level   int
	state   string
	color   ui.Color
	windows []vis.Window
	parent  bool
}

func (p *floodTreePanel) Draw(c *Context) {
	flood := c.Now.View.Flood
	if flood == nil {
		ui.Empty("There is no flood until the world is drawn.")
		return
	}
	ui.Checkbox("Rejected portals", &p.rejected, "Also lists the portals at which the flood stopped")
	p.list(flood)
	table := ui.Table{ID: "tree", Rows: len(p.rows), Columns: []ui.Column{
		{Title: "Cell"},
		{Title: "By", Help: "The portal's number in the room or building above it", Fit: "00", Right: true},
		{Title: "Verdict", Fit: "clipped away"},
		{Title: "Screen", Help: "How much of the picture its windows cover", Fit: "100%", Right: true},
	}}
	if cell := c.Selected.Cell; cell != p.revealed {
		p.revealed, table.Reveal = cell, 1+slices.IndexFunc(p.rows, func(row floodRow) bool { return cell != 0 && row.To == cell })
	}
	table.Draw(func(i int) { p.drawRow(c, &p.rows[i]) })
}

func (p *floodTreePanel) drawRow(c *Context, row *floodRow) {
	if row.To != 0 && row.To == c.Selected.Cell {
		ui.Tint(ui.Accent)
	}
	if ui.Branch(row.level, row.parent, !p.folded[row.Test]) {
		p.folded[row.Test] = !p.folded[row.Test]
	}
	drawBeyond(c, row.To)
	if ui.Next(); row.From != 0 {
		ui.Right(ui.Muted, strconv.Itoa(row.Portal))
		ui.Tip(row.Name())
	}
	ui.Next()
	ui.Colored(row.color, row.state)
	ui.Tip(row.state)
	if ui.Next(); len(row.windows) > 0 {
		ui.Right(ui.Muted, screenShare(row.windows))
		ui.Tip(ui.Count(len(row.windows), "window"))
	}
}

func screenShare(windows []vis.Window) string {
	var twiceArea float32
	for _, w := range windows {
		for i, a := range w {
			b := w[(i+1)%len(w)]
			twiceArea += a.X*b.Y - b.X*a.Y
		}
	}
	const wholeScreen = 8
	if percent := min(100*twiceArea/wholeScreen, 100); percent >= 1 {
		return fmt.Sprintf("%.0f%%", percent)
	}
	return "<1%"
}

func (p *floodTreePanel) list(flood *vis.Result) {
	p.rows = p.rows[:0]
	if root := flood.Inside.Find(flood.Root); root != nil {
		p.addRoom(&flood.Inside, root, vis.Test{To: flood.Root, Verdict: vis.Passed}, 0)
	} else if flood.Root.Indoors() {
		p.rows = append(p.rows, floodRow{Test: vis.Test{To: flood.Root}, state: "not loaded", color: ui.Bad})
	}
	if len(flood.Outside) == 0 {
		return
	}
	street := floodRow{state: "through exits", color: ui.Ink, windows: flood.Outside, parent: len(flood.Street) > 0}
	if flood.Root.Outdoors() {
		street.To, street.state, street.color = flood.Root, "root", depthColor(0)
	}
	if p.rows = append(p.rows, street); p.folded[street.Test] {
		return
	}
	for i := range slices.Backward(flood.LookIns) {
		view := &flood.LookIns[i]
		for _, test := range flood.Street {
			if door := view.Opening; test.To == door.Room && test.Building == door.Building && test.Portal == door.Portal {
				p.addRoom(view, view.Find(door.Room), test, 1)
			}
		}
	}
	for _, test := range flood.Street {
		if test.Verdict != vis.Passed {
			p.addRejected(test, 1)
		}
	}
}

func (p *floodTreePanel) addRejected(test vis.Test, level int) {
	if p.rejected {
		p.rows = append(p.rows, floodRow{Test: test, level: level, state: test.Verdict.String(), color: verdictColor(test.Verdict)})
	}
}

func (p *floodTreePanel) addRoom(view *vis.View, visit *vis.Visit, by vis.Test, level int) {
	row := floodRow{Test: by, level: level, state: fmt.Sprint("depth ", visit.Depth), color: depthColor(visit.Depth), windows: visit.Windows}
	if by.From == 0 {
		row.state = "root"
	}
	row.parent = slices.ContainsFunc(visit.Tests, func(t vis.Test) bool { return t.Verdict == vis.Passed || p.rejected && t.Verdict != vis.Entry })
	if p.rows = append(p.rows, row); p.folded[by] {
		return
	}
	for _, test := range visit.Tests {
		next := view.Find(test.To)
		switch {
		case test.Verdict == vis.Entry:
		case test.Verdict != vis.Passed:
			p.addRejected(test, level+1)
		case next != nil && next.Parent == visit.Cell && next.Portal == test.Portal:
			p.addRoom(view, next, test, level+1)
		default:
			row := floodRow{Test: test, level: level + 1, state: "seen again", color: ui.Good.Mix(ui.Muted, 0.5)}
			if i := slices.IndexFunc(view.Exits, func(e vis.Opening) bool { return e.Room == test.From && e.Portal == test.Portal }); i >= 0 {
				row.state, row.color, row.windows = "exit", ui.Good, view.Exits[i].Windows
			}
			p.rows = append(p.rows, row)
		}
	}
}
