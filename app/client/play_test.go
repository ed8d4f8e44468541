package client_test

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"portalscope/app/frame"
	"portalscope/app/host"
	"portalscope/app/internal/apptest"
	"portalscope/app/journal"
	"portalscope/net/msg"
	"portalscope/net/sandbox"
	"portalscope/world/mangletest"
	"portalscope/world/worldtest"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func playTheRound(t *testing.T, options host.Options, each func(*frame.Snapshot)) *apptest.Play {
	t.Helper()
	round, err := os.ReadFile(filepath.Join(worldtest.Root(t), "docs", "scripts", "play.txt"))
	must(t, err)
	options.Choose = true
	p := apptest.Open(t, options)
	p.Each = each
	p.Run("wait login.stage == 'Choosing'\n%s", round)
	return p
}

// asPlayed is all that a frame shows of play, the lists that a hash leaves out included.
func asPlayed(s *frame.Snapshot) string {
	return fmt.Sprintf("%+v", []any{s.Vitals, s.Character, s.Inventory, s.Container, s.Vendor, s.Target, s.Examined, s.Dialog, s.Combat, s.Magic, s.Action, s.Chat})
}

func TestTheRoundOfPlayReplaysFromAnyCheckpoint(t *testing.T) {
	t.Parallel()
	const sampleEvery = 20
	dir, options, want := t.TempDir(), apptest.Options(t), map[int]string{}
	options.Record = filepath.Join(dir, "whole.rec")
	p := playTheRound(t, options, func(s *frame.Snapshot) {
		if s.Frame%sampleEvery == 0 {
			want[s.Frame] = asPlayed(s)
		}
	})
	replay := func(path string, first, last int) {
		r, err := host.OpenRecording(t.Context(), path, p.Library())
		must(t, err)
		defer r.Close()
		next := first
		for s, err := r.Next(t.Context()); !errors.Is(err, io.EOF) && !errors.Is(err, journal.ErrCut); s, err = r.Next(t.Context()) {
			must(t, err)
			if r.FirstDifference != 0 || s.Frame != next || next%sampleEvery == 0 && asPlayed(s) != want[next] {
				t.Fatalf("from frame %d, frame %d differs (%v):\n got %s\nwant %s", first, next, r.Differences(), asPlayed(s), want[next])
			}
			next++
		}
		if next <= last {
			t.Errorf("from frame %d, the replay stopped before frame %d of %d", first, next, last)
		}
	}
	// Each checkpoint goes through a file, and is played on to the next.
	const checkpointEvery = 180
	frames := p.Latest().Frame
	for first := 1; first < frames; first += checkpointEvery {
		part, last := filepath.Join(dir, fmt.Sprint(first, ".rec")), min(first+checkpointEvery-1, frames)
		must(t, p.Tape().Save(part, p.Tape().Header(), first, last))
		replay(part, first, last)
	}
	must(t, p.Close())
	p = apptest.Open(t, apptest.Options(t))
	replay(options.Record, 1, frames)
}

func TestTheRoundOfPlayOnABadNetwork(t *testing.T) {
	t.Parallel()
	round, err := os.ReadFile(filepath.Join(worldtest.Root(t), "docs", "scripts", "play.txt"))
	must(t, err)
	p := apptest.Start(t)
	s := p.Run("fault loss 10\nfault reorder 10\nfault duplicate 5\nfault latency 120\nset message_budget 2\nlogoff\n%s", round)
	if stats := s.Server.Stats; stats.In.Lost == 0 || stats.Out.Resends == 0 {
		t.Errorf("the link saw %+v", stats)
	}
}

