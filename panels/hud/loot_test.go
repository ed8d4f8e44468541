package hud

import (
	"slices"
	"strings"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/app/play"
	"portalscope/net/msg"
	"portalscope/panels/ui"
	"portalscope/world"
	"portalscope/world/kit/slice"
)

// rigCarrying has the inventory open, with some more items in it.
func rigCarrying(t *testing.T, items ...string) *rig {
	r := newRig(t)
	for _, item := range items {
		r.play("say @ci " + item)
	}
	r.play("step 5\nhud inventory")
	return r
}

func TestADropOnOnesOwnBodyEquipsAndNeverDrops(t *testing.T) {
	r := rigCarrying(t)
	r.context.Pointed = r.host.Latest().Player.ID
	r.drag("carried Short Sword", theWorld)
	r.settle(`equipped("Short Sword")`)
	r.ran = nil
	r.drag("carried Apple", theWorld)
	r.sees("Apple cannot be worn or wielded.")
	r.drag("worn Short Sword", theWorld)
	r.sees("Short Sword is already equipped.")
	r.gave()
}

func TestTheKeyForChatPartsWithNothing(t *testing.T) {
	r := rigCarrying(t)
	r.play("equip Short Sword")
	r.choose("worn Short Sword", "Drop…")
	r.Frames(3)
	r.Press(imgui.KeyEnter)
	r.gave()
	r.click("Drop")
	r.settle(`!equipped("Short Sword")`)
}

func TestTheDraggedItemSaysWhereItWouldGo(t *testing.T) {
	r := rigCarrying(t)
	almoner := r.play("target Almoner").Target.ID
	r.pickUp("carried Short Sword")
	for pointed, caption := range map[world.ObjectID]string{0: "Drop on the ground", almoner: "Give to Almoner", r.host.Latest().Player.ID: "Equip"} {
		r.context.Pointed = pointed
		r.point(ui.V(450, 300))
		r.sees(caption)
	}
	r.gave()
}

func TestATargetThatWillRefuseIsNotGreen(t *testing.T) {
	r := rigCarrying(t, "Satchel", "Ust")
	r.play("hud spells\nuse Outfitter\nuse Ust")
	for _, c := range []struct{ from, to, want string }{
		{"carried Apple", "pack 2", "drop allowed"}, {"carried Apple", "Head", "drop refused"}, {"carried Satchel", "pack 3", "drop refused"},
		{"carried Apple", "spell bar", "drop refused"}, {"carried Penny", "vendor pane", "drop refused"}, {"carried Apple", "vendor pane", "drop allowed"},
		{"spell 1", "quick 2", "drop refused"}, {"spell 1", "slot 12", "drop refused"}, {"quick Apple", "slot 12", "drop refused"},
		{"carried Apple", "salvage pane", "drop refused"},
	} {
		r.resize(2400, 900) // so that no pane hides another
		from := r.Find(c.from).Centre()
		if c.from == "carried Satchel" {
			from = r.Find("pack 2").Centre()
		}
		r.Frames(20)
		r.point(from)
		r.button(true)
		r.point(from.Add(ui.V(12, 0)))
		r.point(r.Find(c.to).Centre())
		if other := map[string]string{"drop allowed": "drop refused", "drop refused": "drop allowed"}[c.want]; !r.Has(c.want) || r.Has(other) {
			t.Errorf("%s over %s does not show only %q", c.from, c.to, c.want)
		}
		r.play("dismiss")
		r.button(false)
	}
	r.gave()
}

