package play

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"portalscope/app/internal/argument"
	"portalscope/app/internal/feature"
	"portalscope/net/msg"
	"portalscope/world"
)

// The verbs that handle things.
const (
	Use   Verb = "use"   // What, on With
	Take  Verb = "take"  // Count of What, or all
	Drop  Verb = "drop"  // Count of What
	Give  Verb = "give"  // Count of What to With
	Move  Verb = "move"  // Count of What into the container With, at Slot
	Split Verb = "split" // Count of What
	Merge Verb = "merge" // Count of What into the stack With
	Shut  Verb = "shut"  // What: a container, a shop or the like; or empty for all
)

type handlingFeature struct{ *core }

func newHandling(base *core) unit {
	g := &handlingFeature{base}
	base.handling = g
	recipient := after("to")
	recipient.selects = func(o *Order) *string { return &o.With }
	pack := after("to").where(func(o *Order) bool { return o.With != "" })
	return unit{
		Receives: []feature.Handler{
			feature.On(func(m *msg.InventoryPutObjInContainer) { g.work.moved(m.Item) }),
			feature.On(func(m *msg.WieldObject) { g.work.moved(m.Item) }),
			feature.On(func(m *msg.InventoryPutObjectIn3D) { g.work.moved(m.Item) }),
			feature.On(func(m *msg.InventoryRemoveObject) { g.work.moved(m.Item) }),
			feature.On(func(m *msg.SetStackSize) { g.work.moved(m.GUID) }),
			feature.On(func(m *msg.ObjectDelete) { g.work.moved(m.GUID) }),
		},
		Words: []Word{
			{Verb: Use, Usage: "[NAME [on NAME]]", Help: "Uses an item or the nearest object of that name, walking to it if need be",
				MayTeleport: true, form: form{after("on"), anyName}, do: g.use, givesWay: true, lenient: true},
			{Verb: Take, Usage: "[N] [NAME|all]", Help: "Picks a thing up, or takes it from the open container",
				form: form{count, anyName}, do: g.take},
			{Verb: Drop, Usage: "[N] [NAME]", Help: "Puts an item on the ground", form: form{count, anyName}, do: g.drop},
			{Verb: Give, Usage: "[N] ITEM [to NAME]", Help: "Hands an item to someone, or to the selection",
				form: form{count, recipient, someName}, do: g.give},
			{Verb: Move, Usage: "[N] ITEM to PACK [at SLOT]", Help: "Moves an item into a pack or the open container",
				form: form{count, atSlot, pack, someName}, do: g.move},
			{Verb: Split, Usage: "N ITEM", Help: "Makes a new stack", form: form{count, someName}, do: g.move},
			{Verb: Merge, Usage: "[N] ITEM [into ITEM]", Help: "Adds a stack to another of its kind",
				form: form{count, after("into"), someName}, do: g.merge},
			{Verb: Shut, Usage: "[" + strings.Join(shuttable[1:], "|") + "]", Help: "Closes one of these, or all",
				form: form{choice(shuttable...)}, do: g.shut, atOnce: true},
		},
	}
}

