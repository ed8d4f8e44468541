package play

import (
	"testing"
	"time"

	"portalscope/net/msg"
	"portalscope/world"
)

func TestSelectingByKey(t *testing.T) {
	r := newRig(t)
	r.hear(monster(other, "Far Bear", 80))
	for _, c := range [][2]string{
		{"nearest", "Chest"}, {"next", "Smith"}, {"nearest monster", "Rat"}, {"next monster", "Wolf"}, {"next monster", "Rat"},
		{"previous monster", "Wolf"}, {"next npc", "Smith"}, {"far bear", "Far Bear"}, {"me", "Al"}, {"none", ""},
	} {
		equal(t, c[0], r.do(Order{Verb: Select, What: c[0]}).View().Target.Name, c[1])
	}
	const dead = 0x11
	r.hear(&msg.UpdateMotion{GUID: rat, MovementSeq: 1, Movement: msg.Movement{Motion: msg.Motion{Forward: dead, ForwardSpeed: 1}}})
	equal(t, "the living", r.do(Order{Verb: Select, What: "nearest monster"}).View().Target.Name, "Wolf")
	r.collect()
	r.sent = nil
	r.refuses(Order{Verb: Select, What: "nearest corpse"}, "no corpse nearby")
}

func TestTheTargetsHealthIsWatched(t *testing.T) {
	r := newRig(t).do(Order{Verb: Select, What: "Rat"}).sends(&msg.QueryHealth{GUID: rat})
	v := r.hear(&msg.UpdateHealth{GUID: rat, Health: 0.4}, &msg.UpdateHealth{GUID: wolf, Health: 1})
	equal(t, "the rat", v.Target, Target{ID: rat, Name: "Rat", Health: 0.4, Distance: 3, Creature: true, HasHealth: true, Attackable: true})
	equal(t, "gone", r.hear(&msg.ObjectDelete{GUID: rat}).Target, Target{})
	r.sends(&msg.QueryHealth{})

	attacker := &msg.PrivateUpdatePropertyInstanceID{}
	attacker.Property, attacker.Value = 11, wolf
	equal(t, "an attacker", r.hear(attacker).Target.Name, "Wolf")
	attacker.Value = smith
	equal(t, "a second one", r.hear(attacker).Target.Name, "Wolf")
}

// fighting has sent its first blow at the rat.
func fighting(t *testing.T) *rig {
	r := newRig(t).do(Order{Verb: Attack, Height: Low, Power: 0.8, HasPower: true})
	r.sends(&msg.QueryHealth{GUID: rat}, &msg.ChangeCombatMode{Mode: 2}).hear(inMode(2))
	if c := r.wait(time.Second / 2).Combat; !c.Attacking || c.Charge < 0.49 || c.Charge > 0.52 {
		t.Errorf("half a second in: %+v", c)
	}
	r.sends().wait(time.Second / 3)
	return r.sends(&msg.TargetedMeleeAttack{Target: rat, Height: 3, Power: 0.8})
}

func TestTheBarIsFullWhenARepeatedBlowBegins(t *testing.T) {
	r := fighting(t)
	equal(t, "the bar is refilling", r.hear(&msg.AttackDone{}).Combat.Charge < 0.1, true)
	equal(t, "the bar", r.hear(&msg.CombatCommenceAttack{}).Combat.Charge, 0.8)
}

func TestTheServerRepeatsABlowUntilTheAimChanges(t *testing.T) {
	r := fighting(t)
	equal(t, "between blows", r.hear(&msg.AttackDone{}).Combat.Attacking, true)
	r.do(Order{Verb: Aim, Height: High}).sends().hear(&msg.AttackDone{})
	r.sends(&msg.TargetedMeleeAttack{Target: rat, Height: 1, Power: 0.8})
	v := r.hear(&msg.KillerNotification{Text: "You kill it."}, &msg.AttackDone{Code: msg.ActionCancelled})
	equal(t, "the end", v.Combat, Combat{Mode: Melee, Power: 0.8, Height: High, Kills: 1})
}

func TestAnAttackEnds(t *testing.T) {
	r := fighting(t)
	r.keys.Backward = true
	r.wait(time.Second / 4)
	r.sends(&msg.CancelAttack{})

	r = fighting(t)
	equal(t, "with no word of it", r.wait(silentFight).Combat.Attacking, false)
	r.sends(&msg.CancelAttack{})

	r = fighting(t).do(Order{Verb: Attack, What: "Wolf"}).sends(&msg.QueryHealth{GUID: wolf}, &msg.CancelAttack{})
	r.hear(&msg.AttackDone{Code: msg.ActionCancelled})
	r.wait(time.Second)
	r.sends(&msg.TargetedMeleeAttack{Target: wolf, Height: 3, Power: 0.8})

	r = newRig(t)
	r.hear(inMode(2))
	r.do(Order{Verb: Attack, What: "Rat"}).do(Order{Verb: Cancel})
	equal(t, "cancelled while the bar fills", r.View().Combat.Attacking, false)
	r.wait(time.Second)
	r.sends(&msg.QueryHealth{GUID: rat})
}

