package shell

import (
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/play"
	"portalscope/net/link"
)

func TestCtrlQInAFightAsksAndTheFightGoesOn(t *testing.T) {
	r := playerRig(t)
	r.do("combat")
	r.until("combat", func() bool { return r.now().Combat.Mode == play.Melee })
	r.Press(imgui.ModCtrl, imgui.KeyQ)
	r.Press(imgui.ModCtrl, imgui.KeyQ)
	r.Press(imgui.KeyApostrophe)
	r.until("a key to act under the question", func() bool { return r.now().Target.Attackable })
	r.Find("You are in combat. Quit the game all the same?")
	r.Press(imgui.KeyEscape)
	if r.Frames(2); r.commands.finished || r.Has("Quit now") {
		t.Fatalf("finished: %t, still asking: %t", r.commands.finished, r.Has("Quit now"))
	}
	r.Press(imgui.ModCtrl, imgui.KeyQ)
	if r.Click("Quit now"); !r.commands.finished {
		t.Error("the button does not quit")
	}
}

func TestCtrlQInTheWorkbenchsSandboxQuitsAtOnce(t *testing.T) {
	r := newRig(t, testOptions(t))
	if r.Press(imgui.ModCtrl, imgui.KeyQ); !r.commands.finished {
		t.Error("it did not quit")
	}
}

func TestEscapeEndsAPauseInThePlayersLayout(t *testing.T) {
	r := playerRig(t)
	if r.Press(imgui.ModCtrl, imgui.KeyP); !r.host.Paused() {
		t.Fatal("the sandbox does not pause")
	}
	if r.Press(imgui.KeyEscape); r.host.Paused() {
		t.Error("Escape does not resume")
	}
}

func TestAPlayerOnAServerIsNeverLeftWithAFrozenPicture(t *testing.T) {
	options := testOptions(t)
	options.Layout, options.World.Account, options.World.Password = "player", "tester", link.NewPassword("x")
	options.World.Server, _ = serve(t, "127.0.0.1:0")
	r := startRig(t, options)
	r.until("the characters", func() bool { return r.host != nil && len(r.now().Login.Characters) > 0 })
	r.do("enter " + r.now().Login.Characters[0].Name)
	r.until("the login", r.standing)
	for _, key := range []imgui.Key{imgui.KeyP, imgui.KeyPeriod, imgui.KeyComma} {
		if r.Press(imgui.ModCtrl, key); r.host.Paused() {
			t.Fatalf("Ctrl+%s freezes the picture", keyNames[key])
		}
	}
	r.do("toggle workbench")
	if r.Press(imgui.ModCtrl, imgui.KeyP); !r.host.Paused() {
		t.Fatal("the workbench does not pause")
	}
	if r.do("toggle workbench"); r.host.Paused() {
		t.Error("putting the workbench away leaves the picture frozen")
	}
}
