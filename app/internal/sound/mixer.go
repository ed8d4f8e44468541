package sound

import (
	"math"
	"slices"
	"sync"
)

const (
	maxVoices = 32
	// A stop or a change of volume is spread over this many frames (10 ms), or it would click.
	rampFrames = Rate / 100
	// release is how much of its lost gain the limiter gets back in a frame.
	release = 1.0 / (Rate / 5)
)

// bus is a group of sounds that has a volume of its own.
type bus int

const (
	effectsBus bus = iota
	ambienceBus
	interfaceBus
	tunnelBus // as loud as the interface, but it ends with the tunnel
	buses
)

// gains are the factors for the left and right speakers.
type gains [2]float32

func (g gains) loudest() float32 { return max(g[0], g[1]) }

type voice struct {
	clip  *clip
	bus   bus
	gains gains

	at      uint64  // frames of the clip, with a fraction of 32 bits
	level   float32 // the bus's volume, as far as the voice has followed it
	stopped bool
}

func (v *voice) over() bool { return int(v.at>>32) >= v.clip.frames() || v.stopped && v.level == 0 }

// add mixes the voice into out, while moving its level to target.
func (v *voice) add(out []float32, target float32) {
	if v.stopped {
		target = 0
	}
	c, at, level := v.clip, v.at, v.level
	step, end := uint64(c.rate)<<32/Rate, uint64(c.frames())<<32
	var left, right curve
	for i, frame := 0, -1; i+1 < len(out) && at < end; i, at = i+2, at+step {
		if level != target {
			level = min(max(target, level-1.0/rampFrames), level+1.0/rampFrames)
		}
		if frame != int(at>>32) {
			frame = int(at >> 32)
			left = c.curveFrom(frame, 0)
			if right = left; c.channels == 2 {
				right = c.curveFrom(frame, 1)
			}
		}
		t := float32(uint32(at)) / (1 << 32)
		out[i] += left.at(t) * level * v.gains[0]
		out[i+1] += right.at(t) * level * v.gains[1]
	}
	v.at, v.level = at, level
}

// mixer sums the voices. It is safe from many goroutines.
type mixer struct {
	mu      sync.Mutex
	voices  []voice
	levels  [buses]float32
	sum     []float32
	reduced float32 // the share by which the limiter has turned the sum down
}

func (m *mixer) setVolumes(v Volumes) {
	share := func(percent int) float32 { return float32(min(max(percent, 0), 100)) / 100 }
	m.mu.Lock()
	defer m.mu.Unlock()
	for b, percent := range [buses]int{effectsBus: v.Effects, ambienceBus: v.Ambience, interfaceBus: v.Interface, tunnelBus: v.Interface} {
		m.levels[b] = share(v.Master) * share(percent)
	}
}

// play starts a clip. When every voice is busy it takes the quietest, if that is quieter.
func (m *mixer) play(c *clip, b bus, g gains) {
	m.mu.Lock()
	defer m.mu.Unlock()
	v := voice{clip: c, bus: b, gains: g, level: m.levels[b]}
	if len(m.voices) < maxVoices {
		m.voices = append(m.voices, v)
		return
	}
	loudness := func(v *voice) float32 {
		if v.stopped {
			return 0
		}
		return v.gains.loudest() * v.level
	}
	quietest := &m.voices[0]
	for i := range m.voices {
		if loudness(&m.voices[i]) < loudness(quietest) {
			quietest = &m.voices[i]
		}
	}
	if loudness(quietest) < loudness(&v) {
		*quietest = v
	}
}

// stop fades out the voices of some buses.
func (m *mixer) stop(which ...bus) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for i := range m.voices {
		if v := &m.voices[i]; slices.Contains(which, v.bus) {
			if v.stopped = true; v.at == 0 {
				v.level = 0
			}
		}
	}
}

func (m *mixer) mix(out []int16) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if clear(out); len(m.voices) == 0 {
		m.reduced = 0
		return
	}
	m.sum = append(m.sum[:0], make([]float32, len(out))...)
	for i := range m.voices {
		v := &m.voices[i]
		v.add(m.sum, m.levels[v.bus])
	}
	m.voices = slices.DeleteFunc(m.voices, func(v voice) bool { return v.over() })

	// Many loud voices at once are turned down together rather than clipped.
	for i := 0; i+1 < len(out); i += 2 {
		left, right := m.sum[i], m.sum[i+1]
		if m.reduced -= m.reduced * release; m.reduced < 1e-4 {
			m.reduced = 0
		}
		if peak := max(left, -left, right, -right); peak > math.MaxInt16 {
			m.reduced = max(m.reduced, 1-math.MaxInt16/peak)
		}
		out[i], out[i+1] = toSample(left*(1-m.reduced)), toSample(right*(1-m.reduced))
	}
}

func toSample(v float32) int16 { return int16(min(max(v, -math.MaxInt16), math.MaxInt16)) }
