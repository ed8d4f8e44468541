package teleport

import (
	"bytes"
	"encoding/json"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"portalscope/app/frame"
	"portalscope/world"
)

const tick = time.Second / 50

var (
	somewhere = world.Position{Cell: 0x12340100, Frame: world.At(world.V(10, -20, 0))}
	ready     = frame.Readiness{Terms: []frame.Term{{Met: true}}}
	loading   = frame.Readiness{Terms: []frame.Term{{Detail: "landblock 0x1234 is being built"}}}
)

// rig steps an Arrival and keeps what it ordered.
type rig struct {
	Arrival
	now            frame.Moment
	covers         []frame.CoverState
	loginCompletes int
}

func begin(style frame.CoverStyle) *rig {
	r := &rig{Arrival: NewArrival(), now: frame.Moment{Frame: 1}}
	r.Begin(frame.ByTeleport, r.now, style)
	return r
}

func (r *rig) take(o Orders) Orders {
	if o.LoginComplete {
		r.loginCompletes++
	}
	r.covers = slices.Compact(append(r.covers, r.Cover.State))
	return o
}

// run steps for d, or until the transit is over, and returns the time that took.
func (r *rig) run(d time.Duration, readiness frame.Readiness) time.Duration {
	start := r.now.At
	for r.InTransit && r.now.At-start < d {
		r.now = frame.Moment{Frame: r.now.Frame + 1, At: r.now.At + tick}
		r.take(r.Step(tick, r.now, readiness, true))
	}
	return r.now.At - start
}

func (r *rig) aim(p world.Position) Orders { return r.take(r.Aim(p, r.now, frame.AtMaterialise)) }

func TestEachStyleWaitsInTheTunnelAndThenLifts(t *testing.T) {
	for _, c := range []struct {
		style             frame.CoverStyle
		shortest, longest time.Duration
		states            string
	}{
		{frame.StyleTunnel, 500 * time.Millisecond, 600 * time.Millisecond, "WorldFadeOut TunnelFadeIn Tunnel TunnelContinue TunnelFadeOut WorldFadeIn Off"},
		{frame.StyleRetail, 4 * time.Second, 7100 * time.Millisecond, "Tunnel TunnelContinue TunnelFadeOut WorldFadeIn Off"},
		{frame.StyleFade, 250 * time.Millisecond, 300 * time.Millisecond, "WorldFadeOut Tunnel WorldFadeIn Off"},
		{frame.StyleNone, 0, 2 * tick, "Off"},
	} {
		for wait := time.Second; wait < 4*time.Second; wait += 370 * time.Millisecond {
			r := begin(c.style)
			r.aim(somewhere)
			r.run(wait, loading)
			if r.Phase != frame.Holding || r.loginCompletes != 0 {
				t.Fatalf("%s: phase %s with %d LoginComplete while loading", c.style, r.Phase, r.loginCompletes)
			}
			if took := r.run(time.Minute, ready); took < c.shortest || took > c.longest {
				t.Errorf("%s: control came back %v after ready", c.style, took)
			}
			var states []string
			for _, s := range r.covers {
				states = append(states, string(s))
			}
			if got := strings.Join(states, " "); got != c.states || r.Outcome != frame.Ready || r.loginCompletes != 1 {
				t.Errorf("%s: states %q, outcome %s, %d LoginComplete", c.style, got, r.Outcome, r.loginCompletes)
			}
		}
	}
}

func TestOnlyAnotherPlaceRestartsTheHold(t *testing.T) {
	r := begin(frame.StyleFade)
	r.aim(somewhere)
	r.run(6*time.Second, loading)
	if o := r.aim(somewhere); o != (Orders{}) || r.Remaining() != 4*time.Second {
		t.Errorf("a repeat ordered %+v and left %v", o, r.Remaining())
	}
	elsewhere := somewhere
	elsewhere.Cell++
	if o := r.aim(elsewhere); !o.Recentre || r.Remaining() != Deadline {
		t.Errorf("another place ordered %+v and left %v", o, r.Remaining())
	}
}

