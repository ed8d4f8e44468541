package land

import (
	"sync"

	"github.com/jellydator/ttlcache/v3"

	"portalscope/world/kit/panics"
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
	entries *ttlcache.Cache[key, *cacheEntry]
	stats   CacheStats
	lender  *cache // or nil
}

type cacheEntry struct {
	bytes int64 // 0 while loading

	once  sync.Once
	value any
	err   error
}

func newCache(limit int64) *cache {
	cost := func(item ttlcache.CostItem[key, *cacheEntry]) uint64 { return uint64(item.Value.bytes) }
	return &cache{entries: ttlcache.New(ttlcache.WithMaxCost(uint64(limit), cost)), stats: CacheStats{Cap: limit}}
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
		c.charge(k, e, bytes)
	})
	value, _ := e.value.(T)
	return value, e.err
}

// survive makes a panic the asset's error. Otherwise only its first user would hear of it,
// and the others would get neither an asset nor an error.
func survive[T any](load func() (T, error)) (value T, err error) {
	defer panics.Into(&err, "loading it panicked")
	return load()
}

// loaded looks for an entry and does not count that. A nil cache has none.
func (c *cache) loaded(k key) *cacheEntry {
	if c == nil {
		return nil
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if item := c.entries.Get(k); item != nil && item.Value().bytes > 0 {
		return item.Value()
	}
	return nil
}

func (c *cache) entry(k key) *cacheEntry {
	c.mu.Lock()
	defer c.mu.Unlock()
	item, found := c.entries.GetOrSetFunc(k, func() *cacheEntry { return new(cacheEntry) })
	if found {
		c.stats.Hits++
	} else {
		c.stats.Misses++
	}
	return item.Value()
}

// charge counts a loaded entry against the cap, which may evict others.
func (c *cache) charge(k key, e *cacheEntry, bytes int64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if item := c.entries.Get(k); item == nil || item.Value() != e {
		return // it was dropped while loading
	}
	before := c.entries.Metrics().Evictions // which counts what empty removes too
	e.bytes = bytes
	c.entries.Set(k, e, ttlcache.NoTTL)
	c.stats.Evictions += int64(c.entries.Metrics().Evictions - before)
}

func (c *cache) empty() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.entries.DeleteAll()
}

func (c *cache) snapshot() CacheStats {
	c.mu.Lock()
	defer c.mu.Unlock()
	stats := c.stats
	for _, item := range c.entries.Items() {
		stats.Entries++
		stats.Bytes += item.Value().bytes
	}
	return stats
}
