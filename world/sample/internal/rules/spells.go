package rules

import (
	"portalscope/world/dat"
	"portalscope/world/sample/internal/paint"
	"portalscope/world/sample/internal/store"
	"portalscope/world/spawn"
)

// Components have keys in the game's ranges, by which a client tells a spell's level and whether it is aimed.
const (
	scarab, nettle, clover, soot, chalk, oil, dew = 1, 7, 8, 25, 26, 37, 38
	aimedCharm, innerCharm                        = 55, 60
)

// Spells stores the spell and component tables, and returns the server's half of each spell.
func Spells(s *store.Store, bolt dat.ID) []spawn.Spell {
	const (
		firstKey, vitaeKey = 9001, 666 // above the game's spells; and the one that servers send at a death
		creatures          = 0x10
	)
	onSelf := dat.SpellBeneficial | dat.SpellOnSelf
	spells := []spawn.Spell{
		{Name: "Ember Bolt", Effect: spawn.Bolt, Mana: 8, Power: 14, Projectile: bolt},
		{Name: "Mend", Effect: spawn.Heal, Mana: 10, Power: 20},
		{Name: "Might", Effect: spawn.Strengthen, Mana: 10, Power: 25, Seconds: 60},
	}
	table := &dat.SpellTable{ID: dat.SpellTableID, Spells: []dat.Spell{{
		Description: "Throws an ember at a creature, for 14 points of fire damage.", Icon: sigil(s, 0xFF7A28, flame...),
		School: dat.SchoolWar, Kind: dat.KindProjectile, Flags: dat.SpellResistable | dat.SpellProjectile, Category: 121, Range: 40,
		Formula: [8]uint32{scarab, nettle, soot, oil, aimedCharm},
	}, {
		Description: "Restores 20 points of your health.", Icon: sigil(s, 0xF0486A, heart...),
		School: dat.SchoolLife, Kind: dat.KindBoost, Flags: onSelf, Category: 79, Formula: [8]uint32{scarab, clover, chalk, dew, innerCharm},
	}, {
		Description: "Adds 25 to your Strength for a minute.", Icon: sigil(s, 0x48A8F8, rising...),
		School: dat.SchoolCreature, Kind: dat.KindEnchantment, Flags: onSelf, Category: 1, Formula: [8]uint32{scarab, nettle, chalk, oil, innerCharm},
	}}}
	for i := range spells {
		half, spell := &spells[i], &table.Spells[i]
		half.ID = uint16(firstKey + i)
		spell.Key, spell.KindKey, spell.Order = uint32(half.ID), uint32(half.ID), uint32(i+1)
		spell.Name, spell.Mana, spell.Power, spell.Duration, spell.TargetType = half.Name, uint32(half.Mana), 1, float64(half.Seconds), creatures
	}
	table.Spells = append(table.Spells, dat.Spell{
		Key: vitaeKey, KindKey: vitaeKey, Name: "Vitae", Description: "Death has weakened your vitals and skills. Earn experience to recover.",
		School: dat.SchoolLife, Kind: dat.KindEnchantment, Category: 204, Power: 1, Duration: -1,
		Icon: sigil(s, 0x9098A8, heart[0], heart[1], heart[2], stroke{0, 0.4, -0.15, 0.05, 0.13, -0.2, 0, -0.8}),
	})
	s.Add(table)
	s.Add(components(s))
	return spells
}

func components(s *store.Store) *dat.ComponentTable {
	const scarabs, herbs, powders, potions, talismans = 1, 2, 3, 4, 5
	const noGesture, blast, toHeart = 0x80000000, 0x4000002B, 0x4000002D
	shapes := [][]stroke{
		scarabs:   {paint.Arc(0, -0.15, 0.65, 0, 360), paint.Arc(0, 0.55, 0.3, 0, 180), {0, 0.5, 0, -0.8}},
		herbs:     {{0, -0.9, 0, 0.9}, {-0.55, 0.6, 0, 0.15, 0.55, 0.6}, {-0.65, 0, 0, -0.5, 0.65, 0}},
		powders:   {{-0.85, -0.6, 0, 0.5, 0.85, -0.6, -0.85, -0.6}},
		potions:   {paint.Arc(0, -0.3, 0.58, 112, 428), {-0.22, 0.25, -0.22, 0.85, 0.22, 0.85, 0.22, 0.25}},
		talismans: {{0, 0.9, 0.6, 0, 0, -0.9, -0.6, 0, 0, 0.9}},
	}
	t := &dat.ComponentTable{ID: dat.ComponentTableID}
	add := func(key, kind uint32, name, word string, gesture, rgb uint32) {
		t.Components = append(t.Components, dat.Component{Key: key, Name: name, Category: kind - 1, Type: kind, Word: word, Gesture: gesture, Icon: sigil(s, rgb, shapes[kind]...)})
	}
	add(scarab, scarabs, "Tin Beetle", "", noGesture, 0xA8B4C0)
	add(nettle, herbs, "Nettle", "Urtha", noGesture, 0x4C9A48)
	add(clover, herbs, "Clover", "Trefa", noGesture, 0x8CCB60)
	add(soot, powders, "Soot", "Ken", noGesture, 0x787080)
	add(chalk, powders, "Chalk", "Al", noGesture, 0xD8D4C0)
	add(oil, potions, "Lamp Oil", "Dor", noGesture, 0xE0A838)
	add(dew, potions, "Dew", "Wen", noGesture, 0x68C0E0)
	add(aimedCharm, talismans, "Thorn Charm", "", blast, 0xC86838)
	add(innerCharm, talismans, "Alder Charm", "", toHeart, 0xB89860)
	return t
}

// Gestures stores the words for the gestures that people's motion table has.
func Gestures(s *store.Store) {
	s.Add(&dat.PoseTable{
		ID:       dat.PoseTableID,
		Commands: []dat.PoseCommand{{Typed: "wave", Gesture: "Wave"}, {Typed: "bow", Gesture: "BowDeep"}, {Typed: "cheer", Gesture: "Cheer"}, {Typed: "nod", Gesture: "Nod"}},
		Emotes: []dat.PoseEmote{
			{Gesture: "Wave", Mine: "wave.", Theirs: "waves."}, {Gesture: "BowDeep", Mine: "bow.", Theirs: "bows."},
			{Gesture: "Cheer", Mine: "cheer!", Theirs: "cheers!"}, {Gesture: "Nod", Mine: "nod.", Theirs: "nods."},
		},
	})
}
