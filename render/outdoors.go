package render

import (
	"cmp"
	"slices"

	"portalscope/render/internal/asset"
	"portalscope/render/internal/gpu"
	"portalscope/render/internal/light"
	"portalscope/render/vis"
	"portalscope/world"
	"portalscope/world/land"
)

// nearGround is how far around the eye lamps light the terrain, and it has grain, in metres.
const nearGround = 60

type nearPatch struct {
	patch    *asset.Patch
	distance float32
}

func (c *composer) drawOutdoors(flood *vis.Result) {
	out := &c.frame.Outdoors
	out.Shown, out.Masked = true, c.view != observed && len(flood.Inside.Rooms) > 0
	c.look(flood.Outside)
	if out.Lo, out.Hi = vis.Bounds(flood.Outside...); c.view != exact {
		out.Lo, out.Hi = vis.Bounds(wholeScreen...)
	}
	out.Exits.From = len(c.frame.Flats)
	for _, exit := range flood.Inside.Exits {
		c.addRoomPortal(exit.Room, exit.Portal)
	}
	out.Exits.To = len(c.frame.Flats)

	c.drawSky()
	c.drawLand()
	for _, t := range c.street {
		c.drawThing(t, t.offset)
	}
	// Rooms above the ground need no pass of their own: their shell hides all but what its openings show.
	if c.view != observed {
		c.markCellars(flood.LookIns)
	}
	for i := range flood.LookIns {
		c.addRooms(flood.LookIns[i].Rooms, false)
	}
	c.drawRooms()
	c.flush(&out.Things)

	// Look-ins come sorted by their building's distance.
	for views := flood.LookIns; len(views) > 0; {
		first, n := &views[0].Opening, 1
		for n < len(views) && views[n].Opening.Building == first.Building && views[n].Opening.Room.Landblock() == first.Room.Landblock() {
			n++
		}
		c.drawCellar(views[:n])
		views = views[n:]
	}
}

func (c *composer) chamber(cell world.CellID) *chamber { return c.site(cell.Landblock()).chamber(cell) }

func (c *composer) inCellar(cell world.CellID) bool {
	room := c.chamber(cell)
	return room != nil && room.cellarAt == c.number
}

// markCellars finds the rooms that terrain would cover, and all that is seen through them.
func (c *composer) markCellars(views []vis.View) {
	for changed := true; changed; {
		changed = false
		mark := func(room *chamber) {
			if room != nil && room.cellarAt != c.number {
				room.cellarAt, changed = c.number, true
			}
		}
		for i := range views {
			for k := range views[i].Rooms {
				visit := &views[i].Rooms[k]
				room := c.chamber(visit.Cell)
				if room == nil || !room.sunken && room.cellarAt != c.number {
					continue
				}
				mark(room)
				for _, test := range visit.Tests {
					if test.Verdict == vis.Passed {
						mark(c.chamber(test.To))
					}
				}
			}
		}
	}
}

// drawCellar gives one building's marked rooms, if it has any, a pass that shows through the ways into them.
func (c *composer) drawCellar(views []vis.View) {
	for i := range views {
		c.addRooms(views[i].Rooms, true)
	}
	if len(c.visible) == 0 {
		return
	}
	out := &c.frame.Outdoors
	out.Cellars = slices.Grow(out.Cellars, 1)[:len(out.Cellars)+1]
	cellar := &out.Cellars[len(out.Cellars)-1]
	cellar.Openings.From = len(c.frame.Flats)
	for i := range views {
		if c.inCellar(views[i].Opening.Room) {
			c.addBuildingPortal(&views[i].Opening)
		}
		for _, visit := range views[i].Rooms {
			for _, test := range visit.Tests {
				if test.Verdict == vis.Passed && c.inCellar(test.To) && !c.inCellar(test.From) {
					c.addRoomPortal(test.From, test.Portal)
				}
			}
		}
	}
	cellar.Openings.To = len(c.frame.Flats)
	c.drawRooms()
	c.flush(&cellar.Rooms)
}

func (c *composer) addRoomPortal(cell world.CellID, portal int) {
	if room := c.scene.Resident.Room(cell); room != nil && portal < len(room.Portals) {
		c.addOpening(cell.Landblock(), &room.Portals[portal].Face)
	}
}

func (c *composer) addBuildingPortal(o *vis.Opening) {
	block := c.scene.Resident.Block(o.Room.Landblock())
	if o.Building >= len(block.Buildings) || o.Portal >= len(block.Buildings[o.Building].Portals) {
		return
	}
	faces := block.Buildings[o.Building].Portals[o.Portal].Faces
	for i := range faces {
		c.addOpening(block.ID, &faces[i])
	}
}

// addOpening appends the triangles of a face that is looked through from its front.
func (c *composer) addOpening(block world.LandblockID, face *land.Face) {
	const clearance = 0.002 // metres; less than terrain is drawn below a floor
	eye := c.frame.Eye.Sub(block.OriginIn(c.frame.Block))
	// One that the eye is in would be seen edge on and cover nothing, so it is moved back.
	distance := face.Plane.Distance(eye)
	back := face.Plane.N.Scale(min(distance-clearance, 0))
	// It then recedes along the lines of sight, so that a pane or a door in its plane stays.
	recede := 1 + clearance/max(distance, clearance)
	for i := 2; i < len(face.Corners); i++ {
		for _, p := range [...]world.Vec3{face.Corners[0], face.Corners[i-1], face.Corners[i]} {
			c.frame.Flats = append(c.frame.Flats, gpu.FlatVertex{Pos: p.Sub(eye).Add(back).Scale(recede)})
		}
	}
}

func (c *composer) drawLand() {
	out := &c.frame.Outdoors
	out.Ground, c.terrain = c.store.Ground(), c.terrain[:0]
	for _, s := range c.sites {
		if s.bounds.Empty() || !c.frustum.Box(moved(s.bounds, s.offset)) {
			continue
		}
		if s.patch != nil {
			distance := s.block.Terrain.Bounds.Distance(c.frame.Eye.Sub(s.offset))
			s.patch.Ready(distance)
			if patch := s.drawablePatch(); out.Ground.Ready(0) && patch != nil {
				c.terrain = append(c.terrain, nearPatch{patch, distance})
			}
		}
		for i := range s.shells {
			c.drawThing(&s.shells[i], s.offset)
		}
		for _, t := range s.outdoors {
			c.drawThing(t, s.offset)
		}
	}
	slices.SortStableFunc(c.terrain, func(a, b nearPatch) int { return cmp.Compare(a.distance, b.distance) })
	out.Lights, out.Near = c.lights.Reaching(cube(world.Sphere{Center: c.frame.Eye, Radius: nearGround}), light.Outdoors, nil), 0
	for _, t := range c.terrain {
		out.Terrain = append(out.Terrain, t.patch)
		if t.distance < nearGround && (out.Lights != 0 || c.frame.Grain != nil) {
			out.Near++
		}
	}
}
