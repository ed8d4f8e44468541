package panels

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/app/host"
	"portalscope/app/teleport"
	"portalscope/app/track"
	"portalscope/panels/ui"
	"portalscope/world"
)

// pointAt is where a frame is in a track's lane, while the whole run is in view.
func (r *rig) pointAt(text string, number int) imgui.Vec2 {
	area := r.Find("lane " + text)
	a := timeAxis{stretch{1, r.Host.Latest().Frame}, area.Min.X, area.Width()}
	return ui.V(a.middle(number), area.Centre().Y)
}

// filled waits until every track has its past.
func (r *rig) filled() {
	r.t.Helper()
	r.Host.SetPaused(true)
	r.Frames(2)
	filling := func(t *track.Track) bool { return t.Progress() < 1 }
	for deadline := time.Now().Add(time.Minute); slices.ContainsFunc(r.Host.Tracks(), filling); time.Sleep(time.Millisecond) {
		if r.Host.Update(testHands); time.Now().After(deadline) {
			r.t.Fatal("a track is never filled in")
		}
	}
}

func (r *rig) drag(button imgui.MouseButton, from, to imgui.Vec2) {
	io := imgui.CurrentIO()
	for i, at := range []imgui.Vec2{from, to} {
		io.AddMousePosEvent(at.X, at.Y)
		r.Frames(2)
		io.AddMouseButtonEvent(int32(button), i == 0)
		r.Frames(2)
	}
}

func (r *rig) trackTexts() (texts []string) {
	for _, t := range r.Host.Tracks() {
		texts = append(texts, t.Text())
	}
	return texts
}

func TestTimelineScrubsAndBranches(t *testing.T) {
	r := newRig(t, "Timeline")
	r.Play("plot default\nstep 200")
	last := r.Visit("Meeting Hall")
	r.filled()
	r.Shows(fmt.Sprintf("Frames 1 to %d are kept", last.Frame))

	r.ClickAt(r.Find("timeline").Centre(), imgui.MouseButtonLeft)
	r.Click("Play from here")
	if got := r.Host.Latest().Frame; got < last.Frame/2-1 || got > last.Frame/2+1 || r.Host.Paused() {
		t.Errorf("play went on from frame %d of %d", got, last.Frame)
	}
}

func TestAClickNearOneFrameAmongThousandsLandsOnIt(t *testing.T) {
	const spike = 1777
	r := newRig(t, "Timeline")
	r.Play("plot frame == 1777\nstep 3000")
	r.filled()
	r.ClickAt(r.pointAt("frame == 1777", spike).Add(ui.V(3, 0)), imgui.MouseButtonLeft)
	if got := r.Host.Shown().Frame; got != spike {
		t.Errorf("the click led to frame %d, want %d", got, spike)
	}
	r.Click("next frame == 1777")
	if got := r.Host.Shown().Frame; got != spike+1 {
		t.Errorf("the next change is frame %d, want %d", got, spike+1)
	}
	r.Click("remove frame == 1777")
	if texts := r.trackTexts(); len(texts) != 0 {
		t.Errorf("the tracks are still %q", texts)
	}
}

func TestABandShowsAStateOfOneFrameWhereverItFallsInAColumn(t *testing.T) {
	column := func(first int, value, other string) track.Column {
		c := track.Column{First: first, Last: first + 9, Known: true, Value: track.Value{Text: value}}
		if other != "" {
			c.Changes, c.Other, c.OtherAt = 1, track.Value{Text: other}, first+1
		}
		return c
	}
	for name, c := range map[string]struct {
		middle track.Column
		after  string
		at     int
	}{
		"inside":          {column(11, "drawn", "gone"), "drawn", 12},
		"at its start":    {column(11, "gone", "drawn"), "drawn", 11},
		"between changes": {column(11, "behind", "gone"), "behind", 12},
	} {
		palette := new(lens).palette("why(x)")
		marks := bandMarks(nil, []track.Column{column(1, "drawn", ""), c.middle, column(21, c.after, "")}, palette.color)
		if !slices.ContainsFunc(marks, func(m laneMark) bool { return m.color == palette.color("gone") && m.at == c.at }) {
			t.Errorf("%s: no mark leads to frame %d: %+v", name, c.at, marks)
		}
	}
}

