package lint_test

import (
	"fmt"
	"testing"
	"time"

	"portalscope/app/lint"
	"portalscope/net/capture"
	"portalscope/net/msg"
	"portalscope/net/packet"
	"portalscope/net/rulebook"
)

func echo(w *wire, clock float32) {
	w.numbered(msg.C2S, packet.Packet{Flags: packet.EchoRequest, EchoRequest: clock})
	w.numbered(msg.S2C, packet.Packet{Flags: packet.EchoResponse, Echo: packet.Echo{Request: clock}})
}

func driftingEchoes(w *wire, n int) {
	echo(w, 1)
	w.wait(3)
	for i := range n {
		w.wait(0.5)
		echo(w, 1+float32(i+1)/10)
	}
}

func refused(where string) func(*wire) {
	return func(w *wire) {
		w.wait(1)
		w.report(where)
		w.wait(4)
	}
}

// Each scenario begins with the player standing in town.
var scenarios = []struct {
	name  string
	play  func(*wire)
	want  string
	words string // in some finding
}{
	{"good play", func(w *wire) { w.walk(beside); w.travel(hall); w.wait(30); w.travel(town) }, "", ""},
	{"two teleports, one LoginComplete", func(w *wire) { w.send(further); w.travel(hall) }, "", ""},
	{"two teleports, two LoginCompletes", func(w *wire) { w.send(further); w.send(hall); w.complete(); w.arrive(hall) }, "", ""},
	{"retail's numbering", func(w *wire) {
		w.server(&msg.PlayerTeleport{TeleportSeq: w.teleport})
		w.teleport++
		w.server(w.position(hall))
		w.arrive(hall)
	}, "", ""},
	{"an administrator's move", func(w *wire) { w.teleport++; w.server(w.position(hall)); w.walk(hall); w.wait(40) }, "", ""},
	{"reports that come together", func(w *wire) { w.report(further); w.report(beside); w.server(w.position(beside)); w.wait(4) }, "", ""},
	{"a report that crosses a teleport", func(w *wire) {
		old := w.reportOf(beside)
		w.send(hall)
		w.client(&msg.AutonomousPosition{Report: old})
		w.arrive(hall)
	}, "", ""},
	{"a teleport whose messages are overtaken", func(w *wire) {
		w.teleport++
		resend := w.hold(msg.S2C, msg.Encode(&msg.PlayerTeleport{TeleportSeq: w.teleport}))
		w.server(w.position(hall))
		w.wait(3)
		resend()
		w.arrive(hall)
		w.wait(40)
	}, "", ""},

	{"a zeroed landblock byte", refused("0x00B4002B [137 48 94]"), "error too-far", "169 landblocks"},
	{"a room that is not there", refused("0xA9B40FF0 [137 48 94]"), "error no-such-cell", ""},
	{"a cell number that cannot be", refused("0xA9B40077 [137 48 94]"), "error not-a-place", ""},
	{"from room to room", func(w *wire) { w.walk("0xA9B4011B [100.5 19.5 94]"); refused("0xA9B50100 [1 1 94]")(w) }, "error room-to-room", "land cell"},
	{"a refusal for no known reason", refused(beside), "error unanswered", ""},
	{"a server that dies", func(w *wire) {
		for range 9 {
			w.now += time.Second
			w.report(beside)
		}
	}, "note unanswered", "fallen silent"},
	{"a refusal under the ground", refused("0xA9B4002B [137 48 88]"), "error underground", ""},
	{"refusals without end", func(w *wire) {
		for range 15 {
			refused("0x00B4002B [137 48 94]")(w)
		}
	}, "", "5 more positions"},
	{"the wrong cell, taken", func(w *wire) { w.walk("0xA9B40001 [137 50 94]"); w.walk("0xA9B40001 [137 51 94]") }, "note wrong-cell", "lies in 0xA9B4002B"},
	{"70 m at once", func(w *wire) { w.walk("0xA9B4002D [137 118 140]") }, "note stride", "70 m"},
	{"made-up sequences", func(w *wire) { w.forced = 9; w.report(beside); w.forced = 0; w.server(w.position(beside)) }, "note sequences", ""},
	{"a correction", func(w *wire) { w.forced++; w.server(w.position(beside)); w.walk(beside) }, "note forced-position", "2.00 m"},
	{"keys high in the air", func(w *wire) {
		w.client(&msg.MoveToState{Report: w.reportOf("0xA9B4002B [137 48 120]")})
		w.forced++
		w.server(w.position(town))
	}, "error too-high", "26 m above"},

	{"positions in portal space", func(w *wire) { w.send(hall); w.report(hall); w.report(hall); w.wait(7); w.arrive(hall) }, "note in-portal-space", "2 positions"},
	{"no LoginComplete", func(w *wire) { w.send(hall); w.wait(12) }, "error login-complete-missing", ""},
	{"a very late LoginComplete", func(w *wire) { w.send(hall); w.wait(40); w.arrive(hall) }, "note login-complete-missing", "only after 40"},
	{"LoginComplete twice", func(w *wire) { w.travel(hall); w.complete() }, "error login-complete-doubled", ""},
	{"LoginComplete before the teleport", func(w *wire) { w.complete(); w.send(hall); w.wait(4) }, "error login-complete-early, error login-complete-missing", ""},
	{"LoginComplete before the destination", func(w *wire) {
		w.teleport++
		w.server(&msg.PlayerTeleport{TeleportSeq: w.teleport})
		w.client(&msg.LoginComplete{})
		w.server(w.position(hall))
	}, "error login-complete-early", ""},
	{"a stale position", func(w *wire) {
		old := w.reportOf(town)
		w.send(further)
		w.complete()
		w.client(&msg.AutonomousPosition{Report: old})
		w.server(w.position(town))
	}, "error stale-position", "undoes the teleport"},
	{"a stale position with the new number", func(w *wire) { w.send(further); w.arrive(town) }, "error stale-position", "undoes the teleport"},
	{"a destination outside its cell", func(w *wire) { w.send("0x01250135 [30 -60 0]"); w.arrive(hall) }, "error destination", "lies in 0x01250126"},
	{"a destination under the ground", func(w *wire) { w.send("0xA9B4002B [137 50 0]"); w.arrive(beside) }, "note destination", "under the ground"},
	{"no destination", func(w *wire) { w.server(&msg.PlayerTeleport{TeleportSeq: 1}); w.wait(11) }, "error destination", "named no destination"},

	{"a quick return", func(w *wire) { away(w, 20); w.client(&msg.Use{GUID: rat}); w.wait(6) }, "note remembered", "1 object"},
	{"an object that is sent again", func(w *wire) { away(w, 30); w.server(create(rat, hall)); w.client(&msg.Use{GUID: rat}); w.wait(6) }, "", ""},
	{"a ghost", func(w *wire) { away(w, 30); w.wait(6); w.client(&msg.Use{GUID: rat}) }, "note ghost, error ghost", `"Rat" (0x80000001)`},
	{"an object that was never sent", func(w *wire) { w.server(&msg.SetState{GUID: rat}); w.wait(6) }, "note unknown-object", ""},

	{"an accent at the end", func(w *wire) { w.client(&msg.Talk{Text: "Café"}) }, "error text-ending", ""},
	{"a message cut short", func(w *wire) { w.hold(msg.C2S, msg.Encode(&msg.Jump{})[:36])() }, "error malformed", "Jump"},
	{"an unknown kind", func(w *wire) { w.hold(msg.S2C, make([]byte, 8))(); w.hold(msg.S2C, make([]byte, 8))() }, "note unknown-message", ""},
	{"a forced logoff", func(w *wire) {
		w.server(&msg.CharacterLogOff{}, &msg.CharacterList{})
		w.wait(2)
		w.report(town)
	}, "note forced-logoff, note wrong-stage", "unasked"},

	{"echoes that drift a while", func(w *wire) { driftingEchoes(w, 7) }, "note echo-speed", "7 in a row"},
	{"echoes that log off", func(w *wire) { driftingEchoes(w, 10); w.server(&msg.ServerMessage{Text: rulebook.SpeedError}) }, "error echo-speed, error echo-speed", "too frequent"},
	{"echoes whose answers were late", func(w *wire) { driftingEchoes(w, 10); w.wait(11) }, "note echo-speed", "No logoff followed"},
	{"a gap never mended", func(w *wire) { w.hold(msg.S2C, nil); w.server(&msg.PingResponse{}); w.wait(15) }, "error gap", "never mended"},
	{"a gap mended late", func(w *wire) { resend := w.hold(msg.S2C, msg.Encode(&msg.PingResponse{})); w.wait(7); resend() }, "note gap", "only after 6.5"},
	{"a skipped message number", func(w *wire) { w.messages[msg.C2S]++; w.client(&msg.PingRequest{}); w.wait(3) }, "error gap", "ACE waits"},
	{"a refused resend", func(w *wire) {
		w.hold(msg.S2C, nil)
		w.numbered(msg.S2C, packet.Packet{Flags: packet.RejectRetransmit, Rejected: []uint32{w.packets[msg.S2C]}})
	}, "error resend-refused", ""},
	{"damage and a giant", func(w *wire) {
		w.Packet(capture.Packet{Time: w.now, Frame: w.frame, Dir: msg.C2S, Size: 1028})
	}, "error oversize, note damage", ""},
	{"a keyed request", func(w *wire) { w.numbered(msg.C2S, packet.Packet{Flags: packet.RequestRetransmit}) }, "note keyed-request", ""},
	{"a bare ack behind two losses", func(w *wire) {
		w.packets[msg.C2S] += 2
		w.datagram(msg.C2S, packet.Packet{Sequence: w.packets[msg.C2S], Flags: packet.Ack})
	}, "note bare-ack", ""},
	{"running ahead", func(w *wire) { w.packets[msg.C2S] += 300; w.numbered(msg.C2S, packet.Packet{}) }, "error run-ahead", ""},
	{"silence", func(w *wire) { w.now += 70 * time.Second; w.wait(1) }, "note silence", ""},
}

