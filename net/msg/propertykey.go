package msg

// Keys of Ints that an examination shows.
const (
	PropertyBonded       = 33
	PropertyMinLevel     = 86
	PropertyMaxLevel     = 87
	PropertyBoost        = 90 // of a vital, by food or a kit
	PropertyMaxStructure = 91
	PropertyStructure    = 92 // the uses that are left
	PropertyWorkmanship  = 105
	PropertySpellcraft   = 106
	PropertyItemMana     = 107
	PropertyItemMaxMana  = 108
	PropertyDifficulty   = 109 // the Arcane Lore that it takes
	PropertyAttuned      = 114

	// Each of these holds a Requirement. The next two keys hold its subject and its level.
	PropertyWield1 = 158
	PropertyWield2 = 270
	PropertyWield3 = 273
	PropertyWield4 = 276
)

// Keys of the other tables.
const (
	PropertyInscription      = 7  // of Strings
	PropertyScribe           = 8  // of Strings
	PropertyUse              = 14 // of Strings
	PropertyShortDescription = 15 // of Strings
	PropertyDestination      = 38 // of Strings: a portal's
	PropertyLocked           = 3  // of Bools
	PropertyWeaponDefense    = 29 // of Floats
	PropertyAttacker         = 11 // of Objects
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