func TestACurveKeepsASpikeAtFullHeight(t *testing.T) {
	columns := []track.Column{
		{First: 1, Last: 300, Known: true, Min: 16, Max: 16},
		{First: 301, Last: 600, Known: true, Min: 16, Max: 4000, MaxAt: 444},
	}
	marks := curveMarks(nil, columns, scaleFor(columns), ui.Accent)
	if got := marks[len(marks)-1]; got.high != 1 || got.at != 444 {
		t.Errorf("the spike is %+v", got)
	}
}

func TestTimelineZoomsPansAndSelectsARange(t *testing.T) {
	r := newRig(t, "Timeline")
	r.Play("plot elapsed\nstep 1000")
	r.filled()
	lens, at := &r.Set.lens, r.pointAt("elapsed", 600)
	y := r.Find("ruler").Centre().Y
	r.drag(imgui.MouseButtonLeft, ui.V(r.pointAt("elapsed", 200).X, y), ui.V(at.X, y))
	if got := lens.picked; got.first < 198 || got.first > 202 || got.last < 598 || got.last > 602 {
		t.Errorf("the range is %v, want about 200 to 600", got)
	}

	imgui.CurrentIO().AddMousePosEvent(at.X, at.Y)
	r.Frames(2)
	imgui.CurrentIO().AddMouseWheelEvent(0, 4)
	r.Frames(2)
	zoomed := lens.zoom
	if !zoomed.holds(600) || zoomed.frames() > 300 {
		t.Fatalf("the wheel zoomed to %v", zoomed)
	}
	r.drag(imgui.MouseButtonRight, at, at.Sub(ui.V(100, 0)))
	if got := lens.zoom; got.first <= zoomed.first || got.frames() != zoomed.frames() || r.Has("Remove this track") {
		t.Errorf("a drag to the left moved %v to %v, among %q", zoomed, got, r.Names())
	}
	r.Click("Zoom to it")
	if lens.zoom != lens.picked {
		t.Errorf("it shows %v, and the range is %v", lens.zoom, lens.picked)
	}
	r.Play("seek 900")
	if r.Frames(2); !lens.zoom.holds(900) {
		t.Errorf("the view stayed at %v", lens.zoom)
	}
}

func TestTheSelectionsTrackGoesWithItUnlessPinned(t *testing.T) {
	r := newRig(t, "Timeline")
	room := r.Visit("Meeting Hall").Player.Cell
	why := func(i world.CellID) string { return whyTrack((room + i).String()) }
	for i := range world.CellID(3) {
		r.Play(fmt.Sprint("select cell ", room+i))
		if r.Frames(2); i == 1 {
			r.Click("pin " + why(1))
		}
	}
	if got, want := r.trackTexts(), []string{why(1), why(2)}; !slices.Equal(got, want) {
		t.Errorf("the tracks are %q, want %q", got, want)
	}
}

func TestARightClickAsksAboutAValue(t *testing.T) {
	r := newRig(t, "Streaming")
	ask := func(widget, choice, want string) {
		t.Helper()
		r.Ran = nil
		r.ClickAt(r.Find(widget).Centre(), imgui.MouseButtonRight)
		if r.Click(choice); !slices.Contains(r.Ran, want) {
			t.Errorf("%s gave %q, want %q", choice, r.Ran, want)
		}
	}
	ask("outbox", "Plot it", "plot stream.outbox")
	ask("resident", "Break when it changes", "break changed(stream.resident)")
	r.Play("unbreak")
	room := r.Visit("Meeting Hall").Flood.Root.String()
	r.Show("Portal flood")
	ask(room, "Break when it vanishes", fmt.Sprintf("break prev(drawn(%s)) && !drawn(%[1]s)", room))
	ask(room, "Go to its last change", "last flood.root")
}

