package client_test

import (
	"bytes"
	"strings"
	"testing"

	"portalscope/app/frame"
	"portalscope/app/internal/apptest"
	"portalscope/app/play"
	"portalscope/net/msg"
	"portalscope/world/kit/slice"
)

// carrying starts a game in which the player has been given some items.
func carrying(t *testing.T, items ...string) *apptest.Play {
	t.Parallel()
	p := apptest.Start(t)
	for _, item := range items {
		p.Run("say @ci %s\nstep 5", item)
	}
	return p
}

func fails(t *testing.T, p *apptest.Play, line, words string) {
	t.Helper()
	if err := p.Try(line); err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("%s gave %v, want %q", line, err, words)
	}
}

func TestSalvaging(t *testing.T) {
	p := carrying(t, "Dagger", "Dagger", "Goblet", "Buckler", "Sabre")
	fails(t, p, "salvage Dagger", "takes an Ust")
	p.Run(`say @ci Ust
		step 5
		use Ust
		expect salvage.tool != 0
		salvagelist add Dagger
		salvagelist add Dagger
		salvagelist add Goblet
		salvagelist add Buckler
		salvagelist add Sabre
		salvagelist remove Sabre
		equip Buckler
		expect salvage.count == 3
		salvage
		expect salvage.count == 0 && salvage.units == 27 && salvage.material == "Steel" && salvage.workmanship == 6
		expect chat.last == "You obtain 20 Steel (workmanship 6.00), 7 Gold (workmanship 4.00)."
		expect carried("Steel Dagger") == 0 && carried("Steel Salvage (20)") == 1 && carried("Iron Sabre") == 1`)
	fails(t, p, "salvage Buckler", "take Steel Buckler off first")
	fails(t, p, "salvage Short Sword", "no workmanship")
	fails(t, p, "salvage", "nothing is on the list")
	p.Run(`unequip Buckler
		salvagelist add Buckler
		salvagelist add Steel Salvage (20)
		salvage
		examine Steel Salvage (28)
		expect examined.facts contains "Workmanship: 5.67" && examined.facts contains "Units: 28 of 100"
		drop Ust
		expect salvage.tool == 0`)
}

func TestTinkeringAsksAndThenShows(t *testing.T) {
	p := carrying(t, "Sabre", "Iron Salvage", "Steel Salvage")
	p.Run(`option confirm_crafting on
		equip Short Sword
		examine Sabre
		expect examined.rival == "Short Sword" && examined.facts contains "Fire Rending" && examined.facts contains "Slayer of: Undead"
		use Steel Salvage (100) on Sabre
		expect action.problem contains "do not meet"
		use Iron Salvage (100)
		expect cursor.name == "Iron Salvage (100)"`)
	fails(t, p, "target Apple", "cannot be used on Apple")
	p.Run(`target Sabre
		expect cursor.id == 0 && dialog.text contains "chance"
		confirm yes
		wait examined.facts contains "Times tinkered: 1"
		expect examined.facts contains "Damage: 14 to 14" && carried("Iron Salvage (100)") == 0
		target Apple
		wait examined.name == "Apple" && examined.facts contains "Value"`)
}

func TestKeysKitsAndRecipes(t *testing.T) {
	p := carrying(t, "Gate Key", "Healing Kit", "Paring Knife")
	p.Run(`use Paring Knife
		target Apple
		expect carried("Apple") == 4 && carried("Apple Half") == 1
		use Healing Kit
		expect chat.last == "Wanderer is at full health."
		say /die
		confirm yes
		wait character.dead
		wait !character.dead
		arrive
		point Healing Kit
		target me
		expect chat.last contains "You heal yourself" && chat.last contains ": 9."
		say @telepoi Tinker's Camp
		arrive
		use Old Gate
		expect chat.last == "The Old Gate is locked."
		point Gate Key
		shut cursor
		target Old Gate
		use Gate Key
		expect chat.last contains "is unlocked"
		use Old Gate
		expect action.problem == ""`)
}

func TestAnEmptyManaStoneAsksBeforeItDestroys(t *testing.T) {
	p := carrying(t, "Sabre", "Sceptre", "Mana Stone")
	p.Run(`equip Sabre
		step 700
		target Sabre
		wait target.mana > 0.9 && target.mana < 1
		point Mana Stone
		target Sceptre
		expect dialog.text contains "Destroy Ebony Sceptre"
		confirm no
		step 30
		expect carried("Ebony Sceptre") == 1
		point Mana Stone
		target Sceptre
		confirm yes
		expect carried("Ebony Sceptre") == 0
		use Mana Stone on me
		wait target.mana == 1`)
}

