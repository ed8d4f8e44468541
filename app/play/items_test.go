package play

import (
	"testing"
	"time"

	"portalscope/net/msg"
)

func TestPacksKeepTheServersOrder(t *testing.T) {
	r := newRig(t)
	before := r.View()
	v := r.hear(&msg.InventoryPutObjInContainer{Item: kit, Container: me, Index: 1}, putIn(bread, sack), wielded(sword, MeleeWeapon))
	equal(t, "the main pack", names(v.Inventory.Packs[0].Items), "Pyreal, Kit, Bow, Arrow, Buckler, Wand")
	equal(t, "the sack", names(v.Inventory.Packs[1].Items), "Bread, Gem")
	equal(t, "worn", names(v.Inventory.Equipped), "Iron Sword")
	equal(t, "counts", [3]int{v.Inventory.Count, v.Inventory.Coins, v.Inventory.Capacity}, [3]int{10, 500, 15_000})
	equal(t, "an earlier view", names(before.Inventory.Packs[1].Items), "Gem")
}

func TestAPackTakesItsContentsWithIt(t *testing.T) {
	for name, gone := range map[string]msg.Message{
		"dropped": &msg.InventoryPutObjectIn3D{Item: sack}, "given": putIn(sack, smith),
		"spent": &msg.InventoryRemoveObject{Item: sack}, "lost at death": &msg.ObjectDelete{GUID: sack},
	} {
		r := newRig(t)
		equal(t, name, r.hear(gone, &msg.ObjectDelete{GUID: other}).Inventory.Count, 8)
		equal(t, name+": places", len(r.Places), 8)
	}
	r := newRig(t)
	equal(t, "moved", names(r.hear(&msg.InventoryPutObjInContainer{Item: sack, Container: me, Slot: 1}).Inventory.Packs[1].Items), "Gem")
}

func TestItemOrdersSendTheirRequests(t *testing.T) {
	for _, c := range []struct {
		order Order
		want  msg.Message
	}{
		{Order{Verb: Drop, What: "bread"}, &msg.DropItem{Item: bread}},
		{Order{Verb: Drop, What: "Bread", Count: 2}, &msg.StackableSplitTo3D{Item: bread, Amount: 2}},
		{Order{Verb: Split, What: "Pyreal", Count: 120}, &msg.StackableSplitToContainer{Item: coins, Container: me, Amount: 120}},
		{Order{Verb: Move, What: "Gem", With: "main pack", Slot: 3}, &msg.PutItemInContainer{Item: gem, Container: me, Index: 2}},
		{Order{Verb: Give, What: "Bread", With: "Smith", Count: 1}, &msg.GiveObjectRequest{Target: smith, Item: bread, Amount: 1}},
		{Order{Verb: Use, What: "Bread"}, &msg.Use{GUID: bread}},
		{Order{Verb: Use, What: chest.String()}, &msg.Use{GUID: chest}},
		{Order{Verb: Use, What: "Wand"}, &msg.GetAndWieldItem{Item: wand, Location: uint32(Held)}},
		{Order{Verb: Use, What: "Kit"}, &msg.UseWithTarget{Item: kit, Target: me}},
		{Order{Verb: Use, What: "Gem", With: "Chest"}, &msg.UseWithTarget{Item: gem, Target: chest}},
		{Order{Verb: Equip, What: "Iron Sword", With: "left"}, &msg.GetAndWieldItem{Item: sword, Location: uint32(Shield)}},
		{Order{Verb: Examine, What: "Rat"}, &msg.IdentifyObject{GUID: rat}},
	} {
		newRig(t).do(c.order).sends(c.want)
	}
}

func TestAKitHealsThePlayerAndNotTheFoe(t *testing.T) {
	r := newRig(t).do(Order{Verb: Select, What: "Rat"}).do(Order{Verb: Use, What: "Kit"})
	r.sends(&msg.QueryHealth{GUID: rat}, &msg.UseWithTarget{Item: kit, Target: me})
}

