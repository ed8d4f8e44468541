// Package rules owns the sample world's tables: skills, vitals, experience, professions, spells and gestures.
//
// The keys of skills and attributes are the protocol's. Every name, cost and curve is this world's own.
package rules

import (
	"portalscope/world/dat"
	"portalscope/world/sample/internal/paint"
	"portalscope/world/sample/internal/store"
)

const strength, endurance, quickness, coordination, focus, self = 1, 2, 3, 4, 5, 6

// The skills.
const (
	meleeDefence, missileDefence, magicDefence = 6, 7, 15
	healing, jump, run, assessCreature         = 21, 22, 24, 27
	creatureMagic, lifeMagic                   = 31, 33

	WarMagic       = 34
	HeavyWeapons   = 44
	MissileWeapons = 47
)

type stroke = paint.Stroke

var (
	blade   = []stroke{{-0.8, -0.8, 0.85, 0.85}, {-0.7, -0.15, -0.15, -0.7}}
	bow     = []stroke{paint.Arc(-0.55, 0, 0.95, -75, 75), {-0.3, 0.9, -0.3, -0.9}, {-0.9, 0, 0.95, 0}, {0.7, 0.22, 0.95, 0, 0.7, -0.22}}
	buckler = stroke{0, 0.95, 0.75, 0.65, 0.65, -0.25, 0, -0.95, -0.65, -0.25, -0.75, 0.65, 0, 0.95}
	flame   = []stroke{paint.Arc(0, -0.3, 0.62, 160, 380), {-0.58, -0.09, -0.32, 0.45, -0.15, 0.2, 0.15, 1, 0.35, 0.4, 0.58, -0.09}, {-0.12, -0.5, 0.03, -0.15, 0.14, -0.5, -0.12, -0.5}}
	heart   = []stroke{paint.Arc(-0.42, 0.35, 0.43, 10, 220), paint.Arc(0.42, 0.35, 0.43, -40, 170), {-0.75, 0.07, 0, -0.82, 0.75, 0.07}}
	rising  = []stroke{{-0.7, 0.25, 0, 0.9, 0.7, 0.25}, {-0.7, -0.3, 0, 0.35, 0.7, -0.3}, {-0.7, -0.85, 0, -0.2, 0.7, -0.85}}
	eye     = []stroke{paint.Arc(0, -0.65, 1.2, 33, 147), paint.Arc(0, 0.65, 1.2, 213, 327), paint.Arc(0, 0, 0.2, 0, 360)}
)

func sigil(s *store.Store, rgb uint32, strokes ...stroke) dat.ID {
	return s.Icon(paint.Sigil(paint.RGB(rgb), strokes...))
}

func of(divisor, first, second uint32) dat.Formula {
	return dat.Formula{Times1: 1, Times2: min(second, 1), Divisor: divisor, Attribute1: first, Attribute2: second}
}