var atSlot = part{
	read: func(o *Order, words []string) (_ []string, err error) {
		rest, slot := cutAt(words, "at")
		if slot != nil {
			o.Slot, err = argument.Count(argument.Name(slot), "SLOT", 0, maxCount)
		}
		return rest, err
	},
	write: func(o Order, rest string) string { return rest + given(o.Slot != 0, "at", o.Slot) },
}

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
func (g *handlingFeature) use(o Order) error {
	item, err := g.findObject(o.What, inPacks, onBody, inContainer, inWorld)
	if err != nil {
		return err
	}
	const fromAfar = msg.UsableRemote | msg.UsableViewed
	w, mine, byID := g.weenie(item.ID), g.inventory.within(item.ID, g.me()), Order{What: item.ID.String()}
	switch usable := w.Usable &^ msg.UsableNo; {
	case o.With == "" && mine && item.Fits != 0 && item.WornAt == 0:
		return g.equipment.equip(byID)
	case o.With == "" && mine && item.Type&msg.ItemSalvager != 0:
		g.salvage.open(item.ID)
		return nil
	case o.With == "" && mine && item.NeedsTarget:
		return g.cursor.use(item)
	case o.With != "":
		target, err := g.findObject(o.With, inPacks, onBody, inContainer, inWorld)
		if err != nil {
			return err
		}
		return g.work.request(&msg.UseWithTarget{Item: item.ID, Target: target.ID}, step{Awaits: useDone})
	case !mine && portable(w) && (usable&fromAfar == 0 || g.inventory.within(item.ID, g.inventory.opened())):
		return g.take(byID)
	case item.WornAt != 0 && usable == 0:
		return g.equipment.unequip(byID)
	case w.ItemType&msg.ItemGameBoard != 0:
		return g.chess.play(Order{With: "join", What: byID.What})
	case w.DescriptionFlags&msg.IsVendor != 0:
		return g.work.request(&msg.Use{GUID: item.ID}, step{Awaits: useDone, Vendor: item.ID})
	}
	return g.work.request(&msg.Use{GUID: item.ID}, step{Awaits: useDone})
}

func portable(w *msg.Weenie) bool {
	const fixed = msg.IsStuck | msg.IsDoor | msg.IsPortal | msg.IsLifestone | msg.IsCorpse
	return w.DescriptionFlags&fixed == 0 && w.ItemType&(msg.ItemCreature|msg.ItemPortal|msg.ItemLifestone) == 0
}

