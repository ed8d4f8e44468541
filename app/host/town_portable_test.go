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

// BenchmarkTown plays headless and records, walking round the town's square or standing in it.
// It uses nothing that release 0.1.0 lacks, so that make bench can run it there too.
func BenchmarkTown(b *testing.B) {
	for name, lines := range map[string]string{
		"walking":  "walkto 84 30\nwalkto 70 30\nwalkto 70 8\nwalkto 84 7\nface 0",
		"standing": "step 600",
	} {
		b.Run(name, func(b *testing.B) {
			options := apptest.Options(b)
			options.Settings, options.Record = frame.DefaultSettings(), filepath.Join(b.TempDir(), "town.rec")
			p := apptest.Open(b, options)
			p.Enter()
			began, first := processorTime(b), p.Latest().Frame
			for b.Loop() {
				for range 100 {
					p.Run("%s", lines)
				}
			}
			b.ReportMetric((processorTime(b)-began).Seconds()*1e6/float64(p.Latest().Frame-first), "frame-µs")
		})
	}
}

func processorTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
