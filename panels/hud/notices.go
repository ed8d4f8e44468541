package hud

import (
	"fmt"
	"slices"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/play"
	"portalscope/panels/ui"
)

const (
	noticeTime = 4 * time.Second
	maxNotices = 3
	// A server answers an echo every second, and the link gives it a minute.
	worryingSilence = 5 * time.Second
)

// notice is a sentence that stands over the action bar for a moment.
type notice struct {
	text string
	left time.Duration
}

// Notify tells the player why something was not done.
func (h *HUD) Notify(sentence string) {
	sentence = ui.Shorten(sentence, longestName)
	h.notices = slices.DeleteFunc(h.notices, func(n notice) bool { return n.text == sentence })
	h.notices = append(h.notices[max(len(h.notices)-maxNotices+1, 0):], notice{sentence, noticeTime})
}

// drawNotices stacks the HUD's own notices and the chat's recent alerts upward from a height.
func (h *HUD) drawNotices(bottom float32) {
	for i := range h.notices {
		h.notices[i].left -= time.Duration(float64(imgui.CurrentIO().DeltaTime()) * float64(time.Second))
	}
	h.notices = slices.DeleteFunc(h.notices, func(n notice) bool { return n.left <= 0 })
	shown := slices.Clone(h.notices)
	if silence := h.now.Server.Stats.Silence; silence >= worryingSilence {
		shown = append(shown, notice{fmt.Sprintf("The server has not answered for %d s.", silence/time.Second), noticeTime})
	}
	if level := h.now.Storm.Level; level != play.Calm {
		shown = append(shown, notice{map[int]string{play.StormBrewing: "Portal storm brewing", play.StormImminent: "Portal storm imminent"}[level], noticeTime})
	}
	for _, line := range slices.Backward(h.now.Chat.Lines) {
		left := noticeTime - (h.now.Time - line.Time)
		if left <= 0 || len(shown) >= maxNotices {
			break
		}
		if text := ui.Shorten(h.c.Reveal(line), longestName); line.Alert && !slices.ContainsFunc(shown, func(n notice) bool { return n.text == text }) {
			shown = append(shown, notice{text, left})
		}
	}
	if len(shown) == 0 {
		return
	}
	area := h.c.Area
	area.Max.Y = bottom - px(26)
	ui.Overlay("##hud notices", h.c.Area, imgui.WindowFlagsNoInputs, func() {
		ui.ToFront()
		for _, n := range shown {
			opacity := min(float32(n.left.Seconds()), 1)
			width := min(px(plain.width(n.text)), px(440), area.Width()-px(40))
			r := placed(area, bottomMiddle, ui.V(width, plain.height(width, n.text)))
			ui.Fill(r.Inset(-px(6)), glass.Alpha(0.8*opacity), 6)
			area.Max.Y = r.Min.Y - px(16)
			plain.paragraph(&r, ui.Warn.Alpha(opacity), n.text)
		}
	})
}
