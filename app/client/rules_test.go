package client_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"portalscope/app/frame"
	"portalscope/app/internal/apptest"
	"portalscope/app/script"
	"portalscope/net/link"
	"portalscope/net/msg"
	"portalscope/net/rulebook"
	"portalscope/net/sandbox"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/sample/sampletest"
	"portalscope/world/spawn"
)

// castle is the sample world's models on two landblocks, each with the house that has two
// doors. One's back door is the other's front door, some metres north of the landblocks' edge.
func castle(t *testing.T, beyond float32) string {
	const town, south, north world.LandblockID = 0xA9B4, 0x5050, 0x5051
	const front, back = 16.5, 22.5 // of the house in town
	set, err := dat.Open(sampletest.Dir(t))
	must(t, err)
	defer set.Close()
	dir := t.TempDir()
	w, err := dat.NewWriter(dir, dat.WriterOptions{})
	must(t, err)
	for block, shift := range map[world.LandblockID]float32{south: world.BlockSize + beyond - back, north: beyond - front} {
		ground, err := set.LandBlock(town)
		must(t, err)
		ground.ID = dat.ID(block.Cell(0xFFFF))
		for i := range ground.Height {
			ground.Height[i], ground.Terrain[i] = ground.Height[4*dat.LandVertices+1], dat.MakeTerrain(1, 0, 3)
		}
		info, err := set.LandBlockInfo(town)
		must(t, err)
		info.ID, info.Objects = dat.ID(block.Cell(0xFFFE)), nil
		info.Buildings = slices.DeleteFunc(info.Buildings, func(b dat.Building) bool { return b.Frame.Origin.X != 102.5 || b.Frame.Origin.Y != 19.5 })
		info.Buildings[0].Frame.Origin.Y += shift
		info.NumCells = 0x23 // the house's rooms are the last of these
		must(t, w.Add(ground))
		must(t, w.Add(info))
		for i := 0x1B; i < int(info.NumCells); i++ {
			room, err := set.EnvCell(town.Room(i))
			must(t, err)
			room.ID, room.Objects, room.Flags = block.Room(i), nil, dat.CellSeenOutside
			room.Frame.Origin.Y += shift
			must(t, w.Add(room))
		}
	}
	must(t, w.Close())
	whole := sampletest.Copy(t)
	must(t, os.Rename(filepath.Join(dir, dat.CellFile.String()), filepath.Join(whole, dat.CellFile.String())))
	must(t, os.Remove(filepath.Join(whole, spawn.FileName)))
	return whole
}

func TestAWalkFromARoomIntoAnotherLandblocksIsTaken(t *testing.T) {
	for _, beyond := range []float32{0, 1, -1} {
		options := apptest.Options(t)
		options.World.Dats, options.World.Start = castle(t, beyond), "0x5050011B [100.5 189 94]"
		p := apptest.Open(t, options)
		p.Enter()
		skipped, last := 0, p.Latest().Player.Cell
		p.Each = func(s *frame.Snapshot) {
			if rulebook.SkipsOutdoors(last, s.Player.Cell) {
				skipped++
			}
			last = s.Player.Cell
		}
		for _, network := range []string{"fault clear", "fault latency 150", "fault loss 25"} {
			p.Run("%s\nwalkto 100.5 195\nexpect player.cell == 0x5051011B\nwalkto 100.5 -3\nwalkto 100.5 195\nstep 180\nsay @myloc", network)
			p.Run("wait chat.last contains 'Location: 0x5051011B'\nwalkto 100.5 -3\nstep 180\nsay @myloc\nwait chat.last contains 'Location: 0x5050011B'")
		}
		if refusals := p.Latest().Server.Refusals; refusals != 0 || skipped == 0 {
			t.Errorf("with the seam at %v: %d refusals in %d steps straight from room to room", beyond, refusals, skipped)
		}
	}
}

func TestWhatDiesOutOfSightLeavesNoGhostAndTheRestComesBack(t *testing.T) {
	p := apptest.Start(t)
	there := p.Run("teleport 0x01250126 [30 -60 0]\narrive\nstep 1600").Entities.Count
	away := p.Run("teleport 0x01250135 [0 -110 -6]\narrive\nstep 1600").Entities.Count
	if err := p.Try("target Quartermaster"); away >= there || err == nil {
		t.Errorf("%d of %d objects are left, and selecting one gave %v", away, there, err)
	}
	// Round the 25 s, whichever side forgets first, nothing may be lost.
	for frames := 1440; frames < 1560; frames += 20 {
		p.Run("teleport 0x01250126 [30 -60 0]\narrive\nstep 30\ntarget Quartermaster\nteleport 0x01250135 [0 -110 -6]\narrive\nstep %d", frames)
	}
}

func TestKeysInAFallAfterATeleportDoNotPullThePlayerBack(t *testing.T) {
	p := apptest.Start(t)
	p.Run("teleport 0xA9B4002B [137 48 130]\nwait teleport.count == 2 && !teleport.in_transit")
	for i := range 300 {
		hands := frame.Hands{}
		hands.Controls.TurnLeft = i/10%2 == 0
		p.Step(time.Second/60, hands)
	}
	p.Run("expect player.cell == 0xA9B4002B && player.grounded")
}

