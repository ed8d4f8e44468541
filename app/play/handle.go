package play

import (
	"errors"
	"fmt"
	"slices"

	"portalscope/net/msg"
	"portalscope/world"
)

// amount is how many of a stack an order means.
func amount(o Order, item Item) (int, error) {
	switch {
	case o.Count == 0:
		return item.Count, nil
	case o.Count < 0 || o.Count > item.Count:
		return 0, fmt.Errorf("that stack of %s has %d, not %d", item.Name, item.Count, o.Count)
	}
	return o.Count, nil
}

// use does with a thing what a double click does: besides using, it picks up and puts on.
func (g *Game) use(o Order) error {
	item, err := g.findObject(o.What, inPacks, onBody, inContainer, inWorld)
	if err != nil {
		return err
	}
	const fromAfar = msg.UsableRemote | 0x10
	w, mine, byID := g.weenie(item.ID), g.within(item.ID, g.Me), Order{What: item.ID.String()}
	switch usable := w.Usable &^ msg.UsableNo; {
	case o.With == "" && mine && item.Fits != 0 && item.WornAt == 0:
		return g.equip(byID)
	case o.With != "" || mine && item.NeedsTarget:
		// A healing kit works only on players, and in a fight the selection is the foe.
		const healer = 0x10000
		if id := g.Selection.ID; o.With == "" && (id == 0 || id == item.ID || w.DescriptionFlags&healer != 0 && g.weenie(id).DescriptionFlags&msg.IsPlayer == 0) {
			o.With = "me"
		}
		target, err := g.findObject(o.With, inPacks, onBody, inContainer, inWorld)
		if err != nil {
			return err
		}
		return g.request(&msg.UseWithTarget{Item: item.ID, Target: target.ID}, step{Awaits: useDone})
	case !mine && portable(w) && (usable&fromAfar == 0 || g.within(item.ID, g.Open.ID)):
		return g.take(byID)
	case item.WornAt != 0 && usable == 0:
		return g.unequip(byID)
	case w.DescriptionFlags&msg.IsVendor != 0:
		return g.request(&msg.Use{GUID: item.ID}, step{Awaits: useDone, Vendor: item.ID})
	}
	return g.request(&msg.Use{GUID: item.ID}, step{Awaits: useDone})
}

func portable(w *msg.Weenie) bool {
	const fixed = msg.IsStuck | msg.IsDoor | msg.IsPortal | msg.IsLifestone | msg.IsCorpse
	return w.DescriptionFlags&fixed == 0 && w.ItemType&(msg.ItemCreature|msg.ItemPortal|msg.ItemLifestone) == 0
}

func (g *Game) take(o Order) error {
	if same(o.What, "all") {
		if g.Open.ID == 0 && g.Work.Steps == 1 {
			return errors.New("no container is open")
		}
		left := g.itemsIn(inContainer)
		if len(left) == 0 {
			return nil
		}
		err := g.take(Order{What: left[0].ID.String()})
		g.Work.Step.Again = true
		return err
	}
	item, err := g.findObject(o.What, inContainer, inWorld)
	if err != nil {
		return err
	}
	n, err := amount(o, item)
	switch w := g.weenie(item.ID); {
	case err != nil:
		return err
	case g.within(item.ID, g.Me):
		return fmt.Errorf("the player already has that %s", item.Name)
	case !portable(w):
		return fmt.Errorf("%s cannot be picked up", item.Name)
	}
	for _, stack := range g.itemsIn(inPacks) {
		if g.stacksWith(item, stack) && stack.Count+n <= stack.MaxCount {
			return g.mergeInto(item, stack, n)
		}
	}
	return g.stow(item, n)
}

// stow puts an item at the front of the first pack that has room.
func (g *Game) stow(item Item, n int) error {
	for i, pack := range g.packs(g.Me) {
		undescribed := i == 0 && pack.Capacity == 0
		if undescribed || len(pack.Items) < pack.Capacity || takesPackSlot(g.weenie(item.ID)) {
			return g.moveTo(item, n, pack.ID, 0)
		}
	}
	return fmt.Errorf("there is no room for %s in any pack", item.Name)
}

func (g *Game) moveTo(item Item, n int, container world.ObjectID, index int) error {
	moved := step{Awaits: itemMoved, Item: item.ID}
	if n < item.Count {
		return g.request(&msg.StackableSplitToContainer{Item: item.ID, Container: container, Index: uint32(index), Amount: uint32(n)}, moved)
	}
	return g.request(&msg.PutItemInContainer{Item: item.ID, Container: container, Index: uint32(index)}, moved)
}

func (g *Game) stacksWith(a, b Item) bool {
	return a.ID != b.ID && b.MaxCount > 1 && g.weenie(a.ID).WCID == g.weenie(b.ID).WCID
}

func (g *Game) mergeInto(from, to Item, n int) error {
	if n = min(n, to.MaxCount-to.Count); n <= 0 {
		return fmt.Errorf("that stack of %s is full", to.Name)
	}
	return g.request(&msg.StackableMerge{From: from.ID, To: to.ID, Amount: uint32(n)}, step{Awaits: itemMoved, Item: from.ID})
}

