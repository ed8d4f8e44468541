package dat

import (
	"io"
	"sync"
)

const (
	pageSize  = 16 << 10
	pageSlots = 128
)

// pages keeps up to 2 MiB of a file that was read lately. Most records are tiny, and a
// system call for each would cost more than decoding it.
type pages struct {
	file  io.ReaderAt
	slots [pageSlots]struct {
		sync.Mutex
		start int64
		data  []byte // empty if the slot is
	}
}

func (p *pages) ReadAt(into []byte, offset int64) (n int, err error) {
	if len(into) > pageSize/4 {
		return p.file.ReadAt(into, offset)
	}
	for n < len(into) && err == nil {
		var more int
		more, err = p.readInPage(into[n:], offset+int64(n))
		n += more
	}
	return n, err
}

func (p *pages) readInPage(into []byte, offset int64) (int, error) {
	slot, within := &p.slots[offset/pageSize%pageSlots], int(offset%pageSize)
	slot.Lock()
	defer slot.Unlock()
	if start := offset - int64(within); slot.start != start || within >= len(slot.data) {
		if slot.data == nil {
			slot.data = make([]byte, pageSize)
		}
		n, err := p.file.ReadAt(slot.data[:pageSize], start)
		slot.start, slot.data = start, slot.data[:n]
		if within >= n {
			return 0, err // a short read always has one
		}
	}
	return copy(into, slot.data[within:]), nil
}

// forget makes the next reads go to the file, and so fail if it is closed.
func (p *pages) forget() {
	for i := range p.slots {
		p.slots[i].Lock()
		p.slots[i].data = nil
		p.slots[i].Unlock()
	}
}
