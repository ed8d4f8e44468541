package render

import (
	"slices"

	"portalscope/render/internal/asset"
	"portalscope/render/internal/light"
	"portalscope/render/internal/mesh"
	"portalscope/render/vis"
	"portalscope/world"
	"portalscope/world/land"
)

// site is a resident landblock as the renderer keeps it. It holds the assets that the landblock needs.
type site struct {
	block  *land.Block
	offset world.Vec3 // to viewer space, this frame
	bounds world.Box  // of all that is outdoors

	patch, oldPatch *asset.Patch // the old one is drawn until the new is ready
	shells          []thing
	outdoors        []*thing // with what reaches out of a door
	rooms           []chamber
	lights          []light.Light
	held            []*asset.Job
	awaited         []*asset.Job // those of them that were not ready when last looked at
}

// chamber is a room of a site.
type chamber struct {
	room   *land.Room
	walls  *asset.Prop // nil when it has none
	things []*thing    // with what reaches in from next door
	sunken bool        // it reaches below the terrain

	litAt     uint64 // the last frame in which its lamps could shine on a room that was drawn
	cellarAt  uint64 // the last frame in which it was drawn in a cellar pass
	figures   []*thing
	figuresAt uint64 // the frame that they were listed in
	windows   []vis.Window
	windowsAt uint64 // the pass that they were gathered for
}

// thing is a static or a figure, in the space of its landblock.
type thing struct {
	prop   *asset.Prop
	frame  world.Frame
	scale  float32
	sphere world.Sphere
	place  light.Place
	room   *land.Room // that it is in, or nil
	seed   uint64
	lively bool // it moves or emits, and may show outside its sphere

	shell  *land.Building // that it is the outside of, or nil
	figure *land.Figure   // nil for a static
	offset world.Vec3     // a figure's, to viewer space

	drawnIn, drawnAt uint64 // the last pass and frame
}

// follow makes the sites match the resident blocks. A block that is another pointer is built anew.
func (c *composer) follow(resident land.Resident) {
	blocks := resident.All()
	if !slices.EqualFunc(blocks, c.sites, func(b *land.Block, s *site) bool { return b == s.block }) {
		sites := make([]*site, len(blocks))
		for i, block := range blocks {
			if sites[i] = c.site(block.ID); sites[i] == nil || sites[i].block != block {
				sites[i] = c.newSite(block, sites[i])
			}
		}
		for _, old := range c.sites {
			if resident.Block(old.block.ID) != old.block {
				for _, job := range old.held {
					job.Release()
				}
			}
		}
		c.sites = sites
	}
	for _, s := range c.sites {
		s.offset = s.block.ID.OriginIn(c.frame.Block)
	}
}

func (c *composer) site(id world.LandblockID) *site {
	if i, found := slices.BinarySearchFunc(c.sites, id, func(s *site, id world.LandblockID) int { return int(s.block.ID) - int(id) }); found {
		return c.sites[i]
	}
	return nil
}

// lackingAround counts what a landblock needs that is not ready, whichever way the viewer may turn.
func (c *composer) lackingAround(id world.LandblockID) int {
	s := c.site(id)
	if s == nil {
		return 0
	}
	s.awaited = slices.DeleteFunc(s.awaited, (*asset.Job).Done)
	if s.patch != nil && !s.block.Dungeon && !c.store.Ground().Done() {
		return len(s.awaited) + 1
	}
	return len(s.awaited)
}

func (s *site) chamber(cell world.CellID) *chamber {
	if s == nil || s.block.Room(cell) == nil {
		return nil
	}
	return &s.rooms[cell.RoomIndex()]
}

