package goods

import (
	"portalscope/world/sample/internal/geom"
	"portalscope/world/sample/internal/material"
	"portalscope/world/sample/internal/store"
	"portalscope/world/spawn"
)

// Gate is the name of the door that the key opens.
const Gate = "Old Gate"

// The game's numbers of the materials that these are made of.
const (
	gold  = 60
	iron  = 61
	steel = 64
	ebony = 73
)

// Materials names them.
var Materials = []struct {
	Number uint32
	Name   string
}{{gold, "Gold"}, {iron, "Iron"}, {steel, "Steel"}, {ebony, "Ebony"}}

// The game's keys of what examining the loot shows.
const (
	damageType, imbue, slayer, set, weaponType, spellcraft    = 45, 179, 166, 265, 353, 106
	wieldKind, wieldLevel, damageRating, critResistanceRating = 158, 160, 370, 373
	manaRate, meleeDefence, manaConversion, elementalDamage   = 5, 29, 144, 152
)

// Tools stores the models and icons of loot that is worth judging, and of the tools that work on it. Might is a spell's key.
func Tools(s *store.Store, m *material.Set, might uint16) []spawn.ItemClass {
	w := newWorkshop(s, m)
	w.loot(might)
	w.tools()
	w.papers()
	return w.classes
}

func (w *workshop) loot(might uint16) {
	const fireRending, undead, soldiers, swords, byLevel, fire = 0x200, 14, 13, 2, 7, 0x10
	grip := geom.Drum(w.leather, 6, 0.019, 0.16).Moved(0, 0, -0.08)
	guard := geom.Ball(w.brass, 6, 1).Scaled(0.022, 0.08, 0.022).Moved(0, 0, 0.085)
	w.long(spawn.ItemClass{Name: "Dagger", Type: spawn.Melee, Value: 40, Burden: 120, Power: 6, Material: steel, Workmanship: 6}, 1.3,
		grip, guard, geom.Lathe(w.steel, 4, ring{1, 0.09}, ring{0.8, 0.26}, ring{0, 0.38}).Scaled(0.012, 0.034, 1).Faceted())
	blade := geom.Lathe(w.store.Colour(0xE8A070), 4, ring{1, 0.09}, ring{1, 0.4}, ring{1.2, 0.62}, ring{0, 0.8}).Scaled(0.012, 0.036, 1).Triangles().
		Map(func(v geom.Vertex) geom.Vertex { v.Pos[1] -= float64(0.2 * v.Pos[2] * v.Pos[2]); return v })
	w.long(spawn.ItemClass{
		Name: "Sabre", Type: spawn.Melee, Value: 160, Burden: 280, Power: 13, Material: iron, Workmanship: 8, Mana: 600,
		Description: "It is never quite cold.", Spells: []uint16{might},
		Ints:   map[uint32]int32{slayer: undead, wieldKind: byLevel, wieldLevel: 1, imbue: fireRending, weaponType: swords, damageRating: 2},
		Floats: map[uint32]float64{manaRate: -0.05, meleeDefence: 1.12},
	}, 1.6, grip, guard, blade.Faceted())
	w.long(spawn.ItemClass{
		Name: "Sceptre", Type: spawn.Wand, Value: 150, Burden: 50, Material: ebony, Workmanship: 7, Mana: 900,
		Ints:   map[uint32]int32{damageType: fire, spellcraft: 180},
		Floats: map[uint32]float64{meleeDefence: 1.08, manaConversion: 0.07, elementalDamage: 1.12},
	}, 1.4, geom.Drum(w.store.Colour(0x4A3C48), 6, 0.02, 0.5).Moved(0, 0, -0.1), geom.Ball(w.store.Colour(0xFF7A28), 7, 0.055).Moved(0, 0, 0.44), guard.Moved(0, 0, 0.29))
	buckler := geom.Join(geom.Lathe(w.steel, 12, ring{0, 0}, ring{0.2, 0}, ring{0.2, 0}, ring{0.2, 0.015}, ring{0, 0.05}), geom.Ball(w.brass, 8, 0.06).Moved(0, 0, 0.04))
	w.add(spawn.ItemClass{
		Name: "Buckler", Type: spawn.Shield, Value: 90, Burden: 300, Power: 45, Material: steel, Workmanship: 5,
		Ints: map[uint32]int32{set: soldiers, critResistanceRating: 1},
	}, buckler, geom.At(0, 0, 0), buckler.Turned(geom.East, -78).Turned(geom.Up, 15))
	w.standing(spawn.ItemClass{Name: "Goblet", Type: spawn.Misc, Value: 50, Burden: 50, Material: gold, Workmanship: 4},
		geom.Lathe(w.brass, 10, ring{0.05, 0}, ring{0.012, 0.02}, ring{0.012, 0.08}, ring{0.055, 0.11}, ring{0.062, 0.18}, ring{0.056, 0.18}, ring{0, 0.11}))
}

