// Package gpu makes every OpenGL call of the renderer. All of it must run on the one
// thread whose context is current; nothing here is freed by the garbage collector.
package gpu

import (
	"fmt"
	"strings"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"portalscope/render/internal/asset"
	"portalscope/render/internal/mesh"
	"portalscope/render/internal/texture"
	"portalscope/world/zone"
)

// Device owns the GL objects of one renderer.
type Device struct {
	Zones *zone.Log // told of each pass; it may be nil

	name           string
	dxt, software  bool
	maxAnisotropy  float32
	maxSize        int32
	maxSamples     int32
	objects, bytes int

	programs map[variant]*program
	target   target
	samplers [2]uint32 // clamping, repeating
	filter   Filter
	meshes   map[asset.MeshHandle]storedMesh
	arrays   map[uint32]*array
	shared   map[texture.Shape][]*array
	patches  patchPool
	clouds   uint32

	uniforms, instances, materials, flats stream
	materialTexture, flatVAO, emptyVAO    uint32

	painter
}

type storedMesh struct {
	buffer  uint32
	indices int // their offset in the buffer, after the vertices
	bytes   int
}

// stream is a buffer that is filled anew each frame.
type stream struct {
	buffer uint32
	bytes  int
}

// New sets up a device in the current context, which must be OpenGL 4.1 core or later.
func New() (*Device, error) {
	if err := gl.Init(); err != nil {
		return nil, fmt.Errorf("OpenGL 4.1 is not available: %w", err)
	}
	name := gl.GetString(gl.RENDERER)
	if name == nil {
		return nil, fmt.Errorf("this thread has no current OpenGL context")
	}
	d := &Device{
		name: gl.GoStr(name), programs: map[variant]*program{}, meshes: map[asset.MeshHandle]storedMesh{},
		arrays: map[uint32]*array{}, shared: map[texture.Shape][]*array{},
	}
	d.block = make([]frameBlock, 1)
	d.software = isSoftware(d.name)
	d.readLimits()
	if err := d.compile(); err != nil {
		d.Close()
		return nil, err
	}
	for _, s := range d.streams() {
		s.buffer = d.create(gl.GenBuffers)
	}
	d.materialTexture, d.emptyVAO, d.flatVAO = d.create(gl.GenTextures), d.create(gl.GenVertexArrays), d.create(gl.GenVertexArrays)
	gl.BindVertexArray(d.emptyVAO) // a name becomes an object when it is first bound
	gl.BindVertexArray(d.flatVAO)
	gl.BindBuffer(gl.ARRAY_BUFFER, d.flats.buffer)
	enableAttributes(2)
	gl.VertexAttribPointerWithOffset(0, 3, gl.FLOAT, false, sizeOf[FlatVertex](), 0)
	gl.VertexAttribPointerWithOffset(1, 4, gl.UNSIGNED_BYTE, true, sizeOf[FlatVertex](), unsafe.Offsetof(FlatVertex{}.Color))
	gl.BindVertexArray(0)
	for i, wrap := range []int32{gl.CLAMP_TO_EDGE, gl.REPEAT} {
		d.samplers[i] = d.create(gl.GenSamplers)
		gl.SamplerParameteri(d.samplers[i], gl.TEXTURE_WRAP_S, wrap)
		gl.SamplerParameteri(d.samplers[i], gl.TEXTURE_WRAP_T, wrap)
	}
	d.patches.open(d)
	d.target.open(d)
	if err := d.Refusal(); err != nil {
		d.Close()
		return nil, err
	}
	clouds := texture.Clouds()
	d.clouds = d.NewArray(clouds.Shape, 1)
	d.WriteLayer(asset.Layer{Array: d.clouds}, clouds, 0, clouds.ChainBytes())
	return d, nil
}

func (d *Device) streams() []*stream {
	return []*stream{&d.uniforms, &d.instances, &d.materials, &d.flats}
}

func (d *Device) readLimits() {
	gl.GetIntegerv(gl.MAX_RENDERBUFFER_SIZE, &d.maxSize)
	gl.GetIntegerv(gl.MAX_SAMPLES, &d.maxSamples)
	var count int32
	gl.GetIntegerv(gl.NUM_EXTENSIONS, &count)
	for i := range uint32(count) {
		switch gl.GoStr(gl.GetStringi(gl.EXTENSIONS, i)) {
		case "GL_EXT_texture_compression_s3tc":
			d.dxt = true
		case "GL_EXT_texture_filter_anisotropic", "GL_ARB_texture_filter_anisotropic":
			gl.GetFloatv(gl.MAX_TEXTURE_MAX_ANISOTROPY, &d.maxAnisotropy)
		}
	}
}

// Name is what the driver calls itself.
func (d *Device) Name() string { return d.name }

// Description is the driver's name, maker and version.
func (d *Device) Description() string {
	return fmt.Sprintf("%s, by %s, with OpenGL %s", d.name, gl.GoStr(gl.GetString(gl.VENDOR)), gl.GoStr(gl.GetString(gl.VERSION)))
}

// TakeError returns the first of the errors that the driver has noted since the last call.
func (d *Device) TakeError() (err error) {
	const kinds = 8 // a lost context would give errors for ever
	for range kinds {
		if code := gl.GetError(); code != gl.NO_ERROR && err == nil {
			err = fmt.Errorf("the graphics driver reports error 0x%04X", code)
		}
	}
	return err
}

// Software reports whether the driver draws on the CPU.
func (d *Device) Software() bool { return d.software }

