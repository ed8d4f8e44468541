package dat

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
)

// clipMapHoles is how many palette indices, from 0, are transparent in a clip map.
const clipMapHoles = 8

// channel is a run of bits in a little-endian pixel.
type channel struct{ shift, bits uint8 }

// pixelLayout is how a format is stored. Those without channels have a decoder of their own.
type pixelLayout struct {
	name       string
	size       int // bytes in a pixel, or in a 4x4 block
	r, g, b, a channel
}

var pixelLayouts = map[PixelFormat]pixelLayout{
	FormatR8G8B8:         {"R8G8B8", 3, channel{16, 8}, channel{8, 8}, channel{0, 8}, channel{}},
	FormatA8R8G8B8:       {"A8R8G8B8", 4, channel{16, 8}, channel{8, 8}, channel{0, 8}, channel{24, 8}},
	FormatX8R8G8B8:       {"X8R8G8B8", 4, channel{16, 8}, channel{8, 8}, channel{0, 8}, channel{}},
	FormatR5G6B5:         {"R5G6B5", 2, channel{11, 5}, channel{5, 6}, channel{0, 5}, channel{}},
	FormatX1R5G5B5:       {"X1R5G5B5", 2, channel{10, 5}, channel{5, 5}, channel{0, 5}, channel{}},
	FormatA1R5G5B5:       {"A1R5G5B5", 2, channel{10, 5}, channel{5, 5}, channel{0, 5}, channel{15, 1}},
	FormatA4R4G4B4:       {"A4R4G4B4", 2, channel{8, 4}, channel{4, 4}, channel{0, 4}, channel{12, 4}},
	FormatX4R4G4B4:       {"X4R4G4B4", 2, channel{8, 4}, channel{4, 4}, channel{0, 4}, channel{}},
	FormatA2B10G10R10:    {"A2B10G10R10", 4, channel{2, 8}, channel{12, 8}, channel{22, 8}, channel{30, 2}},
	FormatA2R10G10B10:    {"A2R10G10B10", 4, channel{22, 8}, channel{12, 8}, channel{2, 8}, channel{30, 2}},
	FormatA8B8G8R8:       {"A8B8G8R8", 4, channel{0, 8}, channel{8, 8}, channel{16, 8}, channel{24, 8}},
	FormatX8B8G8R8:       {"X8B8G8R8", 4, channel{0, 8}, channel{8, 8}, channel{16, 8}, channel{}},
	FormatLandscapeRGB:   {"CUSTOM_LSCAPE_R8G8B8", 3, channel{0, 8}, channel{8, 8}, channel{16, 8}, channel{}},
	FormatA8:             {"A8", 1, channel{0, 8}, channel{0, 8}, channel{0, 8}, channel{}},
	FormatLandscapeAlpha: {"CUSTOM_LSCAPE_ALPHA", 1, channel{0, 8}, channel{0, 8}, channel{0, 8}, channel{}},
	FormatP8:             {name: "P8", size: 1},
	FormatIndex16:        {name: "INDEX16", size: 2},
	FormatJPEG:           {name: "CUSTOM_RAW_JPEG"},
	FormatDXT1:           {name: "DXT1", size: 8},
	FormatDXT3:           {name: "DXT3", size: 16},
	FormatDXT5:           {name: "DXT5", size: 16},
}

func (f PixelFormat) String() string {
	if layout, ok := pixelLayouts[f]; ok {
		return layout.name
	}
	return fmt.Sprint(uint32(f))
}

// MarshalText writes the format's name.
func (f PixelFormat) MarshalText() ([]byte, error) { return []byte(f.String()), nil }

func (f PixelFormat) blockCompressed() bool {
	return f == FormatDXT1 || f == FormatDXT3 || f == FormatDXT5
}

// Pixels decodes the picture, top row first. The formats that hold only alpha come out
// as opaque grey. Indexed formats use palette, and with clipMap their first indices are holes.
func (r *RenderSurface) Pixels(palette []Color, clipMap bool) (*image.NRGBA, error) {
	img, err := r.pixels(palette, clipMap)
	if err != nil {
		return nil, fmt.Errorf("RenderSurface %v: %w", r.ID, err)
	}
	return img, nil
}

