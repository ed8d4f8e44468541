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
