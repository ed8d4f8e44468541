package entity

import (
	"fmt"
	"time"

	"portalscope/net/msg"
	"portalscope/physics"
	"portalscope/world"
	"portalscope/world/land"
)

// Footing says whether physics has placed a body since the server last moved it.
type Footing uint8

// The states of a body's footing.
const (
	FootingUnknown Footing = iota // it has had no need to move yet
	FootingFound
	FootingNone // there is no room for it: it stays where the server put it
)

// bodies keeps the objects' bodies, and the scene, true to their place and state.
type bodies struct {
	*objects
	scene    *physics.Scene
	resident land.Resident
	crowded  bool // a solid object has appeared where the player is

	barred func(house world.ObjectID) bool // isBarred, bound once so that a step allocates nothing

	solidGhosts bool // set before each step
	ghosts      []ghost
}

// Close takes the World's objects out of its scene.
func (bs *bodies) Close() {
	for _, a := range bs.actors {
		bs.withdraw(a)
	}
	bs.dropGhosts(func(ghost) bool { return true })
}

// SetResident says which landblocks are loaded. Call it whenever they change, after
// telling the scene.
func (bs *bodies) SetResident(r land.Resident) {
	bs.resident = r
	cell, loaded := world.CellID(0), bs.cellLoaded(0)
	for _, a := range bs.actors {
		if at := a.Body.Position.Cell; at != cell {
			cell, loaded = at, bs.cellLoaded(at)
		}
		if a.loaded != loaded {
			bs.locate(a)
		}
	}
}

// detailed reports whether a landblock is resident with more than its terrain.
func (bs *bodies) detailed(id world.LandblockID) bool {
	b := bs.resident.Block(id)
	return b != nil && b.Detail == land.Near
}

func (bs *bodies) cellLoaded(cell world.CellID) bool {
	return bs.detailed(cell.Landblock()) && (cell.Outdoors() || bs.resident.Room(cell) != nil)
}

func (bs *bodies) awake(a *actor) bool {
	return a.loaded && !a.has(msg.StateHidden|msg.StateFrozen) && bs.distanceSq(a) <= wakeRange*wakeRange
}

// equip gives the body its shape and its switches.
func (bs *bodies) equip(a *actor) {
	b := &a.Body
	b.ID, b.Shape = a.ID, physics.ShapeOf(a.model, a.Scale)
	walker := a.ID == bs.myID || a.Type&msg.ItemCreature != 0
	if walker && (a.model == nil || len(a.model.Spheres) == 0) {
		b.Shape = physics.StandIn()
	}
	b.State, b.Traits = physics.State(a.State), a.traits()
	if a.ID == bs.myID {
		// In portal space the server turns collisions off, and it turns them on again
		// only a round trip after the player may move.
		b.State = physics.State(a.State&^(msg.StateIgnoreCollisions|msg.StateHidden) | msg.StateGravity | msg.StateEdgeSlide)
	}
	if a.ID != bs.driven {
		// Whether it bumps into other objects is for the server to say.
		b.Traits |= physics.Ghost
	}
}

func (o *Object) traits() physics.Traits {
	var t physics.Traits
	if o.Type&msg.ItemCreature != 0 {
		t |= physics.Creature
	}
	for _, pair := range [...]struct {
		flag  msg.DescriptionFlags
		trait physics.Traits
	}{
		{msg.IsPlayer, physics.Player}, {msg.IsPK, physics.PK},
		{msg.IsPKLite, physics.PKLite}, {msg.IsImpenetrable, physics.Impenetrable},
	} {
		if o.Flags&pair.flag != 0 {
			t |= pair.trait
		}
	}
	return t
}

// locate brings what is derived from an object's place and state up to date.
func (bs *bodies) locate(a *actor) {
	a.loaded, a.lively = bs.cellLoaded(a.Body.Position.Cell), true
	solid := a.model != nil && a.inWorld() && a.ID != bs.myID && !a.has(msg.StateHidden|msg.StateMissile)
	if !solid {
		bs.withdraw(a)
		return
	}
	if a.model.HasPhysicsBSP {
		a.listedPose = a.keyPose()
	}
	appeared := !a.inScene
	a.inScene = true
	if err := bs.scene.SetObject(a.obstacle()); err != nil {
		bs.withdraw(a)
	}
	if appeared && !a.has(msg.StateEthereal) && bs.touchesPlayer(a) {
		bs.crowded = true
	}
}

