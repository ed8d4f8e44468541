package panels

import (
	"fmt"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/host"
	"portalscope/app/script"
	"portalscope/panels/ui"
	"portalscope/world/kit/slice"
)

func init() {
	register(kind{"Timeline", "Any expression as a track over the whole run, to find when something happened", func() view { return new(timelinePanel) }})
}

type timelinePanel struct {
	ruler  ruler
	tracks trackList
	seen   int // the frame that was shown last time

	expression, mistake string // of the track that is being typed
	note                string // of the bookmark that is being made
}

func (p *timelinePanel) Draw(c *Context) {
	var whole stretch
	if whole.first, whole.last = c.Host.Tape().Span(); whole.frames() <= 0 {
		ui.Empty("No frame has been made yet.")
		return
	}
	c.lens.follow(c)
	p.drawControls(c, whole)
	ui.With(ui.Small, func() { p.drawBody(c, whole) })
}

// inView is the frames to show. A shown frame that moves out of them takes the view along.
func (p *timelinePanel) inView(c *Context, whole stretch) stretch {
	l, now := c.lens, c.Now.Frame
	moved := now != p.seen && p.seen != 0
	p.seen = now
	if l.zoom == (stretch{}) {
		return whole
	}
	shown := l.zoom.within(whole)
	if !moved || shown.holds(now) {
		return shown
	}
	by := now - shown.last
	if c.Host.Paused() {
		by += shown.frames() / 2
	}
	l.zoom = stretch{shown.first + by, shown.last + by}.within(whole)
	return l.zoom
}

func (p *timelinePanel) drawBody(c *Context, whole stretch) {
	top, room := imgui.CursorScreenPos(), imgui.ContentRegionAvail()
	labels, scrollBar := float32(int(min(room.X*0.36, ui.Px(310)))), ui.Px(12)
	a := timeAxis{p.inView(c, whole), top.X + labels, max(room.X-labels-scrollBar, 1)}
	across := func(y, height float32) ui.Rect { return ui.RectAt(ui.V(a.left, y), ui.V(a.width, height)) }

	rulerArea := across(top.Y, ui.Px(34))
	drawCorner(c, a, whole, ui.Rect{Min: top, Max: ui.V(a.left, rulerArea.Max.Y)})
	p.ruler.draw(c, a, whole, rulerArea)

	below := rulerArea.Max.Y
	if len(c.investigation().Findings()) > 0 { // it stays in view as the tracks scroll
		lane := across(below, ui.Px(20))
		drawLintLane(c, a, whole, top.X, lane)
		below = lane.Max.Y
	}

	height := max(room.Y-(below-top.Y)-ui.Px(12), ui.Px(40))
	imgui.SetCursorScreenPos(ui.V(top.X, below))
	if imgui.BeginChildStrV("tracks", ui.V(0, height), 0, imgui.WindowFlagsNoNavInputs) {
		p.tracks.draw(c, a, whole, p.ruler.ticks)
	}
	imgui.EndChild()
	drawOverview(c, a.stretch, whole, across(below+height+ui.Px(4), ui.Px(8)))
}

// drawCorner says, beside the ruler, how much there is and how much of it is in view.
func drawCorner(c *Context, a timeAxis, whole stretch, area ui.Rect) {
	imgui.SetCursorScreenPos(area.Min.Add(ui.V(ui.Px(6), ui.Px(2))))
	ui.Dim(fitText(fmt.Sprintf("Frames %d to %d are kept, in %s", whole.first, whole.last, byteSize(c.Host.Tape().Bytes())), area.Width()-ui.Px(12)))
	imgui.SetCursorScreenPos(area.Min.Add(ui.V(ui.Px(6), ui.Px(17))))
	ui.Dim(fitText(c.lengthText(a.stretch)+" in view", area.Width()-ui.Px(12)))
}

func (c *Context) lengthText(s stretch) string {
	tape := c.Host.Tape()
	return fmt.Sprintf("%s, %s", clockText(tape.TimeAt(s.last)-tape.TimeAt(s.first), 1), ui.Count(s.frames(), "frame"))
}

// lineButton is a button that gives a line. It wraps to the next row when it must.
func lineButton(c *Context, label, help, line string, enabled bool) {
	ui.Beside(ui.ButtonWidth(label))
	ui.Disabled(!enabled, func() { c.button(label, help, line) })
}

