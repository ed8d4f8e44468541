package hud

import (
	"fmt"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/play"
	"portalscope/panels/ui"
)

// narrow reports whether the picture is too small for the HUD's usual sizes.
func (h *HUD) narrow() bool { return h.c.Area.Width() < px(860) }

// drawVitals returns the area of its plate.
func (h *HUD) drawVitals(room ui.Rect) ui.Rect {
	v, character, width := &h.now.Vitals, &h.now.Character, float32(236)
	if h.narrow() {
		width = 184
	}
	area := placed(room, topLeft, size(width, 94))
	plate("vitals", area, func() {
		if press("yourself", area, h.withKey("Click to select yourself", "target me")).Clicked {
			h.run("target me")
		}
		r := area.Inset(px(9))
		title := cutTop(&r, 18)
		level := fmt.Sprint("Level ", character.Level)
		small.write(cutRight(&title, small.width(level)+6), flushRight, gold, level)
		strong.write(title, flushLeft, ink, h.now.Login.Character)
		cutTop(&r, 2)
		for _, vital := range []struct {
			name      string
			color     ui.Color
			has, most int
		}{{"Health", red, v.Health, v.MaxHealth}, {"Stamina", amber, v.Stamina, v.MaxStamina}, {"Mana", blue, v.Mana, v.MaxMana}} {
			cutTop(&r, 3)
			bar := cutTop(&r, 16)
			paintBar(bar, vital.color, fraction(vital.has, vital.most))
			cutLeft(&bar, 6)
			cutRight(&bar, 6)
			small.write(bar, flushLeft, ui.White, vital.name)
			label.write(bar, flushRight, ui.White, fmt.Sprintf("%d / %d", vital.has, vital.most))
		}
	})
	h.drawEnchantments(ui.RectAt(ui.V(area.Min.X, area.Max.Y+px(6)), ui.V(area.Width(), px(26))))
	return area
}

// belowEnchantments is how far under the vitals the next fixture stands.
func (h *HUD) belowEnchantments() float32 {
	if len(h.now.Magic.Enchantments) > 0 {
		return px(38)
	}
	return px(6)
}

// runningOut is the time left at which an enchantment is marked.
const runningOut = 30 * time.Second

// drawEnchantments is a row of icons, the harmful ones first. A buffed character has a
// hundred, so the last icon stands for the rest.
func (h *HUD) drawEnchantments(row ui.Rect) {
	var active []*play.Enchantment
	for _, beneficial := range []bool{false, true} {
		for i := range h.now.Magic.Enchantments {
			if e := &h.now.Magic.Enchantments[i]; !e.Surpassed && e.Beneficial == beneficial {
				active = append(active, e)
			}
		}
	}
	if len(active) == 0 {
		return
	}
	pitch := px(29)
	fit := min(int((row.Width()+px(3))/pitch), len(active))
	row.Max.X = row.Min.X + float32(fit)*pitch
	region("enchantments", row, unscrolled, func() {
		for i, e := range active[:fit] {
			r := ui.RectAt(row.Min.Add(ui.V(float32(i)*pitch, 0)), size(26, 26))
			t := press(fmt.Sprint("enchantment ", i+1), r, "")
			if ui.Fill(r, glass.Alpha(0.85), 4); t.Clicked {
				h.run("hud enchantments")
			}
			if i == fit-1 && fit < len(active) {
				tiny.write(r, centred, ink, fmt.Sprint("+", len(active)-i))
				continue
			}
			h.paintIcon(r.Inset(px(1)), icon{base: e.Icon}, e.Name)
			switch {
			case !e.Beneficial:
				stroke(r, red, 4)
			case e.Timed && h.now.Magic.Left(*e) < runningOut:
				stroke(r, amber, 4)
			}
			if t.Hovered {
				card(e.Name, e.Description, h.timeLeft(e))
			}
		}
	})
}

func (h *HUD) timeLeft(e *play.Enchantment) string {
	if !e.Timed {
		return "lasting"
	}
	return span(h.now.Magic.Left(*e)) + " left"
}

// drawDeath reddens the edges of the picture as health runs out, and says when it has.
func (h *HUD) drawDeath() {
	const low = 0.3
	area, v := h.c.Area, &h.now.Vitals
	share := fraction(v.Health, v.MaxHealth)
	if v.MaxHealth == 0 || share >= low {
		return
	}
	list, depth := imgui.WindowDrawList(), area.Width()/6
	edge, none := red.Mix(black, 0.4).Alpha(0.6*(1-share/low)).U32(), red.Mix(black, 0.4).Alpha(0).U32()
	list.AddRectFilledMultiColor(area.Min, ui.V(area.Min.X+depth, area.Max.Y), edge, none, none, edge)
	list.AddRectFilledMultiColor(ui.V(area.Max.X-depth, area.Min.Y), area.Max, none, edge, edge, none)
	if h.now.Character.Dead {
		ui.Fill(area, black.Alpha(0.4), 0)
		r := placed(area, ui.V(0.5, 0.36), ui.V(area.Width(), px(70)))
		banner.write(cutTop(&r, 46), centred, ink, "You have died")
		plain.write(r, centred, ink, "You will wake at your lifestone.")
	}
}
