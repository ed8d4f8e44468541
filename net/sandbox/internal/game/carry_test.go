package game_test

import (
	"reflect"
	"slices"
	"testing"
	"time"

	"portalscope/net/msg"
	"portalscope/net/sandbox/internal/game"
	"portalscope/world"
	"portalscope/world/spawn"
)

const pickedUp = "container Put burden Sound:8F motion:3"

func TestPickingUpWalksAndStoops(t *testing.T) {
	c := arena(t, lying("gem", 2, yonder))
	follows(t, c.put("gem", c.guid), "approach")
	follows(t, c.send(&msg.MoveToState{Report: c.report}), "Failed:36 motion:3")
	c.put("gem", c.guid)
	follows(t, c.walk("0xA9B40019 [93 7 94]"), "motion:18")
	follows(t, c.put("bread", c.objects["pack"]), "WeenieError:1D Failed")
	follows(t, c.wait(time.Second), pickedUp+" PickupEvent")
	c.expectCarrying("gem", 2)
	if taken := c.objects["gem"]; only[*msg.ObjectCreate](t, c.wait(61*time.Second)).GUID == taken {
		t.Error("the gem that took its place has its id")
	}
}

func TestOnlyOneOfTwoPlayersGetsAnItem(t *testing.T) {
	a := arena(t, lying("gem", 1, beside))
	b := join(t, a.g, "b")
	a.put("gem", a.guid)
	b.put("gem", b.guid)
	a.wait(time.Second)
	lost := b.take()
	only[*msg.InventoryServerSaveFailed](t, lost)
	if only[*msg.ObjectDelete](t, lost).GUID != a.objects["gem"] || a.carries("gem") != 1 || b.carries("gem") != 0 {
		t.Errorf("they have %d and %d", a.carries("gem"), b.carries("gem"))
	}
}

func TestADroppedPackKeepsWhatIsInIt(t *testing.T) {
	c := arena(t)
	follows(t, c.put("bread", c.objects["pack"]), "container Put")
	follows(t, c.send(&msg.DropItem{Item: c.objects["pack"]}), "motion:18")
	follows(t, c.wait(time.Second), "container burden coins container InventoryPutObjectIn3D ObjectCreate SetState:414 Sound:90 motion:3")
	c.expectCarrying("bread", 0)
	c.put("pack", c.guid)
	follows(t, c.wait(time.Second), "container Put ViewContents burden coins ObjectCreate Sound:8F motion:3 PickupEvent")
	c.expectCarrying("bread", 3)
}

func TestWhatIsDroppedDecays(t *testing.T) {
	c := arena(t)
	c.send(&msg.StackableSplitTo3D{Item: c.objects["coin"], Amount: 30})
	if pile := only[*msg.ObjectCreate](t, c.wait(time.Second)); pile.StackSize != 30 || pile.Position.Origin.X <= c.report.Position.Origin.X {
		t.Errorf("%d coins lie at %v", pile.StackSize, pile.Position)
	}
	c.expectCarrying("coin", 70)
	follows(t, c.wait(302*time.Second), "PlayEffect ObjectDelete")
}

func TestItemsKeepTheirOrderForTheNextLogin(t *testing.T) {
	c := arena(t)
	if put := only[*msg.InventoryPutObjInContainer](t, c.send(&msg.PutItemInContainer{Item: c.objects["coin"], Container: c.guid, Index: 2})); put.Index != 2 {
		t.Errorf("the coins went to %d", put.Index)
	}
	c.put("wand", c.objects["pack"])
	c.g.Disconnect(c.id)
	again := connect(t, c.g, "a")
	entry := again.send(&msg.CharacterEnterWorld{GUID: c.guid})
	sheet := only[*msg.PlayerDescription](t, entry)
	if sheet.Inventory[2].GUID != c.objects["coin"] || sheet.Equipped[0].GUID != c.objects["arrow"] || only[*msg.ViewContents](t, entry).Contents[0].GUID != c.objects["wand"] {
		t.Errorf("it has %v and wears %v", sheet.Inventory, sheet.Equipped)
	}
}

func TestSplittingAndMerging(t *testing.T) {
	c := arena(t)
	first := c.objects["coin"]
	split := c.send(&msg.StackableSplitToContainer{Item: first, Container: c.objects["pack"], Amount: 40})
	follows(t, split, "Put SetStackSize ObjectCreate")
	second := only[*msg.ObjectCreate](t, split)
	if second.StackSize != 40 || second.Container != c.objects["pack"] || only[*msg.SetStackSize](t, split).StackSize != 60 {
		t.Errorf("the new stack is %+v", second.Weenie)
	}
	follows(t, c.send(&msg.StackableMerge{From: second.GUID, To: first, Amount: 15}), "SetStackSize SetStackSize")
	merged := c.send(&msg.StackableMerge{From: second.GUID, To: first, Amount: 25})
	follows(t, merged, "InventoryRemoveObject SetStackSize")
	if size := only[*msg.SetStackSize](t, merged); size.StackSize != 100 || size.Seq != 2 {
		t.Errorf("the stack is %+v", size)
	}
}

