package msg

import "portalscope/world"

// Properties is an object's numbered values, by type.
type Properties struct {
	Ints      Table[int32]          `json:"properties_int"`
	Int64s    Table[int64]          `json:"properties_int64"`
	Bools     Table[bool]           `json:"properties_bool"`
	Floats    Table[float64]        `json:"properties_float"`
	Strings   Table[string]         `json:"properties_string"`
	DataIDs   Table[DataID]         `json:"properties_data_id"`
	Objects   Table[world.ObjectID] `json:"properties_instance_id"`
	Positions Table[world.Position] `json:"properties_position"`
}

// Attribute is strength (ID 1), endurance, quickness, coordination, focus or self (6).
// Its value is Start + Ranks.
type Attribute struct{ ID, Ranks, Start, XP uint32 }

func attribute(c *codec, a *Attribute) { each(c, u32, &a.Ranks, &a.Start, &a.XP) }

// Vital is health (ID 1), stamina (3) or mana (5).
type Vital struct {
	Attribute
	Current uint32
}

func vital(c *codec, v *Vital) {
	attribute(c, &v.Attribute)
	u32(c, &v.Current)
}

// Training is how far a skill has been taken up.
type Training uint32

// The levels of training.
const (
	Unusable Training = iota
	Untrained
	Trained
	Specialized
)

// Some keys of Skills.
const (
	SkillJump           = 22
	SkillRun            = 24
	SkillCreatureMagic  = 31
	SkillLifeMagic      = 33
	SkillWarMagic       = 34
	SkillHeavyWeapons   = 44
	SkillMissileWeapons = 47
)

// Skill is a character's progress in one skill.
type Skill struct {
	Ranks      uint16
	Version    uint16 // always 1
	Training   Training
	XP, Init   uint32
	Resistance uint32
	LastUsed   float64
}

// Content is an item in a container.
type Content struct {
	GUID world.ObjectID
	Slot uint32 // 0 for a plain item, 1 for a pack, 2 for a focus
}

// Worn is an item that a character wears or wields.
type Worn struct {
	GUID               world.ObjectID
	Location, Priority uint32
}

// PlayerDescription is the character's sheet, sent once on entering the world.
type PlayerDescription struct {
	Event
	PropertyFlags, WeenieType uint32
	Properties
	SheetFlags   uint32
	HasHealth    bool
	Attributes   []Attribute // in the order of their ids
	Vitals       []Vital
	Skills       Table[Skill]   `json:"-"`
	Spells       Table[float32] // the spellbook
	Enchantments *Enchantments
	Options      Options
	Inventory    []Content `json:"contents"`
	Equipped     []Worn    `json:"worn"`
}

// Name is the character's name.
func (m *PlayerDescription) Name() string {
	name, _ := m.Strings.Get(PropertyName)
	return name
}

func (m *PlayerDescription) wire(c *codec) {
	m.begin(c, 0x0013)
	g := flags(c, &m.PropertyFlags)
	u32(c, &m.WeenieType)
	optTable(g, 0x01, &m.Ints, u32)
	optTable(g, 0x80, &m.Int64s, u64)
	optTable(g, 0x02, &m.Bools, bool32)
	optTable(g, 0x04, &m.Floats, f64)
	optTable(g, 0x10, &m.Strings, text)
	optTable(g, 0x08, &m.DataIDs, u32)
	optTable(g, 0x40, &m.Objects, u32)
	optTable(g, 0x20, &m.Positions, position)

	g = flags(c, &m.SheetFlags)
	bool32(c, &m.HasHealth)
	if g.has(0x1, len(m.Attributes)+len(m.Vitals) > 0) {
		var present uint32
		cache := flags(c, &present)
		numbered(cache, 0x01, []uint32{1, 2, 3, 4, 5, 6}, &m.Attributes, attribute, func(a *Attribute) *uint32 { return &a.ID })
		numbered(cache, 0x40, []uint32{1, 3, 5}, &m.Vitals, vital, func(v *Vital) *uint32 { return &v.ID })
	}
	optTable(g, 0x002, &m.Skills, declared)
	optTable(g, 0x100, &m.Spells, f32)
	optPointer(g, 0x200, &m.Enchantments, enchantments)

	options(c, &m.Options, beforeItemLists)
	declared(c, &m.Inventory)
	declared(c, &m.Equipped)
}

