package hud

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"strings"
	"testing"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/app/play"
	"portalscope/net/msg"
	"portalscope/panels/ui"
	"portalscope/world"
	"portalscope/world/dat"
)

func TestTheRadarTurnsWithThePlayer(t *testing.T) {
	r := newRig(t)
	r.sees("42.1N, 33.6E")
	const troll = "blip Moss Troll" // due west of the start
	side := func() imgui.Vec2 { return r.Find(troll).Centre().Sub(r.Find("dial").Centre()) }
	if at := side(); at.X > -10 || max(at.Y, -at.Y) > -at.X/2 {
		t.Errorf("facing north, the troll is at %v", at)
	}
	r.play("face 270")
	if at := side(); at.Y > -10 || max(at.X, -at.X) > -at.Y/2 {
		t.Errorf("facing west, the troll is at %v", at)
	}
	r.click(troll)
	r.settle(`target.name == "Moss Troll"`)
	r.lacks("blip Garnet")
}

func TestSpellsAreCastFromTheBookAndTheBar(t *testing.T) {
	r := newRig(t)
	r.play("equip Willow Wand\nhud spells")
	r.click("Life")
	r.settle("true")
	r.lacks("known Might")
	r.click("Life")
	r.settle("true")
	r.doubleClick("known Might")
	r.settle(`enchanted("Might")`)
	r.click("enchantment 1")
	r.sees("Might")
	r.lacks("known Might")

	r.play("hud spells\nspellbar remove Ember Bolt\nspellbar remove Mend\nspellbar remove Might")
	r.drag("known Ember Bolt", "spell bar")
	if bar := r.settle("true").Magic.Bar; len(bar) != 1 || bar[0].Name != "Ember Bolt" {
		t.Fatalf("the bar has %+v", bar)
	}
	r.play("target Bramble Imp\nhotkey 1\nwait target.health < 1")
	if err := r.console.Run("hotkey 2"); err == nil {
		t.Error("an empty slot of the spell bar casts")
	}
	r.ClickAt(r.Find("spell 1").Centre(), imgui.MouseButtonRight)
	if bar := r.settle("true").Magic.Bar; len(bar) != 0 {
		t.Errorf("the bar still has %+v", bar)
	}
}

func TestADropOnTheWrongBarIsExplained(t *testing.T) {
	r := newRig(t)
	r.play("hud spells\nhud inventory")
	r.drag("known Ember Bolt", "quick 2")
	r.sees("The quick bar is for items. Drag a spell to the spell bar.")
	r.drag("carried Short Sword", "spell bar")
	r.sees("The spell bar is for spells. Drag an item to the quick bar.")
	r.gave()
}

func TestExperienceIsSpentOnTheSheet(t *testing.T) {
	r := newRig(t)
	before := r.play("hud attributes").Character
	r.click("spend on Strength")
	r.gave()
	r.play("equip Short Sword\nattack Bramble Imp\nwait character.unspent > 0")
	r.click("spend on Strength")
	r.settle(fmt.Sprint(`stat("Strength") == `, before.Attributes[0].Current+1))

	credits := r.play("hud skills").Character.Credits
	r.ran = nil
	r.click("spend on Assess Creature")
	r.Press(imgui.KeyEscape)
	r.gave()
	r.click("spend on Assess Creature")
	r.click("Train")
	r.settle(fmt.Sprint("character.credits < ", credits))
}

func TestQuestionsDeathAndDismissing(t *testing.T) {
	r := newRig(t)
	r.play("hud inventory")
	r.play("target Short Sword\nexamine")
	r.sees("examination pane", "Damage")
	r.play("say /die\nwait dialog.open")
	for _, after := range []struct{ gone, expression string }{
		{"Yes", "!dialog.open && !character.dead"}, {"examination pane", "examined.id == 0"},
		{"inventory pane", "target.id != 0"}, {"target Short Sword", "target.id == 0"},
	} {
		r.sees(after.gone)
		r.play("dismiss")
		r.settle(after.expression)
		r.lacks(after.gone)
	}
	r.play("say /die\nwait dialog.open")
	r.click("Yes")
	r.play("wait character.dead")
	r.sees("You have died")
	r.play("wait !character.dead")
	r.lacks("You have died")
}

