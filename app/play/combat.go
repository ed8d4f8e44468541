package play

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/entity"
)

// Mode is a combat mode.
type Mode string

// The modes.
const (
	Peace   Mode = "peace"
	Melee   Mode = "melee"
	Missile Mode = "missile"
	Sorcery Mode = "magic"
)

// modes lists them. On the wire each is the bit of its index.
var modes = []Mode{Peace, Melee, Missile, Sorcery}

// Height is where an attack is aimed.
type Height string

// The heights.
const (
	High   Height = "high"
	Medium Height = "medium"
	Low    Height = "low"
)

// Heights lists them. On the wire each is its index and one.
var Heights = []Height{High, Medium, Low}

const (
	autoRepeat = 0x2         // of State.Options: the server repeats an attack until it is stopped
	chargeTime = time.Second // of the attack bar, to full power
	usualPower = 0.5
	// silentFight is how long an attack may go on with no word of it. ACE gives up a chase after 15 s.
	silentFight = 30 * time.Second
)

type fight struct {
	Power     float32
	HasPower  bool
	Height    Height
	Attacking bool
	Stopping  bool // the server has been told to
	Foe       world.ObjectID
	Asked     blow          // what the server repeats
	Charging  time.Duration // since when
	Moving    bool
	Kills     int
}

type blow struct {
	Height Height
	Power  float32
}

// aimed is the blow that the player has chosen.
func (f *fight) aimed() blow {
	b := blow{cmp.Or(f.Height, Medium), usualPower}
	if f.HasPower {
		b.Power = f.Power
	}
	return b
}

func (g *Game) mode() Mode {
	for i, mode := range modes {
		if g.sheet().Int(msg.PropertyCombatMode) == 1<<i {
			return mode
		}
	}
	return Peace
}

// armedFor is the mode that suits what is in the player's hands.
func (g *Game) armedFor() Mode {
	for _, p := range g.Places {
		switch p.WornAt {
		case MissileWeapon:
			return Missile
		case Held:
			return Sorcery
		}
	}
	return Melee
}

func (g *Game) stance(mode Mode) error {
	armed := g.armedFor()
	switch {
	case mode == "" && g.mode() == Peace:
		mode = armed
	case mode == "":
		mode = Peace
	case mode == g.mode():
		return nil
	case mode == Sorcery && armed != mode:
		return errors.New("magic needs a wand, a staff or an orb in hand")
	case mode != Peace && mode != armed:
		return fmt.Errorf("what the player holds is for %s combat, not %.40s", armed, mode)
	}
	return g.request(&msg.ChangeCombatMode{Mode: 1 << slices.Index(modes, mode)}, step{Awaits: modeSet, Mode: mode})
}

// takeStance is a step towards an order that needs a mode.
func (g *Game) takeStance(mode Mode) error {
	err := g.stance(mode)
	g.Work.Step.Again = true
	return err
}

func (g *Game) aim(o Order) error {
	if o.Height != "" && !slices.Contains(Heights, o.Height) || o.HasPower && !(o.Power >= 0 && o.Power <= 1) {
		return errors.New("an attack is high, medium or low, with a power from 0 to 1")
	}
	if g.Fight.Height = cmp.Or(o.Height, g.Fight.Height); o.HasPower {
		g.Fight.Power, g.Fight.HasPower = o.Power, true
	}
	return nil
}

func (g *Game) attack(o Order) error {
	if o.What == "" {
		if err := g.choose("nearest monster"); err != nil {
			return err
		}
	}
	foe, err := g.findObject(o.What, inWorld)
	if err != nil {
		return err
	}
	if err := g.aim(o); err != nil {
		return err
	}
	f, mode := &g.Fight, g.armedFor()
	switch object := g.objects.Object(foe.ID); {
	case object == nil || !attackable(object) || foe.ID == g.Me:
		return fmt.Errorf("%s cannot be attacked", foe.Name)
	case mode == Sorcery:
		return errors.New("the player holds a caster: cast a spell, or equip a weapon")
	case object.Dead():
		return fmt.Errorf("%s is dead already", foe.Name)
	case g.lacksAmmunition():
		return errors.New("no ammunition is equipped")
	}
	g.selectObject(foe.ID)
	switch {
	case f.Attacking && (f.Foe != foe.ID || f.Stopping):
		f.Stopping = true
		return g.request(&msg.CancelAttack{}, step{Awaits: attackOver, Again: true})
	case g.mode() != mode:
		return g.takeStance(mode)
	case !f.Attacking && (g.Work.Before != barFull || g.Work.Steps == 1):
		// A server waits for the bar only between blows, and trusts the client to before the first.
		f.Charging, g.Work.Step = g.now(), step{Awaits: barFull, Again: true, Since: g.now()}
		return nil
	}
	f.Attacking, f.Foe = true, foe.ID
	g.strike()
	return nil
}

func (g *Game) strike() {
	f := &g.Fight
	f.Asked = f.aimed()
	if height := uint32(slices.Index(Heights, f.Asked.Height) + 1); g.mode() == Missile {
		g.send(&msg.TargetedMissileAttack{Target: f.Foe, Height: height, Accuracy: f.Asked.Power})
	} else {
		g.send(&msg.TargetedMeleeAttack{Target: f.Foe, Height: height, Power: f.Asked.Power})
	}
}

