// Package search is how a program hunts for bugs and shrinks them. The manual's page on hunting has the whole of it.
package search

import (
	"context"
	"errors"
	"fmt"

	"portalscope/app/host"
	"portalscope/app/internal/hunt"
	"portalscope/app/internal/shrink"
	"portalscope/app/internal/star"
	"portalscope/app/script"
)

type (
	// Options are what a hunt is given.
	Options = hunt.Options
	// Progress is how far a hunt has come.
	Progress = hunt.Progress
	// Finding is one thing that a hunt found.
	Finding = hunt.Finding
	// Report is what a hunt gives at its end.
	Report = hunt.Report
)

// Hunt hunts on a folder of DAT files, or with none on the sample world. Setup is the path of a script, or
// of a file for the project, or empty.
func Hunt(ctx context.Context, dats string, making func(done float64, stage string), setup string, options Options) (report Report, err error) {
	if star.Is(setup) {
		if err := script.LoadProject(setup); err != nil {
			return report, fmt.Errorf("--setup: %w", err)
		}
	} else if setup != "" {
		if options.Setup, err = shrink.ReadScript(setup); err != nil {
			return report, fmt.Errorf("--setup: %w", err)
		}
		options.Keep = setup
	}
	rig, err := host.OpenRig(dats, making)
	if err != nil {
		return report, err
	}
	defer func() { err = errors.Join(err, rig.Close()) }()
	if options.Content != "" {
		if err := rig.AddContent(ctx, options.Content); err != nil {
			return report, err
		}
	}
	return hunt.Run(ctx, rig, options)
}

// Shrunk is a script that fails for as long as its bug is there.
type Shrunk = shrink.Result

// Shrink shrinks a script or a recording for a condition, or with none for its own. Progress is told each shorter length.
func Shrink(ctx context.Context, dats string, making func(done float64, stage string), path, when string, progress func(lines int)) (shrunk Shrunk, err error) {
	rig, err := host.OpenRig(dats, making)
	if err != nil {
		return shrunk, err
	}
	defer func() { err = errors.Join(err, rig.Close()) }()
	return shrink.Shrinker{Rig: rig, Progress: progress}.File(ctx, path, when)
}
