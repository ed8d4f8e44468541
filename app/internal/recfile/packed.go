package recfile

import (
	"bytes"
	"sync"

	"github.com/klauspost/compress/zstd"

	"portalscope/app/client"
)

// Packed is a Start in a fifth of the memory. It never leaves the process, so unlike a stored one it is whole.
type Packed []byte

var (
	startPacker = sync.OnceValue(func() *zstd.Encoder {
		return must(zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1), zstd.WithWindowSize(1<<20)))
	})
	startUnpacker = sync.OnceValue(func() *zstd.Decoder { return must(zstd.NewReader(nil, zstd.WithDecoderConcurrency(1))) })
)

// Pack takes some milliseconds.
func (s Start) Pack() Packed { return bytes.Clone(startPacker().EncodeAll(encode(s.store()), nil)) }

// Start gives back what was packed. The sandbox is left out unless it is wanted, which saves a third of the time.
func (p Packed) Start(withServer bool) Start {
	var stored StoredStart
	if err := decoding.Unmarshal(must(startUnpacker().DecodeAll(p, nil)), &stored); err != nil {
		panic(err) // we encoded it
	}
	if !withServer {
		delete(stored.Parts, serverPart)
	}
	return must(stored.Decode(client.Config{}))
}
