package play

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"portalscope/app/internal/argument"
	"portalscope/app/internal/chatline"
	"portalscope/app/internal/feature"
	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/kit/slice"
)

const (
	maxGuests      = 256 // twice what ACE allows
	maxHousesShown = 400 // of those for sale
)

// Guests is who may enter the player's house, as of the last list that the server sent.
type Guests struct {
	Count int  `json:"count" doc:"On the house's guest list"`
	Open  bool `json:"open" doc:"Anyone may enter"`

	Allegiance, AllegianceStorage bool    `json:"-"`
	List                          []Guest `json:"-"`
}

// Guest is one of them. The name is private, and so a handle.
type Guest struct {
	Name    string
	Storage bool
}

type guestList struct {
	Last   *msg.UpdateHAR
	Wanted bool // in the chat
}

// guestsFeature is the /house commands. They are no orders, since a recording would hold the names in those.
type guestsFeature struct {
	*core
	list *guestList
}

func newGuests(base *core, state *guestList) unit {
	g := &guestsFeature{base, state}
	return unit{
		Receives: []feature.Handler{
			feature.On(g.listed), feature.On(g.forSale),
			feature.On(func(*msg.HouseStatus) { *state = guestList{} }),
			feature.On(func(*msg.HouseData) { g.refresh() }),
		},
		Commands: g.commands(),
		Views:    []func(*View){cached(base, func() *msg.UpdateHAR { return state.Last }, func(v *View) { v.Guests = g.describe() })},
	}
}

func (g *guestsFeature) commands() []feature.Command {
	const lists = "add|remove NAME, or remove_all|add_allegiance|remove_allegiance|list"
	public := func(string) string { return "" }
	slash := func(name, usage, help string, run func(string) error, aliases ...string) feature.Command {
		return feature.Slash(append([]string{"house " + name}, aliases...), usage, help, run)
	}
	bare := func(name, help string, m func() msg.GameAction, aliases ...string) feature.Command {
		return slash(name, "", help, func(string) error { return g.change(m()) }, aliases...)
	}
	all := []feature.Command{
		slash("guest", lists, "Changes who may enter", g.guest).Hiding(privateOfList),
		slash("storage", lists, "Changes who may open the chests; -all is every guest", g.storage).Hiding(privateOfList),
		bare("open", "Lets anyone in", func() msg.GameAction { return &msg.SetOpenHouseStatus{Open: true} }),
		bare("close", "Lets only guests in", func() msg.GameAction { return &msg.SetOpenHouseStatus{} }),
		slash("boot", "NAME", "Puts a visitor out", g.boot, "house remove").Hiding(privateOfName),
		bare("boot_all", "Puts every visitor out", func() msg.GameAction { return &msg.BootEveryone{} }, "house remove_all"),
		slash("hooks", "on|off", "Shows the hooks, or lets what hangs on them be used", g.hooks).Hiding(public),
		slash("available", "cottage|villa|mansion|apartment", "Lists the houses for sale", g.askForSale, "hslist").Hiding(public),
		slash("abandon", "[confirm]", "Gives the house up", g.abandon).Hiding(public),
	}
	for i := range all {
		all[i].Topic = "house"
	}
	return all
}

const everyone = "-all"

var listWords = []string{"add", "remove", "remove_all", "add_allegiance", "remove_allegiance", "list", "show"}

func privateOfName(name string) string {
	if strings.EqualFold(name, everyone) {
		return ""
	}
	return name
}

func privateOfList(arguments string) string {
	word, name := chatline.CutWord(arguments)
	if !slices.Contains(listWords, word) {
		return arguments
	}
	return privateOfName(name)
}

func (g *guestsFeature) guest(arguments string) error {
	word, name := chatline.CutWord(arguments)
	switch named := name != ""; {
	case named && word == "add":
		return g.change(&msg.AddPermanentGuest{Name: name})
	case named && word == "remove":
		return g.change(&msg.RemovePermanentGuest{Name: name})
	case named:
		return argument.ErrUsage
	case word == "remove_all":
		return g.change(&msg.RemoveAllPermanentGuests{})
	case word == "add_allegiance", word == "remove_allegiance":
		return g.change(&msg.ModifyAllegianceGuestPermission{Allowed: word == "add_allegiance"})
	}
	return g.askForList(word)
}

