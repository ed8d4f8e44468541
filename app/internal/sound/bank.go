package sound

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/jellydator/ttlcache/v3"

	"portalscope/world/dat"
)

const (
	cacheBytes = 32 << 20
	entryBytes = 256 // counted for any entry, so that failures are bounded too
	// maxReported is how many faulty records are named before the rest go unsaid.
	maxReported = 100
)

// records is what sound reads of a dat.Set.
type records interface {
	Wave(dat.ID) (*dat.Wave, error)
	SoundTable(dat.ID) (*dat.SoundTable, error)
	PhysicsScript(dat.ID) (*dat.PhysicsScript, error)
	Mapped(keys ...uint32) (dat.ID, error)
}

// bank reads records on first use, and keeps those used last. One that cannot be
// used is nil, and is reported once.
type bank struct {
	records  records
	report   func(problem string)
	entries  *ttlcache.Cache[bankKey, *bankEntry]
	reported map[bankKey]bool
}

type bankKey struct {
	kind string
	id   dat.ID
}

type bankEntry struct {
	bytes  int
	clip   *clip
	table  *dat.SoundTable
	script []dat.ScriptStep
}

var noEntry bankEntry

func newBank(from records, limit uint64, report func(string)) *bank {
	cost := func(item ttlcache.CostItem[bankKey, *bankEntry]) uint64 { return uint64(item.Value.bytes) }
	return &bank{records: from, report: report, entries: ttlcache.New(ttlcache.WithMaxCost(limit, cost)), reported: map[bankKey]bool{}}
}

func (b *bank) clip(id dat.ID) *clip {
	return b.get(bankKey{"Wave", id}, func(e *bankEntry) error {
		wave, err := b.records.Wave(id)
		if err != nil {
			return err
		}
		if e.clip, err = decode(wave); err == nil {
			e.bytes += 2 * len(e.clip.samples)
		}
		return err
	}).clip
}

func (b *bank) choices(table dat.ID, key uint32) []dat.SoundChoice {
	t := b.get(bankKey{"SoundTable", table}, func(e *bankEntry) (err error) {
		if e.table, err = b.records.SoundTable(table); err == nil {
			for _, sound := range e.table.Sounds {
				e.bytes += 32 + 16*len(sound.Choices)
			}
		}
		return err
	}).table
	if t == nil {
		return nil
	}
	return t.Choices(key)
}

// script returns those steps of a PhysicsScript that can lead to a sound, in order of time.
func (b *bank) script(id dat.ID) []dat.ScriptStep {
	return b.get(bankKey{"PhysicsScript", id}, func(e *bankEntry) error {
		script, err := b.records.PhysicsScript(id)
		if err != nil {
			return err
		}
		for _, step := range script.Steps {
			if noisy(&step.Hook) && step.Time >= 0 {
				e.script, e.bytes = append(e.script, step), e.bytes+entryBytes
			}
		}
		slices.SortStableFunc(e.script, func(a, b dat.ScriptStep) int { return cmp.Compare(a.Time, b.Time) })
		return nil
	}).script
}

func noisy(h *dat.Hook) bool {
	return h.Type == dat.HookSound || h.Type == dat.HookSoundTable || h.Type == dat.HookSoundTweaked || h.Type == dat.HookCallScript
}

func (b *bank) get(key bankKey, load func(*bankEntry) error) *bankEntry {
	if key.id == 0 {
		return &noEntry
	}
	if item := b.entries.Get(key); item != nil {
		return item.Value()
	}
	e := &bankEntry{bytes: entryBytes}
	if err := load(e); err != nil && !b.reported[key] && len(b.reported) < maxReported {
		b.reported[key] = true
		b.report(fmt.Sprintf("%s %v stays silent: %v.", key.kind, key.id, err))
	}
	b.entries.Set(key, e, ttlcache.NoTTL)
	return e
}
