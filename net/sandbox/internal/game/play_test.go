package game_test

import (
	"strings"
	"testing"
	"time"

	"portalscope/net/msg"
	"portalscope/net/sandbox/internal/game"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/spawn"
)

const firstTeleport = " PlayerTeleport:1 UpdatePosition:1 SetState:404410 UpdatePosition:1"

func TestABareWorldHasAHumanAtTheStarterArea(t *testing.T) {
	g := startGame(t, game.Config{})
	c := connect(t, g, "a")
	player := only[*msg.ObjectCreate](t, c.send(&msg.CharacterEnterWorld{GUID: c.guid}))
	set := library(t).Set()
	table, err := set.CharGen()
	if err != nil {
		t.Fatal(err)
	}
	start := table.StarterAreas[0].Locations[0]
	if body := table.Heritages[0].Genders[0]; dat.ID(player.Setup) != body.Setup || dat.ID(player.MotionTable) != body.MotionTable || player.Position != start {
		t.Errorf("the player is %v with %v at %v", player.Setup, player.MotionTable, player.Position)
	}
	for _, word := range []string{"lifestone", "house", "mansion", "marketplace", "hometown", "pkarena", "pklarena"} {
		c.say("@teleloc " + hall)
		c.settle()
		recall, _ := msg.ParseRecall(word)
		c.send(&msg.RecallRequest{To: recall})
		only[*msg.PlayerTeleport](t, c.wait(time.Second))
		c.expectAt(start.String())
	}
}

func TestRecallRefusals(t *testing.T) {
	content := &spawn.Content{Recalls: map[spawn.Recall]world.Location{spawn.RecallHouse: at(hall)}}
	c := join(t, startGame(t, game.Config{Start: new(at(town)), Content: content}), "a")
	expect(t, c.send(&msg.RecallRequest{To: msg.RecallPKLArena}), "WeenieError:560")
	expect(t, c.send(&msg.RecallRequest{To: msg.RecallHouse}), "ServerMessage UpdateMotion:0")
	expect(t, c.send(&msg.RecallRequest{To: msg.RecallHouse}), "WeenieError:1D")
	c.walk("0xA9B40019 [93 7 94]")
	expect(t, c.wait(time.Second), "WeenieError:498")
	c.send(&msg.RecallRequest{To: msg.RecallHouse})
	expect(t, c.wait(time.Second), firstTeleport)
	c.expectAt(hall)
}

func TestPortalByTouch(t *testing.T) {
	c := join(t, newGame(t, portal("0xA9B40019 [90 7 94]", hall), portal(hall, town)), "a")
	expect(t, c.walk("0xA9B40019 [88 10 94]"), "UpdatePosition:0")
	c.walk(town)
	// Both reports are clear of it, and the line between them is not.
	expect(t, c.walk("0xA9B40019 [94 7 94]"), "UpdatePosition:0 WeenieError:3C"+firstTeleport)
	c.settle()
	expect(t, c.walk("0x01250126 [30.2 -60 0]"), "UpdatePosition:1")
	c.walk("0x01250126 [33 -60 0]")
	only[*msg.PlayerTeleport](t, c.walk(hall))
	c.expectAt(town)
}

func TestUseOutOfReach(t *testing.T) {
	c := join(t, newGame(t, object(spawn.Door, "0xA9B40019 [94 7 94]")), "a")
	expect(t, c.use("door"), "UpdateMotion:6")
	expect(t, c.wait(15*time.Second), "UseDone")
	c.use("door")
	expect(t, c.send(&msg.MoveToState{Report: c.report}), "UseDone UpdateMotion:0 UpdatePosition:0")
	c.use("door")
	expect(t, c.walk("0xA9B40019 [88 7 94]"), "UpdatePosition:0")
	expect(t, c.walk("0xA9B40019 [92 7 94]"), "UpdatePosition:0 UpdateMotion:0 SetState:1C UseDone")
	expect(t, c.use("door"), "UpdateMotion:8 UpdateMotion:0 UseDone")
	expect(t, c.wait(time.Second), "SetState:18")
	expect(t, c.send(&msg.Use{GUID: 0x7FFFFFFF}), "UseDone")
}

func TestDeathReturnsToTheLifestone(t *testing.T) {
	c := join(t, newGame(t, object(spawn.Lifestone, "0xA9B40019 [94 7 94]")), "a")
	c.walk("0xA9B40019 [92 7 94]")
	c.use("lifestone")
	expect(t, c.wait(time.Second), "ServerMessage UseDone")
	c.walk(town)
	expect(t, c.send(&msg.Suicide{}), "VictimNotification PlayerKilled "+vital+integer+integer+integer+"MagicUpdateEnchantment MagicPurgeEnchantments UpdateMotion:0")
	expect(t, c.say("@die"), "")
	expect(t, c.wait(time.Second), integer+firstTeleport+" UpdateMotion:0 "+vital+vital+vital)
	c.expectAt("0xA9B40019 [92 7 94]")
}

