package hud

import (
	"maps"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/panels/ui"
	"portalscope/world"
	"portalscope/world/kit/slice"
)

const (
	// chatTime is how long a line stays over the world while the chat is not in use.
	chatTime = 30 * time.Second
	// keptHeights is a few times the lines that a snapshot holds.
	keptHeights = 2048
)

var lineColors = map[frame.LineKind]ui.Color{
	frame.LineSystem: 0x9FDC9AFF, frame.LineSpeech: ui.White, frame.LineEmote: 0xD2CEC4FF, frame.LineTell: 0xFFE873FF,
	frame.LineFellowship: 0xC4EE6AFF, frame.LineAllegiance: 0xFFB070FF, frame.LineRoom: 0xA9D6F2FF, frame.LineHit: 0xF4B7A4FF,
	frame.LineHurt: 0xFF7D75FF, frame.LineMagic: 0x92B8FFFF, frame.LineAdvancement: 0x6FE6DCFF,
}

// chat is how the lines are being read, and the one that is being typed.
type chat struct {
	entry
	tab     int
	read    map[frame.ChatTab]int // Chat.Count when each tab's lines were last in view
	heights map[string]float32    // of lines at a width, so that those out of view cost little
	width   float32
	awake   bool // it is in use, and shows its frame and its older lines

	size     imgui.Vec2        // that the player gave it, before scaling; zero for the usual one
	arrivals map[int]time.Time // when lines were first seen, by their numbers
}

// The chat's sizes, before scaling.
var usualChat, smallestChat = ui.V(460, 216), ui.V(300, 90)

// chatArea stands beside the action bar, or above it where there is no room. It keeps under the vitals.
func (h *HUD) chatArea(room, bar ui.Rect) ui.Rect {
	const give = 60 // by which it would rather be narrower than move up
	wanted, beside := h.chat.size, bar.Min.X-room.Min.X-px(10)
	if wanted == (imgui.Vec2{}) {
		wanted = usualChat
		if beside >= px(smallestChat.X) {
			wanted.X = min(wanted.X, unscaled(beside))
		}
	}
	width := min(px(max(wanted.X, smallestChat.X)), room.Width())
	if beside >= px(smallestChat.X) && width <= beside+px(give) {
		width = min(width, beside)
	} else {
		room.Max.Y = bar.Min.Y
	}
	return placed(room, ui.V(0, 1), ui.V(width, max(min(px(wanted.Y), room.Height()-px(132)), px(smallestChat.Y))))
}

func (h *HUD) drawChat(room, bar ui.Rect) {
	c, area := &h.chat, h.chatArea(room, bar)
	h.noteArrivals()
	r := area.Inset(px(8))
	// Asleep, it leaves the pointer to the world, but for the strip along its foot.
	foot := ui.Rect{Min: ui.V(area.Min.X, area.Max.Y-px(42)), Max: area.Max}
	pointer, pressing := imgui.MousePos(), imgui.IsMouseDown(imgui.MouseButtonLeft)
	pointing := foot.Contains(pointer) && !pressing || c.awake && (area.Contains(pointer) || pressing)
	c.awake = h.c.ChatStays || c.wasActive || c.opening || pointing && imgui.CurrentIO().ConfigFlags()&imgui.ConfigFlagsNoMouse == 0
	flags := unscrolled
	if c.awake {
		paintPlate(area, 0.88)
	} else {
		flags |= imgui.WindowFlagsNoMouseInputs
	}
	region("chat", area, flags, func() {
		if c.awake {
			top := cutTop(&r, 22)
			h.drawChatGrip(cutRight(&top, 22), area)
			h.drawChatTabs(top)
		}
		h.drawEntry(cutBottom(&r, 26))
		cutTop(&r, 4)
		cutBottom(&r, 4)
		h.drawChatLines(r)
	})
}

var gripGlyph = glyph{{4, 3, 13, 12}, {9, 3, 13, 7}}

// drawChatGrip is the corner by which the chat is resized.
func (h *HUD) drawChatGrip(r, area ui.Rect) {
	t := press("resize chat", r, "Drag to resize the chat. Double-click for its usual size.")
	color := faded
	if t.Hovered || t.Held {
		color = gold
		imgui.SetMouseCursor(imgui.MouseCursorResizeNESW)
	}
	gripGlyph.paint(r, 14, color)
	if t.Twice {
		h.chat.size = imgui.Vec2{}
	} else if t.Held && imgui.IsMouseDragging(imgui.MouseButtonLeft) {
		corner := imgui.MousePos().Add(ui.V(area.Max.X, area.Min.Y).Sub(r.Centre()))
		h.chat.size = ui.V(max(unscaled(corner.X-area.Min.X), smallestChat.X), max(unscaled(area.Max.Y-corner.Y), smallestChat.Y))
	}
}

// lineNumber counts from the first line of all.
func (h *HUD) lineNumber(i int) int { return h.now.Chat.Count - len(h.now.Chat.Lines) + i }

// noteArrivals gives each new line its time of day, once, so that a pause or a stall does not move it.
func (h *HUD) noteArrivals() {
	c, lines := &h.chat, h.now.Chat.Lines
	if c.arrivals == nil {
		c.arrivals = map[int]time.Time{}
	}
	for i := len(lines) - 1; i >= 0 && c.arrivals[h.lineNumber(i)].IsZero(); i-- {
		c.arrivals[h.lineNumber(i)] = h.c.Clock.Add(lines[i].Time - h.now.Time)
	}
	if len(c.arrivals) > keptHeights {
		maps.DeleteFunc(c.arrivals, func(number int, _ time.Time) bool { return number < h.lineNumber(0) })
	}
}

