package client_test

import (
	"bytes"
	"encoding/binary"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"portalscope/app/client"
	"portalscope/app/frame"
	"portalscope/app/internal/apptest"
	"portalscope/net/msg"
	"portalscope/world"
)

func TestWhatIsHeardIsWorded(t *testing.T) {
	const me, player, npc world.ObjectID = 0x50000001, 0x50000002, 0x7A9B4001
	said := func(id world.ObjectID, name string) msg.Speech {
		return msg.Speech{Sender: id, SenderName: name, Text: "hi"}
	}
	inRoom := func(room, kind uint32, id world.ObjectID) msg.Message {
		return &msg.TurbineChat{Type: msg.ChannelLine, Room: room, Channel: kind, Sender: id, SenderName: "Bo", Text: "hi"}
	}
	c := client.New(client.Config{Settings: frame.DefaultSettings(), Follow: true})
	hear := func(m msg.Message) frame.Chat {
		return c.Step(&frame.Input{Messages: [][]byte{msg.Encode(m)}}).Snapshot.Chat
	}
	hear(&msg.PlayerCreate{GUID: me})
	hear(&msg.SetTurbineChatChannels{General: 2, Allegiance: 0x80001234})
	for _, want := range []struct {
		m          msg.Message
		text, from string
		kind       frame.LineKind
	}{
		{&msg.HearSpeech{Speech: said(player, "Bo^"), ChatType: msg.ChatSpeech}, `Bo^ says, "hi"`, "Bo", frame.LineSpeech},
		{&msg.HearSpeech{Speech: said(me, "Al"), ChatType: msg.ChatSpeech}, `You say, "hi"`, "", frame.LineSpeech},
		{&msg.EmoteText{Speech: msg.Speech{Sender: player, SenderName: "Bo", Text: "'s hat falls."}}, "Bo's hat falls.", "Bo", frame.LineEmote},
		{&msg.Tell{Speech: said(player, "Bo"), ChatType: msg.ChatTell}, `Bo tells you, "hi"`, "Bo", frame.LineTell},
		{&msg.Tell{Speech: said(npc, "Smith"), ChatType: msg.ChatTell}, `Smith tells you, "hi"`, "", frame.LineTell},
		{inRoom(2, 2, player), `[General] Bo says, "hi"`, "Bo", frame.LineRoom},
		{inRoom(2, 2, me), `[General] You say, "hi"`, "", frame.LineRoom},
		{inRoom(0x80001234, 0, player), `[Allegiance] Bo says, "hi"`, "Bo", frame.LineAllegiance},
		{inRoom(8, 8, player), `[Society] Bo says, "hi"`, "Bo", frame.LineRoom},
		{inRoom(77, 99, player), `[Room 77] Bo says, "hi"`, "Bo", frame.LineRoom},
		{&msg.ChannelBroadcast{Channel: 0x800, SenderName: "Bo", Text: "hi"}, `[Fellowship] Bo says, "hi"`, "Bo", frame.LineFellowship},
		{&msg.ChannelBroadcast{Channel: 0x800, Text: "hi"}, `[Fellowship] You say, "hi"`, "", frame.LineFellowship},
		{&msg.ChannelBroadcast{Channel: 0x1000, SenderName: "Bo", Text: "hi"}, `Your patron Bo says to you, "hi"`, "Bo", frame.LineAllegiance},
		{&msg.ChannelBroadcast{Channel: 0x2000, SenderName: "Bo", Text: "hi"}, `Your vassal Bo says to you, "hi"`, "Bo", frame.LineAllegiance},
		{&msg.WeenieError{Code: msg.TooBusy}, "You are too busy.", "", frame.LineSystem},
		{&msg.WeenieErrorWithString{Code: msg.EnteredChannel, Text: "Trade"}, "You joined the Trade channel.", "", frame.LineSystem},
	} {
		chat := hear(want.m)
		line := chat.Lines[len(chat.Lines)-1]
		_, refusal := want.m.(*msg.WeenieError)
		if line.Text != want.text || line.From != want.from || line.Kind() != want.kind || line.Alert != refusal || line.Private == (chat.Last == line.Text) {
			t.Errorf("got %+v and the last public line %q, want %+v", line, chat.Last, want)
		}
	}
	if to := c.Snapshot().Chat.ReplyTo; to != "Bo" {
		t.Errorf("a reply goes to %q", to)
	}
}

// withoutOrder is a message that a test can compare, whichever action it was.
func withoutOrder(m msg.Message) msg.Message {
	if action, ok := m.(msg.GameAction); ok {
		action.ActionHeader().Order = 0
	}
	return m
}

