package dat

import "portalscope/world/kit/slice"

// Wave is a sound clip: the fields of a WAVEFORMATEX and the samples, without a RIFF container.
type Wave struct {
	ID             ID
	Encoding       WaveEncoding
	Channels       uint16
	SampleRate     uint32
	BytesPerSecond uint32
	BlockSize      uint16 // bytes for one sample of every channel
	Bits           uint16 // a sample's: 8 is unsigned, 16 is signed and little-endian
	// Extra is the rest of the header. The game's PCM clips have two zero bytes here.
	Extra []byte
	Data  []byte
}

// WaveEncoding says how a clip's samples are stored.
type WaveEncoding uint16

// The encodings in the game's files. Only one of its clips is an MP3.
const (
	WavePCM WaveEncoding = 0x01
	WaveMP3 WaveEncoding = 0x55
)

// SoundTable maps the sounds that servers, hooks and the region name to an object's clips.
type SoundTable struct {
	ID     ID
	Root   Sound // never played: the game's tables have key 0 and one silent choice
	Sounds []Sound
}

// Sound lists the clips for one key, of which one is picked at random.
type Sound struct {
	Key     uint32
	Choices []SoundChoice
}

// SoundChoice is a clip, and how it is played once picked.
type SoundChoice struct {
	Wave                          ID
	Priority, Probability, Volume float32
}

// Choices returns the clips for a key, or nil.
func (t *SoundTable) Choices(key uint32) []SoundChoice {
	return slice.First(t.Sounds, func(s Sound) bool { return s.Key == key }).Choices
}

func (w *Wave) code(c *codec) {
	const fixed = 16
	ownID(c, &w.ID)
	header, data := c.number(4, fixed+len(w.Extra)), c.number(4, len(w.Data))
	if header < fixed {
		c.fail("a header of %d bytes is too short to give a format", header)
		return
	}
	u16(c, &w.Encoding)
	u16(c, &w.Channels)
	u32s(c, &w.SampleRate, &w.BytesPerSecond)
	u16(c, &w.BlockSize)
	u16(c, &w.Bits)
	c.raw(sized(c, &w.Extra, header-fixed, 1))
	c.raw(sized(c, &w.Data, data, 1))
}

// The format is a tree, of which the game uses only the root's children.
func (t *SoundTable) code(c *codec) {
	ownID(c, &t.ID)
	declared(c, &t.Root)
	list(c, 4, &t.Sounds, 12, func(s *Sound, c *codec) {
		declared(c, s)
		if n := c.number(4, 0); n != 0 {
			c.fail("sound %d has %d sounds nested in it", s.Key, n)
		}
	})
}