func TestAThingOnTheGroundIsExaminedAndPickedUp(t *testing.T) {
	r := rigCarrying(t)
	r.context.Pointed = r.play("target Garnet").Target.ID
	at := ui.V(560, 300)
	r.point(at)
	imgui.CurrentIO().AddMouseButtonEvent(int32(imgui.MouseButtonRight), true)
	r.point(at)
	r.point(at.Add(ui.V(40, 0)))
	imgui.CurrentIO().AddMouseButtonEvent(int32(imgui.MouseButtonRight), false)
	r.Frames(2)
	r.gave() // that swung the camera
	r.ClickAt(at, imgui.MouseButtonRight)
	r.settle(`examined.name == "Garnet"`)

	r.point(at)
	r.button(true)
	r.point(at.Add(ui.V(20, 0)))
	r.point(r.Find("slot 12").Centre())
	r.button(false)
	r.settle(`carried("Garnet") == 1`)
}

func TestPartingWithWhatIsWornAsksFirst(t *testing.T) {
	r := rigCarrying(t, "Round Shield")
	r.play("equip Round Shield\nuse Outfitter")
	r.choose("worn Round Shield", "Sell for 25…")
	r.sees("Sell Round Shield for 25? You have it equipped.")
	r.click("Cancel")
	r.play("target Outfitter")
	for _, choice := range []string{"Give to Outfitter…", "Drop…"} {
		r.choose("worn Round Shield", choice)
		r.sees("You have Round Shield equipped. Part with it?")
		r.click("Cancel")
	}
	r.gave()

	r.drag("worn Round Shield", "vendor pane")
	r.settle("shopping.selling == 1")
	r.click("Make the deal")
	r.settle(`equipped("Round Shield")`)
	r.click("Sell it")
	r.settle(`chat.last == "You sell Round Shield for 25."`)
}

func TestTheShopLeavesTheMiddleOfThePictureFree(t *testing.T) {
	r := newRig(t)
	r.play("use Outfitter")
	for _, name := range []string{"vendor pane", "inventory pane"} {
		if r.Find(name).Overlaps(ui.RectAt(ui.V(440, 100), ui.V(400, 500))) {
			t.Errorf("the %s is at %v", name, r.Find(name))
		}
	}
}

func TestInALowPictureLongPanesLeaveTheVitalsAndTheQuickBarFree(t *testing.T) {
	r := rigCarrying(t, "Sabre", "Journal")
	r.resize(960, 540)
	for _, c := range [][2]string{{"examine Sabre", "examination"}, {"use Journal", "examination"}, {"use Outfitter", "vendor"}, {"hud spells", "spells"}} {
		r.play("shut")
		r.play(c[0])
		if pane := r.Find(c[1] + " pane"); pane.Overlaps(r.Find("vitals")) || pane.Overlaps(r.Find("quick bar")) {
			t.Errorf("after %s the pane is at %v", c[0], pane)
		}
	}
}

func TestAFriendlyPlayersMainButtonIsNotAttack(t *testing.T) {
	r := newRig(t)
	r.edit = func(s *frame.Snapshot) {
		s.Entities.Objects = slices.Clone(s.Entities.Objects)
		o := slice.Pointer(s.Entities.Objects, func(o frame.Object) bool { return o.Name == "Almoner" })
		o.Flags = msg.IsPlayer | msg.IsAttackable
		s.Target = play.Target{ID: o.ID, Name: o.Name, Creature: true}
	}
	r.lacks("Attack")
	r.click("Trade")
	r.gave("trade")
}

func TestSalvagingByMouse(t *testing.T) {
	r := rigCarrying(t, "Ust", "Dagger", "Goblet")
	r.doubleClick("carried Ust")
	r.settle("salvage.tool != 0")
	r.drag("carried Steel Dagger", "salvage pane")
	r.choose("carried Gold Goblet", "Put on the list to salvage")
	r.settle("salvage.count == 2")
	r.click("unlist Gold Goblet")
	r.settle("salvage.count == 1")
	r.click("Salvage 1 item")
	r.settle(`carried("Steel Salvage (10)") == 1 && carried("Gold Goblet") == 1`)
	r.sees("You obtained 10 units of salvage.")
}

