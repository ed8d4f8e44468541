package patch

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"portalscope/app/internal/overlay"
	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/dat"
)

const (
	// ACE begins after 5 s, and then sends 1,000 records a minute among all of its clients.
	stallPatience = 20 * time.Second
	// skipPatience is the wait once the last record has come. ACE skips those whose type it does not know.
	skipPatience = 2 * time.Second
	maxLevel     = 1 << 24
	maxLeftOut   = 20
)

// download is the patch that a server sends at login.
type download struct {
	revisions []*revision // those that are not yet whole, the earliest first
	awaited   map[overlay.Key]*revision
	last      overlay.Key // of those announced
	quiet     time.Duration
	lastCame  bool

	final   overlay.Levels
	whole   overlay.Levels
	leftOut []string
}

// revision is one patch of one file.
type revision struct {
	file    dat.File
	level   int
	lacking int // records
}

func (p *Patcher) begin(m *msg.DDDBegin) {
	whole, leftOut := p.store.Whole()
	d := &download{awaited: map[overlay.Key]*revision{}, final: whole, whole: whole, leftOut: slices.Clone(leftOut)}
	if int64(m.Bytes) > p.store.Limit {
		p.fail(p.store.Fit(int64(m.Bytes)))
		return
	}
	for _, announced := range m.Revisions {
		file, known := files[announced.File]
		if !known || announced.Iteration > maxLevel {
			p.fail(fmt.Errorf("the server offers patch %d of the file %v, which cannot be one of the game's", announced.Iteration, announced.File))
			return
		}
		r := &revision{file: file, level: int(announced.Iteration)}
		d.revisions, d.final[file] = append(d.revisions, r), max(d.final[file], r.level)
		for _, id := range records(announced.Download) {
			if key := (overlay.Key{File: file, ID: id}); !p.store.Has(key, r.level) {
				d.await(key, r)
			}
		}
		if named, set := records(announced.Purge), p.set; len(named) > 0 {
			p.write(func() error { return p.store.KeepPurge(file, r.level, purgeOf(set, file, named)) }, nil)
		}
	}
	slices.SortStableFunc(d.revisions, func(a, b *revision) int { return cmp.Compare(a.level, b.level) })
	p.download, p.fetch.serves = d, yes
	p.advance()
}

// records leaves out a file's list of patches, which ACE announces and cannot send.
func records(ids []msg.DataID) (wanted []dat.ID) {
	for _, id := range ids {
		if dat.ID(id) != dat.IterationID {
			wanted = append(wanted, dat.ID(id))
		}
	}
	return wanted
}

// await takes only the latest version of a record that several patches change.
func (d *download) await(key overlay.Key, r *revision) {
	if other := d.awaited[key]; other != nil {
		if other.level > r.level {
			return
		}
		other.lacking--
	}
	d.awaited[key], d.last = r, key
	r.lacking++
}

// purgeOf takes a landblock away whole when its terrain is named, as the game's own client does.
func purgeOf(set *dat.Set, file dat.File, named []dat.ID) overlay.Purge {
	purge := overlay.Purge{Named: named}
	for _, id := range named {
		block := world.CellID(id).Landblock()
		if file != dat.CellFile || id != dat.LandBlockID(block) {
			continue
		}
		if has(set, dat.LandBlockInfoID(block)) {
			purge.Beside = append(purge.Beside, dat.LandBlockInfoID(block))
		}
		for i := 0; i < world.MaxRooms && has(set, dat.ID(block.Room(i))); i++ {
			purge.Beside = append(purge.Beside, dat.ID(block.Room(i)))
		}
	}
	return purge
}

func has(set *dat.Set, id dat.ID) bool {
	_, err := set.Find(dat.CellFile, id)
	return err == nil
}

func (p *Patcher) downloaded(key overlay.Key, m *msg.DDDData) {
	d := p.download
	d.quiet = 0
	r := d.awaited[key]
	if r == nil {
		return
	}
	delete(d.awaited, key)
	d.lastCame = d.lastCame || key == d.last
	p.keep(key, r.level, m, func(unsound error) {
		if unsound != nil {
			d.leaveOut(key, "is damaged: "+unsound.Error())
		}
		if r.lacking--; r.lacking == 0 {
			p.advance()
		}
	})
}

func (d *download) leaveOut(key overlay.Key, why string) {
	sentence := fmt.Sprintf("record %v of %v %.200s", key.ID, key.File, why)
	if len(d.leftOut) < maxLeftOut && !slices.Contains(d.leftOut, sentence) {
		d.leftOut = append(d.leftOut, sentence)
	}
}

// advance stores how far each file's patches are whole. ACE sends a patch again from its start, so that is where a login resumes.
func (p *Patcher) advance() {
	d := p.download
	before := d.whole
	var stuck [len(overlay.Levels{})]bool
	d.revisions = slices.DeleteFunc(d.revisions, func(r *revision) bool {
		if stuck[r.file] = stuck[r.file] || r.lacking > 0; !stuck[r.file] {
			d.whole[r.file] = max(d.whole[r.file], r.level)
		}
		return !stuck[r.file]
	})
	if whole, leftOut := d.whole, slices.Clone(d.leftOut); whole != before {
		p.write(func() error { return p.store.Reach(whole, leftOut) }, nil)
	}
}

func (p *Patcher) stepDownload(elapsed time.Duration) {
	d := p.download
	d.quiet += elapsed
	switch {
	case p.ended || !p.chores.idle():
	case len(d.awaited) == 0:
		p.finish()
	case d.lastCame && d.quiet > skipPatience:
		for _, key := range slices.SortedFunc(maps.Keys(d.awaited), func(a, b overlay.Key) int { return cmp.Compare(a.ID, b.ID) }) {
			d.leaveOut(key, "was never sent")
			d.awaited[key].lacking--
		}
		clear(d.awaited)
		p.advance()
	case d.quiet > stallPatience:
		p.note("The server stopped sending its patch with %d records left. Play goes on without them, and the next login asks again.", len(d.awaited))
		p.finish()
	}
}

func (p *Patcher) finish() {
	_, warned := p.store.Whole()
	if p.view.Levels != p.download.final {
		p.warnOf(warned)
	}
	p.view, p.download, p.waited = p.store.At(p.download.final), nil, 0
	p.out.Patched = true
	p.send(&msg.DDDEnd{})
}
