package quirk

import (
	"bytes"
	"encoding/binary"
	"math"

	"portalscope/world/dat"
	"portalscope/world/pmath"
	"portalscope/world/sample/internal/geom"
	"portalscope/world/sample/internal/store"
)

func tweaked(wave dat.ID) dat.Hook {
	return dat.Hook{Type: dat.HookSoundTweaked, Asset: wave, Priority: 0.5, Probability: 1, Volume: 0.5}
}

// musicBox plays a wave at the game's lowest rate, one at its highest and its one MP3, in turn and for ever.
func (w *World) musicBox() dat.ID {
	const lid dat.ID = 0x01000123 // low enough for the short form of an id
	w.numbered(lid, geom.Box(w.Materials.Gold, 0.6, 0.4, 0.5))
	id := w.Store.NewID(store.Script)
	steps := []dat.ScriptStep{{Hook: dat.Hook{Type: dat.HookCallScript, Asset: w.swapScript(lid)}}}
	for i, wave := range []dat.ID{w.tone(5500, 1, 8, 330), w.tone(44_100, 2, 16, 440), w.mp3()} {
		steps = append(steps, dat.ScriptStep{Time: float64(i), Hook: tweaked(wave)})
	}
	w.script(id, append(steps, dat.ScriptStep{Time: 4, Hook: dat.Hook{Type: dat.HookCallScript, Asset: id}})...)
	return w.assemble(dat.Setup{DefaultScript: id}, w.Store.Mesh(geom.Box(w.Materials.Oak, 0.6, 0.4, 0.5))).ID
}

// tone stores half a second of a fading note.
func (w *World) tone(rate uint32, channels, depth uint16, hertz float64) dat.ID {
	wave := &dat.Wave{
		ID: w.Store.NewID(store.Wave), Encoding: dat.WavePCM, Channels: channels, SampleRate: rate, Bits: depth,
		BlockSize: channels * depth / 8, BytesPerSecond: rate * uint32(channels*depth/8), Extra: []byte{0, 0},
	}
	for i := range rate / 2 * uint32(channels) {
		t := float64(i/uint32(channels)) / float64(rate)
		sample := pmath.To[int16](30_000 * (0.5 - t) * pmath.Sin(2*math.Pi*hertz*t))
		if depth == 8 {
			wave.Data = append(wave.Data, byte(sample>>8+128))
		} else {
			wave.Data = binary.LittleEndian.AppendUint16(wave.Data, uint16(sample))
		}
	}
	w.Store.Add(wave)
	return wave.ID
}

// mp3 stores a buzz as MPEG-2.5 at 11,025 Hz. Every frame is the same, with one line of its spectrum set.
func (w *World) mp3() dat.ID {
	const frameSize, frames, silentFours, gain = 104, 10, 12, 195
	var b bits
	b.put(0xFFE320C0, 32)      // layer III at 16 kbit/s, mono
	b.put(0, 9)                // it borrows from no other frame
	b.put(4*silentFours+5, 12) // the bits of the spectrum
	b.put(0, 9)                // no line is over 1
	b.put(gain, 8)
	b.put(0, 17) // no scale factors,
	b.put(0, 16) // and no tables but
	b.put(1, 1)  // the one that has four bits for four lines
	for range silentFours {
		b.put(0b1111, 4)
	}
	b.put(0b0111_0, 5)
	frame := append(b.data, make([]byte, frameSize-len(b.data))...)
	wave := &dat.Wave{
		ID: 0x0A000393, Encoding: dat.WaveMP3, Channels: 1, SampleRate: 11_025, BytesPerSecond: 2000, BlockSize: 1,
		Extra: make([]byte, 14), Data: bytes.Repeat(frame, frames),
	}
	w.Store.Add(wave)
	return wave.ID
}
