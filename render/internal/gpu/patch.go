package gpu

import (
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"portalscope/render/internal/ground"
)

const patchBytes = ground.Vertices * int(unsafe.Sizeof(ground.Vertex{}))

// patchPool keeps all terrain in one buffer, so that one call draws many landblocks.
type patchPool struct {
	vao, vertices, indices uint32
	capacity               int
	free                   []int
}

func (p *patchPool) open(d *Device) {
	p.vao, p.indices = d.create(gl.GenVertexArrays), d.create(gl.GenBuffers)
	gl.BindVertexArray(p.vao)
	gl.BindBuffer(gl.ELEMENT_ARRAY_BUFFER, p.indices)
	indices := asBytes(ground.Indices())
	gl.BufferData(gl.ELEMENT_ARRAY_BUFFER, len(indices), pointer(indices), gl.STATIC_DRAW)
	const defaultWindow = 21 * 21 // landblocks, with the margin before they are unloaded
	p.grow(d, defaultWindow)
}

func (p *patchPool) grow(d *Device, capacity int) {
	old := p.vertices
	p.vertices = d.create(gl.GenBuffers)
	gl.BindVertexArray(p.vao)
	gl.BindBuffer(gl.ARRAY_BUFFER, p.vertices)
	gl.BufferData(gl.ARRAY_BUFFER, capacity*patchBytes, nil, gl.STATIC_DRAW)
	if old != 0 {
		gl.BindBuffer(gl.COPY_READ_BUFFER, old)
		gl.CopyBufferSubData(gl.COPY_READ_BUFFER, gl.ARRAY_BUFFER, 0, 0, p.capacity*patchBytes)
		d.destroy(gl.DeleteBuffers, &old)
	}
	var v ground.Vertex
	stride := sizeOf[ground.Vertex]()
	enableAttributes(4)
	gl.VertexAttribIPointerWithOffset(0, 2, gl.UNSIGNED_SHORT, stride, 0)
	gl.VertexAttribPointerWithOffset(1, 1, gl.FLOAT, false, stride, unsafe.Offsetof(v.Z))
	gl.VertexAttribPointerWithOffset(2, 4, gl.BYTE, true, stride, unsafe.Offsetof(v.Normal))
	gl.VertexAttribIPointerWithOffset(3, 3, gl.UNSIGNED_INT, stride, unsafe.Offsetof(v.Corner))
	gl.BindVertexArray(0)
	for slot := capacity - 1; slot >= p.capacity; slot-- {
		p.free = append(p.free, slot)
	}
	d.bytes, p.capacity = d.bytes+(capacity-p.capacity)*patchBytes, capacity
}

func (p *patchPool) close(d *Device) {
	d.destroy(gl.DeleteVertexArrays, &p.vao)
	d.destroy(gl.DeleteBuffers, &p.vertices)
	d.destroy(gl.DeleteBuffers, &p.indices)
}

// NewPatch stores a landblock's terrain.
func (d *Device) NewPatch(patch *ground.Patch) (slot int) {
	p := &d.patches
	if len(p.free) == 0 {
		p.grow(d, 2*p.capacity)
	}
	slot, p.free = p.free[len(p.free)-1], p.free[:len(p.free)-1]
	gl.BindBuffer(gl.ARRAY_BUFFER, p.vertices)
	gl.BufferSubData(gl.ARRAY_BUFFER, slot*patchBytes, patchBytes, pointer(asBytes(patch.Vertices[:])))
	return slot
}

// FreePatch gives a slot back.
func (d *Device) FreePatch(slot int) { d.patches.free = append(d.patches.free, slot) }
