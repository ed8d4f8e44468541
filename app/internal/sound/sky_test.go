package sound

import (
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"portalscope/app/frame"
	"portalscope/app/play"
	"portalscope/net/msg"
	"portalscope/world/dat"
	"portalscope/world/land"
)

func TestRainIsHeardWhileItIsUpAndOutdoors(t *testing.T) {
	const carrier, first, second = 0x02000001, 0x33000011, 0x33000012
	for name, c := range map[string]struct {
		change func(*frame.Snapshot)
		want   int
	}{
		"in its hours":     {func(*frame.Snapshot) {}, 4},
		"out of its hours": {func(s *frame.Snapshot) { s.Settings.Hour = 3 }, 0},
		"in a cellar":      {func(s *frame.Snapshot) { s.Player.SeenOutside = false }, 0},
		"turned off":       {func(s *frame.Snapshot) { s.Options = play.Options{{ID: msg.OptionNoWeather, On: true}} }, 0},
	} {
		s := newStage(t)
		// As in the game's files, two scripts call each other.
		for id, next := range map[dat.ID]dat.ID{first: second, second: first} {
			s.shelf.scripts[id] = &dat.PhysicsScript{Steps: []dat.ScriptStep{
				{Hook: dat.Hook{Type: dat.HookSound, Asset: blip}}, {Time: 2.8, Hook: dat.Hook{Type: dat.HookCallScript, Asset: next}},
			}}
		}
		s.setups = map[dat.ID]*dat.Setup{carrier: {DefaultScript: first}}
		s.region.Sky.Days = []dat.DayGroup{{Objects: []dat.SkyObject{{GfxObj: 0x01000001}, {GfxObj: carrier, BeginTime: 0.4, EndTime: 0.6, Properties: 13}}}}
		s.next.Settings.Hour = 12
		c.change(&s.next)
		if when, _ := s.listen(10 * time.Second); len(when) != c.want || len(s.problems) > 0 {
			t.Errorf("%s: heard at %v, want %d times; the problems are %q", name, when, c.want, s.problems)
		}
	}
}

// The game's thunder calls itself in its first moment, and must still not pile up.
func TestACalledScriptWaitsForItsCaller(t *testing.T) {
	s := newStage(t)
	s.shelf.scripts[loop] = &dat.PhysicsScript{Steps: []dat.ScriptStep{
		{Hook: dat.Hook{Type: dat.HookCallScript, Asset: loop, Time: 1}}, {Time: 0.51, Hook: dat.Hook{Type: dat.HookSound, Asset: blip}}, {Time: 3},
	}}
	s.next.View.Figures = figureWith(loop)
	s.step()
	s.next.View.Figures = figureWith(0)
	if when, _ := s.listen(7 * time.Second); len(when) != 3 || when[1]-when[0] != 3*time.Second {
		t.Errorf("heard at %v, want every 3 s", when)
	}
}

func TestTheTunnelHumsForAsLongAsItShows(t *testing.T) {
	s := newStage(t)
	s.animations = map[dat.ID]*dat.Animation{tunnelSpin: {Frames: make([]dat.Pose, 41)}}
	s.animations[tunnelSpin].Frames[2].Hooks = []dat.Hook{{Type: dat.HookSoundTweaked, Asset: drone, Probability: 1, Volume: 1}}
	s.next.View.Cover.Tunnel = true
	_, heard := s.listen(1500 * time.Millisecond)
	if heard = slices.Compact(heard); !slices.Equal(heard, [][2]int16{{1000, 1000}, {2000, 2000}}) {
		t.Errorf("in a round and a half, heard %v", heard)
	}
	s.next.View.Cover.Tunnel = false
	s.step()
	if when, _ := s.listen(2 * time.Second); when != nil {
		t.Errorf("afterwards, heard at %v", when)
	}
}

func TestAButtonSoundsWithNoFrame(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPlayer(newShelf(), &dat.Region{})
		defer p.Close()
		p.SetVolumes(full)
		p.Notify(leavePortal)
		synctest.Wait()
		out := make([]int16, Rate)
		if p.Mix(out); out[0] != 5000 {
			t.Errorf("the first sample is %d", out[0])
		}
	})
}

func figureWith(script dat.ID) []land.Figure {
	return []land.Figure{{ID: 7, Position: spot(0, 0), Effects: []land.Effect{{Script: script}}}}
}
