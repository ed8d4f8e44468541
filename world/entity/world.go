// Package entity owns the objects that a server has created, their motion, and the
// player's own movement.
//
// A World is fed the server's messages (Receive) and time (Step), and leaves what it has
// to say in an Output (Take). It reads no clock, file or socket. All that it knows is in a
// State, which is plain data; the rest is derived from that, the assets and the ground.
package entity

import (
	"cmp"
	"iter"
	"slices"
	"time"

	"portalscope/physics"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/land"
	"portalscope/world/plain"
)

// Limits.
const (
	// MaxObjects is the most objects held at once; further ones are refused and reported.
	// The busiest landblock of the game places about 700.
	MaxObjects = 20_000
	// wakeRange is how near the player, in metres, objects move and animate. Those
	// further off only jump to the positions that the server sends.
	wakeRange = 96
	// Outlive is how long objects are kept after their landblock has gone. ACE does not
	// send them again to a player who returns sooner.
	Outlive = 25 * time.Second

	maxStep   = 2 * time.Second // of a longer frame, only this much is moved through
	tidyEvery = time.Second / 4 // how often timeouts are looked at
)

// State is everything that a World remembers. It shares no writable memory with the World.
type State struct {
	Now     time.Duration // the sum of all steps; every time in this package is on this clock
	Player  Player
	Counts  Counts
	Objects []Object  // in id order
	Absent  []Absence // in id order
	Parked  []Parked  // oldest first
	Waiting []dat.ID  // assets asked for and not yet answered, in id order
}

// Counts tallies the server's messages about objects.
type Counts struct {
	Created  int `json:"created"`
	Repeated int `json:"repeated"` // creates of an object already held
	Deleted  int `json:"deleted"`
	Expired  int `json:"expired"` // dropped after outliving their landblock
	Unknown  int `json:"unknown"` // updates for an id not held
	Stale    int `json:"stale"`   // dropped for their sequence number
	Refused  int `json:"refused"` // impossible positions and velocities, and creates past MaxObjects
}

// World is the server's objects, with the player among them.
type World struct {
	state  State    // less Objects, which the actors hold
	actors []*actor // in id order
	me     *actor   // nil until the player's object is created

	assets   Assets
	scene    *physics.Scene
	resident land.Resident

	out    Output
	hooks  []*dat.Hook
	nearby []neighbour // the workspace of Figures and Obstacles
	trace  physics.Trace
}

// New returns an empty World, which keeps its objects in scene. A new login needs a new
// World, and a scene without the old one's objects (see Close).
func New(assets Assets, scene *physics.Scene) *World {
	return &World{assets: assets, scene: scene}
}

// Restore returns a World that goes on from a saved state, and fills a fresh scene with
// its objects. Assets must answer as it did when the state was saved.
func Restore(s State, assets Assets, scene *physics.Scene, resident land.Resident) *World {
	s = plain.Copy(s)
	w := &World{state: s, assets: assets, scene: scene, resident: resident}
	w.state.Objects = nil
	w.actors = make([]*actor, len(s.Objects))
	for i, o := range s.Objects {
		a := &actor{Object: o}
		a.Motion.Tick = min(max(o.Motion.Tick, tick), coarseTick) // a file may say 0, and time would then never pass
		a.Motion.Clock = min(max(o.Motion.Clock, 0), a.Motion.Tick)
		w.actors[i] = a
		w.bind(a)
		w.locate(a)
	}
	w.me = w.actor(s.Player.ID)
	return w
}

// Save copies the state.
func (w *World) Save() State {
	s := w.state
	s.Objects = make([]Object, len(w.actors))
	for i, a := range w.actors {
		s.Objects[i] = a.Object
	}
	return plain.Copy(s)
}

// Close takes the World's objects out of its scene.
func (w *World) Close() {
	for _, a := range w.actors {
		w.withdraw(a)
	}
}

// SetResident says which landblocks are loaded. Call it whenever they change, after
// telling the scene.
func (w *World) SetResident(r land.Resident) {
	w.resident = r
	cell, loaded := world.CellID(0), w.cellLoaded(0)
	for _, a := range w.actors {
		if at := a.Body.Position.Cell; at != cell {
			cell, loaded = at, w.cellLoaded(at)
		}
		if a.loaded != loaded {
			w.locate(a)
		}
	}
}

// Step moves everything on by dt, the player as the controls say.
func (w *World) Step(dt time.Duration, c Controls) {
	dt = max(dt, 0)
	before := w.state.Now
	w.state.Now += dt
	dt = min(dt, maxStep)

	w.collectAssets()
	if w.me != nil {
		w.stepPlayer(dt, c)
	}
	for _, a := range w.actors {
		if a.lively && a != w.me {
			w.stepOther(a, dt)
		}
	}
	if before/tidyEvery != w.state.Now/tidyEvery {
		w.expireObjects()
		w.expireParked()
		w.expireReports()
	}
}

// Now is the sum of all steps.
func (w *World) Now() time.Duration { return w.state.Now }

// Counts tallies the messages so far.
func (w *World) Counts() Counts { return w.state.Counts }

// Len is the number of objects, the player and carried ones included.
func (w *World) Len() int { return len(w.actors) }

// Object returns an object, or nil. It is the World's own: read it and do not keep it.
func (w *World) Object(id world.ObjectID) *Object {
	if a := w.actor(id); a != nil {
		return &a.Object
	}
	return nil
}

// All lists the objects in id order, on the same terms as Object.
func (w *World) All() iter.Seq[*Object] {
	return func(yield func(*Object) bool) {
		for _, a := range w.actors {
			if !yield(&a.Object) {
				return
			}
		}
	}
}

// Statuses is All with each object's status.
func (w *World) Statuses() iter.Seq2[*Object, Status] {
	return func(yield func(*Object, Status) bool) {
		for _, a := range w.actors {
			if !yield(&a.Object, w.status(a)) {
				return
			}
		}
	}
}

func (w *World) search(id world.ObjectID) (int, bool) {
	return slices.BinarySearchFunc(w.actors, id, byID)
}

func byID(a *actor, id world.ObjectID) int { return cmp.Compare(a.ID, id) }

func (w *World) actor(id world.ObjectID) *actor {
	if i, ok := w.search(id); ok {
		return w.actors[i]
	}
	return nil
}

// detailed reports whether a landblock is resident with more than its terrain.
func (w *World) detailed(id world.LandblockID) bool {
	b := w.resident.Block(id)
	return b != nil && b.Detail == land.Near
}

func (w *World) cellLoaded(cell world.CellID) bool {
	return w.detailed(cell.Landblock()) && (cell.Outdoors() || w.resident.Room(cell) != nil)
}
