// Package spawn owns sandbox.toml, the optional file beside a set of DAT files that
// holds what a server's database would: the player's model, the recall targets,
// named places, the server objects, and the items and spells.
package spawn

import (
	"strings"

	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/kit/slice"
)

// FileName is the file's name within a DAT folder.
const FileName = "sandbox.toml"

// Content is what a sandbox puts into a world. The zero value adds nothing.
type Content struct {
	// Player has a zero Setup when the file leaves the choice to the sandbox.
	Player  Model
	Places  []Place
	Recalls map[Recall]world.Location
	Objects []Object
	Items   []ItemClass
	Spells  []Spell // every character knows them all
	Props   []Prop
	// Worn and Carried are what a new character starts with.
	Worn, Carried []Stack
	// Residents, if not nil, has more objects, which are asked for as players come near. It is not saved.
	Residents Residents
	// Warnings name what was read but will not work as it is written, a sentence each.
	Warnings []string
}

// Place returns the named place. Letter case does not matter.
func (c *Content) Place(name string) (world.Location, bool) {
	place, ok := slice.Find(c.Places, func(p Place) bool { return strings.EqualFold(p.Name, name) })
	return place.Location, ok
}

// Residents is a world with too many objects to hold at once. It is asked from many goroutines.
type Residents interface {
	Landblock(world.LandblockID) []Resident
}

// Resident is an object with an id of its own. It has no patrol and no items.
type Resident struct {
	Object
	ID       world.ObjectID
	Class    uint32 // of its weenie
	Ethereal bool   // scenery that blocks nobody
}

// Place is a location with a name, for menus and tests.
type Place struct {
	Name     string
	Location world.Location
}

// Recall names a recall, as scripts spell it.
type Recall string

// The recalls.
const (
	RecallLifestone   Recall = "lifestone"
	RecallMarketplace Recall = "marketplace"
	RecallHouse       Recall = "house"
	RecallMansion     Recall = "mansion"
	RecallHometown    Recall = "hometown"
	RecallPKArena     Recall = "pkarena"
	RecallPKLiteArena Recall = "pklarena"
)

var recalls = []Recall{
	RecallLifestone, RecallMarketplace, RecallHouse, RecallMansion,
	RecallHometown, RecallPKArena, RecallPKLiteArena,
}

// Kind says how a server object behaves.
type Kind string

// The kinds of server object.
const (
	Portal    Kind = "portal"    // sends whoever touches or uses it to its destination
	Door      Kind = "door"      // opens and closes when used
	Lifestone Kind = "lifestone" // becomes the lifestone recall's target when used
	NPC       Kind = "npc"       // says its greeting when used
	Vendor    Kind = "vendor"    // sells its items, and buys what has a value
	Creature  Kind = "creature"  // can be fought, and never starts a fight
	Item      Kind = "item"      // small, and blocks nobody
	Scenery   Kind = "scenery"   // fixed in place, and as solid as its model
)

var kinds = []Kind{Portal, Door, Lifestone, NPC, Vendor, Creature, Item, Scenery}

// Object is one server object.
type Object struct {
	Name string
	Kind Kind
	Model
	Location world.Location
	// Destination is set for a portal, and only for one. Any cell id is accepted,
	// so that bad destinations can be tried.
	Destination *world.Location
	// Patrol lists points to walk to in turn, and then back to Location. They
	// are measured in Location's landblock.
	Patrol   []world.Vec3
	Greeting string

	// Items is a vendor's wares, a creature's loot or an NPC's reward. For an item
	// it is what is got by picking it up; one without cannot be.
	Items []Stack
	// An NPC gives its reward for the item that it Wants, and for a yes to its Question.
	Wants, Question       string
	Experience            int // for a kill or with a reward
	Level, Health, Damage int // a creature's
}

// Model is what an object looks like and how it moves.
type Model struct {
	Setup       dat.ID
	MotionTable dat.ID  // zero for something that never moves
	Scale       float32 // 1 unless the file says otherwise
	Look        Look
	// Without tables of its own, a model has its Setup's.
	Icon, SoundTable, EffectTable dat.ID
}

// Look is a model's changes from its Setup, as a server describes them.
type Look struct {
	Palette     dat.ID // the base that SubPalettes overwrite
	SubPalettes []SubPalette
	Textures    []TextureSwap
	Parts       []PartSwap
}

// SubPalette takes a range of colours from another palette. Offset and Length
// count colours and are multiples of 8, which is all that the protocol can say.
type SubPalette struct {
	Palette        dat.ID
	Offset, Length int
}

// TextureSwap replaces a SurfaceTexture on one part.
type TextureSwap struct {
	Part     uint8
	Old, New dat.ID
}

// PartSwap replaces one part's GfxObj.
type PartSwap struct {
	Part  uint8
	Model dat.ID
}

// Prop is how something looks that the sandbox makes on request, such as "Hook" or "White Rook".
type Prop struct {
	Name string
	Model
}
