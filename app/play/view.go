package play

import (
	"time"

	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/dat"
)

// View is the game in one frame. Nothing in it is ever changed. Fields with a JSON name
// are those of traces and expressions.
type View struct {
	Vitals    Vitals
	Character Character
	Inventory Inventory
	Container Container
	Vendor    Vendor
	Target    Target
	Examined  Examined
	Dialog    Dialog
	Combat    Combat
	Magic     Magic
	Action    Action
}

// Vitals is health, stamina and mana.
type Vitals struct {
	Health     int `json:"health"`
	MaxHealth  int `json:"max_health"`
	Stamina    int `json:"stamina"`
	MaxStamina int `json:"max_stamina"`
	Mana       int `json:"mana"`
	MaxMana    int `json:"max_mana"`
}

// Character is the character sheet.
type Character struct {
	Level      int   `json:"level"`
	Experience int64 `json:"experience"` // all that it has earned
	Unspent    int64 `json:"unspent"`
	Credits    int   `json:"credits"` // for training skills
	Dead       bool  `json:"dead"`
	Deaths     int   `json:"deaths"`
	Vitae      int   `json:"vitae"` // per cent of its skills and vitals that dying has cost

	LevelBegan, NextLevel int64  `json:"-"` // in experience; NextLevel is 0 at the top
	Attributes            []Stat `json:"-"` // in the order that players know
	Vitals                []Stat `json:"-"` // the maxima
	Skills                []Stat `json:"-"` // specialised, trained and untrained, each by name
}

// Stat is an attribute, a vital's maximum or a skill.
type Stat struct {
	ID                uint32
	Name, Description string
	Icon              dat.ID
	Base, Current     int // without and with enchantments
	Ranks             int
	Spent             int64 // experience
	Cost              int64 // experience for the next rank; 0 if it cannot be raised

	Training msg.Training // of a skill
	Credits  int          // that training an untrained skill costs
}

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
}

// Pack is a container and its contents in order.
type Pack struct {
	Item
	Capacity int
	Items    []Item
}

// QuickSlots is the length of the quick bar.
const QuickSlots = 18

// Inventory is what the player has.
type Inventory struct {
	Count    int `json:"count"` // stacks and packs, equipped ones included
	Worn     int `json:"worn"`
	Coins    int `json:"coins"`
	Burden   int `json:"burden"`
	Capacity int `json:"capacity"` // the burden past which the player slows down

	Packs    []Pack `json:"-"` // the first is the main pack, with the player's id
	Equipped []Item `json:"-"`
	Quick    []Item `json:"-"` // QuickSlots of them; an empty slot has no ID
}

// Container is the chest or corpse that is open, if ID is not 0.
type Container struct {
	ID    world.ObjectID `json:"id"`
	Name  string         `json:"name"`
	Count int            `json:"count"`

	Packs []Pack `json:"-"` // the first is the container itself
}

// Vendor is the shop that is open, if ID is not 0.
type Vendor struct {
	ID    world.ObjectID `json:"id"`
	Name  string         `json:"name"`
	Count int            `json:"count"` // of its wares
	Funds int            `json:"funds"` // what the player has of its currency

	Currency string `json:"-"`
	Wares    []Ware `json:"-"`
	Terms    Terms  `json:"-"`
}

// Ware is one of something for sale. Terms.Price gives its price.
type Ware struct {
	Item
	Stock int // -1 for no limit
}

// Target is the selection, if ID is not 0.
type Target struct {
	ID       world.ObjectID `json:"id"`
	Name     string         `json:"name"`
	Health   float32        `json:"health"` // from 0 to 1, once HasHealth
	Distance float32        `json:"distance"`

	Creature   bool `json:"-"`
	HasHealth  bool `json:"-"`
	Attackable bool `json:"-"`
}

// Examined is what the last examination showed, if ID is not 0.
type Examined struct {
	ID      world.ObjectID `json:"id"`
	Name    string         `json:"name"`
	Success bool           `json:"success"` // false when the player's skill showed only a part
	Text    string         `json:"text"`

	Waiting bool    `json:"-"` // for the server's answer
	Icon    dat.ID  `json:"-"`
	Facts   []Fact  `json:"-"`
	Spells  []Spell `json:"-"`
}

// Fact is one line of an examination.
type Fact struct{ Label, Value string }

// Dialog is the question that the server is waiting on.
type Dialog struct {
	Open bool   `json:"open"`
	Text string `json:"text"`
}

// Combat is how the player stands to fight.
type Combat struct {
	Mode      Mode    `json:"mode"`
	Attacking bool    `json:"attacking"`
	Power     float32 `json:"power"` // or accuracy, from 0 to 1
	Height    Height  `json:"height"`
	Kills     int     `json:"kills"` // since entering the world

	Charge float32 `json:"-"` // the attack bar, which fills to Power between blows
}

// Magic is the spells that the player knows and is under.
type Magic struct {
	Known     int    `json:"known"`
	Enchanted int    `json:"enchanted"`
	Casting   uint32 `json:"casting"` // the spell's id

	Book         []Spell       `json:"-"` // in the game's order
	Bar          []Spell       `json:"-"` // the player's favourites
	Enchantments []Enchantment `json:"-"` // oldest first
	Clock        time.Duration `json:"-"`
}

// Left is how long a Timed enchantment has to run.
func (m *Magic) Left(e Enchantment) time.Duration { return max(e.Ends-m.Clock, 0) }

// Spell is one spell.
type Spell struct {
	ID                uint32
	Name, Description string
	Icon              dat.ID
	School            string
	Level, Mana       int
	Duration          time.Duration // of an enchantment
	NeedsTarget       bool
	Beneficial        bool
}

// Enchantment is a spell in force on the player.
type Enchantment struct {
	Spell
	Timed     bool
	Ends      time.Duration
	Surpassed bool // by a stronger one of its kind
}

// Action is how the player's orders stand.
type Action struct {
	Busy    bool   `json:"busy"`
	Problem string `json:"problem"` // why the last one failed

	Unsent bool `json:"-"` // the Problem was found here, and is not the server's answer
}
