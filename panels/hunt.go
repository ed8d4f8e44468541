package panels

import (
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/search"
	"portalscope/panels/ui"
)

func init() {
	register(kind{"Hunt", "Looks for bugs in the background, and shrinks them; a click opens a finding", func() view {
		return &huntPanel{lasting: huntLengths[0]}
	}})
}

var huntLengths = []string{"1m", "10m", "1h", "8h"}

type huntPanel struct {
	run     *huntRun // nil until one is asked for
	seed    uint64   // of the last hunt, so that the next tries something else
	lasting string
	chosen  int    // among the findings
	toOpen  string // a finding's bug file

	selected Selection
	folder   string
}

func (p *huntPanel) Always(c *Context) {
	p.selected, p.folder = c.Selected, filepath.Join(c.Folders.Recordings(), "findings")
	if p.toOpen != "" {
		c.Runf(`replay "%s"`, p.toOpen)
		p.toOpen = ""
	}
}

func (p *huntPanel) Draw(c *Context) {
	if p.run == nil {
		p.drawStarts(c)
		ui.Empty("A hunt plays in a sandbox of its own, with these settings, until something breaks. Each finding is shrunk to a short script.")
		return
	}
	result := p.run.result()
	if result.done {
		p.drawStarts(c)
	} else {
		p.drawUnderWay(c, &result)
	}
	if result.Runs > 0 {
		p.drawTotals(&result)
	}
	if result.err != nil {
		ui.Wrapped(ui.Bad, fmt.Sprintf("%s failed: %v.", p.run.about, result.err))
	}
	switch {
	case len(result.findings) > 0:
		p.chosen = min(p.chosen, len(result.findings)-1)
		ui.Halves(func() { p.drawFindings(c, result.findings) }, func() { p.drawChosen(c, &result.findings[p.chosen]) })
	case result.done && result.err == nil:
		ui.Empty(p.run.about + " found nothing.")
	}
}

func (p *huntPanel) drawStarts(c *Context) {
	start := func(label, where, help string, possible bool) {
		ui.Disabled(!possible, func() { c.button(label, help, "hunt "+where+" "+p.lasting) })
		imgui.SameLine()
	}
	start("From this frame", "here", "Every run starts as the shown frame stands, and stays near", c.inWorld())
	start("Round the room", "room", "Every run stays within 30 m of the selected room", c.Selected.Cell.Indoors())
	start("Anywhere", "anywhere", "Steers toward the rooms that no run has seen", true)
	imgui.SetNextItemWidth(ui.Px(72))
	if picked, ok := ui.Combo("lasting", p.lasting, huntLengths); ok {
		p.lasting = picked
	}
	ui.Tip("How long to hunt")
}

func (p *huntPanel) drawUnderWay(c *Context, result *huntResult) {
	c.button("Stop", "Keeps what has been found", "hunt stop")
	imgui.SameLine()
	ui.Text(p.run.about + pick(result.lines > 0, ", down to "+ui.Count(result.lines, "line"), ""))
	if lasting := p.run.options.Time; lasting > 0 {
		ui.Meter(ui.Accent, min(1, float32(time.Since(p.run.began))/float32(lasting)))
	}
}

func (p *huntPanel) drawTotals(result *huntResult) {
	ui.Figures("totals",
		ui.Figure{Label: "findings", Value: fmt.Sprint(len(result.findings)), Color: pick(len(result.findings) > 0, ui.Bad, ui.Good)},
		ui.Figure{Label: "runs", Value: fmt.Sprint(result.Runs)},
		ui.Figure{Label: "of play", Value: result.Played.Round(time.Second).String()},
		ui.Figure{Label: "rooms", Value: result.Rooms.String(), Help: "That some run has entered"},
		ui.Figure{Label: "seed", Value: fmt.Sprint(p.run.options.Seed)},
	)
}

func (p *huntPanel) drawFindings(c *Context, findings []search.Finding) {
	table := ui.Table{
		ID: "findings", Rows: len(findings),
		Columns: []ui.Column{{Title: "Name", Fit: "login_complete-1-100"}, {Title: "Lines", Fit: "shrinking"}, {Title: "Finding"}},
	}
	table.Draw(func(i int) {
		f := &findings[i]
		if ui.Row(i == p.chosen) {
			p.chosen = i
			if !c.Host.Live() { // a slip of the mouse must not log anybody off
				c.Runf("finding %d", i+1)
			}
		}
		ui.Name(fmt.Sprint("finding ", i+1))
		ui.Code(ui.Bad, f.Name)
		ui.Next()
		ui.Text(pick(f.Shrunk || p.run.result().done, fmt.Sprint(len(f.Lines)), "shrinking"))
		ui.Next()
		ui.Text(f.Sentence)
		ui.Tip(f.Sentence)
	})
}

func (p *huntPanel) drawChosen(c *Context, f *search.Finding) {
	const mostLines = 200
	if ui.Primary(pick(c.Host.Live(), "Log off and open", "Open"), "Opens its bug file at the bad frame") {
		c.Runf("finding %d", p.chosen+1)
	}
	imgui.SameLine()
	copyButton("Copy the script", "portalctl run fails on it until the bug is mended", strings.Join(f.Lines, "\n")+"\n")
	imgui.SameLine()
	copyButton("Copy its path", f.Script, f.Script)
	c.Sentence(ui.Ink, f.Sentence)
	for _, line := range f.Lines[:min(len(f.Lines), mostLines)] {
		ui.Code(ui.Muted, line)
	}
	if rest := len(f.Lines) - mostLines; rest > 0 {
		ui.Note("and " + ui.Count(rest, "more line"))
	}
}
