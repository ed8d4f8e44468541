package msg

import "portalscope/world"

// CombatMode is the Mode of a ChangeCombatMode, and the value of PropertyCombatMode.
type CombatMode uint32

// The modes.
const (
	ModePeace CombatMode = 1 << iota
	ModeMelee
	ModeMissile
	ModeMagic
)

// ChangeCombatMode asks for peace (1), melee (2), missile (4) or magic (8).
type ChangeCombatMode struct {
	Action `number:"0x0053"`
	Mode   uint32
}

// TargetedMeleeAttack strikes at a target.
type TargetedMeleeAttack struct {
	Action `number:"0x0008"`
	Target world.ObjectID
	Height uint32
	Power  float32
}

// TargetedMissileAttack shoots at a target.
type TargetedMissileAttack struct {
	Action   `number:"0x000A"`
	Target   world.ObjectID
	Height   uint32
	Accuracy float32
}

// CancelAttack stops attacking.
type CancelAttack struct {
	Action `number:"0x01B7"`
}

// QueryHealth asks for UpdateHealth events about the selected creature.
type QueryHealth struct {
	Action `number:"0x01BF"`
	GUID   world.ObjectID
}

// UpdateHealth gives a creature's health, from 0 to 1.
type UpdateHealth struct {
	Event  `number:"0x01C0"`
	GUID   world.ObjectID
	Health float32
}

// CombatCommenceAttack starts a repeated attack.
type CombatCommenceAttack struct {
	Event `number:"0x01B8"`
}

// AttackDone ends an attack.
type AttackDone struct {
	Event `number:"0x01A7"`
	Code  ErrorCode `json:"error"`
}

// DamageType is that of a Blow or a WeaponProfile.
type DamageType uint32

// Some types of damage.
const (
	DamageSlash    DamageType = 0x1
	DamagePierce   DamageType = 0x2
	DamageBludgeon DamageType = 0x4
	DamageFire     DamageType = 0x10
)

// Blow is the harm that a hit did.
type Blow struct {
	DamageType uint32
	Percent    float64 // of the victim's health, from 0 to 1
	Damage     uint32
}

// AttackerNotification says that the player hit.
type AttackerNotification struct {
	Event        `number:"0x01B1"`
	DefenderName string
	Blow
	Critical   bool
	Conditions uint64
}

// DefenderNotification says that the player was hit.
type DefenderNotification struct {
	Event        `number:"0x01B2"`
	AttackerName string
	Blow
	DamageLocation uint32
	Critical       bool
	Conditions     uint64
}

// EvasionAttackerNotification says that the player missed.
type EvasionAttackerNotification struct {
	Event        `number:"0x01B3"`
	DefenderName string
}

// EvasionDefenderNotification says that the player evaded.
type EvasionDefenderNotification struct {
	Event        `number:"0x01B4"`
	AttackerName string
}

// VictimNotification tells the player of their own death.
type VictimNotification struct {
	Event `number:"0x01AC"`
	Text  string
}

// KillerNotification tells the player of a kill.
type KillerNotification struct {
	Event `number:"0x01AD"`
	Text  string
}

// PlayerKilled tells those nearby of a player's death.
type PlayerKilled struct {
	Text           string
	Victim, Killer world.ObjectID
}

func (m *PlayerKilled) wire(c *codec) { simple(c, 0x019E, m) }
