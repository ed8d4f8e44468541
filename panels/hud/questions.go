package hud

import (
	"fmt"
	"math"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/play"
	"portalscope/panels/ui"
)

// prompt is a question of the HUD's own: whether to do a thing, or with most above 0, to how many.
type prompt struct {
	title, text  string
	amount, most int
	line         func(amount int) string
	age          int // in frames
}

func (p *prompt) open() bool { return p.line != nil }

func (h *HUD) askToConfirm(title, text, line string) {
	h.prompt = prompt{title: title, text: text, line: func(int) string { return line }}
}

func (h *HUD) askAmount(title, word string, item play.Item, rest string, most int) {
	h.prompt = prompt{
		title: title, text: itemTitle(&item), amount: max(item.Count/2, 1), most: most,
		line: func(n int) string { return fmt.Sprintf("%s %d %v%s", word, n, item.ID, rest) },
	}
}

func (h *HUD) askSplit(item play.Item) { h.askAmount("Split", "split", item, "", item.Count-1) }

// drawQuestions shows the HUD's own question, or else the server's.
func (h *HUD) drawQuestions() {
	if h.prompt.open() {
		h.drawPrompt()
	} else if h.asked() {
		// No key answers yes: the question may come just as the player presses Enter to chat.
		h.inQuestion(h.now.Dialog.Text, 0, func(_, buttons ui.Rect) {
			if button("Yes", column(buttons, 0, 2), leading, "") {
				h.answer("yes")
			}
			if button("No", column(buttons, 1, 2), ordinary, "") {
				h.answer("no")
			}
		})
	}
}

func (h *HUD) asked() bool {
	return h.now.Dialog.Open && (!h.c.Replaying || h.now.Dialog.Text != h.putAside)
}

func (h *HUD) answer(reply string) {
	if h.putAside = h.now.Dialog.Text; !h.c.Replaying {
		h.run("confirm %s", reply)
	}
}

// inQuestion draws a card above all panes: a text, a strip of a height before scaling, and a row for buttons.
func (h *HUD) inQuestion(text string, extra float32, draw func(strip, buttons ui.Rect)) {
	text = ui.Shorten(text, longestText)
	width := min(px(340), imgui.MainViewport().Size().X)
	tall := plain.height(width-2*px(18)-px(11), text)
	shown := min(tall, imgui.MainViewport().Size().Y/2)
	area := placed(h.c.Area, ui.V(0.5, 0.4), ui.V(width, shown+px(extra)+px(82)))
	ui.Overlay("##hud question", area, 0, func() {
		ui.ToFront()
		paintPane(area)
		ui.Fill(area, gold.Alpha(0.06), 7)
		stroke(area, gold, 7)
		r := area.Inset(px(18))
		buttons := cutBottom(&r, 30)
		cutBottom(&r, 14)
		strip := cutBottom(&r, extra)
		scroll("text", r, tall, func(r ui.Rect) { plain.paragraph(&r, ink, text) })
		draw(strip, buttons)
	})
}

func (h *HUD) drawPrompt() {
	p, extra := &h.prompt, float32(0)
	if p.most > 0 {
		extra = 38
	}
	h.inQuestion(p.text, extra, func(strip, buttons ui.Rect) {
		if cutTop(&strip, 10); p.most > 0 {
			if p.age == 0 {
				imgui.SetKeyboardFocusHere()
			}
			amountField(cutRight(&strip, 72), &p.amount, p.most)
			track := placed(strip, ui.V(0, 0.5), ui.V(strip.Width()-px(12), px(12)))
			if share, held := slide("share", track, ""); held {
				p.amount = 1 + int(math.Round(float64(share)*float64(p.most-1)))
			}
			paintBar(track, amber, fraction(p.amount-1, p.most-1))
			paintThumb(track, fraction(p.amount-1, p.most-1))
		}
		pressed := func(key imgui.Key) bool { return p.age > 0 && imgui.IsKeyPressedBoolV(key, false) }
		// Enter ends a number that is typed. It agrees to nothing else, being also the key for chat.
		entered := p.most > 0 && (pressed(imgui.KeyEnter) || pressed(imgui.KeyKeypadEnter))
		agreed := button(p.title, column(buttons, 0, 2), leading, "") || entered
		refused := button("Cancel", column(buttons, 1, 2), ordinary, "") || pressed(imgui.KeyEscape)
		if p.age++; agreed {
			h.c.Run(p.line(p.amount))
		}
		if agreed || refused {
			*p = prompt{}
		}
	})
}