func TestASpanOfTheWaterfallLeadsToItsFrame(t *testing.T) {
	r := newRig(t, "Teleport")
	now := r.Visit("Meeting Hall")
	spans := teleport.Spans(now.Teleport.Current, now.Now())
	span := spans[len(spans)-1]
	if r.Click(span.Name); r.Host.Shown().Frame != span.From.Frame {
		t.Errorf("%s led to frame %d, want %d", span.Name, r.Host.Shown().Frame, span.From.Frame)
	}
}

func TestASecondRunIsOverlaidListedAndAGhost(t *testing.T) {
	r, path := newRig(t, "Differences"), filepath.Join(t.TempDir(), "other.rec")
	fork := r.Play("plot player.pos[1]\nstep 30").Frame
	r.Play(fmt.Sprintf("walkto 84 12\nstep 90\nbugfile %q\nseek %d\nresume here\nstep 60", path, fork))
	r.run(fmt.Sprintf("compare %q", path))
	r.filled()
	other := r.Host.Other()
	for other.Problem() == "" && (other.Track(0) == nil || other.Track(0).Progress() < 1) {
		time.Sleep(time.Millisecond)
		r.Host.Update(testHands)
	}
	r.Show("Timeline")
	r.Frames(2)
	figures, now := r.Context.Viewport.Scene.Figures, r.Host.Shown()
	ghost := figures[len(figures)-1]
	if len(figures) != len(now.View.Figures)+1 || ghost.Translucency == 0 {
		t.Fatalf("there are %d figures for %d, the last being %+v", len(figures), len(now.View.Figures), ghost.Position)
	}
	if want := other.Frame(now.Frame).View.Player; ghost.Position.OffsetTo(want).Len() > 0.2 {
		t.Errorf("the ghost is at %v, want %v", ghost.Position, want)
	}
	if lane := r.panel("Timeline").view.(*timelinePanel).tracks.lanes[0]; len(lane.otherMarks) == 0 {
		t.Error("the second run is not in the lane")
	}

	r.Show("Differences")
	first := other.Comparison().Differences[0]
	if r.Click(first.Field); r.Host.Shown().Frame != first.Frame {
		t.Errorf("%v led to frame %d", first, r.Host.Shown().Frame)
	}
	r.Play("seek 1")
	walk := other.Comparison().Events[0]
	if r.Click(walk); r.Host.Shown().Frame != fork+1 {
		t.Errorf("%q led to frame %d, want %d", walk, r.Host.Shown().Frame, fork+1)
	}
}

func TestTheUsualReasonsHaveTheSameColoursInEveryTrack(t *testing.T) {
	var l lens
	one, other := l.palette(whyTrack("0xA9B40100")), l.palette(whyTrack("0xA9B40101"))
	one.color("clipped away")
	other.color("out of view")
	for _, reason := range []string{"clipped away", "behind a portal", "out of view"} {
		if got, want := other.color(reason), one.color(reason); got != want {
			t.Errorf("%s is %08X in one track and %08X in another", reason, want, got)
		}
	}
}

func TestTracksThatDoNotFitStartAtTheTopAndANewOneIsRevealed(t *testing.T) {
	r := newRig(t, "Timeline")
	for i := range 60 {
		r.Play(fmt.Sprint("plot frame + ", i))
	}
	r.Frames(4)
	if first := r.Find("lane frame + 0"); first.Min.Y < r.Find("ruler").Max.Y {
		t.Errorf("the first lane is at %v, out of view", first)
	}
	r.Play("plot time")
	r.Frames(4)
	if last := r.Find("lane time"); last.Max.Y > imgui.CurrentIO().DisplaySize().Y {
		t.Errorf("the new lane is at %v, out of view", last)
	}
}

func TestClockText(t *testing.T) {
	for want, at := range map[string]time.Duration{
		"0:00.00": 0, "0:59.99": time.Minute - 1, "10:01.50": 601500 * time.Millisecond, "1:02:03.00": 3723 * time.Second,
	} {
		if got := clockText(at, 2); got != want {
			t.Errorf("%v is %q, want %q", at, got, want)
		}
	}
}

