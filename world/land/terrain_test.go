package land

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"os"
	"testing"

	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/worldtest"
)

const aceTolerance = 0.002

func TestSplitHash(t *testing.T) {
	for cx, want := range map[int]string{1: "00111111", 3: "11000011"} {
		for cy, bit := range want {
			if got := SplitsSWToNE(town, cx, cy); got != (bit == '1') {
				t.Errorf("cell %d, %d splits SW to NE: %v", cx, cy, got)
			}
		}
	}
}

func TestQueriesAgreeWithTheDrawnTriangles(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	terrain := &Terrain{Block: town}
	for i := range terrain.Heights {
		terrain.Heights[i] = 100 * rng.Float32()
	}
	for cell := range 64 {
		for _, tri := range terrain.Triangles(cell/8, cell%8) {
			p := tri[0].Scale(0.5).Add(tri[1].Scale(0.3)).Add(tri[2].Scale(0.2))
			normal := tri[1].Sub(tri[0]).Cross(tri[2].Sub(tri[0])).Unit()
			plane := terrain.PlaneAt(p.X, p.Y)
			if !within(terrain.HeightAt(p.X, p.Y), p.Z, 1e-3) || !within(plane.Distance(p), 0, 1e-3) || !within(plane.N.Dot(normal), 1, 1e-5) {
				t.Fatalf("at %v: height %g, plane %v, want normal %v", p, terrain.HeightAt(p.X, p.Y), plane, normal)
			}
		}
	}
	if got := terrain.HeightAt(192, 192); !within(got, terrain.Heights[80], 1e-3) {
		t.Errorf("the far corner is at %g, want %g", got, terrain.Heights[80])
	}
}

// cornerTerrain marks corners of the first cell, with a bit each for SW, SE, NE and NW.
func cornerTerrain(mask int, word dat.Terrain) *Terrain {
	terrain := &Terrain{}
	for bit, i := range []int{0, corners, corners + 1, 1} {
		if mask>>bit&1 != 0 {
			terrain.Words[i] = word
		}
	}
	return terrain
}

func TestRoadStrips(t *testing.T) {
	// The points are near the four corners, near the middles of the four sides, and in the centre.
	points := [][2]float32{{2, 2}, {22, 2}, {22, 22}, {2, 22}, {12, 4}, {20, 12}, {12, 20}, {4, 12}, {12, 12}}
	for mask, want := range []string{
		".........", "#........", ".#.......", "##..#....", "..#......", "#.#.....#", ".##..#...", "###.##...",
		"...#.....", "#..#...#.", ".#.#....#", "##.##..#.", "..##..#..", "#.##..##.", ".###.##..", "#########",
	} {
		for i, p := range points {
			if got := cornerTerrain(mask, 1).onRoad(p[0], p[1]); got != (want[i] == '#') {
				t.Errorf("road corners %04b: %v is on the road: %v", mask, p, got)
			}
		}
	}
}

func TestWaterDepth(t *testing.T) {
	for mask, want := range map[int]float32{0: 0, 0b0010: 0.45, 0b1101: 0.1, 0b1111: 0.9} {
		if got := cornerTerrain(mask, dat.MakeTerrain(0x14, 0, 0)).WaterDepthAt(13, 11); got != want {
			t.Errorf("wet corners %04b: depth %g nearest the SE corner, want %g", mask, got, want)
		}
	}
}

func TestSceneryKeepsItsPitchAndFacesDownhill(t *testing.T) {
	pitched := dat.SceneObject{Frame: world.Frame{Rot: world.AxisAngle(world.V(1, 0, 0), 0.03)}, MaxRotation: 360}
	for i := range 8 {
		rot := dice{5, 9}.rotation(&pitched, i, world.V(0, 0, 1))
		if !within(rot.Forward().Z, 0.03, 1e-4) || !within(rot.Rotate(world.V(1, 0, 0)).Z, 0, 1e-6) {
			t.Errorf("object %d is turned to %v", i, rot)
		}
	}
	aligned := dat.SceneObject{Frame: world.At(world.Vec3{}), Align: 1}
	for normal, want := range map[world.Vec3]float32{world.V(0, 0, 1): 0, world.V(-0.6, 0, 0.8): 90} {
		if got := (dice{}).rotation(&aligned, 0, normal).Heading(); !within(got, want, 1e-3) {
			t.Errorf("on ground with normal %v the heading is %g, want %g", normal, got, want)
		}
	}
}

