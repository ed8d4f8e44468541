package motion

import (
	"math"
	"slices"
	"testing"

	"portalscope/world"
	"portalscope/world/dat"
)

// The test table's animations. In each, part 0 stands at X = the frame's number.
const (
	idle dat.ID = iota + 1
	stride
	start
	halt
	wave
	swivel
	draw
	guard
	collapse

	waveAction Command = 0x87
	combat     Command = 0x3C
)

func animation(id dat.ID) *dat.Animation {
	if id > collapse {
		return nil
	}
	a := &dat.Animation{ID: id}
	for i := range 10 {
		a.Frames = append(a.Frames, dat.Pose{Parts: []world.Frame{world.At(world.V(float32(i), 0, 0))}})
		if id == stride {
			a.RootMotion = append(a.RootMotion, world.At(world.V(0, 0.4, 0)))
		}
	}
	a.Frames[3].Hooks = []dat.Hook{{Direction: dat.HookForward, Sound: 1}, {Direction: dat.HookBackward, Sound: 2}}
	a.Frames[9].Hooks = []dat.Hook{{Sound: 3}}
	return a
}

func testTable() *Table {
	key := func(style, c Command) uint32 { return dat.MotionKey(0x80000000|uint32(style), 0x40000000|uint32(c)) }
	play := func(key uint32, id dat.ID) dat.Motion {
		return dat.Motion{Key: key, Clips: []dat.Clip{{Animation: id, High: -1, Rate: 10}}}
	}
	turn := play(key(NonCombat, TurnRight), swivel)
	turn.Omega = world.V(0, 0, -2)
	dead := dat.Motion{Key: key(NonCombat, Dead), Bits: clearsModifier, Clips: []dat.Clip{{Animation: collapse, Low: 9, High: 9}}}
	return NewTable(&dat.MotionTable{
		DefaultStyle:  0x8000003D,
		StyleDefaults: []dat.StyleDefault{{Style: 0x8000003D, Command: 0x41000003}, {Style: 0x8000003C, Command: 0x41000003}},
		Cycles: []dat.Motion{
			play(key(NonCombat, Ready), idle), play(key(NonCombat, Walk), stride), play(key(NonCombat, Run), stride),
			play(key(combat, Ready), guard), play(key(NonCombat, Sit), 99), turn, dead,
		},
		Modifiers: []dat.Motion{{Key: uint32(TurnRight), Omega: world.V(0, 0, -1)}},
		Links: []dat.MotionLinks{
			{From: key(NonCombat, Ready), To: []dat.Motion{
				play(0x45000005, start), play(0x13000087, wave), play(0x8000003C, draw), play(0x40000011, collapse),
			}},
			{From: key(NonCombat, Walk), To: []dat.Motion{play(0x41000003, halt)}},
		},
	}, animation)
}

// programme lists the links and then the loop; a clip that plays backwards is negative.
func programme(a *Animator) []int {
	var ids []int
	for _, c := range slices.Concat(a.Links, a.Loop) {
		ids = append(ids, int(math.Copysign(float64(c.Animation), float64(c.Rate))))
	}
	return ids
}

func TestLinksLeadBetweenCycles(t *testing.T) {
	rest := Rest(NonCombat)
	walk, back := Drive{Forward: 1}.Intent(NonCombat, 1), Drive{Forward: -1}.Intent(NonCombat, 1)
	for name, c := range map[string]struct {
		from, to Intent
		want     []int
	}{
		"start":                        {rest, walk, []int{int(start), int(stride)}},
		"stop":                         {walk, rest, []int{int(halt), int(idle)}},
		"backing up reverses a stop":   {rest, back, []int{-int(halt), -int(stride)}},
		"and ends in a reversed start": {back, rest, []int{-int(start), int(idle)}},
		"reversing passes rest":        {walk, back, []int{int(halt), -int(halt), -int(stride)}},
		"a stance passes rest":         {walk, Rest(combat), []int{int(halt), int(draw), int(guard)}},
		"an unknown stance is kept":    {rest, Rest(0x49), []int{int(idle)}},
		"an unknown command rests":     {walk, Intent{Style: NonCombat, Forward: 0x777, Speed: 1}, []int{int(halt), int(idle)}},
		"a missing animation":          {rest, Intent{Style: NonCombat, Forward: Sit, Speed: 1}, nil},
	} {
		var a Animator
		table := testTable()
		a.Show(table, c.from, false)
		if a.Busy() {
			t.Errorf("%s: the first intent played links", name)
		}
		a.Show(table, c.to, false)
		if got := programme(&a); !slices.Equal(got, c.want) {
			t.Errorf("%s: plays %v, want %v", name, got, c.want)
		}
	}
}

