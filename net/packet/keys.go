package packet

import "slices"

// Keys is the stream of words that key one direction's checksums, one for each
// Keyed packet. It is Bob Jenkins's ISAAC with two changes: the seed goes into
// the three accumulators, and each block is used from its end.
type Keys struct {
	memory, block [256]uint32
	a, b, c       uint32
	left          int // unused words of block
}

// unseededMemory is ISAAC's memory after its set-up, which here never sees the seed.
var unseededMemory = func() (memory [256]uint32) {
	var w [8]uint32
	mix := func() {
		for i, shift := range [8]int{11, 2, 8, 16, 10, 4, 8, 9} {
			if next := w[(i+1)%8]; i%2 == 0 {
				w[i] ^= next << shift
			} else {
				w[i] ^= next >> shift
			}
			w[(i+3)%8] += w[i]
			w[(i+1)%8] += w[(i+2)%8]
		}
	}
	for i := range w {
		w[i] = 0x9E3779B9 // the golden ratio
	}
	for range 4 {
		mix()
	}
	for range 2 {
		for row := range slices.Chunk(memory[:], len(w)) {
			for i := range w {
				w[i] += row[i]
			}
			mix()
			copy(row, w[:])
		}
	}
	return memory
}()

// NewKeys starts the stream for a seed.
func NewKeys(seed uint32) *Keys { return &Keys{memory: unseededMemory, a: seed, b: seed, c: seed} }

// Next draws a key.
func (k *Keys) Next() uint32 {
	if k.left == 0 {
		k.refill()
	}
	k.left--
	return k.block[k.left]
}

func (k *Keys) refill() {
	k.c++
	a, b, m := k.a, k.b+k.c, &k.memory
	for i := range m {
		a ^= [4]uint32{a << 13, a >> 6, a << 2, a >> 16}[i%4]
		a += m[uint8(i+128)]
		old := m[i]
		m[i] = m[uint8(old>>2)] + a + b
		b = m[uint8(m[i]>>10)] + old
		k.block[i] = b
	}
	k.a, k.b, k.left = a, b, len(k.block)
}

const (
	keysKept    = 8192  // how late a packet may be
	maxKeyJump  = 65536 // how early
	maxKeyDrift = 256   // how many unseen packets in a row may have taken a number and no key
)

// KeyWindow checks the keys of packets that arrive in any order, or not at all.
//
// A packet's place in the key stream is its sequence, less the packets before it
// that took a number and no key. Those may be lost, so the window searches
// around the lag that it last saw.
type KeyWindow struct {
	stream Keys
	recent []uint32 // the last keys drawn
	drawn  int64
	lag    int64
}

// NewKeyWindow returns a window over the stream for a seed.
func NewKeyWindow(seed uint32) *KeyWindow { return &KeyWindow{stream: *NewKeys(seed)} }

// Accepts reports whether key can belong to the packet with that sequence.
// A refusal changes nothing, so a damaged packet cannot move the window.
func (w *KeyWindow) Accepts(sequence, key uint32) bool {
	place := int64(sequence) - FirstSequence
	guess := place - w.lag
	if i := guess - w.oldest(); i >= 0 && guess < w.drawn && w.recent[i] == key {
		return true
	}
	low, high := max(guess-maxKeyDrift, w.oldest()), min(guess+maxKeyDrift, place)
	for at := min(high, w.drawn-1); at >= low; at-- {
		if w.recent[at-w.oldest()] == key {
			return true
		}
	}
	if high-w.drawn > maxKeyJump {
		return false
	}
	ahead := w.stream
	for at := w.drawn; at <= high; at++ {
		if ahead.Next() == key && at >= low {
			w.drawThrough(at)
			w.lag = place - at
			return true
		}
	}
	return false
}

func (w *KeyWindow) oldest() int64 { return w.drawn - int64(len(w.recent)) }

func (w *KeyWindow) drawThrough(at int64) {
	for ; w.drawn <= at; w.drawn++ {
		if len(w.recent) == 2*keysKept {
			w.recent = slices.Delete(w.recent, 0, keysKept)
		}
		w.recent = append(w.recent, w.stream.Next())
	}
}
