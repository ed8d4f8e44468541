package verify_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"portalscope/app/frame"
	"portalscope/app/host"
	"portalscope/app/internal/apptest"
	"portalscope/app/journal"
	"portalscope/app/script"
	"portalscope/app/verify"
	"portalscope/world/dat"
	"portalscope/world/entity"
	"portalscope/world/worldtest"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func answers(t *testing.T, p *apptest.Play, path, when string, want verify.Answer, why string) {
	t.Helper()
	verdict, err := verify.Verifier{Library: p.Library(), When: when}.File(t.Context(), path)
	if err != nil || verdict.Answer != want || !strings.Contains(verdict.Why, why) {
		t.Errorf("%q: %v: %s (%v), want %v: %s", when, verdict.Answer, verdict.Why, err, want, why)
	}
}

func save(t *testing.T, p *apptest.Play, first int) string {
	path := filepath.Join(t.TempDir(), "bug.rec")
	must(t, p.Tape().Save(path, p.Tape().Header(), first, p.Latest().Frame))
	return path
}

// exactly is true only in a frame that came out just as this one did.
func exactly(s *frame.Snapshot) string {
	return fmt.Sprintf("frame == %d && player.pos == [%v, %v, %v] && entities.count == %d && chat.count == %d && stream.resident == %d",
		s.Frame, s.Player.Pos.X, s.Player.Pos.Y, s.Player.Pos.Z, s.Entities.Count, s.Chat.Count, s.Stream.Resident)
}

func TestCausesAloneGiveTheSameRun(t *testing.T) {
	options := apptest.Options(t)
	options.World.Start, options.Record = "0x01250126 [30 -60 0]", filepath.Join(t.TempDir(), "run.rec")
	p := apptest.Open(t, options)
	p.Enter()
	p.Run("fault loss 20\nfault latency 70\nfault delay all 9\nfault flood 100\n/tell Wanderer, psst\nsay @telepoi Saltmere\narrive\nstep 200\nback 30\nresume here")
	for n := range 100 {
		p.Step(host.FrameTime*2, frame.Hands{Controls: entity.Controls{Forward: true, Jump: n < 20, MouseTurn: 0.5}})
	}
	last := p.Run("say hello\nwait heard('hello')")
	answers(t, p, save(t, p, 1), exactly(last), verify.Happens, "is true")
	answers(t, p, save(t, p, 1), "!player.grounded && frame < 30", verify.Gone, "")
	must(t, p.Close())
	answers(t, apptest.Start(t), options.Record, exactly(last), verify.Happens, "is true")
}

func TestACheckpointCarriesTheServerTheFaultsAndTheBuildsUnderWay(t *testing.T) {
	p := apptest.Start(t)
	placed := p.Run("drop 2 Apple\nwait frame == 160\nfault delay all 60\nsay @telepoi Saltmere\nwait teleport.phase == 'Placing'")
	last := p.Run("arrive\nrecall lifestone\narrive\ntake Apple")
	answers(t, p, save(t, p, 190), exactly(placed), verify.Happens, "is true")
	answers(t, p, save(t, p, 190), fmt.Sprint(exactly(last), " && inventory.burden == ", last.Inventory.Burden), verify.Happens, "is true")
}

// outrunWorkers returns a frame in which builds were still queued, or nil if the workers kept up.
func outrunWorkers(t *testing.T) (*apptest.Play, *frame.Snapshot) {
	options := apptest.Options(t)
	options.Realtime, options.Settings = true, frame.DefaultSettings()
	p := apptest.Open(t, options)
	p.Enter()
	p.Start("say @telepoi Saltmere")
	var midway *frame.Snapshot
	for now := p.Latest(); now.Teleport.Count < 2 || now.Stream.Resident < 289; {
		now = p.Step(host.FrameTime/8, frame.Hands{}) // frames that outrun the workers
		if now.Teleport.Count == 2 && now.Stream.Queued > 0 && now.Stream.Resident > 0 {
			midway = now
		}
	}
	return p, midway
}

func TestEachBuildTakesAsLongAsItDid(t *testing.T) {
	p, midway := outrunWorkers(t)
	for tries := 0; midway == nil && tries < 20; tries++ { // a busy machine may starve the frames instead
		p, midway = outrunWorkers(t)
	}
	if midway == nil {
		t.Fatal("the workers were never behind")
	}
	late := fmt.Sprintf("frame >= %d && teleport.count == 2 && stream.resident < 289", midway.Frame-1)
	answers(t, p, save(t, p, 1), late, verify.Happens, "is true")
}

