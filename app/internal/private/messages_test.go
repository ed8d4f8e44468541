package private

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"portalscope/app/frame"
	"portalscope/net/link"
	"portalscope/net/msg"
)

const secretWord = "swordfish"

func nobodyAbout() *frame.Snapshot { return new(frame.Snapshot) }

// has looks for a word in both of the wire's encodings.
func has(data []byte, word string) bool {
	return bytes.Contains(bytes.ToLower(bytes.ReplaceAll(data, []byte{0}, nil)), []byte(word))
}

func textProperty(key uint32) msg.Properties {
	return msg.Properties{Strings: msg.Table[string]{Entries: []msg.Entry[string]{{Key: key, Value: secretWord}}}}
}

func room(kind, number, channel uint32) msg.Message {
	return &msg.TurbineChat{Type: kind, Method: 2, Room: number, Channel: channel, Text: secretWord}
}

func TestWhatIsPrivateInAMessage(t *testing.T) {
	const s = secretWord
	said := msg.Speech{Text: s, SenderName: "Bo"}
	for _, c := range []struct {
		dir      msg.Dir
		public   bool
		messages []msg.Message
	}{
		{msg.S2C, false, []msg.Message{
			&msg.Tell{Speech: said}, &msg.HearSpeech{Speech: said, ChatType: msg.ChatTell},
			&msg.ServerMessage{Text: s, ChatType: msg.ChatOutgoingTell}, &msg.ServerMessage{Text: s, ChatType: msg.ChatAdminTell},
			&msg.ServerMessage{Text: s, ChatType: msg.ChatAllegiance}, &msg.ServerMessage{Text: s, ChatType: 0x99},
			&msg.ServerMessage{Text: "Unknown command: " + s, ChatType: chatHelp},
			&msg.ServerMessage{Text: "Unknown command: " + s + ". Say @help for the list."},
			&msg.ChannelBroadcast{Channel: 0x800, Text: s}, &msg.ChannelBroadcast{Channel: 0x2000, SenderName: "Bo", Text: s},
			room(msg.ChannelLine, 0x80001234, 1), room(msg.ChannelLine, 0x80001234, 2), room(msg.ChannelLine, 7, 7),
			&msg.WeenieErrorWithString{Code: 0x055E, Text: "Bo is away: " + s}, &msg.WeenieErrorWithString{Code: 0x051F, Text: s + " has you squelched."},
			&msg.WeenieErrorWithString{Code: 0x7777, Text: s},
			&msg.CharacterList{Account: s}, &msg.AccountBoot{Text: " - " + s}, &msg.AccountBanned{Seconds: 9, Text: s},
			&msg.BookDataResponse{Pages: []msg.Page{{AuthorAccount: s}}}, &msg.BookPageDataResponse{Page: msg.Page{AuthorAccount: s}},
			&msg.GetInscriptionResponse{ScribeAccount: s}, &msg.IdentifyObjectResponse{Properties: textProperty(23)},
			&msg.PlayerDescription{Properties: textProperty(46)}, &msg.PrivateUpdatePropertyString{Update: msg.Update[string]{Property: 9999, Value: s}},
			&msg.AllegianceUpdate{Allegiance: msg.Allegiance{Motd: s}}, &msg.ServerMessage{Text: `"Be ` + s + "\n" + `kind" -- Yeoman Bo`},
			&msg.FriendsListUpdate{Friends: []msg.Friend{{Name: s}}}, &msg.ServerMessage{Text: s + " has come online."},
			&msg.ServerMessage{Text: s + " has been added to your friends list."}, &msg.ServerMessage{Text: s + "'s account has been squelched."},
			&msg.ServerMessage{Text: s + " is not squelched on the CombatSelf channel."}, &msg.ServerMessage{Text: s + " not found."},
			&msg.SetSquelchDB{Characters: msg.Table[msg.Squelch]{Entries: []msg.Entry[msg.Squelch]{{Value: msg.Squelch{Name: s}}}}},
			&msg.SetSquelchDB{Accounts: msg.NamedTable[uint32]{Entries: []msg.NamedEntry[uint32]{{Name: s}}}},
		}},
		{msg.S2C, true, []msg.Message{
			&msg.HearSpeech{Speech: said, ChatType: msg.ChatSpeech}, &msg.EmoteText{Speech: said}, &msg.ServerMessage{Text: s},
			room(msg.ChannelLine, 3, 3), &msg.TransientString{Text: s}, &msg.WeenieErrorWithString{Code: 0x001E, Text: s},
			&msg.IdentifyObjectResponse{Properties: textProperty(16)}, &msg.BookDataResponse{Pages: []msg.Page{{HasText: true, Text: s}}},
		}},
		{msg.C2S, false, []msg.Message{
			&msg.TellRequest{Text: s}, &msg.TellRequest{TargetName: "Bob my code is " + s, Text: "hush"}, &msg.TalkDirect{Text: s},
			&msg.Talk{Text: "@" + s}, &msg.Talk{Text: "@pasword " + s}, &msg.Talk{Text: "@say " + s}, &msg.Talk{Text: "@passwd a " + s},
			&msg.ChatChannel{Channel: 0x800, Text: s}, room(msg.ChannelRequest, 0x80001234, 1), &msg.SetAfkMessage{Text: s},
			&msg.SetMotd{Text: s}, &msg.ModifyAccountSquelch{Name: s}, &msg.BookModifyPage{Text: s},
			&msg.CharacterEnterWorld{Account: s}, &msg.CharacterCreate{Account: s}, &msg.CharacterDeleteRequest{Account: s},
		}},
		{msg.C2S, true, []msg.Message{
			&msg.Talk{Text: s}, &msg.Talk{Text: "@telepoi " + s}, &msg.Emote{Text: s}, room(msg.ChannelRequest, 2, 2), &msg.CharacterCreate{Name: s, Account: accountHandle},
		}},
	} {
		hiders := map[string]func([]byte) []byte{"HideMessage": func(data []byte) []byte { return new(Table).HideMessage(data) }, "ScrubReceived": ScrubReceived}
		if c.dir == msg.C2S {
			hiders = map[string]func([]byte) []byte{"HideSent": new(Table).HideSent, "ScrubSent": ScrubSent}
		}
		for _, m := range c.messages {
			data := msg.Encode(m)
			if !has(data, s) {
				t.Fatalf("%T %+v does not carry the word", m, m)
			}
			for name, hide := range hiders {
				got := hide(slices.Clone(data))
				decoded, err := msg.Decode(c.dir, got)
				switch {
				case err != nil || reflect.TypeOf(decoded) != reflect.TypeOf(m):
					t.Errorf("%s made %T into %T, %v", name, m, decoded, err)
				case c.public && !bytes.Equal(got, data):
					t.Errorf("%s changed the public %T %+v", name, m, m)
				case !c.public && has(got, s):
					t.Errorf("%s left the private %T %+v", name, m, decoded)
				case strings.HasPrefix(name, "Scrub") && has(got, "\x7f{private"):
					t.Errorf("%s gave a handle in %+v", name, decoded)
				}
			}
		}
	}
}

