package recfile

import (
	"bytes"
	"encoding/binary"
	"io"
	"slices"

	"github.com/klauspost/compress/zstd"

	"portalscope/app/internal/schema"
	"portalscope/world/dat"
	"portalscope/world/kit/slice"
)

// A block goes to the file when it has this many frames, which bounds what a crash loses,
// or this many messages or bytes of them, which keeps it far within a reader's limits.
const (
	framesInBlock   = 60
	messagesInBlock = maxList / 8
	bytesInBlock    = maxEntry / 16
)

// Writer writes format 2. After a failure it writes no more, and what it wrote stays whole.
type Writer struct {
	// Used, if set, lists the records that the run has used so far.
	Used func() []dat.Use

	file   io.Writer
	packed bytes.Buffer
	packer *zstd.Encoder
	blocks Encoder
	listed int // of Used
	last   int // the number of the last frame added
	err    error
}

// NewWriter writes the header, and this build's columns.
func NewWriter(file io.Writer, header Header) (*Writer, error) {
	w := &Writer{file: file, blocks: Encoder{Sandbox: header.Sandbox, Realtime: header.Realtime}}
	w.packer = must(zstd.NewWriter(&w.packed, zstd.WithEncoderConcurrency(1), zstd.WithWindowSize(1<<20)))
	w.err = writeSignature(file)
	w.put(entry{Header: encode(header), Columns: schema.Columns})
	w.flush(w.packer.Flush)
	return w, w.err
}

// Err is the failure that stopped the writer, if one has.
func (w *Writer) Err() error { return w.err }

// Amend replaces the header, for whoever reads to the end.
func (w *Writer) Amend(header Header) { w.put(entry{Header: encode(header)}) }

// Start says that the next frame goes on from a checkpoint.
func (w *Writer) Start(start *StoredStart) {
	w.putBlock()
	w.put(entry{Start: start})
	w.last = start.Frame
}

// Add takes the next frame's Input, and its Values or Checksum.
func (w *Writer) Add(f Frame) {
	if w.err != nil {
		return
	}
	w.last++
	f.Number = w.last
	w.blocks.Add(f)
	if b := &w.blocks; b.Len() == framesInBlock || b.messages >= messagesInBlock || b.Bytes() >= bytesInBlock {
		w.putBlock()
		w.flush(w.packer.Flush)
	}
}

// Close writes the last frames. It leaves the file open.
func (w *Writer) Close() error {
	w.putBlock()
	w.flush(w.packer.Close)
	return w.err
}

func (w *Writer) putBlock() {
	if w.Used != nil {
		w.putUsed(w.Used()[w.listed:])
	}
	if w.blocks.Len() > 0 {
		w.put(entry{Frames: w.blocks.Block()})
		w.blocks.Next()
	}
}

func (w *Writer) putUsed(fresh []dat.Use) {
	w.listed += len(fresh)
	for some := range slices.Chunk(fresh, maxList) {
		var e entry
		e.Used = slice.Map(some, func(u dat.Use) use { return use{File: u.File, ID: u.ID, Sum: u.Sum} })
		w.put(e)
	}
}

func (w *Writer) put(e entry) {
	if w.err == nil {
		data := encode(e)
		_, w.err = w.packer.Write(append(binary.AppendUvarint(nil, uint64(len(data))), data...))
	}
}

func (w *Writer) flush(pack func() error) {
	if w.err == nil {
		w.err = pack()
	}
	if w.err == nil {
		w.err = writeChunks(w.file, w.packed.Bytes())
	}
	w.packed.Reset()
}
