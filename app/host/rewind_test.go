package host_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"

	"portalscope/app/frame"
	"portalscope/app/home"
	"portalscope/app/host"
	"portalscope/app/internal/apptest"
	"portalscope/app/journal"
	"portalscope/app/script"
	"portalscope/stream"
	"portalscope/world/entity"
	"portalscope/world/mangletest"
	"portalscope/world/sample/sampletest"
)

func TestMain(m *testing.M) {
	host.RelayIfAsked()
	goleak.VerifyTestMain(m)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func asJSON(s *frame.Snapshot) string {
	data, _ := json.Marshal(s)
	return string(data)
}

// replay makes a file's frames again, and fails the test if one differs.
func replay(t *testing.T, p *apptest.Play, path string) (first, last *frame.Snapshot) {
	t.Helper()
	r, err := host.OpenRecording(t.Context(), path, p.Library())
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()
	for {
		s, err := r.Next(t.Context())
		switch {
		case errors.Is(err, io.EOF) || errors.Is(err, journal.ErrCut):
			return first, last
		case err != nil || r.FirstDifference != 0:
			t.Fatalf("%s: frame %d differs, in %v: %v", filepath.Base(path), r.FirstDifference, r.Differences(), err)
		case first == nil:
			first = s
		}
		last = s
	}
}

// playAtRandom mashes keys and injects faults, and returns every frame as JSON, from frame 1.
func playAtRandom(t *testing.T, p *apptest.Play, random *rand.Rand) (frames []string) {
	places := sampletest.Content(t).Places
	one := func(in int) bool { return random.IntN(in) == 0 }
	p.Each = func(s *frame.Snapshot) { frames = append(frames, asJSON(s)) }
	p.MayBreak = true
	p.Run("fault loss %d\nfault reorder 10\nfault duplicate 5", 5+random.IntN(15))
	for range 60 {
		place := places[random.IntN(len(places))]
		lines := []string{
			"say @telepoi " + place.Name, "say @telepoi " + place.Name, "recall lifestone", "jump 1", "say hello",
			fmt.Sprint("fault delay all ", random.IntN(40)), fmt.Sprint("fault corrupt ", place.Location.Cell), "fault flood 200",
			"fault correct 1 1 0", "fault withhold", "set cover " + []string{"none", "fade", "tunnel"}[random.IntN(3)], "use Door",
		}
		if line := lines[random.IntN(len(lines))]; strings.HasPrefix(line, "fault") {
			_ = p.Try(line) // it is refused while nobody is in the world
		} else if one(2) {
			p.Start(line)
		}
		hands := frame.Hands{
			Controls: entity.Controls{Forward: !one(4), TurnLeft: one(4), TurnRight: one(5), StepLeft: one(6), Jump: one(5)},
			Look:     frame.Look{Swing: float32(random.IntN(3) - 1)}, Viewport: frame.Size{Width: 800, Height: 500},
		}
		for range 5 + random.IntN(25) {
			p.Each(p.Step(time.Duration(5+random.IntN(50))*time.Millisecond, hands))
		}
	}
	return frames
}

// With real workers, a bad network and faults, a run replays exactly: from its file, from
// any checkpoint in memory, and from any checkpoint that has been through a file.
func TestRandomRunsReplayFromAnywhere(t *testing.T) {
	mangletest.Each(t, func(t *testing.T, m *mangletest.Mangler) {
		dir, random := t.TempDir(), m.Rand
		options := apptest.Options(t)
		options.Realtime, options.Record = true, filepath.Join(dir, "whole.rec")
		p := apptest.Open(t, options)
		frames := playAtRandom(t, p, random)
		if p.Latest().Teleport.Count == 0 {
			t.Fatal("the run never got into the world")
		}

		cursor := journal.NewCursor(p.Tape())
		for range 12 {
			number := 1 + random.IntN(len(frames))
			for _, n := range []int{number, max(1, number-1)} {
				if s, err := cursor.Seek(t.Context(), n); err != nil || asJSON(s) != frames[n-1] {
					t.Fatalf("frame %d (%v):\n got %s\nwant %s", n, err, asJSON(s), frames[n-1])
				}
			}
		}
		for from := 1; from < len(frames); from += 180 {
			part := filepath.Join(dir, fmt.Sprintf("from-%d.rec", from))
			if err := p.Tape().Save(part, p.Tape().Header(), from, from+200); err != nil {
				t.Fatal(err)
			}
			if first, _ := replay(t, p, part); first.Frame != from {
				t.Errorf("%s begins at frame %d", part, first.Frame)
			}
		}
		if err := p.Close(); err != nil {
			t.Fatal(err)
		}
		if _, last := replay(t, apptest.Open(t, apptest.Options(t)), options.Record); last.Frame != len(frames) {
			t.Errorf("replayed %d of %d frames", last.Frame, len(frames))
		}
	})
}

func TestPlayGoesOnFromAPastFrame(t *testing.T) {
	options := apptest.Options(t)
	options.Record = filepath.Join(t.TempDir(), "branched.rec")
	p := apptest.Open(t, options)
	p.Enter()
	holding := p.Run("step 200\nfault delay all 20\nfault flood 150\nsay @telepoi Saltmere\nwait teleport.phase == 'Holding'\nstep 5")
	arrived := p.Run("arrive\nstep 300")
	p.Run("say @telepoi Meeting Hall\narrive\nseek %d\nexpect teleport.phase == 'Holding'\nresume here", holding.Frame)
	if got := asJSON(p.Latest()); got != asJSON(holding) {
		t.Fatalf("\n got %s\nwant %s", got, asJSON(holding))
	}
	// The builds that were pending are asked for again, and the server never heard of the hall.
	again := p.Run("arrive\nstep 300")
	if again.Player.Cell != arrived.Player.Cell || again.Teleport.Count != 2 || again.Entities.Count != arrived.Entities.Count || again.Server.Refusals != 0 {
		t.Errorf("went on to %s", asJSON(again))
	}
	p.Run("seek 1\nresume here\nwait player.grounded && !teleport.in_transit\nexpect teleport.count == 1")
	last := p.Latest()
	if err := p.Close(); err != nil {
		t.Fatal(err)
	}
	if _, replayed := replay(t, apptest.Open(t, apptest.Options(t)), options.Record); asJSON(replayed) != asJSON(last) {
		t.Errorf("the recording ends with %s", asJSON(replayed))
	}
}

func TestBreakpointsStopForwardsAndBackwards(t *testing.T) {
	p := apptest.Start(t)
	p.MayBreak = true
	first := p.Run("break teleport.phase == 'Placing' && frame > 100\nstep 100\nsay @telepoi Meeting Hall\ncontinue\nexpect teleport.phase == 'Placing'")
	if !p.Paused() || first.Teleport.Current.Marks[frame.StagePlaced].Frame != first.Frame {
		t.Fatalf("stopped in frame %d of %+v", first.Frame, first.Teleport.Current)
	}
	p.Run("unbreak\nresume\narrive\nstep 900\nset priority_lane off\nset apply_budget 1\nrecall lifestone\narrive\nstep 500")

	p.Run("break apply\nreverse\nexpect violations == 1\nback\nexpect violations == 0")
	p.Run("unbreak 1\nbreak teleport.phase == 'Placing'\nreverse\nexpect frame == %d", first.Frame)
	p.Run("continue\nexpect teleport.count == 3\nreverse\nreverse\nexpect teleport.count == 1")
	if err := p.Try("reverse"); err == nil {
		t.Error("there was a breakpoint before the login's")
	}
}

func TestAPauseStopsTheSandboxAndStepsByOne(t *testing.T) {
	p, window := apptest.Start(t), frame.Hands{Viewport: frame.Size{Width: 640, Height: 480}}
	update := func(n int) int {
		for range n {
			p.Update(window)
		}
		return p.Shown().Frame
	}
	at := update(5)
	p.SetPaused(true)
	p.StepWhilePaused(2)
	if got := update(10); got != at+2 || p.Latest().Frame != got {
		t.Errorf("from frame %d, two steps led to %d", at, got)
	}
	p.Show(at - 20) // from before there was a window
	p.StepWhilePaused(1)
	if got := update(3); got != at-19 || p.Latest().Frame != at+2 || len(p.Shown().View.Figures) == 0 || !slices.Contains(p.History(), p.Shown()) {
		t.Errorf("showing frame %d with %d figures", got, len(p.Shown().View.Figures))
	}
	if p.SetPaused(false); update(1) != at+3 {
		t.Errorf("resumed at frame %d", p.Shown().Frame)
	}
}

func TestTheTapeKeepsWithinItsMemory(t *testing.T) {
	options := apptest.Options(t)
	options.Memory = 3 << 20
	p := apptest.Open(t, options)
	p.Enter()
	p.Run("step 8000\nseek 1")
	first, last := p.Tape().Span()
	if p.Tape().Bytes() > options.Memory*11/10 || first < 1000 || last-first < 1000 || p.Shown().Frame != first {
		t.Errorf("%d bytes hold frames %d to %d, and the first that can be shown is %d", p.Tape().Bytes(), first, last, p.Shown().Frame)
	}
	if err := p.Tape().Save(filepath.Join(t.TempDir(), "gone.rec"), p.Tape().Header(), 1, 100); err == nil {
		t.Error("frames that have been dropped were saved")
	}
}

func TestPackedCheckpointsStillShowAndPlayOn(t *testing.T) {
	options := apptest.Options(t)
	options.Memory = 17 << 20
	p := apptest.Open(t, options)
	p.Enter()
	early := p.Run("step 200\ndrop 2 Apple\nstep 200\njump 1\nstep 10")
	p.Run("step 9000\nseek %d", early.Frame)
	if got := asJSON(p.Shown()); got != asJSON(early) {
		t.Errorf("\n got %s\nwant %s", got, asJSON(early))
	}
	if held := p.Tape().Bytes(); held > options.Memory*101/100 || held < options.Memory*9/10 {
		t.Errorf("the tape holds %d bytes, so it is over its limit or has had no need to pack", held)
	}
	p.Run("resume here\nwait player.grounded\ntake Apple\nexpect carried('Apple') == 5")
}

func TestTheTimelineMarksWhatHappened(t *testing.T) {
	p := apptest.Start(t)
	from := p.Run("step 10").Frame
	p.Run("fault correct 1 0 0\nstep 100\nsay @telepoi Meeting Hall\narrive")
	p.Step(time.Second, frame.Hands{})
	all := p.Tape().Summarise(from, 1e9, 1)[0]
	const want = journal.MarkFault | journal.MarkCorrection | journal.MarkTeleport | journal.MarkCell
	if all.Marks != want || all.Marked != from+1 || all.Slowest != p.Latest().Frame || all.Elapsed != time.Second {
		t.Errorf("got %+v", all)
	}
}

func TestABugFileOpensAtItsMarkedFrame(t *testing.T) {
	t.Setenv("PORTALSCOPE_HOME", t.TempDir())
	p := apptest.Start(t)
	p.Run("step 19000\nsay @telepoi Meeting Hall\narrive\nback 30")
	marked := p.Shown()
	path, err := p.SaveBugFile("", "50% of the <tunnel>", []byte("png"))
	if err != nil || filepath.Dir(path) != home.Find().Recordings() {
		t.Fatal(path, err)
	}
	options := apptest.Options(t)
	options.Recording = path
	opened := apptest.Open(t, options)
	first, _ := opened.Tape().Span()
	header, notes := opened.Tape().Header(), opened.TakeNotes()
	if asJSON(opened.Shown()) != asJSON(marked) || first < 900 || string(header.Screenshot) != "png" || len(notes) != 1 || !strings.HasSuffix(notes[0], "50% of the <tunnel>") {
		t.Errorf("opened at frame %d of a tape from %d, with notes %q", opened.Shown().Frame, first, notes)
	}
	opened.Run("wait !teleport.in_transit\nexpect player.indoors\nback 200\nexpect !player.indoors")
	if err := opened.Try("jump 1"); !errors.Is(err, host.ErrReplaying) {
		t.Errorf("playing in a recording gave %v", err)
	}
	console := script.Console{Table: script.NewTable(), Session: &script.Session{Host: opened.Host, Out: io.Discard}}
	for _, line := range []string{"walkto 1 2", "attack"} {
		if err := console.Run(line); !errors.Is(err, host.ErrReplaying) || console.Advance() != nil {
			t.Errorf("%s in a recording gave %v, or went on waiting", line, err)
		}
	}
	if err := opened.Try("wait frame < 0"); err == nil || !strings.Contains(err.Error(), "has ended") {
		t.Errorf("waiting past the end gave %v", err)
	}
}

func recordings(t *testing.T) []string {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(home.Find().Recordings(), "*"))
	if err != nil {
		t.Fatal(err)
	}
	return paths
}

