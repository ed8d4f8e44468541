package follow_test

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"portalscope/app/frame"
	"portalscope/app/host"
	"portalscope/app/internal/follow"
	"portalscope/app/journal"
	"portalscope/net/capture"
	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/sample/sampletest"
	"portalscope/world/worldtest"
)

// played is a capture's frames, as a replay of its recording gives them.
type played struct {
	frames      []*frame.Snapshot
	notes       string
	connections []follow.Connection
}

func play(t *testing.T, dats string, pcap []byte) played {
	t.Helper()
	return playAs(t, dats, pcap, "")
}

func playAs(t *testing.T, dats string, pcap []byte, who string) played {
	t.Helper()
	set, err := dat.Open(dats)
	must(t, err)
	defer set.Close()
	library, err := host.NewLibrary(set)
	must(t, err)
	path := filepath.Join(t.TempDir(), "capture.rec")
	result, err := follow.Convert(t.Context(), bytes.NewReader(pcap), who, library, path)
	must(t, err)
	reader, err := journal.NewReader(bytes.NewReader(read(t, path)))
	must(t, err)
	defer reader.Close()

	p, replay := played{notes: strings.Join(result.Notes, "\n"), connections: result.Connections}, journal.NewReplay(reader, library)
	for s, err := replay.Next(t.Context()); !errors.Is(err, io.EOF); s, err = replay.Next(t.Context()) {
		must(t, err)
		p.frames = append(p.frames, s)
	}
	if last := p.last(); replay.FirstDifference != 0 || last.Violations != 0 || last.Teleport.InTransit {
		t.Errorf("first difference %d, broken %v, in transit %v", replay.FirstDifference, last.Broken, last.Teleport.InTransit)
	}
	return p
}

type sharedPlay struct {
	sync.Mutex
	played
}

var plays sync.Map // by the capture's name

// conformancePlay plays a conformance capture on its own world, once for all tests.
func conformancePlay(t *testing.T, name string) played {
	dats, pcap := worldtest.Conformance(t, "world"), wire(t, name+".pcap")
	entry, _ := plays.LoadOrStore(name, new(sharedPlay))
	shared := entry.(*sharedPlay)
	shared.Lock()
	defer shared.Unlock()
	if shared.frames == nil {
		shared.played = play(t, dats, pcap)
	}
	return shared.played
}

func (p played) last() *frame.Snapshot { return p.frames[len(p.frames)-1] }

// visits fails unless the player is at each of the places, in their order.
func (p played) visits(t *testing.T, places []stop) {
	t.Helper()
	frames := p.frames
	for _, at := range places {
		i := slices.IndexFunc(frames, func(s *frame.Snapshot) bool {
			return s.Player.Cell == at.Cell && s.Player.Pos == at.Origin && s.Player.Grounded == at.grounded
		})
		if i < 0 {
			t.Fatalf("after frame %d the player is never at %v, grounded %v", frames[0].Frame, at.Position, at.grounded)
		}
		frames = frames[i:]
	}
}

type stop struct {
	world.Position
	grounded bool
}

// route lists where the recorded client said it was, and where the server sent it.
func route(t *testing.T, pcap []byte) (stops []stop) {
	reader, err := capture.NewReader(bytes.NewReader(pcap))
	must(t, err)
	announced, inTransit := false, false
	for captured, err := reader.Next(); err == nil; captured, err = reader.Next() {
		switch m, _ := msg.Decode(captured.Dir, captured.Data); m := m.(type) {
		case *msg.PlayerTeleport:
			announced, inTransit = true, true
		case *msg.LoginComplete:
			inTransit = false
		case *msg.UpdatePosition:
			if announced && m.GUID>>28 == 5 {
				stops, announced = append(stops, stop{m.Position, true}), false
			}
		case *msg.AutonomousPosition:
			if !inTransit {
				stops = append(stops, stop{m.Position, m.Contact})
			}
		case *msg.MoveToState:
			stops = append(stops, stop{m.Position, m.Contact})
		}
	}
	return stops
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, path string) []byte {
	data, err := os.ReadFile(path)
	must(t, err)
	return data
}

func wire(t *testing.T, name string) []byte { return read(t, worldtest.Conformance(t, "wire", name)) }

// stated is a line of a conformance capture's .jsonl file.
type stated struct {
	Name   string
	Server struct{ Text string }
}

