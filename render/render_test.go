package render

import (
	"bytes"
	"image/color"
	"math"
	"runtime"
	"testing"
	"time"

	"github.com/go-gl/gl/v4.1-core/gl"
	"go.uber.org/goleak"

	"portalscope/render/internal/asset"
	"portalscope/render/internal/texture"
	"portalscope/render/vis"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/land"
)

// Records of the sample world.
const (
	human   dat.ID = 0x02000001
	portal  dat.ID = 0x020001B3
	sparkle dat.ID = 0x3300A007 // particles for a moment
)

// liveObjects asks GL itself, so that it does not rest on the renderer's own count.
func liveObjects() (n int) {
	for name := uint32(1); name < 4000; name++ {
		for _, is := range []func(uint32) bool{gl.IsBuffer, gl.IsTexture, gl.IsVertexArray, gl.IsProgram, gl.IsSampler, gl.IsFramebuffer, gl.IsRenderbuffer} {
			if is(name) {
				n++
			}
		}
	}
	return n
}

// drain uploads all that is queued, in view or not.
func (r *rig) drain() Stats {
	for {
		if _, stats := r.shoot(); stats.Queued == 0 {
			_, stats = r.shoot()
			return stats
		}
		must(r, r.store.Wait(r.Context()))
	}
}

func TestGLObjectsReturnToWhereTheyBegan(t *testing.T) {
	useGL(t)
	defer goleak.VerifyNone(t, goleak.IgnoreCurrent())
	before := liveObjects()
	r := sampleRig(t)
	r.small()
	empty := r.drain()
	places := []struct {
		block world.LandblockID
		eye   world.Vec3
	}{{island, world.V(84, 7, 96)}, {dungeon, world.V(30, -60, 2)}, {0xA8B4, world.V(24, 144, 190)}, {0x016C, world.V(50, -30, 2)}}
	most := 0
	for i := range 50 {
		place := places[i%len(places)]
		r.lib.Empty()
		r.load(place.block, 1, 1)
		r.stand(place.block, place.eye, toward(float64(40*i), 0))
		r.scene.Figures = []land.Figure{r.figure(human, place.eye.Add(world.V(0, 3, -2)))}
		if i%3 == 0 {
			r.shoot()
		}
		most = max(most, r.Draw(&r.scene, r.options).GLObjects) // two teleports in three leave with work under way
		runtime.GC()
	}
	r.scene = Scene{Camera: r.scene.Camera}
	after := r.drain()
	if after.GLObjects != empty.GLObjects || most <= empty.GLObjects || liveObjects()-before != after.GLObjects {
		t.Errorf("GL objects went from %d by way of %d to %d; GL counts %d", empty.GLObjects, most, after.GLObjects, liveObjects()-before)
	}
	if r.Close(); liveObjects() != before {
		t.Errorf("%d GL objects outlive Close", liveObjects()-before)
	}
}

func TestDrawFreesWhatHasGoneUnused(t *testing.T) {
	r := sampleRig(t)
	r.small()
	empty := r.drain()
	r.load(dungeon, 0, 0)
	loaded := r.drain()
	r.scene.Resident = land.Resident{}
	var stats Stats
	for range keepFrames + sweepFrames {
		stats = r.Draw(&r.scene, r.options)
	}
	if loaded.GPUBytes <= empty.GPUBytes || stats.GPUBytes != empty.GPUBytes {
		t.Errorf("GPU bytes went from %d by way of %d to %d", empty.GPUBytes, loaded.GPUBytes, stats.GPUBytes)
	}
}

