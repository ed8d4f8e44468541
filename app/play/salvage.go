package play

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"portalscope/app/internal/feature"
	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/kit/slice"
)

// The verbs of salvaging.
const (
	Salvage     Verb = "salvage"     // What, or with no name all that is on the list
	SalvageList Verb = "salvagelist" // With: add or remove What, or clear
)

// maxListed is the most items of one deal, or of one salvaging.
const maxListed = 100

// Salvaging is the list of what is to be broken down, and what that last gave.
type Salvaging struct {
	Tool        world.ObjectID `json:"tool" doc:"The Ust that is in use, or 0"`
	Count       int            `json:"count" doc:"Items on its list"`
	Units       int            `json:"units" doc:"What the last salvaging gave, of all materials"`
	Material    string         `json:"material" doc:"The first of those"`
	Workmanship float32        `json:"workmanship" doc:"That material's"`

	Items []Item `json:"-"`
	Spilt int    `json:"-"` // units that ACE would lose, since it does not start a new bag for the rest of an old one
}

type salvaging struct {
	Tool  world.ObjectID
	Items []world.ObjectID
	Got   []msg.Salvage
}

type salvageFeature struct {
	*core
	state *salvaging
}

func newSalvage(base *core, state *salvaging) unit {
	g := &salvageFeature{base, state}
	base.salvage = g
	type key struct {
		tool  world.ObjectID
		items feature.Identity[world.ObjectID]
		got   feature.Identity[msg.Salvage]
	}
	keyOf := func() key { return key{state.Tool, feature.Identify(state.Items), feature.Identify(state.Got)} }
	return unit{
		Receives: []feature.Handler{feature.On(g.obtained), feature.On(g.refused)},
		Follows:  []feature.Handler{feature.On(func(*msg.CreateTinkeringTool) { state.Got = nil })},
		Words: []Word{
			{Verb: Salvage, Usage: "[ITEM]", Help: "Breaks an item down with an Ust, or all that is on the list",
				form: form{optionalName}, do: g.breakDown},
			{Verb: SalvageList, Usage: "add|remove|clear [ITEM]", Help: "Changes the list of what is to be salvaged",
				form: form{leading("add", "remove", "clear"), anyName}, do: g.list, atOnce: true},
		},
		Step:  g.watch,
		Views: []func(*View){cached(base, keyOf, func(v *View) { v.Salvage = g.describe() })},
		Lists: []feature.List[View]{
			feature.ListOf("salvage.items", "What is to be salvaged", func(v *View) []Item { return v.Salvage.Items }, itemLine),
		},
	}
}

func (g *salvageFeature) open(tool world.ObjectID) { g.state.Tool = tool }
func (g *salvageFeature) close()                   { g.state.Tool, g.state.Items = 0, nil }

// Unsalvageable says why an item that the player has cannot be salvaged, or is nil.
func (item *Item) Unsalvageable() error {
	switch {
	case item.Material == 0 || !(item.Workmanship > 0):
		return fmt.Errorf("%s has no workmanship to salvage", item.Name)
	case item.WornAt != 0:
		return fmt.Errorf("take %s off first", item.Name)
	case item.Flags&msg.IsRetained != 0:
		return fmt.Errorf("%s is retained, which keeps it from being salvaged", item.Name)
	case item.Type&msg.ItemSalvage != 0 && item.Uses >= msg.FullBag:
		return errors.New("that bag is full already")
	}
	return nil
}

func (g *salvageFeature) tool() (world.ObjectID, error) {
	if g.state.Tool != 0 {
		return g.state.Tool, nil
	}
	tool, carried := slice.Find(g.itemsIn(inPacks), func(item Item) bool { return item.Type&msg.ItemSalvager != 0 })
	if !carried {
		return 0, errors.New("salvaging takes an Ust, and you have none")
	}
	return tool.ID, nil
}

// choose finds an item that can be salvaged. Of several with one name, it prefers one that is not on the list.
func (g *salvageFeature) choose(name string) (Item, error) {
	item, err := g.findUnlisted(name, g.state.Items)
	if err != nil {
		return item, err
	}
	return item, item.Unsalvageable()
}

// findUnlisted is findOwned for a list that is being filled, so that a name given twice means two things.
func (g *core) findUnlisted(name string, listed []world.ObjectID) (Item, error) {
	item, err := g.findOwned(name, owned...)
	if err != nil || !slices.Contains(listed, item.ID) || name == "" || same(name, item.ID.String()) {
		return item, err
	}
	twin, found := slice.Find(g.itemsIn(inPacks), func(other Item) bool { return other.Name == item.Name && !slices.Contains(listed, other.ID) })
	if found {
		return twin, nil
	}
	return item, nil
}