// everyHeader is the start of a message of each kind that is known, and of some that are not.
func everyHeader(dir msg.Dir) (headers [][]byte) {
	words := func(all ...uint32) []byte {
		data, _ := binary.Append(nil, binary.LittleEndian, all)
		return data
	}
	for n := range uint32(0x10000) {
		for _, h := range [][]byte{words(n), words(msg.OpGameEvent, 1, 1, n), words(msg.OpGameAction, 1, n)} {
			if msg.KindOf(dir, h).Known() || n == 0xABCD {
				headers = append(headers, h)
			}
		}
	}
	return headers
}

func TestAMessageThatCannotBeReadKeepsOnlyItsKind(t *testing.T) {
	for dir, scrub := range map[msg.Dir]func([]byte) []byte{msg.S2C: ScrubReceived, msg.C2S: ScrubSent} {
		for _, header := range everyHeader(dir) {
			data := append(header, strings.Repeat(secretWord, 7)...)
			kind := msg.KindOf(dir, data)
			_, before := msg.Decode(dir, data)
			if before == nil && kind.Known() {
				continue // the letters happen to be its numbers
			}
			got := scrub(data)
			_, after := msg.Decode(dir, got)
			if has(got, secretWord[:3]) || msg.KindOf(dir, got) != kind || (after == nil) != (before == nil) {
				t.Errorf("%v became %q, which decodes with %v", kind, got, after)
			}
		}
	}
}

