package panels

import (
	"fmt"
	"slices"

	"portalscope/app/sight"
	"portalscope/panels/internal/chart"
	"portalscope/panels/ui"
	"portalscope/render/vis"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/kit/slice"
	"portalscope/world/land"
)

// floodMark is one kind of thing that is drawn over the world to show the flood.
type floodMark struct {
	name, help string
	draw       func(floodSketch)
}

var floodMarks = [...]floodMark{
	{"frustum", "The viewer's eye and field of view, for the second camera", floodSketch.frustum},
	{"windows", "The part of each portal that is in view, after clipping", floodSketch.windows},
	{"portals", "Each tested portal, in the colour of its verdict", floodSketch.portals},
	{"rooms", "Each room that was reached, in the colour of its depth", floodSketch.rooms},
	{"numbers", "The cell numbers of the nearest rooms", floodSketch.numbers},
}

// depthColor runs from the viewer's violet through blue and green to yellow. It keeps off the red of rejection.
func depthColor(depth int) ui.Color {
	ramp := [...]ui.Color{ui.Violet, ui.Accent, ui.Teal, ui.Good, 0xB5DB5FFF, 0xF2E86BFF, 0xF7F3C6FF}
	return ramp[min(depth, len(ramp)-1)]
}

func depthLegend() []ui.Key {
	keys := []ui.Key{{Color: depthColor(0), Text: "root"}}
	for depth := 1; depth < 6; depth++ {
		keys = append(keys, ui.Key{Color: depthColor(depth), Text: fmt.Sprint(depth)})
	}
	return append(keys, ui.Key{Color: depthColor(6), Text: "deeper"})
}

func verdictColor(verdict vis.Verdict) ui.Color {
	switch verdict {
	case vis.Passed:
		return ui.Good
	case vis.ClippedAway, vis.Hidden:
		return ui.Bad
	case vis.FacesAway, vis.Entry:
		return ui.Muted
	}
	return ui.Warn
}

// floodDepths is the least depth at which each room was reached.
func floodDepths(flood *vis.Result) map[world.CellID]int {
	depths := map[world.CellID]int{}
	for view := range flood.Views {
		for _, visit := range view.Rooms {
			if depth, seen := depths[visit.Cell]; !seen || visit.Depth < depth {
				depths[visit.Cell] = visit.Depth
			}
		}
	}
	return depths
}

// everyTest lists the portals that a frame's floods came to.
func everyTest(flood *vis.Result) []vis.Test {
	tests := slices.Clone(flood.Street)
	for view := range flood.Views {
		for _, visit := range view.Rooms {
			tests = append(tests, visit.Tests...)
		}
	}
	return tests
}

// floodTests lists the tested portals, those that were passed last, so that they are drawn on top.
func floodTests(flood *vis.Result) []vis.Test {
	all := everyTest(flood)
	rejected := slice.Filter(all, func(t vis.Test) bool { return t.Verdict != vis.Passed && t.Verdict != vis.Entry })
	passed := slice.Filter(all, func(t vis.Test) bool { return t.Verdict == vis.Passed })
	return append(rejected, passed...)
}

// testedFaces are the polygons of a tested portal, in its landblock.
func testedFaces(blocks land.Resident, test vis.Test) []land.Face {
	block := blocks.Block(test.From.Landblock())
	if test.From.Outdoors() {
		return block.Buildings[test.Building].Portals[test.Portal].Faces
	}
	return []land.Face{block.Room(test.From).Portals[test.Portal].Face}
}

// floodSketch draws a flood into the viewport.
type floodSketch struct {
	*Viewport
	flood  *vis.Result
	blocks land.Resident
}

func newFloodSketch(c *Context) floodSketch {
	return floodSketch{&c.Viewport, c.Viewport.Scene.Flood, c.Viewport.Scene.Resident}
}

func (s floodSketch) frustum() {
	if s.Scene.Observer == nil {
		return
	}
	const screen, reach = 1.2, 25 // metres
	eye := s.flood.Camera
	block := eye.Cell.Landblock()
	var corners []world.Vec3
	for _, p := range []vis.Point{{X: -1, Y: -1}, {X: 1, Y: -1}, {X: 1, Y: 1}, {X: -1, Y: 1}} {
		corner := eye.Origin.Add(eye.Ray(p).Scale(screen))
		corners = append(corners, corner)
		s.shape(block, Pen{Line: ui.Violet, OnTop: true}, eye.Origin, corner)
		s.shape(block, Pen{Line: ui.Violet.Alpha(0.55), OnTop: true}, corner, eye.Origin.Add(eye.Ray(p).Scale(reach)))
	}
	s.shape(block, Pen{Line: ui.Violet, Fill: ui.Violet.Alpha(0.4), OnTop: true}, corners...)
	s.Labels = append(s.Labels, Label{block, eye.Origin.Add(world.V(0, 0, 0.8)), ui.Violet, "viewer"})
}

// windows lays each of a room's windows on the portal that it was cut from.
func (s floodSketch) windows() {
	for view := range s.flood.Views {
		if door := view.Opening; door.Room != 0 {
			faces := s.blocks.Block(door.Room.Landblock()).Buildings[door.Building].Portals[door.Portal].Faces
			s.cast(door.Windows, door.Room.Landblock(), faces, depthColor(view.Rooms[len(view.Rooms)-1].Depth))
		}
		for _, exit := range view.Exits {
			s.cast(exit.Windows, exit.Room.Landblock(), testedFaces(s.blocks, vis.Test{From: exit.Room, Portal: exit.Portal}), ui.White)
		}
		waysIn := map[world.CellID][]land.Face{}
		for _, visit := range view.Rooms {
			for _, test := range visit.Tests {
				if test.Verdict == vis.Passed {
					waysIn[test.To] = append(waysIn[test.To], testedFaces(s.blocks, test)...)
				}
			}
		}
		for _, visit := range view.Rooms {
			if visit.Parent != 0 {
				s.cast(visit.Windows, visit.Cell.Landblock(), waysIn[visit.Cell], depthColor(visit.Depth))
			}
		}
	}
}

