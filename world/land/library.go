package land

import (
	"fmt"

	"portalscope/world"
	"portalscope/world/dat"
)

// defaultCacheBytes is the memory cap of a Library that sets none.
const defaultCacheBytes = 64 << 20

// Options configure a Library. The zero value is usable.
type Options struct {
	// CacheBytes caps the assets that the library keeps for reuse; 0 means defaultCacheBytes.
	// What a Block or a caller still holds lives on regardless.
	CacheBytes int64
	// BlockBytes, if set, caps the whole landblocks that are kept too, for runs that come back to the same places.
	BlockBytes int64
	// Prepare is called with each built block, on the goroutine that built it. It is the
	// place to Derive whatever would otherwise be worked out in the frame that applies it.
	Prepare func(*Block)
}

// Library builds landblocks, models and motions from one set of DAT files, and shares
// what they have in common. It is safe from many goroutines.
type Library struct {
	set     *dat.Set
	source  source
	region  *dat.Region
	cache   *cache
	blocks  *cache // or nil
	prepare func(*Block)
}

// source is the part of a dat.Set that is read here, so that a Sabotage can stand in front of it.
type source interface {
	LandBlock(world.LandblockID) (*dat.LandBlock, error)
	LandBlockInfo(world.LandblockID) (*dat.LandBlockInfo, error)
	EnvCell(world.CellID) (*dat.EnvCell, error)
	Environment(dat.ID) (*dat.Environment, error)
	GfxObj(dat.ID) (*dat.GfxObj, error)
	Setup(dat.ID) (*dat.Setup, error)
	DegradeInfo(dat.ID) (*dat.DegradeInfo, error)
	Surface(dat.ID) (*dat.Surface, error)
	Scene(dat.ID) (*dat.Scene, error)
	Animation(dat.ID) (*dat.Animation, error)
	MotionTable(dat.ID) (*dat.MotionTable, error)
}

// NewLibrary reads the Region, without which no ground has a height.
func NewLibrary(set *dat.Set, options Options) (*Library, error) {
	region, err := set.Region()
	if err != nil {
		return nil, fmt.Errorf("reading the world's Region: %w", err)
	}
	if options.CacheBytes <= 0 {
		options.CacheBytes = defaultCacheBytes
	}
	l := &Library{set: set, source: set, region: region, cache: newCache(options.CacheBytes), prepare: options.Prepare}
	if options.BlockBytes > 0 {
		l.blocks = newCache(options.BlockBytes)
	}
	return l, nil
}

// Borrower returns a library of the same files that uses what this one has cached, but
// keeps what it has to read for itself in a small cache of its own.
func (l *Library) Borrower() *Library {
	borrower := *l
	borrower.cache = newCache(l.cache.stats.Cap / 4)
	borrower.cache.lender = l.cache
	return &borrower
}

// Set is the files that the library reads.
func (l *Library) Set() *dat.Set { return l.set }

// Region is the record of what is common to the whole world.
func (l *Library) Region() *dat.Region { return l.region }

// Stats describes the cache.
func (l *Library) Stats() CacheStats { return l.cache.snapshot() }

// Empty forgets every cached asset. Those in use stay valid.
func (l *Library) Empty() { l.cache.empty() }

// Animation returns an Animation record.
func (l *Library) Animation(id dat.ID) (*dat.Animation, error) {
	return cachedRecord(l, kindAnimation, id, animationSize, l.source.Animation)
}

func (l *Library) gfxObj(id dat.ID) (*dat.GfxObj, error) {
	return cachedRecord(l, kindGfxObj, id, gfxObjSize, l.source.GfxObj)
}

func (l *Library) surface(id dat.ID) (*dat.Surface, error) {
	return cachedRecord(l, kindSurface, id, sizeOf[dat.Surface], l.source.Surface)
}

func (l *Library) scene(id dat.ID) (*dat.Scene, error) {
	return cachedRecord(l, kindScene, id, sceneSize, l.source.Scene)
}

func (l *Library) environment(id dat.ID) (environment, error) {
	if t, ok := l.source.(tampered); ok {
		return tamper(t, id, t.sound.environment, id)
	}
	return cached(l.cache, key{kindEnvironment, id}, environment.size, func() (environment, error) {
		record, err := l.source.Environment(id)
		if err != nil {
			return nil, err
		}
		return newEnvironment(record), nil
	})
}

func cachedRecord[T any](l *Library, kind string, id dat.ID, size func(*T) int64, read func(dat.ID) (*T, error)) (*T, error) {
	return cached(l.cache, key{kind, id}, size, func() (*T, error) { return read(id) })
}
