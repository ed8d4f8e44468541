package panels

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/world/dat"
	"portalscope/world/sample/sampletest"
)

// drawUntil draws frames while work goes on behind them.
func (r *rig) drawUntil(done func() bool) {
	r.t.Helper()
	deadline := time.Now().Add(time.Minute)
	for r.Frames(1); !done(); r.Frames(1) {
		if time.Now().After(deadline) {
			r.t.Fatalf("the work never ended: %s", r.Text())
		}
		time.Sleep(5 * time.Millisecond)
	}
}

func viewOf[V view](r *rig) (found V) {
	for _, p := range r.Set.All() {
		if v, ok := p.view.(V); ok {
			found = v
		}
	}
	return found
}

func (r *rig) awaitAudit() {
	r.t.Helper()
	r.drawUntil(func() bool { return viewOf[*auditPanel](r).run.result().done })
}

func TestAuditTakesTheTypedTheSelectedOrThePlayersLandblock(t *testing.T) {
	r := newRig(t, "Audit")
	r.Click("Audit")
	r.awaitAudit()
	r.Shows(r.Host.Shown().Player.Cell.Landblock().String()+" landblock", "0 failed", "Nothing is wrong")

	r.Play("select 0x1234")
	r.Click("Audit")
	r.awaitAudit()
	r.Shows("the DAT files have no landblock 0x1234")

	r.Click("landblock")
	r.Type("%s%n")
	r.Press(imgui.KeyEnter)
	r.Shows(`"%s%n" names no landblock`)
	r.Click("landblock")
	r.Type(" " + sampletest.Place(t, "Meeting Hall").String())
	r.Press(imgui.KeyEnter)
	r.awaitAudit()
	r.Shows("0x0125 landblock", "1 notes", "has nothing to draw")
}

func TestAuditFindsAnEditAfterAReloadAndGoesToIt(t *testing.T) {
	dir, hall := sampletest.Copy(t), sampletest.Place(t, "Meeting Hall").Cell
	r := newRigOn(t, "Audit", dir)
	r.Play("audit 0x0125")
	r.Shows("0 failed")

	edited := sampletest.CellFileWith(t, hall, func(room *dat.EnvCell) { room.Portals[1].OtherPortal = 40 })
	if err := os.WriteFile(filepath.Join(dir, dat.CellFile.String()), edited, 0o644); err != nil {
		t.Fatal(err)
	}
	r.Click("Reload")
	r.awaitAudit()
	r.Shows("names its portal 40")

	r.Click("flaw 1")
	now := r.PlayFromHere("arrive\nstep 30")
	r.Frames(1)
	door := now.View.Blocks.Room(hall).Portals[1].Center()
	if at, ahead := now.View.Camera.Project(door); !ahead || max(at.X, -at.X) > 0.1 || now.Player.Cell != hall {
		t.Errorf("from %v the opening is at %v of the picture (ahead: %t)", now.Player.Cell, at, ahead)
	}
	if labels := r.Context.Viewport.Labels; len(labels) != 1 || labels[0].At.Sub(door).Flat().Len() > 0.1 {
		t.Errorf("the marks are %v, want one at %v", labels, door)
	}
	r.Click("Unmark")
	if r.Frames(1); len(r.Context.Viewport.Labels) != 0 {
		t.Error("the mark stays")
	}
}
