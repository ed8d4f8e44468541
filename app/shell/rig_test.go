package shell

import (
	"image"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/app/home"
	"portalscope/app/host"
	"portalscope/app/shell/internal/lobby"
	"portalscope/panels/ui"
	"portalscope/panels/ui/uitest"
	"portalscope/world/kit/slice"
	"portalscope/world/sample/sampletest"
)

// rig is the whole workbench on the sample world, with no window and no GL.
type rig struct {
	*uitest.Screen
	*gui
	t          testing.TB
	out, notes strings.Builder
}

func testOptions(t testing.TB) Options {
	dats := sampletest.Dir(t)
	t.Setenv("PORTALSCOPE_HOME", t.TempDir()) // the host keeps its recordings there
	return Options{World: host.World{Dats: dats}, Folders: home.Find()}
}

// newRig returns once the player stands in the world.
func newRig(t testing.TB, options Options) *rig {
	r := startRig(t, options)
	r.until("the login", r.standing)
	return r
}

func startRig(t testing.TB, options Options) *rig {
	r := &rig{Screen: uitest.Open(t), t: t}
	options.Out, options.Notes = &r.out, &r.notes
	var err error
	if r.gui, err = newGUI(options); err != nil {
		t.Fatal(err)
	}
	r.tour.made = true
	r.Image = func(_ image.Image, size imgui.Vec2) { imgui.Dummy(size) }
	r.hud.paint = func(*imgui.DrawList, image.Image, ui.Rect) {}
	r.Frame = func() {
		r.changeWorld()
		r.frame()
	}
	t.Cleanup(func() {
		r.docks.save()
		r.closeWorld()
		r.plugins.set.Close()
		if strings.Contains(r.notes.String(), "panel failed") {
			t.Error(r.notes.String())
		}
	})
	return r
}

func (r *rig) changeWorld() {
	if r.worlds.leaving {
		r.worlds.leaving = false
		r.closeWorld()
	}
	if r.worlds.wanted == nil {
		return
	}
	options := *r.worlds.wanted
	options.Settings.Cover = frame.StyleNone // frames follow the clock here, and the cover takes a second
	r.worlds.wanted = nil
	r.closeWorld()
	if options.Recording != "" { // the window shows its progress meanwhile, and no docks
		r.worlds.progress = new(lobby.Progress)
		r.frame()
		r.frame()
		r.worlds.progress = nil
	}
	o := startOpening(r.t.Context(), options)
	if <-o.done; o.err == nil {
		r.attach(o.host, nil, "no driver")
	} else if err := r.worlds.couldNotOpen(o.err); err != nil {
		r.t.Fatal(err)
	}
}

func (r *rig) closeWorld() {
	if h := r.detach(); h != nil {
		h.Close()
	}
}

func (r *rig) now() *frame.Snapshot { return r.host.Latest() }

func (r *rig) standing() bool {
	return r.host != nil && r.now().Login.Stage == frame.InWorld && !r.now().Teleport.InTransit && r.docks.settled()
}

func (r *rig) until(what string, done func() bool) {
	r.t.Helper()
	for deadline := time.Now().Add(20 * time.Second); !done(); r.Frames(1) {
		if time.Now().After(deadline) {
			r.t.Fatalf("gave up waiting for %s; the console has:\n%s", what, r.consoleText())
		}
		time.Sleep(2 * time.Millisecond)
	}
}

// do gives lines, and waits for the layout to settle.
func (r *rig) do(lines ...string) {
	r.t.Helper()
	for _, line := range lines {
		r.Run(line)
		r.Frames(2)
		r.until(line, r.docks.settled)
	}
}

// enter types a line as a user does.
func (r *rig) enter(line string) {
	r.Press(imgui.KeyEnter)
	r.until("the entry", func() bool { return r.console.active || r.Has("typing") })
	r.Type(line)
	r.Press(imgui.KeyEnter)
}

// textOf is what a part of the window shows when it is drawn by itself.
func (r *rig) textOf(draw func()) string {
	defer func(whole func()) { r.Frame = whole }(r.Frame)
	r.Window(1600, 900, draw)
	return r.Text()
}

func (r *rig) consoleText() string {
	return strings.Join(slice.Map(r.news.lines, func(l *consoleLine) string { return l.text }), "\n")
}

func (r *rig) hears(text string) {
	r.t.Helper()
	r.until(text, func() bool { return strings.Contains(r.consoleText(), text) })
}

func (r *rig) visible() (shown []string) {
	for _, w := range r.docks.windows {
		if w.visible {
			shown = append(shown, w.name)
		}
	}
	slices.Sort(shown)
	return shown
}

func key(k imgui.Key, down bool) { imgui.CurrentIO().AddKeyEvent(k, down) }
