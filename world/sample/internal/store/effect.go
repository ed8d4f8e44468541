package store

import (
	"math"

	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/pmath"
	"portalscope/world/sample/internal/geom"
)

// Sprite stores a square that always faces the eye.
func (s *Store) Sprite(m geom.Material, size float64) dat.ID {
	card := geom.Card(m, geom.Vec{0, 0, -size / 2}, geom.East.Mul(size), geom.Up.Mul(size))
	return s.Shape(Shape{Drawn: geom.Mesh{card}, Near: 100, Sprite: true}).ID
}

// Emitter stores an emitter of a mesh.
func (s *Store) Emitter(mesh dat.ID, emitter dat.ParticleEmitter) dat.ID {
	emitter.ID, emitter.GfxObj, emitter.HardwareGfxObj = s.NewID(Emitter), mesh, mesh
	s.Add(&emitter)
	return emitter.ID
}

// Emit is the hook that starts an emitter at a point of a part, or with -1 of the whole. With the name 0 nothing can stop it.
func Emit(emitter dat.ID, part int32, name uint32, at geom.Vec) dat.Hook {
	return dat.Hook{Type: dat.HookCreateParticle, Asset: emitter, Part: part, Emitter: name, Offset: world.At(geom.Stored(at))}
}

// Script stores hooks that all fire at the start.
func (s *Store) Script(hooks ...dat.Hook) dat.ID {
	script := &dat.PhysicsScript{ID: s.NewID(Script)}
	for _, hook := range hooks {
		script.Steps = append(script.Steps, dat.ScriptStep{Hook: hook})
	}
	s.Add(script)
	return script.ID
}

// Particles stores a script that starts a stream of square sprites at a point of its object, and any other hooks.
func (s *Store) Particles(sprite geom.Material, size float64, at geom.Vec, emitter dat.ParticleEmitter, also ...dat.Hook) dat.ID {
	emitter.Kind = dat.EmitByTime
	emitter.MaxParticles = pmath.To[int32](math.Ceil((emitter.Lifespan+emitter.LifespanRand)/emitter.Birthrate)) + 1
	return s.Script(append([]dat.Hook{Emit(s.Emitter(s.Sprite(sprite, size), emitter), -1, 1, at)}, also...)...)
}

// Clear is a material that cannot be seen.
func (s *Store) Clear() geom.Material {
	return s.Material(dat.Surface{Flags: dat.SurfaceSolid | dat.SurfaceTranslucent, Translucency: 1})
}

// Anchor is a shape that cannot be seen, for a model that is there only for its script.
func (s *Store) Anchor() Shape { return Shape{Drawn: geom.Box(s.Clear(), 0.05, 0.05, 0.05)} }
