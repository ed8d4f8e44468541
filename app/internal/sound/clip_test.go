package sound

import (
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"portalscope/world/dat"
	"portalscope/world/worldtest"
)

func TestPCM(t *testing.T) {
	for bits, data := range map[uint16][]byte{8: {0, 128, 192, 64}, 16: {0, 0x80, 0, 0, 0, 0x40, 0, 0xC0, 7}} {
		c, err := decode(&dat.Wave{Encoding: dat.WavePCM, Channels: 2, SampleRate: 5500, Bits: bits, Data: data})
		if err != nil || !slices.Equal(c.samples, []int16{-32768, 0, 16384, -16384}) || c.frames() != 2 || c.rate != 5500 {
			t.Errorf("%d bits gave %+v, %v", bits, c, err)
		}
	}
}

func TestUnplayableWavesSayWhy(t *testing.T) {
	for want, change := range map[string]func(*dat.Wave){
		"0 channels":   func(w *dat.Wave) { w.Channels = 0 },
		"4 bits":       func(w *dat.Wave) { w.Bits = 4 },
		"rate of 0 Hz": func(w *dat.Wave) { w.SampleRate = 0 },
		"no samples":   func(w *dat.Wave) { w.Data = []byte{1} },
		"more than":    func(w *dat.Wave) { w.Bits, w.Data = 8, make([]byte, maxSamples+1) },
		"0x02":         func(w *dat.Wave) { w.Encoding = 2 },
		"damaged":      func(w *dat.Wave) { w.Encoding = dat.WaveMP3 },
		"8,000 Hz":     func(w *dat.Wave) { w.Encoding, w.Data = dat.WaveMP3, []byte{0xFF, 0xE3, 0x38, 0xC4} },
	} {
		w := steady(1000, 0.1)
		change(w)
		if c, err := decode(w); c != nil || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

// chime is the signal that LAME 3.100 made testdata's files from. Its sudden second
// note makes an encoder use short blocks, and borrow from earlier frames.
func chime(t float64) float64 {
	v := 0.2 * math.Sin(2*math.Pi*440*t)
	if t >= 0.2 {
		v += 0.5 * math.Exp(-(t-0.2)*40) * math.Sin(2*math.Pi*2500*t)
	}
	return v * math.MaxInt16
}

func chimeFile(t testing.TB, rate int) []byte {
	data, err := os.ReadFile(fmt.Sprintf("testdata/chime-%d.mp3", rate))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// The three rates are MPEG-2.5, as the game's one MP3 is, MPEG-2 and MPEG-1.
func TestMP3(t *testing.T) {
	const delay = 1105 // frames that the encoder and a decoder put before the signal
	for _, rate := range []int{11025, 22050, 44100} {
		c, err := decode(&dat.Wave{Encoding: dat.WaveMP3, Data: chimeFile(t, rate)})
		if err != nil || c.rate != rate || c.frames() < rate*4/10+delay {
			t.Fatalf("%d Hz: %v", rate, err)
		}
		var signal, noise float64
		for i := range rate * 4 / 10 {
			want := chime(float64(i) / float64(rate))
			miss := float64(c.samples[2*(i+delay)]) - want
			signal, noise = signal+want*want, noise+miss*miss
		}
		if decibels := 10 * math.Log10(signal/noise); decibels < 20 {
			t.Errorf("%d Hz: the signal is only %.1f dB above the error", rate, decibels)
		}
	}
}

func TestConformanceWavesDecode(t *testing.T) {
	set, err := dat.Open(worldtest.Conformance(t, "world"))
	if err != nil {
		t.Fatal(err)
	}
	defer set.Close()
	waves := 0
	for entry := range set.Entries(dat.PortalFile) {
		if entry.Type() != "Wave" {
			continue
		}
		waves++
		w, err := set.Wave(entry.ID)
		if err != nil {
			t.Fatal(err)
		}
		if c, err := decode(w); err != nil || c.frames() != len(w.Data)/int(w.BlockSize) {
			t.Errorf("%v: %v", entry.ID, err)
		}
	}
	if waves == 0 {
		t.Error("there are no waves")
	}
}

func FuzzMP3(f *testing.F) {
	for _, rate := range []int{11025, 22050, 44100} {
		f.Add(chimeFile(f, rate)[:700])
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		c, err := decode(&dat.Wave{Encoding: dat.WaveMP3, Data: data})
		if err == nil && (c.rate < minRate || c.frames() == 0 || len(c.samples) > maxSamples) {
			t.Errorf("%d samples at %d Hz", len(c.samples), c.rate)
		}
	})
}
