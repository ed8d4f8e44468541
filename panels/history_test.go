package panels

import (
	"fmt"
	"reflect"
	"slices"
	"testing"

	"portalscope/app/frame"
	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/entity"
)

func (r *rig) objectNamed(name string) *frame.Object {
	r.t.Helper()
	objects := r.Host.Shown().Entities.Objects
	i := slices.IndexFunc(objects, func(o frame.Object) bool { return o.Name == name })
	if i < 0 {
		r.t.Fatalf("there is no %s", name)
	}
	return &objects[i]
}

// historyOf selects an object, and waits for the search.
func (r *rig) historyOf(id world.ObjectID) *objectLog {
	r.t.Helper()
	r.PlayFromHere(fmt.Sprint("select object ", id))
	panel := viewOf[*historyPanel](r)
	r.drawUntil(func() (done bool) {
		_, last := r.Host.Tape().Span()
		panel.search.locked(func() { done = !panel.search.working && panel.search.through == last })
		return done
	})
	if panel.search.err != nil {
		r.t.Fatal(panel.search.err)
	}
	return &panel.search.log
}

// changesTo lists what the messages made of one thing, oldest first.
func (l *objectLog) changesTo(name string) (found []string) {
	for _, e := range l.entries {
		for _, c := range e.changes {
			if c.name == name {
				found = append(found, fmt.Sprintf("%s: %s to %s", msg.Name(msg.S2C, e.data), c.was, c.is))
			}
		}
	}
	return found
}

func TestHistoryFollowsAWalkerAndSeeks(t *testing.T) {
	r := newRig(t, "History")
	r.Shows("Select an object")
	id := r.objectNamed("Pedlar").ID
	r.historyOf(id)
	for range 3 {
		r.Play("step 300")
		r.Frames(1)
	}
	live := r.historyOf(id)
	r.Shows("Pedlar", "ObjectCreate status never sent", "UpdateMotion motion")
	r.Play("select none")
	r.Frames(1)
	log := r.historyOf(id)
	if !reflect.DeepEqual(live.entries, log.entries) || !reflect.DeepEqual(live.trail, log.trail) {
		t.Errorf("following the frames found %v\nand making them again %v", live.entries, log.entries)
	}

	var lines, given int
	for _, shape := range r.Context.Viewport.shapes {
		if shape.pen.Line == trailColor {
			lines++
		} else if shape.pen.Line == givenColor && len(shape.points) > 2 {
			given++
		}
	}
	end, pedlar := log.trail[len(log.trail)-1].at, r.objectNamed("Pedlar")
	if lines < 20 || given < 2 || end.OffsetTo(pedlar.Position).Len() > 0.2 {
		t.Errorf("the trail has %d lines and %d positions, and ends at %v and not %v", lines, given, end, pedlar.Position)
	}
	r.Click("Trail")
	if r.Frames(1); len(r.Context.Viewport.shapes) > 0 {
		t.Error("the trail stays")
	}

	middle := len(log.entries) / 2
	r.Click(fmt.Sprint("message ", middle+1))
	if got, want := r.Host.Shown().Frame, log.entries[middle].frame; got != want {
		t.Fatalf("a click shows frame %d, want %d", got, want)
	}
	if err := r.Host.Branch(); err != nil {
		t.Fatal(err)
	}
	entries := r.historyOf(id).entries
	if got, want := entries[len(entries)-1].frame, r.Host.Latest().Frame; got != want {
		t.Errorf("after going back to frame %d, the last message is of frame %d", want, got)
	}
}

func TestHistoryReachesPastTheKeptMessagesAndWaitsForTheBacklog(t *testing.T) {
	r := newRig(t, "History")
	sword := r.objectNamed("Short Sword").ID
	r.Play(fmt.Sprintf("drop %v\nstep 30\nfault flood 2100 now\nstep 5\nwait entities.backlog == 0\nstep 20", sword))
	now := r.Host.Shown()
	if first := now.Server.Messages[0]; first.Number == 1 {
		t.Fatal("the snapshot has every message, so this tells nothing")
	}
	log := r.historyOf(sword)
	if got := log.changesTo("holder"); len(got) != 2 || got[1] != fmt.Sprintf("UpdatePosition: %v to none", now.Player.ID) {
		t.Errorf("its holder changed by %q", got)
	}

	var last world.ObjectID
	for _, m := range now.Server.Messages {
		if msg.Name(m.Dir, m.Data) == "ObjectCreate" {
			last, _ = msg.Subject(m.Data)
		}
	}
	log = r.historyOf(last)
	if e := log.entries[0]; e.applied <= e.frame || len(log.changesTo("status")) != 1 {
		t.Errorf("the last of the flood came in frame %d, showed in %d, and changed %v", e.frame, e.applied, e.changes)
	}
}

func TestHistoryGivesEachChangeToItsOwnMessage(t *testing.T) {
	const id = 0x70000001
	at := func(x float32) world.Position {
		return world.Position{Cell: 0xA9B40001, Frame: world.At(world.V(x, 1, 0))}
	}
	o := frame.Object{ID: id, Status: entity.Present, Position: at(1), Weenie: &msg.Weenie{StackSize: 3}}
	log, number := objectLog{id: id}, 1
	step := func(messages ...msg.Message) {
		var data [][]byte
		for _, m := range messages {
			data = append(data, msg.Encode(m))
		}
		number++
		log.list(number, data)
		log.follow(&frame.Snapshot{Frame: number, Entities: frame.Entities{Objects: []frame.Object{o}}}, data)
	}
	step()
	o.Position = at(2) // it walks on, and the update is out of date
	step(&msg.UpdatePosition{GUID: id, Position: at(9)})
	o.Position, o.Seq.Position, o.State, o.Weenie = at(5), 1, msg.StateEthereal, &msg.Weenie{StackSize: 2}
	step(&msg.UpdatePosition{GUID: id, Position: at(5)}, &msg.SetState{GUID: id}, &msg.SetStackSize{GUID: id}, &msg.SetState{GUID: id + 1})
	locked := new(msg.PublicUpdatePropertyBool)
	locked.GUID, locked.Property, locked.Value = id, 3, true
	step(locked, &msg.UpdateHealth{GUID: id, Health: 1}, &msg.UpdateHealth{GUID: id, Health: 0.5})

	for name, want := range map[string][]string{
		"position":  {"UpdatePosition: 2.00 1.00 0.00 to 5.00 1.00 0.00"},
		"state":     {"SetState: none to ethereal"},
		"StackSize": {"SetStackSize: 3 to 2"},
		"Bool 3":    {"PublicUpdatePropertyBool: not sent to true"},
		"health":    {"UpdateHealth: not sent to 1", "UpdateHealth: 1 to 0.5"},
	} {
		if got := log.changesTo(name); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestFrameListsAnObjectThatMoves(t *testing.T) {
	r := newRig(t, "Frame")
	walked := 0
	for from := r.objectNamed("Pedlar").Position; walked == 0; r.Play("step 1") {
		if now := r.Host.Shown(); now.Frame > 3000 {
			t.Fatal("the pedlar never walks")
		} else if at := r.objectNamed("Pedlar").Position; at.Origin.Sub(from.Origin).Flat().Len() > 1 {
			walked = now.Frame
		}
	}
	pedlar := r.objectNamed("Pedlar").ID
	// By then the frame has to be made again.
	r.Play(fmt.Sprint("step 620\nseek ", walked))
	r.Shows("Changed objects", "Pedlar position")
	r.Click(pedlar.String())
	if got := r.LastLine(); got != fmt.Sprint("select object ", pedlar) {
		t.Errorf("a click gave %q", got)
	}
}
