package land

import (
	"container/list"
	"fmt"
	"sync"
)

// CacheStats describe a Library's cache. The counts run from its creation.
type CacheStats struct {
	Entries   int   `json:"entries"`
	Bytes     int64 `json:"bytes"` // an estimate from above: what two assets share is counted in both
	Cap       int64 `json:"cap"`
	Hits      int64 `json:"hits"`
	Misses    int64 `json:"misses"`
	Evictions int64 `json:"evictions"`
}

// entryOverhead is about what the cache itself spends on an entry.
const entryOverhead = 256

// cache keeps the assets used last, up to a size. It keeps failures too, so that a
// server that names a missing model a thousand times causes one read.
type cache struct {
	mu      sync.Mutex
	entries map[key]*cacheEntry
	recent  list.List // of *cacheEntry, the latest first
	stats   CacheStats
	lender  *cache // or nil
}

type cacheEntry struct {
	key   key
	place *list.Element
	bytes int64 // 0 while loading

	once  sync.Once
	value any
	err   error
}

func newCache(limit int64) *cache {
	return &cache{entries: map[key]*cacheEntry{}, stats: CacheStats{Cap: limit}}
}

// cached returns an asset, loading it if need be. Goroutines that want it meanwhile wait for that load.
func cached[T any](c *cache, k key, size func(T) int64, load func() (T, error)) (T, error) {
	e := c.lender.loaded(k)
	if e == nil {
		e = c.entry(k)
	}
	e.once.Do(func() {
		value, err := survive(load)
		bytes := int64(entryOverhead)
		if e.err = err; err == nil {
			e.value = value
			bytes += size(value)
		}
		c.charge(e, bytes)
	})
	value, _ := e.value.(T)
	return value, e.err
}

// survive makes a panic the asset's error. Otherwise only its first user would hear of it,
// and the others would get neither an asset nor an error.
func survive[T any](load func() (T, error)) (value T, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("loading it panicked: %v", cause)
		}
	}()
	return load()
}

// loaded looks for an entry and leaves no trace. A nil cache has none.
func (c *cache) loaded(k key) *cacheEntry {
	if c == nil {
		return nil
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if e := c.entries[k]; e != nil && e.bytes > 0 {
		return e
	}
	return nil
}

func (c *cache) entry(k key) *cacheEntry {
	c.mu.Lock()
	defer c.mu.Unlock()
	if e := c.entries[k]; e != nil {
		c.stats.Hits++
		c.recent.MoveToFront(e.place)
		return e
	}
	c.stats.Misses++
	e := &cacheEntry{key: k}
	e.place = c.recent.PushFront(e)
	c.entries[k] = e
	return e
}

// charge counts a loaded entry against the cap, and evicts until the cache is within it.
func (c *cache) charge(e *cacheEntry, bytes int64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.entries[e.key] != e {
		return // it was dropped while loading
	}
	e.bytes = bytes
	c.stats.Bytes += bytes
	for c.stats.Bytes > c.stats.Cap {
		oldest := c.recent.Remove(c.recent.Back()).(*cacheEntry)
		delete(c.entries, oldest.key)
		c.stats.Bytes -= oldest.bytes
		c.stats.Evictions++
	}
}

func (c *cache) empty() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.entries = map[key]*cacheEntry{}
	c.recent.Init()
	c.stats.Bytes = 0
}

func (c *cache) snapshot() CacheStats {
	c.mu.Lock()
	defer c.mu.Unlock()
	stats := c.stats
	stats.Entries = len(c.entries)
	return stats
}
