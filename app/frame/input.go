// Package frame owns the plain data that crosses the edge of a frame: the Input
// that goes into Step, and the Snapshot that comes out. Whatever is not in the
// Input cannot affect a frame, and whatever is not in the Snapshot cannot be shown.
package frame

import (
	"time"

	"portalscope/app/play"
	"portalscope/net/link"
	"portalscope/stream"
	"portalscope/world"
	"portalscope/world/entity"
)

// Input is everything that the outside world did during one frame.
type Input struct {
	Elapsed time.Duration // frame time since the last frame
	// Took is the same by the clock, where a stall or slow motion made that another time. It decides nothing.
	Took time.Duration
	Wall time.Duration // the host's clock; it is reported, and decides nothing
	Hands
	Commands []Command
	Faults   []string // injected just before this frame, as they were written

	Link     link.Status
	Stats    *link.Stats // a few times a second
	Messages [][]byte    // from the server, in order
	Sent     [][]byte    // by the client of a capture, which this one follows
	Refusals int         // positions that the sandbox has refused so far
	// Dispute says how the sandbox and the client differed when they were last compared, if they did.
	Dispute string
	// Astray says how the sandbox has lost or doubled an item, if it has.
	Astray string

	Stream []stream.Event
	// SolidGhosts marks a frame that release 0.1.0 played, in which an expired object still blocked the way,
	// and no building hid another's doors.
	SolidGhosts bool
}

// Hands is what the person at the window did.
type Hands struct {
	Controls entity.Controls
	Look     Look
	Viewport Size // zero with no window
}

// Look moves the camera without moving the body.
type Look struct {
	Swing float32 // degrees clockwise around the player
	Tilt  float32 // degrees that the eye rises
	Zoom  float32 // notches further away
	Reset bool    // back to the default view
}

// ZoomNotch is what one notch of Zoom multiplies the camera's distance by.
const ZoomNotch = 1.2

// Size is a viewport's size in pixels.
type Size struct{ Width, Height int }

// Verb says what a Command does, and so which of its fields count.
type Verb uint8

// The verbs. Recordings hold their numbers: add new ones at the end.
const (
	DoSay      Verb = iota + 1 // Text, which may be a / or @ command
	DoTeleport                 // Location
	DoRecall                   // Text
	DoWalkTo                   // X, Y
	DoFace                     // X degrees
	DoJump                     // X power
	DoPlay                     // Order
	DoSet                      // the setting Text to Value
	DoReload                   // build the window's landblocks again
	DoLogOff
	DoEnter  // Text, a character's name
	DoCreate // Request, an encoded CharacterCreate
	DoFreeze // the viewer where it is
	DoThaw
	DoDelete  // Text, a character's name
	DoRestore // likewise
	DoCheck   // Text, the names of invariants that are to count
	DoInform  // Text, a line for the player's own chat
)

// Command is one thing asked of the client.
type Command struct {
	Verb        Verb
	Text, Value string
	X, Y        float32
	Location    world.Location
	Request     []byte
	Order       play.Order
	By          string // the plug-in that gave it, if one did. It decides nothing.
}
