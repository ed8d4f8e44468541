package game

import (
	"time"

	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/pmath"
	"portalscope/world/spawn"
)

// The combat modes.
const peaceMode, meleeMode, missileMode, magicMode = 1, 2, 4, 8

// The stances, and what is done in them.
const (
	handStance, swordStance, bowStance, magicStance msg.Command = 0x8000003C, 0x8000003E, 0x8000003F, 0x80000049

	shieldStance, reload msg.Command = 0x80000040, 0x40000016

	slashHigh, punchHigh, aimLevel, flinch msg.Command = 0x1000005B, 0x10000062, 0x4000001E, 0x10000051
)

// The kinds of damage.
const slashing, piercing, bludgeoning, fire = 0x1, 0x2, 0x4, 0x10

const (
	windUpTime    = 300 * time.Millisecond // from the start of an attack to its blow
	followThrough = 400 * time.Millisecond // and from there to its end
	refillTime    = time.Second            // of a full power bar
	missileRange  = 40                     // metres, also of bolts
	missileSpeed  = 20
	fistDamage    = 3

	outOfRange msg.ErrorCode = 0x0550
)

// Attack is what a player keeps doing to a creature.
type Attack struct {
	Target world.ObjectID
	Mode   uint32
	Height uint32 // 1 high, 2 middle, 3 low
	Power  float32
}

// weaponMode is the one combat mode that suits what is in the character's hands.
func (h hero) weaponMode() uint32 {
	switch {
	case h.c.wearing(bowSlot) != nil:
		return missileMode
	case h.c.wearing(wandSlot) != nil:
		return magicMode
	}
	return meleeMode
}

// changeMode falls back to peace for a mode that does not suit the weapon, as ACE does.
func (h hero) changeMode(mode uint32) {
	h.stopCasting()
	h.stopAttacking()
	h.unnock()
	if mode != h.weaponMode() || h.awaits(h.s, respawn) {
		mode = peaceMode
	} else if mode == missileMode && h.c.wearing(ammoSlot) == nil {
		h.s.send(&msg.TransientString{Text: "You have no arrows."})
		mode = peaceMode
	}
	h.p.Mode = mode
	h.p.Stance = map[uint32]msg.Command{meleeMode: swordStance, missileMode: bowStance, magicMode: magicStance}[mode]
	if mode == meleeMode && h.c.wearing(meleeSlot) == nil {
		h.p.Stance = handStance
	} else if mode == meleeMode && h.c.wearing(shieldSlot) != nil {
		h.p.Stance = shieldStance
	}
	if h.sendInt(msg.PropertyCombatMode, int(mode)); !h.awaits(h.s, respawn) {
		h.order(&h.p.Body, standing(msg.Ready))
	}
	h.nock()
}

// nock puts one of an archer's arrows in the hand that a sword would be in.
func (h hero) nock() {
	if ammo, hand := h.c.wearing(ammoSlot), itemTraits[spawn.Melee]; ammo != nil && h.p.Mode == missileMode && h.p.Nocked == 0 {
		h.p.Nocked = ammo.ID
		h.tellOthers(h.describeItem(*ammo, h.c.ID))
		h.hold(ammo, hand.hold, hand.placement)
	}
}

// unnock takes it out of sight with the message for an item that is picked up. The arrows stay worn.
func (h hero) unnock() {
	if ammo := h.c.item(h.p.Nocked); ammo != nil {
		ammo.Moves++
		h.broadcast(&h.p.Body, &msg.PickupEvent{Item: ammo.ID, PositionSeq: ammo.Moves})
	}
	h.p.Nocked = 0
}

// foe finds a living creature.
func (h hero) foe(id world.ObjectID) (*Thing, *template) {
	if thing, t := h.nearby(id); thing != nil && t.Kind == spawn.Creature && thing.Wounds < t.fullHealth() {
		return thing, t
	}
	return nil, nil
}

// watch selects a creature, whose health is then sent whenever it changes.
func (h hero) watch(id world.ObjectID) {
	h.p.Watching = id
	if thing, t := h.nearby(id); thing != nil && t.description.ItemType == msg.ItemCreature {
		h.s.send(t.healthOf(thing))
	} else if other := h.playing(id); other != nil && h.knows(h.s, &other.Player.Body) {
		c := h.character(id)
		h.s.send(&msg.UpdateHealth{GUID: id, Health: float32(c.Vitals[health].Current) / float32(h.rules.maxVital(c, health))})
	}
}

