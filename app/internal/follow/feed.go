package follow

import (
	"slices"
	"strings"
	"time"

	"portalscope/app/frame"
	"portalscope/app/internal/private"
	"portalscope/app/lint"
	"portalscope/net/link"
	"portalscope/world/kit/slice"
)

// measureEvery is how often a feed that is up to date reads its connection's statistics.
const measureEvery = time.Second / 4

// Feed gives frames what one player of a relay said and heard, from the login on, and then what
// that account does after each reconnect. It belongs to one goroutine.
type Feed struct {
	traffic *Traffic
	who     string
	line    *line // nil until the player has come
	taken   int   // the number of the line's next cue
	visited []int // the lines' numbers
	queue   queue

	now      time.Duration // of the last frame, by the traffic's clock
	quiet    time.Duration // since when no cue has been played
	measured time.Duration
	notes    Result
}

// Follow starts a feed. Who is a connection's number or a character's name, or empty for the
// first player; any may be still to come.
func (t *Traffic) Follow(who string) *Feed {
	t.mu.Lock()
	defer t.mu.Unlock()
	f := &Feed{traffic: t, who: who, now: t.clock()}
	if present := slice.First(t.lines, func(l *line) bool { return f.wants(l) && !l.Gone }); present != nil {
		f.turnTo(present) // rather than an earlier visit
	}
	f.pull()
	if len(f.queue.cues) > 0 {
		f.now = f.queue.cues[0].due
	}
	f.quiet = f.now
	return f
}

// Behind is how much time has passed that no frame has been given yet.
func (f *Feed) Behind() time.Duration { return f.traffic.clock() - f.now }

// Pending reports whether there are messages that no frame has been given yet.
func (f *Feed) Pending() bool {
	f.traffic.mu.Lock()
	defer f.traffic.mu.Unlock()
	f.pull()
	return len(f.queue.cues) > 0
}

// Fill moves on by the input's elapsed time, and gives it what the connection brought meanwhile.
func (f *Feed) Fill(in *frame.Input, last *frame.Snapshot, texts *private.Table) {
	f.now += in.Elapsed
	stats := f.refill(last)
	if f.line == nil {
		in.Link = link.Status{State: link.Connecting}
		return
	}
	f.skipSilence()
	waiting := len(f.queue.cues)
	f.queue.deliver(in, f.now, last, texts) // with no lock held, so that a panic leaves the traffic whole
	if len(f.queue.cues) < waiting {
		f.quiet = f.now
	}
	if stats != nil {
		in.Stats = stats
	}
}

// refill takes the traffic's new cues, and its statistics when they are due.
func (f *Feed) refill(last *frame.Snapshot) *link.Stats {
	f.traffic.mu.Lock()
	defer f.traffic.mu.Unlock()
	f.traffic.expire()
	f.pull()
	if f.line == nil || f.line.Gone || f.Behind() > time.Second {
		return nil // only the present is measured
	}
	// Step must know of a resend no later than of the server's answer to it.
	if f.now-f.measured < measureEvery && f.line.meter.stats.Out.Resends == last.Server.Stats.Out.Resends {
		return nil
	}
	f.measured = f.now
	return f.line.meter.read(f.now)
}

// skipSilence spares a feed that is catching up the frames in which nothing happened.
func (f *Feed) skipSilence() {
	if f.now-f.quiet < longSilence || f.Behind() < longSilence {
		return
	}
	next := f.traffic.clock()
	if len(f.queue.cues) > 0 {
		next = f.queue.cues[0].due
	}
	f.now = max(f.now, next)
}

func (f *Feed) pull() {
	if f.line != nil {
		f.takeCues()
	}
	for next := f.next(); next != nil; next = f.next() {
		if f.line != nil && !f.line.Gone {
			f.queue.cues = append(f.queue.cues, cue{due: next.From})
		}
		f.turnTo(next)
	}
}

func (f *Feed) turnTo(l *line) {
	f.line, f.taken, f.visited = l, 0, append(f.visited, l.Number)
	f.takeCues()
}

// next is the line to go on with, if there is one.
func (f *Feed) next() *line {
	lines := f.traffic.lines
	if f.line != nil {
		return slice.First(lines, func(l *line) bool {
			return l.login && l.entered > f.line.entered && l.Number > f.line.Number && l.account != "" && strings.EqualFold(l.account, f.line.account)
		})
	}
	return slice.First(lines, f.wants)
}

// wants does not take a client that came in mid-connection for the first player.
func (f *Feed) wants(l *line) bool { return l.Is(f.who) && (l.login || f.who != "") }

func (f *Feed) takeCues() {
	l := f.line
	fresh := l.cues[max(0, f.taken-l.forgotten):]
	switch {
	case f.taken >= l.forgotten || len(fresh) == 0:
	case f.taken == 0:
		f.notes.note("The start of connection %d is no longer kept.", l.Number)
		fresh = f.notes.makeUpLogin(slices.Clone(fresh), 0)
	default:
		f.notes.note("Following fell behind, and lacks %d messages of connection %d.", l.forgotten-f.taken, l.Number)
	}
	f.queue.cues, f.queue.gameTime = append(f.queue.cues, fresh...), l.meter.gameTime
	f.taken = l.forgotten + len(l.cues)
}

// TakeNotes returns what was left out or made up since the last call, a sentence each.
func (f *Feed) TakeNotes() []string {
	notes := f.notes.Notes
	f.notes.Notes = nil
	return notes
}

// Connections lists the relay's, oldest first, but for those that have brought no message.
func (f *Feed) Connections() (all []Connection) {
	f.traffic.mu.Lock()
	defer f.traffic.mu.Unlock()
	for _, l := range f.traffic.lines {
		if c := l.Connection; c.Messages > 0 {
			c.Followed = slices.Contains(f.visited, c.Number)
			all = append(all, c)
		}
	}
	return all
}

// LinkFindings are those about the datagrams of all the relay's connections, which frames do not have.
func (f *Feed) LinkFindings() ([]lint.Finding, *Played) {
	f.traffic.mu.Lock()
	defer f.traffic.mu.Unlock()
	if f.traffic.linter == nil {
		return nil, &f.queue.played
	}
	return f.traffic.linter.Findings(), &f.queue.played
}
