package hud

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/play"
	"portalscope/net/msg"
	"portalscope/panels/ui"
)

func init() {
	register(kind{
		Name: "house", New: func() view { return new(house) }, Order: 72,
		Pages:  []Page{{"house", "", "House"}, guestsTab: {"guests", "", "The house's guests"}},
		Button: "House", Glyph: glyph{{1, 8, 8, 1.5, 15, 8}, {3, 6.5, 3, 14.5, 13, 14.5, 13, 6.5}, {6.5, 14.5, 6.5, 9.5, 9.5, 9.5, 9.5, 14.5}},
	})
}

const guestsTab, guestPitch = 1, 30

// house is how the player's own is being looked after.
type house struct {
	tab   int
	asked bool // the server, whether there is one
	name  string
}

func (v *house) frontTab() *int { return &v.tab }
func (v *house) forget()        { *v = house{} }

func (*house) measure(h *HUD) (string, imgui.Vec2) {
	return "Your " + cmp.Or(h.now.House.Kind, "house"), ui.V(paneWidth(), px(270))
}

func (v *house) draw(h *HUD, r ui.Rect) {
	if !v.asked && !h.c.Replaying {
		v.asked = true
		h.run("house")
	}
	if !h.now.House.Owned {
		h.drawHouseless(r)
		return
	}
	tabs(cutTop(&r, 28), &v.tab, "House", "Guests")
	cutTop(&r, 8)
	if v.tab == guestsTab {
		v.drawGuests(h, r)
	} else {
		h.drawOwnHouse(r)
	}
}

func (h *HUD) drawHouseless(r ui.Rect) {
	if !h.now.House.Known {
		nothing(r, "The server has not said whether you have one.")
		return
	}
	buttons := cutBottom(&r, 28)
	label.write(cutBottom(&r, 24), flushLeft, faded, "List those for sale")
	plain.paragraph(&r, ink, "You have no house. To buy one, use the crystal that stands by it, with the price in your packs.")
	for i, kind := range msg.HouseKinds[msg.Cottage:] {
		if button(capital(kind), column(buttons, i, 4), ordinary, "") {
			h.run("say /house available %s", kind)
		}
	}
}

func capital(word string) string { return strings.TrimSuffix(play.Sentence(word), ".") }

func day(unix int64) string { return time.Unix(unix, 0).Format("2 January 2006") }

func (h *HUD) drawOwnHouse(r ui.Rect) {
	own := &h.now.House
	last := cutBottom(&r, 28)
	cutBottom(&r, 4)
	hooks := cutBottom(&r, 28)
	cutBottom(&r, 8)
	if button("Go home", column(last, 0, 2), leading, "Recalls to the house") {
		h.run("say /house recall")
	}
	if button("Abandon…", column(last, 1, 2), ordinary, "") {
		h.askToConfirm("Abandon", "Give up your "+own.Kind+", and lose all that is in it? That cannot be undone.", "house abandon")
	}
	if button("Show hooks", column(hooks, 0, 2), ordinary, "Lets you hang things up, and take them down") {
		h.run("say /house hooks on")
	}
	if button("Hide hooks", column(hooks, 1, 2), ordinary, "Hides the empty ones, and lets what hangs on the others be used") {
		h.run("say /house hooks off")
	}
	fact := func(name, value string) {
		line := cutTop(&r, 22)
		small.write(line, flushLeft, faded, name)
		plain.write(line, flushRight, ink, value)
	}
	if place := own.Position.MapText(1); place != "" {
		fact("Stands at", place)
	} else {
		fact("Stands in", own.Cell.String())
	}
	fact("Bought", day(own.Bought))
	fact("This period ends", day(own.RentDue))
	line := cutTop(&r, 30)
	label.write(line, flushLeft, gold, "Rent")
	if own.RentPaid {
		small.write(line, flushRight, ui.Good, "Paid")
	} else {
		small.write(line, flushRight, ui.Warn, "Pay it at the house's crystal")
	}
	drawCosts("rent", r, own.Rent)
}

func (v *house) drawGuests(h *HUD, r ui.Rect) {
	guests := &h.now.Guests
	order := func(on bool, ifOn, ifOff string) {
		if on {
			h.run("say /house %s", ifOn)
		} else {
			h.run("say /house %s", ifOff)
		}
	}
	switches := cutTop(&r, 28)
	if button("Open to all", column(switches, 0, 3), leadingIf(guests.Open), "Anyone may come in") {
		order(guests.Open, "close", "open")
	}
	if button("Allegiance", column(switches, 1, 3), leadingIf(guests.Allegiance), "All of your allegiance are guests") {
		order(guests.Allegiance, "guest remove_allegiance", "guest add_allegiance")
	}
	if button("Their storage", column(switches, 2, 3), leadingIf(guests.AllegianceStorage), "All of your allegiance may open the chests") {
		order(guests.AllegianceStorage, "storage remove_allegiance", "storage add_allegiance")
	}
	cutTop(&r, 6)
	if button("Put all visitors out", cutBottom(&r, 28), ordinary, "") {
		h.run("say /house boot_all")
	}
	cutBottom(&r, 4)
	if name, ok := h.submitted(cutBottom(&r, 28), "Invite", "A character's name", &v.name); ok {
		h.run("say /house guest add %s", name)
	}
	cutBottom(&r, 6)
	if guests.Count == 0 {
		nothing(r, "You have no guests.")
	}
	rows("guests", r, guests.Count, px(guestPitch), func(i int, row ui.Rect) {
		guest := guests.List[i]
		name := h.reveal(guest.Name)
		if button("Remove", cutRight(&row, 70).Inset(px(2)), ordinary, "") {
			h.run("say /house guest remove %s", name)
		}
		if button("Storage", cutRight(&row, 70).Inset(px(2)), leadingIf(guest.Storage), "May open the chests") {
			order(guest.Storage, "storage remove "+name, "storage add "+name)
		}
		plain.write(row, flushLeft, ink, name)
	})
}

const costPitch = 24

// drawCosts lists what is asked, and how far it is paid or could be.
func drawCosts(id string, r ui.Rect, costs []play.Cost) {
	rows(id, r, len(costs), px(costPitch), func(i int, row ui.Rect) {
		c, color := costs[i], ink
		state := "you have " + grouped(c.Have)
		switch {
		case c.Owed() == 0:
			state, color = "paid", ui.Good
		case c.Paid > 0:
			state = fmt.Sprintf("%s paid; %s", grouped(c.Paid), state)
		}
		if c.Have < c.Owed() {
			color = ui.Bad
		}
		small.write(cutRight(&row, small.width(state)), flushRight, color, state)
		plain.write(row, flushLeft, ink, grouped(c.Amount)+" "+c.Name)
	})
}
