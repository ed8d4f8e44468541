package dat

import (
	"bytes"
	"compress/zlib"
	"errors"
	"fmt"
	"io"
	"slices"
)

const (
	linkSize  = 4       // each block begins with the offset of the next
	freeBlock = 1 << 31 // set in the link of a block that is not in use
)

// container reads one DAT file: chains of blocks, and a directory of them.
type container struct {
	r    *pages
	size int64
	file File
	header
	top *node
}

// openContainer reads the header and the top of the directory, and nothing more.
func openContainer(r io.ReaderAt, size int64, file File) (*container, error) {
	h, err := readHeader(r, size, file)
	if err != nil {
		return nil, err
	}
	c := &container{r: &pages{file: r}, size: size, file: file, header: h, top: new(node)}
	if h.root == 0 && file == HighResFile {
		return c, nil // some installers leave an empty one
	}
	if c.top, err = c.readNode(h.root, nil, 0, 1<<32); err != nil {
		return nil, fmt.Errorf("is damaged: %w", err)
	}
	return c, nil
}

// readChain returns the size bytes that start in the block at first, using *buf for room.
// Blocks mostly lie end to end, so it reads several at once and squeezes the links out.
func (c *container) readChain(buf *[]byte, first, size uint32) ([]byte, error) {
	if size > maxRecordSize || int64(size) > c.size {
		return nil, fmt.Errorf("its size of %d bytes is more than the file or the limit of %d MiB", size, maxRecordSize>>20)
	}
	blockSize, room := int(c.blockSize), int(c.blockSize)-linkSize
	stored := func(n int) int { return n + (n+room-1)/room*linkSize }
	*buf = slices.Grow((*buf)[:0], stored(int(size)))
	data, at := *buf, first
	ahead := 8 // blocks to a read; doubled while the chain runs straight
	for len(data) < int(size) {
		left := int(size) - len(data)
		if err := c.checkLink(at, linkSize+min(left, room)); err != nil {
			return nil, err
		}
		span := data[len(data):cap(data)][:min(int64(stored(left)), int64(ahead*blockSize), c.size-int64(at))]
		if _, err := c.r.ReadAt(span, int64(at)); errors.Is(err, io.EOF) {
			return nil, errors.New("the file was cut short while it was open")
		} else if err != nil {
			return nil, err
		}
		for straight := true; straight && left > 0 && len(span) >= linkSize+min(left, room); {
			link, n := le.Uint32(span), min(left, room)
			data = append(data, span[linkSize:linkSize+n]...)
			span, left = span[linkSize+n:], left-n
			straight, at = link == at+c.blockSize, link
		}
		if len(span) == 0 {
			ahead = min(2*ahead, 1024)
		} else {
			ahead = max(ahead/4, 4)
		}
	}
	if at != 0 && size > 0 {
		return nil, c.explainOverrun(first, stored(int(size))/blockSize+1)
	}
	return data, nil
}

func (c *container) checkLink(at uint32, need int) error {
	switch {
	case at == 0:
		return errors.New("its chain of blocks ends early")
	case at&freeBlock != 0:
		return errors.New("its chain of blocks runs into free space")
	case at < headerOffset+headerSize || int64(at)+int64(need) > c.size:
		return fmt.Errorf("its chain of blocks leads to offset 0x%X, outside the file's data", at)
	}
	return nil
}

// explainOverrun says why a chain had not ended after its last byte.
func (c *container) explainOverrun(at uint32, blocks int) error {
	var link [linkSize]byte
	seen := map[uint32]bool{}
	for i := 0; i <= blocks && at != 0; i++ {
		if seen[at] {
			return fmt.Errorf("its chain of blocks loops at offset 0x%X", at)
		}
		seen[at] = true
		if err := c.checkLink(at, linkSize); err != nil {
			return err
		}
		if _, err := c.r.ReadAt(link[:], int64(at)); err != nil {
			return err
		}
		at = le.Uint32(link[:])
	}
	return errors.New("its chain of blocks is longer than its size")
}

// read returns a record's bytes, inflated if need be. They may lie in *buf.
func (c *container) read(buf *[]byte, e Entry) ([]byte, error) {
	data, err := c.readChain(buf, e.offset, e.Size)
	if err != nil || !e.Compressed {
		return data, err
	}
	if data, err = inflate(data); err != nil {
		return nil, fmt.Errorf("its compressed data is damaged: %w", err)
	}
	return data, nil
}

// inflate unpacks a 32-bit size and a zlib stream. Memory grows with what
// the stream really gives, not with what the size claims.
func inflate(stored []byte) ([]byte, error) {
	if len(stored) < 4 {
		return nil, io.ErrUnexpectedEOF
	}
	size := int64(le.Uint32(stored))
	if size > maxRecordSize {
		return nil, fmt.Errorf("it claims %d bytes, over the limit of %d MiB", size, maxRecordSize>>20)
	}
	stream, err := zlib.NewReader(bytes.NewReader(stored[4:]))
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(stream, size+1))
	if err == nil && int64(len(data)) != size {
		err = fmt.Errorf("it does not inflate to the %d bytes that it claims", size)
	}
	return data, err
}
