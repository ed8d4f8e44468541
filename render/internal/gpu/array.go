package gpu

import (
	"slices"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"portalscope/render/internal/asset"
	"portalscope/render/internal/texture"
)

// A shared array starts small and doubles up to these limits; then its shape gets another.
const (
	firstArrayBytes = 1 << 20
	firstLayers     = 16
	maxArrayBytes   = 64 << 20
	maxLayers       = 2048 // what every OpenGL 4.1 driver allows
)

type array struct {
	name   uint32
	shape  texture.Shape
	layers int
	free   []int
}

var formats = [...]struct{ internal, external uint32 }{
	texture.RGBA: {gl.RGBA8, gl.RGBA},
	texture.Grey: {gl.R8, gl.RED},
	texture.DXT1: {internal: gl.COMPRESSED_RGBA_S3TC_DXT1_EXT},
	texture.DXT3: {internal: gl.COMPRESSED_RGBA_S3TC_DXT3_EXT},
	texture.DXT5: {internal: gl.COMPRESSED_RGBA_S3TC_DXT5_EXT},
}

// NewArray makes a texture array with all its mipmaps.
func (d *Device) NewArray(shape texture.Shape, layers int) uint32 {
	a := &array{name: d.create(gl.GenTextures), shape: shape}
	d.arrays[a.name] = a
	d.allocate(a, layers)
	return a.name
}

// allocate gives an array new storage, in which the layers that it gains are free.
func (d *Device) allocate(a *array, layers int) {
	format := formats[a.shape.Format]
	gl.BindTexture(gl.TEXTURE_2D_ARRAY, a.name)
	for n := range a.shape.Levels() {
		level := a.shape.Level(n)
		w, h := int32(level.Width), int32(level.Height)
		if a.shape.Format.Compressed() {
			gl.CompressedTexImage3D(gl.TEXTURE_2D_ARRAY, int32(n), format.internal, w, h, int32(layers), 0, int32(layers*level.Bytes()), nil)
		} else {
			gl.TexImage3D(gl.TEXTURE_2D_ARRAY, int32(n), int32(format.internal), w, h, int32(layers), 0, format.external, gl.UNSIGNED_BYTE, nil)
		}
	}
	for layer := layers - 1; layer >= a.layers; layer-- {
		a.free = append(a.free, layer)
	}
	d.bytes, a.layers = d.bytes+(layers-a.layers)*a.shape.ChainBytes(), layers
}

// grow keeps an array's name and texels. OpenGL 4.1 cannot copy between compressed textures, so they go by way of a buffer.
func (d *Device) grow(a *array, layers int) {
	format, old, buffer := formats[a.shape.Format], a.layers, d.create(gl.GenBuffers)
	defer d.destroy(gl.DeleteBuffers, &buffer)
	defer packTightly()()
	gl.BindTexture(gl.TEXTURE_2D_ARRAY, a.name)
	gl.BindBuffer(gl.PIXEL_PACK_BUFFER, buffer)
	gl.BufferData(gl.PIXEL_PACK_BUFFER, minOffset+old*a.shape.ChainBytes(), nil, gl.STREAM_COPY)
	for n, at := 0, minOffset; n < a.shape.Levels(); n, at = n+1, at+old*a.shape.Level(n).Bytes() {
		if a.shape.Format.Compressed() {
			gl.GetCompressedTexImage(gl.TEXTURE_2D_ARRAY, int32(n), offset(at))
		} else {
			gl.GetTexImage(gl.TEXTURE_2D_ARRAY, int32(n), format.external, gl.UNSIGNED_BYTE, offset(at))
		}
	}
	gl.BindBuffer(gl.PIXEL_PACK_BUFFER, 0)
	d.allocate(a, layers)
	gl.BindBuffer(gl.PIXEL_UNPACK_BUFFER, buffer)
	for n, at := 0, minOffset; n < a.shape.Levels(); n, at = n+1, at+old*a.shape.Level(n).Bytes() {
		write(a.shape.Level(n), n, 0, 0, old, offset(at))
	}
	gl.BindBuffer(gl.PIXEL_UNPACK_BUFFER, 0)
}

