package shell

import (
	"image"
	"strings"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/play"
	"portalscope/net/sandbox"
	"portalscope/panels/ui"
)

func playerRig(t *testing.T) *rig {
	options := testOptions(t)
	options.Layout, options.World.Character = "player", sandbox.FirstCharacter // and so no login screen
	return newRig(t, options)
}

func (r *rig) untilShown(name string) {
	r.t.Helper()
	r.until(name, func() bool { return r.Has(name) })
}

func TestClicksInTheWorldSelectAndUse(t *testing.T) {
	r := playerRig(t)
	r.do("face 180")
	r.until("the turn", func() bool { return !r.now().Player.Busy })
	r.Frames(40) // the camera trails
	r.Click("name Almoner")
	r.untilShown("target Almoner")
	r.Click("Health")
	if r.Frames(30); r.now().Target.ID == 0 {
		t.Error("a click on the HUD went through to the world")
	}

	r.do("pause")
	r.ClickAt(ui.V(400, 5), imgui.MouseButtonLeft)
	r.do("resume")
	if r.Frames(30); r.now().Target.ID == 0 {
		t.Error("a click on a paused frame gave the game an order")
	}
	r.ClickAt(ui.V(400, 5), imgui.MouseButtonLeft)
	r.until("no selection", func() bool { return r.now().Target.ID == 0 })

	r.Frames(30)
	at := r.Find("name Outfitter").Centre()
	r.ClickAt(at, imgui.MouseButtonLeft)
	r.ClickAt(at, imgui.MouseButtonLeft)
	r.untilShown("vendor pane")
}

func TestTheOriginalsKeysPlay(t *testing.T) {
	r := playerRig(t)
	r.Press(imgui.KeyE)
	r.untilShown("Nothing is selected.")
	r.Press(imgui.KeyF12)
	r.untilShown("inventory pane")
	r.Press(imgui.KeyEscape)
	r.Press(imgui.KeyApostrophe)
	r.Press(imgui.KeyGraveAccent)
	r.until("combat", func() bool { return r.now().Combat.Mode == play.Melee && r.now().Target.Attackable })
	if r.Has("inventory pane") {
		t.Error("Escape leaves the inventory open")
	}

	r.Press(imgui.KeyEnter)
	r.untilShown("typing")
	r.Press(imgui.KeyGraveAccent)
	r.Press(imgui.KeyEscape)
	if r.Frames(3); r.Has("typing") || r.now().Target.ID == 0 || r.now().Combat.Mode != play.Melee {
		t.Error("keys acted on the game while the chat had them")
	}
	r.Press(imgui.KeyDelete)
	r.until("a low attack", func() bool { return r.now().Combat.Attacking && r.now().Combat.Height == play.Low })
}

func TestABugFilesPictureOfTheHUDHasNoTells(t *testing.T) {
	const secret = "meet at dawn"
	r := playerRig(t)
	shown := false
	ui.Watch(func(name string, _ ui.Rect) { shown = shown || strings.Contains(name, secret) })
	r.do("say /tell " + r.now().Login.Character + ", " + secret)
	r.until("the tell", func() bool { return shown })
	r.shots.bugPicture(func([]byte) error { return nil })
	shown = false
	if r.Frames(1); shown {
		t.Error("the tell is in the picture")
	}
}

func TestAFailedHUDLeavesTheWindowRunning(t *testing.T) {
	r := playerRig(t)
	paint := r.hud.paint
	r.hud.paint = func(*imgui.DrawList, image.Image, ui.Rect) { panic("planted") }
	r.do("hud inventory")
	r.hears("planted")
	r.notes.Reset()
	r.hud.paint = paint
	r.enter("toggle hud")
	r.do("layout player")
	r.untilShown("Health")
}