func TestUploadsInSlicesGiveTheSamePicture(t *testing.T) {
	whole := sampleRig(t)
	whole.load(island, 0, 0)
	whole.stand(island, world.V(84, 7, 96), toward(0, 0))
	want, _ := whole.shoot()

	r := sampleRig(t)
	r.scene = whole.scene
	const budget, overrun = 1500, 17 << 10
	frames := 0
	for stats := (Stats{}); frames == 0 || r.store.Pending() > 0; frames++ {
		stats.UploadBytes = 0
		if r.prepare(&r.scene, r.options, budget, &stats); stats.UploadBytes > budget+overrun {
			t.Fatalf("%d bytes were sent in a frame", stats.UploadBytes)
		}
		must(t, r.store.Wait(t.Context()))
	}
	if r.Draw(&r.scene, Options{}); frames < 100 || !bytes.Equal(r.Image().Pix, want.Pix) {
		t.Errorf("after %d frames, %.2f%% of the pixels differ", frames, 100*differing(r.Image(), want, 0))
	}
}

func TestTextureArraysKeepTheirLayersAsTheyGrow(t *testing.T) {
	device := sampleRig(t).device
	for _, shape := range []texture.Shape{{Format: texture.RGBA, Width: 6, Height: 3}, {Format: texture.DXT1, Width: 16, Height: 8}} {
		const layers = 40
		var last asset.Layer
		for i := range layers {
			img := &texture.Image{Shape: shape}
			for n := range shape.Levels() {
				img.Mips = append(img.Mips, bytes.Repeat([]byte{byte(i + 50*n)}, shape.Level(n).Bytes()))
			}
			last = device.NewLayer(shape)
			device.WriteLayer(last, img, 0, math.MaxInt)
		}
		gl.BindTexture(gl.TEXTURE_2D_ARRAY, last.Array)
		for n := range shape.Levels() {
			size := shape.Level(n).Bytes()
			got := make([]byte, 2*layers*size)
			if shape.Format.Compressed() {
				gl.GetCompressedTexImage(gl.TEXTURE_2D_ARRAY, int32(n), gl.Ptr(got))
			} else {
				gl.GetTexImage(gl.TEXTURE_2D_ARRAY, int32(n), gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(got))
			}
			for i, b := range got[:layers*size] {
				if b != byte(i/size+50*n) {
					t.Fatalf("%+v: layer %d of level %d holds %d", shape, i/size, n, b)
				}
			}
		}
	}
}

func (r *rig) figure(id dat.ID, at world.Vec3) land.Figure {
	model, err := r.lib.Model(id)
	must(r, err)
	cell := r.cellAt(r.scene.Camera.Cell.Landblock(), at.Add(world.Vec3{Z: 0.5}))
	return land.Figure{ID: 1, Model: model, Scale: 1, Position: world.Position{Cell: cell, Frame: world.At(at)}}
}

func TestFigures(t *testing.T) {
	r := sampleRig(t)
	r.load(dungeon, 0, 0)
	r.stand(dungeon, world.V(28, -57, 1.2), toward(180, 0))
	plain := r.figure(human, world.V(28, -60, 0))
	with := func(change func(*land.Figure)) []land.Figure {
		f := plain
		change(&f)
		return []land.Figure{f}
	}
	room, _ := r.shoot()
	r.scene.Figures = []land.Figure{plain}
	standing, _ := r.shoot()
	raised := append([]world.Frame(nil), plain.Model.Rest...)
	raised[0].Origin.Z += 0.5

	for _, c := range []struct {
		name               string
		figures            []land.Figure
		isRoom, isStanding bool
	}{
		{"the same again", []land.Figure{plain}, false, true},
		{"posed", with(func(f *land.Figure) { f.Pose.From = raised }), false, false},
		{"scaled", with(func(f *land.Figure) { f.Scale = 0.5 }), false, false},
		{"a part swapped", with(func(f *land.Figure) { f.Look.Parts = []land.PartSwap{{Part: 0, GfxObj: 0x0100A01F}} }), false, false},
		{"half gone", with(func(f *land.Figure) { f.Translucency = 0.5 }), false, false},
		{"gone", with(func(f *land.Figure) { f.Translucency = 1 }), true, false},
		{"sparkling", with(func(f *land.Figure) { f.Effects = []land.Effect{{Script: sparkle, Age: 0.3}} }), false, false},
		{"done sparkling", with(func(f *land.Figure) { f.Effects = []land.Effect{{Script: sparkle, Age: 5}} }), false, true},
		{"in a room that the flood did not reach", with(func(f *land.Figure) { f.Position.Cell = 0x01250146 }), true, false},
		{"facing no way", with(func(f *land.Figure) { f.Position.Rot.W = float32(math.NaN()) }), true, false},
		{"nowhere", with(func(f *land.Figure) { f.Position.Origin.X = float32(math.NaN()) }), true, false},
	} {
		r.scene.Figures = c.figures
		img, _ := r.shoot()
		if isRoom, isStanding := bytes.Equal(img.Pix, room.Pix), bytes.Equal(img.Pix, standing.Pix); isRoom != c.isRoom || isStanding != c.isStanding {
			t.Errorf("%s: like the empty room %t, like the plain figure %t", c.name, isRoom, isStanding)
		}
	}
}

