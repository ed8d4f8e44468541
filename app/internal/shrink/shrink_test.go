package shrink_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"portalscope/app/frame"
	"portalscope/app/host"
	"portalscope/app/internal/apptest"
	"portalscope/app/internal/shrink"
	"portalscope/app/internal/trial"
	"portalscope/app/script"
	"portalscope/world/entity"
	"portalscope/world/sample/sampletest"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func shrinker(t testing.TB) shrink.Shrinker {
	rig, err := host.OpenRig(sampletest.Dir(t), nil)
	must(t, err)
	t.Cleanup(func() { rig.Close() })
	return shrink.Shrinker{Rig: rig}
}

// play runs a script as portalctl run does.
func play(t testing.TB, text string) error {
	played, err := trial.Table.Read("shrunk", strings.NewReader(text))
	must(t, err)
	h, err := host.Open(t.Context(), host.Options{World: host.World{Dats: sampletest.Dir(t)}, Settings: frame.DefaultSettings(), Choose: played.Chooses})
	must(t, err)
	defer h.Close()
	return played.Run(t.Context(), &script.Session{Host: h, Out: io.Discard}, func(*frame.Snapshot) {})
}

func wantFailure(t testing.TB, r shrink.Result, mostLines int, complaint string) {
	t.Helper()
	if len(r.Lines) > mostLines {
		t.Errorf("it has %d lines, want at most %d:\n%s", len(r.Lines), mostLines, r.Script())
	}
	if err := play(t, r.Script()); err == nil || !strings.Contains(err.Error(), complaint) {
		t.Errorf("it ends with %v, want %q:\n%s", err, complaint, r.Script())
	}
}

const slowTown = `say hello
jump 1
step 40
set priority_lane off
teleport 0x01250126 [30 -60 0]
arrive
try use Nothing
look 30 10
hold forward turn_left 20
say @telepoi Saltmere
arrive
walkto 80 20`

func TestAScriptKeepsOnlyWhatItsBugNeeds(t *testing.T) {
	s := shrinker(t)
	var results [][]string
	for _, s.Workers = range []int{1, 5} {
		r, err := s.Script(t.Context(), strings.Split(slowTown, "\n"), "")
		must(t, err)
		wantFailure(t, r, 5, `"apply" broke`)
		if err := play(t, strings.Replace(r.Script(), "priority_lane off", "priority_lane on", 1)); err != nil {
			t.Errorf("with the bug mended it still fails: %v\n%s", err, r.Script())
		}
		results = append(results, r.Lines)
	}
	if !slices.Equal(results[0], results[1]) {
		t.Errorf("one worker gives %q, and five give %q", results[0], results[1])
	}
}

func TestAnExpectThatAnyScriptFailsKeepsItsValues(t *testing.T) {
	r, err := shrinker(t).Script(t.Context(), []string{"jump 1", "drop 2 Apple", "face 90", `expect carried("Apple") == 4`}, "")
	must(t, err)
	if want := []string{"drop 2 Apple", `expect carried("Apple") == 4`}; !slices.Equal(r.Lines, want) {
		t.Errorf("got %q, want %q", r.Lines, want)
	}
}

func TestAnExpressionTakesThePlaceOfTheScriptsOwnFailure(t *testing.T) {
	written := filepath.Join(t.TempDir(), "written.rec")
	lines := []string{"create Rowan", "enter Rowan", "expect false", "bugfile " + written, "drop 2 Apple", "step 5"}
	r, err := shrinker(t).Script(t.Context(), lines, `carried("Apple") == 3`)
	must(t, err)
	wantFailure(t, r, 2, `carried("Apple") == 3 is true`)
	if _, err := os.Stat(written); err == nil {
		t.Error("a guess wrote a file")
	}
}

func TestWhatNeverHappensIsAnError(t *testing.T) {
	s := shrinker(t)
	if _, err := s.Script(t.Context(), []string{"step 5"}, "void"); !errors.Is(err, shrink.ErrNotSeen) {
		t.Errorf("an invariant that holds gives %v", err)
	}
	if _, err := s.Script(t.Context(), []string{"step 5"}, ""); err == nil || !strings.Contains(err.Error(), "--when") {
		t.Errorf("a script that passes gives %v", err)
	}
}

