package play

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"portalscope/app/internal/feature"
	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/kit/slice"
	"portalscope/world/pmath"
)

const (
	// maxPlaces is over twice what a player with every pack full and a full chest has.
	maxPlaces = 2048
	// leaveBeyond is how much further off than where it was opened a container or shop stays open, in metres.
	leaveBeyond = 4
)

// Item is something that can be carried.
type Item struct {
	ID                      world.ObjectID
	Name                    string
	Icon, Overlay, Underlay dat.ID
	Effects                 uint32 // as msg.Weenie.UIEffects: they colour the icon's outline
	Type                    msg.ItemType
	Count, MaxCount         int   // at least 1
	Value, Burden           int   // of the whole stack
	Fits, WornAt            Slots // where it can be equipped, and where it is
	NeedsTarget             bool  // it is used on something else

	PlainName     string // the server's own, without the material
	Class         uint32
	Flags         msg.DescriptionFlags
	Targets       msg.ItemType // what it is used on
	Material      uint32
	Workmanship   float32
	Uses, MaxUses int    // or a bag's units
	Cooldown      uint32 // as Magic.Cooling takes it
	CooldownTime  time.Duration
}

// Pack is a container and its contents in order.
type Pack struct {
	Item
	Capacity int
	Items    []Item
}

// Inventory is what the player has.
type Inventory struct {
	Count    int `json:"count" doc:"Stacks and packs, equipped ones included"`
	Worn     int `json:"worn" doc:"Items worn or wielded"`
	Coins    int `json:"coins" doc:"In all packs"`
	Burden   int `json:"burden" doc:"Of all that is carried"`
	Capacity int `json:"capacity" doc:"The burden past which the player slows down"`

	Packs    []Pack `json:"-"` // the first is the main pack, with the player's id
	Equipped []Item `json:"-"`
	Quick    []Item `json:"-"` // QuickSlots of them; an empty slot has no ID
	Partial  bool   `json:"-"` // the server has listed an item and not yet described it
}

// Container is the chest or corpse that is open, if ID is not 0.
type Container struct {
	ID    world.ObjectID `json:"id" doc:"The chest or corpse that is open, or 0"`
	Name  string         `json:"name" doc:"Its name"`
	Count int            `json:"count" doc:"Stacks and packs in it"`

	Packs []Pack `json:"-"` // the first is the container itself
}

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

func (g *core) visiting(id world.ObjectID) visit {
	metres, _ := g.distance(id)
	return visit{id, max(metres, g.weenie(id).UseRadius) + leaveBeyond}
}

func (g *core) hasLeft(v visit) bool {
	if v.ID == 0 {
		return false
	}
	metres, there := g.distance(v.ID)
	return !there || metres > v.Range
}

type inventoryFeature struct {
	*core
	places *[]place
	open   *visit
}

func newInventory(base *core, places *[]place, open *visit) unit {
	g := &inventoryFeature{base, places, open}
	base.inventory = g
	return unit{
		Receives: []feature.Handler{
			feature.On(g.entered), feature.On(g.listed), feature.On(g.closed), feature.On(g.stowed), feature.On(g.deleted),
			feature.On(func(m *msg.WieldObject) { g.wear(m.Item, m.Location) }),
			feature.On(func(m *msg.InventoryPutObjectIn3D) { g.lose(m.Item) }),
			feature.On(func(m *msg.InventoryRemoveObject) { g.lose(m.Item) }),
			feature.On(func(m *msg.ObjectCreate) { g.described(&m.Object) }),
			feature.On(func(m *msg.UpdateObject) { g.described(&m.Object) }),
		},
		Step: func() {
			if g.hasLeft(*open) {
				g.closeContainer()
			}
		},
		Views: []func(*View){
			cached(base, g.key, g.describe),
			cached(base, g.revision, func(v *View) { v.Inventory.Burden, v.Inventory.Capacity = g.sheet().Load() }),
		},
		Lists: []feature.List[View]{
			feature.ListOf("inventory.items", "Each stack in a pack", func(v *View) []Pack { return v.Inventory.Packs }, packLines),
			feature.ListOf("inventory.equipped", "Each item worn or wielded", func(v *View) []Item { return v.Inventory.Equipped }, wornLine),
			feature.ListOf("container.items", "Each stack in the open container", func(v *View) []Pack { return v.Container.Packs }, packLines),
		},
	}
}

// inventoryKey changes whenever an item has moved.
type inventoryKey struct {
	places     feature.Identity[place]
	me, opened world.ObjectID
}

func (g *inventoryFeature) key() inventoryKey {
	return inventoryKey{feature.Identify(*g.places), g.me(), g.open.ID}
}

// opened is the open container, or 0.
func (g *inventoryFeature) opened() world.ObjectID { return g.open.ID }

