package dat

import "portalscope/world"

// CharGen is the table from which new characters are made.
type CharGen struct {
	ID           ID
	Reserved     ID            // a second id, which nothing reads
	StarterAreas []StarterArea `dat:"packed"`
	buckets      uint8         //nolint:unused // its layout moves it; it only sizes the game's own hash table
	Heritages    []Heritage    `dat:"packed"`
}

// StarterArea is a town in which characters may begin.
type StarterArea struct {
	Name      string           `dat:"packed"`
	Locations []world.Position `dat:"packed"`
}

// Heritage is one of the peoples.
type Heritage struct {
	Key                 uint32
	Name                string `dat:"packed"`
	Icon                ID
	Setup, Backdrop     ID
	AttributeCredits    uint32
	SkillCredits        uint32
	PrimaryStartAreas   []int32     `dat:"packed"` // indices into CharGen.StarterAreas
	SecondaryStartAreas []int32     `dat:"packed"`
	Skills              []SkillCost `dat:"packed"`
	Templates           []Template  `dat:"packed"`
	buckets             uint8       //nolint:unused // as in CharGen
	Genders             []Gender    `dat:"packed"`
}

// SkillCost is what a heritage pays for a skill in place of the usual price.
type SkillCost struct {
	Skill                uint32
	Trained, Specialized int32
}

// Template is a ready-made profession.
type Template struct {
	Name  string `dat:"packed"`
	Icon  ID
	Title uint32

	Strength, Endurance, Coordination, Quickness, Focus, Self uint32

	Trained, Specialized []uint32 `dat:"packed"` // skills
}

// Gender holds the body and the choices of looks of one gender of a heritage.
type Gender struct {
	Key          uint32
	Name         string `dat:"packed"`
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

	HairColors    []ID        `dat:"packed"` // PaletteSets
	HairStyles    []HairStyle `dat:"packed"`
	EyeColors     []ID        `dat:"packed"` // Palettes
	Eyes          []EyeStrip  `dat:"packed"`
	Noses, Mouths []FaceStrip `dat:"packed"`

	Headgear, Shirts, Pants, Footwear []Gear   `dat:"packed"`
	ClothingColors                    []uint32 `dat:"packed"`
}

// HairStyle is one choice of hair.
type HairStyle struct {
	Icon       ID
	Bald       bool `dat:"packed"`
	Setup      ID   // replaces the gender's, unless 0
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
	Name          string `dat:"packed"`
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