func TestMovesAreRefusedAsOnACE(t *testing.T) {
	c := arena(t, lying("anvil", 1, beside), lying("bread", 10, beside), object(spawn.Door, beside))
	id, told := c.objects, "TransientString Failed"
	before := c.character().Items
	bread := before[slices.IndexFunc(before, func(item game.Item) bool { return item.Count == 3 })].ID
	for _, test := range []struct {
		request msg.Message
		want    string
	}{
		{&msg.PutItemInContainer{Item: 0x80007777, Container: c.guid}, told},
		{&msg.PutItemInContainer{Item: id["door"], Container: c.guid}, "WeenieError:29 Failed"},
		{&msg.PutItemInContainer{Item: id["anvil"], Container: c.guid}, told},
		{&msg.PutItemInContainer{Item: id["pack"], Container: id["pack"]}, told},
		{&msg.PutItemInContainer{Item: id["coin"], Container: id["sword"]}, told},
		{&msg.DropItem{Item: id["bread"]}, told},
		{&msg.StackableSplitToContainer{Item: id["coin"], Container: c.guid}, told},
		{&msg.StackableSplitToContainer{Item: id["coin"], Container: c.guid, Amount: 100}, told},
		{&msg.StackableMerge{From: id["coin"], To: id["coin"], Amount: 1}, told},
		{&msg.StackableMerge{From: id["coin"], To: bread, Amount: 1}, "TransientString Failed:427"},
		{&msg.StackableMerge{From: id["bread"], To: bread, Amount: 8}, "Failed"},
		{&msg.GetAndWieldItem{Item: id["coin"], Location: meleeSlot}, "WeenieError:3F0 Failed"},
		{&msg.GetAndWieldItem{Item: id["sword"], Location: wandSlot}, "Failed"},
	} {
		follows(t, c.send(test.request), test.want)
	}
	if after := c.character().Items; !reflect.DeepEqual(before, after) {
		t.Errorf("the player had %v, and has %v", before, after)
	}
}

func TestAFullPackTakesNoMore(t *testing.T) {
	c := arena(t)
	split := &msg.StackableSplitToContainer{Item: c.objects["coin"], Container: c.objects["pack"], Amount: 1}
	for range 24 {
		only[*msg.ObjectCreate](t, c.send(split))
	}
	follows(t, c.send(split), "TransientString Failed")
}

func TestEquipping(t *testing.T) {
	c := arena(t)
	watcher := join(t, c.g, "b")
	c.wait(time.Second)
	follows(t, c.wield("sword", meleeSlot), "wielder location WieldObject ParentEvent ObjDescEvent Sound:8C")
	follows(t, watcher.take(), "ObjectCreate ParentEvent ObjDescEvent Sound:8C")
	follows(t, c.wield("wand", wandSlot), "Failed")
	follows(t, c.put("sword", c.guid), "wielder location container Put ObjDescEvent PickupEvent Sound:8D")
	follows(t, watcher.take(), "ObjectDelete ObjDescEvent Sound:8D")
	c.wield("shield", shieldSlot)
	follows(t, append(c.wield("wand", wandSlot), c.wield("bow", bowSlot)...), "Failed Failed")

	c.wield("mail", armourSlot)
	if parts := only[*msg.ObjDescEvent](t, c.wield("shirt", chestSlots)).Parts; len(parts) != 2 || parts[1].Model != 0x01000002 {
		t.Errorf("the parts are %v: want the mail over the shirt", parts)
	}
}

func TestEating(t *testing.T) {
	c := arena(t)
	follows(t, c.use("bread"), "UseDone motion:1A stamina ServerMessage SetStackSize burden Sound:40 motion:3")
	c.use("bread")
	only[*msg.InventoryRemoveObject](t, c.use("bread"))
	c.expectCarrying("bread", 0)
}

func TestExamining(t *testing.T) {
	c := arena(t, creature(yonder, 30, 0), object(spawn.Door, beside))
	examine := func(id world.ObjectID) *msg.IdentifyObjectResponse {
		return only[*msg.IdentifyObjectResponse](t, c.send(&msg.IdentifyObject{GUID: id}))
	}
	const value, armour = 19, 28
	worth, _ := examine(c.objects["bread"]).Ints.Get(value)
	level, _ := examine(c.objects["mail"]).Ints.Get(armour)
	if worth != 12 || level != 100 || examine(c.objects["sword"]).Weapon.Damage != 10 {
		t.Errorf("three loaves are worth %d, and the mail's level is %d", worth, level)
	}
	if examine(c.objects["creature"]).Creature.MaxHealth != 30 || examine(c.guid).Creature.Attributes.Focus != 100 {
		t.Error("a creature's figures are wrong")
	}
	if examine(c.objects["door"]).Success != 1 || examine(0x80007777).Success != 0 {
		t.Error("only what exists can be examined")
	}
}

func TestShortcutsAreKept(t *testing.T) {
	c := arena(t)
	for _, m := range []msg.Message{
		&msg.RemoveShortCut{Index: 0}, &msg.AddShortCut{Shortcut: msg.Shortcut{Index: 17, GUID: c.objects["mail"]}},
		&msg.AddShortCut{Shortcut: msg.Shortcut{Index: 18, GUID: c.objects["mail"]}},
		&msg.RemoveSpellFavorite{SpellID: mend}, &msg.RemoveSpellFavorite{SpellID: might}, &msg.AddSpellFavorite{SpellID: might},
		&msg.AddSpellFavorite{SpellID: bolt}, // which is there already, and stays where it is
	} {
		follows(t, c.send(m), "")
	}
	c.g.Disconnect(c.id)
	saved := only[*msg.PlayerDescription](t, connect(t, c.g, "a").send(&msg.CharacterEnterWorld{GUID: c.guid})).Options
	first, last := saved.Shortcuts[0], saved.Shortcuts[len(saved.Shortcuts)-1]
	if first.Index != 1 || last.Index != 17 || last.GUID != c.objects["mail"] || !slices.Equal(saved.SpellBars[0], []uint32{might, bolt}) {
		t.Errorf("the shortcuts are %v and the spells %v", saved.Shortcuts, saved.SpellBars[0])
	}
}
