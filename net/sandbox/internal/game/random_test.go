package game_test

import (
	"bytes"
	"encoding/gob"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
	"time"

	"portalscope/net/msg"
	"portalscope/net/sandbox/internal/game"
	"portalscope/world"
)

// whim is a request about things that exist, which may make no sense.
func whim(r *rand.Rand, c *client, state *game.State) msg.Message {
	var mine, others []world.ObjectID
	for _, item := range c.character().Items {
		mine = append(mine, item.ID)
	}
	for _, thing := range state.Things {
		others = append(others, thing.ID)
	}
	for _, l := range state.Loose {
		others = append(others, l.ID)
		for _, item := range l.Items {
			others = append(others, item.ID)
		}
	}
	for _, s := range state.Sessions {
		others = append(others, s.Player.ID)
	}
	among := func(ids []world.ObjectID) world.ObjectID { return append(ids, c.guid)[r.IntN(len(ids)+1)] }
	item, other, either, amount := among(mine), among(others), among(slices.Concat(mine, others)), uint32(r.IntN(4))
	const slots = meleeSlot | shieldSlot | bowSlot | ammoSlot | wandSlot | chestSlots | armourSlot
	all := []msg.Message{
		&msg.PutItemInContainer{Item: either, Container: c.guid, Index: amount}, &msg.PutItemInContainer{Item: either, Container: item},
		&msg.StackableSplitToContainer{Item: either, Container: c.guid, Amount: amount}, &msg.StackableSplitTo3D{Item: item, Amount: amount},
		&msg.StackableMerge{From: either, To: item, Amount: amount}, &msg.DropItem{Item: item},
		&msg.GetAndWieldItem{Item: either, Location: slots}, &msg.StackableSplitToWield{Item: either, Location: slots, Amount: amount},
		&msg.GiveObjectRequest{Item: item, Target: other, Amount: amount}, &msg.Use{GUID: other}, &msg.Use{GUID: item},
		&msg.Buy{Vendor: c.objects["vendor"], Items: []msg.ItemAmount{{GUID: 0x7F000006, Amount: int32(amount)}}},
		&msg.Sell{Vendor: c.objects["vendor"], Items: []msg.ItemAmount{{GUID: item, Amount: 1}}},
		&msg.ChangeCombatMode{Mode: melee}, &msg.ChangeCombatMode{Mode: missile}, &msg.ChangeCombatMode{Mode: magic},
		&msg.TargetedMeleeAttack{Target: c.objects["creature"]}, &msg.TargetedMissileAttack{Target: c.objects["creature"]},
		&msg.CastTargetedSpell{SpellID: bolt, Target: c.objects["creature"]}, &msg.CastUntargetedSpell{SpellID: might},
		&msg.OpenTradeNegotiations{Partner: state.Sessions[r.IntN(2)].Player.ID}, &msg.ChangeCombatMode{Mode: peace}, &msg.ResetTradeRequest{},
		&msg.AddToTradeRequest{Item: item}, &msg.AddToTradeRequest{Item: either}, &msg.AcceptTradeRequest{}, &msg.AcceptTradeRequest{},
		&msg.IdentifyObject{GUID: either}, &msg.MoveToState{Report: c.report}, &msg.LoginComplete{},
	}
	if r.IntN(100) == 0 {
		return &msg.Suicide{}
	}
	return all[r.IntN(len(all))]
}

// checkItems wants each item in one place, which exists, and in a stack that its class allows.
func checkItems(t *testing.T, state *game.State, after msg.Message) {
	classes, seen := goods().Items, map[world.ObjectID]bool{}
	check := func(owner world.ObjectID, items []game.Item) {
		for _, item := range items {
			inPack := slices.ContainsFunc(items, func(pack game.Item) bool { return pack.ID == item.Container && classes[pack.Class].Name == "pack" })
			placed := inPack || item.Container == owner || item.ID == owner || item.Worn != 0
			if seen[item.ID] || !placed || item.Worn != 0 && item.Container != 0 || item.Count < 1 || item.Count > classes[item.Class].MaxStack {
				t.Fatalf("after %#v, %v has %+v", after, owner, item)
			}
			seen[item.ID] = true
		}
	}
	for _, c := range state.Characters {
		check(c.ID, c.Items)
	}
	for _, l := range state.Loose {
		check(l.ID, l.Items)
	}
}

func TestRandomPlayAnswersEveryUseAndSurvivesACheckpoint(t *testing.T) {
	for seed := range uint64(20) {
		r := rand.New(rand.NewPCG(seed, 1))
		a := arena(t, vendor(), almoner(), creature(beside, 25, 20), lying("arrow", 20, beside), lying("pack", 1, yonder))
		g, players, owed := a.g, []*client{a, join(t, a.g, "b")}, [2]int{}
		for range 400 {
			i := r.IntN(len(players))
			request := whim(r, players[i], g.Checkpoint())
			switch request.(type) {
			case *msg.Use, *msg.Buy, *msg.Sell, *msg.CastTargetedSpell, *msg.CastUntargetedSpell:
				owed[i]++
			}
			g.Receive(players[i].id, msg.Encode(request))
			owed[i] -= len(every[*msg.UseDone](players[i].wait(time.Duration(r.IntN(12)) * frame)))
			checkItems(t, g.Checkpoint(), request)
		}

		var file bytes.Buffer
		var saved game.State
		must(t, gob.NewEncoder(&file).Encode(g.Checkpoint()))
		must(t, gob.NewDecoder(&file).Decode(&saved))
		ending := func() [][]msg.Message { return [][]msg.Message{players[0].wait(20 * time.Second), players[1].take()} }
		first := ending()
		for i, rest := range first {
			if left := owed[i] - len(every[*msg.UseDone](rest)); left != 0 {
				t.Errorf("seed %d: player %d is owed %d answers", seed, i, left)
			}
		}
		if must(t, g.Restore(&saved)); !reflect.DeepEqual(first, ending()) {
			t.Errorf("seed %d: play went another way from the checkpoint", seed)
		}
	}
}
