package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"runtime"

	"portalscope/app/doctor"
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
	decoding := doctor.Decoding{Cores: runtime.GOMAXPROCS(0), Progress: func(done int) {
		t.PrintErrf("checked %d of %d records\n", done, len(entries))
	}}
	results := decoding.Run(t.Context(), t.set, entries)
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