func (g *salvageFeature) list(o Order) error {
	switch o.With {
	case "clear":
		g.state.Items = nil
		return nil
	case "remove":
		item, err := g.findAmong(o.What, "the list has nothing", slice.Map(g.state.Items, g.inventory.item))
		g.state.Items = slice.Filter(g.state.Items, func(id world.ObjectID) bool { return id != item.ID })
		return err
	}
	tool, err := g.tool()
	if err != nil {
		return err
	}
	item, err := g.choose(o.What)
	switch {
	case err != nil || slices.Contains(g.state.Items, item.ID):
		return err
	case len(g.state.Items) >= maxListed:
		return fmt.Errorf("the list holds at most %d items", maxListed)
	}
	g.state.Tool, g.state.Items = tool, append(slices.Clip(g.state.Items), item.ID)
	return nil
}

func (g *salvageFeature) breakDown(o Order) error {
	tool, err := g.tool()
	if err != nil {
		return err
	}
	items := g.state.Items
	if o.What != "" {
		item, err := g.choose(o.What)
		if err != nil {
			return err
		}
		items = []world.ObjectID{item.ID}
	}
	if len(items) == 0 {
		return errors.New("nothing is on the list to salvage")
	}
	g.state.Got = nil
	return g.work.request(&msg.CreateTinkeringTool{Tool: tool, Items: items}, step{Awaits: salvaged, Item: items[0]})
}

// watch keeps the list to what is in the packs. It ends a salvaging whose result is not told, as to a player who has squelched it.
func (g *salvageFeature) watch() {
	if g.state.Tool != 0 && !g.inventory.within(g.state.Tool, g.me()) {
		g.close()
	}
	gone := func(id world.ObjectID) bool {
		p, _ := g.inventory.placeOf(id)
		return p.WornAt != 0 || !g.inventory.within(id, g.me())
	}
	if slices.ContainsFunc(g.state.Items, gone) {
		g.state.Items = slices.DeleteFunc(slices.Clone(g.state.Items), gone)
	}
	if s := g.work.current(); s.Awaits == salvaged && gone(s.Item) && g.now()-s.Since > settleWithin {
		g.work.answer(salvaged, false)
	}
}

func (g *salvageFeature) refused(m *msg.WeenieError) {
	if m.Code == msg.NoSalvageTool || m.Code == msg.NotYourSalvageTool || m.Code == msg.SalvageInTrade {
		g.work.answer(salvaged, true)
	}
}

// obtained takes one of a salvaging's results: there is one for each skill that was used.
func (g *salvageFeature) obtained(m *msg.SalvageOperationsResult) {
	results := m.Results[:min(len(m.Results), maxListed)]
	g.state.Got = slices.Concat(g.state.Got[max(len(g.state.Got)-maxListed, 0):], results)
	if len(results) > 0 {
		g.say(msg.ChatSalvaging, g.wordResults(m, results))
	}
	for _, id := range m.Unsuitable[:min(len(m.Unsuitable), maxListed)] {
		g.alert(g.inventory.item(id).Name + " cannot be salvaged.")
	}
	g.work.answer(salvaged, g.work.current().Failed || len(results) == 0)
}

func (g *salvageFeature) wordResults(m *msg.SalvageOperationsResult, results []msg.Salvage) string {
	text := "You obtain " + strings.Join(slice.Map(results, func(s msg.Salvage) string {
		return fmt.Sprintf("%d %s (workmanship %.2f)", s.Units, g.rules.materialName(s.Material), s.Workmanship)
	}), ", ")
	if skill := g.rules.skill(m.Skill); skill != nil {
		text += " with your skill in " + skill.Name
	}
	if m.Bonus > 0 {
		text += fmt.Sprintf(", and your augmentation's %d%%", m.Bonus)
	}
	return text + "."
}

func (g *salvageFeature) describe() Salvaging {
	s := g.state
	v := Salvaging{Tool: s.Tool, Count: len(s.Items), Items: slice.Map(s.Items, g.inventory.item)}
	v.Units = slice.Sum(s.Got, func(got msg.Salvage) int { return int(got.Units) })
	if len(s.Got) > 0 {
		v.Material, v.Workmanship = g.rules.materialName(s.Got[0].Material), finite(float32(s.Got[0].Workmanship))
	}
	poured := map[uint32]int{}
	for _, bag := range slice.Filter(v.Items, func(item Item) bool { return item.Type&msg.ItemSalvage != 0 }) {
		poured[bag.Material] += bag.Uses
		if over := poured[bag.Material] - msg.FullBag; over >= 0 {
			v.Spilt, poured[bag.Material] = v.Spilt+over, 0
		}
	}
	return v
}
