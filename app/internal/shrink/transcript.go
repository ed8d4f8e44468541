package shrink

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"portalscope/app/frame"
	"portalscope/app/host"
	"portalscope/app/journal"
	"portalscope/app/script"
	"portalscope/stream"
	"portalscope/world"
)

// markEvery is the most frames of one step, so that there are places to cut at.
const markEvery = 30

// transcript is the causes of a recording's frames, to be written as lines that repeat them exactly.
type transcript struct {
	header journal.Header
	faults []string // in force before the first frame
	frames []recorded
	first  int      // the index of the frame after which a script's first line runs, once begun
	begun  bool     // the player has stood in the world
	before []string // the settings and faults of that frame
	seen   bool     // the last frame is the bug's
}

type recorded struct {
	mark  // as it ended
	input frame.Input
	// builds is how many frames each took that was asked for in this one.
	builds []build
}

type build struct {
	block  world.LandblockID
	frames int
}

func (t *transcript) last() int { return t.frames[len(t.frames)-1].frame }

// exact reports whether a script's own login leads to where the recording's did.
func (t *transcript) exact() bool {
	return t.header.Sandbox && t.header.Start == "" && t.frames[0].frame == 1 && !t.header.Config.Choose
}

func (t *transcript) check() error {
	if !t.begun {
		return errors.New("the player never stands in the world in it")
	}
	return nil
}

func causesOf(in *frame.Input) frame.Input {
	return frame.Input{Elapsed: in.Elapsed, Hands: in.Hands, Commands: slices.Clone(in.Commands), Faults: slices.Clone(in.Faults)}
}

func (t *transcript) add(in *frame.Input, now *frame.Snapshot) {
	for len(t.frames) > 0 && t.last() >= now.Frame { // play went on from a past frame
		t.frames = t.frames[:len(t.frames)-1]
	}
	t.begun = t.begun && t.first < len(t.frames)
	t.frames = append(t.frames, recorded{mark: markOf(now), input: causesOf(in)})
	if t.header.Realtime {
		t.addBuilds(in.Stream)
	}
	if !t.begun && markOf(now).standing && now.Frame > now.Teleport.Current.Marks[frame.StageControl].Frame {
		t.begin(now)
	}
}

// addFatal adds the frame that panicked.
func (t *transcript) addFatal(in *frame.Input) {
	if len(t.frames) > 0 {
		t.frames = append(t.frames, recorded{mark: mark{frame: t.last() + 1}, input: causesOf(in)})
	}
}

func (t *transcript) addBuilds(events []stream.Event) {
	for _, e := range events {
		queued := len(t.frames) - 1 - (t.last() - e.Timing.Queued.Frame)
		if e.Job.ForBlock() && e.Timing.Stage() == stream.Applied && queued >= 0 && queued < len(t.frames) {
			f := &t.frames[queued]
			f.builds = append(f.builds, build{e.Job.Block, max(0, e.Timing.Built.Frame-e.Timing.Queued.Frame)})
		}
	}
}

func (t *transcript) begin(now *frame.Snapshot) {
	t.first, t.begun, t.before = len(t.frames)-1, true, nil
	for _, setting := range frame.AllSettings() {
		if value := setting.Get(now.Settings); value != setting.Get(frame.DefaultSettings()) {
			t.before = append(t.before, "start set "+setting.Name+" "+value)
		}
	}
	for _, fault := range t.faults {
		t.before = append(t.before, "try fault "+fault)
	}
	for _, f := range t.frames {
		for _, fault := range f.input.Faults {
			t.before = append(t.before, "try fault "+fault)
		}
	}
}

// lines writes the frames, and what makes a condition fail the script.
func (t *transcript) lines(c frame.Condition) ([]string, []mark) {
	w := writer{at: t.frames[t.first].mark, last: frame.Input{Elapsed: host.FrameTime}, delays: map[world.LandblockID]int{}}
	w.write(t.before...)
	if !t.exact() {
		w.write(w.at.teleport()...)
	}
	forbid := c.When != "" && !aboutInvariants(c.When)
	for _, f := range t.frames[t.first+1:] {
		if forbid && c.Covers(f.frame) {
			w.write("never " + c.When)
			forbid = false
		}
		w.frame(&f)
	}
	for line := range strings.Lines(c.Fails) {
		if !strings.HasPrefix(line, "wait teleport.count") { // a shortcut counts differently
			w.write(strings.TrimSpace(line))
		}
	}
	if t.seen && c.Fails == "" && c != (frame.Condition{}) {
		w.write(tail)
	}
	return w.lines, w.marks
}

// writer writes a line for each cause that differs from the frame before.
type writer struct {
	lines  []string
	marks  []mark
	at     mark
	last   frame.Input
	delays map[world.LandblockID]int
}

func (w *writer) write(lines ...string) {
	for _, line := range lines {
		w.lines, w.marks = append(w.lines, line), append(w.marks, w.at)
	}
}

func (w *writer) frame(f *recorded) {
	in := &f.input
	for _, fault := range in.Faults {
		w.write("fault " + fault)
		if fault == "clear" {
			clear(w.delays)
		}
	}
	for _, b := range f.builds {
		if b.frames != w.delays[b.block] {
			w.write(fmt.Sprint("fault delay ", b.block, " ", b.frames))
			w.delays[b.block] = b.frames
		}
	}
	for _, command := range in.Commands {
		if line := script.Line(command); line[0] != '#' && !strings.Contains(line, "\x7f") { // private words are not in the file
			w.write("start " + line)
		}
	}
	w.hands(in)
	if last := len(w.lines) - 1; last >= 0 && stepOf(w.lines[last]) > 0 && stepOf(w.lines[last]) < markEvery {
		w.lines[last] = fmt.Sprint("step ", stepOf(w.lines[last])+1)
	} else {
		w.write("step 1")
	}
	w.at = f.mark
}

func (w *writer) hands(in *frame.Input) {
	if in.Elapsed != w.last.Elapsed {
		w.write("frametime " + strconv.FormatFloat(float64(max(in.Elapsed, 1000))/1e6, 'f', -1, 64))
	}
	if size := in.Viewport; size != w.last.Viewport && size == (frame.Size{}) {
		w.write("viewport")
	} else if size != w.last.Viewport {
		w.write(fmt.Sprint("viewport ", size.Width, size.Height))
	}
	keys := in.Controls
	if keys.MouseTurn = 0; keys != w.last.Controls {
		w.write(script.HoldLine(keys))
	}
	if turn := in.Controls.MouseTurn; turn != 0 {
		w.write("start turn " + numbers(turn))
	}
	if look := in.Look; look.Reset {
		w.write("start look reset " + numbers(look.Swing, look.Tilt, look.Zoom))
	} else if look != (frame.Look{}) {
		w.write("start look " + numbers(look.Swing, look.Tilt, look.Zoom))
	}
	keys.Posture = 0
	w.last = frame.Input{Elapsed: in.Elapsed, Hands: frame.Hands{Controls: keys, Viewport: in.Viewport}}
}
