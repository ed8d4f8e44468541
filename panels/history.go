package panels

import (
	"cmp"
	"fmt"
	"sort"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/net/msg"
	"portalscope/panels/ui"
)

func init() {
	register(kind{"History", "Every message about the selected object, what it changed, and the object's trail", func() view {
		return &historyPanel{trail: true}
	}})
}

type historyPanel struct {
	search   *historySearch // nil until the panel shows an object
	trail    bool
	revealed int // the entry that was last scrolled to, counting from 1
}

// Always ends a search that is of no more use, even while the panel is hidden.
func (p *historyPanel) Always(c *Context) {
	if s := p.search; s != nil && (s.log.id != c.Selected.Object || !s.holds(c.Host.Tape())) {
		s.stop()
		p.search, p.revealed = nil, 0
	}
}

func (p *historyPanel) Draw(c *Context) {
	if c.Selected.Object == 0 {
		ui.Empty("Select an object in the viewport, on the map or in the Objects panel.")
		return
	}
	if p.search == nil {
		p.search = newHistorySearch(c.Host.Tape(), c.Selected.Object)
	}
	s, log := p.search, &p.search.log
	s.mu.Lock()
	defer s.mu.Unlock()
	s.catchUp(c.History)

	// The entries before this one had come by the shown frame.
	current := sort.Search(len(log.entries), func(i int) bool { return log.entries[i].frame > c.Now.Frame })
	p.drawHeader(c, log)
	if p.trail {
		log.drawTrail(c, current)
	}
	switch {
	case s.err != nil:
		ui.Wrapped(ui.Bad, fmt.Sprintf("The search has stopped: %v.", s.err))
	case s.working:
		ui.Note(fmt.Sprintf("Searching the tape: %.0f%%", 100*s.progress))
		ui.Meter(ui.Accent, s.progress)
	case len(log.entries) == 0:
		first, last := s.tape.Span()
		ui.Empty(fmt.Sprintf("The server said nothing of it in frames %d to %d.", first, last))
	}
	if len(log.entries) > 0 {
		p.drawTable(c, log, current)
	}
}

func (p *historyPanel) drawHeader(c *Context, log *objectLog) {
	c.objectLink(log.id)
	imgui.SameLine()
	ui.Text(cmp.Or(log.name, objectIn(c.Now, log.id).Name))
	count := ui.Count(len(log.entries), "message")
	ui.Beside(ui.Measure(count).X)
	ui.Dim(count)

	ui.Checkbox("Trail", &p.trail, "Draws its way in the viewport. What comes after the shown frame is faint")
	imgui.SameLine()
	ui.Dot(trailColor, ui.Muted, "where it went")
	imgui.SameLine()
	ui.Dot(givenColor, ui.Muted, "the server's positions")
}

func (p *historyPanel) drawTable(c *Context, log *objectLog, current int) {
	table := ui.Table{ID: "history", Rows: log.rows(), Columns: []ui.Column{
		{Title: "Frame", Fit: fmt.Sprint(max(log.entries[len(log.entries)-1].frame, 9999)), Right: true},
		{Title: "Message", Fit: "UpdatePositi"}, {Title: "Changed", Fit: "position"}, {Title: "Was"}, {Title: "Is"},
	}}
	// The list follows the shown frame, but holds still under the pointer.
	if current != p.revealed && !imgui.IsWindowHoveredV(imgui.HoveredFlagsChildWindows|imgui.HoveredFlagsAllowWhenBlockedByActiveItem) {
		table.Reveal = sort.Search(table.Rows, func(i int) bool { return log.row(i).entry >= current })
	}
	if !p.search.working {
		p.revealed = current
	}
	table.Draw(func(i int) {
		line := log.row(i)
		e := &log.entries[line.entry]
		c.row(current > 0 && e.frame == log.entries[current-1].frame, "seek %d", e.frame)
		ui.Name(fmt.Sprint("message ", line.entry+1))
		ui.LazyTip(func() string { return entryTip(e) })
		drawLogLine(e, line.change, e.frame > c.Now.Frame)
	})
}

func drawLogLine(e *logEntry, change int, toCome bool) {
	ink := pick(toCome, ui.Muted, ui.Ink)
	if change == 0 {
		ui.Right(ui.Muted, fmt.Sprint(e.frame))
	}
	ui.Next()
	if change == 0 {
		ui.Colored(ink, msg.Name(msg.S2C, e.data))
	}
	ui.Next()
	if len(e.changes) == 0 {
		ui.Dim(pick(e.applied == 0, "...", "nothing"))
		return
	}
	drawChange(e.changes[change], ink)
}

// drawChange fills three columns.
func drawChange(c objectChange, ink ui.Color) {
	ui.Colored(ui.Accent, c.name)
	ui.Next()
	ui.Colored(ui.Muted, fieldText(c.was))
	ui.Next()
	ui.Colored(ink, fieldText(c.is))
}

func entryTip(e *logEntry) string {
	row := describeMessage(frame.Message{Dir: msg.S2C, Data: e.data})
	tip := fmt.Sprintf("%s in frame %d\n%s", row.name, e.frame, row.text)
	if e.applied > e.frame {
		tip += fmt.Sprintf("\nIn a crowd, it showed only in frame %d.", e.applied)
	}
	for _, c := range e.changes {
		tip += fmt.Sprintf("\n%s was %s, is %s", c.name, fieldText(c.was), fieldText(c.is))
	}
	return tip
}
