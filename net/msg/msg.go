package msg

import (
	"encoding/binary"
	"errors"
	"fmt"
	"unsafe"

	"portalscope/world"
)

// Dir is the way a message travels. Some opcodes have another body each way.
type Dir uint8

// The directions.
const (
	S2C Dir = iota // server to client
	C2S            // client to server
)

func (d Dir) String() string {
	if d == C2S {
		return "c2s"
	}
	return "s2c"
}

// MarshalText writes "c2s" or "s2c".
func (d Dir) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText reads "c2s" or "s2c".
func (d *Dir) UnmarshalText(text []byte) error {
	switch string(text) {
	case "s2c":
		*d = S2C
	case "c2s":
		*d = C2S
	default:
		return fmt.Errorf("%.20q is not a direction: want c2s or s2c", text)
	}
	return nil
}

// Message is a pointer to one of this package's message structs.
type Message interface {
	wire(c *codec)
}

// ErrMalformed is wrapped by every error of Decode.
var ErrMalformed = errors.New("malformed")

// Decode reads one whole message, which shares no memory with data afterwards.
// A kind that this package does not know becomes an *Unknown.
func Decode(dir Dir, data []byte) (Message, error) {
	kind, ok := peekKind(dir, data)
	if !ok {
		return nil, fmt.Errorf("%w message: %d bytes are too few to say what it is", ErrMalformed, len(data))
	}
	var m Message = &Unknown{}
	if info := kinds[kind]; info != nil {
		m = info.make()
	}
	c := newCodec(m, data, false)
	defer c.release()
	m.wire(c)
	c.align()
	if c.left() > 0 {
		c.fail("%d bytes are left over", c.left())
	}
	if c.err != nil {
		return nil, fmt.Errorf("%w %v: %w", ErrMalformed, kind, c.err)
	}
	return m, nil
}

// Encode writes a message and does not change it. A list or text too long for its
// count is cut, and a letter that Windows-1252 lacks becomes a question mark.
func Encode(m Message) []byte {
	c := newCodec(m, make([]byte, 0, 64), true)
	defer c.release()
	m.wire(c)
	return c.buf
}

// Unknown is a message of a kind that has no struct here.
type Unknown struct {
	Data []byte // the whole message, opcode included
}

func (m *Unknown) wire(c *codec) { c.raw(&m.Data, c.left()) }

// Event is the header of a game event: a message that the server numbers for one player.
type Event struct {
	Player world.ObjectID
	Order  uint32 // from 1 each time the character enters the world
}

// EventHeader lets a sender number any GameEvent.
func (e *Event) EventHeader() *Event { return e }

// GameEvent is any message that embeds Event.
type GameEvent interface {
	Message
	EventHeader() *Event
}

// wire serves every event that has none of its own. The header lies where its message does.
func (e *Event) wire(c *codec) {
	body := bodyOf(c.whole)
	e.begin(c, body.number)
	body.move(c, unsafe.Pointer(e))
}

func (e *Event) begin(c *codec, event uint32) {
	c.opcode(OpGameEvent)
	u32(c, &e.Player)
	u32(c, &e.Order)
	c.opcode(event)
}

// Action is the header of a game action: a request that the client numbers.
type Action struct {
	Order uint32
}

// ActionHeader lets a sender number any GameAction.
func (a *Action) ActionHeader() *Action { return a }

// GameAction is any message that embeds Action.
type GameAction interface {
	Message
	ActionHeader() *Action
}

// wire serves every action that has none of its own. The header lies where its message does.
func (a *Action) wire(c *codec) {
	body := bodyOf(c.whole)
	a.begin(c, body.number)
	body.move(c, unsafe.Pointer(a))
}

func (a *Action) begin(c *codec, action uint32) {
	c.opcode(OpGameAction)
	u32(c, &a.Order)
	c.opcode(action)
}

// Seq is a 16-bit counter that wraps.
type Seq uint16

// After reports whether s is newer than o: ahead of it by less than half the range.
// Of two that are exactly half apart the smaller is newer, as in the retail client.
func (s Seq) After(o Seq) bool {
	ahead := s - o
	return ahead != 0 && ahead < 0x8000 || ahead == 0x8000 && s < o
}

// DataID names a record of the DAT files. Zero means none.
type DataID uint32

func (d DataID) String() string { return fmt.Sprintf("0x%08X", uint32(d)) }

var le = binary.LittleEndian