func (bs *bodies) touchesPlayer(a *actor) bool {
	return a.inScene && bs.me != nil && bs.me.inWorld() && bs.scene.Overlaps(&bs.me.Body, a.ID)
}

func (a *actor) obstacle() physics.Object {
	o := physics.Object{
		ID: a.ID, Position: a.Body.Position, Model: a.model, Scale: a.Scale,
		State: physics.State(a.State), Traits: a.traits(),
	}
	o.Position.Rot = a.Motion.Listed
	if a.model.HasPhysicsBSP {
		o.Pose = a.listedPose
	}
	return o
}

// repose tells the scene when an animation has moved parts that are solid, like a door's leaf.
func (bs *bodies) repose(a *actor) {
	if len(a.listedPose) == 0 || !a.inScene {
		return
	}
	if pose := a.keyPose(); len(pose) == 0 || &pose[0] != &a.listedPose[0] {
		bs.locate(a)
	}
}

func (bs *bodies) withdraw(a *actor) {
	if a.inScene {
		bs.scene.RemoveObject(a.ID)
		a.inScene = false
	}
}

// put sets a body down at rest, with no trace of where it was.
func (bs *bodies) put(a *actor, p world.Position) {
	p.Rot = p.Rot.Unit()
	a.Body = physics.NewBody(a.ID, physics.Shape{})
	a.Body.Position = p
	bs.equip(a)
	m := &a.Motion
	m.Stride, m.Lag, m.Slip, m.Twist, m.Footing, m.Listed = world.Vec3{}, world.Vec3{}, world.Vec3{}, 0, FootingUnknown, p.Rot
}

// launch sets a body's velocity and spin.
func (bs *bodies) launch(a *actor, velocity, spin world.Vec3) {
	if !(velocity.Len() <= maxSpeed && spin.Len() <= maxSpeed) {
		bs.refuse(a.ID, fmt.Sprintf("velocity %v or spin %v is not a believable number", velocity, spin))
		return
	}
	a.Body.Velocity, a.Motion.Spin, a.lively = velocity, spin, true
	if velocity != (world.Vec3{}) {
		a.Motion.Footing = FootingFound // placing it would pull it down out of the air
	}
	if velocity.Dot(a.Body.Contact.Plane.N) > 0 {
		a.Body.Contact = physics.Contact{} // gravity acts from this moment, not from the next tick
	}
}

func (bs *bodies) setState(a *actor, state msg.PhysicsState) {
	wasEthereal := a.has(msg.StateEthereal)
	a.noteHiding(state, bs.now)
	a.State = state
	bs.setEthereal(a, wasEthereal, a.has(msg.StateEthereal))
}

// setEthereal opens or shuts an object. One that would close on the player waits until the way is clear.
func (bs *bodies) setEthereal(a *actor, was, ethereal bool) {
	a.set(msg.StateEthereal, ethereal)
	bs.locate(a)
	a.Motion.Solidifying = was && !ethereal && bs.touchesPlayer(a)
	if a.Motion.Solidifying {
		a.set(msg.StateEthereal, true)
		bs.locate(a)
	}
	bs.equip(a)
}

func (bs *bodies) findFooting(a *actor) {
	a.Motion.Footing = FootingFound
	if !a.has(msg.StateGravity) {
		return
	}
	if b := a.Body; bs.scene.Place(&b, b.Position) == nil {
		a.Body = b
	} else {
		a.Motion.Footing = FootingNone
	}
}

// sweep runs one step of physics. Only a body on the ground can walk, and one that walks
// off it keeps its speed.
func (bs *bodies) sweep(a *actor, stride world.Vec3, dt time.Duration) physics.Result {
	if a.airborne() {
		stride = world.Vec3{}
	}
	// An error means that nothing moved, which is all that there is to do about it.
	result, _ := bs.scene.Tick(&a.Body, stride, seconds(dt))
	if b := &a.Body; result.Landed && a.Type&msg.ItemCreature != 0 {
		// The centimetre that it would bounce is not seen, but would count as a second fall.
		b.Velocity = b.Velocity.Sub(b.Contact.Plane.N.Scale(b.Velocity.Dot(b.Contact.Plane.N)))
	}
	if v := &a.Body.Velocity; result.LeftGround && v.Flat() == (world.Vec3{}) {
		*v = v.Add(stride.Flat().Scale(1 / seconds(dt)))
	}
	return result
}
