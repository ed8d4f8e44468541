package sound

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/jellydator/ttlcache/v3"

	"portalscope/world/dat"
	"portalscope/world/kit/slice"
	"portalscope/world/land"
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
	Setup(dat.ID) (*dat.Setup, error)
	land.LoopSource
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
	bytes int
	clip  *clip
	table *dat.SoundTable
	setup *dat.Setup
	round round // a script's, or a loop's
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

// script returns those steps of a PhysicsScript that can lead to a sound, and how long all of it takes.
func (b *bank) script(id dat.ID) round {
	return b.get(bankKey{"PhysicsScript", id}, func(e *bankEntry) error {
		script, err := b.records.PhysicsScript(id)
		if err != nil {
			return err
		}
		e.keep(round{steps: noisySteps(script.Steps)})
		for _, step := range script.Steps {
			if step.Time > e.round.seconds {
				e.round.seconds = step.Time
			}
		}
		return nil
	}).round
}

// idle returns the sounds that a static's animation makes.
func (b *bank) idle(setup *dat.Setup) round {
	return b.get(bankKey{"Motion", cmp.Or(setup.DefaultMotionTable, setup.DefaultAnimation)}, func(e *bankEntry) error {
		loop, err := land.IdleLoop(b.records, setup)
		e.keep(soundsIn(loop))
		return err
	}).round
}

func (b *bank) tunnel() round {
	return b.get(bankKey{"The tunnel of Region", dat.RegionID}, func(e *bankEntry) error {
		_, loop, err := land.Tunnel(b.records)
		e.keep(soundsIn(loop))
		return err
	}).round
}

func (e *bankEntry) keep(r round) { e.round, e.bytes = r, e.bytes+entryBytes*len(r.steps) }

// setup returns what a model has by default, which for a bare mesh is nothing.
func (b *bank) setup(id dat.ID) *dat.Setup {
	if !id.IsSetup() {
		return &noSetup
	}
	return cmp.Or(b.get(bankKey{"Setup", id}, func(e *bankEntry) error {
		setup, err := b.records.Setup(id)
		if err == nil {
			e.setup = &dat.Setup{DefaultScript: setup.DefaultScript, DefaultSoundTable: setup.DefaultSoundTable}
		}
		return err
	}).setup, &noSetup)
}

// noisySteps is those that can lead to a sound, in order of time.
func noisySteps(all []dat.ScriptStep) []dat.ScriptStep {
	steps := slice.Filter(all, func(step dat.ScriptStep) bool { return noisy(&step.Hook) && step.Time >= 0 })
	slices.SortStableFunc(steps, func(a, b dat.ScriptStep) int { return cmp.Compare(a.Time, b.Time) })
	return steps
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
