package msg

import "math"

// Table is one of the game's hash tables, with its entries in wire order.
type Table[V any] struct {
	Buckets uint16 // the size of the sender's table; zero is written as a usual size
	Entries []Entry[V]
}

// Entry is one row of a Table.
type Entry[V any] struct {
	Key   uint32
	Value V
}

// Get returns the value filed under key, or zero.
func (t Table[V]) Get(key uint32) (value V, ok bool) {
	for _, e := range t.Entries {
		if e.Key == key {
			return e.Value, true
		}
	}
	return value, false
}

// Set adds or replaces the value filed under key.
func (t *Table[V]) Set(key uint32, value V) {
	for i := range t.Entries {
		if t.Entries[i].Key == key {
			t.Entries[i].Value = value
			return
		}
	}
	t.Entries = append(t.Entries, Entry[V]{key, value})
}

func table[V any](c *codec, t *Table[V], move func(*codec, *V)) {
	const usualBuckets = 32 // the retail client refuses entries in a table of no buckets
	n, buckets := uint16(min(len(t.Entries), math.MaxUint16)), t.Buckets
	if buckets == 0 && n > 0 {
		buckets = usualBuckets
	}
	u16(c, &n)
	u16(c, &buckets)
	store(c, &t.Buckets, buckets)
	items(c, &t.Entries, int(n), 8, func(c *codec, e *Entry[V]) {
		u32(c, &e.Key)
		move(c, &e.Value)
	})
}

func optTable[V any](g gate, bit uint32, t *Table[V], move func(*codec, *V)) {
	if g.has(bit, len(t.Entries) > 0) {
		table(g.c, t, move)
	} else if g.c.absent != nil {
		g.c.absent[t] = true
	}
}
