package game

import (
	"time"

	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/pmath"
)

const (
	windUpTime    = 300 * time.Millisecond // from the start of an attack to its blow
	followThrough = 400 * time.Millisecond // and from there to its end
	refillTime    = time.Second            // of a full power bar
	fistDamage    = 3
)

// CombatState is a player's side of a fight.
type CombatState struct {
	Attack   Attack
	Watching world.ObjectID // whose health
}

// Attack is what a player keeps doing to a creature.
type Attack struct {
	Target world.ObjectID
	Mode   uint32
	Height uint32 // 1 high, 2 middle, 3 low
	Power  float32
}

// combat is players' attacks with weapons and fists.
type combat struct {
	*base
	errands   *errands
	vitals    *vitals
	packs     *packs
	stances   *stances
	creatures *creatures
	missiles  *missiles
}

func (f *combat) register(t *table) {
	on(t.inWorld, f.watch)
	on(t.inWorld, func(p player, m *msg.TargetedMeleeAttack) {
		f.attack(p, m, Attack{m.Target, meleeMode, m.Height, m.Power})
	})
	on(t.abandoned, func(p player, _ *msg.TargetedMeleeAttack) { p.send(&msg.AttackDone{Code: msg.ActionCancelled}) })
	on(t.inWorld, func(p player, m *msg.TargetedMissileAttack) {
		f.attack(p, m, Attack{m.Target, missileMode, m.Height, m.Accuracy})
	})
	on(t.inWorld, func(p player, _ *msg.CancelAttack) {
		f.errands.stop(p)
		f.stop(p)
	})
	t.jobs[beginAttack] = func(p player) { f.windUp(p, false) }
	t.jobs[repeatAttack] = func(p player) { f.windUp(p, true) }
	t.jobs[strike] = f.strike
	t.jobs[finishAttack] = f.finish
	t.interrupted.add(f.stop)
	t.changingMode.add(f.stop)
}

// watch selects a creature, whose health is then sent whenever it changes.
func (f *combat) watch(p player, m *msg.QueryHealth) {
	p.Watching = m.GUID
	if thing, t := p.nearby(m.GUID); thing != nil && t.description.ItemType == msg.ItemCreature {
		p.send(t.healthOf(thing))
	} else if other, ok := p.other(m.GUID); ok {
		c := other.char
		p.send(&msg.UpdateHealth{GUID: c.ID, Health: float32(c.Vitals[health].Current) / float32(f.rules.maxVital(c, health))})
	}
}

func (f *combat) attack(p player, request msg.Message, a Attack) {
	f.errands.stop(p)
	if !(a.Power > 0) {
		a.Power = 0
	}
	a.Height, a.Power = min(max(a.Height, 1), 3), min(a.Power, 1)
	switch thing, t := p.foe(a.Target); {
	case p.Attack.Target != 0 && thing != nil && a.Mode == p.Mode:
		p.Attack = a // it takes effect at the next blow, and brings that no sooner
	case thing == nil || a.Mode != p.Mode || p.busy():
		if a.Mode == p.Mode && p.busy() {
			p.send(&msg.WeenieError{Code: msg.TooBusy})
		}
		if p.Attack.Target == 0 {
			p.send(&msg.AttackDone{Code: msg.ActionCancelled})
		}
		f.stop(p)
	case a.Mode == meleeMode && !p.within(thing, t, armsLength):
		f.errands.approach(p, thing, armsLength, request)
	default:
		p.Attack = a
		f.errands.turnThen(p, thing, beginAttack)
	}
}

func (f *combat) stop(p player) {
	if p.Attack.Target == 0 {
		return
	}
	if p.Attack.Mode == missileMode && p.Movement.Forward != msg.Ready.Index() {
		p.pose(msg.Ready)
	}
	p.Attack = Attack{}
	p.cancel(beginAttack, strike, finishAttack, repeatAttack)
	p.send(&msg.AttackDone{Code: msg.ActionCancelled})
}

func (f *combat) windUp(p player, repeated bool) {
	a := p.Attack
	thing, t := p.foe(a.Target)
	if thing == nil || p.busy() || a.Mode == meleeMode && !p.within(thing, t, 2*armsLength) {
		f.stop(p)
		return
	}
	if !p.within(thing, t, missileRange) {
		p.send(&msg.WeenieError{Code: msg.OutOfRange})
		f.stop(p)
		return
	}
	if repeated {
		p.send(&msg.CombatCommenceAttack{})
	}
	switch p.Stance {
	case msg.BowStance:
		f.stances.nock(p)
		p.pose(msg.MotionAimLevel)
	case msg.SwordStance, msg.ShieldStance:
		f.vitals.change(p, stamina, -1)
		f.clients.swingAt(&p.Body, a.Target, msg.MotionSlashHigh+msg.Command(a.Height-1))
	default:
		f.vitals.change(p, stamina, -1)
		f.clients.swingAt(&p.Body, a.Target, msg.MotionPunchHigh+msg.Command(a.Height-1))
	}
	p.after(windUpTime, strike)
}

// strike lands a blow or looses an arrow. Nothing is left to chance: at half power and with
// a strength of 100, the damage is the weapon's own.
func (f *combat) strike(p player) {
	a, power, kind := p.Attack, fistDamage, bludgeoning
	p.after(followThrough, finishAttack)
	if weapon := p.char.wearing(meleeSlot | bowSlot); weapon != nil {
		power, kind = f.content.class(*weapon).power(*weapon), slashing
	}
	thing, t := p.foe(a.Target)
	if a.Mode == meleeMode {
		if thing != nil {
			scale := (0.5 + a.Power) * float32(100+p.char.attribute(strength)) / 200
			f.creatures.wound(p, thing, t, max(pmath.Int(float32(float32(power)*scale)+0.5), 1), kind)
		}
		return
	}
	if ammo := p.char.wearing(ammoSlot); ammo != nil && thing != nil {
		f.clients.together(func() {
			arrow := f.content.class(*ammo)
			p.sound(msg.SoundBowRelease)
			f.vitals.change(p, stamina, -1)
			f.missiles.launch(p, arrow.Name, arrow.Model, Flight{Target: thing.ID, Damage: power + arrow.item.Power, Kind: piercing})
			f.stances.unnock(p)
			f.packs.consume(p, ammo.ID, 1)
		})
	}
	if p.Mode == missileMode {
		p.pose(msg.MotionReload)
	}
}

func (f *combat) finish(p player) {
	if p.Mode == missileMode {
		p.pose(msg.Ready)
		f.stances.nock(p)
	}
	if thing, _ := p.foe(p.Attack.Target); thing == nil || !p.char.has(msg.OptionAutoRepeat) {
		f.stop(p)
		return
	}
	p.send(&msg.AttackDone{})
	p.after(pmath.To[time.Duration](float64(refillTime)*float64(p.Attack.Power)), repeatAttack)
}
