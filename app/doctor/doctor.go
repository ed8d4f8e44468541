// Package doctor is for a first meeting with a set of DAT files. It decodes all of them, compares them
// with what others have published of the game's own, arrives at a few places, and reports what is off.
package doctor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"

	"portalscope/app/host"
	"portalscope/app/internal/login"
)

// Options say what to examine.
type Options struct {
	Dats     string   // the folder; empty for the sample world
	Found    string   // how it was come by, as in "those given with --dats"
	Cores    int      // to decode on; 0 for all
	Progress Progress // may be nil
}

// Find chooses the folder: the one that was given, else the one in the settings, else the first of
// those where the game is usually installed, else none.
func Find(given, saved string) Options {
	switch {
	case given != "":
		return Options{Dats: given, Found: "those given with --dats"}
	case saved != "":
		return Options{Dats: saved, Found: "those named in the settings"}
	}
	if found := login.FindDats(); len(found) > 0 {
		return Options{Dats: found[0], Found: "those found where the game is usually installed"}
	}
	return Options{Found: "the sample world's, since the game's were not found (name their folder with --dats DIR)"}
}

// errUnreadable says that the files do not open. Like the report, it is wrapped with no path.
var errUnreadable = errors.New("the DAT files do not open")

// Run examines the files, which it only reads. It fails with errUnreadable or when ctx ends, and has a report even then.
func Run(ctx context.Context, options Options) (*Report, error) {
	return run(ctx, options, &endOfRetail)
}

func run(ctx context.Context, options Options, game *edition) (*Report, error) {
	progress := func(from, share float64) Progress {
		return func(done float64, stage string) {
			if options.Progress != nil {
				options.Progress(from+share*done, stage)
			}
		}
	}
	dir := options.Dats
	if dir != "" { // so that it can be told from other words in an error
		dir, _ = filepath.Abs(dir)
	}
	r := newReport(dir)
	if options.Found != "" {
		r.Add(OK, filesCheck, "The files are %s.", options.Found)
	}
	set, err := host.OpenDats(dir, progress(0, 0))
	if err != nil {
		r.Add(Problem, filesCheck, "%v.", err)
		return r, fmt.Errorf("%w: %s", errUnreadable, r.Findings[len(r.Findings)-1].Sentence)
	}
	defer set.Close()
	r.hide(set.Dir(), folderName)

	stock := takeStock(ctx, set)
	r.Files = game.kindOf(stock)
	r.describeFiles(stock, game)
	stock.decode(ctx, set, cmp.Or(options.Cores, runtime.GOMAXPROCS(0)), progress(0, 0.85))
	if ctx.Err() != nil {
		return r, ctx.Err()
	}
	r.describeRecords(stock)
	if r.Files != Other && r.Files != Damaged {
		r.compareCounts(stock, game)
		r.compareKnown(set, game.known)
	}
	r.visitPlaces(ctx, set, progress(0.85, 0.15))
	return r, ctx.Err()
}

// Progress is told the fraction that is done, and what is being checked now.
type Progress = func(done float64, stage string)
