package panels

import (
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/panels/ui"
)

func TestAFindingLeadsToItsFrameFromThePanelAndTheLane(t *testing.T) {
	r := newRig(t, "Lint")
	r.Shows("Nothing so far")
	r.Play("fault correct 1 0 0\nstep 100\nteleport 0x01250135 [30 -60 0]\narrive\nstep 100")
	r.Shows("1 error", "and 1 note", "forced-position", "outside its cell", "The rule: A teleport names")
	found := r.Host.Findings()
	r.Click("finding 1")
	if got := r.Host.Shown().Frame; got != found[0].Frame {
		t.Errorf("the note leads to frame %d, want %d", got, found[0].Frame)
	}
	r.Click("Errors only")
	if r.Has("finding 2") {
		t.Error("the note is still listed")
	}

	r.Show("Timeline")
	r.ClickAt(r.pointAt("lint", found[1].Frame).Add(ui.V(3, 0)), imgui.MouseButtonLeft)
	if got := r.Host.Shown().Frame; got != found[1].Frame {
		t.Errorf("the error's mark leads to frame %d, want %d", got, found[1].Frame)
	}
}
