package play

import (
	"strings"
	"testing"
	"time"

	"portalscope/app/internal/argument"
	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/kit/slice"
)

func answerFor(id world.ObjectID, ints map[uint32]int32, floats map[uint32]float64) *msg.IdentifyObjectResponse {
	m := &msg.IdentifyObjectResponse{GUID: id, Success: 1}
	for key, value := range ints {
		m.Ints.Set(key, value)
	}
	for key, value := range floats {
		m.Floats.Set(key, value)
	}
	return m
}

func factNamed(v View, label string) Fact {
	return slice.First(v.Examined.Facts, func(f Fact) bool { return f.Label == label })
}

func TestLootIsDescribed(t *testing.T) {
	r := newRig(t).do(Order{Verb: Examine, What: "Wand"})
	v := r.hear(answerFor(wand,
		map[uint32]int32{179: 0x201, 303: -1 << 31, 166: 101, 171: 4, 265: 140, 370: 3, 379: 2, 45: 0x10, 158: 2, 159: swords, 160: 300, 270: 7, 272: 1,
			131: 15, 177: 2, 178: 38, 107: 300, 108: 900, 319: 5, 320: 2},
		map[uint32]float64{144: 0.07, 152: 1.12, 5: -0.05, 149: 1.015}))
	for _, line := range []string{
		"Critical Strike: imbued", "Fire Rending: imbued", "Phantasmal: imbued", "Slayer of: Anekshay", "Times tinkered: 4", "Set: Paragon Melee",
		"Damage rating: +3", "Vitality: +2", "Element: fire", "Spell damage: +12%", "Mana conversion: +7%", "Missile defence: +1.5%",
		"Requires: base Heavy Weapons 300", "Requires: level 1", "Material: Black Opal", "Set with: 2 Ruby", "Spends: 1 mana in 20 s", "Lasts: 100 min",
	} {
		if !strings.Contains(v.Examined.Summary+"\n", line+"\n") {
			t.Errorf("%q is not among:\n%s", line, v.Examined.Summary)
		}
	}
	needs := slice.Filter(v.Examined.Facts, func(f Fact) bool { return f.Label == "Requires" })
	equal(t, "the needs that are not met", [2]Tone{needs[0].Tone, needs[1].Tone}, [2]Tone{Worse, 0})
	equal(t, "sets at the joints of the list", [4]string{setNames[13], setNames[49], setNames[90], setNames[129]},
		[4]string{"Soldier's", "Weave of Alchemy", "Weave of Summoning", "Blackfire Shivering Clouded Spirit"})
}

// These are the keys that ACE marks for examining, less those that only dress up a description or draw a face.
func TestEveryPropertyThatACESendsIsShown(t *testing.T) {
	together := map[uint32]int32{91: 9, 108: 9, 158: 1, 160: 9, 177: 9, 175: 9, 115: 9, 258: 9, 260: 9, 270: 1, 272: 9, 273: 1, 275: 9, 276: 1, 278: 9, 90: 9, 367: 9, 319: 9}
	shown := func(change func(*msg.IdentifyObjectResponse)) string {
		m := answerFor(sword, together, nil)
		m.Int64s.Set(4, 100)
		m.Int64s.Set(5, 10)
		change(m)
		return newRig(t).do(Order{Verb: Examine, What: "Iron Sword"}).hear(m).Examined.Summary
	}
	plain := shown(func(*msg.IdentifyObjectResponse) {})
	check := func(table string, keys []uint32, set func(*msg.IdentifyObjectResponse, uint32)) {
		for _, key := range keys {
			if shown(func(m *msg.IdentifyObjectResponse) { set(m, key) }) == plain {
				t.Errorf("%s %d changes nothing", table, key)
			}
		}
	}
	check("Ints", []uint32{2, 5, 17, 19, 25, 26, 28, 30, 33, 35, 36, 38, 43, 45, 86, 87, 89, 90, 91, 92, 105, 106, 107, 108, 109, 110, 111, 113, 114, 115, 117,
		125, 131, 134, 158, 159, 160, 166, 170, 171, 173, 174, 175, 176, 177, 178, 179, 181, 188, 192, 193, 204, 257, 258, 259, 260, 261, 262, 263, 265,
		267, 268, 270, 271, 272, 273, 274, 275, 276, 277, 278, 279, 281, 287, 288, 289, 292, 303, 304, 305, 306, 307, 308, 313, 314, 315, 316, 319, 320,
		323, 324, 331, 350, 351, 352, 353, 366, 367, 368, 369, 370, 371, 372, 373, 374, 375, 376, 377, 378, 379, 381, 382, 383, 384, 386, 387, 388, 389, 390,
	}, func(m *msg.IdentifyObjectResponse, key uint32) { m.Ints.Set(key, 2) })
	check("Int64s", []uint32{3, 4, 5}, func(m *msg.IdentifyObjectResponse, key uint32) { m.Int64s.Set(key, 25) })
	check("Bools", []uint32{2, 3, 63, 69, 85, 91, 94, 99, 100, 108, 130}, func(m *msg.IdentifyObjectResponse, key uint32) { m.Bools.Set(key, key != 69) })
	check("Floats", []uint32{29, 87, 100, 136, 137, 144, 147, 149, 150, 152, 155, 157, 159, 167}, func(m *msg.IdentifyObjectResponse, key uint32) { m.Floats.Set(key, 2) })
	check("Strings", []uint32{5, 10, 21, 25, 35, 38, 39, 40, 43, 47, 52}, func(m *msg.IdentifyObjectResponse, key uint32) { m.Strings.Set(key, "x") })
}

