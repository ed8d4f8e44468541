package client_test

import (
	"strings"
	"testing"
	"time"

	"portalscope/app/client"
	"portalscope/app/frame"
	"portalscope/app/host"
	"portalscope/app/internal/apptest"
	"portalscope/net/link"
	"portalscope/net/msg"
	"portalscope/net/sandbox"
	"portalscope/world"
)

// These tests are of ACE's habits that the sandbox does not share.

// scripted is a client whose server is played by the test.
type scripted struct {
	*client.Client
	sent []msg.Message
}

const adaID world.ObjectID = 0x50000001

func atTheList() *scripted {
	s := &scripted{Client: client.New(client.Config{Settings: frame.DefaultSettings()})}
	s.step(frame.Input{}, &msg.CharacterList{Characters: []msg.Character{{GUID: adaID, Name: "Ada"}}})
	return s
}

func (s *scripted) step(in frame.Input, messages ...msg.Message) *frame.Snapshot {
	in.Link.State = link.Connected
	for _, m := range messages {
		in.Messages = append(in.Messages, msg.Encode(m))
	}
	out := s.Step(&in)
	for _, data := range out.Send {
		m, _ := msg.Decode(msg.C2S, data)
		s.sent = append(s.sent, m)
	}
	return out.Snapshot
}

func TestEnteringIsRepeatedWhileTheCharacterIsStillLeaving(t *testing.T) {
	s, requests, waited := atTheList(), 0, time.Duration(0)
	for ; s.Snapshot().Login.Stage == frame.Entering && waited < time.Minute; waited += time.Second / 4 {
		if problem := s.Snapshot().Login.Problem; problem != "" {
			t.Fatalf("after %v: %s", waited, problem)
		}
		var answers []msg.Message
		for _, m := range s.sent {
			switch m.(type) {
			case *msg.CharacterEnterWorldRequest:
				requests++
				answers = append(answers, &msg.CharacterEnterWorldServerReady{})
			case *msg.CharacterEnterWorld:
				answers = append(answers, &msg.CharacterError{Code: msg.CharacterInWorld})
			}
		}
		s.sent = nil
		s.step(frame.Input{Elapsed: time.Second / 4}, answers...)
	}
	login := s.Snapshot().Login
	if requests < 5 || requests > 12 || waited > 25*time.Second || login.Stage != frame.Choosing || !strings.Contains(login.Problem, "still in the world") {
		t.Errorf("%d requests in %v, and then %+v", requests, waited, login)
	}
}

func TestATeleportThatIsIgnoredIsExplained(t *testing.T) {
	s := atTheList()
	at := world.Position{Cell: 0xA9B40019, Frame: world.At(world.V(84, 7, 94))}
	me := &msg.ObjectCreate{}
	me.GUID, me.Position = adaID, at
	s.step(frame.Input{}, &msg.PlayerCreate{GUID: adaID}, me)
	warnings := func(answers ...msg.Message) (n int) {
		s.step(frame.Input{Commands: []frame.Command{{Verb: frame.DoTeleport, Location: world.Location{Position: at, HasHeight: true}}}})
		s.step(frame.Input{}, answers...)
		for range 20 {
			s.step(frame.Input{Elapsed: time.Second})
		}
		for _, entry := range s.Snapshot().Log {
			if entry.Warning && strings.Contains(entry.Text, "Developer") {
				n++
			}
		}
		return n
	}
	if granted, ignored := warnings(&msg.PlayerTeleport{TeleportSeq: 1}), warnings(); granted != 0 || ignored != 1 {
		t.Errorf("%d warnings after a teleport that was granted, and %d after one that was not", granted, ignored)
	}
}

func TestNoLineEndsInAnAccent(t *testing.T) {
	p := apptest.Start(t)
	p.Run("say café\n/say olé\n/emote is blasé\nsay plain")
	talk, emotes := apptest.Sent[*msg.Talk](p, 0), apptest.Sent[*msg.Emote](p, 0)
	if talk[0].Text != "café " || talk[1].Text != "olé " || emotes[0].Text != "is blasé " || talk[2].Text != "plain" {
		t.Errorf("sent %q, %q, %q and %q", talk[0].Text, talk[1].Text, emotes[0].Text, talk[2].Text)
	}
	p.Run("say café\nwait chat.last == 'You say, \"café\"'")
}

func TestALoginWaitsOutItsOwnGoodbye(t *testing.T) {
	t.Parallel()
	options, _ := serve(t, sandbox.Config{})
	options.Goodbyes = t.TempDir()
	open := func(options host.Options) time.Time {
		h, err := host.Open(t.Context(), options)
		if err != nil {
			t.Fatal(err)
		}
		defer h.Close()
		return time.Now()
	}
	const heldByACE = 2 * time.Second
	if first := open(options); open(options).Sub(first) < heldByACE {
		t.Error("the second login came while ACE would still hold the account")
	}
}

func TestANameThatACEWouldMisreadIsRefused(t *testing.T) {
	p := apptest.Start(t)
	p.Run("logoff")
	if err := p.Try("create René"); err == nil || !strings.Contains(err.Error(), "ASCII") {
		t.Errorf("got %v", err)
	}
}
