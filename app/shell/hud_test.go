package shell

import (
	"image"
	"strings"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/play"
	"portalscope/app/sight"
	"portalscope/panels/ui"
	"portalscope/world"
)

func playerRig(t *testing.T) *rig { return newRig(t, inPlay(t)) }

func (r *rig) untilShown(name string) {
	r.t.Helper()
	r.until(name, func() bool { return r.Has(name) })
}

func TestClicksInTheWorldSelectAndUse(t *testing.T) {
	r := playerRig(t)
	r.faceTheAlmoner()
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

func (r *rig) faceTheAlmoner() {
	r.do("face 180")
	r.until("the turn", func() bool { return !r.now().Player.Busy })
	r.Frames(40) // the camera trails
}

func TestARightClickInTheWorldExamines(t *testing.T) {
	r := playerRig(t)
	r.faceTheAlmoner()
	r.ClickAt(r.Find("name Almoner").Centre(), imgui.MouseButtonRight)
	r.until("the examination", func() bool { return r.now().Examined.Name == "Almoner" })
}

func TestLootOnTheGroundIsNamedWithItsMaterial(t *testing.T) {
	r := playerRig(t)
	r.do("say @ci Sabre", `wait carried("Sabre") == 1`, "drop Sabre")
	r.untilShown("name Iron Sabre")
}

func TestADropOnOnesOwnBodyDoesNotReachWhatLiesBeyond(t *testing.T) {
	r := playerRig(t)
	r.do("hud inventory", "drop Apple")
	r.untilShown("name Apple")
	io, beyond := imgui.CurrentIO(), r.Find("name Apple").Centre()
	io.AddMousePosEvent(beyond.X, beyond.Y)
	if !r.Find("own body").Contains(beyond) {
		t.Fatal("the body does not hide the apple")
	}
	from := r.Find("carried Short Sword").Centre()
	for _, at := range []imgui.Vec2{from, from.Add(ui.V(12, 0)), beyond} {
		io.AddMousePosEvent(at.X, at.Y)
		r.Frames(2)
		io.AddMouseButtonEvent(int32(imgui.MouseButtonLeft), true)
		r.Frames(2)
	}
	io.AddMouseButtonEvent(int32(imgui.MouseButtonLeft), false)
	r.untilShown("worn Short Sword")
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

// goTo teleports, and waits for the player to face east there.
func (r *rig) goTo(place string) {
	r.t.Helper()
	count := r.now().Teleport.Count
	r.do("teleport " + place + " 0.7071 0 0 -0.7071")
	r.until("the arrival", func() bool { return r.now().Teleport.Count > count && r.standing() })
	r.Frames(5)
}

func TestNamesDoNotShowThroughWalls(t *testing.T) {
	r := playerRig(t)
	r.goTo("0xA9B4001A [75.5 33 94]")
	r.untilShown("name Pedlar")
	r.goTo("0xA9B40012 [58 33 94]") // behind the tavern
	if r.Has("name Pedlar") {
		t.Error("the name shows through the tavern")
	}
}

func TestAClosedDoorHidesWhoIsBehindIt(t *testing.T) {
	r := playerRig(t)
	r.goTo("0xA9B4001A [95.5 38 94]")
	walled := func() bool {
		inside := r.Now.View.Figures[0]
		inside.Position.Origin = world.V(100, 38, 94)
		eye := world.Position{Cell: r.Now.Player.Cell, Frame: world.At(world.V(94, 38, 95.5))}
		return sight.Walled(r.Now, eye, &inside)
	}
	r.until("the closed door to hide", walled)
	r.do("use Door")
	r.until("the open door to show", func() bool { return !walled() })
}
