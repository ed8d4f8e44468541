package quirk

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/jpeg"
	"slices"

	"portalscope/world/dat"
	"portalscope/world/sample/internal/geom"
	"portalscope/world/sample/internal/paint"
	"portalscope/world/sample/internal/store"
)

// pictures returns a material in each of the game's pixel formats, with each mix of flags, and with two images.
func (w *World) pictures() (shown []geom.Material) {
	crate, palette := paint.Crate(), w.woodPalette()
	show := func(flags dat.SurfaceFlags, texture dat.ID) {
		surface := dat.Surface{Flags: flags, Texture: texture, Color: 0xFFC08040, Diffuse: 1}
		if flags&dat.SurfaceTranslucent != 0 {
			surface.Translucency = 0.4
		}
		shown = append(shown, w.Store.Material(surface))
	}
	for _, format := range []dat.PixelFormat{
		dat.FormatA8R8G8B8, dat.FormatR8G8B8, dat.FormatR5G6B5, dat.FormatA4R4G4B4, dat.FormatA8, dat.FormatP8, dat.FormatIndex16,
		dat.FormatDXT1, dat.FormatDXT3, dat.FormatDXT5, dat.FormatJPEG,
	} {
		show(dat.SurfaceImage, w.texture(w.image(encode(crate, format, palette))))
	}
	show(dat.SurfaceImage, w.texture(w.image(&dat.RenderSurface{Format: dat.FormatJPEG, Data: progressiveChecks()})))

	plain := w.image(encode(crate, dat.FormatDXT1, 0))
	sharp := encode(crate, dat.FormatA8R8G8B8, 0)
	sharp.ID, w.sharp = w.Store.NewID(store.RenderSurface), append(w.sharp, sharp)
	show(dat.SurfaceImage, w.texture(sharp.ID, plain))
	show(dat.SurfaceImage, w.texture(w.image(encode(crate, dat.FormatDXT1, 0)), plain))

	both := w.texture(w.image(encode(crate, dat.FormatIndex16, palette))) // with and without clipping
	for _, base := range []dat.SurfaceFlags{dat.SurfaceImage, dat.SurfaceClipMap} {
		const translucent, alpha, additive = dat.SurfaceTranslucent, dat.SurfaceAlpha, dat.SurfaceAdditive
		for _, blend := range []dat.SurfaceFlags{0, translucent, alpha, dat.SurfaceInvAlpha, additive, alpha | additive, translucent | alpha | additive} {
			show(base|blend, both)
		}
	}
	show(dat.SurfaceSolid, 0)
	show(dat.SurfaceSolid|dat.SurfaceTranslucent, 0)
	return shown
}

func (w *World) image(picture *dat.RenderSurface) dat.ID {
	picture.ID = w.Store.NewID(store.RenderSurface)
	w.Store.Add(picture)
	return picture.ID
}

func (w *World) texture(images ...dat.ID) dat.ID {
	const flat = 2
	texture := &dat.SurfaceTexture{ID: w.Store.NewID(store.SurfaceTexture), Kind: flat, Images: images}
	w.Store.Add(texture)
	return texture.ID
}

// woodPalette runs from black to orange, over and over.
func (w *World) woodPalette() dat.ID {
	palette := &dat.Palette{ID: w.Store.NewID(store.Palette), Colors: make([]dat.Color, paint.PaletteSize)}
	for i := range palette.Colors {
		red := dat.Color(i % 256)
		palette.Colors[i] = red<<16 | red*3/4<<8 | red/2
	}
	w.Store.Add(palette)
	return palette.ID
}

func (w *World) opaquePalettes() {
	for _, palette := range all[*dat.Palette](w) {
		for i := range palette.Colors {
			palette.Colors[i] |= 0xFF000000
		}
	}
}

