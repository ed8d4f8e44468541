package game

import (
	"encoding/json"
	"hash/crc32"
	"iter"
	"slices"
	"time"

	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/spawn"
)

// vacancy is how long a landblock keeps its residents after the last player has left its range.
const vacancy = 2 * time.Minute

// Settlements is the landblocks whose residents are in the world. A large world has too many to hold at once.
type Settlements struct {
	Settled []*Settlement
	Settles msg.Seq // so far; it tells a resident from its deleted self
}

// Settlement is one landblock's residents.
type Settlement struct {
	Block     world.LandblockID
	Digest    uint32 // of what the content said of them, which a reload may change
	Visited   time.Duration
	Residents []Thing
}

// roll is what the content says of one landblock.
type roll struct {
	digest    uint32
	residents []spawn.Resident
	templates []*template
}

// residents brings in the objects of the landblocks round each player, and takes them away again.
type residents struct {
	*Settlements
	*Clock
	source  spawn.Residents // nil if the content has none
	ground  *ground
	clients *clients
	tasks   *tasks
	rolls   map[world.LandblockID]*roll
}

func (rs *residents) roll(block world.LandblockID) *roll {
	if r := rs.rolls[block]; r != nil {
		return r
	}
	r := new(roll)
	if rs.source != nil {
		r.residents = rs.source.Landblock(block)
	}
	for _, resident := range r.residents {
		t := newTemplate(rs.ground.lib, resident.Object)
		t.home, t.route, t.description.WCID = resident.Location.Position, []world.Vec3{resident.Location.Origin}, resident.Class
		if resident.Ethereal && t.Kind == spawn.Scenery {
			t.description.State |= msg.StateEthereal
		}
		r.templates = append(r.templates, t)
	}
	described, _ := json.Marshal(r.residents) // one that JSON cannot hold only goes unnoticed by a reload
	r.digest = crc32.ChecksumIEEE(described)
	rs.rolls[block] = r
	return r
}

// welcome settles the landblocks in a player's range, and lets those go that nobody has been near for long.
func (rs *residents) welcome(viewer *Body) {
	if rs.source == nil {
		return
	}
	here := viewer.Position.Cell.Landblock()
	for i := range 9 {
		block, onGrid := world.LandblockAt(here.X()+i/3-1, here.Y()+i%3-1)
		if onGrid && rs.ground.inRange(viewer, &Body{Position: world.Position{Cell: block.LandCell(0, 0)}}) {
			rs.settle(block).Visited = rs.Now
		}
	}
	rs.dismiss(func(s *Settlement) bool { return rs.Now-s.Visited > vacancy })
}

func (rs *residents) settle(block world.LandblockID) *Settlement {
	if i := slices.IndexFunc(rs.Settled, func(s *Settlement) bool { return s.Block == block }); i >= 0 {
		return rs.Settled[i]
	}
	r := rs.roll(block)
	s := &Settlement{Block: block, Digest: r.digest}
	rs.Settles++
	for i, t := range r.templates {
		thing := newThing(r.residents[i].ID, t, t.home)
		thing.Sequences.Instance = rs.Settles
		s.Residents = append(s.Residents, thing)
	}
	rs.Settled = append(rs.Settled, s)
	return s
}

func (rs *residents) dismiss(which func(*Settlement) bool) {
	rs.Settled = slices.DeleteFunc(rs.Settled, func(s *Settlement) bool {
		if !which(s) {
			return false
		}
		for i := range s.Residents {
			body := &s.Residents[i].Body
			rs.clients.delete(body)
			rs.tasks.drop(func(t Task) bool { return t.Object == body.ID })
		}
		delete(rs.rolls, s.Block)
		return true
	})
}

// dismissChanged is for a checkpoint that was made with other content.
func (rs *residents) dismissChanged() {
	rs.dismiss(func(s *Settlement) bool {
		r := rs.roll(s.Block)
		return s.Digest != r.digest || len(s.Residents) != len(r.templates)
	})
}

func (rs *residents) all() iter.Seq2[*Thing, *template] {
	return func(yield func(*Thing, *template) bool) {
		for _, s := range rs.Settled {
			for i, t := range rs.roll(s.Block).templates {
				if !yield(&s.Residents[i], t) {
					return
				}
			}
		}
	}
}
