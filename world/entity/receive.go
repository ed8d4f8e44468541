package entity

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"portalscope/net/msg"
	"portalscope/physics"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/entity/internal/dispatch"
	"portalscope/world/entity/internal/motion"
	"portalscope/world/entity/sheet"
)

const (
	maxParked  = 256
	parkFor    = 5 * time.Second
	maxEffects = 8
	effectLife = 10 * time.Second
	maxSpeed   = 1000 // m/s or rad/s; physics itself allows 50 m/s
)

// Parked is an update that came before its object did. It is applied when the object comes.
type Parked struct {
	Object world.ObjectID
	Since  time.Duration
	Data   []byte
}

// Handles reports whether a World acts on messages of this type.
func Handles(m msg.Message) bool { return handlers.For(m) != nil || sheet.Handles(m) }

// Receive takes a message from the server. Any message may be offered: those that have
// nothing to do with objects or with the player's movement are ignored.
func (w *World) Receive(m msg.Message) {
	if handle := handlers.For(m); handle != nil {
		handle(w, m)
	} else {
		w.state.Player.Sheet.Receive(m, w.state.Now)
	}
}

var handlers = dispatch.Table[*World]{}

func on[M msg.Message](handle func(*World, M)) { dispatch.On(handlers, handle) }

func init() {
	on(func(w *World, m *msg.PlayerCreate) { w.adopt(m.GUID) })
	on(func(w *World, m *msg.PlayerTeleport) { w.teleportAnnounced(m.TeleportSeq) })
	on(func(w *World, m *msg.ObjectCreate) { w.create(&m.Object, false) })
	on(func(w *World, m *msg.UpdateObject) { w.create(&m.Object, true) })
	on((*World).delete)
	on(func(w *World, m *msg.UpdatePosition) {
		if a := w.subject(m, m.GUID, m.InstanceSeq); a != nil {
			w.position(a, m)
		}
	})
	on(func(w *World, m *msg.UpdateMotion) {
		if a := w.subject(m, m.GUID, m.InstanceSeq); a != nil {
			w.movement(a, &m.Movement, m.MovementSeq, m.ServerControlSeq, m.Autonomous)
		}
	})
	on(func(w *World, m *msg.PositionAndMovement) {
		if a := w.subject(m, m.GUID, m.InstanceSeq); a != nil {
			w.position(a, &m.UpdatePosition)
			w.movement(a, &m.Movement, m.MovementSeq, m.ServerControlSeq, m.Autonomous)
		}
	})
	on(func(w *World, m *msg.VectorUpdate) {
		if a := w.subject(m, m.GUID, m.InstanceSeq); a != nil && w.advanceSeq(&a.Seq.Vector, m.VectorSeq) && !w.drives(a) {
			w.launch(a, m.Velocity, m.Omega)
		}
	})
	on(func(w *World, m *msg.SetState) {
		if a := w.subject(m, m.GUID, m.InstanceSeq); a != nil && w.advanceSeq(&a.Seq.State, m.StateSeq) {
			w.setState(a, m.State)
		}
	})
	on(func(w *World, m *msg.ObjDescEvent) {
		if a := w.subject(m, m.GUID, m.InstanceSeq); a != nil && w.advanceSeq(&a.Seq.Visual, m.VisualSeq) {
			a.Look = lookOf(m.Appearance)
		}
	})
	on((*World).parent)
	on(func(w *World, m *msg.PickupEvent) {
		if a := w.subject(m, m.Item, m.InstanceSeq); a != nil && w.advanceSeq(&a.Seq.Position, m.PositionSeq) {
			w.carry(a, msg.Attachment{})
		}
	})
	on(func(w *World, m *msg.PlayScriptID) { w.play(m.GUID, Effect{Script: dat.ID(m.Script)}) })
	on(func(w *World, m *msg.PlayEffect) {
		w.play(m.GUID, Effect{Key: m.Script, Intensity: motion.Limit(m.Speed)})
	})
	on(func(w *World, m *msg.InventoryPutObjInContainer) { w.stow(m.Item, m.Container) })
	on(func(w *World, m *msg.WieldObject) { w.stow(m.Item, w.state.Player.ID) })
	on(func(w *World, m *msg.InventoryRemoveObject) {
		if a := w.actor(m.Item); a != nil {
			w.remove(a)
		}
	})
	on(func(w *World, m *msg.SetStackSize) {
		w.redescribe(m.GUID, func(d *msg.Weenie) {
			resize(d, m.StackSize)
			d.Value = int32(m.Value)
		})
	})
	on(func(w *World, m *msg.PublicUpdatePropertyInt) {
		w.redescribe(m.GUID, func(d *msg.Weenie) { setInt(d, m.Property, m.Value) })
	})
	on(func(w *World, m *msg.PublicUpdatePropertyString) {
		if m.Property == msg.PropertyName {
			w.redescribe(m.GUID, func(d *msg.Weenie) { d.Name = m.Value })
		}
	})
	on(func(w *World, m *msg.PublicUpdatePropertyDataID) {
		w.redescribe(m.GUID, func(d *msg.Weenie) { setDataID(d, m.Property, m.Value) })
	})
}

