package follow_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"portalscope/app/frame"
	game "portalscope/app/play"
	"portalscope/net/capture"
	"portalscope/world/kit/slice"
	"portalscope/world/worldtest"
)

func fellowship(s *frame.Snapshot) string {
	f := &s.Fellowship
	return fmt.Sprintf("%s|%s|%d|%t", f.Name, f.Leader, f.Count, f.Open)
}

func fellowsVitals(s *frame.Snapshot) (hurt string) {
	for _, f := range s.Fellowship.Members {
		if f.Current != f.Max {
			hurt += fmt.Sprint(f.Name, f.Current, f.Max)
		}
	}
	return hurt
}

func levelIn(f *game.Fellowship, name string) string {
	return fmt.Sprint(slice.First(f.Members, func(m game.Fellow) bool { return m.Name == name }).Level)
}

func friends(s *frame.Snapshot) string { return fmt.Sprint(s.Friends.Online, "/", s.Friends.Count) }

func allegiance(s *frame.Snapshot) string {
	a := &s.Allegiance
	return fmt.Sprintf("%s|%s|%d|%d|%d", a.Name, a.Monarch, a.Count, a.Rank, a.Vassals)
}

func trade(s *frame.Snapshot) string {
	t := &s.Trade
	return fmt.Sprintf("%t|%s|%d|%d|%t|%t", t.Open, t.Partner, t.Mine, t.Theirs, t.Accepted, t.PartnerAccepted)
}

// goesThrough compares the values that something takes, one after another, leaving out the one that means none.
func (p played) goesThrough(t *testing.T, value func(*frame.Snapshot) string, want ...string) {
	t.Helper()
	var got []string
	for _, s := range p.frames {
		got = append(got, strings.Replace(value(s), value(new(frame.Snapshot)), "", 1))
	}
	got = slices.Compact(got)
	if diff := cmp.Diff(want, got[slices.IndexFunc(got, func(v string) bool { return v != "" }):]); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestConformanceSocialCapturesShowWhatTheirPlayersSaw(t *testing.T) {
	dats := worldtest.Conformance(t, "world")
	file := func(t *testing.T, path ...string) []byte {
		t.Parallel()
		return read(t, worldtest.Conformance(t, path...))
	}
	from := func(t *testing.T, pcap []byte, first func([]capture.Message) int) played {
		messages := messagesOf(t, pcap)
		return play(t, dats, captureOf(messages[first(messages):]))
	}
	t.Run("anna", func(t *testing.T) {
		p := play(t, dats, file(t, "social", "social-anna.pcap"))
		p.goesThrough(t, fellowship, "Test Band|Anna|1|false", "Test Band|Anna|2|false", "Test Band|Anna|3|false", "Test Band|Anna|3|true",
			"Test Band|Bert|3|true", "Test Band|Bert|2|true", "", "Test Band|Bert|2|true", "")
		p.goesThrough(t, fellowsVitals, "Bert[1 1 1] [30 60 30]", "Bert[1 4 2] [30 60 30]", "", "Bert[1 4 2] [30 60 30]", "")
		p.goesThrough(t, func(s *frame.Snapshot) string { return levelIn(&s.Fellowship, "Anna") }, "1", "3", "", "3", "")
		p.goesThrough(t, friends, "1/1", "2/2", "1/2", "2/2", "1/2", "2/2", "1/1")
	})
	t.Run("anna from the news of a fellow's vitals", func(t *testing.T) {
		p := from(t, file(t, "social", "social-anna.pcap"), func(all []capture.Message) int {
			return indexOfKind(all, indexOfKind(all, 0, "ChannelBroadcast"), "FellowshipUpdateFellow")
		})
		p.goesThrough(t, fellowship, "||2|false", "Test Band|Anna|3|true", "Test Band|Bert|3|true", "Test Band|Bert|2|true", "", "Test Band|Bert|2|true", "")
	})
	t.Run("cara", func(t *testing.T) {
		p := play(t, dats, file(t, "social", "social-cara.pcap"))
		p.goesThrough(t, fellowship, "Test Band|Anna|3|false", "Test Band|Anna|3|true", "Test Band|Bert|3|true", "")
	})
	t.Run("anna again", func(t *testing.T) {
		p := play(t, dats, file(t, "social", "social-anna-again.pcap"))
		p.goesThrough(t, friends, "1/1", "")
		p.goesThrough(t, allegiance, "Anna|Anna|2|1|1", "Anna|Anna|3|1|1", "Test Realm|Anna|3|1|1", "")
		p.goesThrough(t, func(s *frame.Snapshot) string { return fmt.Sprint(s.Allegiance.Followers) }, "1", "2", "")
	})
	t.Run("anna again from the question about Bert", func(t *testing.T) {
		p := from(t, file(t, "social", "social-anna-again.pcap"), func(all []capture.Message) int { return indexOfKind(all, 0, "AllegianceInfoResponse") })
		p.goesThrough(t, allegiance, "Test Realm|Anna|3|0|0", "")
	})
	t.Run("dora", func(t *testing.T) {
		p := play(t, dats, file(t, "social", "trade-dora.pcap"))
		const empty, one, both = "true|Emil|0|0|false|false", "true|Emil|1|0|false|false", "true|Emil|1|1|false|false"
		const accepted, agreed = "true|Emil|1|1|true|false", "true|Emil|1|1|true|true"
		p.goesThrough(t, trade, empty, one, both, accepted, both, empty, one, both, accepted, agreed, empty, "")
		if last := p.frames[slices.IndexFunc(p.frames, func(s *frame.Snapshot) bool { return s.Chat.Last == "The trade is closed." })]; last.Inventory.Burden != 135 {
			t.Errorf("after the trade the burden is %d, want 135", last.Inventory.Burden)
		}
	})
	t.Run("a trade that the other opens", func(t *testing.T) {
		p := play(t, dats, file(t, "play-on-ace", "silent-trade.pcap"))
		announced := func(s *frame.Snapshot) bool {
			return s.Trade.Open && s.Chat.Last == s.Trade.Partner+" has opened a trade with you."
		}
		if !slices.ContainsFunc(p.frames, announced) {
			t.Error("the trade is never announced")
		}
	})
	t.Run("the retail client", func(t *testing.T) {
		p := play(t, dats, file(t, "retail-messages", "house-trade.pcap"))
		p.goesThrough(t, trade, "true||1|0|false|false", "true|0x5000001E|1|0|false|true", "true|0x5000001E|0|0|false|false",
			"true|0x5000001E|5|1|false|false")
	})
}