func (p *timelinePanel) drawControls(c *Context, whole stretch) {
	p.drawAdding(c)
	p.drawBookmarking(c)
	lineButton(c, "Show all", "Zooms out to the whole run", "zoom all", c.lens.zoom != stretch{})

	canSearch := len(c.Host.Breakpoints()) > 0 && !c.Host.Searching()
	lineButton(c, "Last break", "Goes back to the last frame in which a breakpoint is hit. Set them in Checks", "reverse", canSearch)
	lineButton(c, "Next break", "Goes forward to the next frame in which a breakpoint is hit", "continue", canSearch)
	lineButton(c, "Play from here", "Forgets the frames after this one, and plays on differently. Only the sandbox can", "resume here",
		c.Host.Tape().Header().Sandbox && (c.Host.Replaying() || c.Now.Frame < whole.last))
	drawSpeed(c)
	lineButton(c, "Save bug file", "Saves the minutes round this frame, with all that you have set up here", "report", true)
	if picked := c.lens.picked; picked != (stretch{}) {
		drawRange(c, picked.within(whole))
	}
	if p.mistake != "" {
		ui.Wrapped(ui.Bad, p.mistake)
	}
}

func (p *timelinePanel) drawAdding(c *Context) {
	entered := ui.Field("track", "Add a track, such as player.pos[2]", &p.expression, min(ui.Px(302), imgui.ContentRegionAvail().X))
	ui.Tip(`Any expression is a track. "default" brings back the usual ones.`)
	text := strings.TrimSpace(p.expression)
	if text == "" {
		p.mistake = ""
	}
	if !entered || text == "" {
		return
	}
	if _, err := script.NewTable().Parse("plot " + text); err != nil {
		p.mistake = err.Error()
		return
	}
	c.Run("plot " + text)
	p.expression = ""
}

func (p *timelinePanel) drawBookmarking(c *Context) {
	ui.Beside(ui.ButtonWidth("Bookmark"))
	opening := ui.Button("Bookmark", "Marks the frame that is shown, with a note")
	if opening {
		c.seek(c.Now.Frame)
		p.note = suggestNote(c)
		imgui.OpenPopupStr("bookmark")
	}
	if !imgui.BeginPopup("bookmark") {
		return
	}
	ui.Dim(c.when(c.Now.Frame))
	if opening {
		imgui.SetKeyboardFocusHere()
	}
	entered := ui.Field("bookmark note", "What happens here?", &p.note, ui.Px(340))
	imgui.SameLine()
	if ui.Primary("Add the bookmark", "") || entered {
		c.Runf("mark at %d %s", c.Now.Frame, p.note)
		imgui.CloseCurrentPopup()
	}
	imgui.EndPopup()
}

// suggestNote is the note that the shown frame has, or else what the listed track says there.
func suggestNote(c *Context) string {
	if mark, ok := slice.Find(c.investigation().Bookmarks(), func(b host.Bookmark) bool { return b.Frame == c.Now.Frame }); ok {
		return mark.Note
	}
	if i := findTrack(c, c.lens.listed); i >= 0 {
		return noteFrom(c.investigation().Tracks()[i], c.Now.Frame)
	}
	return ""
}

func drawSpeed(c *Context) {
	ui.Beside(ui.Px(76))
	ui.Disabled(c.Host.Live(), func() {
		imgui.SetNextItemWidth(ui.Px(76))
		if speed, ok := ui.Combo("speed", fmt.Sprintf("%.2gx", c.Host.Speed()), []string{"0.05x", "0.1x", "0.25x", "0.5x", "1x", "2x", "4x"}); ok {
			c.Run("speed " + speed)
		}
		ui.Tip("Slow motion. A real server's time cannot be changed")
	})
}

func drawRange(c *Context, picked stretch) {
	text, frames := "Range: "+c.lengthText(picked), fmt.Sprint(picked.first, " ", picked.last)
	ui.Beside(ui.Measure(text).X)
	imgui.AlignTextToFramePadding()
	ui.Colored(ui.Accent, text)
	lineButton(c, "Zoom to it", "Fills the Timeline with the range", "zoom "+frames, true)
	lineButton(c, "Save range", "Saves these frames as a smaller bug file", "report "+frames, true)
	lineButton(c, "Clear", "Selects no range", "range none", true)
}
