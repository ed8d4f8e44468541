package dat

// ClothingTable says how one garment changes each body that can wear it, and how it is dyed.
type ClothingTable struct {
	ID     ID
	Bodies []ClothingFit
	Dyes   []Dye

	bodyBuckets, dyeBuckets uint16
}

// ClothingFit is a garment on one body.
type ClothingFit struct {
	Key   ID // the body's Setup
	Parts []ClothedPart
}

// ClothedPart is the mesh and the textures that one part of a body takes on.
type ClothedPart struct {
	Part     uint32
	GfxObj   ID
	Textures []ClothedTexture
}

// ClothedTexture replaces a SurfaceTexture.
type ClothedTexture struct{ Old, New ID }

// Dye is one colour of a garment.
type Dye struct {
	Key      uint32 // as in Gender.ClothingColors
	Icon     ID
	Palettes []DyePalette
}

// DyePalette takes ranges of colours from the palette that a shade picks.
type DyePalette struct {
	Ranges     []ColorRange
	PaletteSet ID
}

// ColorRange is a run of a palette, in colours.
type ColorRange struct{ Offset, Length uint32 }

func (t *ClothingTable) code(c *codec) {
	ownID(c, &t.ID)
	oldTable(c, &t.bodyBuckets, &t.Bodies)
	oldTable(c, &t.dyeBuckets, &t.Dyes)
}
