package hud

import (
	"testing"

	"portalscope/panels/ui"
)

func TestCardsMakeWayForPanes(t *testing.T) {
	r := newRig(t)
	r.context.Cards = []Card{{"One", []CardRow{{Label: "Go", Line: "face 90"}}}, {"Two", []CardRow{{Label: "Text"}}}}
	r.Frames(3)
	usual := r.Find("fold One")

	r.play("hud inventory")
	packs, one, two := r.Find("inventory pane"), r.Find("fold One"), r.Find("fold Two")
	if !usual.Overlaps(packs) || one.Overlaps(packs) || two.Overlaps(packs) || one.Min.X != two.Min.X {
		t.Errorf("the cards are at %v and %v, and the pane at %v", one, two, packs)
	}
	r.click("Go")
	r.gave("face 90")
	if r.play("hud inventory"); r.Find("fold One") != usual {
		t.Errorf("the card has come back to %v, and not %v", r.Find("fold One"), usual)
	}

	r.play("hud inventory")
	r.point(one.Centre())
	r.button(true)
	r.point(one.Centre().Sub(ui.V(100, 0)))
	r.button(false)
	if r.play("hud inventory"); r.Find("fold One").Min != one.Min.Sub(ui.V(100, 0)) {
		t.Errorf("dragged 100 to the left of %v, it is at %v", one, r.Find("fold One"))
	}
}
