package panels

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/app/teleport"
	"portalscope/panels/ui"
	"portalscope/world"
	"portalscope/world/sample/sampletest"
)

// The rig fails the test if a panel panics or ImGui asserts.
func TestEveryPanelDrawsInEveryStateAndAtAnySize(t *testing.T) {
	r := newOfflineRig(t, "Cells")
	for _, lines := range []string{
		"-", "", "fault withhold\nrecall lifestone\nwait teleport.in_transit", "arrive\nteleport 0x01250999 1 2 3\narrive",
		"select 0xFFFFFFFF\nteleport 0xFFFF0000 1 2 3\narrive\nback 3", "resume\nlogoff",
	} {
		if lines != "-" {
			r.PlayFromHere(lines)
		}
		for _, p := range r.Set.All() {
			for _, size := range []float32{32, 300, 880} {
				r.Window(size, size, func() { r.draw(p) })
				if text := r.Text(); text == "" && size > 32 {
					t.Errorf("%s is blank after %q", p.Name, lines)
				}
			}
		}
	}
}

type brokenPanel struct{ broken bool }

func (p *brokenPanel) Draw(*Context) {
	ui.Facts("facts", 1, func() {
		if ui.Fact("Working", ""); p.broken {
			panic("100%s broken")
		}
	})
}

func TestAPanicStopsOnlyItsPanel(t *testing.T) {
	r := newRig(t, "Cells")
	view := &brokenPanel{broken: true}
	r.Set.panels = append(r.Set.panels, &Panel{Name: "Broken", view: view})
	var reports []string
	r.Context.Failed = func(sentence string, stack []byte) { reports = append(reports, sentence+string(stack)) }
	r.Show("Broken")
	r.Shows("The Broken panel failed", "100%s broken")
	if len(reports) != 1 || !strings.Contains(reports[0], "brokenPanel") {
		t.Errorf("want one report with the panel's stack, got %q", reports)
	}
	view.broken = false
	r.Click("Try again")
	r.Shows("Working")
}

func TestStreamingShowsTheMeasuredTimes(t *testing.T) {
	r := newRig(t, "Streaming")
	now := r.Play("wait stream.queued + stream.building + stream.outbox == 0")
	var waits []time.Duration
	for _, a := range now.Stream.Applied {
		waits = append(waits, a.Timing.Applied.At-a.Timing.Built.At)
	}
	slices.Sort(waits)
	centre, _ := now.Stream.Window.Slot(now.Player.Cell.Landblock())
	timing := centre.Loaded
	r.Shows("0 outbox", fmt.Sprint(now.Stream.Resident, " resident"), "near 4, far 8",
		fmt.Sprintf("Apply latency p50 %s p95 %s worst %s", ui.Millis(waits[(len(waits)-1)/2]), ui.Millis(waits[(len(waits)*95-1)/100]), ui.Millis(waits[len(waits)-1])),
		fmt.Sprintf("%v frame %d +%s +%s", centre.ID, timing.Queued.Frame, ui.Millis(timing.Built.At-timing.Queued.At), ui.Millis(timing.ApplyLatency())))

	r.Click("window")
	if got := r.Context.Selected; !got.HasBlock || got.Block != centre.ID {
		t.Errorf("a click in the middle of the map selected %+v", got)
	}
	r.Visit("Meeting Hall")
	r.Shows("1 resident", "collapsed")
}

func TestTeleportNamesWhatIsAwaitedAndThenWhereTheTimeWent(t *testing.T) {
	r := newRig(t, "Teleport")
	hall := sampletest.Place(t, "Meeting Hall")
	r.Play(fmt.Sprintf("fault delay %v 90", hall.Cell.Landblock()))
	r.Click("location")
	r.Type("[12:01] Your location is: " + hall.String())
	r.Click("Go")
	now := r.Play("wait teleport.phase == \"Holding\"\nstep 60")
	r.Shows("Phase Holding Cover Tunnel", "Destination "+hall.Cell.String(), "landblock (awaited)", "Deadline 9.0 s", now.Teleport.Sentence)

	now = r.PlayFromHere("arrive")
	r.Shows(now.Teleport.Sentence, "Timeline of teleport 2", "not running", "2 "+hall.Cell.String()+" ready")
	spans := teleport.Spans(now.Teleport.Current, now.Now())
	for _, s := range spans {
		r.Shows(fmt.Sprintf("%s %s %d f", s.Name, ui.Millis(s.Duration()), s.Frames()))
	}
	r.Shows("animation " + ui.Millis(spans[len(spans)-1].Duration()))
	r.Click("transit 1")
	r.Shows("Timeline of login 1")

	r.Click("Export")
	var trace struct{ TraceEvents []struct{ Name string } }
	data, _ := os.ReadFile(strings.TrimPrefix(r.LastLine(), "timeline "))
	if err := json.Unmarshal(data, &trace); err != nil || len(trace.TraceEvents) < 2*len(spans) {
		t.Errorf("%s wrote %d events: %v", r.LastLine(), len(trace.TraceEvents), err)
	}
}

func TestTeleportSendsNothingForWhatIsNoLocation(t *testing.T) {
	r := newRig(t, "Teleport")
	r.Click("location")
	r.Type("%s%n somewhere")
	r.Press(imgui.KeyEnter)
	_, err := world.ParseLocation("%s%n somewhere")
	if r.Shows(err.Error()); len(r.Ran) > 0 {
		t.Errorf("it gave %q", r.Ran)
	}
}

