package entity

import (
	"time"

	"portalscope/net/rulebook"
	"portalscope/physics"
	"portalscope/world/dat"
	"portalscope/world/kit/plain"
	"portalscope/world/land"
)

// Limits.
const (
	// MaxObjects is the most objects held at once; further ones are refused and reported.
	// The busiest landblock of the game places about 700.
	MaxObjects = 20_000
	// wakeRange is how near the player, in metres, objects move and animate. Those
	// further off only jump to the positions that the server sends.
	wakeRange = 96
	// Outlive is how long objects are kept once ACE no longer counts them as visible. It does
	// not send them again to a player who returns sooner, and never deletes them later.
	Outlive = rulebook.Memory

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
	Crowded bool      // a solid object has appeared where the player is
	Ghosts  []ghost
}

// Counts tallies the server's messages about objects.
type Counts struct {
	Created  int `json:"created"`
	Repeated int `json:"repeated"` // creates of an object already held
	Deleted  int `json:"deleted"`
	Expired  int `json:"expired"` // dropped because the server has forgotten them
	Unknown  int `json:"unknown"` // updates for an id not held
	Stale    int `json:"stale"`   // dropped for their sequence number
	Refused  int `json:"refused"` // impossible positions and velocities, and creates past MaxObjects
}

// World is the server's objects, with the player among them.
type World struct {
	player Player
	// Each part changes the objects and its own state, and calls the parts that New hands it.
	orders   orders
	mover    mover
	removal  removal
	updates  updates
	goals    goals
	follower follower
	// The exported methods of these parts are the World's.
	objects
	bodies
	loader
	view
	reporter
	controls
	seat
	transit
}

// New returns an empty World, which keeps its objects in scene. A new login needs a new
// World, and a scene without the old one's objects (see Close).
func New(assets Assets, scene *physics.Scene) *World {
	w := &World{}
	all, p := &w.objects, &w.player
	w.bodies = bodies{objects: all, scene: scene, barred: w.isBarred}
	w.loader = loader{objects: all, bodies: &w.bodies, assets: assets}
	w.orders = orders{all, &w.bodies, &p.Sheet}
	w.mover = mover{all, &w.bodies, &w.orders, &p.Goal, &w.loader, nil}
	w.view = view{objects: all}
	w.removal = removal{all, &w.bodies, p, &p.Server, false}
	w.updates = updates{all, &w.bodies, &w.loader, &w.mover, &w.orders, &w.controls, &w.transit, w.Receive, nil}
	w.reporter = reporter{all, &p.Reports, &p.Server}
	w.goals = goals{all, &p.Goal, &p.Steered}
	w.controls = controls{all, p, &w.bodies, &w.mover, &w.orders, &w.goals, &w.reporter, physics.Trace{}}
	w.follower = follower{all, p, &w.bodies, &w.mover, &w.reporter}
	w.seat = seat{all, p, &w.bodies, &w.controls, &w.follower, &w.controls}
	w.transit = transit{all, p, &w.bodies, &w.loader, &w.controls, &w.goals, &w.reporter, &w.seat}
	return w
}

// Restore returns a World that goes on from a saved state, and fills a fresh scene with
// its objects. Assets must answer as it did when the state was saved.
func Restore(s State, assets Assets, scene *physics.Scene, resident land.Resident) *World {
	s = plain.Copy(s)
	w := New(assets, scene)
	w.now, w.player, w.counts, w.absent = s.Now, s.Player, s.Counts, s.Absent
	w.updates.parked, w.waiting, w.resident = s.Parked, s.Waiting, resident
	w.assign()
	w.actors = make([]*actor, len(s.Objects))
	for i, o := range s.Objects {
		a := &actor{Object: o}
		a.Motion.Tick = min(max(o.Motion.Tick, tick), coarseTick) // a file may say 0, and time would then never pass
		a.Motion.Clock = min(max(o.Motion.Clock, 0), a.Motion.Tick)
		w.actors[i] = a
		w.bind(a)
		w.locate(a)
	}
	w.restoreGhosts(s.Ghosts, assets)
	w.me, w.crowded = w.actor(s.Player.ID), s.Crowded
	return w
}

// Save copies the state.
func (w *World) Save() State {
	s := State{Now: w.now, Player: w.player, Counts: w.counts, Absent: w.absent, Parked: w.updates.parked, Waiting: w.waiting}
	s.Crowded, s.Ghosts, s.Objects = w.crowded, w.ghosts, make([]Object, len(w.actors))
	for i, a := range w.actors {
		s.Objects[i] = a.Object
	}
	return plain.Copy(s)
}

// Player returns the player's state. It is the World's own: read it and do not keep it.
func (w *World) Player() *Player { return &w.player }

// SetLagging says that the server's messages are being held up, and so that no object may
// expire. Call it before each Step.
func (w *World) SetLagging(lagging bool) { w.removal.lagging = lagging }

// Step moves everything on by dt, the player as the controls say.
func (w *World) Step(dt time.Duration, c Controls) {
	dt = max(dt, 0)
	before := w.now
	w.now += dt
	dt = min(dt, maxStep)

	w.collectAssets()
	if w.me != nil {
		w.stepPlayer(dt, c)
		w.me.trace(w.now)
	}
	for _, a := range w.actors {
		if a.lively && a != w.me {
			w.mover.stepOther(a, dt)
		}
	}
	if before/tidyEvery != w.now/tidyEvery {
		w.removal.expireObjects()
		w.expireGhosts()
		w.forgetShown()
		w.updates.expireParked()
		w.expireReports()
	}
}

func (w *World) stepPlayer(dt time.Duration, c Controls) {
	if !finite(c.MouseTurn) {
		c.MouseTurn = 0
	}
	p, before := &w.player, w.player.Keys
	p.Keys = c
	if w.crowded && !p.Frozen {
		w.makeRoom()
	}
	if p.Settling && !p.Frozen {
		w.settle()
	}
	if p.Frozen || p.Settling {
		w.mover.animateInPlace(w.me, dt)
		w.goals.holdGoal(dt)
		return
	}
	w.driver.step(dt, before)
}
