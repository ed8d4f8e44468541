package play

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"portalscope/app/internal/argument"
	"portalscope/app/internal/feature"
	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/entity"
)

// The verbs of combat.
const (
	Stance Verb = "combat" // What: a Mode, or empty for the other of peace and war
	Aim    Verb = "aim"    // Power, Height
	Attack Verb = "attack" // What
)

// Combat is how the player stands to fight.
type Combat struct {
	Mode      Mode    `json:"mode" doc:"How the player stands to fight" values:"peace,melee,missile,magic"`
	Attacking bool    `json:"attacking" doc:"An attack is under way"`
	Power     float32 `json:"power" doc:"Or accuracy, from 0 to 1"`
	Height    Height  `json:"height" doc:"Where blows are aimed" values:"high,medium,low"`
	Kills     int     `json:"kills" doc:"Since entering the world"`

	Charge float32 `json:"-"` // the attack bar, which fills to Power between blows
}

// Mode is a combat mode.
type Mode string

// The modes.
const (
	Peace   Mode = "peace"
	Melee   Mode = "melee"
	Missile Mode = "missile"
	Sorcery Mode = "magic"
)

var wireModes = map[Mode]msg.CombatMode{Peace: msg.ModePeace, Melee: msg.ModeMelee, Missile: msg.ModeMissile, Sorcery: msg.ModeMagic}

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

type combatFeature struct {
	*core
	fight *fight
}

func newCombat(base *core, state *fight) unit {
	g := &combatFeature{base, state}
	base.combat = g
	aims := func(o *Order) bool { return o.Height != "" || o.HasPower }
	return unit{
		Receives: []feature.Handler{
			feature.On(g.modeChanged), feature.On(g.repeated), feature.On(g.attackDone), feature.On(g.forbidden),
			feature.On(g.hit), feature.On(g.hurt), feature.On(g.killed), feature.On(g.playerKilled),
			feature.On(func(m *msg.EvasionAttackerNotification) {
				g.say(msg.ChatCombatSelf, m.DefenderName+" evades your attack.")
			}),
			feature.On(func(m *msg.EvasionDefenderNotification) { g.say(msg.ChatCombatEnemy, "You evade "+m.AttackerName+".") }),
			feature.On(func(m *msg.VictimNotification) { g.say(msg.ChatBroadcast, m.Text) }),
		},
		Follows: []feature.Handler{
			feature.On(func(m *msg.TargetedMeleeAttack) { g.followAttack(m.Target, m.Height, m.Power) }),
			feature.On(func(m *msg.TargetedMissileAttack) { g.followAttack(m.Target, m.Height, m.Accuracy) }),
		},
		Words: []Word{
			{Verb: Stance, Usage: "[peace|melee|missile|magic]", Help: "Takes up a combat mode, or changes between peace and war",
				form: form{choice("", "peace", "melee", "missile", "magic")}, do: func(o Order) error { return g.stance(Mode(o.What)) }},
			{Verb: Aim, Usage: "[high|medium|low] [POWER]", Help: "Sets the height of attacks, and their power or accuracy from 0 to 1",
				form: form{heightAndPower.where(aims), choice("")}, do: g.aim, atOnce: true},
			{Verb: Attack, Usage: "[NAME] [high|medium|low] [POWER]",
				Help: "Attacks a creature, the selection or the nearest monster, until the attack ends", MayTeleport: true,
				form: form{heightAndPower, anyName}, do: g.attack, hammered: true, lasts: func(v View) bool { return v.Combat.Attacking }},
		},
		Step:  g.watchFight,
		Views: []func(*View){g.describe},
	}
}

// heightAndPower may come last, in either order.
var heightAndPower = part{
	read: func(o *Order, words []string) (_ []string, err error) {
		for ; len(words) > 0 && err == nil; words = words[:len(words)-1] {
			switch last := strings.ToLower(words[len(words)-1]); {
			case o.Height == "" && slices.Contains(Heights, Height(last)):
				o.Height = Height(last)
			case !o.HasPower && isNumber(last):
				o.HasPower = true
				o.Power, err = argument.Number(last, "POWER", 0, 1)
			default:
				return words, nil
			}
		}
		return words, err
	},
	write: func(o Order, rest string) string { return rest + given(true, o.Height) + given(o.HasPower, o.Power) },
}

