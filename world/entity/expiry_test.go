package entity_test

import (
	"testing"

	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/entity"
)

// undrawn is a room of the hall's dungeon that is not on the hall's visible list.
var undrawn = world.Position{Cell: 0x01250135, Frame: world.At(world.V(0, -110, -6))}

// taken puts the player somewhere, as if it had walked there and the server had echoed that.
func (r *rig) taken(at world.Position) {
	r.arrive(at)
	r.hear(moved(me, r.Me().Seq.Position+1, at))
}

func inSightOfTheHall(t *testing.T) *rig {
	r := sample(t).enter(hall)
	r.hear(human(other, inHall(32, -60)))
	return r
}

func TestObjectsExpireOutOfSightInOneDungeon(t *testing.T) {
	r := inSightOfTheHall(t)
	for range 3 {
		r.taken(undrawn)
		r.wait(24.9)
		r.taken(hall) // not for a single frame, but ACE counts it
	}
	r.taken(undrawn)
	r.wait(25)
	r.wantStatus(other, entity.Present)
	r.wait(1)
	r.wantStatus(other, entity.Expired)
	if cells := r.scene.ObjectCells(other); len(cells) > 0 {
		t.Errorf("it is still solid in %v", cells)
	}
}

func TestObjectsExpireTwoLandblocksAwayThoughLoaded(t *testing.T) {
	r := bare(t).enter(street(84, 7))
	r.load(0xAAB4, 0xABB4)
	r.hear(human(other, street(90, 7)))
	r.taken(world.Position{Cell: 0xAAB40039, Frame: world.At(world.V(190, 7, 94))})
	r.wait(40)
	r.wantStatus(other, entity.Present)
	r.taken(world.Position{Cell: 0xABB40001, Frame: world.At(world.V(2, 7, 94))})
	r.wait(26)
	r.wantStatus(other, entity.Expired)
}

func TestAnObjectThatLeavesExpires(t *testing.T) {
	r := inSightOfTheHall(t)
	r.hear(moved(other, 1, undrawn))
	r.wait(26)
	r.wantStatus(other, entity.Expired)
}

func TestNothingExpiresThatTheServerMayStillKnow(t *testing.T) {
	for name, doubt := range map[string]func(*rig, msg.Seq){
		"the way back is not echoed yet": func(r *rig, _ msg.Seq) { r.arrive(hall) },
		"the link is held up":            func(r *rig, _ msg.Seq) { r.SetLagging(true) },
		"the server speaks of it":        func(r *rig, n msg.Seq) { r.hear(moved(other, n, inHall(32, -60))) },
	} {
		t.Run(name, func(t *testing.T) {
			r := inSightOfTheHall(t)
			r.taken(undrawn)
			r.wait(24)
			for n := range msg.Seq(4) {
				doubt(r, n+1)
				r.wait(1)
			}
			r.wantStatus(other, entity.Present)
			r.SetLagging(false)
			r.arrive(undrawn)
			r.wait(4)
			r.wantStatus(other, entity.Expired)
		})
	}
}

func TestASolidObjectThatComesLateIsSteppedAwayFrom(t *testing.T) {
	for _, c := range []struct {
		name  string
		thing func(*msg.ObjectCreate)
		moves bool
	}{
		{"a creature", func(*msg.ObjectCreate) {}, true},
		{"another player", func(m *msg.ObjectCreate) { m.DescriptionFlags = msg.IsPlayer }, false},
		{"a wisp", func(m *msg.ObjectCreate) { m.State |= msg.StateEthereal }, false},
	} {
		r := sample(t).enter(hall)
		r.wait(1.5)
		r.forget()
		late := human(other, inHall(30.1, -60))
		c.thing(late)
		r.hear(late)
		r.wait(0.1)
		body := r.Body()
		if overlaps := r.scene.Overlaps(&body, other); overlaps == c.moves || !r.grounded() {
			t.Errorf("%s: the player is at %v, and overlaps it: %v", c.name, r.at(), overlaps)
		}
		if reports := sentOf[*msg.AutonomousPosition](r); c.moves != (len(reports) == 1) {
			t.Errorf("%s: reported %v", c.name, reports)
		}
	}
}

func TestAGhostIsSolidOnlyWhileItWasInTheFirstRelease(t *testing.T) {
	for name, end := range map[string]func(*rig){
		"play goes on":        func(r *rig) { r.SetSolidGhosts(false) },
		"it is deleted":       func(r *rig) { r.hear(&msg.ObjectDelete{GUID: other}) },
		"it is created again": func(r *rig) { r.hear(create(other, "Loot", 0, 0, world.Position{})) },
		"its landblock goes":  func(r *rig) { r.unload(hall.Cell.Landblock()); r.wait(26) },
	} {
		t.Run(name, func(t *testing.T) {
			r := inSightOfTheHall(t)
			r.SetSolidGhosts(true)
			r.taken(undrawn)
			r.wait(60)
			r.wantStatus(other, entity.Expired)
			saved := r.Save()
			r.Close()
			r.World = entity.Restore(saved, r.lookUp, r.scene, r.resident)
			if len(r.scene.ObjectCells(other)) == 0 {
				t.Fatal("it blocks nothing")
			}
			end(r)
			r.load(hall.Cell.Landblock())
			if cells := r.scene.ObjectCells(other); len(cells) > 0 {
				t.Errorf("it is still solid in %v", cells)
			}
		})
	}
}
