package panels

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/track"
	"portalscope/panels/ui"
)

func init() {
	register(kind{"Findings", "The bookmarks, and each frame in which a track changed", func() view { return new(findingsPanel) }})
}

// mostChanges keeps the list of a track that changes in every frame from holding the window.
const mostChanges = 5000

type findingsPanel struct {
	track      *track.Track
	listed     stretch // the frames that were searched
	vanishings bool    // as the lens had it then
	revision   int
	age        int // in frames drawn
	changes    []int
	shown      int // the frame that the list was last scrolled to
}

func (p *findingsPanel) Draw(c *Context) {
	drawBookmarks(c)
	i := findTrack(c, c.lens.listed)
	if i < 0 {
		ui.Heading("Changes", "")
		ui.Empty("Select a room or an object, or click a track's name in the Timeline, to list each frame in which it changed.")
		return
	}
	p.search(c, c.investigation().Tracks()[i])
	ui.Heading("Changes of "+ui.Shorten(p.track.Text(), 40), "Click one to go to its frame. With a range selected, only those in it are listed")
	if isWhyTrack(p.track.Text()) {
		c.switchBox("Only where it stopped being drawn", p.vanishings, "", "vanishings")
	}
	ui.Note(p.summary(c))
	answer, answered := selectedAnswer(c)
	if !answered || p.track.Text() != whyTrack(c.Selected.subject()) {
		p.drawChanges(c, 0)
		return
	}
	// The sentence has room of its own, so that the rows stay where they are as it changes.
	p.drawChanges(c, max(imgui.ContentRegionAvail().Y-ui.Px(58), ui.RowsHeight(3)))
	if imgui.BeginChildStrV("why", ui.V(0, 0), 0, imgui.WindowFlagsNoNavInputs) {
		c.Sentence(ui.Ink, answer.Sentence)
	}
	imgui.EndChild()
}

func drawBookmarks(c *Context) {
	marks := c.investigation().Bookmarks()
	ui.Heading("Bookmarks", "A bug file keeps them")
	if len(marks) == 0 {
		ui.Note("None yet. The Timeline's Bookmark button makes one.")
		return
	}
	columns := []ui.Column{{Title: "Frame", Fit: "000000", Right: true}, {Title: "Note"}, {Fit: "x"}}
	ui.Table{ID: "bookmarks", Rows: len(marks), Columns: columns, Height: ui.RowsHeight(min(len(marks), 4))}.Draw(func(i int) {
		mark := marks[i]
		if ui.Row(mark.Frame == c.Now.Frame) {
			c.seek(mark.Frame)
		}
		ui.Right(ui.Warn, strconv.Itoa(mark.Frame))
		ui.Next()
		ui.Text(oneLine(mark.Note))
		ui.Tip(mark.Note)
		ui.Next()
		if imgui.InvisibleButton("remove", ui.V(ui.Px(10), imgui.TextLineHeight())) {
			c.Runf("unmark %d", mark.Frame)
		}
		ui.Name(fmt.Sprint("unmark ", mark.Frame))
		ui.Tip("Removes this bookmark")
		paintCross(imgui.ItemRectMin().Add(imgui.ItemRectMax()).Mul(0.5), pick(imgui.IsItemHovered(), ui.White, ui.Muted))
	})
}

// search lists the changes again. A track that is growing gets a few searches a second.
func (p *findingsPanel) search(c *Context, t *track.Track) {
	const patience = 15
	p.age++
	same := t == p.track && c.lens.picked == p.listed && c.lens.vanishings == p.vanishings
	growing := t.Progress() < 1 || !c.Host.Paused() || c.Host.Live()
	if same && (t.Revision() == p.revision || growing && p.age < patience) {
		return
	}
	p.track, p.listed, p.vanishings = t, c.lens.picked, c.lens.vanishings
	p.revision, p.age = t.Revision(), 0
	p.list(c)
}

func (p *findingsPanel) sifts() bool { return p.vanishings && isWhyTrack(p.track.Text()) }

func (p *findingsPanel) list(c *Context) {
	t, within := p.track, p.listed
	p.changes = p.changes[:0]
	if within == (stretch{}) {
		within.first, within.last = c.Host.Tape().Span()
	}
	first, _ := c.Host.Tape().Span() // which has no frame before it, and so no change
	for at := max(within.first-1, first); len(p.changes) < mostChanges; {
		next, ok := t.Change(at, false)
		if !ok || next > within.last {
			break
		}
		if was, _ := t.At(next - 1); !p.sifts() || was.Text == drawnState {
			p.changes = append(p.changes, next)
		}
		at = next
	}
}

func (p *findingsPanel) summary(c *Context) string {
	text := ui.Count(len(p.changes), pick(p.sifts(), "time", "change")) + pick(p.listed == stretch{}, " in the whole run", " in the range")
	switch {
	case p.track.Problem() != "":
		return p.track.Problem()
	case len(p.changes) == mostChanges:
		return fmt.Sprintf("The first %d changes. Select a range to see others.", mostChanges)
	case p.track.Progress() < 1:
		return fmt.Sprintf("%s so far: %.0f%% is searched", text, 100*p.track.Progress())
	case len(p.changes) == 0:
		return text + ". It is " + valueText(p.track, c.Now.Frame) + "."
	}
	return text
}

func (p *findingsPanel) drawChanges(c *Context, height float32) {
	table := ui.Table{ID: "changes", Height: height, Rows: len(p.changes), Columns: []ui.Column{
		{Title: "Frame", Fit: "000000", Right: true}, {Title: "Time", Fit: "00:00.00", Right: true}, {Title: "Became"},
		{Title: "Frames", Fit: "00000", Right: true, Help: "For which it stayed so"},
	}}
	if at, found := slices.BinarySearch(p.changes, c.Now.Frame); found && p.shown != c.Now.Frame {
		table.Reveal, p.shown = at+1, c.Now.Frame
	}
	table.Draw(func(i int) {
		number := p.changes[i]
		next, ends := p.track.Change(number, false)
		if ui.Row(number <= c.Now.Frame && (!ends || c.Now.Frame < next)) {
			p.shown = number // the list stays still under the pointer
			c.seek(number)
		}
		ui.Right(ui.Ink, strconv.Itoa(number))
		ui.Name(fmt.Sprint("change ", number))
		ui.Next()
		ui.Right(ui.Muted, clockText(c.Host.Tape().TimeAt(number), 2))
		ui.Next()
		if text := valueText(p.track, number); p.track.Shape() == track.Band {
			ui.Dot(c.lens.palette(p.track.Text()).color(text), ui.Ink, text)
		} else {
			ui.Text(text)
		}
		ui.LazyTip(func() string { return "It was " + valueText(p.track, number-1) })
		ui.Next()
		if ends {
			ui.Right(ui.Muted, strconv.Itoa(next-number))
		}
	})
}
