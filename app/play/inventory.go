package play

import (
	"cmp"
	"slices"

	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/dat"
)

const (
	// maxPlaces is over twice what a player with every pack full and a full chest has.
	maxPlaces = 2048
	itemMoney = msg.ItemType(0x40)
	// leaveBeyond is how much further off than where it was opened a container or shop stays open, in metres.
	leaveBeyond = 4
)

// place is where one item is. Those in one container are listed in its order.
type place struct {
	Item, Container world.ObjectID
	Pack            bool // it takes a pack's slot
	WornAt          Slots
}

// visit is a container or a vendor that the player stands at.
type visit struct {
	ID    world.ObjectID
	Range float32
}

func (g *Game) visiting(id world.ObjectID) visit {
	metres, _ := g.distance(id)
	return visit{id, max(metres, g.weenie(id).UseRadius) + leaveBeyond}
}

func (g *Game) watchVisits() {
	left := func(v visit) bool {
		metres, there := g.distance(v.ID)
		return v.ID != 0 && (!there || metres > v.Range)
	}
	if left(g.Open) {
		g.closeContainer()
	}
	if left(g.Shop.At) {
		g.Shop, g.stale = shop{}, g.stale|items
	}
}

func (g *Game) hearItems(m msg.Message) {
	switch m := m.(type) {
	case *msg.PlayerDescription:
		g.fill(g.Me, m.Inventory)
		for _, worn := range m.Equipped {
			g.put(place{Item: worn.GUID, Container: g.Me, WornAt: Slots(worn.Location)}, maxPlaces)
		}
		for _, s := range m.Options.Shortcuts {
			if s.Index < QuickSlots {
				g.Quick[s.Index] = s.GUID
			}
		}
	case *msg.ViewContents:
		// A pack that is picked up has its contents listed while it still lies on the ground.
		if _, standing := g.distance(m.Container); standing && !g.holds(m.Container) {
			g.forgetContainer()
			g.Open = g.visiting(m.Container)
		}
		g.fill(m.Container, m.Contents)
	case *msg.CloseGroundContainer:
		if m.Container == g.Open.ID {
			g.forgetContainer()
		}
	case *msg.InventoryPutObjInContainer:
		if g.holds(m.Container) {
			g.put(place{Item: m.Item, Container: m.Container, Pack: m.Slot != 0}, int(min(m.Index, maxPlaces)))
		} else {
			g.lose(m.Item)
		}
		if m.Item == g.Open.ID {
			g.Open = visit{} // a pack that lay on the ground
		}
	case *msg.WieldObject:
		g.put(place{Item: m.Item, Container: g.Me, WornAt: Slots(m.Location)}, maxPlaces)
	case *msg.InventoryPutObjectIn3D:
		g.lose(m.Item)
	case *msg.InventoryRemoveObject:
		g.lose(m.Item)
	case *msg.ObjectDelete:
		if g.objects.Object(m.GUID) == nil {
			g.lose(m.GUID)
		}
	case *msg.ObjectCreate:
		g.described(&m.Object)
	case *msg.UpdateObject:
		g.described(&m.Object)
	case *msg.SetStackSize, *msg.PublicUpdatePropertyInt, *msg.PublicUpdatePropertyString, *msg.PublicUpdatePropertyDataID:
		g.stale |= items
	}
}

// described places an item that nothing else has. Events outrank descriptions, which
// travel on another queue and may come later.
func (g *Game) described(o *msg.Object) {
	_, placed := g.placeOf(o.GUID)
	switch {
	case placed || o.GUID == g.Me:
		g.stale |= items
	case o.Wielder == g.Me && o.WieldedLocation != 0:
		g.put(place{Item: o.GUID, Container: g.Me, WornAt: Slots(o.WieldedLocation)}, maxPlaces)
	case g.holds(o.Container):
		g.put(place{Item: o.GUID, Container: o.Container, Pack: takesPackSlot(&o.Weenie)}, 0)
	}
}

func takesPackSlot(w *msg.Weenie) bool {
	return w.ItemType&msg.ItemContainer != 0 || w.DescriptionFlags&msg.TakesPackSlot != 0
}

func (g *Game) placeOf(id world.ObjectID) (place, bool) {
	if i := slices.IndexFunc(g.Places, func(p place) bool { return p.Item == id }); i >= 0 {
		return g.Places[i], true
	}
	return place{}, false
}

// holds reports whether a container is one whose contents are kept.
func (g *Game) holds(container world.ObjectID) bool {
	if container == 0 {
		return false
	}
	_, placed := g.placeOf(container)
	return placed || container == g.Me || container == g.Open.ID
}

// within reports whether an item is in a container, or in one of that container's packs.
func (g *Game) within(id, container world.ObjectID) bool {
	p, placed := g.placeOf(id)
	if placed && p.Container != container {
		p, placed = g.placeOf(p.Container)
	}
	return placed && p.Container == container
}

func (g *Game) keep(wanted func(place) bool) {
	g.Places = slices.DeleteFunc(slices.Clone(g.Places), func(p place) bool { return !wanted(p) })
	g.stale |= items
}

func (g *Game) remove(id world.ObjectID) {
	if _, placed := g.placeOf(id); placed {
		g.keep(func(p place) bool { return p.Item != id })
	}
}

