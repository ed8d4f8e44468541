package land

import (
	"time"

	"portalscope/world"
	"portalscope/world/dat"
)

// Figure is one server object as it is to be drawn this frame.
type Figure struct {
	ID           world.ObjectID
	Position     world.Position
	Scale        float32
	Model        *Model
	Pose         Pose
	Look         Look
	Translucency float32 // 0 is solid and 1 is invisible
	Effects      []Effect
	Age          time.Duration // since the server created it; 0 if that is not known
	Trail        *Trail        // nil when it has kept still, or has no use for one
}

// Pose is a moment between two key frames, which it shares with their animation. It is
// blended only for those who ask, so a figure that is out of sight costs nothing.
type Pose struct {
	From, To []world.Frame // of each part, in the model's space before scaling; To may be nil
	Blend    float32
}

// Part is the frame of one part, or rest if the pose does not have it.
func (p *Pose) Part(i int, rest world.Frame) world.Frame {
	switch {
	case i >= len(p.From):
		return rest
	case i >= len(p.To) || p.Blend == 0 || p.From[i] == p.To[i]:
		return p.From[i]
	}
	from, to := &p.From[i], &p.To[i]
	return world.Frame{Origin: from.Origin.Lerp(to.Origin, p.Blend), Rot: from.Rot.Lerp(to.Rot, p.Blend)}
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

// Effect is what is playing on a figure: a PhysicsScript, the one that is under Key in a
// PhysicsScriptTable, or a hook of an animation.
type Effect struct {
	Script dat.ID
	Age    float32 // seconds since it began
	Seed   uint32  // tells two plays of it apart

	Table dat.ID
	Key   uint32
	Hook  *dat.Hook
}
