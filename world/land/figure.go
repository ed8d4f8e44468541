package land

import (
	"portalscope/world"
	"portalscope/world/dat"
)

// Figure is one server object as it is to be drawn this frame.
type Figure struct {
	ID           world.ObjectID
	Position     world.Position
	Scale        float32
	Model        *Model
	Pose         []world.Frame // of each part, in the model's space before scaling; parts beyond its end are at rest
	Look         Look
	Translucency float32 // 0 is solid and 1 is invisible
	Effects      []Effect
}

// Sphere holds the figure in any pose. It needs a Model.
func (f *Figure) Sphere() world.Sphere {
	const stretch = 1.4 // a pose reaches farther than the model at rest
	scale := f.Scale
	if !(scale > 0) {
		scale = 1
	}
	return world.Sphere{Center: f.Position.ToOuter(f.Model.Sphere.Center.Scale(scale)), Radius: f.Model.Sphere.Radius * scale * stretch}
}

// Look is how a server object differs from its model: its clothes and colours.
type Look struct {
	Palette     dat.ID // the base that SubPalettes patch, or 0
	SubPalettes []SubPalette
	Textures    []TextureSwap
	Parts       []PartSwap
}

// SubPalette takes a run of colours from the same place in another palette.
type SubPalette struct {
	Palette        dat.ID
	Offset, Length int // in colours
}

// TextureSwap replaces one SurfaceTexture on one part.
type TextureSwap struct {
	Part     int
	Old, New dat.ID
}

// PartSwap replaces a part's mesh.
type PartSwap struct {
	Part   int
	GfxObj dat.ID
}

// Effect is a PhysicsScript that is playing on a figure.
type Effect struct {
	Script dat.ID
	Age    float32 // seconds since it began
}
