package shell

import (
	"fmt"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/panels"
	"portalscope/panels/ui"
	"portalscope/world/kit/slice"
)

// toolbar sums frames up twice a second, so that its figures can be read.
type toolbar struct {
	*shared
	following      *following
	shown, running period
	scrubber       panels.Scrubber
}

type period struct {
	frames       int
	total, steps time.Duration
	worstStep    time.Duration
}

func (t *toolbar) count(seconds float32, step time.Duration) {
	p := &t.running
	p.frames++
	p.total += time.Duration(float64(seconds) * float64(time.Second))
	p.steps += step
	p.worstStep = max(p.worstStep, step)
	if p.total >= time.Second/2 || t.shown.frames == 0 {
		t.shown, t.running = *p, period{}
	}
}

func (t *toolbar) draw() {
	pad := ui.Px(5)
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, ui.V(ui.Px(8), pad))
	imgui.PushStyleVarFloat(imgui.StyleVarWindowBorderSize, 0)
	flags := plainWindow | imgui.WindowFlagsNoScrollbar | imgui.WindowFlagsNoScrollWithMouse | imgui.WindowFlagsNoSavedSettings
	imgui.InternalBeginViewportSideBar("Toolbar", imgui.MainViewport(), imgui.DirUp, imgui.FrameHeight()+2*pad, flags)
	imgui.PopStyleVarV(2)
	defer imgui.End()

	t.tool("back", backIcon, "One frame back", "back")
	imgui.SameLineV(0, ui.Px(3))
	switch {
	case t.host.Paused():
		t.tool("resume", playIcon, "Resume from the newest frame", "toggle pause")
	case t.host.Live():
		t.tool("pause", pauseIcon, "Freeze the view. Play on the server goes on", "toggle pause")
	default:
		t.tool("pause", pauseIcon, "Stop time in the sandbox", "toggle pause")
	}
	imgui.SameLineV(0, ui.Px(3))
	t.tool("forward", forwardIcon, "One frame forward", "forward")
	t.following.drawChooser()

	imgui.SameLineV(0, ui.Px(12))
	color := ui.Ink
	if t.host.Paused() {
		color = ui.Warn
	}
	reading("Frame", color, fmt.Sprintf("%-6d", t.Now.Frame), "The number of the frame that the viewport and the panels show")
	imgui.SameLine()
	t.scrubber.Draw(&t.Context, ui.V(max(imgui.ContentRegionAvail().X-ui.Px(270), ui.Px(60)), imgui.FrameHeight()))

	p := t.shown
	frames := time.Duration(max(p.frames, 1))
	imgui.SameLineV(0, ui.Px(14))
	reading("Frame time", ui.Ink, fmt.Sprintf("%-7s", ui.Millis(p.total/frames)),
		fmt.Sprintf("The mean over the last half second: %.0f frames a second, drawn by %s", float64(p.frames)/p.total.Seconds(), t.Driver))
	imgui.SameLineV(0, ui.Px(14))
	reading("Step", ui.Ink, ui.Millis(p.steps/frames),
		fmt.Sprintf("The game's own part of a frame: applying builds, messages, physics and the portal flood. The worst of the last half second was %s.", ui.Millis(p.worstStep)))
}

func reading(label string, color ui.Color, value, help string) {
	imgui.BeginGroup()
	imgui.AlignTextToFramePadding()
	ui.Dim(label)
	imgui.SameLineV(0, ui.Px(6))
	ui.Code(color, value)
	imgui.EndGroup()
	ui.Tip(help)
}

// An icon is convex shapes in a square from -1 to 1.
type icon [][]imgui.Vec2

func upright(left, right float32) []imgui.Vec2 {
	return []imgui.Vec2{{X: left, Y: -1}, {X: right, Y: -1}, {X: right, Y: 1}, {X: left, Y: 1}}
}

func arrow(base, tip float32) []imgui.Vec2 {
	return []imgui.Vec2{{X: base, Y: -1}, {X: tip}, {X: base, Y: 1}}
}

var (
	pauseIcon   = icon{upright(-0.8, -0.2), upright(0.2, 0.8)}
	playIcon    = icon{arrow(-0.8, 1)}
	backIcon    = icon{upright(-1, -0.6), arrow(1, -0.5)}
	forwardIcon = icon{arrow(-1, 0.5), upright(0.6, 1)}
)

func (t *toolbar) tool(name string, shapes icon, help, line string) {
	if imgui.ButtonV("##"+name, ui.V(ui.Px(30), 0)) {
		t.Run(line)
	}
	ui.Name(name)
	if key := t.keyFor(line); key != "" {
		help += "  ( " + key + " )"
	}
	ui.Tip(help)
	centre := imgui.ItemRectMin().Add(imgui.ItemRectMax()).Mul(0.5)
	for _, shape := range shapes {
		corners := slice.Map(shape, func(p imgui.Vec2) imgui.Vec2 { return centre.Add(p.Mul(ui.Px(5))) })
		ui.Polygon(corners, ui.Ink, 0, 0)
	}
}
