package game

import (
	"time"

	"portalscope/net/msg"
	"portalscope/net/rulebook"
	"portalscope/world"
	"portalscope/world/spawn"
)

// State is everything in a game that changes, as plain data. A struct that another file
// declares, and that is embedded here, in Character or in Player, is changed only by that file.
type State struct {
	Clock
	Connections
	Roster
	Objects
	Settlements
	Schedule
	Estates
	Tournament
	FellowshipState
	CompanionState
	AuditState
	NextPatrol      time.Duration
	Classes, Spells int // how many the content has
	Stats           Stats
}

// SessionID names a client's connection. Zero means none.
type SessionID uint32

// Session is one client.
type Session struct {
	ID       SessionID
	Account  string
	Outbox   [][]byte
	Booted   bool
	Unlinked bool    // the companion's, which has no client
	Player   *Player // nil at the character list
	Faults   Faults
	Patching
}

// Character is what outlasts a session.
type Character struct {
	ID        world.ObjectID
	Account   string
	Name      string
	Position  world.Position
	Lifestone world.Position
	Instance  msg.Seq       // how often it has entered the world
	DeleteAt  time.Duration // zero unless it has been deleted

	Heritage, Gender       uint32
	Model                  spawn.Model // without what it wears
	Attributes             [6]msg.Attribute
	Vitals                 [3]msg.Vital
	Skills                 msg.Table[msg.Skill]
	Level, Credits, Deaths int
	TotalXP, SpareXP       int64
	Vitae                  int // per cent lost
	Enchantments           []Enchantment
	Items                  []Item // in the order that each container shows them
	Options                msg.Options
	TitleState
	ContractState
	ChessRecord
	History
	CooldownState
	LuminanceState
	SpellbookState
	OathState
	RealmState
	FriendState
	SquelchState
}

// Body is what players and things have in common.
type Body struct {
	ID        world.ObjectID
	Position  world.Position
	Airborne  bool
	State     msg.PhysicsState
	Movement  msg.Movement // never with actions, which play only once
	Stance    msg.Command  // zero at peace
	Actions   msg.Seq      // animations started so far
	Sequences msg.Sequences
	SeenBy    []Sighting
}

// sentPosition has no negative zeros. A checkpoint saved with gob loses them, and
// must still give the same bytes.
func (b *Body) sentPosition() world.Position {
	p := b.Position
	for _, f := range []*float32{&p.Origin.X, &p.Origin.Y, &p.Origin.Z, &p.Rot.W, &p.Rot.X, &p.Rot.Y, &p.Rot.Z} {
		if *f == 0 {
			*f = 0
		}
	}
	return p
}

// Sighting records that a client has been sent a body, and when the body was last visible to it.
type Sighting struct {
	Session SessionID
	At      time.Duration
	Lost    bool // it is not visible
	Watch   rulebook.Watch
}

// Player is a character in the world.
type Player struct {
	Body
	Name        string
	Events      uint32 // sent so far
	Stamps      []Stamp
	Teleporting bool // until LoginComplete
	Arriving    bool // until the first position after it
	Adrift      bool // the last position was taken only because the one before was as bad
	NextLook    time.Duration
	Footing     rulebook.Footing
	ErrandState
	RecallState
	StanceState
	CombatState
	MagicState
	CarryState
	CorpseState
	ShopState
	QuestionState
	BarberState
	PresenceState
	TinkerState
	TradeState
	InvitationState
	FellowState
	ListingState
	PermitState
}

// Thing is a server object that is not a player.
type Thing struct {
	Body
	Open          bool // a door
	Unlocked      bool // one that a key fits
	Gone          bool // dead, or a place where an item appears
	Returning     bool // from a fight
	Foe, Killer   world.ObjectID
	Wounds, Blows int           // health lost, and blows aimed at the foe
	Leg           int           // the point of its patrol that it is bound for
	Moved         time.Duration // when it last took a step, or will take its first
	NextMove      time.Duration // when it sets out again or, on the way, is next reported
}
