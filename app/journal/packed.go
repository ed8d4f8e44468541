package journal

import (
	"bytes"
	"sync"

	"github.com/klauspost/compress/zstd"

	"portalscope/app/client"
	"portalscope/app/internal/flat"
)

// packed is a Start in a fraction of the memory. Its client is apart, since a seek needs only that.
type packed struct{ client, rest []byte }

func pack(start Start) packed {
	p := packed{client: squeeze(start.Client)}
	start.Client = nil
	p.rest = squeeze(&start)
	return p
}

func (p packed) bytes() int { return cap(p.client) + cap(p.rest) }

func (p packed) checkpoint() *client.Checkpoint { return expand[client.Checkpoint](p.client) }

func (p packed) start() Start {
	start := expand[Start](p.rest)
	start.Client = p.checkpoint()
	return *start
}

// packer is the workspace of squeeze and expand.
type packer struct {
	encoder     *zstd.Encoder
	decoder     *zstd.Decoder
	flat, small []byte
}

var packers = sync.Pool{New: func() any {
	// Neither can fail with these options.
	encoder, _ := zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1), zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithWindowSize(1<<20))
	decoder, _ := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1))
	return &packer{encoder: encoder, decoder: decoder}
}}

func squeeze[T any](state *T) []byte {
	p := packers.Get().(*packer)
	defer packers.Put(p)
	p.flat = flat.Append(p.flat[:0], state)
	p.small = p.encoder.EncodeAll(p.flat, p.small[:0])
	return bytes.Clone(p.small)
}

func expand[T any](data []byte) *T {
	p := packers.Get().(*packer)
	defer packers.Put(p)
	var err error
	if p.flat, err = p.decoder.DecodeAll(data, p.flat[:0]); err != nil {
		panic(err) // we packed it
	}
	return flat.Read[T](p.flat)
}
