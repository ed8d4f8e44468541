package shell

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/internal/project"
	"portalscope/app/suite"
	"portalscope/app/track"
	"portalscope/panels"
	"portalscope/world/kit/slice"
)

func writeStar(t *testing.T, dir, name, text string) string {
	path := filepath.Join(dir, name)
	if err := errors.Join(os.MkdirAll(dir, 0o755), os.WriteFile(path, []byte(text), 0o644)); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestAPluginInTheWindow(t *testing.T) {
	options := testOptions(t)
	writeStar(t, filepath.Join(options.Folders.Config, "plugins"), "herald.star", `
def command_cry(words): print("cried", words)
def greet(): do("say Well met")
def pane(): return [button("Greet", greet)]
key("f7", lambda: print("pressed"))
key("ctrl+p", lambda: print("stolen"))
`)
	r := newRig(t, options)
	r.do("settings plugins")
	r.Click("Herald")
	r.do("settings", "/cry havoc")
	r.hears("[herald] cried havoc")
	r.do("bind f7")
	r.Press(imgui.KeyF7)
	r.hears("[herald] pressed")
	if c, _ := parseChord("ctrl+p"); strings.HasPrefix(r.keys.lineOrLent(c), "plugin") {
		t.Error("the plug-in has a key of the user's")
	}
	r.Click("Greet")
	r.until("the question", func() bool { return r.plugins.askedFor > 0.6 })
	r.Click("Allow")
	r.hears(`You say, "Well met"`)
}

func TestStarlarkTestsInTheWindow(t *testing.T) {
	options := testOptions(t)
	var tested []suite.Result
	options.Bugs, options.Tested = t.TempDir(), &tested
	options.Script = writeStar(t, t.TempDir(), "w.star", `
def test_first():
    other = client()
    do("panel Checks\ndrop Apple")
    wait(lambda: other.object("Apple").holder == 0)
def test_second():
    expect(value('carried("Apple")') == 0)
`)
	r := startRig(t, options)
	r.until("the end", func() bool { return r.commands.finished })
	results := slice.Map(tested, suite.Result.String)
	if len(results) != 2 || results[0] != "ok   test_first" || !strings.HasSuffix(results[1], "is 5") || r.commands.failure == nil {
		t.Errorf("got %q, and %v", results, r.commands.failure)
	}
}

func TestTheProjectInTheChecksPanel(t *testing.T) {
	defer project.Use(project.Current())
	r := newRig(t, testOptions(t))
	path := writeStar(t, t.TempDir(), "p.star", "def invariant_north():\n    'Faces north.'\n    return game.player.heading < 80\ndef track_worn(): return game.inventory.worn")
	r.do("face 0")
	r.until("the turn", func() bool { return !r.now().Player.Busy })
	r.do("project "+path, "panel Checks", "break north", "face 90")
	r.until("the breakpoint", r.host.Paused)
	if got := r.textOf(func() {
		slice.First(r.panels.All(), func(p *panels.Panel) bool { return p.Name == "Checks" }).Draw(&r.Context)
	}); !strings.Contains(got, "it is not so that: Faces north.") {
		t.Errorf("the panel has:\n%s", got)
	}
	if slice.Count(r.host.Tracks(), func(t *track.Track) bool { return t.Text() == "project.worn" }) != 1 {
		t.Error("the project's track is not plotted")
	}
}
