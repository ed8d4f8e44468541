package store

import (
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/kit/slice"
	"portalscope/world/sample/internal/geom"
)

// Encode lays out drawn faces, then openings, and the faces to collide with, over
// shared vertices. It returns the surfaces that the polygons count through, and builds no trees.
func (s *Store) Encode(drawn, openings, physics geom.Mesh) (dat.Mesh, []dat.ID) {
	e := encoder{shaded: map[[2]world.Vec3]uint16{}, placed: map[world.Vec3]uint16{}}
	e.mesh.Polygons = slice.Map(drawn, e.textured)
	for _, f := range openings {
		if s.opening.Surface == 0 {
			s.opening = s.Colour(0)
		}
		e.mesh.Polygons = append(e.mesh.Polygons, e.bare(f, e.surface(s.opening)))
	}
	e.mesh.PhysicsPolygons = slice.Map(physics, func(f geom.Face) dat.Polygon { return e.bare(f, -1) })
	return e.mesh, e.surfaces
}

type encoder struct {
	mesh     dat.Mesh
	surfaces []dat.ID
	shaded   map[[2]world.Vec3]uint16 // vertices by position and normal
	placed   map[world.Vec3]uint16    // a vertex at each position
}

func (e *encoder) surface(m geom.Material) int16 { return int16(slice.Intern(&e.surfaces, m.Surface)) }

func (e *encoder) vertex(c geom.Vertex) uint16 {
	key := [2]world.Vec3{geom.Stored(c.Pos), geom.Stored(c.Normal)}
	index, ok := e.shaded[key]
	if !ok {
		index = uint16(len(e.mesh.Vertices))
		e.mesh.Vertices = append(e.mesh.Vertices, dat.Vertex{Pos: key[0], Normal: key[1]})
		e.shaded[key], e.placed[key[0]] = index, index
	}
	return index
}

func (e *encoder) textured(f geom.Face) dat.Polygon {
	p := dat.Polygon{FrontSurface: e.surface(f.Material), BackSurface: -1}
	if f.Material.Tile > 0 {
		p.Stippling = dat.RepeatFront
	}
	for _, c := range f.Corners {
		v := e.vertex(c)
		uv := slice.Intern(&e.mesh.Vertices[v].UVs, dat.UV{U: geom.Round(c.U), V: geom.Round(c.V)})
		p.Vertices, p.FrontUVs = append(p.Vertices, v), append(p.FrontUVs, uint8(uv))
	}
	return p
}

func (e *encoder) bare(f geom.Face, surface int16) dat.Polygon {
	p := dat.Polygon{Stippling: dat.NoFrontUVs, FrontSurface: surface, BackSurface: -1}
	for _, c := range f.Corners {
		v, ok := e.placed[geom.Stored(c.Pos)]
		if !ok {
			v = e.vertex(c)
		}
		p.Vertices = append(p.Vertices, v)
	}
	return p
}
