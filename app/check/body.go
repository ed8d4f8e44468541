package check

import (
	"fmt"
	"time"

	"portalscope/world"
	"portalscope/world/land"
)

func inTheWorld(f *subject) string {
	const margin = 5 // metres
	body := &f.Player.Body
	if f.Player.Still || f.Player.Grounded || !f.Player.Cell.Valid() {
		return ""
	}
	bottom, known := f.bottom(body.Position)
	if !body.Position.Origin.Finite() || known && body.Position.Origin.Z < bottom-margin {
		return fmt.Sprintf("The body has fallen to %v in cell %v, where nothing is lower than %.2f.", f.Player.Pos, f.Player.Cell, bottom)
	}
	return ""
}

// bottom is the lowest that anything is at a position: the terrain there, or any room of its landblock.
func (f *subject) bottom(at world.Position) (height float32, known bool) {
	if at.Cell.Outdoors() {
		height, _, known = f.scene.Ground(at.Cell.Landblock(), at.Origin)
		return height, known
	}
	room := f.View.Resident.Room(at.Cell)
	if room == nil {
		return 0, false
	}
	height = room.Bounds.Min.Z
	if at.Origin.Z >= height {
		return height, true // the usual case needs no search
	}
	rooms := f.View.Resident.Block(at.Cell.Landblock()).Rooms
	for i := range rooms {
		if rooms[i].Structure != nil {
			height = min(height, rooms[i].Bounds.Min.Z)
		}
	}
	return height, true
}

// rest is how long the body has been in one place.
type rest struct {
	At    world.Position
	For   time.Duration
	Tried bool // whether it can leave
	Stuck bool
}

// atSea reports whether the body is in a landblock that is all water, where the game lets none move.
func (f *subject) atSea() bool {
	block := f.View.Resident.Block(f.Player.Cell.Landblock())
	return !f.Player.Indoors && block != nil && block.Terrain != nil && block.Terrain.Water == land.Flooded
}

func canMove(f *subject) string {
	const (
		samePlace = 0.01 // metres
		patience  = time.Second / 2
	)
	r, body := &f.before.Rest, &f.Player.Body
	if f.Player.Still || !f.scene.Loaded(f.Player.Cell) || r.At.Cell != body.Position.Cell || r.At.OffsetTo(body.Position).Len() > samePlace {
		*r = rest{At: body.Position}
		return ""
	}
	r.For += f.Elapsed
	if r.For >= patience && !r.Tried {
		r.Tried, r.Stuck = true, !f.atSea() && f.scene.Trapped(body)
	}
	if r.Stuck {
		return fmt.Sprintf("The body at %v in cell %v cannot walk or fall in any direction.", f.Player.Pos, f.Player.Cell)
	}
	return ""
}