func TestConformanceCapturesPlayAsTheirServerStated(t *testing.T) {
	for _, name := range []string{"login", "teleport", "play", "loss", "mistakes", "refusals"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := conformancePlay(t, name)
			p.visits(t, route(t, wire(t, name+".pcap")))

			transits, most := 0, 0
			for _, s := range p.frames {
				most = max(most, s.Entities.Count)
			}
			for text := range bytes.Lines(wire(t, name+".jsonl")) {
				var line stated
				must(t, json.Unmarshal(text, &line))
				switch said := line.Server.Text; line.Name {
				case "PlayerTeleport", "PlayerCreate":
					transits++
				case "HearSpeech":
					if !slices.ContainsFunc(p.last().Chat.Lines, func(l frame.Line) bool { return strings.Contains(l.Text, said) }) {
						t.Errorf("the chat lacks %q", said)
					}
				}
			}
			teleport := p.last().Teleport
			for _, transit := range append(slices.Clone(teleport.Earlier), teleport.Current) {
				if transit.Outcome != frame.Ready && transit.Outcome != frame.Superseded {
					t.Errorf("transit %d was %s: %s", transit.Number, transit.Outcome, transit.Problem)
				}
			}
			if flood := name == "teleport" || name == "loss"; teleport.Count != transits || most < 10 || flood != (most > 300) {
				t.Errorf("%d transits, want %d; %d objects at most", teleport.Count, transits, most)
			}
			if strings.Contains(p.notes, "never enter the world: 0, 1, 2, 3, 5, 6") != (name == "refusals") {
				t.Errorf("notes: %s", p.notes)
			}
		})
	}
}

func TestConformanceThePlayerFollowsThroughPlacesThatTheFilesLack(t *testing.T) {
	t.Parallel()
	pcap := wire(t, "teleport.pcap")
	play(t, sampletest.Dir(t), pcap).visits(t, route(t, pcap))
}

func TestConformanceARecordedMistakeIsNotedAndNotBlamedOnUs(t *testing.T) {
	t.Parallel()
	log := play(t, worldtest.Conformance(t, "world"), wire(t, "mistakes.pcap")).last().Log
	if !slices.ContainsFunc(log, func(e frame.Entry) bool { return strings.Contains(e.Text, "0x00B40019") }) {
		t.Errorf("the log lacks the refused position: %+v", log)
	}
}

func TestARecordingOfACaptureHoldsNothingPrivate(t *testing.T) {
	onCaptures(t, func(t *testing.T, dats string, file captures) {
		pcap := file(t, "play.pcap")
		var secrets []string
		reader, err := capture.NewReader(bytes.NewReader(pcap))
		must(t, err)
		for captured, err := reader.Next(); err == nil; captured, err = reader.Next() {
			if m, _ := msg.Decode(msg.C2S, captured.Data); captured.Dir == msg.C2S {
				switch m := m.(type) {
				case *msg.TellRequest:
					secrets = append(secrets, m.Text)
				case *msg.CharacterEnterWorld:
					secrets = append(secrets, m.Account)
				}
			}
		}
		if len(secrets) < 2 {
			t.Fatalf("the capture has only %q to hide", secrets)
		}
		for _, m := range play(t, dats, pcap).last().Server.Messages {
			for _, secret := range secrets {
				if bytes.Contains(m.Data, []byte(secret)) {
					t.Errorf("%s holds %q", msg.Name(m.Dir, m.Data), secret)
				}
			}
		}
	})
}

// packets splits a little-endian pcap into its header and its records.
func packets(pcap []byte) (header []byte, records [][]byte) {
	for rest := slices.Clone(pcap[24:]); len(rest) > 0; {
		size := 16 + binary.LittleEndian.Uint32(rest[8:])
		records, rest = append(records, rest[:size]), rest[size:]
	}
	return pcap[:24:24], records
}

func join(header []byte, records [][]byte) []byte { return append(header, bytes.Join(records, nil)...) }

func TestAStartInMidConnectionFindsThePlayer(t *testing.T) {
	onCaptures(t, func(t *testing.T, dats string, file captures) {
		header, records := packets(file(t, "teleport.pcap"))
		for _, from := range []int{60, 200} {
			pcap := join(header, records[from:from+150])
			p := play(t, dats, pcap)
			p.visits(t, route(t, pcap))
			if s := p.last(); s.Player.ID>>28 != 5 || s.Player.ID == 0x5FFFFFFF || s.Entities.Counts.Stale != 0 || !strings.Contains(p.notes, "made up") {
				t.Errorf("from packet %d: player %v, %+v, notes %q", from, s.Player.ID, s.Entities.Counts, p.notes)
			}
		}
	})
}

func TestConformanceTheRetailCapturesShowWhatTheyCan(t *testing.T) {
	t.Parallel()
	p := play(t, worldtest.Conformance(t, "world"), wire(t, "retail-client.pcap"))
	if s := p.last(); s.Chat.Count < 313 || s.Player.Cell != 0 || s.Entities.Unknown == 0 || !strings.Contains(p.notes, "no world to draw") {
		t.Errorf("%d lines of chat, cell %v, notes %q", s.Chat.Count, s.Player.Cell, p.notes)
	}
	p = play(t, worldtest.Conformance(t, "world"), wire(t, "retail-handshake.pcap"))
	if s := p.last(); s.Login.Stage != frame.Choosing || !strings.Contains(p.notes, "No player enters") {
		t.Errorf("stage %v, notes %q", s.Login.Stage, p.notes)
	}
}