func TestImpossibleOrdersAreExplained(t *testing.T) {
	r := newRig(t)
	for words, o := range map[string]Order{
		`did you mean "Bread"?`:     {Verb: Drop, What: "Bred"},
		"has 3, not 4":              {Verb: Drop, What: "Bread", Count: 4},
		"must leave some":           {Verb: Split, What: "Bread", Count: 3},
		"nothing is selected":       {Verb: Use},
		"cannot be picked up":       {Verb: Take, What: "Chest"},
		"no container is open":      {Verb: Take, What: "all"},
		"nothing can be given to":   {Verb: Give, What: "Gem", With: "Chest"},
		"cannot go into itself":     {Verb: Move, What: "Sack", With: "Sack"},
		"cannot be worn or wielded": {Verb: Equip, What: "Bread"},
		"no such stack":             {Verb: Merge, What: "Bread"},
		"no shop is open":           {Verb: Buy, What: "Bread"},
		"is empty":                  {Verb: Quick, Slot: 1},
		"has asked nothing":         {Verb: Confirm, What: "yes"},
		"no order":                  {Verb: "dance"},
	} {
		r.refuses(o, words)
	}
	r.hear(&msg.PrivateUpdateAttribute2ndLevel{Update: msg.Update[uint32]{Property: 2}})
	r.refuses(Order{Verb: Drop, What: "Bread"}, "while dead")
}

func TestEquippingTakesOffWhatIsInTheWay(t *testing.T) {
	r := newRig(t)
	r.hear(wielded(sword, MeleeWeapon), wielded(shield, Shield))
	r.do(Order{Verb: Equip, What: "Bow"}).sends(&msg.PutItemInContainer{Item: sword, Container: me})
	r.hear(putIn(sword, me))
	r.sends(&msg.PutItemInContainer{Item: shield, Container: me}).hear(putIn(shield, me))
	v := r.sends(&msg.GetAndWieldItem{Item: bow, Location: uint32(MissileWeapon)}).hear(wielded(bow, MissileWeapon))
	equal(t, "the end", v.Action, Action{})
}

func TestGarmentsClashByLayerAndRingsFindAFreeFinger(t *testing.T) {
	r := newRig(t)
	const shirt, trousers, ring, band = other, other + 1, other + 2, other + 3
	r.hear(
		carried(shirt, msg.Weenie{Name: "Shirt", Wielder: me, WieldedLocation: uint32(Chest | Abdomen), ValidLocations: uint32(Chest | Abdomen), Priority: 0x8}),
		carried(trousers, msg.Weenie{Name: "Trousers", Container: me, ValidLocations: uint32(Abdomen | UpperLegs), Priority: 0x2}),
		carried(ring, msg.Weenie{Name: "Ring", Wielder: me, WieldedLocation: uint32(LeftFinger), ValidLocations: uint32(LeftFinger | RightFinger)}),
		carried(band, msg.Weenie{Name: "Band", Container: me, ValidLocations: uint32(LeftFinger | RightFinger)}),
	)
	r.do(Order{Verb: Equip, What: "Trousers"}).do(Order{Verb: Equip, What: "Band"})
	r.sends(&msg.GetAndWieldItem{Item: trousers, Location: uint32(Abdomen | UpperLegs)}).hear(wielded(trousers, Abdomen|UpperLegs))
	r.sends(&msg.GetAndWieldItem{Item: band, Location: uint32(RightFinger)})
}

func (r *rig) openChest() *rig {
	r.hear(&msg.ViewContents{Container: chest, Contents: []msg.Content{{GUID: loot}, {GUID: other}, {GUID: other + 1}}},
		carried(loot, msg.Weenie{Name: "Bread", StackSize: 2, MaxStackSize: 10, Container: chest}),
		carried(other, msg.Weenie{Name: "Key", Container: chest}), carried(other+1, msg.Weenie{Name: "Map", Container: chest}))
	return r
}

func TestLootJoinsStacksAndSpillsIntoTheNextPack(t *testing.T) {
	r := newRig(t).openChest().do(Order{Verb: Take, What: "all"})
	r.sends(&msg.StackableMerge{From: loot, To: bread, Amount: 2}).hear(&msg.InventoryRemoveObject{Item: loot}, &msg.SetStackSize{GUID: bread, StackSize: 5})
	r.sends(&msg.PutItemInContainer{Item: other, Container: me}).hear(putIn(other, me))
	v := r.sends(&msg.PutItemInContainer{Item: other + 1, Container: sack}).hear(putIn(other+1, sack))
	equal(t, "the end", [2]any{v.Action, v.Container.Count}, [2]any{Action{}, 0})
	r.refuses(Order{Verb: Split, What: "Bread", Count: 1}, "no room")
}

