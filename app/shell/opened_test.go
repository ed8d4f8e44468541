package shell

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"portalscope/app/internal/apptest"
	"portalscope/world/sample/sampletest"
)

// captureTrip writes a capture of a login and, a second later, a teleport.
func captureTrip(t *testing.T) string {
	options := apptest.Options(t)
	options.World.Capture = filepath.Join(t.TempDir(), "trip.pcap")
	p := apptest.Open(t, options)
	p.Enter()
	p.Run("step 120\nteleport %v\narrive", sampletest.Place(t, "Meeting Hall"))
	if err := p.Close(); err != nil {
		t.Fatal(err)
	}
	return options.World.Capture
}

func TestACaptureOpensOnTheWorldWithAllItsMessages(t *testing.T) {
	path := captureTrip(t)
	r := newRig(t, testOptions(t))
	r.do("say from before")
	r.hears("from before")
	r.worlds.dropped(path)
	r.until("the capture", func() bool { return r.host != nil && r.host.Replaying() && r.docks.settled() })

	shown := r.host.Shown()
	if shown.View.Flood == nil || shown.View.Cover.Tunnel || shown.Teleport.Count != 1 {
		t.Errorf("it opens on frame %d, under the cover %s of transit %d", shown.Frame, shown.Teleport.Cover, shown.Teleport.Count)
	}
	if !slices.Contains(r.visible(), "Network") {
		t.Errorf("it opens with %v", r.visible())
	}
	if text := r.consoleText(); strings.Contains(text, "from before") {
		t.Errorf("the console still has:\n%s", text)
	}
	network, _ := r.docks.find("Network")
	all := r.host.Latest().Server.Messages
	text := r.textOf(network.draw)
	for _, want := range []string{"PlayerTeleport", fmt.Sprintf("%d of the file's %d", len(all), len(all))} {
		if !strings.Contains(text, want) {
			t.Errorf("%q is not in the Network panel: %.300s", want, text)
		}
	}
}

func TestAnIncompletePictureOfThePastSaysSo(t *testing.T) {
	r := newRig(t, testOptions(t))
	says := func(pending int) bool {
		r.Render.Pending = pending
		r.Frames(2)
		return r.Has("The picture is incomplete: 12 models still loading")
	}
	if says(12) {
		t.Error("it is said in play")
	}
	r.do("back 2")
	if !says(12) {
		t.Error("it is not said after a seek")
	}
	if says(0) {
		t.Error("it is said of a whole picture")
	}
	r.shots.ask(&shot{})
	if says(12) {
		t.Error("it would be in a screenshot, which waits for the whole picture")
	}
}
