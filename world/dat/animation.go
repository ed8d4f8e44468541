package dat

import "portalscope/world"

// Animation is a run of poses. Its rate comes from the MotionTable that names it.
type Animation struct {
	ID         ID
	Flags      AnimationFlags
	NumParts   uint32        // taken from the first frame when writing
	RootMotion []world.Frame // how far the object itself moves in each frame, or nil
	Frames     []Pose
}

// AnimationFlags say what an Animation has.
type AnimationFlags uint32

// The flags of an Animation.
const (
	AnimHasRootMotion AnimationFlags = 0x1
	AnimHasHooks      AnimationFlags = 0x2 // a hint that nothing relies on
)

// Pose places every part in the object's space (not in its parent part's).
type Pose struct {
	Parts []world.Frame
	Hooks []Hook
}

// MotionTable maps a stance and a command to the animations that show it.
type MotionTable struct {
	ID            ID
	DefaultStyle  uint32
	StyleDefaults []StyleDefault
	Cycles        []Motion // keyed by MotionKey(style, command)
	Modifiers     []Motion // keyed likewise
	Links         []MotionLinks
}

// MotionKey joins a style and a command as the tables do.
func MotionKey(style, command uint32) uint32 { return style<<16 | command&0xFFFFFF }

// StyleDefault names the command that a style rests in.
type StyleDefault struct{ Style, Command uint32 }

// MotionLinks holds the transitions out of one state.
type MotionLinks struct {
	From uint32   // MotionKey(style, command)
	To   []Motion // keyed by the whole command
}

// Motion is a series of clips and the movement that goes with them.
type Motion struct {
	Key      uint32
	Bits     uint8 // 1: clears the modifiers; 2: only from the style's default command
	Flags    MotionFlags
	Clips    []Clip
	Velocity world.Vec3
	Omega    world.Vec3 // radians a second
}

// MotionFlags say what a Motion has.
type MotionFlags uint8

// The flags of a Motion.
const (
	MotionHasVelocity MotionFlags = 0x1
	MotionHasOmega    MotionFlags = 0x2
)

// Clip plays part of an Animation.
type Clip struct {
	Animation ID
	Low, High int32   // frames; a High of -1 is the last one
	Rate      float32 // frames a second; negative plays backwards and 0 holds
}

func (a *Animation) code(c *codec) {
	ownID(c, &a.ID)
	has := flags(c, &a.Flags, when(len(a.RootMotion) > 0, AnimHasRootMotion))
	parts := int(a.NumParts)
	if len(a.Frames) > 0 {
		parts = len(a.Frames[0].Parts)
	}
	if parts = c.number(4, parts); !c.writing {
		a.NumParts = uint32(parts)
	}
	frames := c.number(4, len(a.Frames))
	if has&AnimHasRootMotion != 0 {
		c.frames(&a.RootMotion, frames)
	}
	items(c, &a.Frames, frames, 4, func(p *Pose, c *codec) { p.code(c, parts) })
}

func (p *Pose) code(c *codec, parts int) {
	c.frames(&p.Parts, parts)
	list(c, 4, &p.Hooks, 8, (*Hook).code)
}

func (m *Motion) code(c *codec) {
	u32(c, &m.Key)
	clips := c.number(1, len(m.Clips))
	u8(c, &m.Bits)
	has := flags(c, &m.Flags, when(m.Velocity != world.Vec3{}, MotionHasVelocity)|when(m.Omega != world.Vec3{}, MotionHasOmega))
	c.align()
	bulk(c, sized(c, &m.Clips, clips, 16), 4)
	if has&MotionHasVelocity != 0 {
		c.vec(&m.Velocity)
	}
	if has&MotionHasOmega != 0 {
		c.vec(&m.Omega)
	}
}
