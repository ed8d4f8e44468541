package render

import (
	"cmp"
	"math"
	"slices"

	"portalscope/render/internal/asset"
	"portalscope/render/internal/batch"
	"portalscope/render/internal/gpu"
	"portalscope/render/internal/light"
	"portalscope/render/internal/particle"
	"portalscope/render/internal/sky"
	"portalscope/render/vis"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/land"
)

// composer turns a Scene into a gpu.Frame. It makes no GL call.
type composer struct {
	region *dat.Region
	store  *asset.Store
	sites  []*site // in id order
	frame  gpu.Frame
	count  struct{ rooms, figures, particles int }
	// lacking counts what would be seen to appear later. It outlasts a cover, which empties the frame.
	lacking int

	// The frame being composed.
	scene                *Scene
	camera               vis.Camera // that the picture is taken with
	viewer               world.Vec3 // the flood's eye, from which detail is chosen
	view                 viewKind
	pixel                float32 // the size of one, a metre away
	detailed             bool
	farthest, coarseness float32 // see Options
	number, pass         uint64
	sky                  sky.State
	lights               light.Table
	figures              []thing
	street               []*thing // the figures outdoors
	worn                 map[world.ObjectID]worn

	// Scratch space.
	frustum   vis.Frustum
	reached   []*land.Room
	visible   []seen
	terrain   []nearPatch
	particles []particle.Particle
	materials []asset.Material
	instances []batch.Instance
	show      show
}

// viewKind says how the picture's camera relates to the flood's.
type viewKind uint8

const (
	exact    viewKind = iota
	widened           // the same eye with another lens, so the flood's windows do not fit
	observed          // another eye
)

var wholeScreen = []vis.Window{{{X: -1, Y: -1}, {X: 1, Y: -1}, {X: 1, Y: 1}, {X: -1, Y: 1}}}

// seen is a room of the pass being composed.
type seen struct {
	*chamber
	offset world.Vec3
}

func newComposer(region *dat.Region, store *asset.Store) composer {
	return composer{region: region, store: store, worn: map[world.ObjectID]worn{}}
}

func (c *composer) compose(scene *Scene, o Options) {
	c.scene = scene
	defer func() { c.scene = nil }()
	c.number++
	f := &c.frame
	scaled := func(size int) int { return max(int(float32(size)*o.Scale+0.5), 1) }
	f.Width, f.Height = scaled(scene.Camera.Width), scaled(scene.Camera.Height)
	f.Samples, f.Filter, f.Clear = o.Samples, gpu.Filter(o.Filter), o.Clear
	f.Gamma = o.Brightness
	c.farthest, c.coarseness = cmp.Or(o.Range, math.MaxFloat32), max(o.Coarseness, 1)
	f.Clock, f.Fade = scene.Clock.Seconds(), min(scene.Cover.Fade, 1)

	if c.detailed, f.Grain = o.Detail == DetailOn, nil; c.detailed && c.store.Grain().Ready(0) {
		f.Grain = c.store.Grain()
	}

	c.empty()
	c.aimAtWorld()
	c.follow(scene.Resident)
	c.lacking = c.lackingAround(cmp.Or(scene.Player.Cell, scene.Camera.Cell).Landblock())
	if flood := scene.Flood; flood != nil && c.camera.Origin.Finite() {
		c.listFigures()
		c.illuminate()
		c.addRooms(flood.Inside.Rooms, false)
		c.drawRooms()
		c.flush(&f.Rooms)
		if len(flood.Outside) > 0 {
			c.drawOutdoors(flood)
		}
		c.drawOverlay()
	}
	// The tunnel is kept ready, and the world is composed behind it so that it loads.
	if tunnel := c.store.Tunnel(); scene.Cover.Tunnel {
		c.empty()
		c.drawTunnel(tunnel)
	} else {
		tunnel.Keep(0)
	}
	if f.Fade >= 1 { // a software rasteriser leaves its time to the workers
		c.empty()
	}
}