// No script of the sample world fades its owner.
func TestConformanceScriptFadesAFigureOut(t *testing.T) {
	const vanishing dat.ID = 0x33000408 // takes 0.75 s
	r := conformanceRig(t)
	r.load(dungeon, 0, 0)
	r.stand(dungeon, world.V(28, -57, 1.2), toward(180, 0))
	room, _ := r.shoot()
	r.scene.Figures = []land.Figure{r.figure(human, world.V(28, -60, 0))}
	for age, gone := range map[float32]bool{0.1: false, 1: true} {
		r.scene.Figures[0].Effects = []land.Effect{{Script: vanishing, Age: age}}
		if img, _ := r.shoot(); bytes.Equal(img.Pix, room.Pix) != gone {
			t.Errorf("after %g s, like the empty room: %t", age, !gone)
		}
	}
}

// The doorway is thinner than a body, which must show whole whichever cell it is filed under.
func TestFigureInADoorwayIsWhole(t *testing.T) {
	r := sampleRig(t)
	r.load(island, 0, 0)
	door := r.scene.Resident.Block(island).Buildings[0].Portals[0].Faces[0]
	feet := door.Center().Flat().Add(world.Vec3{Z: 94})
	for _, side := range []float32{2.5, -2.5} {
		r.stand(island, feet.Add(door.Plane.N.Scale(side)).Add(world.Vec3{Z: 1.2}), door.Plane.N.Scale(-side))
		r.scene.Figures = nil
		empty, _ := r.shoot()
		var shares []float64
		for _, cell := range []world.CellID{0xA9B40012, 0xA9B40107} {
			r.scene.Figures = []land.Figure{r.figure(human, feet)}
			r.scene.Figures[0].Position.Cell = cell
			img, _ := r.shoot()
			shares = append(shares, differing(img, empty, 0))
		}
		if shares[0] < 0.02 || math.Abs(shares[0]-shares[1]) > 0.0005 {
			t.Errorf("from %g m, it covers %.4f of the screen from the street's cell and %.4f from the doorway's", side, shares[0], shares[1])
		}
	}
}

func TestThePictureFollowsTheClockAndNothingElse(t *testing.T) {
	r := sampleRig(t)
	r.load(island, 0, 0)
	r.stand(island, world.V(96, 4, 95.7), toward(0, 0))
	r.scene.Figures = []land.Figure{r.figure(portal, world.V(94, 9, 94))}
	at := func(clock time.Duration) []byte {
		r.scene.Clock = clock
		img, stats := r.shoot()
		if stats.Particles == 0 {
			t.Errorf("no particles at %v", clock)
		}
		return img.Pix
	}
	first, later := at(3*time.Second), at(200*time.Hour)
	if bytes.Equal(first, later) || !bytes.Equal(first, at(3*time.Second)) {
		t.Error("the same clock must give the same picture, and another clock another")
	}
}

func TestLightingFollowsThePlayersCell(t *testing.T) {
	r := sampleRig(t)
	r.load(dungeon, 0, 0)
	r.stand(dungeon, world.V(30, -60, 2), toward(90, 0))
	changesAtNight := func() bool {
		r.scene.TimeOfDay = 0.5
		noon, _ := r.shoot()
		r.scene.TimeOfDay = 0
		midnight, _ := r.shoot()
		return !bytes.Equal(noon.Pix, midnight.Pix)
	}
	if changesAtNight() {
		t.Error("the sun reaches a player in a sealed room")
	}
	if r.scene.Player.Cell = dungeon.LandCell(0, 0); !changesAtNight() {
		t.Error("the sun does not light the view of a player outdoors")
	}
}

