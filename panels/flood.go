package panels

import (
	"fmt"
	"strconv"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/panels/ui"
	"portalscope/render/vis"
)

func init() {
	register(kind{"Portal flood", "Which rooms the viewer can see, and the work it took to find them", func() view { return floodPanel{} }})
}

type floodPanel struct{}

func (floodPanel) Draw(c *Context) {
	result := c.Now.View.Flood
	if result == nil {
		ui.Empty("There is no flood until the world is drawn.")
		return
	}
	stats := result.Stats
	ui.Figures("counts",
		ui.Figure{Label: "visited", Expression: "flood.cells", Value: strconv.Itoa(stats.Cells), Help: "Distinct rooms that the frame's floods reached, those that look in from the street included"},
		ui.Figure{Label: "drawn", Expression: "flood.drawn", Value: strconv.Itoa(stats.Drawn), Color: ui.Good, Help: "Of the visited rooms, those that have something to draw"},
		ui.Figure{Label: "in landblock", Value: strconv.Itoa(stats.BlockCells), Color: ui.Muted, Help: "All the rooms of the root's landblock"},
		ui.Figure{Label: "depth", Expression: "flood.depth", Value: strconv.Itoa(stats.Depth), Help: "Portals on the longest path from the eye"},
	)
	ui.Facts("flood", 1, func() {
		ui.ValueFact("Root", "The cell in which the flood starts", "flood.root")
		c.cellLink(result.Root)
		if n := len(result.LookIns); n > 0 {
			imgui.SameLine()
			ui.Dim("and " + ui.Count(n, "look-in"))
			ui.Tip("Each door or window that is seen from the street has a flood of its own")
		}
		ui.ValueFact("Portals", "", "flood.tested")
		ui.Text(fmt.Sprintf("%d tested, %d rejected", stats.Tested, stats.Rejected))
		if stats.Rejected > 0 && imgui.IsItemHovered() {
			ui.Tooltip(countVerdicts(result))
		}
		if cell := c.Selected.Cell; cell != 0 {
			ui.Fact("Selected", "Why the selected cell is or is not drawn")
			c.Sentence(ui.Ink, result.Explain(c.Now.View.Blocks, cell).Sentence)
		}
	})

	height := max((imgui.ContentRegionAvail().Y-ui.Px(6))/2, ui.Px(36))
	whole := func(v float32) string { return strconv.Itoa(int(v)) }
	tip := func(i int) string {
		s := c.History[i]
		return fmt.Sprintf("Frame %d, from %v\n%s visited, %d drawn\n%s tested, %d rejected\nClick to pause here.",
			s.Frame, s.Flood.Root, ui.Count(s.Flood.Cells, "room"), s.Flood.Drawn, ui.Count(s.Flood.Tested, "portal"), s.Flood.Rejected)
	}
	c.plotHistory(ui.Bars{
		ID: "rooms", Expression: "flood.cells", Caption: "Rooms visited", Size: ui.V(0, height), Floor: 4, Format: whole, Tip: tip,
		Value: func(i int) float32 { return float32(c.History[i].Flood.Cells) },
		Color: func(int) ui.Color { return ui.Good.Mix(ui.Ground, 0.3) },
	})
	c.plotHistory(ui.Bars{
		ID: "portals", Expression: "flood.tested", Caption: "Portals tested", Size: ui.V(0, height), Floor: 4, Format: whole, Tip: tip,
		Value: func(i int) float32 { return float32(c.History[i].Flood.Tested) },
		Color: func(int) ui.Color { return ui.Accent.Mix(ui.Ground, 0.3) },
	})
}

// countVerdicts says what became of the portals, a line for each verdict.
func countVerdicts(result *vis.Result) string {
	var counts [256]int
	for _, test := range everyTest(result) {
		counts[test.Verdict]++
	}
	text := "What became of them:"
	for verdict, n := range counts {
		if n > 0 {
			text += fmt.Sprintf("\n%d %v", n, vis.Verdict(verdict))
		}
	}
	return text
}