// subject returns the object that an update is for, if it can be applied now. One for an
// older instance of the object is dropped, and one for an instance still to come is parked.
func (w *World) subject(m msg.Message, id world.ObjectID, instance msg.Seq) *actor {
	a := w.actor(id)
	switch {
	case a == nil:
		w.unknown(id)
		w.park(m, id)
	case instance.After(a.Seq.Instance):
		w.park(m, id)
	case instance != a.Seq.Instance:
		w.state.Counts.Stale++
	default:
		a.Updated = w.state.Now
		return a
	}
	return nil
}

// advanceSeq takes a sequence number if it is newer, and counts the update as stale if not.
func (w *World) advanceSeq(have *msg.Seq, got msg.Seq) bool {
	if !got.After(*have) {
		w.state.Counts.Stale++
		return false
	}
	*have = got
	return true
}

func (w *World) unknown(id world.ObjectID) {
	w.state.Counts.Unknown++
	gone := w.absence(id)
	if gone.Updates++; gone.Updates == 1 {
		w.emit(Event{Kind: UnknownObject, Object: id})
	}
}

func (w *World) park(m msg.Message, id world.ObjectID) {
	if len(w.state.Parked) >= maxParked {
		w.state.Parked = w.state.Parked[1:]
	}
	w.state.Parked = append(w.state.Parked, Parked{Object: id, Since: w.state.Now, Data: msg.Encode(m)})
}

func (w *World) unpark(id world.ObjectID) {
	var due [][]byte
	w.state.Parked = slices.DeleteFunc(w.state.Parked, func(p Parked) bool {
		if p.Object == id {
			due = append(due, p.Data)
		}
		return p.Object == id
	})
	for _, data := range due {
		if m, err := msg.Decode(msg.S2C, data); err == nil {
			w.Receive(m)
		}
	}
}

func (w *World) expireParked() {
	w.state.Parked = slices.DeleteFunc(w.state.Parked, func(p Parked) bool { return w.state.Now-p.Since > parkFor })
}

// create adds an object or brings the one with that id up to date. Messages come in order,
// so a create outranks whatever the object's other sequences say: a server that has
// reloaded a landblock starts them again.
func (w *World) create(d *msg.Object, replace bool) {
	i, held := w.search(d.GUID)
	switch {
	case d.GUID == 0:
		w.refuse(0, "an object cannot have the id 0")
		return
	case held && !replace && w.actors[i].Seq.Instance.After(d.Sequences.Instance):
		w.state.Counts.Stale++
		return
	case held:
		w.state.Counts.Repeated++
	case len(w.actors) >= MaxObjects && d.GUID != w.state.Player.ID:
		w.refuse(d.GUID, fmt.Sprintf("the client already holds %d objects", MaxObjects))
		return
	default:
		w.state.Counts.Created++
		w.actors = slices.Insert(w.actors, i, &actor{Object: Object{ID: d.GUID}})
		if j, ok := w.searchAbsent(d.GUID); ok {
			w.state.Absent = slices.Delete(w.state.Absent, j, j+1)
		}
	}
	a := w.actors[i]
	a.Updated, a.Expires = w.state.Now, 0
	a.describe(d)
	if a == w.me {
		w.recreatePlayer(d)
	} else {
		w.embody(a, d)
	}
	for _, child := range d.Children {
		if c := w.actor(child.GUID); c != nil && c != a && !c.inWorld() {
			c.Parent = msg.Attachment{GUID: a.ID, Location: child.Location}
		}
	}
	if w.me == nil && a.ID == w.state.Player.ID {
		w.login(a, d.Position)
	}
	w.unpark(a.ID)
}

// embody starts an object's body and motion afresh from a create.
func (w *World) embody(a *actor, d *msg.Object) {
	w.withdraw(a)
	a.Seq, a.Body, a.Misplaced = d.Sequences, physics.Body{}, false
	a.Motion = Motion{Intent: motion.Rest(motion.NonCombat), Tick: tick, Clock: tick / 4 * time.Duration(a.ID%4)}
	if d.Parent.GUID == 0 && (d.Position.Cell != 0 || d.PhysicsFlags&msg.HasPosition != 0) {
		if a.Misplaced = !w.believable(a, d.Position); !a.Misplaced {
			w.put(a, d.Position)
			w.launch(a, d.Velocity, d.Omega)
		}
	}
	w.bind(a)
	if d.Movement != nil {
		w.perform(a, d.Movement)
	}
	w.show(a)
	a.Motion.Animator.SkipLinks() // it is found as it is: an open door does not open again
	w.locate(a)
}

