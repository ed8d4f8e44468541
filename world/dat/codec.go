package dat

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"unsafe"

	"portalscope/world"
)

// Limits on what a file can make us do. Each is far above what the game's files hold.
const (
	maxRecordSize  = 128 << 20 // bytes, stored or inflated
	maxDecodedSize = 256 << 20 // bytes of memory for one decoded record
	maxBSPDepth    = 4096
	maxTreeDepth   = 16 // levels of a file's directory
	maxImageSide   = 4096
)

var le = binary.LittleEndian

// codec moves the fields of one record out of buf, or into it, and is then spent.
// Writing never changes the record. After the first error it reads zeros and
// allocates nothing, so a record's code method need not check each step.
type codec struct {
	buf     []byte
	pos     int
	writing bool
	id      ID
	err     error
	spent   int // bytes allocated for the record
	zeros   [32]byte

	// A mesh has thousands of tiny lists; they are cut from shared chunks.
	words []uint16
	bytes []uint8
	uvs   []UV
	nodes []BSPNode // the tree being read, before its size is known
}

func (c *codec) fail(format string, args ...any) {
	if c.err == nil {
		c.err = fmt.Errorf("at byte %d: %s", c.pos, fmt.Sprintf(format, args...))
	}
	if !c.writing {
		c.pos = len(c.buf)
	}
}

func (c *codec) left() int { return len(c.buf) - c.pos }

// next returns the next n bytes, to be read or filled in. A reader checks
// with fits before it asks for more than len(c.zeros).
func (c *codec) next(n int) []byte {
	if n > c.left() {
		return c.pastEnd(n)
	}
	c.pos += n
	return c.buf[c.pos-n : c.pos]
}

func (c *codec) pastEnd(n int) []byte {
	if !c.writing {
		c.fail("the record ends in the middle of a field")
		return c.zeros[:n]
	}
	c.buf = slices.Grow(c.buf, n)[:c.pos+n]
	c.pos += n
	return c.buf[c.pos-n:]
}

// fits reports whether n items of at least size bytes could follow.
func (c *codec) fits(n, size int) bool {
	if !c.writing && (n < 0 || int64(n)*int64(size) > int64(c.left())) {
		c.fail("%d items of %d bytes or more do not fit in the %d bytes left", uint32(n), size, c.left())
	}
	return c.err == nil
}

func (c *codec) spend(bytes int) bool {
	if c.spent += bytes; c.spent > maxDecodedSize {
		c.fail("the record needs over %d MiB of memory", maxDecodedSize>>20)
	}
	return c.err == nil
}

// align pads to a multiple of 4 from the start of the record.
func (c *codec) align() {
	if pad := c.next(-c.pos & 3); c.writing {
		clear(pad)
	}
}

func u8[T ~uint8](c *codec, v *T) {
	if b := c.next(1); c.writing {
		b[0] = uint8(*v)
	} else {
		*v = T(b[0])
	}
}

func u16[T ~uint16 | ~int16](c *codec, v *T) {
	if b := c.next(2); c.writing {
		le.PutUint16(b, uint16(*v))
	} else {
		*v = T(le.Uint16(b))
	}
}

func u32[T ~uint32 | ~int32](c *codec, v *T) {
	if b := c.next(4); c.writing {
		le.PutUint32(b, uint32(*v))
	} else {
		*v = T(le.Uint32(b))
	}
}

func u32s[T ~uint32 | ~int32](c *codec, values ...*T) {
	for _, v := range values {
		u32(c, v)
	}
}

// floats moves up to eight values.
func (c *codec) floats(values ...*float32) {
	b := c.next(4 * len(values))
	if c.writing {
		for i, v := range values {
			le.PutUint32(b[4*i:], math.Float32bits(*v))
		}
		return
	}
	for i, v := range values {
		*v = math.Float32frombits(le.Uint32(b[4*i:]))
	}
}

func (c *codec) double(v *float64) {
	if b := c.next(8); c.writing {
		le.PutUint64(b, math.Float64bits(*v))
	} else {
		*v = math.Float64frombits(le.Uint64(b))
	}
}

