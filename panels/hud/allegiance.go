package hud

import (
	"fmt"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/play"
	"portalscope/net/msg"
	"portalscope/panels/ui"
	"portalscope/world/kit/slice"
)

const headingPitch, treeIndent = 24, 14

// allegiancePage is what the server has been asked, and a message of the day that is being written.
type allegiancePage struct {
	drawnAt  int32  // ImGui's count of frames
	askedOf  string // the monarch of the allegiance whose officers were last asked for
	motd     string
	motdText prose
}

func (v *allegiancePage) draw(h *HUD, r ui.Rect) {
	a := &h.now.Allegiance
	v.ask(h)
	if a.Patron == "" {
		h.drawOathButton(cutBottom(&r, 28))
		cutBottom(&r, 4)
	}
	if a.Count == 0 {
		h.drawOptions(&r, msg.OptionIgnoreAllegiance)
		plain.paragraph(&r, ink, "You are in no allegiance. Swear to a patron, or accept a vassal: a vassal earns experience for the patron, and loses none.")
		return
	}
	if h.holdsOffice() {
		if text, ok := h.submitted(cutBottom(&r, 28), "Set", "A new message of the day", &v.motd); ok {
			h.run("say /motd set %s", text)
		}
		cutBottom(&r, 6)
	}
	top := cutTop(&r, 22)
	if button("Refresh", cutRight(&top, 64), ordinary, "Asks for the tree, the officers and the message of the day") {
		v.drawnAt, v.askedOf = 0, ""
	}
	small.write(top, flushLeft, faded, fmt.Sprintf("%s. You have rank %d and %s.", ui.Count(a.Count, "member"), a.Rank, ui.Count(a.Followers, "follower")))
	cutTop(&r, 2)
	v.drawSections(h, r)
}

// ask has the tree sent whenever the page opens. The rest is answered in chat, so it is asked for only once.
func (v *allegiancePage) ask(h *HUD) {
	a, opening := &h.now.Allegiance, v.drawnAt == 0 || imgui.FrameCount() > v.drawnAt+1
	v.drawnAt = imgui.FrameCount()
	if h.c.Replaying || a.Count == 0 {
		return
	}
	if opening {
		h.run("allegiance")
	}
	if v.askedOf != a.Monarch {
		v.askedOf = a.Monarch
		h.run("allegiance officers")
		h.run("allegiance motd")
	}
}

func (v *allegiancePage) drawSections(h *HUD, r ui.Rect) {
	a := &h.now.Allegiance
	v.motdText.layOut(h.reveal(a.Motd), r.Width()-px(11))
	height := px(headingPitch) + float32(len(a.Members))*px(personPitch)
	if a.Motd != "" {
		height += px(headingPitch) + v.motdText.height
	}
	if len(a.Officers) > 0 {
		height += px(headingPitch) + float32(len(a.Officers))*px(personPitch)
	}
	scroll("allegiance", r, height, func(r ui.Rect) {
		if a.Motd != "" {
			title := cutTop(&r, headingPitch)
			label.write(cutLeft(&title, 130), flushLeft, gold, "Message of the day")
			small.write(title, flushRight, faded, a.MotdBy)
			v.motdText.paint(r.Min)
			r.Min.Y += v.motdText.height
		}
		label.write(cutTop(&r, headingPitch), flushLeft, gold, "Your part of the tree")
		h.drawTree(&r)
		if len(a.Officers) > 0 {
			label.write(cutTop(&r, headingPitch), flushLeft, gold, "Officers")
		}
		for _, officer := range a.Officers {
			if row := cutTop(&r, personPitch); imgui.IsRectVisibleVec2(row.Min, row.Max) {
				h.drawOfficer(row, officer)
			}
		}
	})
}

// descent is the ties from the top of the tree down.
var descent = []play.Tie{play.Monarch, play.Another, play.Patron, play.Oneself, play.Vassal}

