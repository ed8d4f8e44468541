package patch

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"portalscope/app/internal/overlay"
	"portalscope/net/msg"
	"portalscope/stream"
	"portalscope/world"
	"portalscope/world/dat"
)

const (
	// ACE answers in turn, about 16 records a second. Few are asked for at once, so that a destination's never wait long.
	mostAsked = 16
	// absentAfter is the silence after which a record that the server never named is taken not to exist. ACE does not say so.
	absentAfter = 3 * time.Second
)

// belief is whether the server sends records in play.
type belief uint8

const (
	unknown belief = iota
	yes
	no
)

// fetch asks for the records of the cell file that builds lack.
type fetch struct {
	held    []heldJob
	asked   map[dat.ID]bool // true once it has come and is being kept
	givenUp map[dat.ID]bool
	quiet   time.Duration
	serves  belief
	late    bool
}

type heldJob struct {
	job   stream.Job
	lacks []dat.ID
}

func newFetch(hasPatched bool) fetch {
	f := fetch{asked: map[dat.ID]bool{}, givenUp: map[dat.ID]bool{}}
	if hasPatched {
		f.serves = yes
	}
	return f
}

// gate returns the jobs that may start.
func (p *Patcher) gate(orders stream.Orders) (ready []stream.Job) {
	f := &p.fetch
	for _, job := range orders.Start {
		f.held = append(f.held, heldJob{job: job})
	}
	var held []heldJob
	for _, h := range f.held {
		if slices.Contains(orders.Cancel, h.job.Ticket) {
			continue
		}
		if len(h.lacks) == 0 {
			h.lacks = p.lacking(h.job) // what has come may name more
		}
		if len(h.lacks) == 0 || p.ended {
			ready = append(ready, h.job)
		} else {
			held = append(held, h)
		}
	}
	f.held = held
	p.ask(orders.Focus)
	return ready
}

// lacking lists the records that a job needs next, of those that the server may have.
func (p *Patcher) lacking(job stream.Job) (ids []dat.ID) {
	block := job.Block
	if !job.ForBlock() || !block.OnGrid() || p.fetch.serves == no {
		return nil
	}
	terrain, info := dat.LandBlockID(block), dat.LandBlockInfoID(block)
	if p.lacks(terrain) {
		return []dat.ID{terrain}
	}
	if !has(p.set, info) {
		if p.lacks(info) && p.expectsInfo(block) {
			return []dat.ID{info}
		}
		return nil
	}
	if job.Kind != stream.Whole {
		return nil
	}
	record, err := p.set.LandBlockInfo(block)
	if err != nil {
		return nil // the build reports it
	}
	for i := range world.MaxRooms {
		id := dat.ID(block.Room(i))
		if i >= int(record.NumCells) && p.state(id) == overlay.Untouched && !has(p.set, id) {
			break // some landblocks have rooms past their count
		}
		if p.lacks(id) {
			ids = append(ids, id)
		}
	}
	return ids
}

func (p *Patcher) expectsInfo(block world.LandblockID) bool {
	if !has(p.set, dat.LandBlockID(block)) {
		return p.state(dat.LandBlockInfoID(block)) == overlay.Purged
	}
	terrain, err := p.set.LandBlock(block)
	return err == nil && terrain.HasInfo
}

func (p *Patcher) state(id dat.ID) overlay.State {
	return p.view.State(overlay.Key{File: dat.CellFile, ID: id})
}

func (p *Patcher) lacks(id dat.ID) bool {
	_, err := p.set.Find(dat.CellFile, id)
	return errors.Is(err, dat.ErrNotFound) && !p.fetch.givenUp[id]
}

// ask sends requests, for a destination first and then for the nearest landblocks.
func (p *Patcher) ask(focus stream.Focus) {
	f := &p.fetch
	if len(f.asked) >= mostAsked {
		return
	}
	distance := func(h heldJob) int {
		if i := slices.Index(focus.Lane, h.job.Block); i >= 0 {
			return i - len(focus.Lane)
		}
		return h.job.Block.Distance(focus.Centre)
	}
	slices.SortStableFunc(f.held, func(a, b heldJob) int { return cmp.Compare(distance(a), distance(b)) })
	for _, h := range f.held {
		for _, id := range h.lacks {
			if len(f.asked) == 0 {
				f.quiet = 0
			}
			if _, asked := f.asked[id]; !asked {
				f.asked[id] = false
				p.send(&msg.DDDRequestData{Type: msg.RecordType(msg.CellFile, msg.DataID(id)), ID: msg.DataID(id)})
			}
			if len(f.asked) == mostAsked {
				return
			}
		}
	}
}

func (p *Patcher) fetched(key overlay.Key, m *msg.DDDData) {
	f, id := &p.fetch, key.ID
	block := world.CellID(id).Landblock()
	keeping, asked := f.asked[id]
	_, terrainAsked := f.asked[dat.LandBlockID(block)]
	withTerrain := id == dat.LandBlockInfoID(block) && (terrainAsked || f.givenUp[dat.LandBlockID(block)])
	if keeping || has(p.set, id) || !asked && !withTerrain && !f.givenUp[id] {
		return
	}
	f.asked[id], f.quiet, f.serves = true, 0, yes
	p.keep(key, p.view.Levels[dat.CellFile], m, func(unsound error) {
		if unsound != nil {
			p.note("The server's record %v of %v is damaged, and was not kept: %.200s.", id, key.File, unsound)
			f.givenUp[id] = true
		} else if f.givenUp[id] {
			delete(f.givenUp, id)
			f.late = true
		}
		f.settle(id)
	})
}

// settle ends the wait for a record, and reports whether any job was waiting.
func (f *fetch) settle(id dat.ID) (awaited bool) {
	delete(f.asked, id)
	for i := range f.held {
		if h := &f.held[i]; h.job.Block == world.CellID(id).Landblock() && slices.Contains(h.lacks, id) {
			h.lacks, awaited = slices.DeleteFunc(h.lacks, func(other dat.ID) bool { return other == id }), true
		}
	}
	return awaited
}

// refused gives a record up. A server that has never sent one is asked for no more.
func (p *Patcher) refused(id dat.ID) {
	f := &p.fetch
	if keeping, asked := f.asked[id]; !asked || keeping || !f.settle(id) {
		return // with no job left, as after a logoff, silence proves nothing
	}
	f.givenUp[id] = true
	if p.state(id) == overlay.Purged {
		p.note("The server has changed record %v of %v, but did not send it.", id, dat.CellFile)
	}
	if f.serves == unknown {
		f.serves = no
		for i := range f.held {
			f.held[i].lacks = nil
		}
	}
}

func (p *Patcher) stepFetch(elapsed time.Duration) {
	f := &p.fetch
	if f.late && p.chores.idle() {
		f.late, p.out.Rebuild = false, true
	}
	if f.quiet += elapsed; f.quiet <= absentAfter {
		return
	}
	for id := range f.asked {
		if f.quiet > stallPatience || p.state(id) != overlay.Purged {
			p.refused(id)
		}
	}
}
