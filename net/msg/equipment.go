package msg

// Slot is a set of places where things are worn or held, as in Weenie.ValidLocations.
type Slot uint32

// Some slots.
const (
	SlotHead       Slot = 0x1
	SlotChest      Slot = 0x2
	SlotAbdomen    Slot = 0x4
	SlotUpperArms  Slot = 0x8
	SlotUpperLegs  Slot = 0x40
	SlotLowerLegs  Slot = 0x80
	SlotFeet       Slot = 0x100
	SlotChestArmor Slot = 0x200
	SlotMelee      Slot = 0x100000
	SlotShield     Slot = 0x200000
	SlotMissile    Slot = 0x400000
	SlotAmmo       Slot = 0x800000
	SlotHeld       Slot = 0x1000000 // a wand
)

// Coverage is a Weenie's Priority: what a garment covers, and in which layer.
type Coverage uint32

// Some coverages.
const (
	CoversUnderLegs      Coverage = 0x6
	CoversUnderChest     Coverage = 0x8
	CoversUnderAbdomen   Coverage = 0x10
	CoversUnderUpperArms Coverage = 0x20
	CoversOuterChest     Coverage = 0x400
	CoversHead           Coverage = 0x4000
	CoversFeet           Coverage = 0x10000
)
