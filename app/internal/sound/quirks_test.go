package sound

import (
	"math"
	"slices"
	"testing"

	"portalscope/app/frame"
	"portalscope/app/internal/apptest"
	"portalscope/world/sample/sampletest"
)

// The music box plays three kinds of wave, a second apart, and rests for the fourth.
func TestTheQuirksWorldIsHeard(t *testing.T) {
	options := apptest.Options(t)
	options.World.Dats, options.World.Start = sampletest.QuirksDir(t), "0xF4180000 [88 65 20]"
	p := apptest.Open(t, options)
	p.Enter()
	m := new(mixer)
	m.setVolumes(Volumes{Master: 100, Effects: 100, Ambience: 100})
	d := newDirector(p.Library().Set(), p.Library().Region(), m, func(problem string) { t.Error(problem) }, 1)
	out := make([]int16, 2*Rate/60)
	rates := map[int]bool{}
	p.Each = func(*frame.Snapshot) {
		d.hear(p.Described())
		m.mix(out)
		for i := range m.voices {
			if c := m.voices[i].clip; c != nil && slices.Max(c.samples) > math.MaxInt16/100 && slices.Max(out) > 0 {
				rates[c.rate] = true
			}
		}
	}
	p.Run("step 540")
	for _, rate := range []int{5500, 11_025, 44_100} {
		if !rates[rate] {
			t.Errorf("nothing is heard at %d Hz, only at %v", rate, rates)
		}
	}
	wave, err := p.Library().Set().Wave(0x0A000393)
	if err != nil {
		t.Fatal(err)
	}
	if c, err := decode(wave); err != nil || slices.Max(c.samples) < math.MaxInt16/100 || slices.Max(c.samples) == math.MaxInt16 {
		t.Errorf("the MP3 is silent or clips: %v", err)
	}
}
