package ui_test

import (
	"strings"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/panels/ui"
	"portalscope/panels/ui/uitest"
)

const hostile = "50% off %s%s%n ##not an id ###nor this"

func TestEveryTextIsShownAsItIs(t *testing.T) {
	screen := uitest.Open(t)
	for name, draw := range map[string]func(string){
		"Text": ui.Text, "Dim": ui.Dim, "Empty": ui.Empty,
		"Code":    func(s string) { ui.Code(ui.Ink, s) },
		"Wrapped": func(s string) { ui.Wrapped(ui.Ink, s) },
		"Right":   func(s string) { ui.Right(ui.Ink, s) },
		"Heading": func(s string) { ui.Heading(s, s) },
		"Chip":    func(s string) { ui.Chip(ui.Good, s) },
		"Dot":     func(s string) { ui.Dot(ui.Good, ui.Ink, s) },
		"Choice":  func(s string) { ui.Choice(s, false) },
		"Link":    func(s string) { ui.Link(s, false) },
		"Figures": func(s string) { ui.Figures("f", ui.Figure{Value: s}) },
		"Tooltip": ui.Tooltip,
	} {
		for text, want := range map[string]string{hostile: hostile, "a\x00b \xE2cd": "a\uFFFDb \uFFFDcd"} {
			screen.Window(800, 600, func() { draw(text) })
			if shown := screen.Text(); !strings.Contains(shown, want) {
				t.Errorf("%s shows %q as %q", name, text, shown)
			}
		}
	}
}

func TestAParagraphNeverBreaksInsideANumber(t *testing.T) {
	const text = "it took 1.2345 s, and then 6.7890 s more"
	screen := uitest.Open(t)
	screen.Window(800, 600, func() {
		for width := float32(60); width < 200; width++ {
			broken := ui.BreakLines(text, width)
			lines := ui.MeasureWrapped(text, width).Y / imgui.TextLineHeight()
			if strings.ReplaceAll(broken, "\n", " ") != text || ui.Measure(broken).X > width+1 || int(lines) != 1+strings.Count(broken, "\n") {
				t.Errorf("at a width of %v, %q takes %v lines", width, broken, lines)
			}
		}
	})
	screen.Frames(1)
}

func TestGuardClosesWhatAPanicLeftOpen(t *testing.T) {
	screen := uitest.Open(t)
	var causes []any
	screen.Window(800, 600, func() {
		ui.Guard(func() {
			imgui.BeginChildStr("child")
			ui.With(ui.Mono, func() {
				ui.Table{ID: "t", Rows: 100, Columns: []ui.Column{{Title: "a"}}}.Draw(func(i int) {
					if imgui.BeginGroup(); i == 0 {
						panic("broken")
					}
				})
			})
		}, func(cause any) { causes = append(causes, cause) })
		ui.Text("afterwards")
	})
	screen.Shows("afterwards")
	if len(causes) != 3 || causes[2] != "broken" {
		t.Errorf("three frames reported %v", causes)
	}
}

func TestABarStandsForItsHighestSample(t *testing.T) {
	screen := uitest.Open(t)
	picked := -1
	screen.Window(800, 600, func() {
		bars := ui.Bars{ID: "plot", Size: ui.V(104, 50), Count: 1000, Value: func(i int) float32 {
			if i == 507 {
				return 9
			}
			return 1
		}}
		if i, ok := bars.Draw(); ok {
			picked = i
		}
	})
	if screen.Click("plot"); picked != 507 {
		t.Errorf("a click in the middle picked sample %d, not the spike beside it", picked)
	}
}
