// Package apptest lets a test play the whole client, a script line at a time.
package apptest

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"portalscope/app/frame"
	"portalscope/app/host"
	"portalscope/app/script"
	"portalscope/net/msg"
	"portalscope/world/sample/sampletest"
)

// Play is a client under test. The test fails if an invariant breaks, unless it says MayBreak.
type Play struct {
	*host.Host
	MayBreak bool
	// Each, if set, sees every frame.
	Each func(*frame.Snapshot)

	t       testing.TB
	session *script.Session
	table   *script.Table
}

// Options are the default settings on the sample world, with a window small enough to load quickly.
func Options(t testing.TB) host.Options {
	settings := frame.DefaultSettings()
	settings.NearRadius, settings.FarRadius = 1, 2
	return host.Options{World: host.World{Dats: sampletest.Dir(t)}, Settings: settings}
}

// Start returns a client whose player stands in the sample world.
func Start(t testing.TB) *Play {
	t.Helper()
	p := Open(t, Options(t))
	p.Enter()
	return p
}

// Open returns a client that has made no frame yet.
func Open(t testing.TB, options host.Options) *Play {
	t.Helper()
	h, err := host.Open(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	return Adopt(t, h)
}

// Adopt takes over a host that is open.
func Adopt(t testing.TB, h *host.Host) *Play {
	p := &Play{Host: h, t: t, session: &script.Session{Host: h, Out: io.Discard}, table: script.NewTable()}
	t.Cleanup(func() {
		if broken := h.Latest().Broken; len(broken) > 0 && !p.MayBreak {
			t.Errorf("broken invariants: %+v", broken)
		}
		if err := h.Close(); err != nil {
			t.Error(err)
		}
	})
	return p
}

// Enter waits for the login's arrival.
func (p *Play) Enter() {
	p.t.Helper()
	p.Run("wait teleport.count > 0\narrive")
}

// Run plays lines of script, given as to fmt.Sprintf, and returns the last frame.
func (p *Play) Run(format string, args ...any) *frame.Snapshot {
	p.t.Helper()
	for line := range strings.Lines(fmt.Sprintf(format, args...)) {
		if err := p.Try(line); err != nil {
			p.t.Fatalf("%s: %v\nlog:\n%s", strings.TrimSpace(line), err, p.Log())
		}
	}
	return p.Latest()
}

// Start gives a line and does not wait for it, or care whether it fails later.
func (p *Play) Start(line string) {
	p.t.Helper()
	if err := (&script.Console{Table: p.table, Session: p.session}).Run(line); err != nil {
		p.t.Fatalf("%s: %v", line, err)
	}
}

// Offer gives a line that may well be refused, and does not wait for it.
func (p *Play) Offer(line string) {
	_ = (&script.Console{Table: p.table, Session: p.session}).Run(line)
}

// Try plays one line, and returns its failure.
func (p *Play) Try(line string) error {
	action, err := p.table.Parse(line)
	if action == nil || err != nil {
		return err
	}
	wait, err := action(p.session)
	for done := wait == nil; !done && err == nil; {
		if done, err = wait(p.Latest()); !done && err == nil {
			if _, err = p.Next(p.t.Context()); p.Each != nil {
				p.Each(p.Latest())
			}
		}
	}
	return err
}

// Log is the client's log, an entry a line.
func (p *Play) Log() string {
	var log strings.Builder
	for _, entry := range p.Latest().Log {
		fmt.Fprintf(&log, "%d: %s\n", entry.Frame, entry.Text)
	}
	return log.String()
}

// Said fails the test unless the log has exactly one entry with text in it.
func (p *Play) Said(text string) {
	p.t.Helper()
	if n := strings.Count(p.Log(), text); n != 1 {
		p.t.Errorf("the log has %q %d times:\n%s", text, n, p.Log())
	}
}

// Sent lists the messages of type M that the client has sent after a frame.
func Sent[M msg.Message](p *Play, after int) (found []M) {
	for _, m := range p.Latest().Server.Messages {
		if m.Dir == msg.C2S && m.Frame > after {
			decoded, _ := msg.Decode(m.Dir, m.Data)
			if wanted, ok := decoded.(M); ok {
				found = append(found, wanted)
			}
		}
	}
	return found
}
