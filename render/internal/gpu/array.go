package gpu

import (
	"slices"

	"github.com/go-gl/gl/v4.1-core/gl"

	"portalscope/render/internal/asset"
	"portalscope/render/internal/texture"
)

// OpenGL 4.1 cannot grow a texture array, so each new array of a shape is twice the last, within these bounds.
const (
	firstArrayBytes = 4 << 20
	maxArrayBytes   = 32 << 20
	firstLayers     = 64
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
	a := &array{name: d.create(gl.GenTextures), shape: shape, layers: layers}
	format := formats[shape.Format]
	gl.BindTexture(gl.TEXTURE_2D_ARRAY, a.name)
	for n := range shape.Levels() {
		level := shape.Level(n)
		w, h := int32(level.Width), int32(level.Height)
		if shape.Format.Compressed() {
			gl.CompressedTexImage3D(gl.TEXTURE_2D_ARRAY, int32(n), format.internal, w, h, int32(layers), 0, int32(layers*level.Bytes()), nil)
		} else {
			gl.TexImage3D(gl.TEXTURE_2D_ARRAY, int32(n), int32(format.internal), w, h, int32(layers), 0, format.external, gl.UNSIGNED_BYTE, nil)
		}
	}
	d.arrays[a.name] = a
	d.bytes += layers * shape.ChainBytes()
	return a.name
}

func (d *Device) freeArray(a *array) {
	d.bytes -= a.layers * a.shape.ChainBytes()
	delete(d.arrays, a.name)
	d.destroy(gl.DeleteTextures, &a.name)
}

// NewLayer finds room in the oldest array of that shape that has any.
func (d *Device) NewLayer(shape texture.Shape) asset.Layer {
	arrays := d.shared[shape]
	i := slices.IndexFunc(arrays, func(a *array) bool { return len(a.free) > 0 })
	if i < 0 {
		i = len(arrays)
		size, doublings := shape.ChainBytes(), min(i, 8)
		layers := max(min(min(firstArrayBytes<<doublings, maxArrayBytes)/size, firstLayers<<doublings, maxLayers), 1)
		a := d.arrays[d.NewArray(shape, layers)]
		for layer := layers - 1; layer >= 0; layer-- {
			a.free = append(a.free, layer)
		}
		arrays = append(arrays, a)
		d.shared[shape] = arrays
	}
	a := arrays[i]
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
	format := formats[img.Format]
	gl.BindTexture(gl.TEXTURE_2D_ARRAY, l.Array)
	gl.PixelStorei(gl.UNPACK_ALIGNMENT, 1)
	gl.PixelStorei(gl.UNPACK_ROW_LENGTH, 0)
	defer gl.PixelStorei(gl.UNPACK_ALIGNMENT, 4)
	for n, data := range img.Mips {
		if from >= len(data) {
			from -= len(data)
			continue
		}
		level := img.Level(n)
		bandRows, bandBytes := level.Band()
		size := min(len(data)-from, max((budget-sent)/bandBytes, 1)*bandBytes)
		top := from / bandBytes * bandRows
		rows := min(size/bandBytes*bandRows, level.Height-top)
		if img.Format.Compressed() {
			gl.CompressedTexSubImage3D(gl.TEXTURE_2D_ARRAY, int32(n), 0, int32(top), int32(l.Index),
				int32(level.Width), int32(rows), 1, format.internal, int32(size), pointer(data[from:]))
		} else {
			gl.TexSubImage3D(gl.TEXTURE_2D_ARRAY, int32(n), 0, int32(top), int32(l.Index),
				int32(level.Width), int32(rows), 1, format.external, gl.UNSIGNED_BYTE, pointer(data[from:]))
		}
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
