//go:build promises

package promises

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"portalscope/world"
	"portalscope/world/worldtest"
)

// routeTolerance is how far, in metres, corrected physics may move a recorded route.
const routeTolerance = 0.1

// bugFiles are scripts that have the release save made.rec.
var bugFiles = []struct {
	name, script string
	midway       bool // it starts from a checkpoint
}{
	{name: "marked", script: `
		say @telepoi Tavern
		arrive
		walkto 68.5 32
		jump 0.6
		/tell Wanderer, a private word
		walkto 73.5 32
		back 40
		bugfile made.rec in the doorway`},
	{name: "resumed", script: `
		walkto 84 20
		drop Apple
		walkto 84 7
		back 100
		resume here
		equip Short Sword
		use Portal to the Meeting Hall
		arrive
		walkto 40 -60
		bugfile made.rec`},
	{name: "midway", midway: true, script: `
		equip Short Sword
		use Portal to the Meeting Hall
		arrive
		drop 2 Apple
		step 600
		walkto 40 -60
		step 17000
		walkto 30 -60
		take Apple
		recall lifestone
		arrive
		walkto 73 25
		bugfile made.rec`},
}

// guardRecordings has the release store recordings and bug files, and opens them on today's build.
func guardRecordings(t *testing.T, release *released, today *tree) {
	for _, path := range glob(t, release.source, "docs", "scripts", "*.txt") {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			made := release.cached(t, "recording", filepath.Base(path), func(dir string) {
				release.run(t, dir, "", "portalctl", "run", "--record", "made.rec", path)
			})
			opensWhole(t, release, today, filepath.Join(made, "made.rec"))
		})
	}
	for _, bug := range bugFiles {
		t.Run(bug.name, func(t *testing.T) {
			t.Parallel()
			made := release.cached(t, "bug-file", bug.script, func(dir string) {
				release.run(t, dir, bug.script, "portalctl", "run", "-")
			})
			first := opensWhole(t, release, today, filepath.Join(made, "made.rec"))
			if midway := first > 1; midway != bug.midway {
				t.Errorf("it starts at frame %d, so it does not test what it is meant to", first)
			}
		})
	}
	t.Run("conformance", func(t *testing.T) {
		t.Parallel()
		data, err := filepath.Abs(worldtest.Conformance(t))
		check(t, err)
		for _, name := range []string{"round.rec", "ghost.rec"} {
			t.Run(name, func(t *testing.T) {
				opensWhole(t, release, today, filepath.Join(data, "play-on-ace", name), "--dats", filepath.Join(data, "world"))
			})
		}
	})
}

// tracedFrame is what has to stay the same in a frame of a trace.
type tracedFrame struct {
	Frame  int
	Player struct {
		Cell string
		Pos  [3]float32
	}
	Teleport  struct{ Phase string }
	Inventory map[string]json.RawMessage
}

// opensWhole compares today's trace of a file with the release's own, and returns its first frame.
// Today's exit status is not judged: corrected behaviour may differ from a recording in other fields.
func opensWhole(t *testing.T, release *released, today *tree, file string, flags ...string) int {
	replay := append([]string{"replay", file, "--trace", "trace.jsonl"}, flags...)
	own := release.cached(t, "trace", fmt.Sprint(replay, string(readFile(t, file))), func(dir string) {
		release.run(t, dir, "", "portalctl", replay...)
	})
	dir := t.TempDir()
	if _, err := today.try(t, dir, "", "portalctl", replay...); err != nil {
		t.Log(err)
	}

	want, got := readTrace(t, own), readTrace(t, dir)
	if len(want) == 0 || len(got) != len(want) {
		t.Fatalf("it has %d frames, and had %d", len(got), len(want))
	}
	for i := range want {
		if difference := want[i].differenceFrom(got[i]); difference != "" {
			t.Fatalf("frame %d: %s", want[i].Frame, difference)
		}
	}
	return want[0].Frame
}

func (was tracedFrame) differenceFrom(is tracedFrame) string {
	a, b := was.Player.Pos, is.Player.Pos
	apart := world.Vec3{X: a[0] - b[0], Y: a[1] - b[1], Z: a[2] - b[2]}.Len()
	switch {
	case is.Frame != was.Frame:
		return fmt.Sprintf("frame %d is in its place", is.Frame)
	case is.Player.Cell != was.Player.Cell:
		return fmt.Sprintf("player.cell was %s, is %s", was.Player.Cell, is.Player.Cell)
	case is.Teleport != was.Teleport:
		return fmt.Sprintf("teleport.phase was %s, is %s", was.Teleport.Phase, is.Teleport.Phase)
	case apart > routeTolerance:
		return fmt.Sprintf("player.pos was %v, is %v, %.2f m away", a, b, apart)
	}
	for name, value := range was.Inventory {
		if string(is.Inventory[name]) != string(value) {
			return fmt.Sprintf("inventory.%s was %s, is %s", name, value, is.Inventory[name])
		}
	}
	return ""
}

func readTrace(t *testing.T, dir string) (frames []tracedFrame) {
	file, err := os.Open(filepath.Join(dir, "trace.jsonl"))
	check(t, err)
	defer file.Close()
	for decoder := json.NewDecoder(file); decoder.More(); {
		var frame tracedFrame
		check(t, decoder.Decode(&frame))
		frames = append(frames, frame)
	}
	return frames
}
