package play

import (
	"testing"
	"time"

	"portalscope/net/msg"
	"portalscope/world"
)

// These are ACE's habits, as seen in playing against it.

func TestAShopOpensAfterItsUseIsDone(t *testing.T) {
	r := newRig(t).do(Order{Verb: Use, What: "Smith"}).do(Order{Verb: Sell, What: "Bread"})
	r.sends(&msg.Use{GUID: smith}).hear(&msg.UseDone{})
	equal(t, "while the vendor turns", r.wait(2500*time.Millisecond).Action, Action{Busy: true})
	r.hear(&msg.ApproachVendor{Vendor: smith, Buys: 0x20, BuyRate: 0.5})
	r.sends(&msg.Sell{Vendor: smith, Items: []msg.ItemAmount{{Amount: 3, GUID: bread}}})

	r = newRig(t).do(Order{Verb: Use, What: "Smith"})
	r.hear(&msg.UseDone{})
	equal(t, "a vendor who is closed", r.wait(shopWithin+time.Second).Action, Action{})
}

func TestAGiftThatIsOnlyLookedAtIsNoFailure(t *testing.T) {
	r := newRig(t).do(Order{Verb: Give, What: "Iron Sword", With: "Smith"})
	equal(t, "the order", r.hear(&msg.InventoryServerSaveFailed{Item: sword, Code: 0x04CD}).Action, Action{})
	equal(t, "lines in the chat", len(r.lines), 0)
}

func TestTheNextOrderWaitsForTheBodyToStraighten(t *testing.T) {
	bend := func(seq msg.Seq, to msg.CommandIndex) msg.Message {
		return &msg.UpdateMotion{GUID: me, MovementSeq: seq, ServerControlSeq: seq, Movement: msg.Movement{Motion: msg.Motion{Forward: to}}}
	}
	r := newRig(t).do(Order{Verb: Drop, What: "Gem"}).do(Order{Verb: Use, What: "Bread"})
	r.sends(&msg.DropItem{Item: gem}).hear(bend(1, 0x18), &msg.InventoryPutObjectIn3D{Item: gem})
	r.wait(time.Second)
	r.sends().hear(bend(2, msg.Ready.Index()))
	r.sends(&msg.Use{GUID: bread})
}

func TestASlotPastTheEndIsTheLast(t *testing.T) {
	for _, c := range []struct {
		order Order
		want  msg.Message
	}{
		{Order{What: "Kit", With: "Sack"}, &msg.PutItemInContainer{Item: kit, Container: sack, Index: 1}},
		{Order{What: "Gem", With: "Sack"}, &msg.PutItemInContainer{Item: gem, Container: sack}},
		{Order{What: "Sack", With: mainPack}, &msg.PutItemInContainer{Item: sack, Container: me}},
		{Order{What: "Bread", With: mainPack, Count: 1}, &msg.StackableSplitToContainer{Item: bread, Container: me, Index: 8, Amount: 1}},
	} {
		c.order.Verb, c.order.Slot = Move, 20
		newRig(t).do(c.order).sends(c.want)
	}
}

func TestAPackStaysOutOfAPack(t *testing.T) {
	r := newRig(t)
	r.hear(carried(other, msg.Weenie{Name: "Pouch", ItemType: msg.ItemContainer, Container: me}))
	r.refuses(Order{Verb: Move, What: "Pouch", With: "Sack"}, "one pack cannot go into another")
	r.hear(carried(loot, msg.Weenie{Name: "Focus", DescriptionFlags: 0x00800000, Container: me}))
	r.refuses(Order{Verb: Move, What: "Gem", With: "Focus"}, "Focus holds nothing")
}

func TestAnAttackOnAPlayerWhoCannotBeHarmedStops(t *testing.T) {
	r := newRig(t)
	r.hear(inMode(2))
	r.do(Order{Verb: Attack, What: "Rat"}).wait(2 * time.Second)
	r.sent = nil
	r.hear(&msg.WeenieErrorWithString{Code: 0x51, Text: "Rat"})
	r.sends(&msg.CancelAttack{})
}

func TestAShopClosesTheOpenContainer(t *testing.T) {
	r := newRig(t)
	r.hear(&msg.ViewContents{Container: chest})
	v := r.hear(&msg.ApproachVendor{Vendor: smith})
	equal(t, "what is open", [2]world.ObjectID{v.Container.ID, v.Vendor.ID}, [2]world.ObjectID{0, smith})
	r.sends(&msg.NoLongerViewingContents{Container: chest})
}

func TestAPackThatIsPickedUpIsNotOpened(t *testing.T) {
	r := newRig(t)
	r.hear(standing(other, 1, msg.Weenie{Name: "Pouch", ItemType: msg.ItemContainer}), &msg.ViewContents{Container: chest})
	v := r.hear(&msg.InventoryPutObjInContainer{Item: other, Container: me, Slot: 1}, &msg.ViewContents{Container: other})
	equal(t, "what is open", v.Container.ID, chest)
}
