package render

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"math"
	"time"

	"portalscope/render/internal/asset"
	"portalscope/render/internal/gpu"
	"portalscope/world/land"
	"portalscope/world/zone"
)

// What has gone unused for keepFrames is freed, in a sweep every sweepFrames.
const (
	keepFrames  = 120
	sweepFrames = 30
)

// Renderer draws scenes of one set of DAT files.
type Renderer struct {
	device   *gpu.Device
	store    *asset.Store
	composer composer
	zones    *zone.Log // or nil
	software bool
	frames   int
	closed   bool
}

// New sets up a renderer in the current GL context.
func New(lib *land.Library) (*Renderer, error) {
	device, err := gpu.New()
	if err != nil {
		return nil, fmt.Errorf("starting the renderer: %w", err)
	}
	store := asset.NewStore(lib, device)
	return &Renderer{device: device, store: store, composer: newComposer(lib.Region(), store), software: device.Software()}, nil
}

// SetZones has the uploads, the passes and the workers timed. A pass's time is that of
// its GL calls, and a GPU may do the work later.
func (r *Renderer) SetZones(zones *zone.Log) {
	r.zones, r.device.Zones = zones, zones
	r.store.SetZones(zones)
}

// Draw paints a scene into Texture. It never waits: what is not ready is left out and
// counted as Pending. It keeps nothing of the Scene but its immutable assets, and
// leaves the default framebuffer bound; the caller must set its own viewport again.
func (r *Renderer) Draw(scene *Scene, options Options) Stats {
	var stats Stats
	r.prepare(scene, options, cmp.Or(max(options.UploadBudget, 0), defaultUploadBudget), &stats)
	if r.frames++; r.frames%sweepFrames == 0 {
		r.zones.Begin(zone.Freeing)
		r.store.Sweep(keepFrames)
	}
	r.paint(&stats)
	return stats
}

// Settle is Draw for screenshots and tests: it first waits until nothing in view is
// pending, whatever the upload budget, and frees all that the scene does not need.
func (r *Renderer) Settle(ctx context.Context, scene *Scene, options Options) (Stats, error) {
	var stats Stats
	for {
		if r.prepare(scene, options, math.MaxInt, &stats); r.store.Pending() == 0 {
			break
		}
		if err := r.store.Wait(ctx); err != nil {
			return stats, fmt.Errorf("waiting for %d meshes to be prepared: %w", r.store.Pending(), err)
		}
	}
	r.store.Sweep(1)
	r.paint(&stats)
	return stats, nil
}

func (r *Renderer) prepare(scene *Scene, options Options, budget int, stats *Stats) {
	r.zones.Begin(zone.Uploading)
	start := time.Now()
	uploads, bytes := r.store.Upload(budget)
	uploaded := time.Now()
	r.zones.Begin(zone.Composing)
	r.store.Frame()
	r.composer.compose(scene, r.complete(options))
	stats.Uploads, stats.UploadBytes = stats.Uploads+uploads, stats.UploadBytes+bytes
	stats.DriverTime, stats.GoTime = uploaded.Sub(start), time.Since(uploaded)
}

func (r *Renderer) complete(o Options) Options {
	if !(o.Scale > 0) {
		o.Scale = 1
	}
	o.Scale = min(max(o.Scale, 0.1), 4)
	if o.Detail == DetailAuto && !r.software {
		o.Detail = DetailOn
	}
	if o.Filter == FilterAuto {
		if o.Filter = FilterAnisotropic; r.software {
			o.Filter = FilterBilinear
		}
	}
	return o
}

func (r *Renderer) paint(stats *Stats) {
	c := &r.composer
	start := time.Now()
	stats.Draws, stats.Triangles = r.device.Draw(&c.frame)
	stats.DriverTime += time.Since(start)
	stats.Width, stats.Height = r.device.Size()
	stats.Instances, stats.Rooms, stats.Figures, stats.Particles = len(c.frame.List.Instances), c.count.rooms, c.count.figures, c.count.particles
	stats.Pending, stats.Queued, stats.Faults = r.store.Pending(), r.store.Queued(), r.store.Faults()
	stats.Lacking = c.lacking
	stats.GLObjects, stats.GPUBytes = r.device.Usage()
}

// Texture is the GL name of the picture. It never changes, is opaque, and has its bottom row first.
func (r *Renderer) Texture() uint32 { return r.device.Texture() }

// Refusal says why the last Draw left no picture, if the driver refused a framebuffer of its size.
func (r *Renderer) Refusal() error { return r.device.Refusal() }

// Image reads back the picture.
func (r *Renderer) Image() *image.RGBA { return r.device.Image() }

// Driver is what the OpenGL driver calls itself, and whether it draws on the CPU.
func (r *Renderer) Driver() (name string, software bool) { return r.device.Name(), r.software }

// Close stops the workers and frees every GL object. Call it while the context is still current.
func (r *Renderer) Close() {
	if !r.closed {
		r.closed = true
		r.store.Close()
		r.device.Close()
	}
}
