package check_test

import (
	"slices"
	"testing"

	"portalscope/app/check"
	"portalscope/app/frame"
	"portalscope/app/internal/apptest"
	"portalscope/net/msg"
	"portalscope/physics"
	"portalscope/render/vis"
	"portalscope/world"
	"portalscope/world/sample/sampletest"
)

// Each invariant is shown a sound frame, and then that frame with its own fault planted.
func TestEveryInvariantCatchesItsFault(t *testing.T) {
	p := apptest.Start(t)
	outdoors := *p.Latest()
	indoors := *p.Run("teleport %v\narrive", sampletest.Place(t, "Tavern"))
	scene := physics.NewScene(indoors.View.Blocks)
	shift := func(s *frame.Snapshot, by world.Vec3) {
		s.Player.Body.Position.Origin = s.Player.Body.Position.Origin.Add(by)
	}
	report := func(at world.Position) []msg.Message {
		return []msg.Message{&msg.AutonomousPosition{Report: msg.Report{Position: at}}}
	}
	faults := map[frame.Check]struct {
		sound frame.Snapshot
		plant func(*frame.Snapshot) []msg.Message
	}{
		"cell":  {outdoors, func(s *frame.Snapshot) []msg.Message { shift(s, world.V(24, 0, 0)); return nil }},
		"floor": {outdoors, func(s *frame.Snapshot) []msg.Message { shift(s, world.V(0, 0, -2)); return nil }},
		"outbound": {outdoors, func(s *frame.Snapshot) []msg.Message {
			return report(world.Position{Cell: s.Player.Cell + 1, Frame: s.Player.Body.Position.Frame})
		}},
		"transit": {outdoors, func(s *frame.Snapshot) []msg.Message {
			s.Teleport.InTransit = true
			return report(s.Player.Body.Position)
		}},
		"flood": {indoors, func(s *frame.Snapshot) []msg.Message {
			s.View.Flood = &vis.Result{Root: s.Player.Cell, Inside: vis.View{Rooms: []vis.Visit{{Cell: s.Player.Cell + 0x10000}}}}
			return nil
		}},
		"flap":           {indoors, func(s *frame.Snapshot) []msg.Message { s.Viewer.Cell += world.CellID(s.Frame % 2); return nil }},
		"apply":          {indoors, func(s *frame.Snapshot) []msg.Message { s.Teleport.OutboxFrames = 2; return nil }},
		"login_complete": {indoors, func(*frame.Snapshot) []msg.Message { return []msg.Message{&msg.LoginComplete{}} }},
		"void":           {indoors, func(s *frame.Snapshot) []msg.Message { s.Flood.Void = true; return nil }},
		"flicker": {indoors, func(s *frame.Snapshot) []msg.Message {
			if s.Frame%4 == 0 {
				s.View.Flood = &vis.Result{Root: s.View.Flood.Root}
			}
			return nil
		}},
		"fall": {indoors, func(s *frame.Snapshot) []msg.Message {
			s.Player.Grounded = false
			shift(s, world.V(0, 0, float32(indoors.Frame-s.Frame)))
			return nil
		}},
		"stuck": {indoors, func(s *frame.Snapshot) []msg.Message {
			s.Player.Body.Shape.Spheres[1].Radius = 6 // no room has the space for such a head
			return nil
		}},
		"endless": {indoors, func(s *frame.Snapshot) []msg.Message { s.Player.Still = true; return nil }},
		"items":   {indoors, func(s *frame.Snapshot) []msg.Message { s.Server.Astray = "A sword is in two places."; return nil }},
		"agree":   {indoors, func(s *frame.Snapshot) []msg.Message { s.Server.Dispute = "They differ."; return nil }},
	}
	// What a fault, if it lasts, rightly breaks as well.
	follows := map[frame.Check][]frame.Check{"fall": {"cell", "floor"}, "transit": {"endless"}}
	for _, invariant := range check.All() {
		fault := faults[invariant.Name]
		var state check.State
		if found := state.Run(&fault.sound, []msg.Message{&msg.LoginComplete{}}, scene); found != nil {
			t.Errorf("%s: the sound frame broke %+v", invariant.Name, found)
		}
		for range 1500 {
			if found := state.Run(&fault.sound, nil, scene); found != nil {
				t.Fatalf("%s: in time, the sound frame broke %+v", invariant.Name, found)
			}
		}
		state.Rest.Tried = false
		var found []frame.Check
		for i := range 1500 {
			s := fault.sound
			s.Frame += 1 + i
			for _, v := range state.Run(&s, fault.plant(&s), scene) {
				found = append(found, v.Check)
				if v.Watched != invariant.OptIn && v.Check == invariant.Name {
					t.Errorf("%s: watched is %v", v.Check, v.Watched)
				}
			}
		}
		found = slices.DeleteFunc(found, func(c frame.Check) bool { return slices.Contains(follows[invariant.Name], c) })
		if !slices.Equal(found, []frame.Check{invariant.Name}) {
			t.Errorf("%s: found %v", invariant.Name, found)
		}
	}
}
