package game

import (
	"slices"

	"portalscope/net/msg"
)

// spend takes the requests that spend experience or skill credits. Like ACE, it gives
// no answer to most of those that it cannot meet.
func (h hero) spend(m msg.Message) (handled bool) {
	switch m := m.(type) {
	case *msg.RaiseAttribute:
		return h.raiseAttribute(m.Attribute, m.XP)
	case *msg.RaiseVital:
		return h.raiseVital(m.Vital, m.XP)
	case *msg.RaiseSkill:
		return h.raiseSkill(m.Skill, m.XP)
	case *msg.TrainSkill:
		return h.train(m.Skill, int(m.Credits))
	}
	return false
}

func (h hero) raiseAttribute(id, xp uint32) (handled bool) {
	if id < strength || id > self || int64(xp) > h.c.SpareXP {
		return false
	}
	a, name := &h.c.Attributes[id-1], attributeNames[id-1]
	before := a.Ranks
	if !h.invest(xp, h.rules.experience.Attributes, &a.XP, &a.Ranks) {
		h.s.say(name + " cannot be raised so far.")
		return true
	}
	h.s.send(&msg.PrivateUpdateAttribute{Update: stamped(&h.p.Stamps, "attribute", a.ID, *a)})
	h.together(func() {
		h.announceRank(name, before, a.Ranks)
		if vital, rests := map[uint32]int{endurance: health, self: mana}[id]; rests && a.Ranks != before {
			h.sendVital(&h.c.Vitals[vital])
		}
	})
	return true
}

func (h hero) raiseVital(id, xp uint32) (handled bool) {
	i := slices.IndexFunc(h.c.Vitals[:], func(v msg.Vital) bool { return v.ID == id })
	if i < 0 {
		return false
	}
	v := &h.c.Vitals[i]
	before := v.Ranks
	if int64(xp) > h.c.SpareXP {
		h.s.say("You do not have that much experience.")
		return true
	} else if !h.invest(xp, h.rules.experience.Vitals, &v.XP, &v.Ranks) {
		return false
	}
	h.sendVital(v)
	h.announceRank(vitalNames[i], before, v.Ranks)
	return true
}

func (h hero) sendVital(v *msg.Vital) {
	h.s.send(&msg.PrivateUpdateVital{Update: stamped(&h.p.Stamps, "vital", v.ID, *v)})
}

func (h hero) raiseSkill(key, xp uint32) (handled bool) {
	skill, _ := h.c.Skills.Get(key)
	costs := map[msg.Training][]uint32{msg.Trained: h.rules.experience.Trained, msg.Specialized: h.rules.experience.Specialized}[skill.Training]
	before, ranks := uint32(skill.Ranks), uint32(0)
	if !h.invest(xp, costs, &skill.XP, &ranks) {
		return false
	}
	skill.Ranks = uint16(ranks)
	h.setSkill(key, skill)
	h.announceRank(h.rules.skill(key).Name, before, ranks)
	return true
}

// invest moves spare experience into something whose ranks cost so much in all.
func (h hero) invest(xp uint32, costs []uint32, spent, ranks *uint32) bool {
	if len(costs) == 0 || int64(xp) > h.c.SpareXP || uint64(*spent)+uint64(xp) > uint64(costs[len(costs)-1]) {
		return false
	}
	*spent += xp
	for *ranks = 0; int(*ranks)+1 < len(costs) && costs[*ranks+1] <= *spent; {
		*ranks++
	}
	h.c.SpareXP -= int64(xp)
	h.sendLong(msg.PropertySpareXP, h.c.SpareXP)
	return true
}

func (h hero) announceRank(name string, before, now uint32) {
	if now != before {
		h.sayf(msg.ChatAdvancement, "Your %s is now at rank %d!", name, now)
		h.sound(&h.p.Body, soundRaise)
	}
}

func (h hero) setSkill(key uint32, skill msg.Skill) {
	h.c.Skills.Set(key, skill)
	h.s.send(&msg.PrivateUpdateSkill{Update: stamped(&h.p.Stamps, "skill", key, skill)})
}

func (h hero) train(key uint32, credits int) (handled bool) {
	skill, known := h.c.Skills.Get(key)
	rule := h.rules.skill(key)
	switch {
	case !known || credits != int(rule.TrainCost) || credits > h.c.Credits:
		return false
	case skill.Training != msg.Untrained:
		h.sayf(msg.ChatAdvancement, "%s is trained already.", rule.Name)
	default:
		skill.Training = msg.Trained
		h.c.Credits -= credits
		h.setSkill(key, skill)
		h.sendInt(msg.PropertyCredits, h.c.Credits)
		h.sayf(msg.ChatAdvancement, "%s trained. You now have %d credits available.", rule.Name, h.c.Credits)
	}
	return true
}
