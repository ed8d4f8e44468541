package physics_test

import (
	"encoding/json"
	"os"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"portalscope/physics"
	"portalscope/physics/cases"
	"portalscope/world"
	"portalscope/world/land"
	"portalscope/world/worldtest"
)

type referenceCase struct {
	cases.Case
	Want cases.Answer
}

func referenceCases(t testing.TB) (all []referenceCase) {
	file, err := os.Open(worldtest.Conformance(t, "physics", "cases.jsonl"))
	must(t, err)
	defer file.Close()
	for decoder := json.NewDecoder(file); decoder.More(); {
		var c referenceCase
		must(t, decoder.Decode(&c))
		all = append(all, c)
	}
	if len(all) == 0 {
		t.Fatal("no cases")
	}
	return all
}

func TestConformanceAgreesWithACEOnEveryCase(t *testing.T) {
	runner, err := cases.NewRunner(conformanceWorld(t).Library)
	must(t, err)
	all, agreed := referenceCases(t), 0
	for _, c := range all {
		tolerance := float32(0.02)
		if c.Op == "ground" || c.Op == "scenery" {
			tolerance = 0.002
		}
		got, err := runner.Answer(t.Context(), c.Case)
		if err == nil && cmp.Equal(got, c.Want, cmp.Comparer(func(a, b world.Vec3) bool { return near(a, b, tolerance) })) {
			agreed++
			continue
		}
		gotText, _ := json.Marshal(got)
		wantText, _ := json.Marshal(c.Want)
		t.Errorf("%s: got %s (error %v), want %s", c.ID, gotText, err, wantText)
	}
	t.Logf("%d of %d cases agree", agreed, len(all))
}

type expectations struct {
	PortalCrossings int
	Terrain         []struct {
		Cell world.CellID
		Pos  world.Vec3
	}
	Walks []struct {
		Name               string
		StartCell, EndCell world.CellID
		Start, End         world.Vec3
		Waypoints          [][2]float32
		Reached, OnGround  bool
		HighestZ           float32
		Cells              []world.CellID
	}
}

func expected(t *testing.T) expectations {
	data, err := os.ReadFile(worldtest.Conformance(t, "world", "expected.json"))
	must(t, err)
	var file struct{ Physics expectations }
	must(t, json.Unmarshal(data, &file))
	if len(file.Physics.Walks) == 0 || len(file.Physics.Terrain) == 0 {
		t.Fatal("no walks or no terrain samples")
	}
	return file.Physics
}

// headFor runs at a point of a landblock at 4 m/s, and gives up after twice the time that should take and a second.
func headFor(t *testing.T, s *physics.Scene, b *physics.Body, base world.LandblockID, goal world.Vec3, each func()) bool {
	const stride = 4.0 / 30
	left := func() world.Vec3 { return goal.Sub(b.Position.In(base)).Flat() }
	for range int(2*left().Len()/stride) + 30 {
		if left().Len() < 0.005 {
			return true
		}
		walk(t, s, b, left().Unit().Scale(min(stride, left().Len())), 1)
		each()
	}
	return false
}

func TestConformanceWalks(t *testing.T) {
	s := conformanceWorld(t).whole()
	for _, want := range expected(t).Walks {
		t.Run(want.Name, func(t *testing.T) {
			b := placed(t, s, world.Position{Cell: want.StartCell, Frame: world.At(want.Start)})
			cells, highest, reached := []world.CellID{b.Position.Cell}, b.Position.Origin.Z, true
			for _, p := range want.Waypoints {
				reached = reached && headFor(t, s, &b, want.StartCell.Landblock(), v(p[0], p[1], 0), func() {
					cells, highest = slices.Compact(append(cells, b.Position.Cell)), max(highest, b.Position.Origin.Z)
				})
			}
			if reached != want.Reached || b.Grounded() != want.OnGround || !slices.Equal(cells, want.Cells) {
				t.Errorf("reached %v, grounded %v, through %v; want %v, %v, %v", reached, b.Grounded(), cells, want.Reached, want.OnGround, want.Cells)
			}
			if !near(v(0, 0, highest), v(0, 0, want.HighestZ), 0.02) {
				t.Errorf("highest z %v, want %v", highest, want.HighestZ)
			}
			tolerance := float32(0.02)
			if !want.Reached {
				tolerance = 0.15 // where it stops depends on the tick
			}
			wantAt(t, b.Position, world.Position{Cell: want.EndCell, Frame: world.At(want.End)}, tolerance)
		})
	}
}

func TestConformanceGroundMatchesTheTerrainSamples(t *testing.T) {
	s := conformanceWorld(t).whole()
	for _, want := range expected(t).Terrain {
		if height, _, ok := s.Ground(want.Cell.Landblock(), want.Pos); !ok || !near(v(0, 0, height), v(0, 0, want.Pos.Z), 0.002) {
			t.Errorf("ground at %v %v is %v, %v", want.Cell, want.Pos, height, ok)
		}
	}
}

func TestEveryDungeonPortalCanBeWalkedThrough(t *testing.T) {
	if crossings := crossEveryPortal(t, sampleWorld(t)); crossings != 296 {
		t.Errorf("%d crossings, want 296", crossings)
	}
}

func TestConformancePortalCrossings(t *testing.T) {
	if got, want := crossEveryPortal(t, conformanceWorld(t)), expected(t).PortalCrossings; got != want {
		t.Errorf("%d crossings, want %d", got, want)
	}
}

func crossEveryPortal(t *testing.T, w testWorld) (crossings int) {
	for _, block := range []*land.Block{w.block(dungeon), w.block(market)} {
		s := sceneOf(block)
		for _, room := range block.Rooms {
			for _, portal := range room.Portals {
				sill := portal.Center()
				for _, corner := range portal.Corners {
					sill.Z = min(sill.Z, corner.Z)
				}
				start := sill.Add(portal.Plane.N).Add(v(0, 0, 1))
				b := placed(t, s, world.Position{Cell: room.ID, Frame: world.At(start)})
				from := b.Position.Cell
				reached := headFor(t, s, &b, block.ID, sill.Sub(portal.Plane.N), func() {})
				if from != room.ID || !reached || !b.Grounded() || b.Position.Cell != portal.To {
					t.Errorf("from %v to %v: began in %v, ended at %v, grounded %v", room.ID, portal.To, from, b.Position, b.Grounded())
				}
				crossings++
			}
		}
	}
	return crossings
}
