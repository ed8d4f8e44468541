package shell

import (
	"strings"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/glfw/v3.3/glfw"

	"portalscope/app/frame"
	"portalscope/panels/ui"
	"portalscope/world/entity"
	"portalscope/world/sample/sampletest"
)

func (r *rig) controls() entity.Controls { return r.Viewport.Hands.Controls }

func TestTheGamesKeys(t *testing.T) {
	r := newRig(t, testOptions(t))
	r.Frames(1)
	key(imgui.KeyW, true)
	key(imgui.KeyW, false)
	if r.Frames(1); !r.controls().Forward {
		t.Error("a press that is shorter than a frame is lost")
	}
	if r.Frames(1); r.controls().Forward {
		t.Error("its release is lost")
	}

	key(imgui.ModAlt, true)
	key(imgui.KeyA, true)
	if r.Frames(2); r.controls() != (entity.Controls{StepLeft: true}) {
		t.Errorf("Alt+A gives %+v", r.controls())
	}
	imgui.CurrentIO().AddFocusEvent(false)
	if r.Frames(2); r.controls() != (entity.Controls{}) {
		t.Errorf("without the focus, %+v is still held", r.controls())
	}
	imgui.CurrentIO().AddFocusEvent(true)

	r.Press(imgui.KeyTab)
	key(imgui.KeyW, true)
	r.Press(imgui.ModCtrl, imgui.KeyP)
	if r.controls().Forward || r.host.Paused() {
		t.Error("keys act while the user types")
	}
	r.Press(imgui.KeyEscape)
	if !r.controls().Forward {
		t.Error("Escape does not leave the entry")
	}
}

func TestTheRightButtonSwingsTheCameraAndTheMiddleOneTurnsTheBody(t *testing.T) {
	r := newRig(t, testOptions(t))
	io, at := imgui.CurrentIO(), r.Find("world").Centre()
	drag := func(button imgui.MouseButton) frame.Hands {
		io.AddMousePosEvent(at.X, at.Y)
		r.Frames(2)
		io.AddMouseButtonEvent(int32(button), true)
		r.Frames(2)
		io.AddMousePosEvent(at.X+40, at.Y+8)
		r.Frames(1)
		defer r.Frames(2)
		io.AddMouseButtonEvent(int32(button), false)
		return r.Viewport.Hands
	}
	if h := drag(imgui.MouseButtonRight); h.Look != (frame.Look{Swing: 10, Tilt: 2}) || h.Controls.MouseTurn != 0 {
		t.Errorf("right: %+v", h)
	}
	if h := drag(imgui.MouseButtonMiddle); h.Look != (frame.Look{Tilt: 2}) || h.Controls.MouseTurn != 10 {
		t.Errorf("middle: %+v", h)
	}
	at = ui.V(100, 400)
	if h := drag(imgui.MouseButtonMiddle); h.Controls.MouseTurn != 0 {
		t.Errorf("a drag on a panel turns the body: %+v", h)
	}
}

func TestPauseAndStep(t *testing.T) {
	r := newRig(t, testOptions(t))
	r.Press(imgui.ModCtrl, imgui.KeyP)
	paused := r.now().Frame
	for _, step := range []struct {
		do            func()
		shown, newest int
	}{
		{func() { r.Frames(5) }, 0, 0},
		{func() { r.Press(imgui.ModCtrl, imgui.KeyPeriod) }, 1, 1},
		{func() { r.Click("forward") }, 2, 2},
		{func() { r.Press(imgui.ModCtrl, imgui.KeyComma) }, 1, 2},
		{func() { r.Click("back") }, 0, 2},
		{func() { r.ClickAt(r.Find("frames").Min, imgui.MouseButtonLeft) }, 1 - paused, 2},
	} {
		step.do()
		if shown, newest := r.Now.Frame-paused, r.now().Frame-paused; shown != step.shown || newest != step.newest {
			t.Fatalf("frame %d of %d is shown, want %d of %d", shown, newest, step.shown, step.newest)
		}
	}
	if r.Click("resume"); r.Now.Frame <= paused+2 {
		t.Error("it does not resume")
	}
}

func TestAPausedFrameIsFloodedAgainForANewSize(t *testing.T) {
	r := newRig(t, testOptions(t))
	r.do("pause")
	before := r.Now.View.Flood
	imgui.CurrentIO().SetDisplaySize(ui.V(500, 900))
	r.do("layout player")
	after := r.Viewport.Scene.Flood
	if after.Camera.Width != 500 || after.Stats == before.Stats || r.Now.View.Flood != before {
		t.Errorf("from %+v at %d wide to %+v at %d", before.Stats, before.Camera.Width, after.Stats, after.Camera.Width)
	}
}

