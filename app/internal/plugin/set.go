// Package plugin runs the user's Starlark plug-ins beside a host. They see its snapshots, and reach Step only
// as commands, which are recorded with their names. So a recording replays without them.
package plugin

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"portalscope/app/frame"
	"portalscope/app/host"
	"portalscope/app/internal/plaintext"
	"portalscope/app/internal/star"
	"portalscope/app/script"
	"portalscope/world/kit/slice"
)

// Options join a Set to its program.
type Options struct {
	Home string // the user's folder, which has plugins in it
	// Passing is for a script's run: the user's choices and data are neither read nor written.
	Passing bool
	// Key gives a key's usual spelling, or says why it is none.
	Key  func(name string) (string, error)
	Warn func(sentence string)
}

// Set is all the plug-ins that there are. It belongs to its host's goroutine.
type Set struct {
	options Options
	all     []*Plugin // by name
	choices map[string]*choices
	store   store
	table   *script.Table
	scanned time.Time

	host      *host.Host // or nil
	server    string
	last      *frame.Snapshot // that the plug-ins have seen
	character character       // for whom they run; zero outside the world
	orderedIn int             // the frame in which one last gave an order
	weighed   struct {
		at        time.Duration
		allocated uint64
	}
}

// NewSet reads the user's choices and files. The caller closes it.
func NewSet(options Options) *Set {
	s := &Set{options: options, table: script.NewTable(), choices: map[string]*choices{}}
	s.store = store{home: options.Home, passing: options.Passing, known: map[string]string{}, failed: make(chan error, maxPlugins)}
	s.loadChoices()
	s.scan()
	return s
}

// All lists the plug-ins by name.
func (s *Set) All() []*Plugin { return s.all }

func (s *Set) find(name string) (*Plugin, error) {
	if p := slice.First(s.all, func(p *Plugin) bool { return strings.EqualFold(p.Name, name) }); p != nil {
		return p, nil
	}
	names := slice.Map(s.all, func(p *Plugin) string { return p.Name })
	return nil, fmt.Errorf("there is no plug-in %.40q%s", name, cmp.Or(plaintext.Suggest(name, names), " in "+s.Folder()))
}

// Attach gives the plug-ins a host to play on, or with nil takes it away. Server is its address, or empty for the sandbox.
func (s *Set) Attach(h *host.Host, server string) {
	s.turnTo(character{})
	s.host, s.server, s.last, s.orderedIn = h, strings.ToLower(server), nil, 0
}

// Close stops the plug-ins, and saves their data.
func (s *Set) Close() {
	for _, p := range s.all {
		p.stop()
	}
	s.report(s.store.close())
}

func (s *Set) report(err error) {
	if err != nil {
		s.options.Warn(err.Error() + ".")
	}
}

// Update is called between frames, at least once for each.
func (s *Set) Update() {
	const scanEvery = 500 * time.Millisecond
	if time.Since(s.scanned) >= scanEvery {
		s.scan()
		s.report(s.store.failure())
	}
	if s.host == nil || !slices.ContainsFunc(s.all, (*Plugin).On) {
		s.last = nil
		return
	}
	before, now := s.last, s.now(slices.ContainsFunc(s.all, (*Plugin).wantsObjects))
	if before != nil && before.Frame == now.Frame {
		return
	}
	if before == nil || now.Frame < before.Frame { // play has gone back in time
		s.turnTo(character{})
		s.weighed.at = now.Time
	}
	s.last = now
	s.turnTo(s.characterIn(now))
	if s.character == (character{}) {
		return
	}
	weigh := s.timeToWeigh(now)
	// They take turns at being first, since a frame has room for one order.
	for i := range s.all {
		if p := s.all[(i+now.Frame)%len(s.all)]; p.run != nil {
			p.frame(before, now, weigh)
		}
	}
}

// now is the newest frame. A window's has its objects anyway.
func (s *Set) now(objects bool) *frame.Snapshot {
	if s.host == nil {
		return new(frame.Snapshot)
	}
	now := s.host.Latest()
	if objects && now.Entities.Objects == nil && s.host.Shown() == now {
		return s.host.Described()
	}
	return now
}

// characterIn is nobody until the first arrival is over, and in a recording or on a relay, which take no orders.
func (s *Set) characterIn(now *frame.Snapshot) character {
	who := character{Server: s.server, World: now.Login.World, Name: now.Login.Character}
	arriving := who != s.character && (now.Teleport.InTransit || now.Player.Cell == 0)
	if now.Login.Stage != frame.InWorld || arriving || s.host.Replaying() || s.host.Watching() {
		return character{}
	}
	return who
}

// turnTo starts every plug-in afresh for another character.
func (s *Set) turnTo(who character) {
	if who == s.character {
		return
	}
	s.character = who
	for _, p := range s.all {
		p.restart()
	}
}

// timeToWeigh is true once a second, and sooner when much memory has been taken.
func (s *Set) timeToWeigh(now *frame.Snapshot) bool {
	allocated := star.Allocated()
	if now.Time-s.weighed.at < time.Second && allocated-s.weighed.allocated < maxMemory {
		return false
	}
	s.weighed.at, s.weighed.allocated = now.Time, allocated
	return true
}
