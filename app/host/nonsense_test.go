package host_test

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"portalscope/app/audit"
	"portalscope/app/frame"
	"portalscope/app/host"
	"portalscope/app/internal/apptest"
	"portalscope/app/sight"
	"portalscope/net/link"
	"portalscope/net/msg"
	"portalscope/render/vis"
	"portalscope/world/entity"
	"portalscope/world/mangletest"
	"portalscope/world/sample/sampletest"
	"portalscope/world/worldtest"
)

// These tests look past the decoders, at data that is well formed and makes no sense.
// Anything may happen to the player, but nothing may panic, hang or spoil a trace.

// blunder gives a line at random, and then plays some frames with keys held at random.
func blunder(t *testing.T, p *apptest.Play, m *mangletest.Mangler, places []string) {
	t.Helper()
	thing := func() string {
		if objects := p.Latest().Entities.Objects; len(objects) > 0 {
			return mangletest.Pick(m, objects...).ID.String()
		}
		return "nothing"
	}
	line := mangletest.Pick(m,
		"teleport "+mangletest.Pick(m, places...), "teleport "+mangletest.Pick(m, places...), "recall lifestone", "jump 1", "say *wave*",
		"target nearest", "use "+thing(), "use "+thing(), "examine "+thing(), "take all", "drop "+thing(), "equip "+thing(), "unequip "+thing(),
		"buy 2 "+thing(), "sell "+thing(), "split 1 "+thing(), "give "+thing(), "combat", "attack", "cast 1", "raise strength", "confirm yes", "quick 1",
	)
	p.Offer(line)
	hands := frame.Hands{
		Controls: entity.Controls{Forward: m.One(2), TurnLeft: m.One(4), StepLeft: m.One(6), Jump: m.One(8)},
		Viewport: frame.Size{Width: 800, Height: 500},
	}
	for range 12 {
		now := p.Step(100*time.Millisecond, hands)
		if _, err := json.Marshal(now); err != nil {
			t.Fatalf("frame %d cannot be traced: %v", now.Frame, err)
		}
	}
	now := p.Latest()
	sight.Pick(now, now.View.Camera, vis.Point{})
	sight.Void(now)
	_, _ = sight.Explain(now, thing()) // an error is an answer too
	for _, entry := range now.Log {
		if strings.Contains(entry.Text, "panicked") {
			t.Fatal(entry.Text)
		}
	}
}

func samplePlaces(t *testing.T) (places []string) {
	for _, place := range sampletest.Content(t).Places {
		places = append(places, place.Location.String())
	}
	return places
}

func TestNonsenseInTheFiles(t *testing.T) {
	try := func(t *testing.T, m *mangletest.Mangler, from string, places []string) {
		options := apptest.Options(t)
		options.World.Dats = m.World(t, from)
		h, err := host.Open(t.Context(), options)
		if err != nil {
			if strings.Contains(err.Error(), "panicked") {
				t.Error(err)
			}
			t.Log("refused:", err)
			return
		}
		p := apptest.Adopt(t, h)
		p.MayBreak = true
		rooms, err := audit.Rooms(t.Context(), h.Library().Set())
		must(t, err)
		rooms = rooms[m.IntN(len(rooms)):]
		rooms = rooms[:min(len(rooms), 100)]
		_, err = audit.Run(t.Context(), h.Library(), rooms, func(findings []audit.Finding, _ audit.Totals) error {
			for _, f := range findings {
				if strings.Contains(f.Sentence, "panicked") {
					return fmt.Errorf("%v", f)
				}
			}
			return nil
		})
		must(t, err)
		for range 20 {
			blunder(t, p, m, append(places, h.Latest().Player.Body.Position.String(), fmt.Sprint(mangletest.Pick(m, rooms...).Cell, " [10 -10 0]")))
		}
		t.Logf("%d transits, %d faulty records", h.Latest().Teleport.Count, h.Latest().Stream.Faults)
	}
	t.Run("sample", func(t *testing.T) {
		mangletest.Each(t, func(t *testing.T, m *mangletest.Mangler) { try(t, m, sampletest.Dir(t), samplePlaces(t)) })
	})
	t.Run("conformance", func(t *testing.T) {
		mangletest.Each(t, func(t *testing.T, m *mangletest.Mangler) { try(t, m, worldtest.Conformance(t, "world"), nil) })
	})
}

// meddler passes every message on, and adds changed copies of them and of other kinds.
type meddler struct {
	link.Conn
	*mangletest.Mangler
}

func (m *meddler) Receive() [][]byte { return m.Meddle(msg.S2C, m.Conn.Receive()...) }

func (m *meddler) Send(data []byte) {
	for _, data := range m.Meddle(msg.C2S, data) {
		m.Conn.Send(data)
	}
}

func TestNonsenseOnTheWire(t *testing.T) {
	mangletest.Each(t, func(t *testing.T, m *mangletest.Mangler) {
		p := apptest.Start(t)
		p.MayBreak = true
		for _, heard := range p.Latest().Server.Messages {
			m.Meddle(heard.Dir, heard.Data)
		}
		p.Intercept(func(conn link.Conn) link.Conn { return &meddler{conn, m} })
		places := samplePlaces(t)
		for range 30 {
			blunder(t, p, m, places)
		}
		kinds := map[msg.Kind]bool{}
		for _, heard := range p.Latest().Server.Messages {
			kinds[msg.KindOf(heard.Dir, heard.Data)] = true
		}
		if len(kinds) < 80 {
			t.Errorf("only %d kinds of message were tried", len(kinds))
		}
		part := filepath.Join(t.TempDir(), "part.rec")
		must(t, p.Tape().Save(part, p.Tape().Header(), p.Latest().Frame-30, p.Latest().Frame))
		replay(t, p, part)
	})
}
