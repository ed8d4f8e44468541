package main

import (
	"io"
	"os/exec"
	"runtime"
	"strings"
	"testing"
	"time"

	"portalscope/world/sample/sampletest"
)

// BenchmarkTeleports is portalctl bench.
func BenchmarkTeleports(b *testing.B) {
	b.Setenv("PORTALSCOPE_HOME", b.TempDir())
	for b.Loop() {
		report, err := bench(b.Context(), io.Discard, defaultRuns, defaultTeleports)
		if err != nil {
			b.Fatal(err)
		}
		var all arrivalFigures
		for i, name := range []string{"hall", "town", "dungeon"} {
			t := report.Trips[i]
			b.ReportMetric(t.Default.PlacedMS, name+"-ms")
			b.ReportMetric(t.Baseline.PlacedMS, name+"-baseline-ms")
			b.ReportMetric(float64(t.Default.PlacedFrames), name+"-frames")
			b.ReportMetric(float64(t.Baseline.PlacedFrames), name+"-baseline-frames")
			b.ReportMetric(t.Baseline.SlowestStep, name+"-baseline-step-ms")
			all.SlowestStep, all.WorstStep = max(all.SlowestStep, t.Default.SlowestStep), max(all.WorstStep, t.Default.WorstStep)
			all.OutboxFrames = max(all.OutboxFrames, t.Default.OutboxFrames)
		}
		b.ReportMetric(all.SlowestStep, "slowest-step-ms")
		b.ReportMetric(all.WorstStep, "worst-step-ms")
		b.ReportMetric(float64(all.OutboxFrames), "outbox-frames")
		early, late := report.Soak[0], report.Soak[1]
		b.ReportMetric(early.HeapMiB, "early-heap-MiB")
		b.ReportMetric(late.HeapMiB, "late-heap-MiB")
		b.ReportMetric(float64(late.Goroutines-early.Goroutines), "more-goroutines")
	}
}

// timeProgram runs portalctl as a user would, and reports its time and how many cores it kept busy.
func timeProgram(b *testing.B, input string, args ...string) {
	b.Setenv("PORTALSCOPE_HOME", b.TempDir())
	var busy time.Duration
	for b.Loop() {
		cmd := exec.Command("portalctl", args...) // TestMain has put it on the path
		cmd.Stdin = strings.NewReader(input)
		if out, err := cmd.CombinedOutput(); err != nil {
			b.Fatalf("%v: %s", err, out)
		}
		busy += cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
	}
	b.ReportMetric(b.Elapsed().Seconds()/float64(b.N), "wall-s")
	b.ReportMetric(100*busy.Seconds()/b.Elapsed().Seconds()/float64(runtime.GOMAXPROCS(0)), "cores-%")
}

// BenchmarkStartToStanding ends with control in the player's hands and the whole window loaded.
func BenchmarkStartToStanding(b *testing.B) {
	timeProgram(b, "expect player.grounded && stream.resident == 17 * 17", "run", "--dats", sampletest.RetailDir(b), "-")
}

func BenchmarkVerify(b *testing.B) {
	timeProgram(b, "", "dat", "verify", "--dats", sampletest.RetailDir(b))
}
