package shell

import (
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/host"
)

// saveBugFile presses the key, and stands in for the window's screenshot.
func (r *rig) saveBugFile() (path string) {
	r.t.Helper()
	r.Press(imgui.KeyB, imgui.ModCtrl)
	r.Find("bug note")
	r.Type("the door is gone")
	r.Click("Save the file")
	r.until("the screenshot", r.masked)
	r.shots.save(image.NewRGBA(image.Rect(0, 0, 16, 9)), nil)
	r.hears("Saved ")
	files, _ := filepath.Glob(filepath.Join(r.Folders.Recordings(), "bug-*.rec"))
	if len(files) != 1 {
		r.t.Fatalf("the bug files are %v", files)
	}
	return files[0]
}

func TestBugFileOpensAtItsFrameByDropMenuAndArgument(t *testing.T) {
	options := testOptions(t)
	r := newRig(t, options)
	r.do("layout qa", "pause", "back 3")
	marked := r.host.Shown().Frame
	path := r.saveBugFile()
	opened := func(how string) {
		t.Helper()
		r.until(how, func() bool { return r.host != nil && r.host.Replaying() && r.docks.settled() })
		if got := r.host.Shown().Frame; got != marked || !slices.Contains(r.visible(), "Timeline") {
			t.Errorf("by %s it opens at frame %d, not %d, with %v", how, got, marked, r.visible())
		}
	}
	leave := func() {
		r.do("reconnect")
		r.until("play", func() bool { return r.standing() && !r.host.Replaying() })
	}

	r.worlds.dropped(path)
	opened("drop")
	var screenshot image.Point
	r.Image = func(picture image.Image, size imgui.Vec2) { screenshot = picture.Bounds().Size(); imgui.Dummy(size) }
	if r.do("panel Report", ""); screenshot != image.Pt(16, 9) {
		t.Errorf("the Report panel shows a picture of %v", screenshot)
	}
	leave()

	r.Click("File")
	r.Click("Open a recording or a capture...")
	r.Frames(3)
	r.Click(filepath.Base(path))
	screenshot = image.Point{}
	r.until("the note and the picture", func() bool { return r.Has("the door is gone") && screenshot == image.Pt(16, 9) })
	r.Click("Open this file")
	opened("menu")
	if want := filepath.Base(path) + " - Portalscope"; r.title() != want {
		t.Errorf("the title is %q, want %q", r.title(), want)
	}
	r.closeWorld()

	options.Recording, options.Notes = path, &r.notes
	b, err := newGUI(options)
	if err != nil {
		t.Fatal(err)
	}
	b.Image = r.Image
	r.gui = b
	opened("argument")
}

func TestDroppingSomethingElseKeepsTheWorld(t *testing.T) {
	r := newRig(t, testOptions(t))
	playing, path := r.host, filepath.Join(t.TempDir(), "notes.txt")
	if err := os.WriteFile(path, []byte("not a recording"), 0o600); err != nil {
		t.Fatal(err)
	}
	r.worlds.dropped(path)
	r.hears("it is not a Portalscope recording")
	if r.Frames(2); r.host != playing {
		t.Error("the world was closed")
	}
}

func TestBugFileScreenshotMasksPrivateText(t *testing.T) {
	r := newRig(t, testOptions(t))
	r.enter("/tell " + r.now().Login.Character + ", swordfish")
	r.until("the tell", func() bool { return strings.Count(r.consoleText(), "swordfish") > 1 })
	if text := r.textOf(r.console.draw); !strings.Contains(text, "swordfish") {
		t.Fatalf("the tell is not on the screen:\n%s", text)
	}
	r.Run("bugfile")
	r.until("the screenshot", r.masked)
	if text := r.textOf(r.console.draw); strings.Contains(text, "swordfish") || !strings.Contains(text, host.Masked) {
		t.Errorf("the masked screen shows:\n%s", text)
	}
}

func TestConsoleSurvivesPlayingOnFromThePast(t *testing.T) {
	r := newRig(t, testOptions(t))
	before := r.now().Frame
	r.do("say one")
	r.hears("one")
	r.host.Show(before)
	r.do("resume here", "say two")
	r.hears("two")
}

func TestTourIsOfferedOnce(t *testing.T) {
	r := newRig(t, testOptions(t))
	for _, want := range []bool{true, false} {
		r.tour.made = false
		r.Frames(4)
		if got := r.Has("Leave the tour"); got != want {
			t.Fatalf("the tour is shown: %v, want %v", got, want)
		}
		if want {
			r.Click("Leave the tour")
		}
	}
}
