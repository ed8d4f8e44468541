package game_test

import (
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/spawn"
)

// stage gives the sandbox the items and creatures of the play recording.
func (r *recording) stage() {
	types := map[string]spawn.ItemType{"Pyreal": spawn.Coin, "Bread": spawn.Food, "Practice Sword": spawn.Melee, "Cloudy Gem": spawn.Gem}
	c, staged := &r.content, map[string]bool{}
	for _, m := range every[*msg.ObjectCreate](r.answers) {
		if r.names[m.GUID] = m.Name; staged[m.Name] {
			continue
		}
		staged[m.Name] = true
		o := spawn.Object{Name: m.Name, Kind: spawn.Creature, Location: world.Location{Position: m.Position, HasHeight: true}, Model: spawn.Model{Setup: 0x02000001}}
		switch kind, stack := types[m.Name], stacks(m.Name, int(m.StackSize)); {
		case kind != "":
			c.Items = append(c.Items, spawn.ItemClass{Name: m.Name, Type: kind, Model: spawn.Model{Setup: 0x02000001}, Value: 1, MaxStack: int(m.MaxStackSize), Power: 20})
			if o.Kind, o.Items = spawn.Item, stack; m.Container != 0 {
				c.Carried = append(c.Carried, stack...)
			} else {
				c.Objects = append(c.Objects, o)
			}
		case m.Name == "Corpse of Straw Drudge": // the drudge came to meet the player, and ours do not
			o.Name, o.Health, o.Damage, o.Experience, o.Items = "Straw Drudge", 30, 4, 1500, stacks("Bread", 2)
			c.Objects = append(c.Objects, o)
		case m.Name == "Corin Ashby":
			r.other = m.Name
		case m.Name == "Corpse of Dara Quill":
			o.Name, o.Health, o.Damage = "Iron Golem", 1000, 100
			c.Objects = append(c.Objects, o)
		}
	}
}

// plot is what follows from a player's requests. It leaves out what merely goes with time or
// with walking, and all that others do but hit, die and swing open.
func plot(all []msg.Message) (words []string) {
	player := every[*msg.PlayerCreate](all)[0].GUID
	for _, m := range all {
		if subject, ok := msg.Subject(msg.Encode(m)); ok && subject != player && subject>>24 == player>>24 {
			continue
		}
		switch m := m.(type) {
		case *msg.UpdatePosition, *msg.PublicUpdatePropertyBool, *msg.PrivateUpdateAttribute2ndLevel:
			continue
		case *msg.Tell:
			if m.Sender>>24 == player>>24 {
				continue
			}
		case *msg.UpdateMotion:
			if m.Autonomous || m.GUID != player && !slices.Contains([]string{"motion:B", "motion:C", "motion:11"}, word(m)) {
				continue
			}
		}
		if word(m) != "age" {
			words = append(words, word(m))
		}
	}
	return words
}

func between(words []string, first, last string) []string {
	words = words[max(slices.Index(words, first), 0):]
	return slices.Clone(words[:slices.Index(words, last)+1])
}

func TestConformancePlayFollowsACE(t *testing.T) {
	r := record(t, "play")
	r.stage()
	// ACE's golem attacks on sight. Ours must be struck first.
	const met = 68 * time.Second
	golem := every[*msg.PlayerKilled](r.answers)[0].Killer
	r.asked = slices.Insert(r.asked, slices.IndexFunc(r.asked, func(q request) bool { return q.at > met }),
		request{met, &msg.ChangeCombatMode{Mode: melee}}, request{met, &msg.TargetedMeleeAttack{Target: golem}})
	_, answers := r.replay(t)
	ace, ours := plot(r.answers), plot(answers)

	// Only ACE gives experience for the use of a skill. Only the sandbox takes coins from this character.
	practice := slices.Index(ace, "AttackerNotification") + 1
	ace = slices.Delete(ace, practice, practice+3)
	death := slices.DeleteFunc(between(ours, "VictimNotification", "SetState:404410"), func(w string) bool { return w == "SetStackSize" || w == "burden" || w == "coins" })

	life := between(ace, "HearSpeech", "CloseGroundContainer")
	if diff := cmp.Diff(life, between(ours, "HearSpeech", "CloseGroundContainer")); diff != "" || len(life) < 100 {
		t.Errorf("of %d messages, -ACE +sandbox:\n%s", len(life), diff)
	}
	if diff := cmp.Diff(between(ace, "VictimNotification", "SetState:404410"), death); diff != "" || len(death) < 10 {
		t.Errorf("of %d messages at the death, -ACE +sandbox:\n%s", len(death), diff)
	}
}
