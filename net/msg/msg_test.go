package msg_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math"
	"strings"
	"testing"

	"portalscope/net/msg"
	"portalscope/world"
)

func words(values ...uint32) (out []byte) {
	for _, v := range values {
		out = binary.LittleEndian.AppendUint32(out, v)
	}
	return out
}

func decode[T msg.Message](t *testing.T, dir msg.Dir, data []byte) T {
	t.Helper()
	m, err := msg.Decode(dir, data)
	if err != nil {
		t.Fatal(err)
	}
	return m.(T)
}

// The retail client's recordings show these layouts: only what differs from the usual
// is sent, commands are whole, and a jump carries a position.
func TestOutboundMessagesHaveTheRetailLayout(t *testing.T) {
	f := math.Float32bits
	report := msg.Report{
		Position:    world.Position{Cell: 0xA9B40019, Frame: world.At(world.V(84, 7, 94))},
		InstanceSeq: 1, ServerControlSeq: 2, TeleportSeq: 3, ForcePositionSeq: 4,
	}
	where := words(0xA9B40019, f(84), f(7), f(94), f(1), 0, 0, 0, 0x00020001, 0x00040003)
	around := func(before, after []byte) []byte { return append(append(before, where...), after...) }
	action := msg.Action{Order: 9}
	for _, c := range []struct {
		m    msg.Message
		want []byte
	}{
		{
			&msg.MoveToState{Action: action, Report: report, Contact: true, RawMotion: msg.RawMotion{
				HoldKey: msg.HoldRun, Style: msg.NonCombat, Forward: msg.WalkForward, ForwardSpeed: 1, Turn: msg.TurnLeft, TurnSpeed: 1,
			}},
			around(words(0xF7B1, 9, 0xF61C, 0x105, 2, 0x45000005, 0x6500000E), words(1)),
		},
		{
			&msg.MoveToState{Action: action, Report: report, Contact: true, StandingLongJump: true, RawMotion: msg.RawMotion{HoldKey: msg.HoldNone, Forward: msg.Ready}},
			around(words(0xF7B1, 9, 0xF61C, 0), words(3)),
		},
		{&msg.AutonomousPosition{Action: action, Report: report, Contact: true}, around(words(0xF7B1, 9, 0xF753), words(1))},
		{&msg.Jump{Action: action, Extent: 0.5, Velocity: world.V(0, 0, 3), Report: report}, around(words(0xF7B1, 9, 0xF61B, f(0.5), 0, 0, f(3)), nil)},
		{&msg.RecallRequest{Action: action, To: msg.RecallPKLArena}, words(0xF7B1, 9, 0x26)},
		{&msg.CharacterLogOffRequest{GUID: 0x50000002}, words(0xF653, 0x50000002)},
		{
			&msg.DDDInterrogationResponse{Language: 1, Files: []msg.Iterations{msg.IterationsUpTo(msg.CellFile, 982)}},
			words(0xF7E6, 1, 1, 1, 2, 982, 1<<32-982, 1, 0, 0),
		},
	} {
		if got := msg.Encode(c.m); !bytes.Equal(got, c.want) {
			t.Errorf("%T\n got %x\nwant %x", c.m, got, c.want)
		}
	}
}

func TestCreationChecksumLeavesOutColours(t *testing.T) {
	m := &msg.CharacterCreate{Heritage: 2, Gender: 1, Template: 5, Strength: 100, Self: 10}
	m.Looks = msg.Looks{Nose: 9, Headgear: msg.Garment{Style: math.MaxUint32}, Shirt: msg.Garment{Style: 3, Color: 14}}
	if got := decode[*msg.CharacterCreate](t, msg.C2S, msg.Encode(m)).Checksum; got != 129 {
		t.Errorf("the checksum is %d, want 129", got)
	}
}