func TestLootIsComparedWithWhatIsWorn(t *testing.T) {
	r := newRig(t)
	r.hear(wielded(sword, MeleeWeapon), wielded(shield, Shield), carried(loot, msg.Weenie{Name: "Axe", ValidLocations: uint32(MeleeWeapon), Container: me}))
	r.do(Order{Verb: Examine, What: "Axe"}).sends(&msg.IdentifyObject{GUID: sword}, &msg.IdentifyObject{GUID: loot})
	worn, found := answerFor(sword, map[uint32]int32{179: 1}, nil), answerFor(loot, nil, nil)
	worn.Weapon, found.Weapon = &msg.WeaponProfile{Damage: 10, Speed: 20}, &msg.WeaponProfile{Damage: 20, Speed: 60, MaxVelocity: 1}
	found.WeaponHighlight = msg.Highlight{Changed: 0xC, Raised: 0x8}
	v := r.hear(worn, found)
	equal(t, "the rival", v.Examined.Rival, "Iron Sword")
	for label, want := range map[string][2]Tone{"Damage": {Better, Better}, "Speed": {Worse, Worse}, "Critical Strike": {0, Worse}} {
		equal(t, label, [2]Tone{factNamed(v, label).Tone, factNamed(v, label).Against}, want)
	}
	equal(t, "an axe's missile speed", factNamed(v, "Missile speed"), Fact{})
	equal(t, "the rival's speed", factNamed(v, "Speed").Rival, "20")
	equal(t, "the rival once it is off", r.hear(putIn(sword, me)).Examined.Rival, "")
}

func TestAFriendlyPlayerIsNotAttackable(t *testing.T) {
	for _, c := range []struct {
		mine, theirs msg.DescriptionFlags
		want         bool
	}{{0, 0, false}, {0, msg.IsPK, false}, {msg.IsPKLite, msg.IsPK, false}, {msg.IsPK, msg.IsPK, true}, {0, msg.IsImpenetrable, true}} {
		r, person := newRig(t), msg.Weenie{Name: "Bo", ItemType: msg.ItemCreature, DescriptionFlags: msg.IsPlayer | msg.IsAttackable | c.theirs}
		r.hear(standing(other, 2, person), standing(me, 0, msg.Weenie{Name: "Al", ItemType: msg.ItemCreature, DescriptionFlags: msg.IsPlayer | c.mine}))
		equal(t, "attackable", r.do(Order{Verb: Select, What: "Bo"}).View().Target.Attackable, c.want)
	}
}

// As seen on ACE: it answers the wielding, and only then goes by way of peace to the new stance.
func TestAChangeOfWeaponWaitsForTheNewStance(t *testing.T) {
	r := newRig(t)
	r.hear(inMode(2))
	r.do(Order{Verb: Equip, What: "Wand"}).do(Order{Verb: Stance})
	r.sends(&msg.GetAndWieldItem{Item: wand, Location: uint32(Held)}).hear(wielded(wand, Held))
	r.hear(inMode(1))
	r.wait(time.Second)
	r.sends().hear(inMode(8))
	r.sends(&msg.ChangeCombatMode{Mode: 1}).hear(inMode(1))

	r.do(Order{Verb: Stance}).hear(inMode(1))
	r.wait(time.Second)
	equal(t, "a stance that was reached by way of peace", r.hear(inMode(8)).Action, Action{})
}