func TestARecordingsPanesCloseWithoutOrders(t *testing.T) {
	r := newRig(t)
	r.play("examine Apple\nsay /die\nwait dialog.open")
	r.context.Replaying = true
	r.click("No")
	r.click("close examination")
	r.lacks("No", "examination pane")
	r.gave()
}

func TestPanesOpenSideBySideAndStayWhereTheyArePut(t *testing.T) {
	r := newRig(t)
	r.play("hud attributes\nuse Outfitter\nwait vendor.count > 0")
	sheet, shop, packs := r.Find("character pane"), r.Find("vendor pane"), r.Find("inventory pane")
	if sheet.Overlaps(shop) || shop.Overlaps(packs) || packs.Overlaps(r.Find("radar")) {
		t.Errorf("the panes are at %v, %v and %v", sheet, shop, packs)
	}
	r.pickUp("move character")
	r.point(ui.V(-500, 5000))
	r.button(false)
	moved := r.Find("character pane")
	r.play("hud attributes")
	r.play("hud attributes")
	if again := r.Find("character pane"); moved == sheet || again != moved || moved.Min.X < 0 || moved.Max.Y > 720 {
		t.Errorf("from %v it went to %v, and came back at %v", sheet, moved, again)
	}
}

func TestTheBookLeavesTheSpellBarFreeInASmallWindow(t *testing.T) {
	r := newRig(t)
	r.resize(960, 540) // as 1080p is at 200%
	r.play("hud spells")
	for _, name := range []string{"spell bar", "vitals"} {
		if book, other := r.Find("spells pane"), r.Find(name); book.Overlaps(other) {
			t.Errorf("the book at %v covers the %s at %v", book, name, other)
		}
	}
}

func TestATallPaneLeavesThePlayersHealthInView(t *testing.T) {
	r := newRig(t)
	r.resize(960, 540)
	r.play("hud attributes")
	if sheet, vitals := r.Find("character pane"), r.Find("vitals"); sheet.Overlaps(vitals) {
		t.Errorf("the sheet at %v covers the vitals at %v", sheet, vitals)
	}
}

func TestTheLowestNoticeIsWhole(t *testing.T) {
	r := newRig(t)
	r.hud.Notify("Too heavy.")
	plate, window := r.Find("Too heavy.").Inset(-px(6)), imgui.InternalFindWindowByName("##hud notices")
	if foot := window.Pos().Y + window.Size().Y; foot < plate.Max.Y {
		t.Errorf("its plate at %v is cut off at %v", plate, foot)
	}
}

func TestTheQuietHUDShowsOnlyWhatIsInUse(t *testing.T) {
	r := newRig(t)
	r.context.Quiet = true
	r.sees("Inventory")
	r.lacks("Health", "radar", "quick 1", "Enter to chat")
	r.play("combat")
	r.sees("Health", "quick 1", "power")
}

const hostile = "100% %s%s%n ##x ###y \x00\xff"