// revealed is a message with the text that its handles stand for.
func revealed(p *apptest.Play, m msg.Message) msg.Message {
	for _, name := range []string{"Text", "Name"} {
		if field := reflect.ValueOf(m).Elem().FieldByName(name); field.IsValid() {
			field.SetString(p.Reveal(frame.Line{Text: field.String(), Private: true}))
		}
	}
	return m
}

func TestChatCommandsSendWhatTheOriginalSends(t *testing.T) {
	p := apptest.Start(t)
	for line, want := range map[string]msg.Message{
		"hello":              &msg.Talk{Text: "hello"},
		":) hello":           &msg.Talk{Text: ":) hello"},
		"2 *times* 3":        &msg.Talk{Text: "2 *times* 3"},
		"/s @teleloc 1":      &msg.Talk{Text: " @teleloc 1"},
		"/MyLoc now":         &msg.Talk{Text: "@MyLoc now"},
		"/help myloc":        &msg.Talk{Text: "@acehelp myloc"},
		":bows low":          &msg.Emote{Text: "bows low"},
		"@me sneezes":        &msg.Emote{Text: "sneezes"},
		"/g pull":            &msg.ChatChannel{Channel: 0x800, Text: "pull"},
		"/P\thello":          &msg.ChatChannel{Channel: 0x2000, Text: "hello"},
		"/join Roleplay":     &msg.SetSingleCharacterOption{Option: 0x26, Value: true},
		"/leave lfg":         &msg.SetSingleCharacterOption{Option: 0x25},
		"/join audit":        &msg.AddChannel{Channel: 4},
		"/squelch Some One":  &msg.ModifyCharacterSquelch{Squelch: true, Name: "Some One", ChatType: 1},
		"/afk":               &msg.SetAfkMode{Away: true},
		"/afk msg Back Soon": &msg.SetAfkMessage{Text: "Back Soon"},
		"/age":               &msg.QueryAge{},
	} {
		before := p.Latest().Frame
		p.Run("say %s", line)
		var got []msg.Message
		for _, m := range apptest.Sent[msg.Message](p, before) {
			if _, moving := m.(*msg.AutonomousPosition); !moving {
				got = append(got, revealed(p, withoutOrder(m)))
			}
		}
		if !reflect.DeepEqual(got, []msg.Message{want}) {
			t.Errorf("%q sent %+v, want %+v", line, got, want)
		}
	}
}

func TestAMistakenChatCommandIsExplainedAndNotSent(t *testing.T) {
	p := apptest.Start(t)
	for line, want := range map[string]string{
		"/":                     "/help lists them",
		"/tell Wanderer hello":  "write it as: /tell NAME, TEXT",
		"/tell Wanderer,":       "write it as: /tell NAME, TEXT",
		"/r hello":              "nobody has sent you a tell",
		"/rt hello":             "you have sent nobody a tell",
		"/cg":                   "write it as: /general TEXT",
		"/ls now":               "write it as: /lifestone",
		"/afk maybe":            "write it as: /afk [on|off|msg TEXT]",
		"/join Genral":          `did you mean "General"?`,
		"/a hello":              "no Allegiance channel",
		"/ct " + long(256):      "at most 255 letters",
		long(1001):              "at most 1000 letters",
		"/t Bo, " + long(1_000): "at most 1000 letters",
	} {
		before := p.Latest().Frame
		err := p.Try("say " + line)
		if sent := apptest.Sent[msg.Message](p, before); err == nil || !strings.Contains(err.Error(), want) || len(sent) > 0 {
			t.Errorf("%.30q gave %v and sent %v, want %q", line, err, sent, want)
		}
	}
}

func long(letters int) string { return strings.Repeat("x", letters) }

// The layout is that of the original's chat library, as the Dereth project describes it.
func TestARoomLineHasTheOriginalsBytes(t *testing.T) {
	p := apptest.Start(t)
	s := p.Run("/trade WTS 剑\nwait chat.last == '[Trade] You say, \"WTS 剑\"'")
	var want []byte
	add := func(values any) { want, _ = binary.Append(want, binary.LittleEndian, values) }
	add([]uint32{0xF7DE, 75, 3, 2, 1, 0, 0, 0, 0, 43, 1, 2, 2, 3})
	add(uint8(5))
	add(utf16.Encode([]rune("WTS 剑")))
	add([]uint32{12, uint32(s.Player.ID), 0, 3})
	for _, m := range s.Server.Messages {
		if m.Dir == msg.C2S && bytes.Equal(m.Data, want) {
			return
		}
	}
	t.Errorf("sent %+v, want % X", apptest.Sent[*msg.TurbineChat](p, 0), want)
}