func TestABadNetworkIsSavedFromWhereItsLinkWasMade(t *testing.T) {
	t.Setenv("PORTALSCOPE_HOME", t.TempDir())
	p := apptest.Start(t)
	last := p.Run("teleport 0x01250126 [30 -60 0]\narrive\nfault loss 30\nstep 18300\nsay hello\nwait heard('hello')")
	answers(t, p, save(t, p, last.Frame-10), "cell", verify.CannotTell, "bad network")
	path, err := p.SaveBugFile("", "", nil)
	must(t, err)
	answers(t, p, path, exactly(last), verify.Happens, "is true")
}

// With another cover the same arrival takes seconds longer, and a walk that was given on time would be lost.
func TestTheCausesWaitForASlowerClient(t *testing.T) {
	p, path := apptest.Start(t), filepath.Join(t.TempDir(), "bug.rec")
	p.Run("teleport 0x01250126 [30 -60 0]\narrive\nwalkto 30 -50\nface 90")
	header := p.Tape().Header()
	header.Config.Settings.Cover = frame.StyleRetail
	must(t, p.Tape().Save(path, header, 1, p.Latest().Frame))
	answers(t, p, path, "distance(player.pos, [30, -50]) < 0.1 && abs(player.heading - 90) < 1", verify.Happens, "is true")
}

func TestABreakpointCountsOnlyWhereItStopped(t *testing.T) {
	p, path := apptest.Start(t), filepath.Join(t.TempDir(), "leap.rec")
	first := p.Run("jump 0.5\nwait player.grounded").Frame
	second := p.Run("step 100\nbreak !player.grounded\njump 1\nbugfile %s", path).Frame
	condition := journal.ConditionOf(path)
	if condition.When != "!player.grounded" || condition.From <= first || !condition.Covers(second) {
		t.Fatalf("the first leap ended in frame %d and the second began in %d, but the condition is %+v", first, second, condition)
	}
	answers(t, p, path, "", verify.Happens, fmt.Sprint("frame ", second))
	if err := p.Try("regression " + path + " player.indoors"); err == nil || !strings.Contains(err.Error(), "would test nothing") {
		t.Errorf("a condition that never held gave %v", err)
	}
}

func TestAFileWithNoConditionSaysSo(t *testing.T) {
	p := apptest.Start(t)
	if _, err := (verify.Verifier{Library: p.Library()}).File(t.Context(), save(t, p, 1)); !errors.Is(err, verify.ErrNoCondition) {
		t.Errorf("got %v", err)
	}
}

func TestAStoredConditionCannotWriteAFile(t *testing.T) {
	p, victim := apptest.Start(t), filepath.Join(t.TempDir(), "victim")
	for _, lines := range []string{"timeline " + victim, "step\rtimeline " + victim, "step\nbugfile " + victim} {
		path, err := p.SaveBug(filepath.Join(t.TempDir(), "bug.rec"), host.Bug{Condition: frame.Condition{Fails: lines, From: 5}})
		must(t, err)
		answers(t, p, path, "", verify.CannotTell, "cannot have the line")
	}
	if _, err := os.Stat(victim); err == nil {
		t.Error("the file was written")
	}
}

func TestEveryKindOfFailureLeavesItsCondition(t *testing.T) {
	for text, why := range map[string]string{
		"step 5\nexpect player.indoors":                    "false in frame",
		"step 200\ntake Moon":                              "take Moon",
		"say @telepoi Nowhere\narrive":                     "gave up",
		"step 5\nnever !player.grounded\nstep 5\njump 1":   "!player.grounded is true",
		"step 250\njump 1\nback 30\nexpect player.indoors": "false in frame",
	} {
		p := apptest.Start(t)
		s, err := script.NewTable().Read("test", strings.NewReader(text+"\nstep 5"))
		must(t, err)
		err = s.Run(t.Context(), &script.Session{Host: p.Host, Out: io.Discard}, func(*frame.Snapshot) {})
		failure, failed := errors.AsType[*script.Failure](err)
		if !failed {
			t.Fatalf("%q gave %v", text, err)
		}
		path, err := p.SaveFailure(filepath.Join(t.TempDir(), "failed.rec"), failure.Bug())
		must(t, err)
		answers(t, p, path, "", verify.Happens, why)
	}
}

