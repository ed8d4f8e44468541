package msg

// Appearance is how an object differs from its Setup.
type Appearance struct {
	Palette     DataID // sent only with subpalettes
	Subpalettes []Subpalette
	Textures    []TextureSwap
	Parts       []PartSwap
}

// Subpalette recolours a range of the palette, in units of 8 colours. Length 0 means 256.
type Subpalette struct {
	ID             DataID
	Offset, Length uint8
}

// TextureSwap replaces a SurfaceTexture on one part.
type TextureSwap struct {
	Part     uint8
	Old, New DataID
}

// PartSwap replaces one part's GfxObj.
type PartSwap struct {
	Part  uint8
	Model DataID
}

func appearance(c *codec, a *Appearance) {
	const version = 0x11
	head := [4]uint8{version, uint8(min(len(a.Subpalettes), 255)), uint8(min(len(a.Textures), 255)), uint8(min(len(a.Parts), 255))}
	for i := range head {
		u8(c, &head[i])
	}
	if head[0] != version {
		c.fail("the appearance has version 0x%02X, not 0x%02X", head[0], version)
	}
	if head[1] > 0 {
		packedID(c, &a.Palette, paletteBase)
	}
	items(c, &a.Subpalettes, int(head[1]), 4, func(c *codec, s *Subpalette) {
		packedID(c, &s.ID, paletteBase)
		u8(c, &s.Offset)
		u8(c, &s.Length)
	})
	items(c, &a.Textures, int(head[2]), 5, func(c *codec, t *TextureSwap) {
		u8(c, &t.Part)
		packedID(c, &t.Old, textureBase)
		packedID(c, &t.New, textureBase)
	})
	items(c, &a.Parts, int(head[3]), 3, func(c *codec, p *PartSwap) {
		u8(c, &p.Part)
		packedID(c, &p.Model, modelBase)
	})
	c.align()
}