func TestChatStaysText(t *testing.T) {
	const hostile = "100% %s%s%n ##x ###y"
	r := newRig(t, testOptions(t))
	r.enter("say " + hostile)
	r.hears(`"` + hostile + `"`)
	r.do("layout player")
	r.enter("plain words")
	r.hears(`"plain words"`)
	r.Window(900, 600, r.console.draw)
	r.Shows("> say "+hostile, r.now().Chat.Lines[1].Text)
}

func TestTheConsoleCompletesRecallsAndExplains(t *testing.T) {
	r := newRig(t, testOptions(t))
	for line, want := range map[string]string{
		"telep": "teleport ", "re": "re", "recall pk": "recall pk", "recall li": "recall lifestone ", "set cover r": "set cover retail ",
		"panel portal": "panel Portal flood ", "expect !(player.gr": "expect !(player.grounded ", "set camera_c": "set camera_collision ", "é": "é",
	} {
		if got, _ := r.complete(line); got != want {
			t.Errorf("%q completes to %q, want %q", line, got, want)
		}
	}
	r.enter("print 6 * 7")
	r.hears("\n42")
	r.enter("teleprot")
	r.hears(`there is no command "teleprot"`)
	if len(r.news.toasts) != 1 {
		t.Errorf("the toasts are %+v", r.news.toasts)
	}

	r.Press(imgui.KeyEnter)
	r.Press(imgui.KeyUpArrow)
	r.Press(imgui.KeyUpArrow)
	if r.console.Text != "print 6 * 7" {
		t.Errorf("Up twice recalls %q", r.console.Text)
	}
	r.Press(imgui.KeyEscape)
	r.Press(imgui.KeyEnter)
	r.Type("sna")
	if r.Press(imgui.KeyTab); r.console.Text != "snapshot " {
		t.Errorf("Tab gives %q", r.console.Text)
	}
}

func TestPastedLinesWaitForEnterAndThenForEachOther(t *testing.T) {
	r := newRig(t, testOptions(t))
	hall := sampletest.Place(t, "Meeting Hall")
	imgui.SetClipboardText("teleport " + hall.String() + "\r\narrive\r\nprint player.cell\r\n")
	r.Press(imgui.KeyEnter)
	r.Press(imgui.ModCtrl, imgui.KeyV)
	r.Find("Run 3 pasted lines")
	if r.console.Text != "" || strings.Contains(r.consoleText(), "teleport") {
		t.Fatalf("the paste left %q and gave %q", r.console.Text, r.consoleText())
	}
	r.Press(imgui.KeyEnter)
	r.hears("\n" + hall.Cell.String())

	town := sampletest.Place(t, "Town square")
	r.enter("Your location is: " + town.String())
	r.until("a bare location to teleport", func() bool { return r.now().Player.Cell == town.Cell })
}

func TestMenusAndRGiveLines(t *testing.T) {
	r := newRig(t, testOptions(t))
	r.Click("Places")
	r.Click("Lifestone")
	r.until("the teleport", func() bool { return r.now().Teleport.Count == 2 && usableNear(r.now(), 0) != nil && r.standing() })
	heard := r.now().Chat.Count
	r.Press(imgui.KeyR)
	r.until("an answer from the nearest usable thing", func() bool { return r.now().Chat.Count > heard })

	r.Click("Recall")
	for _, recall := range recalls {
		r.Find(recall.title)
		if _, err := r.table.Parse("recall " + recall.word); err != nil {
			t.Error(err)
		}
	}
}

func TestOnlyLettersAreLeftOutAndOnlyWhileTyping(t *testing.T) {
	var f typingFilter
	for i, e := range []struct {
		key  glfw.Key
		mods glfw.ModifierKey
		want bool
	}{
		{glfw.KeyW, 0, true}, {glfw.KeyEnter, 0, true}, {glfw.KeyW, 0, false}, {glfw.KeySpace, glfw.ModShift, false},
		{glfw.KeyV, glfw.ModControl, true}, {glfw.KeyBackspace, 0, true}, {glfw.KeyEnter, 0, true}, {glfw.KeyW, 0, true},
	} {
		if f.passes(e.key, glfw.Press, e.mods) != e.want || !f.passes(e.key, glfw.Release, e.mods) {
			t.Errorf("key %d, %+v", i, e)
		}
	}
}

func TestAChordSurvivesItsModifierGoingUpFirst(t *testing.T) {
	r := newRig(t, testOptions(t))
	key(imgui.ModCtrl, true)
	r.Frames(2)
	var keeper chordKeeper
	keeper.before(glfw.KeyP, glfw.Press)
	key(imgui.KeyP, true)
	keeper.before(glfw.KeyLeftControl, glfw.Release)
	key(imgui.ModCtrl, false)
	key(imgui.KeyP, false)
	if r.Frames(4); !r.host.Paused() {
		t.Error("Ctrl+P was lost")
	}
}
