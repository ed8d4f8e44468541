package entity

import (
	"math"

	"portalscope/net/msg"
	"portalscope/world"
)

func (u *updates) redescribe(id world.ObjectID, change func(*msg.Weenie)) {
	if a := u.actor(id); a != nil {
		d := *a.Weenie
		change(&d)
		a.Weenie, a.Name, a.Usable = &d, d.Name, d.Usable
	}
}

// setFlag also tells the scene, since some flags say who passes through whom.
func (w *World) setFlag(id world.ObjectID, flag msg.DescriptionFlags, on bool) {
	a := w.actor(id)
	if a == nil {
		return
	}
	a.Flags &^= flag
	if on {
		a.Flags |= flag
	}
	w.updates.redescribe(id, func(d *msg.Weenie) { d.DescriptionFlags = a.Flags })
	w.equip(a)
	w.locate(a)
}

func setInt(d *msg.Weenie, key uint32, value int32) {
	switch key {
	case msg.PropertyBurden:
		d.Burden = uint16(value)
	case msg.PropertyStackSize:
		resize(d, uint32(value))
	case msg.PropertyUsable:
		d.Usable = uint32(value)
	case msg.PropertyUIEffects:
		d.UIEffects = uint32(value)
	case msg.PropertyValue:
		d.Value = value
	case msg.PropertyStructure:
		d.Structure = uint16(value)
	}
}

func setDataID(d *msg.Weenie, key uint32, value msg.DataID) {
	switch key {
	case msg.PropertyIcon:
		d.Icon = value
	case msg.PropertyIconOverlay:
		d.IconOverlay = value
	case msg.PropertyIconUnderlay:
		d.IconUnderlay = value
	}
}

// resize also scales the burden, which is that of the whole stack and is not sent again.
func resize(d *msg.Weenie, size uint32) {
	size = min(size, math.MaxUint16)
	d.Burden = uint16(min(uint32(d.Burden)*size/uint32(max(d.StackSize, 1)), math.MaxUint16))
	d.StackSize = uint16(size)
}
