package msg

import "portalscope/world"

// ItemType is the broad class of an object, one bit each.
type ItemType uint32

// Some item types.
const (
	ItemMeleeWeapon   ItemType = 0x1
	ItemArmor         ItemType = 0x2
	ItemClothing      ItemType = 0x4
	ItemCreature      ItemType = 0x10
	ItemFood          ItemType = 0x20
	ItemMoney         ItemType = 0x40
	ItemMisc          ItemType = 0x80
	ItemMissileWeapon ItemType = 0x100
	ItemContainer     ItemType = 0x200
	ItemGem           ItemType = 0x800
	ItemCaster        ItemType = 0x8000
	ItemPortal        ItemType = 0x10000
	ItemNote          ItemType = 0x40000 // a promissory note
	ItemLifestone     ItemType = 0x10000000
	ItemGameBoard     ItemType = 0x80000000
)

// DescriptionFlags says what an object is to a player.
type DescriptionFlags uint32

// Some description flags.
const (
	IsOpenable     DescriptionFlags = 0x1
	IsStuck        DescriptionFlags = 0x4 // cannot be picked up
	IsPlayer       DescriptionFlags = 0x8
	IsAttackable   DescriptionFlags = 0x10
	IsPK           DescriptionFlags = 0x20 // a player killer
	IsUIHidden     DescriptionFlags = 0x80
	IsVendor       DescriptionFlags = 0x200
	IsDoor         DescriptionFlags = 0x1000
	IsCorpse       DescriptionFlags = 0x2000
	IsLifestone    DescriptionFlags = 0x4000
	IsFood         DescriptionFlags = 0x8000  // can be eaten or drunk
	IsHealer       DescriptionFlags = 0x10000 // a healing kit
	IsPortal       DescriptionFlags = 0x40000
	IsImpenetrable DescriptionFlags = 0x200000 // a player whom no other passes through
	PassesBarriers DescriptionFlags = 0x400000 // an administrator whom no house keeps out
	TakesPackSlot  DescriptionFlags = 0x800000
	IsPKLite       DescriptionFlags = 0x2000000
)

// Bits of Weenie.Usable.
const (
	UsableNo       = 0x1
	UsableCarried  = 0x08       // from a pack
	UsableViewed   = 0x10       // in an open container
	UsableRemote   = 0x20       // where it stands, from within its use radius
	UsableOnTarget = 0xFFFF0000 // where its target may be
)

// HasUseRadius is the bit of Weenie.WeenieFlags that tells a radius of zero from none.
const HasUseRadius = 0x20

// Weenie is an object's part in the game: its name, class and uses.
type Weenie struct {
	WeenieFlags, WeenieFlags2 uint32

	Name             string
	WCID             uint32 // the class
	Icon             DataID
	ItemType         ItemType
	DescriptionFlags DescriptionFlags

	PluralName                      string
	ItemCapacity, ContainerCapacity uint8
	AmmoType                        uint16
	Value                           int32
	Usable                          uint32
	UseRadius                       float32
	TargetType                      ItemType
	UIEffects                       uint32
	CombatUse                       uint8
	Structure, MaxStructure         uint16
	StackSize, MaxStackSize         uint16
	Container, Wielder              world.ObjectID
	ValidLocations, WieldedLocation uint32
	Priority                        uint32
	RadarColor, RadarBehavior       uint8
	Script                          uint16
	Workmanship                     float32
	Burden, Spell                   uint16
	HouseOwner                      world.ObjectID
	Restrictions                    *Restrictions
	HookItemTypes                   ItemType
	Monarch                         world.ObjectID
	HookType                        uint16
	IconOverlay, IconUnderlay       DataID
	Material                        uint32
	Cooldown                        uint32
	CooldownDuration                float64
	PetOwner                        world.ObjectID
}

func weenie(c *codec, w *Weenie) {
	g := flags(c, &w.WeenieFlags)
	text(c, &w.Name)
	packed(c, &w.WCID)
	icon(c, &w.Icon)
	u32(c, &w.ItemType)
	description := flags(c, &w.DescriptionFlags)
	c.align()
	second := gate{c: c}
	if description.has(0x04000000, w.IconUnderlay != 0 || w.Cooldown != 0 || w.CooldownDuration != 0 || w.PetOwner != 0) {
		second = flags(c, &w.WeenieFlags2)
	}
	opt(g, 0x1, &w.PluralName, text)
	opt(g, 0x2, &w.ItemCapacity, u8)
	opt(g, 0x4, &w.ContainerCapacity, u8)
	opt(g, 0x100, &w.AmmoType, u16)
	opt(g, 0x8, &w.Value, u32)
	opt(g, 0x10, &w.Usable, u32)
	opt(g, HasUseRadius, &w.UseRadius, f32)
	opt(g, 0x80000, &w.TargetType, u32)
	opt(g, 0x80, &w.UIEffects, u32)
	opt(g, 0x200, &w.CombatUse, u8)
	opt(g, 0x400, &w.Structure, u16)
	opt(g, 0x800, &w.MaxStructure, u16)
	opt(g, 0x1000, &w.StackSize, u16)
	opt(g, 0x2000, &w.MaxStackSize, u16)
	opt(g, 0x4000, &w.Container, u32)
	opt(g, 0x8000, &w.Wielder, u32)
	opt(g, 0x10000, &w.ValidLocations, u32)
	opt(g, 0x20000, &w.WieldedLocation, u32)
	opt(g, 0x40000, &w.Priority, u32)
	opt(g, 0x100000, &w.RadarColor, u8)
	opt(g, 0x800000, &w.RadarBehavior, u8)
	opt(g, 0x8000000, &w.Script, u16)
	opt(g, 0x1000000, &w.Workmanship, f32)
	opt(g, 0x200000, &w.Burden, u16)
	opt(g, 0x400000, &w.Spell, u16)
	opt(g, 0x2000000, &w.HouseOwner, u32)
	optPointer(g, 0x4000000, &w.Restrictions, declared)
	opt(g, 0x20000000, &w.HookItemTypes, u32)
	opt(g, 0x40, &w.Monarch, u32)
	opt(g, 0x10000000, &w.HookType, u16)
	opt(g, 0x40000000, &w.IconOverlay, icon)
	opt(second, 0x1, &w.IconUnderlay, icon)
	opt(g, 0x80000000, &w.Material, u32)
	opt(second, 0x2, &w.Cooldown, u32)
	opt(second, 0x4, &w.CooldownDuration, f64)
	opt(second, 0x8, &w.PetOwner, u32)
	c.align()
}

// Restrictions says who may enter a house.
type Restrictions struct {
	Version uint32 // 0x10000002 on every known server; below 0x10000 it is the oldest form's Open
	Open    uint32
	Monarch world.ObjectID
	Guests  Table[uint32] // by player id; 1 also opens the storage
}

func (r *Restrictions) move(c *codec) {
	u32(c, &r.Version)
	if r.Version>>16 != 0 {
		u32(c, &r.Open)
		u32(c, &r.Monarch)
	}
	table(c, &r.Guests, u32)
}
