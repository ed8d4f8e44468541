package hud

import (
	"math"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/panels/ui"
)

// Card is the small pane of a plug-in.
type Card struct {
	Title string
	Rows  []CardRow
}

// CardRow is a text. With a Value it is a pair, with IsBar a gauge, and with a Line a button that gives it.
type CardRow struct {
	Label, Value, Line string
	IsBar              bool
	Share              float32
}

// cardPlace is how the player has arranged a card.
type cardPlace struct {
	folded bool
	moved  imgui.Vec2 // from its usual place
	held   bool       // by its title
}

const (
	cardWidth   = 216
	cardPadding = 8
	cardTitle   = 26
	cardButtons = 3 // in one row
)

// drawCards stacks the cards under the radar, or beside a pane that would hide them. A click on a title folds one, and a drag moves it.
func (h *HUD) drawCards() {
	if h.c.Masked { // a plug-in may show what it has read in a tell
		return
	}
	if h.cards == nil {
		h.cards = map[string]cardPlace{}
	}
	whole := h.c.Area.Inset(px(12))
	room := whole
	room.Min.Y += px(180)
	aboveFoot := whole
	cutBottom(&aboveFoot, footHeight-12)
	var stayed []ui.Rect // the cards that are in their own places
	var taken []ui.Rect  // by the open panes, and by the cards that have made way for them
	for _, p := range h.panes {
		if p.shown && p.wanted {
			taken = append(taken, p.area)
		}
	}
	for _, c := range h.c.Cards {
		place, height := h.cards[c.Title], px(cardTitle)
		if !place.folded {
			height += px(cardPadding) + layOutCard(c.Rows, ui.RectAt(ui.V(0, 0), size(cardWidth-2*cardPadding, 0)), func(int, ui.Rect) {})
		}
		extent := ui.V(px(cardWidth), min(height, whole.Height()))
		if room.Height() < extent.Y+px(footHeight) && room.Min.Y > whole.Min.Y+px(180) {
			room.Min.Y, room.Max.X = whole.Min.Y+px(180), room.Max.X-extent.X-px(8)
		}
		usual := placed(room, topRight, extent)
		room.Min.Y = usual.Max.Y + px(8)
		area := within(ui.RectAt(usual.Min.Add(place.moved), extent), whole)
		if !place.held && slices.ContainsFunc(taken, area.Overlaps) {
			area = clearOf(area, slices.Concat(taken, stayed), aboveFoot)
			taken = append(taken, area)
		} else {
			stayed = append(stayed, area)
		}
		plate("card "+c.Title, area, func() { h.drawCard(c, area, usual.Min, &place) })
		h.cards[c.Title] = place
	}
}

// clearOf moves an area sideways or down, by as little as takes it off some others. With no room for that, it stays.
func clearOf(r ui.Rect, others []ui.Rect, bounds ui.Rect) ui.Rect {
	xs, ys := []float32{r.Min.X}, []float32{r.Min.Y}
	for _, other := range others {
		xs = append(xs, other.Min.X-px(8)-r.Width(), other.Max.X+px(8))
		ys = append(ys, max(other.Max.Y+px(8), r.Min.Y))
	}
	best, least := r, float32(math.MaxFloat32)
	for _, y := range ys {
		for _, x := range xs {
			there := within(ui.RectAt(ui.V(x, y), r.Max.Sub(r.Min)), bounds)
			if way := detour(r, there); way < least && !slices.ContainsFunc(others, there.Overlaps) {
				best, least = there, way
			}
		}
	}
	return best
}

func (h *HUD) drawCard(c Card, r ui.Rect, usual imgui.Vec2, place *cardPlace) {
	title := cutTop(&r, cardTitle)
	t := press("fold "+c.Title, title, "A plug-in's pane. Click to fold it, or drag it")
	dragged := imgui.CurrentIO().MouseDragMaxDistanceSqr()[imgui.MouseButtonLeft] > px(4)*px(4)
	if place.held = t.Held && dragged; place.held {
		place.moved = title.Min.Sub(usual).Add(imgui.CurrentIO().MouseDelta())
	}
	cutLeft(&title, cardPadding)
	strong.write(title, flushLeft, gold, c.Title)
	if !place.folded {
		rule(r)
		r.Min.X, r.Max.X = r.Min.X+px(cardPadding), r.Max.X-px(cardPadding)
		layOutCard(c.Rows, r, func(i int, area ui.Rect) { h.drawCardRow(c.Rows[i], area) })
	}
	place.folded = place.folded != (t.Clicked && !dragged)
}

// layOutCard gives each row its area, and returns the height of all. Buttons that follow each other share a row.
func layOutCard(rows []CardRow, r ui.Rect, use func(i int, area ui.Rect)) float32 {
	top := r.Min.Y
	cutTop(&r, 2)
	for i := 0; i < len(rows); {
		cutTop(&r, 4)
		buttons := 0
		for buttons < cardButtons && i+buttons < len(rows) && rows[i+buttons].Line != "" {
			buttons++
		}
		switch row := rows[i]; {
		case buttons > 0:
			strip := cutTop(&r, 24)
			for n := range buttons {
				use(i+n, column(strip, n, buttons))
			}
		case row.IsBar:
			use(i, cutTop(&r, 18))
		case row.Value != "":
			use(i, cutTop(&r, 16))
		default:
			use(i, cutTop(&r, max(small.height(r.Width(), row.Label)/px(1), 4)))
		}
		i += max(buttons, 1)
	}
	return r.Min.Y - top
}

func (h *HUD) drawCardRow(row CardRow, r ui.Rect) {
	switch {
	case row.Line != "":
		imgui.PushIDStr(row.Line)
		if button(row.Label, r, ordinary, "") {
			h.c.Run(row.Line)
		}
		imgui.PopID()
	case row.IsBar:
		paintBar(r, blue, row.Share)
		cutLeft(&r, 5)
		cutRight(&r, 5)
		writePair(r, ink, row)
	case row.Value != "":
		writePair(r, faded, row)
	default:
		small.paragraph(&r, ink, row.Label)
	}
}

func writePair(r ui.Rect, labelColor ui.Color, row CardRow) {
	label.write(cutRight(&r, min(label.width(row.Value), cardWidth/2)), flushRight, ink, row.Value)
	small.write(r, flushLeft, labelColor, row.Label)
}