func (c *codec) vec(v *world.Vec3)      { c.floats(&v.X, &v.Y, &v.Z) }
func (c *codec) uv(v *UV)               { c.floats(&v.U, &v.V) }
func (c *codec) plane(p *world.Plane)   { c.floats(&p.N.X, &p.N.Y, &p.N.Z, &p.D) }
func (c *codec) sphere(s *world.Sphere) { c.floats(&s.Center.X, &s.Center.Y, &s.Center.Z, &s.Radius) }
func (c *codec) frame(f *world.Frame) {
	c.floats(&f.Origin.X, &f.Origin.Y, &f.Origin.Z, &f.Rot.W, &f.Rot.X, &f.Rot.Y, &f.Rot.Z)
}

// width is the size in bytes of a stored number.
type width int

// A packed number takes 1, 2 or 4 bytes, as its top two bits say.
const packed width = 0

// number writes n, or reads it, and returns it either way.
func (c *codec) number(w width, n int) int {
	if w == packed {
		return c.packedNumber(n)
	}
	b := c.next(int(w))
	if c.writing {
		if uint64(n)>>(8*w) != 0 {
			c.fail("%d is more than the format can store in %d bits", n, 8*w)
		}
		for i := range b {
			b[i] = byte(n >> (8 * i))
		}
		return n
	}
	switch w {
	case 2:
		return int(le.Uint16(b))
	case 4:
		return int(le.Uint32(b))
	}
	n = 0
	for i := range b {
		n |= int(b[i]) << (8 * i)
	}
	return n
}

func (c *codec) packedNumber(n int) int {
	first := n
	switch {
	case n >= 1<<14:
		first = 0xC0 | n>>24
	case n >= 1<<7:
		first = 0x80 | n>>8
	}
	switch first = c.number(1, first); first >> 6 {
	case 2:
		return first&0x3F<<8 | c.number(1, n&0xFF)
	case 3:
		return first&0x3F<<24 | c.number(1, n>>16&0xFF)<<16 | c.number(2, n&0xFFFF)
	}
	return first
}

func (c *codec) bool(w width, v *bool) {
	if n := c.number(w, when(*v, 1)); !c.writing {
		*v = n != 0
	}
}

// when is bits if present, else none.
func when[T ~int | ~uint8 | ~uint32](present bool, bits T) T {
	if present {
		return bits
	}
	return 0
}

// flags moves a set of flags and returns it. The implied ones are written as well.
func flags[T ~uint8 | ~uint32](c *codec, v *T, implied T) T {
	stored := T(c.number(width(unsafe.Sizeof(implied)), int(*v|implied)))
	if !c.writing {
		*v = stored
	}
	return stored
}

// ownID moves the id with which most records begin.
func ownID[T ID | world.CellID](c *codec, id *T) {
	if u32(c, id); ID(*id) != c.id {
		c.fail("the record calls itself %v", ID(*id))
	}
}

// shortID moves an id of a known type, stored as its low 16 bits.
func (c *codec) shortID(base ID, id *ID) {
	if c.writing && *id&^0xFFFF != base {
		c.fail("%v is not between %v and %v", *id, base, base|0xFFFF)
	}
	if low := c.number(2, int(*id&0xFFFF)); !c.writing {
		*id = base | ID(low)
	}
}

// packedID moves an id of a known type, or 0, in 2 bytes or 4.
func (c *codec) packedID(base ID, id *ID) {
	offset := when(*id != 0, int(*id-base))
	if offset >= 1<<30 {
		c.fail("%v is not of the type that begins at %v", *id, base)
	}
	first := offset
	if offset >= 0x4000 {
		first = 0x8000 | offset>>16
	}
	if first = c.number(2, first); first&0x8000 != 0 {
		offset = first&0x3FFF<<16 | c.number(2, offset&0xFFFF)
	} else {
		offset = first
	}
	if !c.writing {
		*id = when(offset != 0, base+ID(offset))
	}
}
