package entity

import (
	"fmt"
	"slices"

	"portalscope/net/msg"
	"portalscope/physics"
	"portalscope/world"
)

// The description flags that say which players pass through each other.
const (
	pkFlag     = 0x20
	freeFlag   = 0x200000
	pkLiteFlag = 0x2000000
)

// Footing says whether physics has placed a body since the server last moved it.
type Footing uint8

// The states of a body's footing.
const (
	FootingUnknown Footing = iota // it has had no need to move yet
	FootingFound
	FootingNone // there is no room for it: it stays where the server put it
)

// equip gives the body its shape and its switches.
func (w *World) equip(a *actor) {
	b := &a.Body
	b.ID, b.Shape = a.ID, physics.ShapeOf(a.model, a.Scale)
	walker := a.ID == w.state.Player.ID || a.Type&msg.ItemCreature != 0
	if walker && (a.model == nil || len(a.model.Spheres) == 0) {
		b.Shape = physics.StandIn()
	}
	b.State, b.Traits = physics.State(a.State), a.traits()
	if a.ID == w.state.Player.ID {
		// In portal space the server turns collisions off, and it turns them on again
		// only a round trip after the player may move.
		b.State = physics.State(a.State&^(msg.StateIgnoreCollisions|msg.StateHidden) | msg.StateGravity | msg.StateEdgeSlide)
	}
	if !w.drives(a) {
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
	}{{msg.IsPlayer, physics.Player}, {pkFlag, physics.PK}, {pkLiteFlag, physics.PKLite}, {freeFlag, physics.Impenetrable}} {
		if o.Flags&pair.flag != 0 {
			t |= pair.trait
		}
	}
	return t
}

// locate brings what is derived from an object's place and state up to date.
func (w *World) locate(a *actor) {
	a.loaded, a.lively = w.cellLoaded(a.Body.Position.Cell), true
	solid := a.model != nil && a.inWorld() && a.ID != w.state.Player.ID && !a.has(msg.StateHidden|msg.StateMissile)
	if !solid {
		w.withdraw(a)
		return
	}
	if a.model.HasPhysicsBSP {
		a.listedPose = a.keyPose()
	}
	a.inScene = true
	if w.scene.SetObject(a.obstacle()) != nil {
		w.withdraw(a)
	}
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

// Obstacles lists the objects within some metres of the player as the scene has them, in id
// order. Where there are more than most, the range shrinks until there are not.
func (w *World) Obstacles(within float32, most int) []physics.Object {
	near := w.nearby[:0]
	for i, a := range w.actors {
		if !a.inScene {
			continue
		}
		if d := w.distanceSq(a); d <= within*within {
			near = append(near, neighbour{int32(i), d})
		}
	}
	for len(near) > most && within > 1 {
		within *= 0.7
		near = slices.DeleteFunc(near, func(n neighbour) bool { return n.distanceSq > within*within })
	}
	obstacles := make([]physics.Object, min(len(near), most))
	for i := range obstacles {
		obstacles[i] = w.actors[near[i].index].obstacle()
	}
	w.nearby = near
	return obstacles
}

type neighbour struct {
	index      int32 // among the actors
	distanceSq float32
}

// repose tells the scene when an animation has moved parts that are solid, like a door's leaf.
func (w *World) repose(a *actor) {
	if len(a.listedPose) == 0 || !a.inScene {
		return
	}
	if pose := a.keyPose(); len(pose) == 0 || &pose[0] != &a.listedPose[0] {
		w.locate(a)
	}
}

func (w *World) withdraw(a *actor) {
	if a.inScene {
		w.scene.RemoveObject(a.ID)
		a.inScene = false
	}
}

// put sets a body down at rest, with no trace of where it was.
func (w *World) put(a *actor, p world.Position) {
	p.Rot = p.Rot.Unit()
	a.Body = physics.NewBody(a.ID, physics.Shape{})
	a.Body.Position = p
	w.equip(a)
	m := &a.Motion
	m.Stride, m.Lag, m.Slip, m.Twist, m.Footing, m.Listed = world.Vec3{}, world.Vec3{}, world.Vec3{}, 0, FootingUnknown, p.Rot
}

// glide moves a body to a server's position, and lets its picture catch up.
func (w *World) glide(a *actor, p world.Position) {
	was, m, watched := a.Body.Position, a.Motion, w.awake(a)
	w.put(a, p)
	slip := a.Body.Position.OffsetTo(was).Add(m.Slip)
	if watched && slip.LenSq() < maxGlide*maxGlide {
		a.Motion.Lag, a.Motion.Slip = m.Lag, slip
		if m.Intent.Velocity() != (world.Vec3{}) {
			a.Motion.Stride = m.Stride // without it the next tick would look like a stumble
		}
		a.Motion.Twist = turnBetween(a.Body.Position.Rot.Heading(), was.Rot.Heading()+m.Twist)
	}
	if a.Motion.Order.Kind != NoOrder {
		w.steer(a)
	}
}

// launch sets a body's velocity and spin.
func (w *World) launch(a *actor, velocity, spin world.Vec3) {
	if !(velocity.Len() <= maxSpeed && spin.Len() <= maxSpeed) {
		w.refuse(a.ID, fmt.Sprintf("velocity %v or spin %v is not a believable number", velocity, spin))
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

func (w *World) setState(a *actor, state msg.PhysicsState) {
	wasEthereal := a.has(msg.StateEthereal)
	a.State = state
	w.setEthereal(a, wasEthereal, a.has(msg.StateEthereal))
}

// setEthereal opens or shuts an object. One that would close on the player waits until the way is clear.
func (w *World) setEthereal(a *actor, was, ethereal bool) {
	a.set(msg.StateEthereal, ethereal)
	w.locate(a)
	a.Motion.Solidifying = was && !ethereal && a.inScene && w.me != nil && w.me.inWorld() && w.scene.Overlaps(&w.me.Body, a.ID)
	if a.Motion.Solidifying {
		a.set(msg.StateEthereal, true)
		w.locate(a)
	}
	w.equip(a)
}
