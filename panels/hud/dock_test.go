package hud

import (
	"fmt"
	"slices"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/panels/ui"
)

// blank is a pane of a usual size with nothing in it.
type blank struct{}

func (blank) measure(*HUD) (string, imgui.Vec2) { return "Blank", size(290, 200) }
func (blank) draw(*HUD, ui.Rect)                {}

// rigWithButtons adds blank panes until the dock has a number of buttons, and at least eight of them.
func rigWithButtons(t *testing.T, buttons int) *rig {
	usual := slices.Clone(registry)
	t.Cleanup(func() { registry = usual })
	for _, k := range usual {
		if k.Button != "" {
			buttons--
		}
	}
	for i := range max(buttons, 8) {
		name := fmt.Sprint("blank", i)
		register(kind{Name: name, New: func() view { return blank{} }, Order: 950, Button: name, Pages: []Page{{Name: name}}})
	}
	return newRig(t)
}

func TestEveryButtonIsInReachAtAnySize(t *testing.T) {
	r := rigWithButtons(t, 24)
	for _, screen := range []imgui.Vec2{{X: 1920, Y: 1080}, {X: 1280, Y: 720}, {X: 900, Y: 600}, {X: 640, Y: 360}} {
		r.resize(screen.X, screen.Y)
		dock, bar := r.Find("dock"), r.Find("quick bar")
		if dock.Overlaps(bar) || bar.Max.Y < dock.Max.Y {
			t.Errorf("in %v the dock at %v pushes the quick bar to %v", screen, dock, bar)
		}
		r.sees("Inventory", "Menu")
		if r.Has("More") {
			r.click("More")
		}
		for _, k := range registry {
			if k.Button == "" {
				continue
			}
			if button := r.Find(k.Button); within(button, r.context.Area) != button {
				t.Errorf("in %v the button %s is at %v", screen, k.Button, button)
			}
		}
		r.click("blank7")
		r.sees("blank7 pane")
		r.lacks("drawer")
		r.play("dismiss")
	}
}

func TestPanesFillThePictureBeforeTheyHideEachOther(t *testing.T) {
	r := rigWithButtons(t, 0)
	r.resize(1280, 800)
	var areas []ui.Rect
	for i := range 8 {
		r.play(fmt.Sprint("hud blank", i))
		area := r.Find(fmt.Sprintf("blank%d pane", i))
		if slices.ContainsFunc(areas, area.Overlaps) {
			t.Errorf("pane %d, at %v, hides one of %v", i, area, areas)
		}
		areas = append(areas, area)
	}
}

func TestWithNoRoomLeftTitlesStayInView(t *testing.T) {
	r := rigWithButtons(t, 0)
	r.resize(640, 400)
	r.play("hud blank0\nhud blank1\nhud blank2\nhud blank3")
	front := r.Find("blank3 pane")
	for i := range 3 {
		if title := r.Find(fmt.Sprint("move blank", i)); title.Overlaps(front) {
			t.Errorf("the title at %v is under %v", title, front)
		}
	}
}

func TestAButtonRaisesACoveredPaneBeforeItClosesIt(t *testing.T) {
	r := newRig(t)
	r.play("hud menu")
	r.play("hud options")
	r.click("Menu")
	if front := r.hud.frontPane(); front.Name != menuPane {
		t.Errorf("the %s pane is in front", front.Name)
	}
	r.click("Menu")
	r.lacks("menu pane")
}
