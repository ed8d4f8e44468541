package lint_test

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"portalscope/app/lint"
	"portalscope/net/capture"
	"portalscope/net/link"
	"portalscope/net/msg"
	"portalscope/net/rulebook"
	"portalscope/net/sandbox"
	"portalscope/world"
	"portalscope/world/land"
	"portalscope/world/sample/sampletest"
	"portalscope/world/worldtest"
)

func read(t testing.TB, file io.Reader, library *land.Library) []lint.Finding {
	t.Helper()
	reader, err := capture.NewReader(file)
	must(t, err)
	l := lint.New(library)
	must(t, l.Read(t.Context(), reader))
	return l.Findings()
}

// tourist plays by the rules: it paces up and down, and goes to another named place every 20 s.
type tourist struct {
	link.Conn
	id     world.ObjectID
	report msg.Report
	inPlay bool
	order  uint32
}

func (c *tourist) say(m msg.Message) {
	if action, ok := m.(msg.GameAction); ok {
		c.order++
		action.ActionHeader().Order = c.order
	}
	c.Send(msg.Encode(m))
}

func (c *tourist) hear(data []byte) {
	decoded, _ := msg.Decode(msg.S2C, data)
	switch m := decoded.(type) {
	case *msg.CharacterList:
		c.id = m.Characters[0].GUID
		c.say(&msg.DDDInterrogationResponse{Files: []msg.Iterations{msg.IterationsUpTo(msg.CellFile, 1)}})
		c.say(&msg.CharacterEnterWorld{GUID: c.id, Account: m.Account})
	case *msg.PlayerTeleport:
		c.inPlay = false
	case *msg.ObjectCreate:
		if m.GUID == c.id {
			c.arrive(msg.Report{Position: m.Position, InstanceSeq: m.Sequences.Instance})
		}
	case *msg.UpdatePosition:
		if m.GUID == c.id && m.TeleportSeq != c.report.TeleportSeq {
			c.arrive(msg.Report{Position: m.Position, InstanceSeq: m.InstanceSeq, TeleportSeq: m.TeleportSeq})
		}
	}
}

func (c *tourist) arrive(at msg.Report) {
	c.report, c.inPlay = at, true
	c.say(&msg.LoginComplete{})
}

// tour captures a tourist in the sandbox, with a flood of objects at each teleport.
func tour(t testing.TB, length time.Duration, network sandbox.Impairments, flood int) []byte {
	const step = time.Second / 20
	var file bytes.Buffer
	content := sampletest.Content(t)
	server, err := sandbox.New(sandbox.Config{Library: sample(t), Spawns: content, Impairments: network, Seed: 1})
	must(t, err)
	defer server.Close()
	conn, err := server.Dial(link.Config{Account: "tourist", Tap: capture.NewWriter(&file).Add})
	must(t, err)
	c := &tourist{Conn: conn}
	for n := range int(length / step) {
		server.Step(step)
		for _, data := range c.Receive() {
			c.hear(data)
		}
		switch {
		case !c.inPlay:
		case n%400 == 399:
			must(t, server.ClearFaults("tourist"))
			must(t, server.FloodNextTeleport("tourist", flood))
			c.say(&msg.Talk{Text: "@telepoi " + content.Places[n/400%len(content.Places)].Name})
		case n%6 == 0:
			report := c.report
			report.Position.Origin.X += float32(n%60) / 400
			c.say(&msg.AutonomousPosition{Report: report, Contact: true})
		}
	}
	if stats := server.Stats(); stats.Refusals > 0 || c.Status().State != link.Connected {
		t.Fatalf("the tour went wrong: %+v, %v", stats, c.Status())
	}
	return file.Bytes()
}

func TestGoodPlayOverABadNetworkGivesNoError(t *testing.T) {
	for _, network := range []sandbox.Impairments{{}, {Drop: 0.25, Duplicate: 0.1, Reorder: 0.2, Delay: 80 * time.Millisecond, Jitter: 60 * time.Millisecond}, {Delay: 900 * time.Millisecond}} {
		if found := read(t, bytes.NewReader(tour(t, 4*time.Minute, network, 20)), sample(t)); lint.Errors(found) > 0 {
			t.Errorf("over %+v: %+v", network, found)
		}
	}
}

