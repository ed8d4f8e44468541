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
)

var (
	wearable  = []ItemType{Melee, Bow, Arrow, Wand, Shield, Armor, Hat, Shirt, Trousers, Shoes}
	itemTypes = slices.Concat(wearable, []ItemType{Food, Potion, Coin, Pack, Gem, Misc})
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

const (
	maxItemClasses = 1000
	maxSpells      = 1000
	maxStacks      = 100    // in one list
	maxCount       = 25_000 // in one stack
	maxFigure      = 65_535 // any other number, so that no product of two overflows
)

func (r *reader) goods(doc *document, c *Content) {
	for i := range doc.Items {
		if !r.enter("item", i, maxItemClasses) {
			break
		}
		if name := doc.Items[i].Name; c.ItemIndex(name) >= 0 {
			r.fail("name", "there is already an item named %.40q", name)
		}
		c.Items = append(c.Items, r.item(&doc.Items[i]))
	}
	for i, t := range doc.Spells {
		if !r.enter("spell", i, maxSpells) {
			break
		}
		spell := Spell{
			ID: uint16(r.number("id", t.ID, 1, maxFigure)), Name: r.name(t.Name), Effect: oneOf(r, "effect", t.Effect, effects),
			Mana: r.figure("mana", t.Mana), Power: r.figure("power", t.Power), Seconds: r.figure("seconds", t.Seconds),
			Projectile: r.optionalID("projectile", t.Projectile, setupType),
		}
		if slices.ContainsFunc(c.Spells, func(s Spell) bool { return s.ID == spell.ID }) {
			r.fail("id", "there is already a spell with the id %d", spell.ID)
		}
		c.Spells = append(c.Spells, spell)
	}
	if doc.Kit != nil {
		r.table = "kit"
		c.Worn, c.Carried = r.stacks(c, "worn", doc.Kit.Worn), r.stacks(c, "carried", doc.Kit.Carried)
		for _, s := range c.Worn {
			if i := c.ItemIndex(s.Item); i >= 0 && !slices.Contains(wearable, c.Items[i].Type) {
				r.fail("worn", "worn: %.40q cannot be worn", s.Item)
			}
		}
	}
}

func (r *reader) item(t *itemTable) ItemClass {
	item := ItemClass{
		Name: r.name(t.Name), Plural: r.text("plural", t.Plural), Description: r.text("description", t.Description),
		Type: oneOf(r, "type", t.Type, itemTypes), Model: r.model(&t.modelTable),
		Value: r.figure("value", t.Value), Burden: r.figure("burden", t.Burden), Power: r.figure("power", t.Power),
		MaxStack: max(r.number("max_stack", t.MaxStack, 0, maxCount), 1), Class: t.Class, Color: t.Color,
	}
	if item.Type == Pack && item.MaxStack > 1 {
		r.fail("max_stack", "packs do not stack")
	}
	if item.Type == Coin && item.Value != 1 {
		r.fail("value", "a coin's value must be 1")
	}
	if t.Worn != nil {
		r.table += ".worn"
		item.Worn = r.look(t.Worn)
	}
	return item
}

func (r *reader) stacks(c *Content, key string, tables []stackTable) (stacks []Stack) {
	if len(tables) > maxStacks {
		r.fail(key, "%s has %d entries; the limit is %d", key, len(tables), maxStacks)
		return nil
	}
	for _, t := range tables {
		if most := r.maxStack(c, key, t.Item); t.Count < 0 || t.Count > most {
			r.fail(key, "%s: the count is %d, but %.40q stacks to %d", key, t.Count, t.Item, most)
		}
		stacks = append(stacks, Stack{t.Item, max(t.Count, 1)})
	}
	return stacks
}

// maxStack also checks that a key names an item.
func (r *reader) maxStack(c *Content, key, name string) int {
	i := c.ItemIndex(name)
	if i < 0 {
		r.fail(key, "%s: there is no [[item]] named %.40q", key, name)
		return 0
	}
	return c.Items[i].MaxStack
}

func (r *reader) figure(key string, n int) int { return r.number(key, n, 0, maxFigure) }

func (r *reader) number(key string, n, least, most int) int {
	if n < least || n > most {
		r.fail(key, "%s is %d: want %d to %d", key, n, least, most)
	}
	return n
}

func oneOf[T ~string](r *reader, key, text string, choices []T) T {
	if !slices.Contains(choices, T(text)) {
		r.fail(key, "%s is %.40q: want one of %v", key, text, choices)
	}
	return T(text)
}

func (c *Content) writeGoods(doc *document) {
	for _, item := range c.Items {
		t := itemTable{
			Name: item.Name, Plural: item.Plural, Description: item.Description, Type: string(item.Type), modelTable: item.table(),
			Value: item.Value, Burden: item.Burden, Power: item.Power, Class: item.Class, Color: item.Color,
		}
		if item.MaxStack > 1 {
			t.MaxStack = item.MaxStack
		}
		if worn := item.Worn; len(worn.SubPalettes)+len(worn.Textures)+len(worn.Parts) > 0 {
			t.Worn = new(worn.table())
		}
		doc.Items = append(doc.Items, t)
	}
	for _, s := range c.Spells {
		doc.Spells = append(doc.Spells, spellTable{int(s.ID), s.Name, string(s.Effect), s.Mana, s.Power, s.Seconds, idText(s.Projectile)})
	}
	if len(c.Worn)+len(c.Carried) > 0 {
		doc.Kit = &kitTable{stackTables(c.Worn), stackTables(c.Carried)}
	}
}

func stackTables(stacks []Stack) (tables []stackTable) {
	for _, s := range stacks {
		if s.Count == 1 {
			s.Count = 0
		}
		tables = append(tables, stackTable(s))
	}
	return tables
}
