package panels

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/host"
	"portalscope/app/journal"
	"portalscope/app/sight"
	"portalscope/panels/ui"
	"portalscope/world"
)

func init() {
	register(kind{"Differences", "Where a second recording parts from this run", func() view { return new(differencesPanel) }})
}

type differencesPanel struct {
	noGhost bool
	gap     float32 // from the player to the ghost, in metres; negative without one
}

// Always puts the second run's player in the viewport.
func (p *differencesPanel) Always(c *Context) {
	p.gap = -1
	other := c.investigation().Other()
	if other == nil || p.noGhost || c.Bare || !c.inWorld() || other.Progress() < 1 {
		return
	}
	theirs := other.Frame(c.Now.Frame)
	if theirs == nil {
		return
	}
	figure := sight.FindFigure(theirs, theirs.Player.ID)
	if figure == nil {
		return
	}
	ghost, view := *figure, &c.Viewport
	ghost.ID, ghost.Translucency, ghost.Effects = 0, 0.55, nil
	p.gap = c.Now.Player.Body.Position.OffsetTo(ghost.Position).Len()
	view.Scene.Figures = append(slices.Clip(view.Scene.Figures), ghost)

	// The box shows through walls, where the figure does not.
	block := ghost.Position.Cell.Landblock()
	bounds := world.Box{Min: ghost.Model.Bounds.Min.Scale(ghost.Scale), Max: ghost.Model.Bounds.Max.Scale(ghost.Scale)}
	view.box(block, Pen{Line: otherColor.Alpha(0.7), OnTop: true}, ghost.Position.Frame, bounds)
	view.Labels = append(view.Labels, Label{block, ghost.Position.Origin.Add(world.V(0, 0, bounds.Max.Z+0.1)), otherColor, "second run"})
}

func (p *differencesPanel) Draw(c *Context) {
	other := c.investigation().Other()
	if other == nil {
		c.button("Open a second recording", "Aligns it with this run by their commands and events", "versus")
		ui.Empty("Its tracks are laid over these, its player is a ghost in the viewport, and what differs is listed here.")
		return
	}
	imgui.AlignTextToFramePadding()
	ui.Colored(otherColor, filepath.Base(other.Path))
	ui.Tip(other.Path)
	lineButton(c, "Close it", "Ends the comparison", "compare", true)
	ui.Beside(ui.ButtonWidth("Ghost") + ui.Px(16))
	if ghost := !p.noGhost; ui.Checkbox("Ghost", &ghost, "Shows its player in the viewport") {
		p.noGhost = !ghost
	}
	switch {
	case other.Problem() != "":
		ui.Wrapped(ui.Bad, other.Problem())
	case other.Progress() < 1:
		ui.Dim("Reading and aligning it")
		ui.Meter(ui.Accent, float32(other.Progress()))
	default:
		p.drawComparison(c, other)
	}
}

func (p *differencesPanel) drawComparison(c *Context, other *host.Other) {
	comparison := other.Comparison()
	where := fmt.Sprintf("Frame %d is its frame %d.", c.Now.Frame, other.FrameFor(c.Now.Frame))
	if p.gap >= 0 {
		where += fmt.Sprintf(" Its player is %.2f m away.", p.gap)
	}
	ui.Note(where)
	if comparison.Same() {
		ui.Wrapped(ui.Good, fmt.Sprintf("Nothing differs in %s.", ui.Count(comparison.Frames, "frame")))
	}
	if len(comparison.Differences) > 0 {
		drawDifferences(c, comparison.Differences)
	}
	for i, event := range comparison.Events {
		drawEvent(c, event, comparison.EventFrame(i))
	}
	for _, note := range comparison.Notes {
		ui.Note(note)
	}
}

func drawEvent(c *Context, event string, number int) {
	c.Sentence(ui.Warn, event)
	if imgui.CurrentMouseCursor() == imgui.MouseCursorHand {
		return // the pointer is on one of its links
	}
	ui.Name(event)
	if imgui.IsItemClicked() {
		c.seek(number)
	}
	ui.LazyTip(func() string { return fmt.Sprintf("Click to go to frame %d", number) })
}

func drawDifferences(c *Context, all []journal.Difference) {
	ui.Heading("Fields", "Each where it first differs, the earliest first. Click one to go there; right-click to plot it in both runs")
	ui.Table{
		ID: "differences", Rows: len(all), Height: min(ui.RowsHeight(len(all)), max(imgui.ContentRegionAvail().Y*0.7, ui.RowsHeight(4))),
		Columns: []ui.Column{{Title: "Frame", Fit: "000000", Right: true}, {Title: "Field", Fit: "teleport.in_transit"}, {Title: "Here"}, {Title: "There"}},
	}.Draw(func(i int) {
		d := all[i]
		if ui.Row(d.Frame == c.Now.Frame) {
			c.seek(d.Frame)
		}
		ui.Tip(d.String())
		ui.ValueRow(d.Field)
		ui.Right(ui.Muted, strconv.Itoa(d.Frame))
		ui.Next()
		ui.Code(ui.Accent, d.Field)
		ui.Name(d.Field)
		ui.Next()
		ui.Text(oneLine(d.Was))
		ui.Next()
		ui.Colored(otherColor, oneLine(d.Is))
	})
}
