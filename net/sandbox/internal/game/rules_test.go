package game_test

import (
	"testing"
	"time"

	"portalscope/net/msg"
	"portalscope/world/spawn"
)

func TestADungeonsObjectsAreSentAndForgottenByItsVisibleLists(t *testing.T) {
	const outOfSight = "0x01250135 [0 -110 -6]"
	g := newGame(t, object(spawn.NPC, "0x01250126 [32 -60 0]"))
	c := join(t, g, "seer")
	visit := func(where string, stay time.Duration) int {
		c.say("@teleloc " + where)
		c.settle()
		return len(every[*msg.ObjectCreate](c.wait(stay)))
	}
	for i, step := range []struct {
		where   string
		stay    time.Duration
		creates int
	}{
		{outOfSight, time.Second, 0}, {hall, time.Second, 1}, {outOfSight, 24 * time.Second, 0}, {hall, 0, 0},
		{outOfSight, 24 * time.Second, 0}, {hall, time.Second, 0}, {outOfSight, 26 * time.Second, 0}, {hall, time.Second, 1},
	} {
		if got := visit(step.where, step.stay); got != step.creates {
			t.Errorf("visit %d: %d objects were sent, want %d", i, got, step.creates)
		}
	}
}

func TestAnObjectIsFirstSentWithinReach(t *testing.T) {
	c := join(t, newGame(t, object(spawn.NPC, "0xA9B4001E [84 125 94]")), "seer")
	if c.wait(time.Second); c.objects["npc"] != 0 {
		t.Error("it was sent from 118 m")
	}
	c.walk("0xA9B40019 [84 14 94]")
	if c.wait(time.Second); c.objects["npc"] == 0 {
		t.Error("it was not sent from 111 m")
	}
}

func TestOnlyTheLastOfPositionsThatComeTogetherCounts(t *testing.T) {
	c := join(t, newGame(t), "runner")
	var together [][]byte
	for _, where := range []string{"0xA9B40019 [85 7 94]", "0xA9B40019 [86 7 94]"} {
		together = append(together, msg.Encode(&msg.AutonomousPosition{Report: msg.Report{Position: at(where).Position}, Contact: true}))
	}
	c.g.ReceiveTogether(c.id, append(together, msg.Encode(&msg.PingRequest{})))
	expect(t, c.take(), "UpdatePosition:0 PingResponse")
	c.expectAt("0xA9B40019 [86 7 94]")
}

func TestABodyHighInTheAirIsPulledBackUnlessItJumped(t *testing.T) {
	c := join(t, newGame(t), "flier")
	fly := func() {
		report := c.report
		report.Position.Origin.Z = 105
		c.send(&msg.MoveToState{Report: report})
	}
	c.send(&msg.Jump{Report: c.report})
	fly()
	c.expectAt("0xA9B40019 [84 7 105]")
	c.wait(1100 * time.Millisecond)
	fly()
	c.expectAt(town)
}

func TestTextThatEndsInAnAccentIsDropped(t *testing.T) {
	c := join(t, newGame(t), "speaker")
	expect(t, c.say("Café"), "")
	expect(t, c.say(msg.SafeEnding("Café")), "HearSpeech")
}