func TestOneDealSellsAndBuys(t *testing.T) {
	p := carrying(t, "Garnet 5")
	p.Run(`use Outfitter
		shoplist buy 2 Woodsman's Axe
		shoplist buy 3 Loaf
		shoplist buy Satchel
		shoplist remove Satchel
		expect shopping.buying == 2 && shopping.cost == 365`)
	fails(t, p, "deal", "more than you would have")
	fails(t, p, "shoplist sell Penny", "does not buy")
	before := p.Latest().Frame
	p.Run(`shoplist sell 2 Garnet
		shoplist sell Hunting Bow
		expect shopping.pay == 155
		deal
		expect inventory.coins == 40 && carried("Garnet") == 3 && carried("Woodsman's Axe") == 2 && carried("Loaf") == 3
		expect shopping.buying + shopping.selling == 0 && chat.last == "You sell 2 Garnet, Hunting Bow for 155."
		shoplist buy Loaf
		shut vendor
		step 1
		expect shopping.buying == 0`)
	if sales, purchases := apptest.Sent[*msg.Sell](p, before), apptest.Sent[*msg.Buy](p, before); len(sales) != 1 || len(purchases) != 1 {
		t.Errorf("the deal took %d sales and %d purchases", len(sales), len(purchases))
	}
}

func TestWritingIsKeptAndPagesStayOutOfRecordings(t *testing.T) {
	p := carrying(t, "Journal", "Tinker's Primer", "Dagger")
	fails(t, p, "inscribe Apple with mine", "cannot be inscribed")
	p.Run(`inscribe Dagger with "100%% mine,\nwith #love"
		expect examined.inscription == "100%% mine,\nwith #love" && examined.scribe == "Wanderer"
		inscribe Dagger
		expect examined.inscription == ""
		use Tinker's Primer
		expect examined.pages == 2 && examined.text contains "workmanship"`)
	fails(t, p, "write 1 nonsense", "not yours")
	p.Run("write 3 a note")
	fails(t, p, "write 4 more", "no room")
	now := p.Run("use Journal\nwrite 1 first\nwrite 2 the vault is behind the well\ntear 1\nexpect examined.pages == 1")
	page := now.Examined.Book.Pages[0]
	if got := p.Reveal(frame.Line{Text: page.Text, Private: true}); got != "the vault is behind the well" || !page.Mine {
		t.Errorf("the page reads %q, and is the player's: %v", got, page.Mine)
	}
	if strings.Contains(now.Examined.Text, "vault") {
		t.Errorf("examined.text is %q", now.Examined.Text)
	}
	for _, m := range now.Server.Messages {
		if bytes.Contains(m.Data, []byte("vault")) {
			t.Errorf("Step has seen %q", m.Data)
		}
	}
}

func TestAMagesArrangementsOutlastALogoff(t *testing.T) {
	p := carrying(t, "Nettle 4", "Elixir 2")
	now := p.Run(`spellbar add Mend on 8
		spellbar add Might on 8 at 1
		spellbar add Might at 1
		spellbar remove Mend
		spellfilter war 1 7
		restock 30 Nettle
		restock 5 Chalk
		restock 9 Dew
		restock 0 Dew
		forget Ember Bolt
		say @grantluminance 1500
		use Elixir
		logoff
		enter Wanderer
		expect magic.known == 2 && magic.cooldowns == 1 && character.luminance == 1500
		expect components.carried == 4 && components.lacking == 31
		spellbar remove Ember Bolt
		use Elixir
		expect carried("Elixir") == 1`)
	m := &now.Magic
	if len(m.Bar) != 1 || m.Bar[0].Name != "Might" || len(m.Bars[7]) != 2 || m.Bars[7][0].Name != "Might" || m.Filter.String() != "war 1 7" {
		t.Errorf("the bars are %+v, and the filter %q", m.Bars, m.Filter)
	}
	fails(t, p, "say /fillcomps", "no shop is open")
	p.Run(`say @telepoi Tinker's Camp
		arrive
		use Tinker
		say /fillcomps herbs 20
		expect shopping.buying == 1 && shopping.cost == 20 && chat.last == "The list is short of 10 Nettle."
		say /fillcomps
		say /fillcomps
		deal
		expect components.lacking == 0 && carried("Nettle") == 30
		equip Willow Wand
		cast Might
		expect components.lacking == 1
		say /fillcomps clear
		expect components.lacking == 0
		wait magic.cooldowns == 0
		expect !(chat.last contains "expired")
		step 3600
		expect chat.last == "Might has expired."
		target me
		expect target.id == player.id && target.health == 1`)
}

func TestABlockedWalkSaysSo(t *testing.T) {
	p := carrying(t)
	p.Run("teleport 0xA9B40100 [66.5 32 94]\narrive")
	fails(t, p, "take Garnet", "The way is blocked")
	p.Run("drop Apple\nuse Outfitter\nexpect action.problem == \"The way is blocked.\"")
}

func TestPartOfAStackIsWielded(t *testing.T) {
	p := carrying(t)
	fails(t, p, "equip 10 Arrow", "only from your packs")
	p.Run("unequip Arrow")
	fails(t, p, "equip 41 Arrow", "has 40, not 41")
	worn := p.Run("equip 10 Arrow\nexpect carried(\"Arrow\") == 40").Inventory.Equipped
	if got := slice.First(worn, func(item play.Item) bool { return item.Name == "Arrow" }).Count; got != 10 {
		t.Errorf("%d arrows are wielded, want 10", got)
	}
}
