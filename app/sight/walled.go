package sight

import (
	"portalscope/app/frame"
	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/land"
)

// Walled reports whether a wall, a closed door or a hill stands between an eye and both the middle and the top
// of a figure. Trees and creatures hide nothing.
func Walled(now *frame.Snapshot, eye world.Position, figure *land.Figure) bool {
	const underTop = 0.9 // of the way up: the very top may touch a ceiling
	if now.View.Flood == nil {
		return false
	}
	bounds := figure.Model.Bounds
	middle := bounds.Center()
	top := world.V(middle.X, middle.Y, bounds.Min.Z+underTop*(bounds.Max.Z-bounds.Min.Z))
	// What the figure stands in or leans on, such as a door's own frame, does not hide it.
	slack := max(bounds.Max.Sub(bounds.Min).Flat().Len()*figure.Scale/2, least)
	for _, point := range []world.Vec3{top, middle} {
		way := figure.Position.ToOuter(point.Scale(figure.Scale)).Sub(eye.In(figure.Position.Cell.Landblock()))
		p := probe{eye: eye, direction: way.Unit(), nearest: way.Len() - slack}
		if p.walls(now, figure.ID); p.hit.Cell == 0 {
			return false
		}
	}
	return true
}

// walls meets what is built or solid, as far as it is drawn, but for one object.
func (p *probe) walls(now *frame.Snapshot, except world.ObjectID) {
	view := &now.View
	var rooms []*land.Room
	for v := range view.Flood.Views {
		for _, visit := range v.Rooms {
			if room := view.Blocks.Room(visit.Cell); room != nil {
				rooms = append(rooms, room)
				p.room(room)
			}
		}
	}
	for _, block := range view.Blocks.All() {
		if len(view.Flood.Outside) > 0 && p.crosses(block.ID) {
			p.outdoors(block, rooms)
		}
	}
	for i := range view.Figures {
		f := &view.Figures[i]
		if f.Model != nil && f.ID != except && p.meets(f.Position.Cell, f.Sphere()) && isClosedDoor(now.Entities.Find(f.ID)) {
			p.figure(f)
		}
	}
}

// crosses reports whether the ray passes over a landblock, or what may jut out of it, before it ends.
func (p *probe) crosses(block world.LandblockID) bool {
	const jut, tall = world.CellSize, 10_000
	enter, ok := p.in(block).box(world.Box{Min: world.V(-jut, -jut, -tall), Max: world.V(world.BlockSize+jut, world.BlockSize+jut, tall)})
	return ok && enter < p.nearest
}

func isClosedDoor(o *frame.Object) bool {
	return o != nil && o.Flags&msg.IsDoor != 0 && o.State&msg.StateEthereal == 0
}
