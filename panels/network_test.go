package panels

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/net/link"
	"portalscope/net/msg"
	"portalscope/world/entity"
)

// doctor makes the rig's panel draw a changed copy of the shown frame.
func (r *rig) doctor(panel string, change func(*frame.Snapshot)) {
	now := *r.Host.Shown()
	change(&now)
	p := r.Set.All()[slices.IndexFunc(r.Set.All(), func(p *Panel) bool { return p.Name == panel })]
	r.Window(900, 880, func() {
		r.Context.Now = &now
		p.Draw(&r.Context)
	})
}

func TestLinkPlotsMeasureTheNetwork(t *testing.T) {
	r := newRig(t, "Network")
	peaks := func(s *frame.Snapshot) map[string]float32 {
		highest := map[string]float32{}
		for _, series := range linkPlots {
			for i := range s.Server.Readings[1:] {
				highest[series.title] = max(highest[series.title], series.value(&s.Server.Readings[i], &s.Server.Readings[i+1]))
			}
		}
		return highest
	}
	calm := peaks(r.Play("step 120"))
	s := r.Play("fault latency 100\nfault loss 20\nfault flood 100 now\nstep 900")
	rough := peaks(s)
	if calm["Loss"] != 0 || calm["Resends"] != 0 || rough["Loss"] < 0.05 || rough["Resends"] == 0 || rough["Queue depth"] <= calm["Queue depth"] {
		t.Errorf("calm %v, and rough %v", calm, rough)
	}
	if calm["Round trip"] > 0.05 || rough["Round trip"] < 0.1 || rough["Round trip"] > 0.3 {
		t.Errorf("round trips of %v and %v s", calm["Round trip"], rough["Round trip"])
	}
	in := s.Server.Stats.In
	r.Shows("connected", fmt.Sprintln("received", in.Packets, in.Messages, in.Lost, in.Resends))
	plot := r.Find("Loss")
	r.ClickAt(imgui.Vec2{X: plot.Max.X - 3, Y: plot.Max.Y - 3}, imgui.MouseButtonLeft)
	if want := fmt.Sprint("seek ", s.Server.Readings[len(s.Server.Readings)-1].Frame); r.LastLine() != want {
		t.Errorf("a click on the newest bar gave %q, not %q", r.LastLine(), want)
	}
}

func TestARateIsTheRiseOverTheTime(t *testing.T) {
	rate := perSecond(func(s *link.Stats) uint64 { return s.In.Bytes })
	before := &frame.Reading{Time: time.Second, Stats: link.Stats{In: link.Traffic{Bytes: 1000}}}
	after := &frame.Reading{Time: 1250 * time.Millisecond, Stats: link.Stats{In: link.Traffic{Bytes: 1500}}}
	if got, reset := rate(before, after), rate(before, &frame.Reading{Time: time.Minute}); got != 2000 || reset != 0 || rate(before, before) != 0 {
		t.Errorf("got %v, and %v after a new connection", got, reset)
	}
}

func TestMessagesAreFilteredAndOpened(t *testing.T) {
	r := newRig(t, "Network")
	r.Play("say 100%s sure\nsay /tell Wanderer, my riddle\nstep 10")
	r.Click("Messages")
	r.Click("filter")
	r.Type("c2s SURE")
	r.Shows("1 of the last", "Talk 100%s sure")

	r.Play("network messages talk -s2c 100%s")
	r.Shows("Talk (0xF7B1/0x0015)", "text 100%s sure", "0000 B1 F7 00 00")
	r.Click("Close")
	r.Play("network messages tell # a comment is no part of the filter")
	if text := r.Text(); strings.Contains(text, "riddle") || !strings.Contains(text, "{private") {
		t.Errorf("a tell is shown as: %s", text)
	}

	s := r.Play("network messages")
	newest := s.Server.Messages[len(s.Server.Messages)-1]
	r.Click(fmt.Sprint("message ", newest.Number))
	r.Play("say afterwards\nstep 5")
	if text := r.Text(); !strings.Contains(text, fmt.Sprintf("Message %d,", newest.Number)) || strings.Contains(text, "afterwards") {
		t.Errorf("the list did not keep still round the open message: %.500s", text)
	}
	r.Click("Hold")
	r.Shows("afterwards")
}

