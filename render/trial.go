package render

import (
	"context"
	"fmt"
	"image"
	"image/color"

	"portalscope/render/vis"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/kit/files"
	"portalscope/world/land"
)

// DriverTrial is what came of drawing a known picture and reading it back.
type DriverTrial struct {
	Driver   string // its name, maker and version
	Software bool
	Samples  int      // of anti-aliasing that it gave, of the four that were asked for
	Passed   []string // what was seen to work
	Failed   []string // a sentence for each thing that did not
}

// spot is a point of the trial's picture, from -1 to 1, and the bounds of its colour.
type spot struct {
	what   string
	x, y   float32
	lo, hi color.RGBA
}

var trialSpots = []spot{
	{"clearing", 0.75, 0.85, color.RGBA{G: 120, B: 120}, color.RGBA{R: 8, G: 136, B: 136}},
	{"textures, depth and the stencil", 0, 0, color.RGBA{R: 200}, color.RGBA{R: 255, G: 40, B: 40}},
	{"looking out of a room", 0.75, 0, color.RGBA{G: 200}, color.RGBA{R: 40, G: 255, B: 40}},
	{"compressed textures", 0, 0.6, color.RGBA{R: 200, G: 200}, color.RGBA{R: 255, G: 255, B: 40}},
	{"blending", 0, -0.6, color.RGBA{R: 80, B: 80}, color.RGBA{R: 180, G: 40, B: 180}},
}

// TryDriver draws a tiny world of its own in the current context, with and without anti-aliasing, and reads it back.
// It is over in a moment, and leaves the context as Draw does.
func TryDriver(ctx context.Context) (DriverTrial, error) {
	var trial DriverTrial
	scratch, err := files.NewScratch("")
	if err != nil {
		return trial, err
	}
	defer scratch.Remove()
	library, err := trialWorld(scratch.Dir)
	if err != nil {
		return trial, fmt.Errorf("making the picture to try: %w", err)
	}
	defer library.Set().Close()
	scene, err := trialScene(ctx, library)
	if err != nil {
		return trial, err
	}
	r, err := New(library)
	if err != nil {
		return trial, err
	}
	defer r.Close()
	trial.Driver, trial.Software = r.device.Description(), r.software
	_ = r.device.TakeError() // it is not the trial's
	for _, samples := range []int{0, 4} {
		if _, err := r.Settle(ctx, scene, Options{Samples: samples, Clear: color.NRGBA{G: 128, B: 128}}); err != nil {
			return trial, err
		}
		if err := r.Refusal(); err != nil {
			return trial, err
		}
		trial.Samples = r.device.Samples()
		if trial.judge(r.Image()); len(trial.Failed) > 0 {
			break
		}
	}
	return trial, r.device.TakeError()
}

func (t *DriverTrial) judge(img *image.RGBA) {
	t.Passed = nil
	for _, s := range trialSpots {
		size := img.Rect.Size()
		got := img.RGBAAt(int((1+s.x)/2*float32(size.X)), int((1-s.y)/2*float32(size.Y)))
		held := color.RGBA{R: min(max(got.R, s.lo.R), s.hi.R), G: min(max(got.G, s.lo.G), s.hi.G), B: min(max(got.B, s.lo.B), s.hi.B), A: got.A}
		if got == held {
			t.Passed = append(t.Passed, s.what)
			continue
		}
		t.Failed = append(t.Failed, fmt.Sprintf("With %d samples, the test of %s reads back #%02X%02X%02X, which is not from #%02X%02X%02X to #%02X%02X%02X.",
			t.Samples, s.what, got.R, got.G, got.B, s.lo.R, s.lo.G, s.lo.B, s.hi.R, s.hi.G, s.hi.B))
	}
}

// trialScene looks north from the middle of the trial's room.
func trialScene(ctx context.Context, library *land.Library) (*Scene, error) {
	block, err := library.Build(ctx, trialRoom.Landblock(), land.Near)
	if err != nil {
		return nil, err
	}
	camera := vis.Camera{Position: world.Position{Cell: trialRoom, Frame: world.At(trialEye)}, Width: 64, Height: 64, FOV: 90}
	scene := &Scene{Camera: camera, Resident: land.Resident{}.With(block), TimeOfDay: 0.5}
	scene.Flood = new(vis.Flood).Run(camera, scene.Resident, vis.Options{})
	return scene, nil
}

const trialRoom world.CellID = 0x01010100

