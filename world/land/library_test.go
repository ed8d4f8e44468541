package land

import (
	"errors"
	"reflect"
	"sync"
	"sync/atomic"
	"testing"

	"portalscope/world"
	"portalscope/world/dat"
)

func TestModels(t *testing.T) {
	l := sample(t, Options{})
	m := must(l.Model(human))(t)
	if len(m.Parts) != 17 || len(m.Rest) != 17 || len(m.Spheres) != 2 || m.HasPhysicsBSP || len(m.Faults) > 0 || !within(m.Bounds.Max.Z, 1.835, 0.15) {
		t.Errorf("the human has %d parts, spheres %v, bounds %v, faults %v", len(m.Parts), m.Spheres, m.Bounds, m.Faults)
	}
	m = must(l.Model(flowers))(t)
	if levels := m.Parts[0].Mesh.Levels; m.Setup != nil || len(levels) < 2 || levels[0].Record == nil || m.SortingSphere.Radius <= 0 {
		t.Errorf("the flowers are %+v with levels %+v", m, levels)
	}
	if _, err := l.Model(0x0200FFFF); !errors.Is(err, dat.ErrNotFound) {
		t.Errorf("a model that does not exist gives %v", err)
	}
}

func TestMotionsBringTheirAnimations(t *testing.T) {
	l := sample(t, Options{})
	m := must(l.Motions(humanMotion))(t)
	const peace, walk = 0x8000003D, 0x45000005
	cycle, link := m.Cycle(peace, walk).Clips[0].Animation, m.Table.Links[0].To[0].Clips[0].Animation
	if a := m.Animation(cycle); a == nil || len(a.Frames[0].Parts) != 17 || m.Animation(link) == nil || len(m.Faults) > 0 {
		t.Errorf("animation %v or %v is absent; faults %v", cycle, link, m.Faults)
	}

	l.Empty()
	l.source = lostAnimation{l.source, cycle}
	m = must(l.Motions(humanMotion))(t)
	if len(m.Faults) != 1 || m.Faults[0].Record != cycle || m.Animation(cycle) != nil {
		t.Errorf("without animation %v the faults are %v", cycle, m.Faults)
	}
}

type lostAnimation struct {
	source
	id dat.ID
}

func (s lostAnimation) Animation(id dat.ID) (*dat.Animation, error) {
	if id == s.id {
		return nil, dat.ErrNotFound
	}
	return s.source.Animation(id)
}

func TestBuildsDoNotDependOnTheCache(t *testing.T) {
	roomy, tiny := sample(t, Options{}), sample(t, Options{CacheBytes: 20_000})
	var group sync.WaitGroup
	for _, id := range []world.LandblockID{town, woods, hall, hall} {
		want := build(t, roomy, id)
		group.Go(func() {
			for range 3 {
				if got, err := tiny.Build(t.Context(), id, Near); err != nil || !reflect.DeepEqual(got, want) {
					t.Errorf("%v differs when the cache is small (error %v)", id, err)
				}
				if stats := tiny.Stats(); stats.Bytes > stats.Cap || stats.Bytes < 0 {
					t.Errorf("the cache is past its cap: %+v", stats)
				}
				tiny.Empty()
			}
		})
	}
	group.Wait()
	if stats := tiny.Stats(); stats.Evictions == 0 || stats.Entries != 0 || stats.Bytes != 0 {
		t.Errorf("the small cache ends as %+v", stats)
	}
}

func TestAssetsAreSharedUntilTheCacheIsEmptied(t *testing.T) {
	l := sample(t, Options{})
	first := build(t, l, hall).Room(arrival)
	misses := l.Stats().Misses
	if again := build(t, l, hall).Room(arrival); again.Structure != first.Structure || again.Statics[0].Model != first.Statics[0].Model || l.Stats().Misses != misses {
		t.Errorf("a second build read its assets again: %+v", l.Stats())
	}
	if l.Empty(); build(t, l, hall).Room(arrival).Structure == first.Structure {
		t.Error("a structure outlived Empty")
	}
}

func TestABorrowerUsesTheCacheAndLeavesItAsItWas(t *testing.T) {
	lender := sample(t, Options{})
	own, borrower := build(t, lender, hall).Room(arrival), lender.Borrower()
	before := lender.Stats()
	if build(t, borrower, hall).Room(arrival).Structure != own.Structure || borrower.Stats().Misses > 0 {
		t.Errorf("it read the hall's assets again: %+v", borrower.Stats())
	}
	if build(t, borrower, town); lender.Stats() != before || borrower.Stats().Entries == 0 {
		t.Errorf("the lender went from %+v to %+v", before, lender.Stats())
	}
}

func TestCacheEvictsWhatWasUsedLongestAgo(t *testing.T) {
	c := newCache(2 * entryOverhead)
	var loads []dat.ID
	for _, id := range []dat.ID{1, 2, 1, 3, 1, 2} {
		must(cached(c, key{id: id}, func(bool) int64 { return 0 }, func() (bool, error) {
			loads = append(loads, id)
			return true, nil
		}))(t)
	}
	if !reflect.DeepEqual(loads, []dat.ID{1, 2, 3, 2}) {
		t.Errorf("loaded %v", loads)
	}
}

func TestDeriveComputesOnceForEachType(t *testing.T) {
	var memo Memo
	var calls atomic.Int32
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			text := Derive(&memo, func() string {
				calls.Add(1)
				return string(Derive(&memo, func() rune { calls.Add(1); return 'a' }))
			})
			if text != "a" {
				t.Errorf("derived %q", text)
			}
		})
	}
	if group.Wait(); calls.Load() != 2 {
		t.Errorf("%d computations, want 2", calls.Load())
	}
}

func TestPrepareSeesTheFinishedBlock(t *testing.T) {
	l := sample(t, Options{Prepare: func(b *Block) { Derive(&b.Memo, func() int { return len(b.Rooms) }) }})
	if got := Derive(&build(t, l, hall).Memo, func() int { return -1 }); got != 71 {
		t.Errorf("the memo holds %d", got)
	}
}
