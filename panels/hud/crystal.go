package hud

import (
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/app/play"
	"portalscope/panels/ui"
	"portalscope/world"
	"portalscope/world/kit/slice"
)

func init() {
	register(kind{
		Name: "crystal", New: func() view { return crystal{} }, Order: 73,
		Subject: func(now *frame.Snapshot) world.ObjectID { return now.House.Crystal },
	})
}

// crystal is where a house is bought and paid for.
type crystal struct{}

func (crystal) measure(h *HUD) (string, imgui.Vec2) {
	const mostRows = 4
	t := &h.now.House.Terms
	height := 24 + 26 + costPitch*min(len(t.Rent), mostRows) + 36
	if !t.Taken {
		height += 20*len(t.Demands) + 26 + costPitch*min(len(t.Price), mostRows)
	}
	return t.Name, ui.V(paneWidth(), px(float32(height)))
}

func (crystal) draw(h *HUD, r ui.Rect) {
	t, foot := &h.now.House.Terms, cutBottom(&r, 28)
	cutBottom(&r, 8)
	if t.Taken {
		plain.write(cutTop(&r, 24), flushLeft, ink, "This "+t.Kind+" belongs to "+h.now.House.Owner+".")
		label.write(cutTop(&r, 26), flushLeft, gold, "Rent for this period")
		drawCosts("rent", r, t.Rent)
		payable := slices.ContainsFunc(t.Rent, func(c play.Cost) bool { return c.Owed() > 0 && c.Have > 0 })
		if button("Pay rent…", foot, leading.onlyIf(payable), "Pays as much as you have") {
			h.askToConfirm("Pay", "Pay "+bill(t.Rent, "towards the rent of "+h.now.House.Owner+"'s "+t.Kind), "house rent")
		}
		return
	}
	if t.ForSale {
		plain.write(cutTop(&r, 24), flushLeft, ink, "This "+t.Kind+" is for sale.")
	} else {
		plain.write(cutTop(&r, 24), flushLeft, faded, "This "+t.Kind+" is not for sale.")
	}
	for _, demand := range t.Demands {
		small.write(cutTop(&r, 20), flushLeft, faded, "The buyer must be: "+strings.ToLower(demand))
	}
	label.write(cutTop(&r, 26), flushLeft, gold, "Price")
	drawCosts("price", cutTop(&r, float32(costPitch*min(len(t.Price), 4))), t.Price)
	label.write(cutTop(&r, 26), flushLeft, gold, "Rent for each period")
	drawCosts("rent", r, t.Rent)
	affordable := !slices.ContainsFunc(t.Price, func(c play.Cost) bool { return c.Have < c.Owed() })
	if button("Buy…", foot, leading.onlyIf(t.ForSale && affordable && !h.now.House.Owned), "An account may own one house") {
		h.askToConfirm("Buy", "Pay "+bill(t.Price, "for this "+t.Kind), "house buy")
	}
}

// bill ends the question whether to pay what can be paid of some costs.
func bill(costs []play.Cost, purpose string) string {
	paid := slice.Filter(costs, func(c play.Cost) bool { return min(c.Owed(), c.Have) > 0 })
	parts := slice.Map(paid, func(c play.Cost) string { return grouped(min(c.Owed(), c.Have)) + " " + c.Name })
	if len(parts) == 0 {
		parts = []string{"nothing"}
	}
	text := strings.Join(parts, ", ") + " " + purpose + "?"
	if slices.ContainsFunc(paid, func(c play.Cost) bool { return c.InNotes }) {
		text += " Trade notes will be taken, and no change given."
	}
	return text
}
