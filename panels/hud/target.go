package hud

import (
	"fmt"

	"portalscope/net/msg"
	"portalscope/panels/ui"
	"portalscope/world/entity"
)

// drawTarget shows the selection at the top, between the vitals and the radar if there is room.
func (h *HUD) drawTarget(room, vitals ui.Rect, radarLeft float32) {
	target := &h.now.Target
	if target.ID == 0 {
		return
	}
	height := float32(66)
	if target.HasHealth || target.HasMana {
		height += 16
	}
	area := placed(room, ui.V(0.5, 0), size(264, height))
	if gap := (ui.Rect{Min: ui.V(vitals.Max.X+px(8), room.Min.Y), Max: ui.V(radarLeft-px(8), room.Max.Y)}); area.Min.X < gap.Min.X {
		area = placed(gap, topLeft, ui.V(max(min(area.Width(), gap.Width()), px(150)), area.Height()))
	}
	color, verb, line := ink, "Use", "use"
	o := h.now.Entities.Find(target.ID)
	isPlayer := o != nil && o.Flags&msg.IsPlayer != 0
	switch {
	case (target.Attackable || isPlayer) && holdsCaster(h.now):
		verb, line = "Cast", StrikeLine(h.now)
	case target.Attackable:
		verb, line = "Attack", StrikeLine(h.now)
	case target.ID == h.now.Player.ID:
		verb, line = "Equipment", "hud equipment"
	case isPlayer:
		verb, line = "Trade", "trade"
	case target.Creature:
		verb = "Talk"
	}
	plate("target", area, func() {
		r := area.Inset(px(9))
		title := cutTop(&r, 18)
		if o != nil && o.Status == entity.Present && o.Holder == 0 {
			color = TintIn(h.now, o)
			small.write(cutRight(&title, 42), flushRight, faded, fmt.Sprintf("%.0f m", target.Distance))
		}
		strong.write(title, flushLeft, color, target.Name)
		ui.NameArea("target "+target.Name, title)
		if target.HasHealth {
			cutTop(&r, 4)
			bar := cutTop(&r, 12)
			paintBar(bar, red, target.Health)
			tiny.write(bar, centred, ui.White, fmt.Sprintf("%.0f%%", 100*target.Health))
		} else if target.HasMana {
			cutTop(&r, 4)
			bar := cutTop(&r, 12)
			paintBar(bar, blue, target.Mana)
			tiny.write(bar, centred, ui.White, fmt.Sprintf("Mana %.0f%%", 100*target.Mana))
		}
		row, keyLine := cutBottom(&r, 23), line
		if line == "use" {
			keyLine = "interact"
		}
		who, buttons := h.selectedPerson(), 2
		if who.id != 0 {
			buttons++
			if button("More…", column(row, 2, buttons), ordinary, "Recruit, swear, befriend, squelch and the rest") {
				h.openPersonMenu(who)
			}
		}
		if button(verb, column(row, 0, buttons), leading, h.withKey(verb, keyLine)) {
			h.c.Run(line)
		}
		if button("Examine", column(row, 1, buttons), ordinary, h.withKey("Examine", "examine")) {
			h.c.Run("examine")
		}
	})
}