// away shows the player a rat in the hall, and takes it out of sight and back.
func away(w *wire, seconds float64) {
	w.travel(hall)
	w.server(create(rat, hall))
	w.travel(aside)
	w.wait(seconds)
	w.travel(hall)
}

func TestScenarios(t *testing.T) {
	for _, s := range scenarios {
		t.Run(s.name, func(t *testing.T) {
			w := connect(lint.New(sample(t)), 0, 1).login(town)
			s.play(w)
			w.Finish()
			found := w.Findings()
			if got := outline(found); got != s.want && (s.want != "" || s.words == "") {
				t.Errorf("got %q, want %q\n%+v", got, s.want, found)
			}
			if s.words != "" && !mentions(found, s.words) {
				t.Errorf("no finding says %q: %+v", s.words, found)
			}
		})
	}
}

func TestARepeatedLoginIsNoted(t *testing.T) {
	w := &wire{Linter: lint.New(sample(t))}
	w.datagram(msg.C2S, packet.Packet{Flags: packet.LoginRequest})
	w.datagram(msg.S2C, packet.Packet{Flags: packet.ConnectRequest})
	w.datagram(msg.C2S, packet.Packet{Flags: packet.LoginRequest})
	if got := outline(w.Findings()); got != "note repeated-login" {
		t.Errorf("got %q", got)
	}
}

