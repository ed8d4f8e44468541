package paint

import (
	"encoding/binary"

	"portalscope/world/pmath"
)

// BGRA is the picture as blue, green, red and alpha bytes.
func (img *Image) BGRA() []byte {
	out := make([]byte, 0, 4*len(img.pixels))
	for _, c := range img.pixels {
		out = binary.LittleEndian.AppendUint32(out, c.ARGB())
	}
	return out
}

// RGB is the picture as red, green and blue bytes.
func (img *Image) RGB() []byte {
	out := make([]byte, 0, 3*len(img.pixels))
	for _, c := range img.pixels {
		out = append(out, toByte(c.R), toByte(c.G), toByte(c.B))
	}
	return out
}

// Grey is the picture's red part, a byte a pixel.
func (img *Image) Grey() []byte {
	out := make([]byte, len(img.pixels))
	for i, c := range img.pixels {
		out[i] = toByte(c.R)
	}
	return out
}

// Bytes is the picture as 16-bit entries.
func (img *Indexed) Bytes() []byte {
	out := make([]byte, 0, 2*len(img.Entries))
	for _, entry := range img.Entries {
		out = binary.LittleEndian.AppendUint16(out, entry)
	}
	return out
}

type block [16]Colour

// DXT1 compresses an opaque picture whose sides are multiples of four.
func (img *Image) DXT1() []byte { return img.compress(appendColours) }

// DXT5 compresses a picture with its alpha.
func (img *Image) DXT5() []byte {
	return img.compress(func(out []byte, b *block) []byte { return appendColours(appendAlphas(out, b), b) })
}

func (img *Image) compress(appendBlock func([]byte, *block) []byte) []byte {
	var out []byte
	var b block
	for y := 0; y < img.Height; y += 4 {
		for x := 0; x < img.Width; x += 4 {
			for row := range 4 {
				copy(b[4*row:4*row+4], img.pixels[(y+row)*img.Width+x:])
			}
			out = appendBlock(out, &b)
		}
	}
	return out
}

func (c Colour) dot(o Colour) float64 { return float64(c.R*o.R) + float64(c.G*o.G) + float64(c.B*o.B) }

func (c Colour) minus(o Colour) Colour { return Colour{c.R - o.R, c.G - o.G, c.B - o.B, 0} }

func (c Colour) rgb565() uint16 {
	level := func(x, top float64) uint16 { return pmath.To[uint16](float64(clamp(x)*top) + 0.5) }
	return level(c.R, 31)<<11 | level(c.G, 63)<<5 | level(c.B, 31)
}

func from565(v uint16) Colour {
	return Colour{float64(v>>11) / 31, float64(v>>5&63) / 63, float64(v&31) / 31, 1}
}

// farthestFrom returns the block's colour that is least like c.
func (b *block) farthestFrom(c Colour) Colour {
	found, most := c, 0.0
	for _, o := range b {
		if d := o.minus(c); d.dot(d) > most {
			found, most = o, d.dot(d)
		}
	}
	return found
}

func appendColours(out []byte, b *block) []byte {
	end := b.farthestFrom(b[0])
	p, q := end.rgb565(), b.farthestFrom(end).rgb565()
	first, second := max(p, q), min(p, q) // this order selects four opaque colours
	var codes uint32
	if first != second {
		from := from565(first)
		line := from565(second).minus(from)
		for i, c := range b {
			step := pmath.Int(float64(clamp(c.minus(from).dot(line)/line.dot(line))*3) + 0.5)
			codes |= [4]uint32{0, 2, 3, 1}[step] << (2 * i)
		}
	}
	out = binary.LittleEndian.AppendUint16(out, first)
	out = binary.LittleEndian.AppendUint16(out, second)
	return binary.LittleEndian.AppendUint32(out, codes)
}

func appendAlphas(out []byte, b *block) []byte {
	var first, second byte = 0, 255
	for _, c := range b {
		first, second = max(first, toByte(c.A)), min(second, toByte(c.A))
	}
	word := uint64(first) | uint64(second)<<8
	if span := int(first - second); span > 0 {
		for i, c := range b {
			step := (7*int(first-toByte(c.A)) + span/2) / span
			word |= [8]uint64{0, 2, 3, 4, 5, 6, 7, 1}[step] << (16 + 3*i)
		}
	}
	return binary.LittleEndian.AppendUint64(out, word)
}