func TestFrameShowsItsInputAndWhatChanged(t *testing.T) {
	r := newRig(t, "Frame")
	r.Play("fault delay all 1\nsay 100%s%n ##sure")
	r.Shows("fault delay all 1", "command say 100%s%n ##sure", "sent Talk")
	arrived := r.Visit("Meeting Hall")
	r.Play(fmt.Sprint("seek ", arrived.Teleport.Current.Marks[frame.StageAim].Frame))
	r.Shows("received PlayerTeleport", "teleport.phase Idle Holding")
	r.Play(fmt.Sprint("seek ", arrived.Teleport.Current.Marks[frame.StagePlaced].Frame))
	r.Shows("player.pos[0] 84 30", "player.pos[1] 7 -60")
}

func TestChecksSetsBreakpointsAndLeadsToAViolation(t *testing.T) {
	r := newRig(t, "Checks")
	r.Click("expression")
	r.Type("player.cel == 1")
	r.Press(imgui.KeyEnter)
	r.Shows(`did you mean "player.cell"?`)

	r.Play("allow apply\nset priority_lane off")
	r.Play("allow apply\nsay @telepoi Saltmere\narrive")
	broken := r.Host.Shown().Broken[0]
	r.Shows("Broken so far: 1", broken.Sentence)
	r.Click("apply")
	r.Click(fmt.Sprint("frame ", broken.Frame))
	if points := r.Host.Breakpoints(); r.Host.Shown().Frame != broken.Frame || len(points) != 1 || !points[0].Holds(r.Host.Shown()) {
		t.Errorf("showing frame %d with breakpoints %v", r.Host.Shown().Frame, points)
	}
}

func TestTheTourLeadsFromSymptomToCause(t *testing.T) {
	r := newRig(t, "Checks")
	r.Play("tour")
	r.Window(900, 880, func() {
		c := &r.Context
		c.Now, c.History = r.Host.Shown(), r.Host.History()
		if tour := &r.Set.tour; tour.started {
			tour.draw(c)
		} else {
			tour.drawStep(c) // into this window, whose text can be read
		}
	})
	start := r.Host.Latest()
	until := func(text string) {
		t.Helper()
		for range 200 {
			if strings.Contains(r.Text(), text) {
				return
			}
			for range 10 {
				if r.Host.Paused() {
					r.Host.Update(testHands)
				} else {
					r.Host.Step(host.FrameTime, testHands)
				}
			}
		}
		t.Fatalf("never showed %q: %s", text, r.Text())
	}
	r.Click("Plant it and teleport")
	until("The symptom")
	r.Click("Go back to the bad frame")
	until("The cause")
	if s := r.Host.Shown(); s.Teleport.OutboxFrames < 30 || s.Stream.Outbox == 0 || s.Frame != s.Broken[0].Frame {
		t.Errorf("stopped in frame %d, with %+v", s.Frame, s.Teleport)
	}
	r.Click("Mend it and teleport back")
	until("Mended")
	if s := r.Host.Latest(); s.Settings != start.Settings || s.Player.Cell != start.Player.Cell || len(r.Host.Breakpoints()) != 0 || s.Teleport.OutboxFrames != 1 {
		t.Errorf("the tour left %+v in %v", s.Settings, s.Player.Cell)
	}
	r.Click("Ask the whole run")
	until("The timeline")
	r.Click("Go to the phase's last change")
	until("Keep what you found")
	ends := r.Host.Shown()
	r.Click("Bookmark it and finish")
	if marks := r.Host.Bookmarks(); len(marks) != 1 || marks[0].Frame != ends.Frame || ends.Teleport.Phase != frame.Idle {
		t.Errorf("the bookmarks are %v, after a stop in frame %d and phase %s", marks, ends.Frame, ends.Teleport.Phase)
	}
}
