package game

import "portalscope/net/msg"

// Protocol numbers in the type that messages and checkpoints hold them in.
const (
	peaceMode, meleeMode   = uint32(msg.ModePeace), uint32(msg.ModeMelee)
	missileMode, magicMode = uint32(msg.ModeMissile), uint32(msg.ModeMagic)

	slashing, piercing = uint32(msg.DamageSlash), uint32(msg.DamagePierce)
	bludgeoning, fire  = uint32(msg.DamageBludgeon), uint32(msg.DamageFire)

	meleeSlot, bowSlot, wandSlot = uint32(msg.SlotMelee), uint32(msg.SlotMissile), uint32(msg.SlotHeld)
	shieldSlot, ammoSlot         = uint32(msg.SlotShield), uint32(msg.SlotAmmo)
	weaponSlots                  = meleeSlot | bowSlot | wandSlot
)
