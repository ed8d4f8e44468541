package play

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"portalscope/app/internal/plaintext"
	"portalscope/world"
	"portalscope/world/kit/slice"
)

const mainPack = "Main Pack"

// scope is where a name is looked for.
type scope uint8

const (
	inPacks scope = iota
	onBody
	inContainer
	inShop
	inTrade // what the partner offers
	inWorld
)

var (
	owned    = []scope{inPacks, onBody}
	anywhere = []scope{inPacks, onBody, inContainer, inShop, inTrade, inWorld}

	errNoSelection = errors.New("nothing is selected")
)

// absent is the error for something that is not in the world, or not yet.
type absent struct{ error }

func (g *core) itemsIn(where scope) (all []Item) {
	switch {
	case where == inPacks:
		return Contents(g.inventory.packs(g.me()))
	case where == onBody:
		return g.inventory.equipped()
	case where == inContainer && g.inventory.opened() != 0:
		return Contents(g.inventory.packs(g.inventory.opened()))
	case where == inShop:
		all = slice.Map(g.vendor.wares(), func(ware Ware) Item { return ware.Item })
	case where == inTrade:
		return g.trade.partnersItems()
	case where == inWorld:
		for _, o := range g.nearby(nil) {
			all = append(all, g.rules.itemOf(o.ID, o.Weenie))
		}
	}
	return all
}

// find looks a name or an id up in each scope in turn; in the world, it takes the nearest.
// An empty name is the selection. Missing starts the sentence that says there is none.
func (g *core) find(name, missing string, scopes ...scope) (Item, error) {
	return g.findAmong(name, missing, nil, scopes...)
}

// findAmong is find that looks at some items first.
func (g *core) findAmong(name, missing string, first []Item, scopes ...scope) (Item, error) {
	if name == "" && g.selection.id() == 0 {
		return Item{}, errNoSelection
	} else if name == "" {
		name = g.selection.id().String()
	}
	all := slices.Concat(first, slice.FlatMap(scopes, g.itemsIn))
	if slices.Contains(scopes, inWorld) {
		me := g.inventory.item(g.me())
		all = append(all, me)
		if same(name, "me") || same(name, "self") {
			return me, nil
		}
	}
	var names []string
	for _, item := range all {
		if strings.EqualFold(item.Name, name) {
			return item, nil
		}
		names = append(names, item.Name)
	}
	if i := slices.IndexFunc(all, func(item Item) bool { return strings.EqualFold(g.weenie(item.ID).Name, name) }); i >= 0 {
		return all[i], nil // by the server's own name for it
	}
	if id := world.ObjectID(0); id.UnmarshalText([]byte(name)) == nil {
		i := slices.IndexFunc(all, func(item Item) bool { return item.ID == id })
		switch o := g.objects.Object(id); {
		case i >= 0:
			return all[i], nil
		case o != nil && slices.Contains(scopes, inWorld):
			return g.inventory.item(id), nil
		case o != nil:
			name = o.Name
		}
	}
	err := fmt.Errorf("%s named %.60q%s", missing, name, plaintext.Suggest(name, names))
	if slices.Contains(scopes, inWorld) {
		err = absent{err}
	}
	return Item{}, err
}

func (g *core) findOwned(name string, scopes ...scope) (Item, error) {
	return g.find(name, "you have nothing", scopes...)
}

func (g *core) findObject(name string, scopes ...scope) (Item, error) {
	return g.find(name, "the server has sent no object", scopes...)
}

// same compares names without regard to case, spaces or punctuation.
func same(a, b string) bool {
	bare := func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}
	return strings.Map(bare, a) == strings.Map(bare, b)
}

// pick finds an entry of a list by its name, or else by its number.
func pick[T any](list []T, what, wanted string, identify func(T) (name string, number uint32)) (index int, err error) {
	var names []string
	index = -1
	for i, entry := range list {
		name, number := identify(entry)
		if same(name, wanted) {
			return i, nil
		}
		names = append(names, name)
		if fmt.Sprint(number) == wanted {
			index = i
		}
	}
	if index < 0 {
		return 0, fmt.Errorf("there is no %s %.60q%s", what, wanted, plaintext.Suggest(wanted, names))
	}
	return index, nil
}

// picked is pick for the entry itself.
func picked[T any](list []T, what, wanted string, identify func(T) (name string, number uint32)) (entry T, err error) {
	i, err := pick(list, what, wanted, identify)
	if err != nil {
		return entry, err
	}
	return list[i], nil
}

// Sentence gives a clause a capital and a full stop.
func Sentence(clause string) string {
	first, size := utf8.DecodeRuneInString(clause)
	if size == 0 {
		return ""
	}
	if strings.HasSuffix(clause, "?") {
		return string(unicode.ToUpper(first)) + clause[size:]
	}
	return string(unicode.ToUpper(first)) + strings.TrimSuffix(clause[size:], ".") + "."
}
