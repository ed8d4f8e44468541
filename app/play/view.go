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
	Health     int `json:"health" doc:"Now"`
	MaxHealth  int `json:"max_health" doc:"With enchantments"`
	Stamina    int `json:"stamina" doc:"Now"`
	MaxStamina int `json:"max_stamina" doc:"With enchantments"`
	Mana       int `json:"mana" doc:"Now"`
	MaxMana    int `json:"max_mana" doc:"With enchantments"`
}

// Character is the character sheet.
type Character struct {
	Level      int   `json:"level" doc:"The character's level"`
	Experience int64 `json:"experience" doc:"All that it has earned"`
	Unspent    int64 `json:"unspent" doc:"Experience left to spend"`
	Credits    int   `json:"credits" doc:"For training skills"`
	Dead       bool  `json:"dead" doc:"Its health is 0"`
	Deaths     int   `json:"deaths" doc:"In all its life"`
	Vitae      int   `json:"vitae" unit:"%" doc:"What dying has cost its skills and vitals"`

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
	Count    int `json:"count" doc:"Stacks and packs, equipped ones included"`
	Worn     int `json:"worn" doc:"Items worn or wielded"`
	Coins    int `json:"coins" doc:"In all packs"`
	Burden   int `json:"burden" doc:"Of all that is carried"`
	Capacity int `json:"capacity" doc:"The burden past which the player slows down"`

	Packs    []Pack `json:"-"` // the first is the main pack, with the player's id
	Equipped []Item `json:"-"`
	Quick    []Item `json:"-"` // QuickSlots of them; an empty slot has no ID
}

// Container is the chest or corpse that is open, if ID is not 0.
type Container struct {
	ID    world.ObjectID `json:"id" doc:"The chest or corpse that is open, or 0"`
	Name  string         `json:"name" doc:"Its name"`
	Count int            `json:"count" doc:"Stacks and packs in it"`

	Packs []Pack `json:"-"` // the first is the container itself
}

// Vendor is the shop that is open, if ID is not 0.
type Vendor struct {
	ID    world.ObjectID `json:"id" doc:"Whose shop is open, or 0"`
	Name  string         `json:"name" doc:"The vendor's name"`
	Count int            `json:"count" doc:"Of its wares"`
	Funds int            `json:"funds" doc:"What the player has of its currency"`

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
	ID       world.ObjectID `json:"id" doc:"The selection, or 0"`
	Name     string         `json:"name" doc:"Its name"`
	Health   float32        `json:"health" doc:"From 0 to 1, once the server has said"`
	Distance float32        `json:"distance" unit:"m" doc:"From the player"`

	Creature   bool `json:"-"`
	HasHealth  bool `json:"-"`
	Attackable bool `json:"-"`
}

// Examined is what the last examination showed, if ID is not 0.
type Examined struct {
	ID      world.ObjectID `json:"id" doc:"What was last examined, or 0"`
	Name    string         `json:"name" doc:"Its name"`
	Success bool           `json:"success" doc:"False when the player's skill showed only a part"`
	Text    string         `json:"text" is:"prose" doc:"Its description, and a book's pages"`

	Waiting bool    `json:"-"` // for the server's answer
	Icon    dat.ID  `json:"-"`
	Facts   []Fact  `json:"-"`
	Spells  []Spell `json:"-"`
}

// Fact is one line of an examination.
type Fact struct{ Label, Value string }

// Dialog is the question that the server is waiting on.
type Dialog struct {
	Open bool   `json:"open" doc:"The server waits for a yes or a no"`
	Text string `json:"text" is:"prose" doc:"Its question"`
}

// Combat is how the player stands to fight.
type Combat struct {
	Mode      Mode    `json:"mode" doc:"How the player stands to fight" values:"peace,melee,missile,magic"`
	Attacking bool    `json:"attacking" doc:"An attack is under way"`
	Power     float32 `json:"power" doc:"Or accuracy, from 0 to 1"`
	Height    Height  `json:"height" doc:"Where blows are aimed" values:"high,medium,low"`
	Kills     int     `json:"kills" doc:"Since entering the world"`

	Charge float32 `json:"-"` // the attack bar, which fills to Power between blows
}

// Magic is the spells that the player knows and is under.
type Magic struct {
	Known     int    `json:"known" doc:"Spells in the book"`
	Enchanted int    `json:"enchanted" doc:"Spells in force on the player"`
	Casting   uint32 `json:"casting" doc:"The spell's number, or 0"`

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
	Busy    bool   `json:"busy" doc:"An order is under way"`
	Problem string `json:"problem" is:"prose" doc:"Why the last one failed"`

	Unsent bool `json:"-"` // the Problem was found here, and is not the server's answer
}
