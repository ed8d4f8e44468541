package link

import (
	"encoding/json"
	"fmt"
	"log/slog"
	"strings"
	"testing"
	"time"

	"portalscope/net/msg"
	"portalscope/net/packet"
)

func TestRefusalsReachTheCaller(t *testing.T) {
	for want, config := range map[Reason]Config{
		WrongPassword: {Account: "tester", Password: NewPassword("wrong")},
		WrongVersion:  {Account: "tester", Password: tester.Password, Version: "1801"},
	} {
		for seed := range uint64(40) {
			r := newRig(t, seed, badNetwork)
			client := r.dial(config)
			r.expectClosed(client, handshakeLimit, want)
			if got := client.Receive(); len(got) != 1 || msg.KindOf(msg.S2C, got[0]).Opcode != opAccountBoot || len(r.server.Accept()) != 0 {
				t.Fatalf("%v, seed %d: received %q", want, seed, got)
			}
		}
	}
}

func TestSecondLoginEndsBothAndARetryGetsIn(t *testing.T) {
	r := newRig(t, 1, perfect)
	first, session := r.connect()
	second := r.dial(tester)
	for _, conn := range []Conn{second, first, session} {
		r.expectClosed(conn, time.Second, AccountInUse)
	}
	logins := 0
	r.pass = func(_ msg.Dir, p *packet.Packet, _ []byte) bool {
		if p.Flags.Has(packet.LoginRequest) {
			logins++
		}
		return true
	}
	if r.run(4 * time.Second); logins != 0 {
		t.Errorf("%d logins followed the refusal", logins)
	}
	third, _ := r.connect()

	_ = third.Close() // a clean close leaves the account free
	r.until(time.Second, "the goodbye", third.Done)
	r.connect()
}

func TestDamagedOfferIsSurvived(t *testing.T) {
	r := newRig(t, 1, perfect)
	offers := 0
	r.pass = func(_ msg.Dir, p *packet.Packet, datagram []byte) bool {
		if p.Flags.Has(packet.ConnectRequest) {
			if offers++; offers == 1 {
				datagram[40]++
			}
		}
		return true
	}
	if r.connect(); offers != 2 || r.now > 4*time.Second {
		t.Errorf("connected after %d offers and %v", offers, r.now)
	}
}

func TestSlowPasswordCheckRepeatsOnlyTheAnswer(t *testing.T) {
	r := newRig(t, 1, perfect)
	logins := 0
	r.pass = func(_ msg.Dir, p *packet.Packet, _ []byte) bool {
		if p.Flags.Has(packet.LoginRequest) {
			logins++
		}
		return !p.Flags.Has(packet.ConnectResponse) || r.now > 2500*time.Millisecond
	}
	if r.connect(); logins != 1 {
		t.Errorf("%d logins", logins)
	}
}

func TestSilentServers(t *testing.T) {
	for want, dropped := range map[Reason]packet.Flags{NoAnswer: packet.LoginRequest, NoSecondPort: packet.ConnectResponse} {
		r := newRig(t, 1, perfect)
		r.pass = func(_ msg.Dir, p *packet.Packet, _ []byte) bool { return !p.Flags.Has(dropped) }
		client := r.dial(tester)
		r.expectClosed(client, handshakeLimit+time.Second, want)
		r.until(frame, "finishing", client.Done)
	}
}

func TestFullServer(t *testing.T) {
	r := newRig(t, 1, perfect)
	var last *Client
	for i := range maxSessions + 1 {
		last = r.dial(Config{Account: fmt.Sprint("player", i), Password: tester.Password})
	}
	r.expectClosed(last, time.Second, ServerFull)
	r.step()
	if got := len(r.server.Accept()); got != maxSessions {
		t.Errorf("%d sessions", got)
	}
	r.server.Shutdown()
	r.expectClosed(r.clients[0], time.Second, PeerClosed)
	if r.run(closeLinger + time.Second); len(r.server.sessions) != 0 {
		t.Errorf("%d sessions are left", len(r.server.sessions))
	}
}

func TestServerDownDuringTheHandshakeIsRetried(t *testing.T) {
	for _, refusals := range []int{1, 100} {
		r := newRig(t, 1, perfect)
		r.pass = func(_ msg.Dir, p *packet.Packet, _ []byte) bool {
			if p.Flags.Has(packet.ConnectRequest) && refusals > 0 {
				refusals--
				r.server.Shutdown()
			}
			return true
		}
		if refusals == 1 {
			r.connect()
		} else {
			r.expectClosed(r.dial(tester), 10*time.Second, PeerClosed)
		}
	}
}

func TestWhichMessagesAreFinal(t *testing.T) {
	for _, c := range []struct {
		message msg.Message
		first   bool
		want    Reason
	}{
		{&msg.AccountBoot{Text: " because Your DAT files are newer than expected.\nPlease update"}, false, DATMismatch},
		{&msg.AccountBoot{Text: " - go to bed"}, false, Refused},
		{&msg.AccountBoot{}, false, Refused},
		{&msg.AccountBanned{Seconds: 5}, true, Refused},
		{&msg.CharacterError{Code: msg.ServerFull}, true, ServerFull},
		{&msg.CharacterError{Code: msg.ServerFull}, false, StillOpen},
		{&msg.CharacterError{Code: 0x0F}, false, StillOpen},
	} {
		status, final := Ending(msg.Encode(c.message), c.first)
		if final != (c.want != StillOpen) || final && (status.Reason != c.want || strings.Contains(status.Sentence(), "\n")) {
			t.Errorf("%+v: %+v, final %v", c.message, status, final)
		}
	}
}

func TestEachReasonHasItsOwnWords(t *testing.T) {
	seen := map[string]bool{"": true}
	for reason := ClosedByUs; reason <= SocketError; reason++ {
		status := Status{Closed, reason, ""}
		if seen[status.Sentence()] {
			t.Errorf("%v is explained as %q", reason, status.Sentence())
		}
		seen[status.Sentence()] = true
		var back Status
		if text, _ := json.Marshal(status); json.Unmarshal(text, &back) != nil || back != status {
			t.Errorf("%s was read back as %+v", text, back)
		}
	}
}

func TestPasswordCannotLeak(t *testing.T) {
	config := Config{Account: "tester", Password: NewPassword("hunter2")}
	client, _ := NewClient(config, serverAddr, epoch)
	var out strings.Builder
	for _, verb := range []string{"%v", "%+v", "%#v", "%s", "%q"} {
		fmt.Fprintf(&out, strings.Repeat(verb, 3), config.Password, config, client)
	}
	slog.New(slog.NewJSONHandler(&out, nil)).Info("login", "password", config.Password)
	if strings.Contains(out.String(), "hunter2") {
		t.Error(out.String())
	}
	if _, err := json.Marshal(config.Password); err == nil {
		t.Error("a password was marshalled")
	}
}

func TestLastWordsBehindALostPacketStillExplain(t *testing.T) {
	r := newRig(t, 1, perfect)
	client, session := r.connect()
	r.pass = func(dir msg.Dir, p *packet.Packet, _ []byte) bool {
		return dir == msg.S2C && len(p.Fragments) > 0 && p.Fragments[0].Sequence == 1
	}
	session.Send(make([]byte, packet.MaxFragmentData))
	r.server.Shutdown()
	r.expectClosed(client, 3*time.Second, PeerClosed)
	if got := client.Receive(); len(got) != 1 || msg.KindOf(msg.S2C, got[0]).Opcode != opCharacterError {
		t.Errorf("received %q", got)
	}
}
