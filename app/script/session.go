package script

import (
	"fmt"
	"io"
	"slices"
	"time"

	"portalscope/app/frame"
	"portalscope/app/host"
	"portalscope/app/internal/expression"
)

// patience is how much frame time a word waits before it fails.
const patience = 30 * time.Second

// Session is what the commands of one run share.
type Session struct {
	Host *host.Host
	Out  io.Writer // results, such as those of snapshot and print
	// Picture, in a window, waits for a screenshot with private text masked, and hands the PNG to use.
	Picture func(use func(png []byte) error) Wait
	// View, in a window, gives the lines that would bring back what it shows, for a bug file.
	View func() []string
	// Vet, if set, sees each command of a word that plays before it is given, and may change or refuse it.
	Vet func(*frame.Command) error

	scripted  bool     // its lines come from a file
	allowed   []string // checks that may break
	forbidden []forbidden
	asked     int // the number of the transit that the last teleport word will cause
	askedAt   time.Duration
	awaited   int // the number of the transit that arrive waits for
}

// forbidden is an expression that must not be true from a frame on.
type forbidden struct {
	*expression.Expression
	from      int
	invariant string // the name of the project's that it stands for, if it does
}

// Copy returns a session that goes on from this one with another host, and shares nothing with it.
func (s *Session) Copy(h *host.Host) *Session {
	c := *s
	c.Host, c.allowed, c.forbidden = h, slices.Clone(s.allowed), slices.Clone(s.forbidden)
	for i, f := range c.forbidden {
		c.forbidden[i].Expression = f.Clone()
	}
	return &c
}

// Allows reports whether an invariant may break without failing the script.
func (s *Session) Allows(name frame.Check) bool {
	return slices.Contains(s.allowed, allChecks) || slices.Contains(s.allowed, string(name))
}

// expectTransit notes that what is about to be done may cause a teleport.
func (s *Session) expectTransit() {
	if t := &s.Host.Latest().Teleport; !t.InTransit {
		s.awaited = max(s.transitsAsked(), t.Count+1)
	}
}

// transitsAsked counts the transits begun, and those that the server may still be about to begin.
func (s *Session) transitsAsked() int {
	const ignoredAfter = 5 * time.Second
	begun := s.Host.Latest().Teleport.Count
	if s.Host.Played()-s.askedAt > ignoredAfter {
		return begun
	}
	return max(s.asked, begun)
}

// within fails a wait that is not over after the language's patience.
func within(s *Session, wait Wait, complaint func(*frame.Snapshot) string) Wait {
	deadline, patched := s.Host.Played()+patience, 0
	return func(now *frame.Snapshot) (bool, error) {
		if now.Login.Patched != patched { // a server's patch may take an hour
			deadline, patched = s.Host.Played()+patience, now.Login.Patched
		}
		done, err := wait(now)
		switch {
		case done || err != nil:
		case s.Host.Played() >= deadline:
			err = fmt.Errorf("gave up after %v: %s", patience, complaint(now))
		case s.Host.Ended() && !s.Host.Searching():
			err = fmt.Errorf("the recording has ended: %s", complaint(now))
		}
		return done, err
	}
}
