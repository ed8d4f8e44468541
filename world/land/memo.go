package land

import (
	"sync"
	"sync/atomic"
)

// Memo lets other packages keep what they work out from an asset with that asset, so
// that both are shared and freed together. See Derive.
type Memo struct {
	first atomic.Pointer[memoEntry]
}

type memoEntry struct {
	next *memoEntry
	slot any // a *memoSlot[T]; its type is the key
}

type memoSlot[T any] struct {
	once    sync.Once
	value   T
	failure any // what compute panicked with
}

// Derive returns the memo's value of type T, calling compute the first time. It is safe
// from many goroutines. T should be a type of the caller's own, and compute must depend
// on the asset alone: then nothing can tell who computed it, or when. If it panics,
// so does every call.
func Derive[T any](m *Memo, compute func() T) T {
	for {
		first := m.first.Load()
		for e := first; e != nil; e = e.next {
			if slot, ok := e.slot.(*memoSlot[T]); ok {
				slot.once.Do(func() {
					defer func() { slot.failure = recover() }()
					slot.value = compute()
				})
				if slot.failure != nil {
					panic(slot.failure)
				}
				return slot.value
			}
		}
		m.first.CompareAndSwap(first, &memoEntry{next: first, slot: new(memoSlot[T])})
	}
}