func (c *composer) empty() {
	f, out := &c.frame, &c.frame.Outdoors
	f.List.Reset()
	c.flush(&f.Rooms)
	f.Flats, f.Tested, f.OnTop, f.Tunnel, f.Lights = f.Flats[:0], gpu.Span{}, gpu.Span{}, false, nil
	out.Shown, out.Terrain, out.Sky, out.Cellars = false, out.Terrain[:0], out.Sky[:0], out.Cellars[:0]
	out.Weather = out.Weather[:0]
	c.count.rooms, c.count.figures, c.count.particles = 0, 0, 0
}

func (c *composer) flush(p *batch.Pass) {
	c.frame.List.Flush(p)
	c.pass++
}

func (c *composer) aimAtWorld() {
	scene := c.scene
	camera, viewer := scene.Camera, scene.Camera
	if scene.Flood != nil {
		viewer = scene.Flood.Camera
	}
	if scene.Observer != nil {
		camera = *scene.Observer
		camera.Width, camera.Height = scene.Camera.Width, scene.Camera.Height
	}
	c.frame.Block, c.viewer = viewer.Cell.Landblock(), viewer.Origin
	c.aim(camera, camera.In(c.frame.Block))
	switch {
	case camera.Position != viewer.Position:
		c.view = observed
	case c.camera != viewer:
		c.view = widened
	default:
		c.view = exact
	}
}

// aim sets the picture's camera, with the cover's warp.
func (c *composer) aim(camera vis.Camera, eye world.Vec3) {
	tan := math.Tan(float64(camera.FieldOfView()) * math.Pi / 360)
	if warp := float64(min(c.scene.Cover.Warp, 1)); warp > 0 {
		const widest = 0.001 // the cotangent of half the angle
		tan = 1 / ((1-warp)/tan + warp*widest)
		camera.FOV = float32(math.Atan(tan) * 360 / math.Pi)
	}
	c.camera, c.pixel = camera, float32(2*tan)/float32(c.frame.Height)
	camera.Origin = world.Vec3{}
	c.frame.Eye, c.frame.ToClip = eye, camera.ViewProjection()
}

// look sets the frustum to some of the flood's windows.
func (c *composer) look(windows []vis.Window) {
	if c.view == widened {
		c.frustum.Set(c.camera, wholeScreen)
	} else {
		c.frustum.Set(c.scene.Flood.Camera, windows)
	}
}

// addRooms puts rooms into the pass, once each however many openings show them.
// It takes either those that need a cellar pass in this frame, or the others.
func (c *composer) addRooms(visits []vis.Visit, cellar bool) {
	for i := range slices.Backward(visits) {
		s := c.site(visits[i].Cell.Landblock())
		room := s.chamber(visits[i].Cell)
		if room == nil || (room.cellarAt == c.number) != cellar {
			continue
		}
		if room.windowsAt != c.pass {
			room.windows, room.windowsAt = room.windows[:0], c.pass
			c.visible = append(c.visible, seen{room, s.offset})
		}
		room.windows = append(room.windows, visits[i].Windows...)
	}
}

func (c *composer) drawRooms() {
	for _, room := range c.visible {
		c.look(room.windows)
		clear(room.windows) // they are the flood's memory
		if room.walls != nil {
			c.drawWalls(room)
		}
		for _, t := range room.things {
			c.drawThing(t, room.offset)
		}
		if room.figuresAt == c.number {
			for _, t := range room.figures {
				c.drawThing(t, t.offset)
			}
		}
	}
	clear(c.visible)
	c.visible = c.visible[:0]
}

func (c *composer) drawWalls(room seen) {
	bounds := room.room.Bounds
	distance := bounds.Distance(c.frame.Eye.Sub(room.offset))
	if !room.walls.Ready(distance) || room.walls.Parts[0].Levels[0].Skin == nil {
		return
	}
	in := batch.Instance{
		Origin: room.room.Frame.Origin.Add(room.offset).Sub(c.frame.Eye), Rot: room.room.Frame.Rot, Scale: world.V(1, 1, 1),
		Opacity: 1, Lights: c.lights.Reaching(moved(bounds, room.offset), light.Indoors, room.room), Sun: sunIndoors,
	}
	c.frame.List.SolidOnly = false
	c.frame.List.Add(room.walls.Parts[0].Levels[0].Skin, &in, distance)
	c.count.rooms++
}
