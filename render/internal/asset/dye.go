package asset

import "portalscope/render/internal/texture"

// Each outfit of a crowd has textures of its own, so their bytes are capped. Past the first
// limit new ones are made small, and past the second they are left in their own colours.
const (
	sharpDyedBytes = 192 << 20
	maxDyedBytes   = 256 << 20
	smallDyedSide  = 32
)

// dyeing is the bytes of the dyed textures, and their limits.
type dyeing struct{ bytes, sharp, most int }

// dyed returns a texture in a look's colours, if there is one already or there is room for one.
func (s *Store) dyed(j *Job, key textureKey, p *picture, decode func() *texture.Image) *Texture {
	key, reserved, ok := s.roomForDye(key, p)
	if !ok {
		return nil
	}
	defer s.countDyed(-reserved)
	return share(j, s.textures, key, func(t *Texture) {
		img := decode()
		if key.small {
			img = img.Within(smallDyedSide)
		}
		s.fill(t, img)
		s.mu.Lock()
		defer s.mu.Unlock()
		forget := t.forget
		s.dyeing.bytes += t.size
		t.forget = func() { forget(); s.dyeing.bytes -= t.size }
	})
}

// roomForDye picks a texture's size, and sets aside the most that it can take, so that workers cannot pass the limit together.
func (s *Store) roomForDye(key textureKey, p *picture) (_ textureKey, reserved int, ok bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	small := key
	small.small = true
	full := texture.Shape{Width: int(p.width), Height: int(p.height)}.ChainBytes()
	least := min(full, texture.Shape{Width: smallDyedSide, Height: smallDyedSide}.ChainBytes())
	switch d := &s.dyeing; {
	case s.textures[key] != nil:
		return key, 0, true
	case d.bytes+full <= d.sharp:
		d.bytes += full
		return key, full, true
	case s.textures[small] != nil:
		return small, 0, true
	case d.bytes+least <= d.most:
		d.bytes += least
		return small, least, true
	}
	return key, 0, false
}

func (s *Store) countDyed(bytes int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.dyeing.bytes += bytes
}
