package main

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"image/png"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"portalscope/app/journal"
	"portalscope/world/sample/sampletest"
)

const beTheProgram = "PORTALSCOPE_TEST_MAIN"

func TestMain(m *testing.M) {
	if os.Getenv(beTheProgram) != "" {
		main()
	}
	os.Exit(m.Run())
}

// startDisplay starts an X server for one test, so that no key or window reaches a real desktop.
func startDisplay(t *testing.T, args ...string) string {
	if _, err := exec.LookPath("Xvfb"); err != nil {
		t.Skip("there is no Xvfb")
	}
	server := exec.Command("Xvfb", append([]string{"-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "1280x720x24"}, args...)...)
	out, _ := server.StdoutPipe()
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = server.Process.Signal(syscall.SIGTERM) // it may have ended already
		_ = server.Wait()
	})
	number, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		t.Fatalf("Xvfb did not start: %v", err)
	}
	return ":" + strings.TrimSpace(number)
}

// program is portalscope, running in a folder of its own.
type program struct {
	*exec.Cmd
	t       *testing.T
	results *bufio.Scanner
	notes   strings.Builder
}

func start(t *testing.T, display, script string, args ...string) *program {
	self, _ := os.Executable()
	if script != "" {
		args = append(args, "--script", "-")
	}
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	t.Cleanup(cancel)
	p := &program{Cmd: exec.CommandContext(ctx, self, args...), t: t}
	p.Dir, p.Stdin, p.Stderr = t.TempDir(), strings.NewReader(script), &p.notes
	p.Env = append(os.Environ(), beTheProgram+"=1", "DISPLAY="+display, "PORTALSCOPE_HOME="+filepath.Join(p.Dir, "home"))
	out, _ := p.StdoutPipe()
	p.results = bufio.NewScanner(out)
	if err := p.Start(); err != nil {
		t.Fatal(err)
	}
	return p
}

func (p *program) prints(want string) {
	p.t.Helper()
	if !p.results.Scan() || p.results.Text() != want {
		_ = p.Process.Kill() // it may have ended already
		_ = p.Wait()
		p.t.Fatalf("it printed %q, want %q; its notes are:\n%s", p.results.Text(), want, p.notes.String())
	}
}

func (p *program) exits(status int, note string) {
	p.t.Helper()
	_ = p.Wait() // the status says how it went
	notes := p.notes.String()
	if got := p.ProcessState.ExitCode(); got != status || !strings.Contains(notes, note) || status != 0 && strings.Count(notes, "\n") != 1 {
		p.t.Errorf("%q exits with %d and says %q, want %d and %q", p.Args[1:], got, notes, status, note)
	}
}

func TestMistakesGetOneLineBeforeAnyWindow(t *testing.T) {
	for note, args := range map[string][]string{
		"--size is WxH":            {"--size", "big"},
		"--scale is a number":      {"--scale", "NaN"},
		`no layout "nonesuch"`:     {"--layout", "nonesuch"},
		"--server needs --account": {"--server", "127.0.0.1:1"},
		"a relay needs --server":   {"--watch", ":0"},
		"--account is the watched": {"--watch", ":0", "--server", "127.0.0.1:1", "--account", "ann"},
		"cannot listen":            {"--watch", "nonsense", "--server", "127.0.0.1:1"},
		"only --watch":             {"--drop", "0.1"},
		"--follow needs":           {"--follow", "Ann"},
		"missing.txt":              {"--script", "missing.txt"},
		"unknown flag: --frobnitz": {"--frobnitz"},
	} {
		start(t, "", "", args...).exits(2, note)
	}
	start(t, "", "quit\nteleprot 1").exits(1, "stdin:2")
}

func TestNoDisplayOrNoOpenGLGetsASentence(t *testing.T) {
	withoutGL := startDisplay(t, "-extension", "GLX")
	start(t, "", "").exits(2, "there is no display")
	start(t, withoutGL, "").exits(2, "OpenGL 4.1")
	t.Setenv("MESA_GL_VERSION_OVERRIDE", "3.3") // an old driver
	start(t, startDisplay(t), "").exits(2, "OpenGL 4.1")
}

// It starts with an empty home, so it also makes the sample world.
func TestTheAcceptanceWalk(t *testing.T) {
	script, err := os.ReadFile("../../docs/scripts/acceptance-window.txt")
	if err != nil {
		t.Fatal(err)
	}
	p := start(t, startDisplay(t), string(script), "--size", "960x540")
	p.exits(0, "")
	shots, _ := filepath.Glob(filepath.Join(p.Dir, "*.png"))
	if want := strings.Count(string(script), "\nscreenshot "); len(shots) != want || want == 0 {
		t.Fatalf("it saved %q, want %d", shots, want)
	}
	for _, path := range shots {
		if colors := colorsInTheMiddle(t, path); colors < 500 {
			t.Errorf("the viewport of %s has only %d colours", filepath.Base(path), colors)
		}
	}
}

