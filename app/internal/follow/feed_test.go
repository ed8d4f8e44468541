package follow_test

import (
	"net/netip"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"portalscope/app/frame"
	"portalscope/app/internal/follow"
	"portalscope/app/internal/private"
	"portalscope/net/link"
	"portalscope/net/msg"
	"portalscope/net/packet"
	"portalscope/world"
)

// scene is a relay's traffic on a clock of its own.
type scene struct {
	*follow.Traffic
	t   *testing.T
	now time.Duration
}

func newScene(t *testing.T, room int) *scene {
	s := &scene{t: t}
	s.Traffic = follow.NewTraffic(9000, room, func() time.Duration { return s.now })
	return s
}

// peer is one client of a scene.
type peer struct {
	*scene
	port uint16
	next [2]uint32
}

func (p *peer) send(dir msg.Dir, datagram packet.Packet) {
	from, to := netip.MustParseAddrPort("127.0.0.1:9000"), netip.AddrPortFrom(netip.MustParseAddr("127.0.0.1"), p.port)
	if dir == msg.C2S {
		from, to = to, from
	}
	p.Add(p.now, from, to, datagram.Append(nil, 0))
}

// wrap numbers a message, which is lost unless it is sent.
func (p *peer) wrap(dir msg.Dir, m msg.Message) packet.Packet {
	p.next[dir]++
	return packet.Packet{Flags: packet.HasFragments, Fragments: []packet.Fragment{{Sequence: p.next[dir] - 1, Count: 1, Data: msg.Encode(m)}}}
}

func (p *peer) hears(m msg.Message) { p.send(msg.S2C, p.wrap(msg.S2C, m)) }

func speech(text string) msg.Message {
	m := new(msg.EmoteText)
	m.Text = text
	return m
}

func (s *scene) enters(port uint16, account, character string) *peer {
	p := &peer{scene: s, port: port, next: [2]uint32{msg.C2S: 1}}
	p.hears(&msg.CharacterList{Account: account})
	description := new(msg.PlayerDescription)
	description.Strings.Entries = []msg.Entry[string]{{Key: msg.PropertyName, Value: character}}
	p.hears(description)
	p.hears(&msg.PlayerCreate{GUID: 0x50000001})
	p.hears(speech(character))
	return p
}

// drain makes frames until the feed is up to date, and tells what was said and where the link closed.
func (s *scene) drain(f *follow.Feed) (story []string, frames int) {
	for closed := false; f.Behind() > 0 || f.Pending(); frames++ {
		in := frame.Input{Elapsed: min(max(f.Behind(), 0), time.Second)}
		f.Fill(&in, &frame.Snapshot{}, new(private.Table))
		for _, data := range in.Messages {
			if m, _ := msg.Decode(msg.S2C, data); msg.Name(msg.S2C, data) == "EmoteText" {
				story = append(story, m.(*msg.EmoteText).Text)
			}
		}
		if in.Link.State == link.Closed && !closed {
			story = append(story, "closed")
		}
		closed = in.Link.State == link.Closed
	}
	return story, frames
}

func (s *scene) tells(f *follow.Feed, want ...string) {
	s.t.Helper()
	got, _ := s.drain(f)
	if diff := cmp.Diff(want, got); diff != "" {
		s.t.Errorf("at %v: %s", s.now, diff)
	}
}

func TestAFeedWaitsForALostMessageButNotForEver(t *testing.T) {
	s := newScene(t, 1<<20)
	f := s.Follow("")
	p := s.enters(40000, "ann", "Ann")
	late := p.wrap(msg.S2C, speech("first"))
	p.hears(speech("second"))
	s.now += 2 * time.Second
	s.tells(f, "Ann")
	p.send(msg.S2C, late)
	p.send(msg.S2C, late)
	s.tells(f, "first", "second")

	p.wrap(msg.S2C, speech("never"))
	p.hears(speech("after the gap"))
	s.now += 6 * time.Second
	s.tells(f, "after the gap")
	if news := strings.Join(s.TakeNews(), " "); !strings.Contains(news, "Connection 0 (Ann) lacks 1 of") {
		t.Errorf("news: %s", news)
	}
}

func TestAFeedKeepsToItsAccountAcrossReconnects(t *testing.T) {
	s := newScene(t, 1<<20)
	first, toCome := s.Follow(""), s.Follow("bob")
	ann := s.enters(40000, "ann", "Ann")
	s.tells(toCome)
	s.enters(40001, "bob", "+Bob")
	ann.send(msg.C2S, packet.Packet{Flags: packet.Disconnect})
	s.tells(first, "Ann", "closed")
	s.enters(40002, "ANN", "Alt")
	s.enters(40003, "ann", "Ann") // with no goodbye before it
	s.tells(first, "Alt", "closed", "Ann")
	s.tells(toCome, "+Bob")
	s.tells(s.Follow("Ann"), "Ann")
	s.tells(s.Follow("2"), "Alt", "closed", "Ann")

	var followed []int
	for _, c := range first.Connections() {
		if c.Followed {
			followed = append(followed, c.Number)
		}
	}
	if !slices.Equal(followed, []int{0, 2, 3}) {
		t.Errorf("followed are %v", followed)
	}
}

func TestASilentClientIsGoneAndItsSilenceIsSkipped(t *testing.T) {
	s := newScene(t, 1<<20)
	s.enters(40000, "ann", "Ann")
	s.now += 10 * time.Hour
	story, frames := s.drain(s.Follow(""))
	if !slices.Equal(story, []string{"Ann", "closed"}) || frames > 100 {
		t.Errorf("%q in %d frames", story, frames)
	}
}

func TestAClientThatNeverLoggedInIsNotTheFirstPlayer(t *testing.T) {
	s := newScene(t, 1<<20)
	f := s.Follow("")
	stray := &peer{scene: s, port: 40000, next: [2]uint32{msg.C2S: 1}}
	stray.send(msg.C2S, stray.wrap(msg.C2S, &msg.PingRequest{}))
	s.tells(f)
	s.enters(40001, "ann", "Ann")
	s.tells(f, "Ann")
}

func TestTrafficPastItsRoomIsFollowedFromMidway(t *testing.T) {
	s := newScene(t, 10_000)
	keepingUp := s.Follow("")
	p := s.enters(40000, "ann", "Ann")
	s.tells(keepingUp, "Ann")
	at := world.Position{Cell: 0xA9B40019, Frame: world.Frame{Rot: world.Quat{W: 1}}}
	for range 500 {
		p.hears(speech("again"))
		p.send(msg.C2S, p.wrap(msg.C2S, &msg.AutonomousPosition{Report: msg.Report{Position: at}}))
		s.tells(keepingUp, "again")
	}
	late := s.Follow("Ann")
	story, _ := s.drain(late)
	if notes := strings.Join(late.TakeNotes(), " "); len(story) == 0 || len(story) > 40 || !strings.Contains(notes, "login is made up") {
		t.Errorf("%d lines were kept; notes: %s", len(story), notes)
	}
}
