package game

// The keys of properties that only the sandbox needs.
const (
	propLocation, propCoins, propVitaePool, propDeathLevel, propHeritage = 10, 20, 129, 139, 188
	propContainer, propWielder, propAttacker                             = 2, 3, 11 // objects
)

// The game's numbers for sounds and effects.
const (
	soundWound, soundRelease, soundHit, soundEat, soundDrink = 0x0D, 0x2C, 0x30, 0x40, 0x41
	soundRaise, soundWield, soundUnwield, soundReceive       = 0x8B, 0x8C, 0x8D, 0x8E
	soundPickUp, soundDrop, soundExpire                      = 0x8F, 0x90, 0x96

	effectLaunch, effectExplode, effectStrength, effectHeal    = 0x04, 0x05, 0x06, 0x1F
	effectFizzle, effectDestroy, effectSplatter, effectLevelUp = 0x51, 0x59, 0x62, 0x8A
)
