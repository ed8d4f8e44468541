package hud

import (
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/panels/ui"
	"portalscope/world"
)

func init() {
	register(kind{
		Name: "barber", New: func() view { return barber{} }, Order: 74, Place: onRight, // away from the face
		Subject: func(now *frame.Snapshot) world.ObjectID {
			if now.Barber.Open {
				return now.Player.ID
			}
			return 0
		},
	})
}

const stylePitch = 30

type barber struct{}

func (barber) measure(h *HUD) (string, imgui.Vec2) {
	return "Barber", ui.V(paneWidth(), px(float32(stylePitch*len(h.now.Barber.Styles)+58)))
}

func (barber) draw(h *HUD, r ui.Rect) {
	foot, styles := cutBottom(&r, 28), h.now.Barber.Styles
	if button("Keep these looks", column(foot, 0, 2), leading, "") {
		h.run("barber done")
	}
	if button("Cancel", column(foot, 1, 2), ordinary, "") {
		h.run("shut barber")
	}
	small.write(cutBottom(&r, 30), flushLeft, faded, "Swing the camera round to see your face.")
	rows("styles", r, len(styles), px(stylePitch), func(i int, row ui.Rect) {
		s := styles[i]
		step := func(id string, arrow glyph, by int) {
			area := cutRight(&row, 36).Inset(px(2))
			t := press(id+s.Name, area, "")
			arrow.paint(area, 14, ordinary.onlyIf(s.Count > 1).paint(area, t))
			if t.Clicked {
				h.run("barber %s %d", s.Name, (s.Chosen-1+by+s.Count)%s.Count+1)
			}
		}
		step("next ", glyph{{5.5, 3, 10.5, 8, 5.5, 13}}, 1)
		plain.write(cutRight(&row, 72), centred, ink, fmt.Sprintf("%d of %d", s.Chosen, s.Count))
		step("previous ", glyph{{10.5, 3, 5.5, 8, 10.5, 13}}, -1)
		if picture := placed(cutRight(&row, 40), middle, size(28, 28)); s.Icon != 0 {
			h.paintIcon(picture, icon{base: s.Icon}, s.Label)
		}
		plain.write(row, flushLeft, ink, s.Label)
	})
}
