package verify

import (
	"context"
	"errors"
	"fmt"
	"time"

	"portalscope/app/frame"
	"portalscope/app/host"
	"portalscope/app/internal/recfile"
	"portalscope/app/journal"
	"portalscope/app/script"
	"portalscope/stream"
	"portalscope/world/entity"
)

// patience is how long the causes wait for a client that has fallen behind the recorded one.
const patience = 30 * time.Second

// run plays a recording's causes until there is a verdict.
type run struct {
	*survey
	judge   *judge
	verdict Verdict
	decided bool

	host       *host.Rerun
	server     *recordedServer // nil unless the server was a real one
	place      int             // among the recorded frames, of the next to be played
	last       frame.Input     // the causes of the last that was
	givenUp    activity        // what the live client has been waited for in vain
	badNetwork bool
}

func (r *run) decide(answer Answer, format string, args ...any) {
	if !r.decided {
		r.verdict, r.decided = r.verdict.is(answer, format, args...), true
	}
}

func (r *run) play(ctx context.Context, path, dats string) (verdict Verdict, err error) {
	h := r.header
	var paced stream.Pace
	if h.Realtime {
		paced = r.pace
	}
	r.host, err = host.OpenRerun(dats, path, journal.Header{Config: h.Config, Overlay: h.Overlay, Sandbox: h.Sandbox, Start: h.Start}, paced, script.ReadFault)
	if err != nil {
		return r.verdict, err
	}
	defer r.host.Close()
	if !h.Sandbox && !h.Config.Follow {
		r.server = &recordedServer{survey: r.survey}
	}
	err = r.playFile(ctx, path)
	r.badNetwork = r.host.BadNetwork()
	return r.verdict, err
}

func (r *run) playFile(ctx context.Context, path string) (err error) {
	defer r.survive()
	_, err = eachFrame(ctx, path, func(_ *recfile.Reader, f *recfile.Frame) bool {
		r.playFrame(ctx, f)
		return !r.decided && r.place < len(r.frames)
	})
	if err != nil {
		return err
	}
	r.catchUp()
	for r.judge.ending != nil && !r.cut && !r.decided && ctx.Err() == nil {
		r.runEnding()
		if r.server != nil || r.header.Config.Follow {
			r.decide(CannotTell, "the server's messages end before %q does", r.judge.LastLine())
		}
		r.idle()
	}
	if r.cut {
		r.decide(CannotTell, "the file is cut short after frame %d, and the bug may lie beyond that", r.frames[len(r.frames)-1].number)
	}
	r.playOut()
	r.decide(Gone, "all %d frames were played", r.place)
	return ctx.Err()
}

// playOut goes on past a recording that ends at its bug, which on this build may only come a
// little later: for a second with the same keys, and until what is under way is over.
func (r *run) playOut() {
	const second = 60
	end := r.frames[len(r.frames)-1].number
	if r.decided || r.header.Config.Follow || r.header.Marked <= max(0, end-second) {
		return
	}
	r.server = nil // it has said all that it will
	r.pace.idle = true
	for range second {
		r.step(frame.Input{Elapsed: host.FrameTime, Hands: r.last.Hands, Link: r.last.Link}, end)
	}
	for waited := time.Duration(0); waited < patience && !r.decided && underWay(r.host.Latest()); waited += host.FrameTime {
		r.idle()
	}
}

func underWay(s *frame.Snapshot) bool {
	return activityIn(s)&(inTransit|pursuing) != 0 || s.Player.Cell != 0 && !s.Player.Grounded && !s.Player.Still
}

func (r *run) survive() {
	cause := recover()
	switch {
	case cause == nil:
	case r.judge.Panics:
		r.decide(Happens, "frame %d panics: %v", r.host.Latest().Frame+1, cause)
	default:
		r.decide(CannotTell, "frame %d panics first: %v", r.host.Latest().Frame+1, cause)
	}
}

