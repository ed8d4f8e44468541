package link

import (
	"slices"
	"time"

	"portalscope/net/rulebook"
)

const (
	// promptAnswer is a round trip that shows an echo to have come within ACE's slack.
	promptAnswer = rulebook.EchoSlack - time.Second/4
	// Together these keep a run of strikes, late ones after early ones, under ACE's limit.
	doubtfulEchoes = rulebook.EchoStrikes / 2
	pairEvery      = 3
)

// echoBudget keeps the client from breaking rulebook.EchoSpeed, which a slow link can do
// to an honest clock in two ways.
//
// Requests may come later and later. So only a few are sent after the last that was answered
// promptly, and then none until an ack shows that the link is quick again.
//
// Or the request by which ACE set its clock was late itself, and all others look early, more
// so as the link recovers. So once the link has lagged, some go in pairs that say the same
// time. The second of a pair cannot be earlier than the first, and so ends any run.
type echoBudget struct {
	doubtful []time.Duration // when those were sent that may have come late
	lagged   bool
	unpaired int
}

// spend reports whether an echo may be sent, and counts it.
func (b *echoBudget) spend(now time.Duration) bool {
	b.lagged = b.lagged || len(b.doubtful) > 0 && now-b.doubtful[0] > promptAnswer
	if len(b.doubtful) >= doubtfulEchoes {
		return false
	}
	b.doubtful = append(b.doubtful, now)
	b.unpaired++
	return true
}

// wantsPair reports whether the echo just sent should be sent twice, and counts that.
func (b *echoBudget) wantsPair(now time.Duration) bool {
	if !b.lagged || b.unpaired < pairEvery {
		return false
	}
	b.doubtful, b.unpaired = append(b.doubtful, now), 0
	return true
}

func (b *echoBudget) answered(now, sentAt time.Duration) {
	const rounding = 50 * time.Millisecond // of a time that was sent as a float32, for days
	if now-sentAt > promptAnswer {
		b.lagged = true
		return
	}
	b.doubtful = slices.DeleteFunc(b.doubtful, func(at time.Duration) bool { return at <= sentAt+rounding })
}

// acknowledged allows one more echo if none is left, and a packet sent since got there promptly.
func (b *echoBudget) acknowledged(now, sentAt time.Duration) {
	n := len(b.doubtful)
	if n >= doubtfulEchoes && sentAt >= b.doubtful[n-1] && now-sentAt <= promptAnswer {
		b.doubtful = b.doubtful[n-doubtfulEchoes+1:]
	}
}