// veteran is the most that a character on a real server has, with the worst names.
func veteran() func(*frame.Snapshot) {
	name := func(kind string, i int) string {
		return fmt.Sprintf("%s %d %s%s", kind, i, hostile, strings.Repeat(" of the Long Name", i%20))
	}
	next := world.ObjectID(0x80001000)
	item := func() play.Item {
		next++
		i := int(next & 0xFFF)
		return play.Item{ID: next, Name: name("Thing", i), Icon: dat.ID(0x06F00000 + i), Type: msg.ItemMisc, Count: 1 + i%2*24999, MaxCount: 25000, Value: 1 << 30}
	}
	var packs []play.Pack
	var wares []play.Ware
	var magic play.Magic
	var lines []frame.Line
	var skills []play.Stat
	for p := range 9 {
		packs = append(packs, play.Pack{Item: item(), Capacity: 24})
		for range map[bool]int{true: 102, false: 24}[p == 0] {
			packs[p].Items, wares = append(packs[p].Items, item()), append(wares, play.Ware{Item: item(), Stock: p - 1})
		}
	}
	for i := range 2000 {
		magic.Book = append(magic.Book, play.Spell{ID: uint32(i + 1), Name: name("Spell", i), School: "Life Magic", Level: 1 + i%8})
	}
	magic.Bar = magic.Book[:40]
	for i := range 500 {
		lines = append(lines, frame.Line{Type: msg.ChatType(i % 32), Text: name("Line", i), From: hostile})
	}
	for i := range 120 {
		magic.Enchantments = append(magic.Enchantments, play.Enchantment{Spell: magic.Book[i], Timed: true, Ends: time.Hour})
		skills = append(skills, play.Stat{Name: name("Skill", i), Training: msg.Trained, Cost: 4_000_000_000})
	}
	book := strings.Repeat(strings.Repeat(hostile, 40)+"\n", 50) + "The end"
	return func(s *frame.Snapshot) {
		s.Inventory.Packs, s.Magic, s.Chat.Lines, s.Character.Skills = packs, magic, lines, skills
		s.Combat.Mode, s.Target = play.Sorcery, play.Target{ID: 1, Name: name("Foe", 19), HasHealth: true}
		s.Vendor = play.Vendor{ID: 2, Name: name("Vendor", 19), Wares: wares}
		s.Container = play.Container{ID: 3, Name: name("Chest", 19), Packs: packs}
		s.Examined = play.Examined{ID: 4, Name: hostile, Text: book, Spells: magic.Book[:30]}
	}
}

func TestAVeteranFitsEveryWindow(t *testing.T) {
	r := newRig(t)
	r.edit = veteran()
	r.play("hud inventory\nhud skills\nhud spells\nhud menu")
	for _, screen := range []imgui.Vec2{{X: 1280, Y: 720}, {X: 640, Y: 360}, {X: 320, Y: 240}, {X: 1, Y: 1}, {X: 3840, Y: 2160}} {
		r.resize(screen.X, screen.Y)
		r.hud.StartTyping("")
		if r.Frames(3); screen.X < 640 {
			continue
		}
		for _, name := range []string{"inventory", "character", "spells", "container", "vendor", "examination", "menu"} {
			if pane := r.Find(name + " pane"); pane.Min.X < 0 || pane.Min.Y < 0 || pane.Max.X > screen.X || pane.Max.Y > screen.Y {
				t.Errorf("in %v the %s pane is at %v", screen, name, pane)
			}
		}
		fixtures := []string{"vitals", "target", "radar", "dock", "quick bar", "spell bar", "chat"}
		areas := map[string]ui.Rect{}
		for _, name := range fixtures {
			area := r.Find(name)
			for other, there := range areas {
				if area.Overlaps(there) {
					t.Errorf("in %v the %s at %v covers the %s at %v", screen, name, area, other, there)
				}
			}
			areas[name] = area
		}
	}
	if vertices := imgui.CurrentDrawData().TotalVtxCount(); vertices > 60_000 {
		t.Errorf("%d vertices: what is out of view is drawn", vertices)
	}
}

func TestAnyOfThousandsOfSpellsIsFound(t *testing.T) {
	r := newRig(t)
	crowd := veteran()
	r.edit = func(s *frame.Snapshot) {
		crowd(s)
		s.Vendor, s.Container, s.Examined = play.Vendor{}, play.Container{}, play.Examined{}
	}
	r.play("hud spells")
	r.click("search")
	r.Type("spell 1980")
	r.doubleClick("known Spell 1980 " + hostile)
	r.gave("cast 1981")
	r.click("page")
	r.click("spell 2")
	r.gave("cast 11")
}

