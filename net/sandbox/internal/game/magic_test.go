package game_test

import (
	"testing"
	"time"

	"portalscope/net/msg"
	"portalscope/net/sandbox/internal/game"
	"portalscope/world"
	"portalscope/world/sample/sampletest"
	"portalscope/world/spawn"
)

func (c *client) cast(spell uint32, target world.ObjectID) []msg.Message {
	return c.send(&msg.CastTargetedSpell{SpellID: spell, Target: target})
}

func TestABolt(t *testing.T) {
	c := arena(t, creature(yonder, 100, 0))
	c.arm("wand", wandSlot, magic)
	follows(t, c.cast(bolt, c.objects["creature"]), "turn motion:2B")
	follows(t, c.cast(mend, c.guid), "UseDone:1D")
	follows(t, c.wait(1200*time.Millisecond), "mana ObjectCreate PlayEffect motion:3 UseDone")
	landing := c.wait(2 * time.Second)
	follows(t, landing, "UpdateHealth ServerMessage Sound:30 Sound:D PlayEffect motion:3 SetState:34 PlayEffect VectorUpdate ObjectDelete")
	if health := only[*msg.UpdateHealth](t, landing).Health; health != 0.9 {
		t.Errorf("it has %g of its health", health)
	}
	c.cast(bolt, c.objects["creature"])
	c.wait(1200 * time.Millisecond)
	follows(t, c.cast(bolt, c.objects["creature"]), "UseDone:401")
}

func TestCastingIsRefusedAsOnACE(t *testing.T) {
	c := arena(t, creature("0xA9B40029 [130 7 94]", 100, 0), object(spawn.NPC, beside))
	follows(t, c.cast(mend, c.guid), "UseDone")
	c.arm("wand", wandSlot, magic)
	follows(t, c.cast(7, c.guid), "UseDone:3FC")
	follows(t, c.cast(bolt, 0x80007777), "UseDone:42C")
	follows(t, c.cast(bolt, c.objects["creature"]), "UseDone:550")
	follows(t, c.cast(bolt, c.objects["npc"]), "TransientString UseDone")
	follows(t, c.cast(mend, c.objects["creature"]), "TransientString UseDone")
	c.cast(mend, c.guid)
	follows(t, c.send(&msg.ChangeCombatMode{Mode: peace}), "WeenieError:402 UseDone:402 PlayEffect mode motion:3")
	follows(t, c.wait(2*time.Second), "")
}

func TestHealing(t *testing.T) {
	c := arena(t)
	c.say("@die")
	c.wait(time.Second)
	c.settle()
	c.arm("wand", wandSlot, magic)
	before := c.character().Vitals[0].Current
	follows(t, c.send(&msg.CastUntargetedSpell{SpellID: mend}), "motion:2D")
	follows(t, c.wait(2*time.Second), "mana health ServerMessage PlayEffect motion:3 UseDone")
	if after := c.character().Vitals[0].Current; after != before+5 {
		t.Errorf("health went from %d to %d", before, after)
	}
}

func TestAnEnchantmentOutlastsALoginAndExpires(t *testing.T) {
	c := arena(t)
	c.arm("wand", wandSlot, magic)
	c.cast(might, c.guid)
	cast := c.wait(2 * time.Second)
	follows(t, cast, "mana ServerMessage MagicUpdateEnchantment PlayEffect motion:3 UseDone")
	if e := only[*msg.MagicUpdateEnchantment](t, cast); e.Duration != 30 || e.StatModValue != 20 {
		t.Errorf("the enchantment is %+v", e.Enchantment)
	}
	c.wait(9 * time.Second)
	c.g.Disconnect(c.id)
	c = connect(t, c.g, "a")
	if e := only[*msg.PlayerDescription](t, c.send(&msg.CharacterEnterWorld{GUID: c.guid})).Enchantments.Additive; len(e) != 1 || e[0].StartTime != -10 {
		t.Errorf("ten seconds on, it is %+v", e)
	}
	strength := func() uint32 {
		return only[*msg.IdentifyObjectResponse](t, c.send(&msg.IdentifyObject{GUID: c.guid})).Creature.Attributes.Strength
	}
	follows(t, c.wait(19*time.Second), "")
	during := strength()
	follows(t, c.wait(time.Second), "MagicRemoveEnchantment Sound:96")
	if after := strength(); during != 120 || after != 100 {
		t.Errorf("strength was %d, and is %d", during, after)
	}
}

func TestASpellIsSpokenFromItsComponents(t *testing.T) {
	content := sampletest.Content(t)
	c := join(t, startGame(t, game.Config{Library: library(t), Content: content}), "a")
	c.arm("Willow Wand", wandSlot, magic)
	if words := only[*msg.HearSpeech](t, c.cast(uint32(content.Spells[1].ID), c.guid)); words.Text != "Trefa Alwen" || words.ChatType != 0x11 {
		t.Errorf("the words are %+v", words)
	}
}
