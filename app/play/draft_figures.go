package play

import (
	"slices"

	"portalscope/net/msg"
	"portalscope/world/dat"
)

func (d *Draft) apply(f dat.Formula) int {
	attribute := func(id uint32) uint32 {
		if i := slices.Index(attributeIDs[:], id); i >= 0 {
			return uint32(d.Attributes[i])
		}
		return 0
	}
	return int(f.Of(attribute(f.Attribute1), attribute(f.Attribute2)))
}

// DraftVitals is the health, stamina and mana that a draft would start with.
func (r *Rules) DraftVitals(d *Draft) (vitals [3]int) {
	for i, formula := range r.vitalFormulas() {
		vitals[i] = d.apply(formula)
	}
	return vitals
}

// DraftSkill is the level of a skill that a draft would start with, or 0 if it could not use it.
func (r *Rules) DraftSkill(d *Draft, skill uint32) int {
	const trainedBonus, specializedBonus = 5, 10
	rule := r.skill(skill)
	if rule == nil || skill >= msg.NumSkills || uint32(max(d.Skills[skill], msg.Untrained)) < rule.UsableFrom {
		return 0
	}
	return d.apply(rule.Formula) + map[msg.Training]int{msg.Trained: trainedBonus, msg.Specialized: specializedBonus}[d.Skills[skill]]
}
