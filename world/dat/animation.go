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
	AnimHasHooks      AnimationFlags = 0x2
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
