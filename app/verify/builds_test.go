package verify_test

import (
	"bufio"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"portalscope/app/frame"
	"portalscope/app/host"
	"portalscope/app/internal/apptest"
	"portalscope/world"
	"portalscope/world/entity"
	"portalscope/world/sample/sampletest"
	"portalscope/world/worldtest"
)

// patch changes the one place in a source file that a pattern matches.
type patch struct{ file, pattern, with string }

// program is a portalctl, and the folder that it runs in.
type program struct {
	*testing.T
	path, dir string
}

// build compiles portalctl from the source as it would be with some patches.
func build(t *testing.T, dir string, patches ...patch) program {
	root, scratch := worldtest.Root(t), t.TempDir()
	replaced := map[string]string{}
	for _, p := range patches {
		file, pattern := filepath.Join(root, p.file), regexp.MustCompile(p.pattern)
		source, err := os.ReadFile(file)
		must(t, err)
		if n := len(pattern.FindAll(source, -1)); n != 1 {
			t.Fatalf("%s has %q in %d places: this test needs another way to plant its change", p.file, p.pattern, n)
		}
		replaced[file] = filepath.Join(scratch, strings.ReplaceAll(p.file, "/", "-"))
		must(t, os.WriteFile(replaced[file], pattern.ReplaceAll(source, []byte(p.with)), 0o600))
	}
	overlay, _ := json.Marshal(map[string]any{"Replace": replaced})
	must(t, os.WriteFile(filepath.Join(scratch, "overlay.json"), overlay, 0o600))
	path := filepath.Join(scratch, "portalctl.exe")
	compile := exec.CommandContext(t.Context(), "go", "build", "-ldflags=-w", "-overlay", filepath.Join(scratch, "overlay.json"), "-o", path, "./cmd/portalctl")
	compile.Dir, compile.Env = root, append(os.Environ(), "CGO_ENABLED=0")
	if out, err := compile.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return program{t, path, dir}
}

func (p program) in(t *testing.T) program { return program{t, p.path, p.dir} }

// says runs a command, which must end with that status and print what matches the pattern.
func (p program) says(status int, pattern string, args ...string) (stdout string) {
	p.Helper()
	cmd := exec.CommandContext(p.Context(), p.path, append(args, "--dats", sampletest.Dir(p))...)
	var stderr strings.Builder
	cmd.Dir, cmd.Stderr, cmd.Env = p.dir, &stderr, append(os.Environ(), "PORTALSCOPE_HOME="+p.dir)
	out, err := cmd.Output()
	if err != nil && !errors.As(err, new(*exec.ExitError)) {
		p.Fatal(err)
	}
	all := string(out) + stderr.String()
	if got := cmd.ProcessState.ExitCode(); got != status || !regexp.MustCompile(pattern).MatchString(all) {
		p.Errorf("portalctl %q: status %d, want %d and %q:\n%s", args, got, status, pattern, all)
	}
	return string(out)
}

func (p program) write(name, text string) string {
	must(p.T, os.WriteFile(filepath.Join(p.dir, name), []byte(text), 0o600))
	return name
}

func TestOtherBuilds(t *testing.T) {
	dir := t.TempDir()
	today := build(t, dir)
	t.Run("lighter gravity", func(t *testing.T) {
		testGravity(today.in(t), build(t, dir, patch{"physics/tick.go", `(gravity\s*= )-9\.8`, "${1}-9.0"}))
	})
	t.Run("a new field, other words and other tickets", func(t *testing.T) {
		testGrowth(today.in(t), build(t, dir,
			patch{"app/frame/snapshot.go", `type Viewer struct \{`, "$0\nRoll float32 `json:\"roll\"`"},
			patch{"app/client/session.go", `"Connecting\."`, `"Calling the server."`},
			patch{"stream/window.go", `w\.LastTicket\+\+\n\tslot`, "w.LastTicket += 3\n\tslot"},
		))
	})
	t.Run("no priority lane, and other requests", func(t *testing.T) {
		faulty := build(t, dir,
			patch{"app/client/loading.go", `InTurn: !settings\.PriorityLane`, "InTurn: true"},
			patch{"stream/window.go", `case distance <= w\.Near:`, "case distance <= w.Near+1:"},
		)
		testLane(today.in(t), faulty)
		testFormat1(today.in(t), faulty)
	})
}