func (g *inventoryFeature) entered(m *msg.PlayerDescription) {
	g.fill(g.me(), m.Inventory)
	for _, worn := range m.Equipped {
		g.wear(worn.GUID, worn.Location)
	}
}

func (g *inventoryFeature) listed(m *msg.ViewContents) {
	// A pack that is picked up has its contents listed while it still lies on the ground.
	if _, standing := g.distance(m.Container); standing && !g.holds(m.Container) {
		g.forgetContainer()
		*g.open = g.visiting(m.Container)
	}
	g.fill(m.Container, m.Contents)
}

func (g *inventoryFeature) closed(m *msg.CloseGroundContainer) {
	if m.Container == g.open.ID {
		g.forgetContainer()
	}
}

func (g *inventoryFeature) stowed(m *msg.InventoryPutObjInContainer) {
	if g.holds(m.Container) {
		g.put(place{Item: m.Item, Container: m.Container, Pack: m.Slot != 0}, int(min(m.Index, maxPlaces)))
	} else {
		g.lose(m.Item)
	}
	if m.Item == g.open.ID {
		*g.open = visit{} // a pack that lay on the ground
	}
}

func (g *inventoryFeature) deleted(m *msg.ObjectDelete) {
	if g.objects.Object(m.GUID) == nil {
		g.lose(m.GUID)
	}
}

func (g *inventoryFeature) wear(item world.ObjectID, location uint32) {
	g.put(place{Item: item, Container: g.me(), WornAt: Slots(location)}, maxPlaces)
}

// described places an item that nothing else has. Events outrank descriptions, which
// travel on another queue and may come later.
func (g *inventoryFeature) described(o *msg.Object) {
	_, placed := g.placeOf(o.GUID)
	switch {
	case placed || o.GUID == g.me():
		return
	case o.Wielder == g.me() && o.WieldedLocation != 0:
		g.wear(o.GUID, o.WieldedLocation)
	case g.holds(o.Container):
		g.put(place{Item: o.GUID, Container: o.Container, Pack: takesPackSlot(&o.Weenie)}, 0)
	}
}

func takesPackSlot(w *msg.Weenie) bool {
	return w.ItemType&msg.ItemContainer != 0 || w.DescriptionFlags&msg.TakesPackSlot != 0
}

func (g *inventoryFeature) placeOf(id world.ObjectID) (place, bool) {
	return slice.Find(*g.places, func(p place) bool { return p.Item == id })
}

// holds reports whether a container is one whose contents are kept.
func (g *inventoryFeature) holds(container world.ObjectID) bool {
	if container == 0 {
		return false
	}
	_, placed := g.placeOf(container)
	return placed || container == g.me() || container == g.open.ID
}

// within reports whether an item is in a container, or in one of that container's packs.
func (g *inventoryFeature) within(id, container world.ObjectID) bool {
	p, placed := g.placeOf(id)
	if placed && p.Container != container {
		p, placed = g.placeOf(p.Container)
	}
	return placed && p.Container == container
}

func (g *inventoryFeature) keep(wanted func(place) bool) {
	*g.places = slices.DeleteFunc(slices.Clone(*g.places), func(p place) bool { return !wanted(p) })
}

func (g *inventoryFeature) remove(id world.ObjectID) {
	if _, placed := g.placeOf(id); placed {
		g.keep(func(p place) bool { return p.Item != id })
	}
}

// lose removes an item, and what is in it.
func (g *inventoryFeature) lose(id world.ObjectID) {
	if _, placed := g.placeOf(id); placed {
		g.keep(func(p place) bool { return p.Item != id && p.Container != id })
	}
}

// put moves an item to an index among its container's items, or among its packs.
func (g *inventoryFeature) put(to place, index int) {
	g.remove(to.Item)
	if len(*g.places) >= maxPlaces || to.Item == to.Container || to.Item == 0 {
		return
	}
	at := slices.IndexFunc(*g.places, func(p place) bool {
		if p.Container == to.Container && p.Pack == to.Pack && p.WornAt == 0 {
			index--
		}
		return index < 0
	})
	if at < 0 {
		at = len(*g.places)
	}
	*g.places = slices.Insert(slices.Clone(*g.places), at, to)
}

func (g *inventoryFeature) fill(container world.ObjectID, contents []msg.Content) {
	g.keep(func(p place) bool { return p.Container != container || p.WornAt != 0 })
	for _, c := range contents[:min(len(contents), maxPlaces)] {
		g.put(place{Item: c.GUID, Container: container, Pack: c.Slot != 0}, maxPlaces)
	}
}

func (g *inventoryFeature) closeContainer() {
	if g.open.ID == 0 {
		return
	}
	if g.objects.Object(g.open.ID) != nil {
		g.send(&msg.NoLongerViewingContents{Container: g.open.ID})
	}
	g.forgetContainer()
}

func (g *inventoryFeature) forgetContainer() {
	*g.open = visit{}
	g.keep(func(p place) bool { return g.within(p.Item, g.me()) })
}

