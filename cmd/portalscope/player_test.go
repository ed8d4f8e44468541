package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/panels/ui"
)

// reportTheScreen makes the program print what each frame shows. It changes nothing else.
const reportTheScreen = "PORTALSCOPE_TEST_SCREEN"

// screen is what can be seen in one frame.
type screen struct {
	Pointer imgui.Vec2
	Pressed bool
	Shown   map[string]ui.Rect // by ui.Name
}

func init() {
	if os.Getenv(reportTheScreen) == "" {
		return
	}
	out, frame, s := json.NewEncoder(os.Stdout), int32(-1), screen{}
	ui.Watch(func(name string, area ui.Rect) {
		if n := imgui.FrameCount(); n != frame {
			_ = out.Encode(s) // if the test has gone, so does this process
			frame, s = n, screen{imgui.MousePos(), imgui.IsMouseDown(imgui.MouseButtonLeft), map[string]ui.Rect{}}
		}
		if _, seen := s.Shown[name]; !seen {
			s.Shown[name] = area
		}
	})
}

// player sits at a real window. It knows only what the window shows, and has only a mouse and keys.
type player struct {
	t       *testing.T
	program *exec.Cmd
	display string
	window  string
	notes   strings.Builder

	mutex  sync.Mutex
	screen screen
	frames chan struct{} // has something after each frame, and is closed at the end
}

// patience is far beyond what any one step takes, even on a busy machine with no graphics card.
const patience = 2 * time.Minute

func sitDown(t *testing.T, home string, args ...string) *player {
	if _, err := exec.LookPath("xdotool"); err != nil {
		t.Skip("there is no xdotool")
	}
	self, _ := os.Executable()
	p := &player{t: t, program: exec.CommandContext(t.Context(), self, args...), display: startDisplay(t), frames: make(chan struct{}, 1)}
	p.program.Dir, p.program.Stderr = filepath.Dir(home), &p.notes
	p.program.Env = append(os.Environ(), beTheProgram+"=1", reportTheScreen+"=1", "DISPLAY="+p.display, "PORTALSCOPE_HOME="+home)
	out, _ := p.program.StdoutPipe()
	if err := p.program.Start(); err != nil {
		t.Fatal(err)
	}
	go func() {
		defer close(p.frames)
		for in := json.NewDecoder(bufio.NewReader(out)); ; {
			var s screen
			if in.Decode(&s) != nil {
				return
			}
			p.mutex.Lock()
			p.screen = s
			p.mutex.Unlock()
			select {
			case p.frames <- struct{}{}:
			default:
			}
		}
	}()
	p.until("the window", func(s screen) bool { return len(s.Shown) > 0 })
	p.window = strings.Fields(p.xdotool("search", "--name", "Portalscope"))[0]
	p.xdotool("windowfocus", p.window)
	return p
}

func (p *player) xdotool(args ...string) string {
	p.t.Helper()
	tool := exec.Command("xdotool", args...)
	tool.Env = append(os.Environ(), "DISPLAY="+p.display)
	out, err := tool.CombinedOutput()
	if err != nil {
		p.t.Fatalf("xdotool %q: %v: %s", args, err, out)
	}
	return string(out)
}

func (p *player) look() screen {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.screen
}

// until watches frames go by until one of them will do.
func (p *player) until(what string, done func(screen) bool) screen {
	p.t.Helper()
	for deadline, running := time.After(patience), true; running; {
		select {
		case _, running = <-p.frames:
			if s := p.look(); running && done(s) {
				return s
			}
		case <-deadline:
			running = false
		}
	}
	_ = p.program.Process.Kill() // it may have ended already
	_ = p.program.Wait()
	p.t.Fatalf("gave up waiting for %s. The window shows %q, and the notes are:\n%s", what, slices.Sorted(maps.Keys(p.look().Shown)), p.notes.String())
	return screen{}
}

func (s screen) has(name string) bool {
	_, ok := s.Shown[name]
	return ok
}

func (p *player) sees(name string) {
	p.t.Helper()
	p.until(name, func(s screen) bool { return s.has(name) })
}

func (p *player) losesSightOf(name string) {
	p.t.Helper()
	p.until(name+" to go", func(s screen) bool { return !s.has(name) })
}

// pointAt follows a thing with the mouse until the window has the pointer on it.
func (p *player) pointAt(name string) {
	p.t.Helper()
	var sent imgui.Vec2
	p.until("the pointer to reach "+name, func(s screen) bool {
		area, shown := s.Shown[name]
		if at := area.Centre(); shown && at != sent {
			sent = at
			p.xdotool("mousemove", "--window", p.window, fmt.Sprint(int(at.X+0.5)), fmt.Sprint(int(at.Y+0.5)))
		}
		return shown && area.Contains(s.Pointer)
	})
}

func (p *player) button(down bool) {
	p.t.Helper()
	p.xdotool(map[bool]string{true: "mousedown", false: "mouseup"}[down], "1")
	p.until("the mouse button", func(s screen) bool { return s.Pressed == down })
}

func (p *player) click(name string) {
	p.t.Helper()
	p.pointAt(name)
	p.button(true)
	p.button(false)
}

func (p *player) drag(from, to string) {
	p.t.Helper()
	p.pointAt(from)
	p.button(true)
	p.pointAt(to)
	p.button(false)
}

func (p *player) press(key string) { p.xdotool("key", key) }

// pressUntil presses a key again whenever a few frames have not brought a thing into view.
func (p *player) pressUntil(key, name string) {
	p.t.Helper()
	const framesToAct = 8
	frames := 0
	p.until(name, func(s screen) bool {
		if frames++; frames%framesToAct == 1 && !s.has(name) {
			p.press(key)
		}
		return s.has(name)
	})
}

func (p *player) say(text string) {
	p.t.Helper()
	p.press("Return")
	p.sees("typing")
	p.xdotool("type", text)
	p.press("Return")
	p.losesSightOf("typing")
}

func (p *player) quit() {
	p.t.Helper()
	p.xdotool("key", "ctrl+q")
	stuck := time.AfterFunc(patience, func() { _ = p.program.Process.Signal(syscall.SIGQUIT) }) // its stacks go into the notes
	defer stuck.Stop()
	for range p.frames {
	}
	if err := p.program.Wait(); err != nil {
		p.t.Fatalf("the program ends with %v, and the notes are:\n%s", err, p.notes.String())
	}
}
