package physics_test

import (
	"slices"
	"testing"

	"portalscope/physics"
)

// runAt walks 6 m north through the hall, with an object 3 m ahead.
func runAt(t *testing.T, s *physics.Scene, o physics.Object, traits physics.Traits) (passed, touched bool) {
	t.Helper()
	b := placed(t, s, at(hall, 30, -63, 0))
	b.Traits = traits
	o.ID, o.Position = 7, at(hall, 30, -60, 0)
	must(t, s.SetObject(o))
	defer s.RemoveObject(o.ID)
	touched = walk(t, s, &b, v(0, 0.2, 0), 30)[o.ID]
	return b.Position.Origin.Y > -60, touched
}

func TestWhoStopsWhom(t *testing.T) {
	const (
		player = physics.Creature | physics.Player
		killer = player | physics.PK
	)
	w := sampleWorld(t)
	s, person, door, portal := sceneOf(w.block(dungeon)), w.model(humanModel), w.model(doorModel), w.model(portalModel)
	aside := slices.Clone(door.Rest)
	for i := range aside {
		aside[i].Origin.X += 3
	}
	for name, c := range map[string]struct {
		object          physics.Object
		walker          physics.Traits
		passed, touched bool
	}{
		"creature":             {physics.Object{Model: person, Traits: physics.Creature}, player, false, true},
		"creature and a ghost": {physics.Object{Model: person, Traits: physics.Creature}, physics.Ghost, true, false},
		"two players":          {physics.Object{Model: person, Traits: player}, player, true, false},
		"one killer":           {physics.Object{Model: person, Traits: killer}, player, true, false},
		"two killers":          {physics.Object{Model: person, Traits: killer}, killer, false, true},
		"impenetrable player":  {physics.Object{Model: person, Traits: player | physics.Impenetrable}, player, false, true},
		"hidden":               {physics.Object{Model: person, State: physics.Hidden}, player, true, false},
		"portal":               {physics.Object{Model: portal, State: physics.Ethereal}, player, true, true},
		"ghostly portal":       {physics.Object{Model: portal, State: physics.Ethereal | physics.IgnoreCollisions}, player, true, false},
		"closed door":          {physics.Object{Model: door}, player, false, true},
		"ethereal door":        {physics.Object{Model: door, State: physics.Ethereal}, player, true, true},
		"door posed aside":     {physics.Object{Model: door, Pose: aside}, player, true, false},
		"no model":             {physics.Object{}, player, true, false},
	} {
		if passed, touched := runAt(t, s, c.object, c.walker); passed != c.passed || touched != c.touched {
			t.Errorf("%s: passed %v and touched %v", name, passed, touched)
		}
	}
}

func TestPushingAtADoorGetsThroughOnceItOpens(t *testing.T) {
	w := sampleWorld(t)
	s, door := sceneOf(w.block(dungeon)), physics.Object{ID: 7, Position: at(hall, 30, -60, 0), Model: w.model(doorModel)}
	must(t, s.SetObject(door))
	b := placed(t, s, at(hall, 30, -62, 0))
	walk(t, s, &b, v(0, 0.2, 0), 20)
	door.State = physics.Ethereal
	must(t, s.SetObject(door))
	if walk(t, s, &b, v(0, 0.2, 0), 10); b.Position.Origin.Y < -60 {
		t.Errorf("still at %v", b.Position)
	}
}

func TestABodyDoesNotMeetItself(t *testing.T) {
	w := sampleWorld(t)
	s := sceneOf(w.block(dungeon))
	must(t, s.SetObject(physics.Object{ID: playerID, Position: at(hall, 30, -60, 0), Model: w.model(humanModel)}))
	wantAt(t, placed(t, s, at(hall, 30, -60, 0)).Position, at(hall, 30, -60, 0.005), 0.001)
}

func TestABodyWalksOutOfWhatIsPutOnTopOfIt(t *testing.T) {
	w := sampleWorld(t)
	for _, o := range []physics.Object{{Model: w.model(humanModel), Traits: physics.Creature}, {Model: w.model(doorModel)}} {
		s := sceneOf(w.block(dungeon))
		b := placed(t, s, at(hall, 30, -60.2, 0))
		o.ID, o.Position = 7, at(hall, 30, -60, 0)
		must(t, s.SetObject(o))
		before := s.Overlaps(&b, o.ID)
		walk(t, s, &b, v(0, -0.1, 0), 20)
		if wantAt(t, b.Position, at(hall, 30, -62.2, 0.005), 0.001); !before || s.Overlaps(&b, o.ID) {
			t.Errorf("%v: overlapped before %v, and after %v", o.Model.ID, before, s.Overlaps(&b, o.ID))
		}
	}
}

func TestTheCameraIsClippedExactly(t *testing.T) {
	w := sampleWorld(t)
	s, feet := sceneOf(w.block(dungeon)), at(corridor, 60, -70, 0)
	for _, from := range []float32{59, 59.11, 59.29, 61.6} {
		eye, err := s.Eye(feet, v(from, -70, 1.5), v(64, -70, 1.5))
		must(t, err)
		wantAt(t, eye, at(feet.Cell, 62-physics.EyeRadius, -70, 1.5), 0.0005)
	}
	// From touching the wall it can still leave.
	eye, err := s.Eye(feet, v(61.75, -70, 1.5), v(59, -70, 1.5))
	must(t, err)
	wantAt(t, eye, at(feet.Cell, 59, -70, 1.5), 0.0005)

	for name, c := range map[string]struct {
		object physics.Object
		stops  bool
	}{
		"closed door": {physics.Object{Model: w.model(doorModel)}, true},
		"open door":   {physics.Object{Model: w.model(doorModel), State: physics.Ethereal}, false},
		"creature":    {physics.Object{Model: w.model(humanModel), Traits: physics.Creature}, false},
	} {
		c.object.ID, c.object.Position = 7, at(hall, 30, -60, 0)
		must(t, s.SetObject(c.object))
		if eye, err := s.Eye(at(hall, 30, -62, 0), v(30, -62, 1.5), v(30, -58, 1.5)); err != nil || eye.Origin.Y < -60 != c.stops {
			t.Errorf("%s: the eye is at %v, %v", name, eye.Origin, err)
		}
	}
}

func TestTheCameraStartsInTheCellOfItsPivot(t *testing.T) {
	s := sampleWorld(t).whole()
	feet, _ := arrive(t, s, at(cellar, 66.4, 42, 92.6)) // on the cellar's stairs, head in the room above
	pivot := feet.Position.Origin.Add(v(0, 0, 1.5))
	want, _ := s.Locate(feet.Position.Cell, pivot)
	if eye, err := s.Eye(feet.Position, pivot, pivot); err != nil || eye.Cell != want || want == feet.Position.Cell {
		t.Errorf("feet in %v, pivot in %v, eye in %v, %v", feet.Position.Cell, want, eye.Cell, err)
	}
}