func TestAGestureMovesAndIsWorded(t *testing.T) {
	p := apptest.Open(t, apptest.Options(t))
	p.Enter()
	before := p.Run("step 30").Frame
	p.Run("say well met *WAVE*\nwait heard('You wave.') && chat.last == 'You say, \"well met\"'\n/emotes\nexpect chat.last endsWith 'nod, wave.'")
	moves, words := apptest.Sent[*msg.MoveToState](p, before), apptest.Sent[*msg.SoulEmoteRequest](p, before)
	wave := []msg.MotionAction{{Command: 0x87, Seq: 1, Autonomous: true, Speed: 1}}
	if len(moves) != 1 || !reflect.DeepEqual(moves[0].Actions, wave) || len(words) != 1 || words[0].Text != "waves." {
		t.Errorf("sent %+v and %+v", moves, words)
	}
	p.Run("combat melee")
	if err := p.Try("say *wave*"); err == nil || !strings.Contains(err.Error(), "in combat") {
		t.Errorf("in combat: %v", err)
	}
}

func TestTheClientAnswersForItself(t *testing.T) {
	apptest.Start(t).Run(`step 120
/framerate
expect chat.last == "60 frames a second."
/version
expect chat.last startsWith "Portalscope " && chat.last contains " go1."
@loc
expect chat.last startsWith "Your location is: 0x"
/help @t
expect chat.last startsWith "/tell NAME, TEXT (/t /send"
/help
wait heard("/house recall (/hor /hr)") && heard("@teleloc")
/clear
expect !heard("/house recall")
/die
expect dialog.open
confirm no
step 200
expect !dialog.open && character.deaths == 0`)
}

func TestEveryWayOfWritingATellIsPrivate(t *testing.T) {
	for line, want := range map[string]string{
		"/tell Bo, a, b ":    "a, b ",
		" @T\tBo,secret":     "secret",
		"/ whisper Bo, psst": "psst",
		"/t, Bo, secret":     "secret",
		"/tell Bo secret":    "Bo secret",
		"/r yes, secret":     "yes, secret",
		"/retell secret":     "secret",
		"@sudo PASSWD a b":   "a b",
		"/tell Bo a b, c":    "Bo a b, c",
		"/tel Bo, secret":    "tel Bo, secret",
		"@pasword secret":    "pasword secret",
		"/f secret":          "secret",
		"/afk msg secret":    "secret",
		"/general open":      "",
		"@telepoi Tavern":    "",
		"/tell Bo, ":         "",
		"/say Bo, open":      "",
		"tell Bo, open":      "",
	} {
		if got := line[client.PrivateWords(line):]; got != want {
			t.Errorf("the private part of %q is %q, want %q", line, got, want)
		}
	}
}

func TestSpeakingInARoomTakesListeningToIt(t *testing.T) {
	p := apptest.Start(t)
	p.Run("/cg hello\n/leave general")
	if err := p.Try("/cg hello"); err == nil || !strings.Contains(err.Error(), "/join general") {
		t.Errorf("after leaving, speaking gave %v", err)
	}
	p.Run("/join general\n/cg hello")
	p.Run("option hear_general off")
	if err := p.Try("/cg hello"); err == nil || !strings.Contains(err.Error(), "/join general") {
		t.Errorf("with the option off, speaking gave %v", err)
	}
	p.Run(`/join general` + "\n" + `expect option("hear_general")`)
}

func TestAnOlderCheckpointKeepsItsRooms(t *testing.T) {
	const general = 0x100
	old := client.New(client.Config{Settings: frame.DefaultSettings()}).Checkpoint()
	old.State.Play.Me, old.State.Chat.Company.Deaf = 1, ^uint32(general)
	state := client.Restore(old, nil).Checkpoint().State
	if state.Play.Options2 != general || state.Chat.Company.Deaf != ^uint32(general) {
		t.Errorf("the options are %#x, and the rooms not listened to %#x", state.Play.Options2, state.Chat.Company.Deaf)
	}
}

func TestAMessageThatNothingHandlesIsCounted(t *testing.T) {
	c := client.New(client.Config{Settings: frame.DefaultSettings()})
	unwanted := msg.Encode(&msg.ClientLogonServer{})
	hear(c, unwanted)
	earlier := c.Snapshot()
	for _, m := range []msg.Message{
		&msg.ServerName{}, &msg.Tell{}, &msg.WeenieError{}, &msg.SetState{}, &msg.PrivateUpdatePropertyInt64{}, &msg.AttackDone{}, &msg.Sound{},
		&msg.ClientLogonServer{},
	} {
		hear(c, msg.Encode(m))
	}
	want := []frame.Unhandled{{Kind: msg.KindOf(msg.S2C, unwanted), Count: 2}}
	if got := c.Snapshot().Server.Unhandled; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if got := earlier.Server.Unhandled[0].Count; got != 1 {
		t.Errorf("an earlier snapshot now counts %d", got)
	}
}
