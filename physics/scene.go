package physics

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"portalscope/world"
	"portalscope/world/land"
)

// Scene is what bodies collide with: the resident landblocks and the server's objects.
// It is derived data, rebuilt rather than saved. Even its queries use its work space,
// so it belongs to one goroutine at a time.
type Scene struct {
	grid    grid
	objects map[world.ObjectID]*object
	all     []*object // the same objects, for walking through quickly
	// guests are the obstacles of a cell that its own landblock does not know of:
	// server objects and the statics of neighbours. They are in order of rank.
	guests map[world.CellID][]*obstacle
	// ties counts the objects' homes and listings by landblock, so that most landblocks come and go without a look at them.
	ties map[world.LandblockID]int

	sweeper sweeper
	lister  lister // for everything but the sweep
	volumes []volume
	trace   *Trace
}

// Object is a server object as an obstacle.
type Object struct {
	ID       world.ObjectID
	Position world.Position
	Model    *land.Model // with nil it is listed in its cell but has no shape
	Scale    float32     // 0 means 1
	State    State
	Traits   Traits
	Pose     []world.Frame // as in land.Pose; it matters only for parts with collision trees, such as a door's
}

type object struct {
	obstacle
	index   int // in Scene.all
	seed    world.CellID
	origin  vec
	volumes []volume
	cells   []world.CellID
}

// NewScene returns a scene of these landblocks and no objects.
func NewScene(resident land.Resident) *Scene {
	s := &Scene{objects: map[world.ObjectID]*object{}, guests: map[world.CellID][]*obstacle{}, ties: map[world.LandblockID]int{}}
	for _, b := range resident.All() {
		s.AddBlock(b)
	}
	return s
}

// AddBlock makes a landblock resident, in place of any with its id. A Far one is bare ground.
func (s *Scene) AddBlock(b *land.Block) { s.replace(b.ID, prepared(b)) }

// RemoveBlock unloads a landblock. The objects in it stay, and are listed again when it returns.
func (s *Scene) RemoveBlock(id world.LandblockID) { s.replace(id, nil) }

func (s *Scene) replace(id world.LandblockID, next *block) {
	old := s.grid.block(id)
	if old == next {
		return
	}
	if old != nil {
		for _, spill := range old.spills {
			s.leave(spill.cell, spill.static)
		}
	}
	if s.grid.set(id, next); next != nil {
		for _, spill := range next.spills {
			s.join(spill.cell, spill.static)
		}
	}
	if s.ties[id] == 0 {
		return
	}
	inBlock := func(c world.CellID) bool { return c.Landblock() == id }
	for _, o := range s.all {
		if o.block == id || slices.ContainsFunc(o.cells, inBlock) {
			s.relist(o)
		}
	}
}

// SetObject adds an object, or moves and changes the one with its id. It keeps no part
// of the pose. An object that is refused is removed.
func (s *Scene) SetObject(next Object) error {
	next.Scale = cmp.Or(next.Scale, 1)
	if err := next.check(); err != nil {
		s.RemoveObject(next.ID)
		return fmt.Errorf("object %v: %w", next.ID, err)
	}
	o, home := s.objects[next.ID], next.Position.Cell.Landblock()
	if o == nil {
		o = &object{obstacle: obstacle{id: next.ID, rank: uint64(next.ID), block: home}, index: len(s.all)}
		s.objects[next.ID], s.all = o, append(s.all, o)
		s.tie(home, 1)
	} else if o.block != home {
		s.tie(o.block, -1)
		s.tie(home, 1)
	}
	at := next.Position
	at.Rot = at.Rot.Unit()
	o.block, o.seed, o.origin, o.state, o.traits = home, at.Cell, at.Origin, next.State, next.Traits
	o.volumes = o.pose(next.Model, at.Frame, next.Scale, next.Pose, o.volumes[:0])
	s.relist(o)
	return nil
}

func (o *Object) check() error {
	switch {
	case o.ID == 0:
		return errors.New("0 is not an object id")
	case !(o.Scale > 0 && o.Scale <= maxScale):
		return fmt.Errorf("scale %v is not above 0 and at most %d", o.Scale, maxScale)
	}
	return o.Position.Check()
}

// RemoveObject forgets an object, if the scene has it.
func (s *Scene) RemoveObject(id world.ObjectID) {
	o := s.objects[id]
	if o == nil {
		return
	}
	s.unlist(o)
	s.tie(o.block, -1)
	last := len(s.all) - 1
	s.all[last].index = o.index
	s.all[o.index], s.all[last] = s.all[last], nil
	s.all = s.all[:last]
	delete(s.objects, id)
}

// ObjectCells returns the cells that an object is listed in. Land cells among them may not be loaded.
func (s *Scene) ObjectCells(id world.ObjectID) []world.CellID {
	if o := s.objects[id]; o != nil {
		return slices.Clone(o.cells)
	}
	return nil
}

func (s *Scene) relist(o *object) {
	s.lister.reset(&s.grid, o.block)
	cells := s.lister.list(o.seed, o.origin, o.volumes)
	if slices.EqualFunc(cells, o.cells, func(l listing, c world.CellID) bool { return l.at == c }) {
		return
	}
	s.unlist(o)
	for _, listed := range cells {
		o.cells = append(o.cells, listed.at)
		s.join(listed.at, &o.obstacle)
		s.tie(listed.at.Landblock(), 1)
	}
}

func (s *Scene) unlist(o *object) {
	for _, c := range o.cells {
		s.leave(c, &o.obstacle)
		s.tie(c.Landblock(), -1)
	}
	o.cells = o.cells[:0]
}

func (s *Scene) tie(id world.LandblockID, by int) {
	if s.ties[id] += by; s.ties[id] == 0 {
		delete(s.ties, id)
	}
}

func byRank(a, b *obstacle) int { return cmp.Compare(a.rank, b.rank) }

func (s *Scene) join(c world.CellID, o *obstacle) {
	i, _ := slices.BinarySearchFunc(s.guests[c], o, byRank)
	s.guests[c] = slices.Insert(s.guests[c], i, o)
}

func (s *Scene) leave(c world.CellID, o *obstacle) {
	guests := s.guests[c]
	if i, _ := slices.BinarySearchFunc(guests, o, byRank); len(guests) > 1 {
		s.guests[c] = slices.Delete(guests, i, i+1)
	} else {
		delete(s.guests, c)
	}
}

// eachObstacle visits the building shells, guests and statics of a cell.
func (s *Scene) eachObstacle(c *cell, visit func(o *obstacle, shell bool)) {
	for _, house := range c.buildings {
		visit(&house.obstacle, true)
	}
	for _, o := range s.guests[c.id] {
		visit(o, false)
	}
	for _, o := range c.statics {
		visit(o, false)
	}
}
