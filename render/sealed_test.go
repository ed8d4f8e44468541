package render

import (
	"image"
	"image/color"
	"image/draw"
	"math/rand/v2"
	"slices"
	"testing"

	"portalscope/render/vis"
	"portalscope/world"
	"portalscope/world/land"
	"portalscope/world/sample/sampletest"
)

// Places of the sample world.
const (
	island  world.LandblockID = 0xA9B4
	dungeon world.LandblockID = 0x0125
)

func count(img *image.RGBA, c color.NRGBA) (n int) {
	for i := 0; i < len(img.Pix); i += 4 {
		if [3]byte(img.Pix[i:]) == [3]byte{c.R, c.G, c.B} {
			n++
		}
	}
	return n
}

// repaint draws the last frame again, as the caller has altered it.
func (r *rig) repaint() *image.RGBA {
	r.device.Draw(&r.composer.frame)
	return r.Image()
}

func (r *rig) small() {
	r.scene.Camera.Width, r.scene.Camera.Height, r.options.Clear = 160, 90, magenta
}

// seesUndrawn reports whether the flood reached a room that is a hole on purpose.
func (r *rig) seesUndrawn() bool {
	return slices.ContainsFunc(r.scene.Flood.Inside.Rooms, func(v vis.Visit) bool { return !r.scene.Resident.Room(v.Cell).HasMesh })
}

// checkSealed looks round from seeded points of the rooms, and returns how many views it checked.
func (r *rig) checkSealed(rooms []land.Room, views int) (checked int) {
	r.small()
	dice := rand.New(rand.NewPCG(7, 7))
	for range views {
		room := &rooms[dice.IntN(len(rooms))]
		size := room.Bounds.Max.Sub(room.Bounds.Min)
		eye := room.Bounds.Center().Add(size.Mul(world.V(dice.Float32()-0.5, dice.Float32()-0.5, dice.Float32()-0.5)).Scale(0.3))
		r.stand(room.ID.Landblock(), eye, toward(360*dice.Float64(), 80*dice.Float64()-40))
		if r.scene.Camera.Cell != room.ID || r.seesUndrawn() || !inTheOpen(room, eye) {
			continue
		}
		if img, _ := r.shoot(); count(img, magenta) > 0 {
			r.Errorf("%d pixels of void from %v", count(img, magenta), r.scene.Camera.Position)
		}
		checked++
	}
	return checked
}

// inTheOpen reports whether a point is clear of a room's pillars, ramps and ledges, by the
// rule that every way out from it first meets the front of a polygon, and not too soon.
func inTheOpen(room *land.Room, p world.Vec3) bool {
	p = room.Frame.ToLocal(p)
	shape := &room.Structure.Record.Mesh
	for _, way := range []world.Vec3{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}, {Z: 1}, {Z: -1}} {
		nearest, front := float32(1e9), true
		for _, polygon := range shape.Polygons {
			at := func(i int) world.Vec3 { return shape.Vertices[polygon.Vertices[i%len(polygon.Vertices)]].Pos }
			if len(polygon.FrontUVs) < 3 {
				continue
			}
			normal := at(1).Sub(at(0)).Cross(at(2).Sub(at(0)))
			t := at(0).Sub(p).Dot(normal) / way.Dot(normal)
			inside := t > 0 && t < nearest
			for i := range polygon.Vertices {
				inside = inside && at(i+1).Sub(at(i)).Cross(p.Add(way.Scale(t)).Sub(at(i))).Dot(normal) >= 0
			}
			if inside {
				nearest, front = t, way.Dot(normal) < 0
			}
		}
		if !front || nearest < 0.3 {
			return false
		}
	}
	return true
}

func TestSealedRoomsShowNoVoid(t *testing.T) {
	r := sampleRig(t)
	r.load(dungeon, 0, 0)
	if checked := r.checkSealed(r.scene.Resident.Block(dungeon).Rooms, 150); checked < 100 {
		t.Errorf("only %d views were checked", checked)
	}
	// The check can fail: the undrawn room is a hole.
	r.stand(dungeon, world.V(0, -100, -4), toward(180, 0))
	if img, _ := r.shoot(); count(img, magenta) == 0 {
		t.Error("the undrawn room shows no void")
	}
}

func TestRoomsAKilometreFromTheirLandblockAreDrawn(t *testing.T) {
	r := sampleRig(t)
	end := sampletest.Place(t, "Long Deep, far end")
	r.load(end.Cell.Landblock(), 0, 0)
	far := slices.DeleteFunc(slices.Clone(r.scene.Resident.All()[0].Rooms), func(room land.Room) bool { return room.Bounds.Center().Len() < 1000 })
	if checked := r.checkSealed(far, 40); checked < 25 {
		t.Errorf("only %d views were checked", checked)
	}
}