// A kind with a field that the reflection cannot set would panic.
func TestEveryKindIsStillWholeWhenScrubbed(t *testing.T) {
	for dir, scrub := range map[msg.Dir]func([]byte) []byte{msg.S2C: ScrubReceived, msg.C2S: ScrubSent} {
		whole := 0
		for _, header := range everyHeader(dir) {
			for size := range 200 {
				m, err := msg.Decode(dir, append(slices.Clone(header), make([]byte, size)...))
				if err != nil {
					continue
				}
				fillText(reflect.ValueOf(m).Elem())
				if _, err := msg.Decode(dir, scrub(msg.Encode(m))); err != nil {
					t.Errorf("%T: %v", m, err)
				}
				whole++
				break
			}
		}
		if whole < 100 {
			t.Errorf("only %d kinds were tried for %v", whole, dir)
		}
	}
}

func fillText(v reflect.Value) {
	if v.Kind() == reflect.String {
		v.SetString(secretWord)
	}
	if v.Kind() == reflect.Struct {
		for i := range v.NumField() {
			fillText(v.Field(i))
		}
	}
}

// say types a line that Step passes on to the server, and returns what the server gets.
func say(p *Table, line string) string {
	hidden := p.HideCommand(frame.Command{Verb: frame.DoSay, Text: line}, nobodyAbout)
	sent, _ := msg.Decode(msg.C2S, p.RevealMessage(msg.Encode(&msg.Talk{Text: hidden.Text})))
	return sent.(*msg.Talk).Text
}

// hear returns what Step gets of a server's line.
func hear(p *Table, kind msg.ChatType, text string) string {
	heard, _ := msg.Decode(msg.S2C, p.HideMessage(msg.Encode(&msg.ServerMessage{Text: text, ChatType: kind})))
	return heard.(*msg.ServerMessage).Text
}

func TestAnswersToAPrivateCommandArePrivate(t *testing.T) {
	var p Table
	expect := func(public bool, kind msg.ChatType, text string) {
		t.Helper()
		got := hear(&p, kind, text)
		if (got == text) != public {
			t.Errorf("%q reaches Step as %q", text, got)
		}
		if shown := p.Reveal(frame.Line{Text: got, Private: true}); shown != text {
			t.Errorf("%q is shown as %q", text, shown)
		}
	}
	say(&p, "@tel Bob, the code")
	expect(false, chatHelp, "Unknown command: tel")
	expect(true, msg.ChatBroadcast, "You have found the code.")

	say(&p, "@finger Marjorie")
	expect(false, msg.ChatBroadcast, "Account: someone")
	expect(true, msg.ChatMagic, "You cast Might.")
	p.Advance(answerTime + time.Second)
	expect(true, msg.ChatBroadcast, "The sun rises.")
	expect(false, msg.ChatBroadcast, "There is no MARJORIE.")
}

