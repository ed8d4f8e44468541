package game

import (
	"strings"
	"testing"

	"portalscope/net/msg"
	"portalscope/world/spawn"
)

func TestTheAuditFindsPlantedFaults(t *testing.T) {
	const owner, pack, gem, coins = 0x50000001, 0x80000001, 0x80000002, 0x80000003
	for name, c := range map[string]struct {
		request msg.Message
		act     func(items *[]Item, escrow *[]Item)
		want    string
	}{
		"a move":             {&msg.AcceptTradeRequest{}, func(items, escrow *[]Item) { *items, *escrow = (*items)[:2], (*items)[2:] }, ""},
		"a meal":             {&msg.Use{GUID: gem}, func(items, _ *[]Item) { (*items)[1].Count-- }, ""},
		"a copy":             {&msg.AcceptTradeRequest{}, func(items, escrow *[]Item) { *escrow = (*items)[1:2] }, "+3 of Gem"},
		"a loss":             {&msg.DropItem{Item: coins}, func(items, _ *[]Item) { *items = (*items)[:2] }, "-9 of Coin"},
		"another thing used": {&msg.Use{GUID: gem}, func(items, _ *[]Item) { (*items)[2].Count-- }, "-1 of Coin"},
		"one id twice":       {&msg.Buy{}, func(items, _ *[]Item) { *items = append(*items, (*items)[1]) }, "in two places"},
		"contents left":      {&msg.AcceptTradeRequest{}, func(items, escrow *[]Item) { *items, *escrow = (*items)[1:], (*items)[:1] }, "in no pack"},
	} {
		state := &State{}
		state.Characters = []Character{{ID: owner, Items: []Item{
			{ID: pack, Count: 1, Container: owner}, {ID: gem, Class: 1, Count: 3, Container: pack}, {ID: coins, Class: 2, Count: 9, Container: owner},
		}}}
		state.Sessions = []*Session{{Player: &Player{}}}
		b := &base{content: &content{}, characters: &state.Roster}
		for _, kind := range []spawn.ItemType{spawn.Pack, spawn.Gem, spawn.Coin} {
			made := &class{&template{}, spawn.ItemClass{Type: kind}}
			made.Name = strings.ToUpper(string(kind[:1])) + string(kind[1:])
			b.content.classes = append(b.content.classes, made)
		}
		p := player{Player: state.Sessions[0].Player, base: b}
		(&auditor{base: b, state: state, on: true}).request(p, c.request, func() { c.act(&state.Characters[0].Items, &p.Escrow) })
		if !strings.Contains(state.Astray, c.want) || (c.want == "") != (state.Astray == "") {
			t.Errorf("%s: got %q, want %q", name, state.Astray, c.want)
		}
	}
}
