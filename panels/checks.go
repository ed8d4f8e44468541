package panels

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/check"
	"portalscope/app/frame"
	"portalscope/app/host"
	"portalscope/app/script"
	"portalscope/panels/ui"
	"portalscope/world/kit/slice"
)

func init() {
	register(kind{"Checks", "The invariants, where they broke, and the breakpoints", func() view { return new(checksPanel) }})
}

// OwnCheck is an invariant of the user's project, and where it has been seen to break.
type OwnCheck struct {
	Name, Rule string
	Condition  string // the expression that is true where it is broken
	BrokenNow  bool
	Broken     []frame.Violation
}

type checksPanel struct{ expression, mistake string }

func (p *checksPanel) Draw(c *Context) {
	drawOwnChecks(c)
	ui.Heading("Invariants", "What must be true of every frame. Tick one to stop in the frame that breaks it")
	for _, invariant := range check.All() {
		broken := slices.ContainsFunc(c.Now.Broken, func(v frame.Violation) bool { return v.Check == invariant.Name })
		drawInvariant(c, string(invariant.Name), string(invariant.Name), invariant.Rule, broken)
	}

	ui.Heading("Breakpoints", "Play, and a search either way, stop in a frame where one of these becomes true")
	for i, point := range c.Host.Breakpoints() {
		imgui.PushIDInt(int32(i))
		if clicked, _ := ui.Link("remove", false); clicked {
			c.Runf("unbreak %d", i+1)
		}
		imgui.SameLine()
		ui.Code(pick(point.Holds(c.Now), ui.Warn, ui.Ink), point.Text)
		if _, named := check.Find(frame.Check(point.Text)); !named {
			ui.Value(point.Text)
		}
		imgui.PopID()
	}
	if ui.Field("expression", `An expression, such as player.pos[2] < 0`, &p.expression, 0) && strings.TrimSpace(p.expression) != "" {
		p.mistake = ""
		if _, err := script.When(p.expression); err != nil {
			p.mistake = err.Error()
		} else {
			c.Run("break " + p.expression)
			p.expression = ""
		}
	}
	if p.mistake != "" {
		ui.Wrapped(ui.Bad, p.mistake)
	}

	ui.Heading(brokenSoFar(c.Now), "Up to the frame that is shown, newest first. One that is only watched fails no script")
	ui.Value("violations")
	c.button("Save as regression test", "Saves this frame's bug with its condition, for portalctl verify", "regression")
	for i, v := range slices.Backward(c.Now.Broken) {
		imgui.PushIDInt(int32(i))
		c.frameLink(v.Frame)
		imgui.SameLine()
		c.Sentence(ui.Ink, v.Sentence)
		imgui.PopID()
	}
}

func brokenSoFar(now *frame.Snapshot) string {
	watched := slice.Count(now.Broken, func(v frame.Violation) bool { return v.Watched })
	if watched == 0 {
		return fmt.Sprintf("Broken so far: %d", now.Violations)
	}
	return fmt.Sprintf("Broken so far: %d, and %d only watched", now.Violations, watched)
}

func drawOwnChecks(c *Context) {
	const newest = 3
	if len(c.OwnChecks) > 0 {
		ui.Heading("The project's invariants", "The invariant_ functions of your Starlark files, and the last frames in which they broke")
	}
	for _, own := range c.OwnChecks {
		imgui.PushIDStr(own.Condition)
		drawInvariant(c, own.Name, own.Condition, strings.TrimSuffix(own.Rule, "."), len(own.Broken) > 0)
		for _, v := range slices.Backward(own.Broken[max(0, len(own.Broken)-newest):]) {
			c.frameLink(v.Frame)
			imgui.SameLine()
			c.Sentence(ui.Ink, v.Sentence)
		}
		imgui.PopID()
	}
}

func drawInvariant(c *Context, name, condition, rule string, broken bool) {
	at := slices.IndexFunc(c.Host.Breakpoints(), func(b host.Breakpoint) bool { return b.Text == condition })
	if stops := at >= 0; ui.Checkbox(name, &stops, cmp.Or(rule, name)+". Tick it to stop in the frame that breaks it") {
		if stops {
			c.Run("break " + condition)
		} else {
			c.Runf("unbreak %d", at+1)
		}
	}
	if imgui.SameLine(); imgui.CursorPosX() < ui.Px(140) {
		imgui.SameLineV(ui.Px(140), 0)
	}
	ui.Wrapped(pick(broken, ui.Bad, ui.Muted), rule)
}