// The words are still on their way to the sandbox, and back, when its checkpoint is taken.
func TestASandboxCheckpointHoldsNothingPrivate(t *testing.T) {
	options := apptest.Options(t)
	options.World.Account = "quietaccount"
	p := apptest.Open(t, options)
	p.Enter()
	p.Run("wait frame == 100\nfault latency 500\nwait frame == 135\n/tell Wanderer, vaultone\nwait frame == 170\n/tell Wanderer, vaulttwo\nsay in the open\nstep 15")
	file, err := os.ReadFile(save(t, p, 185))
	must(t, err)
	var packed []byte
	for file = file[len("Portalscope recording\n")+4:]; len(file) > 0; {
		size := 8 + int(file[0]) + int(file[1])<<8 + int(file[2])<<16
		packed, file = append(packed, file[8:size]...), file[size:]
	}
	unpacker, _ := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1))
	text, err := unpacker.DecodeAll(packed, nil)
	must(t, err)
	for word, want := range map[string]bool{"quietaccount": false, "vaultone": false, "vaulttwo": false, "in the open": true, "ToServer": true} {
		if bytes.Contains(text, []byte(word)) != want {
			t.Errorf("%q is in the file: %v", word, !want)
		}
	}
}

func TestFormat1IsPlayedAgainstANewSandbox(t *testing.T) {
	p, old := apptest.Start(t), "../journal/testdata/version1.rec"
	answers(t, p, old, "player.cell == 0x01250126 && !player.grounded && entities.count > 300", verify.Happens, "is true")
	answers(t, p, old, "apply", verify.Gone, "")
}

func TestConformanceRecordingsOfACE(t *testing.T) {
	options := apptest.Options(t)
	options.World.Dats = worldtest.Conformance(t, "world")
	p := apptest.Open(t, options)
	for _, name := range []string{"round.rec", "round.pcap"} {
		answers(t, p, worldtest.Conformance(t, "play-on-ace", name), "combat.kills == 1 || equipped('Test Sword')", verify.Happens, "is true")
	}
}

func TestABugThatComesJustAfterTheLastFrameStillHappens(t *testing.T) {
	p := apptest.Start(t)
	p.Run("jump 1\nstep 5")
	path, err := p.SaveBug(filepath.Join(t.TempDir(), "bug.rec"), host.Bug{Condition: frame.Condition{When: "player.velocity[2] < 0", From: 40}})
	must(t, err)
	answers(t, p, path, "", verify.Happens, "is true")
}

func TestACutFileProvesNoFix(t *testing.T) {
	p := apptest.Start(t)
	p.Run("step 220\njump 1")
	path := save(t, p, 1)
	info, err := os.Stat(path)
	must(t, err)
	must(t, os.Truncate(path, info.Size()-10))
	answers(t, p, path, "player.velocity[2] > 0", verify.CannotTell, "cut short")
}

func TestOtherDATFilesProveNoFixUnlessTheyAreIt(t *testing.T) {
	p := apptest.Start(t)
	path := save(t, p, 1)
	options, ground := apptest.Options(t), dat.LandBlockID(p.Latest().Player.Cell.Landblock())
	options.World.Dats = t.TempDir()
	must(t, os.CopyFS(options.World.Dats, os.DirFS(p.Library().Set().Dir())))
	entry, err := p.Library().Set().Find(dat.CellFile, ground)
	must(t, err)
	record, err := p.Library().Set().Bytes(entry)
	must(t, err)
	cells := filepath.Join(options.World.Dats, dat.CellFile.String())
	file, err := os.ReadFile(cells)
	must(t, err)
	file[bytes.Index(file, record[:200])+199]++ // one corner's height
	must(t, os.WriteFile(cells, file, 0o600))

	other := apptest.Open(t, options)
	answers(t, other, path, "cell", verify.CannotTell, "not those that the run used")
	verdict, err := verify.Verifier{Library: other.Library(), When: "cell", OtherFiles: true}.File(t.Context(), path)
	if notes := strings.Join(verdict.Notes, " "); err != nil || verdict.Answer != verify.Gone || !strings.Contains(notes, ground.String()) {
		t.Errorf("%v, with the notes %q: %v", verdict.Answer, notes, err)
	}
}
