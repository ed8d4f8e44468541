package sheet

import (
	"testing"

	"portalscope/net/msg"
)

func described() *Sheet {
	m := &msg.PlayerDescription{
		Attributes: []msg.Attribute{{ID: Strength, Start: 90, Ranks: 10}, {ID: Quickness, Start: 100}, {ID: Coordination, Start: 51}},
		Vitals:     []msg.Vital{{Attribute: msg.Attribute{ID: Stamina}, Current: 60}},
	}
	m.Skills.Set(msg.SkillRun, msg.Skill{Ranks: 90, Init: 10})
	m.Skills.Set(msg.SkillJump, msg.Skill{Ranks: 24})
	s := &Sheet{}
	s.Receive(m, 0)
	return s
}

func spell(id, category uint16, power, kind, key uint32, value float32) *msg.MagicUpdateEnchantment {
	return &msg.MagicUpdateEnchantment{Enchantment: msg.Enchantment{
		LayeredSpell: msg.LayeredSpell{SpellID: id, Layer: 1}, SpellCategory: category, PowerLevel: power,
		StatModType: kind, StatModKey: key, StatModValue: value, Duration: 60,
	}}
}

func load(units int32) msg.Message {
	return &msg.PrivateUpdatePropertyInt{Update: msg.Update[int32]{Property: msg.PropertyBurden, Value: units}}
}

func staminaAt(level uint32) msg.Message {
	return &msg.PrivateUpdateAttribute2ndLevel{Update: msg.Update[uint32]{Property: 4, Value: level}}
}

func TestSkillsFollowTheUpdates(t *testing.T) {
	weak, strong := spell(1, 7, 1, onSkill, msg.SkillRun, 10), spell(2, 7, 6, onSkill, msg.SkillRun, 35)
	penalty := spell(666, 9, 1, onSkill|onEvery|multiplicative|vitae, 0, 0.9)
	for name, c := range map[string]struct {
		messages  []msg.Message
		run, jump float32
	}{
		"as described": {nil, 200, 100},
		"an attribute": {[]msg.Message{&msg.PrivateUpdateAttribute{Update: msg.Update[msg.Attribute]{Property: Quickness, Value: msg.Attribute{Start: 100, Ranks: 7}}}}, 207, 100},
		"a skill":      {[]msg.Message{&msg.PrivateUpdateSkill{Update: msg.Update[msg.Skill]{Property: msg.SkillJump, Value: msg.Skill{Ranks: 30}}}}, 200, 106},
		"no stamina":   {[]msg.Message{staminaAt(0)}, 0, 0},
		"rested":       {[]msg.Message{staminaAt(0), staminaAt(1)}, 200, 100},

		"the strongest of a category": {[]msg.Message{strong, weak, strong}, 235, 100},
		"then the next":               {[]msg.Message{strong, weak, &msg.MagicRemoveEnchantment{LayeredSpell: strong.LayeredSpell}}, 210, 100},
		"a spell on an attribute":     {[]msg.Message{spell(3, 8, 1, onAttribute, Strength, 20)}, 200, 110},
		"vitae outlasts a purge":      {[]msg.Message{strong, penalty, &msg.MagicPurgeEnchantments{}}, 180, 90},
	} {
		s := described()
		for _, m := range c.messages {
			s.Receive(m, 0)
		}
		if s.runSkill() != c.run || s.jumpSkill() != c.jump {
			t.Errorf("%s: Run %v and Jump %v, want %v and %v", name, s.runSkill(), s.jumpSkill(), c.run, c.jump)
		}
	}
}

func TestBurdenSlowsAndGrounds(t *testing.T) {
	for units, want := range map[int32]float32{0: 2.375, 15_000: 2.375, 22_500: 1.6875, 30_000: 1, 90_000: 1} {
		s := described()
		if s.Receive(load(units), 0); s.RunRate() != want || s.CanJump() != (units < 30_000) {
			t.Errorf("carrying %d: rate %v, want %v; can jump: %t", units, s.RunRate(), want, s.CanJump())
		}
	}
}

func TestAHeardRateLastsUntilTheSheetChanges(t *testing.T) {
	s := described()
	s.HearRunRate(3)
	s.HearRunRate(1e9)
	if s.Receive(staminaAt(5), 0); s.RunRate() != 3 {
		t.Errorf("the rate is %v", s.RunRate())
	}
	if s.Receive(staminaAt(0), 0); s.RunRate() != 1 {
		t.Errorf("exhausted, the rate is %v", s.RunRate())
	}
}