func TestWalkingAwayShutsAContainer(t *testing.T) {
	r := newRig(t).openChest()
	r.placePlayer(4)
	equal(t, "near", r.wait(frame).Container.Name, "Chest")
	r.placePlayer(8)
	equal(t, "far", r.wait(frame).Container.ID, 0)
	r.sends(&msg.NoLongerViewingContents{Container: chest})
}

func TestARefusalEndsTheOrdersBehindIt(t *testing.T) {
	r := newRig(t).do(Order{Verb: Drop, What: "Gem"}).do(Order{Verb: Drop, What: "Bread"})
	v := r.sends(&msg.DropItem{Item: gem}).hear(&msg.InventoryServerSaveFailed{Item: gem, Code: 0x426})
	equal(t, "refused", v.Action, Action{Problem: "That item is attuned to you."})
	r.sends().do(Order{Verb: Drop, What: "Bread"})
	equal(t, "waiting", r.wait(answerWithin-time.Second).Action, Action{Busy: true})
	equal(t, "unanswered", r.wait(2*time.Second).Action, Action{Problem: "The server did not answer."})
	equal(t, "said", r.lines[len(r.lines)-1], Line{msg.ChatSystem, "The server did not answer.", true})
}

func TestAnAnswerWaitsForTheMessagesThatItOvertook(t *testing.T) {
	r := newRig(t).do(Order{Verb: Use, What: "Chest"}).do(Order{Verb: Take, What: "Key"}).sends(&msg.Use{GUID: chest})
	r.behind = true
	r.hear(&msg.UseDone{})
	r.behind = false
	r.sends().openChest().sends(&msg.PutItemInContainer{Item: other, Container: me})
}

func TestTheQuickBar(t *testing.T) {
	shortcut := func(index uint32) msg.Message {
		return &msg.AddShortCut{Shortcut: msg.Shortcut{Index: index, GUID: bread}}
	}
	r := newRig(t).do(Order{Verb: Quick, Slot: 2, What: "Bread"}).sends(shortcut(1))
	r.do(Order{Verb: Quick, Slot: 18, What: "Bread"}).sends(&msg.RemoveShortCut{Index: 1}, shortcut(17))
	equal(t, "the slot", r.View().Inventory.Quick[17].Count, 3)
	r.do(Order{Verb: Quick, Slot: 18}).sends(&msg.Use{GUID: bread})
	equal(t, "eaten", r.hear(&msg.InventoryRemoveObject{Item: bread}, &msg.UseDone{}).Inventory.Quick[17].ID, 0)
}

// The figures are worked out as ACE's Vendor does.
func TestPrices(t *testing.T) {
	terms := Terms{Buys: 0x20 | msg.ItemNote, MaxValue: 1000, BuyRate: 0.9, SellRate: 1.1}
	loaf, note := Item{Type: 0x20, Value: 10, Count: 1, MaxCount: 3}, Item{Type: msg.ItemNote, Value: 5000, Count: 1}
	equal(t, "one", terms.Price(loaf, 1), 11)
	equal(t, "stacks, each rounded up", terms.Price(Item{Value: 1, Count: 1, MaxCount: 3}, 7), 4+4+2)
	equal(t, "a note", [2]int{terms.Price(note, 1), terms.Pays(note, 1)}, [2]int{5750, 5000})
	equal(t, "part of a stack", terms.Pays(Item{Type: 0x20, Value: 15, Count: 3}, 2), 9)
	equal(t, "too dear", terms.Pays(Item{Type: 0x20, Value: 1001, Count: 1}, 1), 0)
	equal(t, "another trade", terms.Pays(Item{Type: 1, Value: 5, Count: 1}, 1), 0)
}

