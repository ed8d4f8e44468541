// Package format1 reads the recordings of release 0.1.0, and holds all that is particular
// to them: their gob encoding, their names for fields, and their checksum.
//
// The unpacked stream is gob values: a header, and then a record for each frame with its
// input and a checksum of its result. A record may carry a checkpoint to go on from.
//
// What is read is handed on as CBOR, in the first version of format 2's shapes, so that
// it takes the same migrations as a format 2 file of that age.
package format1

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/fxamacker/cbor/v2"
)

const (
	maxFrameSize = 128 << 20 // of one frame's record, unpacked
	maxTypes     = 4096
)

// Reader reads a header, and then frames.
type Reader struct {
	source   io.Reader
	decoding cbor.DecMode
	types    map[int]wireType
	message  bytes.Buffer
}

// Record is one frame. Its Input has the names of frame.Input, among others.
type Record struct {
	Input    cbor.RawMessage
	Checksum uint32

	// Parts, if there are any, are the checkpoint that the frame goes on from, after frame Start.
	Parts map[string]cbor.RawMessage
	Start int
}

// NewReader reads an unpacked stream, within the limits of a decoding.
func NewReader(source io.Reader, decoding cbor.DecMode) *Reader {
	return &Reader{source: source, decoding: decoding, types: map[int]wireType{}}
}

// Header comes first.
func (r *Reader) Header() (cbor.RawMessage, error) { return r.nextValue() }

// Next reads a frame.
func (r *Reader) Next() (Record, error) {
	data, err := r.nextValue()
	if err != nil {
		return Record{}, err
	}
	var stored struct {
		Start *checkpoint
		Hash  uint32
	}
	err = r.decoding.Unmarshal(data, &stored)
	f := Record{Input: data, Checksum: stored.Hash}
	if stored.Start == nil || err != nil {
		return f, err
	}
	var now struct{ Frame int }
	err = r.decoding.Unmarshal(stored.Start.State["Now"], &now)
	if err != nil {
		return f, errors.New("a checkpoint does not say which frame it is of")
	}
	f.Start = now.Frame
	f.Parts, err = stored.Start.parts()
	return f, err
}

type checkpoint struct {
	State   map[string]cbor.RawMessage
	Objects cbor.RawMessage
}

func (cp *checkpoint) parts() (map[string]cbor.RawMessage, error) {
	s := cp.State
	clock, clockErr := cbor.Marshal(map[string]cbor.RawMessage{"Now": s["Now"], "Time": s["Time"], "Pace": s["Pace"]})
	log, logErr := cbor.Marshal(map[string]cbor.RawMessage{"Broken": s["Broken"], "Log": s["Log"], "Violated": s["Violated"], "Logged": s["Logged"]})
	return map[string]cbor.RawMessage{
		"config": s["Config"], "clock": clock, "log": log,
		"session": s["Session"], "inbox": s["Inbox"], "loading": s["Loading"], "arrival": s["Arrival"], "readiness": s["Readiness"],
		"camera": s["Camera"], "chat": s["Chat"], "play": s["Play"], "checks": s["Checks"], "objects": cp.Objects,
	}, errors.Join(clockErr, logErr)
}

// nextValue takes in the descriptions of types that come before a value, and returns the value.
func (r *Reader) nextValue() (cbor.RawMessage, error) {
	for {
		data, err := r.nextMessage()
		if err != nil {
			return nil, err
		}
		w := walk{data: data, types: r.types}
		id := w.id()
		if id >= 0 {
			w.value(id, 0)
			return w.out, w.err
		}
		if len(r.types) == maxTypes {
			return nil, errors.New("it describes too many types")
		}
		r.types[-id] = w.definition()
		if w.err != nil {
			return nil, w.err
		}
	}
}

// nextMessage reads a size, and returns that many bytes. They last until the next call.
func (r *Reader) nextMessage() ([]byte, error) {
	r.message.Reset()
	if _, err := io.CopyN(&r.message, r.source, 1); err != nil {
		return nil, err
	}
	if err := r.take(max(0, -int(int8(r.message.Bytes()[0])))); err != nil {
		return nil, err
	}
	size := (&walk{data: r.message.Bytes()}).number()
	if size == 0 || size > maxFrameSize {
		return nil, fmt.Errorf("a frame claims %d bytes, and the limit is %d MiB", size, maxFrameSize>>20)
	}
	r.message.Reset()
	err := r.take(int(size))
	return r.message.Bytes(), err
}

func (r *Reader) take(n int) error {
	_, err := io.CopyN(&r.message, r.source, int64(n))
	if errors.Is(err, io.EOF) {
		return io.ErrUnexpectedEOF
	}
	return err
}
