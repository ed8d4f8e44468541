package entity_test

import (
	"slices"
	"testing"

	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/entity"
	"portalscope/world/sample/sampletest"
)

func facing(p world.Position, heading float32) world.Position {
	p.Rot = world.Facing(heading)
	return p
}

func TestOthersMoveSmoothlyBetweenRoughUpdates(t *testing.T) {
	r := sample(t).enter(street(84, 44))
	r.hear(human(other, facing(street(40, 48), 90)))
	r.wait(0.1)
	r.hear(does(other, 1, msg.RunForward, 2))
	before := r.Object(other).Drawn()
	for i := 1; i <= 600; i++ {
		if i%60 == 0 { // the server has it a metre ahead or behind
			r.hear(moved(other, msg.Seq(i), facing(street(40+8*float32(i)/60+float32(i/60%2), 48), 90)))
		}
		r.step(frame, entity.Controls{})
		now := r.Object(other).Drawn()
		if step := before.OffsetTo(now); i > 60 && (step.X < 0.05 || step.Len() > 0.25) {
			t.Fatalf("frame %d moved it by %v; its pace is 0.133 m", i, step)
		}
		before = now
	}
	r.hear(does(other, 2, msg.Ready, 1), moved(other, 601, street(120, 49)))
	r.wait(1.5)
	r.wantNear("at rest it", r.Object(other).Drawn(), street(120, 49), 0.4)
	if o := r.Object(other); o.Drawn() != o.Position() || len(r.hooks) < 20 || r.hooks[0].Type != dat.HookSoundTable {
		t.Errorf("drawn at %v with the body at %v, after %d footfalls", o.Drawn(), o.Position(), len(r.hooks))
	}
}

func TestOthersAreStoppedByWallsAndSleepFarAway(t *testing.T) {
	r := sample(t).enter(hall)
	far := inHall(30, -160)
	r.hear(human(other, inCorridor(10, -61)), human(third, far), does(other, 1, msg.RunForward, 1), does(third, 1, msg.RunForward, 1))
	r.wait(3)
	r.wantNear("the one running at the wall", r.Object(other).Position(), inCorridor(10, -58.5), 0.4)
	r.wantNear("the far one", r.Object(third).Drawn(), far, 0)
}

func TestOthersJumpAndLand(t *testing.T) {
	r := sample(t).enter(street(84, 7))
	r.hear(human(other, street(80, 3)), &msg.VectorUpdate{GUID: other, VectorSeq: 1, Velocity: world.V(0, 0, 4.9)})
	r.wait(0.5)
	if z := r.Object(other).Position().Origin.Z; !near(z, 95.23, 0.05) {
		t.Errorf("at the top it is at %v", z)
	}
	r.wait(1)
	r.wantNear("afterwards it", r.Object(other).Drawn(), street(80, 3), 0.01)
}

func TestOthersFollowOrders(t *testing.T) {
	r := sample(t).enter(street(131, 72))
	chase := ordered(other, 1, msg.MoveToObject, me, street(131, 72))
	chase.Params.Flags |= msg.CanCharge | msg.UseFinalHeading
	r.hear(human(other, street(117, 72)), chase)
	r.pursue(r.WalkTo(137, 82))
	r.wait(8)
	o := r.Object(other)
	to := o.Position().OffsetTo(r.at())
	if gap := to.Len() - 2*0.679; gap > 0.6 || gap < 0 || o.Motion.Order.Kind != entity.NoOrder || !near(o.Position().Rot.Heading(), to.Heading(), 2) {
		t.Errorf("it ended %v m off, heading %v for %v, at %v", gap, o.Position().Rot.Heading(), to.Heading(), o.Motion.Order.Kind)
	}

	turn := ordered(other, 2, msg.TurnToHeading, 0, world.Position{})
	turn.Params.Heading = 200
	r.hear(turn)
	r.wait(0.5)
	halfway := o.Position().Rot.Heading()
	r.wait(3)
	if got := o.Position().Rot.Heading(); !near(got, 200, 0.05) || near(halfway, 200, 10) {
		t.Errorf("told to face 200, it faced %v and then %v", halfway, got)
	}
}

