package hud

import (
	"fmt"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/app/play"
	"portalscope/panels/ui"
	"portalscope/world"
)

func init() {
	register(kind{
		Name: "examination", New: func() view { return new(examination) }, Order: 60,
		Subject: func(now *frame.Snapshot) world.ObjectID { return now.Examined.ID },
	})
}

const factPitch, spellPitch, groupPitch = 20, slotSide + 2, 24

// The pane's width by itself, and what a rival's column adds, before scaling.
const examineWidth, rivalWidth = 320, 124

// examination is what is known of a thing, as it was last measured.
type examination struct {
	subject      world.ObjectID
	prose        prose
	head, height float32 // of the icon with the text, and of everything
	pen          pen     // for an inscription
	reader       reader
}

func (v *examination) forget() { *v = examination{} }

// prose is a text that may be a whole book. It is measured once, and only what is in view is drawn.
type prose struct {
	text          string
	width, height float32
	paragraphs    []string
	heights       []float32
}

func (p *prose) layOut(text string, width float32) {
	if p.text == text && p.width == width {
		return
	}
	*p = prose{text: text, width: width}
	for line := range strings.Lines(text) {
		line = ui.Shorten(strings.TrimSpace(line), longestText)
		height := max(plain.height(width, line), px(8))
		p.paragraphs, p.heights, p.height = append(p.paragraphs, line), append(p.heights, height), p.height+height
	}
}

func (p *prose) paint(at imgui.Vec2) {
	for i, paragraph := range p.paragraphs {
		if r := ui.RectAt(at, ui.V(p.width, p.heights[i])); imgui.IsRectVisibleVec2(r.Min, r.Max) {
			plain.paragraph(&r, ink, paragraph)
		}
		at.Y += p.heights[i]
	}
}

func (v *examination) measure(h *HUD) (string, imgui.Vec2) {
	const tallest = 460
	e := &h.now.Examined
	if v.subject != e.ID {
		*v = examination{subject: e.ID}
	}
	width := px(examineWidth)
	if e.Book != nil {
		return e.Name, ui.V(paneWidth(), h.betweenFixtures(px(340), 0))
	}
	if e.Rival != "" {
		width += px(rivalWidth)
	}
	beside := width - 2*px(panePadding) - px(11) - px(slotSide+10)
	v.prose.layOut(examinedText(e), beside)
	v.head = max(v.prose.height, px(slotSide)) + px(4)
	v.height = v.head + float32(len(e.Facts))*px(factPitch) + float32(len(e.Spells))*px(spellPitch)
	for i := range e.Facts {
		if startsGroup(e.Facts, i) {
			v.height += px(groupPitch)
		}
	}
	for i := range e.Spells {
		if spellsHeading(e, i) != "" {
			v.height += px(groupPitch)
		}
	}
	return e.Name, ui.V(width, h.betweenFixtures(min(v.height+px(2+v.footer(e)), px(tallest)), 0))
}

func examinedText(e *play.Examined) string {
	switch {
	case e.Waiting:
		return "Looking closer…"
	case !e.Success:
		return "You cannot tell all there is to know.\n" + e.Text
	case e.Text == "" && len(e.Facts)+len(e.Spells) == 0:
		return "There is nothing more to see."
	}
	return e.Text
}

func startsGroup(facts []play.Fact, i int) bool { return i == 0 || facts[i].Group != facts[i-1].Group }

func spellsHeading(e *play.Examined, i int) string {
	switch {
	case i == len(e.Spells)-e.Cast:
		return "Cast on it"
	case i == 0:
		return "Spells"
	}
	return ""
}

// footer is the height of what stays in view under the facts, before scaling.
func (v *examination) footer(e *play.Examined) float32 {
	switch {
	case !e.Inscribable:
		return 0
	case v.pen.writing:
		return 110
	}
	return 34
}

func (v *examination) draw(h *HUD, r ui.Rect) {
	e := &h.now.Examined
	if e.Book != nil {
		v.reader.draw(h, r, e.Book)
		return
	}
	if e.Inscribable {
		v.drawInscribing(h, cutBottom(&r, v.footer(e)))
	}
	imgui.PushIDInt(int32(e.ID)) // so that each thing is read from its top
	defer imgui.PopID()
	scroll("examined", r, v.height, func(r ui.Rect) {
		top := r
		slot := placed(cutLeft(&top, slotSide+10), topLeft, size(slotSide, slotSide))
		paintWell(slot, false)
		picture := itemIcon(&e.Item)
		picture.base = e.Icon
		h.paintIcon(slot.Inset(px(2)), picture, e.Name)
		v.prose.paint(top.Min)
		r.Min.Y += v.head
		drawFacts(&r, e)
		h.drawItemSpells(&r, e)
	})
}

