package panels

import (
	"context"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"portalscope/app/frame"
	"portalscope/app/host"
	"portalscope/app/search"
	"portalscope/world"
	"portalscope/world/kit/files"
	"portalscope/world/land"
)

// huntRun is a hunt or a shrinking, which goes on behind the frame and outlasts the world that it began in.
type huntRun struct {
	about   string // as in "Hunting round 0x01250126"
	dats    string
	options search.Options
	began   time.Time
	stop    context.CancelFunc
	guarded[huntResult]
}

type huntResult struct {
	search.Progress
	findings []search.Finding // replaced, and never changed
	lines    int              // of the script that is being shrunk
	done     bool
	err      error
}

// huntWork is what a run does on its own goroutine.
type huntWork func(context.Context, *huntRun) error

func newHuntRun(h *host.Host, folder string, seed uint64, lasting time.Duration) *huntRun {
	r := &huntRun{dats: h.Library().Set().Dir(), began: time.Now()}
	r.options = search.Options{
		Seed: seed, Time: lasting, Out: filepath.Join(folder, r.began.Format("20060102-150405")),
		Workers:  max(1, runtime.GOMAXPROCS(0)-1), // one core is the window's
		Progress: func(p search.Progress) { r.change(func(s *huntResult) { s.Progress = p }) },
		Found:    r.found,
	}
	return r
}

func (r *huntRun) start(about string, work huntWork) {
	ctx, stop := context.WithCancel(context.Background())
	r.about, r.stop = about, stop
	go func() {
		var err error
		defer func() {
			if cause := recover(); cause != nil {
				err = fmt.Errorf("it panicked: %v", cause)
			}
			if ctx.Err() != nil {
				err = nil // it was stopped, and keeps what it has
			}
			r.change(func(s *huntResult) { s.done, s.err = true, err })
			stop()
		}()
		err = work(ctx, r)
	}()
}

// found adds a finding, or puts it in the place of its longer self.
func (r *huntRun) found(f search.Finding) {
	r.change(func(s *huntResult) {
		s.findings = slices.Clone(s.findings)
		if i := slices.IndexFunc(s.findings, func(old search.Finding) bool { return old.Name == f.Name }); i >= 0 {
			s.findings[i] = f
		} else {
			s.findings = append(s.findings, f)
		}
	})
}

func (r *huntRun) hunt(ctx context.Context, setup []string, start string, near bool) error {
	options := r.options
	options.Setup, options.Start, options.Near = setup, start, near
	report, err := search.Hunt(ctx, r.dats, nil, "", options)
	r.change(func(s *huntResult) { s.findings = report.Found })
	return err
}

// setupFor is the lines that bring the defaults to these settings, so that a safeguard which is off stays off in the hunt.
func setupFor(settings frame.Settings) (lines []string) {
	for _, setting := range frame.AllSettings() {
		if value := setting.Get(settings); value != setting.Get(frame.DefaultSettings()) {
			lines = append(lines, "set "+setting.Name+" "+value)
		}
	}
	return lines
}

func huntAnywhere(h *host.Host) huntWork {
	setup := setupFor(h.Shown().Settings)
	return func(ctx context.Context, r *huntRun) error { return r.hunt(ctx, setup, "", false) }
}

func huntRound(h *host.Host, cell world.CellID) huntWork {
	setup, library := setupFor(h.Shown().Settings), h.Library().Borrower()
	block := h.Shown().View.Resident.Block(cell.Landblock())
	return func(ctx context.Context, r *huntRun) (err error) {
		if block.Room(cell) == nil {
			if block, err = library.Build(ctx, cell.Landblock(), land.Near); err != nil {
				return err
			}
		}
		room := block.Room(cell)
		if room == nil {
			return fmt.Errorf("the DAT files have no room %v", cell)
		}
		middle := room.Bounds.Center()
		middle.Z = room.Bounds.Min.Z
		return r.hunt(ctx, setup, fmt.Sprint(cell, " ", middle), true)
	}
}

// huntFromFrame saves the frames so far, since the run goes on while the hunt reads them.
func huntFromFrame(h *host.Host) (huntWork, error) {
	shown := h.Shown().Frame
	scratch, err := files.NewScratch("")
	if err != nil {
		return nil, err
	}
	path := scratch.Path("start.rec")
	first, _ := h.Tape().Span()
	if err := h.Tape().Save(path, h.Tape().Header(), first, shown); err != nil {
		scratch.Remove()
		return nil, err
	}
	return func(ctx context.Context, r *huntRun) error {
		setup, err := search.Reach(ctx, r.dats, path, shown)
		scratch.Remove()
		if err != nil {
			return err
		}
		return r.hunt(ctx, setup, "", true)
	}, nil
}

func shrinkFile(path, when string) huntWork {
	return func(ctx context.Context, r *huntRun) error {
		shrunk, err := search.Shrink(ctx, r.dats, nil, path, when, func(lines int) { r.change(func(s *huntResult) { s.lines = lines }) })
		if err != nil {
			return err
		}
		finding, err := search.Keep(context.WithoutCancel(ctx), r.dats, shrunk, filepath.Join(r.options.Out, "shrunk"))
		if err == nil {
			r.found(finding)
		}
		return err
	}
}
