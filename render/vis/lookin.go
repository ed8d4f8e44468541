package vis

import (
	"cmp"
	"slices"

	"portalscope/world"
	"portalscope/world/kit/slice"
	"portalscope/world/land"
)

// door is a building's opening that shows on the screen.
type door struct {
	block            *land.Block
	building, portal int
	face             *land.Face
	outline          shape
	distance         [2]float32 // to the building, then to the opening
}

// lookIn floods each building's rooms through the openings that the outside view shows.
func (f *Flood) lookIn(resident land.Resident, options Options) {
	r := &f.result
	f.doors, f.tests, f.order, f.blockers = f.doors[:0], f.tests[:0], f.order[:0], f.blockers[:0]
	if all := resident.All(); !slices.Equal(all, f.resident) {
		f.resident = append(f.resident[:0], all...)
		f.built = slice.Filter(all, func(block *land.Block) bool { return len(block.Buildings) > 0 })
	}
	for i := 0; i < len(f.built) && !options.SeeThrough; i++ {
		f.findBlockers(f.built[i], r.Camera.In(f.built[i].ID))
	}
	for _, block := range f.built {
		f.spread.lens.eye = r.Camera.In(block.ID)
		for i, doors := range doorBoundsOf(block) {
			f.findDoors(block, i, &doors)
		}
	}
	for i := range f.doors {
		f.order = append(f.order, i)
	}
	slices.SortFunc(f.order, func(i, k int) int {
		a, b := &f.doors[i].distance, &f.doors[k].distance
		return cmp.Or(cmp.Compare(b[0], a[0]), cmp.Compare(b[1], a[1]), i-k)
	})
	for _, i := range f.order {
		f.arena.views = append(f.arena.views, f.floodDoor(&f.doors[i]))
	}
	r.LookIns, r.Street = since(f.arena.views, 0), since(f.tests, 0)
}

// inView reports whether a building is in range, and its shell shows its openings.
func (f *Flood) inView(building *land.Building, eye world.Vec3) bool {
	return building.Bounds.Distance(eye) <= f.result.LookInRange && building.OpenFrom(eye)
}

// doorBounds has a box round the openings of each building of a landblock.
type doorBounds []world.Box

func doorBoundsOf(block *land.Block) doorBounds {
	return land.Derive(&block.Memo, func() doorBounds {
		return slice.Map(block.Buildings, func(building land.Building) world.Box {
			box := world.EmptyBox()
			for _, p := range building.Portals {
				for _, face := range p.Faces {
					for _, corner := range face.Corners {
						box = box.Grow(corner)
					}
				}
			}
			return box
		})
	})
}

// findDoors tests the portals of one building.
func (f *Flood) findDoors(block *land.Block, index int, doors *world.Box) {
	building, eye := &block.Buildings[index], f.spread.lens.eye
	if !f.inView(building, eye) {
		return
	}
	onScreen := f.spread.lens.mayShow(doors, eye)
	for i := range building.Portals {
		p := &building.Portals[i]
		test := Test{From: building.Cell, To: p.To, Building: index, Portal: i, Verdict: NoPolygon}
		for k := range p.Faces {
			face := &p.Faces[k]
			outline, verdict := f.testDoor(block, p, face, onScreen)
			if k == 0 || test.Verdict == FacesAway || verdict == Passed {
				test.Verdict = verdict
			}
			if verdict == Passed {
				distance := [2]float32{building.Bounds.Center().Sub(eye).LenSq(), face.Center().Sub(eye).LenSq()}
				f.doors = append(f.doors, door{block, index, i, face, outline, distance})
			}
		}
		f.tests = append(f.tests, test)
	}
}

func (f *Flood) testDoor(block *land.Block, p *land.BuildingPortal, face *land.Face, onScreen bool) (shape, Verdict) {
	lens, clipper := &f.spread.lens, &f.spread.clipper
	var outline shape
	switch {
	case !lens.facing(face):
		return shape{}, FacesAway
	case !onScreen:
		return shape{}, ClippedAway
	case !lens.within(face):
		outline = lens.outline(face, clipper)
	case f.result.Inside.Find(p.To) != nil:
		return shape{}, Entry // the flood from the root already has the room, whole
	default:
		// Not the whole screen, as between rooms: the punch would wipe out the street.
		outline = lens.beyond(face, clipper)
	}
	switch {
	case len(f.throughOutside(&outline)) == 0:
		return shape{}, ClippedAway
	case block.Room(p.To) == nil:
		return shape{}, NotLoaded
	case f.hidden(block, face):
		return shape{}, Hidden
	}
	return outline, Passed
}

// throughOutside returns the pieces of an outline that the outside view shows, in scratch space.
func (f *Flood) throughOutside(outline *shape) []shape {
	f.shapes = f.shapes[:0]
	if f.result.Root.Outdoors() && !outline.empty() {
		f.shapes = append(f.shapes, *outline) // it is already cut to the screen
		return f.shapes
	}
	for i := range f.outside {
		if piece := f.spread.clipper.intersect(outline, &f.outside[i]); !piece.empty() {
			f.shapes = append(f.shapes, piece)
		}
	}
	return f.shapes
}

func (f *Flood) floodDoor(d *door) View {
	s := &f.spread
	p := &d.block.Buildings[d.building].Portals[d.portal]
	s.lens.eye = f.result.Camera.In(d.block.ID)
	s.lens.narrow(&d.outline, &s.clipper)
	s.begin(d.block, p.Visible)
	windows := f.throughOutside(&d.outline)
	opening := Opening{Room: p.To, Building: d.building, Portal: d.portal, Polygon: f.polygon(d.face), Windows: f.windows(windows)}
	s.run(node{room: d.block.Room(p.To), via: d.portal, entry: p.Back, depth: 1}, windows...)
	view := f.view()
	view.Opening = opening
	return view
}
