package game_test

import (
	"slices"
	"testing"
	"time"

	"portalscope/net/msg"
)

const (
	hit  = "UpdateHealth AttackerNotification Sound:30 Sound:D PlayEffect"
	kill = "UpdateHealth KillerNotification motion:11"
)

func (c *client) swing(power float32) []msg.Message {
	return c.send(&msg.TargetedMeleeAttack{Target: c.objects["creature"], Height: 2, Power: power})
}

func (c *client) shoot() []msg.Message {
	return c.send(&msg.TargetedMissileAttack{Target: c.objects["creature"], Height: 2, Accuracy: 0.5})
}

func TestAStanceMustSuitTheWeapon(t *testing.T) {
	c := arena(t)
	stance := func(all []msg.Message) uint16 { return uint16(only[*msg.UpdateMotion](t, all).Stance) }
	mode := func(mode uint32) uint16 { return stance(c.send(&msg.ChangeCombatMode{Mode: mode})) }
	got := []uint16{mode(magic), mode(missile), mode(melee), stance(c.wield("sword", meleeSlot)), stance(c.wield("shield", shieldSlot)), mode(peace)}
	if want := []uint16{0x3D, 0x3D, 0x3C, 0x3E, 0x40, 0x3D}; !slices.Equal(got, want) {
		t.Errorf("the stances are %X, want %X", got, want)
	}
}

func TestMeleeRepeatsUntilTheKill(t *testing.T) {
	c := arena(t, creature(yonder, 20, 0))
	follows(t, c.swing(0.5), "AttackDone:36")
	follows(t, c.arm("sword", meleeSlot, melee), "mode motion:3")
	follows(t, c.swing(0.5), "approach")
	follows(t, c.walk("0xA9B40019 [93 7 94]"+eastward), "turn stamina motion:5C")
	first := c.wait(time.Second)
	follows(t, first, hit+" motion:3 AttackDone")
	if blow := only[*msg.AttackerNotification](t, first); blow.Damage != 10 || only[*msg.UpdateHealth](t, first).Health != 0.5 {
		t.Errorf("the blow is %+v", blow)
	}
	follows(t, c.wait(2*time.Second), "CombatCommenceAttack stamina motion:5C "+kill+" AttackDone:36 ObjectCreate ObjectDelete")
	if back := only[*msg.ObjectCreate](t, c.wait(21*time.Second)); back.Name != "creature" || back.Sequences.Instance != 1 {
		t.Errorf("%s came back as instance %d", back.Name, back.Sequences.Instance)
	}
}

func TestAnAttackEndsOnce(t *testing.T) {
	c := arena(t, creature(beside, 1000, 0))
	c.arm("sword", meleeSlot, melee)
	c.swing(1)
	follows(t, c.send(&msg.CancelAttack{}), "AttackDone:36")
	c.swing(1)
	follows(t, c.send(&msg.TargetedMeleeAttack{Target: c.guid}), "AttackDone:36")
	follows(t, c.wait(2*time.Second), "")
	c.send(&msg.SetSingleCharacterOption{})
	c.swing(1)
	follows(t, c.wait(2*time.Second), hit+" motion:3 AttackDone:36")
}

func TestLooting(t *testing.T) {
	c := arena(t, creature(beside, 1, 0))
	c.arm("sword", meleeSlot, melee)
	c.swing(0)
	c.wait(2 * time.Second)
	follows(t, c.use("Corpse of creature"), "turn ViewContents ObjectCreate UseDone")
	corpse := c.objects["Corpse of creature"]
	rival := join(t, c.g, "b")
	follows(t, rival.use("Corpse of creature"), "turn WeenieErrorWithString:54D UseDone")
	follows(t, rival.send(&msg.PutItemInContainer{Item: c.objects["gem"], Container: rival.guid}), "TransientString Failed")
	c.g.Disconnect(rival.id)
	c.take()

	follows(t, c.put("coin", corpse), "TransientString Failed")
	c.put("gem", c.guid)
	follows(t, c.wait(time.Second), pickedUp)
	c.expectCarrying("gem", 2)
	follows(t, c.walk(yonder), "CloseGroundContainer")
	if gone := only[*msg.ObjectDelete](t, c.wait(7*time.Second)); gone.GUID != corpse {
		t.Errorf("%v decayed", gone.GUID)
	}
}

func TestShootingUsesUpArrows(t *testing.T) {
	c := arena(t, creature(yonder, 100, 0))
	follows(t, c.arm("bow", bowSlot, missile), "mode motion:3 ParentEvent")
	follows(t, c.shoot(), "turn motion:1E")
	loosed := c.wait(300 * time.Millisecond)
	follows(t, loosed, "stamina SetStackSize burden Sound:2C ObjectCreate PlayEffect PickupEvent motion:16")
	if v := only[*msg.ObjectCreate](t, loosed).Velocity; v.X < 19 || v.Y != 0 {
		t.Errorf("the arrow flies at %v", v)
	}
	landed := c.wait(700 * time.Millisecond)
	follows(t, landed, "motion:3 ParentEvent AttackDone "+hit+" motion:3 ObjectDelete")
	if blow := only[*msg.AttackerNotification](t, landed); blow.Damage != 7+3 {
		t.Errorf("the blow is %+v", blow)
	}
	last := c.wait(2 * time.Second)
	only[*msg.TransientString](t, last)
	if mode := every[*msg.PrivateUpdatePropertyInt](last)[0]; word(mode) != "mode" || mode.Value != peace || only[*msg.AttackDone](t, last).Code == 0 {
		t.Errorf("the last arrow ended with %v", outline(last))
	}
	c.expectCarrying("arrow", 0)
	follows(t, c.send(&msg.ChangeCombatMode{Mode: missile}), "TransientString mode motion:3")
}