func TestALongBookIsReadToItsEnd(t *testing.T) {
	r := newRig(t)
	crowd := veteran()
	r.edit = func(s *frame.Snapshot) {
		crowd(s)
		s.Examined.Spells = nil
	}
	r.point(r.Find("examined").Centre())
	r.lacks("The end")
	imgui.CurrentIO().AddMouseWheelEvent(0, -10_000)
	r.sees("The end")
}

func BenchmarkAVeteransHUD(b *testing.B) {
	for name, lines := range map[string]string{"closed": "", "every pane": "hud inventory\nhud skills\nhud spells"} {
		b.Run(name, func(b *testing.B) {
			r, crowd := newRig(b), veteran()
			r.edit = func(s *frame.Snapshot) {
				if crowd(s); lines == "" {
					s.Vendor, s.Container, s.Examined = play.Vendor{}, play.Container{}, play.Examined{}
				}
			}
			r.play(lines)
			ui.Watch(nil)
			for b.Loop() {
				r.Frame()
			}
		})
	}
}

func TestAnIconIsLayeredAndOutlined(t *testing.T) {
	white, green, grey := color.NRGBA{255, 255, 255, 255}, color.NRGBA{0, 200, 0, 255}, color.NRGBA{90, 90, 90, 255}
	dots := map[dat.ID][]color.NRGBA{1: {grey, grey, grey, grey}, 2: {{}, white, green, green}, 3: {{}, {}, {}, white}, 4: {green, grey, grey, grey}}
	read := func(id dat.ID) (*image.NRGBA, error) {
		if dots[id] == nil {
			return nil, errors.New("no such record")
		}
		picture := image.NewNRGBA(image.Rect(0, 0, iconSide, iconSide))
		for x, dot := range dots[id] {
			picture.SetNRGBA(x, 0, dot)
		}
		return picture, nil
	}
	const fire, frost = 0x20, 0x80
	c := &Context{Icon: read, Mapped: func(keys ...uint32) (dat.ID, error) {
		return map[[2]uint32]dat.ID{{0x10000004, 2}: 4, {0x10000005, 8}: 4}[[2]uint32(keys)], nil
	}}
	for i, want := range map[icon][]color.NRGBA{
		{1, 2, 3, 0, true, msg.ItemArmor}:                    {grey, {0, 0, 0, 255}, green, {0, 0, 0, 255}},
		{0, 2, 0, frost, true, msg.ItemArmor | msg.ItemMisc}: {green, grey, green, green},
		{0, 2, 9, fire, true, msg.ItemMisc}:                  {{}, {0xFF, 0x7A, 0x26, 255}, green, green},
		{base: 2}:                                            dots[2],
	} {
		picture := i.compose(c, 2)
		for x, dot := range want {
			if got := picture.At(2*x+1, 1); got != dot {
				t.Errorf("pixel %d of %+v is %v, want %v", x, i, got, dot)
			}
		}
	}
	if (icon{underlay: 1, base: 9}).compose(c, 1) != nil {
		t.Error("an icon that the files lack has a picture")
	}
}

func TestIconsAreReadOnceAndMissingOnesShowInitials(t *testing.T) {
	r, reads := newRig(t), 0
	read := r.context.Icon
	r.context.Icon = func(id dat.ID) (*image.NRGBA, error) { reads++; return read(id) }
	carried := r.play("hud inventory").Inventory.Count
	first := reads
	if r.Frames(5); r.painted < carried || reads != first {
		t.Errorf("%d pictures for %d things, after %d and then %d reads", r.painted, carried, first, reads)
	}
	r.context.Icon = func(dat.ID) (*image.NRGBA, error) { return nil, dat.ErrNotFound }
	r.hud.ForgetIcons()
	r.sees("SS", "WW")
}

func TestNumbers(t *testing.T) {
	got := fmt.Sprint([]string{grouped(-100), grouped(-1000), grouped(191_226_310_247), brief(9999), brief(24_999), brief(4_000_000_000), span(99 * time.Second), span(time.Hour)})
	if want := "[-100 -1,000 191,226,310,247 9999 24k 4000M 99 s 60 min]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
