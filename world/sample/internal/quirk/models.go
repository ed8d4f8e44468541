package quirk

import (
	"math"
	"slices"

	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/kit/slice"
	"portalscope/world/sample/internal/geom"
	"portalscope/world/sample/internal/store"
)

const (
	anchorMesh, coneMesh, coneSetup dat.ID = 0x010001EC, 0x010028CA, 0x02000C39
	brokenSetup, lostMesh           dat.ID = 0x02001C4F, 0x01004E29
	manSetup, womanSetup            dat.ID = 0x02000001, 0x0200004E
	humanMotion                     dat.ID = 0x09000001
)

func level(mesh dat.ID, mode dat.Billboard, maxDist float32) dat.DegradeLevel {
	return dat.DegradeLevel{GfxObj: mesh, Mode: mode, MinDist: maxDist / 4, IdealDist: maxDist / 2, MaxDist: maxDist}
}

// degrade gives a mesh levels of detail, and the empty one in which every table ends.
func (w *World) degrade(g *dat.GfxObj, levels ...dat.DegradeLevel) {
	const never = math.MaxFloat32
	g.Degrade = w.Store.NewID(store.DegradeInfo)
	end := dat.DegradeLevel{Mode: dat.BillboardNone, MinDist: never, IdealDist: never, MaxDist: never}
	w.Store.Add(&dat.DegradeInfo{ID: g.Degrade, Levels: append(levels, end)})
}

// assemble stores a Setup of meshes that all lie at its origin.
func (w *World) assemble(setup dat.Setup, parts ...dat.ID) *dat.Setup {
	if setup.ID == 0 {
		setup.ID = w.Store.NewID(store.Setup)
	}
	setup.Parts, setup.Placements = parts, restingAtOrigin(len(parts))
	setup.SortingSphere, setup.Height, setup.Radius = world.Sphere{Center: world.V(0, 0, 1), Radius: 1.5}, 2, 0.5
	w.Store.Add(&setup)
	return &setup
}

func restingAtOrigin(parts int) []dat.Placement {
	return []dat.Placement{{Pose: dat.Pose{Parts: slices.Repeat([]world.Frame{world.At(world.Vec3{})}, parts)}}}
}

// markers are the world builders' own, which no player ever sees.
func (w *World) markers() {
	red := w.Store.Colour(0xFF0000)
	for _, g := range []*dat.GfxObj{w.numbered(anchorMesh, card(red, 0.05)), w.numbered(coneMesh, geom.Lathe(red, 8, geom.Ring{0.8, 0}, geom.Ring{0, 2}))} {
		w.degrade(g, level(g.ID, dat.BillboardNone, 0))
	}
	w.assemble(dat.Setup{ID: coneSetup}, coneMesh)
}

// coarsenShells gives every building the levels of one of the game's houses: a closed box, and then a card.
func (w *World) coarsenShells() {
	for _, shell := range w.shells() {
		box := world.EmptyBox()
		for _, v := range shell.Vertices {
			box = box.Grow(v.Pos)
		}
		size, walling := box.Max.Sub(box.Min), geom.Material{Surface: shell.Surfaces[0], Tile: 4}
		coarse := w.Store.Mesh(geom.Box(walling, float64(size.X), float64(size.Y), float64(size.Z)))
		far := w.Store.Mesh(card(walling, float64(size.Z)))
		w.degrade(shell, level(shell.ID, dat.BillboardNone, 48), level(coarse, dat.BillboardNone, 64), level(far, dat.BillboardAboutZ, 390))
	}
}

// oddModels returns one model of each odd kind, to be put on show.
func (w *World) oddModels() []dat.ID {
	m, s := w.Materials, w.Store
	pillar := s.Mesh(geom.Drum(m.Dressed, 12, 0.4, 1.5))
	w.assemble(dat.Setup{ID: brokenSetup}, pillar, 0, lostMesh)
	w.assemble(dat.Setup{ID: brokenSetup + 1}, 0, pillar, lostMesh)
	stretched := w.assemble(dat.Setup{Scales: []world.Vec3{world.V(0.6, 0.5, 2)}}, pillar)

	spin := w.spin(s.NewID(store.Animation), 60, geom.Up)
	vane := w.assemble(dat.Setup{DefaultAnimation: spin}, s.Mesh(card(m.Banner[0], 1.5).BothSides()))

	roller := s.Shape(store.Shape{Drawn: card(m.Clock, 1.5)})
	w.degrade(roller, level(roller.ID, dat.BillboardAboutY, 40))
	torch := w.gfxObj(w.setup(w.Props.Torch).Parts[0])
	flame := s.Mesh(card(m.Flame, 0.9))
	w.degrade(torch, level(torch.ID, dat.BillboardNone, 9), level(torch.ID, dat.BillboardNone, 15), level(flame, dat.BillboardAboutZ, 40))
	return []dat.ID{brokenSetup, stretched.ID, vane.ID, roller.ID, w.oddPolygons(), w.Props.Torch}
}

