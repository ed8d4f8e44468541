package hud

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/app/play"
	"portalscope/panels/ui"
)

// pen is a text that is being written.
type pen struct {
	writing, focus bool
	text           string
}

func (p *pen) begin(text string) { *p = pen{writing: true, focus: true, text: text} }

// draw is a box over a row of buttons. It returns the text when that is to be kept.
func (p *pen) draw(h *HUD, r ui.Rect, most int) (text string, done bool) {
	buttons := cutBottom(&r, 26)
	cutBottom(&r, 6)
	if h.c.Masked {
		nothing(r, "(private)")
	} else {
		p.drawBox(r)
	}
	letters, color := utf8.RuneCountInString(p.text), faded
	if letters > most {
		color = ui.Bad
	}
	done = button("Write it", cutRight(&buttons, 84), leading.onlyIf(letters <= most), "")
	cutRight(&buttons, 4)
	p.writing = !button("Discard", cutRight(&buttons, 72), ordinary, "") && !done
	small.write(buttons, flushLeft, color, fmt.Sprintf("%d of %d", letters, most))
	return strings.TrimSpace(p.text), done
}

func (p *pen) drawBox(r ui.Rect) {
	imgui.SetCursorScreenPos(r.Min)
	if p.focus {
		p.focus = false
		imgui.SetKeyboardFocusHere()
	}
	imgui.InputTextMultiline("##text", &p.text, ui.V(r.Width(), r.Height()), imgui.InputTextFlagsWordWrap, nil)
	ui.Name("writing")
}

// reader is how a book is being read.
type reader struct {
	page  int // from 0; the one after the last is a new one
	prose prose
	pen   pen
}

// shown is the last page while a new one is on its way.
func (v *reader) shown(book *play.Book) int { return max(min(v.page, len(book.Pages)-1), 0) }

func (v *reader) draw(h *HUD, r ui.Rect, book *play.Book) {
	if v.pen.writing {
		small.write(cutTop(&r, 22), flushLeft, faded, fmt.Sprint("Page ", v.page+1))
		if text, done := v.pen.draw(h, r, max(book.Letters, 1)); done {
			h.run("write %d %s", v.page+1, play.QuoteText(text))
		}
		return
	}
	page := play.Page{}
	if len(book.Pages) > 0 {
		page = book.Pages[v.shown(book)]
	}
	page.Text = h.c.Reveal(frame.Line{Text: page.Text, Private: page.Private})
	if book.Carried {
		v.drawChanges(h, cutBottom(&r, 26), book, page)
		cutBottom(&r, 4)
	}
	v.drawTurning(cutBottom(&r, 26), book, page)
	cutBottom(&r, 6)
	ui.Fill(r, gold.Alpha(0.06), 4)
	r = r.Inset(px(8))
	if page.Text == "" {
		nothing(r, "Nothing is written here.")
		return
	}
	v.prose.layOut(page.Text, r.Width()-px(11))
	scroll(fmt.Sprint("page ", v.shown(book)+1), r, v.prose.height, func(r ui.Rect) { v.prose.paint(r.Min) })
}

func (v *reader) drawTurning(r ui.Rect, book *play.Book, page play.Page) {
	if button("Back", cutLeft(&r, 56), ordinary.onlyIf(v.shown(book) > 0), "") {
		v.page = v.shown(book) - 1
	}
	if button("Next", cutRight(&r, 56), ordinary.onlyIf(v.page+1 < len(book.Pages)), "") {
		v.page++
	}
	caption := fmt.Sprintf("Page %d of %d", min(v.page+1, len(book.Pages)), len(book.Pages))
	if page.Author != "" {
		caption += ", by " + page.Author
	}
	small.write(r.Inset(px(4)), centred, faded, caption)
}

func (v *reader) drawChanges(h *HUD, r ui.Rect, book *play.Book, page play.Page) {
	if button("New page", column(r, 0, 3), ordinary.onlyIf(len(book.Pages) < book.Room), "") {
		v.page = len(book.Pages)
		v.pen.begin("")
	}
	if button("Rewrite", column(r, 1, 3), ordinary.onlyIf(page.Mine), "") {
		v.page = v.shown(book)
		v.pen.begin(page.Text)
	}
	if button("Tear out", column(r, 2, 3), ordinary.onlyIf(page.Mine), "") {
		v.page = v.shown(book)
		h.askToConfirm("Tear it out", fmt.Sprintf("Tear page %d out of %s?", v.page+1, h.now.Examined.Name), fmt.Sprint("tear ", v.page+1))
	}
}
