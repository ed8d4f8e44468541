package msg

import (
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// longText in place of a text's 16-bit length says that a 32-bit one follows.
const longText = 0xFFFF

// text is a length, Windows-1252 bytes and padding. The struct holds UTF-8.
func text(c *codec, s *string) {
	size := uint32(utf8.RuneCountInString(*s))
	short := uint16(min(size, longText))
	u16(c, &short)
	if short == longText {
		u32(c, &size)
	} else {
		size = uint32(short)
	}
	if c.writing {
		for _, r := range *s {
			c.buf = append(c.buf, toWindows1252(r))
		}
	} else {
		*s = fromWindows1252(c.take(int(size)))
	}
	c.align()
}

// Windows gives the five bytes that have no letter the control codes of the same number.
func unassigned(r rune) bool { return r == 0x81 || r == 0x8D || r == 0x8F || r == 0x90 || r == 0x9D }

func toWindows1252(r rune) byte {
	if r < utf8.RuneSelf || unassigned(r) {
		return byte(r)
	}
	if b, ok := charmap.Windows1252.EncodeRune(r); ok {
		return b
	}
	return '?'
}

func fromWindows1252(raw []byte) string {
	var all byte
	for _, b := range raw {
		all |= b
	}
	if all < utf8.RuneSelf {
		return string(raw)
	}
	out := make([]byte, 0, 2*len(raw))
	for _, b := range raw {
		r := rune(b)
		if !unassigned(r) {
			r = charmap.Windows1252.DecodeByte(b)
		}
		out = utf8.AppendRune(out, r)
	}
	return string(out)
}

// wideText is UTF-16 after a length of one byte or, from 128, two with the high one first.
func wideText(c *codec, s *string) {
	units := utf16.Encode([]rune(*s))
	n := min(len(units), 0x3FFF)
	first, low := uint8(n), uint8(n)
	if n >= 0x80 {
		first = 0x80 | uint8(n>>8)
	}
	u8(c, &first)
	if n = int(first); n >= 0x80 {
		u8(c, &low)
		n = (n&0x7F)<<8 | int(low)
	}
	items(c, &units, n, 2, u16)
	store(c, s, string(utf16.Decode(units)))
}
