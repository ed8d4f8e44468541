package packet

import "bytes"

// heldFragmentCost stands for a held fragment's bookkeeping, so that empty ones count too.
const heldFragmentCost = 128

// Assembler joins fragments into messages, which K tells apart. It allocates
// for what arrives, never for what a header promises. The zero value is ready.
type Assembler[K comparable] struct {
	partial map[K]*partial
	cost    int
}

type partial struct {
	count uint16
	size  int
	parts map[uint16][]byte
}

// Add takes a copy of a fragment, and returns the message if that completes it.
// A fragment already held, or one that disagrees on the count, is dropped.
func (a *Assembler[K]) Add(key K, f Fragment) (message []byte, complete bool) {
	p := a.partial[key]
	if p == nil {
		if f.Count == 1 {
			return bytes.Clone(f.Data), true
		}
		if a.partial == nil {
			a.partial = map[K]*partial{}
		}
		p = &partial{count: f.Count, parts: map[uint16][]byte{}}
		a.partial[key] = p
	}
	if _, held := p.parts[f.Index]; held || f.Count != p.count {
		return nil, false
	}
	p.parts[f.Index] = bytes.Clone(f.Data)
	p.size += len(f.Data)
	a.cost += len(f.Data) + heldFragmentCost
	if len(p.parts) < int(p.count) {
		return nil, false
	}
	message = make([]byte, 0, p.size)
	for i := range p.count {
		message = append(message, p.parts[i]...)
	}
	a.Drop(key)
	return message, true
}

// Drop forgets an unfinished message.
func (a *Assembler[K]) Drop(key K) {
	if p := a.partial[key]; p != nil {
		a.cost -= p.size + len(p.parts)*heldFragmentCost
		delete(a.partial, key)
	}
}

// Len returns the number of unfinished messages.
func (a *Assembler[K]) Len() int { return len(a.partial) }

// Bytes returns about how much memory they take, for the caller to bound.
func (a *Assembler[K]) Bytes() int { return a.cost }
