package physics

import (
	"fmt"

	"portalscope/world"
	"portalscope/world/enum"
	"portalscope/world/land"
)

// Body is everything that physics remembers about something that moves.
// Turn it by setting Position.Rot and launch it by setting Velocity.
type Body struct {
	ID     world.ObjectID `json:"id"` // it never meets the Object with this id
	Shape  Shape          `json:"shape"`
	State  State          `json:"state"`
	Traits Traits         `json:"traits"`

	Friction   float32 `json:"friction"`   // the part of its speed that it loses in a second on the ground
	Elasticity float32 `json:"elasticity"` // the part of its speed that it bounces back with

	Position world.Position `json:"position"`
	Velocity world.Vec3     `json:"velocity"`
	Contact  Contact        `json:"contact"`
	Sliding  world.Vec3     `json:"sliding"` // the level part of the normal of what it last ran into, or zero
	Stalls   uint8          `json:"stalls"`  // sweeps in a row in which it hung in the air and could not move
}

// NewBody returns a body that is nowhere yet, with gravity, edge sliding and ACE's usual friction and bounce.
func NewBody(id world.ObjectID, shape Shape) Body {
	return Body{ID: id, Shape: shape, State: Gravity | EdgeSlide, Friction: 0.95, Elasticity: 0.05}
}

// Grounded reports whether the body stands on something walkable.
func (b *Body) Grounded() bool { return b.Contact.walkable() }

// Center is the centre of the lowest sphere, in the body's landblock. Its cell is the one that holds this point.
func (b *Body) Center() world.Vec3 { return b.Position.ToOuter(b.Shape.Spheres[0].Center) }

// Contact is the surface that a body rests or slides on.
type Contact struct {
	Surface Surface      `json:"surface"`
	Plane   world.Plane  `json:"plane"` // in the body's landblock
	Cell    world.CellID `json:"cell"`
}

// Touching reports whether there is a surface at all.
func (c *Contact) Touching() bool { return c.Surface != Air }

func (c *Contact) walkable() bool { return c.Surface != Air && c.Plane.N.Z >= WalkableZ }

// Surface is the kind of thing that a body is in contact with.
type Surface uint8

// The kinds of contact.
const (
	Air     Surface = iota
	Terrain         // dry land
	Water           // a wet land cell, into which a body sinks
	Polygon         // of a room, building or object
	Round           // the top of a sphere or cylinder
	Wedge           // made up for a body that is stuck in the air, so that it can walk or jump away
)

func (s Surface) String() string {
	return enum.Name(s, "air", "terrain", "water", "polygon", "round", "wedge")
}

// State holds the physics bits of an object, with the values that servers send. Other bits are ignored.
type State uint32

// The bits that matter here.
const (
	Static           State = 0x1 // even an Ethereal body is stopped by it
	Ethereal         State = 0x4 // passes through and is passed through, noting the touch
	IgnoreCollisions State = 0x10
	Missile          State = 0x40 // stops at the first thing it hits, and is in nobody's way
	Gravity          State = 0x400
	Hidden           State = 0x4000 // in portal space, and in nobody's way
	Inelastic        State = 0x20000
	EdgeSlide        State = 0x400000 // does not walk off a drop deeper than its step
	Sledding         State = 0x800000
)

// Traits say who passes through whom.
type Traits uint8

// The traits. Two players pass through each other, unless either is Impenetrable or both are PK or PKLite.
const (
	Creature Traits = 1 << iota // cannot be stood on, and does not stop the camera
	Player
	PK
	PKLite
	Impenetrable
	Ghost // on a Body: meets no server object at all
)

// Shape is what a body is swept as.
type Shape struct {
	Spheres  [2]world.Sphere `json:"spheres"` // feet and head, from the body's origin; a head of radius 0 is none
	StepUp   float32         `json:"step_up"`
	StepDown float32         `json:"step_down"`
}

// ShapeOf takes a model's first two spheres and its step heights. A model that has no
// spheres, or is nil, moves as a ball of 0.1 m.
func ShapeOf(model *land.Model, scale float32) Shape {
	shape := Shape{Spheres: [2]world.Sphere{{Center: vec{Z: 0.1}, Radius: 0.1}}, StepUp: 0.01, StepDown: 0.01}
	if model == nil || model.Setup == nil {
		return shape
	}
	shape.StepUp, shape.StepDown = model.Setup.StepUp*scale, model.Setup.StepDown*scale
	for i, sphere := range model.Spheres[:min(len(model.Spheres), 2)] {
		shape.Spheres[i] = world.Sphere{Center: sphere.Center.Scale(scale), Radius: sphere.Radius * scale}
	}
	return shape
}

// StandIn is a human's shape, for a body whose model has not arrived.
func StandIn() Shape {
	return Shape{
		Spheres: [2]world.Sphere{{Center: vec{Z: 0.475}, Radius: 0.48}, {Center: vec{Z: 1.35}, Radius: 0.48}},
		StepUp:  0.6, StepDown: 1.5,
	}
}

// check is written so that NaN fails every comparison.
func (s *Shape) check() error {
	feet, head := &s.Spheres[0], &s.Spheres[1]
	sound := feet.Radius >= minRadius && feet.Radius <= maxRadius && head.Radius >= 0 && head.Radius <= maxRadius &&
		feet.Center.LenSq()+head.Center.LenSq() <= maxSweep*maxSweep && abs(s.StepUp)+abs(s.StepDown) <= maxSweep
	if !sound {
		return fmt.Errorf("shape %v cannot be swept: its radius must be from %v to %v m, and the rest within %v m", *s, minRadius, maxRadius, maxSweep)
	}
	return nil
}
