package entity

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"portalscope/net/msg"
	"portalscope/net/rulebook"
	"portalscope/physics"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/entity/internal/motion"
)

const (
	maxParked = 256
	parkFor   = 5 * time.Second
	maxSpeed  = 1000 // m/s or rad/s; physics itself allows 50 m/s
)

// Parked is an update that came before its object did. It is applied when the object comes.
type Parked struct {
	Object world.ObjectID
	Since  time.Duration
	Data   []byte
}

// updates applies what the server says of objects.
type updates struct {
	*objects
	bodies   *bodies
	loader   *loader
	mover    *mover
	orders   *orders
	controls *controls
	transit  *transit
	receive  func(msg.Message) // for those that were parked
	parked   []Parked          // oldest first
}

// subject returns the object that an update is for, if it can be applied now. One for an
// older instance of the object is dropped, and one for an instance still to come is parked.
func (u *updates) subject(m msg.Message, id world.ObjectID, instance msg.Seq) *actor {
	a := u.actor(id)
	switch {
	case a == nil:
		u.unknown(id)
		u.park(m, id)
	case instance.After(a.Seq.Instance):
		u.park(m, id)
	case instance != a.Seq.Instance:
		u.counts.Stale++
	default:
		a.Updated = u.now
		return a
	}
	return nil
}

func (u *updates) park(m msg.Message, id world.ObjectID) {
	if len(u.parked) >= maxParked {
		u.parked = u.parked[1:]
	}
	u.parked = append(u.parked, Parked{Object: id, Since: u.now, Data: msg.Encode(m)})
}

func (u *updates) unpark(id world.ObjectID) {
	var due [][]byte
	u.parked = slices.DeleteFunc(u.parked, func(p Parked) bool {
		if p.Object == id {
			due = append(due, p.Data)
		}
		return p.Object == id
	})
	for _, data := range due {
		if m, err := msg.Decode(msg.S2C, data); err == nil {
			u.receive(m)
		}
	}
}

func (u *updates) expireParked() {
	u.parked = slices.DeleteFunc(u.parked, func(p Parked) bool { return u.now-p.Since > parkFor })
}

func (u *updates) unknown(id world.ObjectID) {
	u.counts.Unknown++
	gone := u.absence(id)
	gone.Updates++
	if gone.Updates == 1 {
		u.emit(Event{Kind: UnknownObject, Object: id})
	}
}

// create adds an object or brings the one with that id up to date. Messages come in order,
// so a create outranks whatever the object's other sequences say: a server that has
// reloaded a landblock starts them again.
func (u *updates) create(d *msg.Object, replace bool) {
	if lacksHeading(d.Position) {
		d = new(*d)
		d.Position.Rot = world.North()
	}
	a := u.actor(d.GUID)
	switch {
	case d.GUID == 0:
		u.refuse(0, "an object cannot have the id 0")
		return
	case a != nil && !replace && a.Seq.Instance.After(d.Sequences.Instance):
		u.counts.Stale++
		return
	case a != nil:
		u.counts.Repeated++
	case len(u.actors) >= MaxObjects && d.GUID != u.myID:
		u.refuse(d.GUID, fmt.Sprintf("the client already holds %d objects", MaxObjects))
		return
	default:
		u.counts.Created++
		u.bodies.dropGhost(d.GUID)
		a = u.add(d.GUID)
	}
	a.Updated, a.Expires, a.Watch = u.now, 0, rulebook.Watch{}
	a.noteHiding(d.State, u.now)
	a.describe(d)
	if a == u.me {
		u.transit.recreatePlayer(d)
	} else {
		u.embody(a, d)
	}
	for _, child := range d.Children {
		if c := u.actor(child.GUID); c != nil && c != a && !c.inWorld() {
			c.Parent = msg.Attachment{GUID: a.ID, Location: child.Location}
		}
	}
	if u.me == nil && a.ID == u.myID {
		u.transit.login(a, d.Position)
	}
	u.unpark(a.ID)
}

