package play

import (
	"cmp"
	"fmt"
	"strings"

	"portalscope/app/internal/plaintext"
	"portalscope/net/msg"
	"portalscope/world"
)

// findPlayer looks for another player in the world.
func (g *core) findPlayer(name string) (Item, error) {
	for _, o := range g.nearby(nil) {
		if o.Flags&msg.IsPlayer != 0 && SamePlayer(o.Name, name) {
			return g.inventory.item(o.ID), nil
		}
	}
	found, err := g.findObject(name, inWorld)
	if err == nil && (found.ID == g.me() || g.weenie(found.ID).DescriptionFlags&msg.IsPlayer == 0) {
		err = fmt.Errorf("%s is not another player", found.Name)
	}
	return found, err
}

// SamePlayer compares names as a server does: without regard to case, or to an administrator's +.
func SamePlayer(a, b string) bool {
	return strings.EqualFold(strings.TrimLeft(a, "+"), strings.TrimLeft(b, "+"))
}

// IDIn is the id that stands in a name's place, or 0. It needs its 0x, since Ada and Fae are names.
func IDIn(name string) (id world.ObjectID) {
	if !strings.HasPrefix(name, "0x") || id.UnmarshalText([]byte(name)) != nil {
		return 0
	}
	return id
}

// playerName is a name for the server to look up. An id, or none for the selection, must be of a player in sight.
func (g *core) playerName(name string) (string, error) {
	if name != "" && IDIn(name) == 0 {
		return msg.SafeEnding(name), nil
	}
	found, err := g.findPlayer(name)
	return msg.SafeEnding(found.Name), err
}

// among finds a player in a list, by name or by id. An empty name is the selection.
func among[T any](g *core, list []T, what, name string, identify func(T) (string, world.ObjectID)) (found T, err error) {
	if name == "" && g.selection.id() == 0 {
		return found, errNoSelection
	}
	name = cmp.Or(name, g.selection.id().String())
	var names []string
	for _, entry := range list {
		listed, id := identify(entry)
		if SamePlayer(listed, name) || id == IDIn(name) {
			return entry, nil
		}
		names = append(names, listed)
	}
	if id := IDIn(name); id != 0 {
		name = g.weenie(id).Name
	}
	return found, fmt.Errorf("you have no %s named %.60q%s", what, name, plaintext.Suggest(name, names))
}