func TestARecallIntoASolidObjectEndsBesideIt(t *testing.T) {
	options := apptest.Options(t)
	options.Settings.Cover = frame.StyleNone
	p := apptest.Open(t, options)
	p.Enter()
	lifestone := world.V(92, 68, 24)
	if at := p.Run("teleport 0xDA55001B %v\narrive\nstep 60", lifestone).Player.Pos; at.Sub(lifestone).Flat().Len() < 0.5 {
		t.Errorf("the player stands at %v, in the lifestone", at)
	}
}

func TestATellReachesACreatureWithACommaInItsName(t *testing.T) {
	options := apptest.Options(t)
	options.World.Dats = sampletest.Copy(t)
	path := filepath.Join(options.World.Dats, spawn.FileName)
	content, err := os.ReadFile(path)
	must(t, err)
	must(t, os.WriteFile(path, []byte(strings.Replace(string(content), "'Outfitter'", "'Hale, Keeper of Keys'", 1)), 0o600))
	p := apptest.Open(t, options)
	p.Enter()
	p.Run("target \"Hale, Keeper of Keys\"\nsay /tell hale, keeper of keys, well, hello\ntarget none\nsay /rt again\nstep 5")
	lines := p.Latest().Chat.Lines
	for i, words := range []string{"well, hello", "again"} {
		if got, want := p.Reveal(lines[len(lines)-2+i]), `You tell Hale, Keeper of Keys, "`+words+`"`; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func inTheWorld() *scripted {
	s := atTheList()
	me := &msg.ObjectCreate{}
	me.GUID, me.Position = adaID, world.Position{Cell: 0xA9B40019, Frame: world.At(world.V(84, 7, 94))}
	s.step(frame.Input{}, &msg.PlayerCreate{GUID: adaID}, me)
	return s
}

func TestAForcedLogoffSaysWhy(t *testing.T) {
	for said, want := range map[string]string{
		rulebook.SpeedError: "wrong speed", "The server is going down.": `after saying "The server is going down."`, "": "in portal space",
	} {
		s := inTheWorld()
		s.step(frame.Input{}, &msg.ServerMessage{Text: said})
		s.step(frame.Input{Elapsed: 6 * time.Second}, &msg.CharacterLogOff{})
		if got := s.step(frame.Input{}, &msg.CharacterList{}).Login.Problem; !strings.Contains(got, want) {
			t.Errorf("after %q: got %q, want %q in it", said, got, want)
		}
	}
	s := inTheWorld()
	s.step(frame.Input{Commands: []frame.Command{{Verb: frame.DoLogOff}}})
	if got := s.step(frame.Input{}, &msg.CharacterLogOff{}).Login.Problem; got != "" {
		t.Errorf("a logoff that was asked for gave %q", got)
	}
}

func TestARefusalIsToldOnce(t *testing.T) {
	const tooBusy = 0x1D
	s := inTheWorld()
	if now := s.step(frame.Input{}, &msg.WeenieError{Code: tooBusy}, &msg.UseDone{Code: tooBusy}); now.Chat.Count != 1 {
		t.Errorf("the chat has %+v", now.Chat.Lines)
	}
	if now := s.step(frame.Input{Elapsed: time.Second}, &msg.UseDone{Code: tooBusy}, &msg.UseDone{Code: tooBusy}); now.Chat.Count != 3 {
		t.Errorf("after two more requests, the chat has %+v", now.Chat.Lines)
	}
	before := len(s.Snapshot().Log)
	s.step(frame.Input{}, &msg.CharacterError{Code: msg.AccountInUse})
	if log := s.Step(&frame.Input{Link: link.Status{State: link.Closed, Reason: link.AccountInUse}}).Snapshot.Log[before:]; len(log) != 1 {
		t.Errorf("a second login is told as %+v", log)
	}
}

func runScript(p *apptest.Play, t *testing.T, text string, each func(*frame.Snapshot)) error {
	s, err := script.NewTable().Read("test", strings.NewReader(text))
	must(t, err)
	return s.Run(t.Context(), &script.Session{Host: p.Host}, each)
}

func TestEnteringWaitsForTheWholeInventory(t *testing.T) {
	whole := apptest.Start(t).Run("step 60").Inventory
	options := apptest.Options(t)
	options.Settings.Cover, options.Settings.MessageBudget = frame.StyleNone, 1
	p := apptest.Open(t, options)
	p.Enter()
	if got := p.Run("logoff\nenter Wanderer").Inventory; got.Coins != whole.Coins || got.Partial {
		t.Errorf("entered with %d of %d coins", got.Coins, whole.Coins)
	}
}

func TestAScriptWhoseServerHasGoneFails(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"say goodbye\nwait chat.last contains 'disconnected'":                          "shutting down",
		"say goodbye\nwait chat.last contains 'disconnected'\nquit":                    "shutting down",
		"say goodbye\nwait login.stage == 'Offline'\nexpect entities.count == 0\nquit": "",
	} {
		options, server := serve(t, sandbox.Config{})
		options.Settings.Cover = frame.StyleNone
		err := runScript(apptest.Open(t, options), t, text, func(s *frame.Snapshot) {
			if strings.Contains(s.Chat.Last, "goodbye") {
				server.Close()
			}
		})
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", text, err, want)
		}
	}
}
