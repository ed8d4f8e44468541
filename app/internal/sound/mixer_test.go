package sound

import (
	"math"
	"slices"
	"testing"

	"portalscope/world"
)

var full = Volumes{Master: 100, Effects: 100, Ambience: 100, Interface: 100}

func fullMixer() *mixer {
	m := new(mixer)
	m.setVolumes(full)
	return m
}

func flat(value int16, frames int) *clip {
	return &clip{samples: slices.Repeat([]int16{value}, frames), channels: 1, rate: Rate}
}

func take(m *mixer, frames int) []int16 {
	out := slices.Repeat([]int16{-1}, 2*frames)
	m.mix(out)
	return out
}

func TestVoicesAreSummedAndEnd(t *testing.T) {
	m := fullMixer()
	m.play(flat(1000, 3), effectsBus, gains{1, 0.5})
	m.play(&clip{samples: []int16{10, -20, 30, -40}, channels: 2, rate: Rate}, ambienceBus, gains{1, 1})
	got := slices.Concat(take(m, 1), take(m, 3), take(m, 1))
	if want := []int16{1010, 480, 1030, 460, 1000, 500, 0, 0, 0, 0}; !slices.Equal(got, want) || len(m.voices) != 0 {
		t.Errorf("got %v with %d voices left, want %v", got, len(m.voices), want)
	}
}

func TestResamplingKeepsPitchAndShape(t *testing.T) {
	tone := func(i, rate int) float64 { return 20000 * math.Sin(2*math.Pi*1000*float64(i)/float64(rate)) }
	c := &clip{channels: 1, rate: 11025}
	for i := range c.rate {
		c.samples = append(c.samples, int16(tone(i, c.rate)))
	}
	m := fullMixer()
	m.play(c, effectsBus, gains{1, 1})
	out := take(m, Rate+1)
	for i := 10; i < Rate-10; i++ {
		if miss := float64(out[2*i]) - tone(i, Rate); math.Abs(miss) > 100 { // straight lines miss by 800
			t.Fatalf("frame %d is off by %.0f", i, miss)
		}
	}
	if len(m.voices) != 0 {
		t.Error("a clip of one second lasted longer")
	}
}

func TestVolumesAndStopsAreSmooth(t *testing.T) {
	m := fullMixer()
	m.play(flat(8000, Rate), effectsBus, gains{1, 0})
	m.play(flat(8000, Rate), ambienceBus, gains{0, 1})
	out := take(m, 10)
	settle := func(left, right int16) {
		t.Helper()
		out = append(out, take(m, rampFrames+2)...)
		if got := out[len(out)-2:]; got[0] != left || got[1] != right {
			t.Errorf("settled at %v, want %d and %d", got, left, right)
		}
	}
	m.setVolumes(Volumes{Master: 50, Effects: 100, Ambience: 25})
	settle(4000, 1000)
	m.stop(effectsBus)
	settle(0, 1000)
	for i := 2; i < len(out); i++ {
		if step := out[i-2] - out[i]; step < 0 || step > 8000/rampFrames+2 {
			t.Fatalf("sample %d jumps by %d", i, step)
		}
	}
	if len(m.voices) != 1 {
		t.Errorf("%d voices are left", len(m.voices))
	}
}

func TestTheQuietestVoiceGivesWay(t *testing.T) {
	m := fullMixer()
	for range maxVoices - 1 {
		m.play(flat(100, 9), effectsBus, gains{0.5, 0})
	}
	m.play(flat(1000, 9), effectsBus, gains{0, 0.25})
	m.play(flat(30000, 9), effectsBus, gains{0.1, 0.1})
	if got := take(m, 1); got[0] != 50*(maxVoices-1) || got[1] != 250 {
		t.Errorf("a fainter sound got in: %v", got)
	}
	m.play(flat(7, 9), effectsBus, gains{0, 1})
	if got := take(m, 1); got[0] != 50*(maxVoices-1) || got[1] != 7 {
		t.Errorf("a louder sound did not take the faintest voice: %v", got)
	}
}

func TestALoudSumIsTurnedDownAndNotClipped(t *testing.T) {
	m := fullMixer()
	for range 4 {
		m.play(flat(30000, 100), effectsBus, gains{1, 0.5})
	}
	m.play(flat(1000, 3*Rate), effectsBus, gains{1, 0.5})
	out := take(m, 3*Rate)
	if out[100] < 32700 || math.Abs(float64(out[101])/float64(out[100])-0.5) > 0.001 {
		t.Errorf("the loud part is %v", out[100:102])
	}
	if last := out[len(out)-2]; last != 1000 {
		t.Errorf("afterwards 1000 plays as %d", last)
	}
}

func TestPlaceFollowsTheOriginal(t *testing.T) {
	silent, nan := math.Inf(-1), float32(math.NaN())
	for _, c := range []struct {
		offset          world.Vec3
		heading, volume float32
		left, right     float64 // decibels
	}{
		{world.V(4.9, 0, 0), 0, 1, 0, 0},
		{world.V(0, 0, 0), 0, 7, 0, 0},
		{world.V(0, 1, 0), 0, 0.5, -6, -6},
		{world.V(0, 10, 0), 0, 1, -12, -12},
		{world.V(0, 0, 10), 90, 1, -12, -12},
		{world.V(10, 0, 0), 0, 1, -27, -12},
		{world.V(10, 0, 0), 180, 1, -12, -27},
		{world.V(0, 20, 0), 30, 1, -24, -31},
		{world.V(0, -94, 0), 0, 1, -50, -50},
		{world.V(0, earshot, 0), 0, 1, silent, silent},
		{world.V(0, 1, 0), 0, 0, silent, silent},
		{world.V(0, 1, 0), 0, -1, silent, silent},
		{world.V(0, 1, 0), 0, nan, silent, silent},
		{world.V(nan, 1, 0), 0, 1, silent, silent},
		{world.V(9, 1, 0), nan, 1, silent, silent},
	} {
		g, audible := place(c.offset, c.heading, c.volume)
		decibels := func(f float32) float64 { return math.Round(2000*math.Log10(float64(f))) / 100 }
		if audible != (c.left != silent) || decibels(g[0]) != c.left || decibels(g[1]) != c.right {
			t.Errorf("%+v: got %v and %v", c, decibels(g[0]), decibels(g[1]))
		}
	}
}

// BenchmarkMix makes 10 ms of sound with every voice busy.
func BenchmarkMix(b *testing.B) {
	m, c, out := fullMixer(), flat(500, 11025), make([]int16, 2*Rate/100)
	c.rate = 11025
	b.ReportAllocs()
	for b.Loop() {
		for len(m.voices) < maxVoices {
			m.play(c, effectsBus, gains{1, 1})
		}
		m.mix(out)
	}
}
