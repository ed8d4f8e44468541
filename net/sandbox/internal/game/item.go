package game

import (
	"cmp"
	"fmt"
	"slices"

	"portalscope/net/msg"
	"portalscope/world"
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
}

// Where things are worn or held.
const (
	meleeSlot, shieldSlot, bowSlot, ammoSlot, wandSlot = 0x100000, 0x200000, 0x400000, 0x800000, 0x1000000

	weaponSlots = meleeSlot | bowSlot | wandSlot
)

const (
	mainPackSize, packSlots, packSize = 102, 7, 24

	usableCarried, usableOpened                      = 0x08, 0x30
	isFood                      msg.DescriptionFlags = 0x8000

	// firstWareID numbers what vendors show, one for each class.
	firstWareID = 0x7F000000
)

// itemTraits gives each type the values that ACE sends for such an item.
var itemTraits = map[spawn.ItemType]struct {
	itemType           msg.ItemType
	location, priority uint32
	combatUse          uint8
	hold, placement    uint32 // the wielder's holding location, and the item's pose there
}{
	spawn.Melee:    {0x1, meleeSlot, 0, 1, 1, 1},
	spawn.Bow:      {0x100, bowSlot, 0, 2, 2, 3},
	spawn.Arrow:    {0x100, ammoSlot, 0, 3, 0, 0},
	spawn.Wand:     {0x8000, wandSlot, 0, 0, 1, 1},
	spawn.Shield:   {0x2, shieldSlot, 0, 4, 3, 6},
	spawn.Armor:    {itemType: 0x2, location: 0x200, priority: 0x400},
	spawn.Hat:      {itemType: 0x4, location: 0x1, priority: 0x4000},
	spawn.Shirt:    {itemType: 0x4, location: 0xE, priority: 0x28},
	spawn.Trousers: {itemType: 0x4, location: 0xC4, priority: 0x16},
	spawn.Shoes:    {itemType: 0x4, location: 0x100, priority: 0x10000},
	spawn.Food:     {itemType: 0x20},
	spawn.Potion:   {itemType: 0x20},
	spawn.Coin:     {itemType: 0x40},
	spawn.Pack:     {itemType: msg.ItemContainer},
	spawn.Gem:      {itemType: 0x800},
	spawn.Misc:     {itemType: msg.ItemMisc},
}

// class is the part of an item that never changes.
type class struct {
	*template
	item spawn.ItemClass
}

func newClass(lib *land.Library, index int, item spawn.ItemClass) *class {
	const firstClass, coinClass, arrows = 90_000, 273, 1
	item.MaxStack = max(item.MaxStack, 1)
	c := &class{newTemplate(lib, spawn.Object{Name: item.Name, Kind: spawn.Item, Model: item.Model}), item}
	d, traits := &c.description, itemTraits[item.Type]
	d.WCID, d.PluralName, d.ItemType = cmp.Or(item.Class, uint32(firstClass+index)), item.Plural, traits.itemType
	d.ValidLocations, d.Priority, d.CombatUse = traits.location, traits.priority, traits.combatUse
	d.DescriptionFlags, d.Placement = msg.IsAttackable, restingPlacement
	switch item.Type {
	case spawn.Coin:
		d.WCID = coinClass // clients know money by it
	case spawn.Food, spawn.Potion:
		d.Usable, d.DescriptionFlags = usableCarried, d.DescriptionFlags|isFood
	case spawn.Pack:
		d.ItemCapacity, d.DescriptionFlags = packSize, d.DescriptionFlags|msg.IsOpenable|msg.TakesPackSlot
	case spawn.Bow, spawn.Arrow:
		d.AmmoType = arrows
	}
	return c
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

func (g *Game) class(item Item) *class { return g.classes[item.Class] }

func (g *Game) newID() world.ObjectID {
	g.state.Made++
	return world.ObjectID(firstMadeID + g.state.Made)
}

func (g *Game) newItem(class, count int) Item { return Item{ID: g.newID(), Class: class, Count: count} }

func (g *Game) newItems(stacks []spawn.Stack) (items []Item) {
	for _, s := range stacks {
		if class := g.content.ItemIndex(s.Item); class >= 0 {
			items = append(items, g.newItem(class, max(s.Count, 1)))
		}
	}
	return items
}

// describeItem is for an item that is in a container, or worn by its owner.
func (g *Game) describeItem(item Item, owner world.ObjectID) *msg.ObjectCreate {
	c := g.class(item)
	m := &msg.ObjectCreate{Object: c.description}
	m.GUID, m.Weenie, m.Sequences.Position = item.ID, c.weenie(item.Count), item.Moves
	if m.Container = item.Container; item.Worn != 0 {
		m.Wielder, m.WieldedLocation = owner, item.Worn
		if traits := itemTraits[c.item.Type]; traits.hold != 0 {
			m.Parent, m.Placement = msg.Attachment{GUID: owner, Location: traits.hold}, traits.placement
		}
	}
	return m
}

// held reports whether others see an item in its owner's hands.
func (g *Game) held(item Item) bool {
	return item.Worn != 0 && itemTraits[g.class(item).item.Type].hold != 0
}

func (g *Game) listing(items []Item, container world.ObjectID) (list []msg.Content) {
	for _, item := range items {
		if item.Container == container {
			list = append(list, msg.Content{GUID: item.ID, Slot: g.class(item).slot()})
		}
	}
	return list
}

func indexOf(items []Item, id world.ObjectID) int {
	return slices.IndexFunc(items, func(item Item) bool { return item.ID == id })
}

// item finds something that the character has. The pointer lasts until the next is added or removed.
func (c *Character) item(id world.ObjectID) *Item {
	if i := indexOf(c.Items, id); i >= 0 {
		return &c.Items[i]
	}
	return nil
}

func (c *Character) wearing(slots uint32) *Item {
	if i := slices.IndexFunc(c.Items, func(item Item) bool { return item.Worn&slots != 0 }); i >= 0 {
		return &c.Items[i]
	}
	return nil
}

// inTheWay reports whether something worn keeps an item from being worn too.
func (g *Game) inTheWay(c *Character, item Item) bool {
	wanted := &g.class(item).description
	return slices.ContainsFunc(c.Items, func(worn Item) bool {
		both := worn.Worn | wanted.ValidLocations
		switch {
		case worn.Worn == 0:
			return false
		case wanted.Priority != 0:
			return g.class(worn).description.Priority&wanted.Priority != 0
		}
		return both == worn.Worn || both&^weaponSlots == 0 || both == shieldSlot|bowSlot || both == shieldSlot|wandSlot
	})
}

// dressed is a character's model with what it wears, armour over clothes.
func (g *Game) dressed(c *Character) spawn.Model {
	m := c.Model
	layered := slices.SortedStableFunc(slices.Values(c.Items), func(a, b Item) int { return cmp.Compare(a.Worn, b.Worn) })
	for _, item := range layered {
		if worn := g.class(item).item.Worn; item.Worn != 0 {
			m.Look = spawn.Look{
				Palette: cmp.Or(m.Look.Palette, worn.Palette), SubPalettes: slices.Concat(m.Look.SubPalettes, worn.SubPalettes),
				Textures: slices.Concat(m.Look.Textures, worn.Textures), Parts: slices.Concat(m.Look.Parts, worn.Parts),
			}
		}
	}
	return m
}
