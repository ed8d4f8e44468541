package lint_test

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"portalscope/app/lint"
	"portalscope/net/capture"
	"portalscope/net/msg"
	"portalscope/net/packet"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/land"
	"portalscope/world/sample/sampletest"
)

const (
	me, rat world.ObjectID = 0x50000001, 0x80000001

	town    = "0xA9B4002B [137 48 94]"
	beside  = "0xA9B4002B [137 50 94]"
	further = "0xA9B4002C [137 78 94]"
	hall    = "0x01250126 [30 -60 0]"
	aside   = "0x01250135 [0 -110 -6]" // a room that does not see the hall
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

var libraries sync.Map

func libraryIn(t testing.TB, dir string) *land.Library {
	if lib, ok := libraries.Load(dir); ok {
		return lib.(*land.Library)
	}
	set, err := dat.Open(dir)
	must(t, err)
	lib, err := land.NewLibrary(set, land.Options{})
	must(t, err)
	libraries.Store(dir, lib)
	return lib
}

func sample(t testing.TB) *land.Library { return libraryIn(t, sampletest.Dir(t)) }

func at(text string) world.Position {
	l, err := world.ParseLocation(text)
	if err != nil {
		panic(err)
	}
	return l.Position
}

// wire plays both ends of a connection to a Linter, a message to a packet.
type wire struct {
	*lint.Linter
	now      time.Duration
	frame    int
	conn     int
	packets  [2]uint32 // the last numbers each way
	messages [2]uint32 // the next
	teleport msg.Seq
	forced   msg.Seq
	order    uint32
}

// connect plays a handshake, by a client whose files are of a version.
func connect(l *lint.Linter, conn int, version int32) *wire {
	w := &wire{Linter: l, conn: conn, packets: [2]uint32{1, 1}, messages: [2]uint32{msg.C2S: 1}}
	w.datagram(msg.C2S, packet.Packet{Flags: packet.LoginRequest})
	w.datagram(msg.S2C, packet.Packet{Flags: packet.ConnectRequest})
	w.server(&msg.CharacterList{})
	w.client(&msg.DDDInterrogationResponse{Files: []msg.Iterations{msg.IterationsUpTo(msg.CellFile, version)}})
	return w
}

func (w *wire) login(where string) *wire {
	w.client(&msg.CharacterEnterWorld{GUID: me})
	w.server(&msg.PlayerCreate{GUID: me}, create(me, where))
	w.arrive(where)
	return w
}

func create(id world.ObjectID, where string) *msg.ObjectCreate {
	m := new(msg.ObjectCreate)
	m.GUID, m.Name, m.Position = id, "Rat", at(where)
	return m
}

func (w *wire) datagram(dir msg.Dir, p packet.Packet) {
	w.frame++
	w.now += time.Millisecond
	w.Packet(capture.Packet{Packet: &p, Time: w.now, Frame: w.frame, Conn: w.conn, Dir: dir, Size: 100, Verified: true})
}

func (w *wire) numbered(dir msg.Dir, p packet.Packet) {
	w.packets[dir]++
	p.Sequence, p.Flags = w.packets[dir], p.Flags|packet.Keyed
	w.datagram(dir, p)
}

// hold numbers a message, and returns what delivers it.
func (w *wire) hold(dir msg.Dir, data []byte) func() {
	w.packets[dir]++
	w.messages[dir]++
	p, sequence := packet.Packet{Sequence: w.packets[dir], Flags: packet.Keyed | packet.HasFragments}, w.messages[dir]-1
	return func() {
		w.datagram(dir, p)
		w.Message(capture.Message{Time: w.now, Frame: w.frame, Conn: w.conn, Dir: dir, Sequence: sequence, Data: data})
	}
}

func (w *wire) server(messages ...msg.Message) {
	for _, m := range messages {
		w.hold(msg.S2C, msg.Encode(m))()
	}
}

func (w *wire) client(m msg.Message) {
	if action, ok := m.(msg.GameAction); ok {
		w.order++
		action.ActionHeader().Order = w.order
	}
	w.hold(msg.C2S, msg.Encode(m))()
}

// wait lets time pass, in which the server acknowledges all that came.
func (w *wire) wait(seconds float64) {
	for range int(seconds * 2) {
		w.now += time.Second / 2
		w.datagram(msg.S2C, packet.Packet{Sequence: w.packets[msg.S2C], Flags: packet.Ack, Ack: w.packets[msg.C2S]})
		w.datagram(msg.C2S, packet.Packet{Sequence: w.packets[msg.C2S], Flags: packet.Ack, Ack: 1})
	}
}

func (w *wire) reportOf(where string) msg.Report {
	return msg.Report{Position: at(where), TeleportSeq: w.teleport, ForcePositionSeq: w.forced}
}

func (w *wire) report(where string) {
	w.client(&msg.AutonomousPosition{Report: w.reportOf(where), Contact: true})
}

func (w *wire) position(where string) *msg.UpdatePosition {
	return &msg.UpdatePosition{GUID: me, Position: at(where), TeleportSeq: w.teleport, ForcePositionSeq: w.forced}
}

func (w *wire) walk(where string) {
	w.wait(1)
	w.report(where)
	w.server(w.position(where))
}

func (w *wire) send(where string) {
	w.teleport++
	w.server(&msg.PlayerTeleport{TeleportSeq: w.teleport}, w.position(where), &msg.SetState{GUID: me, State: msg.StateHidden}, w.position(where))
}

func (w *wire) complete() {
	w.client(&msg.LoginComplete{})
	w.server(&msg.SetState{GUID: me})
}

func (w *wire) arrive(where string) {
	w.complete()
	w.walk(where)
}

func (w *wire) travel(where string) {
	w.send(where)
	w.arrive(where)
}

// outline gives each finding's severity and rule.
func outline(findings []lint.Finding) string {
	var lines []string
	for _, f := range findings {
		lines = append(lines, fmt.Sprint(f.Severity, " ", f.Rule))
	}
	return strings.Join(lines, ", ")
}

func mentions(findings []lint.Finding, words string) bool {
	return slices.ContainsFunc(findings, func(f lint.Finding) bool { return strings.Contains(f.Message, words) })
}
