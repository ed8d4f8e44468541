package msg

// SoundID is the Sound of a Sound message: a key of the object's sound table.
type SoundID uint32

// Some sounds.
const (
	SoundWound      SoundID = 0x0D
	SoundBowRelease SoundID = 0x2C
	SoundHit        SoundID = 0x30
	SoundEat        SoundID = 0x40
	SoundDrink      SoundID = 0x41
	SoundLifestone  SoundID = 0x51
	SoundRaise      SoundID = 0x8B // of an attribute, a vital or a skill
	SoundWield      SoundID = 0x8C
	SoundUnwield    SoundID = 0x8D
	SoundReceive    SoundID = 0x8E
	SoundPickUp     SoundID = 0x8F
	SoundDrop       SoundID = 0x90
	SoundExpire     SoundID = 0x96 // of a spell
)

// EffectID is the Script of a PlayEffect: a key of the object's effect table.
type EffectID uint32

// Some effects.
const (
	EffectLaunch   EffectID = 0x04
	EffectExplode  EffectID = 0x05
	EffectStrength EffectID = 0x06
	EffectHeal     EffectID = 0x1F
	EffectFizzle   EffectID = 0x51
	EffectDestroy  EffectID = 0x59
	EffectSplatter EffectID = 0x62
	EffectLevelUp  EffectID = 0x8A
)
