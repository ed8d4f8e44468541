package shell

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/layouts"
	"portalscope/panels/ui"
	"portalscope/world/kit/slice"
)

func TestEveryLayoutShowsItsFrontPanelsAroundTheViewport(t *testing.T) {
	r := newRig(t, testOptions(t))
	for _, layout := range slices.Concat(layouts.All(), layouts.All()) {
		for _, name := range layout.Panels() {
			if w, err := r.docks.find(name); err != nil || w.name != name {
				t.Errorf("%s names %q: %v", layout.Name, name, err)
			}
		}
		r.do("layout " + layout.Name)
		fronts := slices.Sorted(slices.Values(slice.Map(layout.Docks, func(d layouts.Dock) string { return d.Panels[0] })))
		if !layout.Bare && !slices.Equal(r.visible(), fronts) {
			t.Errorf("%s shows %q, want %q", layout.Name, r.visible(), fronts)
		}
		if share := r.view.area.Width() * r.view.area.Height() / (1600 * 900); share < 0.15 || layout.Bare != (share == 1) {
			t.Errorf("in %s the viewport is %v", layout.Name, r.view.area)
		}
	}
}

func TestTheDefaultLayoutShowsTheFivePanelsWhole(t *testing.T) {
	r := newRig(t, testOptions(t))
	for _, screen := range []struct{ width, height, scale float32 }{{1600, 900, 1}, {1280, 720, compactScale}, {3200, 1800, 2}} {
		imgui.CurrentIO().SetDisplaySize(ui.V(screen.width, screen.height))
		ui.SetScale(screen.scale)
		r.do("", "")
		for _, name := range []string{"Streaming", "Teleport", "Cells", "Portal flood", "Hydration"} {
			w := imgui.InternalFindWindowByName(name)
			if !slices.Contains(r.visible(), name) || w.ScrollMax() != (imgui.Vec2{}) {
				t.Errorf("at %v, %s is hidden or overflows by %v", screen, name, w.ScrollMax())
			}
		}
	}
}

func TestOneKeyHidesTheWorkbenchAndBringsItBack(t *testing.T) {
	r := newRig(t, testOptions(t))
	r.do("panel faults", "close cells")
	area, shown := r.view.area, r.visible()
	r.Press(imgui.ModCtrl, imgui.KeyGraveAccent)
	if r.do(""); r.view.area.Width() != 1600 {
		t.Errorf("the world is %v", r.view.area)
	}
	r.Press(imgui.ModCtrl, imgui.KeyGraveAccent)
	if r.do(""); r.view.area != area || !slices.Equal(r.visible(), shown) {
		t.Errorf("%v and %q came back as %v and %q", area, shown, r.view.area, r.visible())
	}
}

func TestChangesToALayoutAreKeptUntilItIsReset(t *testing.T) {
	options := testOptions(t)
	path := filepath.Join(options.Folders.Layouts(), "teleport.layout")
	var built, dragged ui.Rect
	t.Run("untouched", func(t *testing.T) {
		r := newRig(t, options)
		built = r.view.area
		r.Click("world")
		imgui.CurrentIO().SetDisplaySize(ui.V(1280, 720))
		r.do("")
	})
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
		t.Fatalf("a click and a resize count as changes: %v", err)
	}
	drag := func(t *testing.T) {
		r, io := newRig(t, options), imgui.CurrentIO()
		for i, x := range []float32{built.Min.X - 1, built.Min.X + 99} {
			io.AddMousePosEvent(x, 300)
			r.Frames(10)
			io.AddMouseButtonEvent(0, i == 0)
			r.Frames(4)
		}
		if dragged = r.view.area; dragged.Min.X != built.Min.X+100 {
			t.Fatalf("the drag moved the viewport from %v to %v", built, dragged)
		}
	}
	t.Run("drag", drag)
	t.Run("a script sees the built-in one", func(t *testing.T) {
		scripted := options
		scripted.Script = writeScript(t, "layout reset\nclose cells\nlayout player\nlayout teleport\nkeep hold off\nbind l quit\nprint 1")
		before, _ := os.ReadDir(options.Folders.Config)
		r := startRig(t, scripted)
		r.until("the script", func() bool { return r.out.Len() > 0 && r.docks.settled() })
		if left, _ := os.ReadDir(options.Folders.Config); len(left) != len(before) || r.commands.finished {
			t.Errorf("it left %v, or closed the window", left)
		}
		if r.do("layout reset"); r.view.area != built {
			t.Errorf("the viewport is %v, want %v", r.view.area, built)
		}
	})
	t.Run("restore and reset", func(t *testing.T) {
		r := newRig(t, options)
		if r.view.area != dragged {
			t.Errorf("the viewport is %v, want %v", r.view.area, dragged)
		}
		r.Click("Layout")
		r.Click("Reset this layout")
		if r.do(""); r.view.area != built {
			t.Errorf("after the reset it is %v, want %v", r.view.area, built)
		}
	})
	t.Run("drag again", drag)
	t.Run("cut short", func(t *testing.T) {
		data, _ := os.ReadFile(path)
		if err := os.WriteFile(path, data[:len(data)*9/10], 0o644); err != nil {
			t.Fatal(err)
		}
		r := newRig(t, options)
		if r.view.area != built || !strings.Contains(r.notes.String(), "teleport.layout.damaged-1") || len(r.news.toasts) != 1 {
			t.Errorf("the viewport is %v, and the notes are %q", r.view.area, r.notes.String())
		}
	})
}

func writeScript(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), "script.txt")
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestSettingsAreKeptForTheUserAndNotForAScript(t *testing.T) {
	options := testOptions(t)
	t.Run("change", func(t *testing.T) {
		r := newRig(t, options)
		r.do("settings engine")
		r.Click("##hold")
		if r.do("layout player"); r.now().Settings.Hold {
			t.Error("the hold is still on")
		}
	})
	for script, usual := range map[string]bool{"": false, writeScript(t, "quit"): true} {
		options.Script = script
		b, err := newGUI(options)
		if err != nil || b.worlds.opened.Settings.Hold != usual || b.docks.layout.Bare == usual {
			t.Errorf("with the script %q: %v, %+v, %s", script, err, b.worlds.opened.Settings, b.docks.layout.Name)
		}
	}
}
