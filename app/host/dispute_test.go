package host_test

import (
	"slices"
	"strings"
	"testing"

	"portalscope/app/internal/apptest"
	"portalscope/net/link"
	"portalscope/net/msg"
)

// deaf is a link on which the client never hears of some kinds of message.
type deaf struct {
	link.Conn
	to func(msg.Message) bool
}

func (d deaf) Receive() [][]byte {
	return slices.DeleteFunc(d.Conn.Receive(), func(data []byte) bool {
		m, _ := msg.Decode(msg.S2C, data)
		return d.to(m)
	})
}

// mute is one on which the server never hears where the player is.
type mute struct{ link.Conn }

func (m mute) Send(data []byte) {
	switch decoded, _ := msg.Decode(msg.C2S, data); decoded.(type) {
	case *msg.AutonomousPosition, *msg.MoveToState:
	default:
		m.Conn.Send(data)
	}
}

func deafTo[M msg.Message](conn link.Conn) link.Conn {
	return deaf{conn, func(m msg.Message) bool { _, is := m.(M); return is }}
}

func TestALostMessageBreaksTheAgreement(t *testing.T) {
	for name, c := range map[string]struct {
		spoil         func(link.Conn) link.Conn
		script, words string
	}{
		"nothing":    {func(conn link.Conn) link.Conn { return conn }, "walkto 84 20\ndrop 2 Apple\nequip Short Sword\nfault flood 3 now\nstep\nfault clear", ""},
		"a position": {func(conn link.Conn) link.Conn { return mute{conn} }, "walkto 84 20", "the sandbox has it at"},
		"a creation": {deafTo[*msg.ObjectCreate], "fault flood 3 now", "counts on the client"},
		"a deletion": {deafTo[*msg.ObjectDelete], "fault flood 3 now\nstep\nfault clear", "still shows"},
		"a count":    {deafTo[*msg.SetStackSize], "use Apple", "and the sandbox has"},
	} {
		t.Run(name, func(t *testing.T) {
			p := apptest.Start(t)
			p.MayBreak = c.words != ""
			p.Intercept(c.spoil)
			now := p.Run("%s\nstep 500", c.script)
			if c.words == "" {
				return
			}
			if len(now.Broken) != 1 || now.Broken[0].Check != "agree" || !strings.Contains(now.Broken[0].Sentence, c.words) {
				t.Errorf("broken: %+v, want agree with %q", now.Broken, c.words)
			}
		})
	}
}
