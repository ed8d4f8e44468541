package game_test

import (
	"slices"
	"testing"
	"time"

	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/spawn"
)

func vendor() spawn.Object {
	o := object(spawn.Vendor, beside)
	o.Greeting, o.Items = "Welcome.", slices.Concat(stacks("bread", 1), stacks("gem", 1), stacks("anvil", 1))
	return o
}

func almoner() spawn.Object {
	o := object(spawn.NPC, beside)
	o.Question, o.Wants, o.Items, o.Experience = "Will you?", "bread", stacks("gem", 1), 5
	return o
}

const reward = "Put burden ServerMessage ObjectCreate Sound:8E ServerMessage totalXP spareXP"

func TestBuying(t *testing.T) {
	c := arena(t, vendor())
	follows(t, c.use("vendor"), "turn turn UseDone")
	opening := c.wait(time.Second)
	follows(t, opening, "ApproachVendor turn Tell")
	wares := only[*msg.ApproachVendor](t, opening).Wares
	buy := func(ware int, amount int32) []msg.Message {
		return c.send(&msg.Buy{Vendor: c.objects["vendor"], Items: []msg.ItemAmount{{GUID: wares[ware].GUID, Amount: amount}}})
	}
	follows(t, buy(1, 1), "Failed UseDone")
	follows(t, buy(2, 1), "TransientString Failed UseDone")
	follows(t, buy(0, -1), "TransientString Failed UseDone")
	follows(t, buy(0, 1<<31-1), "TransientString Failed UseDone")
	follows(t, c.send(&msg.Buy{Vendor: c.guid}), "Failed UseDone:38")
	c.expectCarrying("coin", 100)

	follows(t, buy(0, 12), "SetStackSize burden coins Put burden Put burden ApproachVendor UseDone ObjectCreate ObjectCreate Sound:8F turn")
	c.expectCarrying("coin", 100-12*5)
	c.expectCarrying("bread", 3+12)
}

func TestSelling(t *testing.T) {
	c := arena(t, vendor())
	sell := func(names ...string) []msg.Message {
		m := &msg.Sell{Vendor: c.objects["vendor"]}
		for _, name := range names {
			m.Items = append(m.Items, msg.ItemAmount{GUID: c.objects[name], Amount: 1})
		}
		return c.send(m)
	}
	c.put("wand", c.objects["pack"])
	follows(t, sell("coin", "shirt", "pack", "vendor"), "TransientString TransientString TransientString Failed UseDone")
	sale := sell("sword", "shirt", "sword", "bread")
	follows(t, sale, "TransientString burden Put burden Put ApproachVendor Put burden coins UseDone turn ObjectCreate Sound:8F")
	if to := every[*msg.InventoryPutObjInContainer](sale)[0].Container; to != c.objects["vendor"] {
		t.Errorf("the sword went to %v", to)
	}
	c.expectCarrying("coin", 100+20+6)
	c.expectCarrying("bread", 0)
}

func (c *client) give(name string, amount int32, to world.ObjectID) []msg.Message {
	return c.send(&msg.GiveObjectRequest{Item: c.objects[name], Target: to, Amount: uint32(amount)})
}

func TestGivingToAnNPC(t *testing.T) {
	c := arena(t, almoner(), object(spawn.Door, beside))
	npc := c.objects["npc"]
	follows(t, c.give("sword", 1, npc), "WeenieErrorWithString:46A Failed")
	follows(t, c.give("bread", 4, npc), "TransientString Failed")
	follows(t, c.give("bread", 1, c.objects["door"]), "TransientString Failed")
	follows(t, c.give("bread", 3, npc), "SetStackSize burden ServerMessage Sound:8E turn "+reward)
	c.give("bread", 1, npc)
	c.walk(yonder)
	follows(t, c.give("bread", 1, npc), "approach")
	follows(t, c.walk(town), "InventoryRemoveObject burden Put ServerMessage Sound:8E turn "+reward)
	c.expectCarrying("bread", 0)
	c.expectCarrying("gem", 3)
}

func TestGivingToAPlayer(t *testing.T) {
	a := arena(t)
	a.put("bread", a.objects["pack"])
	pack := a.objects["pack"]
	b := join(t, a.g, "b")
	a.wait(time.Second)
	follows(t, a.give("coin", 30, b.guid), "SetStackSize burden coins ServerMessage Sound:8E")
	follows(t, b.take(), "Put burden coins ServerMessage ObjectCreate Sound:8E")
	follows(t, a.give("pack", 1, b.guid), "InventoryRemoveObject burden coins Put ServerMessage ObjectDelete Sound:8E")
	if got := only[*msg.ViewContents](t, b.take()); got.Container != pack || len(got.Contents) != 1 {
		t.Errorf("the pack came as %+v", got)
	}
	b.expectCarrying("coin", 130)
	b.expectCarrying("bread", 6)
	a.walk(yonder)
	follows(t, a.give("coin", 1, b.guid), "TransientString Failed")
	a.expectCarrying("coin", 70)
}

func TestConfirmations(t *testing.T) {
	c := arena(t, almoner())
	ask := func() *msg.ConfirmationResponse {
		q := only[*msg.CharacterConfirmationRequest](t, c.use("npc"))
		return &msg.ConfirmationResponse{Type: q.Type, Context: q.Context}
	}
	no := ask()
	follows(t, c.send(no), "Tell")
	yes := ask()
	yes.Accepted, no.Accepted = true, true
	follows(t, c.send(no), "")
	follows(t, c.send(yes), reward)
	follows(t, append(c.send(yes), c.wait(time.Minute)...), "")
	c.expectCarrying("gem", 1)

	// A question that has been withdrawn still stands in the way of the next, until it is answered.
	late := ask()
	follows(t, c.wait(30*time.Second), "CharacterConfirmationDone ServerMessage")
	follows(t, c.use("npc"), "turn turn UseDone Tell")
	c.send(late)
	ask()
}
