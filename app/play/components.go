package play

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"portalscope/app/internal/argument"
	"portalscope/app/internal/feature"
	"portalscope/net/msg"
	"portalscope/world/dat"
	"portalscope/world/kit/slice"
)

// Restock says how many, as Count, the player wants to have of the component What.
const Restock Verb = "restock"

// MostWanted is of one component, as in the retail client's list of what to buy.
const MostWanted = 5000

// ComponentKinds names a component's Category.
var ComponentKinds = []string{"scarab", "herb", "powder", "potion", "talisman", "taper", "pea"}

// Components is what spells are made of: those that are carried, wanted, or in the formula of a known spell.
type Components struct {
	Carried int `json:"carried" doc:"Spell components in all packs"`
	Lacking int `json:"lacking" doc:"How many more /fillcomps would buy"`

	All []Component `json:"-"` // by kind, and then by name
}

// Component is one of them.
type Component struct {
	Class           uint32
	Name, Kind      string
	Icon            dat.ID
	Carried, Wanted int
}

type componentsFeature struct {
	*core
	wanted *[]msg.Entry[uint32] // by class
}

func newComponents(base *core, wanted *[]msg.Entry[uint32]) unit {
	g := &componentsFeature{base, wanted}
	type key struct {
		wanted feature.Identity[msg.Entry[uint32]]
		spells feature.Identity[uint32]
		items  inventoryKey
	}
	keyOf := func() key {
		return key{feature.Identify(*wanted), feature.Identify(g.magic.known()), g.inventory.key()}
	}
	public := func(string) string { return "" }
	return unit{
		Receives: []feature.Handler{feature.On(func(m *msg.PlayerDescription) {
			for _, e := range m.Options.Components.Entries {
				g.want(e.Key, e.Value)
			}
		})},
		Follows: []feature.Handler{feature.On(g.follow)},
		Words: []Word{
			{Verb: Restock, Usage: "N COMPONENT", Help: "Says how many of a spell component /fillcomps should bring you up to",
				form: form{wantedCount, someName}, do: g.restock, atOnce: true},
		},
		Commands: []feature.Command{
			feature.Slash([]string{"fillcomps"}, "[KIND] [MOST]|clear", "Lists the components that you lack, to buy in the open shop", g.fill).Hiding(public),
		},
		Views: []func(*View){cached(base, keyOf, func(v *View) { v.Components = g.describe() })},
		Lists: []feature.List[View]{
			feature.ListOf("components.wanted", "How many of each the player wants", func(v *View) []Component { return v.Components.All }, wantedLine),
		},
	}
}

func wantedLine(_ int, c Component) string {
	if c.Wanted == 0 {
		return ""
	}
	return fmt.Sprintf("%d of class %d\n", c.Wanted, c.Class)
}

var wantedCount = part{
	read: func(o *Order, words []string) (_ []string, err error) {
		if len(words) == 0 {
			return nil, argument.ErrUsage
		}
		o.Count, err = argument.Count(words[0], "N", 0, MostWanted)
		return words[1:], err
	},
	write: func(o Order, rest string) string { return given(true, o.Count) + rest },
}

// want takes no class that the DAT files lack, which bounds the list.
func (g *componentsFeature) want(class, amount uint32) {
	rest := slice.Filter(*g.wanted, func(e msg.Entry[uint32]) bool { return e.Key != class })
	if amount > 0 && slices.ContainsFunc(g.rules.components, func(c component) bool { return c.class == class }) {
		rest = append(rest, msg.Entry[uint32]{Key: class, Value: min(amount, MostWanted)})
	}
	*g.wanted = rest
}

func (g *componentsFeature) follow(m *msg.SetDesiredComponentLevel) {
	if m.WCID == 0 { // how the retail client clears them all
		*g.wanted = nil
	}
	g.want(m.WCID, m.Amount)
}

func (g *componentsFeature) set(class uint32, amount int) {
	g.send(&msg.SetDesiredComponentLevel{WCID: class, Amount: uint32(amount)})
	g.want(class, uint32(amount))
}

func (g *componentsFeature) restock(o Order) error {
	c, err := picked(g.rules.components, "spell component", o.What, func(c component) (string, uint32) { return c.Name, c.class })
	if err == nil {
		g.set(c.class, min(max(o.Count, 0), MostWanted))
	}
	return err
}

// fill only lists them, as the retail client does: the player still makes the deal.
func (g *componentsFeature) fill(arguments string) error {
	if same(arguments, "clear") {
		for _, e := range *g.wanted {
			g.set(e.Key, 0)
		}
		g.say(msg.ChatSystem, "You now want no components.")
		return nil
	}
	kind, budget, err := parseFill(arguments)
	if err != nil {
		return err
	}
	if g.vendor.id() == 0 {
		return errNoShop
	}
	short := slice.Filter(g.describe().All, func(c Component) bool { return c.Carried < c.Wanted && (kind == "" || c.Kind == kind) })
	var missing []string
	for _, c := range short {
		if listed := g.shopLists.topUp(c.Class, c.Wanted-c.Carried, budget); listed < c.Wanted-c.Carried {
			missing = append(missing, fmt.Sprint(c.Wanted-c.Carried-listed, " ", c.Name))
		}
	}
	switch {
	case len(short) == 0:
		g.say(msg.ChatSystem, "You lack none of the components that you want.")
	case len(missing) > 0:
		g.say(msg.ChatSystem, "The list is short of "+strings.Join(missing, ", ")+".")
	default:
		g.say(msg.ChatSystem, "What you lack is on the list to buy.")
	}
	return nil
}

func parseFill(arguments string) (kind string, budget int, err error) {
	for _, word := range strings.Fields(strings.ToLower(arguments)) {
		isKind := func(name string) bool { return strings.HasPrefix(word, name) }
		switch {
		case isNumber(word) && budget == 0:
			budget, err = argument.Count(word, "the most to spend", 1, 2_000_000_000)
		case kind == "" && slices.ContainsFunc(ComponentKinds, isKind):
			kind = slice.First(ComponentKinds, isKind)
		default:
			err = fmt.Errorf("%.40q is not a price, or one of %s", word, strings.Join(ComponentKinds, ", "))
		}
		if err != nil {
			return "", 0, err
		}
	}
	return kind, budget, nil
}

func (g *componentsFeature) describe() (v Components) {
	carried, needed := map[uint32]int{}, map[uint32]bool{}
	for _, item := range g.itemsIn(inPacks) {
		carried[item.Class] += item.Count
	}
	for _, id := range g.magic.known() {
		for _, key := range cmp.Or(g.rules.spell(id), new(dat.Spell)).Formula {
			needed[key] = true
		}
	}
	for _, c := range g.rules.components {
		wanted, _ := msg.Table[uint32]{Entries: *g.wanted}.Get(c.class)
		if carried[c.class] == 0 && wanted == 0 && !needed[c.Key] {
			continue
		}
		v.All = append(v.All, Component{c.class, c.Name, nameIn(ComponentKinds, int(c.Category)), c.Icon, carried[c.class], int(wanted)})
		v.Carried += carried[c.class]
		v.Lacking += max(int(wanted)-carried[c.class], 0)
	}
	return v
}
