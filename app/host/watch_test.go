package host_test

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
	"time"

	"portalscope/app/frame"
	"portalscope/app/host"
	"portalscope/app/internal/apptest"
	"portalscope/net/relay"
)

const toTheHall = "teleport 0x01250126 [30 -60 0]\narrive\nwalkto 30 -58"

func startRelay(t testing.TB, server, capture string) *host.Relay {
	r, err := host.StartRelayApart(host.RelayOptions{Config: relay.Config{Listen: "0", Server: server}, Capture: capture})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func watcher(t *testing.T, r *host.Relay, who, record string) *apptest.Play {
	options := apptest.Options(t)
	options.Watch, options.Follow, options.Record = r, who, record
	return apptest.Open(t, options)
}

func TestAWatcherFollowsAPlayerThatPlayedWhileItMadeNoFrame(t *testing.T) {
	t.Parallel()
	pcap, rec := filepath.Join(t.TempDir(), "all.pcap"), filepath.Join(t.TempDir(), "ann.rec")
	r := startRelay(t, apptest.Serve(t), pcap)
	w := watcher(t, r, "", rec)
	ann, bob := apptest.Join(t, r.Address().String(), "ann"), apptest.Join(t, r.Address().String(), "bob")
	ann.Run(toTheHall)
	there := w.Run("wait player.cell == 0x01250126 && player.pos[1] > -58.5 && !teleport.in_transit")
	if there.Player.ID != ann.Latest().Player.ID || there.Teleport.Count != 2 || there.Server.Unechoed != 0 {
		t.Errorf("it shows %v after %d transits, with %d reports unechoed", there.Player.ID, there.Teleport.Count, there.Server.Unechoed)
	}
	w.Run("break player.cell == 0xA9B40019\nreverse\nexpect player.cell == 0xA9B40019\nunbreak\nresume")
	bug, err := w.SaveBugFile(filepath.Join(t.TempDir(), "bug.rec"), "", nil)
	must(t, err)
	opened := apptest.Options(t)
	opened.Recording = bug
	if got := apptest.Open(t, opened).Shown().Player; got.ID != there.Player.ID || got.Cell != there.Player.Cell {
		t.Errorf("the bug file opens on %v in %v", got.ID, got.Cell)
	}
	if err := w.Try("say hello"); err == nil {
		t.Error("the watcher could speak")
	}

	if other := watcher(t, r, "1", ""); other.Run("wait teleport.count == 1\narrive").Player.ID != bob.Latest().Player.ID {
		t.Errorf("connection 1 is %v", other.Latest().Player.ID)
	}

	must(t, ann.Close())
	w.Run("step 60\nwait login.stage == %q", frame.Offline)
	apptest.Join(t, r.Address().String(), "ann")
	must(t, r.Close())
	must(t, w.Close())
	if got := w.Latest().Login.Stage; got != frame.InWorld {
		t.Errorf("after the reconnect the recording ends at the stage %s", got)
	}
	if file, err := os.ReadFile(pcap); err != nil || bytes.Contains(file, []byte(apptest.Password)) || !bytes.Contains(file, []byte("bob")) {
		t.Errorf("the capture has the password, or lacks an account; error %v", err)
	}
	again, err := host.OpenRecording(t.Context(), rec, bob.Library())
	must(t, err)
	defer again.Close()
	frames := -1
	for ; err == nil; frames++ {
		_, err = again.Next(t.Context())
	}
	if frames != w.Latest().Frame || again.FirstDifference != 0 {
		t.Errorf("of %d frames, %d replay, and the first to differ is %d: %v", w.Latest().Frame, frames, again.FirstDifference, err)
	}
}

func TestASlowWindowIsShownEveryFrameAndItsPauseStopsOnlyTheView(t *testing.T) {
	t.Parallel()
	r := startRelay(t, apptest.Serve(t), "")
	t.Cleanup(func() { must(t, r.Close()) })
	w, seen := watcher(t, r, "", ""), 0
	w.BetweenFrames(func() { seen++ })
	w.SetPaused(true)
	shown := w.Shown().Frame
	apptest.Join(t, r.Address().String(), "ann")
	for deadline := time.Now().Add(20 * time.Second); w.Latest().Login.Stage != frame.InWorld && time.Now().Before(deadline); seen++ {
		time.Sleep(200 * time.Millisecond)
		w.Update(frame.Hands{})
	}
	if now := w.Latest(); now.Login.Stage != frame.InWorld || now.Frame != shown+seen || now.Elapsed > 40*time.Millisecond || w.Shown().Frame != shown {
		t.Errorf("frame %d is %s and took %v; %d were seen after %d, and %d is shown", now.Frame, now.Login.Stage, now.Elapsed, seen, shown, w.Shown().Frame)
	}
}

func TestAWatchersFaultsSpoilTheRelaysTraffic(t *testing.T) {
	t.Parallel()
	r := startRelay(t, apptest.Serve(t), "")
	t.Cleanup(func() { must(t, r.Close()) })
	w, ann := watcher(t, r, "", ""), apptest.Join(t, r.Address().String(), "ann")
	w.Run("fault latency 300\nstep 10")
	began := time.Now()
	if ann.Run(`say slow` + "\n" + `wait heard("slow")`); time.Since(began) < 600*time.Millisecond {
		t.Errorf("the way there and back took %v", time.Since(began))
	}
	if w.Run("fault clear"); r.Impairments() != (relay.Impairments{}) {
		t.Errorf("still in force: %+v", r.Impairments())
	}
}
