package panels

import (
	"strings"
	"testing"
)

func TestAClickOnTheWorldTeleportsThere(t *testing.T) {
	r := newRig(t, "World")
	r.drawUntil(func() bool { return r.Has("land") })
	far := r.Play("teleport 0xA9B50001 [12 12]\narrive").Player.Cell.Landblock()
	r.Frames(1)
	r.Click("player")
	if !strings.HasPrefix(r.LastLine(), "teleport ") {
		t.Fatalf("the click gave %q", r.LastLine())
	}
	got := r.PlayFromHere("wait teleport.count == 3\narrive").Player.Cell.Landblock()
	if got.Distance(far) > 1 {
		t.Errorf("a click on the player's mark, in %v, led to %v", far, got)
	}
}
