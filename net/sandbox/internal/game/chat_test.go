package game_test

import (
	"testing"
	"time"

	"portalscope/net/msg"
)

func TestEmotesAndGesturesReachThoseNearby(t *testing.T) {
	g := newGame(t)
	a, b := join(t, g, "a"), join(t, g, "b")
	a.wait(time.Second)
	const wave, kneeling = 0x87, 0x430000F7
	follows(t, a.send(&msg.Emote{Text: "yawns."}), "EmoteText")
	follows(t, a.send(&msg.SoulEmoteRequest{Text: "waves."}), "SoulEmote")
	a.send(&msg.MoveToState{Report: a.report, RawMotion: msg.RawMotion{Forward: kneeling, Actions: []msg.MotionAction{{Command: wave, Speed: 1}}}})
	seen := b.take()
	follows(t, seen, "EmoteText SoulEmote motion:F7")
	if actions := only[*msg.UpdateMotion](t, seen).Actions; len(actions) != 1 || actions[0].Command != wave {
		t.Errorf("the other player saw %v", actions)
	}
}

func TestChannelsReachEverywhere(t *testing.T) {
	g := newGame(t)
	a, b := join(t, g, "a"), join(t, g, "b")
	b.say("@teleloc " + hall)
	a.take()
	const trade = 3
	if own := every[*msg.TurbineChat](a.send(&msg.TurbineChat{Type: msg.ChannelRequest, Dispatch: 2, Method: 2, Room: trade, Context: 9, Text: "Selling åls"})); len(own) != 2 || own[1].Context != 9 {
		t.Errorf("the speaker got %+v", own)
	}
	if line := only[*msg.TurbineChat](t, b.take()); line.Text != "Selling åls" || line.SenderName != "Wanderer" || line.Room != trade {
		t.Errorf("the line is %+v", line)
	}
	for channel, want := range map[uint32]string{0x800: "WeenieError:50F", 0x2000: "WeenieError:414", 0x2000000: "WeenieError:414", 0x2: "WeenieError:423"} {
		follows(t, a.send(&msg.ChatChannel{Channel: channel, Text: "Hello"}), want)
	}
	follows(t, b.take(), "")
}

func TestAChannelReachesOnlyThoseWhoListen(t *testing.T) {
	g := newGame(t)
	a, b := join(t, g, "a"), join(t, g, "b")
	a.take()
	line := &msg.TurbineChat{Type: msg.ChannelRequest, Dispatch: 2, Method: 2, Room: uint32(msg.RoomTrade), Text: "Hello"}
	for _, c := range []struct {
		on     bool
		notice msg.ErrorCode
		lines  int
	}{{false, msg.LeftChannel, 0}, {true, msg.EnteredChannel, 1}} {
		answer := b.send(&msg.SetSingleCharacterOption{Option: uint32(msg.OptionHearTrade), Value: c.on})
		if got := only[*msg.WeenieErrorWithString](t, answer); got.Code != c.notice || got.Text != "Trade" {
			t.Errorf("listening %v is answered with %+v", c.on, got)
		}
		a.send(line)
		if got := len(every[*msg.TurbineChat](b.take())); got != c.lines {
			t.Errorf("listening %v gives %d lines, want %d", c.on, got, c.lines)
		}
	}
}