func TestShopping(t *testing.T) {
	r := newRig(t)
	v := r.hear(&msg.ApproachVendor{Vendor: smith, Buys: 0x20, BuyRate: 0.5, SellRate: 2, Wares: []msg.Ware{
		{GUID: other, Amount: -1, Item: &msg.Weenie{Name: "Nail", Value: 20, StackSize: 10, MaxStackSize: 1000}},
		{GUID: loot, Amount: 1, Item: &msg.Weenie{Name: "Anvil", Value: 10}},
	}})
	equal(t, "the shop", [3]any{v.Vendor.Name, v.Vendor.Count, v.Vendor.Funds}, [3]any{"Smith", 2, 500})
	r.refuses(Order{Verb: Buy, What: "Nail", Count: 126}, "costs 504 pyreals")
	r.refuses(Order{Verb: Buy, What: "Anvil", Count: 2}, "only 1")
	r.refuses(Order{Verb: Sell, What: "Iron Sword"}, "does not buy")
	r.do(Order{Verb: Buy, What: "Nail", Count: 125}).sends(&msg.Buy{Vendor: smith, Items: []msg.ItemAmount{{Amount: 125, GUID: other}}}).hear(&msg.UseDone{})

	const part = other + 1
	r.do(Order{Verb: Sell, What: "Bread", Count: 2}).sends(&msg.StackableSplitToContainer{Item: bread, Container: me, Amount: 2})
	r.hear(putIn(part, me), &msg.SetStackSize{GUID: bread, StackSize: 1, Value: 5})
	r.sends().hear(carried(part, msg.Weenie{Name: "Bread", ItemType: 0x20, StackSize: 2, MaxStackSize: 10, Value: 10, Container: me}))
	r.sends(&msg.Sell{Vendor: smith, Items: []msg.ItemAmount{{Amount: 2, GUID: part}}})
}

func TestSellingPartOfAStackByItsID(t *testing.T) {
	r := newRig(t)
	r.hear(&msg.ApproachVendor{Vendor: smith, Buys: 0x20, BuyRate: 0.5}, &msg.SetStackSize{GUID: bread, StackSize: 5, Value: 25})
	r.do(Order{Verb: Sell, What: bread.String(), Count: 3}).sends(&msg.StackableSplitToContainer{Item: bread, Container: me, Amount: 3})
	r.hear(putIn(other, me), &msg.SetStackSize{GUID: bread, StackSize: 2, Value: 10},
		carried(other, msg.Weenie{Name: "Bread", ItemType: 0x20, StackSize: 3, MaxStackSize: 10, Value: 15, Container: me}))
	r.sends(&msg.Sell{Vendor: smith, Items: []msg.ItemAmount{{Amount: 3, GUID: other}}})
}

func TestExamining(t *testing.T) {
	r := newRig(t).do(Order{Verb: Examine, What: "Iron Sword"})
	answer := &msg.IdentifyObjectResponse{GUID: sword, Success: 1, Spells: []uint32{might | 0x80000000},
		Weapon: &msg.WeaponProfile{DamageType: 3, Speed: 40, Skill: swords, Damage: 20, Variance: 0.25, DamageMod: 1, Offense: 1.05}}
	answer.Ints.Set(158, 4)
	answer.Ints.Set(159, 3)
	answer.Ints.Set(160, 90)
	answer.Strings.Set(16, "Sharp. ")
	equal(t, "another's answer", r.hear(&msg.IdentifyObjectResponse{GUID: bow}).Examined.Waiting, true)
	e := r.hear(answer).Examined
	equal(t, "facts", e.Summary, "Skill: Heavy Weapons\nDamage: 15 to 20 slashing or piercing\nSpeed: 40\nAttack bonus: +5%\nRequires: base Quickness 90")
	equal(t, "the rest", [3]any{e.Text, e.Spells[0].Name, e.Waiting}, [3]any{"Sharp.", "Might", false})

	e = r.hear(&msg.BookDataResponse{Book: chest, Pages: []msg.Page{{HasText: true, Text: "One."}, {}, {HasText: true, Text: "Two."}}}).Examined
	equal(t, "a book", [3]any{e.Name, e.Text, e.Waiting}, [3]any{"Chest", "One.\n\nTwo.", false})
}
