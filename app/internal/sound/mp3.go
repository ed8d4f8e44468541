package sound

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/hajimehoshi/go-mp3"

	"portalscope/world/kit/panics"
)

func decodeMP3(data []byte) (c *clip, err error) {
	defer panics.Into(&err, "its MP3 data is damaged") // the decoder trusts its input
	data, rate, err := reframe(data)
	if err != nil {
		return nil, err
	}
	decoder, err := mp3.NewDecoder(bytes.NewBuffer(data))
	if err != nil {
		return nil, fmt.Errorf("its MP3 data is damaged: %w", err)
	}
	pcm, err := io.ReadAll(io.LimitReader(decoder, 2*maxSamples+1))
	if err != nil {
		return nil, fmt.Errorf("its MP3 data is damaged: %w", err)
	}
	if len(pcm) > 2*maxSamples {
		return nil, errTooLong
	}
	if rate == 0 {
		rate = decoder.SampleRate()
	}
	return &clip{samples: signed16(pcm), channels: 2, rate: rate}, nil
}

// reframe rewrites the streams that go-mp3 cannot read, and gives their true rate. It
// returns any other as it is, with a rate of 0.
//
// The game's one MP3 is MPEG-2.5 at 11,025 Hz, which go-mp3 refuses, and at 22,050 Hz it
// takes a padded frame to be a byte short. MPEG-2.5 is MPEG-2 at half the rate, and at
// 11,025 and 12,000 Hz it has the scale factor bands of 16,000 Hz. So each frame is copied into
// an unpadded MPEG-2 frame of the top bit rate, large enough to hold what it borrowed from
// the frames before it.
func reframe(data []byte) (out []byte, rate int, err error) {
	const topBitRate = 14
	first, ok := parseLowRateHeader(data)
	switch {
	case !ok, first.rate == 16_000, first.rate == 24_000:
		return data, 0, nil
	case first.rate == 8000:
		return nil, 0, errors.New("it is an MP3 at 8,000 Hz, which is not supported")
	}
	rateIndex := byte(2)
	if first.rate == 22_050 {
		rateIndex = 0
	}
	size := 72_000 * lowBitRates[topBitRate] / lowRates[rateIndex]
	var reservoir []byte
	for frames := 0; ; frames++ {
		h, ok := parseLowRateHeader(data)
		if !ok || h.size > len(data) {
			return out, first.rate, nil
		}
		if frames*2*576 > maxSamples {
			return nil, 0, errTooLong
		}
		side := data[h.sideAt:h.mainAt]
		begin := len(reservoir) - int(side[0])
		reservoir = append(reservoir, data[h.mainAt:h.size]...)

		out = append(out, make([]byte, size)...)
		frame := out[len(out)-size:]
		copy(frame, []byte{0xFF, 0xF3, topBitRate<<4 | rateIndex<<2, data[3]})
		if begin >= 0 { // or else it was cut from what it borrows, and stays silent
			copy(frame[5:], side[1:])
			copy(frame[4+len(side):], reservoir[begin:])
		}
		data = data[h.size:]
	}
}

var (
	lowBitRates = [...]int{0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160, 0} // kbit/s
	lowRates    = [...]int{22_050, 24_000, 16_000, 0}
)

// lowRateHeader describes a Layer III frame of MPEG-2 or MPEG-2.5.
type lowRateHeader struct{ rate, sideAt, mainAt, size int }

func parseLowRateHeader(b []byte) (h lowRateHeader, ok bool) {
	const isMPEG2, noChecksum, mono = 0x10, 0x01, 3
	if len(b) < 4 || b[0] != 0xFF || b[1]&^(isMPEG2|noChecksum) != 0xE2 {
		return h, false
	}
	if h.rate = lowRates[b[2]>>2&3]; h.rate == 0 {
		return h, false
	}
	if b[1]&isMPEG2 == 0 {
		h.rate /= 2
	}
	if h.sideAt = 6; b[1]&noChecksum != 0 {
		h.sideAt = 4
	}
	if h.mainAt = h.sideAt + 17; b[3]>>6 == mono {
		h.mainAt = h.sideAt + 9
	}
	h.size = 72_000*lowBitRates[b[2]>>4]/h.rate + int(b[2]>>1&1)
	return h, h.size >= h.mainAt
}
