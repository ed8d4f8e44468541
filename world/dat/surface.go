package dat

import "portalscope/world/pmath"

// Surface is a material: a solid colour or a texture.
type Surface struct {
	ID           ID // not stored in the record
	Flags        SurfaceFlags
	Texture      ID      // a SurfaceTexture, when Textured
	Palette      ID      // never used: an indexed picture names its own
	Color        Color   // when not Textured
	Translucency float32 // the game blends above 0.0002, even without SurfaceTranslucent
	Luminosity   float32
	Diffuse      float32
}

// Textured reports whether the surface has a texture in place of a colour.
func (s *Surface) Textured() bool { return s.Flags&(SurfaceImage|SurfaceClipMap) != 0 }

// SurfaceFlags say how a Surface is drawn.
type SurfaceFlags uint32

// The flags of a Surface.
const (
	SurfaceSolid       SurfaceFlags = 0x1
	SurfaceImage       SurfaceFlags = 0x2
	SurfaceClipMap     SurfaceFlags = 0x4 // palette indices below 8 are holes
	SurfaceTranslucent SurfaceFlags = 0x10
	SurfaceDiffuse     SurfaceFlags = 0x20
	SurfaceLuminous    SurfaceFlags = 0x40
	SurfaceAlpha       SurfaceFlags = 0x100
	SurfaceInvAlpha    SurfaceFlags = 0x200
	SurfaceAdditive    SurfaceFlags = 0x10000
	SurfaceDetail      SurfaceFlags = 0x20000
	SurfaceGouraud     SurfaceFlags = 0x10000000
	SurfaceStippled    SurfaceFlags = 0x40000000
	SurfacePerspective SurfaceFlags = 0x80000000
)

// SurfaceTexture names one picture at each resolution, the sharpest first. That one
// may be only in the optional high-resolution file.
type SurfaceTexture struct {
	ID       ID
	Category uint32
	Kind     uint8 // 2 is a flat texture
	Images   []ID  // RenderSurfaces
}

// RenderSurface is a picture as stored.
type RenderSurface struct {
	ID            ID
	Category      uint32
	Width, Height uint32 // may be 0 for a JPEG
	Format        PixelFormat
	Data          []byte
	Palette       ID // when the format is Indexed
}

// PixelFormat is a Direct3D format number, or one of the game's own.
type PixelFormat uint32

// The pixel formats. Direct3D's names list the channels from the highest bits of a
// little-endian word, so R8G8B8 is stored B, G, R.
const (
	FormatR8G8B8         PixelFormat = 20
	FormatA8R8G8B8       PixelFormat = 21
	FormatX8R8G8B8       PixelFormat = 22
	FormatR5G6B5         PixelFormat = 23
	FormatX1R5G5B5       PixelFormat = 24
	FormatA1R5G5B5       PixelFormat = 25
	FormatA4R4G4B4       PixelFormat = 26
	FormatA8             PixelFormat = 28
	FormatX4R4G4B4       PixelFormat = 30
	FormatA2B10G10R10    PixelFormat = 31
	FormatA8B8G8R8       PixelFormat = 32
	FormatX8B8G8R8       PixelFormat = 33
	FormatA2R10G10B10    PixelFormat = 35
	FormatP8             PixelFormat = 41
	FormatIndex16        PixelFormat = 101
	FormatLandscapeRGB   PixelFormat = 243 // stored R, G, B
	FormatLandscapeAlpha PixelFormat = 244
	FormatJPEG           PixelFormat = 500
	FormatDXT1           PixelFormat = 'D' | 'X'<<8 | 'T'<<16 | '1'<<24
	FormatDXT3           PixelFormat = 'D' | 'X'<<8 | 'T'<<16 | '3'<<24
	FormatDXT5           PixelFormat = 'D' | 'X'<<8 | 'T'<<16 | '5'<<24
)

// Indexed reports whether pixels are indices into a Palette.
func (f PixelFormat) Indexed() bool { return f == FormatP8 || f == FormatIndex16 }

// Palette is a colour table, usually of 2,048 entries.
type Palette struct {
	ID     ID
	Colors []Color
}

// PaletteSet lists palettes of which one is chosen by a shade from 0 to 1.
type PaletteSet struct {
	ID       ID
	Palettes []ID
}

// Shade returns the palette for a shade from 0 to 1, or 0 for any other. One on the
// border of two palettes gets the earlier, as in the game and on ACE.
func (p *PaletteSet) Shade(shade float64) ID {
	if len(p.Palettes) == 0 || !(shade >= 0 && shade <= 1) {
		return 0
	}
	return p.Palettes[pmath.Int((float64(len(p.Palettes))-1e-6)*shade)]
}

func (s *Surface) code(c *codec) {
	if !c.writing {
		s.ID = c.id
	}
	if u32(c, &s.Flags); s.Textured() {
		u32s(c, &s.Texture, &s.Palette)
	} else {
		u32(c, &s.Color)
	}
	c.floats(&s.Translucency, &s.Luminosity, &s.Diffuse)
}

func (r *RenderSurface) code(c *codec) {
	ownID(c, &r.ID)
	u32s(c, &r.Category, &r.Width, &r.Height)
	u32(c, &r.Format)
	c.raw(sized(c, &r.Data, c.number(4, len(r.Data)), 1))
	if r.Format.Indexed() {
		u32(c, &r.Palette)
	}
}