// spin stores an animation in which one part turns once about an axis.
func (w *World) spin(id dat.ID, frames int, axis vec) dat.ID {
	animation := &dat.Animation{ID: id}
	for i := range frames {
		frame := geom.Frame{Rot: geom.Turn(axis, 360*float64(i)/float64(frames))}
		animation.Frames = append(animation.Frames, dat.Pose{Parts: []world.Frame{frame.Stored()}})
	}
	w.Store.Add(animation)
	return id
}

// oddPolygons is a stack of cards, each of which is odd in its own way.
func (w *World) oddPolygons() dat.ID {
	const doubled, backed, bare, unlit, crowded, astray, cards = 0, 1, 2, 3, 4, 5, 6
	var stack geom.Mesh
	for i := range cards {
		material := w.Materials.Tiles
		if i == bare {
			material = w.Store.Colour(0x3070C0)
		}
		stack = append(stack, card(material, 0.5).Moved(0, 0, float64(0.55*float64(i)))...)
	}
	g := w.Store.Shape(store.Shape{Drawn: append(stack, geom.Disc(w.Materials.Boards, 12, 0.6, 0.05))})
	p := g.Polygons
	p[doubled].Sides = dat.SidesBoth
	p[backed].Sides, p[backed].BackSurface, p[backed].BackUVs = dat.SidesTwoSurfaces, p[cards].FrontSurface, p[backed].FrontUVs
	p[bare].Stippling, p[bare].FrontUVs = dat.NoFrontUVs, nil
	for k := range 4 {
		g.Vertices[p[bare].Vertices[k]].UVs = nil
		g.Vertices[p[unlit].Vertices[k]].Normal = world.Vec3{}
	}
	corner := &g.Vertices[p[crowded].Vertices[0]]
	corner.UVs, p[crowded].FrontUVs[0] = slices.Repeat(corner.UVs[:1], 57), 56
	p[astray].FrontUVs[0] = 200
	return g.ID
}

// unevenSetups takes the resting pose from half of them, and gives each light the game's strength and a cone that was never written.
func (w *World) unevenSetups() {
	for _, setup := range all[*dat.Setup](w) {
		if setup.ID%2 == 0 {
			setup.Placements = slices.DeleteFunc(setup.Placements, func(p dat.Placement) bool { return p.Key == dat.PlacementResting })
		}
		for i := range setup.Lights {
			l := &setup.Lights[i]
			l.Intensity, l.Falloff, l.ConeAngle = min(max(8*l.Intensity, 20), 100), min(l.Falloff, 15), junk
		}
	}
}

// people get 17 more parts, all hidden, and a head whose nearest level is finer than itself.
func (w *World) people() {
	const parts, head = 34, 16
	pad := func(pose *dat.Pose) {
		pose.Parts = slices.Concat(pose.Parts, restingAtOrigin(max(parts-len(pose.Parts), 0))[0].Parts)
	}
	for _, setup := range []*dat.Setup{w.setup(manSetup), w.setup(womanSetup)} {
		for len(setup.Parts) < parts {
			setup.Parts, setup.Parents = append(setup.Parts, anchorMesh), append(setup.Parents, 0)
		}
		for i := range setup.Placements {
			pad(&setup.Placements[i].Pose)
		}
		own := w.gfxObj(setup.Parts[head])
		w.degrade(own, level(w.triangulated(own), dat.BillboardNone, 10), level(own.ID, dat.BillboardNone, 200))
	}
	table := find(w, func(t *dat.MotionTable) bool { return t.ID == humanMotion })
	motions := slices.Concat(table.Cycles, table.Modifiers, slices.Concat(slice.Map(table.Links, func(l dat.MotionLinks) []dat.Motion { return l.To })...))
	for _, animation := range all[*dat.Animation](w) {
		played := slices.ContainsFunc(motions, func(m dat.Motion) bool {
			return slices.ContainsFunc(m.Clips, func(c dat.Clip) bool { return c.Animation == animation.ID })
		})
		for i := 0; played && i < len(animation.Frames); i++ {
			pad(&animation.Frames[i])
		}
	}
}

// triangulated stores a copy of a mesh with more polygons.
func (w *World) triangulated(g *dat.GfxObj) dat.ID {
	fine := *g
	fine.ID, fine.Polygons, fine.DrawingBSP = w.Store.NewID(store.GfxObj), nil, dat.BSP{{Sphere: g.DrawingBSP[0].Sphere}}
	for _, p := range g.Polygons {
		for i := 2; i < len(p.Vertices); i++ {
			t := p
			t.Vertices, t.FrontUVs = []uint16{p.Vertices[0], p.Vertices[i-1], p.Vertices[i]}, []uint8{p.FrontUVs[0], p.FrontUVs[i-1], p.FrontUVs[i]}
			fine.DrawingBSP[0].Polygons = append(fine.DrawingBSP[0].Polygons, uint16(len(fine.Polygons)))
			fine.Polygons = append(fine.Polygons, t)
		}
	}
	w.Store.Add(&fine)
	return fine.ID
}
