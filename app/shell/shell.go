// Package shell owns the workbench's window: the frame loop, the dock space, the menus,
// the console, the keys and the viewport. It keeps no game state. Whatever the user does
// there becomes either a frame's Hands or a line of the command language.
package shell

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"portalscope/app/frame"
	"portalscope/app/home"
	"portalscope/app/host"
	"portalscope/app/internal/login"
	"portalscope/app/suite"
	"portalscope/panels"
	"portalscope/panels/ui"
	"portalscope/render"
	"portalscope/world/land"
	"portalscope/world/zone"
)

const (
	// shortestFrame paces a window whose display does not.
	shortestFrame = 8 * time.Millisecond
	// settleLimit is how long a screenshot waits for the renderer.
	settleLimit = 20 * time.Second
)

// Options are what the command line chose.
type Options struct {
	World  host.World
	Layout string // empty for the one in the settings
	Script string // a file to play; "-" is standard input
	// Of a Starlark file's tests, part Shard, from 0, of so many Shards is played. Tested, if set, gathers their results.
	Shard, Shards int
	Tested        *[]suite.Result
	Bugs          string // a folder for what failed tests leave
	Record        string // a file to record the run in
	// Recording is a recording or a capture to look at, instead of playing.
	Recording string
	// Watch is a relay to show a player of, and Follow says which; see host.Options.
	Watch   *host.Relay
	Follow  string
	Size    frame.Size // of the window; zero suits the display
	Scale   float32    // of text and widgets; zero follows the display
	Folders home.Folders
	// Launched says that a launcher started the program in place of the original client.
	Launched bool

	Out, Notes io.Writer // results, and warnings
}

// Run shows the workbench until its window is closed, ctx ends, or a script quits or
// fails. A script's failure is a *script.Failure. The calling goroutine must be locked
// to the main thread.
func Run(ctx context.Context, options Options) (err error) {
	g, err := newGUI(options)
	if err != nil {
		return err
	}
	if !g.scripted {
		g.worlds.lobby.Keyring = login.SystemKeyring()
	}
	defer g.worlds.lobby.Close()
	defer g.plugins.set.Close()
	w, err := openWindow(options.Size, options.Scale)
	if err != nil {
		return err
	}
	defer w.close()
	w.SetDropCallback(func(_ *glfw.Window, paths []string) { g.worlds.dropped(paths[0]) })
	s := &shell{gui: g, window: w, audio: openAudio()}
	defer s.audio.close()
	g.hud.sound = s.audio.notify
	defer func() {
		g.docks.save()
		err = errors.Join(err, s.closeWorld())
	}()
	defer func() {
		if cause := recover(); cause != nil {
			panic(g.host.Crashed(cause))
		}
	}()

	for !g.commands.finished {
		if ctx.Err() != nil || w.ShouldClose() {
			if g.commands.script != nil || len(g.tests.left) > 0 {
				return errors.New("stopped before the end of the script")
			}
			return nil
		}
		began := time.Now()
		if err := s.frame(ctx); err != nil {
			return err
		}
		time.Sleep(g.frameTime(w.focused()) - time.Since(began))
	}
	return g.commands.failure
}

// shell joins the gui, which needs no GL, to the window and the renderer, which do.
type shell struct {
	gui      *gui
	window   *window
	audio    *audio
	renderer *render.Renderer // nil while no world is open
	library  *land.Library    // that the renderer and the sound read
	opening  *opening         // nil unless a world is being opened
	governor governor

	undrawable *frame.Snapshot // the last frame on which the renderer panicked
}

