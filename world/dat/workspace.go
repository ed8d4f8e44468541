package dat

import "sync"

// workspace is the reusable memory of one read or write.
type workspace struct {
	codec
	blocks []byte
}

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

func getWorkspace() *workspace { return workspaces.Get().(*workspace) }

func (w *workspace) release() {
	const worthKeeping = 4 << 20
	if cap(w.blocks) <= worthKeeping {
		w.codec = codec{nodes: w.nodes}
		workspaces.Put(w)
	}
}

// decode fills rec from data, to which it keeps no reference. All of data must be used.
func (c *codec) decode(id ID, data []byte, rec Record) error {
	c.buf, c.id = data, id
	c.record(rec)
	if padding := -c.pos & 3; c.left() != 0 && c.left() != padding {
		c.fail("%d bytes are left over", c.left())
	}
	return c.err
}

// encode stores rec in buf, or in a larger buffer.
func (c *codec) encode(rec Record, buf []byte) ([]byte, error) {
	c.buf, c.id, c.writing = buf[:0], rec.recordID(), true
	c.record(rec)
	return c.buf, c.err
}