func TestWhatNeedsOtherFilesIsSkippedAndSaidSo(t *testing.T) {
	w := connect(lint.New(sample(t)), 0, 982).login(town)
	w.travel("0x01250135 [30 -60 0]")
	away(w, 30)
	w.client(&msg.Use{GUID: rat})
	refused("0x00B4002B [137 48 94]")(w)
	w.Finish()
	if got := outline(w.Findings()); got != "note skipped, error too-far" || !mentions(w.Findings(), "another version") {
		t.Errorf("got %q: %+v", got, w.Findings())
	}
}

func TestACaptureWithNoEchoGetsOnlyNotes(t *testing.T) {
	w := connect(lint.New(sample(t)), 0, 1)
	w.server(&msg.PlayerCreate{GUID: me}, create(me, town))
	w.complete()
	for _, where := range []string{town, beside, further, hall} {
		refused(where)(w)
	}
	w.Finish()
	if got := outline(w.Findings()); got != "note unanswered, note too-far" {
		t.Errorf("got %q: %+v", got, w.Findings())
	}
}

func TestAStartMidwayFindsThePlayerByItsEchoes(t *testing.T) {
	w := &wire{Linter: lint.New(sample(t)), packets: [2]uint32{700, 900}, messages: [2]uint32{50, 60}, teleport: 7}
	w.complete()
	w.walk(town)
	refused("0x00B4002B [137 48 94]")(w)
	w.Finish()
	if got := outline(w.Findings()); got != "note skipped, error too-far" {
		t.Errorf("got %q: %+v", got, w.Findings())
	}
}

func TestConnectionsAreJudgedApart(t *testing.T) {
	l := lint.New(sample(t))
	good, bad := connect(l, 0, 1).login(town), connect(l, 1, 1).login(town)
	good.send(hall)
	bad.complete()
	good.arrive(hall)
	l.Finish()
	if found := l.Findings(); len(found) != 1 || found[0].Conn != 1 || found[0].Frame != bad.frame-1 {
		t.Errorf("got %+v", found)
	}
}

func TestFindingsAreBounded(t *testing.T) {
	w := connect(lint.New(sample(t)), 0, 1).login(town)
	for i := range 6000 {
		w.client(&msg.Talk{Text: fmt.Sprint(i, "é")})
	}
	if got := len(w.Findings()); got != 5000 || w.Omitted() != 1000 {
		t.Errorf("%d findings, and %d left out", got, w.Omitted())
	}
}
