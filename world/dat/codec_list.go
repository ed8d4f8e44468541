package dat

import (
	"cmp"
	"encoding/binary"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"
	"unsafe"

	"golang.org/x/text/encoding/charmap"

	"portalscope/world"
)

// sized makes *s hold n items, each of which takes at least size bytes of the record.
// It returns the items to move: none after an error.
func sized[T any](c *codec, s *[]T, n, size int) []T {
	var item T
	switch {
	case !c.fits(n, size):
		return nil
	case c.writing && len(*s) != n:
		c.fail("a list has %d items of type %T where %d are needed", len(*s), item, n)
		return nil
	case !c.writing && n > 0 && c.spend(n*int(unsafe.Sizeof(item))):
		*s = make([]T, n)
	}
	return *s
}

// small is sized for the many short lists of a mesh, which it cuts from one chunk.
func small[T any](c *codec, chunk, s *[]T, n int) []T {
	var item T
	size := int(unsafe.Sizeof(item))
	if c.writing || n == 0 || !c.fits(n, size) {
		return sized(c, s, n, size)
	}
	if len(*chunk) < n {
		const chunkBytes = 1024
		*chunk = make([]T, max(n, min(chunkBytes, c.left()/4)/size))
	}
	*s, *chunk = (*chunk)[:n:n], (*chunk)[n:]
	return *s
}

// items moves n items whose count is stored elsewhere.
func items[T any](c *codec, s *[]T, n, size int, code func(*T, *codec)) {
	all := sized(c, s, n, size)
	for i := 0; i < len(all) && c.err == nil; i++ {
		code(&all[i], c)
	}
}

// list moves a count and that many items.
func list[T any](c *codec, count width, s *[]T, size int, code func(*T, *codec)) {
	items(c, s, c.number(count, len(*s)), size, code)
}

// oldTable moves a hash table of the older records, whose head is its length and its number of buckets.
func oldTable[T any](c *codec, buckets *uint16, s *[]T) {
	const usualBuckets = 32
	n := c.number(2, len(*s))
	if stored := c.number(2, int(cmp.Or(*buckets, usualBuckets))); !c.writing {
		*buckets = uint16(stored)
	}
	item := layoutOf(reflect.TypeFor[T]())
	items(c, s, n, item.least, func(v *T, c *codec) { item.move(c, unsafe.Pointer(v)) })
}

// bulk moves numbers, or structs of nothing else, whose memory is laid out as the file
// is: in words of the given size. One copy is several times faster than a loop.
func bulk[T any](c *codec, all []T, word int) {
	var item T
	memory := unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(all))), len(all)*int(unsafe.Sizeof(item)))
	if !c.fits(len(memory), 1) {
		return
	}
	from, to := c.next(len(memory)), memory
	if c.writing {
		from, to = to, from
	}
	copy(to, from)
	if bigEndian {
		for bytes := range slices.Chunk(to, word) {
			slices.Reverse(bytes)
		}
	}
}

var bigEndian = binary.NativeEndian.Uint16([]byte{0, 1}) == 1

const frameSize = 28

// bulk relies on a Frame having just the file's seven floats.
var _ [frameSize]byte = [unsafe.Sizeof(world.Frame{})]byte{}

func (c *codec) raw(all []byte)                 { bulk(c, all, 1) }
func (c *codec) indices(s *[]uint16, n int)     { bulk(c, small(c, &c.words, s, n), 2) }
func (c *codec) frames(s *[]world.Frame, n int) { bulk(c, sized(c, s, n, frameSize), 4) }

func dwords[T ~uint32 | ~int32](c *codec, s *[]T, n int) { bulk(c, sized(c, s, n, 4), 4) }

func dwordList[T ~uint32 | ~int32](c *codec, count width, s *[]T) {
	dwords(c, s, c.number(count, len(*s)))
}

// text moves a string of the newer records: a packed length and Windows-1252 bytes.
func (c *codec) text(s *string) {
	c.letters(s, c.number(packed, utf8.RuneCountInString(*s)))
}

// paddedText moves a string of the older records: a 16-bit length, the bytes, and padding.
func (c *codec) paddedText(s *string) {
	const escape = 0xFFFF
	n := utf8.RuneCountInString(*s)
	if short := c.number(2, min(n, escape)); short == escape {
		n = c.number(4, n)
	} else {
		n = short
	}
	c.letters(s, n)
	c.align()
}

func (c *codec) letters(s *string, n int) {
	if !c.fits(n, 1) {
		return
	}
	if !c.writing {
		var text strings.Builder
		text.Grow(n)
		for _, b := range c.next(n) {
			text.WriteRune(charmap.Windows1252.DecodeByte(b))
		}
		*s = strings.TrimRight(text.String(), "\x00") // some lengths count a terminator
		return
	}
	for _, r := range *s {
		b, ok := charmap.Windows1252.EncodeRune(r)
		if !ok {
			c.fail("%q has a letter that Windows-1252 lacks", *s)
		}
		u8(c, &b)
	}
}
