package shell

import (
	"fmt"
	"image"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/app/host"
	"portalscope/app/track"
	"portalscope/world/entity"
	"portalscope/world/kit/slice"
	"portalscope/world/sample/sampletest"
)

// recordTurning leaves a recording of a player who turns on the spot in a room.
func recordTurning(t *testing.T, options Options) (path string) {
	path = filepath.Join(options.Folders.Recordings(), "turning.rec")
	options.World.Start = sampletest.Place(t, "Meeting Hall").String()
	h, err := host.Open(t.Context(), host.Options{World: options.World, Settings: frame.DefaultSettings()})
	if err != nil {
		t.Fatal(err)
	}
	defer h.Close()
	for range 900 {
		h.Step(host.FrameTime, frame.Hands{Viewport: frame.Size{Width: 800, Height: 450}, Controls: entity.Controls{TurnLeft: true}})
	}
	if _, err := h.SaveBug(path, host.Bug{}); err != nil {
		t.Fatal(err)
	}
	return path
}

func (r *rig) openRecording(path string) {
	r.t.Helper()
	r.worlds.dropped(path)
	filling := func(t *track.Track) bool { return t.Progress() < 1 }
	r.until(path, func() bool {
		return r.host != nil && r.host.Opened() == path && r.docks.settled() && !slices.ContainsFunc(r.host.Tracks(), filling)
	})
}

// investigation is all that a bug file is to bring back.
func (r *rig) investigation() string {
	r.Frames(3)
	lines := append(r.viewLines(), fmt.Sprint(r.host.Shown().Frame, r.host.Bookmarks(), r.visible()))
	lines = append(lines, slice.Map(r.host.Tracks(), (*track.Track).Text)...)
	lines = append(lines, slice.Map(r.host.Breakpoints(), func(b host.Breakpoint) string { return b.Text })...)
	return strings.Join(lines, "\n")
}

func TestAnInvestigationOpensAsItWasLeft(t *testing.T) {
	options := testOptions(t)
	path := recordTurning(t, options)
	r := newRig(t, options)
	r.openRecording(path)
	now := r.host.Shown()
	room := now.Player.Cell + 1 // next door
	r.do(fmt.Sprint("select cell ", room), "")
	why := r.host.Tracks()[len(r.host.Tracks())-1]
	r.until("the room's track", func() bool { return why.Progress() == 1 })
	vanishes, _ := why.Change(now.Frame, true)
	if value, _ := why.At(vanishes); value.Text == "drawn" {
		vanishes, _ = why.Change(vanishes, true)
	}
	if vanishes == 0 {
		t.Fatalf("room %v never stopped being drawn before frame %d", room, now.Frame)
	}
	r.Click("Only where it stopped being drawn")
	r.Find(fmt.Sprint("change ", vanishes))
	if appears, _ := why.Change(vanishes, true); r.Has(fmt.Sprint("change ", appears)) {
		t.Errorf("frame %d is listed, in which it began to be drawn", appears)
	}
	r.Click(fmt.Sprint("change ", vanishes))
	r.Click("Bookmark")
	r.Click("Add the bookmark")
	reason, _ := why.At(vanishes)
	if marks := r.host.Bookmarks(); len(marks) != 1 || marks[0].Frame != vanishes || !strings.HasSuffix(marks[0].Note, reason.Text) {
		t.Fatalf("the bookmarks are %v, want one of frame %d that says %q", marks, vanishes, reason.Text)
	}
	r.do("break flood.void", "zoom 300 900", "range 400 500")
	r.do("arrange top 0.5 of Viewport: Timeline; right 0.25 of Viewport: Findings, Cells; left 0.5 of Timeline: Map", "panel Cells", "panel Render")
	left := r.investigation()
	if !strings.Contains(left, "vanishings on") {
		t.Errorf("the tick in Findings is not among\n%s", left)
	}

	r.Click("Save bug file")
	r.Click("Save the file")
	r.until("the screenshot", r.masked)
	r.shots.save(image.NewRGBA(image.Rect(0, 0, 16, 9)), nil)
	files, _ := filepath.Glob(filepath.Join(r.Folders.Recordings(), "bug-*.rec"))
	if len(files) != 1 {
		t.Fatalf("the bug files are %v", files)
	}
	r.do("close Render", "layout player", "select none")
	r.openRecording(files[0])
	if got := r.investigation(); withoutShares(got) != withoutShares(left) || !strings.Contains(got, "right 0.2") {
		t.Errorf("it opens as\n%s\nand was left as\n%s", got, left)
	}
}

