package game_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"portalscope/net/msg"
	"portalscope/net/sandbox/internal/game"
	"portalscope/world"
	"portalscope/world/spawn"
)

const (
	meleeSlot, shieldSlot, bowSlot, ammoSlot, wandSlot = 0x100000, 0x200000, 0x400000, 0x800000, 0x1000000
	chestSlots, armourSlot                             = 0xE, 0x200

	peace, melee, missile, magic = 1, 2, 4, 8
	bolt, mend, might            = 9901, 9902, 9903 // not in the spell table, so they are cast without words

	eastward = " 0.7071 0 0 -0.7071"
	beside   = "0xA9B40019 [85 7 94]"
	yonder   = "0xA9B40019 [94 7 94]"
)

func stacks(item string, count int) []spawn.Stack { return []spawn.Stack{{Item: item, Count: count}} }

// goods is one of each sort of item and spell, and a kit that has most of them.
func goods(objects ...spawn.Object) *spawn.Content {
	item := func(name string, kind spawn.ItemType, value, burden, maxStack, power int) spawn.ItemClass {
		return spawn.ItemClass{Name: name, Type: kind, Value: value, Burden: burden, MaxStack: maxStack, Power: power, Model: spawn.Model{Setup: 0x02000001}}
	}
	mail, shirt := item("mail", spawn.Armor, 90, 200, 1, 100), item("shirt", spawn.Shirt, 0, 10, 1, 0)
	mail.Worn.Parts, shirt.Worn.Parts = []spawn.PartSwap{{Part: 9, Model: 0x01000002}}, []spawn.PartSwap{{Part: 9, Model: 0x01000001}}
	content := &spawn.Content{
		Objects: objects,
		Items: []spawn.ItemClass{
			item("sword", spawn.Melee, 40, 100, 1, 10), item("bow", spawn.Bow, 40, 100, 1, 7), item("wand", spawn.Wand, 40, 10, 1, 0),
			item("shield", spawn.Shield, 40, 100, 1, 0), item("arrow", spawn.Arrow, 1, 1, 50, 3), item("coin", spawn.Coin, 1, 0, 1000, 0),
			item("bread", spawn.Food, 4, 10, 10, 5), item("pack", spawn.Pack, 10, 10, 1, 0), item("gem", spawn.Gem, 100, 5, 5, 0),
			item("anvil", spawn.Misc, 1, 60_000, 1, 0), mail, shirt,
		},
		Spells: []spawn.Spell{
			{ID: bolt, Name: "Bolt", Effect: spawn.Bolt, Mana: 45, Power: 10, Projectile: 0x02000001},
			{ID: mend, Name: "Mend", Effect: spawn.Heal, Mana: 5, Power: 5},
			{ID: might, Name: "Might", Effect: spawn.Strengthen, Mana: 5, Power: 20, Seconds: 30},
		},
		Worn:    stacks("arrow", 2),
		Carried: slices.Concat(stacks("coin", 100), stacks("bread", 3)),
	}
	for _, name := range []string{"sword", "bow", "wand", "shield", "pack", "mail", "shirt"} {
		content.Carried = append(content.Carried, stacks(name, 1)...)
	}
	return content
}

// arena is a player with the kit, who faces east among some objects.
func arena(t testing.TB, objects ...spawn.Object) *client {
	return join(t, startGame(t, game.Config{Start: new(at(town + eastward)), Content: goods(objects...)}), "a")
}

func lying(item string, count int, where string) spawn.Object {
	o := object(spawn.Item, where)
	o.Items = stacks(item, count)
	return o
}

func creature(where string, health, damage int) spawn.Object {
	o := object(spawn.Creature, where)
	o.Health, o.Damage, o.Items = health, damage, stacks("gem", 2)
	return o
}

func (c *client) wield(name string, slot uint32) []msg.Message {
	return c.send(&msg.GetAndWieldItem{Item: c.objects[name], Location: slot})
}

func (c *client) put(name string, container world.ObjectID) []msg.Message {
	return c.send(&msg.PutItemInContainer{Item: c.objects[name], Container: container})
}

func (c *client) arm(weapon string, slot, mode uint32) []msg.Message {
	c.wield(weapon, slot)
	return c.send(&msg.ChangeCombatMode{Mode: mode})
}

// character is the server's record of the player.
func (c *client) character() game.Character {
	all := c.g.Checkpoint().Characters
	return all[slices.IndexFunc(all, func(ch game.Character) bool { return ch.ID == c.guid })]
}

// carries counts what the player has of an item.
func (c *client) carries(name string) (count int) {
	for _, item := range c.character().Items {
		if item.Class == goods().ItemIndex(name) {
			count += item.Count
		}
	}
	return count
}

func (c *client) expectCarrying(name string, want int) {
	c.t.Helper()
	if got := c.carries(name); got != want {
		c.t.Errorf("the player has %d of %s, want %d", got, name, want)
	}
}

var properties = map[uint32]string{5: "burden", 20: "coins", 24: "credits", 25: "level", 40: "mode", 43: "deaths", 125: "age", 129: "vitaePool", 139: "deathLevel"}

// word is a short name for a message, with what tells it from others of its kind.
func word(m msg.Message) string {
	coded := func(name string, code msg.ErrorCode) string {
		return strings.TrimSuffix(fmt.Sprintf("%s:%X", name, uint32(code)), ":0")
	}
	switch m := m.(type) {
	case *msg.PrivateUpdatePropertyInt:
		return properties[m.Property]
	case *msg.PrivateUpdatePropertyInt64:
		return map[uint32]string{1: "totalXP", 2: "spareXP"}[m.Property]
	case *msg.PrivateUpdateAttribute2ndLevel:
		return map[uint32]string{2: "health", 4: "stamina", 6: "mana"}[m.Property]
	case *msg.PrivateUpdatePropertyInstanceID:
		return "attacker"
	case *msg.PublicUpdatePropertyInstanceID:
		return map[uint32]string{2: "container", 3: "wielder"}[m.Property]
	case *msg.PublicUpdatePropertyInt:
		return "location"
	case *msg.InventoryPutObjInContainer:
		return "Put"
	case *msg.TransientString:
		return "TransientString"
	case *msg.InventoryServerSaveFailed:
		return coded("Failed", m.Code)
	case *msg.UseDone:
		return coded("UseDone", m.Code)
	case *msg.AttackDone:
		return coded("AttackDone", m.Code)
	case *msg.WeenieErrorWithString:
		return coded("WeenieErrorWithString", m.Code)
	case *msg.Sound:
		return fmt.Sprintf("Sound:%X", m.Sound)
	case *msg.UpdateMotion:
		if name := map[msg.MovementType]string{msg.MoveToObject: "approach", msg.TurnToObject: "turn"}[m.Type]; name != "" {
			return name
		}
		return fmt.Sprintf("motion:%X", m.Forward)
	}
	return outline([]msg.Message{m})[0]
}

// follows checks the order of messages, positions apart.
func follows(t testing.TB, all []msg.Message, want string) {
	t.Helper()
	var got []string
	for _, m := range all {
		if _, isPosition := m.(*msg.UpdatePosition); !isPosition {
			got = append(got, word(m))
		}
	}
	if !slices.Equal(got, strings.Fields(want)) {
		t.Errorf("\n got %v\nwant [%s]", got, want)
	}
}
