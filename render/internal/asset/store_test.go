package asset

import (
	"bytes"
	"cmp"
	"math"
	"slices"
	"strings"
	"testing"

	"go.uber.org/goleak"

	"portalscope/render/internal/ground"
	"portalscope/render/internal/mesh"
	"portalscope/render/internal/texture"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/land"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// memory is a Device that keeps the first texel of each texture.
type memory struct {
	made, live int
	texels     map[Layer][]byte
}

func (m *memory) next() int                                      { m.made++; m.live++; return m.made }
func (m *memory) ReadsDXT() bool                                 { return true }
func (m *memory) NewMesh(*mesh.Mesh) MeshHandle                  { return MeshHandle(m.next()) }
func (m *memory) NewArray(texture.Shape, int) uint32             { return 0 }
func (m *memory) NewLayer(shape texture.Shape) Layer             { return Layer{uint32(shape.Width), m.next()} }
func (m *memory) NewPatch(*ground.Patch) int                     { return m.next() }
func (m *memory) FreeMesh(MeshHandle)                            { m.live-- }
func (m *memory) FreeLayer(Layer)                                { m.live-- }
func (m *memory) FreePatch(int)                                  { m.live-- }
func (m *memory) WriteMesh(MeshHandle, *mesh.Mesh, int, int) int { return 64 }

func (m *memory) WriteLayer(l Layer, img *texture.Image, from, budget int) int {
	m.texels[l] = img.Mips[0][:3]
	return min(img.ChainBytes()-from, budget)
}

const (
	skinPalette, otherPalette, dyePalette dat.ID = 0x04000001, 0x04000002, 0x04000003

	// Each of these numbers a picture, its SurfaceTexture, a Surface and a card painted with it.
	shirt, boots, costume, plaid, torn, lost, cloak dat.ID = 1, 2, 3, 4, 5, 6, 7
	cloakSide                                              = 128

	cardID, pictureID, imageID, surfaceID dat.ID = 0x01000000, 0x05000000, 0x06000000, 0x08000000
	wardrobe, tree                        dat.ID = 0x01000010, 0x01000011
)

var red, green, blue = []byte{255, 0, 0}, []byte{0, 255, 0}, []byte{0, 0, 255}

func card(id dat.ID, surfaces ...dat.ID) *dat.GfxObj {
	g := &dat.GfxObj{ID: id, Surfaces: surfaces}
	g.Vertices = []dat.Vertex{{}, {Pos: world.V(1, 0, 0)}, {Pos: world.V(0, 0, 1)}}
	g.DrawingBSP = dat.BSP{{Tag: dat.TagLeaf}}
	for i := range surfaces {
		g.Polygons = append(g.Polygons, dat.Polygon{FrontSurface: int16(i), BackSurface: -1, Vertices: []uint16{0, 1, 2}})
	}
	return g
}

func records() []dat.Record {
	list := []dat.Record{&dat.Region{ID: dat.RegionID, Version: 3}}
	for id, c := range map[dat.ID]dat.Color{skinPalette: 0xFFFF0000, otherPalette: 0xFF00FF00, dyePalette: 0xFF0000FF} {
		list = append(list, &dat.Palette{ID: id, Colors: slices.Repeat([]dat.Color{c}, 2048)})
	}
	indexed := func(index byte, palette dat.ID) dat.RenderSurface {
		return dat.RenderSurface{Width: 2, Height: 2, Format: dat.FormatIndex16, Data: bytes.Repeat([]byte{index, 1}, 4), Palette: palette}
	}
	for n, image := range map[dat.ID]dat.RenderSurface{
		shirt: indexed(0, skinPalette), boots: indexed(64, skinPalette), costume: indexed(0, otherPalette),
		plaid: {Width: 4, Height: 1, Format: dat.FormatR8G8B8, Data: bytes.Repeat([]byte{0, 255, 0}, 4)},
		cloak: {Width: cloakSide, Height: cloakSide, Format: dat.FormatIndex16, Data: bytes.Repeat([]byte{0, 1}, cloakSide*cloakSide), Palette: skinPalette},
		torn:  {Format: dat.FormatJPEG, Data: []byte("not a JPEG")},
	} {
		image.ID = imageID + n
		list = append(list, &image, &dat.SurfaceTexture{ID: pictureID + n, Kind: 2, Images: []dat.ID{image.ID}})
	}
	for n := shirt; n <= cloak; n++ {
		list = append(list, &dat.Surface{ID: surfaceID + n, Flags: dat.SurfaceImage, Texture: pictureID + n}, card(cardID+n, surfaceID+n))
	}
	leveled := card(tree, surfaceID+plaid)
	leveled.Degrade = 0x11000001
	return append(list, card(wardrobe, surfaceID+shirt, surfaceID+plaid, surfaceID+boots), leveled, &dat.DegradeInfo{
		ID:     leveled.Degrade,
		Levels: []dat.DegradeLevel{{GfxObj: tree}, {GfxObj: tree, IdealDist: 12, MaxDist: 25}, {GfxObj: cardID + plaid, Mode: dat.BillboardAboutZ, IdealDist: 50, MaxDist: 100}, {MaxDist: math.MaxFloat32}},
	})
}

type fixture struct {
	*testing.T
	*Store
	*memory
}

func newFixture(t *testing.T) fixture {
	f := fixture{T: t, memory: &memory{texels: map[Layer][]byte{}}}
	dir := t.TempDir()
	w, err := dat.NewWriter(dir, dat.WriterOptions{})
	f.must(err)
	for _, record := range records() {
		f.must(w.Add(record))
	}
	f.must(w.Close())
	set, err := dat.Open(dir)
	f.must(err)
	t.Cleanup(func() { set.Close() })
	lib, err := land.NewLibrary(set, land.Options{})
	f.must(err)
	f.Store = NewStore(lib, f.memory)
	t.Cleanup(f.Close)
	f.finish()
	f.Faults() // the Region has no ground
	return f
}

func (f fixture) must(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f fixture) finish() {
	for f.Upload(math.MaxInt); f.Queued() > 0; f.Upload(math.MaxInt) {
		f.must(f.Wait(f.Context()))
	}
}

func (f fixture) request(id dat.ID, look land.Look) *Prop {
	model, err := f.lib.Model(id)
	f.must(err)
	return f.Dressed(model, &look)
}

func (f fixture) skinOf(id dat.ID, look land.Look) *Skin {
	p := f.request(id, look)
	f.finish()
	return p.Parts[0].Levels[0].Skin
}

func TestLooks(t *testing.T) {
	f := newFixture(t)
	dyed := land.Look{Palette: skinPalette, SubPalettes: []land.SubPalette{{Palette: dyePalette, Offset: 256, Length: 8}}}
	swap := func(part int) land.Look {
		return land.Look{Textures: []land.TextureSwap{{Part: part, Old: pictureID + shirt, New: pictureID + plaid}}}
	}
	for _, c := range []struct {
		name string
		card dat.ID
		look land.Look
		want []byte
	}{
		{"undyed", shirt, land.Look{}, red},
		{"dyed", shirt, dyed, blue},
		{"outside the dyed range", boots, dyed, red},
		{"painted against another palette", costume, dyed, green},
		{"texture swapped", shirt, swap(0), green},
		{"texture swapped on another part", shirt, swap(1), red},
		{"part swapped, and dyed", costume, land.Look{Palette: skinPalette, SubPalettes: dyed.SubPalettes, Parts: []land.PartSwap{{GfxObj: cardID + shirt}}}, blue},
		{"a range past the end", shirt, land.Look{Palette: skinPalette, SubPalettes: []land.SubPalette{{Palette: dyePalette, Offset: 8, Length: 9000}}}, blue},
	} {
		if got := f.texels[f.skinOf(cardID+c.card, c.look).textures[0].Layer]; !bytes.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", c.name, got, c.want)
		}
	}
	if f.skinOf(cardID+boots, dyed).textures[0] != f.skinOf(cardID+boots, land.Look{}).textures[0] {
		t.Error("boots that a dye does not touch have a texture of their own")
	}
	if f.skinOf(cardID+shirt, dyed).Plain[0] != f.skinOf(cardID+shirt, land.Look{}).Plain[0] {
		t.Error("shirts of two colours cannot be one draw call")
	}
}