// withoutShares leaves out the docks' sizes, which are rounded to whole pixels each time.
func withoutShares(lines string) string {
	return strings.Join(slices.DeleteFunc(strings.Fields(lines), func(word string) bool { return strings.HasPrefix(word, "0.") }), " ")
}

func TestAFilesViewRunsOnlyTheWordsOfAView(t *testing.T) {
	r := newRig(t, testOptions(t))
	path := filepath.Join(t.TempDir(), "strange.rec")
	view := []string{"quit", "keep fullscreen true", "arrange nonsense", "arrange left 0.3 of Viewport: Nothing; top 0.5 of Nothing: Map", "zoom 900000 900001"}
	if _, err := r.host.SaveBug(path, host.Bug{View: view}); err != nil {
		t.Fatal(err)
	}
	r.openRecording(path)
	r.hears("is not a dock")
	if r.do("panel Timeline"); r.commands.finished || r.prefs.Fullscreen {
		t.Errorf("the file quit the program (%v) or changed a setting (%v)", r.commands.finished, r.prefs.Fullscreen)
	}
}

func TestTheScrubberSpansAllOfAnOpenedFile(t *testing.T) {
	options := testOptions(t)
	path := recordTurning(t, options)
	r := newRig(t, options)
	r.openRecording(path)
	r.do("seek 100")
	r.ClickAt(r.Find("frames").Centre(), imgui.MouseButtonLeft)
	if got := r.host.Shown().Frame; got < 445 || got > 455 {
		t.Errorf("the middle of 900 frames is frame %d", got)
	}
}

func TestALogLineLeadsToItsFrame(t *testing.T) {
	r := newRig(t, testOptions(t))
	r.do("arrange bottom 0.5 of Viewport: Console")
	entry := r.now().Chat.Lines[0]
	at := r.Find(entry.Text)
	r.ClickAt(at.Min.Add(imgui.Vec2{X: 3, Y: 5}), imgui.MouseButtonLeft)
	if got := r.host.Shown().Frame; got != entry.Frame {
		t.Errorf("%q led to frame %d, want %d", entry.Text, got, entry.Frame)
	}
}

func TestAFileThatIsOpenedWithTheMouseHasItsDocks(t *testing.T) {
	options := testOptions(t)
	path := recordTurning(t, options)
	r := newRig(t, options)
	r.do("replay")
	r.Click(filepath.Base(path))
	r.Click("Open this file")
	r.until("the file", func() bool { return r.host != nil && r.host.Replaying() && r.docks.settled() })
	if got, want := r.visible(), []string{"Findings", "Map", "Timeline"}; !slices.Equal(got, want) {
		t.Errorf("it opens with %q, want %q", got, want)
	}
}

func TestARangeIsSavedWithAPictureOfOneOfItsFrames(t *testing.T) {
	options := testOptions(t)
	path := recordTurning(t, options)
	r := newRig(t, options)
	r.openRecording(path)
	for shown, want := range map[int]int{100: 400, 450: 450, 800: 400} {
		r.do(fmt.Sprint("seek ", shown), "report 400 500")
		if got := r.host.Shown().Frame; got != want {
			t.Errorf("asked for in frame %d, it shows frame %d, want %d", shown, got, want)
		}
		r.Click("Cancel")
	}
}
