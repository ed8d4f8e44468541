package game_test

import (
	"bytes"
	"encoding/gob"
	"reflect"
	"testing"
	"time"

	"portalscope/net/msg"
	"portalscope/net/sandbox/internal/game"
	"portalscope/world"
	"portalscope/world/spawn"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestFloods(t *testing.T) {
	c := join(t, newGame(t), "a")
	must(t, c.g.Flood(c.id, 3))
	expect(t, c.wait(time.Second), "ObjectCreate ObjectCreate ObjectCreate")
	must(t, c.g.FloodNextTeleport(c.id, 500))
	got := c.say("@teleloc " + hall)
	expect(t, got[:4], firstTeleport)
	ids := map[world.ObjectID]bool{}
	for _, m := range every[*msg.ObjectCreate](got) {
		if ids[m.GUID] = true; m.Position.Cell != 0x01250126 {
			t.Fatalf("an object is at %v", m.Position)
		}
	}
	if len(ids) != 500 {
		t.Errorf("%d objects came", len(ids))
	}
	expect(t, c.say("@teleloc "+hall), "PlayerTeleport:2 UpdatePosition:2 UpdatePosition:2")
	if c.g.Flood(c.id, game.MaxFlood) == nil || c.g.FloodNextTeleport(c.id, -1) == nil || c.g.Flood(99, 1) == nil {
		t.Error("a bad flood was taken")
	}
}

func TestTeleportFaults(t *testing.T) {
	c := connect(t, newGame(t), "a")
	must(t, c.g.SetTeleportSeq(c.id, 65535))
	must(t, c.g.NumberAsRetail(c.id, true))
	c.send(&msg.CharacterEnterWorld{GUID: c.guid})
	c.settle()
	expect(t, c.say("@teleloc "+hall), "PlayerTeleport:65535 UpdatePosition:0 SetState:404410")
	c.settle()
	must(t, c.g.NumberAsRetail(c.id, false))
	must(t, c.g.WithholdDestination(c.id))
	expect(t, append(c.say("@teleloc "+town), c.wait(time.Minute)...), "PlayerTeleport:1 SetState:404410")
	expect(t, c.say("@teleloc "+town), "PlayerTeleport:2 UpdatePosition:2 UpdatePosition:2")
}

func TestCorrection(t *testing.T) {
	c := join(t, newGame(t), "a")
	must(t, c.g.Correct(c.id, world.V(14, 0, -5)))
	if m := only[*msg.UpdatePosition](t, c.take()); m.ForcePositionSeq != 1 || m.TeleportSeq != 0 {
		t.Errorf("got %+v", m)
	}
	c.expectAt("0xA9B40021 [98 7 94]")
	c.say("@teleloc " + hall)
	c.settle()
	if c.g.Correct(c.id, world.V(0, 0, 500)) == nil {
		t.Error("the player was moved out of the dungeon")
	}
}

func busyTown(t testing.TB) *game.Game {
	guard := object(spawn.NPC, "0xA9B40019 [86 7 94]")
	guard.Patrol = []world.Vec3{world.V(100, 9, 94)}
	return newGame(t, guard, object(spawn.Door, "0xA9B40019 [84 8 94]"), portal("0xA9B40019 [90 3 94]", hall))
}

func TestACheckpointReplaysExactly(t *testing.T) {
	g := busyTown(t)
	a, b := join(t, g, "a"), join(t, g, "b")
	a.wait(1500 * time.Millisecond)
	a.use("door")
	a.use("door")
	must(t, g.Flood(a.id, 10))
	b.send(&msg.RecallRequest{To: msg.RecallLifestone})
	saved := g.Checkpoint()
	play := func(g *game.Game) [][]byte {
		for i := range 600 {
			if g.Step(frame); i == 30 {
				g.Receive(a.id, msg.Encode(&msg.Talk{Text: "@teleloc " + hall}))
			}
		}
		return append(g.Drain(a.id), g.Drain(b.id)...)
	}
	want := play(g)
	must(t, g.Restore(saved))
	if got := play(g); !reflect.DeepEqual(got, want) || len(want) < 40 {
		t.Errorf("after a restore, %d messages differ from the first %d", len(got), len(want))
	}

	var file bytes.Buffer
	var read game.State
	must(t, gob.NewEncoder(&file).Encode(saved))
	must(t, gob.NewDecoder(&file).Decode(&read))
	fresh := busyTown(t)
	must(t, fresh.Restore(&read))
	if got := play(fresh); !reflect.DeepEqual(got, want) {
		t.Errorf("in a fresh game, %d messages differ from the first %d", len(got), len(want))
	}
	if newGame(t).Restore(saved) == nil {
		t.Error("a checkpoint of another world was taken")
	}
}

// FuzzReceive checks that no pair of messages stops the game, or makes it send what cannot be read.
func FuzzReceive(f *testing.F) {
	g := busyTown(f)
	joined := join(f, g, "a")
	saved := g.Checkpoint()
	seeds := []msg.Message{
		&msg.MoveToState{Report: joined.report, RawMotion: msg.RawMotion{Turn: msg.TurnLeft, Actions: []msg.MotionAction{{Command: 135}}}},
		&msg.AutonomousPosition{Report: joined.report}, &msg.Jump{}, &msg.Use{GUID: joined.objects["portal"]}, &msg.Suicide{},
		&msg.Talk{Text: "@teleloc 0xFFFF0100 [1e30 0 0]"}, &msg.RecallRequest{To: msg.RecallHouse}, &msg.CharacterLogOffRequest{},
		&msg.ForceObjectDescSend{GUID: joined.guid}, &msg.CharacterEnterWorld{GUID: joined.guid}, &msg.LoginComplete{},
	}
	for _, first := range seeds {
		for _, second := range seeds {
			f.Add(msg.Encode(first), msg.Encode(second))
		}
	}
	f.Fuzz(func(t *testing.T, first, second []byte) {
		must(t, g.Restore(saved))
		c := *joined
		c.t = t
		for _, data := range [][]byte{first, second, first, second} {
			g.Receive(c.id, data)
			c.wait(600 * time.Millisecond)
		}
		g.Disconnect(c.id)
	})
}