func TestMalformedMessagesAreNamed(t *testing.T) {
	for _, c := range []struct {
		data []byte
		want string
	}{
		{nil, "0 bytes are too few"},
		{words(0xF7B0, 1, 2), "12 bytes are too few"},
		{words(0xF74B, 1, 2), "SetState (0xF74B): at byte 12 of 12: it ends within a field"},
		{words(0xF746, 1, 2), "PlayerCreate (0xF746): at byte 8 of 12: 4 bytes are left over"},
		{words(0xF658, 0, math.MaxUint32), "CharacterList (0xF658): at byte 12 of 12: a list of 4294967295 cannot fit"},
		{words(0xF7B0, 1, 2, 0x0004, math.MaxUint32, math.MaxUint32), "PopupString (0xF7B0/0x0004)"},
		{words(0xF7B0, 1, 2, 0x0196, 7, 2, 0, 0, 0), "ViewContents (0xF7B0/0x0196): at byte 24 of 36: a list of 2 cannot fit"},
		{words(0xF74C, 1, 0, 0, 5), "there is no movement type 5"},
		{words(0xF625, 1, 0x12, 0), "the appearance has version 0x12"},
	} {
		if _, err := msg.Decode(msg.S2C, c.data); !errors.Is(err, msg.ErrMalformed) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%x: %v, want %q", c.data, err, c.want)
		}
	}
}

func TestUnknownKindsKeepTheirBytes(t *testing.T) {
	// The last is a kind that only goes the other way.
	for _, data := range [][]byte{{0x34, 0x12, 0, 0, 7}, words(0xF7B0, 1, 2, 0x999, 5), words(0xF7C8)} {
		m := decode[*msg.Unknown](t, msg.S2C, data)
		if !bytes.Equal(msg.Encode(m), data) || msg.Name(msg.S2C, data) != "Unknown" || msg.KindOf(msg.S2C, data).Known() {
			t.Errorf("%x came back as %x, named %s", data, msg.Encode(m), msg.Name(msg.S2C, data))
		}
	}
}

func TestAStructThatEmbedsAMessageEncodesAsIt(t *testing.T) {
	talk := &msg.Talk{Action: msg.Action{Order: 3}, Text: "hi"}
	type byValue struct {
		Note string
		msg.Talk
	}
	want := words(0xF7B1, 3, 0x0015, 0x69680002)
	for _, m := range []msg.Message{talk, &byValue{"note", *talk}, struct{ *msg.Talk }{talk}, struct{ msg.Message }{talk}} {
		if got := msg.Encode(m); !bytes.Equal(got, want) {
			t.Errorf("%T\n got %x\nwant %x", m, got, want)
		}
	}
}

func TestText(t *testing.T) {
	if got := msg.Encode(&msg.AccountBoot{Text: "é€世"})[4:]; string(got) != "\x03\x00\xe9\x80?\x00\x00\x00" {
		t.Errorf("encoded as %x", got)
	}
	every := append(words(0xF7DC), 0, 1)
	for b := range 256 {
		every = append(every, byte(b))
	}
	every = append(every, 0, 0)
	if got := msg.Encode(decode[*msg.AccountBoot](t, msg.S2C, every)); !bytes.Equal(got, every) {
		t.Errorf("the 256 bytes came back as %x", got)
	}
	long := strings.Repeat("ä", 70_000)
	if got := decode[*msg.AccountBoot](t, msg.S2C, msg.Encode(&msg.AccountBoot{Text: long})); got.Text != long {
		t.Errorf("a long text came back with %d bytes", len(got.Text))
	}
	wide := strings.Repeat("世🙂", 100)
	if got := decode[*msg.TurbineChat](t, msg.S2C, msg.Encode(&msg.TurbineChat{Type: msg.ChannelLine, Text: wide})); got.Text != wide {
		t.Errorf("channel text came back as %q", got.Text)
	}
}

func TestSeqWraps(t *testing.T) {
	for _, pair := range [][2]msg.Seq{{5, 4}, {0, 65535}, {100, 65000}, {0x7FFF, 0}, {0, 0x8000}} {
		if newer, older := pair[0], pair[1]; !newer.After(older) || older.After(newer) || newer.After(newer) {
			t.Errorf("%d should be after %d, and only so", newer, older)
		}
	}
}