// embody starts an object's body and motion afresh from a create.
func (u *updates) embody(a *actor, d *msg.Object) {
	u.bodies.withdraw(a)
	a.Seq, a.Body, a.Misplaced = d.Sequences, physics.Body{}, false
	a.Motion = Motion{Intent: motion.Rest(motion.NonCombat), Tick: tick, Clock: tick / 4 * time.Duration(a.ID%4)}
	if d.Parent.GUID == 0 && (d.Position.Cell != 0 || d.PhysicsFlags&msg.HasPosition != 0) {
		a.Misplaced = !u.believable(a, d.Position)
		if !a.Misplaced {
			u.bodies.put(a, d.Position)
			u.bodies.launch(a, d.Velocity, d.Omega)
			a.Motion.Unsupported = a.mayFall()
		}
	}
	u.loader.bind(a)
	if d.Movement != nil {
		u.orders.perform(a, d.Movement)
	}
	a.show()
	a.Motion.Animator.SkipLinks() // it is found as it is: an open door does not open again
	u.bodies.locate(a)
}

func (u *updates) position(a *actor, m *msg.UpdatePosition) {
	if lacksHeading(m.Position) {
		m = new(*m)
		m.Position.Rot = world.North()
	}
	if a == u.me {
		u.transit.ownPosition(m)
		return
	}
	if a.Seq.Teleport.After(m.TeleportSeq) {
		u.counts.Stale++
		return
	}
	if !u.advanceSeq(&a.Seq.Position, m.PositionSeq) || !u.believable(a, m.Position) {
		return
	}
	teleported := m.TeleportSeq != a.Seq.Teleport
	a.Seq.Teleport, a.Seq.ForcePosition = m.TeleportSeq, m.ForcePositionSeq
	a.Parent, a.Container, a.Misplaced = msg.Attachment{}, 0, false
	a.Placement = dat.PlacementKey(m.Placement)
	if teleported {
		a.halt()
		u.bodies.put(a, m.Position)
	} else {
		u.mover.glide(a, m.Position)
	}
	a.Motion.Unsupported = a.mayFall()
	if m.Flags&msg.Grounded == 0 {
		u.bodies.launch(a, m.Velocity, a.Motion.Spin)
		if a.Motion.Footing == FootingUnknown && a.Type&msg.ItemCreature != 0 && u.bodies.cellLoaded(m.Position.Cell) {
			u.bodies.findFooting(a) // or it would hang in the air until it next moves
		}
	}
	u.bodies.locate(a)
}

func (u *updates) movement(a *actor, m *msg.Movement, seq, control msg.Seq, autonomous bool) {
	if a.Seq.ServerControl.After(control) {
		u.counts.Stale++
		return
	}
	if !u.advanceSeq(&a.Seq.Movement, seq) {
		return
	}
	a.Seq.ServerControl = control
	if a == u.me {
		u.controls.ownMovement(m, autonomous)
	} else {
		u.orders.perform(a, m)
	}
}

func (u *updates) parent(m *msg.ParentEvent) {
	parent, child := u.actor(m.Parent), u.actor(m.Child)
	switch {
	case child == nil:
		u.unknown(m.Child)
		u.park(m, m.Child)
	case parent != nil && parent.Seq.Instance.After(m.InstanceSeq):
		u.counts.Stale++
	case u.advanceSeq(&child.Seq.Position, m.PositionSeq):
		child.Updated, child.Placement = u.now, dat.PlacementKey(m.Placement)
		u.carry(child, msg.Attachment{GUID: m.Parent, Location: m.Location})
	}
}

// carry takes an object off the ground, into a hand or out of view.
func (u *updates) carry(a *actor, by msg.Attachment) {
	if a == u.me {
		return
	}
	a.Container = cmp.Or(by.GUID, a.Parent.GUID, a.Container)
	a.Parent, a.Body, a.Misplaced = by, physics.Body{}, false
	a.halt()
	u.bodies.equip(a)
	u.bodies.locate(a)
}

// stow notes who has an item, so that it is kept for as long as its owner is.
func (u *updates) stow(item, container world.ObjectID) {
	if a := u.actor(item); a != nil {
		a.Container, a.Updated = container, u.now
	}
}

func (u *updates) play(id world.ObjectID, e Effect) {
	a := u.actor(id)
	if a == nil {
		u.unknown(id)
		return
	}
	u.loader.play(a, e)
}

// lacksHeading is true of a rotation that is not a number. ACE can save a character with one, and its place is still good.
func lacksHeading(p world.Position) bool { return !p.Rot.Finite() }