func TestAnInterruptLeavesTheShortestSoFar(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	s := shrinker(t)
	s.Progress = func(int) { cancel() }
	r, err := s.Script(ctx, strings.Split(slowTown, "\n"), "apply")
	must(t, err)
	if wantFailure(t, r, r.From-1, `"apply" broke`); !r.Unfinished {
		t.Error("it does not say that it is unfinished")
	}
}

// wander plays as a person at a window does, on a machine whose frames are never of one length.
func wander(p *apptest.Play, random *rand.Rand, frames int) {
	var hands frame.Hands
	for n := range frames {
		if one := func(in int) bool { return random.IntN(in) == 0 }; n%20 == 0 {
			hands.Controls = entity.Controls{Forward: !one(4), TurnLeft: one(3), StepRight: one(6), Jump: one(8)}
			hands.Controls.MouseTurn, hands.Look.Swing = float32(random.IntN(3)/2)*0.7, float32(random.IntN(5)/4)
		}
		hands.Viewport = frame.Size{Width: 1280, Height: 720}
		p.Step(time.Duration(15_000+random.IntN(3000))*time.Microsecond, hands)
	}
}

func record(t testing.TB, act func(*apptest.Play)) string {
	options := apptest.Options(t)
	options.Settings, options.Record = frame.DefaultSettings(), filepath.Join(t.TempDir(), "noisy.rec")
	p := apptest.Open(t, options)
	p.MayBreak = true
	p.Enter()
	act(p)
	must(t, p.Close())
	return options.Record
}

// doorwayVoid plays for so long with the flood's root wrong, out of doors, and then walks into a house.
func doorwayVoid(t testing.TB, frames int) string {
	return record(t, func(p *apptest.Play) {
		random := rand.New(rand.NewPCG(1, 2))
		p.Run("set flood_root player")
		for range frames / 600 {
			p.Run("teleport 0xA9B30019 [84 12 0]\narrive\nsay hello")
			wander(p, random, 540)
		}
		demo, err := os.ReadFile("../../../docs/scripts/doorway-void.txt")
		must(t, err)
		for line := range strings.Lines(string(demo)) {
			if word, _ := trial.Word(line); slices.Contains([]string{"say", "arrive", "walkto"}, word) {
				p.Run("%s", line)
			}
		}
	})
}

func TestANoisyRecordingBecomesAFewLines(t *testing.T) {
	r, err := shrinker(t).File(t.Context(), doorwayVoid(t, 1200), "void")
	must(t, err)
	wantFailure(t, r, 6, `"void" broke`)
}

func TestTheLinesOfARecordingRepeatItExactly(t *testing.T) {
	var end *frame.Snapshot
	path := record(t, func(p *apptest.Play) {
		p.Run("fault loss 10\ndrop 1 Apple\nlook reset 20 5 1")
		wander(p, rand.New(rand.NewPCG(3, 4)), 400)
		end = p.Latest()
	})
	lines, err := shrinker(t).Reach(t.Context(), path, end.Frame)
	must(t, err)
	p := apptest.Open(t, host.Options{World: host.World{Dats: sampletest.Dir(t)}, Settings: frame.DefaultSettings()})
	p.Enter()
	again := p.Run("%s", strings.Join(lines, "\n"))
	describe := func(s *frame.Snapshot) string {
		return fmt.Sprint(s.Frame, s.Time, s.Player.Body.Position, s.Viewer.Pos, s.Server.Stats.Out.Resends, s.Entities.Count)
	}
	if describe(again) != describe(end) {
		t.Errorf("the lines end at %s, and the recording at %s", describe(again), describe(end))
	}
}

func TestWhatABugNeedsOfLongAgoIsKept(t *testing.T) {
	path := record(t, func(p *apptest.Play) {
		p.Run("drop 2 Apple")
		wander(p, rand.New(rand.NewPCG(5, 6)), 400)
		p.Run("teleport 0x01250126 [30 -60 0]\narrive")
	})
	r, err := shrinker(t).File(t.Context(), path, `carried("Apple") == 3 && player.indoors && player.cell == 0x01250126`)
	must(t, err)
	wantFailure(t, r, 4, "is true")
}

func BenchmarkShrinkingTenMinutes(b *testing.B) {
	path := doorwayVoid(b, 10*60*60)
	for b.Loop() {
		r, err := shrinker(b).File(b.Context(), path, "void")
		must(b, err)
		b.ReportMetric(float64(len(r.Lines)), "lines")
	}
	b.ReportMetric(b.Elapsed().Seconds()/float64(b.N), "wall-s")
}
