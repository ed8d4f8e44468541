package hud

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/net/msg"
	"portalscope/panels/internal/chart"
	"portalscope/panels/ui"
	"portalscope/world"
	"portalscope/world/kit/slice"
)

func (r *rig) openWorldMap() {
	r.t.Helper()
	for deadline := time.Now().Add(20 * time.Second); chart.AtlasOf(r.context.Library) == nil && time.Now().Before(deadline); {
		time.Sleep(5 * time.Millisecond)
	}
	r.play("hud map")
}

// named lists what the last frame had whose name starts so.
func (r *rig) named(prefix string) []string {
	return slice.Filter(r.Names(), func(name string) bool { return strings.HasPrefix(name, prefix) })
}

// needle is the way that the arrow points on the screen, in degrees from straight up.
func (r *rig) needle() float32 {
	r.t.Helper()
	plate := r.Find("arrow")
	tip := r.Find("needle").Min.Sub(ui.V(plate.Min.X+25, plate.Centre().Y))
	return world.V(tip.X, -tip.Y, 0).Heading()
}

func TestAClickOnTheWorldMapLeadsThere(t *testing.T) {
	r := newRig(t)
	r.openWorldMap()
	r.ClickAt(r.Find("you").Min.Add(ui.V(-120*worldZoom, 120*worldZoom)), imgui.MouseButtonLeft)
	way, _ := r.hud.wayToGoal()
	if way.Sub(world.V(-120, -120, 0)).Len() > 3 {
		t.Errorf("a click 120 m south and west of the player leads %v", way)
	}
	if got := r.needle(); got < 220 || got > 230 {
		t.Errorf("facing north, the needle points at %.0f", got)
	}
	r.play("face 180")
	if got := r.needle(); got < 40 || got > 50 {
		t.Errorf("facing south, the needle points at %.0f", got)
	}
	r.click("close arrow")
	r.lacks("arrow")
}

func TestADraggedMapStaysUntilItIsToldToFollow(t *testing.T) {
	r := newRig(t)
	r.openWorldMap()
	before := r.Find("you")
	r.pickUp("ground")
	r.point(before.Min.Add(ui.V(60, 0)))
	r.button(false)
	if moved := r.Find("you").Min.X - before.Min.X; moved < 40 {
		t.Errorf("the map moved %v pixels", moved)
	}
	r.click("Follow me")
	if after := r.Find("you"); after != before {
		t.Errorf("the player is at %v, want %v", after, before)
	}
	r.gave()
}

func TestTheDungeonIsDrawnAsFarAsItIsExplored(t *testing.T) {
	r := newRig(t)
	const hall, lower = "room 0x01250126", "room 0x01250131"
	r.play("teleport 0x01250126 [30 -60 0]\narrive\nhud map")
	r.click("Show all")
	r.sees(hall, "way on")
	r.lacks(lower)
	first := len(r.named("room "))
	r.play("hud map\nteleport 0x01250131 [30 -100 -6]\narrive")
	r.play("teleport 0x01250126 [30 -60 0]\narrive\nhud map")
	r.click("Show all")
	r.sees(hall, lower)
	if all := len(r.host.Latest().View.Blocks.Block(0x0125).Rooms); len(r.named("room ")) >= all || first == 0 {
		t.Errorf("%d and then %d of %d rooms are drawn", first, len(r.named("room ")), all)
	}
}

func TestTheArrowTakesWhatPlayersPaste(t *testing.T) {
	r := newRig(t)
	for _, text := range []string{"42.6N 33.6E", "meet me at 42.6n, 33.6e!", "33.6E,42.6N", "Your location is: 0xA9B4001D [84.0 108.0 94.0] 1 0 0 0"} {
		r.play("arrow off")
		r.say("/arrow " + text)
		if got := r.needle(); got > 15 && got < 345 {
			t.Errorf("%q is at %.0f degrees", text, got)
		}
	}
	for text, why := range map[string]string{"Nobody": "not in range", "corpse": "no place is known", "42.6N": "no location", "0xFFFF0001 [1 1 1]": "outside the world"} {
		if err := r.console.Run("arrow " + text); err == nil || !strings.Contains(err.Error(), why) {
			t.Errorf("arrow %s: %v, want %q", text, err, why)
		}
	}
	r.sees("arrow")
	r.context.Masked = true
	r.lacks("arrow")
}

func TestTheArrowKnowsADungeonFromTheLand(t *testing.T) {
	r := newRig(t)
	r.play("arrow 0x01250131 [30 -100 -6]")
	r.sees("In a dungeon elsewhere")
	r.play("teleport 0x01250126 [30 -60 0]\narrive")
	r.sees("40 m south, below")
	r.play("arrow 42.1N 33.6E")
	r.sees("Leave the dungeon first")
	r.lacks("needle")
}

func TestTheArrowFollowsSomebodyAndRemembersWhereTheyWere(t *testing.T) {
	r := newRig(t)
	r.play("arrow moss troll")
	var moveTo world.Vec3
	r.edit = func(s *frame.Snapshot) {
		s.Entities.Objects = slices.Clone(s.Entities.Objects)
		if troll := objectNamed(s, "Moss Troll"); moveTo == (world.Vec3{}) {
			troll.Holder = 1
		} else {
			troll.Position = world.Position{Cell: s.Player.Cell, Frame: world.At(s.Player.Pos.Add(moveTo))}
		}
	}
	moveTo = world.V(30, 0, 0)
	r.sees("Moss Troll", "30 m east")
	moveTo = world.Vec3{}
	r.sees("Last seen 30 m east")
}

func TestTheArrowLeadsBackToACorpse(t *testing.T) {
	r := newRig(t)
	r.play("walkto 84 3\nsay /die\nwait dialog.open\nconfirm yes\nwait character.dead")
	r.play("wait !character.dead\narrive")
	r.sees("Your corpse", "needle")

	r.hud.leaveWorld() // now only the server knows
	r.lacks("Your corpse")
	r.play("arrow corpse\nteleport 0xA9B40019 [84 9 94]\narrive")
	r.sees("6 m south")
	r.play("walkto 84 4")
	r.sees("You have arrived.")
	r.lacks("arrow")
}

func TestAClickOnCoordinatesInTheChatSetsTheArrow(t *testing.T) {
	const text = `Olaf says, "we are at 42.6N, 33.6E"`
	r := newRig(t)
	r.hear(frame.Line{From: "Olaf", Text: text})
	r.point(r.Find("Enter to chat").Centre())
	r.click(text)
	r.gave("arrow 42.6N, 33.6E")
}

func TestNoTwoKindsOnTheRadarDifferOnlyInColour(t *testing.T) {
	r, seen := newRig(t), map[*mark]bool{}
	for _, o := range []frame.Object{
		{Flags: msg.IsPlayer}, {Flags: msg.IsPlayer | msg.IsPK}, {Flags: msg.IsPortal}, {Flags: msg.IsLifestone},
		{Type: msg.ItemCreature, Flags: msg.IsAttackable}, {Type: msg.ItemCreature}, {},
	} {
		m := r.hud.markOf(&o)
		if seen[m] {
			t.Errorf("flags %v and type %v have the mark of %q", o.Flags, o.Type, m.meaning)
		}
		seen[m] = true
	}
	r.sees("mark: A monster", "mark: Someone to talk to", "mark: A portal", "mark: A lifestone")
}