// drawTree sets each step of the descent further in, and joins it to the one above.
func (h *HUD) drawTree(r *ui.Rect) {
	var above imgui.Vec2 // the dot of the last member of the step above
	depth := 0
	for _, tie := range descent {
		step := slice.Filter(h.now.Allegiance.Members, func(m play.Member) bool { return m.Tie == tie })
		var dot imgui.Vec2
		for _, m := range step {
			row := cutTop(r, personPitch)
			dot = ui.V(row.Min.X+px(float32(depth*treeIndent+10)), row.Centre().Y)
			if !imgui.IsRectVisibleVec2(row.Min, row.Max) {
				continue
			}
			if depth > 0 {
				paintBranch(ui.V(above.X, dot.Y), dot.Sub(size(7, 0)))
			}
			h.drawMember(row, depth, m)
		}
		if len(step) == 0 {
			continue
		}
		if depth > 0 {
			paintBranch(above.Add(size(0, 7)), ui.V(above.X, dot.Y))
		}
		above, depth = dot, depth+1
	}
}

func paintBranch(from, to imgui.Vec2) {
	paintStrokes([]imgui.Vec2{from, to}, gold.Mix(glass, 0.6), px(1))
}

func (h *HUD) drawMember(r ui.Rect, depth int, m play.Member) {
	tie := string(m.Tie)
	if m.Tie == play.Oneself {
		tie = "you"
	}
	if h.touchPerson("member", r, person{m.ID, m.Name}).Hovered {
		card(m.Name, fmt.Sprintf("Level %d, rank %d\nHas passed up %s experience", m.Level, m.Rank, grouped(m.Tithed)), "Right-click for what you can do.")
	}
	cutLeft(&r, float32(depth*treeIndent))
	color, facts := paintPresence(cutLeft(&r, 20), m.Online), fmt.Sprintf("%s, level %d", tie, m.Level)
	cutRight(&r, 4)
	small.write(cutRight(&r, small.width(facts)+6), flushRight, faded, facts)
	plain.write(r, flushLeft, color, m.Name)
}

func (h *HUD) drawOfficer(r ui.Rect, officer play.Officer) {
	imgui.PushIDStr(officer.Name)
	defer imgui.PopID()
	if h.isMonarch() && button("Dismiss", cutRight(&r, 70).Inset(px(2)), ordinary, "They stay in the allegiance") {
		h.run("say /allegiance officer remove %s", officer.Name)
	}
	cutRight(&r, 4)
	cutLeft(&r, 6)
	small.write(cutRight(&r, min(small.width(officer.Title)+6, 110)), flushRight, faded, officer.Title)
	plain.write(r, flushLeft, ink, officer.Name)
}

func (h *HUD) isMonarch() bool {
	a := &h.now.Allegiance
	return a.Count > 0 && a.Patron == "" && play.SamePlayer(a.Monarch, h.now.Login.Character)
}

func (h *HUD) holdsOffice() bool {
	isMe := func(o play.Officer) bool { return play.SamePlayer(o.Name, h.now.Login.Character) }
	return h.isMonarch() || slices.ContainsFunc(h.now.Allegiance.Officers, isMe)
}

// tieTo is empty for one who is not next to the player in the tree.
func (h *HUD) tieTo(who person) play.Tie {
	return slice.First(h.now.Allegiance.Members, func(m play.Member) bool { return m.ID == who.id }).Tie
}

func (h *HUD) maySwearTo(who person) bool {
	return who.id != 0 && h.now.Allegiance.Patron == "" && h.tieTo(who) == ""
}

func (h *HUD) drawOathButton(r ui.Rect) {
	who, caption := h.selectedPerson(), "Select a player to swear to"
	if h.maySwearTo(who) {
		caption = "Swear to " + who.name + "…"
	}
	if captioned("Swear", caption, r, leading.onlyIf(h.maySwearTo(who)), "") {
		h.askToSwear(who)
	}
}

func (h *HUD) askToSwear(who person) {
	text := "Swear allegiance to " + who.name + "?"
	if followers := h.now.Allegiance.Followers; followers > 0 {
		text += " You would bring " + ui.Count(followers, "follower") + " with you."
	}
	h.askToConfirm("Swear allegiance", text, fmt.Sprint("swear ", who.id))
}