func isSoftware(driver string) bool {
	name := strings.ToLower(driver)
	return strings.Contains(name, "llvmpipe") || strings.Contains(name, "softpipe") || strings.Contains(name, "software")
}

// ReadsDXT reports whether compressed textures can stay compressed.
func (d *Device) ReadsDXT() bool { return d.dxt }

// Usage is the number of live GL objects and the bytes asked for them.
func (d *Device) Usage() (objects, bytes int) { return d.objects, d.bytes }

func (d *Device) create(gen func(int32, *uint32)) uint32 {
	var name uint32
	gen(1, &name)
	d.objects++
	return name
}

func (d *Device) destroy(del func(int32, *uint32), name *uint32) {
	if *name != 0 {
		doomed := *name
		del(1, &doomed)
		*name = 0
		d.objects--
	}
}

// Close frees every GL object.
func (d *Device) Close() {
	for h := range d.meshes {
		d.FreeMesh(h)
	}
	for _, a := range d.arrays {
		d.freeArray(a)
	}
	for v, p := range d.programs {
		gl.DeleteProgram(p.name)
		delete(d.programs, v)
		d.objects--
	}
	for _, s := range d.streams() {
		d.destroy(gl.DeleteBuffers, &s.buffer)
	}
	for i := range d.samplers {
		d.destroy(gl.DeleteSamplers, &d.samplers[i])
	}
	d.destroy(gl.DeleteTextures, &d.materialTexture)
	d.destroy(gl.DeleteVertexArrays, &d.flatVAO)
	d.destroy(gl.DeleteVertexArrays, &d.emptyVAO)
	d.patches.close(d)
	d.target.close(d)
	d.bytes = 0
}

func sizeOf[T any]() int32 { return int32(unsafe.Sizeof(*new(T))) }

func asBytes[T any](values []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*int(sizeOf[T]()))
}

func pointer(data []byte) unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(data)) }

// minOffset is the least offset into a buffer that may be passed as a pointer, as some GL calls
// want: Go ends the program if it finds a smaller one on a stack that it is moving.
const minOffset = 4096

func offset(bytes int) unsafe.Pointer {
	return gl.PtrOffset(bytes) //nolint:staticcheck // these calls have no variant that takes a number
}

// fill replaces the stream's storage, so that it never waits for the last frame's draws.
func (d *Device) fill(s *stream, target uint32, data []byte) {
	gl.BindBuffer(target, s.buffer)
	if len(data) > 0 {
		gl.BufferData(target, len(data), pointer(data), gl.STREAM_DRAW)
		d.bytes, s.bytes = d.bytes+len(data)-s.bytes, len(data)
	}
}

func enableAttributes(count uint32) {
	for i := range count {
		gl.EnableVertexAttribArray(i)
	}
}

// The attributes of a mesh: those of its vertices, then four of each instance.
const (
	firstInstanceAttribute = 4
	meshAttributes         = 8
)

// NewMesh reserves one buffer for a mesh's vertices and indices.
func (d *Device) NewMesh(m *mesh.Mesh) asset.MeshHandle {
	vao := d.create(gl.GenVertexArrays)
	stored := storedMesh{buffer: d.create(gl.GenBuffers), indices: max(len(asBytes(m.Vertices)), minOffset)}
	stored.bytes = stored.indices + len(asBytes(m.Indices))
	gl.BindVertexArray(vao)
	gl.BindBuffer(gl.ARRAY_BUFFER, stored.buffer)
	gl.BindBuffer(gl.ELEMENT_ARRAY_BUFFER, stored.buffer)
	gl.BufferData(gl.ARRAY_BUFFER, stored.bytes, nil, gl.STATIC_DRAW)
	enableAttributes(meshAttributes)
	var v mesh.Vertex
	stride := sizeOf[mesh.Vertex]()
	gl.VertexAttribPointerWithOffset(0, 3, gl.FLOAT, false, stride, 0)
	gl.VertexAttribPointerWithOffset(1, 4, gl.BYTE, true, stride, unsafe.Offsetof(v.Normal))
	gl.VertexAttribIPointerWithOffset(2, 4, gl.UNSIGNED_BYTE, stride, unsafe.Offsetof(v.Normal))
	gl.VertexAttribPointerWithOffset(3, 2, gl.FLOAT, false, stride, unsafe.Offsetof(v.UV))
	for i := uint32(firstInstanceAttribute); i < meshAttributes; i++ {
		gl.VertexAttribDivisor(i, 1)
	}
	gl.BindVertexArray(0)
	d.meshes[asset.MeshHandle(vao)] = stored
	d.bytes += stored.bytes
	return asset.MeshHandle(vao)
}

// WriteMesh sends the next slice of a mesh.
func (d *Device) WriteMesh(h asset.MeshHandle, m *mesh.Mesh, from, budget int) int {
	stored := d.meshes[h]
	rest, at := asBytes(m.Vertices), 0
	if from >= len(rest) {
		rest, at, from = asBytes(m.Indices), stored.indices, from-len(rest)
	}
	rest = rest[from:]
	n := min(len(rest), max(budget, 1))
	gl.BindBuffer(gl.ARRAY_BUFFER, stored.buffer)
	gl.BufferSubData(gl.ARRAY_BUFFER, at+from, n, pointer(rest))
	return n
}

// FreeMesh deletes a mesh.
func (d *Device) FreeMesh(h asset.MeshHandle) {
	stored, vao := d.meshes[h], uint32(h)
	d.destroy(gl.DeleteVertexArrays, &vao)
	d.destroy(gl.DeleteBuffers, &stored.buffer)
	d.bytes -= stored.bytes
	delete(d.meshes, h)
}