func TestFailedArrivalsStillMaterialise(t *testing.T) {
	offGrid, notANumber := somewhere, somewhere
	offGrid.Cell, notANumber.Origin.X = 0xFF340001, float32(math.NaN())
	for _, c := range []struct {
		destination *world.Position
		readiness   frame.Readiness
		outcome     frame.Outcome
		held        time.Duration
		says        string
	}{
		{&somewhere, frame.Readiness{Impossible: "no such room"}, frame.Impossible, tick, "no such room"},
		{&somewhere, loading, frame.Late, Deadline, "landblock 0x1234 is being built"},
		{nil, loading, frame.Late, Deadline, "named no destination"},
		{&offGrid, ready, frame.Refused, 0, "outside the world grid"},
		{&notANumber, ready, frame.Refused, 0, "not a finite number"},
	} {
		r := begin(frame.StyleTunnel)
		if c.destination != nil {
			if o := r.aim(*c.destination); o.Recentre == (c.outcome == frame.Refused) {
				t.Errorf("%s: ordered %+v", c.says, o)
			}
		}
		r.run(time.Minute, c.readiness)
		held, sentence := r.Current.Marks[frame.StagePlaced].At, Explain(r.Current, c.readiness, r.now)
		if r.InTransit || r.Outcome != c.outcome || held != c.held || r.loginCompletes != 1 || !strings.Contains(sentence, c.says) {
			t.Errorf("%s: outcome %s after %v, %d LoginComplete: %s", c.says, r.Outcome, held, r.loginCompletes, sentence)
		}
	}
}

func TestLoginCompleteAtAimIsStillSentOnce(t *testing.T) {
	r := begin(frame.StyleTunnel)
	if o := r.take(r.Aim(somewhere, r.now, frame.AtAim)); !o.LoginComplete {
		t.Error("not sent with the aim")
	}
	if r.run(time.Minute, ready); r.loginCompletes != 1 {
		t.Errorf("sent %d times", r.loginCompletes)
	}
}

func TestASecondTeleportTurnsTheCoverBackWithoutAJump(t *testing.T) {
	r := begin(frame.StyleTunnel)
	r.aim(somewhere)
	r.run(940*time.Millisecond, ready)
	before := r.Cover.Look()
	r.Begin(frame.ByTeleport, r.now, frame.StyleTunnel)
	after := r.Cover.Look()
	if r.Cover.State != frame.WorldFadeOut || before.Fade == 0 || math.Abs(float64(before.Fade-after.Fade)) > 1e-4 {
		t.Errorf("%s: the fade went from %v to %v", r.Cover.State, before.Fade, after.Fade)
	}
	r.aim(somewhere)
	if r.run(time.Minute, ready); r.loginCompletes != 1 || len(r.Earlier) != 1 {
		t.Errorf("%d LoginComplete, %d earlier transits", r.loginCompletes, len(r.Earlier))
	}
}

func TestTheTimelineTellsASlowApplyFromASlowBuild(t *testing.T) {
	at := func(n int, ms time.Duration) frame.Moment { return frame.Moment{Frame: n, At: ms * time.Millisecond} }
	transit := frame.Transit{Number: 1, Outcome: frame.Ready, Marks: [frame.Stages]frame.Moment{
		at(1, 0), at(1, 0), at(1, 0), at(1, 1), at(5, 173), at(400, 14473), at(400, 14473), at(400, 14473), at(430, 14973), at(430, 14973),
	}}
	const want = "Placed after 14.47 s (399 frames), of which the longest part was waiting in the outbox (14.30 s, 395 frames); the cover then took 500.0 ms (30 frames)."
	if got := Explain(transit, ready, at(500, 20000)); got != want {
		t.Errorf("got %q", got)
	}

	var out bytes.Buffer
	var trace struct{ TraceEvents []traceEvent }
	if err := WriteChromeTrace(&out, []frame.Transit{transit}, at(500, 20000)); err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(out.Bytes(), &trace); err != nil {
		t.Fatal(err)
	}
	if !slices.ContainsFunc(trace.TraceEvents, func(e traceEvent) bool { return e.Name == "building" && e.Phase == "X" && e.Duration == 172_000 }) {
		t.Errorf("no build of 172 ms in %s", &out)
	}
}