func testGravity(today, lighter program) {
	jump := today.write("jump.txt", "step 30\njump 1\nwait player.grounded\nstep 30\n")
	today.says(0, "", "run", "--record", "a.rec", jump)
	lighter.says(0, "", "run", "--record", "b.rec", jump)
	const height = `(?m)^frame \d+: player\.pos\[2\] was 94\.\d+, is 94\.\d+ .*\n(  frame.*\n)*  frame \d+: player\.grounded was true, is false`
	today.says(1, height, "diff", "a.rec", "b.rec")
	lighter.says(1, height, "diff", "a.rec", "b.rec")
	lighter.says(1, height, "replay", "a.rec")

	// One more frame at the start is the whole answer only frame for frame.
	later := today.write("later.txt", "step 31\njump 1\nwait player.grounded\nstep 30\n")
	today.says(0, "", "run", "--record", "a-later.rec", later)
	lighter.says(0, "", "run", "--record", "b-later.rec", later)
	today.says(1, "", "diff", "a.rec", "a-later.rec")
	today.says(0, "all the same(?s).*jump 1 comes 1 frame later in a-later.rec", "diff", "--align", "a.rec", "a-later.rec")
	today.says(1, `frames \d+ and \d+: player\.pos\[2\] was`, "diff", "--align", "a.rec", "b-later.rec")

	// A failed expect is tried again after the waits before it, however long those now take.
	low := today.write("low.txt", "jump 1\nwait player.velocity[2] < 0\nexpect player.pos[2] > 95.7\n")
	today.says(1, "", "run", "--bugs", "low", low)
	today.says(1, `happens: expect player\.pos`, "verify", "low")
	lighter.says(0, "does not happen", "verify", "low")

	// A real server's answers are good only for the leap that it saw.
	p := apptest.Start(today.T)
	for n := range 300 {
		p.Step(host.FrameTime, frame.Hands{Controls: entity.Controls{Forward: n < 130, Jump: n > 5 && n < 70}})
	}
	header := p.Tape().Header()
	header.Sandbox = false
	must(today.T, p.Tape().Save(filepath.Join(today.dir, "server.rec"), header, 1, p.Latest().Frame))
	today.says(0, "does not happen", "verify", "--when", "cell", "server.rec")
	lighter.says(125, `cannot tell: in frame \d+ the client`, "verify", "--when", "cell", "server.rec")
	lighter.says(1, "happens", "verify", "--when", "player.velocity[2] > 0", "server.rec")
}

func testGrowth(today, grown program) {
	walk := filepath.Join(worldtest.Root(today), "docs", "scripts", "acceptance.txt")
	today.says(0, "", "run", "--record", "old.rec", walk)
	grown.says(0, "", "run", "--record", "new.rec", walk)
	grown.says(0, "each as recorded(?s).*only this build has them: viewer.roll", "replay", "old.rec")
	today.says(0, "each as recorded(?s).*only the recording has them: viewer.roll", "replay", "new.rec")
	today.says(0, "all the same(?s).*only new.rec has them: viewer.roll", "diff", "old.rec", "new.rec")
}

func testLane(mended, faulty program) {
	trip := mended.write("trip.txt", "say @telepoi Saltmere\narrive\n")
	faulty.says(1, `invariant "apply" broke`, "run", "--bugs", "lane", trip)
	bug := filepath.Join("lane", "trip.rec")
	faulty.says(1, `happens: the invariant "apply" broke`, "verify", "--junit", "lane.xml", "lane")
	mended.says(0, `does not happen \(apply\)`, "verify", bug)
	if report, _ := os.ReadFile(filepath.Join(mended.dir, "lane.xml")); !strings.Contains(string(report), `tests="1" failures="1"`) {
		mended.Errorf("the report is %s", report)
	}

	again := mended.write("again.txt", mended.says(0, `expect violations == 0\n`, "script", bug))
	faulty.says(1, `invariant "apply" broke`, "run", again)
	mended.says(0, "", "run", again)

	// With real workers, each build takes as long as it did, and the mended order still wins.
	faulty.says(1, `invariant "apply" broke`, "run", "--realtime", "--bugs", "timed", mended.write("timed.txt", "set apply_budget 1\nsay @telepoi Saltmere\narrive\n"))
	faulty.says(1, "happens", "verify", "timed")
	mended.says(0, "does not happen", "verify", "timed")
}

// traced is what "opens whole" is about.
type traced struct {
	Player struct {
		Cell string
		Pos  world.Vec3
	}
	Teleport  struct{ Phase, Cover, Outcome string }
	Inventory struct{ Count, Worn, Coins, Burden int }
	Stream    struct{ Queued int }
}

func (p program) trace(name string) (frames []traced) {
	file, err := os.Open(filepath.Join(p.dir, name))
	must(p.T, err)
	defer file.Close()
	for lines := bufio.NewScanner(file); lines.Scan(); {
		var f traced
		must(p.T, json.Unmarshal(lines.Bytes(), &f))
		frames = append(frames, f)
	}
	return frames
}

func testFormat1(today, greedy program) {
	old := filepath.Join(worldtest.Root(today), "app", "journal", "testdata", "version1.rec")
	exec.Command(today.path, "replay", "--dats", sampletest.Dir(today), "--trace", filepath.Join(today.dir, "want.jsonl"), old).Run() //nolint:errcheck // its checksums need not match
	greedy.says(1, "all made again.*cannot say what differs", "replay", "--trace", "got.jsonl", old)
	want, got := today.trace("want.jsonl"), today.trace("got.jsonl")
	if len(got) != len(want) || len(want) < 100 {
		today.Fatalf("%d frames, want %d", len(got), len(want))
	}
	for i := range want {
		if i == len(want)-1 && got[i].Stream.Queued != 0 || i == 30 && got[i].Stream.Queued != want[i].Stream.Queued {
			today.Errorf("in frame %d, %d landblocks that the recording never built are still awaited", i+1, got[i].Stream.Queued)
		}
		if got[i].Stream = want[i].Stream; got[i] != want[i] {
			today.Fatalf("frame %d:\n got %+v\nwant %+v", i+1, got[i], want[i])
		}
	}
}
