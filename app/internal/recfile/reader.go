package recfile

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/zstd"

	"portalscope/app/internal/format1"
	"portalscope/app/internal/schema"
	"portalscope/world/dat"
)

// ErrCut is how a recording ends whose writer never closed it. The frames before it are whole.
var ErrCut = errors.New("the recording is cut short")

// maxUsed is more records than any DAT files have.
const maxUsed = 1 << 22

// Reader reads a recording from its first frame to its last.
type Reader struct {
	Format  int
	Header  Header // the latest that has been read
	Columns []schema.Column
	Used    []dat.Use // those read so far; none in format 1
	Layers  Layers    // it may be narrowed before the first frame

	unpacker *zstd.Decoder
	stream   *bufio.Reader
	old      *format1.Reader
	buffer   bytes.Buffer
	blocks   Decoder
	last     int   // the number of the last frame read
	err      error // once it has ended
}

// NewReader reads a recording's header. The caller closes the Reader, and then source.
func NewReader(source io.Reader) (*Reader, error) {
	source = bufio.NewReader(source)
	format, err := readSignature(source)
	if err != nil {
		return nil, err
	}
	r := &Reader{Format: format, Layers: Values | Inputs}
	r.unpacker, err = zstd.NewReader(&chunkReader{source: source}, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(8<<20))
	if err != nil {
		return nil, err
	}
	r.stream = bufio.NewReader(r.unpacker)
	if err := r.readHeader(); err != nil {
		r.Close()
		if errors.Is(err, io.EOF) {
			err = ErrCut
		}
		return nil, fmt.Errorf("its header is unreadable: %w", explain(err))
	}
	return r, nil
}

// Close frees the reader's memory.
func (r *Reader) Close() { r.unpacker.Close() }

func (r *Reader) readHeader() (err error) {
	var first entry
	if r.Format == 1 {
		r.old = format1.NewReader(r.stream, decoding)
		first.Header, err = r.old.Header()
	} else {
		first, err = r.readEntry()
	}
	if err != nil {
		return err
	}
	if len(first.Columns) > maxFields {
		return fmt.Errorf("it has %d fields, over the limit of %d", len(first.Columns), maxFields)
	}
	r.Columns, r.blocks.Columns = first.Columns, first.Columns
	r.Header, err = decodeHeader(first.Header)
	return err
}

// Next returns a frame. After the last the error is io.EOF, or else it says why there are no more.
func (r *Reader) Next() (f Frame, err error) {
	switch {
	case r.err != nil:
		return f, r.err
	case r.old != nil:
		f, err = r.nextOld()
	default:
		f, err = r.next()
	}
	switch {
	case err == nil:
		r.last = f.Number
	case errors.Is(err, io.EOF):
		r.err = io.EOF
	default:
		r.err = fmt.Errorf("after frame %d, %w", r.last, explain(err))
	}
	return f, r.err
}

func explain(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, ErrCut) {
		return ErrCut
	}
	return fmt.Errorf("the recording is damaged: %w", err)
}

func (r *Reader) next() (Frame, error) {
	var start *StoredStart
	for !r.blocks.More() {
		e, err := r.readEntry()
		if err == nil {
			err = r.take(&e)
		}
		if err != nil {
			return Frame{}, err
		}
		if e.Start != nil {
			start = e.Start
		}
	}
	f := r.blocks.Next()
	after := r.last
	if start != nil {
		f.Start, after = start, start.Frame
	}
	if f.Number != after+1 || after < 0 {
		return Frame{}, fmt.Errorf("frame %d follows frame %d", f.Number, after)
	}
	return f, nil
}

func (r *Reader) take(e *entry) error {
	if e.Header != nil {
		header, err := decodeHeader(e.Header)
		if err != nil {
			return broken(err)
		}
		r.Header = header
	}
	if len(r.Used)+len(e.Used) > maxUsed {
		return fmt.Errorf("it lists more than %d records", maxUsed)
	}
	for _, u := range e.Used {
		r.Used = append(r.Used, dat.Use{File: u.File, ID: u.ID, Sum: u.Sum})
	}
	if e.Frames == nil {
		return nil
	}
	return r.blocks.Load(e.Frames, r.Layers)
}

func (r *Reader) readEntry() (e entry, err error) {
	size, err := binary.ReadUvarint(r.stream)
	if err != nil {
		return e, err
	}
	if size > maxEntry {
		return e, fmt.Errorf("an entry claims %d bytes, and the limit is %d MiB", size, maxEntry>>20)
	}
	r.buffer.Reset()
	_, err = io.CopyN(&r.buffer, r.stream, int64(size))
	if errors.Is(err, io.EOF) {
		return e, ErrCut
	}
	if err != nil {
		return e, err
	}
	return e, broken(decoding.Unmarshal(r.buffer.Bytes(), &e))
}

// broken keeps a value that ends too soon from passing for the end of the file.
func broken(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return errors.New("a value is incomplete")
	}
	return err
}

func (r *Reader) nextOld() (Frame, error) {
	record, err := r.old.Next()
	if err != nil {
		return Frame{}, err
	}
	f := Frame{Number: r.last + 1, Checksum: record.Checksum}
	if record.Parts != nil {
		f.Start, f.Number = &StoredStart{Frame: record.Start, Parts: map[string]Part{}}, record.Start+1
		for name, data := range record.Parts {
			f.Start.Parts[name] = Part{Version: 1, Data: data}
		}
	}
	if f.Number < 1 {
		return Frame{}, fmt.Errorf("it goes on from frame %d", record.Start)
	}
	err = decoding.Unmarshal(record.Input, &f.Input)
	f.Input.SolidGhosts = true
	f.Builds = buildsOf(f.Number, f.Input.Stream)
	return f, err
}
