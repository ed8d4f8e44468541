package dat

import (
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

// table moves a hash table as a list. The first byte only sizes the game's own table.
func table[T any](c *codec, buckets *uint8, s *[]T, size int, code func(*T, *codec)) {
	u8(c, buckets)
	list(c, packed, s, size, code)
}

func dwords[T ~uint32 | ~int32](c *codec, s *[]T, n int) {
	all := sized(c, s, n, 4)
	b := c.next(4 * len(all))
	for i := range all {
		if c.writing {
			le.PutUint32(b[4*i:], uint32(all[i]))
		} else {
			all[i] = T(le.Uint32(b[4*i:]))
		}
	}
}

func dwordList[T ~uint32 | ~int32](c *codec, count width, s *[]T) {
	dwords(c, s, c.number(count, len(*s)))
}

// words moves a fixed run of 16-bit values.
func words[T ~uint16](c *codec, all []T) {
	if !c.fits(len(all), 2) {
		return
	}
	b := c.next(2 * len(all))
	for i := range all {
		if c.writing {
			le.PutUint16(b[2*i:], uint16(all[i]))
		} else {
			all[i] = T(le.Uint16(b[2*i:]))
		}
	}
}

func (c *codec) indices(s *[]uint16, n int) { words(c, small(c, &c.words, s, n)) }

// raw moves a fixed run of bytes.
func (c *codec) raw(all []byte) {
	switch {
	case !c.fits(len(all), 1):
	case c.writing:
		copy(c.next(len(all)), all)
	default:
		copy(all, c.next(len(all)))
	}
}

const frameSize = 28

func (c *codec) frames(s *[]world.Frame, n int) {
	all := sized(c, s, n, frameSize)
	for i := range all {
		c.frame(&all[i])
	}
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
