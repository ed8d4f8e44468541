package host_test

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"sync"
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
	}
	t.Run("sample", func(t *testing.T) {
		mangletest.Each(t, func(t *testing.T, m *mangletest.Mangler) { try(t, m, sampletest.Dir(t), samplePlaces(t)) })
	})
	t.Run("conformance", func(t *testing.T) {
		mangletest.Each(t, func(t *testing.T, m *mangletest.Mangler) { try(t, m, worldtest.Conformance(t, "world"), nil) })
	})
}

// blanks is the shortest message of each kind, in each direction.
var blanks = sync.OnceValue(func() (all [2][][]byte) {
	words := func(values ...uint32) []byte {
		data, _ := binary.Append(nil, binary.LittleEndian, values)
		return data
	}
	for code := range uint32(0x400) {
		for _, head := range [][]byte{words(code), words(0xF500 + code), words(msg.OpGameEvent, 0, 0, code), words(msg.OpGameAction, 0, code)} {
			for _, dir := range []msg.Dir{msg.S2C, msg.C2S} {
				for data := head; len(data) < 200; data = append(data, 0) {
					if m, err := msg.Decode(dir, data); err == nil {
						if _, unknown := m.(*msg.Unknown); !unknown {
							all[dir] = append(all[dir], msg.Encode(m))
						}
						break
					}
				}
			}
		}
	}
	return all
})

// meddler passes every message on, and adds changed copies of them and of other kinds.
type meddler struct {
	link.Conn
	*mangletest.Mangler
	heard [2][][]byte
}

func (m *meddler) invent(dir msg.Dir, real ...[]byte) (made [][]byte) {
	for _, data := range real {
		if message, err := msg.Decode(dir, data); err == nil {
			m.Learn(message)
			m.heard[dir] = append(m.heard[dir], data)
		}
	}
	for range 4 {
		data, changes := mangletest.Pick(m.Mangler, blanks()[dir]...), 12
		if from := mangletest.Pick(m.Mangler, real, m.heard[dir], nil); len(from) > 0 {
			data, changes = mangletest.Pick(m.Mangler, from...), 3
		}
		message, _ := msg.Decode(dir, data)
		switch message.(type) {
		case nil, *msg.CharacterList, *msg.CharacterLogOff, *msg.CharacterLogOffRequest, *msg.PlayerCreate, *msg.PlayerTeleport, *msg.CharacterError:
			if message == nil || !m.One(50) {
				continue // they end play, and with it the test of all the others
			}
		}
		m.Change(message, 1+m.IntN(changes))
		made = append(made, msg.Encode(message))
	}
	return made
}

func (m *meddler) Receive() [][]byte {
	real := m.Conn.Receive()
	if made := m.invent(msg.S2C, real...); m.One(2) {
		return append(made, real...) // a copy that comes first has the newest sequence number
	} else {
		return append(real, made...)
	}
}

func (m *meddler) Send(data []byte) {
	for _, data := range append(m.invent(msg.C2S, data), data) {
		m.Conn.Send(data)
	}
}

func TestNonsenseOnTheWire(t *testing.T) {
	if n := len(blanks()[msg.S2C]); n < 100 {
		t.Fatalf("only %d kinds were found", n)
	}
	mangletest.Each(t, func(t *testing.T, m *mangletest.Mangler) {
		options := apptest.Options(t)
		options.Record = filepath.Join(t.TempDir(), "nonsense.rec")
		p := apptest.Open(t, options)
		p.MayBreak = true
		p.Enter()
		between := &meddler{Mangler: m}
		for _, heard := range p.Latest().Server.Messages {
			between.invent(heard.Dir, heard.Data)
		}
		p.Intercept(func(conn link.Conn) link.Conn { between.Conn = conn; return between })
		places := samplePlaces(t)
		for range 30 {
			blunder(t, p, m, places)
		}
		part := filepath.Join(t.TempDir(), "part.rec")
		must(t, p.Tape().Save(part, p.Tape().Header(), p.Latest().Frame-30, p.Latest().Frame))
		replay(t, p, part)
	})
}