type placed struct {
	Model dat.ID
	Pos   world.Vec3
	Scale float32 // 0 when not given
}

func checkScenery(t *testing.T, b *Block, want []placed) {
	t.Helper()
	if len(b.Scenery) != len(want) {
		t.Fatalf("%v has %d objects of scenery, want %d", b.ID, len(b.Scenery), len(want))
	}
	for i, s := range b.Scenery {
		w := want[i]
		if s.Model.ID != w.Model || s.Frame.Origin.Sub(w.Pos).Len() > aceTolerance || w.Scale != 0 && !within(s.Scale, w.Scale, 1e-3) {
			t.Errorf("%v object %d is %v at %v, scale %g; want %+v", b.ID, i, s.Model.ID, s.Frame.Origin, s.Scale, w)
		}
	}
}

func TestConformanceTerrainAndSceneryMatchACE(t *testing.T) {
	l := conformance(t, Options{})
	var expected struct {
		Physics struct {
			Terrain []struct {
				Cell    world.CellID
				Pos     world.Vec3
				NormalZ float32
				Water   Water
			}
			Scenery map[world.LandblockID][]placed
		}
	}
	if err := json.Unmarshal(must(os.ReadFile(worldtest.Conformance(t, "world", "expected.json")))(t), &expected); err != nil {
		t.Fatal(err)
	}
	if len(expected.Physics.Terrain) == 0 || len(expected.Physics.Scenery) == 0 {
		t.Fatal("expected.json has no terrain or scenery")
	}
	for _, want := range expected.Physics.Terrain {
		terrain := must(l.Build(t.Context(), want.Cell.Landblock(), Far))(t).Terrain
		z, normal := terrain.HeightAt(want.Pos.X, want.Pos.Y), terrain.NormalAt(want.Pos.X, want.Pos.Y)
		water := terrain.cellWater(want.Cell.LandXY())
		if !within(z, want.Pos.Z, aceTolerance) || !within(normal.Z, want.NormalZ, aceTolerance) || water != want.Water {
			t.Errorf("height %g, normal %v, water %d; want %+v", z, normal, water, want)
		}
	}
	for id, want := range expected.Physics.Scenery {
		checkScenery(t, build(t, l, id), want)
	}
}

func TestConformanceGroundAndSceneryCases(t *testing.T) {
	l := conformance(t, Options{})
	ran := map[string]int{}
	for line := range bytes.Lines(must(os.ReadFile(worldtest.Conformance(t, "physics", "cases.jsonl")))(t)) {
		var c struct {
			ID, Op string
			Cell   world.CellID
			Want   struct {
				Pos     world.Vec3
				Objects [][4]any
			}
		}
		if err := json.Unmarshal(line, &c); err != nil {
			t.Fatal(err)
		}
		ran[c.Op]++
		switch c.Op {
		case "ground":
			terrain := must(l.Build(t.Context(), c.Cell.Landblock(), Far))(t).Terrain
			if z := terrain.HeightAt(c.Want.Pos.X, c.Want.Pos.Y); !within(z, c.Want.Pos.Z, aceTolerance) {
				t.Errorf("%s: height %g, want %g", c.ID, z, c.Want.Pos.Z)
			}
		case "scenery":
			want := make([]placed, len(c.Want.Objects))
			for i, o := range c.Want.Objects {
				want[i].Pos = world.V(float32(o[1].(float64)), float32(o[2].(float64)), float32(o[3].(float64)))
				if err := want[i].Model.UnmarshalText([]byte(o[0].(string))); err != nil {
					t.Fatal(err)
				}
			}
			checkScenery(t, build(t, l, c.Cell.Landblock()), want)
		}
	}
	if ran["ground"] == 0 || ran["scenery"] == 0 {
		t.Errorf("cases found: %v", ran)
	}
}
