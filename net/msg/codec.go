package msg

import (
	"fmt"
	"math"
	"slices"
	"sync"

	"portalscope/world"
)

// codec moves values between a struct and bytes, in the direction that writing says.
// After the first failure reads change nothing, so a message need not check as it goes.
type codec struct {
	buf     []byte
	pos     int // of the next byte to read
	writing bool
	err     error
	whole   Message // for a header that moves the fields after it

	// absent, when not nil, collects pointers to the optional fields that were skipped.
	absent map[any]bool
}

// codecs saves an allocation a message, which is a good part of what a small one costs.
var codecs = sync.Pool{New: func() any { return new(codec) }}

func newCodec(m Message, buf []byte, writing bool) *codec {
	c := codecs.Get().(*codec)
	c.whole, c.buf, c.writing = m, buf, writing
	return c
}

func (c *codec) release() {
	*c = codec{}
	codecs.Put(c)
}

func (c *codec) fail(format string, args ...any) {
	if c.err == nil && !c.writing {
		c.err = fmt.Errorf("at byte %d of %d: %s", c.pos, len(c.buf), fmt.Sprintf(format, args...))
	}
	c.pos = len(c.buf)
}

// skip notes that the message does not have a field.
func (c *codec) skip(field any) {
	if c.absent != nil {
		c.absent[field] = true
	}
}

// left is the number of bytes still to be read.
func (c *codec) left() int { return len(c.buf) - c.pos }

// offset is the distance from the start of the message.
func (c *codec) offset() int {
	if c.writing {
		return len(c.buf)
	}
	return c.pos
}

// take returns the next n bytes to read, or nil after a failure.
func (c *codec) take(n int) []byte {
	if n < 0 || n > c.left() {
		c.fail("it ends within a field")
		return nil
	}
	c.pos += n
	return c.buf[c.pos-n : c.pos]
}

// align pads to a multiple of four from the start of the message. Senders differ
// on whether the last field is padded, so the message may end first.
func (c *codec) align() {
	pad := -c.offset() & 3
	if c.writing {
		c.buf = append(c.buf, "\x00\x00\x00"[:pad]...)
	} else {
		c.pos += min(pad, c.left())
	}
}

// opcode is a word that chose the struct, so reading has no need to check it.
func (c *codec) opcode(op uint32) { u32(c, &op) }

// more reports whether a field that may be left off the end is there.
func (c *codec) more(wanted bool) bool {
	if c.writing {
		return wanted
	}
	return c.left() > 0
}

// store sets a field that was read by way of a temporary.
func store[T any](c *codec, field *T, v T) {
	if !c.writing {
		*field = v
	}
}

func u8[T ~uint8](c *codec, v *T) {
	if c.writing {
		c.buf = append(c.buf, uint8(*v))
	} else if b := c.take(1); b != nil {
		*v = T(b[0])
	}
}

func u16[T ~uint16](c *codec, v *T) {
	if c.writing {
		c.buf = le.AppendUint16(c.buf, uint16(*v))
	} else if b := c.take(2); b != nil {
		*v = T(le.Uint16(b))
	}
}

func u32[T ~uint32 | ~int32](c *codec, v *T) {
	if c.writing {
		c.buf = le.AppendUint32(c.buf, uint32(*v))
	} else if b := c.take(4); b != nil {
		*v = T(le.Uint32(b))
	}
}

func u64[T ~uint64 | ~int64](c *codec, v *T) {
	if c.writing {
		c.buf = le.AppendUint64(c.buf, uint64(*v))
	} else if b := c.take(8); b != nil {
		*v = T(le.Uint64(b))
	}
}

// f32 and f64 write every NaN alike, because its sign depends on the processor that made it.
func f32(c *codec, v *float32) {
	bits := math.Float32bits(*v)
	if math.IsNaN(float64(*v)) {
		bits = 0x7FC0_0000
	}
	u32(c, &bits)
	store(c, v, math.Float32frombits(bits))
}

func f64(c *codec, v *float64) {
	bits := math.Float64bits(*v)
	if math.IsNaN(*v) {
		bits = 0x7FF8_0000_0000_0000
	}
	u64(c, &bits)
	store(c, v, math.Float64frombits(bits))
}

func bitIf[T ~uint8 | ~uint16 | ~uint32](set bool, bit T) T {
	if set {
		return bit
	}
	return 0
}

func bool8(c *codec, v *bool) {
	n := bitIf(*v, uint8(1))
	u8(c, &n)
	store(c, v, n != 0)
}

func bool32(c *codec, v *bool) {
	n := bitIf(*v, uint32(1))
	u32(c, &n)
	store(c, v, n != 0)
}

