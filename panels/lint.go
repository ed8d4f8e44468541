package panels

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/host"
	"portalscope/app/lint"
	"portalscope/panels/ui"
)

func init() {
	register(kind{"Lint", "Where the client or the server broke one of ACE's rules, or did something odd", func() view { return new(lintPanel) }})
}

type lintPanel struct {
	errorsOnly bool
	listed     []host.Finding
	picked     host.Finding // of several in the shown frame
	shown      int          // the frame that the list was last scrolled to
}

func findingColor(f host.Finding) ui.Color {
	return pick(f.Severity == lint.Error, ui.Bad, ui.Warn)
}

func (p *lintPanel) Draw(c *Context) {
	all := c.investigation().Findings()
	if len(all) == 0 {
		ui.Empty("Nothing so far. Each place where the client or the server breaks one of ACE's rules is listed here.")
		return
	}
	errors := 0
	p.listed = p.listed[:0]
	for _, f := range all {
		if f.Severity == lint.Error {
			errors++
		}
		if f.Severity == lint.Error || !p.errorsOnly {
			p.listed = append(p.listed, f)
		}
	}
	imgui.AlignTextToFramePadding()
	ui.Colored(pick(errors > 0, ui.Bad, ui.Ink), ui.Count(errors, "error"))
	imgui.SameLine()
	ui.Dim("and " + ui.Count(len(all)-errors, "note"))
	imgui.SameLine()
	ui.Checkbox("Errors only", &p.errorsOnly, "An error broke a rule. A note is odd, or harmless, or not certain")

	// The sentence has room of its own, so that the rows stay where they are as it changes.
	current := p.current(c)
	p.drawList(c, current, max(imgui.ContentRegionAvail().Y-ui.Px(112), ui.RowsHeight(3)))
	if imgui.BeginChildStrV("finding", ui.V(0, 0), 0, imgui.WindowFlagsNoNavInputs) {
		p.drawFinding(c, current)
	}
	imgui.EndChild()
}

// current is the place of the finding that was clicked, or else of the last up to the shown frame, or -1.
func (p *lintPanel) current(c *Context) int {
	if i := slices.Index(p.listed, p.picked); i >= 0 && p.picked.Frame == c.Now.Frame {
		return i
	}
	after, _ := slices.BinarySearchFunc(p.listed, c.Now.Frame+1, func(f host.Finding, frame int) int { return f.Frame - frame })
	return after - 1
}

func (p *lintPanel) drawList(c *Context, current int, height float32) {
	columns := []ui.Column{{Title: "Frame", Fit: "000000", Right: true}}
	packets := slices.ContainsFunc(p.listed, func(f host.Finding) bool { return f.Packet != 0 })
	if packets {
		columns = append(columns, ui.Column{Title: "Packet", Fit: "000000", Right: true, Help: "What Wireshark calls the frame number"})
	}
	columns = append(columns, ui.Column{Title: "Rule", Fit: "o login-complete-doubled"}, ui.Column{Title: "What happened"})
	table := ui.Table{ID: "findings", Rows: len(p.listed), Columns: columns, Height: height}
	if current >= 0 && p.shown != p.listed[current].Frame {
		table.Reveal, p.shown = current+1, p.listed[current].Frame
	}
	table.Draw(func(i int) {
		f := p.listed[i]
		if ui.Row(i == current) {
			p.picked, p.shown = f, f.Frame // the list stays still under the pointer
			c.seek(f.Frame)
		}
		ui.Right(ui.Ink, strconv.Itoa(f.Frame))
		ui.Name(fmt.Sprint("finding ", i+1))
		ui.Next()
		if packets {
			ui.Right(ui.Muted, pick(f.Packet == 0, "", strconv.Itoa(f.Packet)))
			ui.Next()
		}
		ui.Dot(findingColor(f), ui.Ink, string(f.Rule))
		ui.Next()
		ui.Dim(f.Message)
		ui.Tip(f.Message)
	})
}

func (p *lintPanel) drawFinding(c *Context, current int) {
	if current < 0 {
		ui.Note("Click a finding to go to its frame.")
		return
	}
	f := p.listed[current]
	ui.Chip(findingColor(f), string(f.Severity))
	imgui.SameLine()
	ui.Dim(c.when(f.Frame))
	c.Sentence(ui.Ink, f.Message)
	if rule := f.Rule.Sentence(); rule != "" {
		ui.Note("The rule: " + rule)
	}
}