func (g *Game) followAttack(foe world.ObjectID, height uint32, power float32) {
	if height-1 >= uint32(len(Heights)) || g.aim(Order{Height: Heights[height-1], Power: power, HasPower: true}) != nil {
		return
	}
	f := &g.Fight
	f.Attacking, f.Foe, f.Asked, f.Charging = true, foe, f.aimed(), g.now()-chargeTime
}

func (g *Game) lacksAmmunition() bool {
	at := func(slot Slots) int {
		return slices.IndexFunc(g.Places, func(p place) bool { return p.WornAt == slot })
	}
	launcher := at(MissileWeapon)
	return launcher >= 0 && g.weenie(g.Places[launcher].Item).AmmoType != 0 && at(Ammunition) < 0
}

// charge is how full the attack bar is.
func (g *Game) charge() float32 {
	return min(float32(g.now()-g.Fight.Charging)/float32(chargeTime), g.Fight.aimed().Power)
}

func (g *Game) stopAttack() {
	if f := &g.Fight; f.Attacking && !f.Stopping {
		f.Stopping = true
		g.send(&msg.CancelAttack{})
	}
}

func (g *Game) endAttack() {
	f, s := &g.Fight, &g.Work.Step
	f.Attacking, f.Stopping, f.Foe = false, false, 0
	if s.Awaits == attackOver && !s.Answered {
		s.Answered, s.Since = true, g.now()
	}
}

// watchFight fills the bar. It ends an attack that the player walks out of, and one that the server never said was over.
func (g *Game) watchFight() {
	f, s, p := &g.Fight, &g.Work.Step, g.objects.Player()
	if s.Awaits == barFull && !s.Answered && g.charge() == f.aimed().Power {
		s.Answered, s.Since = true, g.now()
	}
	keys, moved := p.Keys, f.Moving
	f.Moving = keys.Forward || keys.Backward || keys.StepLeft || keys.StepRight || keys.Stop || keys.Jump || p.Autorun || p.Goal.Outcome == entity.Pursuing
	if !f.Attacking {
		return
	}
	silent := g.now()-f.Charging > silentFight
	if f.Moving && !moved || silent {
		g.stopAttack()
	}
	if silent || g.dead() || p.Frozen || g.mode() == Peace || g.objects.Object(f.Foe) == nil {
		g.endAttack()
	}
}

func (g *Game) hearCombat(m msg.Message) {
	switch m := m.(type) {
	case *msg.AttackDone:
		f := &g.Fight
		if f.Attacking {
			f.Charging = g.now()
		}
		if m.Code != 0 || g.Options&autoRepeat == 0 {
			g.endAttack()
		} else if f.Attacking && !f.Stopping && f.Asked != f.aimed() {
			g.strike()
		}
	case *msg.WeenieErrorWithString:
		// These say that one player may not harm another, and ACE would go on swinging for ever.
		if m.Code >= 0x51 && m.Code <= 0x54 {
			g.stopAttack()
		}
	case *msg.AttackerNotification:
		g.say(msg.ChatCombatSelf, fmt.Sprintf("%sYou hit %s %s.", remarks(m.Critical, m.Conditions), m.DefenderName, harm(m.Blow)))
	case *msg.DefenderNotification:
		whom := "you"
		if int(m.DamageLocation) < len(bodyParts) {
			whom = "your " + bodyParts[m.DamageLocation]
		}
		g.say(msg.ChatCombatEnemy, fmt.Sprintf("%s%s hits %s %s.", remarks(m.Critical, m.Conditions), m.AttackerName, whom, harm(m.Blow)))
	case *msg.EvasionAttackerNotification:
		g.say(msg.ChatCombatSelf, m.DefenderName+" evades your attack.")
	case *msg.EvasionDefenderNotification:
		g.say(msg.ChatCombatEnemy, "You evade "+m.AttackerName+".")
	case *msg.KillerNotification:
		g.Fight.Kills++
		g.CorpseDue = g.now() + corpseWithin
		g.say(msg.ChatBroadcast, m.Text)
	case *msg.VictimNotification:
		g.say(msg.ChatBroadcast, m.Text)
	case *msg.PlayerKilled:
		if m.Victim != g.Me && m.Killer != g.Me { // those two have been told already
			g.say(msg.ChatBroadcast, m.Text)
		}
	}
}

var (
	bodyParts   = []string{"head", "chest", "abdomen", "upper arm", "lower arm", "hand", "upper leg", "lower leg", "foot"}
	damageNames = []string{"slashing", "piercing", "bludgeoning", "cold", "fire", "acid", "lightning", "health", "stamina", "mana", "nether"}
)

func damageName(kinds uint32) string { return bitNames(kinds, damageNames, " or ") }

func harm(b msg.Blow) string {
	if kind := damageName(b.DamageType); kind != "" {
		return fmt.Sprintf("for %d %s damage", b.Damage, kind)
	}
	return fmt.Sprintf("for %d damage", b.Damage)
}

func remarks(critical bool, conditions uint64) string {
	text := bitNames(uint32(conditions), []string{"A critical hit is turned aside. ", "Reckless! ", "Sneak attack! "}, "")
	if critical {
		return "Critical hit! " + text
	}
	return text
}

func (g *Game) describeCombat() Combat {
	f, s := &g.Fight, &g.Work.Step
	c := Combat{Mode: g.mode(), Attacking: f.Attacking || s.Awaits == barFull && s.Again, Power: f.aimed().Power, Height: f.aimed().Height, Kills: f.Kills}
	if c.Attacking {
		c.Charge = g.charge()
	}
	return c
}