func TestWindowLayoutEndsWhereTheItemListsBegin(t *testing.T) {
	// The layout has words that could pass for counts.
	layout := words(2, 1, 0x1000008C, 0, 3, 0x1000008B, 0, 0)
	for _, m := range []*msg.PlayerDescription{
		{},
		{Inventory: []msg.Content{{GUID: 0x80000001}, {GUID: 0x80000002, Slot: 1}}},
		{Inventory: []msg.Content{{GUID: 0x80000001}}, Equipped: []msg.Worn{{GUID: 0x80000003, Location: 4}}},
	} {
		m.Options.Windows = layout
		got := decode[*msg.PlayerDescription](t, msg.S2C, msg.Encode(m))
		if !bytes.Equal(got.Options.Windows, layout) || len(got.Inventory) != len(m.Inventory) || len(got.Equipped) != len(m.Equipped) {
			t.Errorf("got layout %x, %v and %v", got.Options.Windows, got.Inventory, got.Equipped)
		}
	}
}

func TestFieldsSurviveNaNAndOmitWhatIsAbsent(t *testing.T) {
	m := &msg.ObjectCreate{}
	m.Scale, m.CooldownDuration, m.PhysicsFlags = float32(math.NaN()), math.Inf(1), msg.HasElasticity
	got := fieldsOf(t, m)
	for name, want := range map[string]any{"scale": nil, "cooldown_duration": nil, "elasticity": 0.0} {
		if value, ok := got[name]; !ok || value != want {
			t.Errorf("%s is %v (there: %v), want %v", name, value, ok, want)
		}
	}
	if value, ok := got["friction"]; ok {
		t.Errorf("an absent field shows as %v", value)
	}
}

func TestNotices(t *testing.T) {
	for want, m := range map[string]msg.Message{
		"You do not own a house.":                                  &msg.WeenieError{Code: msg.NoHouse},
		"The server answered with code 0x0999.":                    &msg.UseDone{Code: 0x999},
		"You joined the 100%s channel.":                            &msg.WeenieErrorWithString{Code: msg.EnteredChannel, Text: "100%s"},
		"That cannot be healed.":                                   &msg.UseDone{Code: 0x04FE},
		"That item's magic needs more Arcane Lore than you have.":  &msg.WeenieErrorWithString{Code: 0x04C9, Text: "Arcane Lore"},
		"That name is taken.":                                      &msg.CharacterCreateResponse{Response: msg.CreateNameInUse},
		"The server ended the connection because it is closing.":   &msg.AccountBoot{Text: " because it is closing"},
		"This account is banned for another 1m0s: rude behaviour.": &msg.AccountBanned{Seconds: 60, Text: " - rude behaviour"},
	} {
		if got, ok := msg.Notice(m); got != want || !ok {
			t.Errorf("got %q, %v, want %q", got, ok, want)
		}
	}
	for _, m := range []msg.Message{&msg.WeenieError{Code: msg.Teleported}, &msg.UseDone{}, &msg.WeenieError{Code: 0x0436}, &msg.PlayerTeleport{}} {
		if got, ok := msg.Notice(m); ok {
			t.Errorf("%T is no notice, yet says %q", m, got)
		}
	}
}

func TestPeeksDoNotAllocate(t *testing.T) {
	data := msg.Encode(&msg.SetState{GUID: 7})
	if n := testing.AllocsPerRun(10, func() {
		if id, _ := msg.Subject(data); id != 7 || msg.Name(msg.S2C, data) != "SetState" || msg.QueueOf(msg.S2C, data) != msg.QueueWorld {
			t.Fail()
		}
	}); n > 0 {
		t.Errorf("%v allocations", n)
	}
}

// BenchmarkDecodeObjectCreate decodes every creation in the captures, in turn.
func BenchmarkDecodeObjectCreate(b *testing.B) {
	var creations [][]byte
	for _, name := range captures {
		for _, r := range readCapture(b, name) {
			if r.Name == "ObjectCreate" {
				creations = append(creations, r.data)
			}
		}
	}
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		if _, err := msg.Decode(msg.S2C, creations[i%len(creations)]); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "messages/s")
}