func (h hero) attack(request msg.Message, a Attack) {
	h.stopApproaching(h.s)
	if a.Height = min(max(a.Height, 1), 3); !(a.Power > 0) {
		a.Power = 0
	}
	a.Power = min(a.Power, 1)
	switch thing, t := h.foe(a.Target); {
	case h.p.Attack.Target != 0 && thing != nil && a.Mode == h.p.Mode:
		h.p.Attack = a // it takes effect at the next blow, and brings that no sooner
	case thing == nil || a.Mode != h.p.Mode || h.occupied():
		if a.Mode == h.p.Mode && h.occupied() {
			h.s.send(&msg.WeenieError{Code: msg.TooBusy})
		}
		if h.p.Attack.Target == 0 {
			h.s.send(&msg.AttackDone{Code: msg.ActionCancelled})
		}
		h.stopAttacking()
	case a.Mode == missileMode || h.reach(thing, t, armsLength, request):
		h.p.Attack = a
		h.turnThen(thing, beginAttack)
	}
}

func (h hero) stopAttacking() {
	if h.p.Attack.Target == 0 {
		return
	}
	if h.p.Attack.Mode == missileMode && h.p.Movement.Forward != msg.Ready.Index() {
		h.order(&h.p.Body, standing(msg.Ready))
	}
	h.p.Attack = Attack{}
	for _, job := range []Job{beginAttack, strike, finishAttack, repeatAttack} {
		h.cancel(h.s, job)
	}
	h.s.send(&msg.AttackDone{Code: msg.ActionCancelled})
}

func (h hero) windUp(repeated bool) {
	a := h.p.Attack
	thing, t := h.foe(a.Target)
	if thing == nil || h.occupied() || a.Mode == meleeMode && !h.within(thing, t, 2*armsLength) {
		h.stopAttacking()
		return
	}
	if !h.within(thing, t, missileRange) {
		h.s.send(&msg.WeenieError{Code: outOfRange})
		h.stopAttacking()
		return
	}
	if repeated {
		h.s.send(&msg.CombatCommenceAttack{})
	}
	switch h.p.Stance {
	case bowStance:
		h.nock()
		h.order(&h.p.Body, standing(aimLevel))
	case swordStance, shieldStance:
		h.changeVital(stamina, -1)
		h.swingAt(&h.p.Body, a.Target, slashHigh+msg.Command(a.Height-1))
	default:
		h.changeVital(stamina, -1)
		h.swingAt(&h.p.Body, a.Target, punchHigh+msg.Command(a.Height-1))
	}
	h.after(windUpTime, h.s, strike)
}

// swingAt sends an attack as ACE does: as the forward command, with the body stuck to its target.
func (g *Game) swingAt(b *Body, target world.ObjectID, attack msg.Command) {
	m := standing(attack)
	m.Options, m.Target = msg.StickToObject, target
	g.order(b, m)
	b.Movement = b.inStance(standing(msg.Ready))
}

// strike lands a blow or looses an arrow. Nothing is left to chance: at half power and with
// a strength of 100, the damage is the weapon's own.
func (h hero) strike() {
	a, power, kind := h.p.Attack, fistDamage, uint32(bludgeoning)
	h.after(followThrough, h.s, finishAttack)
	if weapon := h.c.wearing(meleeSlot | bowSlot); weapon != nil {
		power, kind = h.class(*weapon).item.Power, slashing
	}
	thing, t := h.foe(a.Target)
	if a.Mode == meleeMode {
		if thing != nil {
			scale := (0.5 + a.Power) * float32(100+h.c.attribute(strength)) / 200
			h.wound(thing, t, max(pmath.Int(float32(float32(power)*scale)+0.5), 1), kind)
		}
		return
	}
	if ammo := h.c.wearing(ammoSlot); ammo != nil && thing != nil {
		h.together(func() {
			arrow := h.class(*ammo)
			h.sound(&h.p.Body, soundRelease)
			h.changeVital(stamina, -1)
			h.launch(arrow.Name, arrow.Model, thing, t, Flight{Damage: power + arrow.item.Power, Kind: piercing})
			h.unnock()
			h.consume(ammo.ID, 1)
		})
	}
	if h.p.Mode == missileMode {
		h.order(&h.p.Body, standing(reload))
	}
}

func (h hero) finishAttack() {
	if h.p.Mode == missileMode {
		h.order(&h.p.Body, standing(msg.Ready))
		h.nock()
	}
	if thing, _ := h.foe(h.p.Attack.Target); thing == nil || h.c.Options.Options1&autoRepeat == 0 {
		h.stopAttacking()
		return
	}
	h.s.send(&msg.AttackDone{})
	h.after(pmath.To[time.Duration](float64(refillTime)*float64(h.p.Attack.Power)), h.s, repeatAttack)
}
