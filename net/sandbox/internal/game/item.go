package game

import (
	"cmp"
	"fmt"
	"slices"

	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/kit/slice"
	"portalscope/world/land"
	"portalscope/world/spawn"
)

// Item is a stack of something, wherever it is.
type Item struct {
	ID        world.ObjectID
	Class     int // among the content's items
	Count     int
	Container world.ObjectID // a character, a pack or a corpse; zero when worn or on the ground
	Worn      uint32         // where
	Moves     msg.Seq        // its position sequence
	Stamps    [4]uint8       // the next sequences of its container, wielder, location and size
	Own       Particulars
}

// Particulars is how one item differs from a new one of its class. Its slices are replaced, and never written to.
type Particulars struct {
	Used, Drained int   // of its uses, and of its mana
	Updates       uint8 // of those, as their messages count them
	Charge        int   // the mana in a stone
	Tinkers       int
	Tinkerer      string
	Bag           Bag
	Inscription   string
	Scribe        string
	Written       bool // Pages has taken the place of the class's text
	Pages         []msg.Page
}

const (
	mainPackSize, packSlots, packSize = 102, 7, 24

	shirtSlots   = msg.SlotChest | msg.SlotAbdomen | msg.SlotUpperArms
	trouserSlots = msg.SlotAbdomen | msg.SlotUpperLegs | msg.SlotLowerLegs

	// firstWareID numbers what vendors show, one for each class.
	firstWareID = 0x7F000000
)

// itemTraits gives each type the values that ACE sends for such an item.
var itemTraits = map[spawn.ItemType]struct {
	itemType        msg.ItemType
	location        msg.Slot
	priority        msg.Coverage
	combatUse       uint8
	hold, placement uint32 // the wielder's holding location, and the item's pose there
}{
	spawn.Melee:    {msg.ItemMeleeWeapon, msg.SlotMelee, 0, 1, 1, 1},
	spawn.Bow:      {msg.ItemMissileWeapon, msg.SlotMissile, 0, 2, 2, 3},
	spawn.Arrow:    {msg.ItemMissileWeapon, msg.SlotAmmo, 0, 3, 0, 0},
	spawn.Wand:     {msg.ItemCaster, msg.SlotHeld, 0, 0, 1, 1},
	spawn.Shield:   {msg.ItemArmor, msg.SlotShield, 0, 4, 3, 6},
	spawn.Armor:    {msg.ItemArmor, msg.SlotChestArmor, msg.CoversOuterChest, 0, 0, 0},
	spawn.Hat:      {msg.ItemClothing, msg.SlotHead, msg.CoversHead, 0, 0, 0},
	spawn.Shirt:    {msg.ItemClothing, shirtSlots, msg.CoversUnderChest | msg.CoversUnderUpperArms, 0, 0, 0},
	spawn.Trousers: {msg.ItemClothing, trouserSlots, msg.CoversUnderAbdomen | msg.CoversUnderLegs, 0, 0, 0},
	spawn.Shoes:    {msg.ItemClothing, msg.SlotFeet, msg.CoversFeet, 0, 0, 0},
	spawn.Food:     {itemType: msg.ItemFood},
	spawn.Potion:   {itemType: msg.ItemFood},
	spawn.Coin:     {itemType: msg.ItemMoney},
	spawn.Pack:     {itemType: msg.ItemContainer},
	spawn.Gem:      {itemType: msg.ItemGem},
	spawn.Misc:     {itemType: msg.ItemMisc},

	spawn.Salvager:  {itemType: msg.ItemSalvager},
	spawn.Salvage:   {itemType: msg.ItemSalvage},
	spawn.Key:       {itemType: msg.ItemKey},
	spawn.Kit:       {itemType: msg.ItemMisc},
	spawn.ManaStone: {itemType: msg.ItemManaStone},
	spawn.Book:      {itemType: msg.ItemWritable},
	spawn.Component: {itemType: msg.ItemComponent},
}

// class is the part of an item that never changes.
type class struct {
	*template
	item spawn.ItemClass
}

func newClass(lib *land.Library, index int, item spawn.ItemClass) *class {
	const firstClass, arrows = 90_000, 1
	item.MaxStack = max(item.MaxStack, 1)
	c := &class{newTemplate(lib, spawn.Object{Name: item.Name, Kind: spawn.Item, Model: item.Model}), item}
	d, traits := &c.description, itemTraits[item.Type]
	d.WCID, d.PluralName, d.ItemType = cmp.Or(item.Class, uint32(firstClass+index)), item.Plural, traits.itemType
	d.ValidLocations, d.Priority, d.CombatUse = uint32(traits.location), uint32(traits.priority), traits.combatUse
	d.DescriptionFlags, d.Placement = msg.IsAttackable, restingPlacement
	switch item.Type {
	case spawn.Coin:
		d.WCID = msg.CoinClass // clients know money by it
	case spawn.Food, spawn.Potion:
		d.Usable, d.DescriptionFlags = msg.UsableCarried, d.DescriptionFlags|msg.IsFood
	case spawn.Pack:
		d.ItemCapacity, d.DescriptionFlags = packSize, d.DescriptionFlags|msg.IsOpenable|msg.TakesPackSlot
	case spawn.Bow, spawn.Arrow:
		d.AmmoType = arrows
	}
	c.describeUses(index)
	return c
}

