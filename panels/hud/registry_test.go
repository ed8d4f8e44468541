package hud

import (
	"slices"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/panels/ui"
)

// tally is a pane that no other file knows of.
type tally struct{ clicks int }

func (*tally) measure(*HUD) (string, imgui.Vec2) { return "Tally", size(200, 40) }
func (v *tally) forget()                         { v.clicks = 0 }

func (v *tally) draw(h *HUD, r ui.Rect) {
	if button("Count", r, ordinary, "") {
		v.clicks++
		h.run("print %d", v.clicks)
	}
}

func rigWithTally(t *testing.T) *rig {
	usual := slices.Clone(registry)
	t.Cleanup(func() { registry = usual })
	register(kind{
		Name: "tally", New: func() view { return new(tally) }, Order: 500,
		Pages: []Page{{"tally", "f7", "Tally"}}, Button: "Open the tally", SettingsTab: "Counting",
	})
	return newRig(t)
}

func TestARegisteredPaneHasItsWordButtonAndState(t *testing.T) {
	r := rigWithTally(t)
	r.lacks("tally pane")
	r.play("hud tally")
	r.click("Count")
	r.play("dismiss")
	r.lacks("tally pane")
	r.click("Open the tally")
	r.click("Count")
	r.gave("print 1", "print 2")

	r.edit = func(s *frame.Snapshot) { s.Login.Stage = frame.Choosing }
	r.Frames(1)
	r.edit = nil
	r.lacks("tally pane")
	r.play("hud tally")
	r.click("Count")
	r.gave("print 1")
}

func TestARegisteredPaneFillsItsSettingsTab(t *testing.T) {
	r := rigWithTally(t)
	if tabs := SettingsTabs(); !slices.Contains(tabs, "Counting") {
		t.Errorf("the tabs are %q", tabs)
	}
	r.Window(600, 400, func() { r.hud.DrawSettingsTab(&r.context, "Counting") })
	r.click("Count")
	r.gave("print 1")

	r.context.Now = new(frame.Snapshot)
	r.Shows("Enter the world first.")
}
