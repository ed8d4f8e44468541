package journal

import (
	"bytes"
	"encoding/binary"
	"encoding/gob"
	"errors"
	"fmt"
	"hash/crc32"
	"os"

	"github.com/klauspost/compress/zstd"

	"portalscope/app/client"
	"portalscope/app/frame"
)

// Writer records frames as they are made.
type Writer struct {
	file    *os.File
	chunk   bytes.Buffer
	packer  *zstd.Encoder
	values  *gob.Encoder
	pending int
	durable bool               // Close waits for the disk
	start   *client.Checkpoint // for the next frame
	err     error              // the first; what was written before it stays whole
}

// Create starts a recording.
func Create(path string, header Header) (*Writer, error) {
	file, err := os.Create(path)
	if err != nil {
		return nil, err
	}
	w := &Writer{file: file}
	if w.packer, err = zstd.NewWriter(&w.chunk, zstd.WithEncoderConcurrency(1), zstd.WithWindowSize(1<<20)); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	w.values = gob.NewEncoder(w.packer)
	if _, w.err = file.Write(binary.LittleEndian.AppendUint32([]byte(signature), version)); w.err == nil {
		w.err = w.values.Encode(header)
	}
	if w.writeChunk(w.packer.Flush); w.err != nil {
		return nil, w.Close()
	}
	return w, nil
}

// Add records a frame. A failure to write stops the recording, and Close reports it.
func (w *Writer) Add(in *frame.Input, hash uint32) { w.add(recordOf(in, hash)) }

// Err is the failure that stopped the recording, if one has.
func (w *Writer) Err() error { return w.err }

// StartFrom says that the next frame goes on from a checkpoint, and not from the last frame added.
func (w *Writer) StartFrom(cp *client.Checkpoint) { w.start = cp }

func (w *Writer) add(r record) {
	if w.err != nil {
		return
	}
	r.Start, w.start = w.start, nil
	w.err = w.values.Encode(r)
	if w.pending++; w.pending == framesInChunk {
		w.writeChunk(w.packer.Flush)
	}
}

func (w *Writer) writeChunk(flush func() error) {
	if w.err == nil {
		w.err = flush()
	}
	if w.err != nil {
		return
	}
	data := binary.LittleEndian.AppendUint32(nil, uint32(w.chunk.Len()))
	data = binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(w.chunk.Bytes()))
	_, w.err = w.file.Write(append(data, w.chunk.Bytes()...))
	w.chunk.Reset()
	w.pending = 0
}

// Close writes the last frames.
func (w *Writer) Close() error {
	w.writeChunk(w.packer.Close)
	if w.err == nil && w.durable {
		w.err = w.file.Sync()
	}
	if err := errors.Join(w.err, w.file.Close()); err != nil {
		return fmt.Errorf("recording to %s: %w", w.file.Name(), err)
	}
	return nil
}
