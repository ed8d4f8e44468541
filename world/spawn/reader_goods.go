package spawn

import (
	"maps"
	"slices"
	"strconv"
	"strings"
)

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
	for i, item := range c.Items {
		if item.Makes != "" && r.enter("item", i, maxItemClasses) {
			r.maxStack(c, "on", item.On)
			r.maxStack(c, "makes", item.Makes)
		}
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
	r.particulars(t, &item)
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

// particulars reads what only loot and tools have.
func (r *reader) particulars(t *itemTable, item *ItemClass) {
	const bestWorkmanship = 10
	item.Material, item.Workmanship = t.Material, r.number("workmanship", t.Workmanship, 0, bestWorkmanship)
	item.Uses, item.Mana, item.Cooldown = r.figure("uses", t.Uses), r.figure("mana", t.Mana), r.figure("cooldown", t.Cooldown)
	item.On, item.Makes = r.text("on", t.On), r.text("makes", t.Makes)
	item.Pages = r.number("pages", max(t.Pages, len(t.Text)), 0, maxStacks)
	for _, page := range t.Text {
		item.Text = append(item.Text, r.text("text", page))
	}
	r.number("spells", len(t.Spells), 0, maxStacks)
	item.Spells, item.Ints, item.Floats = t.Spells, keyedByNumber(r, "ints", t.Ints), keyedByNumber(r, "floats", t.Floats)
	changes := item.Workmanship+item.Uses+item.Mana+item.Pages > 0 || slices.Contains([]ItemType{Salvage, ManaStone, Book}, item.Type)
	if changes && item.MaxStack > 1 {
		r.fail("max_stack", "what has a workmanship, uses, mana or pages does not stack")
	}
}

func keyedByNumber[V any](r *reader, key string, table map[string]V) (figures map[uint32]V) {
	if r.number(key, len(table), 0, maxStacks) > 0 {
		figures = map[uint32]V{}
	}
	for _, text := range slices.Sorted(maps.Keys(table)) {
		number, err := strconv.ParseUint(text, 10, 16)
		if err != nil {
			r.fail(key, "%s: the key %.40q is not a property's number", key, text)
		}
		figures[uint32(number)] = table[text]
	}
	return figures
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
	choice := T(strings.ToLower(strings.TrimSpace(text)))
	if !slices.Contains(choices, choice) {
		r.fail(key, "%s is %.40q: want one of %v", key, text, choices)
	}
	return choice
}
