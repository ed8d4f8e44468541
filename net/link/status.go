package link

import "portalscope/world/enum"

// State is the stage of a connection. It only moves forward.
type State uint8

// The stages of a connection.
const (
	Connecting State = iota
	Connected
	Closed
)

var stateNames = []string{"connecting", "connected", "closed"}

func (s State) String() string { return enum.Name(s, stateNames...) }

// MarshalText writes the state's name.
func (s State) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads the state's name.
func (s *State) UnmarshalText(text []byte) error { return enum.Parse(s, text, stateNames...) }

// Reason says why a connection closed.
type Reason uint8

// The reasons for closing. Recordings hold their numbers: add new ones at the end.
const (
	StillOpen     Reason = iota
	ClosedByUs           // Close was called
	NoAnswer             // nothing answered the login
	NoSecondPort         // the login was answered, but nothing came from the next port up
	WrongPassword        // the server refused the password
	WrongVersion         // the server refused the client version
	DATMismatch          // the server wants older or newer DAT files
	AccountInUse         // a second login ended both connections
	ServerFull           // the server is full, or its world is closed
	Refused              // the server sent us away for another cause; see Status.Detail
	Lost                 // the peer fell silent, or stopped taking our packets
	ResendRefused        // a lost packet is gone for good
	PeerClosed           // the peer said goodbye or shut down
	Overflow             // a limit on waiting messages was passed
	SocketError          // the operating system refused; see Status.Detail
	Panicked             // a fault of this program's own; see Status.Detail
	PatchFailed          // the server's patch of the DAT files could not be kept; see Status.Detail
)

var reasonNames = []string{
	"", "closed", "no answer", "no second port", "wrong password", "wrong version", "DAT mismatch", "account in use",
	"server full", "refused", "lost", "resend refused", "peer closed", "overflow", "socket error", "panicked", "patch failed",
}

var reasonSentences = map[Reason]string{
	ClosedByUs:    "Disconnected.",
	NoAnswer:      "The server did not answer. Check its address and port, and that it is running.",
	NoSecondPort:  "The server answered the login but never finished the handshake. It also needs the next UDP port up, which a firewall may be blocking.",
	WrongPassword: "The password is not correct for this account.",
	WrongVersion:  "The server wants another client version.",
	DATMismatch:   "The server wants other DAT files than these.",
	AccountInUse:  "This account was logged in twice, so the server ended both connections. Wait some seconds and log in again.",
	ServerFull:    "The server is full, or closed to players.",
	Refused:       "The server ended the connection.",
	Lost:          "The connection to the server was lost.",
	ResendRefused: "A packet was lost and the server can no longer resend it, so later messages cannot be trusted. Log in again.",
	PeerClosed:    "The server closed the connection.",
	Overflow:      "Too many messages were waiting, so the connection was given up.",
	SocketError:   "The network could not be used.",
	Panicked:      "A fault in Portalscope's own network code ended the connection. Log in again, and please report it.",
	PatchFailed:   "The server's patch of the DAT files could not be kept.",
}

func (r Reason) String() string { return enum.Name(r, reasonNames...) }

// MarshalText writes the reason's name.
func (r Reason) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// UnmarshalText reads the reason's name.
func (r *Reason) UnmarshalText(text []byte) error { return enum.Parse(r, text, reasonNames...) }

// Status is the state of a connection, as plain comparable data.
type Status struct {
	State  State
	Reason Reason // StillOpen unless State is Closed
	Detail string // the server's own words or the system's error, if any
}

// wrongPassword is ACE's own sentence, which adds nothing to ours.
const wrongPassword = "the password entered for this account was not correct"

// Sentence explains the status to the user of a client.
func (s Status) Sentence() string {
	switch {
	case s.State == Connecting:
		return "Connecting."
	case s.State == Connected:
		return "Connected."
	case s.Detail == "", s.Detail == wrongPassword:
		return reasonSentences[s.Reason]
	}
	return reasonSentences[s.Reason] + " (" + s.Detail + ")"
}