// numbered moves entries whose ids are not sent: each id has a bit, from firstBit up.
func numbered[T any](g gate, firstBit uint32, ids []uint32, entries *[]T, move func(*codec, *T), id func(*T) *uint32) {
	for i, want := range ids {
		var entry T
		for _, e := range *entries {
			if *id(&e) == want {
				entry = e
			}
		}
		if g.has(firstBit<<i, *id(&entry) == want) {
			*id(&entry) = want
			move(g.c, &entry)
			if !g.c.writing {
				*entries = append(*entries, entry)
			}
		}
	}
}

// beforeItemLists finds how many bytes come before the two lists that end a
// PlayerDescription: the first place from which they read sensibly to the very end.
func beforeItemLists(rest []byte) int {
	for at := 0; at+8 <= len(rest); at += 4 {
		if areItemLists(rest[at:]) {
			return at
		}
	}
	return len(rest)
}

func areItemLists(b []byte) bool {
	const lowestID, lastSlot = 0x40000000, 2
	carried := int64(le.Uint32(b))
	if 8+8*carried > int64(len(b)) {
		return false
	}
	worn := b[4+8*carried:]
	if 4+12*int64(le.Uint32(worn)) != int64(len(worn)) {
		return false
	}
	for item := b[4 : 4+8*carried]; len(item) > 0; item = item[8:] {
		if le.Uint32(item) < lowestID || le.Uint32(item[4:]) > lastSlot {
			return false
		}
	}
	return len(worn) == 4 || le.Uint32(worn[4:]) >= lowestID
}

// Shortcut is a slot of the shortcut bar.
type Shortcut struct {
	Index uint32
	GUID  world.ObjectID
	Spell LayeredSpell
}

// Options is the settings that a server keeps for a character's client.
type Options struct {
	Flags           uint32
	Options1        uint32
	Shortcuts       []Shortcut
	SpellBars       [8][]uint32
	Components      Table[uint32] // how many of each to buy
	SpellFilters    uint32
	Options2        uint32
	TimestampFormat string
	GenericFlags    uint32
	Generic         Properties
	// Windows is the retail client's window layout. It is kept as bytes, since its
	// values have neither types nor lengths on the wire.
	Windows []byte
}

// options takes a way to tell, from the rest of the message, how long the window layout is.
func options(c *codec, o *Options, layoutSize func(rest []byte) int) {
	g := flags(c, &o.Flags)
	u32(c, &o.Options1)
	optList(g, 0x1, &o.Shortcuts, 12, declared)
	bars, extra := 1, false
	for _, bar := range o.SpellBars[1:] {
		extra = extra || len(bar) > 0
	}
	switch {
	case g.has(0x4, false):
		bars = 5
	case g.has(0x10, false):
		bars = 7
	case g.has(0x400, extra):
		bars = 8
	}
	for i := range bars {
		list(c, &o.SpellBars[i], 4, u32)
	}
	optTable(g, 0x8, &o.Components, u32)
	opt(g, 0x20, &o.SpellFilters, u32)
	opt(g, hasOptions2, &o.Options2, u32)
	opt(g, 0x80, &o.TimestampFormat, text)
	if g.has(0x100, o.GenericFlags != 0) {
		generic := flags(c, &o.GenericFlags)
		optTable(generic, 0x1, &o.Generic.Ints, u32)
		optTable(generic, 0x2, &o.Generic.Bools, bool32)
		optTable(generic, 0x4, &o.Generic.Floats, f64)
		optTable(generic, 0x8, &o.Generic.Strings, text)
	}
	if g.has(0x200, len(o.Windows) > 0) {
		size := 0
		if !c.writing {
			size = layoutSize(c.buf[c.pos:])
		}
		c.raw(&o.Windows, size)
	}
}