func TestDyedTexturesAreCapped(t *testing.T) {
	f := newFixture(t)
	full, small := texture.Shape{Width: cloakSide, Height: cloakSide}.ChainBytes(), texture.Shape{Width: smallDyedSide, Height: smallDyedSide}.ChainBytes()
	f.dyeing.sharp, f.dyeing.most = 2*full, 2*full+2*small
	wear := func(outfit int) (side int, blueish bool) {
		look := land.Look{Palette: skinPalette, SubPalettes: []land.SubPalette{{Palette: dyePalette, Offset: 256, Length: 8 * outfit}}}
		got := f.skinOf(cardID+cloak, look).textures[0]
		return got.Width, bytes.Equal(f.texels[got.Layer], blue)
	}
	for i, want := range []int{cloakSide, cloakSide, smallDyedSide, smallDyedSide, cloakSide, cloakSide} {
		if side, dyed := wear(i + 1); side != want || dyed != (i < 4) || f.dyeing.bytes > f.dyeing.most {
			t.Errorf("outfit %d is %d wide, want %d; dyed: %t, with %d bytes in all", i, side, want, dyed, f.dyeing.bytes)
		}
	}
	f.Frame()
	f.Sweep(1)
	if side, dyed := wear(9); side != cloakSide || !dyed || f.dyeing.bytes != full {
		t.Errorf("once the crowd has gone an outfit is %d wide; dyed: %t, with %d bytes in all", side, dyed, f.dyeing.bytes)
	}
}

