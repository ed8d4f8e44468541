package follow_test

import (
	"fmt"
	"slices"
	"testing"

	"portalscope/app/frame"
	"portalscope/world/kit/slice"
	"portalscope/world/worldtest"
)

// changesIn follows a capture, and lists what something reads as each time that it changes.
func changesIn(t *testing.T, folder, name string, reading func(*frame.Snapshot) string) []string {
	p := play(t, worldtest.Conformance(t, "world"), read(t, worldtest.Conformance(t, folder, name)))
	return slices.Compact(slice.Map(p.frames, reading))
}

func TestConformanceContractsHaveTheirStages(t *testing.T) {
	t.Parallel()
	for name, want := range map[string][]string{
		"trade-dora.pcap":       {"0  0 ", "0  0 Wanderer", "1 Cellar Visit 1 Wanderer", "1 Cellar Visit 2 Wanderer", "1 Cellar Visit 3 Wanderer"},
		"trade-dora-again.pcap": {"0  0 ", "1 Cellar Visit 3 Wanderer", "0  0 Wanderer"},
	} {
		got := changesIn(t, "social", name, func(s *frame.Snapshot) string {
			return fmt.Sprintf("%d %s %d %s", s.Contracts.Count, s.Contracts.Latest, s.Contracts.Stage, s.Titles.Shown)
		})
		if !slices.Equal(got, want) {
			t.Errorf("%s gives %q, want %q", name, got, want)
		}
	}
}

func TestConformanceTheRetailClientsVillaIsPaidFor(t *testing.T) {
	t.Parallel()
	got := changesIn(t, "retail-messages", "house-trade.pcap", func(s *frame.Snapshot) string {
		h := s.House
		return fmt.Sprintf("%t %s %v %t %v %s %v %v", h.Owned, h.Kind, h.Cell, h.RentPaid, h.Crystal, h.Owner, h.Terms.Demands, h.Rent)
	})
	const want = "true villa 0x9DAF0127 true 0x79DAF03A +Brenwick [Level 35 or above] [{Pyreals 100000 100000 0 false} {Writs of Refuge 2 2 0 false}]"
	if !slices.Contains(got, want) {
		t.Errorf("got %q, want %q among them", got, want)
	}
}