var trialEye = world.V(96, 96, 0)

// trialWorld is a room of one red wall between two exits. Outdoors a green card stands nearer than the wall, and only
// the stencil keeps it off that. In the room a yellow card and a half-clear blue one hang before the wall, and a white one behind.
func trialWorld(dir string) (*land.Library, error) {
	w, err := dat.NewWriter(dir, dat.WriterOptions{})
	if err != nil {
		return nil, err
	}
	defer w.Abort()
	add := func(record dat.Record) { _ = w.Add(record) } // Close has the first error
	var n dat.ID
	surface := func(flags dat.SurfaceFlags, format dat.PixelFormat, side uint32, data ...byte) dat.ID {
		n++
		add(&dat.RenderSurface{ID: 0x06000000 + n, Width: side, Height: side, Format: format, Data: data})
		add(&dat.SurfaceTexture{ID: 0x05000000 + n, Images: []dat.ID{0x06000000 + n}})
		add(&dat.Surface{ID: 0x08000000 + n, Flags: dat.SurfaceImage | flags, Texture: 0x05000000 + n, Luminosity: 1})
		return 0x08000000 + n
	}
	plain := func(r, g, b byte) dat.ID { return surface(0, dat.FormatA8R8G8B8, 1, b, g, r, 0xFF) }
	card := func(surface dat.ID, y, halfWidth, low, high float32) dat.StaticObject {
		g := &dat.GfxObj{ID: 0x01000000 + n, Surfaces: []dat.ID{surface}}
		addQuad(&g.Mesh, y, -halfWidth, halfWidth, low, high)
		add(g)
		return dat.StaticObject{Model: g.ID, Frame: world.At(trialEye)}
	}

	shape := dat.Structure{Portals: []uint16{1, 2}}
	addQuad(&shape.Mesh, 6, -1.5, 1.5, -6, 6)
	room := &dat.EnvCell{ID: trialRoom, Environment: 0x0D000001, Surfaces: []dat.ID{plain(0xFF, 0, 0)}, Frame: world.At(trialEye)}
	for i, left := range []float32{-4, 2} {
		addQuad(&shape.Mesh, 4, left, left+2, -2, 2)
		shape.Polygons[i+1].FrontUVs = nil
		room.Portals = append(room.Portals, dat.CellPortal{Flags: dat.PortalFacesOwner | dat.PortalExit, Polygon: uint16(i + 1), OtherCell: dat.Outside})
	}
	room.Objects = []dat.StaticObject{
		card(surface(0, dat.FormatDXT1, 4, 0xE0, 0xFF, 0xE0, 0xFF, 0, 0, 0, 0), 3, 0.5, 1.3, 2.3),
		card(surface(dat.SurfaceAlpha, dat.FormatDXT5, 4, 0x80, 0x80, 0, 0, 0, 0, 0, 0, 0x1F, 0, 0x1F, 0, 0, 0, 0, 0), 3, 0.5, -2.3, -1.3),
		card(plain(0xFF, 0xFF, 0xFF), 7, 1, -1, 1),
	}
	add(room)
	add(&dat.Environment{ID: room.Environment, Structures: []dat.Structure{shape}})
	add(&dat.LandBlockInfo{ID: dat.LandBlockInfoID(trialRoom.Landblock()), NumCells: 1, Objects: []dat.StaticObject{card(plain(0, 0xFF, 0), 5, 6, -6, 6)}})
	add(&dat.Region{ID: dat.RegionID})
	if err := w.Close(); err != nil {
		return nil, err
	}
	set, err := dat.Open(dir)
	if err != nil {
		return nil, err
	}
	library, err := land.NewLibrary(set, land.Options{})
	if err != nil {
		set.Close()
	}
	return library, err
}

// addQuad adds an upright rectangle that faces south.
func addQuad(m *dat.Mesh, y, left, right, low, high float32) {
	p := dat.Polygon{FrontUVs: make([]uint8, 4)}
	for _, corner := range []world.Vec3{world.V(left, y, low), world.V(right, y, low), world.V(right, y, high), world.V(left, y, high)} {
		p.Vertices = append(p.Vertices, uint16(len(m.Vertices)))
		m.Vertices = append(m.Vertices, dat.Vertex{Pos: corner, Normal: world.V(0, -1, 0), UVs: []dat.UV{{U: 0.5, V: 0.5}}})
	}
	m.Polygons = append(m.Polygons, p)
}
