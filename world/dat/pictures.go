package dat

import (
	"cmp"
	"errors"
	"fmt"
	"image"
)

// renderSurface reads a picture from the high-resolution file, else from the portal file.
func (s *Set) renderSurface(id ID) (*RenderSurface, error) {
	sharp, sharpErr := get[RenderSurface](s, HighResFile, id)
	if sharpErr == nil {
		return sharp, nil
	}
	plain, err := get[RenderSurface](s, PortalFile, id)
	if errors.Is(err, ErrNotFound) && !errors.Is(sharpErr, ErrNotFound) {
		return nil, sharpErr
	}
	return plain, err
}

// TextureImage returns the sharpest picture of a SurfaceTexture that can be read.
func (s *Set) TextureImage(id ID) (*RenderSurface, error) {
	texture, err := s.surfaceTexture(id)
	if err != nil {
		return nil, err
	}
	var damaged, missing error
	for _, image := range texture.Images {
		picture, err := s.renderSurface(image)
		switch {
		case err == nil:
			return picture, nil
		case errors.Is(err, ErrNotFound):
			missing = err
		default:
			damaged = err
		}
	}
	return nil, cmp.Or(damaged, missing, error(&RecordError{PortalFile, id, errors.New("it lists no picture")}))
}

// Image returns the pixels of a RenderSurface in its own palette, or of the
// picture that a SurfaceTexture or a textured Surface shows.
func (s *Set) Image(id ID) (*image.NRGBA, error) {
	surface := &Surface{Texture: id}
	var picture *RenderSurface
	var err error
	switch id &^ 0xFFFFFF {
	case firstSurface:
		if surface, err = s.Surface(id); err != nil {
			return nil, err
		}
		if !surface.Textured() {
			return nil, &RecordError{PortalFile, id, errors.New("it is a solid colour, not a texture")}
		}
		fallthrough
	case firstSurfaceTexture:
		picture, err = s.TextureImage(surface.Texture)
	default:
		picture, err = s.renderSurface(id)
	}
	if err != nil {
		return nil, err
	}
	palette := new(Palette)
	if picture.Format.Indexed() {
		if palette, err = s.Palette(picture.Palette); err != nil {
			return nil, fmt.Errorf("RenderSurface %v lacks its palette: %w", picture.ID, err)
		}
	}
	return picture.Pixels(palette.Colors, surface.Flags&SurfaceClipMap != 0)
}