func TestActionsPlayOnceForEachStamp(t *testing.T) {
	r := sample(t).enter(street(84, 7))
	r.hear(human(other, street(80, 3)))
	r.wait(0.1)
	for i, c := range []struct {
		stamp msg.Seq
		plays bool
	}{{0x7FFF, true}, {0x7FFF, false}, {0, true}, {0x7FFF, false}} {
		m := does(other, msg.Seq(i+1), msg.Ready, 1)
		m.Actions = []msg.MotionAction{{Command: 0x87, Seq: c.stamp, Speed: 1}}
		r.hear(m)
		if got := r.Object(other).Motion.Animator.Busy(); got != c.plays {
			t.Errorf("wave %d with stamp %d: playing is %t", i, c.stamp, got)
		}
		r.wait(2.1)
	}
}

func TestADoorBlocksOpensAndWaitsToClose(t *testing.T) {
	r := sample(t).enter(street(137, 60))
	door := create(other, "Door", 0x020019FF, 0x09000016, street(137, 64))
	door.State |= msg.StateHasPhysicsBSP
	r.hear(door)
	if got := r.pursue(r.WalkTo(137, 68)); got != entity.Blocked {
		t.Fatalf("through the shut door: %v", got)
	}
	shut := r.Figures(50)[1].Pose.From
	r.hear(does(other, 1, msg.On, 1))
	r.wait(1)
	if got := r.pursue(r.WalkTo(137, 64)); got != entity.Reached || slices.Equal(shut, r.Figures(50)[1].Pose.From) {
		t.Fatalf("into the open door: %v", got)
	}
	r.hear(does(other, 2, msg.Off, 1))
	r.wait(1)
	r.hear(&msg.SetState{GUID: other, StateSeq: 1, State: door.State})
	if got := r.pursue(r.WalkTo(137, 68)); got != entity.Reached {
		t.Errorf("out of the door that shut on the player: %v", got)
	}
	if got := r.pursue(r.WalkTo(137, 60)); got != entity.Blocked {
		t.Errorf("back through it: %v", got)
	}
	r.hear(&msg.ObjectDelete{GUID: other})
	if got := r.pursue(r.WalkTo(137, 60)); got != entity.Reached {
		t.Errorf("where it was: %v", got)
	}
}

func TestAHeldItemGoesWithItsHolder(t *testing.T) {
	r := sample(t).enter(street(137, 60))
	const sword world.ObjectID = 7
	content := sampletest.Content(t)
	r.hear(create(sword, "Sword", msg.DataID(content.Items[content.ItemIndex("Short Sword")].Setup), 0, street(133, 60)))
	r.wait(0.1)
	r.hear(&msg.PickupEvent{Item: sword, PositionSeq: 1})
	if r.wantStatus(sword, entity.Carried); len(r.Figures(50)) != 1 || r.scene.ObjectCells(sword) != nil {
		t.Error("it is still on the ground")
	}
	r.hear(&msg.ParentEvent{Parent: me, Child: sword, Location: 1, Placement: 1, PositionSeq: 2})
	r.hold(1, entity.Controls{Forward: true})
	kept := r.Figures(50)
	pose := slices.Clone(kept[0].Pose.From)
	r.hold(0.1, entity.Controls{Forward: true})
	now := r.Figures(50)
	if len(now) != 2 || now[1].ID != sword || !slices.Equal(kept[0].Pose.From, pose) || slices.Equal(now[0].Pose.From, pose) {
		t.Fatalf("%d figures, or a pose that does not change, or a copy that does", len(now))
	}
	if hand := now[0].Position.OffsetTo(now[1].Position); hand.Z < 0.4 || hand.X < 0.1 || hand.Len() > 1.6 {
		t.Errorf("the sword is at %v from the feet", hand)
	}
	r.hear(moved(sword, 3, street(137, 70)))
	r.wantNear("dropped, it", r.Figures(50)[0].Position, street(137, 70), 0)
}

func TestEffectsAge(t *testing.T) {
	r := sample(t).enter(street(137, 60))
	r.hear(&msg.PlayScriptID{GUID: me, Script: 0x33000403})
	r.wait(2)
	if got := r.Figures(1)[0].Effects; len(got) != 1 || got[0].Script != 0x33000403 || !near(got[0].Age, 2, 0.01) {
		t.Errorf("effects are %v", got)
	}
	r.wait(9)
	if got := r.Figures(1)[0].Effects; got != nil {
		t.Errorf("effects are still %v", got)
	}
}
