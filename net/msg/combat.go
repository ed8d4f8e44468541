package msg

import "portalscope/world"

// ChangeCombatMode asks for peace (1), melee (2), missile (4) or magic (8).
type ChangeCombatMode struct {
	Action
	Mode uint32
}

func (m *ChangeCombatMode) wire(c *codec) {
	m.begin(c, 0x0053)
	u32(c, &m.Mode)
}

// TargetedMeleeAttack strikes at a target.
type TargetedMeleeAttack struct {
	Action
	Target world.ObjectID
	Height uint32
	Power  float32
}

func (m *TargetedMeleeAttack) wire(c *codec) {
	m.begin(c, 0x0008)
	u32(c, &m.Target)
	u32(c, &m.Height)
	f32(c, &m.Power)
}

// TargetedMissileAttack shoots at a target.
type TargetedMissileAttack struct {
	Action
	Target   world.ObjectID
	Height   uint32
	Accuracy float32
}

func (m *TargetedMissileAttack) wire(c *codec) {
	m.begin(c, 0x000A)
	u32(c, &m.Target)
	u32(c, &m.Height)
	f32(c, &m.Accuracy)
}

// CancelAttack stops attacking.
type CancelAttack struct{ Action }

func (m *CancelAttack) wire(c *codec) { m.begin(c, 0x01B7) }

// QueryHealth asks for UpdateHealth events about the selected creature.
type QueryHealth struct {
	Action
	GUID world.ObjectID
}

func (m *QueryHealth) wire(c *codec) {
	m.begin(c, 0x01BF)
	u32(c, &m.GUID)
}

// UpdateHealth gives a creature's health, from 0 to 1.
type UpdateHealth struct {
	Event
	GUID   world.ObjectID
	Health float32
}

func (m *UpdateHealth) wire(c *codec) {
	m.begin(c, 0x01C0)
	u32(c, &m.GUID)
	f32(c, &m.Health)
}

// CombatCommenceAttack starts a repeated attack.
type CombatCommenceAttack struct{ Event }

func (m *CombatCommenceAttack) wire(c *codec) { m.begin(c, 0x01B8) }

// AttackDone ends an attack.
type AttackDone struct {
	Event
	Code ErrorCode `json:"error"`
}

func (m *AttackDone) wire(c *codec) {
	m.begin(c, 0x01A7)
	u32(c, &m.Code)
}

// Blow is the harm that a hit did.
type Blow struct {
	DamageType uint32
	Percent    float64 // of the victim's health, from 0 to 1
	Damage     uint32
}

func blow(c *codec, m *Blow) {
	u32(c, &m.DamageType)
	f64(c, &m.Percent)
	u32(c, &m.Damage)
}

// AttackerNotification says that the player hit.
type AttackerNotification struct {
	Event
	DefenderName string
	Blow
	Critical   bool
	Conditions uint64
}

func (m *AttackerNotification) wire(c *codec) {
	m.begin(c, 0x01B1)
	text(c, &m.DefenderName)
	blow(c, &m.Blow)
	bool32(c, &m.Critical)
	u64(c, &m.Conditions)
}

// DefenderNotification says that the player was hit.
type DefenderNotification struct {
	Event
	AttackerName string
	Blow
	DamageLocation uint32
	Critical       bool
	Conditions     uint64
}

func (m *DefenderNotification) wire(c *codec) {
	m.begin(c, 0x01B2)
	text(c, &m.AttackerName)
	blow(c, &m.Blow)
	u32(c, &m.DamageLocation)
	bool32(c, &m.Critical)
	u64(c, &m.Conditions)
}

// EvasionAttackerNotification says that the player missed.
type EvasionAttackerNotification struct {
	Event
	DefenderName string
}

func (m *EvasionAttackerNotification) wire(c *codec) {
	m.begin(c, 0x01B3)
	text(c, &m.DefenderName)
}

// EvasionDefenderNotification says that the player evaded.
type EvasionDefenderNotification struct {
	Event
	AttackerName string
}

func (m *EvasionDefenderNotification) wire(c *codec) {
	m.begin(c, 0x01B4)
	text(c, &m.AttackerName)
}

// VictimNotification tells the player of their own death.
type VictimNotification struct {
	Event
	Text string
}

func (m *VictimNotification) wire(c *codec) {
	m.begin(c, 0x01AC)
	text(c, &m.Text)
}

// KillerNotification tells the player of a kill.
type KillerNotification struct {
	Event
	Text string
}

func (m *KillerNotification) wire(c *codec) {
	m.begin(c, 0x01AD)
	text(c, &m.Text)
}

// PlayerKilled tells those nearby of a player's death.
type PlayerKilled struct {
	Text           string
	Victim, Killer world.ObjectID
}

func (m *PlayerKilled) wire(c *codec) {
	c.opcode(0x019E)
	text(c, &m.Text)
	each(c, u32, &m.Victim, &m.Killer)
}