func TestTheCursorTakesItsTargetFromAClick(t *testing.T) {
	r := rigCarrying(t, "Paring Knife")
	r.doubleClick("carried Paring Knife")
	r.settle("cursor.id != 0")
	r.sees("Use Paring Knife on what?")
	r.play("dismiss")
	r.settle("cursor.id == 0")
	r.choose("carried Paring Knife", "Use on…")
	r.settle("cursor.id != 0")
	r.click("quick Apple")
	r.settle(`carried("Apple Half") == 1 && cursor.id == 0`)
}

func TestLootIsShownBesideWhatIsWornAndInscribed(t *testing.T) {
	r := rigCarrying(t, "Sabre", "Dagger")
	r.play("equip Short Sword\nexamine Sabre")
	r.sees("Worn: Short Sword", "Fire Rending", "Damage against 1", "9 to 9 slashing")
	r.click("carried Steel Dagger")
	r.settle(`examined.name == "Steel Dagger" && examined.success`)
	r.sees("Damage against -1")
	r.click("Inscribe")
	r.sees("writing")
	r.Type(`100%s "mine" ##x`)
	r.click("Write it")
	r.settle(`examined.inscription == "100%s \"mine\" ##x"`)
}

func TestABookIsWrittenReadAndTorn(t *testing.T) {
	r := rigCarrying(t, "Journal")
	r.play("use Journal")
	for _, text := range []string{"first %d", "second"} {
		r.click("New page")
		r.sees("writing")
		r.Type(text)
		r.click("Write it")
		r.settle("true")
		r.sees(text)
	}
	r.click("Back")
	r.sees("first %d", "Page 1 of 2, by Wanderer")
	r.click("Tear out")
	r.click("Tear it out")
	r.settle("examined.pages == 1")
	r.sees("second")
}

func TestTheFigureShowsWhatIsCovered(t *testing.T) {
	r := rigCarrying(t, "Iron Helmet")
	r.click("Figure")
	r.sees("head under 0")
	r.drag("carried Iron Helmet", "figure")
	r.settle(`equipped("Iron Helmet")`)
	r.sees("head under 1")
	r.click("figure")
	r.settle("target.id == player.id")
	r.play("target none")
	r.click("yourself")
	r.settle("target.id == player.id")

	for _, s := range bodySlots {
		if !slices.ContainsFunc(dollSlots[:], func(column [dollRows]string) bool { return slices.Contains(column[:], s.title) }) {
			t.Errorf("the figure has no %s", s.title)
		}
	}
}

func TestSpellBarsAreChosenAndReordered(t *testing.T) {
	r := newRig(t)
	bar := func(i int) string {
		return strings.Join(slice.Map(r.settle("true").Magic.Bars[i], func(s play.Spell) string { return s.Name }), ",")
	}
	r.play("equip Willow Wand\ncombat magic\nhud spells")
	r.drag("spell 3", "spell 1")
	if got := bar(0); got != "Might,Ember Bolt,Mend" {
		t.Errorf("the first bar has %s", got)
	}
	r.drag("known Might", "bar 8")
	r.click("bar 8")
	r.settle("true")
	r.drag("known Mend", "spell 5")
	if got := bar(7); got != "Might,Mend" {
		t.Errorf("the last bar has %s", got)
	}
	r.play("power more\npower less\nhotkey 1\nexpect enchanted(\"Might\")")
}

func TestComponentsAreWantedAndListed(t *testing.T) {
	r := rigCarrying(t, "Elixir 2")
	r.play("hud components\nsay @grantluminance 70\nhud attributes\nuse Elixir")
	r.sees("30 s", "70 of 1,000,000 luminance")
	r.play("hud attributes")
	r.click("wanted Nettle")
	r.Type("12")
	r.Press(imgui.KeyEnter)
	r.settle("components.lacking == 12")
	r.play("say @telepoi Tinker's Camp\narrive\nuse Tinker")
	r.click("List what I lack")
	r.settle("shopping.buying == 1")
	r.click("Make the deal")
	r.settle(`carried("Nettle") == 12`)
}