func (v *examination) drawInscribing(h *HUD, r ui.Rect) {
	e := &h.now.Examined
	cutTop(&r, 8)
	if !v.pen.writing {
		if button("Inscribe", cutRight(&r, 100), ordinary, "Writes on it, for anyone who examines it to read") {
			v.pen.begin(e.Inscription)
		}
	} else if text, done := v.pen.draw(h, r, play.MaxWriting); done {
		h.run("inscribe %v with %s", e.ID, play.QuoteText(text))
	}
}

func toned(t play.Tone) ui.Color {
	return map[play.Tone]ui.Color{play.Better: ui.Good, play.Worse: ui.Bad, 0: ink}[t]
}

// The marks of a figure that is better, and worse, than what is worn.
var verdictGlyphs = map[play.Tone]glyph{play.Better: {{3, 11, 8, 5, 13, 11}}, play.Worse: {{3, 5, 8, 11, 13, 5}}}

func drawFacts(r *ui.Rect, e *play.Examined) {
	for i, fact := range e.Facts {
		if startsGroup(e.Facts, i) {
			row := paintGroup(r, fact.Group)
			if i == 0 && e.Rival != "" {
				tiny.write(cutRight(&row, rivalWidth-4), flushRight, faded, "Worn: "+e.Rival)
			}
		}
		row := cutTop(r, factPitch)
		if imgui.IsRectVisibleVec2(row.Min, row.Max) {
			drawFact(row, fact, e.Rival != "", i%2 == 0)
		}
	}
}

// paintGroup takes a heading off the top of an area, and returns its line.
func paintGroup(r *ui.Rect, title string) ui.Rect {
	row := cutTop(r, groupPitch)
	cutTop(&row, 6)
	cutLeft(&row, 4)
	cutRight(&row, 4)
	label.write(row, flushLeft, gold, title)
	return row
}

func drawFact(row ui.Rect, fact play.Fact, compared, striped bool) {
	if striped {
		ui.Fill(row, ink.Alpha(0.04), 3)
	}
	if imgui.IsWindowHovered() && row.Contains(imgui.MousePos()) {
		card(fact.Label, factInFull(fact), "")
	}
	cutLeft(&row, 4)
	cutRight(&row, 4)
	if compared {
		small.write(cutRight(&row, rivalWidth-20), flushRight, faded, fact.Rival)
		mark := cutRight(&row, 20)
		verdictGlyphs[fact.Against].paint(mark, 12, toned(fact.Against))
		if fact.Against != 0 {
			ui.NameArea(fmt.Sprint(fact.Label, " against ", fact.Against), mark)
		}
	}
	small.write(cutLeft(&row, small.width(fact.Label)+8), flushLeft, faded, fact.Label)
	label.write(row, flushRight, toned(fact.Tone), fact.Value)
}

// factInFull says in words what the row has in colours, and what it may have cut short.
func factInFull(fact play.Fact) string {
	lines := []string{fact.Value}
	switch {
	case fact.Value == "":
		lines[0] = "It has none."
	case fact.Group == play.Needs && fact.Tone == play.Worse:
		lines = append(lines, "You do not meet this.")
	case fact.Tone != 0:
		lines = append(lines, map[play.Tone]string{play.Better: "A spell has improved this.", play.Worse: "A spell has spoilt this."}[fact.Tone])
	}
	if fact.Rival != "" {
		lines = append(lines, "What you wear: "+fact.Rival)
	}
	return strings.Join(lines, "\n")
}

func (h *HUD) drawItemSpells(r *ui.Rect, e *play.Examined) {
	for i := range e.Spells {
		if title := spellsHeading(e, i); title != "" {
			paintGroup(r, title)
		}
		row, spell := cutTop(r, spellPitch), &e.Spells[i]
		if !imgui.IsRectVisibleVec2(row.Min, row.Max) {
			continue
		}
		h.paintSpell(row, spell, ink, spell.Description)
		if imgui.IsWindowHovered() && row.Contains(imgui.MousePos()) {
			card(spell.Name, spell.Description, "")
		}
	}
}
