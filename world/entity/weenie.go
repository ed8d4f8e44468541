package entity

import (
	"math"

	"portalscope/net/msg"
	"portalscope/world"
)

// The keys of the properties that are part of an object's description.
const (
	intStackSize = 12
	intUsable    = 16
	intUIEffects = 18
	intStructure = 92

	idIcon     = 8
	idOverlay  = 50
	idUnderlay = 52
)

func (w *World) redescribe(id world.ObjectID, change func(*msg.Weenie)) {
	if a := w.actor(id); a != nil {
		d := *a.Weenie
		change(&d)
		a.Weenie, a.Name, a.Usable = &d, d.Name, d.Usable
	}
}

func setInt(d *msg.Weenie, key uint32, value int32) {
	switch key {
	case msg.PropertyBurden:
		d.Burden = uint16(value)
	case intStackSize:
		resize(d, uint32(value))
	case intUsable:
		d.Usable = uint32(value)
	case intUIEffects:
		d.UIEffects = uint32(value)
	case msg.PropertyValue:
		d.Value = value
	case intStructure:
		d.Structure = uint16(value)
	}
}

func setDataID(d *msg.Weenie, key uint32, value msg.DataID) {
	switch key {
	case idIcon:
		d.Icon = value
	case idOverlay:
		d.IconOverlay = value
	case idUnderlay:
		d.IconUnderlay = value
	}
}

// resize also scales the burden, which is that of the whole stack and is not sent again.
func resize(d *msg.Weenie, size uint32) {
	size = min(size, math.MaxUint16)
	d.Burden = uint16(min(uint32(d.Burden)*size/uint32(max(d.StackSize, 1)), math.MaxUint16))
	d.StackSize = uint16(size)
}
