package physics

import "portalscope/world"

// space places a mesh in a landblock. It keeps its axes, which turn a point faster than a quaternion does.
type space struct {
	origin, x, y, z vec
	scale, shrink   float32 // shrink is 1/scale
}

func newSpace(f world.Frame, scale float32) space {
	return space{f.Origin, f.Rot.Rotate(vec{X: 1}), f.Rot.Rotate(vec{Y: 1}), f.Rot.Rotate(vec{Z: 1}), scale, 1 / scale}
}

func (s *space) turnIn(v vec) vec { return vec{X: v.Dot(s.x), Y: v.Dot(s.y), Z: v.Dot(s.z)} }

func (s *space) turnOut(v vec) vec { return s.x.Scale(v.X).Add(s.y.Scale(v.Y)).Add(s.z.Scale(v.Z)) }

func (s *space) in(p vec) vec { return s.turnIn(p.Sub(s.origin)).Scale(s.shrink) }

func (s *space) out(p vec) vec { return s.turnOut(p).Scale(s.scale).Add(s.origin) }

// up is the landblock's up in the mesh's space.
func (s *space) up() vec { return vec{X: s.x.Z, Y: s.y.Z, Z: s.z.Z} }

func (s *space) planeOut(p world.Plane) world.Plane {
	n := s.turnOut(p.N)
	return world.Plane{N: n, D: float32(p.D*s.scale) - n.Dot(s.origin)}
}
