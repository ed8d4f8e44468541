package game

import (
	"slices"

	"portalscope/net/msg"
)

// spending turns experience and skill credits into ranks. Like ACE, it gives no answer to
// most of the requests that it cannot meet.
type spending struct{ *base }

func (f *spending) register(t *table) {
	on(t.inWorld, f.raiseAttribute)
	on(t.inWorld, f.raiseVital)
	on(t.inWorld, f.raiseSkill)
	on(t.inWorld, f.train)
}

func (f *spending) raiseAttribute(p player, m *msg.RaiseAttribute) {
	if m.Attribute < strength || m.Attribute > self || int64(m.XP) > p.char.SpareXP {
		f.ignore()
		return
	}
	a, name := &p.char.Attributes[m.Attribute-1], attributeNames[m.Attribute-1]
	before := a.Ranks
	invested := invest(p, m.XP, f.rules.experience.Attributes, &a.XP, &a.Ranks)
	if !invested {
		p.say(name + " cannot be raised so far.")
		return
	}
	p.send(&msg.PrivateUpdateAttribute{Update: stamped(p, "attribute", a.ID, *a)})
	f.clients.together(func() {
		announceRank(p, name, before, a.Ranks)
		if vital, rests := map[uint32]int{endurance: health, self: mana}[m.Attribute]; rests && a.Ranks != before {
			sendVital(p, &p.char.Vitals[vital])
		}
	})
}

func (f *spending) raiseVital(p player, m *msg.RaiseVital) {
	i := slices.IndexFunc(p.char.Vitals[:], func(v msg.Vital) bool { return v.ID == m.Vital })
	if i < 0 {
		f.ignore()
		return
	}
	if int64(m.XP) > p.char.SpareXP {
		p.say("You do not have that much experience.")
		return
	}
	v := &p.char.Vitals[i]
	before := v.Ranks
	invested := invest(p, m.XP, f.rules.experience.Vitals, &v.XP, &v.Ranks)
	if !invested {
		f.ignore()
		return
	}
	sendVital(p, v)
	announceRank(p, vitalNames[i], before, v.Ranks)
}

func sendVital(p player, v *msg.Vital) {
	p.send(&msg.PrivateUpdateVital{Update: stamped(p, "vital", v.ID, *v)})
}

func (f *spending) raiseSkill(p player, m *msg.RaiseSkill) {
	skill, _ := p.char.Skills.Get(m.Skill)
	table := &f.rules.experience
	costs := map[msg.Training][]uint32{msg.Trained: table.Trained, msg.Specialized: table.Specialized}[skill.Training]
	before, ranks := uint32(skill.Ranks), uint32(0)
	invested := invest(p, m.XP, costs, &skill.XP, &ranks)
	if !invested {
		f.ignore()
		return
	}
	skill.Ranks = uint16(ranks)
	setSkill(p, m.Skill, skill)
	announceRank(p, f.rules.skill(m.Skill).Name, before, ranks)
}

// invest moves spare experience into something whose ranks cost so much in all.
func invest(p player, xp uint32, costs []uint32, spent, ranks *uint32) bool {
	if len(costs) == 0 || int64(xp) > p.char.SpareXP || uint64(*spent)+uint64(xp) > uint64(costs[len(costs)-1]) {
		return false
	}
	*spent += xp
	for *ranks = 0; int(*ranks)+1 < len(costs) && costs[*ranks+1] <= *spent; {
		*ranks++
	}
	p.char.SpareXP -= int64(xp)
	p.sendInt64(msg.PropertySpareXP, p.char.SpareXP)
	return true
}

func announceRank(p player, name string, before, now uint32) {
	if now != before {
		p.sayf(msg.ChatAdvancement, "Your %s is now at rank %d!", name, now)
		p.sound(msg.SoundRaise)
	}
}

func setSkill(p player, key uint32, skill msg.Skill) {
	p.char.Skills.Set(key, skill)
	p.send(&msg.PrivateUpdateSkill{Update: stamped(p, "skill", key, skill)})
}

func (f *spending) train(p player, m *msg.TrainSkill) {
	skill, known := p.char.Skills.Get(m.Skill)
	rule, credits := f.rules.skill(m.Skill), int(m.Credits)
	switch {
	case !known || credits != int(rule.TrainCost) || credits > p.char.Credits:
		f.ignore()
	case skill.Training != msg.Untrained:
		p.sayf(msg.ChatAdvancement, "%s is trained already.", rule.Name)
	default:
		skill.Training = msg.Trained
		p.char.Credits -= credits
		setSkill(p, m.Skill, skill)
		p.sendInt(msg.PropertyCredits, p.char.Credits)
		p.sayf(msg.ChatAdvancement, "%s trained. You now have %d credits available.", rule.Name, p.char.Credits)
	}
}