func (c *composer) newSite(block *land.Block, old *site) *site {
	s := &site{block: block, bounds: world.EmptyBox(), rooms: make([]chamber, len(block.Rooms))}
	eye := c.frame.Eye.Sub(block.ID.OriginIn(c.frame.Block))
	awaited := map[*asset.Job]bool{}
	hold := func(job *asset.Job, at world.Vec3) {
		job.Hold(at.Sub(eye).Len())
		s.held = append(s.held, job)
		if !job.Done() && !awaited[job] {
			s.awaited, awaited[job] = append(s.awaited, job), true
		}
	}
	if block.Terrain != nil {
		s.patch, s.bounds = c.store.Patch(block.Terrain), block.Terrain.Bounds
		hold(&s.patch.Job, s.bounds.Center())
		if s.oldPatch = old.drawablePatch(); s.oldPatch != nil {
			hold(&s.oldPatch.Job, eye)
		}
	}
	for i := range block.Buildings {
		b := &block.Buildings[i]
		shell := thing{prop: c.store.Model(b.Model, mesh.Walls), frame: b.Frame, scale: 1, sphere: b.Bounds.Sphere(), place: light.Outdoors, shell: b}
		s.shells = append(s.shells, shell)
		s.enclose(shell.sphere)
		hold(&shell.prop.Job, b.Frame.Origin)
	}
	add := func(statics []land.Static, place light.Place) {
		things := make([]thing, len(statics))
		for i := range statics {
			from := &statics[i]
			things[i] = thing{
				prop: c.store.Model(from.Model, mesh.Object), frame: from.Frame, scale: from.Scale, sphere: from.Sphere,
				place: place, room: block.Room(from.Cell), lively: lively(from.Model), seed: uint64(from.Cell)<<16 + uint64(i),
			}
			c.list(s, &things[i], from)
			hold(&things[i].prop.Job, from.Frame.Origin)
		}
	}
	add(block.Statics, light.Outdoors)
	add(block.Scenery, light.Outdoors)
	for i := range block.Rooms {
		room := &block.Rooms[i]
		s.rooms[i].room = room
		if room.HasMesh {
			s.rooms[i].walls, s.rooms[i].sunken = c.store.Room(room), !block.Dungeon && sunken(room, block.Terrain)
			hold(&s.rooms[i].walls.Job, room.Frame.Origin)
		}
		add(room.Statics, light.Indoors)
	}
	return s
}

func lively(m *land.Model) bool {
	return m.Animation != nil || m.Setup != nil && (m.Setup.DefaultScript != 0 || m.Setup.DefaultMotionTable != 0)
}

// list puts a static in every cell that it reaches, and takes in its lights.
func (c *composer) list(s *site, t *thing, from *land.Static) {
	rooms, outdoors := c.reach(s.block, from.Cell, t.sphere)
	for _, room := range rooms {
		s.chamber(room.ID).things = append(s.chamber(room.ID).things, t)
	}
	if outdoors {
		s.outdoors = append(s.outdoors, t)
		s.enclose(t.sphere)
	}
	for i := range from.Model.Lights {
		if l, ok := light.Of(&from.Model.Lights[i], t.frame, t.scale, from.Cell); ok {
			s.lights = append(s.lights, l)
		}
	}
}

func (s *site) drawablePatch() *asset.Patch {
	switch {
	case s == nil || s.patch == nil:
		return nil
	case s.patch.Done():
		return s.patch
	}
	return s.oldPatch
}

func (s *site) enclose(sphere world.Sphere) {
	box := cube(sphere)
	s.bounds = s.bounds.Grow(box.Min).Grow(box.Max)
}

func cube(s world.Sphere) world.Box {
	half := world.V(s.Radius, s.Radius, s.Radius)
	return world.Box{Min: s.Center.Sub(half), Max: s.Center.Add(half)}
}

func moved(b world.Box, by world.Vec3) world.Box {
	return world.Box{Min: b.Min.Add(by), Max: b.Max.Add(by)}
}

// sunken errs toward yes: it takes the highest corner of every land cell under the room.
func sunken(room *land.Room, terrain *land.Terrain) bool {
	if terrain == nil {
		return false
	}
	corner := func(v float32, up int) int { return min(max(int(v/world.CellSize)+up, 0), world.CellsPerSide) }
	const slack = 0.005 // metres; terrain is drawn twice this low
	for x := corner(room.Bounds.Min.X, 0); x <= corner(room.Bounds.Max.X, 1); x++ {
		for y := corner(room.Bounds.Min.Y, 0); y <= corner(room.Bounds.Max.Y, 1); y++ {
			if terrain.Vertex(x, y).Z > room.Bounds.Min.Z+slack {
				return true
			}
		}
	}
	return false
}

// reach finds the cells that a sphere extends into. The slice is scratch space.
func (c *composer) reach(block *land.Block, cell world.CellID, sphere world.Sphere) (rooms []*land.Room, outdoors bool) {
	c.reached, outdoors = vis.Reach(c.reached, block, cell, sphere)
	return c.reached, outdoors
}