func TestThePlayerTurnsBeforeItShootsOrCasts(t *testing.T) {
	const behind = "0xA9B40019 [74 7 94]"
	archer, mage := arena(t, creature(behind, 100, 0)), arena(t, creature(behind, 100, 0))
	archer.arm("bow", bowSlot, missile)
	follows(t, append(archer.shoot(), archer.wait(1300*time.Millisecond)...), "turn")
	follows(t, archer.wait(200*time.Millisecond), "motion:1E")
	mage.arm("wand", wandSlot, magic)
	follows(t, append(mage.cast(bolt, mage.objects["creature"]), mage.wait(1300*time.Millisecond)...), "turn")
	follows(t, mage.wait(200*time.Millisecond), "motion:2B")
}

func TestAShotHasARange(t *testing.T) {
	c := arena(t, creature("0xA9B40029 [130 7 94]", 100, 0))
	c.arm("bow", bowSlot, missile)
	follows(t, c.shoot(), "turn WeenieError:550 motion:3 AttackDone:36")
}

func TestACreatureChasesAndGivesUp(t *testing.T) {
	c := arena(t, creature(yonder, 100, 8))
	c.wield("mail", armourSlot)
	c.arm("bow", bowSlot, missile)
	c.send(&msg.QueryHealth{GUID: c.objects["creature"]})
	c.shoot()
	fight := c.wait(14 * time.Second)
	if blows := every[*msg.DefenderNotification](fight); len(blows) < 3 || blows[0].Damage != 4 || len(every[*msg.EvasionDefenderNotification](fight)) != 1 {
		t.Errorf("the fight went %v", outline(fight))
	}
	c.say("@teleloc " + hall)
	if health := only[*msg.UpdateHealth](t, c.wait(time.Second)).Health; health != 1 {
		t.Errorf("it went home with %g of its health", health)
	}
}

func TestDeathCostsCoinsAndVitae(t *testing.T) {
	o := creature(beside, 1000, 500)
	giver := almoner()
	c := arena(t, o, giver)
	c.arm("sword", meleeSlot, melee)
	c.swing(0)
	fight := c.wait(3 * time.Second)
	if killed := only[*msg.PlayerKilled](t, fight); killed.Killer != c.objects["creature"] || only[*msg.MagicUpdateEnchantment](t, fight).StatModValue != 0.95 {
		t.Errorf("the fight went %v", outline(fight))
	}
	only[*msg.PlayerTeleport](t, fight)
	c.expectCarrying("coin", 50)
	c.settle()
	if coins := only[*msg.ObjectCreate](t, c.use("Corpse of Wanderer")); coins.StackSize != 50 {
		t.Errorf("the corpse has %d coins", coins.StackSize)
	}
	only[*msg.MagicRemoveEnchantment](t, c.give("bread", 1, c.objects["npc"]))
}

func TestSpendingExperience(t *testing.T) {
	giver := almoner()
	giver.Experience = 60_000
	c := arena(t, giver)
	table, err := library(t).Set().ExperienceTable()
	must(t, err)
	skills, err := library(t).Set().SkillTable()
	must(t, err)
	follows(t, c.send(&msg.RaiseAttribute{Attribute: 1, XP: 1}), "")
	follows(t, c.send(&msg.RaiseVital{Vital: 1, XP: 1}), "ServerMessage")
	c.give("bread", 1, c.objects["npc"])
	if ch := c.character(); ch.Level < 2 || table.Levels[ch.Level] > 60_000 || ch.Level+1 < len(table.Levels) && table.Levels[ch.Level+1] <= 60_000 {
		t.Fatalf("60,000 gave level %d", ch.Level)
	}

	follows(t, c.send(&msg.RaiseAttribute{Attribute: 2, XP: table.Attributes[2] - 1}), "spareXP PrivateUpdateAttribute ServerMessage PrivateUpdateVital Sound:8B")
	follows(t, c.send(&msg.RaiseAttribute{Attribute: 1, XP: table.Attributes[1] - 1}), "spareXP PrivateUpdateAttribute")
	follows(t, c.send(&msg.RaiseVital{Vital: 5, XP: table.Vitals[3]}), "spareXP PrivateUpdateVital ServerMessage Sound:8B")
	follows(t, c.send(&msg.RaiseSkill{Skill: msg.SkillRun, XP: table.Trained[4]}), "spareXP PrivateUpdateSkill ServerMessage Sound:8B")
	follows(t, c.send(&msg.RaiseAttribute{Attribute: 7}), "")
	ch := c.character()
	spent := table.Attributes[2] + table.Attributes[1] - 2 + table.Vitals[3] + table.Trained[4]
	if run, _ := ch.Skills.Get(msg.SkillRun); ch.Attributes[1].Ranks != 1 || ch.Vitals[2].Ranks != 3 || run.Ranks != 4 || ch.SpareXP != 60_000-int64(spent) {
		t.Errorf("it has %+v, %+v, %+v and %d to spare", ch.Attributes, ch.Vitals, run, ch.SpareXP)
	}

	for _, rule := range skills.Skills {
		if skill, _ := ch.Skills.Get(rule.Key); skill.Training == msg.Untrained && rule.TrainCost > 0 && int(rule.TrainCost) <= ch.Credits {
			follows(t, c.send(&msg.RaiseSkill{Skill: rule.Key, XP: 1}), "")
			follows(t, c.send(&msg.TrainSkill{Skill: rule.Key}), "")
			follows(t, c.send(&msg.TrainSkill{Skill: rule.Key, Credits: uint32(rule.TrainCost)}), "PrivateUpdateSkill credits ServerMessage")
			return
		}
	}
	t.Errorf("%d credits train nothing", ch.Credits)
}