// encode stores a picture in a format. An indexed one goes by red, and its darkest pixels are a clip map's holes.
func encode(img *paint.Image, format dat.PixelFormat, palette dat.ID) *dat.RenderSurface {
	r := &dat.RenderSurface{Width: uint32(img.Width), Height: uint32(img.Height), Format: format}
	switch format {
	case dat.FormatDXT1:
		r.Data = img.DXT1()
	case dat.FormatDXT5:
		r.Data = img.DXT5()
	case dat.FormatDXT3:
		for block := range slices.Chunk(img.DXT5(), 16) {
			r.Data = append(append(r.Data, bytes.Repeat([]byte{0xFF}, 8)...), block[8:]...)
		}
	case dat.FormatJPEG:
		r.Width, r.Height, r.Data = 0, 0, baselineJPEG(img)
	default:
		for bgra := range slices.Chunk(img.BGRA(), 4) {
			r.Data = appendPixel(r.Data, bgra, format)
		}
	}
	if format.Indexed() {
		r.Palette = palette
	}
	return r
}

func appendPixel(data, bgra []byte, format dat.PixelFormat) []byte {
	const dark = 110
	b, g, r, a := uint16(bgra[0]), uint16(bgra[1]), uint16(bgra[2]), uint16(bgra[3])
	switch format {
	case dat.FormatR8G8B8:
		return append(data, bgra[:3]...)
	case dat.FormatA8, dat.FormatP8:
		return append(data, bgra[2])
	case dat.FormatR5G6B5:
		return binary.LittleEndian.AppendUint16(data, r>>3<<11|g>>2<<5|b>>3)
	case dat.FormatA4R4G4B4:
		return binary.LittleEndian.AppendUint16(data, a>>4<<12|r>>4<<8|g>>4<<4|b>>4)
	case dat.FormatIndex16:
		if r < dark {
			return append(data, 0, 0)
		}
		return binary.LittleEndian.AppendUint16(data, paint.PaletteSize-256+r)
	}
	return append(data, bgra...)
}

func baselineJPEG(img *paint.Image) []byte {
	photo := image.NewRGBA(image.Rect(0, 0, img.Width, img.Height))
	for i, bgra := 0, img.BGRA(); i < len(bgra); i += 4 {
		copy(photo.Pix[i:], []byte{bgra[i+2], bgra[i+1], bgra[i], 0xFF})
	}
	var out bytes.Buffer
	_ = jpeg.Encode(&out, photo, nil) // fails only for a huge picture
	return out.Bytes()
}

// progressiveChecks is a grey chessboard of 5 by 5 blocks as a progressive JPEG, which Go has no encoder for.
// One scan has each block's mean, and a second says that there is no more to it.
func progressiveChecks() []byte {
	const side, blocks, contrast = 40, 25, 64
	out := []byte{0xFF, 0xD8}
	segment := func(marker byte, parts ...[]byte) {
		body := slices.Concat(parts...)
		out = append(binary.BigEndian.AppendUint16(append(out, 0xFF, marker), uint16(len(body)+2)), body...)
	}
	scan := func(from, to byte, b bits) {
		segment(0xDA, []byte{1, 1, 0, from, to, 0})
		b.put(0x7F, 7-(b.count+7)%8)
		out = append(out, bytes.ReplaceAll(b.data, []byte{0xFF}, []byte{0xFF, 0})...)
	}
	segment(0xDB, []byte{0}, bytes.Repeat([]byte{8}, 64))
	segment(0xC2, []byte{8, 0, side, 0, side, 1, 1, 0x11, 0})
	segment(0xC4, []byte{0x00, 1}, make([]byte, 15), []byte{7}) // the one code, 0: seven bits of a step follow
	segment(0xC4, []byte{0x10, 1}, make([]byte, 15), []byte{0}) // the one code, 0: the block ends
	var means, rest bits
	for i := range blocks {
		means.put([]uint{contrast, 127 - contrast}[i%2], 8) // up, then down
		rest.put(0, 1)
	}
	scan(0, 0, means)
	scan(1, 63, rest)
	return append(out, 0xFF, 0xD9)
}

// bits is a stream with the highest bit of each byte first.
type bits struct {
	data  []byte
	count int
}

// put appends the low bits of a value.
func (b *bits) put(value uint, width int) {
	for i := width - 1; i >= 0; i-- {
		if b.count%8 == 0 {
			b.data = append(b.data, 0)
		}
		b.data[b.count/8] |= byte(value>>i&1) << (7 - b.count%8)
		b.count++
	}
}
