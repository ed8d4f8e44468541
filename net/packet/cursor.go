package packet

import (
	"encoding/binary"
	"math"
)

// cursor reads or writes fields, so that one list of them serves both ways.
// After an error it does nothing.
type cursor struct {
	reading bool
	data    []byte
	at      int
	err     error
}

// span returns the next n bytes, zeroed when writing, or nil after an error.
func (c *cursor) span(n int) []byte {
	if !c.reading {
		c.data = append(c.data, make([]byte, n)...)
	}
	if c.err == nil && (n < 0 || n > len(c.data)-c.at) {
		c.err = errShort
	}
	if c.err != nil {
		return nil
	}
	c.at += n
	return c.data[c.at-n : c.at : c.at]
}

func (c *cursor) u16(v *uint16) {
	if b := c.span(2); !c.reading {
		binary.LittleEndian.PutUint16(b, *v)
	} else if b != nil {
		*v = binary.LittleEndian.Uint16(b)
	}
}

func (c *cursor) u32(v *uint32) {
	if b := c.span(4); !c.reading {
		binary.LittleEndian.PutUint32(b, *v)
	} else if b != nil {
		*v = binary.LittleEndian.Uint32(b)
	}
}

func (c *cursor) u64(v *uint64) {
	if b := c.span(8); !c.reading {
		binary.LittleEndian.PutUint64(b, *v)
	} else if b != nil {
		*v = binary.LittleEndian.Uint64(b)
	}
}

func (c *cursor) f32(v *float32) {
	bits := math.Float32bits(*v)
	c.u32(&bits)
	*v = math.Float32frombits(bits)
}

func (c *cursor) f64(v *float64) {
	bits := math.Float64bits(*v)
	c.u64(&bits)
	*v = math.Float64frombits(bits)
}

// fixed copies all of v.
func (c *cursor) fixed(v []byte) {
	if b := c.span(len(v)); c.reading {
		copy(v, b)
	} else {
		copy(b, v)
	}
}

// bytes writes v, or points it at the next n bytes.
func (c *cursor) bytes(v *[]byte, n int) {
	if c.reading {
		*v = c.span(n)
	} else {
		c.fixed(*v)
	}
}

// counted is bytes after a 32-bit length.
func (c *cursor) counted(v *[]byte) {
	n := uint32(len(*v))
	c.u32(&n)
	c.bytes(v, int(n))
}

// text is a string after a 16-bit length, the two padded to four bytes.
func (c *cursor) text(v *string) {
	b, n := []byte(*v), uint16(len(*v))
	c.u16(&n)
	c.bytes(&b, int(n))
	c.span(-(2 + int(n)) & 3)
	*v = string(b)
}

func (c *cursor) list(v *[]uint32) {
	n := uint32(len(*v))
	c.u32(&n)
	if c.reading {
		if c.err != nil || uint64(n)*4 > uint64(len(c.data)-c.at) {
			c.err = errShort
			return
		}
		*v = append(*v, make([]uint32, n)...)
	}
	for i := range *v {
		c.u32(&(*v)[i])
	}
}