// describeUses gives loot and tools what tells a client how to use them.
func (c *class) describeUses(index int) {
	const gear = msg.ItemMeleeWeapon | msg.ItemMissileWeapon | msg.ItemCaster | msg.ItemArmor | msg.ItemClothing
	d := &c.description
	aim := func(where uint32, at msg.ItemType) { d.Usable, d.TargetType = msg.UsableCarried|where, at }
	switch {
	case c.is(spawn.Salvager):
		d.Usable = msg.UsableCarried
	case c.is(spawn.Book):
		d.Usable, d.DescriptionFlags = msg.UsableCarried, d.DescriptionFlags|msg.IsBook
	case c.is(spawn.Key):
		aim(msg.UsableOnRemote, msg.ItemMisc|msg.ItemContainer)
	case c.is(spawn.Kit):
		aim(msg.UsableOnRemote|msg.UsableOnSelf, msg.ItemCreature)
		d.DescriptionFlags |= msg.IsHealer
	case c.is(spawn.ManaStone):
		aim(msg.UsableOnCarried|msg.UsableOnSelf, gear|msg.ItemCreature)
	case c.is(spawn.Salvage):
		aim(msg.UsableOnCarried, gear)
	case c.item.Makes != "":
		aim(msg.UsableOnCarried, gear|msg.ItemFood|msg.ItemMisc|msg.ItemGem|msg.ItemComponent)
	}
	if c.item.MaxStack == 1 && (c.item.Workmanship > 0 && !c.is(spawn.Salvage) || c.is(spawn.Book)) {
		d.DescriptionFlags |= msg.IsInscribable
	}
	if c.item.Mana > 0 {
		d.UIEffects = uint32(msg.IconMagical)
	}
	if c.item.Cooldown > 0 {
		d.Cooldown, d.CooldownDuration = uint32(index+1), float64(c.item.Cooldown)
	}
	d.Material, d.Workmanship = c.item.Material, float32(c.item.Workmanship)
	d.Structure, d.MaxStructure = uint16(c.item.Uses), uint16(c.item.Uses)
}

// describeOne is a stack as it now is.
func (c *class) describeOne(item Item) msg.Weenie {
	w := c.weenie(item.Count)
	w.Structure -= uint16(item.Own.Used)
	if item.Own.Charge > 0 {
		w.UIEffects = uint32(msg.IconMagical)
	}
	if c.is(spawn.Salvage) {
		c.bag(item).describe(&w)
	}
	return w
}

func (c *class) is(types ...spawn.ItemType) bool { return slices.Contains(types, c.item.Type) }

func (c *class) handy() bool {
	return c.is(spawn.Melee, spawn.Bow, spawn.Wand, spawn.Food, spawn.Potion)
}

// slot is 1 for a pack and 0 for a plain item, as messages have it.
func (c *class) slot() uint32 {
	if c.is(spawn.Pack) {
		return 1
	}
	return 0
}

func (c *class) some(count int) string {
	if count == 1 {
		return c.Name
	}
	return fmt.Sprint(count, " ", cmp.Or(c.item.Plural, c.Name+"s"))
}

func (c *class) weenie(count int) msg.Weenie {
	w := c.description.Weenie
	w.Value, w.Burden = clamp32(c.item.Value*count), uint16(min(c.item.Burden*count, 0xFFFF))
	if c.item.MaxStack > 1 {
		w.StackSize, w.MaxStackSize = uint16(count), uint16(c.item.MaxStack)
	}
	return w
}

func (item *Item) update() uint8 {
	item.Own.Updates++
	return item.Own.Updates - 1
}

func indexOf(items []Item, id world.ObjectID) int {
	return slices.IndexFunc(items, func(item Item) bool { return item.ID == id })
}

// contentsOf copies the items that are in a pack.
func contentsOf(items []Item, pack world.ObjectID) []Item {
	return slices.DeleteFunc(slices.Clone(items), func(item Item) bool { return item.Container != pack })
}

// item finds something that the character has. The pointer lasts until the next is added or removed.
func (c *Character) item(id world.ObjectID) *Item {
	return slice.Pointer(c.Items, func(item Item) bool { return item.ID == id })
}

func (c *Character) wearing(slots uint32) *Item {
	return slice.Pointer(c.Items, func(item Item) bool { return item.Worn&slots != 0 })
}