func TestOfTwoPlayersAtOnceTheFirstIsFollowedUnlessAnotherIsNamed(t *testing.T) {
	onCaptures(t, func(t *testing.T, dats string, file captures) {
		header, first := packets(file(t, "teleport.pcap"))
		_, second := packets(file(t, "play.pcap"))
		both := slices.Clone(first[:40])
		for i, record := range first[40:200] {
			copy(second[i], record[:8]) // the same time
			both = append(both, record, second[i])
		}
		p := play(t, dats, join(header, both))
		p.visits(t, route(t, join(header, first[:200])))
		if len(p.connections) != 2 || !strings.Contains(p.notes, "another player's: 1 ("+p.connections[1].Name()+").") {
			t.Fatalf("connections %+v; notes: %s", p.connections, p.notes)
		}
		other := playAs(t, dats, join(header, both), "1")
		other.visits(t, route(t, join(header, second[:160])))
		if got := other.connections; got[0].Followed || !got[1].Followed || !strings.Contains(other.notes, "another player's: 0 (") {
			t.Errorf("connections %+v; notes: %s", got, other.notes)
		}
		_, err := follow.Convert(t.Context(), bytes.NewReader(join(header, both)), "Nobody", nil, "")
		if err == nil || !strings.Contains(err.Error(), `"Nobody", but 0 (`) {
			t.Errorf("a name that it lacks: %v", err)
		}
	})
}

func TestConformanceAZipsPlayerIsFoundByNameInAnyOfItsCaptures(t *testing.T) {
	t.Parallel()
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for _, name := range []string{"social/social-cara.pcap", "social/trade-dora-again.pcap", "wire/retail-handshake.pcap"} {
		member, err := archive.Create(filepath.Base(name))
		must(t, err)
		_, _ = member.Write(read(t, worldtest.Conformance(t, name)))
	}
	must(t, archive.Close())
	for who, want := range map[string]string{"": "Cara", "dora": "Dora"} {
		p := playAs(t, worldtest.Conformance(t, "world"), file.Bytes(), who)
		if !slices.ContainsFunc(p.frames, func(s *frame.Snapshot) bool { return s.Login.Character == want }) || len(p.connections) != 3 {
			t.Errorf("%q: player %v never appears; connections %+v", who, want, p.connections)
		}
	}
}

func TestALaterLoginOfTheAccountIsFollowed(t *testing.T) {
	onCaptures(t, func(t *testing.T, dats string, file captures) {
		header, records := packets(file(t, "teleport.pcap"))
		_, later := packets(file(t, "mistakes.pcap"))
		pcap := join(header, slices.Concat(records[:100], later[:60]))
		p := play(t, dats, pcap)
		p.visits(t, route(t, pcap))
		if !slices.ContainsFunc(p.frames, func(s *frame.Snapshot) bool { return s.Login.Stage == frame.Offline }) || p.last().Login.Stage != frame.InWorld {
			t.Errorf("no break between the two; notes: %s", p.notes)
		}
	})
}

func TestWildTimestampsAreBounded(t *testing.T) {
	onCaptures(t, func(t *testing.T, dats string, file captures) {
		header, records := packets(file(t, "teleport.pcap"))
		records = records[:250]
		want := route(t, join(header, records))
		for i, record := range records {
			binary.LittleEndian.PutUint64(record, uint64(i/100%2)*4e9) // a century on and back, and otherwise no time at all
		}
		p := play(t, dats, join(header, records))
		if p.visits(t, want); len(p.frames) > 3000 || !strings.Contains(p.notes, "shortened: 1.") {
			t.Errorf("%d frames; notes: %s", len(p.frames), p.notes)
		}
	})
}

func TestWhatIsNoCaptureIsRefused(t *testing.T) {
	var empty bytes.Buffer
	must(t, capture.NewWriter(&empty).Err())
	header := empty.Bytes()
	if !follow.IsCapture(header) || follow.IsCapture([]byte("Portalscope recording\n")) || follow.IsCapture(nil) {
		t.Error("IsCapture is wrong")
	}
	for file, want := range map[string]string{string(header): "none of its 0 packets", "PK\x03\x04": "archive", "": "not a pcap"} {
		if _, err := follow.Convert(t.Context(), strings.NewReader(file), "", nil, ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v, want %q", file, err, want)
		}
	}
}
