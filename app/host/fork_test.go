package host_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"portalscope/app/host"
	"portalscope/app/internal/apptest"
)

func openSaved(t *testing.T, p *apptest.Play, first int, sandbox bool) (path string, opened *apptest.Play) {
	options, header := apptest.Options(t), p.Tape().Header()
	options.Recording, header.Sandbox = filepath.Join(t.TempDir(), "bug.rec"), sandbox
	must(t, p.Tape().Save(options.Recording, header, first, p.Latest().Frame))
	return options.Recording, apptest.Open(t, options)
}

func TestAColleaguePlaysOnFromABugFile(t *testing.T) {
	p := apptest.Start(t)
	dropped := p.Run("step 200\ndrop 2 Apple\nfault flood 20 now\nstep 400")
	p.Run("drop 3 Apple\nsay @telepoi Meeting Hall\narrive")
	for _, first := range []int{1, 200} { // from a new sandbox, and from a checkpoint
		path, opened := openSaved(t, p, first, true)
		before, _ := os.ReadFile(path)
		opened.Run("seek %d\nset camera overhead\nresume here", dropped.Frame)
		if got := asJSON(opened.Latest()); opened.Replaying() || got != asJSON(dropped) {
			t.Fatalf("from frame %d:\n got %s\nwant %s", first, got, asJSON(dropped))
		}
		now := opened.Run("set cover none\ntake Apple\nlogoff\nenter Wanderer\nexpect carried('Apple') == 5 && !player.indoors\nstep 60\nback 20\nresume here\nstep 30")
		if now.Settings.Camera != "overhead" || now.Entities.Count < 20 {
			t.Errorf("the camera is %q, among %d objects", now.Settings.Camera, now.Entities.Count)
		}
		again, _ := openSaved(t, opened, 1, true)
		replay(t, p, again)
		if after, _ := os.ReadFile(path); !bytes.Equal(before, after) {
			t.Error("the bug file was changed")
		}
	}
}

func TestASettingOfTheViewCanBeTriedOnAnyRecording(t *testing.T) {
	p := apptest.Start(t)
	p.Run("teleport 0x01250126 [30 -60 0]\narrive\nwalkto 30 -40\nbreak viewer.cell != player.cell\nreverse")
	doorway := p.Shown()
	_, opened := openSaved(t, p, 1, false)
	opened.Run(`seek %d
expect flood.root == viewer.cell
set flood_root player
expect flood.root == player.cell && flood.root != viewer.cell
step
back
expect flood.root == player.cell
set camera first_person
expect distance(viewer.pos, [player.pos[0], player.pos[1]]) < 0.3
set camera chase
set flood_root viewer`, doorway.Frame)
	if got := asJSON(opened.Shown()); got != asJSON(doorway) {
		t.Errorf("with the settings put back:\n got %s\nwant %s", got, asJSON(doorway))
	}
	if err := opened.Try("set near_radius 2"); !errors.Is(err, host.ErrReplaying) {
		t.Errorf("a setting that changes play gave %v", err)
	}
}

func TestTheOpenFileAndANewerOneAreNeverWrittenTo(t *testing.T) {
	path, opened := openSaved(t, apptest.Start(t), 1, true)
	newer := filepath.Join(t.TempDir(), "newer.rec")
	must(t, os.WriteFile(newer, []byte("Portalscope recording\n\xff\x00\x00\x00"), 0o600))
	for target, want := range map[string]string{path: "the file that is open", newer: "from a newer Portalscope"} {
		if err := opened.Try("bugfile " + target); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
