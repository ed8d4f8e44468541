// Package texture turns the game's pictures into what the GPU stores: a chain of
// mipmaps, still compressed where the source was. It uses no GL.
package texture

import (
	"image"
	"image/color"

	"golang.org/x/image/draw"

	"portalscope/world/dat"
)

// Format is a layout of texels.
type Format uint8

// The formats.
const (
	RGBA Format = iota
	Grey
	DXT1
	DXT3
	DXT5
)

// Compressed reports whether the format is made of 4x4 blocks.
func (f Format) Compressed() bool { return f >= DXT1 }

// Cutoff is the alpha below which a clip map of this format has a hole.
func (f Format) Cutoff() uint8 {
	if f.Compressed() {
		return 200
	}
	return 100
}

// Shape is what textures must have in common to share an array.
type Shape struct {
	Format        Format
	Width, Height int
}

// Level is the shape of the nth mipmap.
func (s Shape) Level(n int) Shape { return Shape{s.Format, max(s.Width>>n, 1), max(s.Height>>n, 1)} }

// Levels is the length of the chain down to one texel.
func (s Shape) Levels() int {
	n := 1
	for size := max(s.Width, s.Height); size > 1; size /= 2 {
		n++
	}
	return n
}

// Band is the smallest strip that can be uploaded: its height in texels and its bytes.
func (s Shape) Band() (rows, bytes int) {
	blocks := (s.Width + 3) / 4
	switch s.Format {
	case RGBA:
		return 1, 4 * s.Width
	case Grey:
		return 1, s.Width
	case DXT1:
		return 4, 8 * blocks
	default:
		return 4, 16 * blocks
	}
}

// Bytes is the size of the top level.
func (s Shape) Bytes() int {
	rows, bytes := s.Band()
	return (s.Height + rows - 1) / rows * bytes
}

// ChainBytes is the size of all levels.
func (s Shape) ChainBytes() int {
	total := 0
	for n := range s.Levels() {
		total += s.Level(n).Bytes()
	}
	return total
}

// Image is a texture ready to upload, top row first.
type Image struct {
	Shape
	Opaque bool     // no texel has any transparency
	Mips   [][]byte // largest first
}

// Options say how a picture is used.
type Options struct {
	Palette  []dat.Color // for an indexed picture
	ClipMap  bool
	Compress bool // the GPU reads DXT
}

// Prepare decodes a picture and makes its mipmaps, which the files never hold.
func Prepare(src *dat.RenderSurface, o Options) (*Image, error) {
	pixels, err := src.Pixels(o.Palette, o.ClipMap)
	if err != nil {
		return nil, err
	}
	format := RGBA
	if size := pixels.Rect.Size(); o.Compress && size.X%4 == 0 && size.Y%4 == 0 {
		format = map[dat.PixelFormat]Format{dat.FormatDXT1: DXT1, dat.FormatDXT3: DXT3, dat.FormatDXT5: DXT5}[src.Format]
	}
	img := chain(pixels, format, o.ClipMap)
	if format.Compressed() {
		img.Mips[0] = src.Data[:img.Bytes()]
	}
	return img, nil
}

// FromPixels makes the mipmaps of an uncompressed picture, which it may alter.
func FromPixels(pixels *image.NRGBA, format Format) *Image { return chain(pixels, format, false) }

// chain leaves the top level of a compressed format for the caller to fill.
func chain(pixels *image.NRGBA, format Format, clipMap bool) *Image {
	img := &Image{Shape: Shape{format, pixels.Rect.Dx(), pixels.Rect.Dy()}, Opaque: pixels.Opaque()}
	img.Mips = make([][]byte, img.Levels())
	clipMap = clipMap && !img.Opaque
	var solid float32
	if clipMap {
		solid = coverage(pixels, format.Cutoff())
		bleed(pixels)
	}
	for n := range img.Mips {
		level := pixels
		if n > 0 {
			pixels = halve(pixels, clipMap)
			// The last two levels have no shape left, and would draw a card seen edge on as a solid line.
			if level = pixels; clipMap && n < len(img.Mips)-2 {
				level = withCoverage(pixels, solid, format.Cutoff())
			}
		}
		switch {
		case format == RGBA:
			img.Mips[n] = level.Pix
		case format == Grey:
			img.Mips[n] = redChannel(level)
		case n > 0:
			img.Mips[n] = compress(level, format)
		}
	}
	return img
}

func redChannel(pixels *image.NRGBA) []byte {
	out := make([]byte, len(pixels.Pix)/4)
	for i := range out {
		out[i] = pixels.Pix[4*i]
	}
	return out
}

// Solid is a texture of one colour.
func Solid(c dat.Color) *Image {
	pixels := image.NewNRGBA(image.Rect(0, 0, 1, 1))
	pixels.SetNRGBA(0, 0, c.NRGBA())
	return FromPixels(pixels, RGBA)
}

// Placeholder is the chequerboard that stands in for a picture that cannot be read.
// It is orange, so that it is not taken for the magenta of a hole in the world.
func Placeholder() *image.NRGBA {
	const size, square = 32, 8
	colors := [2]color.NRGBA{{R: 255, G: 140, A: 255}, {R: 40, G: 40, B: 40, A: 255}}
	pixels := image.NewNRGBA(image.Rect(0, 0, size, size))
	for i := range size * size {
		x, y := i%size, i/size
		pixels.SetNRGBA(x, y, colors[(x/square+y/square)%2])
	}
	return pixels
}

// Resized returns the picture at size by size texels.
func Resized(pixels *image.NRGBA, size int) *image.NRGBA {
	rect := image.Rect(0, 0, size, size)
	if pixels.Rect == rect {
		return pixels
	}
	out := image.NewNRGBA(rect)
	draw.BiLinear.Scale(out, rect, pixels, pixels.Rect, draw.Src, nil)
	return out
}

// Within drops the largest mipmaps until no side is longer than a limit.
func (img *Image) Within(side int) *Image {
	out := *img
	for max(out.Width, out.Height) > side {
		out.Shape, out.Mips = out.Level(1), out.Mips[1:]
	}
	return &out
}
