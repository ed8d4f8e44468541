package sample_test

import (
	"context"
	"sync"
	"testing"

	"portalscope/physics"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/land"
	"portalscope/world/sample/sampletest"
	"portalscope/world/spawn"
)

const (
	town    world.LandblockID = 0xA9B4
	harbour world.LandblockID = 0xDA55
	islet   world.LandblockID = 0x5A60
	hall    world.LandblockID = 0x0125
	hub     world.LandblockID = 0x0007
	market  world.LandblockID = 0x016C
	maze    world.LandblockID = 0x0210
	theatre world.LandblockID = 0x0330
)

// loaded is the world as the client reads it, with every inhabited landblock built.
type loaded struct {
	set      *dat.Set
	library  *land.Library
	resident land.Resident
	content  *spawn.Content
}

var (
	loadOnce sync.Once
	theWorld *loaded
)

func get[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

const camp world.LandblockID = 0xA9B1

func load(t *testing.T) *loaded {
	t.Helper()
	loadOnce.Do(func() {
		w := &loaded{set: get(dat.Open(sampletest.Dir(t)))(t), content: sampletest.Content(t)}
		w.library = get(land.NewLibrary(w.set, land.Options{}))(t)
		for _, id := range []world.LandblockID{town, harbour, hall, hub, market, maze, islet, camp, theatre} {
			w.resident = w.resident.With(get(w.library.Build(context.Background(), id, land.Near))(t))
		}
		theWorld = w
	})
	if theWorld == nil {
		t.Fatal("the world did not load")
	}
	return theWorld
}

// walker is the player's body among the world's fixed things.
type walker struct {
	t     *testing.T
	scene *physics.Scene
	body  physics.Body
}

func (w *loaded) walker(t *testing.T) *walker {
	model := get(w.library.Model(w.content.Player.Setup))(t)
	return &walker{t, physics.NewScene(w.resident), physics.NewBody(1, physics.ShapeOf(model, 1))}
}

// stand puts the body at a position, which must need no correcting.
func (w *walker) stand(what string, at world.Position) {
	w.t.Helper()
	err := w.scene.Place(&w.body, at)
	if got := w.body.Position; err != nil || got.Cell != at.Cell || at.OffsetTo(got).Len() > 0.02 || !w.body.Grounded() {
		w.t.Errorf("%s at %v: the body ends at %v, grounded %v (%v)", what, at, got, w.body.Grounded(), err)
	}
}

// runTo heads straight for a point in plan, and reports whether it got there.
func (w *walker) runTo(to world.Vec3) bool {
	const stride = 0.25
	way := func() world.Vec3 { return to.Sub(w.body.Position.Origin).Flat() }
	for range 10 + int(2*way().Len()/stride) {
		if way().Len() < 0.02 {
			return true
		}
		get(w.scene.Tick(&w.body, way().Unit().Scale(min(stride, way().Len())), 1.0/30))(w.t)
	}
	return false
}
