package play

import (
	"fmt"
	"slices"

	"portalscope/app/internal/feature"
	"portalscope/net/msg"
	"portalscope/world"
)

// Quick uses Slot of the quick bar, or fills it with What.
const Quick Verb = "quick"

// QuickSlots is the length of the quick bar.
const QuickSlots = 18

type quickSlots = [QuickSlots]world.ObjectID

type quickBarFeature struct {
	*core
	slots *quickSlots
}

func newQuickBar(base *core, slots *quickSlots) unit {
	g := &quickBarFeature{base, slots}
	type key struct {
		slots quickSlots
		items inventoryKey
	}
	return unit{
		Receives: []feature.Handler{feature.On(func(m *msg.PlayerDescription) {
			for _, s := range m.Options.Shortcuts {
				g.set(s.Index, s.GUID)
			}
		})},
		Follows: []feature.Handler{
			feature.On(func(m *msg.AddShortCut) { g.set(m.Index, m.GUID) }),
			feature.On(func(m *msg.RemoveShortCut) { g.set(m.Index, 0) }),
		},
		Words: []Word{
			{Verb: Quick, Usage: "SLOT [ITEM|none]", Help: "Uses a slot of the quick bar, or fills it", MayTeleport: true,
				form: form{quickSlot, anyName}, do: g.quick, atOnce: true},
		},
		Views: []func(*View){cached(base, func() key { return key{*slots, g.inventory.key()} }, g.describe)},
		Lists: []feature.List[View]{
			feature.ListOf("inventory.quick", "The quick bar", func(v *View) []Item { return v.Inventory.Quick }, quickLine),
		},
	}
}

var quickSlot = part{
	read: func(o *Order, words []string) ([]string, error) {
		var first Order
		rest, err := count.read(&first, words)
		o.Slot = first.Count
		if err != nil || o.Slot < 1 || o.Slot > QuickSlots {
			return nil, fmt.Errorf("SLOT is a whole number from 1 to %d", QuickSlots)
		}
		return rest, nil
	},
	write: func(o Order, rest string) string { return given(true, o.Slot) + rest },
}

func quickLine(slot int, item Item) string {
	if item.ID == 0 {
		return ""
	}
	return fmt.Sprintf("%v in slot %d\n", item.ID, slot)
}

func (g *quickBarFeature) set(index uint32, item world.ObjectID) {
	if index < QuickSlots {
		g.slots[index] = item
	}
}

func (g *quickBarFeature) quick(o Order) error {
	if o.Slot < 1 || o.Slot > QuickSlots {
		return fmt.Errorf("the quick bar's slots are 1 to %d", QuickSlots)
	}
	slot := o.Slot - 1
	switch {
	case o.What == "" && !g.inventory.within(g.slots[slot], g.me()):
		return fmt.Errorf("slot %d of the quick bar is empty", o.Slot)
	case o.What == "":
		return g.work.do(Order{Verb: Use, What: g.slots[slot].String()})
	case same(o.What, "none"):
		g.fill(slot, 0)
		return nil
	}
	item, err := g.findOwned(o.What, owned...)
	if err == nil {
		g.fill(slot, item.ID)
	}
	return err
}

// fill puts an item in one slot, and takes it out of any other.
func (g *quickBarFeature) fill(slot int, item world.ObjectID) {
	for i, id := range g.slots {
		if id != 0 && (i == slot || id == item) {
			g.slots[i] = 0
			g.send(&msg.RemoveShortCut{Index: uint32(i)})
		}
	}
	g.slots[slot] = item
	if item != 0 {
		g.send(&msg.AddShortCut{Shortcut: msg.Shortcut{Index: uint32(slot), GUID: item}})
	}
}

func (g *quickBarFeature) describe(v *View) {
	v.Inventory.Quick = nil
	if g.me() == 0 {
		return
	}
	v.Inventory.Quick = make([]Item, QuickSlots)
	for i, id := range g.slots {
		if g.inventory.within(id, g.me()) && slices.Index(g.slots[:], id) == i {
			v.Inventory.Quick[i] = g.inventory.item(id)
		}
	}
}
