// Package room owns indoor cells: the shape of one, and the landblock that holds them.
package room

import (
	"slices"

	"portalscope/world/dat"
	"portalscope/world/sample/internal/bsp"
	"portalscope/world/sample/internal/geom"
	"portalscope/world/sample/internal/store"
)

// mouthDepth is how far behind a wall with an opening its collision tree reaches.
// It must be less than the thinnest neighbour, whose air lies beyond.
const mouthDepth = 0.15

// Shape is a room, described by the space that is hollowed out of solid rock.
type Shape struct {
	Hull     geom.Convex   // the points that belong to the room
	Air      []geom.Convex // the hollow; its materials line the room
	Solids   []geom.Convex // stand in the hollow; drawn unless they have no material
	Trim     geom.Mesh     // drawn only; what is outside the hollow is cut off
	Openings geom.Mesh     // on the hull, facing in, in the order of the room's portals
	Undrawn  bool
}

// Structure is a stored Shape.
type Structure struct {
	Hull        geom.Convex
	Openings    geom.Mesh
	environment dat.ID
	key         uint16
	surfaces    []dat.ID
	polygons    []uint16 // of the openings
}

// Environment is a set of structures, stored as one record.
type Environment struct {
	store  *store.Store
	record *dat.Environment
}

// NewEnvironment starts an empty set.
func NewEnvironment(s *store.Store) *Environment {
	return NumberedEnvironment(s, s.NewID(store.Environment))
}

// NumberedEnvironment starts an empty set under a given id.
func NumberedEnvironment(s *store.Store, id dat.ID) *Environment {
	e := &Environment{s, &dat.Environment{ID: id}}
	s.Add(e.record)
	return e
}

// Add builds a shape's polygons and trees.
func (e *Environment) Add(shape Shape) *Structure {
	walls := geom.Union(shape.Air...).Flipped()
	solids := geom.Union(shape.Solids...)
	var seals geom.Mesh
	for _, opening := range shape.Openings {
		mouth := geom.Sweep(geom.Material{}, opening.Points(), opening.Plane().N.Mul(-mouthDepth))
		walls = walls.Minus(mouth)
		seals = geom.Join(seals, mouth.Faces().Flipped().Minus(shape.Air...).Minus(shape.Solids...), solids.Within(mouth))
	}
	solids = solids.Within(shape.Air...)
	physics := geom.Join(walls.Minus(shape.Solids...), solids)

	var drawn geom.Mesh
	if !shape.Undrawn {
		drawn = geom.Join(walls.Stitched(shape.Openings), solids.Drawn(), shape.Trim.Within(shape.Air...))
	}
	record := dat.Structure{Key: uint32(len(e.record.Structures)), CellBSP: bsp.Cell(shape.Hull)}
	stored := &Structure{Hull: shape.Hull, Openings: shape.Openings, environment: e.record.ID, key: uint16(record.Key)}
	record.Mesh, stored.surfaces = e.store.Encode(drawn, shape.Openings, physics)
	record.PhysicsBSP = bsp.Physics(physics, seals, limits(shape.Openings, walls))
	if !shape.Undrawn {
		record.DrawingBSP = bsp.Drawing(geom.Join(drawn, shape.Openings), 0)
	}
	for i := range shape.Openings {
		record.Portals = append(record.Portals, uint16(len(drawn)+i))
	}
	stored.polygons = record.Portals
	e.record.Structures = append(e.record.Structures, record)
	return stored
}

// limits are the planes beyond which a room leaves collision to its neighbours.
func limits(openings, walls geom.Mesh) []geom.Plane {
	var planes []geom.Plane
	for i, opening := range openings {
		plane := opening.Plane().Flipped()
		inPlane := func(f geom.Face) bool { return f.Side(plane) == geom.OnPlane }
		if slices.ContainsFunc(openings[:i], inPlane) {
			continue
		}
		if slices.ContainsFunc(walls, inPlane) {
			plane.D -= mouthDepth
		}
		planes = append(planes, plane)
	}
	return planes
}
