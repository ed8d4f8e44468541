package entity

import (
	"cmp"
	"time"

	"portalscope/net/msg"
	"portalscope/net/rulebook"
	"portalscope/physics"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/entity/internal/motion"
	"portalscope/world/land"
)

// maxScale bounds an object's size, as a multiple of its model's.
const maxScale = 100

// Object is one thing that the server has created. Its slices are never written to, so
// assignment copies it.
type Object struct {
	// What every frame reads of every object comes first, so that it shares cache lines.
	ID        world.ObjectID
	State     msg.PhysicsState
	Parent    msg.Attachment // who holds it in view, and where
	Container world.ObjectID // who has it out of view
	Misplaced bool           // it has no position because its create had an impossible one
	Body      physics.Body   // its cell is zero while it is carried
	Motion    Motion

	Name   string
	Class  uint32
	Type   msg.ItemType
	Flags  msg.DescriptionFlags
	Usable uint32 // as in msg.Weenie
	// Weenie is the whole description. It is replaced, and never written to.
	Weenie *msg.Weenie

	Setup, MotionTable, EffectTable dat.ID // zero tables are the Setup's own
	SoundTable                      dat.ID
	Look                            land.Look
	Placement                       dat.PlacementKey // its pose when no animation plays
	Scale, Translucency             float32
	Effects                         []Effect
	Showing                         Showing

	Seq     msg.Sequences
	Updated time.Duration // when the server last spoke of it
	Expires time.Duration // when it is dropped; zero while the server counts it as visible
	Watch   rulebook.Watch
	Unsure  world.CellID // of the player, from which the server may see it; a room that would tell is not loaded
	// Reprieved is when it last came into sight as its time ran out, or may have unnoticed. The server may have forgotten it.
	Reprieved time.Duration
}

// Motion is an object's movement between the server's updates.
type Motion struct {
	Intent     motion.Intent
	Animator   motion.Animator
	Animated   dat.ID  // the motion table, or the Setup with a default animation, that Animator plays from
	LastAction msg.Seq // the stamp of the newest action played
	Acted      bool    // whether there has been one
	Order      Order
	Aim        float32    // degrees still to turn, clockwise, for an order or a goal
	Spin       world.Vec3 // radians a second

	// The body is swept once a tick, and drawn between its last two places.
	Tick, Clock time.Duration // the length of this tick, and how much of it is over
	Stride      world.Vec3    // root motion gathered for the next sweep
	Lag         world.Vec3    // from the body back to where the tick began
	Footing     Footing
	Listed      world.Quat // its rotation in the scene, which is brought up to date once a tick

	// A server's position moves the body at once. The difference stays in the picture and fades.
	Slip  world.Vec3
	Twist float32 // degrees

	Unsupported bool // the server has put it down, and whether anything is under it is still to be seen
	Solidifying bool // a hook made it solid, but the player is still in the way
}

// Position is where the body is. Its cell is zero while the object is carried.
func (o *Object) Position() world.Position { return o.Body.Position }

// Drawn is where the object is shown, which moves smoothly at any display rate.
// The cell is the body's, and the point may lie a little outside it.
func (o *Object) Drawn() world.Position {
	p, m := o.Body.Position, &o.Motion
	p.Origin = p.Origin.Add(m.Slip)
	if m.Tick > 0 {
		p.Origin = p.Origin.Add(m.Lag.Scale(1 - float32(m.Clock)/float32(m.Tick)))
	}
	if m.Twist != 0 {
		p.Rot = world.Facing(m.Twist).Mul(p.Rot)
	}
	return p
}

// IsPortal reports whether walking into the object asks for a teleport.
func (o *Object) IsPortal() bool { return o.Type&msg.ItemPortal != 0 || o.Flags&msg.IsPortal != 0 }

func (o *Object) inWorld() bool { return o.Body.Position.Cell != 0 }

func (o *Object) has(bits msg.PhysicsState) bool { return o.State&bits != 0 }

func (o *Object) hidden() bool { return o.has(msg.StateHidden | msg.StateNoDraw) }

func (o *Object) set(bits msg.PhysicsState, on bool) {
	o.State &^= bits
	if on {
		o.State |= bits
	}
}

// actor is an object with what is derived from it.
type actor struct {
	model    *land.Model   // nil until it arrives, or if it is missing
	table    *motion.Table // likewise
	waiting  bool          // for some asset
	loaded   bool          // whether its cell is
	lively   bool          // false only if a step would change nothing
	inScene  bool
	scripted bool // its model has a script of its own
	Object

	effects    *dat.PhysicsScriptTable
	listedPose []world.Frame // as the scene has it, if its parts are solid
}

// describe takes all that a create says about what the object is.
func (o *Object) describe(d *msg.Object) {
	o.Name, o.Class, o.Type, o.Flags, o.Usable = d.Name, d.WCID, d.ItemType, d.DescriptionFlags, d.Usable
	o.Setup, o.MotionTable, o.EffectTable = dat.ID(d.Setup), dat.ID(d.MotionTable), dat.ID(d.EffectTable)
	o.Weenie, o.SoundTable = new(d.Weenie), dat.ID(d.SoundTable)
	o.Look, o.Placement = lookOf(d.Appearance), dat.PlacementKey(d.Placement)
	o.State, o.Parent, o.Container = d.State, d.Parent, max(d.Container, d.Wielder)
	o.Showing.OwnEffect = Effect{Key: d.DefaultScript, Intensity: motion.Limit(d.DefaultScriptIntensity)}
	o.Scale, o.Translucency = 1, 0
	if d.Scale > 0 {
		o.Scale = min(d.Scale, maxScale)
	}
	if d.Translucency > 0 {
		o.Translucency = min(d.Translucency, 1)
	}
}

func lookOf(a msg.Appearance) land.Look {
	const colours = 8 // in one unit of the wire's ranges
	look := land.Look{Palette: dat.ID(a.Palette)}
	for _, s := range a.Subpalettes {
		length := cmp.Or(int(s.Length), 256)
		look.SubPalettes = append(look.SubPalettes,
			land.SubPalette{Palette: dat.ID(s.ID), Offset: int(s.Offset) * colours, Length: length * colours})
	}
	for _, s := range a.Textures {
		look.Textures = append(look.Textures, land.TextureSwap{Part: int(s.Part), Old: dat.ID(s.Old), New: dat.ID(s.New)})
	}
	for _, s := range a.Parts {
		look.Parts = append(look.Parts, land.PartSwap{Part: int(s.Part), GfxObj: dat.ID(s.Model)})
	}
	return look
}

// Dead reports whether the object is falling dead, or lies so.
func (o *Object) Dead() bool { return o.Motion.Intent.Forward == motion.Dead }
