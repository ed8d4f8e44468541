package entity

import (
	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/land"
)

// isBarred reports whether a house keeps the player out. One that the server has not described keeps nobody out.
func (bs *bodies) isBarred(house world.ObjectID) bool {
	a := bs.actor(house)
	if a == nil || bs.me == nil || bs.me.Flags&msg.PassesBarriers != 0 {
		return false
	}
	return !a.Weenie.Admits(bs.myID, bs.me.Weenie.Monarch)
}

// TryOn changes how the player looks here, until the server next says how.
func (bs *bodies) TryOn(look land.Look) {
	if bs.me != nil {
		bs.me.Look = look
	}
}

func init() {
	restrict := func(w *World, house world.ObjectID, to msg.Restrictions) {
		w.updates.redescribe(house, func(d *msg.Weenie) { d.Restrictions = &to })
	}
	on(func(w *World, m *msg.HouseUpdateRestrictions) { restrict(w, m.GUID, m.Restrictions) })
	on(func(w *World, m *msg.BareHouseUpdateRestrictions) { restrict(w, m.GUID, m.Restrictions) })
	on(func(w *World, m *msg.PublicUpdatePropertyInstanceID) {
		switch m.Property {
		case msg.PropertyHouseOwner:
			w.updates.redescribe(m.GUID, func(d *msg.Weenie) { d.HouseOwner = m.Value })
		case msg.PropertyMonarch:
			w.updates.redescribe(m.GUID, func(d *msg.Weenie) { d.Monarch = m.Value })
		}
	})
	on(func(w *World, m *msg.PublicUpdatePropertyBool) {
		if m.Property == msg.PropertyUIHidden { // as an empty hook is, at its owner's word
			w.setFlag(m.GUID, msg.IsUIHidden, m.Value)
		}
	})
}
