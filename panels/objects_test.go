package panels

import (
	"strings"
	"testing"

	"portalscope/net/msg"
	"portalscope/render"
)

func TestObjectsListsStatusAndAgeAndInspects(t *testing.T) {
	r := newRig(t, "Objects")
	now := r.Play("step 300")
	r.Shows(now.Player.ID.String()+" Wanderer drawn 0", "out of view", "0 updates for unknown ids")
	r.enter("filter", "meeting HALL")
	r.Shows("1 listed", "Portal to the Meeting Hall")
	portal := now.Entities.Find(0x70000000)
	r.Click(portal.ID.String())
	r.Shows("present, last updated "+updateAge(now, portal.Updated)+" ago", "Cell "+portal.Position.Cell.String(), "Model "+portal.Setup.String(), "ethereal")
	if age := updateAge(now, portal.Updated); !strings.HasPrefix(age, "5.") {
		t.Errorf("after five quiet seconds its age is %s", age)
	}

	r.Visit("Marketplace")
	r.Play("step 20")
	r.Shows("cell not loaded")
	r.Play("step 1560")
	r.Shows("Portal to the Meeting Hall expired", "out of sight for 25s")
	r.Click("status")
	r.Click("present")
	r.Shows("0 listed")
}

func TestPhysicsStatesAreNamedByTheirBits(t *testing.T) {
	if got := physicsStateText(uint32(msg.StateEthereal | msg.StateGravity | msg.StateHidden | msg.StateFrozen | 1<<30)); got != "ethereal, gravity, hidden, frozen, bit 30" {
		t.Error(got)
	}
}

func TestRenderShowsTheLastPicturesCost(t *testing.T) {
	r := newOfflineRig(t, "Render")
	r.Shows("No picture")
	r.Context.Render = render.Stats{Width: 800, Height: 600, Draws: 215, Triangles: 116_400, Uploads: 3, GPUBytes: 36 << 20, Pending: 2, Queued: 5}
	r.Shows("215 draws", "116 k triangles", "3 uploads", "36 MiB GPU memory", "2 in view, 5 in all")
	if r.Click("Holes in magenta"); r.Context.Viewport.Options.Clear.R != 255 {
		t.Errorf("the picture is cleared to %v", r.Context.Viewport.Options.Clear)
	}
}
