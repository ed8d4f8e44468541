package hunt

import (
	"context"
	"flag"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"portalscope/app/frame"
	"portalscope/app/host"
	"portalscope/app/internal/shrink"
	"portalscope/app/internal/trial"
	"portalscope/app/script"
	"portalscope/app/verify"
	"portalscope/world/sample/sampletest"
	"portalscope/world/worldtest"
)

var huntFor = flag.Duration("hunt", 0, "how long TestAHuntFindsNothing hunts, with a new seed, instead of a few runs")

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func openRig(t testing.TB, dats string) *host.Rig {
	t.Setenv("PORTALSCOPE_HOME", t.TempDir())
	rig, err := host.OpenRig(dats, nil)
	must(t, err)
	t.Cleanup(func() { rig.Close() })
	return rig
}

func run(t *testing.T, rig *host.Rig, options Options) Report {
	t.Helper()
	options.Out = t.TempDir()
	report, err := Run(t.Context(), rig, options)
	must(t, err)
	return report
}

func heapInUse() uint64 {
	var memory runtime.MemStats
	runtime.GC()
	runtime.GC() // the second empties the pools
	runtime.ReadMemStats(&memory)
	return memory.HeapAlloc
}

func TestAHuntFindsNothing(t *testing.T) {
	options := Options{Seed: 1, Runs: 24}
	var heaps []uint64
	if *huntFor > 0 {
		options = Options{Seed: uint64(time.Now().Unix()), Time: *huntFor, Progress: func(p Progress) {
			if p.Runs%200 == 0 {
				heaps = append(heaps, heapInUse()>>20)
			}
		}}
	}
	report := run(t, openRig(t, sampletest.Dir(t)), options)
	t.Logf("seed %d: %+v; MiB in use: %v", options.Seed, report.Progress, heaps)
	for _, f := range report.Found {
		t.Errorf("run %d: %s\n%s", f.Run, f.Sentence, strings.Join(f.Lines, "\n"))
	}
	if len(report.Notes) > 0 || report.Doorways.Reached < 30 {
		t.Errorf("it passed %v doorways, and notes %q", report.Doorways, report.Notes)
	}
	// The caches fill during the first half, and what the runs under way hold goes up and down.
	const slack = 16 // MiB
	if n := len(heaps); n >= 8 && slices.Min(heaps[n-n/4:]) > slices.Max(heaps[:n/2])+slack {
		t.Error("it grew")
	}
}

// Each of these was a finding once.
func TestWhatWasFoundStaysMended(t *testing.T) {
	playFound(t, "testdata", sampletest.Dir(t))
}

func TestTheQuirksWorldIsWalkedAndHunted(t *testing.T) {
	playFound(t, filepath.Join("testdata", "quirks"), sampletest.QuirksDir(t))
	for _, f := range run(t, openRig(t, sampletest.QuirksDir(t)), Options{Seed: 1, Runs: 10}).Found {
		t.Errorf("run %d: %s\n%s", f.Run, f.Sentence, strings.Join(f.Lines, "\n"))
	}
}

func TestConformanceWhatWasFoundStaysMended(t *testing.T) {
	playFound(t, filepath.Join("testdata", "conformance"), worldtest.Conformance(t, "world"))
}

func playFound(t *testing.T, dir, dats string) {
	paths, _ := filepath.Glob(filepath.Join(dir, "*.txt"))
	if len(paths) == 0 {
		t.Fatalf("%s has no scripts", dir)
	}
	rig := openRig(t, dats)
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			lines, err := shrink.ReadScript(path)
			must(t, err)
			if bugs := playLines(t, rig, lines).Bugs; len(bugs) > 0 {
				t.Error(bugs)
			}
		})
	}
}

func playLines(t *testing.T, rig *host.Rig, lines []string) *trial.Trial {
	played, err := trial.Open(rig, false)
	must(t, err)
	t.Cleanup(played.Close)
	played.LogIn(t.Context())
	for _, line := range lines {
		played.Do(t.Context(), line)
	}
	return played
}

func TestTheDoorwayVoidIsFoundOnce(t *testing.T) {
	findVoid(t, sampletest.Dir(t))
}

func TestConformanceTheDoorwayVoidIsFoundOnce(t *testing.T) {
	findVoid(t, worldtest.Conformance(t, "world"))
}

func findVoid(t *testing.T, dats string) {
	rig := openRig(t, dats)
	report := run(t, rig, Options{Seed: 1, Runs: 6, Setup: []string{"set flood_root player"}})
	if len(report.Found) != 1 {
		t.Fatalf("it found %+v", report.Found)
	}
	f := report.Found[0]
	if f.What != "void" || len(f.Lines) > 8 || f.Seen < 2 {
		t.Errorf("it found %+v", f)
	}
	verdict, err := verify.Verifier{Library: rig.Library}.File(t.Context(), f.Recording)
	if err != nil || verdict.Answer != verify.Happens {
		t.Errorf("its recording: %+v, %v", verdict, err)
	}
	mended := slices.DeleteFunc(f.Lines, func(line string) bool { return line == "set flood_root player" })
	if bugs := playLines(t, rig, mended).Bugs; len(bugs) > 0 {
		t.Errorf("without the setup it still fails: %v", bugs)
	}
}

