//go:build !linux

package speaker

import (
	"encoding/binary"
	"errors"
	"slices"
	"time"

	"github.com/ebitengine/oto/v3"
)

func (s *Speaker) run() error {
	device, ready, err := oto.NewContext(&oto.NewContextOptions{SampleRate: s.rate, ChannelCount: channels, Format: oto.FormatSignedInt16LE})
	if err != nil {
		return err
	}
	select {
	case <-ready:
	case <-s.closing:
		return nil
	}
	if err := device.Err(); err != nil {
		return err
	}
	player := device.NewPlayer(&reader{speaker: s})
	player.SetBufferSize(int(time.Duration(s.rate)*latency/time.Second) * 2 * channels) // it would be half a second
	player.Play()
	defer player.Pause()
	s.playing.Store(true)
	for s.rest(time.Second) {
		if err := errors.Join(device.Err(), player.Err()); err != nil {
			return err
		}
	}
	return nil
}

type reader struct {
	speaker *Speaker
	samples []int16
}

// Read gives at most 10 ms. Oto asks for a whole buffer whenever its own is not full,
// which would double the delay.
func (r *reader) Read(p []byte) (int, error) {
	n := min(len(p)/(2*channels), r.speaker.rate/100) * channels
	r.samples = slices.Grow(r.samples[:0], n)[:n]
	r.speaker.fill(r.samples)
	return binary.Encode(p, binary.LittleEndian, r.samples)
}
