package physics

import "portalscope/world"

// Outline is a closed loop of points for an overlay: a collision polygon, or one of the
// loops that sketch a sphere or cylinder.
type Outline struct {
	What     string         `json:"what"` // as in a Hit
	Cell     world.CellID   `json:"cell"` // the first that it was found in
	Object   world.ObjectID `json:"object"`
	Round    bool           `json:"round"` // a loop of a sphere or cylinder, not a face
	Walkable bool           `json:"walkable"`
	Ethereal bool           `json:"ethereal"`
	Points   []world.Vec3   `json:"points"`
}

const maxOutlines = 8192

// Outlines returns the collision shapes within a distance of a position, measured in its
// landblock: those of the cells that a body could reach from there, up to 8,192 loops.
func (s *Scene) Outlines(at world.Position, distance float32) []Outline {
	sk := sketch{near: world.Sphere{Center: at.Origin, Radius: distance}}
	seen := map[*obstacle]bool{}
	for _, listed := range s.around(at.Cell, sk.near) {
		c := listed.cell
		if c == nil {
			continue
		}
		if shift := s.lister.shift(c.id.Landblock()); c.room != nil {
			sk.part(Outline{What: "room", Cell: c.id}, &c.room.part, shift)
		} else {
			for _, corners := range c.terrain.Triangles(c.id.LandXY()) {
				face, _ := newPolygon(corners[:], nil)
				sk.polygon(Outline{What: "terrain", Cell: c.id}, &face, new(newSpace(world.At(vec{}), 1)), shift)
			}
		}
		s.eachObstacle(c, func(o *obstacle, shell bool) {
			if !seen[o] && !o.absent() {
				seen[o] = true
				like := Outline{What: o.kind(), Cell: c.id, Object: o.id, Ethereal: o.state&Ethereal != 0}
				if shell {
					like.What = "building"
				}
				sk.obstacle(like, o, s.lister.shift(o.block))
			}
		})
	}
	return sk.outlines
}

// Outlines sketches the body's spheres, measured in its landblock.
func (b *Body) Outlines() []Outline {
	var sk sketch
	for _, s := range b.Shape.Spheres {
		if s.Radius > 0 {
			sk.round(Outline{What: "object", Cell: b.Position.Cell, Object: b.ID}, round{base: b.Position.ToOuter(s.Center), radius: s.Radius})
		}
	}
	return sk.outlines
}

type sketch struct {
	near     world.Sphere
	outlines []Outline
}

func (sk *sketch) add(like Outline, points ...vec) {
	if like.Points = points; len(sk.outlines) < maxOutlines {
		sk.outlines = append(sk.outlines, like)
	}
}

func (sk *sketch) obstacle(like Outline, o *obstacle, shift vec) {
	for i := range o.parts {
		sk.part(like, &o.parts[i], shift)
	}
	for _, r := range o.rounds {
		if r.base = r.base.Add(shift); r.overlaps(sk.near.Center, sk.near.Radius) {
			sk.round(like, r)
		}
	}
}

func (sk *sketch) part(like Outline, p *part, shift vec) {
	for i := 0; p.tree != nil && i < len(p.tree.polygons); i++ {
		sk.polygon(like, &p.tree.polygons[i], &p.space, shift)
	}
}

func (sk *sketch) polygon(like Outline, face *polygon, in *space, shift vec) {
	if !face.touches(in.in(sk.near.Center.Sub(shift)), sk.near.Radius*in.shrink) {
		return
	}
	points := make([]vec, len(face.edges))
	for i := range face.edges {
		points[i] = in.out(face.edges[i].start).Add(shift)
	}
	like.Walkable = face.plane.N.Dot(in.up()) >= WalkableZ
	sk.add(like, points...)
}

func (sk *sketch) round(like Outline, r round) {
	like.Round = true
	x, y, z := vec{X: r.radius}, vec{Y: r.radius}, vec{Z: r.radius}
	sk.add(like, circle(r.base, x, y)...)
	if !r.cylinder {
		sk.add(like, circle(r.base, x, z)...)
		sk.add(like, circle(r.base, y, z)...)
		return
	}
	top := r.base.Add(vec{Z: r.height})
	sk.add(like, circle(top, x, y)...)
	for _, side := range [...]vec{x, y} {
		sk.add(like, r.base.Add(side), top.Add(side), top.Sub(side), r.base.Sub(side))
	}
}

func circle(center, u, v vec) []vec {
	points := make([]vec, 24)
	for i := range points {
		d := compass(i, len(points))
		points[i] = center.Add(u.Scale(d.X)).Add(v.Scale(d.Y))
	}
	return points
}
