//go:build unix

package host_test

import (
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"portalscope/app/frame"
	"portalscope/app/internal/apptest"
)

// BenchmarkTown plays headless and records, walking round the town's square, and then standing.
// It uses nothing that release 0.1.0 lacks, so that make bench can run it there too.
func BenchmarkTown(b *testing.B) {
	options := apptest.Options(b)
	options.Settings, options.Record = frame.DefaultSettings(), filepath.Join(b.TempDir(), "town.rec")
	p := apptest.Open(b, options)
	p.Enter()
	perFrame := func(lines string) (µs float64) {
		began, first := processorTime(b), p.Latest().Frame
		for range 40 {
			p.Run("%s", lines)
		}
		return (processorTime(b) - began).Seconds() * 1e6 / float64(p.Latest().Frame-first)
	}
	for b.Loop() {
		b.ReportMetric(perFrame("walkto 84 30\nwalkto 70 30\nwalkto 70 8\nwalkto 84 7\nface 0"), "walking-µs")
		b.ReportMetric(perFrame("step 600"), "standing-µs")
	}
}

func processorTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
