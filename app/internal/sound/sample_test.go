package sound

import (
	"encoding/json"
	"hash/crc32"
	"math"
	"slices"
	"testing"

	"portalscope/app/frame"
	"portalscope/app/internal/apptest"
)

// tour plays the same few scenes each time. It returns each bus's peak in each scene, if it
// is heard, and a digest of every frame.
func tour(t *testing.T, heard bool) (peaks map[string][buses]int16, digests []uint32) {
	p := apptest.Start(t)
	var directors []*director
	for _, only := range []Volumes{{Master: 100, Effects: 100}, {Master: 100, Ambience: 100}, {Master: 100, Interface: 100}} {
		if m := new(mixer); heard {
			m.setVolumes(only)
			directors = append(directors, newDirector(p.Library().Set(), p.Library().Region(), m, func(problem string) { t.Error(problem) }, 1))
		}
	}
	var peak [buses]int16
	out := make([]int16, 2*Rate/60)
	p.Each = func(*frame.Snapshot) {
		s := p.Described()
		for b, d := range directors {
			d.hear(s)
			d.mixer.mix(out)
			peak[b] = max(peak[b], slices.Max(out))
		}
		trace, _ := json.Marshal(s)
		digests = append(digests, crc32.ChecksumIEEE(trace))
	}
	peaks = map[string][buses]int16{}
	for _, scene := range [][2]string{
		{"town", "step 120"},
		{"teleport", "teleport 0x01250126 [30 -60 0]\narrive\nstep 180"},
		{"dungeon", "step 120"},
		{"running", "walkto 38 -60"},
		{"wielding", "step 60\nequip Short Sword\nstep 30"},
	} {
		peak = [buses]int16{}
		p.Run("%s", scene[1])
		peaks[scene[0]] = peak
	}
	return peaks, digests
}

func TestTheSampleWorldIsHeardAndUnchanged(t *testing.T) {
	peaks, digests := tour(t, true)
	const faint = math.MaxInt16 / 100
	for _, c := range []struct {
		scene string
		bus   bus
		heard bool
	}{
		{"town", ambienceBus, true}, {"town", interfaceBus, false}, {"teleport", interfaceBus, true},
		{"dungeon", ambienceBus, false}, {"running", effectsBus, true}, {"wielding", effectsBus, true},
	} {
		if peak := peaks[c.scene][c.bus]; c.heard && peak < faint || !c.heard && peak != 0 {
			t.Errorf("%+v: the peak is %d", c, peak)
		}
	}
	if _, unheard := tour(t, false); len(digests) < 500 || !slices.Equal(digests, unheard) {
		t.Errorf("the %d frames that were heard are not the %d that were not", len(digests), len(unheard))
	}
}
