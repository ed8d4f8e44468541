//go:build unix

package host_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"portalscope/app/home"
	"portalscope/app/host"
	"portalscope/app/internal/apptest"
	"portalscope/layouts"
	"portalscope/world/sample/sampletest"
)

// inOwnProcess runs the test again in a process whose limits it may change, and reports whether this is that one.
func inOwnProcess(t *testing.T) bool {
	const marker = "PORTALSCOPE_TEST_ALONE"
	if os.Getenv(marker) != "" {
		return true
	}
	self := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	self.Env = append(os.Environ(), marker+"=1")
	if out, err := self.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
	return false
}

// fillDisk makes every write past a file's first bytes fail, as on a full disk.
func fillDisk(t *testing.T) {
	var before syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &before))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 10, Max: before.Max}))
	t.Cleanup(func() { must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &before)) })
}

func noted(t *testing.T, notes []string, want ...string) {
	t.Helper()
	if !slices.EqualFunc(notes, want, strings.HasPrefix) {
		t.Errorf("the notes are %q, want %q", notes, want)
	}
}

func TestAFullDiskLosesNothingSavedAndPlayGoesOn(t *testing.T) {
	if !inOwnProcess(t) {
		return
	}
	dir := t.TempDir()
	t.Setenv("PORTALSCOPE_HOME", dir)
	folders, options := home.Find(), apptest.Options(t)
	options.Blackbox, options.Record, options.World.Capture = true, filepath.Join(dir, "whole.rec"), filepath.Join(dir, "traffic.pcap")
	p, store := apptest.Open(t, options), layouts.Store{Dir: folders.Layouts()}
	p.Enter()
	saved := p.Run("step 200")
	bug, err := p.SaveBugFile("", "the first", nil)
	must(t, err)
	must(t, folders.SaveSetting("cover", "fade"))
	must(t, store.Save("qa", layouts.Saved{ImGui: "the first"}))

	fillDisk(t)
	p.Run("say @telepoi Meeting Hall\narrive\nstep 400\nexpect player.indoors")
	noted(t, p.TakeNotes(), "The recording has stopped", "A crash will leave no recording")
	_, err = p.SaveBugFile(bug, "the second", nil)
	for i, err := range []error{err, folders.SaveSetting("cover", "none"), store.Save("qa", layouts.Saved{ImGui: "the second"})} {
		if err == nil {
			t.Errorf("save %d claims to have worked", i)
		}
	}
	if err := p.Close(); err == nil || !strings.Contains(err.Error(), "whole.rec") || !strings.Contains(err.Error(), "traffic.pcap") {
		t.Errorf("closing gave %v", err)
	}

	other := apptest.Open(t, apptest.Options(t))
	if _, last := replay(t, other, bug); last.Frame != saved.Frame {
		t.Errorf("the bug file ends at frame %d", last.Frame)
	}
	if _, last := replay(t, other, options.Record); last.Frame <= saved.Frame-60 {
		t.Errorf("the recording ends at frame %d, and the disk filled at %d", last.Frame, saved.Frame)
	}
	settings, problems := folders.LoadSettings()
	layout, err := store.Load("qa")
	if settings.Client.Cover != "fade" || problems != nil || err != nil || layout.ImGui != "the first" {
		t.Errorf("%+v, %q, %+v, %v", settings, problems, layout, err)
	}
	if left := recordings(t); len(left) != 1 {
		t.Errorf("half-written files are left: %q", left)
	}
}

// A file in the folder's place stops root too, which permissions do not.
func TestAHomeThatCannotBeWrittenDoesNotStopPlay(t *testing.T) {
	options, dir := apptest.Options(t), t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, "home"), nil, 0o600))
	world := sampletest.Dir(t)
	t.Setenv("PORTALSCOPE_HOME", filepath.Join(dir, "home"))
	t.Setenv("TMPDIR", dir)
	must(t, os.CopyFS(filepath.Join(home.Spare(), filepath.Base(world)), os.DirFS(world))) // quicker than making it

	options.World.Dats, options.Blackbox = "", true
	p := apptest.Open(t, options)
	p.Enter()
	last := p.Run("step 400")
	noted(t, p.TakeNotes(), "A crash will leave no recording")
	bug, err := p.SaveBugFile("", "", nil)
	must(t, err)
	if _, end := replay(t, p, bug); filepath.Dir(bug) != home.Spare() || end.Frame != last.Frame {
		t.Errorf("%s ends at frame %d", bug, end.Frame)
	}
}

func TestAPanicWhileOpeningIsAnError(t *testing.T) {
	t.Setenv("PORTALSCOPE_HOME", t.TempDir())
	_, err := host.Open(t.Context(), host.Options{Progress: func(float64, string) { panic("broken bar") }})
	if err == nil || !strings.Contains(err.Error(), "panicked: broken bar") {
		t.Errorf("got %v", err)
	}
}
