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

// tableHead moves a table's two sizes and returns the number of its entries.
func tableHead(c *codec, entries int, buckets *uint16) int {
	const usualBuckets = 32
	n, size := uint16(min(entries, math.MaxUint16)), *buckets
	if size == 0 && n > 0 {
		size = usualBuckets
	}
	each(c, u16, &n, &size)
	store(c, buckets, size)
	return int(n)
}

func table[V any](c *codec, t *Table[V], move func(*codec, *V)) {
	items(c, &t.Entries, tableHead(c, len(t.Entries), &t.Buckets), 8, func(c *codec, e *Entry[V]) {
		u32(c, &e.Key)
		move(c, &e.Value)
	})
}

func (t *Table[V]) move(c *codec) { table(c, t, declared) }

func optTable[V any](g gate, bit uint32, t *Table[V], move func(*codec, *V)) {
	if g.has(bit, len(t.Entries) > 0) {
		table(g.c, t, move)
	} else {
		g.c.skip(t)
	}
}

// NamedTable is a Table whose keys are text.
type NamedTable[V any] struct {
	Buckets uint16
	Entries []NamedEntry[V]
}

// NamedEntry is one row of a NamedTable.
type NamedEntry[V any] struct {
	Name  string
	Value V
}

func (t *NamedTable[V]) move(c *codec) {
	items(c, &t.Entries, tableHead(c, len(t.Entries), &t.Buckets), 8, func(c *codec, e *NamedEntry[V]) {
		text(c, &e.Name)
		declared(c, &e.Value)
	})
}
