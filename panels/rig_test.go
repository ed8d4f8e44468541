package panels

import (
	"image"
	"strings"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/app/home"
	"portalscope/app/host"
	"portalscope/app/script"
	"portalscope/panels/ui/uitest"
	"portalscope/render"
	"portalscope/world/sample/sampletest"
)

// rig is one panel, with no GL, on a client that plays in the sandbox on the sample world.
// Game time passes only in Play. Its Screen reads the panel's text and clicks its widgets.
type rig struct {
	*uitest.Screen
	Host    *host.Host
	Set     *Set
	Context Context  // of the last frame drawn
	Ran     []string // the lines that the panel has given
	Out     strings.Builder

	t       testing.TB
	table   *script.Table
	session *script.Session
}

var testHands = frame.Hands{Viewport: frame.Size{Width: 880, Height: 540}}

// newRig shows a panel, with the player standing at the start.
func newRig(t testing.TB, panel string) *rig {
	r := newOfflineRig(t, panel)
	r.Play("")
	return r
}

// newOfflineRig shows a panel before the first frame, when there is nothing to show.
func newOfflineRig(t testing.TB, panel string) *rig { return newRigOn(t, panel, sampletest.Dir(t)) }

// newRigOn is newOfflineRig on a folder of DAT files.
func newRigOn(t testing.TB, panel, dats string) *rig {
	h, err := host.Open(t.Context(), host.Options{World: host.World{Dats: dats}, Settings: frame.DefaultSettings(), Lint: true})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { h.Close() })
	r := &rig{Screen: uitest.Open(t), Host: h, Set: NewSet(), t: t}
	r.table, r.session = script.NewTable(r.Set.Words()...), &script.Session{Host: h, Out: &r.Out}
	r.Context = Context{
		Host: h, Zones: h.Zones(), Folders: home.Folders{Config: t.TempDir()}, Run: r.run,
		Image:  func(_ image.Image, size imgui.Vec2) { imgui.Dummy(size) },
		Failed: func(sentence string, stack []byte) { t.Errorf("%s\n%s", sentence, stack) },
	}
	r.Show(panel)
	return r
}

// Show changes the panel.
func (r *rig) Show(panel string) {
	p := r.panel(panel)
	r.Window(900, 880, func() { r.draw(p) })
}

func (r *rig) panel(name string) *Panel {
	for _, p := range r.Set.All() {
		if p.Name == name {
			return p
		}
	}
	r.t.Fatalf("there is no panel %q", name)
	return nil
}

func (r *rig) draw(p *Panel) {
	c := &r.Context
	c.Now, c.History = r.Host.Shown(), r.Host.History()
	c.Messages = r.Host.FileMessages()
	view := &c.Now.View
	c.Viewport = Viewport{Scene: render.Scene{Camera: view.Camera, Flood: view.Flood, Resident: view.Blocks, Figures: view.Figures, Player: view.Player}}
	r.Set.Begin(c)
	p.Draw(c)
}

// run starts a panel's line. The words that the window adds are only noted.
func (r *rig) run(line string) {
	r.Ran = append(r.Ran, line)
	if word, _, _ := strings.Cut(line, " "); word == "show" || word == "keep" || word == "panel" || word == "layout" || word == "replay" {
		return
	}
	if err := (&script.Console{Table: r.table, Session: r.session}).Run(line); err != nil {
		r.t.Errorf("%s: %v", line, err)
	}
}

// Play runs a script to its end, and returns the frame that is then shown.
func (r *rig) Play(lines string) *frame.Snapshot {
	r.t.Helper()
	s, err := r.table.Read("test", strings.NewReader(lines))
	if err != nil {
		r.t.Fatal(err)
	}
	for runner := s.Start(r.session); ; r.Host.Step(host.FrameTime, testHands) {
		if done, err := runner.Advance(); err != nil {
			r.t.Fatal(err)
		} else if done {
			return r.Host.Shown()
		}
	}
}

// PlayFromHere is Play for lines that start in a transit or a pause, where a script would first wait.
func (r *rig) PlayFromHere(lines string) *frame.Snapshot {
	r.t.Helper()
	if r.Host.Latest().Frame == 0 {
		r.Play("")
	}
	for line := range strings.Lines(lines) {
		action, err := r.table.Parse(line)
		var wait script.Wait
		if action != nil && err == nil {
			wait, err = action(r.session)
		}
		for done := wait == nil; !done && err == nil; {
			if done, err = wait(r.Host.Latest()); !done {
				r.Host.Step(host.FrameTime, testHands)
			}
		}
		if err != nil {
			r.t.Fatalf("%s: %v", line, err)
		}
	}
	return r.Host.Shown()
}

// Visit teleports to one of the sample world's places.
func (r *rig) Visit(place string) *frame.Snapshot {
	r.t.Helper()
	return r.Play("teleport " + sampletest.Place(r.t, place).String() + "\narrive")
}

// LastLine is the newest line that the panel has given.
func (r *rig) LastLine() string {
	if len(r.Ran) == 0 {
		return ""
	}
	return r.Ran[len(r.Ran)-1]
}