func TestTheAccountIsHiddenInAServersLine(t *testing.T) {
	for _, c := range []struct{ account, character, line, want string }{
		{"ada9", "Rowan", "Welcome, Ada9, of Canada9.", "Welcome, \x7f{private 1}, of Canada9."},
		{"rowan", "+Rowan", "Rowan is recalling.", "Rowan is recalling."},
		{"sandbox", "Rowan", "Welcome to the sandbox.", "Welcome to the sandbox."},
	} {
		var p Table
		p.HideMessage(msg.Encode(&msg.CharacterList{Account: c.account, Characters: []msg.Character{{Name: c.character}}}))
		if got := hear(&p, msg.ChatBroadcast, c.line); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestAStatusKeepsItsReasonAndLosesWhoseItIs(t *testing.T) {
	var p Table
	say(&p, "@passwd old "+secretWord)
	for _, c := range []struct {
		reason       link.Reason
		detail, want string
	}{
		{link.Refused, "the account is banned ADA9 cheated with password", "the account is banned {account} cheated with {private}"},
		{link.WrongPassword, wrongPassword, wrongPassword},
		{link.SocketError, "read udp 10.0.0.2:50123: network is down", "read udp {private}: network is down"},
		{link.Panicked, "cannot send @passwd old " + secretWord, "cannot send @passwd {private}"},
	} {
		if got := p.HideStatus(link.Status{State: link.Closed, Reason: c.reason, Detail: c.detail}, "ada9", link.NewPassword("password")); got.Detail != c.want {
			t.Errorf("got %q, want %q", got.Detail, c.want)
		}
	}
}

func TestAHandleFromElsewhereStandsForNothing(t *testing.T) {
	var p Table
	say(&p, "@passwd old "+secretWord) // number 1
	p.Advance(answerTime)
	hear(&p, msg.ChatTell, "die") // number 2
	for line, want := range map[string]string{
		"@\x7f{private 1}":               "@{private}",
		"@\x7f{private 2}":               "@{private}",
		"@accountcreate \x7f{private 7}": "@{private}",
		"see \x7f{private 1}":            "see {private}",
	} {
		if got := say(&p, line); got != want {
			t.Errorf("%q sent %q, want %q", line, got, want)
		}
	}

	// A recording's commands may reach Step with no HideCommand, and again after a rewind.
	recorded := func(number int) []byte {
		return p.RevealMessage(msg.Encode(&msg.Talk{Text: fmt.Sprintf("@\x7f{private %d}", number)}))
	}
	if sent := recorded(2); has(sent, "die") {
		t.Errorf("another's words were sent as a command: %q", sent)
	}
	recorded(9)
	for range 3 {
		say(&p, "@"+secretWord)
	}
	if sent := recorded(9); has(sent, secretWord) {
		t.Errorf("a recording's handle took on new text: %q", sent)
	}

	forged := msg.Speech{Text: "\x7f{private 1}", SenderName: "\x7f{private 1}"}
	for _, m := range []msg.Message{
		&msg.HearSpeech{Speech: forged, ChatType: msg.ChatSpeech}, &msg.Tell{Speech: forged}, &msg.ServerMessage{Text: forged.Text, ChatType: msg.ChatMagic},
	} {
		if got := p.HideMessage(msg.Encode(m)); has(got, forged.Text) {
			t.Errorf("%T brought a handle in: %q", m, got)
		}
	}
}

func TestAFellowshipsNameCannotPassForAHandle(t *testing.T) {
	var p Table
	hear(&p, msg.ChatTell, secretWord)
	if heard := p.HideMessage(msg.Encode(&msg.FellowshipFullUpdate{Name: "Band \x7f{private 1}"})); has(heard, "\x7f") || !has(heard, "band") {
		t.Errorf("Step gets %q", heard)
	}
}

func TestRetellOutlastsTheTablesMemory(t *testing.T) {
	var p Table
	hidden := p.HideCommand(frame.Command{Verb: frame.DoSay, Text: "/t Marjorie, hello"}, nobodyAbout)
	name, _, _ := strings.Cut(strings.TrimPrefix(hidden.Text, "/t "), ",")
	tell := msg.Encode(&msg.TellRequest{TargetName: name})
	p.RevealMessage(tell)
	for range keptPrivate {
		p.hide("more")
	}
	if sent := p.RevealMessage(tell); has(tell, "marjorie") || !has(sent, "marjorie") {
		t.Errorf("%q went out as %q", tell, sent)
	}
}

func BenchmarkHideMessage(b *testing.B) {
	for _, m := range []msg.Message{&msg.ObjectCreate{}, &msg.UpdatePosition{}} {
		b.Run(reflect.TypeOf(m).Elem().Name(), func(b *testing.B) {
			var p Table
			data := msg.Encode(m)
			for b.Loop() {
				p.HideMessage(data)
			}
		})
	}
}