func TestAFlippedBitInAMessageIsAlwaysFound(t *testing.T) {
	whole := tour(t, 15*time.Second, sandbox.Impairments{}, 0)
	random := rand.New(rand.NewPCG(1, 2))
	for _, name := range []string{"Wanderer", "Welcome", "Lifestone", "Fruiterer"} {
		file := bytes.Clone(whole)
		file[bytes.Index(file, []byte(name))+random.IntN(len(name))] ^= 1 << random.IntN(8)
		if got := outline(read(t, bytes.NewReader(file), sample(t))); !strings.Contains(got, "note damage, error gap") {
			t.Errorf("with a bit of %q flipped: %s", name, got)
		}
	}
}

// FuzzMessages gives a player in town any two messages, and then time to act on them.
func FuzzMessages(f *testing.F) {
	for _, m := range []msg.Message{create(me, hall), create(rat, aside), &msg.PlayerTeleport{}, &msg.UpdatePosition{GUID: me, TeleportSeq: 1}, &msg.CharacterList{}} {
		f.Add(msg.Encode(m), msg.Encode(&msg.AutonomousPosition{}), uint32(0))
	}
	f.Fuzz(func(t *testing.T, fromServer, fromClient []byte, skip uint32) {
		w := connect(lint.New(sample(t)), 0, 1).login(town)
		w.messages[skip%2] += skip >> 2
		w.packets[skip>>1%2] += skip >> 2
		w.hold(msg.S2C, fromServer)()
		w.hold(msg.C2S, fromClient)()
		w.wait(12)
		w.Finish()
		for _, found := range w.Findings() {
			if found.Message == "" || strings.Contains(found.Message, "%!") && !bytes.Contains(fromServer, []byte("%!")) {
				t.Errorf("%+v", found)
			}
		}
	})
}

func TestConformanceCaptures(t *testing.T) {
	errorsAt := map[string]string{
		"mistakes.pcap": "33 too-far, 34 too-far, 37 no-such-cell, 42 sequences, 44 stride, 51 login-complete-doubled, 71 in-portal-space, " +
			"76 stale-position, 77 too-far, 179 text-ending, 180 malformed",
		"ghost.pcap":       "329 ghost",
		"speed-error.pcap": "224 echo-speed, 225 echo-speed",
	}
	paths, err := filepath.Glob(filepath.Join(worldtest.Conformance(t), "*", "*.pcap"))
	must(t, err)
	for _, path := range paths {
		data, err := os.ReadFile(path)
		must(t, err)
		name := filepath.Base(path)
		found := read(t, bytes.NewReader(data), libraryIn(t, worldtest.Conformance(t, "world")))
		var got []string
		for _, f := range found {
			if f.Severity == lint.Error || name == "mistakes.pcap" && f.Rule != rulebook.Remembered {
				got = append(got, fmt.Sprint(f.Frame, " ", f.Rule))
			}
		}
		want := errorsAt[name]
		if strings.Join(got, ", ") != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
		if elsewhere := read(t, bytes.NewReader(data), sample(t)); want == "" && lint.Errors(elsewhere) > 0 {
			t.Errorf("%s, on other DAT files: %+v", name, elsewhere)
		}
	}
}

func BenchmarkHour(b *testing.B) {
	file := tour(b, time.Hour, sandbox.Impairments{Drop: 0.02}, 1000)
	for b.Loop() {
		if found := read(b, bytes.NewReader(file), sample(b)); lint.Errors(found) > 0 {
			b.Fatalf("%+v", found)
		}
	}
	b.ReportMetric(b.Elapsed().Seconds()/float64(b.N), "wall-s")
	b.ReportMetric(float64(len(file))/1e6, "file-MB")
}
