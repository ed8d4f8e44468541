package main

import (
	"cmp"
	"strings"
	"time"

	"portalscope/app/suite"
	"portalscope/cmd/internal/cli"
	"portalscope/world/kit/slice"
)

// result is how one script or bug file went.
type result struct {
	name    string
	class   string // if it has one of its own
	took    time.Duration
	failure error
	broken  error  // it could not be tried
	skipped string // why it has no answer
	log     strings.Builder
}

// writeJUnit writes a test case for each result, unless path is empty.
func writeJUnit(path, class string, results []*result) error {
	return cli.WriteJUnit(path, slice.Map(results, func(r *result) suite.Result {
		return suite.Result{
			Name: r.name, Class: cmp.Or(r.class, class), Took: r.took, Failure: r.failure, Broken: r.broken, Skipped: r.skipped, Log: r.log.String(),
		}
	}))
}