func (r *RenderSurface) pixels(palette []Color, clipMap bool) (*image.NRGBA, error) {
	if r.Format == FormatJPEG {
		return decodeJPEG(r.Data)
	}
	layout, ok := pixelLayouts[r.Format]
	if !ok {
		return nil, fmt.Errorf("unknown pixel format %v", r.Format)
	}
	width, height := int(r.Width), int(r.Height)
	if err := checkImageSize(width, height); err != nil {
		return nil, err
	}
	data, need := r.Data, width*height*layout.size
	if r.Format.blockCompressed() {
		blocks := (width + 3) / 4 * ((height + 3) / 4) * layout.size
		// The game counts whole pixels, not whole blocks, so a tiny picture may lack part of its block.
		if need /= 16; len(data) >= need && len(data) < blocks {
			data = append(bytes.Clone(data), make([]byte, blocks-len(data))...)
		}
	}
	if len(data) < need {
		return nil, fmt.Errorf("%dx%d pixels of %v need %d bytes, and it has %d", width, height, r.Format, need, len(data))
	}
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	switch {
	case r.Format.Indexed():
		return img, lookUpColors(img.Pix, data, layout.size, palette, clipMap)
	case r.Format.blockCompressed():
		decodeBlocks(img, data, r.Format)
	default:
		layout.unpack(img.Pix, data)
	}
	return img, nil
}

func checkImageSize(width, height int) error {
	if min(width, height) < 1 || max(width, height) > maxImageSide {
		return fmt.Errorf("it is %dx%d pixels, and a side must be from 1 to %d", width, height, maxImageSide)
	}
	return nil
}

// levels maps a channel's values to 8 bits. A channel that is not stored is full.
func (ch channel) levels() (table [256]uint8, mask uint32) {
	mask = 1<<ch.bits - 1
	if mask == 0 {
		table[0] = 0xFF
		return table, mask
	}
	for v := range mask + 1 {
		table[v] = uint8((v*0xFF + mask/2) / mask)
	}
	return table, mask
}

func (l pixelLayout) unpack(pix, data []byte) {
	red, redMask := l.r.levels()
	green, greenMask := l.g.levels()
	blue, blueMask := l.b.levels()
	alpha, alphaMask := l.a.levels()
	for ; len(pix) >= 4; pix, data = pix[4:], data[l.size:] {
		var v uint32 // the masks drop what belongs to the next pixel
		if len(data) >= 4 {
			v = le.Uint32(data)
		} else {
			var tail [4]byte
			copy(tail[:], data)
			v = le.Uint32(tail[:])
		}
		pix[0] = red[uint8(v>>(l.r.shift&31)&redMask)]
		pix[1] = green[uint8(v>>(l.g.shift&31)&greenMask)]
		pix[2] = blue[uint8(v>>(l.b.shift&31)&blueMask)]
		pix[3] = alpha[uint8(v>>(l.a.shift&31)&alphaMask)]
	}
}

func lookUpColors(pix, data []byte, size int, palette []Color, clipMap bool) error {
	for ; len(pix) >= 4; pix, data = pix[4:], data[size:] {
		index := int(data[0])
		if size == 2 {
			index |= int(data[1]) << 8
		}
		if index >= len(palette) {
			return fmt.Errorf("it uses colour %d of a palette of %d", index, len(palette))
		}
		if !clipMap || index >= clipMapHoles {
			setPixel(pix, palette[index].NRGBA())
		}
	}
	return nil
}

func setPixel(pix []byte, c color.NRGBA) { pix[3], pix[2], pix[1], pix[0] = c.A, c.B, c.G, c.R }

func decodeJPEG(data []byte) (*image.NRGBA, error) {
	config, err := jpeg.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	if err := checkImageSize(config.Width, config.Height); err != nil {
		return nil, err
	}
	photo, err := jpeg.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	opaque := image.NewRGBA(photo.Bounds()) // draw is fast only into RGBA; without alpha they are the same
	draw.Draw(opaque, opaque.Rect, photo, image.Point{}, draw.Src)
	return (*image.NRGBA)(opaque), nil
}
