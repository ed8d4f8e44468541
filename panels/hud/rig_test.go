package hud

import (
	"image"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/app/host"
	"portalscope/app/play"
	"portalscope/app/script"
	"portalscope/panels/ui"
	"portalscope/panels/ui/uitest"
	"portalscope/world/sample/sampletest"
)

// rig is the HUD, with no GL, on a client that plays in the sandbox. Game time passes only in play and settle.
type rig struct {
	*uitest.Screen
	hud     HUD
	context Context
	ran     []string
	painted int // pictures, in the last frame
	// edit changes what the HUD is shown. Its lines are then only checked, and not given.
	edit func(*frame.Snapshot)

	t       testing.TB
	host    *host.Host
	table   *script.Table
	console *script.Console
}

var testHands = frame.Hands{Viewport: frame.Size{Width: 1280, Height: 720}}

func newRig(t testing.TB) *rig {
	settings := frame.DefaultSettings()
	settings.NearRadius, settings.FarRadius = 1, 1
	h, err := host.Open(t.Context(), host.Options{World: host.World{Dats: sampletest.Dir(t)}, Settings: settings})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { h.Close() })
	r := &rig{Screen: uitest.Open(t), t: t, host: h}
	words := r.hud.Words(func(line string) (script.Action, error) { return r.table.Parse(line) })
	selectWord := script.Word{Name: "select", Parse: func(string) (script.Action, error) {
		return func(*script.Session) (script.Wait, error) { return nil, nil }, nil
	}}
	r.table = script.NewTable(append(words, selectWord)...)
	r.console = &script.Console{Table: r.table, Session: &script.Session{Host: h, Out: io.Discard}}
	r.context = Context{
		Run: r.run, Reveal: h.Reveal, KeyFor: func(string) string { return "" }, Icon: h.Library().Set().Image,
		Paint:   func(*imgui.DrawList, image.Image, ui.Rect) { r.painted++ },
		Library: h.Library(), Places: h.Places(), Explored: Explored{},
		Commands: []string{"/lifestone", "/loc", "/tell"}, Menu: []MenuEntry{{"Log off", "logoff"}},
	}
	r.resize(1280, 720)
	r.Frame = r.frame
	r.play("")
	return r
}

func (r *rig) resize(width, height float32) {
	imgui.CurrentIO().SetDisplaySize(ui.V(width, height))
	r.context.Area = ui.RectAt(ui.V(0, 0), ui.V(width, height))
}

func (r *rig) frame() {
	imgui.NewFrame()
	defer imgui.Render()
	now := *r.host.Latest()
	if r.edit != nil {
		r.edit(&now)
	}
	r.context.Now, r.painted = &now, 0
	ui.Overlay("##hud world", r.context.Area, imgui.WindowFlagsNoBringToFrontOnFocus, func() {
		imgui.InvisibleButton("world", r.context.Area.Max)
		r.hud.Draw(&r.context)
	})
}

func (r *rig) run(line string) {
	r.ran = append(r.ran, line)
	_, err := r.table.Parse(line)
	if r.edit == nil {
		err = r.console.Run(line)
	}
	if err != nil {
		r.t.Errorf("%s: %v", line, err)
	}
}

func (r *rig) step() {
	r.host.Step(host.FrameTime, testHands)
	for _, err := range r.console.Advance() {
		r.t.Error(err)
	}
}

// play runs a script to its end.
func (r *rig) play(lines string) *frame.Snapshot {
	r.t.Helper()
	s, err := r.table.Read("test", strings.NewReader(lines))
	if err != nil {
		r.t.Fatal(err)
	}
	for runner := s.Start(r.console.Session); ; r.step() {
		if done, err := runner.Advance(); err != nil {
			r.t.Fatalf("%v; the HUD gave %q", err, r.ran)
		} else if done {
			r.Frames(3)
			return r.host.Latest()
		}
	}
}

// settle lets the game carry out what the HUD has asked for, and then checks an expression.
func (r *rig) settle(expression string) *frame.Snapshot {
	r.t.Helper()
	return r.play("step 2\nwait !action.busy\nwait " + expression)
}

func (r *rig) gave(want ...string) {
	r.t.Helper()
	if !slices.Equal(r.ran, want) {
		r.t.Errorf("the HUD gave %q, want %q", r.ran, want)
	}
	r.ran = nil
}

func (r *rig) sees(names ...string) {
	r.t.Helper()
	for _, name := range names {
		r.Find(name)
	}
}

func (r *rig) lacks(names ...string) {
	r.t.Helper()
	r.Frames(3)
	for _, name := range names {
		if r.Has(name) {
			r.t.Errorf("%q is shown", name)
		}
	}
}

// click waits first, so that it is never the second of a double click.
func (r *rig) click(name string) {
	r.t.Helper()
	r.Frames(20)
	r.Click(name)
}

func (r *rig) doubleClick(name string) {
	r.t.Helper()
	at := r.Find(name).Centre()
	r.Frames(20)
	r.ClickAt(at, imgui.MouseButtonLeft)
	r.ClickAt(at, imgui.MouseButtonLeft)
}

func (r *rig) choose(item, choice string) {
	r.t.Helper()
	r.ClickAt(r.Find(item).Centre(), imgui.MouseButtonRight)
	r.click(choice)
}

func (r *rig) point(at imgui.Vec2) {
	imgui.CurrentIO().AddMousePosEvent(at.X, at.Y)
	r.Frames(2)
}

func (r *rig) button(down bool) {
	imgui.CurrentIO().AddMouseButtonEvent(int32(imgui.MouseButtonLeft), down)
	r.Frames(2)
}

func (r *rig) pickUp(name string) {
	r.t.Helper()
	at := r.Find(name).Centre()
	r.Frames(20)
	r.point(at)
	r.button(true)
	r.point(at.Add(ui.V(12, 0)))
}

// theWorld is a place to drag to.
const theWorld = ""

func (r *rig) drag(from, to string) {
	r.t.Helper()
	r.pickUp(from)
	if to == theWorld {
		r.point(ui.V(450, 300))
	} else {
		r.point(r.Find(to).Centre())
	}
	r.button(false)
}

// stacks lists the sizes of the stacks of a name in a pack.
func stacks(pack play.Pack, name string) (counts []int) {
	for _, item := range pack.Items {
		if item.Name == name {
			counts = append(counts, item.Count)
		}
	}
	return counts
}