// The walk goes through each portal's very plane, facing both ways.
func TestWalkingDownToTheCellarShowsNoVoid(t *testing.T) {
	r := sampleRig(t)
	r.load(island, 0, 1)
	r.small()
	block := r.scene.Resident.Block(island)
	path := []world.Vec3{{X: 71.9, Y: 32, Z: 95.5}}
	room := block.Room(0xA9B40107) // the tavern's doorway, whose exit leads to cell 0
	for _, to := range []world.CellID{0, 0xA9B40100, 0xA9B40102, 0xA9B40101, 0xA9B40106, 0xA9B40105} {
		portal := room.Portals[slices.IndexFunc(room.Portals, func(p land.Portal) bool { return p.To == to })]
		if to != 0 {
			path = append(path, room.Bounds.Center())
			room = block.Room(to)
		}
		path = append(path, portal.Center())
	}
	path = append(path, world.V(66.5, 38, 92.6))

	cells := map[world.CellID]bool{}
	for i := range len(path) - 1 {
		for _, part := range []float32{0, 0.002, 0.05, 0.5, 0.95, 0.998} {
			eye, heading := path[i].Lerp(path[i+1], part), float64(path[i+1].Sub(path[i]).Heading())
			for _, turn := range []float64{0, 75, 180} {
				r.stand(island, eye, toward(heading+turn, 0))
				if img, _ := r.shoot(); count(img, magenta) > 0 {
					t.Errorf("%d pixels of void from %v", count(img, magenta), r.scene.Camera.Position)
				}
				// The sky would hide a hole. Looking down, there must be no need of it.
				r.stand(island, eye, toward(heading+turn, -35))
				r.shoot()
				f := &r.composer.frame
				f.Clear, f.Outdoors.Sky, f.Outdoors.Backdrop = magenta, nil, false
				if holes := count(r.repaint(), magenta); holes > 0 {
					t.Errorf("%d pixels of sky below the horizon from %v", holes, r.scene.Camera.Position)
				}
			}
			cells[r.scene.Camera.Cell] = true
		}
	}
	if len(cells) != 7 {
		t.Errorf("the walk passed through %v, want the street and six rooms", cells)
	}
}

func TestRootingTheFloodAtThePlayerShowsTheVoid(t *testing.T) {
	r := sampleRig(t)
	r.load(island, 0, 1)
	r.small()
	r.stand(island, world.V(75, 32, 95.6), toward(270, -10))
	r.scene.Flood = r.flood.Run(r.scene.Camera, r.scene.Resident, vis.Options{Root: 0xA9B40100})
	if img, _ := r.shoot(); count(img, magenta) == 0 {
		t.Error("no void shows, so the other tests could not see one either")
	}
}

func TestCellarShowsFromTheStreetAndTerrainDoesNotCoverIt(t *testing.T) {
	r := sampleRig(t)
	cellar := sampletest.Place(t, "Cellar")
	town := cellar.Cell.Landblock()
	r.load(town, 0, 0)
	r.scene.Camera.Width, r.scene.Camera.Height = 480, 270
	block := r.scene.Resident.Block(town)
	room := block.Room(cellar.Cell)
	stairs := slices.MaxFunc(room.Portals, func(a, b land.Portal) int { return int(a.Center().Z - b.Center().Z) })
	for _, building := range block.Buildings {
		for _, door := range building.Portals {
			if len(door.Faces) == 0 || !slices.Contains(door.Visible, cellar.Cell) {
				continue
			}
			eye := door.Faces[0].Center().Add(door.Faces[0].Plane.N.Scale(0.4)).Add(world.Vec3{Z: 0.5})
			r.stand(town, eye, stairs.Center().Sub(eye))
			whole, _ := r.shoot()
			out := &r.composer.frame.Outdoors
			terrain, near := out.Terrain, out.Near
			out.Terrain, out.Near = nil, 0
			bare := r.repaint()
			out.Terrain, out.Near, out.Cellars = terrain, near, nil
			covered, shown := r.repaint(), 0
			for i := 0; i < len(whole.Pix); i += 4 {
				if pixel := [3]byte(whole.Pix[i:]); pixel != [3]byte(covered.Pix[i:]) {
					if shown++; pixel != [3]byte(bare.Pix[i:]) {
						t.Fatalf("from %v, terrain changes the cellar at pixel %d", eye, i/4)
					}
				}
			}
			if shown > 100 {
				return
			}
		}
	}
	t.Error("the cellar shows through none of its building's openings")
}

// Cave mouths and houses on slopes have terrain running through their rooms.
func TestTerrainThroughARoomShowsFromNeitherSide(t *testing.T) {
	r := sampleRig(t)
	r.load(island, 0, 0)
	flat := r.scene.Resident.Block(island)
	raised := *flat.Terrain
	for i := range raised.Heights {
		raised.Heights[i] += 0.4
	}
	buried := &land.Block{ID: island, Detail: land.Near, Terrain: &raised, Rooms: flat.Rooms, Buildings: flat.Buildings}
	door := flat.Buildings[0].Portals[0].Faces[0]
	floor := door.Center().Flat().Add(world.Vec3{Z: 94}).Sub(door.Plane.N.Scale(2.5))
	for _, away := range []float32{1.5, 0.05, 0, -0.5} {
		eye := door.Center().Add(door.Plane.N.Scale(away)).Add(world.Vec3{Z: 0.5})
		var middles []image.Image
		for _, block := range []*land.Block{flat, buried} {
			r.scene.Resident = r.scene.Resident.With(block)
			r.stand(island, eye, floor.Sub(eye))
			img, _ := r.shoot()
			middle := image.NewRGBA(image.Rect(0, 0, 20, 20))
			draw.Draw(middle, middle.Rect, img, img.Rect.Max.Div(2).Sub(image.Pt(10, 10)), draw.Src)
			middles = append(middles, middle)
		}
		if share := differing(middles[0], middles[1], 2); share > 0 {
			t.Errorf("from %g m outside the door, raised terrain changes %.2f of the floor", away, share)
		}
	}
}
