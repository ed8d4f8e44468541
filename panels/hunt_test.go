package panels

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"portalscope/app/frame"
	"portalscope/app/host"
	"portalscope/app/search"
	"portalscope/world/sample/sampletest"
)

// awaitFinding stops the hunt at its first shrunk finding.
func (r *rig) awaitFinding() search.Finding {
	r.t.Helper()
	run := viewOf[*huntPanel](r).run
	r.drawUntil(func() bool {
		result := run.result()
		return result.done || len(result.findings) > 0 && result.findings[0].Shrunk
	})
	run.stop()
	r.drawUntil(func() bool { return run.result().done })
	result := run.result()
	if result.err != nil || len(result.findings) == 0 {
		r.t.Fatalf("it found %v, with the error %v", result.findings, result.err)
	}
	return result.findings[0]
}

func TestAHuntFindsTheVoidAndAClickOpensIt(t *testing.T) {
	for _, button := range []string{"Round the room", "From this frame"} {
		t.Run(button, func(t *testing.T) {
			r := newRig(t, "Hunt")
			room := r.Visit("Tavern").Player.Cell
			r.Play("set flood_root player\nselect cell " + room.String())
			r.Click(button)
			r.Shows("Hunting")
			found := r.awaitFinding()
			r.Shows(found.Name, "set flood_root player")

			r.Click("finding 1")
			r.Frames(1)
			if want := `replay "` + found.Recording + `"`; r.LastLine() != want {
				t.Fatalf("the click gave %q, want %q", r.LastLine(), want)
			}
			opened := openFile(t, found.Recording)
			if shown := opened.Shown(); !shown.Flood.Void {
				t.Errorf("it opens at frame %d, which has no void", shown.Frame)
			}
		})
	}
}

func openFile(t *testing.T, path string) *host.Host {
	h, err := host.Open(t.Context(), host.Options{World: host.World{Dats: sampletest.Dir(t)}, Settings: frame.DefaultSettings(), Recording: path})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { h.Close() })
	return h
}

func TestTheReportShrinksItsBugFile(t *testing.T) {
	r, path := newRig(t, "Report"), filepath.Join(t.TempDir(), "void.rec")
	r.Visit("Tavern")
	r.Play("say hello\njump 0.3\nstep 90\nwalkto 68.5 32\nset flood_root player\nwalkto 71.2 32\nwait flood.void\nbugfile " + path)
	r.Host = openFile(t, path)
	r.Context.Host, r.session.Host = r.Host, r.Host

	r.Click("Shrink")
	r.Show("Hunt")
	found := r.awaitFinding()
	if !slices.Contains(found.Lines, "set flood_root player") || strings.Contains(strings.Join(found.Lines, "\n"), "hello") {
		t.Errorf("it shrank to %q", found.Lines)
	}
	r.Shows("set flood_root player")
}

func TestHuntSaysWhatItNeeds(t *testing.T) {
	r := newRig(t, "Hunt")
	for line, want := range map[string]string{
		"hunt room": "select a room", "hunt here 0s": "write it as", "hunt there": "write it as",
		"shrink": "open a bug file", "shrink viod": `"void"`, "finding 1": "nothing has been hunted",
	} {
		action, err := r.table.Parse(line)
		if err == nil {
			_, err = action(r.session)
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v, want %q", line, err, want)
		}
	}
}
