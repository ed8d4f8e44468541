package ground

import (
	"image"
	"slices"
	"testing"

	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/land"
	"portalscope/world/sample/sampletest"
	"portalscope/world/worldtest"
)

func sample(t *testing.T) (*land.Library, *Style) { return open(t, sampletest.Dir(t)) }

func open(t *testing.T, dir string) (*land.Library, *Style) {
	t.Helper()
	set, err := dat.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { set.Close() })
	lib, err := land.NewLibrary(set, land.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return lib, NewStyle(&lib.Region().Land)
}

// With the files' real masks, turned as the shader turns them, each corner of every
// possible cell must show its own ground, or the road. Then neighbouring cells match.
func TestEveryCornerShowsItsOwnGround(t *testing.T) {
	t.Run("sample", func(t *testing.T) { checkCorners(t, sampletest.Dir(t)) })
	t.Run("conformance", func(t *testing.T) { checkCorners(t, worldtest.Conformance(t, "world")) })
}

func checkCorners(t *testing.T, dir string) {
	lib, style := open(t, dir)
	var masks []*image.NRGBA
	for _, id := range style.Masks {
		record, err := lib.Set().TextureImage(id)
		if err != nil {
			t.Fatal(err)
		}
		pixels, err := record.Pixels(nil, false)
		if err != nil {
			t.Fatal(err)
		}
		masks = append(masks, pixels)
	}
	for code := range 1 << 12 {
		var corners [4]dat.Terrain
		for i := range corners {
			corners[i] = dat.MakeTerrain(code>>(3*i)&3, 0, code>>(3*i+2)&1)
		}
		b := style.blend(corners)
		for i, step := range cornerSteps {
			shown := b.Base
			for _, o := range b.Overlays[:b.Count] {
				u, v := step[0], 1-step[1]
				for range o.Turns {
					u, v = 1-v, u
				}
				if size := masks[o.Mask].Rect.Max; masks[o.Mask].NRGBAAt(u*(size.X-1), v*(size.Y-1)).R < 128 {
					shown = o.Texture
				}
			}
			want := style.layers[corners[i].Type()]
			if corners[i].Road() != 0 {
				want = style.layers[dat.RoadTerrain]
			}
			if shown != want {
				t.Fatalf("corner %d of %04X shows layer %d, want %d: %+v", i, corners, shown, want, b)
			}
		}
	}
}

func TestTheCellsCodePicksAmongTheMasks(t *testing.T) {
	_, style := sample(t)
	for other := 1; other < 32; other++ {
		b := style.blend([4]dat.Terrain{0, 0, 0, dat.MakeTerrain(other, 0, 0)})
		fraction := float64(uint32((1<<28|other)*1379576222-1372186442)) / (1 << 32)
		if want := style.corners[int(fraction*float64(len(style.corners)))].layer; b.Count != 1 || b.Overlays[0].Mask != want {
			t.Errorf("type %d in the north-west gives %+v, want mask %d", other, b, want)
		}
	}
}

func TestARegionWithoutGroundStillBlends(t *testing.T) {
	style := NewStyle(&dat.LandSurface{})
	if b := style.blend([4]dat.Terrain{1, 8, 12, 16}); b != (blend{}) || len(style.Textures) != 1 {
		t.Errorf("got %+v with %d textures", b, len(style.Textures))
	}
}

func TestAPatchHasTheTrianglesThatAreWalkedOn(t *testing.T) {
	lib, style := sample(t)
	block, err := lib.Build(t.Context(), 0xA8B4, land.Far)
	if err != nil {
		t.Fatal(err)
	}
	terrain := block.Terrain
	patch := style.Patch(Field{
		Block:   block.ID,
		Height:  func(x, y int) float32 { return terrain.Vertex(min(max(x, 0), 8), min(max(y, 0), 8)).Z },
		Terrain: func(x, y int) dat.Terrain { return terrain.Words[x*dat.LandVertices+y] },
		Rising:  func(cx, cy int) bool { return land.SplitsSWToNE(block.ID, cx, cy) },
	})
	walked := map[[3]world.Vec3]bool{}
	for cell := range cells {
		for _, tri := range terrain.Triangles(cell/8, cell%8) {
			walked[tri], walked[[3]world.Vec3{tri[1], tri[2], tri[0]}], walked[[3]world.Vec3{tri[2], tri[0], tri[1]}] = true, true, true
		}
	}
	for indices := range slices.Chunk(Indices(), 3) {
		var tri [3]world.Vec3
		for i, index := range indices {
			v := patch.Vertices[index]
			tri[i] = world.V(float32(int(v.X)-8*block.ID.X())*world.CellSize, float32(int(v.Y)-8*block.ID.Y())*world.CellSize, v.Z)
		}
		if !walked[tri] {
			t.Fatalf("%v is drawn and not walked on, or drawn twice", tri)
		}
		delete(walked, tri)
	}
	if !slices.IsSorted(patch.Ends[:]) || patch.Ends[MaxOverlays] != cells || patch.Ends[0] == cells {
		t.Errorf("the cells end at %v", patch.Ends)
	}
}
