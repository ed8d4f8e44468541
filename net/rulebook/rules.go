// Package rulebook says what the ACE server refuses, ignores, forgets or punishes. Each rule
// is written here once. The sandbox enforces it, the client obeys it, and lint finds it in
// anyone's traffic. It runs inside Step, so it reads no clock.
package rulebook

import (
	"slices"
	"time"

	"portalscope/world/kit/slice"
)

// Rule is the name of a rule, as lint prints it. The empty one stands for none broken.
type Rule string

// Entry is a rule with its sentence.
type Entry struct {
	Rule     Rule
	Sentence string
}

var book []Entry

func rule(name Rule, sentence string) Rule {
	book = append(book, Entry{name, sentence})
	return name
}

// All lists the rules.
func All() []Entry { return slices.Clone(book) }

// Sentence states the rule.
func (r Rule) Sentence() string {
	return slice.First(book, func(e Entry) bool { return e.Rule == r }).Sentence
}

// Positions.
var (
	TooFar           = rule("too-far", "A position over 50 m and over one landblock from the last is refused in silence.")
	RoomToRoom       = rule("room-to-room", "A position that goes from a room straight to a room of another landblock is refused in silence.")
	DungeonToDungeon = rule("dungeon-to-dungeon", "A position that goes from a dungeon's landblock to another dungeon's is refused in silence.")
	NoSuchCell       = rule("no-such-cell", "A position in a room that the DAT files lack is refused in silence.")
	Unanswered       = rule("unanswered", "Each position that is taken is echoed, but of several that arrive together only the last is looked at.")
	TooHigh          = rule("too-high", "A body in the air, over 10 m above its last reported footing and a second after any jump, is forced back there.")
	ForcedPosition   = rule("forced-position", "A position with a new forced sequence overrules the client.")
	NotAPlace        = rule("not-a-place", "A position must be finite, on the grid, and have a possible cell number. ACE does not check.")
	WrongCell        = rule("wrong-cell", "A position must lie within 0.5 m of the cell that it names. ACE does not check.")
	Underground      = rule("underground", "A body's centre must not be over 0.5 m under the terrain. ACE does not check.")
	InWall           = rule("in-wall", "A body must not be sunk over half its radius into a wall or floor. ACE does not check.")
	Stride           = rule("stride", "No body covers over 50 m in a second. ACE takes that within a landblock and its neighbours.")
	Sequences        = rule("sequences", "A report repeats the server's sequence numbers, and game actions count upward. ACE checks neither.")
)

// Teleports. Entering the world and coming back from death are teleports too.
var (
	InPortalSpace        = rule("in-portal-space", "From a teleport until LoginComplete, positions are ignored.")
	LoginCompleteMissing = rule("login-complete-missing", "A player stays hidden until LoginComplete, and is logged off after 5 minutes without it.")
	LoginCompleteEarly   = rule("login-complete-early", "A LoginComplete counts only for the teleports that began before it.")
	LoginCompleteDoubled = rule("login-complete-doubled", "A teleport takes one LoginComplete; a spare one would end the next teleport too soon.")
	StalePosition        = rule("stale-position", "A position from before a teleport, sent after LoginComplete, undoes the teleport unless it is too far.")
	Destination          = rule("destination", "A teleport names a destination, in a cell that holds it. ACE sends whatever it is given.")
)

// Objects.
var (
	FirstSight    = rule("first-sight", "An object is first sent when it is visible from the player's cell and within 112.5 m.")
	Remembered    = rule("remembered", "An object that is visible again within 25 s is not sent again, so a client must keep it.")
	Ghost         = rule("ghost", "An object that has not been visible for 25 s is forgotten, and never deleted, so a client must drop it.")
	UnknownObject = rule("unknown-object", "Only objects that have been sent are spoken of, but for a moment after a teleport.")
)

// Messages and the session.
var (
	Malformed    = rule("malformed", "A message that ends too soon is dropped in silence.")
	TextEnding   = rule("text-ending", "Text is read as UTF-8, so a message whose text ends in an accented letter is dropped in silence.")
	WrongStage   = rule("wrong-stage", "A game action at the character list is ignored, as is a request of the character list in the world.")
	ForcedLogoff = rule("forced-logoff", "The server may log a character off, or end a connection, with at most a line of text for a reason.")
)

// The link.
var (
	EchoSpeed     = rule("echo-speed", "Ten echo requests in a row that are over 2 s off the server's clock, each further than the last, log the player off.")
	Damage        = rule("damage", "A datagram with a wrong checksum is dropped, and must be sent again.")
	Oversize      = rule("oversize", "A client's datagram of over 1,024 bytes is dropped.")
	Gap           = rule("gap", "Nothing is resent unasked, and nothing behind a missing packet or message number is acted on.")
	BareAck       = rule("bare-ack", "An acknowledgement alone, behind a lost packet, takes the place of the packet whose number it repeats.")
	KeyedRequest  = rule("keyed-request", "A request to resend is ignored unless its checksum is in the clear.")
	ResendRefused = rule("resend-refused", "A packet can be asked for until it is acknowledged or 2 minutes old.")
	RunAhead      = rule("run-ahead", "A client that runs over 256 packets ahead of a lost one is dropped.")
	RepeatedLogin = rule("repeated-login", "A login that is repeated after the server's offer destroys the handshake.")
	Silence       = rule("silence", "A client that is silent for 60 s, or for 15 s in the handshake, is dropped without a word.")
)

// The figures of the rules that need no more than a figure.
const (
	MaxStride        = 50 // metres
	PortalSpaceLimit = 5 * time.Minute
	// WakeTime is how long a landblock that was empty may take to echo an arrival's positions.
	WakeTime = 5 * time.Second

	MaxDatagram    = 1024 // bytes
	MaxAhead       = 256  // packets
	ResendLimit    = 2 * time.Minute
	SilenceLimit   = 60 * time.Second
	HandshakeLimit = 15 * time.Second
)