func TestOddMessagesAreMarked(t *testing.T) {
	r := newRig(t, "Network")
	r.Play("network messages")
	r.doctor("Network", func(s *frame.Snapshot) {
		s.Server.Unknown, s.Server.Malformed = 1, 2
		s.Server.Messages = []frame.Message{
			{Number: 1, Data: []byte{0xEE, 0xEE, 0, 0, 'h', 'i', 0, 0}},
			{Number: 2, Data: msg.Encode(&msg.UpdatePosition{GUID: 0x50000007})[:10]},
			{Number: 3},
		}
	})
	r.Shows("unknown kind: Unknown (0xEEEE), 8 bytes", "0x50000007 malformed UpdatePosition", "too few")
	r.Click("message 3")
	r.Click("message 1")
	r.Shows("EE EE 00 00 68 69 00 00 ....hi..")
	r.Click("malformed")
	r.Shows("2 of the last 3")
}

func TestACorrectionShowsBothPositionsAndItsMessage(t *testing.T) {
	r := newRig(t, "Network")
	before := r.Play("step 10\nnetwork position")
	s := r.Play("fault correct 2 0 0\nstep 60")
	cause := s.Server.Correction.Cause
	r.Shows("From "+before.Player.Cell.String()+" "+vectorText(before.Player.Pos), "To "+s.Player.Cell.String()+" "+vectorText(s.Player.Pos), "Moved 2.00 m", "Gap 0.00 m")
	r.Click(fmt.Sprint("UpdatePosition, message ", cause.Number))
	r.Shows("UpdatePosition (0xF748)", "force_position_seq 1")
}

func TestMovesWithoutAnEchoAreListed(t *testing.T) {
	r := newRig(t, "Network")
	from := r.Play("step 10\nnetwork position").Player.Pos
	s := r.Play(fmt.Sprintf("fault loss 100\nwalkto %v %v\nwait server.unechoed > 0", from.X, from.Y+3))
	lost := slices.MaxFunc(s.Server.Reports.Unechoed, func(a, b entity.Report) int { return int(a.At - b.At) })
	r.Shows(fmt.Sprintf("Gap %.2f m", s.Player.Pos.Sub(from).Len()), "3 s ago "+lost.Position.Cell.String()+" "+vectorText(lost.Position.Origin))
}

func TestUnhandledMessagesAreListed(t *testing.T) {
	r := newRig(t, "Network")
	r.Play("network unhandled")
	r.doctor("Network", func(s *frame.Snapshot) {
		s.Server.Unhandled = []frame.Unhandled{{Kind: msg.KindOf(msg.S2C, msg.Encode(&msg.PingResponse{})), Count: 42}}
	})
	r.Shows("PingResponse (0xF7B0/0x01EA) 42")
}

func TestALongListIsFilteredAShareAtATime(t *testing.T) {
	all := make([]frame.Message, 5000)
	for i := range all {
		all[i] = frame.Message{Number: i + 1, Frame: i, Dir: msg.Dir(i % 2), Data: []byte{1, 2, 3, 4}}
	}
	list := &messageList{filter: "c2s"}
	if got := len(list.sift(all)); got != siftedAtOnce/2 {
		t.Errorf("one call finds %d, want %d", got, siftedAtOnce/2)
	}
	for range len(all) / siftedAtOnce {
		list.sift(all)
	}
	if got := len(list.sift(all)); got != len(all)/2 {
		t.Errorf("in the end it finds %d, want %d", got, len(all)/2)
	}
}
