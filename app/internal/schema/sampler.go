package schema

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"iter"
	"math"
	"slices"

	"portalscope/app/frame"
	"portalscope/app/play"
	"portalscope/net/msg"
	"portalscope/stream"
	"portalscope/world"
	"portalscope/world/kit/slice"
)

// Result is all that a frame gave.
type Result struct {
	*frame.Snapshot
	Sent    [][]byte
	Asked   []stream.Job
	Objects iter.Seq2[world.ObjectID, world.Position]

	game *play.View
}

// The Extras that other packages look for.
const (
	Broken = "checks.broken"
	Sent   = "server.sent"
	Asked  = "stream.asked"
)

// extra is a value that a recording holds and a trace does not.
type extra struct {
	Field
	// start returns what takes the value, which may remember the frame before.
	start func() func(Result) Value
}

var extras = append(gameLists(), []extra{
	{Field{Name: Broken, Kind: List, Meaning: "The invariants that broke in this frame"}, always(broken)},
	{Field{Name: Sent, Kind: List, Meaning: "The kind and a digest of each message sent in this frame", Clock: true}, always(sent)},
	{Field{Name: Asked, Kind: Digest, Meaning: "The builds asked for in this frame, in any order"}, always(asked)},
	{Field{Name: "entities.places", Kind: Digest, Meaning: "Where every object is", Clock: true}, places},
}...)

// Extras lists the values that a recording holds and a trace does not.
func Extras() []Field {
	return slice.Map(extras, func(e extra) Field { return e.Field })
}

// Sampler takes the values of one frame after another. The zero value is ready.
type Sampler struct {
	row    Row
	game   play.View
	extras []func(Result) Value
}

// Take returns a value for each of the Columns. The next call overwrites them.
func (s *Sampler) Take(r Result) Row {
	for _, e := range extras[len(s.extras):] {
		s.extras = append(s.extras, e.start())
	}
	s.row, s.game, r.game = s.row[:0], r.Game(), &s.game
	for i := range Fields {
		s.row = Fields[i].Append(s.row, r.Snapshot)
	}
	for _, take := range s.extras {
		s.row = append(s.row, take(r))
	}
	return s.row
}

func always(take func(Result) Value) func() func(Result) Value {
	return func() func(Result) Value { return take }
}

// gameLists are the lists that the game's features declare.
func gameLists() (all []extra) {
	for _, list := range play.Lists() {
		all = append(all, extra{Field{Name: list.Name, Kind: List, Meaning: list.Meaning}, func() func(Result) Value {
			write := list.Start()
			return func(r Result) Value { return Value{Text: write(r.game)} }
		}})
	}
	return all
}

func broken(r Result) Value { return BrokenIn(r.Snapshot) }

// BrokenIn lists the invariants that broke in a frame.
func BrokenIn(r *frame.Snapshot) (v Value) {
	for _, violation := range slices.Backward(r.Broken) {
		if violation.Frame != r.Frame {
			break
		}
		v.Text = string(violation.Check) + "\n" + v.Text
	}
	return v
}

func sent(r Result) (v Value) {
	for _, data := range r.Sent {
		v.Text += SentLine(data) + "\n"
	}
	return v
}

// SentLine names a client's message and digests it. An action's serial number is left out,
// so that one more report of a position does not change every message after it.
func SentLine(data []byte) string {
	const opcodeAndSerial = 8
	kind := msg.KindOf(msg.C2S, data)
	if kind.Opcode == msg.OpGameAction {
		data = data[min(len(data), opcodeAndSerial):]
	}
	return fmt.Sprintf("%s %08x", kind.Name(), crc32.ChecksumIEEE(data))
}

func asked(r Result) (v Value) {
	for _, job := range r.Asked {
		what := binary.LittleEndian.AppendUint32([]byte{byte(job.Kind)}, uint32(job.Block))
		v.Number += int64(uint16(crc32.ChecksumIEEE(binary.LittleEndian.AppendUint32(what, uint32(job.Asset)))))
	}
	return v
}

// places keeps 16 bits: it changes in most frames, and a difference that lasts is soon seen.
func places() func(Result) Value {
	var data []byte
	return func(r Result) Value {
		data = data[:0]
		for id, at := range r.Objects {
			n := len(data)
			data = slices.Grow(data, 20)[:n+20]
			place := (*[20]byte)(data[n:])
			binary.LittleEndian.PutUint32(place[0:], uint32(id))
			binary.LittleEndian.PutUint32(place[4:], uint32(at.Cell))
			binary.LittleEndian.PutUint32(place[8:], uint32(FloatValue(at.Origin.X).Number))
			binary.LittleEndian.PutUint32(place[12:], uint32(FloatValue(at.Origin.Y).Number))
			binary.LittleEndian.PutUint32(place[16:], uint32(FloatValue(at.Origin.Z).Number))
		}
		return Value{Number: int64(crc32.ChecksumIEEE(data) & math.MaxUint16)}
	}
}