// each moves several values of one type.
func each[T any](c *codec, move func(*codec, *T), values ...*T) {
	for _, v := range values {
		move(c, v)
	}
}

// raw moves bytes as they are; n is how many to read.
func (c *codec) raw(v *[]byte, n int) {
	if c.writing {
		c.buf = append(c.buf, *v...)
	} else if b := c.take(n); len(b) > 0 {
		*v = slices.Clone(b)
	}
}

// packed is two bytes up to 0x7FFF; above that the high half comes first, with its top bit set.
func packed(c *codec, v *uint32) {
	first, low := uint16(*v), uint16(*v)
	if *v > 0x7FFF {
		first = uint16(*v>>16) | 0x8000
	}
	u16(c, &first)
	if first&0x8000 == 0 {
		store(c, v, uint32(first))
		return
	}
	u16(c, &low)
	store(c, v, uint32(first&0x7FFF)<<16|uint32(low))
}

// The first ids of the record types that are sent packed.
const (
	modelBase   DataID = 0x01000000
	paletteBase DataID = 0x04000000
	textureBase DataID = 0x05000000
	iconBase    DataID = 0x06000000
)

// packedID is an id sent as its distance from the first of its type.
func packedID(c *codec, v *DataID, base DataID) {
	n := uint32(*v)
	if *v >= base {
		n -= uint32(base)
	}
	packed(c, &n)
	store(c, v, bitIf(n != 0, base+DataID(n)))
}

func icon(c *codec, v *DataID) { packedID(c, v, iconBase) }

func vec3(c *codec, v *world.Vec3) {
	f32(c, &v.X)
	f32(c, &v.Y)
	f32(c, &v.Z)
}

func position(c *codec, p *world.Position) {
	u32(c, &p.Cell)
	vec3(c, &p.Origin)
	f32(c, &p.Rot.W)
	f32(c, &p.Rot.X)
	f32(c, &p.Rot.Y)
	f32(c, &p.Rot.Z)
}

// fits fails unless n entries of size bytes are left, which bounds what a false count can allocate.
func (c *codec) fits(n, size int) bool {
	if n < 0 || n > c.left()/size {
		c.fail("a list of %d cannot fit in the %d bytes left", n, c.left())
		return false
	}
	return true
}

// items moves n entries whose count was sent apart. Each takes at least size bytes.
func items[T any](c *codec, list *[]T, n, size int, move func(*codec, *T)) {
	if !c.writing {
		if !c.fits(n, size) {
			return
		}
		if n > 0 {
			*list = make([]T, n)
		}
	}
	for i := 0; i < n && c.err == nil; i++ {
		move(c, &(*list)[i])
	}
}

// list is a 32-bit count and that many entries.
func list[T any](c *codec, entries *[]T, size int, move func(*codec, *T)) {
	n := uint32(len(*entries))
	u32(c, &n)
	items(c, entries, int(n), size, move)
}

// gate is a word of flags that says which optional fields follow.
type gate struct {
	c    *codec
	at   int // where the word was written
	bits uint32
}

func flags[T ~uint32](c *codec, v *T) gate {
	at := c.offset()
	u32(c, v)
	return gate{c, at, uint32(*v)}
}

// has reports whether the fields behind bit are there. When writing fields that
// hold something, it goes back and sets the bit.
func (g gate) has(bit uint32, filled bool) bool {
	if g.c.writing && filled {
		word := g.c.buf[g.at:]
		le.PutUint32(word, le.Uint32(word)|bit)
		return true
	}
	return g.bits&bit != 0
}

// opt moves a field that is there only when its bit is set.
func opt[T comparable](g gate, bit uint32, v *T, move func(*codec, *T)) {
	var zero T
	if g.has(bit, g.c.writing && *v != zero) {
		move(g.c, v)
	} else {
		g.c.skip(v)
	}
}

// optOr is opt for a field that has a usual value when it is absent. Zero stands for that value.
func optOr[T comparable](g gate, bit uint32, v *T, usual T, move func(*codec, *T)) {
	var zero T
	if g.has(bit, *v != zero && *v != usual) {
		move(g.c, v)
	} else {
		store(g.c, v, usual)
	}
}

// optList is opt for a list with a 32-bit count.
func optList[T any](g gate, bit uint32, entries *[]T, size int, move func(*codec, *T)) {
	if g.has(bit, len(*entries) > 0) {
		list(g.c, entries, size, move)
	} else {
		g.c.skip(entries)
	}
}

// optPointer is opt for a part that is nil when absent.
func optPointer[T any](g gate, bit uint32, v **T, move func(*codec, *T)) {
	if !g.has(bit, *v != nil) {
		return
	}
	part := *v
	if part == nil {
		part = new(T)
	}
	move(g.c, part)
	store(g.c, v, part)
}
