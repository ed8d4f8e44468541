package entity_test

import (
	"slices"
	"testing"
	"time"

	"portalscope/net/msg"
	"portalscope/physics"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/entity"
	"portalscope/world/kit/slice"
	"portalscope/world/land"
	"portalscope/world/sample/sampletest"
	"portalscope/world/spawn"
)

// exhibit creates one of the sample world's objects in the street.
func (r *rig) exhibit(name string) {
	o, _ := slice.Find(sampletest.Content(r.t).Objects, func(o spawn.Object) bool { return o.Name == name })
	r.hear(create(other, name, msg.DataID(o.Setup), msg.DataID(o.MotionTable), street(137, 65)))
}

func (r *rig) figure(id world.ObjectID) land.Figure {
	f, _ := slice.Find(r.Figures(50), func(f land.Figure) bool { return f.ID == id })
	return f
}

func hooksOn(f land.Figure) (types []dat.HookType) {
	for _, e := range f.Effects {
		if e.Hook != nil {
			types = append(types, e.Hook.Type)
		}
	}
	return types
}

func TestAnAnimationsHooksShowUntilTheyAreReplaced(t *testing.T) {
	const create, stop, call = dat.HookCreateParticle, dat.HookStopParticle, dat.HookCallScript
	r := sample(t).enter(street(137, 60))
	r.exhibit("Conjurer")
	for _, c := range []struct {
		wait float64
		want []dat.HookType
	}{
		{0.2, nil}, {0.8, []dat.HookType{create, create}}, {2, []dat.HookType{create, create, stop, stop, call}},
		{2, []dat.HookType{call, create, create}}, {400, []dat.HookType{call, call, call, create, create}},
	} {
		r.wait(c.wait)
		if got := hooksOn(r.figure(other)); !slices.Equal(got, c.want) {
			t.Errorf("after %v the hooks are %v, want %v", r.Now(), got, c.want)
		}
	}
	if n := len(r.figure(other).Trail.Prints); n > 95 {
		t.Errorf("it has %d footprints", n)
	}
}

func TestATrailHoldsWhereAHandWasAlsoAfterARestore(t *testing.T) {
	const hand = 15
	r := sample(t).enter(street(137, 60))
	r.exhibit("Conjurer")
	r.wait(0.9)
	then := r.figure(other)
	r.wait(1)
	now := r.figure(other)
	was := then.Past(hand, 0).Origin
	if got := now.Past(hand, 60*frame).Origin; got.Sub(was).Len() > 0.03 || now.Past(hand, 0).Origin.Sub(was).Len() < 0.3 {
		t.Errorf("a second ago the hand was at %v, and its trail says %v", was, got)
	}

	restored := *r
	restored.World = entity.Restore(r.Save(), r.lookUp, physics.NewScene(r.resident), r.resident)
	r.wait(0.5)
	restored.wait(0.5)
	want, got := r.figure(other), restored.figure(other)
	if got.Past(hand, time.Second) != want.Past(hand, time.Second) || !slices.Equal(got.Effects, want.Effects) || got.Age != want.Age {
		t.Errorf("restored, it has the effects %v, want %v, or another trail", got.Effects, want.Effects)
	}
}

func TestOnlyWhatBearsParticlesLeavesATrail(t *testing.T) {
	const sword, rightHand = third, 1
	r := sample(t).enter(street(137, 60))
	r.hold(1, entity.Controls{Forward: true})
	if r.figure(me).Trail != nil {
		t.Error("someone with no effect has a trail")
	}
	fiery := create(sword, "Flaming sword", 0x020001B3, 0, world.Position{})
	fiery.Parent = msg.Attachment{GUID: me, Location: rightHand}
	r.hear(fiery)
	r.hold(0.5, entity.Controls{Forward: true})
	was := r.figure(sword).Position.Origin
	r.hold(0.5, entity.Controls{Forward: true})
	if f := r.figure(sword); f.Past(-1, 30*frame).Origin.Sub(was).Len() > 0.1 {
		t.Errorf("the sword was at %v, and its trail says %v", was, f.Past(-1, 30*frame).Origin)
	}
}

