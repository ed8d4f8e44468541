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
		Name: "barber", New: func() view { return barber{} }, Order: 74,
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
		step := func(id, caption string, by int) {
			if captioned(id+s.Name, caption, cutRight(&row, 36).Inset(px(2)), ordinary.onlyIf(s.Count > 1), "") {
				h.run("barber %s %d", s.Name, (s.Chosen-1+by+s.Count)%s.Count+1)
			}
		}
		step("next ", "›", 1)
		plain.write(cutRight(&row, 72), centred, ink, fmt.Sprintf("%d of %d", s.Chosen, s.Count))
		step("previous ", "‹", -1)
		if picture := placed(cutRight(&row, 40), middle, size(28, 28)); s.Icon != 0 {
			h.paintIcon(picture, icon{base: s.Icon}, s.Label)
		}
		plain.write(row, flushLeft, ink, s.Label)
	})
}