func (s *shell) frame(ctx context.Context) error {
	g, w := s.gui, s.window
	if err := s.changeWorld(ctx); err != nil {
		return err
	}
	if err := s.followReload(); err != nil {
		return err
	}
	began := time.Now()
	g.Zones.BeginTurn(zone.Events)
	defer g.Zones.EndTurn()
	w.beginFrame(g.prefs)
	s.readGamepad()
	g.Zones.Begin(zone.Commands)
	g.Image, g.hud.paint = w.pictures.show, w.pictures.paint
	g.frame()
	g.Zones.Begin(zone.Sound)
	s.audio.frame(&g.shared, w.focused())
	w.capturePointer(g.view.looking)
	w.setTitle(g.title())

	g.doctor.finish(func() (render.DriverTrial, error) { return render.TryDriver(ctx) }, g.view.refusal)

	governed := s.governed()
	if governed {
		s.governor.lower(&g.Viewport.Options)
	}
	var unsettled error
	shoot := len(g.shots.asked) > 0 && (g.docks.settled() && !ui.FontsPending() || g.masked()) && !s.reloaded()
	if g.host != nil && !s.reloaded() && g.Viewport.Scene.Camera.Width > 0 && (w.visible() || shoot) && g.Now != s.undrawable {
		unsettled = s.drawWorld(ctx, &g.Viewport, shoot && !g.masked())
	}
	g.Zones.Begin(zone.InterfacePass)
	w.drawInterface()
	if shoot {
		g.shots.save(w.read(), unsettled)
	}
	g.Zones.Begin(zone.Presenting)
	w.endFrame()
	if governed && g.Viewport.Scene.Cover == (render.Cover{}) { // a cover says nothing of what the world costs
		s.governor.took(time.Since(began))
	}
	return nil
}

// governed reports whether this frame may give up sharpness for speed. One that may be studied or compared does not.
func (s *shell) governed() bool {
	g := s.gui
	if s.renderer == nil || !g.prefs.AutoQuality || g.scripted || g.host.Paused() || len(g.shots.asked) > 0 || g.worlds.covered {
		return false
	}
	_, software := s.renderer.Driver()
	return software
}

// frameTime is the least that a frame takes. A script is never slowed.
func (g *gui) frameTime(focused bool) time.Duration {
	if focused || g.commands.script != nil {
		return shortestFrame
	}
	return time.Second / time.Duration(g.prefs.BackgroundFPS)
}

// readGamepad hears one only in the window that has the keyboard, since every program is told of it.
func (s *shell) readGamepad() {
	g, state := s.gui, restingPad
	if g.prefs.Gamepad && s.window.focused() {
		state = firstGamepad()
	}
	if to, moved := g.keys.pad.feed(state, g.padPlays()); moved {
		s.window.SetCursorPos(float64(int(to.X)), float64(int(to.Y)))
	}
}

func (s *shell) drawWorld(ctx context.Context, view *panels.Viewport, settle bool) (err error) {
	defer s.surviveRenderer()
	var stats render.Stats
	if settle {
		ctx, cancel := context.WithTimeout(ctx, settleLimit)
		defer cancel()
		stats, err = s.renderer.Settle(ctx, view.Finished(), view.Options)
	}
	if !settle || err != nil {
		stats = s.renderer.Draw(view.Finished(), view.Options)
	}
	s.gui.Render, s.gui.view.refusal = stats, s.renderer.Refusal()
	for _, fault := range stats.Faults {
		s.gui.news.warn(fault.String())
	}
	return err
}

// changeWorld starts to open the world that the gui wants, and hands it over when that is done.
func (s *shell) changeWorld(ctx context.Context) error {
	worlds := &s.gui.worlds
	if options := worlds.wanted; options != nil || worlds.leaving {
		worlds.wanted, worlds.leaving, worlds.progress = nil, false, nil
		if err := s.closeWorld(); err != nil {
			s.gui.news.warn(err.Error())
		}
		if options != nil {
			s.opening = startOpening(ctx, *options)
		}
	}
	if s.opening == nil {
		return nil
	}
	worlds.progress = s.opening.progress.Load()
	select {
	case <-s.opening.done:
	default:
		return nil
	}
	h, err := s.opening.host, s.opening.err
	s.opening, worlds.progress = nil, nil
	if err == nil {
		if s.renderer, err = render.New(h.Library()); err != nil {
			return errors.Join(err, h.Close())
		}
		s.library = h.Library()
		s.audio.openWorld(s.library)
		s.renderer.SetZones(h.Zones())
		name, _ := s.renderer.Driver()
		s.gui.attach(h, s.window.pictures.refer(s.renderer.Texture()), name)
		return nil
	}
	return worlds.couldNotOpen(err)
}

func (s *shell) closeWorld() error {
	h := s.gui.detach()
	s.audio.closeWorld()
	if s.opening != nil {
		h, s.opening = s.opening.abandon(), nil
	}
	if s.renderer != nil {
		s.renderer.Close() // its workers read the files that the host closes
		s.renderer = nil
	}
	if h == nil {
		return nil
	}
	if err := h.Close(); err != nil {
		return fmt.Errorf("closing the world: %w", err)
	}
	return nil
}
