package panels

import (
	"fmt"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/host"
	"portalscope/app/lint"
	"portalscope/panels/ui"
)

// findingsIn is lint's findings in some frames.
func findingsIn(c *Context, s stretch) []host.Finding {
	all := c.investigation().Findings()
	from := func(frame int) int {
		i, _ := slices.BinarySearchFunc(all, frame, func(f host.Finding, frame int) int { return f.Frame - frame })
		return i
	}
	return all[from(s.first):from(s.last+1)]
}

// drawLintLane has a tall mark for each error, over a short one for each note.
func drawLintLane(c *Context, a timeAxis, whole stretch, left float32, row ui.Rect) {
	paintMiddled(left+ui.Px(6), row, ui.Muted.Mix(ui.Ink, 0.35), "lint: errors and notes")
	ui.Fill(row, ui.Ground, 0)
	ui.Fill(ui.Rect{Min: ui.V(row.Min.X, row.Max.Y-1), Max: row.Max}, ui.Surface, 0)
	paintFindings(c, a, ui.Rect{Min: row.Min.Add(ui.V(0, ui.Px(3))), Max: row.Max.Sub(ui.V(0, ui.Px(3)))})
	paintCursors(c, a, row)

	imgui.SetCursorScreenPos(row.Min)
	imgui.InvisibleButton("lint", ui.V(row.Width(), row.Height()))
	ui.Name("lane lint")
	if imgui.IsItemHovered() {
		c.lens.turnWheel(a, whole)
		if target := pointAtFindings(c, a, imgui.MousePos().X); imgui.IsItemActive() {
			c.seek(target)
		}
	}
}

func paintFindings(c *Context, a timeAxis, area ui.Rect) {
	found := findingsIn(c, a.stretch)
	for _, severity := range []lint.Severity{lint.Note, lint.Error} {
		mark, drawnTo := area, float32(0)
		if severity == lint.Note {
			mark.Min.Y = area.Centre().Y
		}
		for _, f := range found {
			if left := a.x(f.Frame); f.Severity == severity && left >= drawnTo {
				mark.Min.X, mark.Max.X = left, min(max(a.x(f.Frame+1), left+ui.Px(3)), area.Max.X)
				ui.Fill(mark, findingColor(f), 0)
				drawnTo = mark.Max.X
			}
		}
	}
}

// pointAtFindings describes those near the pointer, and returns the frame that a click goes to.
func pointAtFindings(c *Context, a timeAxis, x float32) int {
	const most = 3
	target := a.frameAt(x)
	near := findingsIn(c, stretch{a.frameAt(x - ui.Px(5)), a.frameAt(x + ui.Px(5))})
	if len(near) == 0 {
		return target
	}
	var lines []string
	for _, f := range near[:min(len(near), most)] {
		lines = append(lines, fmt.Sprintf("Frame %d, %s %s: %s", f.Frame, f.Severity, f.Rule, f.Message))
	}
	if len(near) > most {
		lines = append(lines, fmt.Sprintf("And %d more, in the Lint panel.", len(near)-most))
	}
	ui.Tooltip(strings.Join(lines, "\n"))
	gap := func(f host.Finding) int { return max(f.Frame-target, target-f.Frame) }
	return slices.MinFunc(near, func(a, b host.Finding) int { return gap(a) - gap(b) }).Frame
}
