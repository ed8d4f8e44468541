package play

import (
	"fmt"

	"portalscope/net/msg"
	"portalscope/world/kit/slice"
)

// The requirements that msg does not name.
const (
	requiresVital     msg.Requirement = 5
	requiresBaseVital msg.Requirement = 6
	requiresTraining  msg.Requirement = 8
	requiresNumber    msg.Requirement = 9
	requiresSwitch    msg.Requirement = 10
	requiresKind      msg.Requirement = 11
	requiresHeritage  msg.Requirement = 12
)

const arcaneLore = 14

// needs lists what it takes to wield a thing, to use it, and to wake its spells.
func (f *facts) needs() {
	// Each of these is a kind, a subject and a level, under keys in a row.
	for _, key := range []uint32{msg.PropertyWield1, msg.PropertyWield2, msg.PropertyWield3, msg.PropertyWield4} {
		f.need("Requires", msg.Requirement(f.int(key)), f.int(key+1), f.int(key+2))
	}
	const ownHeritage, allowedWielder, allowedActivator, expansion = 324, 85, 94, 26
	f.need("Requires", requiresHeritage, 0, f.int(ownHeritage))
	f.addIf(f.flag(allowedWielder), "Wielded only by", "its owner")
	f.addIf(f.int(expansion) > 0, "Account", "needs an expansion")

	const skill, skillLevel, specialised, level = 366, 367, 368, 369
	if f.int(skill) != 0 && f.int(skillLevel) == 0 {
		f.need("To use", requiresTraining, f.int(skill), int(msg.Trained))
	}
	f.need("To use", msg.RequiresSkill, f.int(skill), f.int(skillLevel))
	f.specialised("To use", f.int(specialised))
	f.need("To use", msg.RequiresLevel, 0, f.int(level))

	const itemSkill, itemSkillLevel, attribute, vital, rank, onlySpecialised = 176, 115, 257, 259, 110, 41
	f.number("Arcane Lore to use", msg.PropertyDifficulty).unmet(!meets(f.player.Skills, arcaneLore, f.int(msg.PropertyDifficulty), false))
	f.need("For its spells", msg.RequiresSkill, f.int(itemSkill), f.int(itemSkillLevel))
	f.need("For its spells", msg.RequiresAttribute, f.int(attribute), f.int(attribute+1))
	f.need("For its spells", requiresVital, f.int(vital), f.int(vital+1))
	f.addIf(f.int(rank) > 0, "For its spells", "allegiance rank %d", f.int(rank))
	only, _ := f.DataIDs.Get(onlySpecialised)
	f.specialised("For its spells", int(only))
	f.addIf(f.flag(allowedActivator), "For its spells", "its owner")

	f.number("Lowest level", msg.PropertyMinLevel).unmet(f.player.Level < f.int(msg.PropertyMinLevel))
	f.number("Highest level", msg.PropertyMaxLevel).unmet(f.int(msg.PropertyMaxLevel) > 0 && f.player.Level > f.int(msg.PropertyMaxLevel))
}

func (fact *Fact) unmet(is bool) {
	if is {
		fact.Tone = Worse
	}
}

func statOf(stats []Stat, id int) (Stat, bool) {
	return slice.Find(stats, func(s Stat) bool { return int(s.ID) == id })
}

// meets gives the player the benefit of the doubt in a skill that the DAT files lack.
func meets(stats []Stat, id, level int, base bool) bool {
	s, known := statOf(stats, id)
	if base {
		s.Current = s.Base
	}
	return !known || s.Current >= level
}

func (f *facts) specialised(label string, skill int) {
	if skill != 0 {
		f.need(label, requiresTraining, skill, int(msg.Specialized))
	}
}

func (f *facts) need(label string, kind msg.Requirement, subject, level int) {
	if kind == 0 || level == 0 && kind != requiresSwitch {
		return
	}
	text, met := "", true
	figure := func(name string, stats []Stat, base bool) {
		text, met = fmt.Sprint(name, " ", level), meets(stats, subject, level, base)
		if base {
			text = "base " + text
		}
	}
	switch kind {
	case msg.RequiresSkill, msg.RequiresBaseSkill:
		figure(f.rules.skillName(uint32(subject)), f.player.Skills, kind == msg.RequiresBaseSkill)
	case msg.RequiresAttribute, msg.RequiresBaseAttribute:
		figure(nameIn(attributesByID, subject), f.player.Attributes, kind == msg.RequiresBaseAttribute)
	case requiresVital, requiresBaseVital:
		figure(nameIn(vitalsByID, subject), f.player.Vitals, kind == requiresBaseVital)
	case msg.RequiresLevel:
		text, met = fmt.Sprint("level ", level), f.player.Level >= level
	case requiresTraining:
		skill, known := statOf(f.player.Skills, subject)
		text, met = f.rules.skillName(uint32(subject))+" "+nameIn(trainingNames, level), !known || int(skill.Training) >= level
	case requiresKind:
		text = "being " + nameIn(creatureNames, level)
	case requiresHeritage:
		text, met = f.rules.heritageName(level)+" heritage", f.heritage == level
	case requiresNumber:
		text = fmt.Sprintf("%s %d", nameOfNumber(subject), level)
	default:
		text = "a quest or a standing"
	}
	f.add(label, "%s", text).unmet(!met)
}

// nameOfNumber names the properties that the game's items ask for: a society's standing.
func nameOfNumber(key int) string {
	const firstStanding = 287
	if i := key - firstStanding; i >= 0 && i < len(societyNames) {
		return societyNames[i] + " standing"
	}
	return fmt.Sprintf("property %d at", key)
}
