// Package sound owns the sample world's sounds: the clips, all synthesised, and the tables that name them.
package sound

import (
	"encoding/binary"
	"math"

	"portalscope/world/dat"
	"portalscope/world/pmath"
	"portalscope/world/sample/internal/paint"
	"portalscope/world/sample/internal/store"
)

const rate = 22_050 // samples a second

type clip []float64

// render asks for each sample in turn, at a time in seconds.
func render(seconds float64, sample func(t float64) float64) clip {
	c := make(clip, pmath.Int(seconds*rate))
	for i := range c {
		c[i] = sample(float64(i) / rate)
	}
	return c
}

// peaking is a copy whose loudest sample is so loud.
func (c clip) peaking(level float64) clip {
	peak := 0.0
	for _, x := range c {
		peak = max(peak, x, -x)
	}
	out := make(clip, len(c))
	for i, x := range c {
		out[i] = x * level / peak
	}
	return out
}

// plus is a copy with another clip mixed in from a time on, at a level relative to this one's.
func (c clip) plus(other clip, at, level float64) clip {
	out, start := c.peaking(1), pmath.Int(at*rate)
	out = append(out, make(clip, max(start+len(other)-len(out), 0))...)
	for i, x := range other.peaking(level) {
		out[start+i] += x
	}
	return out
}

// faded rises and falls over so many seconds. Two such ends that overlap keep the power of noise even.
func (c clip) faded(seconds float64) clip {
	for i := range c {
		c[i] *= math.Sqrt(min(float64(min(i, len(c)-1-i))/rate/seconds, 1))
	}
	return c
}

// store writes 16-bit PCM, with the ends eased so that they do not click.
func (c clip) store(s *store.Store) dat.ID {
	const ease = rate / 500
	w := &dat.Wave{
		ID: s.NewID(store.Wave), Encoding: dat.WavePCM, Channels: 1, SampleRate: rate, BytesPerSecond: 2 * rate, BlockSize: 2, Bits: 16,
		Extra: make([]byte, 2), Data: make([]byte, 0, 2*len(c)),
	}
	for i, x := range c.peaking(0.85 * math.MaxInt16) {
		w.Data = binary.LittleEndian.AppendUint16(w.Data, uint16(pmath.To[int16](x*float64(min(i, len(c)-1-i, ease))/ease)))
	}
	s.Add(w)
	return w.ID
}

func hiss(t float64, seed int) float64 {
	return 2*paint.Hash(pmath.Int(float64(t*rate)+0.5), 0, seed) - 1
}

func sine(turns float64) float64 { return pmath.Sin(2 * math.Pi * turns) }

// arch rises from 0 and comes back as x goes from 0 to 1.
func arch(x float64) float64 { return pmath.Sin(math.Pi * x) }

// band is a filter that passes what is near a frequency, more narrowly the higher q is.
type band struct{ low, middle float64 }

func (b *band) pass(x, hertz, q float64) float64 {
	f := 2 * math.Pi * hertz / rate
	b.low += float64(f * b.middle)
	b.middle += float64(f * (x - b.low - float64(b.middle/q)))
	return b.middle / q
}

// struck is something that rings at some frequencies, the higher ones dying sooner.
func struck(seconds float64, hertz ...float64) clip {
	return render(seconds, func(t float64) (x float64) {
		for i, f := range hertz {
			x += sine(f*t) * pmath.Exp(-t/seconds*float64(6+2*i)) / float64(i+1)
		}
		return x
	})
}

// scuff is a burst of noise that dies away.
func scuff(seconds, hertz float64, seed int) clip {
	var b band
	return render(seconds, func(t float64) float64 { return b.pass(hiss(t, seed), hertz, 1.2) * pmath.Exp(-6*t/seconds) })
}

// rush is noise that swells and fades while its pitch slides.
func rush(seconds, from, to, q float64) clip {
	var b band
	return render(seconds, func(t float64) float64 {
		return b.pass(hiss(t, pmath.Int(from)), from+(to-from)*t/seconds, q) * arch(t/seconds) * arch(t/seconds)
	})
}

// glide is a tone that swells and fades while its pitch slides.
func glide(seconds, from, to float64) clip {
	return render(seconds, func(t float64) float64 { return sine(t*(from+float64((to-from)*t/seconds/2))) * arch(t/seconds) })
}

// chime is bells, one after another, at so many semitones above a frequency.
func chime(gap, hertz float64, semitones ...float64) (c clip) {
	for i, step := range semitones {
		f := float64(hertz * pmath.Exp2(step/12))
		if bell := struck(0.9, f, 2*f, 3.01*f); i == 0 {
			c = bell
		} else {
			c = c.plus(bell, gap*float64(i), 0.7)
		}
	}
	return c
}

// cry is a voice whose pitch slides and trembles, through a mouth with two resonances.
func cry(seconds, from, to, tremble, throat, lips float64) clip {
	var first, second band
	phase := 0.0
	return render(seconds, func(t float64) float64 {
		phase += (from + (to-from)*t/seconds) * (1 + float64(tremble*sine(11*t))) / rate
		buzz := 2*(phase-math.Floor(phase)) - 1 + float64(0.25*hiss(t, pmath.Int(from)))
		return (first.pass(buzz, throat, 5) + float64(0.5*second.pass(buzz, lips, 7))) * arch(math.Sqrt(t/seconds))
	})
}
