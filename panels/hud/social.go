package hud

import (
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/app/play"
	"portalscope/net/msg"
	"portalscope/panels/ui"
	"portalscope/world/kit/slice"
)

func init() {
	register(kind{
		Name: "social", New: func() view { return new(social) }, Order: 35, Place: onRight,
		Pages: []Page{
			fellowshipTab: {"fellowship", "f4", "Fellowship"}, allegianceTab: {"allegiance", "f3", "Allegiance"},
			friendsTab: {"friends", "", "Friends"}, squelchesTab: {"squelches", "", "Squelched players"},
		},
		Button: "Fellowship, allegiance and friends",
		Glyph: glyph{
			{6, 2, 8, 3, 8.5, 5, 7.5, 7, 6, 7.5, 4.5, 7, 3.5, 5, 4, 3, 6, 2}, {1, 14.5, 1.5, 11.5, 4, 9.5, 8, 9.5, 10.5, 11.5, 11, 14.5},
			{11, 2.5, 12.5, 4, 12.5, 6, 11, 7.5}, {12.5, 10, 14.5, 11.5, 15, 14.5},
		},
	})
}

const (
	fellowshipTab = iota
	allegianceTab
	friendsTab
	squelchesTab
)

// personPitch is the height of a row that names a player, before scaling.
const personPitch = 28

// social is the pane about other players, and what is being typed into it.
type social struct {
	tab        int
	fellowship fellowshipPage
	allegiance allegiancePage
	friend     string
	nuisance   string
}

func (v *social) frontTab() *int { return &v.tab }
func (v *social) forget()        { *v = social{} }

func (v *social) measure(h *HUD) (string, imgui.Vec2) {
	title := ""
	switch v.tab {
	case fellowshipTab:
		title = h.now.Fellowship.Name
	case allegianceTab:
		title = h.now.Allegiance.Name
	}
	if title == "" {
		title = "Other players"
	}
	return title, ui.V(paneWidth(), px(380))
}

func (v *social) draw(h *HUD, r ui.Rect) {
	tabs(cutTop(&r, 28), &v.tab, "Fellowship", "Allegiance", "Friends", "Squelches")
	cutTop(&r, 8)
	switch v.tab {
	case fellowshipTab:
		v.fellowship.draw(h, r)
	case allegianceTab:
		v.allegiance.draw(h, r)
	case friendsTab:
		h.drawFriends(r, &v.friend)
	case squelchesTab:
		h.drawSquelches(r, &v.nuisance)
	}
}

// reveal is the text that a handle stands for, as far as it may be shown.
func (h *HUD) reveal(handle string) string {
	if handle == "" {
		return ""
	}
	return h.c.Reveal(frame.Line{Text: handle, Private: true})
}

// submitted is a field with a button beside it. When either is used it empties the field, and gives what was there.
func (h *HUD) submitted(r ui.Rect, title, hint string, typed *string) (text string, ok bool) {
	text = strings.TrimSpace(*typed)
	clicked := button(title, cutRight(&r, 70), leading.onlyIf(text != ""), "")
	cutRight(&r, 4)
	if h.c.Masked {
		ui.Fill(r, well, 4)
		return "", false
	}
	imgui.SetCursorScreenPos(placed(r, middle, ui.V(r.Width(), imgui.FrameHeight())).Min)
	if entered := ui.Field(hint, hint, typed, r.Width()); text == "" || !entered && !clicked {
		return "", false
	}
	*typed = ""
	return text, true
}

var unquoter = strings.NewReplacer(`"`, "'", "“", "'", "”", "'")

// asArgument keeps any of a name from being read as a keyword or a comment.
func asArgument(name string) string { return `"` + unquoter.Replace(name) + `"` }

func (h *HUD) option(id msg.CharacterOption) play.Option {
	return slice.First(h.now.Options, func(o play.Option) bool { return o.ID == id })
}

// drawOptions takes a row off the foot of an area for each of some character options.
func (h *HUD) drawOptions(r *ui.Rect, ids ...msg.CharacterOption) {
	area := cutBottom(r, float32(len(ids)*optionPitch))
	for _, id := range ids {
		row := cutTop(&area, optionPitch)
		if o := h.option(id); o.Name != "" {
			drawOption(h, &o, row)
		}
	}
	cutBottom(r, 6)
}

// paintPresence is a dot that is full for one who is playing, and hollow otherwise. It returns the colour for the name.
func paintPresence(r ui.Rect, online bool) ui.Color {
	if online {
		imgui.WindowDrawList().AddCircleFilled(r.Centre(), px(4), ui.Good.U32())
		return ink
	}
	imgui.WindowDrawList().AddCircleV(r.Centre(), px(35)/10, faded.U32(), 0, px(1))
	return faded
}
