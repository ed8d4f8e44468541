package dat

import (
	"image"
	"image/color"
)

// decodeBlocks unpacks DXT1, DXT3 or DXT5. Each 4x4 block has two colours and a 2-bit
// blend for each pixel; in the last two formats 8 bytes of alpha come first.
func decodeBlocks(img *image.NRGBA, data []byte, format PixelFormat) {
	width, height := img.Rect.Dx(), img.Rect.Dy()
	for top := 0; top < height; top += 4 {
		for left := 0; left < width; left += 4 {
			var alphas [16]uint8
			switch format {
			case FormatDXT3:
				alphas, data = storedAlphas(le.Uint64(data)), data[8:]
			case FormatDXT5:
				alphas, data = blendedAlphas(le.Uint64(data)), data[8:]
			}
			colors := blockColors(le.Uint16(data), le.Uint16(data[2:]), format == FormatDXT1)
			picks := le.Uint32(data[4:])
			data = data[8:]
			for y := range min(4, height-top) {
				row := img.Pix[img.PixOffset(left, top+y):]
				for x := range min(4, width-left) {
					i := 4*y + x
					c := colors[picks>>(2*i)&3]
					if format != FormatDXT1 {
						c.A = alphas[i]
					}
					setPixel(row[4*x:], c)
				}
			}
		}
	}
}

func blockColors(first, second uint16, mayHaveHoles bool) [4]color.NRGBA {
	a, b := widen565(first), widen565(second)
	mix := func(wa, wb int) color.NRGBA {
		return color.NRGBA{R: blend(a.R, b.R, wa, wb), G: blend(a.G, b.G, wa, wb), B: blend(a.B, b.B, wa, wb), A: 0xFF}
	}
	if mayHaveHoles && first <= second {
		return [4]color.NRGBA{a, b, mix(1, 1), {}}
	}
	return [4]color.NRGBA{a, b, mix(2, 1), mix(1, 2)}
}

func widen565(v uint16) color.NRGBA {
	r, g, b := uint8(v>>11), uint8(v>>5&63), uint8(v&31)
	return color.NRGBA{R: r<<3 | r>>2, G: g<<2 | g>>4, B: b<<3 | b>>2, A: 0xFF}
}

func blend(a, b uint8, wa, wb int) uint8 { return uint8((int(a)*wa + int(b)*wb) / (wa + wb)) }

func storedAlphas(block uint64) (alphas [16]uint8) {
	for i := range alphas {
		alphas[i] = uint8(block>>(4*i)&15) * 17
	}
	return alphas
}

func blendedAlphas(block uint64) (alphas [16]uint8) {
	a, b := uint8(block), uint8(block>>8)
	levels, steps := [8]uint8{0: a, 1: b, 6: 0, 7: 0xFF}, 5
	if a > b {
		steps = 7
	}
	for i := 1; i < steps; i++ {
		levels[1+i] = blend(a, b, steps-i, i)
	}
	for i := range alphas {
		alphas[i] = levels[block>>(16+3*i)&7]
	}
	return alphas
}
