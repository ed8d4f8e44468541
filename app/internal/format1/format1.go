// Package format1 reads the recordings of release 0.1.0, and holds all that is particular
// to them: their types, the gate that makes gob safe, and their checksum.
//
// The unpacked stream is gob values: a header, and then a record for each frame with its
// input and a checksum of its result. A record may carry a checkpoint to go on from.
//
// What is read is handed on as CBOR, in the first version of format 2's shapes, so that
// it takes the same migrations as a format 2 file of that age.
package format1

import (
	"encoding/gob"
	"io"
	"reflect"

	"github.com/fxamacker/cbor/v2"
)

// Reader reads a header, and then frames.
type Reader struct {
	gate   gate
	values *gob.Decoder
}

// Record is one frame. Its Input has the names of frame.Input.
type Record struct {
	Input    cbor.RawMessage
	Checksum uint32

	// Parts, if there are any, are the checkpoint that the frame goes on from, after frame Start.
	Parts map[string]cbor.RawMessage
	Start int
}

// NewReader reads an unpacked stream.
func NewReader(source io.Reader) *Reader {
	r := &Reader{gate: gate{source: source, types: map[int]wireType{}}}
	r.values = gob.NewDecoder(&r.gate)
	return r
}

func (r *Reader) decode(into any) error {
	r.gate.into = reflect.TypeOf(into)
	return r.values.Decode(into)
}

// Header comes first.
func (r *Reader) Header() (cbor.RawMessage, error) {
	var h header
	if err := r.decode(&h); err != nil {
		return nil, err
	}
	return cbor.Marshal(h)
}

// Next reads a frame.
func (r *Reader) Next() (Record, error) {
	var next record
	if err := r.decode(&next); err != nil {
		return Record{}, err
	}
	return next.convert()
}

func (r *record) convert() (f Record, err error) {
	f.Checksum = r.Hash
	f.Input, err = cbor.Marshal(map[string]any{
		"Elapsed": r.Elapsed, "Wall": r.Wall, "Controls": r.Hands.Controls, "Look": r.Hands.Look, "Viewport": r.Hands.Viewport,
		"Commands": r.Commands, "Faults": r.Faults, "Link": r.Link, "Stats": r.Stats,
		"Messages": r.Messages, "Sent": r.Sent, "Refusals": r.Refusals, "Stream": r.Stream,
	})
	if r.Start == nil || err != nil {
		return f, err
	}
	f.Start, f.Parts = r.Start.State.Now.Frame, map[string]cbor.RawMessage{}
	for name, part := range r.Start.parts() {
		if f.Parts[name], err = cbor.Marshal(part); err != nil {
			break
		}
	}
	return f, err
}

func (cp *checkpoint) parts() map[string]any {
	s := &cp.State
	return map[string]any{
		"config":  s.Config,
		"clock":   map[string]any{"Now": s.Now, "Time": s.Time, "Pace": s.Pace},
		"log":     map[string]any{"Broken": s.Broken, "Log": s.Log, "Violated": s.Violated, "Logged": s.Logged},
		"session": s.Session, "inbox": s.Inbox, "loading": s.Loading, "arrival": s.Arrival, "readiness": s.Readiness,
		"camera": s.Camera, "chat": s.Chat, "play": s.Play, "checks": s.Checks, "objects": cp.Objects,
	}
}
