package hud

import (
	"fmt"
	"math"
	"slices"

	"portalscope/app/play"
	"portalscope/panels/ui"
)

// barSlots is the length of a row of the action bar: one slot for each digit key.
const barSlots = 9

func (h *HUD) atWar() bool   { return h.now.Combat.Mode != "" && h.now.Combat.Mode != play.Peace }
func (h *HUD) casting() bool { return h.now.Combat.Mode == play.Sorcery }

func actionBarWidth() float32 { return (barSlots+1)*slotPitch() + px(16) }

// drawActionBar stacks up from the bottom: the quick bar, what the combat mode needs, and the
// jump. It returns the area of all but the jump, which comes and goes too quickly to make room for.
func (h *HUD) drawActionBar(room, dock ui.Rect) ui.Rect {
	width := actionBarWidth()
	all := placed(room, bottomMiddle, ui.V(width, 0))
	if left := dock.Min.X - px(8) - width; left < room.Min.X {
		all = placed(ui.Rect{Min: room.Min, Max: ui.V(room.Max.X, dock.Min.Y-px(6))}, bottomMiddle, ui.V(width, 0))
	} else if left < all.Min.X {
		all.Min.X, all.Max.X = left, left+width
	}
	stack := func(id string, height float32, draw func(r ui.Rect)) {
		area := ui.RectAt(ui.V(all.Min.X, all.Min.Y-height-px(12)), ui.V(width, height+px(12)))
		plate(id, area, func() { draw(area.Inset(px(6))) })
		all.Min.Y = area.Min.Y - px(5)
	}
	if !h.c.Quiet || h.atWar() {
		quick, lines := h.now.Inventory.Quick, float32(1)
		filled := slices.ContainsFunc(quick[min(barSlots, len(quick)):], func(item play.Item) bool { return item.ID != 0 })
		if filled || h.drag.item.ID != 0 {
			lines = 2
		}
		stack("quick bar", lines*slotPitch()+px(5), func(r ui.Rect) { h.drawQuickBar(r, int(lines)) })
	}
	switch {
	case h.casting() || h.pane(bookPane).wanted:
		stack("spell bar", px(slotSide+barTabs), h.drawSpellBar)
	case h.atWar():
		stack("attack bar", px(26), h.drawAttackBar)
	}
	if power := h.now.Player.Power; power > 0 {
		bar := ui.RectAt(ui.V(all.Centre().X-px(90), all.Min.Y-px(20)), size(180, 14))
		paintBar(bar, amber, power)
		tiny.write(bar, centred, ui.White, "Jump")
	}
	return all
}

func (h *HUD) drawQuickBar(r ui.Rect, lines int) {
	character := &h.now.Character
	experience, share := cutBottom(&r, 5), fraction(character.Experience-character.LevelBegan, character.NextLevel-character.LevelBegan)
	paintBar(experience, violet, share)
	press("experience", experience.Inset(-px(2)), toNextLevel(character))

	stance, look := slotAt(r, 0, lines-1), leadingIf(h.atWar())
	t := press("Combat", stance, h.withKey("Changes between peace and combat", "combat"))
	symbols := map[play.Mode]glyph{play.Peace: swordGlyph, play.Melee: swordGlyph, play.Missile: bowGlyph, play.Sorcery: starGlyph}
	if symbols[h.now.Combat.Mode].paint(stance, 20, look.paint(stance, t)); t.Clicked {
		h.run("combat")
	}
	cutLeft(&r, 6)
	for i, item := range h.now.Inventory.Quick[:min(lines*barSlots, len(h.now.Inventory.Quick))] {
		slot := slotAt(r, 1+i%barSlots, lines-1-i/barSlots)
		h.drawSlot(fmt.Sprint("quick ", i+1), slot, &item, source{holder: onQuickBar, slot: i + 1})
		if item.WornAt != 0 {
			ui.Fill(placed(slot.Inset(px(3)), topRight, size(5, 5)), ui.Good, 3)
		}
		if i >= barSlots {
			paintKey(slot, h.c.KeyFor(fmt.Sprint("quick ", i+1)))
		} else if !h.casting() {
			paintKey(slot, h.c.KeyFor(fmt.Sprint("hotkey ", i+1)))
		}
		if h.droppingUnless(slot, h.refusalOfQuickBar()) {
			h.run("quick %d %v", i+1, h.takeDragged().item.ID)
		}
	}
}

func toNextLevel(c *play.Character) string {
	if c.NextLevel == 0 {
		return grouped(c.Experience) + " experience"
	}
	return fmt.Sprintf("%s experience to level %d", grouped(max(c.NextLevel-c.Experience, 0)), c.Level+1)
}

func paintKey(slot ui.Rect, key string) {
	r := slot.Inset(px(3))
	tiny.write(cutTop(&r, 10), flushLeft, ink.Alpha(0.8), key)
}

// powerStep is what the slider rounds to, so that a drag gives few lines.
const powerStep = 0.05

func (h *HUD) drawAttackBar(r ui.Rect) {
	combat := &h.now.Combat
	heights := cutRight(&r, 176)
	for i, height := range []struct {
		title string
		play.Height
	}{{"Low", play.Low}, {"Medium", play.Medium}, {"High", play.High}} {
		line := "strike " + string(height.Height)
		if button(height.title, column(heights, i, 3), leadingIf(combat.Height == height.Height), h.withKey("Attacks at this height", line)) {
			h.c.Run(line)
		}
	}
	cutRight(&r, 10)
	track, measure := placed(r, middle, ui.V(r.Width()-px(4), px(18))), "Power"
	if combat.Mode == play.Missile {
		measure = "Accuracy"
	}
	share, held := slide("power", track, "Drag to trade speed for "+measure)
	if power := float32(math.Round(float64(share/powerStep))) * powerStep; held && max(power-combat.Power, combat.Power-power) > powerStep/2 {
		h.run("aim %.2f", power)
	}
	paintBar(track, red.Mix(amber, 0.45), combat.Charge)
	paintThumb(track, combat.Power)
	cutLeft(&track, 8)
	cutRight(&track, 8)
	small.write(track, flushLeft, ink, "Speed")
	small.write(track, flushRight, ink, measure)
}
