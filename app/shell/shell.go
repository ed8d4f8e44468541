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
	"portalscope/panels"
	"portalscope/render"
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
	Record string // a file to record the run in
	// Recording is a recording or a capture to look at, instead of playing.
	Recording string
	Size      frame.Size // of the window; zero suits the display
	Scale     float32    // of text and widgets; zero follows the display
	Folders   home.Folders
	// Launched says that a launcher started the program in place of the original client.
	Launched bool

	Out, Notes io.Writer // results, and warnings
}

// Run shows the workbench until its window is closed, ctx ends, or a script quits or
// fails. A script's failure is a *script.Failure. The calling goroutine must be locked
// to the main thread.
func Run(ctx context.Context, options Options) (err error) {
	b, err := newBench(options)
	if err != nil {
		return err
	}
	if !b.scripted {
		b.lobby.Keyring = login.SystemKeyring()
	}
	defer b.lobby.Close()
	w, err := openWindow(options.Size, options.Scale)
	if err != nil {
		return err
	}
	defer w.close()
	w.SetDropCallback(func(_ *glfw.Window, paths []string) { b.dropped(paths[0]) })
	s := &shell{bench: b, window: w, audio: openAudio()}
	defer s.audio.close()
	defer func() {
		b.desk.save()
		err = errors.Join(err, s.closeWorld())
	}()
	defer func() {
		if cause := recover(); cause != nil {
			panic(b.host.Crashed(cause))
		}
	}()

	for !b.finished {
		if ctx.Err() != nil || w.ShouldClose() {
			if b.script != nil {
				return errors.New("stopped before the end of the script")
			}
			return nil
		}
		began := time.Now()
		if err := s.frame(ctx); err != nil {
			return err
		}
		time.Sleep(shortestFrame - time.Since(began))
	}
	return b.failure
}

// shell joins the bench, which needs no GL, to the window and the renderer, which do.
type shell struct {
	bench    *bench
	window   *window
	audio    *audio
	renderer *render.Renderer // nil while no world is open
	opening  *opening         // nil unless a world is being opened
}

func (s *shell) frame(ctx context.Context) error {
	b, w := s.bench, s.window
	if err := s.changeWorld(ctx); err != nil {
		return err
	}
	w.beginFrame(b.prefs)
	b.context.Image, b.hud.paint = w.pictures.show, w.pictures.paint
	b.frame()
	s.audio.frame(b, w.GetAttrib(glfw.Focused) == glfw.True)
	w.capturePointer(b.view.looking)
	w.setTitle(b.title())

	var unsettled error
	shoot := len(b.shots) > 0 && (b.desk.settled() || b.masked())
	if b.host != nil && b.context.Viewport.Scene.Camera.Width > 0 && (w.visible() || shoot) {
		unsettled = s.drawWorld(ctx, &b.context.Viewport, shoot && !b.masked())
	}
	w.drawInterface()
	if shoot {
		b.saveShots(w.read(), unsettled)
	}
	w.endFrame()
	return nil
}

func (s *shell) drawWorld(ctx context.Context, view *panels.Viewport, settle bool) (err error) {
	var stats render.Stats
	if settle {
		ctx, cancel := context.WithTimeout(ctx, settleLimit)
		defer cancel()
		stats, err = s.renderer.Settle(ctx, view.Finished(), view.Options)
	}
	if !settle || err != nil {
		stats = s.renderer.Draw(view.Finished(), view.Options)
	}
	s.bench.drew(stats)
	return err
}

// changeWorld starts to open the world that the bench wants, and hands it over when that is done.
func (s *shell) changeWorld(ctx context.Context) error {
	b := s.bench
	if options := b.wanted; options != nil || b.leaving {
		b.wanted, b.leaving, b.progress = nil, false, nil
		if err := s.closeWorld(); err != nil {
			b.warn(err.Error())
		}
		if options != nil {
			s.opening = startOpening(ctx, *options)
		}
	}
	if s.opening == nil {
		return nil
	}
	b.progress = s.opening.progress.Load()
	select {
	case <-s.opening.done:
	default:
		return nil
	}
	h, err := s.opening.host, s.opening.err
	s.opening, b.progress = nil, nil
	if err == nil {
		if s.renderer, err = render.New(h.Library()); err != nil {
			return errors.Join(err, h.Close())
		}
		s.audio.openWorld(h.Library())
		name, _ := s.renderer.Driver()
		b.attach(h, s.window.pictures.refer(s.renderer.Texture()), name)
		return nil
	}
	return b.couldNotOpen(err)
}

func (s *shell) closeWorld() error {
	h := s.bench.detach()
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