func (g *combatFeature) mode() Mode {
	now := msg.CombatMode(g.sheet().Int(msg.PropertyCombatMode))
	for _, mode := range []Mode{Melee, Missile, Sorcery} {
		if now == wireModes[mode] {
			return mode
		}
	}
	return Peace
}

// armedFor is the mode that suits what is in the player's hands.
func (g *combatFeature) armedFor() Mode {
	switch {
	case g.inventory.wornAt(MissileWeapon) != 0:
		return Missile
	case g.inventory.wornAt(Held) != 0:
		return Sorcery
	}
	return Melee
}

// modeAfterWielding is the mode that the server takes up by itself when a fighter's hands change, or is empty.
func (g *combatFeature) modeAfterWielding(item Item, at Slots) Mode {
	switch {
	case g.mode() == Peace || at&(mainHand|Shield) == 0:
		return ""
	case at == MissileWeapon && g.weenie(item.ID).AmmoType != 0 && g.inventory.wornAt(Ammunition) == 0:
		return Peace
	case at == MissileWeapon:
		return Missile
	case at == Held:
		return Sorcery
	case at == Shield:
		return g.armedFor()
	}
	return Melee
}

func (g *combatFeature) stance(mode Mode) error {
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
		return fmt.Errorf("what you hold is for %s combat, not %.40s", armed, mode)
	}
	return g.work.request(&msg.ChangeCombatMode{Mode: uint32(wireModes[mode])}, step{Awaits: modeSet, Mode: mode})
}

func (g *combatFeature) aim(o Order) error {
	if o.Height != "" && !slices.Contains(Heights, o.Height) || o.HasPower && !(o.Power >= 0 && o.Power <= 1) {
		return errors.New("an attack is high, medium or low, with a power from 0 to 1")
	}
	g.fight.Height = cmp.Or(o.Height, g.fight.Height)
	if o.HasPower {
		g.fight.Power, g.fight.HasPower = o.Power, true
	}
	return nil
}

