package msg

import (
	"fmt"
	"strings"
)

// The item types of tools and of what they work on.
const (
	ItemJewelry   ItemType = 0x8
	ItemComponent ItemType = 0x1000 // of spells
	ItemWritable  ItemType = 0x2000
	ItemKey       ItemType = 0x4000
	ItemManaStone ItemType = 0x80000
	ItemSalvager  ItemType = 0x20000000 // an Ust
	ItemSalvage   ItemType = 0x40000000 // a bag of it
)

// The description flags of loot.
const (
	IsInscribable DescriptionFlags = 0x2
	IsBook        DescriptionFlags = 0x100
	IsRetained    DescriptionFlags = 0x1000000 // it cannot be sold, salvaged or drained
)

// Bits of Weenie.Usable that say where a target may be.
const (
	UsableOnSelf    = 0x020000
	UsableOnCarried = 0x080000
	UsableOnRemote  = 0x200000
)

// The types of line that come of making things.
const (
	ChatCraft     ChatType = 0x18
	ChatSalvaging ChatType = 0x19
)

// Some keys of Ints that loot has.
const (
	PropertyMaterial  = 131
	PropertySalvaged  = 170 // how many items a bag's workmanship is the sum of
	PropertyTinkers   = 171
	PropertyPages     = 174
	PropertyMaxPages  = 175
	PropertyCooldown  = 280 // the number that items which wait together share
	PropertyLuminance = 6   // of Int64s
	// PropertyMaxLuminance is of Int64s, and zero until the character may earn any.
	PropertyMaxLuminance = 7
	PropertyCooldownTime = 167 // of Floats, in seconds
	PropertyTinkerer     = 39  // of Strings
)

// CooldownSpell marks the spell of an enchantment that only times an item's next use. The rest of it is a Weenie's Cooldown.
const CooldownSpell = 0x8000

// ConfirmCraft asks whether to go on with a craft, given its chance.
const ConfirmCraft Confirmation = 5

// SkillSalvaging is that skill's number.
const SkillSalvaging = 40

// FullBag is how many units a bag of salvage holds.
const FullBag = 100

// Material is what loot is made of, as in Weenie.Material.
type Material uint32

// Some materials.
const (
	Iron  Material = 61
	Steel Material = 64
)

var materialNames = strings.Split("Ceramic,Porcelain,Cloth,Linen,Satin,Silk,Velvet,Wool,Gem,Agate,Amber,Amethyst,Aquamarine,Azurite,"+
	"Black Garnet,Black Opal,Bloodstone,Carnelian,Citrine,Diamond,Emerald,Fire Opal,Green Garnet,Green Jade,Hematite,Imperial Topaz,"+
	"Jet,Lapis Lazuli,Lavender Jade,Malachite,Moonstone,Onyx,Opal,Peridot,Red Garnet,Red Jade,Rose Quartz,Ruby,Sapphire,Smokey Quartz,"+
	"Sunstone,Tiger Eye,Tourmaline,Turquoise,White Jade,White Quartz,White Sapphire,Yellow Garnet,Yellow Topaz,Zircon,Ivory,Leather,"+
	"Armoredillo Hide,Gromnie Hide,Reed Shark Hide,Metal,Brass,Bronze,Copper,Gold,Iron,Pyreal,Silver,Steel,Stone,Alabaster,Granite,"+
	"Marble,Obsidian,Sandstone,Serpentine,Wood,Ebony,Mahogany,Oak,Pine,Teak", ",")

func (m Material) String() string {
	if m >= 1 && int(m) <= len(materialNames) {
		return materialNames[m-1]
	}
	return fmt.Sprint("material ", uint32(m))
}

// Bits of a SpellbookFilter. Each level's is twice that of the level before.
const (
	ShowCreatureMagic = 0x1
	ShowItemMagic     = 0x2
	ShowLifeMagic     = 0x4
	ShowWarMagic      = 0x8
	ShowFirstLevel    = 0x10
	ShowVoidMagic     = 0x2000
)

// The refusals of tools.
const (
	CraftUnmet         ErrorCode = 0x0437
	PeaceNeeded        ErrorCode = 0x043A
	QuestionWaiting    ErrorCode = 0x048F
	AlreadyUnlocked    ErrorCode = 0x04AF
	NoLock             ErrorCode = 0x04B0
	ShutItFirst        ErrorCode = 0x04B1
	WrongKey           ErrorCode = 0x04B2
	NotYourSalvageTool ErrorCode = 0x04BD
	NotYourItem        ErrorCode = 0x04BE
	SalvageInTrade     ErrorCode = 0x04C3
	ItemLacksMana      ErrorCode = 0x04C8
	CannotHeal         ErrorCode = 0x04FE
	AtFullHealth       ErrorCode = 0x04FF
	ChangedMind        ErrorCode = 0x0526
	NoSalvageTool      ErrorCode = 0x052A
)
