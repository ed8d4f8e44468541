package gpu

import (
	"image/color"
	"math"
	"slices"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"portalscope/render/internal/asset"
	"portalscope/render/internal/batch"
	"portalscope/render/internal/light"
	"portalscope/render/vis"
	"portalscope/world"
	"portalscope/world/zone"
)

// Frame is everything to draw. Positions are measured from the eye.
type Frame struct {
	Width, Height, Samples int
	Filter                 Filter
	Clear                  color.NRGBA

	ToClip mgl32.Mat4
	Block  world.LandblockID // the eye's
	Eye    world.Vec3        // within Block
	Clock  float64
	Air    Air
	Lights []light.Light
	Grain  *asset.Grain // or nil

	List  batch.List
	Flats []FlatVertex

	Rooms    batch.Pass // what the viewer sees without looking outdoors
	Outdoors Outdoors

	Tested, OnTop Span // the overlay
	Tunnel        bool // the generated one, in place of all the above
	Fade          float32
	Gamma         float32 // above 1 is brighter; 0 means 1
}

// Air is the light and fog that everything shares.
type Air struct {
	ToSun, Sun, Ambient, Fog world.Vec3
	FogNear, FogFar          float32
}

// Outdoors is the sky and the land, with the rooms that are seen from it.
type Outdoors struct {
	Shown    bool
	Masked   bool      // it shows only through Exits and where Rooms left nothing
	Lo, Hi   vis.Point // the part of the screen that it can show in
	Exits    Span      // through which it is seen from Rooms
	Things   batch.Pass
	Ground   *asset.Ground
	Terrain  []*asset.Patch // near to far
	Near     int            // how many of those are drawn first, to hide the rest, and take Lights and Grain
	Lights   light.Set
	Backdrop bool // a gradient behind Sky
	Sky      []batch.Draw
	Weather  []batch.Draw // over all that is outdoors
	Cellars  []Cellar     // far to near
}

// Cellar is a building's rooms that reach below the terrain, which has no holes.
type Cellar struct {
	Openings Span
	Rooms    batch.Pass
}

// FlatVertex is a corner of an untextured triangle.
type FlatVertex struct {
	Pos   world.Vec3
	Color color.NRGBA
}

// Span is a run of Frame.Flats.
type Span struct{ From, To int }

// The stencil buffer: this bit marks the pixels that the viewer's rooms keep, and
// the bits below it number the cellar whose opening shows.
const roomsBit = 0x80

// Draw paints a frame into the device's texture, and returns the draw calls and triangles that it took.
func (d *Device) Draw(f *Frame) (draws, triangles int) {
	d.Zones.Begin(zone.Buffers)
	d.begin(f)
	if d.Refusal() != nil {
		gl.BindFramebuffer(gl.FRAMEBUFFER, 0)
		return 0, 0
	}
	d.Zones.Begin(zone.RoomsPass)
	out := &f.Outdoors
	masked := out.Shown && out.Masked
	if masked {
		gl.Enable(gl.STENCIL_TEST)
		stencil(gl.ALWAYS, roomsBit, 0, gl.REPLACE)
	}
	d.drawAll(f.Rooms.Solid)
	if masked {
		stencil(gl.ALWAYS, 0, 0, gl.REPLACE)
		d.open(out.Exits, 0)
	}
	if out.Shown {
		d.Zones.Begin(zone.OutdoorsPass)
		d.outdoors(out)
	}
	gl.Disable(gl.STENCIL_TEST)
	d.Zones.Begin(zone.BlendedPass)
	d.drawAll(f.Rooms.Blended)
	d.Zones.Begin(zone.OverlayPass)
	if f.Tunnel {
		d.tunnel(f.Clock)
	}
	d.finish(f)
	return d.draws, d.triangles
}

func (d *Device) outdoors(out *Outdoors) {
	d.clip(out.Lo, out.Hi)
	stencil(gl.EQUAL, 0, roomsBit, gl.KEEP)
	d.drawAll(out.Things.Solid)
	d.terrain(out)

	// The sky comes last, at the far plane, so that only the pixels left over are shaded.
	d.setState(state{test: true})
	if out.Backdrop {
		d.screen(variant{shader: screenShader, sky: true}, 0)
	}
	d.drawSky(out.Sky, true)

	for i := range out.Cellars {
		number := int32(i%(roomsBit-1) + 1)
		gl.Enable(gl.STENCIL_TEST)
		stencil(gl.EQUAL, number, roomsBit, gl.REPLACE)
		d.open(out.Cellars[i].Openings, number)
		d.drawAll(out.Cellars[i].Rooms.Solid)
		d.drawAll(out.Cellars[i].Rooms.Blended)
	}
	stencil(gl.EQUAL, 0, roomsBit, gl.KEEP)
	d.drawAll(out.Things.Blended)
	d.drawSky(out.Weather, false)
	gl.Disable(gl.SCISSOR_TEST)
}

// open marks the pixels where openings are in front of all that is drawn, by the stencil
// rule in force, and wipes the depth there. It leaves the stencil passing only those pixels.
func (d *Device) open(openings Span, mark int32) {
	gl.ColorMask(false, false, false, false)
	gl.Enable(gl.DEPTH_CLAMP) // an opening may be nearer than the near plane
	d.setState(state{test: true})
	d.flat(openings, 0)

	stencil(gl.EQUAL, mark, 0xFF, gl.KEEP)
	gl.DepthFunc(gl.ALWAYS)
	d.setState(state{test: true, write: true})
	d.flat(openings, 1)
	gl.DepthFunc(gl.LEQUAL)
	gl.Disable(gl.DEPTH_CLAMP)
	gl.ColorMask(true, true, true, true)
}

