package physics_test

import (
	"context"
	"testing"

	"portalscope/physics"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/land"
	"portalscope/world/sample/sampletest"
	"portalscope/world/worldtest"
)

// Places and models of the sample world. The conformance world has the same landblocks and models.
const (
	town    world.LandblockID = 0xA9B4
	dungeon world.LandblockID = 0x0125
	market  world.LandblockID = 0x016C

	street   world.CellID = 0xA9B40019
	hall     world.CellID = 0x01250126 // has a pillar at each corner, such as 35 -65
	ramp     world.CellID = 0x0125012B
	corridor world.CellID = 0x01250129 // its east wall is at x = 62

	// The tavern.
	doorstep  world.CellID = 0xA9B40012
	doorway   world.CellID = 0xA9B40107
	frontRoom world.CellID = 0xA9B40100
	stairwell world.CellID = 0xA9B40106 // has no floor
	cellar    world.CellID = 0xA9B40105

	humanModel  dat.ID = 0x02000001
	doorModel   dat.ID = 0x020019FF
	portalModel dat.ID = 0x020001B3
)

var v = world.V

// testWorld is a set of DAT files.
type testWorld struct {
	testing.TB
	*land.Library
}

func openWorld(t testing.TB, dir string) testWorld {
	t.Helper()
	set, err := dat.Open(dir)
	must(t, err)
	t.Cleanup(func() { set.Close() })
	library, err := land.NewLibrary(set, land.Options{Prepare: physics.Prepare})
	must(t, err)
	return testWorld{t, library}
}

func sampleWorld(t testing.TB) testWorld { return openWorld(t, sampletest.Dir(t)) }

func conformanceWorld(t testing.TB) testWorld { return openWorld(t, worldtest.Conformance(t, "world")) }

func (w testWorld) block(id world.LandblockID) *land.Block { return w.spoiled(id, land.Sabotage{}) }

func (w testWorld) spoiled(id world.LandblockID, sabotage land.Sabotage) *land.Block {
	w.Helper()
	b, err := w.BuildWith(context.Background(), id, land.Near, sabotage)
	must(w, err)
	return b
}

// around builds the landblocks within a distance of a centre.
func (w testWorld) around(center world.LandblockID, distance int) (blocks []*land.Block) {
	for dx := -distance; dx <= distance; dx++ {
		for dy := -distance; dy <= distance; dy++ {
			if id, ok := center.Neighbour(dx, dy); ok {
				blocks = append(blocks, w.block(id))
			}
		}
	}
	return blocks
}

func (w testWorld) model(id dat.ID) *land.Model {
	w.Helper()
	m, err := w.Model(id)
	must(w, err)
	return m
}

// whole is the land round the town, and two dungeons.
func (w testWorld) whole() *physics.Scene {
	return sceneOf(append(w.around(town, 5), w.block(dungeon), w.block(market))...)
}

func sceneOf(blocks ...*land.Block) *physics.Scene {
	return physics.NewScene(land.Resident{}.With(blocks...))
}

func at(cell world.CellID, x, y, z float32) world.Position {
	return world.Position{Cell: cell, Frame: world.At(v(x, y, z))}
}

const playerID world.ObjectID = 0x50000001

func human() physics.Body { return physics.NewBody(playerID, physics.StandIn()) }

func placed(t testing.TB, s *physics.Scene, p world.Position) physics.Body {
	t.Helper()
	b := human()
	must(t, s.Place(&b, p))
	return b
}

// walk takes equal steps and returns the objects touched on the way.
func walk(t testing.TB, s *physics.Scene, b *physics.Body, step world.Vec3, count int) map[world.ObjectID]bool {
	t.Helper()
	touched := map[world.ObjectID]bool{}
	for range count {
		result, err := s.Tick(b, step, 1.0/30)
		must(t, err)
		for _, id := range result.Touched {
			touched[id] = true
		}
	}
	return touched
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func near(a, b world.Vec3, tolerance float32) bool { return a.Sub(b).Len() <= tolerance }

func wantAt(t testing.TB, got, want world.Position, tolerance float32) {
	t.Helper()
	if got.Cell != want.Cell || !near(got.Origin, want.Origin, tolerance) {
		t.Errorf("at %v %v, want %v %v within %v m", got.Cell, got.Origin, want.Cell, want.Origin, tolerance)
	}
}

func recordOf(room world.CellID) dat.ID { return dat.ID(room) }
