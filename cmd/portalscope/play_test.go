package main

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"portalscope/app/frame"
	"portalscope/app/host"
	"portalscope/app/play"
	"portalscope/world/sample/sampletest"
)

// lightSettings spare a software rasteriser.
const lightSettings = "version = 1\nrender_scale = 25\nanti_aliasing = 0\nnear_radius = 1\nfar_radius = 1\n"

// A new player's first round, with no script: the real window, real mouse and key events, and
// nothing to go by but what is on the screen. The recording then shows what the game made of it.
func TestANewPlayersRound(t *testing.T) {
	home := filepath.Join(t.TempDir(), "home")
	made := sampletest.Dir(t) // the program finds it in its cache, and need not make it again
	if err := errors.Join(
		os.MkdirAll(filepath.Join(home, "cache"), 0o755),
		os.Symlink(made, filepath.Join(home, "cache", filepath.Base(made))),
		os.WriteFile(filepath.Join(home, "settings.toml"), []byte(lightSettings), 0o644),
	); err != nil {
		t.Fatal(err)
	}
	p := sitDown(t, home, "--layout", "player", "--size", "960x540", "--record", "round.rec")
	const town = "42.1N, 33.6E"

	t.Log("making a character")
	p.click("Try the sample world")
	p.click("New character")
	p.click("name")
	p.xdotool("type", "Wren")
	p.click("Create")
	p.click("Enter the world")
	p.sees(town)
	p.sees("Wren")

	t.Log("chatting")
	p.say("Well met, 100% of you")
	p.sees(`You say, "Well met, 100% of you"`)

	t.Log("taking the portal")
	p.click("blip Portal to the Meeting Hall")
	p.sees("target Portal to the Meeting Hall")
	p.press("r")
	p.sees("Indoors")

	t.Log("fighting")
	p.press("F12")
	p.drag("carried Short Sword", "Main hand")
	p.sees("worn Short Sword")
	p.click("close inventory")
	p.press("apostrophe")
	p.sees("target Bramble Imp")
	p.press("End")
	p.sees("Level 2")

	t.Log("looting and equipping")
	p.sees("name Corpse of Bramble Imp")
	p.click("name Corpse of Bramble Imp")
	p.sees("target Corpse of Bramble Imp")
	p.click("Use")
	p.click("Take all")
	p.sees("Empty")
	p.drag("carried Iron Helmet", "Head")
	p.sees("worn Iron Helmet")
	p.drag("carried Willow Wand", "Main hand")
	p.sees("worn Willow Wand")
	p.press("Escape")
	p.losesSightOf("container pane")

	t.Log("casting")
	p.press("F5")
	p.click("known Might")
	p.click("Cast it")
	p.sees("enchantment 1")
	p.click("close spells")
	p.press("grave")
	p.losesSightOf("spell bar")

	t.Log("buying")
	p.pressUntil("equal", "target Quartermaster")
	p.click("Talk")
	p.click("ware Loaf")
	p.click("Buy")
	p.sees("carried Loaf")

	t.Log("recalling and logging off")
	p.say("/ls")
	p.until("the lifestone", func(s screen) bool { return s.has("radar") && !s.has("Indoors") && !s.has("Portal space") })
	p.click("Menu")
	p.click("Log off")
	p.sees("Enter the world")
	p.quit()

	last := lastInWorld(t, filepath.Join(filepath.Dir(home), "round.rec"))
	named := func(name string) func(play.Item) bool { return func(item play.Item) bool { return item.Name == name } }
	carried := play.Contents(last.Inventory.Packs)
	for what, holds := range map[string]bool{
		"Wren played":               last.Login.Character == "Wren",
		"the imp died":              last.Combat.Kills == 1 && last.Character.Level == 2,
		"its tooth was taken":       slices.ContainsFunc(carried, named("Imp Tooth")),
		"its helmet is worn":        slices.ContainsFunc(last.Inventory.Equipped, named("Iron Helmet")),
		"the spell was cast":        slices.ContainsFunc(last.Chat.Lines, func(l frame.Line) bool { return strings.Contains(l.Text, "You cast Might") }),
		"a loaf was bought":         slices.ContainsFunc(carried, named("Loaf")),
		"there were three arrivals": last.Teleport.Count == 3 && last.Player.Cell == sampletest.Place(t, "Lifestone").Cell,
		"no invariant broke":        last.Violations == 0,
	} {
		if !holds {
			t.Errorf("the recording does not show that %s", what)
		}
	}
}

// lastInWorld replays a recording, which must come out as it was played, and returns its last frame in the world.
func lastInWorld(t *testing.T, path string) (last *frame.Snapshot) {
	set, err := host.OpenDats(sampletest.Dir(t), nil)
	if err != nil {
		t.Fatal(err)
	}
	defer set.Close()
	library, err := host.NewLibrary(set)
	if err != nil {
		t.Fatal(err)
	}
	recording, err := host.OpenRecording(t.Context(), path, library)
	if err != nil {
		t.Fatal(err)
	}
	defer recording.Close()
	for {
		now, err := recording.Next(t.Context())
		switch {
		case err == nil && now.Login.Stage == frame.InWorld:
			last = now
		case err == nil:
		case !errors.Is(err, io.EOF) || last == nil || recording.FirstDifference != 0:
			t.Fatalf("the replay ends with %v; the first frame that differs is %d", err, recording.FirstDifference)
		default:
			return last
		}
	}
}
