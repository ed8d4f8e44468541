//go:build linux

package main

import (
	"bytes"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"golang.org/x/sys/cpu"

	"portalscope/world/sample/sampletest"
	"portalscope/world/worldtest"
)

var emulateSample = flag.Bool("emulate-sample", false, "make the sample world on emulated processors too")

// processor is portalctl built for one, and the way to run that here.
type processor struct {
	name     string
	env      []string // for the build and the run
	emulator []string
	native   bool
	program  string
}

func buildForProcessors(t *testing.T) []processor {
	amd64 := runtime.GOARCH == "amd64"
	processors := []processor{
		{
			name: "amd64-v1", env: []string{"GOARCH=amd64", "GOAMD64=v1", "GODEBUG=cpu.fma=off"},
			emulator: []string{"qemu-x86_64"}, native: amd64,
		},
		{
			name: "amd64-v3", env: []string{"GOARCH=amd64", "GOAMD64=v3"},
			emulator: []string{"qemu-x86_64", "-cpu", "max"}, native: cpu.X86.HasAVX2 && cpu.X86.HasFMA && cpu.X86.HasBMI2,
		},
		{
			name: "arm64", env: []string{"GOARCH=arm64"},
			emulator: []string{"qemu-aarch64"}, native: runtime.GOARCH == "arm64",
		},
	}
	for i := range processors {
		p := &processors[i]
		p.program = filepath.Join(t.TempDir(), "portalctl")
		build := exec.Command("go", "build", "-o", p.program, ".")
		build.Env = slices.Concat(os.Environ(), p.env, []string{"CGO_ENABLED=0", "GODEBUG="})
		if out, err := build.CombinedOutput(); err != nil {
			t.Fatalf("building for %s: %v\n%s", p.name, err, out)
		}
	}
	return processors
}

func (p processor) run(t *testing.T, args ...string) {
	t.Helper()
	line := append([]string{p.program}, args...)
	if !p.native {
		line = slices.Concat(p.emulator, line)
	}
	cmd := exec.Command(line[0], line[1:]...)
	cmd.Env = slices.Concat(os.Environ(), p.env, []string{"PORTALSCOPE_HOME=" + t.TempDir()})
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%s: %s: %v\n%s", p.name, strings.Join(line, " "), err, out)
	}
}

// TestEveryProcessorGivesTheSameBits needs qemu-user, which make test installs.
func TestEveryProcessorGivesTheSameBits(t *testing.T) {
	processors, dats := buildForProcessors(t), sampletest.Dir(t)

	for _, name := range []string{"acceptance.txt", "play.txt"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			script := filepath.Join(worldtest.Root(t), "docs", "scripts", name)
			dir := t.TempDir()
			file := func(p processor, ending string) string { return filepath.Join(dir, p.name+ending) }
			for _, p := range processors {
				p.run(t, "run", "--dats", dats, "--record", file(p, ".rec"), "--trace", file(p, ".played"), script)
			}
			want := file(processors[0], ".played")
			for i, p := range processors {
				other := processors[(i+1)%len(processors)]
				p.run(t, "replay", "--dats", dats, "--trace", file(p, ".replayed"), file(other, ".rec"))
				sameBytes(t, file(p, ".played"), want)
				sameBytes(t, file(p, ".replayed"), want)
			}
		})
	}

	for _, p := range processors {
		if !p.native && !*emulateSample {
			continue
		}
		t.Run("sample world on "+p.name, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			p.run(t, "sample", dir)
			for _, name := range []string{"client_portal.dat", "client_cell_1.dat", "client_local_English.dat", "sandbox.toml"} {
				sameBytes(t, filepath.Join(dir, name), filepath.Join(dats, name))
			}
		})
	}
}

func sameBytes(t *testing.T, gotPath, wantPath string) {
	t.Helper()
	got, err := os.ReadFile(gotPath)
	if err != nil {
		t.Fatal(err)
	}
	want, err := os.ReadFile(wantPath)
	if err != nil {
		t.Fatal(err)
	}
	if len(want) == 0 {
		t.Fatalf("%s is empty", wantPath)
	}
	if bytes.Equal(got, want) {
		return
	}
	at := 0
	for at < min(len(got), len(want)) && got[at] == want[at] {
		at++
	}
	around := func(data []byte) []byte { return data[max(at-60, 0):min(at+20, len(data))] }
	t.Errorf("%s differs from %s at byte %d, in line %d:\n got %q\nwant %q", filepath.Base(gotPath), filepath.Base(wantPath),
		at, bytes.Count(got[:at], []byte{'\n'})+1, around(got), around(want))
}
