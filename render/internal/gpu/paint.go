package gpu

import (
	"math"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"portalscope/render/internal/asset"
	"portalscope/render/internal/batch"
	"portalscope/render/internal/ground"
	"portalscope/render/internal/light"
	"portalscope/render/vis"
)

// painter is a Device's state while it draws a frame.
type painter struct {
	bound
	draws, triangles int
	flushed          int  // of those triangles
	spots, grain     bool // the frame has any

	// These are passed to GL, which may not be given memory that holds Go pointers.
	block       []frameBlock
	pixelLights []shaderLight
	kinds       []mgl32.Vec2
	counts      []int32
	bases       []int32
	offsets     []uintptr
}

// bound is what GL has been told, so that it is not told again.
type bound struct {
	state
	program             *program
	vao, array, sampler uint32
}

type state struct{ test, write, blend, cull bool }

func (d *Device) setState(s state) {
	toggle := func(capability uint32, was, is bool) {
		if is && !was {
			gl.Enable(capability)
		} else if was && !is {
			gl.Disable(capability)
		}
	}
	toggle(gl.DEPTH_TEST, d.test, s.test)
	toggle(gl.BLEND, d.blend, s.blend)
	toggle(gl.CULL_FACE, d.cull, s.cull)
	if s.write != d.write {
		gl.DepthMask(s.write)
	}
	d.state = s
}

func (d *Device) use(v variant, vao uint32) *program {
	p := d.built(v)
	if p != d.program {
		d.program = p
		gl.UseProgram(p.name)
	}
	if vao != d.vao {
		d.vao = vao
		gl.BindVertexArray(vao)
	}
	return p
}

// clip keeps drawing within a part of the screen. The flood merges corners that are within a pixel, so it adds a margin.
func (d *Device) clip(lo, hi vis.Point) {
	const margin = 2
	pixel := func(ndc float32, size, margin int32) int32 {
		return min(max(int32((ndc+1)/2*float32(size))+margin, 0), size)
	}
	w, h := d.target.width, d.target.height
	x, y := pixel(lo.X, w, -margin), pixel(lo.Y, h, -margin)
	gl.Enable(gl.SCISSOR_TEST)
	gl.Scissor(x, y, max(pixel(hi.X, w, margin+1)-x, 0), max(pixel(hi.Y, h, margin+1)-y, 0))
}

func (d *Device) bindPictures(array uint32, repeats bool) {
	sampler := d.samplers[0]
	if repeats {
		sampler = d.samplers[1]
	}
	if array != d.array {
		d.array = array
		gl.BindTexture(gl.TEXTURE_2D_ARRAY, array)
	}
	if sampler != d.sampler {
		d.sampler = sampler
		gl.BindSampler(pictureUnit, sampler)
	}
}

// trianglesPerFlush keeps a software rasteriser's threads busy. They idle until a flush, while the caller's does the vertices.
const trianglesPerFlush = 15_000

func (d *Device) count(indices int) {
	d.draws++
	d.triangles += indices / 3
	if d.software && d.triangles-d.flushed >= trianglesPerFlush {
		d.flushed = d.triangles
		gl.Flush()
	}
}

func (d *Device) setLights(p *program, set light.Set) {
	d.pixelLights = d.pixelLights[:0]
	for ; set != 0; set >>= 8 {
		d.pixelLights = append(d.pixelLights, d.block[0].lights[uint8(set)-1])
	}
	if count := int32(len(d.pixelLights)); count > 0 {
		gl.Uniform1i(p.lightCount, count)
		gl.Uniform4fv(p.pixelLights, 4*count, &d.pixelLights[0][0][0])
	}
}

func (d *Device) drawAll(draws []batch.Draw) {
	for i := range draws {
		draw := &draws[i]
		v := variant{shader: meshShader, clip: draw.Blend == asset.Clipped, blend: draw.Fading || draw.Blend >= asset.Translucent, spots: d.spots}
		v.grain = d.grain && draw.Walls && !v.clip && !v.blend
		d.setState(state{test: true, write: draw.Blend < asset.Translucent, blend: v.blend, cull: true})
		if p := d.use(v, uint32(draw.Mesh)); v.clip {
			gl.Uniform1f(p.cutoff, float32(draw.Cutoff)/255)
		}
		d.drawMesh(draw)
	}
}

// drawSky draws behind everything, where it melts into the horizon, or else over everything.
func (d *Device) drawSky(draws []batch.Draw, behind bool) {
	var hazy float32
	if behind {
		hazy = 1
	}
	for i := range draws {
		draw := &draws[i]
		v := variant{shader: meshShader, sky: true, blend: draw.Fading || draw.Blend != asset.Opaque}
		d.setState(state{test: behind, blend: v.blend, cull: true})
		gl.Uniform1f(d.use(v, uint32(draw.Mesh)).hazy, hazy)
		d.drawMesh(draw)
	}
}