func TestHidingPlaysItsScriptsAndHiddenObjectsKeepTheirEffects(t *testing.T) {
	const hidden, unhide = 0x76, 0x75
	keys := func(f land.Figure) []uint32 { return slice.Map(f.Effects, func(e land.Effect) uint32 { return e.Key }) }
	r := sample(t).enter(street(137, 60))
	someone := human(other, street(137, 65))
	r.hear(someone)
	r.hear(&msg.SetState{GUID: other, State: someone.State | msg.StateHidden, StateSeq: 1})
	r.wait(20)
	if got := r.Unseen(50); len(got) != 1 || !slices.Equal(keys(got[0]), []uint32{hidden}) || got[0].Translucency != 1 || r.figure(other).ID != 0 {
		t.Errorf("while someone is hidden, the unseen are %+v", got)
	}
	r.hear(&msg.SetState{GUID: other, State: someone.State, StateSeq: 2})
	if got := keys(r.figure(other)); !slices.Equal(got, []uint32{hidden, unhide}) || len(r.Unseen(50)) != 0 {
		t.Errorf("on coming back, the effects are %#x", got)
	}
	r.wait(11)
	r.hear(&msg.SetState{GUID: other, State: msg.StateNoDraw, StateSeq: 3})
	if got := r.Unseen(50); len(got) != 0 {
		t.Errorf("with nothing to show, the unseen are %+v", got)
	}
	r.hear(&msg.PlayScriptID{GUID: other, Script: 0x33000403})
	if got := r.Unseen(50); len(got) != 1 || got[0].Effects[0].Script != 0x33000403 {
		t.Errorf("while something bursts, the unseen are %+v", got)
	}
}

func TestAThingThatIsLeftInTheAirFalls(t *testing.T) {
	loaf := sampletest.Content(t).Items[0].Setup
	for name, c := range map[string]struct {
		height, want float32
		change       func(*msg.ObjectCreate)
	}{
		"in the air":      {height: 2},
		"all but down":    {height: 0.1, want: 0.1},
		"in the ground":   {height: -0.3, want: -0.3},
		"without gravity": {2, 2, func(m *msg.ObjectCreate) { m.State = 0 }},
		"stuck":           {2, 2, func(m *msg.ObjectCreate) { m.DescriptionFlags = msg.IsStuck }},
	} {
		r := sample(t).enter(street(137, 60))
		at, want := street(137, 65), street(137, 65)
		at.Origin.Z, want.Origin.Z = at.Origin.Z+c.height, want.Origin.Z+c.want
		m := create(other, name, msg.DataID(loaf), 0, at)
		if c.change != nil {
			c.change(m)
		}
		r.hear(m)
		r.wait(3)
		r.wantNear(name+", it", r.Object(other).Drawn(), want, 0.02)
		r.hear(moved(other, 1, at))
		r.wait(3)
		r.wantNear(name+" again, it", r.Object(other).Drawn(), want, 0.02)
	}
}

func TestWhatLiesOnTheSampleWorldsTablesStaysThere(t *testing.T) {
	for _, centre := range []world.Position{street(84, 7), hall} {
		r, laid := sample(t).enter(centre), map[world.ObjectID]world.Position{}
		for i, o := range sampletest.Content(t).Objects {
			if id := other + world.ObjectID(i); o.Kind == spawn.Item && o.Location.Cell.Landblock() == centre.Cell.Landblock() {
				laid[id] = o.Location.Position
				r.hear(create(id, o.Name, msg.DataID(o.Setup), 0, laid[id]))
			}
		}
		r.wait(1)
		for id, at := range laid {
			r.wantNear(r.Object(id).Name, r.Object(id).Drawn(), at, 0)
		}
		if len(laid) == 0 {
			t.Errorf("nothing lies near %v", centre.Cell)
		}
	}
}