// stamp stands before a line, if the player wants it. A recording has no time of day, so it counts from its start.
func (h *HUD) stamp(i int) string {
	const layout = "15:04:05  "
	switch {
	case !h.c.TimeStamps:
		return ""
	case h.c.Replaying:
		return time.Time{}.Add(h.now.Chat.Lines[i].Time).Format(layout)
	}
	return h.chat.arrivals[h.lineNumber(i)].Format(layout)
}

func (h *HUD) drawChatTabs(r ui.Rect) {
	c := &h.chat
	titles := slice.Map(frame.ChatTabs, func(tab frame.ChatTab) string { return string(tab) })
	if tabs(r, &c.tab, titles...) {
		c.toEnd = true
	}
	lines := h.now.Chat.Lines
	for i, tab := range frame.ChatTabs[1:] {
		unread := min(max(h.now.Chat.Count-c.read[tab], 0), len(lines))
		for _, line := range lines[len(lines)-unread:] {
			if tab.Shows(line) {
				corner := column(r, i+1, len(titles))
				imgui.WindowDrawList().AddCircleFilled(ui.V(corner.Max.X-px(3), corner.Min.Y+px(4)), px(25)/10, gold.U32())
				ui.NameArea("unread "+string(tab), corner)
				break
			}
		}
	}
}

// shownLine is a line of the tab, and how it is drawn.
type shownLine struct {
	*frame.Line
	text            string
	height, opacity float32
}

// layOutChat lists the tab's lines, and their whole height.
func (h *HUD) layOutChat(width float32) (lines []shownLine, total float32) {
	c, tab := &h.chat, frame.ChatTabs[h.chat.tab]
	if c.width != width || len(c.heights) > keptHeights {
		c.width, c.heights = width, map[string]float32{}
	}
	if c.read == nil {
		c.read = map[frame.ChatTab]int{}
	}
	for _, other := range frame.ChatTabs {
		if other == tab || c.tab == 0 {
			c.read[other] = h.now.Chat.Count
		}
	}
	for i := range h.now.Chat.Lines {
		line := shownLine{Line: &h.now.Chat.Lines[i], opacity: 1}
		if !c.awake {
			line.opacity = min(float32((chatTime - (h.now.Time - line.Time)).Seconds()), 1)
		}
		if line.opacity <= 0 || !tab.Shows(*line.Line) {
			continue
		}
		line.text = h.stamp(i) + h.c.Reveal(*line.Line)
		if line.height = c.heights[line.text]; line.height == 0 {
			line.height = plain.height(width, ui.Shorten(line.text, longestText)) + px(2)
			c.heights[line.text] = line.height
		}
		lines, total = append(lines, line), total+line.height
	}
	return lines, total
}

func (h *HUD) drawChatLines(r ui.Rect) {
	c, width := &h.chat, r.Width()-px(14)
	lines, total := h.layOutChat(width)
	paint := func(y float32) {
		for i, line := range lines {
			row := ui.RectAt(ui.V(r.Min.X+px(3), y), ui.V(width, line.height))
			if y += line.height; y > r.Min.Y && row.Min.Y < r.Max.Y {
				h.drawChatLine(i, row, line)
			}
		}
	}
	if !c.awake {
		for len(lines) > 1 && total > r.Height() {
			lines, total = lines[1:], total-lines[0].height
		}
		imgui.PushClipRect(r.Min, r.Max, true)
		paint(r.Max.Y - total)
		imgui.PopClipRect()
		c.toEnd = true
		return
	}
	height := max(total, r.Height())
	if c.toEnd && imgui.CurrentIO().MouseWheel() == 0 && !imgui.IsMouseDown(imgui.MouseButtonLeft) {
		imgui.SetNextWindowScroll(ui.V(0, height))
	}
	imgui.SetNextWindowContentSize(ui.V(0, height))
	scroll("lines", r, height, func(content ui.Rect) {
		c.toEnd = imgui.ScrollY() >= imgui.ScrollMaxY()-1 || c.toEnd && !imgui.IsWindowHoveredV(imgui.HoveredFlagsAllowWhenBlockedByActiveItem)
		paint(content.Max.Y - total)
	})
}

func (h *HUD) drawChatLine(i int, r ui.Rect, line shownLine) {
	text := ui.Shorten(line.text, longestText)
	if h.chat.awake {
		imgui.PushIDInt(int32(i))
		t := sense("line", r)
		imgui.PopID()
		if t.Hovered || t.Clicked {
			h.touchChatLine(r, line, t)
		}
	} else {
		ground := ui.RectAt(r.Min.Sub(size(3, 0)), ui.V(min(px(plain.width(text)), r.Width())+px(6), r.Height()))
		ui.Fill(ground, glass.Alpha(0.68*line.opacity), 0)
	}
	plain.paragraph(&r, lineColors[line.Kind()].Alpha(line.opacity), text)
}

// touchChatLine makes a click follow the coordinates in a line, or else answer its speaker.
func (h *HUD) touchChatLine(r ui.Rect, line shownLine, t ui.Touch) {
	var does string
	var click func()
	if place, err := world.ParseLocation(h.c.Reveal(*line.Line)); err == nil && place.Check() == nil {
		does, click = "for an arrow to that place", func() { h.run("arrow %s", placeText(place)) }
	} else if line.From != "" {
		does, click = "to send "+line.From+" a tell", func() { h.startTell(line.From) }
	}
	if click != nil {
		paintRow(r, t, false)
		ui.Tip("Click " + does + ". Right-click to copy the line.")
	}
	if t.Clicked && click != nil {
		click()
	} else if t.Asked {
		imgui.SetClipboardText(line.text)
		h.Notify("Copied the line.")
	}
}