func TestPatrol(t *testing.T) {
	guard := object(spawn.NPC, "0xA9B40019 [86 7 94]")
	guard.Patrol, guard.Greeting = []world.Vec3{world.V(100, 9, 94)}, "Halt."
	c := join(t, newGame(t, guard), "a")
	if tell := only[*msg.Tell](t, c.use("npc")); tell.Text != "Halt." || tell.SenderName != "npc" {
		t.Errorf("the greeting is %+v", tell)
	}
	var stops []world.Position
	previous := ""
	for _, m := range c.wait(40 * time.Second) {
		if update, ok := m.(*msg.UpdatePosition); ok && previous == "UpdateMotion:0" {
			stops = append(stops, update.Position)
		}
		previous = outline([]msg.Message{m})[0]
	}
	if len(stops) < 2 || stops[0].Cell != 0xA9B40021 || stops[0].Origin != guard.Patrol[0] || stops[1].Origin != guard.Location.Origin {
		t.Errorf("it stopped at %v", stops)
	}
}

func TestPlayersSeeEachOther(t *testing.T) {
	g := newGame(t)
	a, b := join(t, g, "a"), join(t, g, "b")
	if b.objects["Wanderer"] != a.guid || only[*msg.ObjectCreate](t, a.wait(time.Second)).Name != "Wanderer 2" {
		t.Fatalf("b sees %v", b.objects)
	}
	a.walk("0xA9B40019 [85 7 94]")
	a.say("Hello")
	expect(t, a.send(&msg.TellRequest{Text: "Psst", TargetName: "wanderer 2"}), "ServerMessage")
	expect(t, a.send(&msg.TellRequest{Text: "Psst", TargetName: "Nobody"}), "WeenieError:52B")
	expect(t, b.take(), "UpdatePosition:0 HearSpeech Tell")
	a.say("@teleloc " + hall)
	a.say("Out of earshot")
	expect(t, b.take(), "UpdatePosition:1 SetState:404410 UpdatePosition:1")
	g.Disconnect(a.id)
	expect(t, b.take(), "ObjectDelete")
	join(t, g, "A").expectAt(hall)
}

func TestObjectsAreSentAgainOnlyAfter25Seconds(t *testing.T) {
	c := join(t, newGame(t, object(spawn.Item, town), object(spawn.Item, "0xA9B30008 [12 180 94]"), object(spawn.Item, "0xA9B20008 [12 180 94]")), "a")
	for away, want := range map[time.Duration]int{24 * time.Second: 0, 26 * time.Second: 2} {
		c.say("@teleloc " + hall)
		c.wait(away)
		c.say("@teleloc " + town)
		if got := len(every[*msg.ObjectCreate](c.wait(time.Second))); got != want {
			t.Errorf("after %v, %d objects came again, want %d", away, got, want)
		}
	}
}

func TestCommands(t *testing.T) {
	content := &spawn.Content{Places: []spawn.Place{{Name: "Great Hall", Location: at(hall)}}}
	c := join(t, startGame(t, game.Config{Start: new(at("42.1N 33.6E")), Content: content}), "a")
	c.expectAt("0xA9B40019 [84 12 94]")
	c.say("@TelePOI great hall")
	c.expectAt(hall)
	for line, want := range map[string]string{
		"@myloc": "0x01250126 [30.000000 -60.000000", "@telepoi nowhere": "Great Hall", "@teleloc 12": "@teleloc: ", "@dance": "Unknown command", "@": "Unknown command",
	} {
		if got := only[*msg.ServerMessage](t, c.say(line)).Text; !strings.Contains(got, want) {
			t.Errorf("%s says %q, want %q", line, got, want)
		}
	}
	c.say("@tele 42.1N, 33.6E")
	c.expectAt("0xA9B40019 [84 12 94]")
	for _, cell := range []world.CellID{0, 0xFFFFFFFF, 0x0125FFF0, 0xA9B40041} {
		c.say("@teleloc " + cell.String() + " [1 2 3]")
		if c.report.Position.Cell != cell {
			t.Errorf("%v was passed on as %v", cell, c.report.Position.Cell)
		}
		c.wait(time.Second)
	}
	// The character does not stay at a bad destination for its next login.
	c.g.Disconnect(c.id)
	join(t, c.g, "a").expectAt("0xA9B40019 [84 12 94]")
}

func TestOtherDATFilesAreRefused(t *testing.T) {
	iterations := library(t).Set().Iterations()
	g := startGame(t, game.Config{Iterations: &iterations})
	for change, want := range map[int]string{0: "DDD_EndDDD", -1: "AccountBoot", 1: "AccountBoot"} {
		files := []msg.Iterations{msg.IterationsUpTo(msg.CellFile, int32(iterations.Cell.Total()+change))}
		expect(t, connect(t, g, "a").send(&msg.DDDInterrogationResponse{Files: files}), want)
	}
}

func TestEndlessPortalSpaceLogsOff(t *testing.T) {
	c := join(t, newGame(t), "a")
	c.say("@teleloc " + hall)
	expect(t, c.wait(299*time.Second), "")
	only[*msg.CharacterLogOff](t, c.wait(3*time.Second))
}
