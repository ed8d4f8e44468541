package msg

import "portalscope/world"

// PhysicsState is an object's physics switches.
type PhysicsState uint32

// The physics switches.
const (
	StateStatic PhysicsState = 1 << iota
	_
	StateEthereal
	StateReportCollisions
	StateIgnoreCollisions
	StateNoDraw
	StateMissile
	StatePushable
	StateAlignPath
	StatePathClipped
	StateGravity
	StateLightingOn
	StateParticleEmitter
	_
	StateHidden
	StateScriptedCollision
	StateHasPhysicsBSP
	StateInelastic
	StateHasDefaultAnim
	StateHasDefaultScript
	StateCloaked
	StateReportAsEnvironment
	StateEdgeSlide
	StateSledding
	StateFrozen
)

// Bits of Physics.PhysicsFlags, for the fields where absent and zero differ.
const (
	HasFriction   = 0x100
	HasElasticity = 0x200
	HasPosition   = 0x8000
	HasMovement   = 0x10000
	HasPlacement  = 0x20000
)

// Sequences is an object's nine counters. Each orders one kind of update.
type Sequences struct {
	Position, Movement, State, Vector, Teleport, ServerControl, ForcePosition, Visual, Instance Seq
}

// Attachment is one end of a hold: the other object, and the parent's holding location.
type Attachment struct {
	GUID     world.ObjectID
	Location uint32
}

func attachment(c *codec, a *Attachment) {
	u32(c, &a.GUID)
	u32(c, &a.Location)
}

// Physics is an object's model, place and motion.
type Physics struct {
	PhysicsFlags uint32
	State        PhysicsState `json:"physics_state"`
	Movement     *Movement    // nil for what does not animate
	Autonomous   bool
	Placement    uint32         // sent only without a Movement
	Position     world.Position // zero when it is carried

	MotionTable, SoundTable, EffectTable, Setup DataID

	Parent   Attachment
	Children []Attachment

	Scale                              float32 // zero when absent, which means 1
	Friction, Elasticity, Translucency float32
	Velocity, Acceleration, Omega      world.Vec3
	DefaultScript                      uint32
	DefaultScriptIntensity             float32
	Sequences                          Sequences
}

func physics(c *codec, p *Physics) {
	g := flags(c, &p.PhysicsFlags)
	u32(c, &p.State)
	if g.has(HasMovement, p.Movement != nil) {
		embeddedMovement(c, p)
	} else {
		opt(g, HasPlacement, &p.Placement, u32)
	}
	opt(g, HasPosition, &p.Position, position)
	opt(g, 0x2, &p.MotionTable, u32)
	opt(g, 0x800, &p.SoundTable, u32)
	opt(g, 0x1000, &p.EffectTable, u32)
	opt(g, 0x1, &p.Setup, u32)
	opt(g, 0x20, &p.Parent, attachment)
	optList(g, 0x40, &p.Children, 8, attachment)
	opt(g, 0x80, &p.Scale, f32)
	opt(g, HasFriction, &p.Friction, f32)
	opt(g, HasElasticity, &p.Elasticity, f32)
	opt(g, 0x40000, &p.Translucency, f32)
	opt(g, 0x4, &p.Velocity, vec3)
	opt(g, 0x8, &p.Acceleration, vec3)
	opt(g, 0x10, &p.Omega, vec3)
	opt(g, 0x2000, &p.DefaultScript, u32)
	opt(g, 0x4000, &p.DefaultScriptIntensity, f32)
	s := &p.Sequences
	each(c, u16, &s.Position, &s.Movement, &s.State, &s.Vector, &s.Teleport, &s.ServerControl, &s.ForcePosition, &s.Visual, &s.Instance)
	c.align()
}

// embeddedMovement is a movement after its size in bytes, which may be zero.
func embeddedMovement(c *codec, p *Physics) {
	var size uint32
	u32(c, &size)
	start := c.offset()
	if size > 0 {
		p.Movement = new(Movement)
	}
	if p.Movement == nil {
		return
	}
	movement(c, p.Movement)
	if used := uint32(c.offset() - start); c.writing {
		le.PutUint32(c.buf[start-4:], used)
	} else if used != size {
		c.fail("a movement of %d bytes claims %d", used, size)
	}
	bool32(c, &p.Autonomous)
}