func (g *guestsFeature) storage(arguments string) error {
	word, name := chatline.CutWord(arguments)
	switch named, all := name != "", strings.EqualFold(name, everyone); {
	case all && word == "add":
		return g.change(&msg.AddAllStoragePermission{})
	case all && word == "remove", !named && word == "remove_all":
		return g.change(&msg.RemoveAllStoragePermission{})
	case named && (word == "add" || word == "remove"):
		return g.change(&msg.ChangeStoragePermission{Name: name, Allowed: word == "add"})
	case named:
		return argument.ErrUsage
	case word == "add_allegiance", word == "remove_allegiance":
		return g.change(&msg.ModifyAllegianceStoragePermission{Allowed: word == "add_allegiance"})
	}
	return g.askForList(word)
}

func (g *guestsFeature) askForList(word string) error {
	if word != "list" && word != "show" {
		return argument.ErrUsage
	}
	g.list.Wanted = true
	g.send(&msg.RequestFullGuestList{})
	return nil
}

func (g *guestsFeature) change(m msg.GameAction) error {
	g.send(m)
	g.refresh()
	return nil
}

// refresh asks for the list, which ACE never sends unasked.
func (g *guestsFeature) refresh() {
	if g.house.owned() {
		g.send(&msg.RequestFullGuestList{})
	}
}

func (g *guestsFeature) boot(name string) error {
	if strings.EqualFold(name, everyone) {
		g.send(&msg.BootEveryone{})
	} else {
		g.send(&msg.BootSpecificHouseGuest{Name: name})
	}
	return nil
}

func (g *guestsFeature) hooks(word string) error {
	if !oneOf(&word, "on", "off") {
		return argument.ErrUsage
	}
	g.send(&msg.SetHooksVisibility{Visible: word == "on"})
	return nil
}

func (g *guestsFeature) abandon(word string) error {
	if !strings.EqualFold(word, "confirm") {
		return errors.New("the house would go, with all that is in it; if you mean that, say /house abandon confirm")
	}
	g.send(&msg.AbandonHouse{})
	return nil
}

func (g *guestsFeature) askForSale(kind string) error {
	number := slices.Index(msg.HouseKinds[:], strings.ToLower(kind))
	if number < msg.Cottage {
		return argument.ErrUsage
	}
	g.send(&msg.ListAvailableHouses{Type: uint32(number)})
	return nil
}

func (g *guestsFeature) forSale(m *msg.AvailableHouses) {
	text := fmt.Sprintf("For sale: %d of the kind %s.", m.Total, houseKind(m.Type))
	outdoors := slice.Filter(m.Cells[:min(len(m.Cells), maxHousesShown)], func(cell world.CellID) bool { return cell.Valid() && m.Type != msg.Apartment })
	if len(outdoors) > 0 {
		text += " At " + strings.Join(slice.Map(outdoors, cellOnMap), "; ") + "."
	}
	g.say(msg.ChatSystem, text)
}

// cellOnMap gives a room, whose place is not sent, as the middle of its landblock.
func cellOnMap(cell world.CellID) string {
	const half = world.CellSize / 2
	if !cell.Outdoors() {
		cell = cell.Landblock().LandCell(world.CellsPerSide/2, world.CellsPerSide/2)
	}
	x, y := cell.LandXY()
	middle := world.V(float32(x*world.CellSize+half), float32(y*world.CellSize+half), 0)
	return world.Position{Cell: cell, Frame: world.At(middle)}.MapText(1)
}

func (g *guestsFeature) listed(m *msg.UpdateHAR) {
	g.list.Last = m
	if !g.list.Wanted {
		return
	}
	g.list.Wanted = false
	guests := g.describe()
	if guests.Allegiance {
		guests.List = append(guests.List, Guest{"your allegiance", guests.AllegianceStorage})
	}
	names := slice.Map(guests.List, func(guest Guest) string { return guest.Name + strings.TrimSpace(given(guest.Storage, "*")) })
	if len(names) == 0 {
		g.say(msg.ChatSystem, "Your house has no guests.")
	} else {
		g.say(msg.ChatSystem, "Guests, with a star for storage: "+strings.Join(names, ", ")+".")
	}
}

func (g *guestsFeature) describe() (guests Guests) {
	m := g.list.Last
	if m == nil {
		return guests
	}
	for _, entry := range m.Guests.Entries[:min(len(m.Guests.Entries), maxGuests)] {
		guests.List = append(guests.List, Guest{entry.Value.Name, entry.Value.Storage})
	}
	guests.Count, guests.Open = len(guests.List), m.Flags&msg.OpenHouse != 0
	guests.Allegiance = m.Flags&(msg.AllegianceGuests|msg.AllegianceStorage) != 0
	guests.AllegianceStorage = m.Flags&msg.AllegianceStorage != 0
	return guests
}
