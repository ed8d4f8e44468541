// Package store owns the step from models and pictures to DAT records, and gives those their ids.
package store

import (
	"portalscope/world/dat"
	"portalscope/world/sample/internal/geom"
	"portalscope/world/sample/internal/paint"
)

// Kind is the top byte of a record's id.
type Kind uint8

// The kinds of record that get their ids here.
const (
	GfxObj         Kind = 0x01
	Setup          Kind = 0x02
	Animation      Kind = 0x03
	Palette        Kind = 0x04
	SurfaceTexture Kind = 0x05
	RenderSurface  Kind = 0x06
	Surface        Kind = 0x08
	MotionTable    Kind = 0x09
	Wave           Kind = 0x0A
	Environment    Kind = 0x0D
	PaletteSet     Kind = 0x0F
	ClothingTable  Kind = 0x10
	DegradeInfo    Kind = 0x11
	Scene          Kind = 0x12
	SoundTable     Kind = 0x20
	Emitter        Kind = 0x32
	Script         Kind = 0x33
	ScriptTable    Kind = 0x34
)

// firstNumber is above the game's own records, so that an id from a real server
// finds nothing here instead of the wrong thing.
const firstNumber = 0xA000

// Store collects a world's records.
type Store struct {
	Records  []dat.Record
	issued   [256]dat.ID
	opening  geom.Material
	swatches map[dat.ID]paint.Colour // by Surface
}

// NewID returns an id that has not been used.
func (s *Store) NewID(kind Kind) dat.ID {
	s.issued[kind]++
	return dat.ID(kind)<<24 | firstNumber + s.issued[kind]
}

// Add keeps a record.
func (s *Store) Add(record dat.Record) { s.Records = append(s.Records, record) }

// Picture stores a picture in a format and returns its SurfaceTexture.
func (s *Store) Picture(img *paint.Image, format dat.PixelFormat) dat.ID {
	encode := map[dat.PixelFormat]func() []byte{
		dat.FormatDXT1:           img.DXT1,
		dat.FormatDXT5:           img.DXT5,
		dat.FormatA8R8G8B8:       img.BGRA,
		dat.FormatLandscapeRGB:   img.RGB,
		dat.FormatLandscapeAlpha: img.Grey,
	}[format]
	return s.texture(dat.RenderSurface{Width: uint32(img.Width), Height: uint32(img.Height), Format: format, Data: encode()})
}

// IndexedPicture stores a picture of a palette's entries and returns its SurfaceTexture.
func (s *Store) IndexedPicture(img *paint.Indexed, palette dat.ID) dat.ID {
	return s.texture(dat.RenderSurface{Width: uint32(img.Width), Height: uint32(img.Height), Format: dat.FormatIndex16, Data: img.Bytes(), Palette: palette})
}

func (s *Store) texture(image dat.RenderSurface) dat.ID {
	const flat = 2
	id := s.NewID(SurfaceTexture)
	s.Add(&dat.SurfaceTexture{ID: id, Kind: flat, Images: []dat.ID{s.image(image)}})
	return id
}

func (s *Store) image(image dat.RenderSurface) dat.ID {
	const textureCategory = 6
	image.ID, image.Category = s.NewID(RenderSurface), textureCategory
	s.Add(&image)
	return image.ID
}

// Icon stores a picture that no model wears, and returns its RenderSurface.
func (s *Store) Icon(img *paint.Image) dat.ID {
	return s.image(dat.RenderSurface{Width: uint32(img.Width), Height: uint32(img.Height), Format: dat.FormatA8R8G8B8, Data: img.BGRA()})
}

// Swatch is the mean colour of a material from Textured or Colour, whatever point of it is asked for.
func (s *Store) Swatch(m geom.Material, _, _ float64) paint.Colour { return s.swatches[m.Surface] }

func (s *Store) opaque(surface dat.Surface, mean paint.Colour) geom.Material {
	m := s.Material(surface)
	if s.swatches == nil {
		s.swatches = map[dat.ID]paint.Colour{}
	}
	s.swatches[m.Surface] = mean
	return m
}

// Material stores a surface.
func (s *Store) Material(surface dat.Surface) geom.Material {
	surface.ID = s.NewID(Surface)
	s.Add(&surface)
	return geom.Material{Surface: surface.ID}
}

// Textured is an opaque material that repeats every tile metres, or with 0 is shown once.
func (s *Store) Textured(img *paint.Image, tile float64) geom.Material {
	return s.opaque(dat.Surface{Flags: dat.SurfaceImage, Texture: s.Picture(img, dat.FormatDXT1), Diffuse: 1}, img.Mean()).Tiled(tile)
}

// CutOut is a material with holes where the picture is clear.
func (s *Store) CutOut(img *paint.Image) geom.Material {
	return s.Material(dat.Surface{Flags: dat.SurfaceClipMap, Texture: s.Picture(img, dat.FormatA8R8G8B8), Diffuse: 1})
}

// Veil is a lit material that is blended over what lies behind it.
func (s *Store) Veil(img *paint.Image, luminosity float32) geom.Material {
	return s.Material(dat.Surface{Flags: dat.SurfaceImage | dat.SurfaceAlpha, Texture: s.Picture(img, dat.FormatDXT5), Luminosity: luminosity, Diffuse: 1 - luminosity})
}

// Luminous is a material that needs no light. Blend is 0, SurfaceAlpha, or that with SurfaceAdditive.
func (s *Store) Luminous(img *paint.Image, blend dat.SurfaceFlags) geom.Material {
	return s.Material(dat.Surface{Flags: dat.SurfaceImage | blend, Texture: s.Picture(img, dat.FormatA8R8G8B8), Luminosity: 1})
}

// Colour is a material without a texture. The game does not draw those on rooms and buildings.
func (s *Store) Colour(rgb uint32) geom.Material {
	return s.opaque(dat.Surface{Flags: dat.SurfaceSolid, Color: dat.Color(paint.RGB(rgb).ARGB()), Diffuse: 1}, paint.RGB(rgb))
}