func TestCellsTellsTheViewerFromThePlayer(t *testing.T) {
	r := newRig(t, "Cells")
	r.Shows("Viewer outside Player outside", "sunlight on", "landscape kept")
	r.Visit("Meeting Hall")
	now := r.Play("walkto 36 -60")
	if now.Viewer.Cell == now.Player.Cell {
		t.Fatalf("viewer and player share %v, so this tells nothing", now.Player.Cell)
	}
	r.Shows("Viewer inside Player inside", fmt.Sprintf("Cell %v %v", now.Viewer.Cell, now.Player.Cell), "indoor ambient", "landscape dropped", "landscape hidden")

	strip := r.Find("viewer")
	r.ClickAt(strip.Min, imgui.MouseButtonLeft)
	if want := fmt.Sprint("seek ", r.Host.History()[0].Frame); r.LastLine() != want {
		t.Errorf("a click at the start of the strip gave %q, want %q", r.LastLine(), want)
	}
}

func TestACellLinkSelectsForEveryPanelAndCopiesALocation(t *testing.T) {
	r := newRig(t, "Cells")
	cell := r.Visit("Meeting Hall").Player.Cell
	r.Click(cell.String())
	r.ClickAt(r.Find(cell.String()).Centre(), imgui.MouseButtonRight)
	r.Click("Copy as a location")
	copied := imgui.ClipboardText()

	r.Show("Portal flood")
	now := r.Visit("Lower hall")
	r.Shows(strings.Split(now.View.Flood.Explain(now.View.Blocks, cell).Sentence, ", ")...)
	now = r.Play("teleport " + copied + "\narrive")
	if now.Teleport.Outcome != frame.Ready || now.Player.Cell != cell || !now.Player.Grounded {
		t.Errorf("the copied location %q led to %v: %s", copied, now.Player.Cell, now.Teleport.Sentence)
	}
}

func TestSelect(t *testing.T) {
	r := newRig(t, "Cells")
	me := r.Host.Latest().Player.ID
	for _, c := range []struct {
		line string
		want Selection
	}{
		{"select 0x01250126", Selection{Cell: 0x01250126, Block: 0x0125, HasBlock: true, CellLast: true}},
		{"select 0000 # a real place", Selection{HasBlock: true, CellLast: true}},
		{"select " + me.String(), Selection{HasBlock: true, Object: me}},
		{"select none", Selection{}},
		{"select Record 0x01000001", Selection{Record: 0x01000001}},
	} {
		r.Play(c.line)
		if r.Frames(1); r.Context.Selected != c.want {
			t.Errorf("%s: got %+v, want %+v", c.line, r.Context.Selected, c.want)
		}
	}
	for _, line := range []string{"select", "select room 1", "select nonsense", "select cell 1 2"} {
		if _, err := r.table.Parse(line); err == nil {
			t.Errorf("%q is accepted", line)
		}
	}
}

func TestFloodShowsTheFramesCounts(t *testing.T) {
	r := newRig(t, "Portal flood")
	now := r.Visit("Undrawn room")
	f := now.Flood
	if f.Cells == f.Drawn {
		t.Fatal("every visited room is drawn, so the two counts could be swapped")
	}
	r.Shows(fmt.Sprintf("%d visited %d drawn 71 in landblock %d depth", f.Cells, f.Drawn, f.Depth),
		"Root "+now.Viewer.Cell.String(), fmt.Sprintf("%d tested, %d rejected", f.Tested, f.Rejected))
}

func TestHydrationKeepsTheThreeContainmentStatesApart(t *testing.T) {
	r := newRig(t, "Hydration")
	undrawn, hall := sampletest.Place(t, "Undrawn room").Cell, sampletest.Place(t, "Meeting Hall").Cell
	rootless, hidden := hall.Landblock().Room(0), hall.Landblock().Room(1)
	r.Play(fmt.Sprintf("fault strip %v root\nfault hide %v", rootless, hidden))
	r.Visit("Meeting Hall")
	r.Shows("71 rooms", "68 whole 1 no mesh 1 no root 1 not loaded",
		hall.String()+" yes yes root yes", undrawn.String()+" yes yes root no",
		rootless.String()+" yes yes no root yes", hidden.String()+" no no not loaded no")
	r.Click("Flaws only")
	if text := r.Text(); strings.Contains(text, hall.String()) || !strings.Contains(text, hidden.String()) {
		t.Errorf("with flaws only it shows: %s", text)
	}
}

func TestAClickOnTheMapSelectsTheRoomThere(t *testing.T) {
	r := newRig(t, "Hydration")
	now := r.Visit("Meeting Hall")
	r.Frames(3)
	i := slices.IndexFunc(r.Set.All(), func(p *Panel) bool { return p.Name == "Hydration" })
	r.ClickAt(r.Set.All()[i].view.(*hydrationPanel).plan.Point(now.Player.Pos), imgui.MouseButtonLeft)
	if got := r.Context.Selected.Cell; got != now.Player.Cell {
		t.Errorf("selected %v, want %v", got, now.Player.Cell)
	}
	r.Visit("Marketplace")
	r.Shows("The selected landblock, " + now.Player.Cell.Landblock().String() + ", is not resident.")
}
