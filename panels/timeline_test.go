package panels

import (
	"fmt"
	"strings"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/app/host"
	"portalscope/panels/ui"
)

func TestTimelineScrubsAndBranches(t *testing.T) {
	r := newRig(t, "Timeline")
	r.Play("step 200")
	last := r.Visit("Meeting Hall")
	r.Shows(fmt.Sprintf("Frames 1 to %d are kept", last.Frame))

	strip, began := r.Find("timeline"), last.Teleport.Current.Marks[frame.StageMessage].Frame
	r.ClickAt(ui.V(strip.Min.X+strip.Width()*(float32(began)-0.5)/float32(last.Frame), strip.Min.Y+8), imgui.MouseButtonLeft)
	if got := r.Host.Shown().Frame; got != began || !r.Host.Paused() {
		t.Errorf("the teleport's mark led to frame %d, not %d", got, began)
	}
	r.ClickAt(strip.Centre(), imgui.MouseButtonLeft)
	r.Click("Play from here")
	if got := r.Host.Latest().Frame; got < last.Frame/2-1 || got > last.Frame/2+1 || r.Host.Paused() {
		t.Errorf("play went on from frame %d of %d", got, last.Frame)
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
}
