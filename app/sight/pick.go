package sight

import (
	"math"
	"slices"

	"portalscope/app/frame"
	"portalscope/render/vis"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/land"
)

// Hit is what lies under a point of the picture.
type Hit struct {
	Cell   world.CellID
	Object world.ObjectID // if it is one of the server's
	Record dat.ID         // the model of an object, a static or a building; the surface of a wall
}

// Pick finds the nearest drawn thing under a point of the picture that eye takes: the viewer,
// or a second camera. Where nothing is drawn it finds the room that is missing there.
func Pick(now *frame.Snapshot, eye vis.Camera, at vis.Point) (Hit, bool) {
	view := &now.View
	if view.Flood == nil {
		return Hit{}, false
	}
	// For the viewer a place shows only in its windows; a second camera sees all of what is drawn.
	shows := func(windows []vis.Window) bool {
		return len(windows) > 0 && (eye.Position != view.Camera.Position || vis.Holds(windows, at))
	}
	p := probe{eye: eye.Position, viewer: view.Camera.Position, direction: eye.Ray(at), nearest: math.MaxFloat32}
	var rooms []*land.Room
	for v := range view.Flood.Views {
		for _, visit := range v.Rooms {
			if room := view.Blocks.Room(visit.Cell); room != nil && shows(visit.Windows) {
				rooms = append(rooms, room)
				p.room(room)
			}
		}
	}
	if shows(view.Flood.Outside) {
		for _, block := range view.Blocks.All() {
			p.statics(block.Scenery)
			p.outdoors(block, rooms)
		}
	}
	for i := range view.Figures {
		if f := &view.Figures[i]; f.Model != nil && p.meets(f.Position.Cell, f.Sphere()) && Object(now, f.ID).Reason == vis.ReasonDrawn {
			p.figure(f)
		}
	}
	if block := view.Blocks.Block(view.Flood.Root.Landblock()); p.hit.Cell == 0 && block != nil {
		for i := range block.Rooms {
			if room := &block.Rooms[i]; room.State == land.RoomLoaded {
				p.room(room)
			}
		}
	}
	return p.hit, p.hit.Cell != 0
}

// probe is a ray, and the nearest thing that it has met.
type probe struct {
	eye       world.Position
	viewer    world.Position // from which levels of detail are chosen
	direction world.Vec3
	nearest   float32
	hit       Hit
}

// ray is a probe's ray in some model's space. Its direction is scaled with that space, so distances stay metres.
type ray struct{ from, along world.Vec3 }

func (p *probe) in(block world.LandblockID) ray { return ray{p.eye.In(block), p.direction} }

func (r ray) into(f world.Frame, scale world.Vec3) ray {
	shrink := world.V(1/scale.X, 1/scale.Y, 1/scale.Z)
	return ray{f.ToLocal(r.from).Mul(shrink), f.Rot.Inverse().Rotate(r.along).Mul(shrink)}
}

func uniform(scale float32) world.Vec3 { return world.V(scale, scale, scale) }

func (p *probe) offer(distance float32, hit Hit) {
	if distance > 0 && distance < p.nearest {
		p.nearest, p.hit = distance, hit
	}
}

// least keeps a model that is only particles, or a coin, large enough to click.
const least = 0.2

func (p *probe) meets(cell world.CellID, s world.Sphere) bool {
	reach := uniform(s.Radius + least)
	_, ok := p.in(cell.Landblock()).box(world.Box{Min: s.Center.Sub(reach), Max: s.Center.Add(reach)})
	return ok
}

func (p *probe) figure(f *land.Figure) {
	bounds := shownBounds(f, p.viewer)
	if bounds.Empty() {
		return
	}
	middle := bounds.Center()
	bounds = bounds.Grow(middle.Sub(uniform(least))).Grow(middle.Add(uniform(least)))
	if distance, ok := p.in(f.Position.Cell.Landblock()).into(f.Position.Frame, uniform(f.Scale)).box(bounds); ok {
		p.offer(distance, Hit{f.Position.Cell, f.ID, f.Model.ID})
	}
}

// shownBounds is the box of a figure at rest, without the parts that their levels of detail hide. It is empty if all are.
func shownBounds(f *land.Figure, viewer world.Position) world.Box {
	distance := f.Sphere().Center.Sub(viewer.In(f.Position.Cell.Landblock())).Len()
	bounds, whole := world.EmptyBox(), true
	for i := range f.Model.Parts {
		part := &f.Model.Parts[i]
		swapped := slices.ContainsFunc(f.Look.Parts, func(s land.PartSwap) bool { return s.Part == i })
		switch {
		case part.Mesh == nil:
		case !swapped && part.Shown(distance, f.Scale) == nil:
			whole = false
		default:
			ends := [2]world.Vec3{part.Mesh.Bounds.Min, part.Mesh.Bounds.Max}
			for k := 0; k < 8 && !part.Mesh.Bounds.Empty(); k++ {
				bounds = bounds.Grow(part.ToModel(world.V(ends[k&1].X, ends[k>>1&1].Y, ends[k>>2].Z)))
			}
		}
	}
	if whole {
		return f.Model.Bounds
	}
	return bounds
}

