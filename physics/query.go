package physics

import (
	"portalscope/world"
	"portalscope/world/kit/slice"
)

// Loaded reports whether bodies can be in a cell: a land cell with terrain, or a room with a structure.
func (s *Scene) Loaded(id world.CellID) bool { return s.grid.cell(id) != nil }

// Holds reports whether the body's cell is loaded and holds its Center, to within a millimetre.
func (s *Scene) Holds(b *Body) bool {
	const slack = 0.001
	c, center := s.grid.cell(b.Position.Cell), b.Center()
	switch {
	case c == nil || !center.Finite():
		return false
	case c.room != nil:
		center = c.room.in(center)
		for _, plane := range c.room.hull {
			if plane.Distance(center) < -slack {
				return false
			}
		}
		return true
	}
	cx, cy := c.id.LandXY()
	const half = world.CellSize / 2
	return abs(center.X-float32(cx*world.CellSize+half)) <= half+slack && abs(center.Y-float32(cy*world.CellSize+half)) <= half+slack
}

// Locate returns the loaded cell that holds a point of the claim's landblock. It believes the
// claim where it can, then tries what the claimed room sees, then the landblock's other rooms.
func (s *Scene) Locate(claim world.CellID, p world.Vec3) (world.CellID, bool) {
	if c, err := s.locate(claim, p); err == nil && p.Finite() {
		return c.id, true
	}
	return 0, false
}

func (s *Scene) locate(claim world.CellID, p vec) (*cell, error) {
	c, err := s.resolve(claim, p)
	if b := s.grid.block(claim.Landblock()); b != nil && claim.Indoors() && (c == nil || c.room == nil) {
		if r := b.roomAt(p); r != nil {
			return &r.cell, nil
		}
	}
	return c, err
}

// Ground returns the height of the terrain at a point, which is measured in a landblock
// and may lie in another, and how far a body sinks below it there for water.
func (s *Scene) Ground(base world.LandblockID, p world.Vec3) (height, water float32, ok bool) {
	id, onGrid := base.OutdoorCellAt(p)
	c := s.grid.cell(id)
	if !onGrid || c == nil {
		return 0, 0, false
	}
	p = p.Sub(id.Landblock().OriginIn(base))
	return c.terrain.HeightAt(p.X, p.Y), c.terrain.WaterDepthAt(p.X, p.Y), true
}

// Floor is a surface straight below a point.
type Floor struct {
	Height float32
	Normal world.Vec3
}

// Floor returns the highest upward surface of a cell that is not above a point: its terrain
// less the depth of water, or a polygon of its room, buildings or solid objects.
func (s *Scene) Floor(id world.CellID, p world.Vec3) (floor Floor, found bool) {
	c := s.grid.cell(id)
	if c == nil || !p.Finite() {
		return Floor{}, false
	}
	offer := func(height float32, normal vec) {
		if height <= p.Z+epsilon && (!found || height > floor.Height) {
			floor, found = Floor{height, normal}, true
		}
	}
	offerPart := func(part *part, shift vec) {
		local, up := part.in(p.Sub(shift)), part.up()
		for i := range part.tree.polygons {
			if face := &part.tree.polygons[i]; face.plane.N.Dot(up) > landingZ {
				if foot := face.below(local, up); face.crossed(foot, epsilon) == nil {
					offer(part.out(foot).Z, part.turnOut(face.plane.N))
				}
			}
		}
	}
	if c.room == nil {
		normal := c.terrain.NormalAt(p.X, p.Y)
		offer(c.terrain.HeightAt(p.X, p.Y)-c.terrain.WaterDepthAt(p.X, p.Y)/normal.Z, normal)
	} else if c.room.tree != nil {
		offerPart(&c.room.part, vec{})
	}
	s.eachObstacle(c, func(o *obstacle, _ bool) {
		for i := 0; i < len(o.parts) && !o.absent() && o.state&Ethereal == 0; i++ {
			offerPart(&o.parts[i], o.block.OriginIn(id.Landblock()))
		}
	})
	return floor, found
}

// around lists the cells that a sphere reaches from a cell. The list lasts until the next one.
func (s *Scene) around(id world.CellID, sphere world.Sphere) []listing {
	s.lister.reset(&s.grid, id.Landblock())
	if !sphere.Center.Finite() || !(sphere.Radius >= 0 && sphere.Radius <= maxSweep) {
		return nil
	}
	return s.lister.list(id, sphere.Center, []volume{{center: sphere.Center, radius: sphere.Radius}})
}

// InWall reports whether a sphere, measured in a cell's landblock, cuts or is buried in a room's
// walls, a building or a static. Terrain and server objects do not count. A body at rest
// touches its floor, so test one with a radius a little less than its own.
func (s *Scene) InWall(id world.CellID, sphere world.Sphere) bool {
	l, found := &s.lister, false
	for _, listed := range s.around(id, sphere) {
		c := listed.cell
		if c == nil {
			continue
		}
		if c.room != nil && c.room.obstructs(sphere.Center.Sub(l.shift(c.id.Landblock())), sphere.Radius, c.id == id) {
			return true
		}
		s.eachObstacle(c, func(o *obstacle, shell bool) {
			found = found || o.id == 0 && o.overlaps(sphere.Center.Sub(l.shift(o.block)), sphere.Radius, !shell || !l.interior)
		})
	}
	return found
}

// Overlaps reports whether a body shares space with a server object, ethereal or not.
// A door should stay ethereal until this is false.
func (s *Scene) Overlaps(b *Body, id world.ObjectID) bool {
	o := s.objects[id]
	if o == nil {
		return false
	}
	frame := world.Frame{Origin: b.Position.In(o.block), Rot: b.Position.Rot}
	for _, sphere := range b.Shape.Spheres {
		if sphere.Radius > 0 && o.overlaps(frame.ToOuter(sphere.Center), sphere.Radius, true) {
			return true
		}
	}
	return false
}

// BodyCells returns the cells that a body touches. Land cells among them may not be loaded.
func (s *Scene) BodyCells(b *Body) []world.CellID {
	if b.check(vec{}) != nil {
		return nil
	}
	s.volumes = s.volumes[:0]
	for _, sphere := range b.Shape.Spheres {
		if sphere.Radius > 0 {
			s.volumes = append(s.volumes, volume{center: b.Position.ToOuter(sphere.Center), radius: sphere.Radius})
		}
	}
	s.lister.reset(&s.grid, b.Position.Cell.Landblock())
	return slice.Map(s.lister.list(b.Position.Cell, b.Position.Origin, s.volumes), func(listed listing) world.CellID { return listed.at })
}