func TestAKilledRunLeavesAllButItsLastSecond(t *testing.T) {
	t.Setenv("PORTALSCOPE_HOME", t.TempDir())
	options := apptest.Options(t)
	options.Blackbox = true
	p := apptest.Open(t, options)
	now := p.Run("step 459")
	if _, last := replay(t, p, recordings(t)[0]); last.Frame <= now.Frame-60 {
		t.Errorf("%d of %d frames are on disk", last.Frame, now.Frame)
	}
	if err := p.Close(); err != nil || len(recordings(t)) != 0 {
		t.Errorf("closing left %v: %v", recordings(t), err)
	}
}

func TestAPanicLeavesABugFileWithTheFatalInput(t *testing.T) {
	t.Setenv("PORTALSCOPE_HOME", t.TempDir())
	p := apptest.Start(t)
	last := p.Run("fault delay all 100\nsay @telepoi Saltmere\nstep 10")
	slot := last.Stream.Window.Slots[0]
	func() {
		defer func() {
			if crash, ok := recover().(host.Crash); !ok || !strings.Contains(crash.Error(), recordings(t)[0]) {
				t.Errorf("panicked with %v", crash)
			}
		}()
		// No loader gives a landblock's event without the landblock.
		p.StepWith(frame.Input{Stream: []stream.Event{{Job: slot.Pending, Timing: stream.Timing{Applied: last.Now()}}}})
	}()
	options := apptest.Options(t)
	options.Recording = recordings(t)[0]
	opened := apptest.Open(t, options)
	if input := opened.Tape().Input(last.Frame + 1); opened.Shown().Frame != last.Frame || len(input.Stream) != 1 {
		t.Errorf("opened at frame %d, followed by %+v", opened.Shown().Frame, input)
	}
}

func TestPlayingOnFromThePastKeepsAFaultCleared(t *testing.T) {
	p := apptest.Start(t)
	before := p.Run("step 200").Entities.Count
	if flooded := p.Run("fault flood 50 now\nstep 10").Entities.Count; flooded != before+50 {
		t.Fatalf("the flood made %d objects into %d", before, flooded)
	}
	if after := p.Run("fault clear\nstep 20\nback 2\nresume here\nstep 5").Entities.Count; after != before {
		t.Errorf("there are %d objects, want %d", after, before)
	}
}
