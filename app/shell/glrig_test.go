//go:build linux

package shell

import (
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"portalscope/app/frame"
	"portalscope/app/internal/speaker"
	"portalscope/layouts"
	"portalscope/world/sample/sampletest"
)

// windowRig is the whole program in a real window of 1280 by 720, with no sound. Only Linux lets a test's thread have one.
type windowRig struct {
	*shell
	t     testing.TB
	notes strings.Builder
}

// newWindowRig returns once the player stands in the world.
func newWindowRig(t testing.TB, options Options) *windowRig {
	runtime.LockOSThread()
	t.Cleanup(runtime.UnlockOSThread)
	r := &windowRig{t: t}
	options.Out, options.Notes = &r.notes, &r.notes
	layout := options.Layout
	options.Layout = "" // the player's would begin with the login screen
	g, err := newGUI(options)
	if err != nil {
		t.Fatal(err)
	}
	g.tour.made = true
	t.Cleanup(g.plugins.set.Close)
	w, err := openWindow(frame.Size{Width: 1280, Height: 720}, 0)
	if err != nil {
		t.Skip(err)
	}
	t.Cleanup(w.close)
	r.shell = &shell{gui: g, window: w, audio: &audio{speaker: new(speaker.Speaker)}}
	t.Cleanup(func() {
		if err := r.closeWorld(); err != nil {
			t.Error(err)
		}
	})
	r.until("a world", func() bool { return g.host != nil })
	g.Run("set hour 11")
	g.Run("layout " + layout)
	r.until("the login", r.arrived)
	return r
}

func (r *windowRig) turn() {
	if err := r.frame(r.t.Context()); err != nil {
		r.t.Fatal(err)
	}
}

func (r *windowRig) until(what string, done func() bool) {
	r.t.Helper()
	for deadline := time.Now().Add(40 * time.Second); !done(); r.turn() {
		if time.Now().After(deadline) {
			r.t.Fatalf("gave up waiting for %s\n%s", what, r.notes.String())
		}
	}
}

func (r *windowRig) arrived() bool {
	g := r.gui
	return g.Now != nil && g.Now.Login.Stage == frame.InWorld && !g.Now.Teleport.InTransit && g.Viewport.Scene.Cover.Fade == 0 &&
		g.docks.settled()
}

// leaveFor returns after the frame that handled the destination's message, with the time at which that frame began.
func (r *windowRig) leaveFor(place string) (told time.Time) {
	before := r.gui.Now.Teleport.Count
	r.gui.Run("say @telepoi " + place)
	began := time.Now()
	r.until(place, func() bool {
		told, began = began, time.Now()
		t := &r.gui.Now.Teleport
		return t.Count > before && t.Current.Marks[frame.StageAim].Reached()
	})
	return told
}

func (r *windowRig) there() bool {
	now := r.gui.Now
	return now.Viewer.Cell.Landblock() == now.Teleport.Destination.Landblock()
}

// popping reports whether the last frame showed the destination before the renderer had all of it.
func (r *windowRig) popping() bool {
	cover := r.gui.Viewport.Scene.Cover
	return r.there() && !cover.Tunnel && cover.Fade < 1 && r.gui.Render.Lacking > 0
}

func TestNothingOfADestinationPopsIn(t *testing.T) {
	options := testOptions(t)
	options.Layout = layouts.Player
	hall := sampletest.Place(t, "Meeting Hall")
	options.World.Start = hall.String()
	r := newWindowRig(t, options)
	g := r.gui
	// A plain fade lifts at once, and at a megabyte a frame the town takes several.
	for _, line := range []string{"set render_scale 25", "set near_radius 1", "set far_radius 1", "set cover fade", "set upload_budget 1", "frametime 50"} {
		g.Run(line)
	}
	r.leaveFor("Alderbrook")
	waited := false
	r.until("the arrival", func() bool {
		waited = waited || g.Now.View.Cover.Fade < 1 && g.Viewport.Scene.Cover.Fade == 1
		if r.popping() {
			t.Fatalf("frame %d shows the place without %d of its models", g.Now.Frame, g.Render.Lacking)
		}
		return r.arrived()
	})
	if !waited || g.Render.Rooms == 0 {
		t.Errorf("the picture waited: %t; then it had %d rooms", waited, g.Render.Rooms)
	}
}