func (d *Device) drawMesh(draw *batch.Draw) {
	d.bindPictures(draw.Array, draw.Repeats || draw.Scrolls)
	if draw.Blend == asset.Additive {
		gl.Uniform1f(d.program.covering, 0)
	} else if d.blend {
		gl.Uniform1f(d.program.covering, 1)
	}
	// OpenGL 4.1 has no base instance, so the attributes are pointed at the first.
	const stride = unsafe.Sizeof(batch.Instance{})
	at := uintptr(draw.From) * stride
	for a := range uint32(3) {
		gl.VertexAttribPointerWithOffset(firstInstanceAttribute+a, 4, gl.FLOAT, false, int32(stride), at+16*uintptr(a))
	}
	gl.VertexAttribIPointerWithOffset(meshAttributes-1, 4, gl.UNSIGNED_INT, int32(stride), at+unsafe.Offsetof(batch.Instance{}.Lights))
	gl.DrawElementsInstanced(gl.TRIANGLES, int32(draw.Count), gl.UNSIGNED_INT, offset(d.meshes[draw.Mesh].indices+4*draw.First), int32(draw.Instances))
	d.count(draw.Count * draw.Instances)
}

func (d *Device) terrain(out *Outdoors) {
	if len(out.Terrain) == 0 {
		return
	}
	d.setState(state{test: true, write: true, cull: true})
	d.bindPictures(out.Ground.Textures, true)
	gl.ActiveTexture(gl.TEXTURE0 + maskUnit)
	gl.BindTexture(gl.TEXTURE_2D_ARRAY, out.Ground.Masks)
	gl.BindSampler(maskUnit, d.samplers[0])
	gl.ActiveTexture(gl.TEXTURE0 + pictureUnit)
	d.kinds = d.kinds[:0]
	for _, t := range out.Ground.Style.Textures {
		kind := mgl32.Vec2{t.Tiling}
		if t.Water {
			kind[1] = 1
		}
		d.kinds = append(d.kinds, kind)
	}
	gl.PolygonOffset(0, 2) // far away, the depth buffer no longer resolves the shader's sink
	gl.Enable(gl.POLYGON_OFFSET_FILL)
	d.cells(out.Terrain[:out.Near], out.Lights, d.grain)
	d.cells(out.Terrain[out.Near:], 0, false)
	gl.Disable(gl.POLYGON_OFFSET_FILL)
}

// cells draws the patches with one call for each number of overlays.
func (d *Device) cells(patches []*asset.Patch, lights light.Set, grain bool) {
	const indicesPerCell, indexBytes = 6, 2
	for overlays := range ground.MaxOverlays + 1 {
		d.counts, d.bases, d.offsets = d.counts[:0], d.bases[:0], d.offsets[:0]
		total := 0
		for _, patch := range patches {
			first := 0
			if overlays > 0 {
				first = patch.Ends[overlays-1]
			}
			if count := indicesPerCell * (patch.Ends[overlays] - first); count > 0 {
				d.counts, d.bases = append(d.counts, int32(count)), append(d.bases, int32(patch.Slot*ground.Vertices))
				d.offsets, total = append(d.offsets, uintptr(first*indicesPerCell*indexBytes)), total+count
			}
		}
		if total == 0 {
			continue
		}
		p := d.use(variant{shader: terrainShader, overlays: uint8(overlays), pixelLights: lights != 0, spots: lights != 0 && d.spots, grain: grain}, d.patches.vao)
		d.setLights(p, lights)
		gl.Uniform2fv(p.kinds, int32(len(d.kinds)), &d.kinds[0][0])
		offsets := (*unsafe.Pointer)(unsafe.Pointer(&d.offsets[0]))
		gl.MultiDrawElementsBaseVertex(gl.TRIANGLES, &d.counts[0], gl.UNSIGNED_SHORT, offsets, int32(len(d.counts)), &d.bases[0])
		d.count(total)
	}
}

func (d *Device) flat(s Span, deepen float32) {
	if s.To > s.From {
		gl.Uniform1f(d.use(variant{shader: flatShader}, d.flatVAO).deepen, deepen)
		d.triangleList(s.From, s.To-s.From)
	}
}

func (d *Device) screen(v variant, covering float32) {
	gl.Uniform1f(d.use(v, d.emptyVAO).covering, covering)
	d.triangleList(0, 3)
}

func (d *Device) tunnel(clock float64) {
	const lapSeconds = 20
	lap := float32(math.Mod(clock/lapSeconds, 1))
	d.bindPictures(d.clouds, true)
	d.setState(state{test: true, write: true})
	gl.Uniform1f(d.use(variant{shader: tunnelShader}, d.emptyVAO).lap, lap)
	d.triangleList(0, 6*tunnelSides*tunnelRings)
	d.setState(state{test: true, blend: true})
	gl.Uniform1f(d.use(variant{shader: tunnelShader, sparks: true}, d.emptyVAO).lap, lap)
	d.triangleList(0, 6*tunnelSparks)
}

func (d *Device) triangleList(first, vertices int) {
	gl.DrawArrays(gl.TRIANGLES, int32(first), int32(vertices))
	d.count(vertices)
}
