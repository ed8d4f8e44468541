package play

import (
	"strings"
	"testing"
	"time"

	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/entity/sheet"
)

func (r *rig) stat(name string) [2]int {
	r.t.Helper()
	c := r.View().Character
	s, err := c.Stat(name)
	if err != nil {
		r.t.Fatal(err)
	}
	return [2]int{s.Base, s.Current}
}

func enchantment(layer uint16, power, kind, key uint32, value float32) msg.Message {
	return &msg.MagicUpdateEnchantment{Enchantment: msg.Enchantment{
		LayeredSpell: msg.LayeredSpell{SpellID: might, Layer: layer}, SpellCategory: uint16(key), PowerLevel: power,
		StatModType: kind, StatModKey: key, StatModValue: value, Duration: 60, StartTime: -10,
	}}
}

func TestEnchantmentsReachAttributesSkillsAndVitals(t *testing.T) {
	const onAttribute, onEverySkillAndVital = 0x9001, 0xA06012
	r := newRig(t)
	equal(t, "a skill that needs training", r.stat("Healing"), [2]int{0, 0})
	v := r.hear(enchantment(1, 50, onAttribute, sheet.Strength, 20), enchantment(2, 1, onAttribute, sheet.Strength, 10), enchantment(3, 1, onAttribute, sheet.Endurance, 10))
	equal(t, "strength", r.stat("Strength"), [2]int{100, 120})
	equal(t, "its skill", r.stat("heavyweapons"), [2]int{50, 60})
	equal(t, "its load", v.Inventory.Capacity, 18_000)
	equal(t, "the vitals", v.Vitals, Vitals{30, 35, 60, 70, 20, 20})
	equal(t, "surpassed", [2]bool{v.Magic.Enchantments[0].Surpassed, v.Magic.Enchantments[1].Surpassed}, [2]bool{false, true})
	v = r.wait(20 * time.Second)
	equal(t, "left", v.Magic.Left(v.Magic.Enchantments[0]).Round(time.Second), 30*time.Second)

	died := &msg.PrivateUpdatePosition{}
	died.Property, died.Value = 14, world.Position{Cell: 0xA9B40019, Frame: world.At(world.V(84, 12, 0))}
	v = r.hear(enchantment(4, 1, onEverySkillAndVital, 0, 0.9), &msg.MagicPurgeEnchantments{}, died)
	equal(t, "after a death", [3]int{v.Character.Vitae, v.Vitals.MaxHealth, v.Magic.Enchanted}, [3]int{10, 27, 1})
	equal(t, "with vitae", [2][2]int{r.stat("Strength"), r.stat("44")}, [2][2]int{{100, 100}, {50, 45}})
	equal(t, "the corpse", r.Corpse(), "You last died outdoors at 42.1N, 33.6E.")
}

func TestSpendingExperience(t *testing.T) {
	newRig(t).do(Order{Verb: Raise, What: "Health"}).sends(&msg.RaiseVital{Vital: 1, XP: 73})
	newRig(t).do(Order{Verb: Raise, What: "Heavy Weapons", Count: 2}).sends(&msg.RaiseSkill{Skill: swords, XP: 138})
	newRig(t).do(Order{Verb: Train, What: "Healing"}).sends(&msg.TrainSkill{Skill: healing, Credits: 6})

	r := newRig(t).do(Order{Verb: Raise, What: "Coordination"}).do(Order{Verb: Raise, What: "Coordination"})
	r.sends(&msg.RaiseAttribute{Attribute: 4, XP: 110})
	r.hear(&msg.PrivateUpdateAttribute{Update: msg.Update[msg.Attribute]{Property: 4, Value: msg.Attribute{Start: 80, Ranks: 1, XP: 110}}})
	r.sends(&msg.RaiseAttribute{Attribute: 4, XP: 167})

	r = newRig(t)
	r.refuses(Order{Verb: Raise, What: "Strength", Count: 3}, "takes 501 experience, and you have 300")
	r.refuses(Order{Verb: Raise, What: "Mana", Count: 3}, "that high")
	r.refuses(Order{Verb: Raise, What: "Healing"}, "trained first")
	r.refuses(Order{Verb: Train, What: "Strength"}, "not an untrained skill")
	r.hear(number(msg.PropertyCredits, 5))
	r.refuses(Order{Verb: Train, What: "Healing"}, "takes 6 skill credits")
}

func TestQuestionsAreAnsweredInTurn(t *testing.T) {
	r := newRig(t)
	v := r.hear(&msg.CharacterConfirmationRequest{Type: 4, Context: 1, Text: "Bo"},
		&msg.CharacterConfirmationRequest{Type: 7, Context: 2, Text: "Sure?"}, &msg.CharacterConfirmationRequest{Type: 5, Context: 3})
	equal(t, "an invitation", v.Dialog, Dialog{true, "Bo invites you into a fellowship. Do you accept?"})
	r.Die()
	r.do(Order{Verb: Confirm, What: "no"}).sends()
	r.do(Order{Verb: Confirm, What: "yes"}).sends(&msg.ConfirmationResponse{Type: 4, Context: 1, Accepted: true})
	equal(t, "the next", r.hear(&msg.CharacterConfirmationDone{Type: 5, Context: 3}).Dialog.Text, "Sure?")
	r.sends(&msg.ConfirmationResponse{Type: 5, Context: 3})
	r.do(Order{Verb: Confirm, What: "no"}).sends(&msg.ConfirmationResponse{Type: 7, Context: 2})
	r.Die()
	r.sends().Die()
	equal(t, "the end", r.sends(&msg.Suicide{}).View().Dialog, Dialog{})
}

func TestGestures(t *testing.T) {
	r := newRig(t)
	equal(t, "the list", strings.Join(r.Gestures(), " "), "bow doh")
	r.hear(number(113, 2))
	for typed, want := range map[string]bool{"DOH": true, "dance": false} {
		if known, err := r.Gesture(typed); known != want || err != nil {
			t.Errorf("%s: %v, %v", typed, known, err)
		}
	}
	r.sends(&msg.SoulEmoteRequest{Text: "smacks her head."})

	held := func() msg.Command {
		sent := r.objects.Take().Send
		for i := len(sent) - 1; i >= 0; i-- {
			if m, ok := sent[i].(*msg.MoveToState); ok {
				return m.Forward
			}
		}
		return 0
	}
	if _, err := r.Gesture("bows"); err != nil {
		t.Fatal(err)
	}
	equal(t, "a bow", held(), 0x430000EC)
	r.keys.Forward = true
	r.wait(frame)
	equal(t, "walking off", held(), msg.WalkForward)
}
