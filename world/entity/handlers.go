package entity

import (
	"portalscope/net/msg"
	"portalscope/world/dat"
	"portalscope/world/entity/internal/dispatch"
	"portalscope/world/entity/internal/motion"
	"portalscope/world/entity/sheet"
)

// Handles reports whether a World acts on messages of this type.
func Handles(m msg.Message) bool { return handlers.For(m) != nil || sheet.Handles(m) }

// Receive takes a message from the server. Any message may be offered: those that have
// nothing to do with objects or with the player's movement are ignored.
func (w *World) Receive(m msg.Message) {
	if handle := handlers.For(m); handle != nil {
		handle(w, m)
	} else {
		w.player.Sheet.Receive(m, w.now)
	}
}

// position also has the server's view of who sees whom brought up to date.
func (w *World) position(a *actor, m *msg.UpdatePosition) {
	before := w.player.Server.Cell
	w.updates.position(a, m)
	if w.player.Server.Cell != before {
		w.removal.lookRound()
	} else {
		w.removal.look(a)
	}
}

var handlers = dispatch.Table[*World]{}

func on[M msg.Message](handle func(*World, M)) { dispatch.On(handlers, handle) }

func init() {
	on(func(w *World, m *msg.PlayerCreate) { w.adopt(m.GUID) })
	on(func(w *World, m *msg.PlayerTeleport) { w.teleportAnnounced(m.TeleportSeq) })
	on(func(w *World, m *msg.ObjectCreate) { w.updates.create(&m.Object, false) })
	on(func(w *World, m *msg.UpdateObject) { w.updates.create(&m.Object, true) })
	on(func(w *World, m *msg.ObjectDelete) { w.removal.delete(m) })
	on(func(w *World, m *msg.InventoryRemoveObject) { w.removal.remove(w.actor(m.Item)) })
	on(func(w *World, m *msg.UpdatePosition) {
		if a := w.updates.subject(m, m.GUID, m.InstanceSeq); a != nil {
			w.position(a, m)
		}
	})
	on(func(w *World, m *msg.UpdateMotion) {
		if a := w.updates.subject(m, m.GUID, m.InstanceSeq); a != nil {
			w.updates.movement(a, &m.Movement, m.MovementSeq, m.ServerControlSeq, m.Autonomous)
		}
	})
	on(func(w *World, m *msg.PositionAndMovement) {
		if a := w.updates.subject(m, m.GUID, m.InstanceSeq); a != nil {
			w.position(a, &m.UpdatePosition)
			w.updates.movement(a, &m.Movement, m.MovementSeq, m.ServerControlSeq, m.Autonomous)
		}
	})
	on(func(w *World, m *msg.VectorUpdate) {
		if a := w.updates.subject(m, m.GUID, m.InstanceSeq); a != nil && w.advanceSeq(&a.Seq.Vector, m.VectorSeq) && a.ID != w.driven {
			w.launch(a, m.Velocity, m.Omega)
		}
	})
	on(func(w *World, m *msg.SetState) {
		if a := w.updates.subject(m, m.GUID, m.InstanceSeq); a != nil && w.advanceSeq(&a.Seq.State, m.StateSeq) {
			w.setState(a, m.State)
		}
	})
	on(func(w *World, m *msg.ObjDescEvent) {
		if a := w.updates.subject(m, m.GUID, m.InstanceSeq); a != nil && w.advanceSeq(&a.Seq.Visual, m.VisualSeq) {
			a.Look = lookOf(m.Appearance)
		}
	})
	on(func(w *World, m *msg.PickupEvent) {
		if a := w.updates.subject(m, m.Item, m.InstanceSeq); a != nil && w.advanceSeq(&a.Seq.Position, m.PositionSeq) {
			w.updates.carry(a, msg.Attachment{})
		}
	})
	on(func(w *World, m *msg.ParentEvent) { w.updates.parent(m) })
	on(func(w *World, m *msg.PlayScriptID) { w.updates.play(m.GUID, Effect{Script: dat.ID(m.Script)}) })
	on(func(w *World, m *msg.PlayEffect) {
		w.updates.play(m.GUID, Effect{Key: m.Script, Intensity: motion.Limit(m.Speed)})
	})
	on(func(w *World, m *msg.InventoryPutObjInContainer) { w.updates.stow(m.Item, m.Container) })
	on(func(w *World, m *msg.WieldObject) { w.updates.stow(m.Item, w.myID) })
	on(func(w *World, m *msg.SetStackSize) {
		w.updates.redescribe(m.GUID, func(d *msg.Weenie) {
			resize(d, m.StackSize)
			d.Value = int32(m.Value)
		})
	})
	on(func(w *World, m *msg.PublicUpdatePropertyInt) {
		w.updates.redescribe(m.GUID, func(d *msg.Weenie) { setInt(d, m.Property, m.Value) })
		if m.Property == msg.PropertyKillerStatus {
			w.setFlag(m.GUID, msg.IsPK, m.Value == msg.StatusPK)
			w.setFlag(m.GUID, msg.IsPKLite, m.Value == msg.StatusPKLite)
		}
	})
	on(func(w *World, m *msg.PublicUpdatePropertyString) {
		if m.Property == msg.PropertyName {
			w.updates.redescribe(m.GUID, func(d *msg.Weenie) { d.Name = m.Value })
		}
	})
	on(func(w *World, m *msg.PublicUpdatePropertyDataID) {
		w.updates.redescribe(m.GUID, func(d *msg.Weenie) { setDataID(d, m.Property, m.Value) })
	})
}