func TestOverlayCoverAndOptions(t *testing.T) {
	r := sampleRig(t)
	r.load(dungeon, 0, 0)
	r.options.Clear = magenta
	r.stand(dungeon, world.V(28, -57, 2), toward(180, 0))
	plain, _ := r.shoot()
	name := r.Texture()

	green := color.NRGBA{G: 255, A: 255}
	buried := []world.Vec3{{X: 27, Y: -64, Z: -0.5}, {X: 29, Y: -64, Z: -0.5}, {X: 28, Y: -70, Z: -0.5}}
	greens := func(s Shape) int {
		r.scene.Overlay = []Shape{s}
		img, _ := r.shoot()
		return count(img, green)
	}
	line, fill := greens(Shape{Points: buried, Line: green, OnTop: true}), greens(Shape{Points: buried, Fill: green, OnTop: true})
	if hidden := greens(Shape{Points: buried, Line: green, Fill: green}); hidden != 0 || line == 0 || fill <= line {
		t.Errorf("a shape under the floor has %d pixels; on top, its outline has %d and its fill %d", hidden, line, fill)
	}
	r.scene.Overlay = nil

	r.scene.Cover = Cover{Fade: 1}
	if img, _ := r.shoot(); count(img, color.NRGBA{}) != len(img.Pix)/4 {
		t.Error("a full fade is not black")
	}
	r.scene.Cover = Cover{Warp: 0.5}
	if img, _ := r.shoot(); differing(img, plain, 8) < 0.3 || count(img, magenta) > 0 {
		t.Errorf("the warp changes %.2f of the picture and shows %d pixels of void", differing(img, plain, 8), count(img, magenta))
	}
	r.scene.Cover = Cover{}

	observer := r.scene.Camera
	observer.Origin.Z, observer.Rot = 60, vis.LookAlong(world.V(0, -0.2, -1))
	r.scene.Observer = &observer
	if img, stats := r.shoot(); count(img, magenta) == 0 || count(img, magenta) == len(img.Pix)/4 || stats.Rooms != r.scene.Flood.Stats.Drawn {
		t.Errorf("from above, %d rooms of the flood's %d are drawn, in %d pixels of void", stats.Rooms, r.scene.Flood.Stats.Drawn, count(img, magenta))
	}
	r.scene.Observer = nil

	r.options.Samples = 4
	if img, _ := r.shoot(); differing(img, plain, 0) == 0 || differing(img, plain, 40) > 0.02 {
		t.Errorf("anti-aliasing changes %.3f of the pixels, %.3f by much", differing(img, plain, 0), differing(img, plain, 40))
	}
	r.options.Scale = 0.5
	if img, stats := r.shoot(); img.Rect.Dx() != 160 || stats.Height != 90 || r.Texture() != name {
		t.Errorf("at half scale the picture is %v, in texture %d instead of %d", img.Rect, r.Texture(), name)
	}
}

func TestTheWorldLoadsBehindTheTunnel(t *testing.T) {
	r := sampleRig(t)
	r.load(island, 0, 1)
	r.stand(island, world.V(84, 2, 96), toward(0, 0))
	r.scene.Cover.Tunnel = true
	r.shoot()
	r.scene.Cover.Tunnel = false
	if stats := r.Draw(&r.scene, r.options); stats.Pending != 0 || stats.Instances == 0 {
		t.Errorf("when the tunnel ends, %d things are pending and %d drawn", stats.Pending, stats.Instances)
	}
}

func TestCrowdedTownStaysWithinItsDrawCalls(t *testing.T) {
	if _, stats := crowdedTown(t).shoot(); stats.Draws > 300 || stats.Figures < 400 {
		t.Errorf("%d figures took %d draw calls, want at most 300", stats.Figures, stats.Draws)
	}
}