func TestSurfacesOfOneShapeAreOneBatch(t *testing.T) {
	if skin := newFixture(t).skinOf(wardrobe, land.Look{}); len(skin.Materials) != 3 || len(skin.Plain) != 2 {
		t.Errorf("%d surfaces in two shapes make %d batches", len(skin.Materials), len(skin.Plain))
	}
}

func TestBlends(t *testing.T) {
	for surface, want := range map[dat.Surface]Blend{
		{Flags: dat.SurfaceImage}:                                          Opaque,
		{Flags: dat.SurfaceImage, Translucency: 0.5}:                       Translucent,
		{Flags: dat.SurfaceImage | dat.SurfaceAlpha}:                       Translucent,
		{Flags: dat.SurfaceClipMap}:                                        Clipped,
		{Flags: dat.SurfaceClipMap | dat.SurfaceAlpha}:                     Clipped,
		{Flags: dat.SurfaceClipMap | dat.SurfaceTranslucent}:               Translucent,
		{Flags: dat.SurfaceClipMap | dat.SurfaceAdditive}:                  Additive,
		{Flags: dat.SurfaceImage | dat.SurfaceAdditive, Translucency: 0.5}: Additive,
		{Flags: 0x10114, Translucency: 0.25}:                               Translucent, // the game's rain clouds
	} {
		if got := blendOf(&surface, false); got != want {
			t.Errorf("%+v has blend %d, want %d", surface, got, want)
		}
	}
}

func TestDetailLevels(t *testing.T) {
	f := newFixture(t)
	p := f.request(tree, land.Look{})
	f.finish()
	part := &p.Parts[0]
	if part.At(0) != &part.Levels[1] || part.At(74) != &part.Levels[1] || part.At(76).Billboard != dat.BillboardAboutZ || part.At(149).Skin == nil || part.At(151).Skin != nil {
		t.Errorf("the levels are %+v", part.Levels)
	}
}