func TestAScreenshotIsNeverOfLowerQuality(t *testing.T) {
	options := testOptions(t)
	options.Layout = layouts.Player
	r := newWindowRig(t, options)
	g := r.gui
	if _, software := r.renderer.Driver(); !software {
		t.Skip("only a software rasteriser is governed")
	}
	width := func() int {
		r.governor = governor{level: len(qualities) - 1}
		r.turn()
		return g.Render.Width
	}
	if got := width(); got != 640 {
		t.Errorf("a slow window's picture is %d wide", got)
	}
	g.shots.ask(&shot{use: func([]byte) error { return nil }})
	if got := width(); got != 1280 || len(g.shots.asked) > 0 {
		t.Errorf("a screenshot's picture is %d wide", got)
	}
	g.scripted = true
	if got := width(); got != 1280 {
		t.Errorf("a script's picture is %d wide", got)
	}
}

func TestAPanicInTheRendererStopsAtThatFrame(t *testing.T) {
	options := testOptions(t)
	options.World.Start = sampletest.Place(t, "Meeting Hall").String()
	r := newWindowRig(t, options)
	g, sound := r.gui, r.renderer
	r.renderer = nil
	_ = r.drawWorld(t.Context(), &g.Viewport, false)
	r.renderer = sound
	bad := g.Now.Frame
	r.turn()
	r.turn()
	if !g.host.Paused() || g.Now.Frame != bad || !strings.Contains(r.notes.String(), "drawWorld") {
		t.Fatalf("after a panic in frame %d, frame %d shows; paused: %t\n%s", bad, g.Now.Frame, g.host.Paused(), r.notes.String())
	}
	g.Render.Rooms = 0
	g.Run("back")
	r.until("the frame before to be drawn", func() bool { return g.Now.Frame == bad-1 && g.Render.Rooms > 0 })
}

// BenchmarkTownFrame times whole frames of a window while the player stands at the start, with all in view loaded.
func BenchmarkTownFrame(b *testing.B) {
	for _, layout := range []string{layouts.Player, layouts.Default} {
		for _, quality := range []string{"full", "auto"} {
			b.Run(layout+"/"+quality, func(b *testing.B) {
				options := testOptions(b)
				options.Layout = layout
				r := newWindowRig(b, options)
				g := r.gui
				g.prefs.AutoQuality = quality == "auto"
				r.until("the land", func() bool { return r.loaded() && g.Render.Queued == 0 })
				for range len(qualities) * judgedFrames {
					r.turn()
				}
				var times []time.Duration
				began := processorTime(b)
				for b.Loop() {
					for range 60 {
						start := time.Now()
						r.turn()
						times = append(times, time.Since(start))
					}
				}
				b.ReportMetric(milliseconds(processorTime(b)-began)/float64(len(times)), "processor-ms")
				b.ReportMetric(milliseconds(median(times)), "p50-ms")
				b.ReportMetric(100*float64(g.Render.Width)/float64(g.Viewport.Scene.Camera.Width), "scale-%")
				b.ReportMetric(float64(g.Render.Draws), "draws")
			})
		}
	}
}

func (r *windowRig) loaded() bool {
	s := &r.gui.Now.Stream
	return s.Queued+s.Building+s.Outbox == 0
}

// BenchmarkArrival times a first visit to a place, from its message until the renderer has the whole landblock, until
// nothing at all that is in view is missing, and until the cover has gone. It counts the frames that showed it incomplete.
func BenchmarkArrival(b *testing.B) {
	for _, trip := range []struct{ name, place string }{{"town", "Saltmere"}, {"hall", "Meeting Hall"}, {"dungeon", "Long Deep"}} {
		b.Run(trip.name, func(b *testing.B) {
			options := testOptions(b)
			options.Layout = layouts.Player
			r := newWindowRig(b, options)
			g := r.gui
			r.until("the land", func() bool { return r.loaded() && g.Render.Queued == 0 })
			var block, whole, shown time.Duration
			popped, told := 0, r.leaveFor(trip.place)
			note := func(at *time.Duration, reached bool) {
				if *at == 0 && reached {
					*at = time.Since(told)
				}
			}
			r.until("the picture", func() bool {
				if r.popping() {
					popped++
				}
				note(&block, r.there() && g.Render.Lacking == 0)
				note(&whole, block > 0 && g.Render.Pending == 0 && r.loaded())
				note(&shown, r.arrived())
				return whole > 0 && shown > 0
			})
			for b.Loop() { // there is only one first visit
			}
			b.ReportMetric(milliseconds(block), "landblock-ms")
			b.ReportMetric(milliseconds(whole), "whole-ms")
			b.ReportMetric(milliseconds(shown), "uncovered-ms")
			b.ReportMetric(float64(popped), "popping-frames")
		})
	}
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

func median(times []time.Duration) time.Duration {
	slices.Sort(times)
	return times[len(times)/2]
}

// processorTime includes the rasteriser's threads, and not the X server.
func processorTime(t testing.TB) time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		t.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