func (w *World) believable(a *actor, p world.Position) bool {
	err := p.Check()
	if err != nil {
		w.refuse(a.ID, err.Error())
	}
	return err == nil
}

func (w *World) delete(m *msg.ObjectDelete) {
	switch a := w.actor(m.GUID); {
	case a == nil:
		// Not parked: the same instance is created again when it comes back into view.
		w.state.Counts.Unknown++
		gone := w.absence(m.GUID)
		gone.Status = Deleted
		gone.Updates++
	case a.Seq.Instance.After(m.InstanceSeq):
		w.state.Counts.Stale++
	default:
		w.remove(a)
	}
}

func (w *World) remove(a *actor) {
	if a == w.me {
		return
	}
	i, _ := w.search(a.ID)
	w.actors = slices.Delete(w.actors, i, i+1)
	w.bury(a, Deleted)
	w.state.Counts.Deleted++
}

func (w *World) position(a *actor, m *msg.UpdatePosition) {
	if a == w.me {
		w.ownPosition(m)
		return
	}
	if a.Seq.Teleport.After(m.TeleportSeq) {
		w.state.Counts.Stale++
		return
	}
	if !w.advanceSeq(&a.Seq.Position, m.PositionSeq) || !w.believable(a, m.Position) {
		return
	}
	teleported := m.TeleportSeq != a.Seq.Teleport
	a.Seq.Teleport, a.Seq.ForcePosition = m.TeleportSeq, m.ForcePositionSeq
	a.Parent, a.Container, a.Misplaced = msg.Attachment{}, 0, false
	a.Placement = dat.PlacementKey(m.Placement)
	if teleported {
		w.halt(a)
		w.put(a, m.Position)
	} else {
		w.glide(a, m.Position)
	}
	if m.Flags&msg.Grounded == 0 {
		w.launch(a, m.Velocity, a.Motion.Spin)
		if a.Motion.Footing == FootingUnknown && a.Type&msg.ItemCreature != 0 && w.cellLoaded(m.Position.Cell) {
			w.findFooting(a) // or it would hang in the air until it next moves
		}
	}
	w.locate(a)
}

func (w *World) movement(a *actor, m *msg.Movement, seq, control msg.Seq, autonomous bool) {
	if a.Seq.ServerControl.After(control) {
		w.state.Counts.Stale++
		return
	}
	if !w.advanceSeq(&a.Seq.Movement, seq) {
		return
	}
	a.Seq.ServerControl = control
	if a == w.me {
		w.ownMovement(m, autonomous)
	} else {
		w.perform(a, m)
	}
}

func (w *World) parent(m *msg.ParentEvent) {
	parent, child := w.actor(m.Parent), w.actor(m.Child)
	switch {
	case child == nil:
		w.unknown(m.Child)
		w.park(m, m.Child)
	case parent != nil && parent.Seq.Instance.After(m.InstanceSeq):
		w.state.Counts.Stale++
	case w.advanceSeq(&child.Seq.Position, m.PositionSeq):
		child.Updated, child.Placement = w.state.Now, dat.PlacementKey(m.Placement)
		w.carry(child, msg.Attachment{GUID: m.Parent, Location: m.Location})
	}
}

// carry takes an object off the ground, into a hand or out of view.
func (w *World) carry(a *actor, by msg.Attachment) {
	if a == w.me {
		return
	}
	a.Container = cmp.Or(by.GUID, a.Parent.GUID, a.Container)
	a.Parent, a.Body, a.Misplaced = by, physics.Body{}, false
	w.halt(a)
	w.equip(a)
	w.locate(a)
}

// stow notes who has an item, so that it is kept for as long as its owner is.
func (w *World) stow(item, container world.ObjectID) {
	if a := w.actor(item); a != nil {
		a.Container, a.Updated = container, w.state.Now
	}
}

func (w *World) play(id world.ObjectID, e Effect) {
	a := w.actor(id)
	if a == nil {
		w.unknown(id)
		return
	}
	e.Began = w.state.Now
	live := slices.DeleteFunc(slices.Clone(a.Effects), func(old Effect) bool { return e.Began-old.Began > effectLife })
	a.Effects = append(live[max(0, len(live)-maxEffects+1):], e)
	w.bind(a)
}
