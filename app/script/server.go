package script

import (
	"errors"
	"fmt"
	"regexp"
	"time"

	"portalscope/app/frame"
	"portalscope/net/link"
)

// serverPatience is how long the end of a script waits to hear from a real server.
const serverPatience = 15 * time.Second

// serverWatch keeps a script from passing when its server has gone. Most words need no
// answer, and the link takes a minute to give up on a server that has fallen silent.
type serverWatch struct {
	expected bool  // the script has itself looked at how the connection ended
	quit     error // ErrQuit, if that is how it ends
	ending   bool
	endedAt  time.Duration
	heard    uint64 // packets by then
}

var looksAtConnection = regexp.MustCompile(`(?i)^\s*(wait|expect)\s.*\b(login|server)\.`)

// passed is told of each line that is over.
func (w *serverWatch) passed(line string, now *frame.Snapshot) {
	w.expected = now.Login.Stage == frame.Offline && (w.expected || looksAtConnection.MatchString(line))
}

// confirm is the wait after the last line. It is over when the server has been heard since.
func (w *serverWatch) confirm(s *Session, now *frame.Snapshot) (done bool, err error) {
	status := now.Server.Link
	switch {
	case s.Host.Replaying() || s.Host.Watching() || w.expected || status.Reason == link.ClosedByUs:
		return true, w.quit
	case status.State == link.Closed:
		return false, errors.New("the connection ended before the script did. " + status.Sentence())
	case !s.Host.Live():
		return true, w.quit
	}
	heard := s.Host.LinkStats().In.Packets
	if !w.ending {
		w.ending, w.endedAt, w.heard = true, s.Host.Played(), heard
	}
	if heard > w.heard {
		return true, w.quit
	}
	if s.Host.Played()-w.endedAt > serverPatience {
		return false, fmt.Errorf("the server has gone: nothing was heard of it in the %v after the last line", serverPatience)
	}
	return false, nil
}
