package sound

import (
	"encoding/binary"
	"errors"
	"fmt"

	"portalscope/world/dat"
)

const (
	maxSamples       = 8 << 20 // of one clip: a minute and a half of CD audio
	minRate, maxRate = 1000, 192_000
)

var errTooLong = fmt.Errorf("it has more than %d samples", maxSamples)

// clip is a decoded wave.
type clip struct {
	samples        []int16 // the channels interleaved
	channels, rate int
}

func (c *clip) frames() int { return len(c.samples) / c.channels }

// Check says why a wave cannot be played, if it cannot.
func Check(w *dat.Wave) error {
	_, err := decode(w)
	return err
}

func decode(w *dat.Wave) (c *clip, err error) {
	switch w.Encoding {
	case dat.WavePCM:
		c, err = decodePCM(w)
	case dat.WaveMP3:
		c, err = decodeMP3(w.Data)
	default:
		err = fmt.Errorf("its encoding, 0x%02X, is neither PCM nor MP3", uint16(w.Encoding))
	}
	if err == nil && c.frames() == 0 {
		return nil, errors.New("it has no samples")
	}
	return c, err
}

func decodePCM(w *dat.Wave) (*clip, error) {
	switch {
	case w.Channels != 1 && w.Channels != 2:
		return nil, fmt.Errorf("it has %d channels, not 1 or 2", w.Channels)
	case w.Bits != 8 && w.Bits != 16:
		return nil, fmt.Errorf("its samples have %d bits, not 8 or 16", w.Bits)
	case w.SampleRate < minRate || w.SampleRate > maxRate:
		return nil, fmt.Errorf("its rate of %d Hz is not from %d to %d", w.SampleRate, minRate, maxRate)
	case len(w.Data)/int(w.Bits/8) > maxSamples:
		return nil, errTooLong
	}
	c := &clip{channels: int(w.Channels), rate: int(w.SampleRate)}
	if w.Bits == 16 {
		c.samples = signed16(w.Data)
		return c, nil
	}
	c.samples = make([]int16, len(w.Data))
	for i, b := range w.Data {
		c.samples[i] = (int16(b) - 128) << 8
	}
	return c, nil
}

func signed16(data []byte) []int16 {
	samples := make([]int16, len(data)/2)
	for i := range samples {
		samples[i] = int16(binary.LittleEndian.Uint16(data[2*i:]))
	}
	return samples
}

// curve is a cubic from one sample, at 0, to the next, at 1.
type curve struct{ c0, c1, c2, c3 float32 }

func (c curve) at(t float32) float32 { return c.c0 + t*(c.c1+t*(c.c2+t*c.c3)) }

// curveFrom is a Catmull-Rom spline. Most of the game's clips are 11 kHz, which straight
// lines would give a metallic edge.
func (c *clip) curveFrom(frame, channel int) curve {
	sample := func(frame int) float32 {
		if i := frame*c.channels + channel; frame >= 0 && i < len(c.samples) {
			return float32(c.samples[i])
		}
		return 0
	}
	p0, p1, p2, p3 := sample(frame-1), sample(frame), sample(frame+1), sample(frame+2)
	return curve{p1, (p2 - p0) / 2, (2*p0 - 5*p1 + 4*p2 - p3) / 2, (3*(p1-p2) + p3 - p0) / 2}
}
