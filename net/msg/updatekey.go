package msg

// Keys of the properties that a server updates in play.
const (
	PropertyWieldedLocation = 10  // of Ints
	PropertyStackSize       = 12  // of Ints
	PropertyUsable          = 16  // of Ints
	PropertyUIEffects       = 18  // of Ints
	PropertyCoins           = 20  // of Ints
	PropertyVitaePool       = 129 // of Ints
	PropertyDeathLevel      = 139 // of Ints
	PropertyHeritage        = 188 // of Ints
	PropertyContainer       = 2   // of Objects
	PropertyWielder         = 3   // of Objects
	PropertyIcon            = 8   // of DataIDs
	PropertyIconOverlay     = 50  // of DataIDs
	PropertyIconUnderlay    = 52  // of DataIDs
)

// Some skills of fighting and magic.
const (
	SkillCreatureMagic  = 31
	SkillLifeMagic      = 33
	SkillWarMagic       = 34
	SkillHeavyWeapons   = 44
	SkillMissileWeapons = 47
)