func stencil(test uint32, value int32, mask, onPass uint32) {
	gl.StencilFunc(test, value, mask)
	gl.StencilOp(gl.KEEP, gl.KEEP, onPass)
}

// shaderLight is a Light of common.glsl.
type shaderLight [4]mgl32.Vec4

// frameBlock is the shaders' uniform block, in the std140 layout.
type frameBlock struct {
	toClip                             mgl32.Mat4
	toSun, sun, ambient, fog, fogRange mgl32.Vec4
	eye, grid, grain                   mgl32.Vec4
	lights                             [light.PerFrame]shaderLight
}

func vec4(v world.Vec3, w float32) mgl32.Vec4 { return mgl32.Vec4{v.X, v.Y, v.Z, w} }

func (b *frameBlock) set(f *Frame) {
	air := &f.Air
	b.toClip, b.eye = f.ToClip, vec4(f.Eye, 0)
	b.toSun, b.sun, b.ambient, b.fog = vec4(air.ToSun, 0), vec4(air.Sun, 0), vec4(air.Ambient, 0), vec4(air.Fog, 0)
	b.fogRange = mgl32.Vec4{}
	if air.FogFar > air.FogNear {
		b.fogRange = mgl32.Vec4{air.FogNear, 1 / (air.FogFar - air.FogNear)}
	}
	drift := math.Mod(f.Clock*0.012, 1) + 0.004*math.Sin(f.Clock*0.9)
	b.grid = mgl32.Vec4{float32(f.Block.X() * world.CellsPerSide), float32(f.Block.Y() * world.CellsPerSide), float32(drift), float32(0.01 * math.Sin(f.Clock*0.6))}
	for i, l := range f.Lights {
		cone := mgl32.Vec4{3: 1}
		if isSpot(l) {
			cone = vec4(l.Cone.Axis.Neg(), l.Cone.Bias)
		}
		b.lights[i] = shaderLight{vec4(l.Pos.Sub(f.Eye), 1/(l.Range*l.Range)), vec4(l.Color, l.Intensity), {l.Linear, l.Square}, cone}
	}
	if f.Grain != nil {
		b.grain = mgl32.Vec4{f.Grain.Tiling[asset.GroundGrain], f.Grain.Tiling[asset.WallGrain]}
	}
}

func isSpot(l light.Light) bool { return l.Cone != light.Cone{} }

// begin assumes nothing of the state that other users of the context left.
func (d *Device) begin(f *Frame) {
	t := &d.target
	gl.ActiveTexture(gl.TEXTURE0 + pictureUnit)
	t.resize(d, int32(f.Width), int32(f.Height), int32(f.Samples))
	d.setFilter(f.Filter)
	gl.BindFramebuffer(gl.FRAMEBUFFER, t.drawn)
	gl.Viewport(0, 0, t.width, t.height)
	for _, off := range [...]uint32{gl.SCISSOR_TEST, gl.STENCIL_TEST, gl.DEPTH_TEST, gl.BLEND, gl.CULL_FACE} {
		gl.Disable(off)
	}
	gl.DepthMask(true)
	gl.ClearColor(float32(f.Clear.R)/255, float32(f.Clear.G)/255, float32(f.Clear.B)/255, 1)
	gl.Clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT | gl.STENCIL_BUFFER_BIT)
	gl.DepthFunc(gl.LEQUAL)
	gl.BlendEquation(gl.FUNC_ADD)
	gl.BlendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA)
	d.bound = bound{state: state{write: true}}
	d.draws, d.triangles, d.flushed = 0, 0, 0

	d.spots, d.grain = slices.ContainsFunc(f.Lights, isSpot), f.Grain != nil
	if d.grain {
		gl.ActiveTexture(gl.TEXTURE0 + grainUnit)
		gl.BindTexture(gl.TEXTURE_2D_ARRAY, f.Grain.Array)
		gl.BindSampler(grainUnit, d.samplers[1])
	}
	d.block[0].set(f)
	d.fill(&d.uniforms, gl.UNIFORM_BUFFER, asBytes(d.block))
	gl.BindBufferBase(gl.UNIFORM_BUFFER, 0, d.uniforms.buffer)
	d.fill(&d.materials, gl.TEXTURE_BUFFER, asBytes(f.List.Materials))
	gl.ActiveTexture(gl.TEXTURE0 + materialUnit)
	gl.BindTexture(gl.TEXTURE_BUFFER, d.materialTexture)
	gl.TexBuffer(gl.TEXTURE_BUFFER, gl.RGBA32F, d.materials.buffer)
	gl.ActiveTexture(gl.TEXTURE0 + pictureUnit)
	d.fill(&d.flats, gl.ARRAY_BUFFER, asBytes(f.Flats))
	d.fill(&d.instances, gl.ARRAY_BUFFER, asBytes(f.List.Instances)) // and it stays bound
}

// finish draws what lies over the scene, and leaves the context as a new one is.
func (d *Device) finish(f *Frame) {
	gl.PolygonOffset(-1, -4) // outlines show on the walls that they lie in
	gl.Enable(gl.POLYGON_OFFSET_FILL)
	d.setState(state{test: true, blend: true})
	d.flat(f.Tested, 0)
	gl.Disable(gl.POLYGON_OFFSET_FILL)
	d.setState(state{blend: true})
	d.flat(f.OnTop, 0)
	if f.Fade > 0 {
		d.screen(variant{shader: screenShader}, f.Fade)
	}
	d.setState(state{write: true})
	d.target.resolve()
	d.brighten(f.Gamma)
	gl.BindFramebuffer(gl.FRAMEBUFFER, 0)
	gl.BindVertexArray(0)
	gl.UseProgram(0)
	gl.BindSampler(pictureUnit, 0)
	gl.BindSampler(maskUnit, 0)
	gl.BindSampler(grainUnit, 0)
}
