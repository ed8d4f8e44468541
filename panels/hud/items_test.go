package hud

import (
	"slices"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/play"
	"portalscope/panels/ui"
)

func TestDraggingEquipsMovesAndDrops(t *testing.T) {
	r := newRig(t)
	r.click("Inventory")
	r.drag("carried Short Sword", "Main hand")
	r.settle(`equipped("Short Sword")`)
	if slot := r.Find("Main hand"); r.Find("worn Short Sword") != slot {
		t.Error("the sword is not shown in the hand")
	}
	r.drag("worn Short Sword", "slot 3")
	if now := r.settle(`!equipped("Short Sword")`); now.Inventory.Packs[0].Items[2].Name != "Short Sword" {
		t.Errorf("the pack holds %+v", now.Inventory.Packs[0].Items)
	}

	r.drag("carried Apple", "pack 2")
	if now := r.settle("true"); stacks(now.Inventory.Packs[1], "Apple") == nil {
		t.Fatal("the apples are not in the satchel")
	}
	r.lacks("carried Apple")
	r.click("search")
	r.Type("APP")
	r.sees("carried Apple")
	r.lacks("carried Short Sword")
	r.click("pack 2")
	r.drag("carried Apple", theWorld)
	r.settle(`carried("Apple") == 0`)
}

func TestADragThatGoesNowhereDoesNothing(t *testing.T) {
	r := newRig(t)
	r.play("hud inventory")
	r.drag("carried Apple", "Health")
	r.drag("carried Apple", "Head")

	r.pickUp("carried Apple")
	r.point(ui.V(450, 300))
	r.play("dismiss")
	r.button(false)

	r.pickUp("carried Apple")
	r.point(ui.V(450, 300))
	imgui.CurrentIO().AddFocusEvent(false)
	r.Frames(3)
	r.gave()
	r.sees("inventory pane")
}

func TestStacksSplitAndMerge(t *testing.T) {
	r := newRig(t)
	apples := stacks(r.play("hud inventory").Inventory.Packs[0], "Apple")[0]
	r.choose("carried Apple", "Split")
	r.sees("amount")
	if !r.hud.WantsKeys() {
		t.Error("keys would move the body during the question")
	}
	r.Type("999")
	r.Press(imgui.KeyEnter)
	if got := stacks(r.settle("true").Inventory.Packs[0], "Apple"); !slices.Equal(got, []int{apples - 1, 1}) {
		t.Fatalf("splitting off too many leaves %v", got)
	}
	items := r.host.Latest().Inventory.Packs[0].Items
	rest := slices.IndexFunc(items, func(item play.Item) bool { return item.Name == "Apple" && item.Count == 1 })
	r.drag("slot 1", "slot "+brief(rest+1))
	if got := stacks(r.settle("true").Inventory.Packs[0], "Apple"); !slices.Equal(got, []int{apples}) {
		t.Fatalf("merging leaves %v", got)
	}

	imgui.CurrentIO().AddKeyEvent(imgui.ModShift, true)
	r.drag("carried Apple", theWorld)
	imgui.CurrentIO().AddKeyEvent(imgui.ModShift, false)
	r.sees("amount")
	r.Type("1")
	r.click("Drop")
	r.settle(`carried("Apple") == ` + brief(apples-1))
}

func TestTheQuickBar(t *testing.T) {
	r := newRig(t)
	r.play("hud inventory")
	r.lacks("quick 10")
	r.drag("carried Short Sword", "quick 12")
	r.settle("true")
	r.drag("quick Short Sword", "quick 2")
	r.settle("true")
	r.lacks("quick 10")
	r.play("hotkey 2\nexpect equipped(\"Short Sword\")")
	r.click("quick 2")
	r.settle(`!equipped("Short Sword")`)
	r.drag("quick 2", theWorld)
	r.settle(`carried("Short Sword") == 1`)
	r.lacks("quick Short Sword")
}

func TestFightingLootingAndGiving(t *testing.T) {
	r := newRig(t)
	r.play("equip Short Sword\ntarget Bramble Imp")
	r.sees("target Bramble Imp", "100%")
	r.click("Combat")
	r.settle(`combat.mode == "melee"`)
	r.ClickAt(r.Find("power").Max.Sub(ui.V(1, 5)), imgui.MouseButtonLeft)
	r.settle("combat.power == 1")
	r.play("power less\nexpect combat.power == 0.75")
	r.click("High")
	r.settle(`combat.height == "high" && combat.kills == 1`)
	r.play("step 240\ntarget nearest corpse")
	r.click("Use")
	r.settle("container.count > 2")
	r.sees("Level 2", "inventory pane")
	r.doubleClick("found Imp Tooth")
	r.settle(`carried("Imp Tooth") == 1`)
	r.drag("found Iron Helmet", "Head")
	r.settle(`equipped("Iron Helmet")`)
	r.click("Take all")
	r.settle("container.count == 0")
	r.play("dismiss")
	r.settle("container.id == 0")
	r.lacks("container pane", "inventory pane")

	r.context.Pointed = r.play("hud inventory\ntarget Almoner").Target.ID
	r.drag("carried Imp Tooth", theWorld)
	r.settle(`carried("Imp Tooth") == 0`)
	if last := r.ran[len(r.ran)-1]; last[:4] != "give" {
		t.Errorf("the tooth went by %q", last)
	}
}

func TestBuyingAndSelling(t *testing.T) {
	r := newRig(t)
	before := r.play("use Outfitter\nwait vendor.count > 0")
	loaf := before.Vendor.Wares[slices.IndexFunc(before.Vendor.Wares, func(w play.Ware) bool { return w.Name == "Loaf" })]
	r.click("ware Loaf")
	r.click("amount")
	r.Type("9999")
	r.click("Buy")
	r.gave()
	r.click("amount")
	r.Type("3")
	price := before.Vendor.Terms.Price(loaf.Item, 3)
	r.click("Buy for " + grouped(price))
	if now := r.settle(`carried("Loaf") == 3`); now.Inventory.Coins != before.Inventory.Coins-price {
		t.Errorf("%d coins less %d leave %d", before.Inventory.Coins, price, now.Inventory.Coins)
	}

	r.drag("carried Hunting Bow", "vendor pane")
	r.settle(`carried("Hunting Bow") == 1`)
	r.click("Make the deal")
	r.settle(`carried("Hunting Bow") == 0`)
	r.drag("carried Penny", "vendor pane")
	r.sees("Outfitter does not buy Penny.")
	r.click("close vendor")
	r.settle("vendor.id == 0")
}

func TestEveryWornThingHasAPlace(t *testing.T) {
	worn := []play.Slots{play.Feet | play.LowerLegs, play.Chest | play.Abdomen, legwear, play.Abdomen | play.LowerLegs}
	for slot := play.Head; slot <= play.RedSigil; slot <<= 1 {
		worn = append(worn, slot)
	}
	for _, at := range worn {
		places := slices.DeleteFunc(slices.Clone(bodySlots[:]), func(s bodySlot) bool { return !s.holds(at) })
		if len(places) != 1 {
			t.Errorf("what is worn on the %v shows in %v", at, places)
		}
	}
}
