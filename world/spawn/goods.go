package spawn

import (
	"slices"
	"strings"

	"portalscope/world/dat"
)

// ItemType says what an item is for, and where it is worn.
type ItemType string

// The types of item.
const (
	Melee    ItemType = "melee"
	Bow      ItemType = "bow"
	Arrow    ItemType = "arrow"
	Wand     ItemType = "wand"
	Shield   ItemType = "shield"
	Armor    ItemType = "armor"
	Hat      ItemType = "hat"
	Shirt    ItemType = "shirt"
	Trousers ItemType = "trousers"
	Shoes    ItemType = "shoes"
	Food     ItemType = "food"   // restores stamina
	Potion   ItemType = "potion" // restores health
	Coin     ItemType = "coin"
	Pack     ItemType = "pack"
	Gem      ItemType = "gem"
	Misc     ItemType = "misc"

	Salvager  ItemType = "salvager"
	Salvage   ItemType = "salvage" // a full bag
	Key       ItemType = "key"
	Kit       ItemType = "kit" // heals a player
	ManaStone ItemType = "mana_stone"
	Book      ItemType = "book"
	Component ItemType = "component"
)

var (
	wearable  = []ItemType{Melee, Bow, Arrow, Wand, Shield, Armor, Hat, Shirt, Trousers, Shoes}
	itemTypes = slices.Concat(wearable, []ItemType{Food, Potion, Coin, Pack, Gem, Misc, Salvager, Salvage, Key, Kit, ManaStone, Book, Component})
)

// ItemClass describes something that can be carried.
type ItemClass struct {
	Name, Plural, Description string
	Type                      ItemType
	Model
	Value, Burden int  // of one
	MaxStack      int  // 1 unless the file says otherwise
	Power         int  // a weapon's damage, a garment's armour, or what a meal restores
	Worn          Look // what it changes in its wearer
	// Class and Color are the numbers by which character creation asks for a garment.
	Class, Color uint32

	Material    uint32 // by the game's number; with a Workmanship it can be salvaged
	Workmanship int
	Uses        int    // of a key or a kit; 0 is without end
	Mana        int    // the most that it holds
	Cooldown    int    // seconds between two uses
	On, Makes   string // the door that a key opens; or the item that a tool turns into another
	Pages       int    // that a book has room for
	Text        []string

	// These only show when it is examined. The figures are by the game's property keys.
	Spells []uint16
	Ints   map[uint32]int32
	Floats map[uint32]float64
}

// Stack is so many of an item class.
type Stack struct {
	Item  string
	Count int
}

// ItemIndex finds an item class by name, or returns -1. Letter case does not matter.
func (c *Content) ItemIndex(name string) int {
	return slices.IndexFunc(c.Items, func(item ItemClass) bool { return strings.EqualFold(item.Name, name) })
}

// Effect says what a spell does.
type Effect string

// The effects.
const (
	Bolt       Effect = "bolt"       // harms a creature
	Heal       Effect = "heal"       // restores the caster's health
	Strengthen Effect = "strengthen" // raises the caster's strength for a time
)

var effects = []Effect{Bolt, Heal, Strengthen}

// Spell is the server's half of a spell. Clients look its ID up in the DAT files' spell table.
type Spell struct {
	ID          uint16
	Name        string
	Effect      Effect
	Mana, Power int
	Seconds     int    // how long Strengthen lasts
	Projectile  dat.ID // a Bolt's Setup; with none it flies unseen
}