func TestTheNumberOfWorkersChangesNothing(t *testing.T) {
	rig := openRig(t, sampletest.Dir(t))
	var reports []Report
	for _, workers := range []int{1, 7} {
		report := run(t, rig, Options{Seed: 2, Runs: 12, Workers: workers, When: "player.velocity[2] > 4 && player.indoors"})
		for i := range report.Found {
			report.Found[i].Script, report.Found[i].Recording = "", ""
		}
		reports = append(reports, report)
	}
	if diff := cmp.Diff(reports[0], reports[1]); diff != "" || len(reports[0].Found) != 1 {
		t.Errorf("it found %d. %s", len(reports[0].Found), diff)
	}
}

func TestGoingOnFromACheckpointIsPlayingItsLines(t *testing.T) {
	rig := openRig(t, sampletest.Dir(t))
	before := []string{"check all", "fault jitter 5 1", "frametime 20", "drop 2 Apple", "look 30", "hold forward turn_left", "step 50"}
	after := []string{"step 70", "teleport 0x01250126 [30 -60 0]", "arrive", "hold none", "drop 1 Apple", "step 200"}
	resumed, err := trial.Resume(t.Context(), rig, playLines(t, rig, before).Save())
	must(t, err)
	defer resumed.Close()
	for _, line := range after {
		resumed.Do(t.Context(), line)
	}
	whole := playLines(t, rig, slices.Concat(before, after))
	part := func(s *frame.Snapshot) []any {
		return []any{s.Frame, s.Time, s.Player.Pos, s.Viewer, s.Flood, s.Entities.Count}
	}
	if diff := cmp.Diff(part(whole.Host.Latest()), part(resumed.Host.Latest())); diff != "" || len(resumed.Bugs) > 0 {
		t.Error(diff, resumed.Bugs)
	}
	if playLines(t, rig, []string{"fault loss 1", "fault clear", "step 60"}).Save() != nil {
		t.Error("a link that has lost packets was saved")
	}
}

func TestAnInterruptKeepsWhatWasFound(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	rig := openRig(t, sampletest.Dir(t))
	report, err := Run(ctx, rig, Options{Seed: 1, Setup: []string{"set flood_root player"}, Out: t.TempDir(), Found: func(Finding) { cancel() }})
	if err != nil || len(report.Found) != 1 {
		t.Fatalf("it found %+v, and ended with %v", report.Found, err)
	}
	lines, err := shrink.ReadScript(report.Found[0].Script)
	must(t, err)
	if bugs := playLines(t, rig, lines).Bugs; len(bugs) == 0 || bugs[0].Name != "void" {
		t.Errorf("its script gives %v", bugs)
	}
	_, err = os.Stat(report.Found[0].Recording)
	must(t, err)
}

func TestANewWordIsHuntedAndItsPanicFound(t *testing.T) {
	usual := trial.Table
	t.Cleanup(func() { trial.Table = usual })
	trial.Table = script.NewTable(script.Word{Name: "juggle", Usage: "[N] GADGET", Parse: func(string) (script.Action, error) {
		return func(*script.Session) (script.Wait, error) { panic("it was dropped") }, nil
	}})
	report := run(t, openRig(t, sampletest.Dir(t)), Options{Seed: 1, Runs: 200, First: true})
	if len(report.Found) != 1 {
		t.Fatalf("it found %+v", report.Found)
	}
	if f := report.Found[0]; f.Kind != trial.Panic || len(f.Lines) != 1 || !strings.Contains(f.What, "TestANewWord") {
		t.Errorf("it found %+v", f)
	}
}

func TestTheLineInWhichARunHangsIsKnown(t *testing.T) {
	usual, usualPatience, stuck := trial.Table, patience, make(chan struct{})
	rig := openRig(t, sampletest.Dir(t))
	t.Cleanup(func() { trial.Table, patience = usual, usualPatience })
	trial.Table = script.NewTable(script.Word{Name: "dawdle", Parse: script.NoArguments(func(*script.Session) (script.Wait, error) {
		<-stuck // for good, as a hang does
		return nil, nil
	})})
	p := plan{number: 7, giving: new(atomic.Pointer[given])}
	played := playLines(t, rig, []string{"jump 1"})
	go (&player{Trial: played, plan: p, ctx: t.Context()}).do("dawdle")
	patience = 10 * time.Millisecond
	if _, at := (job{plan: p}).await(); at == nil || at.line != "dawdle" || !slices.Equal(at.before, []string{"jump 1"}) {
		t.Errorf("it is said to hang at %+v", at)
	}
}

func TestAHuntInCompanyTradesAndLosesNothing(t *testing.T) {
	rig, setup := openRig(t, sampletest.Dir(t)), []string{"say @companion", "step 30"}
	for _, f := range run(t, rig, Options{Seed: 1, Runs: 6, Setup: setup}).Found {
		t.Errorf("run %d: %s\n%s", f.Run, f.Sentence, strings.Join(f.Lines, "\n"))
	}
	const exchange = "trade.accepted && trade.partner_accepted"
	if found := run(t, rig, Options{Seed: 1, Runs: 30, Setup: setup, When: exchange, First: true}).Found; len(found) == 0 {
		t.Error("no trade came to an exchange")
	}
}

func TestTheWordsOfAMeetingAreDrawn(t *testing.T) {
	for _, name := range slices.Concat(meetingWords, tradingWords) {
		if !slices.ContainsFunc(drawnWords(), func(w script.Word) bool { return w.Name == name }) {
			t.Errorf("%s is no word that a hunt draws", name)
		}
	}
}