func TestTappingAKeyQueuesNoBacklog(t *testing.T) {
	var a Animator
	table := testTable()
	for i := range 100 {
		a.Show(table, Drive{Forward: float32(i % 2)}.Intent(NonCombat, 1), false)
		a.Advance(table, 0.02, nil)
		if len(a.Links) > 2 {
			t.Fatalf("after %d taps %v is waiting", i, programme(&a))
		}
	}
}

func TestActionsReturnToTheCycleAndAreBounded(t *testing.T) {
	var a Animator
	table := testTable()
	a.Show(table, Drive{Forward: 1}.Intent(NonCombat, 1), false)
	before := a
	if !table.IsAction(waveAction) || table.IsAction(Walk) || !a.Act(table, waveAction, 1) || a.Act(table, 0x88, 1) {
		t.Fatal("the table has exactly one action")
	}
	if got, want := programme(&a), []int{int(halt), int(wave), int(start), int(stride)}; !slices.Equal(got, want) {
		t.Errorf("plays %v, want %v", got, want)
	}
	if before.Busy() {
		t.Error("a copy changed")
	}
	for range 100 {
		a.Act(table, waveAction, 1)
	}
	if len(a.Links) != maxLinks {
		t.Errorf("%d links are waiting", len(a.Links))
	}
	a.Show(table, Intent{Style: NonCombat, Forward: Dead, Speed: 1, Turn: 1}, false)
	a.Advance(table, 2.5, nil)
	if !a.Still() {
		t.Errorf("death did not cut the actions short: %+v", a)
	}
}

func TestRootMotionDoesNotDependOnTheFrameRate(t *testing.T) {
	for _, table := range []*Table{testTable(), nil} {
		for _, rate := range []int{1, 7, 60, 500} {
			var a Animator
			a.Show(table, Drive{Forward: 1, Run: true}.Intent(NonCombat, 2), false)
			var y float32
			for range 3 * rate {
				moved, _ := a.Advance(table, 1/float32(rate), nil)
				y += moved.Origin.Y
			}
			if abs(y-24) > 0.01 {
				t.Errorf("at %d Hz (table %t) 3 s went %v m, want 24", rate, table != nil, y)
			}
		}
	}
}

func TestTurnIsACycleAloneAndAModifierOtherwise(t *testing.T) {
	table := testTable()
	for _, c := range []struct {
		drive Drive
		want  float32
	}{{Drive{Turn: 1}, -2}, {Drive{Turn: 1, Forward: 1}, -1}, {Drive{Turn: -1, Run: true}, 3}} {
		var a Animator
		a.Show(table, c.drive.Intent(NonCombat, 1), false)
		moved, _ := a.Advance(table, 0.5, nil)
		if want := world.AxisAngle(world.V(0, 0, 1), c.want/2); moved.Rot.Forward().Sub(want.Forward()).Len() > 1e-4 {
			t.Errorf("%+v turned to %v, want %v", c.drive, moved.Rot.Heading(), want.Heading())
		}
	}
}

func TestHooksFireOnceALapInTheirDirection(t *testing.T) {
	table := testTable()
	for speed, want := range map[float32][]uint32{1: {1, 3, 1, 3}, -1: {3, 2, 3, 2}} {
		var a Animator
		a.Show(table, Intent{Style: NonCombat, Forward: Walk, Speed: speed}, false)
		var hooks []Hook
		for range 121 {
			_, hooks = a.Advance(table, 1.0/60, hooks)
		}
		var got []uint32
		for _, h := range hooks {
			got = append(got, h.Sound)
		}
		if !slices.Equal(got, want) {
			t.Errorf("at speed %v the hooks were %v, want %v", speed, got, want)
		}
	}
}

func TestPoseBlendsWithinAndAcrossClips(t *testing.T) {
	var a Animator
	table := Looping(animation(idle))
	a.Show(table, Rest(NonCombat), false)
	for _, c := range []struct{ frames, want float32 }{{2.25, 2.25}, {7.25, 4.5}, {0.75, 0.25}} {
		a.Advance(table, c.frames/loneRate, nil)
		from, to, blend := a.KeyFrames(table)
		if at := from[0].Origin.Lerp(to[0].Origin, blend); abs(at.X-c.want) > 1e-3 {
			t.Errorf("the part is at %v, want X %v", at, c.want)
		}
	}
}

func TestDriveFollowsTheGamesSpeeds(t *testing.T) {
	for drive, want := range map[Drive]world.Vec3{
		{Forward: 1}:             {Y: 3.12},
		{Forward: 1, Run: true}:  {Y: 12},
		{Forward: -1}:            {Y: -2.028},
		{Side: -1}:               {X: -1.56},
		{Side: 1, Run: true}:     {X: 3.75},
		{Forward: -1, Run: true}: {Y: -6.084},
	} {
		if got := drive.Intent(NonCombat, 3).Velocity(); got.Sub(want).Len() > 1e-4 {
			t.Errorf("%+v goes %v, want %v", drive, got, want)
		}
	}
}