func (g *handlingFeature) take(o Order) error {
	if same(o.What, "all") {
		if g.inventory.opened() == 0 && g.work.previous() == noAnswer {
			return errors.New("no container is open")
		}
		left := g.itemsIn(inContainer)
		if len(left) == 0 {
			return nil
		}
		return g.work.again(g.take(Order{What: left[0].ID.String()}))
	}
	item, err := g.findObject(o.What, inContainer, inWorld)
	if err != nil {
		return err
	}
	n, err := amount(o, item)
	switch w := g.weenie(item.ID); {
	case err != nil:
		return err
	case g.inventory.within(item.ID, g.me()):
		return fmt.Errorf("you already have that %s", item.Name)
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
func (g *handlingFeature) stow(item Item, n int) error {
	for i, pack := range g.inventory.packs(g.me()) {
		undescribed := i == 0 && pack.Capacity == 0
		if undescribed || len(pack.Items) < pack.Capacity || takesPackSlot(g.weenie(item.ID)) {
			return g.moveTo(item, n, pack.ID, 0)
		}
	}
	return fmt.Errorf("there is no room for %s in any pack", item.Name)
}

func (g *handlingFeature) moveTo(item Item, n int, container world.ObjectID, index int) error {
	if err := g.house.checkHook(container, item); err != nil {
		return err
	}
	disarming := item.WornAt&(mainHand|Shield) != 0 && g.combat.mode() != Peace
	moved := step{Awaits: itemMoved, Item: item.ID, Disarming: disarming}
	if n < item.Count {
		return g.work.request(&msg.StackableSplitToContainer{Item: item.ID, Container: container, Index: uint32(index), Amount: uint32(n)}, moved)
	}
	return g.work.request(&msg.PutItemInContainer{Item: item.ID, Container: container, Index: uint32(index)}, moved)
}

func (g *handlingFeature) stacksWith(a, b Item) bool {
	return a.ID != b.ID && b.MaxCount > 1 && g.weenie(a.ID).WCID == g.weenie(b.ID).WCID
}

func (g *handlingFeature) mergeInto(from, to Item, n int) error {
	n = min(n, to.MaxCount-to.Count)
	if n <= 0 {
		return fmt.Errorf("that stack of %s is full", to.Name)
	}
	return g.work.request(&msg.StackableMerge{From: from.ID, To: to.ID, Amount: uint32(n)}, step{Awaits: itemMoved, Item: from.ID})
}

// portion finds the item of an order, and how many of it the order means.
func (g *handlingFeature) portion(o Order, scopes ...scope) (Item, int, error) {
	item, err := g.findOwned(o.What, scopes...)
	if err != nil {
		return item, 0, err
	}
	n, err := amount(o, item)
	return item, n, err
}

func (g *handlingFeature) drop(o Order) error {
	item, n, err := g.portion(o, owned...)
	moved := step{Awaits: itemMoved, Item: item.ID}
	switch {
	case err != nil:
		return err
	case n < item.Count:
		return g.work.request(&msg.StackableSplitTo3D{Item: item.ID, Amount: uint32(n)}, moved)
	}
	return g.work.request(&msg.DropItem{Item: item.ID}, moved)
}

func (g *handlingFeature) give(o Order) error {
	item, n, err := g.portion(o, owned...)
	if err != nil {
		return err
	}
	to, err := g.findObject(o.With, inWorld)
	switch {
	case err != nil:
		return err
	case to.Type&msg.ItemCreature == 0 || to.ID == g.me():
		return fmt.Errorf("nothing can be given to %s", to.Name)
	}
	return g.work.request(&msg.GiveObjectRequest{Target: to.ID, Item: item.ID, Amount: uint32(n)}, step{Awaits: itemMoved, Item: item.ID})
}

func (g *handlingFeature) move(o Order) error {
	item, n, err := g.portion(o, inPacks, onBody, inContainer, inWorld)
	switch {
	case err != nil:
		return err
	case !item.Portable():
		return fmt.Errorf("%s cannot be picked up", item.Name)
	case o.Verb == Split && n == item.Count:
		return fmt.Errorf("a split must leave some of the %d behind", item.Count)
	case o.Verb == Split:
		return g.stow(item, n)
	}
	packs := g.inventory.packs(g.me())
	packs[0].Name = mainPack
	if g.inventory.opened() != 0 {
		packs = append(packs, g.inventory.packs(g.inventory.opened())...)
	}
	i := slices.IndexFunc(packs, func(p Pack) bool { return same(p.Name, o.With) || same(p.ID.String(), o.With) })
	inner := i > 0 && packs[i].ID != g.inventory.opened()
	switch {
	case i < 0:
		return fmt.Errorf("there is no pack or open container named %.60q", o.With)
	case packs[i].ID == item.ID:
		return fmt.Errorf("%s cannot go into itself", item.Name)
	case inner && packs[i].Type&msg.ItemContainer == 0: // such as a focus, which only takes a pack's slot
		return fmt.Errorf("%s holds nothing", packs[i].Name)
	case inner && takesPackSlot(g.weenie(item.ID)):
		return errors.New("one pack cannot go into another")
	}
	// ACE would keep a gap before a slot past the end, and later items would fall into it.
	others := len(packs[i].Items)
	if takesPackSlot(g.weenie(item.ID)) {
		others = len(g.inventory.packs(packs[i].ID)) - 1
	}
	if p, _ := g.inventory.placeOf(item.ID); p.Container == packs[i].ID && p.WornAt == 0 && n == item.Count {
		others--
	}
	return g.moveTo(item, n, packs[i].ID, max(min(o.Slot-1, others), 0))
}

func (g *handlingFeature) merge(o Order) error {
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

var shuttable = []string{"", "container", "vendor", "trade", "examination", "crystal", "barber", "chess", "salvage", "cursor"}

func (g *handlingFeature) shut(o Order) error {
	if !slices.Contains(shuttable, o.What) {
		return fmt.Errorf("%.40q is not one of %s", o.What, strings.Join(shuttable[1:], ", "))
	}
	if o.What == "" || o.What == "container" {
		g.inventory.closeContainer()
	}
	if o.What == "" || o.What == "vendor" {
		g.vendor.close()
	}
	if o.What == "" || o.What == "trade" {
		g.trade.close()
	}
	if o.What == "" || o.What == "salvage" {
		g.salvage.close()
	}
	if o.What == "" || o.What == "cursor" {
		g.cursor.close()
	}
	if o.What == "" || o.What == "examination" {
		g.examination.close()
	}
	if o.What == "" || o.What == "crystal" {
		g.house.close()
	}
	if o.What == "" || o.What == "barber" {
		g.barber.close()
	}
	if o.What == "" || o.What == "chess" {
		g.chess.close()
	}
	return nil
}
