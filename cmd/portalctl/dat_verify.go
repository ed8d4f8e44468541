package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"portalscope/world/dat"
)

func (t datTool) verify([]string) error {
	var entries []dat.Entry
	var damage []error
	for _, file := range t.files {
		for e, err := range t.set.Entries(file) {
			if err != nil {
				damage = append(damage, err)
			} else {
				entries = append(entries, e)
			}
		}
	}
	results := t.checkAll(entries)
	if err := t.Context().Err(); err != nil {
		return errors.New("interrupted")
	}
	var tally struct {
		Records int `json:"records"`
		Decoded int `json:"decoded"`
		Skipped int `json:"skipped"`
		Failed  int `json:"failed"`
	}
	// A damaged piece of the directory counts as one record: how many it hides is unknown.
	for _, err := range append(results, damage...) {
		switch tally.Records++; {
		case err == nil:
			tally.Decoded++
		case errors.Is(err, dat.ErrUnused):
			tally.Skipped++
		default:
			tally.Failed++
			if len(damage) == 0 || !errors.Is(err, damage[0]) { // that one is the last line
				t.PrintErrln(err)
			}
		}
	}
	var err error
	if t.json {
		err = json.NewEncoder(t.OutOrStdout()).Encode(tally)
	} else {
		_, err = fmt.Fprintf(t.OutOrStdout(), "%d records: %d decoded, %d skipped (types that the client does not use), %d failed\n",
			tally.Records, tally.Decoded, tally.Skipped, tally.Failed)
	}
	switch {
	case len(damage) > 0:
		return damage[0]
	case tally.Failed > 0:
		return cmp.Or[error](err, checkFailed{fmt.Errorf("%d of %d records failed", tally.Failed, tally.Records)})
	}
	return err
}

// checkAll checks the records on every core, and tells of its progress once a second.
func (t datTool) checkAll(entries []dat.Entry) []error {
	const batch = 64 // neighbours on disk go to one worker
	results := make([]error, len(entries))
	var taken atomic.Int64
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for t.Context().Err() == nil {
				end := int(taken.Add(batch))
				if end-batch >= len(entries) {
					return
				}
				for i := end - batch; i < min(end, len(entries)); i++ {
					results[i] = checkRecord(t.set, entries[i])
				}
			}
		})
	}
	done := make(chan struct{})
	go func() {
		workers.Wait()
		close(done)
	}()
	for tick := time.Tick(time.Second); ; {
		select {
		case <-done:
			return results
		case <-tick:
			t.PrintErrf("checked %d of %d records\n", min(int(taken.Load()), len(entries)), len(entries))
		}
	}
}

func checkRecord(set *dat.Set, entry dat.Entry) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = &dat.RecordError{File: entry.File, ID: entry.ID, Err: fmt.Errorf("checking it panicked: %v", cause)}
		}
	}()
	record, err := set.Decode(entry)
	picture, ok := record.(*dat.RenderSurface)
	if !ok {
		return err
	}
	var colors []dat.Color
	if picture.Format.Indexed() {
		if palette, err := set.Palette(picture.Palette); err == nil {
			colors = palette.Colors
		} else {
			colors = make([]dat.Color, 1<<16) // a bad palette is reported once, as itself
		}
	}
	if _, err := picture.Pixels(colors, false); err != nil {
		return fmt.Errorf("%v: %w", entry.File, err)
	}
	return nil
}
