package texture

import (
	"image"
	"slices"
)

// halve averages each two by two texels. With byAlpha, holes lend no colour to their neighbours.
func halve(src *image.NRGBA, byAlpha bool) *image.NRGBA {
	w, h := src.Rect.Dx(), src.Rect.Dy()
	out := image.NewNRGBA(image.Rect(0, 0, max(w/2, 1), max(h/2, 1)))
	to := out.Pix
	for y := range out.Rect.Dy() {
		upper, lower := src.Pix[2*y*src.Stride:], src.Pix[min(2*y+1, h-1)*src.Stride:]
		for x := range out.Rect.Dx() {
			left, right := 8*x, 4*min(2*x+1, w-1)
			var r, g, b, a, weights uint32
			for _, p := range [4]*[4]byte{(*[4]byte)(upper[left:]), (*[4]byte)(upper[right:]), (*[4]byte)(lower[left:]), (*[4]byte)(lower[right:])} {
				weight := uint32(1)
				if byAlpha {
					weight += uint32(p[3])
				}
				r, g, b = r+uint32(p[0])*weight, g+uint32(p[1])*weight, b+uint32(p[2])*weight
				a, weights = a+uint32(p[3]), weights+weight
			}
			round := weights / 2
			to[0], to[1], to[2], to[3] = byte((r+round)/weights), byte((g+round)/weights), byte((b+round)/weights), byte((a+2)/4)
			to = to[4:]
		}
	}
	return out
}

// bleed gives each hole the colour of a solid neighbour, so that filtering draws no dark fringe.
func bleed(pixels *image.NRGBA) {
	pix, row := pixels.Pix, pixels.Stride
	for i := 0; i < len(pix); i += 4 {
		if pix[i+3] != 0 {
			continue
		}
		for _, j := range [...]int{i - 4, i + 4, i - row, i + row, i - row - 4, i - row + 4, i + row - 4, i + row + 4} {
			if j >= 0 && j < len(pix) && pix[j+3] != 0 {
				copy(pix[i:i+3], pix[j:])
				break
			}
		}
	}
}

// coverage is the share of texels that a clip map draws.
func coverage(pixels *image.NRGBA, cutoff uint8) float32 {
	solid := 0
	for i := 3; i < len(pixels.Pix); i += 4 {
		if pixels.Pix[i] >= cutoff {
			solid++
		}
	}
	return float32(solid) / float32(len(pixels.Pix)/4)
}

// withCoverage scales alpha so that about the given share of texels is drawn.
// Without it, leaves and fences thin out to nothing with distance.
func withCoverage(pixels *image.NRGBA, share float32, cutoff uint8) *image.NRGBA {
	var counts [256]int
	for i := 3; i < len(pixels.Pix); i += 4 {
		counts[pixels.Pix[i]]++
	}
	wanted, level := share*float32(len(pixels.Pix)/4), 255
	for drawn := counts[level]; level > 1 && float32(drawn) < wanted; drawn += counts[level] {
		level--
	}
	if level >= int(cutoff) {
		return pixels
	}
	out := *pixels
	out.Pix = slices.Clone(pixels.Pix)
	for i := 3; i < len(out.Pix); i += 4 {
		out.Pix[i] = byte(min(int(out.Pix[i])*(int(cutoff)+8)/level, 255))
	}
	return &out
}
