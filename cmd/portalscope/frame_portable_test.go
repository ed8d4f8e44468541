package main

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// BenchmarkScriptedTownFrame times the real program from outside, so that make bench can run it on release 0.1.0 too.
// A script always has the full quality.
func BenchmarkScriptedTownFrame(b *testing.B) {
	const frames = 100
	dir := b.TempDir()
	program := filepath.Join(dir, "portalscope")
	if out, err := exec.Command("go", "build", "-ldflags=-w", "-o", program, ".").CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, out)
	}
	for b.Loop() {
		cmd := exec.Command(program, "--layout", "player", "--size", "1280x720", "--script", "-")
		cmd.Dir, cmd.Env = dir, append(os.Environ(), "PORTALSCOPE_HOME="+dir)
		cmd.Stdin = strings.NewReader("set hour 11\nstep 60\nscreenshot loaded.png\nstep 10\nprint 'lap'\nstep 100\nprint 'lap'\nquit\n")
		out, err := cmd.StdoutPipe()
		if err != nil || cmd.Start() != nil {
			b.Fatal("the program did not start: ", err)
		}
		var laps []time.Time
		for lines := bufio.NewScanner(out); lines.Scan(); {
			if strings.Contains(lines.Text(), "lap") {
				laps = append(laps, time.Now())
			}
		}
		if err := cmd.Wait(); err != nil || len(laps) != 2 {
			b.Fatalf("%d laps: %v", len(laps), err)
		}
		b.ReportMetric(laps[1].Sub(laps[0]).Seconds()*1000/frames, "frame-ms")
	}
}
