package msg

// Some stances of a fight.
const (
	HandStance   Command = 0x8000003C
	SwordStance  Command = 0x8000003E
	BowStance    Command = 0x8000003F
	ShieldStance Command = 0x80000040 // with a sword
	MagicStance  Command = 0x80000049
)

// Some motions that a server orders. The middle and the low form of a blow follow its high one.
const (
	MotionReload            Command = 0x40000016
	MotionEat               Command = 0x4000001A
	MotionDrink             Command = 0x4000001B
	MotionAimLevel          Command = 0x4000001E
	MotionCastBlast         Command = 0x4000002B
	MotionCastOnSelf        Command = 0x4000002D
	MotionFlinch            Command = 0x10000051
	MotionSanctuary         Command = 0x10000057 // at a lifestone
	MotionSlashHigh         Command = 0x1000005B
	MotionPunchHigh         Command = 0x10000062
	MotionLogOut            Command = 0x1000011E
	MotionHouseRecall       Command = 0x1000013A
	MotionLifestoneRecall   Command = 0x10000153
	MotionMarketplaceRecall Command = 0x10000166
	MotionHometownRecall    Command = 0x10000171
	MotionArenaRecall       Command = 0x10000172
)

// DamageType is that of a Blow or a WeaponProfile.
type DamageType uint32

// Some types of damage.
const (
	DamageSlash    DamageType = 0x1
	DamagePierce   DamageType = 0x2
	DamageBludgeon DamageType = 0x4
	DamageFire     DamageType = 0x10
)
