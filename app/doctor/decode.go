package doctor

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"portalscope/world/dat"
)

// Decoding decodes many records, and the pixels of those that are pictures.
type Decoding struct {
	Cores int
	// Progress, if set, is told how many are done, each second and on the caller's goroutine.
	Progress func(done int)

	each func(dat.Record) // sees those that decode, on any goroutine
}

// Run returns an error or nil for each entry. It stops early when ctx ends.
func (d Decoding) Run(ctx context.Context, set *dat.Set, entries []dat.Entry) []error {
	const batch = 64 // neighbours on disk go to one worker
	results := make([]error, len(entries))
	var taken atomic.Int64
	var workers sync.WaitGroup
	for range d.Cores {
		workers.Go(func() {
			for ctx.Err() == nil {
				end := int(taken.Add(batch))
				if end-batch >= len(entries) {
					return
				}
				for i := end - batch; i < min(end, len(entries)); i++ {
					results[i] = d.check(set, entries[i])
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
			if d.Progress != nil {
				d.Progress(min(int(taken.Load()), len(entries)))
			}
		}
	}
}

func (d Decoding) check(set *dat.Set, entry dat.Entry) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = &dat.RecordError{File: entry.File, ID: entry.ID, Err: fmt.Errorf("checking it panicked: %v", cause)}
		}
	}()
	record, err := set.Decode(entry)
	if err == nil && d.each != nil {
		d.each(record)
	}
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