// portion finds the item of an order, and how many of it the order means.
func (g *Game) portion(o Order, scopes ...scope) (Item, int, error) {
	item, err := g.findOwned(o.What, scopes...)
	if err != nil {
		return item, 0, err
	}
	n, err := amount(o, item)
	return item, n, err
}

func (g *Game) drop(o Order) error {
	item, n, err := g.portion(o, owned...)
	moved := step{Awaits: itemMoved, Item: item.ID}
	switch {
	case err != nil:
		return err
	case n < item.Count:
		return g.request(&msg.StackableSplitTo3D{Item: item.ID, Amount: uint32(n)}, moved)
	}
	return g.request(&msg.DropItem{Item: item.ID}, moved)
}

func (g *Game) give(o Order) error {
	item, n, err := g.portion(o, owned...)
	if err != nil {
		return err
	}
	to, err := g.findObject(o.With, inWorld)
	switch {
	case err != nil:
		return err
	case to.Type&msg.ItemCreature == 0 || to.ID == g.Me:
		return fmt.Errorf("nothing can be given to %s", to.Name)
	}
	return g.request(&msg.GiveObjectRequest{Target: to.ID, Item: item.ID, Amount: uint32(n)}, step{Awaits: itemMoved, Item: item.ID})
}

func (g *Game) move(o Order) error {
	item, n, err := g.portion(o, inPacks, onBody, inContainer)
	switch {
	case err != nil:
		return err
	case o.Verb == Split && n == item.Count:
		return fmt.Errorf("a split must leave some of the %d behind", item.Count)
	case o.Verb == Split:
		return g.stow(item, n)
	}
	packs := g.packs(g.Me)
	packs[0].Name = mainPack
	if g.Open.ID != 0 {
		packs = append(packs, g.packs(g.Open.ID)...)
	}
	i := slices.IndexFunc(packs, func(p Pack) bool { return same(p.Name, o.With) || same(p.ID.String(), o.With) })
	switch {
	case i < 0:
		return fmt.Errorf("there is no pack or open container named %.60q", o.With)
	case packs[i].ID == item.ID:
		return fmt.Errorf("%s cannot go into itself", item.Name)
	case packs[i].ID == g.Me || packs[i].ID == g.Open.ID:
	case packs[i].Type&msg.ItemContainer == 0: // such as a focus, which only takes a pack's slot
		return fmt.Errorf("%s holds nothing", packs[i].Name)
	case takesPackSlot(g.weenie(item.ID)):
		return errors.New("one pack cannot go into another")
	}
	// ACE would keep a gap before a slot past the end, and later items would fall into it.
	others := len(packs[i].Items)
	if takesPackSlot(g.weenie(item.ID)) {
		others = len(g.packs(packs[i].ID)) - 1
	}
	if p, _ := g.placeOf(item.ID); p.Container == packs[i].ID && p.WornAt == 0 && n == item.Count {
		others--
	}
	return g.moveTo(item, n, packs[i].ID, max(min(o.Slot-1, others), 0))
}

func (g *Game) merge(o Order) error {
	from, n, err := g.portion(o, inPacks, inContainer, onBody)
	if err != nil {
		return err
	}
	for _, to := range slices.Concat(g.itemsIn(inPacks), g.itemsIn(onBody), g.itemsIn(inContainer)) {
		named := same(to.ID.String(), o.With) || (o.With == "" || same(to.Name, o.With)) && to.Count < to.MaxCount
		if named && g.stacksWith(from, to) {
			return g.mergeInto(from, to, n)
		}
	}
	return fmt.Errorf("there is no such stack for that %s to join", from.Name)
}

func (g *Game) shut(what string) error {
	if !slices.Contains([]string{"", "container", "vendor", "examination"}, what) {
		return fmt.Errorf("%.40q is not one of container, vendor, examination", what)
	}
	if (what == "" || what == "container") && g.Open.ID != 0 {
		g.closeContainer()
	}
	if what == "" || what == "vendor" {
		g.Shop = shop{}
	}
	if what == "" || what == "examination" {
		g.Appraisal = appraisal{}
	}
	g.stale |= items | examined
	return nil
}

func (g *Game) quick(o Order) error {
	if o.Slot < 1 || o.Slot > QuickSlots {
		return fmt.Errorf("the quick bar's slots are 1 to %d", QuickSlots)
	}
	slot := o.Slot - 1
	if o.What == "" {
		if !g.within(g.Quick[slot], g.Me) {
			return fmt.Errorf("slot %d of the quick bar is empty", o.Slot)
		}
		return g.Do(Order{Verb: Use, What: g.Quick[slot].String()})
	}
	var item Item
	if !same(o.What, "none") {
		var err error
		if item, err = g.findOwned(o.What, owned...); err != nil {
			return err
		}
	}
	for i, id := range g.Quick {
		if id != 0 && (i == slot || id == item.ID) {
			g.Quick[i] = 0
			g.send(&msg.RemoveShortCut{Index: uint32(i)})
		}
	}
	if g.Quick[slot] = item.ID; item.ID != 0 {
		g.send(&msg.AddShortCut{Shortcut: msg.Shortcut{Index: uint32(slot), GUID: item.ID}})
	}
	g.stale |= items
	return nil
}
