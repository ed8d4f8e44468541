package shell

import (
	"fmt"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/host"
	"portalscope/net/msg"
	"portalscope/panels"
	"portalscope/panels/ui"
)

const (
	consoleWindow = "Console"
	keptLines     = 1000
	longestLine   = 8000 // characters; a snapshot fits
)

// lineKind is where a console line came from.
type lineKind uint8

const (
	logLine lineKind = iota
	warningLine
	failureLine
	typedLine
	resultLine
	speechLine
	tellLine
	systemLine
)

func chatKind(t msg.ChatType) lineKind {
	switch t {
	case msg.ChatSpeech, msg.ChatEmote:
		return speechLine
	case msg.ChatTell, msg.ChatOutgoingTell:
		return tellLine
	}
	return systemLine
}

func (k lineKind) color() ui.Color {
	return [...]ui.Color{
		logLine: ui.Muted, warningLine: ui.Warn, failureLine: ui.Bad, typedLine: ui.Accent, resultLine: ui.Ink,
		speechLine: ui.White, tellLine: ui.Violet, systemLine: ui.Good,
	}[k]
}

func (k lineKind) isChat() bool { return k >= speechLine }

// mayBePrivate counts what the user typed, and the complaints that quote it.
func (k lineKind) mayBePrivate() bool { return k.isChat() || k == typedLine || k == failureLine }

type consoleLine struct {
	kind  lineKind
	text  string
	frame int // that logged or heard it; 0 if none did

	height, forWidth float32 // as last measured, so that lines out of view cost nothing
}

// console shows the news, over a line to type into.
type console struct {
	*shared
	docks    *docks
	commands *commands
	panels   *panels.Set
	complete func(line string) (completed string, choices []string)

	onlyChat bool
	pointed  string // the line that the menu was opened on
	entry
}

func (c *console) draw() {
	below := imgui.FrameHeightWithSpacing()
	if len(c.pasted) > 0 {
		below *= 2
	}
	imgui.BeginChildStrV("lines", ui.V(0, -below), 0, imgui.WindowFlagsNoNavInputs)
	following := imgui.ScrollY() >= imgui.ScrollMaxY()-1
	c.panels.WithLinks(&c.Context, c.drawLines)
	if following || c.justSent {
		c.justSent = false
		imgui.SetScrollHereYV(1)
	}
	c.drawMenu()
	imgui.EndChild()
	c.drawEntry("A command, or /ls. Try help; Tab completes.")
}

func (c *console) drawLines() {
	width, gap := imgui.ContentRegionAvail().X, ui.Px(2)
	top, bottom := imgui.ScrollY(), imgui.ScrollY()+imgui.WindowHeight()
	y := imgui.CursorPosY()
	for _, line := range c.news.lines {
		if c.onlyChat && !line.kind.isChat() {
			continue
		}
		font := ui.Regular
		if line.kind == resultLine || line.kind == typedLine {
			font = ui.Mono
		}
		if line.forWidth != width {
			ui.With(font, func() { line.height, line.forWidth = ui.MeasureWrapped(line.text, width).Y, width })
		}
		if y+line.height >= top && y <= bottom {
			imgui.SetCursorPosY(y)
			if c.masked() && line.kind.mayBePrivate() {
				ui.Dim(host.Masked)
				y += line.height + gap
				continue
			}
			ui.With(font, func() { c.Sentence(line.kind.color(), line.text) })
			line.height = imgui.ItemRectSize().Y // links are wider than the text that was measured
			if imgui.IsItemHovered() && imgui.IsMouseReleased(imgui.MouseButtonRight) {
				c.pointed = line.text
			}
			c.leadToFrame(line)
		}
		y += line.height + gap
	}
	imgui.SetCursorPosY(y)
	imgui.Dummy(ui.V(0, 0))
}

// leadToFrame makes a click on the line that was just drawn go to its frame, unless it is on a link.
func (c *console) leadToFrame(line *consoleLine) {
	if line.frame == 0 || imgui.CurrentMouseCursor() == imgui.MouseCursorHand {
		return
	}
	ui.Name(line.text)
	if imgui.IsItemClicked() {
		c.Runf("seek %d", line.frame)
	}
	ui.LazyTip(func() string { return fmt.Sprintf("Click to go to frame %d", line.frame) })
}

func (c *console) drawMenu() {
	if imgui.IsPopupOpenStr("link") || !imgui.BeginPopupContextWindow() {
		c.pointed = ""
		return
	}
	if c.pointed != "" && ui.Choice("Copy this line", false) {
		imgui.SetClipboardText(c.pointed)
	}
	if ui.Choice("Copy everything", false) {
		var all strings.Builder
		for _, line := range c.news.lines {
			all.WriteString(line.text + "\n")
		}
		imgui.SetClipboardText(all.String())
	}
	if ui.Choice("Show only chat", c.onlyChat) {
		c.onlyChat = !c.onlyChat
	}
	if ui.Choice("Clear", false) {
		c.news.lines = nil
	}
	imgui.EndPopup()
}
