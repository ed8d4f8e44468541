package entity

import (
	"cmp"
	"slices"
	"time"

	"portalscope/physics"
	"portalscope/world"
	"portalscope/world/dat"
)

// ghost is an expired object that still stands in the player's way. Release 0.1.0 kept an object
// for as long as its landblock, so the route in one of its recordings may end against one.
type ghost struct {
	ID       world.ObjectID
	Position world.Position
	Setup    dat.ID
	Scale    float32
	State    physics.State
	Traits   physics.Traits
	Expires  time.Duration // zero while its landblock is loaded
}

// SetSolidGhosts says whether objects that expire go on blocking the way, as they did in
// release 0.1.0. Call it before each Step.
func (w *World) SetSolidGhosts(solid bool) {
	w.solidGhosts = solid
	if !solid {
		w.dropGhosts(func(ghost) bool { return true })
	}
}

// leaveGhost takes over the place in the scene of an object that is about to expire.
func (bs *bodies) leaveGhost(a *actor) {
	if !bs.solidGhosts || !a.inScene || !a.loaded || len(bs.ghosts) >= MaxObjects {
		return
	}
	o := a.obstacle()
	bs.ghosts = append(bs.ghosts, ghost{ID: o.ID, Position: o.Position, Setup: a.Setup, Scale: o.Scale, State: o.State, Traits: o.Traits})
	a.inScene = false
}

func (bs *bodies) restoreGhosts(ghosts []ghost, assets Assets) {
	for _, g := range ghosts {
		setup, _ := assets(g.Setup)
		o := physics.Object{ID: g.ID, Position: g.Position, Model: setup.model, Scale: g.Scale, State: g.State, Traits: g.Traits}
		if bs.scene.SetObject(o) == nil {
			bs.ghosts = append(bs.ghosts, g)
		}
	}
}

func (bs *bodies) expireGhosts() {
	for i := range bs.ghosts {
		if g := &bs.ghosts[i]; bs.detailed(g.Position.Cell.Landblock()) {
			g.Expires = 0
		} else {
			g.Expires = cmp.Or(g.Expires, bs.now+Outlive)
		}
	}
	bs.dropGhosts(func(g ghost) bool { return g.Expires != 0 && g.Expires <= bs.now })
}

// dropGhost is for an id that the server has created or deleted.
func (bs *bodies) dropGhost(id world.ObjectID) {
	bs.dropGhosts(func(g ghost) bool { return g.ID == id })
}

func (bs *bodies) dropGhosts(gone func(ghost) bool) {
	for _, g := range bs.ghosts {
		if gone(g) {
			bs.scene.RemoveObject(g.ID)
		}
	}
	bs.ghosts = slices.DeleteFunc(bs.ghosts, gone)
}
