package play

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"portalscope/net/msg"
	"portalscope/world"
)

// The verbs of equipment.
const (
	Equip   Verb = "equip"   // Count of What, on the side With
	Unequip Verb = "unequip" // What
)

type equipmentFeature struct{ *core }

func newEquipment(base *core) unit {
	g := &equipmentFeature{base}
	base.equipment = g
	side := after("on").where(func(o *Order) bool { return oneOf(&o.With, "", "left", "right") })
	return unit{Words: []Word{
		{Verb: Equip, Usage: "[N] [ITEM [on left|right]]", Help: "Wears or wields an item, and takes off what is in its way",
			form: form{count, side, anyName}, do: g.equip},
		{Verb: Unequip, Usage: "[ITEM]", Help: "Puts a worn or wielded item in a pack", form: form{anyName}, do: g.unequip},
	}}
}

// Slots is a set of places on the body.
type Slots uint32

// The slots. Clothes lie under armour, which has slots of its own.
const (
	Head Slots = 1 << iota
	Chest
	Abdomen
	UpperArms
	LowerArms
	Hands
	UpperLegs
	LowerLegs
	Feet
	ChestArmor
	AbdomenArmor
	UpperArmArmor
	LowerArmArmor
	UpperLegArmor
	LowerLegArmor
	Neck
	LeftWrist
	RightWrist
	LeftFinger
	RightFinger
	MeleeWeapon
	Shield
	MissileWeapon
	Ammunition
	Held
	TwoHanded
	Trinket
	Cloak
	BlueSigil
	YellowSigil
	RedSigil

	garments = Neck - 1
	mainHand = MeleeWeapon | MissileWeapon | Held | TwoHanded
	left     = LeftWrist | LeftFinger | Shield
)

var slotNames = []string{
	"head", "chest", "abdomen", "upper arms", "lower arms", "hands", "upper legs", "lower legs", "feet",
	"chest", "abdomen", "upper arms", "lower arms", "upper legs", "lower legs", "neck", "left wrist", "right wrist",
	"left finger", "right finger", "weapon hand", "off hand", "missile weapon", "ammunition", "held", "both hands",
	"trinket", "cloak", "blue sigil", "yellow sigil", "red sigil",
}

func (s Slots) String() string { return bitNames(uint32(s), slotNames, ", ") }

func bitNames(bits uint32, names []string, separator string) string {
	var set []string
	for i, name := range names {
		if bits>>i&1 != 0 && !slices.Contains(set, name) {
			set = append(set, name)
		}
	}
	return strings.Join(set, separator)
}

// slotsFor chooses where an item goes: a garment over all that it covers, and anything
// else in one slot, a free one if there is one.
func slotsFor(item Item, side string, worn []Item) Slots {
	fits := item.Fits
	switch {
	case fits&garments != 0:
		return fits
	case side == "left" && fits == MeleeWeapon:
		return Shield
	case side == "left" && fits&left != 0:
		fits &= left
	case side == "right" && fits&^left != 0:
		fits &^= left
	}
	free := fits
	for _, other := range worn {
		if other.ID != item.ID {
			free &^= other.WornAt
		}
	}
	if free != 0 {
		fits = free
	}
	return fits & -fits
}

// clash reports whether one item must come off before another goes into some slots.
func (g *equipmentFeature) clash(item Item, at Slots, worn Item) bool {
	a, b := g.weenie(item.ID), g.weenie(worn.ID)
	bothHands := func(w *msg.Weenie, at Slots) bool {
		return at&(TwoHanded|Held) != 0 || at&MissileWeapon != 0 && w.AmmoType != 0
	}
	switch both := at | worn.WornAt; {
	case at&garments != 0 && a.Priority != 0 && b.Priority != 0:
		return a.Priority&b.Priority != 0 // a shirt and trousers share a slot, but not a layer
	case at&worn.WornAt != 0, at&mainHand != 0 && worn.WornAt&mainHand != 0:
		return true
	case both == Ammunition|MissileWeapon:
		return a.AmmoType != 0 && b.AmmoType != 0 && a.AmmoType != b.AmmoType
	case at == Shield:
		return bothHands(b, worn.WornAt) || item.Fits == MeleeWeapon && worn.WornAt == MissileWeapon
	case worn.WornAt == Shield:
		return bothHands(a, at) || worn.Fits == MeleeWeapon && at == MissileWeapon
	}
	return false
}

func (g *equipmentFeature) equip(o Order) error {
	item, n, err := g.handling.portion(o, inPacks, onBody, inContainer, inWorld)
	switch {
	case err != nil:
		return err
	case item.Fits == 0:
		return fmt.Errorf("%s cannot be worn or wielded", item.Name)
	case n < item.Count && (item.WornAt != 0 || !g.inventory.within(item.ID, g.me())):
		return fmt.Errorf("part of a stack of %s can be wielded only from your packs", item.Name)
	case item.WornAt != 0 && o.With == "":
		return nil
	}
	g.work.pinTo(item.ID) // what comes off may have the same name
	// In a fight, ACE wields only from the packs.
	if g.combat.mode() != Peace && item.WornAt == 0 && !g.inventory.within(item.ID, g.me()) {
		return g.work.again(g.handling.stow(item, item.Count))
	}
	worn := g.inventory.equipped()
	at := slotsFor(item, o.With, worn)
	if at == item.WornAt {
		return nil
	}
	for _, other := range worn {
		if other.ID != item.ID && g.clash(item, at, other) {
			return g.work.again(g.handling.stow(other, other.Count))
		}
	}
	wielded := step{Awaits: itemMoved, Item: item.ID, Mode: g.combat.modeAfterWielding(item, at)}
	if n < item.Count {
		return g.work.request(&msg.StackableSplitToWield{Item: item.ID, Location: uint32(at), Amount: uint32(n)}, wielded)
	}
	return g.work.request(&msg.GetAndWieldItem{Item: item.ID, Location: uint32(at)}, wielded)
}

// rivalOf is what an item would take the place of, or 0. Of several it is the one that shares most slots with it.
func (g *equipmentFeature) rivalOf(item Item) (rival world.ObjectID) {
	if item.Fits == 0 || item.WornAt != 0 {
		return 0
	}
	most := 0
	for _, other := range g.inventory.equipped() {
		shared := bits.OnesCount32(uint32(item.Fits & other.WornAt))
		if item.Fits&mainHand != 0 && other.WornAt&mainHand != 0 {
			shared++
		}
		layered := item.Fits&garments != 0 && !g.clash(item, item.Fits, other)
		if shared > most && !layered {
			rival, most = other.ID, shared
		}
	}
	return rival
}

func (g *equipmentFeature) unequip(o Order) error {
	item, err := g.find(o.What, "you wear and wield nothing", onBody)
	if err != nil {
		return err
	}
	return g.handling.stow(item, item.Count)
}
