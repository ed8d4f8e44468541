// Package rulebook says what the ACE server refuses, ignores, forgets or punishes. Each rule
// is written here once. The sandbox enforces it, the client obeys it, and lint finds it in
// anyone's traffic. It runs inside Step, so it reads no clock.
//
// Above each rule stands what our client does about it, and the sandbox where that is not
// simply to enforce it. Our sandbox also refuses the positions that ACE does not check.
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
	// Client: walks.
	TooFar = rule("too-far", "A position over 50 m and over one landblock from the last is refused in silence.")
	// Client: names the land cell under it until that is echoed.
	RoomToRoom = rule("room-to-room", "A position that goes from a room straight to a room of another landblock is refused in silence.")
	// Client: walks.
	DungeonToDungeon = rule("dungeon-to-dungeon", "A position that goes from a dungeon's landblock to another dungeon's is refused in silence.")
	// Client: stands on the terrain after such a teleport.
	NoSuchCell = rule("no-such-cell", "A position in a room that the DAT files lack is refused in silence.")
	// Client: lists those that were not echoed.
	Unanswered = rule("unanswered", "Each position that is taken is echoed, but of several that arrive together only the last is looked at.")
	// Client: reports nothing from up there. Sandbox: forces it back.
	TooHigh = rule("too-high", "A body in the air, over 10 m above its last reported footing and a second after any jump, is forced back there.")
	// Client: goes there, once. Sandbox: as a fault.
	ForcedPosition = rule("forced-position", "A position with a new forced sequence overrules the client.")
	// Client: reports none.
	NotAPlace = rule("not-a-place", "A position must be finite, on the grid, and have a possible cell number. ACE does not check.")
	// Client: an invariant.
	WrongCell = rule("wrong-cell", "A position must lie within 0.5 m of the cell that it names. ACE does not check.")
	// Client: an invariant.
	Underground = rule("underground", "A body's centre must not be over 0.5 m under the terrain. ACE does not check.")
	// Client: an invariant.
	InWall = rule("in-wall", "A body must not be sunk over half its radius into a wall or floor. ACE does not check.")
	// Client: walks. Sandbox: takes it.
	Stride = rule("stride", "No body covers over 50 m in a second. ACE takes that within a landblock and its neighbours.")
	// Client: repeats them. Sandbox: takes it.
	Sequences = rule("sequences", "A report repeats the server's sequence numbers, and game actions count upward. ACE checks neither.")
)

// Teleports. Entering the world and coming back from death are teleports too.
var (
	// Client: sends none.
	InPortalSpace = rule("in-portal-space", "From a teleport until LoginComplete, positions are ignored.")
	// Client: sends it within 10 s, ready or not.
	LoginCompleteMissing = rule("login-complete-missing", "A player stays hidden until LoginComplete, and is logged off after 5 minutes without it.")
	// Client: waits for the destination.
	LoginCompleteEarly = rule("login-complete-early", "A LoginComplete counts only for the teleports that began before it.")
	// Client: an invariant.
	LoginCompleteDoubled = rule("login-complete-doubled", "A teleport takes one LoginComplete; a spare one would end the next teleport too soon.")
	// Client: drops what it was about to send.
	StalePosition = rule("stale-position", "A position from before a teleport, sent after LoginComplete, undoes the teleport unless it is too far.")
	// Client: finds the cell, and says so.
	Destination = rule("destination", "A teleport names a destination, in a cell that holds it. ACE sends whatever it is given.")
)

// Objects.
var (
	// Client: an order waits 3 s for an arrival's objects.
	FirstSight = rule("first-sight", "An object is first sent when it is visible from the player's cell and within 112.5 m.")
	// Client: keeps it.
	Remembered = rule("remembered", "An object that is visible again within 25 s is not sent again, so a client must keep it.")
	// Client: drops it.
	Ghost = rule("ghost", "An object that has not been visible for 25 s is forgotten, and never deleted, so a client must drop it.")
	// Client: keeps the update for 5 s.
	UnknownObject = rule("unknown-object", "Only objects that have been sent are spoken of, but for a moment after a teleport.")
)

// Messages and the session.
var (
	// Client: one layout reads and writes.
	Malformed = rule("malformed", "A message that ends too soon is dropped in silence.")
	// Client: adds a space.
	TextEnding = rule("text-ending", "Text is read as UTF-8, so a message whose text ends in an accented letter is dropped in silence.")
	// Client: refuses the command.
	WrongStage = rule("wrong-stage", "A game action at the character list is ignored, as is a request of the character list in the world.")
	// Client: says why. Sandbox: for speed and portal space.
	ForcedLogoff = rule("forced-logoff", "The server may log a character off, or end a connection, with at most a line of text for a reason.")
)

// The link.
var (
	// Client: rations them.
	EchoSpeed = rule("echo-speed", "Ten echo requests in a row that are over 2 s off the server's clock, each further than the last, log the player off.")
	// Client: asks again, or resends.
	Damage = rule("damage", "A datagram with a wrong checksum is dropped, and must be sent again.")
	// Client: sends 484 at most.
	Oversize = rule("oversize", "A client's datagram of over 1,024 bytes is dropped.")
	// Client: probes, and resends unasked.
	Gap = rule("gap", "Nothing is resent unasked, and nothing behind a missing packet or message number is acted on.")
	// Client: sends none alone. Sandbox: is not confused.
	BareAck = rule("bare-ack", "An acknowledgement alone, behind a lost packet, takes the place of the packet whose number it repeats.")
	// Client: asks in the clear.
	KeyedRequest = rule("keyed-request", "A request to resend is ignored unless its checksum is in the clear.")
	// Client: ends the connection, and says why.
	ResendRefused = rule("resend-refused", "A packet can be asked for until it is acknowledged or 2 minutes old.")
	// Client: stops at 192. Sandbox: ignores those packets.
	RunAhead = rule("run-ahead", "A client that runs over 256 packets ahead of a lost one is dropped.")
	// Client: repeats its answer first.
	RepeatedLogin = rule("repeated-login", "A login that is repeated after the server's offer destroys the handshake.")
	// Client: sends every second.
	Silence = rule("silence", "A client that is silent for 60 s, or for 15 s in the handshake, is dropped without a word.")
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