func TestAnOrderWaitsForWhatIsAboutToBeSent(t *testing.T) {
	r := newRig(t)
	r.refuses(Order{Verb: Use, What: "Corpse of Rat"}, "no object")
	r.hear(&msg.KillerNotification{})
	r.refuses(Order{Verb: Use, What: "Door"}, "no object")
	r.do(Order{Verb: Use, What: "Corpse of Rat"}).wait(time.Second)
	r.sends().hear(standing(other, 1, msg.Weenie{Name: "Corpse of Rat", DescriptionFlags: msg.IsCorpse}))
	r.sends(&msg.Use{GUID: other}).hear(&msg.UseDone{})

	r.objects.Freeze()
	r.wait(frame)
	r.placePlayer(0)
	r.do(Order{Verb: Select, What: "nearest player"}).do(Order{Verb: Examine, What: "Bear"}).wait(time.Second)
	equal(t, "after a teleport", r.sends().hear(monster(loot, "Bear", 2)).Examined.Name, "Bear")
	v := r.do(Order{Verb: Select, What: "Boar"}).wait(objectsWithin)
	equal(t, "in vain", v.Action, Action{Problem: `The server has sent no object named "Boar"; did you mean "Bear"?`, Unsent: true})
}

func TestABowNeedsArrows(t *testing.T) {
	r := newRig(t)
	r.hear(wielded(bow, MissileWeapon), inMode(4))
	r.refuses(Order{Verb: Attack, What: "Wolf"}, "no ammunition")
	r.refuses(Order{Verb: Attack, What: "Smith"}, "cannot be attacked")
	r.refuses(Order{Verb: Stance, What: "melee"}, "for missile combat")
	r.hear(wielded(arrows, Ammunition))
	r.do(Order{Verb: Attack, What: "Wolf"}).wait(time.Second)
	r.sends(&msg.QueryHealth{GUID: wolf}, &msg.TargetedMissileAttack{Target: wolf, Height: 2, Accuracy: 0.5})
}

func TestBlowsAreWorded(t *testing.T) {
	r := newRig(t)
	r.hear(&msg.AttackerNotification{DefenderName: "Rat", Blow: msg.Blow{DamageType: 0x10, Damage: 7}, Critical: true},
		&msg.DefenderNotification{AttackerName: "Rat", Blow: msg.Blow{DamageType: 2, Damage: 1}, DamageLocation: 8},
		&msg.PlayerKilled{Text: "told already", Victim: me})
	equal(t, "lines", [2]Line(r.lines), [2]Line{
		{Type: msg.ChatCombatSelf, Text: "Critical hit! You hit Rat for 7 fire damage."},
		{Type: msg.ChatCombatEnemy, Text: "Rat hits your foot for 1 piercing damage."},
	})
	equal(t, "how many", len(r.lines), 2)
}

func TestCasting(t *testing.T) {
	r := newRig(t)
	book := r.View().Magic.Book
	equal(t, "the book", [4]any{book[0].Name, book[0].Level, book[1].Level, book[2].Name}, [4]any{"Bolt", 2, 6, "Might"})
	r.refuses(Order{Verb: Cast, What: "Might"}, "needs a wand")
	r.hear(wielded(wand, Held))
	r.refuses(Order{Verb: Cast, What: "Bolt"}, "needs a target")
	r.refuses(Order{Verb: Cast, What: "Mite"}, "no spell")

	r.do(Order{Verb: Cast, What: "might"}).do(Order{Verb: Cast, What: "1783"}).do(Order{Verb: Cast, What: "Bolt", With: "Rat"})
	equal(t, "casting", r.sends(&msg.ChangeCombatMode{Mode: 8}).hear(inMode(8)).Magic.Casting, might)
	r.sends(&msg.CastTargetedSpell{Target: me, SpellID: might}).hear(&msg.UseDone{})
	r.sends(&msg.CastUntargetedSpell{SpellID: storm}).hear(&msg.UseDone{})
	v := r.sends(&msg.QueryHealth{GUID: rat}, &msg.CastTargetedSpell{Target: rat, SpellID: bolt}).hear(&msg.UseDone{Code: 0x401})
	equal(t, "refused", [2]any{v.Action, v.Magic.Casting}, [2]any{Action{Problem: "You have too little mana."}, uint32(0)})

	r.do(Order{Verb: SpellBar, What: "Bolt", With: "add"}).sends(&msg.AddSpellFavorite{SpellID: bolt})
	v = r.hear(&msg.MagicRemoveSpell{LayeredSpell: msg.LayeredSpell{SpellID: bolt}})
	equal(t, "forgotten", [2]int{v.Magic.Known, len(v.Magic.Bar)}, [2]int{2, 0})
}

func TestATargetThatIsLeftBehindIsLetGo(t *testing.T) {
	r := newRig(t).do(Order{Verb: Select, What: "Rat"})
	far := world.Position{Cell: 0x01250126, Frame: world.At(world.V(30, -60, 0))}
	equal(t, "after its teleport", r.hear(&msg.UpdatePosition{GUID: rat, Position: far, PositionSeq: 1, TeleportSeq: 1}).Target, Target{})
	r.sends(&msg.QueryHealth{GUID: rat}, &msg.QueryHealth{})
	r.refuses(Order{Verb: Select, What: "Rat"}, "no object")
}
