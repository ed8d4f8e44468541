package recfile

import (
	"fmt"
	"slices"
	"time"

	"github.com/fxamacker/cbor/v2"

	"portalscope/app/client"
	"portalscope/app/frame"
	"portalscope/app/internal/private"
	"portalscope/net/sandbox"
	"portalscope/world/kit/plain"
)

// Start is all that play can go on from. It is never changed.
type Start struct {
	Client *client.Checkpoint
	Server *sandbox.Checkpoint // nil unless the server was the sandbox
	Faults []string            `plain:"log"` // those injected since they were last cleared
	// NewLink says that the link was made here. No checkpoint holds a link, so under a
	// bad network only such a start gives the same frames again.
	NewLink bool
}

// StoredStart is a Start as a file holds it. It is decoded only when it is needed, so that
// a build that cannot read its parts can still read the causes and values.
type StoredStart struct {
	Frame   int
	Time    time.Duration
	Faults  []string
	NewLink bool
	Parts   map[string]Part
}

// Part is one subsystem's state.
type Part struct {
	Version int
	Data    cbor.RawMessage
}

// part says how a subsystem is stored. A field may be added to its state freely, and is zero
// in older files. To rename, move, retype or renumber one, append an upgrade.
type part struct {
	name  string
	state func(*Start) any // a pointer to it
	// upgrades[i] turns version i+1, as maps and lists, into version i+2.
	upgrades []func(stored map[string]any)
}

const serverPart = "sandbox"

var parts = []part{
	{name: "config", state: func(s *Start) any { return &s.Client.State.Config }},
	{name: "clock", state: clockOf},
	{name: "log", state: logOf},
	{name: "session", state: func(s *Start) any { return &s.Client.State.Session }},
	{name: "inbox", state: func(s *Start) any { return &s.Client.State.Inbox }},
	{name: "loading", state: func(s *Start) any { return &s.Client.State.Loading }},
	{name: "arrival", state: func(s *Start) any { return &s.Client.State.Arrival }},
	{name: "readiness", state: func(s *Start) any { return &s.Client.State.Readiness }},
	{name: "camera", state: func(s *Start) any { return &s.Client.State.Camera }},
	{name: "chat", state: func(s *Start) any { return &s.Client.State.Chat }},
	{name: "play", state: func(s *Start) any { return &s.Client.State.Play }},
	{name: "checks", state: func(s *Start) any { return &s.Client.State.Checks }},
	{name: "objects", state: func(s *Start) any { return &s.Client.Objects }},
	{name: serverPart, state: func(s *Start) any { return &s.Server }},
}

func clockOf(s *Start) any {
	state := &s.Client.State
	return &struct {
		Now        *frame.Moment
		Time, Pace *time.Duration
	}{&state.Now, &state.Time, &state.Pace}
}

func logOf(s *Start) any {
	state := &s.Client.State
	return &struct {
		Broken           *[]frame.Violation
		Log              *[]frame.Entry
		Violated, Logged *int
	}{&state.Broken, &state.Log, &state.Violated, &state.Logged}
}

func (p *part) version() int { return 1 + len(p.upgrades) }

// Store encodes a start, without what is private. One before the first frame needs no parts.
func (s Start) Store() *StoredStart {
	if s.Client.Frame() == 0 {
		return &StoredStart{Faults: s.Faults, NewLink: true}
	}
	s.Server = withoutPrivateText(s.Server)
	return s.store()
}

func (s *Start) store() *StoredStart {
	stored := &StoredStart{Frame: s.Client.Frame(), Time: s.Client.State.Time, Faults: s.Faults, NewLink: s.NewLink, Parts: map[string]Part{}}
	for _, p := range parts {
		if p.name != serverPart || s.Server != nil {
			stored.Parts[p.name] = Part{p.version(), encode(p.state(s))}
		}
	}
	return stored
}

// Account is the name of the account in a stored sandbox.
const Account = "{account}"

func withoutPrivateText(server *sandbox.Checkpoint) *sandbox.Checkpoint {
	if server == nil {
		return nil
	}
	server = plain.Copy(server)
	for _, session := range server.Game.Sessions {
		hideAccount(&session.Account)
		scrub(session.Outbox, private.ScrubReceived)
	}
	for i := range server.Game.Characters {
		c := &server.Game.Characters[i]
		hideAccount(&c.Account)
		if c.Realm.Motd != "" {
			c.Realm.Motd = "{private}"
		}
	}
	for i := range server.Clients {
		c := &server.Clients[i]
		c.Account = Account
		scrub(c.ToServer, private.ScrubSent)
		scrub(c.ToClient, private.ScrubReceived)
	}
	return server
}

// hideAccount leaves the sandbox's companion without one.
func hideAccount(name *string) {
	if *name != "" {
		*name = Account
	}
}

func scrub(messages [][]byte, clean func([]byte) []byte) {
	for i, data := range messages {
		messages[i] = clean(data)
	}
}

// HasServer reports whether the sandbox's state is there.
func (s *StoredStart) HasServer() bool { return s.Parts[serverPart].Data != nil }

// Decode brings each part up to this build's version. Before the first frame, it gives a
// new client with that config, and no server.
func (s *StoredStart) Decode(config client.Config) (Start, error) {
	if s.Frame == 0 {
		return Start{Client: client.New(config).Checkpoint(), Faults: s.Faults, NewLink: true}, nil
	}
	start := Start{Client: new(client.Checkpoint), Faults: s.Faults, NewLink: s.NewLink}
	start.Client.State.Config.Settings = frame.DefaultSettings() // for settings that are newer than the file
	for name := range s.Parts {
		if !slices.ContainsFunc(parts, func(p part) bool { return p.name == name }) {
			return Start{}, fmt.Errorf("its checkpoint is from a newer Portalscope: this build has no part %.40q", name)
		}
	}
	for _, p := range parts {
		stored, ok := s.Parts[p.name]
		if !ok {
			continue // the subsystem is newer than the file
		}
		if err := p.decode(stored, &start); err != nil {
			return Start{}, err
		}
	}
	if start.Client.Frame() != s.Frame {
		return Start{}, fmt.Errorf("the recording is damaged: the checkpoint after frame %d is of frame %d", s.Frame, start.Client.Frame())
	}
	return start, start.Client.Settings().Check()
}

func (p *part) decode(stored Part, into *Start) (err error) {
	if stored.Version > p.version() {
		return fmt.Errorf("its checkpoint is from a newer Portalscope: %q is of version %d, and this build reads up to %d",
			p.name, stored.Version, p.version())
	}
	data := stored.Data
	if stored.Version < p.version() {
		data, err = p.upgrade(stored)
	}
	if err == nil {
		err = decoding.Unmarshal(data, p.state(into))
	}
	if err != nil {
		return fmt.Errorf("the recording is damaged: %q of its checkpoint: %w", p.name, broken(err))
	}
	return nil
}

func (p *part) upgrade(stored Part) ([]byte, error) {
	if stored.Version < 1 {
		return nil, fmt.Errorf("it claims version %d", stored.Version)
	}
	tree := map[string]any{}
	if err := trees.Unmarshal(stored.Data, &tree); err != nil {
		return nil, err
	}
	for _, upgrade := range p.upgrades[stored.Version-1:] {
		upgrade(tree)
	}
	return encoding.Marshal(tree)
}