func (p *probe) room(room *land.Room) {
	r := p.in(room.ID.Landblock())
	if _, ok := r.box(room.Bounds); !ok {
		return
	}
	mesh, local := &room.Structure.Record.Mesh, r.into(room.Frame, uniform(1))
	for i := range mesh.Polygons {
		polygon, hit := &mesh.Polygons[i], Hit{Cell: room.ID}
		if surface := int(polygon.FrontSurface); surface >= 0 && surface < len(room.Surfaces) {
			hit.Record = room.Surfaces[surface]
		}
		if !slices.Contains(room.Structure.Record.Portals, uint16(i)) {
			p.offer(local.polygon(mesh, polygon), hit)
		}
	}
	p.statics(room.Statics)
}

func (p *probe) statics(statics []land.Static) {
	for i := range statics {
		if s := &statics[i]; s.Model != nil && p.meets(s.Cell, s.Sphere) {
			block := s.Cell.Landblock()
			away := s.Sphere.Center.Sub(p.viewer.In(block)).Len()
			p.offer(p.in(block).into(s.Frame, uniform(s.Scale)).model(s.Model, away, s.Scale), Hit{Cell: s.Cell, Record: s.Model.ID})
		}
	}
}

// outdoors leaves out what a shell or the terrain has within the rooms that show: the
// polygon that closes a door, and the ground over a cellar.
func (p *probe) outdoors(block *land.Block, rooms []*land.Room) {
	r := p.in(block.ID)
	offer := func(distance float32, hit Hit) {
		const beyond = 0.05
		at := r.from.Add(r.along.Scale(distance + beyond))
		if distance > 0 && !slices.ContainsFunc(rooms, func(room *land.Room) bool { return room.ID.Landblock() == block.ID && room.Contains(at) }) {
			p.offer(distance, hit)
		}
	}
	p.statics(block.Statics)
	for i := range block.Buildings {
		b := &block.Buildings[i]
		if _, ok := r.box(b.Bounds); ok && b.Model != nil {
			offer(r.into(b.Frame, uniform(1)).model(b.Model, b.Distance(p.viewer.In(block.ID)), 1), Hit{Cell: b.Cell, Record: b.Model.ID})
		}
	}
	if block.Terrain == nil || block.Dungeon {
		return
	}
	for i := range world.CellsPerSide * world.CellsPerSide {
		cx, cy := i/world.CellsPerSide, i%world.CellsPerSide
		for _, t := range block.Terrain.Triangles(cx, cy) {
			offer(r.triangle(t[0], t[1], t[2], false), Hit{Cell: block.ID.LandCell(cx, cy)})
		}
	}
}

// model, polygon and triangle return the distance at which the ray meets their front, or 0.
func (r ray) model(m *land.Model, fromViewer, scale float32) (nearest float32) {
	for _, part := range m.Parts {
		if part.Shown(fromViewer, scale) == nil {
			continue
		}
		mesh, local := &part.Mesh.Record.Mesh, r.into(part.Frame, part.Scale)
		for i := range mesh.Polygons {
			if d := local.polygon(mesh, &mesh.Polygons[i]); d > 0 && (nearest == 0 || d < nearest) {
				nearest = d
			}
		}
	}
	return nearest
}

func (r ray) polygon(mesh *dat.Mesh, p *dat.Polygon) float32 {
	corner := func(i int) world.Vec3 { return mesh.Vertices[p.Vertices[i]].Pos }
	for i := 2; i < len(p.Vertices); i++ {
		if d := r.triangle(corner(0), corner(i-1), corner(i), p.Sides == dat.SidesBoth || p.Sides == dat.SidesTwoSurfaces); d > 0 {
			return d
		}
	}
	return 0
}

// triangle is Möller and Trumbore's test, with some slack so that no ray slips between two.
func (r ray) triangle(a, b, c world.Vec3, twoSided bool) float32 {
	const slack = 1e-4
	ab, ac, toEye := b.Sub(a), c.Sub(a), r.from.Sub(a)
	across, up := r.along.Cross(ac), toEye.Cross(ab)
	facing := ab.Dot(across)
	if facing == 0 || facing < 0 && !twoSided {
		return 0
	}
	if u, v := toEye.Dot(across)/facing, r.along.Dot(up)/facing; u >= -slack && v >= -slack && u+v <= 1+slack {
		return max(ac.Dot(up)/facing, 0)
	}
	return 0
}

// box returns the distance at which the ray enters a box, which is 0 from inside it.
func (r ray) box(b world.Box) (enter float32, ok bool) {
	leave := float32(math.MaxFloat32)
	for _, axis := range [...][4]float32{
		{r.from.X, r.along.X, b.Min.X, b.Max.X}, {r.from.Y, r.along.Y, b.Min.Y, b.Max.Y}, {r.from.Z, r.along.Z, b.Min.Z, b.Max.Z},
	} {
		lo, hi := (axis[2]-axis[0])/axis[1], (axis[3]-axis[0])/axis[1]
		enter, leave = max(enter, min(lo, hi)), min(leave, max(lo, hi))
	}
	return enter, enter <= leave && !b.Empty()
}