// lose removes an item, and what is in it.
func (g *Game) lose(id world.ObjectID) {
	if _, placed := g.placeOf(id); placed {
		g.keep(func(p place) bool { return p.Item != id && p.Container != id })
	}
}

// put moves an item to an index among its container's items, or among its packs.
func (g *Game) put(to place, index int) {
	if g.remove(to.Item); len(g.Places) >= maxPlaces || to.Item == to.Container || to.Item == 0 {
		return
	}
	at := slices.IndexFunc(g.Places, func(p place) bool {
		if p.Container == to.Container && p.Pack == to.Pack && p.WornAt == 0 {
			index--
		}
		return index < 0
	})
	if at < 0 {
		at = len(g.Places)
	}
	g.Places = slices.Insert(slices.Clone(g.Places), at, to)
	g.stale |= items
}

func (g *Game) fill(container world.ObjectID, contents []msg.Content) {
	g.keep(func(p place) bool { return p.Container != container || p.WornAt != 0 })
	for _, c := range contents[:min(len(contents), maxPlaces)] {
		g.put(place{Item: c.GUID, Container: container, Pack: c.Slot != 0}, maxPlaces)
	}
}

func (g *Game) closeContainer() {
	if g.objects.Object(g.Open.ID) != nil {
		g.send(&msg.NoLongerViewingContents{Container: g.Open.ID})
	}
	g.forgetContainer()
}

func (g *Game) forgetContainer() {
	g.Open = visit{}
	g.keep(func(p place) bool { return g.within(p.Item, g.Me) })
}

// weenie describes an object or a ware. One that the server has not described is named by its id.
func (g *Game) weenie(id world.ObjectID) *msg.Weenie {
	if o := g.objects.Object(id); o != nil {
		return o.Weenie
	}
	if ware := g.Shop.ware(id); ware != nil {
		return ware.Item
	}
	return &msg.Weenie{Name: id.String()}
}

func (r *Rules) itemOf(id world.ObjectID, w *msg.Weenie) Item {
	return Item{
		ID: id, Name: r.nameOf(w), Icon: dat.ID(w.Icon), Overlay: dat.ID(w.IconOverlay), Underlay: dat.ID(w.IconUnderlay), Type: w.ItemType,
		Count: max(int(w.StackSize), 1), MaxCount: max(int(w.MaxStackSize), 1), Value: int(w.Value), Burden: int(w.Burden),
		Fits: Slots(w.ValidLocations), NeedsTarget: w.Usable>>16 != 0, Effects: w.UIEffects,
	}
}

func (g *Game) item(id world.ObjectID) Item {
	item := g.rules.itemOf(id, g.weenie(id))
	p, _ := g.placeOf(id)
	item.WornAt = p.WornAt
	return item
}

// packs lists a container and the packs in it.
func (g *Game) packs(container world.ObjectID) []Pack {
	packOf := func(id world.ObjectID) Pack {
		w := g.weenie(id)
		pack := Pack{Item: g.rules.itemOf(id, w), Capacity: int(w.ItemCapacity)}
		for _, p := range g.Places {
			if p.Container == id && p.WornAt == 0 && (!p.Pack || id != container) {
				pack.Items = append(pack.Items, g.rules.itemOf(p.Item, g.weenie(p.Item)))
			}
		}
		return pack
	}
	packs := []Pack{packOf(container)}
	for _, p := range g.Places {
		if p.Container == container && p.Pack {
			packs = append(packs, packOf(p.Item))
		}
	}
	return packs
}

func (g *Game) equipped() (worn []Item) {
	for _, p := range g.Places {
		if p.WornAt != 0 {
			worn = append(worn, g.item(p.Item))
		}
	}
	slices.SortStableFunc(worn, func(a, b Item) int { return cmp.Compare(a.WornAt, b.WornAt) })
	return worn
}

// Contents lists the items and the packs in the first of packs.
func Contents(packs []Pack) (all []Item) {
	for i, pack := range packs {
		if i > 0 {
			all = append(all, pack.Item)
		}
		all = append(all, pack.Items...)
	}
	return all
}

func (g *Game) describeItems(v *View) {
	inv := Inventory{Burden: v.Inventory.Burden, Capacity: v.Inventory.Capacity}
	if g.Me != 0 {
		inv.Packs, inv.Equipped, inv.Quick = g.packs(g.Me), g.equipped(), make([]Item, QuickSlots)
		inv.Packs[0].Item = Item{ID: g.Me, Name: mainPack, Count: 1, MaxCount: 1}
	}
	for _, item := range append(Contents(inv.Packs), inv.Equipped...) {
		if inv.Count++; item.Type&itemMoney != 0 {
			inv.Coins += item.Count
		}
		if i := slices.Index(g.Quick[:], item.ID); i >= 0 {
			inv.Quick[i] = item
		}
	}
	inv.Worn = len(inv.Equipped)
	v.Inventory, v.Container, v.Vendor = inv, Container{}, g.describeShop()
	if id := g.Open.ID; id != 0 {
		packs := g.packs(id)
		v.Container = Container{ID: id, Name: packs[0].Name, Count: len(Contents(packs)), Packs: packs}
	}
}
