package play

import (
	"fmt"
	"slices"
	"strings"
)

// nameIn looks a number up in a list that it indexes.
func nameIn(names []string, number int) string {
	if number >= 0 && number < len(names) && names[number] != "" {
		return names[number]
	}
	return fmt.Sprint("number ", number)
}

func commaList(text string) []string { return strings.Split(text, ",") }

// These are by the game's numbers.
var (
	attributesByID = commaList(",Strength,Endurance,Quickness,Coordination,Focus,Self")
	vitalsByID     = commaList(",Health,Health,Stamina,Stamina,Mana,Mana")
	trainingNames  = commaList(",untrained,trained,specialised")
	weaponNames    = commaList(",unarmed,sword,axe,mace,spear,dagger,staff,bow,crossbow,thrown,two-handed,magic")
	heritageNames  = commaList(",Aluvian,Gharu'ndim,Sho,Viamontian,Umbraen,Gear Knight,Tumerok,Lugian,Empyrean,Penumbraen,Undead,Olthoi,Olthoi")

	creatureNames = commaList(",Olthoi,Banderling,Drudge,Mosswart,Lugian,Tumerok,Mite,Tusker,Phyntos Wasp,Rat,Auroch,Cow,Golem,Undead," +
		"Gromnie,Reedshark,Armoredillo,Fae,Virindi,Wisp,Knathtead,Shadow,Mattekar,Mumiyah,Rabbit,Sclavus,Shallows Shark,Monouga,Zefir," +
		"Skeleton,Human,Shreth,Chittick,Moarsman,Olthoi Larvae,Slithis,Deru,Fire Elemental,Snowman,Unknown,Bunny,Lightning Elemental," +
		"Rockslide,Grievver,Niffis,Ursuin,Crystal,Hollow Minion,Scarecrow,Idol,Empyrean,Hopeslayer,Doll,Marionette,Carenzi,Siraluun," +
		"Aun Tumerok,Hea Tumerok,Simulacrum,Acid Elemental,Frost Elemental,Elemental,Statue,Wall,Altered Human,Device,Harbinger," +
		"Dark Sarcophagus,Chicken,Gotrok Lugian,Margul,Bleached Rabbit,Nasty Rabbit,Grimacing Rabbit,Burun,Target,Ghost,Fiun,Eater," +
		"Penguin,Ruschk,Thrungus,Viamontian Knight,Remoran,Swarm,Moar,Enchanted Arms,Sleech,Mukkir,Merwart,Food,Paradox Olthoi,Harvest," +
		"Energy,Apparition,Aerbax,Touched,Blighted Moarsman,Gear Knight,Gurog,Anekshay")

	setNames = slices.Concat(
		commaList(",,,,Carraida's Benediction,Noble Relic,Ancient Relic,Alduressa Relic,Ninja,Empyrean Rings,Arm Mind and Heart,"+
			"Perfect Light,Perfect Light,Soldier's,Adept's,Archer's,Defender's,Tinker's,Crafter's,Hearty,Dexterous,Wise,Swift,Hardened,"+
			"Reinforced,Interlocking,Flame Proof,Acid Proof,Cold Proof,Lightning Proof,Society,Colosseum,Graveyard,Olthoi,Beginner's"),
		prefixed("Sigil of ", "Defence,Destruction,Fury,Growth,Vigour"),
		commaList("Rare Damage Resistance,Rare Damage,Olthoi Armour,Olthoi Armour,Olthoi Armour,Olthoi Armour"),
		prefixed("Upgraded ", "Alduressa Relic,Ancient Relic,Noble Relic"),
		prefixed("Weave of ", "Alchemy,Arcane Lore,Armour Tinkering,Assess Person,Light Weapons,Missile Weapons,Cooking,"+
			"Creature Enchantment,Crossbow,Finesse Weapons,Deception,Fletching,Healing,Item Enchantment,Item Tinkering,Leadership,"+
			"Life Magic,Loyalty,Mace,Magic Defence,Magic Item Tinkering,Mana Conversion,Melee Defence,Missile Defence,Salvaging,Spear,"+
			"Staff,Heavy Weapons,Thrown Weapons,Two Handed Combat,Unarmed Combat,Void Magic,War Magic,Weapon Tinkering,Assess Creature,"+
			"Dirty Fighting,Dual Wield,Recklessness,Shield,Sneak Attack"),
		commaList("Ninja,Weave of Summoning"),
		shadowSets(),
		commaList("Shimmering Shadows,Brown Society Locket,Yellow Society Locket,Red Society Band,Green Society Band,"+
			"Purple Society Band,Blue Society Band,Gauntlet Garb,Paragon Missile,Paragon Caster,Paragon Melee"),
	)
)

func prefixed(prefix, names string) []string {
	return commaList(prefix + strings.ReplaceAll(names, ",", ","+prefix))
}

// shadowSets are three kinds, plain and then in each of three grades and four elements.
func shadowSets() []string {
	kinds := commaList("Shrouded Soul,Darkened Mind,Clouded Spirit")
	all := slices.Clone(kinds)
	for _, grade := range commaList("Minor,Major,Blackfire") {
		for _, kind := range kinds {
			for _, element := range commaList("Stinging,Sparking,Smoldering,Shivering") {
				all = append(all, grade+" "+element+" "+kind)
			}
		}
	}
	return all
}

// These are by bit.
var (
	societyNames = commaList("Celestial Hand,Eldrytch Web,Radiant Blood")
	ammoNames    = commaList("arrows,bolts,darts,crystal arrows,crystal bolts,crystal darts,chorizite arrows,chorizite bolts,chorizite darts")
	portalBars   = commaList("player killers,lite player killers,the peaceful,summoning,recall,any but Olthoi,Olthoi,those with vitae,new accounts")

	imbueNames = []string{
		"Critical Strike", "Crippling Blow", "Armour Rending", "Slash Rending", "Pierce Rending", "Bludgeon Rending", "Acid Rending",
		"Cold Rending", "Lightning Rending", "Fire Rending", "Melee Defence +1", "Missile Defence +1", "Magic Defence +1", "Spellbook",
		"Nether Rending", 29: "Absorbs Magic", "Always Critical", "Phantasmal",
	}
)

// ratings have one key for a creature's own, and another for what gear gives.
var ratings = []struct {
	label     string
	own, gear uint32
}{
	{"Damage rating", 307, 370}, {"Damage resistance", 308, 371}, {"Critical rating", 313, 372}, {"Critical resistance", 315, 373},
	{"Critical damage", 314, 374}, {"Critical damage resistance", 316, 375}, {"Healing boost", 323, 376}, {"Nether resistance", 331, 377},
	{"Life resistance", 351, 378}, {"Lingering damage resistance", 350, 0}, {"Vitality", 0, 379}, {"Player damage", 381, 383},
	{"Player damage resistance", 382, 384}, {"Overpower", 386, 388}, {"Overpower resistance", 387, 389},
}

// switches are the keys of Bools that show when they are true.
var switches = []struct {
	key            uint32
	label, meaning string
}{
	{91, "Retained", "cannot be sold or salvaged"}, {63, "Uses", "without end"}, {99, "Ivory", "can be applied"}, {100, "Dye", "can be applied"},
	{108, "Rare", "shares the rares' timer"}, {130, "Hand", "goes in the left"},
}
