package shell

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/app/host"
	"portalscope/app/internal/apptest"
	"portalscope/app/journal"
	"portalscope/net/msg"
	"portalscope/panels/ui"
	"portalscope/world/mangletest"
)

func TestAPanicInTheWindowsOwnPartsIsReportedOnce(t *testing.T) {
	r := newRig(t, testOptions(t))
	r.docks.add("Broken", "", func() {
		r.news.guard("Broken", func() {
			imgui.BeginChildStr("left open")
			ui.Guard(func() { imgui.BeginGroup() }, nil) // an inner guard must not make the outer forget
			panic("planted")
		})
	})
	r.do("panel Broken", "say still here")
	r.hears("still here")
	if n := strings.Count(r.consoleText(), "The Broken panel failed: planted"); n != 1 {
		t.Errorf("it is reported %d times", n)
	}
	r.notes.Reset()
}

// The rig fails the test if any panel panics.
func TestNonsenseInEveryPanel(t *testing.T) {
	p := apptest.Start(t)
	entered := p.Latest().Frame
	last := p.Run("step 60\nsay @telepoi Meeting Hall\narrive\nstep 30").Frame
	mangletest.Each(t, func(t *testing.T, m *mangletest.Mangler) {
		path := filepath.Join(t.TempDir(), "nonsense.rec")
		w, err := journal.Create(path, p.Tape().Header())
		if err != nil {
			t.Fatal(err)
		}
		for number := 1; number <= last; number++ {
			in := p.Tape().Input(number)
			if meddled := m.Meddle(msg.S2C, in.Messages...); number > entered {
				in.Messages = meddled
			}
			w.Add(&in, 0)
		}
		if err := w.Close(); err != nil {
			t.Fatal(err)
		}

		options := testOptions(t)
		options.Recording = path
		r := startRig(t, options)
		r.until("the recording", func() bool { return r.host != nil && r.docks.settled() })
		visit := func(line string) {
			r.host.Show(entered + m.IntN(last-entered))
			if objects := r.host.Described().Entities.Objects; len(objects) > 0 {
				r.Run(fmt.Sprint("select ", mangletest.Pick[frame.Object](m, objects...).ID))
			}
			r.do(line)
		}
		for _, panel := range r.panels.All() {
			visit("panel " + panel.Name)
		}
		for _, line := range []string{"layout player", "hud inventory", "hud spells", "hud enchantments", "hud attributes", "hud skills"} {
			visit(line)
		}
	})
}

func TestAPanicInAFrameStopsPlayAndKeepsTheTape(t *testing.T) {
	t.Setenv("PORTALSCOPE_HOME", t.TempDir())
	r := newRig(t, testOptions(t))
	r.do("say before")
	r.hears("before")
	fatal, armed := r.host.Latest().Frame+3, true
	r.host.SetBreakpoints([]host.Breakpoint{{Text: "planted", Holds: func(now *frame.Snapshot) bool {
		if now.Frame == fatal && armed {
			armed = false
			panic("planted")
		}
		return false
	}}})
	r.until("the panic", r.host.Paused)
	for _, want := range []string{"play has stopped: planted", "panic-", "nonsense_test.go"} {
		if !strings.Contains(r.consoleText(), want) {
			t.Errorf("the console lacks %q", want)
		}
	}
	r.do("resume")
	r.Frames(5)
	if got := r.host.Latest().Frame; got != fatal {
		t.Errorf("play went on to frame %d from %d", got, fatal)
	}
	r.do("back 10", "resume here")
	r.until("play to go on", func() bool { return r.host.Latest().Frame > fatal+2 })
	r.notes.Reset()
}