func (r *run) playFrame(ctx context.Context, f *recfile.Frame) {
	r.catchUp()
	if f.Start != nil {
		if err := r.goTo(ctx, f.Start); err != nil {
			r.decide(CannotTell, "%v", err)
		}
	}
	causes := f.Input
	if r.judge.scripted(r.place) {
		r.runEnding()
		causes.Commands = nil
	}
	if r.place > 0 && r.frames[r.place-1].busy&r.frames[r.place].busy&inTransit != 0 && !r.host.Latest().Teleport.InTransit {
		causes.Controls = entity.Controls{} // they did nothing then, and the player has only arrived sooner
	}
	r.pace.place, r.last = r.place, causes
	r.step(causes, f.Number)
	r.place++
	if to := r.judge.To; to != 0 && f.Number >= to {
		r.catchUp()
		r.decide(Gone, "frames %d to %d, in which it counts, were played", r.judge.From, to)
	}
}

// goTo takes up a recorded start. If it only marks a new link, the state stays this build's own.
func (r *run) goTo(ctx context.Context, stored *recfile.StoredStart) error {
	goesOn := r.place > 0 && r.frames[r.place-1].number == stored.Frame
	if goesOn && r.header.Sandbox {
		return r.host.Relink()
	}
	if r.header.Sandbox && stored.Frame > 0 && !stored.HasServer() {
		return errors.New("its checkpoint lacks the sandbox")
	}
	start, err := stored.Decode(r.header.Config)
	if err != nil {
		return err
	}
	r.judge.playing = r.judge.playing || stored.Frame > 0
	return r.host.GoTo(ctx, start)
}

// step makes a live frame that stands for the recorded one of that number.
func (r *run) step(causes frame.Input, number int) {
	if r.decided {
		return
	}
	r.pace.frame = r.host.Latest().Frame + 1
	now, err := r.host.Repeat(causes)
	if err != nil {
		r.decide(CannotTell, "in frame %d this build cannot repeat the %v", now.Frame, err)
	}
	if sentence := r.judge.see(r.host.Host, number); sentence != "" {
		r.decide(Happens, "%s", sentence)
	}
	if r.server == nil {
		return
	}
	if why := r.server.hear(now, r.pace.place); why != "" {
		r.decide(CannotTell, "in frame %d %s, which the server would have answered differently", now.Frame, why)
	}
}

// idle makes a frame that the recording does not have, in which nothing is done and nothing comes.
func (r *run) idle() {
	causes := frame.Input{Elapsed: host.FrameTime, Link: r.last.Link, Refusals: r.last.Refusals}
	causes.Viewport = r.last.Viewport
	r.pace.idle = true
	r.step(causes, r.frames[r.place-1].number)
	r.pace.idle = false
}

// catchUp holds the causes back while the live client is still at something that the
// recorded one had finished, as the user or the script would have waited for it too.
func (r *run) catchUp() {
	if r.place == 0 || r.judge.scripted(r.place-1) {
		return
	}
	then := &r.frames[r.place-1]
	r.givenUp &= activityIn(r.host.Latest())
	for waited := time.Duration(0); !r.decided; waited += host.FrameTime {
		behind := activityIn(r.host.Latest()) &^ then.busy &^ r.givenUp
		owed := r.server.owed(then)
		switch {
		case behind == 0 && owed == "":
			return
		case waited < patience:
			r.idle()
		case owed != "":
			r.decide(CannotTell, "the client does not send the %s that the server answered after frame %d", owed, then.number)
		default:
			r.givenUp |= behind
			r.verdict.Notes = append(r.verdict.Notes, fmt.Sprintf("After frame %d the client was waited for in vain, for %v.", then.number, patience))
		}
	}
}

func (r *run) runEnding() {
	if r.decided {
		return
	}
	done, err := r.judge.advance(r.host.Host)
	if failure, failed := errors.AsType[*script.Failure](err); failed {
		r.decide(Happens, "%.200s: %v", failure.Text, failure.Err)
	} else if done {
		r.decide(Gone, "%.200s passes in frame %d", r.judge.LastLine(), r.host.Latest().Frame)
	}
}
