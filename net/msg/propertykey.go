package msg

// Some keys of Ints.
const (
	PropertyBurden          = 5
	PropertyWieldedLocation = 10
	PropertyStackSize       = 12
	PropertyUsable          = 16
	PropertyUIEffects       = 18
	PropertyValue           = 19
	PropertyCoins           = 20
	PropertyCredits         = 24 // skill credits still to spend
	PropertyLevel           = 25
	PropertyArmor           = 28
	PropertyBonded          = 33
	PropertyCombatMode      = 40
	PropertyDeaths          = 43
	PropertyMinLevel        = 86
	PropertyMaxLevel        = 87
	PropertyBoost           = 90 // of a vital, by food or a kit
	PropertyMaxStructure    = 91
	PropertyStructure       = 92 // the uses that are left
	PropertyWorkmanship     = 105
	PropertySpellcraft      = 106
	PropertyItemMana        = 107
	PropertyItemMaxMana     = 108
	PropertyDifficulty      = 109 // the Arcane Lore that it takes
	PropertyGender          = 113
	PropertyAttuned         = 114
	PropertyVitaePool       = 129
	PropertyDeathLevel      = 139
	PropertyHeritage        = 188

	// Each of these holds a Requirement. The next two keys hold its subject and its level.
	PropertyWield1 = 158
	PropertyWield2 = 270
	PropertyWield3 = 273
	PropertyWield4 = 276
)

// Some keys of the other tables.
const (
	PropertyLocked           = 3  // of Bools
	PropertyIcon             = 8  // of DataIDs
	PropertyIconOverlay      = 50 // of DataIDs
	PropertyIconUnderlay     = 52 // of DataIDs
	PropertyWeaponDefense    = 29 // of Floats
	PropertyTotalXP          = 1  // of Int64s
	PropertySpareXP          = 2  // of Int64s
	PropertyContainer        = 2  // of Objects
	PropertyWielder          = 3  // of Objects
	PropertyAttacker         = 11 // of Objects
	PropertyLastDeath        = 14 // of Positions: the last one outdoors
	PropertyName             = 1  // of Strings
	PropertyInscription      = 7  // of Strings
	PropertyScribe           = 8  // of Strings
	PropertyUse              = 14 // of Strings
	PropertyShortDescription = 15 // of Strings
	PropertyDescription      = 16 // of Strings
	PropertyDestination      = 38 // of Strings: a portal's
)

// Requirement is what must reach a level before an item can be wielded.
type Requirement int32

// Some requirements. A base figure is one without enchantments.
const (
	RequiresSkill         Requirement = 1
	RequiresBaseSkill     Requirement = 2
	RequiresAttribute     Requirement = 3
	RequiresBaseAttribute Requirement = 4
	RequiresLevel         Requirement = 7
)

// Female is a value of PropertyGender.
const Female = 2

// SpellOnItem marks a spell in an examination as cast on the item, and not by it.
const SpellOnItem = 0x80000000
