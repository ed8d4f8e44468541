package play

import (
	"fmt"

	"portalscope/net/msg"
	"portalscope/world"
)

// Point readies What, an item that is used on something else.
const Point Verb = "point"

// Cursor is the item that waits for its target, if ID is not 0.
type Cursor struct {
	ID   world.ObjectID `json:"id" doc:"The item that the next selection is the target of, or 0"`
	Name string         `json:"name" doc:"Its name"`

	Item Item `json:"-"`
}

// Suits reports whether an item that needs a target is for things of a type.
func (item *Item) Suits(target msg.ItemType) bool {
	return item.Targets == 0 || item.Targets&target != 0
}

type cursorFeature struct {
	*core
	tool *world.ObjectID
}

func newCursor(base *core, tool *world.ObjectID) unit {
	g := &cursorFeature{base, tool}
	base.cursor = g
	return unit{
		Words: []Word{
			{Verb: Point, Usage: "[ITEM]", Help: "Readies a key, a kit or the like, to be used on whatever is selected next",
				form: form{anyName}, do: g.point, atOnce: true},
		},
		Step: func() {
			if *tool != 0 && (!g.inventory.within(*tool, g.me()) || g.dead()) {
				g.close()
			}
		},
		Views: []func(*View){cached(base, func() world.ObjectID { return *tool }, func(v *View) { v.Cursor = g.describe() })},
	}
}

func (g *cursorFeature) ready() bool { return *g.tool != 0 }
func (g *cursorFeature) close()      { *g.tool = 0 }

func (g *cursorFeature) point(o Order) error {
	item, err := g.findOwned(o.What, owned...)
	if err != nil {
		return err
	}
	if !item.NeedsTarget {
		return fmt.Errorf("%s is not used on anything", item.Name)
	}
	*g.tool = item.ID
	return nil
}

// apply uses the item on what has been chosen. A wrong choice leaves it ready, and choosing the item itself puts it away.
func (g *cursorFeature) apply(name string) error {
	target, err := g.findObject(name, inPacks, onBody, inContainer, inWorld)
	if err != nil {
		return err
	}
	tool := g.inventory.item(*g.tool)
	if target.ID != tool.ID && !tool.Suits(target.Type) {
		return fmt.Errorf("%s cannot be used on %s", tool.Name, target.Name)
	}
	g.close()
	if target.ID == tool.ID || g.askFirst(tool, target) {
		return nil
	}
	return g.work.do(Order{Verb: Use, What: tool.ID.String(), With: target.ID.String()})
}

// askFirst puts a question in the place of a use that destroys its target, as an empty mana stone's does.
func (g *cursorFeature) askFirst(tool, target Item) (asked bool) {
	if tool.Type&msg.ItemManaStone == 0 || msg.IconEffect(tool.Effects)&msg.IconMagical != 0 || target.ID == g.me() {
		return false
	}
	use := Order{Verb: Use, What: tool.ID.String(), With: target.ID.String()}
	g.questions.askBefore(use, fmt.Sprintf("Destroy %s, and drain its mana into %s?", target.Name, tool.Name))
	return true
}

// use is for an item that needs a target and was given none. It takes the selection if that will do, and else waits for a choice.
func (g *cursorFeature) use(tool Item) error {
	target := g.inventory.item(g.selection.id())
	// A healing kit works only on players, and in a fight the selection is the foe.
	if tool.Flags&msg.IsHealer != 0 && target.Flags&msg.IsPlayer == 0 {
		target = g.inventory.item(g.me())
	}
	if target.ID == 0 || target.ID == tool.ID || !tool.Suits(target.Type) {
		*g.tool = tool.ID
		return nil
	}
	if g.askFirst(tool, target) {
		return nil
	}
	return g.work.request(&msg.UseWithTarget{Item: tool.ID, Target: target.ID}, step{Awaits: useDone})
}

func (g *cursorFeature) describe() Cursor {
	if !g.ready() {
		return Cursor{}
	}
	item := g.inventory.item(*g.tool)
	return Cursor{ID: item.ID, Name: item.Name, Item: item}
}
