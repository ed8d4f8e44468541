package dat

import "portalscope/world"

// Hook is something that happens at a frame of an animation or a moment of a script.
// Its Type says which of the other fields mean anything.
type Hook struct {
	Type      HookType
	Direction HookDirection

	Asset ID     // a wave, GfxObj, ParticleEmitter or PhysicsScript
	Part  int32  // -1 is the whole object
	Sound uint32 // a key of the object's sound table
	On    bool

	Start, End, Time float32 // a ramp, or with HookCallScript a delay

	Emitter uint32 // the name by which a later hook stops it
	Offset  world.Frame

	Probability, Priority, Volume float32

	Omega  world.Vec3
	Scroll UV
	Cone   AttackCone

	bytePart bool // see codeReplacePart
}

// AttackCone is the reach of a blow.
type AttackCone struct{ LeftX, LeftY, RightX, RightY, Radius, Height float32 }

// HookDirection says in which direction of play a hook fires.
type HookDirection int32

// The directions of play.
const (
	HookBackward HookDirection = -1
	HookBothWays HookDirection = 0
	HookForward  HookDirection = 1
)

// HookType says what a Hook does.
type HookType uint32

// The hook types, each with the fields that it uses.
const (
	HookNone                   HookType = iota
	HookSound                           // Asset
	HookSoundTable                      // Sound
	HookAttack                          // Part, Cone
	HookAnimationDone                   // nothing
	HookReplacePart                     // Part, Asset
	HookEthereal                        // On
	HookTransparentPart                 // Part, Start, End, Time
	HookLuminous                        // Start, End, Time
	HookLuminousPart                    // Part, Start, End, Time
	HookDiffuse                         // Start, End, Time
	HookDiffusePart                     // Part, Start, End, Time
	HookScale                           // End, Time
	HookCreateParticle                  // Asset, Part, Offset, Emitter
	HookDestroyParticle                 // Emitter
	HookStopParticle                    // Emitter
	HookNoDraw                          // On
	HookDefaultScript                   // nothing
	HookDefaultScriptPart               // Part
	HookCallScript                      // Asset, Time
	HookTransparent                     // Start, End, Time
	HookSoundTweaked                    // Asset, Probability, Priority, Volume
	HookSetOmega                        // Omega
	HookTextureVelocity                 // Scroll
	HookTextureVelocityPart             // Part, Scroll
	HookSetLight                        // On
	HookCreateBlockingParticle          // as HookCreateParticle
)

func (h *Hook) code(c *codec) {
	u32(c, &h.Type)
	u32(c, &h.Direction)
	switch h.Type {
	case HookNone, HookAnimationDone, HookDefaultScript:
	case HookSound:
		u32(c, &h.Asset)
	case HookSoundTable:
		u32(c, &h.Sound)
	case HookAttack:
		u32(c, &h.Part)
		c.floats(&h.Cone.LeftX, &h.Cone.LeftY, &h.Cone.RightX, &h.Cone.RightY, &h.Cone.Radius, &h.Cone.Height)
	case HookReplacePart:
		h.codeReplacePart(c)
	case HookEthereal, HookNoDraw, HookSetLight:
		c.bool(4, &h.On)
	case HookTransparentPart, HookLuminousPart, HookDiffusePart:
		u32(c, &h.Part)
		c.floats(&h.Start, &h.End, &h.Time)
	case HookTransparent, HookLuminous, HookDiffuse:
		c.floats(&h.Start, &h.End, &h.Time)
	case HookScale:
		c.floats(&h.End, &h.Time)
	case HookCreateParticle, HookCreateBlockingParticle:
		u32(c, &h.Asset)
		u32(c, &h.Part)
		c.frame(&h.Offset)
		u32(c, &h.Emitter)
	case HookDestroyParticle, HookStopParticle:
		u32(c, &h.Emitter)
	case HookDefaultScriptPart:
		u32(c, &h.Part)
	case HookCallScript:
		u32(c, &h.Asset)
		c.floats(&h.Time)
	case HookSoundTweaked:
		u32(c, &h.Asset)
		c.floats(&h.Probability, &h.Priority, &h.Volume) // ACE names the first two the other way round
	case HookSetOmega:
		c.vec(&h.Omega)
	case HookTextureVelocity:
		c.uv(&h.Scroll)
	case HookTextureVelocityPart:
		u32(c, &h.Part)
		c.uv(&h.Scroll)
	default:
		c.fail("unknown hook type %d", h.Type) // hooks have no length, so the rest is lost
	}
}

// codeReplacePart knows two layouts. The game stores the part in one byte, then the id,
// then padding. ACE and DatReaderWriter give the part two bytes and do not pad; their
// second byte is always 0, which in the game's files it is not.
func (h *Hook) codeReplacePart(c *codec) {
	if !c.writing {
		h.bytePart = c.left() > 1 && c.buf[c.pos+1] != 0
	}
	if part := c.number(1, int(h.Part)); !c.writing {
		h.Part = int32(part)
	}
	if !h.bytePart {
		c.number(1, 0)
	}
	c.packedID(firstGfxObj, &h.Asset)
	if h.bytePart {
		c.align()
	}
}
