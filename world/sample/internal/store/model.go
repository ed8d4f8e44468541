package store

import (
	"math"

	"portalscope/world/dat"
	"portalscope/world/sample/internal/bsp"
	"portalscope/world/sample/internal/geom"
)

// Shape describes a GfxObj.
type Shape struct {
	Drawn    geom.Mesh
	Openings geom.Mesh // a building's doors and windows, facing out
	Solid    geom.Mesh // what is collided with
	Seals    geom.Mesh // closes the holes in Solid

	// From Near metres on, if that is set, Far is drawn instead; an empty one draws nothing.
	Near   float32
	Far    geom.Mesh
	Sprite bool // turns to face the viewer
}

// horizon is the distance at which a distant mesh is dropped too.
const horizon = 1200

// Shape stores a GfxObj.
func (s *Store) Shape(shape Shape) *dat.GfxObj {
	obj := &dat.GfxObj{ID: s.NewID(GfxObj), SortCenter: shape.Drawn.Sphere().Center}
	obj.Mesh, obj.Surfaces = s.Encode(shape.Drawn, shape.Openings, shape.Solid)
	obj.DrawingBSP = bsp.Drawing(geom.Join(shape.Drawn, shape.Openings), len(shape.Openings))
	if len(shape.Solid) > 0 {
		obj.PhysicsBSP = bsp.Physics(shape.Solid, shape.Seals, nil)
	}
	if shape.Near > 0 {
		obj.Degrade = s.degrade(obj.ID, shape)
	}
	s.Add(obj)
	return obj
}

// Mesh stores a GfxObj that is only drawn.
func (s *Store) Mesh(drawn ...geom.Mesh) dat.ID { return s.Shape(Shape{Drawn: geom.Join(drawn...)}).ID }

func (s *Store) degrade(nearest dat.ID, shape Shape) dat.ID {
	mode := dat.BillboardNone
	if shape.Sprite {
		mode = dat.BillboardFull
	}
	level := func(id dat.ID, ideal float32) dat.DegradeLevel {
		return dat.DegradeLevel{GfxObj: id, Mode: mode, MinDist: ideal / 2, IdealDist: ideal, MaxDist: ideal * 2}
	}
	info := &dat.DegradeInfo{ID: s.NewID(DegradeInfo), Levels: []dat.DegradeLevel{level(nearest, shape.Near)}}
	if len(shape.Far) > 0 {
		info.Levels = append(info.Levels, level(s.Mesh(shape.Far), horizon))
	}
	const never = math.MaxFloat32
	info.Levels = append(info.Levels, dat.DegradeLevel{Mode: dat.BillboardNone, MinDist: never, IdealDist: never, MaxDist: never})
	s.Add(info)
	return info.ID
}

// Part is one mesh of a Setup, at rest.
type Part struct {
	Shape
	Frame geom.Frame
}

// Whole is the only part of a model.
func Whole(shape Shape) Part { return Part{shape, geom.At(0, 0, 0)} }

// Assemble stores the parts and a Setup of them. It fills in what the parts
// decide, and the id, unless setup has them already.
func (s *Store) Assemble(setup dat.Setup, parts ...Part) *dat.Setup {
	var rest dat.Pose
	var all geom.Mesh
	for _, p := range parts {
		setup.Parts = append(setup.Parts, s.Shape(p.Shape).ID)
		rest.Parts = append(rest.Parts, p.Frame.Stored())
		all = append(all, p.Drawn.Placed(p.Frame)...)
		if len(p.Solid) > 0 {
			setup.Flags |= dat.SetupHasPhysicsBSP
		}
	}
	setup.Placements = []dat.Placement{{Key: dat.PlacementDefault, Pose: rest}, {Key: dat.PlacementResting, Pose: rest}}
	setup.SortingSphere, setup.SelectionSphere = all.Sphere(), all.Sphere()
	if lo, hi := all.Bounds(); setup.Height == 0 {
		setup.Height, setup.Radius = geom.Round(hi[2]), geom.Round(max(hi[0], hi[1], -lo[0], -lo[1]))
	}
	if setup.ID == 0 {
		setup.ID = s.NewID(Setup)
	}
	s.Add(&setup)
	return &setup
}