// write fills a block of the bound array: the given shape, from row top, in count layers from first.
func write(block texture.Shape, level, top, first, count int, data unsafe.Pointer) {
	format, w, h := formats[block.Format], int32(block.Width), int32(block.Height)
	if block.Format.Compressed() {
		gl.CompressedTexSubImage3D(gl.TEXTURE_2D_ARRAY, int32(level), 0, int32(top), int32(first), w, h, int32(count), format.internal, int32(count*block.Bytes()), data)
	} else {
		gl.TexSubImage3D(gl.TEXTURE_2D_ARRAY, int32(level), 0, int32(top), int32(first), w, h, int32(count), format.external, gl.UNSIGNED_BYTE, data)
	}
}

// packTightly says that rows have no padding, until restore is called.
func packTightly() (restore func()) {
	gl.PixelStorei(gl.UNPACK_ROW_LENGTH, 0)
	gl.PixelStorei(gl.UNPACK_ALIGNMENT, 1)
	gl.PixelStorei(gl.PACK_ALIGNMENT, 1)
	return func() {
		gl.PixelStorei(gl.UNPACK_ALIGNMENT, 4)
		gl.PixelStorei(gl.PACK_ALIGNMENT, 4)
	}
}

func (d *Device) freeArray(a *array) {
	d.bytes -= a.layers * a.shape.ChainBytes()
	delete(d.arrays, a.name)
	d.destroy(gl.DeleteTextures, &a.name)
}

// NewLayer finds room in the oldest array of that shape that has or can make any.
func (d *Device) NewLayer(shape texture.Shape) asset.Layer {
	most := max(min(maxArrayBytes/shape.ChainBytes(), maxLayers), 1)
	i := slices.IndexFunc(d.shared[shape], func(a *array) bool { return len(a.free) > 0 || a.layers < most })
	if i < 0 {
		name := d.NewArray(shape, max(min(firstArrayBytes/shape.ChainBytes(), firstLayers), 1))
		i, d.shared[shape] = len(d.shared[shape]), append(d.shared[shape], d.arrays[name])
	}
	a := d.shared[shape][i]
	if len(a.free) == 0 {
		d.grow(a, min(2*a.layers, most))
	}
	layer := a.free[len(a.free)-1]
	a.free = a.free[:len(a.free)-1]
	return asset.Layer{Array: a.name, Index: layer}
}

// FreeLayer gives a layer back, and deletes its array when that was the last in use.
func (d *Device) FreeLayer(l asset.Layer) {
	a := d.arrays[l.Array]
	if a.free = append(a.free, l.Index); len(a.free) == a.layers {
		d.shared[a.shape] = slices.DeleteFunc(d.shared[a.shape], func(other *array) bool { return other == a })
		d.freeArray(a)
	}
}

// WriteLayer sends the next rows of a texture, level after level.
func (d *Device) WriteLayer(l asset.Layer, img *texture.Image, from, budget int) (sent int) {
	gl.BindTexture(gl.TEXTURE_2D_ARRAY, l.Array)
	defer packTightly()()
	for n, data := range img.Mips {
		if from >= len(data) {
			from -= len(data)
			continue
		}
		level := img.Level(n)
		bandRows, bandBytes := level.Band()
		size := min(len(data)-from, max((budget-sent)/bandBytes, 1)*bandBytes)
		top := from / bandBytes * bandRows
		level.Height = min(size/bandBytes*bandRows, level.Height-top)
		write(level, n, top, l.Index, 1, pointer(data[from:]))
		if sent += size; from+size < len(data) || sent >= budget {
			break
		}
		from = 0
	}
	return sent
}

// Filter says how textures are smoothed.
type Filter uint8

// The filters, cheapest first.
const (
	Bilinear Filter = 1 + iota
	Trilinear
	Anisotropic
)

func (d *Device) setFilter(f Filter) {
	if f == d.filter {
		return
	}
	d.filter = f
	minify, anisotropy := int32(gl.LINEAR_MIPMAP_LINEAR), float32(1)
	switch f {
	case Bilinear:
		minify = gl.LINEAR_MIPMAP_NEAREST
	case Anisotropic:
		anisotropy = min(d.maxAnisotropy, 8)
	}
	for _, sampler := range d.samplers {
		gl.SamplerParameteri(sampler, gl.TEXTURE_MIN_FILTER, minify)
		gl.SamplerParameteri(sampler, gl.TEXTURE_MAG_FILTER, gl.LINEAR)
		if d.maxAnisotropy >= 1 {
			gl.SamplerParameterf(sampler, gl.TEXTURE_MAX_ANISOTROPY, anisotropy)
		}
	}
}