// cast draws the parts of faces that lie in windows.
func (s floodSketch) cast(windows []vis.Window, block world.LandblockID, faces []land.Face, color ui.Color) {
	pen := Pen{Line: color, Fill: color.Alpha(0.3), OnTop: true}
	if s.Scene.Observer == nil {
		pen.Fill = color.Alpha(0.05) // from the eye, they all lie over one another
	}
	for _, window := range windows {
		for _, face := range faces {
			if part := cutToWindow(face.Corners, s.flood.Camera, block, window); len(part) > 2 {
				s.shape(block, pen, part...)
			}
		}
	}
}

// cutToWindow is the part of a convex polygon of a landblock that a camera sees in a window.
func cutToWindow(polygon []world.Vec3, camera vis.Camera, block world.LandblockID, window vis.Window) []world.Vec3 {
	eye := camera.In(block)
	for i, p := range window {
		inward := camera.Ray(window[(i+1)%len(window)]).Cross(camera.Ray(p))
		if inward.LenSq() < 1e-10 {
			continue
		}
		var kept []world.Vec3
		for k, a := range polygon {
			b := polygon[(k+1)%len(polygon)]
			da, db := a.Sub(eye).Dot(inward), b.Sub(eye).Dot(inward)
			if da >= 0 {
				kept = append(kept, a)
			}
			if (da >= 0) != (db >= 0) {
				kept = append(kept, a.Lerp(b, da/(da-db)))
			}
		}
		polygon = kept
	}
	return polygon
}

func (s floodSketch) portals() {
	for _, test := range floodTests(s.flood) {
		// Those of the street are many, and would hide the picture if they showed through it.
		pen := Pen{Line: verdictColor(test.Verdict), OnTop: test.From.Indoors() || test.Verdict == vis.Passed}
		if test.Verdict != vis.Passed {
			pen.Fill = pen.Line.Alpha(0.14)
		}
		for _, face := range testedFaces(s.blocks, test) {
			s.shape(test.From.Landblock(), pen, face.Corners...)
		}
	}
}

func (s floodSketch) rooms() {
	const lift = 0.03 // metres, to lie on the floor and not in it
	depths := floodDepths(s.flood)
	for view := range s.flood.Views {
		for _, visit := range view.Rooms {
			room := s.blocks.Room(visit.Cell)
			if depth, due := depths[visit.Cell]; !due || depth != visit.Depth || room.Bounds.Empty() {
				continue
			}
			delete(depths, visit.Cell)
			floor := slice.Map(roomOutline(room), func(p world.Vec3) world.Vec3 { return world.V(p.X, p.Y, room.Bounds.Min.Z+lift) })
			color := depthColor(visit.Depth)
			s.shape(room.ID.Landblock(), Pen{Line: color.Alpha(0.7), Fill: color.Alpha(0.24), OnTop: s.Scene.Observer != nil}, floor...)
		}
	}
}

// roomOutline is a room as seen from above.
func roomOutline(room *land.Room) []world.Vec3 {
	type corners []world.Vec3
	shape := land.Derive(&room.Structure.Memo, func() (hull corners) {
		points := slice.Map(room.Structure.Record.Vertices, func(v dat.Vertex) world.Vec3 { return v.Pos.Flat() })
		return chart.ConvexHull(points)
	})
	return slice.Map(shape, room.Frame.ToOuter)
}

func (s floodSketch) numbers() {
	const most, narrowest = 40, 1.5 // labels; metres, below which a room is only a wall's thickness
	labelled := map[world.CellID]bool{}
	views := slices.Collect(s.flood.Views)
	for _, view := range slices.Backward(views) {
		for _, visit := range slices.Backward(view.Rooms) {
			bounds := s.blocks.Room(visit.Cell).Bounds
			if size := bounds.Max.Sub(bounds.Min); len(labelled) < most && !labelled[visit.Cell] && min(size.X, size.Y) > narrowest {
				labelled[visit.Cell] = true
				at := world.V(bounds.Center().X, bounds.Center().Y, bounds.Min.Z)
				s.Labels = append(s.Labels, Label{visit.Cell.Landblock(), at, depthColor(visit.Depth), fmt.Sprintf("%04X", visit.Cell.Number())})
			}
		}
	}
}

// trail joins the eye to each portal of an answer's path.
func (s floodSketch) trail(answer sight.Answer) {
	home, from := s.flood.Camera.Cell.Landblock(), s.flood.Camera.Origin
	for _, step := range answer.Path {
		for i, face := range testedFaces(s.blocks, step) {
			pen := Pen{Line: ui.White, OnTop: true}
			if step.Verdict != vis.Passed {
				pen.Fill = verdictColor(step.Verdict).Alpha(0.45)
			}
			s.shape(step.From.Landblock(), pen, face.Corners...)
			if i == 0 && len(face.Corners) > 0 {
				to := face.Center().Add(step.From.Landblock().OriginIn(home))
				s.shape(home, pen, from, to)
				from = to
			}
		}
	}
}