func (g *combatFeature) attack(o Order) error {
	if o.What == "" {
		if err := g.selection.choose("nearest monster"); err != nil {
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
	f, mode := g.fight, g.armedFor()
	switch object := g.objects.Object(foe.ID); {
	case object == nil || !attackable(object) || foe.ID == g.me():
		return fmt.Errorf("%s cannot be attacked", foe.Name)
	case mode == Sorcery:
		return errors.New("you hold a caster: cast a spell, or equip a weapon")
	case object.Dead():
		return fmt.Errorf("%s is dead already", foe.Name)
	case g.lacksAmmunition():
		return errors.New("no ammunition is equipped")
	}
	g.selection.selectObject(foe.ID)
	switch {
	case f.Attacking && (f.Foe != foe.ID || f.Stopping):
		f.Stopping = true
		return g.work.request(&msg.CancelAttack{}, step{Awaits: attackOver, Again: true})
	case g.mode() != mode:
		return g.work.again(g.stance(mode))
	case !f.Attacking && g.work.previous() != barFull:
		// A server waits for the bar only between blows, and trusts the client to before the first.
		f.Charging = g.now()
		g.work.await(step{Awaits: barFull, Again: true})
		return nil
	}
	f.Attacking, f.Foe = true, foe.ID
	g.strike()
	return nil
}

func (g *combatFeature) strike() {
	f := g.fight
	f.Asked = f.aimed()
	if height := uint32(slices.Index(Heights, f.Asked.Height) + 1); g.mode() == Missile {
		g.send(&msg.TargetedMissileAttack{Target: f.Foe, Height: height, Accuracy: f.Asked.Power})
	} else {
		g.send(&msg.TargetedMeleeAttack{Target: f.Foe, Height: height, Power: f.Asked.Power})
	}
}

func (g *combatFeature) followAttack(foe world.ObjectID, height uint32, power float32) {
	if height-1 >= uint32(len(Heights)) || !(power >= 0 && power <= 1) {
		return
	}
	f := g.fight
	f.Height, f.Power, f.HasPower = Heights[height-1], power, true
	f.Attacking, f.Foe, f.Asked, f.Charging = true, foe, f.aimed(), g.now()-chargeTime
}

func (g *combatFeature) lacksAmmunition() bool {
	launcher := g.inventory.wornAt(MissileWeapon)
	return launcher != 0 && g.weenie(launcher).AmmoType != 0 && g.inventory.wornAt(Ammunition) == 0
}

// charge is how full the attack bar is.
func (g *combatFeature) charge() float32 {
	return min(float32(g.now()-g.fight.Charging)/float32(chargeTime), g.fight.aimed().Power)
}

func (g *combatFeature) stopAttack() {
	if f := g.fight; f.Attacking && !f.Stopping {
		f.Stopping = true
		g.send(&msg.CancelAttack{})
	}
}

func (g *combatFeature) endAttack() {
	g.fight.Attacking, g.fight.Stopping, g.fight.Foe = false, false, 0
	g.work.answer(attackOver, false)
}

// watchFight fills the bar. It ends an attack that the player walks out of, and one that the server never said was over.
func (g *combatFeature) watchFight() {
	f, p := g.fight, g.objects.Player()
	if g.charge() == f.aimed().Power {
		g.work.answer(barFull, false)
	}
	keys, moved := p.Keys, f.Moving
	pressed := keys.Forward || keys.Backward || keys.StepLeft || keys.StepRight || keys.Stop || keys.Jump
	f.Moving = pressed || p.Autorun || p.Goal.Outcome == entity.Pursuing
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

func (g *combatFeature) modeChanged(m *msg.PrivateUpdatePropertyInt) {
	if m.Property == msg.PropertyCombatMode {
		g.work.answer(modeSet, g.mode() != g.work.current().Mode)
		g.work.reached(g.mode())
	}
}

// repeated fills the bar as the next blow begins, which with two weapons is sooner than the client reckons.
func (g *combatFeature) repeated(*msg.CombatCommenceAttack) {
	if g.fight.Attacking {
		g.fight.Charging = g.now() - chargeTime
	}
}

func (g *combatFeature) attackDone(m *msg.AttackDone) {
	f := g.fight
	if f.Attacking {
		f.Charging = g.now()
	}
	if m.Code != 0 || !g.options.on(msg.OptionAutoRepeat) {
		g.endAttack()
	} else if f.Attacking && !f.Stopping && f.Asked != f.aimed() {
		g.strike()
	}
}

// forbidden stops an attack on a player who may not be harmed, since ACE would go on swinging for ever.
func (g *combatFeature) forbidden(m *msg.WeenieErrorWithString) {
	if m.Code >= msg.YouAreNotPK && m.Code <= msg.AcrossHouseBoundary {
		g.stopAttack()
	}
}

func (g *combatFeature) hit(m *msg.AttackerNotification) {
	g.say(msg.ChatCombatSelf, fmt.Sprintf("%sYou hit %s %s.", remarks(m.Critical, m.Conditions), m.DefenderName, harm(m.Blow)))
}

func (g *combatFeature) hurt(m *msg.DefenderNotification) {
	whom := "you"
	if int(m.DamageLocation) < len(bodyParts) {
		whom = "your " + bodyParts[m.DamageLocation]
	}
	g.say(msg.ChatCombatEnemy, fmt.Sprintf("%s%s hits %s %s.", remarks(m.Critical, m.Conditions), m.AttackerName, whom, harm(m.Blow)))
}

func (g *combatFeature) killed(m *msg.KillerNotification) {
	g.fight.Kills++
	g.say(msg.ChatBroadcast, m.Text)
}

func (g *combatFeature) playerKilled(m *msg.PlayerKilled) {
	if m.Victim != g.me() && m.Killer != g.me() { // those two have been told already
		g.say(msg.ChatBroadcast, m.Text)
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

func (g *combatFeature) describe(v *View) {
	f, s := g.fight, g.work.current()
	attacking := f.Attacking || s.Awaits == barFull && s.Again
	v.Combat = Combat{Mode: g.mode(), Attacking: attacking, Power: f.aimed().Power, Height: f.aimed().Height, Kills: f.Kills}
	if attacking {
		v.Combat.Charge = g.charge()
	}
}
