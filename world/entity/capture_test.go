package entity_test

import (
	"slices"
	"testing"
	"time"

	"portalscope/net/capture"
	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/entity"
	"portalscope/world/worldtest"
)

// replay follows a recorded player up to its first logoff, keeping only its own landblock
// resident, and calls each after every message.
func replay(t *testing.T, name string, each func(*rig, msg.Message)) *rig {
	messages, err := capture.ReadFile(worldtest.Conformance(t, "wire", name+".pcap"))
	if err != nil {
		t.Fatal(err)
	}
	r := conformance(t)
	r.Follow(nil)
	for _, recorded := range messages {
		for r.Now() < recorded.Time-messages[0].Time {
			r.step(50*time.Millisecond, entity.Controls{})
		}
		take := r.Receive
		if recorded.Dir == msg.C2S {
			take = r.Follow
		}
		m, err := msg.Decode(recorded.Dir, recorded.Data)
		if _, over := m.(*msg.CharacterLogOff); over {
			break
		} else if err != nil {
			continue
		}
		seen := len(r.events)
		take(m)
		r.collect()
		for _, e := range r.events[seen:] {
			if e.Kind == entity.Destination {
				for _, b := range r.resident.All() {
					r.unload(b.ID)
				}
				r.load(e.To.Cell.Landblock())
				r.FollowArrival(e.To)
				r.Resume()
			}
		}
		each(r, m)
	}
	if len(r.sent) != 0 {
		t.Errorf("%s: %d messages were sent while following", name, len(r.sent))
	}
	return r
}

func TestConformanceRecordedTeleportsEachGiveOneArrival(t *testing.T) {
	unanswered := map[string][]world.CellID{"mistakes": {0x00B40019, 0xABB40019, 0xA9B40FF0, 0xA9B40031, 0xA9B3000E}}
	for _, name := range []string{"login", "teleport", "play", "mistakes"} {
		announced := 0
		r := replay(t, name, func(r *rig, m msg.Message) {
			switch m := m.(type) {
			case *msg.PlayerTeleport:
				announced++
			case *msg.UpdateMotion:
				// ACE's own figure for the character must be the one that the sheet gives.
				if sheet := r.Player().Sheet; m.GUID == r.Player().ID && m.Forward == msg.RunForward.Index() {
					if sheet.HeardRate = 0; !near(sheet.RunRate(), m.ForwardSpeed, 1e-4) {
						t.Errorf("%s at %v: ACE's run rate is %v and ours %v", name, r.Now(), m.ForwardSpeed, sheet.RunRate())
					}
				}
			}
		})
		arrivals := r.eventsOf(entity.Destination)
		if len(arrivals) != announced+1 || len(r.eventsOf(entity.TeleportBegun)) != announced || arrivals[0].Cause != entity.Login {
			t.Errorf("%s: %d teleports gave %v", name, announced, arrivals)
		}
		if c := r.Counts(); c.Refused != 0 || c.Stale != 0 || len(r.eventsOf(entity.Corrected)) != 0 {
			t.Errorf("%s: %+v; corrections %v", name, c, r.eventsOf(entity.Corrected))
		}
		var missed []world.CellID
		for _, e := range r.eventsOf(entity.NotEchoed) {
			missed = append(missed, e.To.Cell)
		}
		if !slices.Equal(missed, unanswered[name]) {
			t.Errorf("%s: no echo for %v, want %v", name, missed, unanswered[name])
		}
	}
}

func TestConformanceTheRecordedTownIsThereOnReturn(t *testing.T) {
	var trips []int
	replay(t, "mistakes", func(r *rig, m msg.Message) {
		if _, ok := m.(*msg.LoginComplete); ok && r.at().Cell.Landblock() == town {
			present := 0
			for o := range r.All() {
				if o.ID != r.Player().ID && o.Position().Cell != 0 && r.Sighting(o.ID).Status == entity.Present {
					present++
				}
			}
			trips = append(trips, present)
		}
	})
	// At login, after a spare LoginComplete, after 3 s away, and after 35 s, when ACE sends them again.
	if want := []int{8, 8, 8, 0}; !slices.Equal(trips, want) {
		t.Errorf("the town had %v objects on arrival, want %v", trips, want)
	}
}

func TestConformancePredictionKeepsUpWithRecordedCreatures(t *testing.T) {
	updates := 0
	replay(t, "play", func(r *rig, m msg.Message) {
		if p, ok := m.(*msg.UpdatePosition); ok && p.GUID != r.Player().ID {
			// The other player covers 6 m between updates.
			o := r.Object(p.GUID)
			if miss := o.Motion.Slip.Len(); miss > 1 {
				t.Errorf("at %v %s was %v m from where ACE had it", r.Now(), o.Name, miss)
			}
			updates++
		}
	})
	if updates < 10 {
		t.Errorf("only %d updates", updates)
	}
}

func TestConformanceTheRetailRecordingIsTakenWhole(t *testing.T) {
	r := replay(t, "retail-client", func(*rig, msg.Message) {})
	// It starts in mid-play, so the player's own object is never created.
	if c := r.Counts(); c.Unknown == 0 || c.Refused != 0 || len(r.Absent()) == 0 {
		t.Errorf("%+v", c)
	}
}
