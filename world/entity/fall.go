package entity

import (
	"portalscope/net/msg"
	"portalscope/physics"
)

const (
	// leastFall is the gap under a thing, in metres, below which it is left exactly where the server put it.
	leastFall = 0.15
	unmoved   = 0.001 // metres
)

// mayFall reports whether an object is a thing that nothing but the ground holds up.
func (o *Object) mayFall() bool {
	loose := o.Flags&msg.IsStuck == 0 || o.Flags&msg.IsCorpse != 0
	return loose && o.has(msg.StateGravity) && !o.has(msg.StateStatic) && o.Type&msg.ItemCreature == 0
}

// letGo lets a thing fall if the server has left it in the air.
func (bs *bodies) letGo(a *actor) {
	a.Motion.Unsupported = false
	if a.Motion.Footing != FootingUnknown || bs.solidGhosts { // in release 0.1.0 nothing fell
		return
	}
	// Unlike other bodies of the server's, this one may come to rest on an object.
	probe := a.Body
	probe.Traits &^= physics.Ghost
	probe.Shape.StepDown = leastFall
	if bs.scene.Place(&probe, probe.Position) != nil || probe.Grounded() {
		return
	}
	// Placing has had to push out what is stuck in a shelf or a wall, and that stays.
	if probe.Position.OffsetTo(a.Body.Position).Len() < unmoved {
		probe.Shape = a.Body.Shape
		a.Body, a.Motion.Footing = probe, FootingFound
	}
}
