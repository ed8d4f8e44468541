package hud

import (
	"fmt"

	"portalscope/app/play"
	"portalscope/net/msg"
	"portalscope/panels/ui"
	"portalscope/world/kit/slice"
)

// The heights of a fellow's row in the pane and under the vitals, before scaling.
const fellowPitch, rosterPitch = 44, 37

var (
	crownGlyph  = glyph{{2, 13, 1.5, 4, 5.5, 8, 8, 2.5, 10.5, 8, 14.5, 4, 14, 13, 2, 13}}
	vitalColors = [...]ui.Color{red, amber, blue}
)

// fellowshipPage is the name that a new fellowship is being given.
type fellowshipPage struct{ name string }

func (v *fellowshipPage) draw(h *HUD, r ui.Rect) {
	f := &h.now.Fellowship
	if f.Count == 0 {
		v.drawFounding(h, r)
		return
	}
	h.drawFellowshipButtons(&r)
	terms := cutTop(&r, 20)
	small.write(terms, flushRight, faded, sharing(f))
	small.write(terms, flushLeft, faded, ui.Count(f.Count, "member"))
	rows("fellows", r, len(f.Members), px(fellowPitch), func(i int, row ui.Rect) { h.drawFellow(row, &f.Members[i]) })
}

func sharing(f *play.Fellowship) string {
	switch {
	case !f.SharesXP:
		return "Experience is not shared"
	case f.EvenShare:
		return "Experience is shared evenly"
	}
	return "Experience is shared by level"
}

func (v *fellowshipPage) drawFounding(h *HUD, r ui.Rect) {
	if name, ok := h.submitted(cutBottom(&r, 28), "Create", "A name for the fellowship", &v.name); ok {
		h.run("fellowship create %s", asArgument(name))
	}
	cutBottom(&r, 4)
	h.drawOptions(&r, msg.OptionIgnoreFellowship, msg.OptionAcceptFellowship, msg.OptionShareExperience, msg.OptionShareLoot)
	plain.paragraph(&r, ink, "You are in no fellowship. Fellows see each other's vitals, talk with /f, and may share experience.")
	if h.option(msg.OptionIgnoreFellowship).On {
		cutTop(&r, 6)
		small.paragraph(&r, ui.Warn, "Nobody can invite you while you ignore requests.")
	}
}

func (h *HUD) leadsFellowship() bool {
	return h.now.Fellowship.Count > 0 && h.now.Fellowship.LeaderID == h.now.Player.ID
}

func (h *HUD) mayRecruit(who person) bool {
	f := &h.now.Fellowship
	return who.id != 0 && !f.Has(who.id) && (h.leadsFellowship() || f.Count > 0 && f.Open)
}

func (h *HUD) drawFellowshipButtons(r *ui.Rect) {
	f, leads, last := &h.now.Fellowship, h.leadsFellowship(), cutBottom(r, 28)
	if button("Anyone recruits", column(last, 0, 3), leadingIf(f.Open).onlyIf(leads), "Every member may invite, and not only the leader") {
		h.run("fellowship %s", map[bool]string{true: "close", false: "open"}[f.Open])
	}
	if button("Leave…", column(last, 1, 3), ordinary, "") {
		h.askToConfirm("Leave", "Leave the fellowship?", "fellowship leave")
	}
	if button("Disband…", column(last, 2, 3), ordinary.onlyIf(leads), "") {
		h.askToConfirm("Disband", "End the fellowship for all its members?", "fellowship disband")
	}
	cutBottom(r, 4)
	who, caption := h.selectedPerson(), "Select a player to recruit"
	switch {
	case h.mayRecruit(who):
		caption = "Recruit " + who.name
	case f.Locked:
		caption = "A quest has locked it to newcomers"
	case !leads && !f.Open:
		caption = "Only the leader may recruit"
	}
	if captioned("Recruit", caption, cutBottom(r, 28), leading.onlyIf(h.mayRecruit(who)), "") {
		h.run("recruit %v", who.id)
	}
	cutBottom(r, 6)
}

func (h *HUD) drawFellow(r ui.Rect, f *play.Fellow) {
	h.touchPerson("fellow", r, person{f.ID, f.Name})
	r = r.Inset(px(4))
	title, level := cutTop(&r, 18), fmt.Sprint("Level ", f.Level)
	if f.Level > 0 {
		small.write(cutRight(&title, small.width(level)+6), flushRight, gold, level)
	}
	h.writeFellow(title, strong, f)
	cutTop(&r, 2)
	for i, color := range vitalColors {
		bar := column(r, i, len(vitalColors))
		paintBar(bar, color, fraction(f.Current[i], f.Max[i]))
		if f.Max[i] > 0 {
			tiny.write(bar, centred, ui.White, fmt.Sprintf("%d / %d", f.Current[i], f.Max[i]))
		}
	}
}

// writeFellow is the name, with a crown for the leader. It is faded for one who is out of sight.
func (h *HUD) writeFellow(r ui.Rect, in face, f *play.Fellow) {
	if f.ID == h.now.Fellowship.LeaderID {
		crown := cutLeft(&r, in.size+4)
		ui.NameArea("crown of "+f.Name, crown)
		crownGlyph.paint(crown, in.size-2, gold)
	}
	color := ink
	if f.ID != h.now.Player.ID && !h.inSight(f.ID) {
		color = faded
	}
	in.write(r, flushLeft, color, f.Name)
}

// drawRoster keeps the other fellows' vitals in view, from the top of an area. A click on one selects it, to be healed.
// It returns its area.
func (h *HUD) drawRoster(room ui.Rect) ui.Rect {
	const padding, width = 4, 164
	others := slice.Filter(h.now.Fellowship.Members, func(f play.Fellow) bool { return f.ID != h.now.Player.ID })
	fit := min(max(int((room.Height()-2*px(padding))/px(rosterPitch)), 1), len(others))
	if fit == 0 {
		return ui.Rect{}
	}
	area := ui.RectAt(room.Min, ui.V(px(width), float32(fit)*px(rosterPitch)+2*px(padding)))
	plate("roster", area, func() {
		r := area.Inset(px(padding))
		for i := range fit {
			if row := cutTop(&r, rosterPitch); i < fit-1 || fit == len(others) {
				h.drawOnRoster(row, &others[i])
			} else if captioned("More fellows", fmt.Sprint(len(others)-i, " more fellows"), row.Inset(px(3)), ordinary, "") {
				h.run("hud fellowship")
			}
		}
	})
	return area
}

func (h *HUD) drawOnRoster(r ui.Rect, f *play.Fellow) {
	h.touchPerson("roster", r, person{f.ID, f.Name})
	r = r.Inset(px(3))
	title := cutTop(&r, 14)
	if health := fmt.Sprint(f.Current[0]); f.Max[0] > 0 {
		tiny.write(cutRight(&title, tiny.width(health)+4), flushRight, ink, health)
	}
	h.writeFellow(title, label, f)
	cutTop(&r, 1)
	paintBar(cutTop(&r, 9), red, fraction(f.Current[0], f.Max[0]))
	cutTop(&r, 1)
	for i, color := range vitalColors[1:] {
		paintBar(column(r, i, 2), color, fraction(f.Current[i+1], f.Max[i+1]))
	}
}