func TestEachPartOfPlay(t *testing.T) {
	t.Parallel()
	for name, script := range map[string]string{
		"stacks and packs": `
split 100 Penny
expect inventory.coins == 250 && carried("Penny") == 250
move Penny to Satchel
merge Penny
move 2 Apple to Satchel
drop Satchel
expect carried("Apple") == 3
take Satchel
expect carried("Apple") == 5
drop 2 Healing Draught
expect carried("Healing Draught") == 1
target nearest item
take
expect carried("Healing Draught") == 3`,
		"a wrong name": `
! use Lifestoen: did you mean "Lifestone"?
! use Lifestoen: did you mean "Lifestone"?`,
		"burden": `
expect inventory.burden < 1000
take Millstone
expect inventory.burden > 14000
drop Millstone
expect inventory.burden < 1000`,
		"hands": `
equip Short Sword
use Round Shield
use Round Shield
expect equipped("Round Shield") && equipped("Short Sword")
combat
expect combat.mode == "melee"
equip Hunting Bow
expect !equipped("Round Shield") && !equipped("Short Sword")
wait combat.mode == "missile"
unequip Arrow
! attack Bramble Imp: no ammunition`,
		"missiles": `
equip Hunting Bow
attack Bramble Imp low 1
expect combat.kills == 1 && combat.mode == "missile" && carried("Arrow") < 40 && heard("You hit Bramble Imp")`,
		"a fight broken off": `
equip Short Sword
& attack Bramble Imp 0.1
wait target.health > 0 && target.health < 1
cancel
wait !combat.attacking
expect combat.kills == 0
wait vitals.health < vitals.max_health && heard("Bramble Imp hits your")
quick 3 Healing Draught
quick 3
expect carried("Healing Draught") == 2`,
		"magic": `
! cast Might: needs a wand
use Willow Wand
expect stat("Strength") == 100 && inventory.capacity == 15000
cast Might
expect stat("Strength") == 125 && inventory.capacity == 18750 && magic.enchanted == 1
cast Ember Bolt at Bramble Imp
wait target.health < 1
cast Ember Bolt
wait combat.kills == 1
step 3600
expect !enchanted("Might") && stat("Strength") == 100`,
		"a shop": `
! buy Apple: no shop is open
use Outfitter
expect vendor.name == "Outfitter" && vendor.funds == 250
! buy 1000 Loaf: you have 250
buy 3 Loaf
expect carried("Loaf") == 3 && inventory.coins < 250
sell 2 Loaf
sell Short Sword
expect carried("Loaf") == 1 && carried("Short Sword") == 0 && inventory.coins > 250
walkto 84 12
expect vendor.id == 0`,
		"questions and gifts": `
use Almoner
wait dialog.open
confirm no
step 30
expect inventory.coins == 250
use Almoner
wait dialog.open && dialog.text contains "dole"
confirm yes
wait inventory.coins == 275
! give Apple to Almoner: no use for that
expect carried("Apple") == 5`,
		"experience": `
! raise Health: you have 0 unspent
equip Short Sword
attack Bramble Imp
wait character.unspent == 300
raise Health
expect vitals.max_health == 51 && character.unspent < 300 && character.experience == 300`,
		"what the server keeps": `
quick 2 Apple
spellbar add Mend
equip Short Sword
/die
confirm yes
wait character.dead
! drop Apple: while dead
arrive
wait !character.dead
logoff
expect inventory.count == 0 && vitals.health == 0
enter Wanderer
expect equipped("Short Sword") && character.deaths == 1 && character.vitae > 0
quick 2
expect carried("Apple") == 4`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := apptest.Start(t)
			// A line after ! must fail with the words after its colon, and one after & is not waited for.
			for line := range strings.Lines(script) {
				if failing, ok := strings.CutPrefix(strings.TrimSpace(line), "! "); ok {
					order, words, _ := strings.Cut(failing, ": ")
					if err := p.Try(order); err == nil || !strings.Contains(err.Error(), words) {
						t.Fatalf("%s gave %v, want %q", order, err, words)
					}
				} else if begun, ok := strings.CutPrefix(line, "& "); ok {
					p.Start(begun)
				} else {
					p.Run("%s", line)
				}
			}
		})
	}
}

