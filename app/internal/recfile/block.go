package recfile

import (
	"fmt"
	"slices"
	"unsafe"

	"github.com/fxamacker/cbor/v2"

	"portalscope/app/frame"
	"portalscope/app/internal/schema"
	"portalscope/stream"
)

// Block is a run of frames, with its layers apart so that each can be read without the others.
type Block struct {
	First, Count           int
	Causes, Values, Inputs cbor.RawMessage
}

// Bytes is the memory that the block holds.
func (b *Block) Bytes() int { return cap(b.Causes) + cap(b.Values) + cap(b.Inputs) }

// Encoder gathers frames into blocks. The zero value is ready.
type Encoder struct {
	Sandbox  bool // so the server's messages are not causes
	Realtime bool // so the time that builds took is

	first           int
	inputs          []frame.Input
	values          valueEncoder
	messages, bytes int
}

// Add takes a frame's Number and Input, and its Values or Checksum.
func (e *Encoder) Add(f Frame) {
	if len(e.inputs) == 0 {
		e.first = f.Number
	}
	in := f.Input
	in.Stream = slices.Clone(in.Stream)
	for i := range in.Stream {
		in.Stream[i].Result = stream.Result{}
	}
	e.values.add(len(e.inputs), f)
	e.inputs = append(e.inputs, in)
	e.messages += len(in.Messages) + len(in.Sent) + len(in.Stream)
	e.bytes += int(unsafe.Sizeof(in)) + len(in.Stream)*int(unsafe.Sizeof(stream.Event{}))
	for _, data := range slices.Concat(in.Messages, in.Sent) {
		e.bytes += cap(data) + int(unsafe.Sizeof(data))
	}
}

// Len is how many frames have been gathered.
func (e *Encoder) Len() int { return len(e.inputs) }

// Bytes is about the memory that they take.
func (e *Encoder) Bytes() int { return e.bytes }

// Inputs are theirs, without built results.
func (e *Encoder) Inputs() []frame.Input { return e.inputs }

// Block encodes the frames so far.
func (e *Encoder) Block() *Block {
	c, in := causesOf(e.inputs), inputsOf(e.inputs)
	if e.Sandbox {
		in.Sandbox = wireOf(e.inputs)
	} else {
		c.Server = wireOf(e.inputs)
	}
	for i := 0; e.Realtime && i < len(e.inputs); i++ {
		for _, b := range buildsOf(e.first+i, e.inputs[i].Stream) {
			c.Builds = append(c.Builds, at[Build]{Frame: i, Value: b})
		}
	}
	return &Block{First: e.first, Count: len(e.inputs), Causes: encode(c), Values: encode(e.values.layer), Inputs: encode(in)}
}

// Next begins a block whose values go on from this one's.
func (e *Encoder) Next() {
	e.inputs, e.messages, e.bytes = e.inputs[:0], 0, 0
	e.values.next()
}

// Decoder gives the frames of one block after another.
type Decoder struct {
	Columns []schema.Column
	Trusted bool // the blocks never left this process, so no limit applies

	frames []Frame
	given  int
	values *valueDecoder // nil while they are not wanted
}

// Load decodes a block. After an error there are no frames.
func (d *Decoder) Load(b *Block, layers Layers) error {
	d.frames, d.given = nil, 0
	if !d.Trusted && (b.Count < 0 || b.Count > maxFrames) {
		return fmt.Errorf("a block claims %d frames, and the limit is %d", b.Count, maxFrames)
	}
	frames := make([]Frame, b.Count)
	for i := range frames {
		frames[i].Number = b.First + i
	}
	mode := decoding
	if d.Trusted {
		mode = unlimited
	}
	err := loadLayer(mode, b.Causes, new(causes), frames)
	if err == nil && layers&Inputs != 0 {
		err = loadLayer(mode, b.Inputs, new(inputs), frames)
	}
	if err == nil && layers&Values != 0 {
		if d.values == nil {
			d.values = newValueDecoder(d.Columns)
		}
		err = d.values.load(b.Values, b.Count)
	}
	if err == nil {
		d.frames = frames
	}
	return broken(err)
}

func loadLayer[L interface{ fill([]Frame) error }](mode cbor.DecMode, data []byte, layer L, frames []Frame) error {
	if err := mode.Unmarshal(data, layer); err != nil {
		return err
	}
	return layer.fill(frames)
}

// More reports whether the block has another frame.
func (d *Decoder) More() bool { return d.given < len(d.frames) }

// Next returns it.
func (d *Decoder) Next() Frame {
	f := d.frames[d.given]
	if d.values != nil {
		d.values.fill(d.given, &f)
	}
	d.given++
	return f
}
