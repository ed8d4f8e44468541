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