func TestTwoPlayersTalk(t *testing.T) {
	t.Parallel()
	options, _ := serve(t, sandbox.Config{Seed: 1})
	al := apptest.Open(t, options)
	al.Enter()
	options.World.Account = "second"
	bo := apptest.Open(t, options)
	bo.Enter()
	alName, boName := al.Latest().Login.Character, bo.Latest().Login.Character

	al.Run("/tell %s, meet at the well\n/lfg one more\nsay *bow*", boName)
	bo.Run("wait heard('[LFG] %s says') && heard('%s bows')\n/r on my way\n/rt nearly there", alName, alName)
	al.Run("wait heard('%s tells you')\n/trade done", boName)
	bo.Run("wait heard('[Trade]')")
	for p, want := range map[*apptest.Play]string{al: `tells you, "on my way"`, bo: `tells you, "meet at the well"`} {
		var held, shown strings.Builder
		for _, m := range p.Latest().Server.Messages {
			held.Write(m.Data)
		}
		for _, line := range p.Latest().Chat.Lines {
			shown.WriteString(p.Reveal(line))
		}
		if !strings.Contains(shown.String(), want) || strings.Contains(held.String(), "the well") || strings.Contains(held.String(), "my way") {
			t.Errorf("shown %q; Step was given %q", &shown, &held)
		}
	}
	if told := apptest.Sent[*msg.TellRequest](bo, 0); len(told) != 2 || told[1].TargetName != alName {
		t.Errorf("the replies were %+v", told)
	}
}

// A login describes everything afresh, so it shows whether the client kept up with the server.
func TestAfterRandomOrdersALoginChangesNothing(t *testing.T) {
	t.Parallel()
	mangletest.Each(t, func(t *testing.T, m *mangletest.Mangler) {
		p := apptest.Start(t)
		things := []string{"Apple", "Penny", "Arrow", "Satchel", "Short Sword", "Hunting Bow", "Willow Wand", "Healing Draught", "Round Shield", "Garnet", "Imp Tooth"}
		for range 150 {
			thing, some := mangletest.Pick(m, things...), mangletest.Pick(m, "", "", "1 ", "2 ")
			p.Start(mangletest.Pick(m,
				"take "+some+thing, "take "+thing, "drop "+some+thing, "use "+thing, "equip "+thing, "unequip "+thing, "split 1 "+thing, "merge "+some+thing,
				"move "+some+thing+" to Satchel", fmt.Sprintf("move %s to Main Pack at %d", thing, 1+m.IntN(6)), "give "+some+thing+" to Almoner",
				"use Outfitter", "buy "+some+thing, "sell "+some+thing, fmt.Sprint("quick ", 1+m.IntN(3), " ", thing),
				"attack Bramble Imp", "cancel", "cast Might", "use Corpse of Bramble Imp", "take all", "raise Strength", "examine "+thing))
			p.Run("step %d", mangletest.Pick(m, 1, 10, 60))
		}
		kept := func(s *frame.Snapshot) string {
			return fmt.Sprintf("%+v\n%+v", s.Inventory, s.Character)
		}
		p.Start("cancel")
		before := p.Run("step 1\nwait !action.busy && !combat.attacking && !character.dead && !teleport.in_transit\n/mp\narrive\nstep 3600")
		if after := p.Run("logoff\nenter Wanderer"); kept(after) != kept(before) {
			t.Errorf("the client had\n%s\nand the server has\n%s", kept(before), kept(after))
		}
	})
}

func TestOptionsSurviveALogoff(t *testing.T) {
	apptest.Start(t).Run(`expect option("ignore_fellowship") && !option("no_fog")
		option ignore_fellowship off
		option no_fog on
		/leave trade
		logoff
		enter Wanderer
		expect !option("ignore_fellowship") && option("no_fog")
		expect !option("hear_trade") && option("hear_lfg")`)
}