// As seen on ACE: a wand that is wielded at once ends in peace, and a request for peace in melee.
func TestAFighterPausesAfterPuttingAWeaponAway(t *testing.T) {
	putAway := &msg.PutItemInContainer{Item: sword, Container: me}
	wield := &msg.GetAndWieldItem{Item: wand, Location: uint32(Held)}

	r := newRig(t)
	r.hear(wielded(sword, MeleeWeapon), inMode(2))
	r.do(Order{Verb: Equip, What: "Wand"})
	r.sends(putAway).hear(putIn(sword, me))
	r.wait(100 * time.Millisecond)
	r.sends().wait(150 * time.Millisecond)
	r.sends(wield)

	r = newRig(t)
	r.hear(wielded(sword, MeleeWeapon))
	r.do(Order{Verb: Equip, What: "Wand"})
	r.sends(putAway).hear(putIn(sword, me))
	r.sends(wield) // at peace there is nothing to wait for
}

func TestWhatTheServerOnlySignalsIsWorded(t *testing.T) {
	r := newRig(t)
	r.hear(&msg.MagicRemoveMultipleEnchantments{Spells: []msg.LayeredSpell{{SpellID: might}, {SpellID: 0x8007}, {SpellID: 666}}},
		&msg.MagicDispelEnchantment{LayeredSpell: msg.LayeredSpell{SpellID: bolt}},
		&msg.SalvageOperationsResult{Skill: healing, Bonus: 25, Results: []msg.Salvage{{Material: 64, Workmanship: 6, Units: 1}}, Unsuitable: []world.ObjectID{bread}})
	r.do(Order{Verb: Drop, What: "Gem"}).hear(&msg.InventoryServerSaveFailed{Item: gem})
	equal(t, "the chat", strings.Join(slice.Map(r.lines, func(l Line) string { return l.Text }), "|"),
		"Might has expired.|Your vitae penalty has expired.|You obtain 1 Steel (workmanship 6.00) with your skill in Healing, and your augmentation's 25%.|"+
			"Bread cannot be salvaged.|Gem cannot be dropped.")
}

func TestThePlayerIsSpokenTo(t *testing.T) {
	r := newRig(t)
	r.refuses(Order{Verb: Drop, What: "Anvil"}, "you have nothing named")
	r.refuses(Order{Verb: Train, What: "Heavy Weapons"}, "not an untrained")
	r.refuses(Order{Verb: Raise, What: "Strength", Count: 3}, "and you have 300 unspent")
}

func TestSalvageThatIsSquelchedStillEnds(t *testing.T) {
	r := newRig(t)
	r.hear(carried(other, msg.Weenie{Name: "Ust", ItemType: msg.ItemSalvager, Container: me}),
		carried(loot, msg.Weenie{Name: "Ring", Material: 60, Workmanship: 5, Container: me}))
	r.do(Order{Verb: Salvage, What: "Gold Ring"}).sends(&msg.CreateTinkeringTool{Tool: other, Items: []world.ObjectID{loot}})
	r.hear(&msg.InventoryRemoveObject{Item: loot})
	equal(t, "the order", r.wait(3*time.Second).Action, Action{})
}

func TestBagsThatWouldOverflowAreCounted(t *testing.T) {
	r := newRig(t)
	bag := func(units uint16) msg.Weenie {
		return msg.Weenie{Name: "Salvage", ItemType: msg.ItemSalvage, Material: 60, Workmanship: 5, Structure: units, Container: me}
	}
	r.hear(carried(other, msg.Weenie{Name: "Ust", ItemType: msg.ItemSalvager, Container: me}), carried(loot, bag(70)), carried(other+1, bag(45)))
	add := Order{Verb: SalvageList, With: "add", What: "Salvage"}
	equal(t, "units spilt", r.do(add).do(add).View().Salvage.Spilt, 15)
}

func TestPagesThatCameBlankAreAskedFor(t *testing.T) {
	r := newRig(t)
	r.hear(&msg.BookDataResponse{Book: chest, Pages: []msg.Page{{}, {HasText: true, Text: "two"}, {}}})
	r.sends(&msg.BookPageData{Book: chest}).hear(&msg.BookPageDataResponse{Book: chest, Page: msg.Page{HasText: true, Text: "one"}})
	r.sends(&msg.BookPageData{Book: chest, Index: 2})
	equal(t, "the text", r.View().Examined.Text, "one\n\ntwo")
	r.refuses(Order{Verb: Tear, Count: 1}, "only a book that you carry")
}

func TestAnyTextSurvivesItsLine(t *testing.T) {
	word := newRig(t).core.work.word(Inscribe)
	for _, text := range []string{`say "hi"`, "two\nlines\t", `back\" \\`, "a    b ", " # with", "“curly” é 漢", "no\u00a0break"} {
		want := Order{Verb: Inscribe, What: "Sword with Runes", With: text}
		_, arguments := argument.Cut(word.Line(want))
		got, _ := word.Parse(arguments)
		equal(t, word.Line(want), got, want)
	}
}