// ItemOf is an object as an item, by the server's own name for it.
func ItemOf(id world.ObjectID, w *msg.Weenie) Item { return new(Rules).itemOf(id, w) }

func (r *Rules) itemOf(id world.ObjectID, w *msg.Weenie) Item {
	return Item{
		ID: id, Name: r.NameOf(w), Icon: dat.ID(w.Icon), Overlay: dat.ID(w.IconOverlay), Underlay: dat.ID(w.IconUnderlay), Type: w.ItemType,
		Count: max(int(w.StackSize), 1), MaxCount: max(int(w.MaxStackSize), 1), Value: int(w.Value), Burden: int(w.Burden),
		Fits: Slots(w.ValidLocations), NeedsTarget: w.Usable&msg.UsableOnTarget != 0, Effects: w.UIEffects,
		PlainName: w.Name, Class: w.WCID, Flags: w.DescriptionFlags, Targets: w.TargetType, Material: w.Material, Workmanship: finite(w.Workmanship),
		Uses: int(w.Structure), MaxUses: int(w.MaxStructure), Cooldown: w.Cooldown, CooldownTime: secondsOf(w.CooldownDuration),
	}
}

// finite is zero for a server's number that is negative or nonsense.
func finite(x float32) float32 {
	if x > 0 && x < 1e9 {
		return x
	}
	return 0
}

func secondsOf(seconds float64) time.Duration {
	if seconds > 0 && seconds < 1e9 {
		return pmath.To[time.Duration](seconds * float64(time.Second))
	}
	return 0
}

func (g *inventoryFeature) item(id world.ObjectID) Item {
	item := g.rules.itemOf(id, g.weenie(id))
	p, _ := g.placeOf(id)
	item.WornAt = p.WornAt
	return item
}

// Portable reports whether it is something that can be picked up.
func (item *Item) Portable() bool {
	return portable(&msg.Weenie{DescriptionFlags: item.Flags, ItemType: item.Type})
}

// undescribed reports whether the server has yet to describe some item.
func (g *inventoryFeature) undescribed() bool {
	return slices.ContainsFunc(*g.places, func(p place) bool { return g.objects.Object(p.Item) == nil })
}

// packs lists a container and the packs in it.
func (g *inventoryFeature) packs(container world.ObjectID) []Pack {
	packOf := func(id world.ObjectID) Pack {
		w := g.weenie(id)
		pack := Pack{Item: g.rules.itemOf(id, w), Capacity: int(w.ItemCapacity)}
		for _, p := range *g.places {
			if p.Container == id && p.WornAt == 0 && (!p.Pack || id != container) {
				pack.Items = append(pack.Items, g.rules.itemOf(p.Item, g.weenie(p.Item)))
			}
		}
		return pack
	}
	packs := []Pack{packOf(container)}
	for _, p := range *g.places {
		if p.Container == container && p.Pack {
			packs = append(packs, packOf(p.Item))
		}
	}
	return packs
}

// wornAt is the item that is in just those slots, or 0.
func (g *inventoryFeature) wornAt(slots Slots) world.ObjectID {
	return slice.First(*g.places, func(p place) bool { return p.WornAt == slots }).Item
}

func (g *inventoryFeature) equipped() (worn []Item) {
	for _, p := range *g.places {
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

func (g *inventoryFeature) describe(v *View) {
	inv := &v.Inventory
	inv.Packs, inv.Equipped, inv.Coins = nil, nil, 0
	if g.me() != 0 {
		inv.Packs, inv.Equipped = g.packs(g.me()), g.equipped()
		inv.Packs[0].Item = Item{ID: g.me(), Name: mainPack, Count: 1, MaxCount: 1}
	}
	all := append(Contents(inv.Packs), inv.Equipped...)
	for _, item := range all {
		if item.Type&msg.ItemMoney != 0 {
			inv.Coins += item.Count
		}
	}
	inv.Partial = slices.ContainsFunc(all, func(item Item) bool { return g.description(item.ID) == nil })
	inv.Count, inv.Worn, v.Container = len(all), len(inv.Equipped), Container{}
	if id := g.open.ID; id != 0 {
		packs := g.packs(id)
		v.Container = Container{ID: id, Name: packs[0].Name, Count: len(Contents(packs)), Packs: packs}
	}
}

func itemName(item Item) string { return fmt.Sprintf("%d %q %v", item.Count, item.Name, item.ID) }

func packLines(_ int, pack Pack) string {
	var text strings.Builder
	fmt.Fprintf(&text, "pack %v\n", pack.ID)
	for _, item := range pack.Items {
		fmt.Fprintf(&text, "%s in %v\n", itemName(item), pack.ID)
	}
	return text.String()
}

func wornLine(_ int, item Item) string {
	return fmt.Sprintf("%s at 0x%X\n", itemName(item), uint32(item.WornAt))
}
