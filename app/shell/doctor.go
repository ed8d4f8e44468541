package shell

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"sync/atomic"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/doctor"
	"portalscope/app/frame"
	"portalscope/app/script"
	"portalscope/app/shell/internal/dialog"
	"portalscope/panels/ui"
	"portalscope/render"
	"portalscope/world/kit/panics"
)

// doctorCard checks the open world's files and the graphics driver, while play goes on.
type doctorCard struct {
	*shared
	exam   *exam // nil while the card is closed
	copied bool
}

// exam is one run. Its report is the worker's until done is closed.
type exam struct {
	stop     context.CancelFunc
	done     chan struct{}
	stage    atomic.Pointer[examStage]
	report   *doctor.Report
	complete bool // the driver has been tried too
}

type examStage struct {
	done float64
	text string
}

// start is the word doctor. A script waits for the report, which is printed, and fails if that has a problem.
func (d *doctorCard) start(s *script.Session) (script.Wait, error) {
	d.close()
	ctx, stop := context.WithCancel(context.Background())
	e := &exam{stop: stop, done: make(chan struct{})}
	e.stage.Store(&examStage{text: "Listing the records"})
	options := doctor.Options{
		Dats: s.Host.Library().Set().Dir(), Cores: max(runtime.GOMAXPROCS(0)-1, 1), // the window needs one
		Progress: func(done float64, stage string) { e.stage.Store(&examStage{done, stage}) },
	}
	go func() {
		defer close(e.done)
		e.report, _ = doctor.Run(ctx, options) // the report has any cause
	}()
	d.exam, d.copied = e, false
	if !d.scripted {
		return nil, nil
	}
	return func(*frame.Snapshot) (bool, error) {
		if !e.complete {
			return d.exam != e, nil
		}
		if fmt.Fprint(s.Out, e.report); e.report.Problems > 0 {
			return true, errors.New(e.report.Verdict())
		}
		return true, nil
	}, nil
}

// close stops the work, which has its own handles on the files and ends by itself.
func (d *doctorCard) close() {
	if d.exam != nil {
		d.exam.stop()
		d.exam = nil
	}
}

// finish tries the driver once the files are done. It is called between frames, on the thread that draws.
func (d *doctorCard) finish(try func() (render.DriverTrial, error), refusal error) {
	e := d.exam
	if e == nil || e.complete {
		return
	}
	select {
	case <-e.done:
		describeDriver(e.report, try, refusal)
		e.complete = true
	default:
	}
}

func describeDriver(report *doctor.Report, try func() (render.DriverTrial, error), refusal error) {
	const check = "graphics"
	trial, err := func() (_ render.DriverTrial, err error) {
		defer panics.Into(&err, "drawing panicked")
		return try()
	}()
	if trial.Driver != "" {
		report.Add(doctor.OK, check, "%s.", trial.Driver)
	}
	for _, err := range []error{err, refusal} {
		if err != nil {
			report.Add(doctor.Problem, check, "Drawing fails: %v.", err)
		}
	}
	for _, sentence := range trial.Failed {
		report.Add(doctor.Problem, check, "%s", sentence)
	}
	if len(trial.Passed) > 0 {
		report.Add(doctor.OK, check, "Drawn and read back: %s.", strings.Join(trial.Passed, "; "))
	}
	if err == nil && len(trial.Failed) == 0 && trial.Samples == 0 {
		report.Add(doctor.Note, check, "The driver gives no anti-aliasing.")
	}
	if trial.Software {
		report.Add(doctor.Note, check, "The driver draws on the processor, which is slow. With a graphics card, install that card's driver.")
	}
}

var statusColors = map[doctor.Status]ui.Color{doctor.OK: ui.Good, doctor.Note: ui.Warn, doctor.Problem: ui.Bad}

func (d *doctorCard) draw() {
	e := d.exam
	if e == nil {
		return
	}
	dialog.Show("Doctor", "Check the files and the graphics", dialog.WholeWindow(), 760, func() {
		if !e.complete {
			stage := e.stage.Load()
			ui.Wrapped(ui.Muted, stage.text)
			ui.Meter(ui.Accent, float32(stage.done))
			if dialog.Cancel() {
				d.close()
			}
			return
		}
		dialog.Grid("findings", 0, 2, []float32{1.1, 1, 9}, func() {
			for _, f := range e.report.Findings {
				ui.Next()
				ui.Chip(statusColors[f.Status], string(f.Status))
				ui.Next()
				ui.Dim(f.Check)
				ui.Next()
				ui.Wrapped(ui.Ink, f.Sentence)
			}
		})
		verdict := ui.Good
		if e.report.Problems > 0 {
			verdict = ui.Bad
		}
		dialog.Notice(verdict, e.report.Verdict())
		if ui.Primary("Copy the report", "It holds no path and no account") {
			imgui.SetClipboardText(e.report.String())
			d.copied = true
		}
		imgui.SameLine()
		if ui.Button("Close", "") || dialog.Pressed(imgui.KeyEscape) {
			d.close()
		}
		if d.copied {
			imgui.SameLine()
			ui.Dim("Copied.")
		}
	})
}
