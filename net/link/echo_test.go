package link

import (
	"strings"
	"testing"
	"time"

	"portalscope/net/internal/lossy"
	"portalscope/net/msg"
	"portalscope/net/packet"
	"portalscope/net/rulebook"
)

// lag is how long the uplink delays what is sent some time after entering the world.
type lag func(since time.Duration) time.Duration

func stall(from, length time.Duration) lag {
	return func(since time.Duration) time.Duration {
		if since < from {
			return 0
		}
		return max(0, from+length-since)
	}
}

var lags = map[string]lag{
	"a stall on entering": stall(0, 6*time.Second),
	"a stall in play":     stall(5*time.Second, 10*time.Second),
	"a stall every 12 s": func(t time.Duration) time.Duration {
		return stall(0, 3*time.Second+t/12/time.Second*time.Second)(t % (12 * time.Second))
	},
	"a delay that grows":     func(t time.Duration) time.Duration { return t * 3 / 10 },
	"a delay that creeps up": func(t time.Duration) time.Duration { return t / 15 },
	"a delay that shrinks":   func(t time.Duration) time.Duration { return max(0, 8*time.Second-t*3/10) },
	"a delay that seeps off": func(t time.Duration) time.Duration { return max(0, 3*time.Second-t/8) },
}

// playThrough plays busily for a minute over a lagging uplink, and returns ACE's longest run of strikes.
func (r *rig) playThrough(lag lag, client *Client, session *Session) (worst int) {
	began, sent, got := r.now, 0, 0
	session.CheckSpeed(true)
	r.pass = func(msg.Dir, *packet.Packet, []byte) bool {
		worst = max(worst, session.meter.Strikes)
		return true
	}
	for n := 0; r.now-began < time.Minute; n++ {
		r.up.Delay = lag(r.now - began)
		if n%9 == 0 {
			client.Send([]byte("a step"))
			sent++
		}
		r.step()
		got += len(session.Receive())
		if session.CheckSpeed(true) {
			return rulebook.EchoStrikes
		}
	}
	r.up.Delay = 0
	r.until(30*time.Second, "the rest", func() bool { got += len(session.Receive()); return got == sent })
	return worst
}

func TestNoLagLogsTheClientOff(t *testing.T) {
	for name, lag := range lags {
		for seed, network := range []lossy.Impairments{perfect, {Jitter: 60 * time.Millisecond}, badNetwork} {
			r := newRig(t, uint64(seed), network)
			client, session := r.connect()
			worst := r.playThrough(lag, client, session)
			if worst > rulebook.EchoStrikes-3 || client.Status().State != Connected {
				t.Errorf("%s on %+v: %d strikes, and the link is %v", name, network, worst, client.Status())
			}
			// Echoes come back into use, and with them quick repair.
			r.up.Impairments, r.down.Impairments = perfect, perfect
			r.run(25 * time.Second)
			r.pass = func(_ msg.Dir, p *packet.Packet, _ []byte) bool {
				return len(p.Fragments) == 0 || p.Flags.Has(packet.Retransmission)
			}
			if took := r.transfer(client, session, 5*time.Second, []byte("lost once")); took > time.Second {
				t.Errorf("after %s on %+v, a loss took %v to repair", name, network, took)
			}
		}
	}
}

func TestTheServerLogsOffAClientThatEchoesRegardless(t *testing.T) {
	for _, name := range []string{"a stall on entering", "a delay that grows", "a delay that shrinks"} {
		r := newRig(t, 1, perfect)
		client, session := r.connect()
		heedless := func(since time.Duration) time.Duration {
			client.echoes = echoBudget{}
			return lags[name](since)
		}
		if worst := r.playThrough(heedless, client, session); worst < rulebook.EchoStrikes {
			t.Errorf("%s: only %d strikes", name, worst)
		}
	}
}

func TestABanSaysHowLongItLasts(t *testing.T) {
	for seconds, want := range map[int32]string{
		0: "for good: no bots", 1: "for another 1 second: no bots", 5400: "for another 1 hour and 30 minutes: no bots",
		3*86400 + 7205: "for another 3 days and 2 hours: no bots",
	} {
		status, final := Ending(msg.Encode(&msg.AccountBanned{Seconds: seconds, Text: " - no bots"}), true)
		if !final || !strings.Contains(status.Sentence(), want) {
			t.Errorf("got %q, want %q in it", status.Sentence(), want)
		}
	}
}
