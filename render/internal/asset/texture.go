package asset

import (
	"encoding/binary"
	"slices"

	"portalscope/render/internal/texture"
	"portalscope/world/dat"
	"portalscope/world/land"
)

// Texture is a picture in one set of colours.
type Texture struct {
	blob
	Layer
	texture.Shape
	Opaque bool
}

type textureKey struct {
	picture dat.ID // a SurfaceTexture; 0 for a colour or the placeholder
	color   dat.Color
	broken  bool
	clipMap bool
	small   bool // see dye.go
	colors  hash // of the parts of a look's palette that the picture uses
}

// picture is what must be known of a SurfaceTexture before it is decoded.
type picture struct {
	broken        bool
	format        dat.PixelFormat
	width, height uint32
	palette       dat.ID
	uses          [32]uint8 // a bit for each eight colours of the palette
}

func (s *Store) picture(id dat.ID) *picture {
	s.mu.Lock()
	p := s.pictures[id]
	s.mu.Unlock()
	if p != nil {
		return p
	}
	p = &picture{broken: true}
	if record, err := s.set.TextureImage(id); s.ok("SurfaceTexture", id, err) {
		p = describe(record)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.pictures[id] = p
	return p
}

func describe(record *dat.RenderSurface) *picture {
	p := &picture{format: record.Format, width: record.Width, height: record.Height, palette: record.Palette}
	use := func(index int) { p.uses[index>>6&31] |= 1 << (index >> 3 & 7) }
	switch record.Format {
	case dat.FormatP8:
		for _, index := range record.Data {
			use(int(index))
		}
	case dat.FormatIndex16:
		for i := 0; i+1 < len(record.Data); i += 2 {
			use(int(binary.LittleEndian.Uint16(record.Data[i:])))
		}
	}
	return p
}

func (p *picture) usesAny(sub land.SubPalette) bool {
	for group := max(sub.Offset, 0) / 8; group < 8*len(p.uses) && 8*group < sub.Offset+sub.Length; group++ {
		if p.uses[group/8]>>(group%8)&1 != 0 {
			return true
		}
	}
	return false
}

// texture returns a picture, recoloured by look if that is not nil. Only the ranges that the picture
// uses go into its key, so a crowd in different hats still shares the texture of its boots.
func (s *Store) texture(j *Job, id dat.ID, clipMap bool, look *land.Look) *Texture {
	p := s.picture(id)
	if p.broken {
		return s.placeholder(j)
	}
	key, base := textureKey{picture: id, clipMap: clipMap}, p.palette
	var subs []land.SubPalette
	if look != nil && p.format.Indexed() {
		if look.Palette != base {
			base, key.colors = look.Palette, key.colors.add(int(look.Palette))
		}
		for _, sub := range look.SubPalettes {
			if p.usesAny(sub) {
				subs, key.colors = append(subs, sub), key.colors.add(int(sub.Palette), sub.Offset, sub.Length)
			}
		}
	}
	if key.colors != 0 {
		if t := s.dyed(j, key, p, func() *texture.Image { return s.decode(id, clipMap, base, subs) }); t != nil {
			return t
		}
		key.colors = 0
	}
	return share(j, s.textures, key, func(t *Texture) { s.fill(t, s.decode(id, clipMap, p.palette, nil)) })
}

func (s *Store) solid(j *Job, c dat.Color) *Texture {
	return share(j, s.textures, textureKey{color: c}, func(t *Texture) { s.fill(t, texture.Solid(c)) })
}

func (s *Store) placeholder(j *Job) *Texture {
	return share(j, s.textures, textureKey{broken: true}, func(t *Texture) { s.fill(t, chequers()) })
}

func chequers() *texture.Image { return texture.FromPixels(texture.Placeholder(), texture.RGBA) }

func (s *Store) fill(t *Texture, img *texture.Image) {
	t.Shape, t.Opaque, t.size = img.Shape, img.Opaque, img.ChainBytes()
	t.free = func() { s.device.FreeLayer(t.Layer) }
	t.write = func(from, budget int) int {
		if from == 0 {
			t.Layer = s.device.NewLayer(img.Shape)
		}
		return s.device.WriteLayer(t.Layer, img, from, budget)
	}
}

func (s *Store) decode(id dat.ID, clipMap bool, base dat.ID, subs []land.SubPalette) *texture.Image {
	record, err := s.set.TextureImage(id)
	if !s.ok("SurfaceTexture", id, err) {
		return chequers()
	}
	options := texture.Options{ClipMap: clipMap, Compress: s.dxt}
	if record.Format.Indexed() {
		if options.Palette = s.colors(base, subs); options.Palette == nil {
			return chequers()
		}
	}
	img, err := texture.Prepare(record, options)
	if !s.ok("RenderSurface", record.ID, err) {
		return chequers()
	}
	return img
}

// colors lays ranges of other palettes over a base, each at its own place.
func (s *Store) colors(base dat.ID, subs []land.SubPalette) []dat.Color {
	palette, err := s.set.Palette(base)
	if !s.ok("Palette", base, err) {
		return nil
	}
	colors := slices.Clone(palette.Colors)
	for _, sub := range subs {
		from, err := s.set.Palette(sub.Palette)
		if !s.ok("Palette", sub.Palette, err) {
			continue
		}
		if end := min(sub.Offset+sub.Length, len(colors), len(from.Colors)); sub.Offset >= 0 && sub.Offset < end {
			copy(colors[sub.Offset:end], from.Colors[sub.Offset:])
		}
	}
	return colors
}

// hash stands for a list of numbers in a key. Zero is the empty list.
type hash uint64

func (h hash) add(values ...int) hash {
	for _, v := range values {
		h = (h + hash(v) + 1) * 0x9E3779B97F4A7C15
		h ^= h >> 29
	}
	return h
}

func hashLook(look *land.Look) hash {
	var h hash
	if look.Palette != 0 {
		h = h.add(int(look.Palette))
	}
	for _, sub := range look.SubPalettes {
		h = h.add(int(sub.Palette), sub.Offset<<16|sub.Length)
	}
	for _, swap := range look.Textures {
		h = h.add(int(swap.Old)<<8|swap.Part, int(swap.New))
	}
	for _, swap := range look.Parts {
		h = h.add(int(swap.GfxObj)<<8 | swap.Part)
	}
	return h
}
