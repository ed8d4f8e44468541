package play

import (
	"testing"
	"time"

	"portalscope/net/msg"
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
