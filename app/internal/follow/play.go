package follow

import (
	"context"
	"math"
	"sync/atomic"
	"time"

	"portalscope/app/client"
	"portalscope/app/frame"
	"portalscope/app/internal/private"
	"portalscope/app/journal"
	"portalscope/net/link"
	"portalscope/net/msg"
	"portalscope/stream"
)

const (
	// A silence over longSilence is cut to shortened, in which the objects left behind
	// still expire. Once silences have taken silenceBudget in all, each lasts one beat.
	longSilence   = time.Minute
	shortened     = 30 * time.Second
	silenceBudget = 30 * time.Minute
	beat          = time.Second
)

// schedule says when each cue is due. Time never runs back, and silences are bounded.
func (p *plan) schedule() {
	var last, due, silent time.Duration
	cut := 0
	for i := range p.cues {
		c := &p.cues[i]
		gap := c.captured - last
		if gap > 0 || gap < -beat { // a smaller step back is jitter, and a larger one a clock being set
			last = c.captured
		}
		allowed := max(gap, 0)
		if allowed > longSilence {
			allowed = shortened
		}
		if allowed > beat {
			if silent += allowed; silent > silenceBudget {
				allowed = beat
			}
		}
		if allowed < gap {
			cut++
		}
		due += allowed
		c.due = due
	}
	if cut > 0 {
		p.note("Long silences were shortened: %d.", cut)
	}
}

// player makes the frames.
type player struct {
	client  *client.Client
	loader  *stream.Loader
	writer  *journal.Writer
	values  journal.Values
	private private.Table

	queue
	now atomic.Int64 // the recording's clock, which the loader's workers read too
}

func (p *player) play(ctx context.Context) error {
	var end time.Duration
	for now := frameTime; now < maxLength && ctx.Err() == nil; now += frameTime {
		last := p.client.Snapshot()
		if len(p.cues) > 0 || last.Teleport.InTransit || last.Entities.Backlog > 0 {
			end = now + lastLook
		} else if now > end {
			break
		}
		p.loader.Wait()
		p.now.Store(int64(now))
		in := frame.Input{Elapsed: frameTime, Wall: now}
		p.deliver(&in, now, last, &p.private)
		in.Stream = p.loader.Collect(last.Frame + 1)
		out := p.client.Step(&in)
		p.loader.Submit(out.Orders, out.Snapshot.Now())
		p.values.Take(p.client, out)
		p.writer.Record(&in, &p.values)
	}
	return ctx.Err()
}

// queue is the cues that are still to be played.
type queue struct {
	cues     []cue
	gameTime float64 // when the cues' captured time was zero
	over     bool    // the last that was played ended a connection
	played   Played
}

// deliver gives a frame the cues that are due by now. Step takes what was sent before what was
// received, so a frame ends where the capture goes the other way round.
func (q *queue) deliver(in *frame.Input, now time.Duration, last *frame.Snapshot, texts *private.Table) {
	texts.Advance(in.Elapsed)
	q.take(in, now, last, texts)
	in.Link = link.Status{State: link.Connected}
	if q.over {
		in.Link = link.Status{State: link.Closed, Reason: link.ClosedByUs}
	}
}

func (q *queue) take(in *frame.Input, now time.Duration, last *frame.Snapshot, texts *private.Table) {
	moved := false
	for ; len(q.cues) > 0 && q.cues[0].due <= now; q.cues = q.cues[1:] {
		switch c := q.cues[0]; {
		case c.data == nil:
			if len(in.Messages)+len(in.Sent) == 0 {
				q.over, q.cues = true, q.cues[1:]
			}
			return
		case !c.sent:
			in.Messages = append(in.Messages, texts.HideMessage(c.data))
			q.setClock(in, last, c)
		case moved, len(in.Messages) > 0, last.Teleport.Phase == frame.Holding:
			// Each position is seen for a frame, and none before the arrival that it follows.
			return
		default:
			in.Sent = append(in.Sent, texts.HideSent(c.data))
			_, moved = reportIn(c.decode())
		}
		q.over = false
		q.played.add(q.cues[0], last.Frame+1)
	}
}

// setClock keeps the game's clock, and so the sky, as it was when a cue was captured.
func (q *queue) setClock(in *frame.Input, last *frame.Snapshot, c cue) {
	const slack, latest = 5, 1e12 // seconds
	now := q.gameTime + c.captured.Seconds()
	if q.gameTime > 0 && now < latest && math.Abs(now-last.View.ServerTime) > slack {
		in.Stats = &link.Stats{ServerTime: now}
	}
}

// reportIn is the position that a client's message states.
func reportIn(m msg.Message) (msg.Report, bool) {
	switch m := m.(type) {
	case *msg.AutonomousPosition:
		return m.Report, true
	case *msg.MoveToState:
		return m.Report, true
	case *msg.Jump:
		return m.Report, !m.Short
	}
	return msg.Report{}, false
}
