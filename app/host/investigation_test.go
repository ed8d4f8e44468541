package host_test

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"portalscope/app/frame"
	"portalscope/app/host"
	"portalscope/app/internal/apptest"
	"portalscope/app/query"
	"portalscope/app/script"
	"portalscope/app/track"
)

// updateUntil runs a window's frames.
func updateUntil(t *testing.T, p *apptest.Play, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("it was never done")
		}
		p.Update(frame.Hands{})
	}
}

func filled(tracks ...*track.Track) bool {
	return !slices.ContainsFunc(tracks, func(t *track.Track) bool { return t == nil || t.Progress() < 1 })
}

func TestATrackHasThePastThePresentAndNoFutureThatWasGivenUp(t *testing.T) {
	p := apptest.Start(t)
	cells := map[int]string{}
	p.Each = func(s *frame.Snapshot) { cells[s.Frame] = s.Player.Cell.String() }
	p.Run("step 300\nteleport 0x01250126 [30 -60 0]\narrive\nplot player.cell\nplot why(0x01250126)\nplot player.pos\nplot player.indoors")
	p.Run("walkto 30 -40\nback 40\nresume here\nwalkto 30 -60\npause")
	updateUntil(t, p, func() bool { return filled(p.Tracks()...) })

	cell, why, indoors := p.Tracks()[0], p.Tracks()[1], p.Tracks()[5]
	for number, want := range cells {
		if got, _ := cell.At(number); number <= p.Latest().Frame && got.Text != want {
			t.Fatalf("in frame %d the track has %q, want %s", number, got.Text, want)
		}
	}
	entered, _ := indoors.Change(1, false)
	before, _ := why.At(entered - 10)
	after, _ := why.At(entered + 20)
	if got := fmt.Sprint(before.Text, ", ", after.Text); got != "not loaded, drawn" {
		t.Errorf("round frame %d the room is %s", entered, got)
	}
	if got := []track.Shape{cell.Shape(), p.Tracks()[2].Shape(), indoors.Shape()}; !slices.Equal(got, []track.Shape{track.Band, track.Curve, track.Ticks}) {
		t.Errorf("the shapes are %v", got)
	}
}

func TestAStallShowsInFullInPlayAndInAFile(t *testing.T) {
	p, path := apptest.Start(t), filepath.Join(t.TempDir(), "stall.rec")
	p.Run("plot frame_time")
	p.Update(frame.Hands{})
	p.Stall(time.Minute)
	p.Update(frame.Hands{})
	stalled := p.Latest().Frame
	p.Run("step 5\npause\nbugfile %q", path)
	updateUntil(t, p, func() bool { return filled(p.Tracks()...) })
	if got, _ := p.Tracks()[0].At(stalled); got.Number < 60_000 {
		t.Errorf("in play the frame took %v ms", got.Number)
	}

	q, err := query.New("frame_time >= 60000", "elapsed")
	if err != nil {
		t.Fatal(err)
	}
	var rows []string
	err = q.Run(t.Context(), path, func(number int, values []any) error {
		rows = append(rows, fmt.Sprint(number, values))
		return nil
	})
	if want := []string{fmt.Sprint(stalled, " [250]")}; err != nil || !slices.Equal(rows, want) {
		t.Errorf("the file's stalls are %q, want %q: %v", rows, want, err)
	}
}

func TestABugFileCarriesTheInvestigation(t *testing.T) {
	p, options, dir := apptest.Start(t), apptest.Options(t), t.TempDir()
	options.Recording = filepath.Join(dir, "part.rec")
	p.Run("mark too early\nstep 700\nmark at the door\nmark at 600 50%% \"of\" it\nplot flood.drawn\nbreak flood.void\nstep 400")
	victim := filepath.Join(dir, "victim")
	_, err := p.SaveBug(options.Recording, host.Bug{From: 590, To: 800, View: []string{"speed 2", "timeline " + victim}})
	must(t, err)

	opened := apptest.Open(t, options)
	failures := script.Restore(script.NewTable(), &script.Session{Host: opened.Host, Out: io.Discard}, "speed")
	first, last := opened.Tape().Span()
	marks := opened.Bookmarks()
	got := fmt.Sprintln(first, last, opened.Shown().Frame, len(marks), marks[0], marks[1].Note, opened.Tracks()[0].Text(), opened.Breakpoints()[0].Text, opened.Speed(), failures)
	if want := `541 800 800 2 {600 50% "of" it} at the door flood.drawn flood.void 2 []`; strings.TrimSpace(got) != want {
		t.Errorf("\n got %swant %s", got, want)
	}
	if _, err := os.Stat(victim); err == nil {
		t.Error("a line of the file wrote a file")
	}
}

func TestASecondRunIsAlignedByItsCommands(t *testing.T) {
	const trip = "teleport 0x01250126 [30 -60 0]\narrive\nwalkto 30 -50\n"
	late := apptest.Start(t)
	path, _ := openSaved(t, func() *apptest.Play { late.Run("step 100\n" + trip + "jump 1\nstep 30"); return late }(), 1, true)
	p := apptest.Start(t)
	walked := p.Run(trip)
	p.Run("step 30\nplot player.pos[1]\ncompare %s\npause", path)
	other := p.Other()
	updateUntil(t, p, func() bool { return filled(other.Track(0)) })

	ghost, events := other.Frame(walked.Frame), strings.Join(other.Comparison().Events, "\n")
	if ghost.Player.Pos.Sub(walked.Player.Pos).Len() > 0.2 || len(ghost.View.Figures) == 0 || ghost.Frame != walked.Frame+100 {
		t.Errorf("for frame %d at %v, the ghost is frame %d at %v", walked.Frame, walked.Player.Pos, ghost.Frame, ghost.Player.Pos)
	}
	if y, _ := other.Track(0).At(ghost.Frame); float32(y.Number) != ghost.Player.Pos.Y || !strings.Contains(events, "only the other has jump 1") {
		t.Errorf("its track has %v, and the events are %q", y, events)
	}
}
