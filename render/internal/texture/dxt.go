package texture

import (
	"encoding/binary"
	"image"
)

type texel [4]int32

// compress encodes a mipmap in the format of the picture that it was made from.
func compress(pixels *image.NRGBA, format Format) []byte {
	w, h := pixels.Rect.Dx(), pixels.Rect.Dy()
	out := make([]byte, 0, Shape{format, w, h}.Bytes())
	var block [16]texel
	for y := 0; y < h; y += 4 {
		for x := 0; x < w; x += 4 {
			for i := range block {
				p := pixels.Pix[pixels.PixOffset(min(x+i%4, w-1), min(y+i/4, h-1)):]
				block[i] = texel{int32(p[0]), int32(p[1]), int32(p[2]), int32(p[3])}
			}
			switch format {
			case DXT3:
				out = binary.LittleEndian.AppendUint64(out, plainAlpha(&block))
			case DXT5:
				out = binary.LittleEndian.AppendUint64(out, rampAlpha(&block))
			}
			out = binary.LittleEndian.AppendUint64(out, colorBlock(&block, format == DXT1))
		}
	}
	return out
}

func plainAlpha(block *[16]texel) (bits uint64) {
	for i, t := range block {
		bits |= uint64((t[3]+8)/17) << (4 * i)
	}
	return bits
}

func rampAlpha(block *[16]texel) uint64 {
	lo, hi := block[0][3], block[0][3]
	for _, t := range block {
		lo, hi = min(lo, t[3]), max(hi, t[3])
	}
	bits := uint64(hi) | uint64(lo)<<8
	if span := hi - lo; span > 0 {
		codes := [8]uint64{0, 2, 3, 4, 5, 6, 7, 1} // by steps down from hi
		for i, t := range block {
			bits |= codes[((hi-t[3])*7+span/2)/span] << (16 + 3*i)
		}
	}
	return bits
}

// colorBlock fits a line between the two most different colours. With holes, as in
// DXT1, a block that has any gives up one of its four colours for them.
func colorBlock(block *[16]texel, holes bool) uint64 {
	hole := func(t texel) bool { return holes && t[3] < int32(DXT1.Cutoff()) }
	farthest := func(from texel) texel {
		best, most := from, int32(-1)
		for _, t := range block {
			if d := along(from, t, t); d > most && !hole(t) {
				best, most = t, d
			}
		}
		return best
	}
	a := farthest(block[0])
	b := farthest(a)
	anyHole := false
	for _, t := range block {
		anyHole = anyHole || hole(t)
	}
	if pack565(a) < pack565(b) != anyHole {
		a, b = b, a
	}
	codes := []uint64{0, 2, 3, 1}
	if anyHole {
		codes = []uint64{0, 2, 1}
	}
	bits := pack565(a) | pack565(b)<<16
	span, steps := along(a, b, b), int32(len(codes)-1)
	for i, t := range block {
		switch {
		case hole(t):
			bits |= 3 << (32 + 2*i)
		case pack565(a) != pack565(b):
			bits |= codes[min(max((along(a, b, t)*steps+span/2)/span, 0), steps)] << (32 + 2*i)
		}
	}
	return bits
}

// along is the dot product of the colour differences b-a and t-a.
func along(a, b, t texel) int32 {
	return (b[0]-a[0])*(t[0]-a[0]) + (b[1]-a[1])*(t[1]-a[1]) + (b[2]-a[2])*(t[2]-a[2])
}

func pack565(t texel) uint64 {
	return uint64((t[0]*31+127)/255<<11 | (t[1]*63+127)/255<<5 | (t[2]*31+127)/255)
}
