package lint

import (
	"slices"
	"time"

	"portalscope/net/rulebook"
)

// logOffFollows is how soon after the last strike ACE's chat line should be seen.
const logOffFollows = 10 * time.Second

// echoes keeps ACE's count against the client's echo requests. A capture made beside the
// client does not show when one arrived, so the time of its answer stands for that.
type echoes struct {
	*reporter
	inWorld bool
	waiting []echo // in the order of their packets
	meter   rulebook.EchoMeter

	began   float32 // the client's clock at the first strike of the run
	run     *finding
	strikes int           // of the last long run
	span    time.Duration // of the client's clock, over those
	off     float64
	fatalAt time.Duration // when it reached the limit; 0 if it has not
}

type echo struct {
	sequence uint32
	clock    float32
}

func (e *echoes) request(sequence uint32, clock float32) {
	i, _ := slices.BinarySearchFunc(e.waiting, sequence, func(w echo, s uint32) int { return int(int32(w.sequence - s)) })
	if len(e.waiting) < maxLeap {
		e.waiting = slices.Insert(e.waiting, i, echo{sequence, clock})
	}
}

// answer counts a request and those before it, since ACE answers only the last of several.
func (e *echoes) answer(at moment, clock float32) {
	n := len(e.waiting)
	for n > 0 && e.waiting[n-1].clock != clock {
		n--
	}
	for _, w := range e.waiting[:n] {
		if e.inWorld && e.fatalAt == 0 {
			e.count(at, w.clock)
		}
	}
	e.waiting = slices.Delete(e.waiting, 0, n)
}

func (e *echoes) count(at moment, clock float32) {
	fatal := e.meter.Hear(at.time, clock)
	switch n := e.meter.Strikes; {
	case n <= 1:
		e.began, e.run = clock, nil
	case n > rulebook.EchoStrikes/2:
		if e.run == nil {
			e.run = e.note(rulebook.EchoSpeed, at, "")
		}
		e.strikes, e.off = n, e.meter.Off
		e.span = time.Duration(min(max(float64(clock-e.began), 0), 1e6) * float64(time.Second))
		e.run.amend(Note, "The client's echo requests run toward a logoff: %d in a row, sent within %s, were ever further off the server's clock, up to %.1f s. ACE allows %d.",
			n, seconds(e.span), e.off, rulebook.EchoStrikes-1)
	}
	if fatal {
		e.run.grade(Error)
		e.fatalAt = at.time + 1
	}
}

// advance takes back a verdict that the server did not share. The delay was then on the way back.
func (e *echoes) advance(now time.Duration) {
	if e.fatalAt != 0 && now-e.fatalAt > logOffFollows {
		e.run.amend(Note, "%s No logoff followed, so it may have been the answers that were late.", e.run.Message)
		e.fatalAt, e.run, e.meter.Strikes = 0, nil, 0
	}
}

func (e *echoes) loggedOff(at moment) {
	const what = "The server logs the player off for a speed hack"
	if e.strikes == 0 {
		e.fail(rulebook.EchoSpeed, at, "%s: %d echo requests in a row were over %s off its clock, each further than the last.", what, rulebook.EchoStrikes, seconds(rulebook.EchoSlack))
	} else {
		e.fail(rulebook.EchoSpeed, at, "%s: %d echo requests, sent within %s, came ever further off its clock, up to %.1f s. "+
			"A stall or a growing delay does that to a client whose echoes are too frequent; the retail client sends one every 3 s.", what, e.strikes, seconds(e.span), e.off)
	}
	e.reset()
}

func (e *echoes) reset() { *e = echoes{reporter: e.reporter} }