// Skills stores the skill, vital and experience tables, and returns the professions.
func Skills(s *store.Store) []dat.Template {
	const combat, other, magic = 1, 2, 3
	table, icons := &dat.SkillTable{ID: dat.SkillTableID}, map[uint32]dat.ID{}
	add := func(key uint32, name string, category uint32, train, specialize int32, formula dat.Formula, description string, strokes ...stroke) {
		icons[key] = sigil(s, []uint32{combat: 0xD9A441, other: 0x62B87A, magic: 0x8F86F0}[category], strokes...)
		usableFrom := uint32(1)
		if category == magic {
			usableFrom = 2
		}
		table.Skills = append(table.Skills, dat.Skill{
			Key: key, Name: name, Description: description, Icon: icons[key], TrainCost: train, SpecializeCost: specialize,
			Category: category, AtCreation: 1, UsableFrom: usableFrom, Formula: formula, UpperBound: 1, LearnMod: 1,
		})
	}
	add(meleeDefence, "Melee Defence", combat, 8, 16, of(3, quickness, coordination), "Not being where the blow lands.", buckler, stroke{-0.25, -0.2, 0.25, 0.35})
	add(missileDefence, "Missile Defence", combat, 6, 10, of(5, quickness, coordination), "Seeing the arrow in time.", buckler, stroke{-0.25, 0.25, 0, -0.2, 0.25, 0.25})
	add(magicDefence, "Magic Defence", combat, 0, 10, of(7, focus, self), "Shrugging off a spell.", buckler, paint.Arc(0, 0.1, 0.24, 0, 360))
	add(healing, "Healing", other, 4, 8, of(3, focus, coordination), "Binding wounds.", stroke{0, -0.75, 0, 0.75}, stroke{-0.75, 0, 0.75, 0})
	add(jump, "Jump", other, 0, 4, of(2, strength, coordination), "How high you leap.", stroke{0, -0.45, 0, 0.85}, stroke{-0.5, 0.35, 0, 0.85, 0.5, 0.35}, stroke{-0.7, -0.85, 0.7, -0.85})
	add(run, "Run", other, 0, 4, of(1, quickness, 0), "How fast you go.", stroke{-0.75, 0.65, -0.1, 0, -0.75, -0.65}, stroke{0.1, 0.65, 0.75, 0, 0.1, -0.65})
	add(assessCreature, "Assess Creature", other, 2, 4, of(2, focus, self), "Telling a sheep from a troll.", eye...)
	add(creatureMagic, "Creature Enchantment", magic, 8, 16, of(4, focus, self), "Spells that strengthen.", rising...)
	add(lifeMagic, "Life Magic", magic, 10, 18, of(4, focus, self), "Spells that mend.", heart...)
	add(WarMagic, "War Magic", magic, 12, 24, of(4, focus, self), "Spells that harm.", flame...)
	add(HeavyWeapons, "Heavy Weapons", combat, 8, 16, of(3, strength, coordination), "Swords and axes.", blade...)
	add(MissileWeapons, "Missile Weapons", combat, 8, 16, of(2, coordination, 0), "Bows.", bow...)
	s.Add(table)
	s.Add(&dat.VitalTable{ID: dat.VitalTableID, Health: of(2, endurance, 0), Stamina: of(1, endurance, 0), Mana: of(1, self, 0)})
	s.Add(experience())

	profession := func(name string, icon uint32, a [6]uint32, specialized []uint32, trained ...uint32) dat.Template {
		return dat.Template{
			Name: name, Icon: icons[icon], Trained: trained, Specialized: specialized,
			Strength: a[0], Endurance: a[1], Coordination: a[2], Quickness: a[3], Focus: a[4], Self: a[5],
		}
	}
	return []dat.Template{
		profession("Traveller", run, [6]uint32{55, 55, 55, 55, 55, 55}, nil),
		profession("Soldier", HeavyWeapons, [6]uint32{90, 70, 60, 60, 10, 40}, []uint32{HeavyWeapons, meleeDefence}, missileDefence, healing, MissileWeapons),
		profession("Hunter", MissileWeapons, [6]uint32{45, 50, 100, 85, 10, 40}, []uint32{MissileWeapons, run}, meleeDefence, missileDefence, healing, assessCreature),
		profession("Mage", WarMagic, [6]uint32{30, 50, 10, 50, 90, 100}, []uint32{WarMagic}, lifeMagic, creatureMagic, meleeDefence),
	}
}

// experience is cheap enough for one fight to bring a level and a few ranks.
func experience() *dat.ExperienceTable {
	const ranks, levels = 100, 50
	curve := func(first, growth uint32) (totals []uint32) {
		for rank := range uint32(ranks + 1) {
			totals = append(totals, rank*(first-growth+growth*rank))
		}
		return totals
	}
	t := &dat.ExperienceTable{
		ID: dat.ExperienceTableID, Attributes: curve(50, 10), Vitals: curve(30, 8), Trained: curve(20, 6), Specialized: curve(10, 4),
		Levels: []uint64{0, 0}, Credits: []uint32{0, 0},
	}
	for gained := uint64(1); gained < levels; gained++ {
		t.Levels, t.Credits = append(t.Levels, 250*gained*gained), append(t.Credits, 2)
	}
	return t
}
