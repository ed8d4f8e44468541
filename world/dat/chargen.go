package dat

import "portalscope/world"

// CharGen is the table from which new characters are made.
type CharGen struct {
	ID           ID
	Reserved     ID // a second id, which nothing reads
	StarterAreas []StarterArea
	Heritages    []Heritage
	buckets      uint8
}

// StarterArea is a town in which characters may begin.
type StarterArea struct {
	Name      string
	Locations []world.Position
}

// Heritage is one of the peoples.
type Heritage struct {
	Key                 uint32
	Name                string
	Icon                ID
	Setup, Backdrop     ID
	AttributeCredits    uint32
	SkillCredits        uint32
	PrimaryStartAreas   []int32 // indices into CharGen.StarterAreas
	SecondaryStartAreas []int32
	Skills              []SkillCost
	Templates           []Template
	Genders             []Gender
	buckets             uint8
}

// SkillCost is what a heritage pays for a skill in place of the usual price.
type SkillCost struct {
	Skill                uint32
	Trained, Specialized int32
}

// Template is a ready-made profession.
type Template struct {
	Name  string
	Icon  ID
	Title uint32

	Strength, Endurance, Coordination, Quickness, Focus, Self uint32

	Trained, Specialized []uint32 // skills
}

// Gender holds the body and the choices of looks of one gender of a heritage.
type Gender struct {
	Key          uint32
	Name         string
	Scale        uint32 // per cent
	Setup        ID
	SoundTable   ID
	Icon         ID
	BasePalette  ID
	SkinPalettes ID // a PaletteSet
	ScriptTable  ID
	MotionTable  ID
	CombatTable  ID
	Base         Appearance

	HairColors    []ID // PaletteSets
	HairStyles    []HairStyle
	EyeColors     []ID // Palettes
	Eyes          []EyeStrip
	Noses, Mouths []FaceStrip

	Headgear, Shirts, Pants, Footwear []Gear
	ClothingColors                    []uint32
}

// HairStyle is one choice of hair.
type HairStyle struct {
	Icon       ID
	Bald       bool
	Setup      ID // replaces the gender's, unless 0
	Appearance Appearance
}

// EyeStrip is one choice of eyes.
type EyeStrip struct {
	Icon, BaldIcon             ID
	Appearance, BaldAppearance Appearance
}

// FaceStrip is one choice of nose or mouth.
type FaceStrip struct {
	Icon       ID
	Appearance Appearance
}

// Gear is one choice of clothing.
type Gear struct {
	Name          string
	ClothingTable ID
	Weenie        uint32
}

// Appearance changes a model's colours, textures and parts.
type Appearance struct {
	Palette  ID // stored only when there are Palettes
	Palettes []PaletteSwap
	Textures []TextureSwap
	Parts    []PartSwap
}

// PaletteSwap takes a range of colours from another palette.
type PaletteSwap struct {
	Palette        ID
	Offset, Length uint8 // in eights of colours; a Length of 0 is 256
}

// TextureSwap replaces a SurfaceTexture on one part.
type TextureSwap struct {
	Part     uint8
	Old, New ID
}

// PartSwap replaces one part's mesh.
type PartSwap struct {
	Part   uint8
	GfxObj ID
}

func (g *CharGen) code(c *codec) {
	g.codeStarterAreas(c)
	table(c, &g.buckets, &g.Heritages, 31, (*Heritage).code)
}

func (g *CharGen) codeStarterAreas(c *codec) {
	ownID(c, &g.ID)
	u32(c, &g.Reserved)
	list(c, packed, &g.StarterAreas, 2, func(a *StarterArea, c *codec) {
		c.text(&a.Name)
		list(c, packed, &a.Locations, 32, func(p *world.Position, c *codec) {
			u32(c, &p.Cell)
			c.frame(&p.Frame)
		})
	})
}

func (h *Heritage) code(c *codec) {
	u32(c, &h.Key)
	c.text(&h.Name)
	u32s(c, &h.Icon, &h.Setup, &h.Backdrop)
	u32s(c, &h.AttributeCredits, &h.SkillCredits)
	dwordList(c, packed, &h.PrimaryStartAreas)
	dwordList(c, packed, &h.SecondaryStartAreas)
	list(c, packed, &h.Skills, 12, func(s *SkillCost, c *codec) {
		u32(c, &s.Skill)
		u32s(c, &s.Trained, &s.Specialized)
	})
	list(c, packed, &h.Templates, 35, func(t *Template, c *codec) {
		c.text(&t.Name)
		u32(c, &t.Icon)
		u32s(c, &t.Title, &t.Strength, &t.Endurance, &t.Coordination, &t.Quickness, &t.Focus, &t.Self)
		dwordList(c, packed, &t.Trained)
		dwordList(c, packed, &t.Specialized)
	})
	table(c, &h.buckets, &h.Genders, 56, (*Gender).code)
}

func (g *Gender) code(c *codec) {
	u32(c, &g.Key)
	c.text(&g.Name)
	u32(c, &g.Scale)
	u32s(c, &g.Setup, &g.SoundTable, &g.Icon, &g.BasePalette, &g.SkinPalettes, &g.ScriptTable, &g.MotionTable, &g.CombatTable)
	g.Base.code(c)
	dwordList(c, packed, &g.HairColors)
	list(c, packed, &g.HairStyles, 13, func(h *HairStyle, c *codec) {
		u32(c, &h.Icon)
		c.bool(1, &h.Bald)
		u32(c, &h.Setup)
		h.Appearance.code(c)
	})
	dwordList(c, packed, &g.EyeColors)
	list(c, packed, &g.Eyes, 16, func(e *EyeStrip, c *codec) {
		u32s(c, &e.Icon, &e.BaldIcon)
		e.Appearance.code(c)
		e.BaldAppearance.code(c)
	})
	for _, strips := range []*[]FaceStrip{&g.Noses, &g.Mouths} {
		list(c, packed, strips, 8, func(s *FaceStrip, c *codec) {
			u32(c, &s.Icon)
			s.Appearance.code(c)
		})
	}
	for _, choices := range []*[]Gear{&g.Headgear, &g.Shirts, &g.Pants, &g.Footwear} {
		list(c, packed, choices, 9, func(gear *Gear, c *codec) {
			c.text(&gear.Name)
			u32(c, &gear.ClothingTable)
			u32(c, &gear.Weenie)
		})
	}
	dwordList(c, packed, &g.ClothingColors)
}

func (a *Appearance) code(c *codec) {
	const version = 0x11
	c.align()
	c.number(1, version)
	palettes := c.number(1, len(a.Palettes))
	textures := c.number(1, len(a.Textures))
	parts := c.number(1, len(a.Parts))
	if palettes > 0 {
		c.packedID(firstPalette, &a.Palette)
	}
	items(c, &a.Palettes, palettes, 4, func(s *PaletteSwap, c *codec) {
		c.packedID(firstPalette, &s.Palette)
		u8(c, &s.Offset)
		u8(c, &s.Length)
	})
	items(c, &a.Textures, textures, 5, func(s *TextureSwap, c *codec) {
		u8(c, &s.Part)
		c.packedID(firstSurfaceTexture, &s.Old)
		c.packedID(firstSurfaceTexture, &s.New)
	})
	items(c, &a.Parts, parts, 3, func(s *PartSwap, c *codec) {
		u8(c, &s.Part)
		c.packedID(firstGfxObj, &s.GfxObj)
	})
	c.align()
}