func TestBadRecordsAreToldOnceAndGetAPlaceholder(t *testing.T) {
	f := newFixture(t)
	want := []land.Fault{{Record: pictureID + lost, Missing: true}, {Record: imageID + torn}}
	for range 2 {
		for _, n := range []dat.ID{lost, torn} {
			if got := f.texels[f.skinOf(cardID+n, land.Look{}).textures[0].Layer]; !bytes.Equal(got, texture.Placeholder().Pix[:3]) {
				t.Errorf("card %d is %v", n, got)
			}
		}
		got := f.Faults()
		if !slices.EqualFunc(got, want, func(a, b land.Fault) bool { return a.Record == b.Record && a.Missing == b.Missing }) {
			t.Errorf("told of %v, want %v", got, want)
		}
		f.Sweep(0)
		want = nil
	}
	marker := f.Model(nil, mesh.Walls)
	if f.finish(); marker.Parts[0].Levels[0].Skin == nil {
		t.Error("a missing model has no marker")
	}
}

func TestUploadsAreSlicedAndNearestFirst(t *testing.T) {
	f := newFixture(t)
	f.Frame()
	props := map[float32]*Prop{30: f.request(cardID+shirt, land.Look{}), 10: f.request(cardID+costume, land.Look{}), 20: f.request(cardID+plaid, land.Look{})}
	for distance, p := range props {
		p.Ready(distance)
		p.Ready(distance + 100)
	}
	const outOfView = 1
	props[outOfView] = f.request(cardID+boots, land.Look{})
	if props[outOfView].Keep(outOfView); f.Pending() != 3 {
		t.Errorf("%d are pending", f.Pending())
	}
	for f.collect(); len(f.uploading) < len(props); f.collect() {
		<-f.progress
	}
	frames := map[float32]int{}
	for f.Queued() > 0 {
		if _, sent := f.Upload(8); sent > 8+64 {
			t.Fatalf("%d bytes were sent", sent)
		}
		for distance, p := range props {
			if !p.Done() {
				frames[distance]++
			}
		}
	}
	if order := []float32{10, 20, 30, outOfView}; frames[10] == 0 || !slices.IsSortedFunc(order, func(a, b float32) int { return cmp.Compare(frames[a], frames[b]) }) {
		t.Errorf("frames waited, by distance: %v", frames)
	}
}

func TestWhatIsSharedIsFreedWithItsLastUser(t *testing.T) {
	f := newFixture(t)
	held, other := f.request(cardID+shirt, land.Look{}), f.request(wardrobe, land.Look{})
	held.Hold(0)
	f.finish()
	f.Frame()
	if f.Sweep(2); f.live != 5 || !other.Done() {
		t.Errorf("%d meshes and textures are live, want 2 and 3", f.live)
	}
	if f.Sweep(1); f.live != 2 || other.Done() {
		t.Errorf("%d are live, want the held card and its texture", f.live)
	}
	held.Release()
	if f.Sweep(1); f.live != 0 || len(f.meshes)+len(f.textures)+len(f.props) != 0 {
		t.Errorf("%d are live at the end", f.live)
	}
}

func TestAPanicOnAWorkerGivesAMarkerAndAFault(t *testing.T) {
	f := newFixture(t)
	halfMade := func(p *Prop) { share(&p.Job, f.meshes, meshKey{surfaces: 1}, func(*Mesh) { panic("broken") }) }
	props := []*Prop{f.prop(propKey{id: 1}, halfMade), f.prop(propKey{id: 2}, halfMade)}
	f.start(new(Job), 3, func(*Job) { panic("broken") }, nil)
	marker := f.Model(nil, mesh.Object)
	f.finish()
	for _, p := range props {
		if !p.Done() || p.Parts[0].Levels[0].Skin.Mesh != marker.Parts[0].Levels[0].Skin.Mesh {
			t.Errorf("got %+v", p.Parts)
		}
	}
	faults := f.Faults()
	if len(faults) != 3 || !strings.Contains(faults[0].Cause, "panicked: broken") || f.skinOf(cardID+shirt, land.Look{}) == nil {
		t.Errorf("got %v", faults)
	}
}
