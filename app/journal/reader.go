package journal

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"encoding/gob"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"reflect"

	"github.com/klauspost/compress/zstd"

	"portalscope/app/frame"
)

// ErrCut is how a recording ends whose writer never closed it. The frames before it are whole.
var ErrCut = errors.New("the recording is cut short")

// Reader reads a recording from its first frame to its last.
type Reader struct {
	Header Header

	chunks   chunkReader
	unpacker *zstd.Decoder
	gate     gate
	values   *gob.Decoder
	frames   int
}

// NewReader reads a recording's header. The caller closes the Reader, and then source.
func NewReader(source io.Reader) (*Reader, error) {
	r := &Reader{chunks: chunkReader{source: bufio.NewReader(source)}}
	start := make([]byte, len(signature)+4)
	if _, err := io.ReadFull(r.chunks.source, start); err != nil || !bytes.HasPrefix(start, []byte(signature)) {
		return nil, errors.New("it is not a Portalscope recording, nor a pcap or pcapng capture")
	}
	if got := binary.LittleEndian.Uint32(start[len(signature):]); got != version {
		return nil, fmt.Errorf("it is a recording of version %d, and this build reads version %d", got, version)
	}
	var err error
	if r.unpacker, err = zstd.NewReader(&r.chunks, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(8<<20)); err != nil {
		return nil, err
	}
	r.gate = gate{source: r.unpacker, types: map[int]wireType{}}
	r.values = gob.NewDecoder(&r.gate)
	if err = r.decode(&r.Header); err == nil {
		err = r.Header.Config.Settings.Check()
	}
	if err != nil {
		r.Close()
		return nil, fmt.Errorf("its header is unreadable: %w", err)
	}
	return r, nil
}

// Close frees the reader's memory.
func (r *Reader) Close() { r.unpacker.Close() }

// Next returns a frame's input, without its built results, and its hash. After the last
// frame the error is io.EOF or ErrCut.
func (r *Reader) Next() (frame.Input, uint32, error) {
	next, err := r.next()
	return next.input(), next.Hash, err
}

func (r *Reader) next() (next record, err error) {
	if err = r.decode(&next); err == nil && next.Start != nil {
		r.frames, err = next.Start.Frame(), next.Start.Settings().Check()
	}
	if err != nil && !errors.Is(err, io.EOF) {
		err = fmt.Errorf("after frame %d, %w", r.frames, err)
	}
	r.frames++
	return next, err
}

func (r *Reader) decode(into any) error {
	r.gate.into = reflect.TypeOf(into)
	err := r.values.Decode(into)
	switch {
	case err == nil, errors.Is(err, io.EOF):
		return err
	case errors.Is(err, io.ErrUnexpectedEOF):
		return ErrCut
	}
	return fmt.Errorf("the recording is damaged: %w", err)
}

// chunkReader joins a file's chunks, giving out none of one that is not whole and sound.
type chunkReader struct {
	source io.Reader
	chunk  bytes.Buffer
}

func (c *chunkReader) Read(p []byte) (int, error) {
	for c.chunk.Len() == 0 {
		if err := c.fill(); err != nil {
			c.chunk.Reset()
			return 0, err
		}
	}
	return c.chunk.Read(p)
}

func (c *chunkReader) fill() error {
	var head struct{ Size, Sum uint32 }
	if err := binary.Read(c.source, binary.LittleEndian, &head); err != nil {
		return err
	}
	if head.Size > maxChunk {
		return fmt.Errorf("a chunk claims %d bytes, over the limit of %d", head.Size, maxChunk)
	}
	if _, err := io.CopyN(&c.chunk, c.source, int64(head.Size)); errors.Is(err, io.EOF) {
		return io.ErrUnexpectedEOF
	} else if err != nil {
		return err
	}
	if crc32.ChecksumIEEE(c.chunk.Bytes()) != head.Sum {
		return errors.New("a chunk fails its checksum")
	}
	return nil
}