func colorsInTheMiddle(t *testing.T, path string) int {
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	picture, err := png.Decode(file)
	if err != nil || picture.Bounds().Dx() != 960 || picture.Bounds().Dy() != 540 {
		t.Fatalf("%s is not the whole window: %v", path, err)
	}
	colors := map[[3]uint32]bool{}
	for y := 100; y < 300; y++ {
		for x := 350; x < 600; x++ {
			r, g, b, _ := picture.At(x, y).RGBA()
			colors[[3]uint32{r, g, b}] = true
		}
	}
	return len(colors)
}

func TestRealKeysAndMouse(t *testing.T) {
	if _, err := exec.LookPath("xdotool"); err != nil {
		t.Skip("there is no xdotool")
	}
	display := startDisplay(t)
	p := start(t, display, `set render_scale 25
print "ready"
wait player.pos[1] > 8
print "walked"
wait player.velocity[1] == 0
wait chat.last contains "wq 100% %s%n ##x"
expect player.velocity[1] == 0
print "said"
wait player.heading > 10 && player.heading < 90
print "turned"
`, "--size", "640x400", "--dats", sampletest.Dir(t))
	xdotool := func(args ...string) {
		tool := exec.Command("xdotool", args...)
		tool.Env = append(os.Environ(), "DISPLAY="+display)
		if out, err := tool.CombinedOutput(); err != nil {
			t.Fatalf("xdotool %q: %v: %s", args, err, out)
		}
	}
	p.prints("ready")
	xdotool("mousemove", "320", "150", "search", "--name", "Portalscope", "windowfocus")
	xdotool("keydown", "w")
	p.prints("walked")
	// The clipboard is empty, and w and q are movement keys.
	xdotool("keyup", "w", "key", "Return", "ctrl+v", "type", "say wq 100% %s%n ##x")
	xdotool("key", "Return")
	p.prints("said")
	xdotool("mousedown", "2")
	turned := make(chan bool)
	go func() { turned <- p.results.Scan() }()
	for waiting := true; waiting; {
		select {
		case <-turned:
			waiting = false
		case <-time.After(100 * time.Millisecond):
			xdotool("mousemove_relative", "10", "0")
		}
	}
	// The script has ended without quit, so the window is still there to be closed.
	xdotool("mouseup", "2", "key", "ctrl+q")
	if p.exits(0, ""); p.results.Text() != "turned" {
		t.Errorf("it printed %q", p.results.Text())
	}
}

func TestHowARunEnds(t *testing.T) {
	display := startDisplay(t)
	small := []string{"--size", "320x240", "--layout", "player", "--dats", sampletest.Dir(t)}
	start(t, display, "expect player.indoors\nquit", small...).exits(1, "stdin:1: expect player.indoors: false")
	start(t, display, "quit", "--dats", t.TempDir()).exits(2, "client_portal.dat is missing")

	p := start(t, display, `print "playing"`, append(small, "--record", "run.rec")...)
	p.prints("playing")
	if err := p.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	p.exits(0, "")
	data, _ := os.ReadFile(filepath.Join(p.Dir, "run.rec"))
	recording, err := journal.NewReader(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	defer recording.Close()
	for err == nil {
		_, _, err = recording.Next()
	}
	if !errors.Is(err, io.EOF) {
		t.Errorf("after Ctrl+C the host was not closed: %v", err)
	}
}

func TestFullScreenFillsTheDisplayAndComesBack(t *testing.T) {
	script := "set render_scale 25\ntoggle fullscreen\nstep 5\nscreenshot full.png\ntoggle fullscreen\nstep 5\nscreenshot back.png\nquit"
	p := start(t, startDisplay(t), script, "--size", "400x300", "--layout", "player", "--dats", sampletest.Dir(t))
	p.exits(0, "")
	for name, width := range map[string]int{"full.png": 1280, "back.png": 400} {
		data, _ := os.ReadFile(filepath.Join(p.Dir, name))
		if picture, err := png.DecodeConfig(bytes.NewReader(data)); picture.Width != width {
			t.Errorf("%s is %d wide, want %d: %v", name, picture.Width, width, err)
		}
	}
}