func (w *workshop) tools() {
	const ust = 20646 // servers salvage only with this class
	w.long(spawn.ItemClass{Name: "Ust", Type: spawn.Salvager, Class: ust, Value: 8, Burden: 10, Description: "Use it to break loot down into salvage."}, 1.3,
		geom.Drum(w.wood, 6, 0.02, 0.3).Moved(0, 0, -0.08), geom.Box(w.steel, 0.05, 0.17, 0.06).Moved(0, 0, 0.19))
	for _, bag := range []struct {
		name, use     string
		material, rgb uint32
	}{{"Iron Salvage", "Adds 1 to a weapon's damage.", iron, 0x8A7058}, {"Steel Salvage", "Adds 20 to a piece's armour.", steel, 0x9AA6B8}} {
		w.standing(spawn.ItemClass{Name: bag.name, Type: spawn.Salvage, Value: 30, Burden: 100, Material: bag.material, Workmanship: 8, Description: bag.use},
			geom.Lathe(w.store.Colour(bag.rgb), 9, ring{0, 0}, ring{0.1, 0.01}, ring{0.12, 0.08}, ring{0.035, 0.18}, ring{0.07, 0.23}, ring{0, 0.2}),
			geom.Drum(w.leather, 8, 0.045, 0.018).Moved(0, 0, 0.17))
	}
	w.long(spawn.ItemClass{Name: "Gate Key", Type: spawn.Key, Value: 6, Burden: 10, Uses: 3, On: Gate, Description: "It fits the Old Gate."}, 1.3,
		geom.Ball(w.brass, 8, 1).Scaled(0.01, 0.04, 0.04), geom.Drum(w.brass, 6, 0.01, 0.19), geom.Box(w.brass, 0.01, 0.04, 0.045).Moved(0, 0.025, 0.14))
	red := w.m.Cloth[material.Red]
	w.standing(spawn.ItemClass{Name: "Healing Kit", Type: spawn.Kit, Value: 20, Burden: 50, Power: 15, Uses: 10, Description: "Binds 15 points of wounds, yours or a friend's."},
		geom.Box(w.ivory, 0.2, 0.14, 0.09), geom.Box(red, 0.11, 0.035, 0.095), geom.Box(red, 0.035, 0.11, 0.095))
	w.standing(spawn.ItemClass{Name: "Mana Stone", Type: spawn.ManaStone, Value: 25, Burden: 50},
		geom.Lathe(w.store.Colour(0x4A78E0), 6, ring{0, 0}, ring{0.06, 0.04}, ring{0.06, 0.11}, ring{0, 0.16}).Faceted())
	w.long(spawn.ItemClass{Name: "Paring Knife", Type: spawn.Misc, Value: 4, Burden: 15, On: Apple, Makes: "Apple Half", Description: "Use it on an apple."}, 1.5,
		geom.Drum(w.wood, 6, 0.014, 0.1), geom.Lathe(w.steel, 4, ring{1, 0.1}, ring{1, 0.18}, ring{0, 0.23}).Scaled(0.006, 0.018, 1).Faceted())
	w.standing(spawn.ItemClass{Name: "Apple Half", Plural: "Apple Halves", Type: spawn.Food, Value: 1, Burden: 5, MaxStack: 50, Power: 20, Description: "Restores 20 stamina."},
		geom.Lathe(w.store.Colour(0xC9352A), 9, ring{0, 0}, ring{0.04, 0.015}, ring{0.055, 0.05}), geom.Mesh{geom.Disc(w.ivory, 9, 0.055, 0.05)})
	w.standing(spawn.ItemClass{Name: "Elixir", Type: spawn.Potion, Value: 16, Burden: 15, MaxStack: 20, Power: 50, Cooldown: 30, Description: "Restores 50 health, twice a minute at most."},
		geom.Lathe(w.store.Colour(0x9B5BD6), 8, ring{0.07, 0}, ring{0.06, 0.06}, ring{0.02, 0.15}, ring{0.02, 0.19}), geom.Drum(w.brass, 6, 0.024, 0.03).Moved(0, 0, 0.185))
}

func (w *workshop) papers() {
	for _, book := range []struct {
		spawn.ItemClass
		material.Dye
	}{
		{spawn.ItemClass{Name: "Journal", Pages: 8, Description: "Blank, for whoever carries it to write in."}, material.Blue},
		{spawn.ItemClass{Name: "Tinker's Primer", Pages: 3, Text: []string{
			"Loot that has a workmanship can be salvaged. Use an Ust, put the loot on its list, and be sure: nothing comes back.",
			"A full bag of iron sharpens a weapon, and one of steel hardens a shield. Each try is harder than the last, and a failure destroys the piece.",
		}}, material.Green},
	} {
		book.Type, book.Value, book.Burden = spawn.Book, 8, 40
		model := geom.Join(geom.Box(w.m.Cloth[book.Dye], 0.18, 0.25, 0.04), geom.Box(w.m.Linen, 0.17, 0.255, 0.026).Moved(-0.008, 0, 0.007))
		w.add(book.ItemClass, model, geom.At(0, 0, 0), model.Turned(geom.Up, 20).Turned(geom.East, -55))
	}
}
