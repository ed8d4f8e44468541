package game

import (
	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/spawn"
)

// StanceState is how ready a player is to fight.
type StanceState struct {
	Mode   uint32
	Nocked world.ObjectID // the arrows of which one is in its hand
}

// stances keeps the combat mode true to what is in the hands.
type stances struct{ *base }

func (f *stances) register(t *table) {
	on(t.inWorld, func(p player, m *msg.ChangeCombatMode) { f.change(p, m.Mode) })
}

// weaponMode is the one combat mode that suits what is in the character's hands, with its stance.
func (c *Character) weaponMode() (mode uint32, stance msg.Command) {
	switch {
	case c.wearing(bowSlot) != nil:
		return missileMode, msg.BowStance
	case c.wearing(wandSlot) != nil:
		return magicMode, msg.MagicStance
	case c.wearing(meleeSlot) == nil:
		return meleeMode, msg.HandStance
	case c.wearing(shieldSlot) != nil:
		return meleeMode, msg.ShieldStance
	}
	return meleeMode, msg.SwordStance
}

// change falls back to peace for a mode that does not suit the weapon, as ACE does.
func (f *stances) change(p player, wanted uint32) {
	f.table.changingMode.run(p)
	f.unnock(p)
	mode, stance := p.char.weaponMode()
	if wanted != mode || p.dead() {
		mode, stance = peaceMode, 0
	} else if mode == missileMode && p.char.wearing(ammoSlot) == nil {
		p.send(&msg.TransientString{Text: "You have no arrows."})
		mode, stance = peaceMode, 0
	}
	f.setMode(p, mode)
	p.Stance = stance
	if !p.dead() {
		p.pose(msg.Ready)
	}
	f.nock(p)
	if mode != peaceMode {
		f.table.tookStance.run(p)
	}
}

func (f *stances) setMode(p player, mode uint32) {
	p.Mode = mode
	p.sendInt(msg.PropertyCombatMode, int(mode))
}

// rearm follows the putting on or taking off of an item. An archer who is out of arrows stands down.
func (f *stances) rearm(p player, changed Item) {
	if changed.ID == p.Nocked {
		p.Nocked = 0
	}
	slot := f.content.class(changed).description.ValidLocations
	matters := slot&(weaponSlots|shieldSlot) != 0 || slot == ammoSlot && p.Mode == missileMode
	if matters && p.Mode != peaceMode {
		mode, _ := p.char.weaponMode()
		f.change(p, mode)
	}
}

// hold shows an item in the hand that holds items of some type.
func (f *stances) hold(p player, item *Item, as spawn.ItemType) {
	p.sendOthers(f.content.describeItem(*item, p.ID))
	item.Moves++
	f.clients.broadcast(&p.Body, &msg.ParentEvent{
		Parent: p.ID, Child: item.ID, Location: itemTraits[as].hold, Placement: itemTraits[as].placement,
		InstanceSeq: p.Sequences.Instance, PositionSeq: item.Moves,
	})
}

// nock puts one of an archer's arrows in the hand that a sword would be in.
func (f *stances) nock(p player) {
	if ammo := p.char.wearing(ammoSlot); ammo != nil && p.Mode == missileMode && p.Nocked == 0 {
		p.Nocked = ammo.ID
		f.hold(p, ammo, spawn.Melee)
	}
}

// unnock takes it out of sight with the message for an item that is picked up. The arrows stay worn.
func (f *stances) unnock(p player) {
	if ammo := p.char.item(p.Nocked); ammo != nil {
		ammo.Moves++
		f.clients.broadcast(&p.Body, &msg.PickupEvent{Item: ammo.ID, PositionSeq: ammo.Moves})
	}
	p.Nocked = 0
}
