package shell

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/app/home"
	"portalscope/net/sandbox"
	"portalscope/panels/ui"
)

func inPlay(t *testing.T) Options {
	options := testOptions(t)
	options.Layout, options.World.Character = "player", sandbox.FirstCharacter // and so no login screen
	return options
}

func install(t *testing.T, path, text string) {
	t.Helper()
	if err := home.WriteFile(path, []byte(text)); err != nil {
		t.Fatal(err)
	}
}

func TestPanesCameraAndMapOutlastARestart(t *testing.T) {
	options := inPlay(t)
	var pane ui.Rect
	var viewer frame.Viewer
	t.Run("first", func(t *testing.T) {
		r := newRig(t, options)
		r.do("hud attributes", "teleport 0x01250126 [30 -60 0]")
		r.until("the hall", func() bool { return r.diary.explored[0x0125][0x01250126] })
		io, from := imgui.CurrentIO(), r.Find("move character").Centre()
		for _, step := range []func(){
			func() { io.AddMousePosEvent(from.X, from.Y) }, func() { io.AddMouseButtonEvent(0, true) },
			func() { io.AddMousePosEvent(from.X+333, from.Y+21) }, func() { io.AddMouseButtonEvent(0, false) },
			func() { io.AddMousePosEvent(1200, 400) }, func() { io.AddMouseWheelEvent(0, -3) },
		} {
			step()
			r.Frames(2)
		}
		r.Press(imgui.KeyKeypad8)
		r.Press(imgui.KeyKeypadDecimal)
		r.Frames(3)
		pane, viewer = r.Find("character pane"), r.now().Viewer
	})
	r := newRig(t, options)
	if got := r.Find("character pane"); got != pane || pane.Min.X < 300 {
		t.Errorf("the pane was left at %v, and is at %v", pane, got)
	}
	if got := r.now().Viewer; math.Abs(float64(got.Reach-viewer.Reach))+math.Abs(float64(got.Tilt-viewer.Tilt)) > 0.01 || got.Reach < 1.5 || got.Tilt == 0 {
		t.Errorf("the camera was left at %v and %v, and is at %v and %v", viewer.Tilt, viewer.Reach, got.Tilt, got.Reach)
	}
	if got := r.now().Settings.Camera; got != frame.FirstPerson {
		t.Errorf("the camera is %s", got)
	}
	if !r.diary.explored[0x0125][0x01250126] {
		t.Errorf("the map has %v", r.diary.explored)
	}
}

func TestVersion1OfTheHUDAndTheMapOpen(t *testing.T) {
	options := inPlay(t)
	install(t, hudFile(options.Folders).Path, readFile(t, "testdata/hud-v1.toml"))
	r := newRig(t, options)
	if got := r.Find("inventory pane").Min; got != ui.V(400, 90) {
		t.Errorf("the inventory is at %v", got)
	}
	if got := r.hud.Arrangement().Cards["Loot rules"]; got != ui.V(-300, 40) {
		t.Errorf("the card is moved by %v", got)
	}
	if chat := r.Find("chat"); chat.Width() != 350 || chat.Height() != 300 || r.hud.Arrangement().ChatTab != "Tells" {
		t.Errorf("the chat is at %v, on %s", chat, r.hud.Arrangement().ChatTab)
	}
	if got := r.now().Viewer; math.Abs(float64(got.Tilt-12))+math.Abs(float64(got.Reach-1.44)) > 0.01 {
		t.Errorf("the camera is at %v and %v", got.Tilt, got.Reach)
	}
	install(t, r.diary.mapFile().Path, readFile(t, "testdata/map-v1.toml"))
	r.diary.close()
	r.Frames(1)
	if rooms := r.diary.explored[0x0125]; len(rooms) != 2 || !rooms[0x01250100] || !rooms[0x01250131] || r.notes.Len() > 0 {
		t.Errorf("the map has %v: %s", rooms, &r.notes)
	}
}

func TestAMistakeInTheHUDsFileCostsOnlyItsLine(t *testing.T) {
	options := inPlay(t)
	install(t, hudFile(options.Folders).Path, "version = 1\r\ncamera = 'NaN 1'\r\npane_map = '1e30 0'\r\nopen = ['map']\r\n")
	r := newRig(t, options)
	r.Find("map pane")
	if notes := r.notes.String(); !strings.Contains(notes, "line 2") || !strings.Contains(notes, "line 3") {
		t.Errorf("it says %q", notes)
	}
}

func TestTheChatIsLoggedOnlyWhenAsked(t *testing.T) {
	r := playerRig(t)
	logs := filepath.Join(r.Folders.Config, "logs")
	r.do("say before")
	r.hears("before")
	r.do("set chat_log on", "say @passwd hunter2 swordfish", "say /tell "+r.now().Login.Character+", at dawn")
	r.hears("at dawn")
	paths, _ := filepath.Glob(filepath.Join(logs, "*"))
	if len(paths) != 1 {
		t.Fatalf("the logs are %q", paths)
	}
	if text := readFile(t, paths[0]); !strings.Contains(text, "at dawn") || strings.Contains(text, "before") || strings.Contains(text, "hunter2") {
		t.Errorf("the log has %q", text)
	}
	if info, _ := os.Stat(paths[0]); info.Mode().Perm()&0o077 != 0 {
		t.Errorf("others may read it: %v", info.Mode())
	}

	r.diary.owner = fileName("../..\\a:\x00")
	r.diary.log([]frame.Line{{Text: `You say, "100% é"`}, {Text: "two\n\x1blines"}}, time.Date(2020, 1, 2, 21, 30, 5, 0, time.UTC))
	if got := readFile(t, filepath.Join(logs, "______a__ 2020-01-02.txt")); got != readFile(t, "testdata/chat-v1.txt") {
		t.Errorf("the log has %q", got)
	}
}

func TestAWindowInTheBackgroundIsSlowedButAScriptIsNot(t *testing.T) {
	r := playerRig(t)
	r.do("set background_fps 10")
	if front, back := r.frameTime(true), r.frameTime(false); front != shortestFrame || back != 100*time.Millisecond {
		t.Errorf("a frame takes %v in front and %v behind", front, back)
	}
	options := inPlay(t)
	options.Script = writeScript(t, "step 1")
	if g, err := newGUI(options); err != nil || g.frameTime(false) != shortestFrame {
		t.Errorf("a script is slowed: %v", err)
	}
}
