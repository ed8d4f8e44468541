package link

import (
	"time"

	"portalscope/net/packet"
)

// heldMessageCost stands for a waiting message's bookkeeping, so that empty ones count too.
const heldMessageCost = 64

// arrivals tracks which of the peer's numbered packets are here.
type arrivals struct {
	window  uint32             // how far past next a packet may be
	next    uint32             // the first that we lack
	highest uint32             // the last that we know was sent
	early   map[uint32]arrival // those past next
	asked   uint32             // the highest that we have asked for
	since   time.Duration      // when next was found to be missing
}

type arrival struct {
	resent   bool
	datagram []byte // if it waits its turn
}

func newArrivals(window uint32) arrivals {
	const none = packet.FirstSequence - 1
	return arrivals{window: window, next: none + 1, highest: none, early: map[uint32]arrival{}}
}

func (a *arrivals) has(sequence uint32) bool {
	_, early := a.early[sequence]
	return early || sequence < a.next
}

func (a *arrivals) fits(sequence uint32) bool { return sequence < a.next || sequence-a.next < a.window }

func (a *arrivals) missing() int { return int(a.highest+1-a.next) - len(a.early) }

// learn notes that the peer has sent every packet up to sequence.
func (a *arrivals) learn(now time.Duration, sequence uint32) {
	if a.missing() == 0 {
		a.since = now
	}
	a.highest = max(a.highest, min(sequence, a.next+a.window-1))
}

// advance steps past next, and returns the packet at the new place, if it is here.
func (a *arrivals) advance(now time.Duration) (early arrival, here bool) {
	a.next, a.since = a.next+1, now
	early, here = a.early[a.next]
	delete(a.early, a.next)
	return early, here
}

// wanted lists the missing packets and counts those never listed before. It always
// starts at the first, because a request also acknowledges all that precede it.
func (a *arrivals) wanted() (sequences []uint32, fresh int) {
	for s := a.next; s <= a.highest && len(sequences) < packet.MaxListed; s++ {
		if a.has(s) {
			continue
		}
		sequences = append(sequences, s)
		if s > a.asked {
			a.asked = s
			fresh++
		}
	}
	return sequences, fresh
}

// inbox puts the peer's messages together and in order. Packet order is not
// enough: ACE lets small messages overtake large ones.
type inbox struct {
	assembler packet.Assembler[uint32]
	next      uint32            // the message to deliver next
	early     map[uint32][]byte // whole, and waiting for an earlier one
	ready     [][]byte
	delivered uint64
	earlySize int
	readySize int
}

func (b *inbox) add(f packet.Fragment) {
	if _, whole := b.early[f.Sequence]; whole || f.Sequence < b.next {
		return
	}
	message, complete := b.assembler.Add(f.Sequence, f)
	switch {
	case complete && f.Sequence == b.next:
		b.deliver(message)
		b.release()
	case complete:
		b.early[f.Sequence] = message
		b.earlySize += len(message) + heldMessageCost
	}
}

func (b *inbox) deliver(message []byte) {
	b.ready = append(b.ready, message)
	b.readySize += len(message) + heldMessageCost
	b.delivered++
	b.next++
}

func (b *inbox) release() {
	for message, ok := b.early[b.next]; ok; message, ok = b.early[b.next] {
		delete(b.early, b.next)
		b.earlySize -= len(message) + heldMessageCost
		b.deliver(message)
	}
}

// skip gives up on the messages before the first whole one, of which there must be one.
func (b *inbox) skip() {
	b.assembler.Drop(b.next)
	b.next = ^uint32(0)
	for sequence := range b.early {
		b.next = min(b.next, sequence)
	}
	b.release()
}

func (b *inbox) take() [][]byte {
	ready := b.ready
	b.ready, b.readySize = nil, 0
	return ready
}

func (b *inbox) size() int { return b.assembler.Bytes() + b.earlySize + b.readySize }
