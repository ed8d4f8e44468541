package hud

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/panels/ui"
)

// How far down the picture the fixtures reach, before scaling.
const belowVitals, belowRadar = 136, 180

// within moves an area, by as little as it can, into another.
func within(r, bounds ui.Rect) ui.Rect {
	extent := r.Max.Sub(r.Min)
	x, y := min(r.Min.X, bounds.Max.X-extent.X), min(r.Min.Y, bounds.Max.Y-extent.Y)
	return ui.RectAt(whole(ui.V(max(x, bounds.Min.X), max(y, bounds.Min.Y))), extent)
}

// overlap is the number of pixels that two areas share.
func overlap(a, b ui.Rect) float32 {
	return max(min(a.Max.X, b.Max.X)-max(a.Min.X, b.Min.X), 0) * max(min(a.Max.Y, b.Max.Y)-max(a.Min.Y, b.Min.Y), 0)
}

// placeOf is where the player last put a pane, or else a free place.
func (h *HUD) placeOf(p *pane, extent imgui.Vec2) ui.Rect {
	if !p.moved {
		return h.freePlace(p, extent)
	}
	const half = 0.5 // rounds to the nearest pixel
	picture := h.c.Area
	return ui.RectAt(picture.Min.Add(ui.V(p.share.X*picture.Width()+half, p.share.Y*picture.Height()+half)), extent)
}

func (h *HUD) move(p *pane, to ui.Rect) {
	corner := to.Min.Sub(h.c.Area.Min)
	p.area, p.moved, p.share = to, true, ui.V(corner.X/h.c.Area.Width(), corner.Y/h.c.Area.Height())
}

// freePlace is the place nearest a pane's own side of the picture where it hides no other.
// With none left it is the one that hides the least, and if it can, no title.
func (h *HUD) freePlace(p *pane, extent imgui.Vec2) ui.Rect {
	picture := h.c.Area.Inset(px(12))
	room := picture
	foot := cutBottom(&room, footHeight-12)
	if p.Place == inMiddle {
		return within(placed(room, middle, extent), picture)
	}
	pivot, below := topLeft, px(belowVitals)
	if p.Place == onRight {
		pivot, below = topRight, px(belowRadar)
	}
	home := placed(room, pivot, extent)
	home = within(ui.RectAt(home.Min.Add(ui.V(0, below)), extent), room)

	var others []ui.Rect
	xs, ys := []float32{home.Min.X, room.Min.X, room.Max.X}, []float32{home.Min.Y}
	for _, other := range h.panes {
		if r := other.area; other.shown && other != p {
			others = append(others, r)
			xs = append(xs, r.Max.X+px(8), r.Min.X-px(8)-extent.X, r.Min.X+px(titleHeight))
			ys = append(ys, r.Max.Y+px(8), r.Min.Y+px(titleHeight))
		}
	}
	// A narrow picture has no room to spare beside the vitals.
	var vitals ui.Rect
	if !h.narrow() {
		vitals = h.vitals
	}
	if vitals.Overlaps(home) {
		xs = append(xs, vitals.Max.X+px(8))
	}
	if h.roster.Overlaps(home) {
		xs, ys = append(xs, h.roster.Max.X+px(8)), append(ys, h.roster.Max.Y+px(8))
	}
	if h.bar.Overlaps(home) {
		ys = append(ys, h.bar.Min.Y-extent.Y)
	}
	weigh := func(r ui.Rect) float32 {
		fixtures := overlap(r, foot) + overlap(r, vitals) + overlap(r, h.roster) + overlap(r, h.bar)
		return hiddenBy(r, others) + fixtures + detour(home, r)
	}
	best, least := home, weigh(home)
	for _, y := range ys {
		for _, x := range xs {
			r := within(ui.RectAt(ui.V(x, y), extent), picture)
			if cost := weigh(r); cost < least {
				best, least = r, cost
			}
		}
	}
	return best
}

// hiddenBy weighs what an area would hide of others. A title counts for more, since a pane is raised and moved by it.
func hiddenBy(r ui.Rect, others []ui.Rect) (cost float32) {
	const titleWeight = 20
	for _, other := range others {
		cost += overlap(r, other) + titleWeight*overlap(r, cutTop(&other, titleHeight))
	}
	return cost
}

// detour is less than a pixel hidden, and so only chooses among places that hide the same.
func detour(home, r ui.Rect) float32 {
	const longest = 1 << 15
	way := r.Min.Sub(home.Min)
	return (max(way.X, -way.X) + max(way.Y, -way.Y)) / longest
}

// isCovered reports whether a pane is shown, and another lies over it.
func (h *HUD) isCovered(p *pane) bool {
	over := func(other *pane) bool { return other.shown && other.rank > p.rank && other.area.Overlaps(p.area) }
	return p.shown && slices.ContainsFunc(h.panes, over)
}
