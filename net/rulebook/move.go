package rulebook

import (
	"time"

	"portalscope/physics"
	"portalscope/world"
)

// Move returns the rule by which ACE refuses a step from one position to another, if any.
func Move(from, to world.Position, isDungeon func(world.LandblockID) bool) Rule {
	here, there := from.Cell.Landblock(), to.Cell.Landblock()
	switch {
	case here == there:
		return ""
	case here.Distance(there) > 1 && from.OffsetTo(to).Flat().Len() > MaxStride:
		return TooFar
	case SkipsOutdoors(from.Cell, to.Cell):
		return RoomToRoom
	case isDungeon(here) && isDungeon(there):
		return DungeonToDungeon
	}
	return ""
}

// SkipsOutdoors reports whether a step breaks RoomToRoom.
func SkipsOutdoors(from, to world.CellID) bool {
	// ACE excuses one doorway of one castle.
	excused := func(c world.CellID) bool { return c == 0xD6990112 || c == 0xD599012C }
	return from.Indoors() && to.Indoors() && from.Landblock() != to.Landblock() && (!excused(from) || !excused(to))
}

// Footing is what ACE keeps to judge TooHigh. It is plain data.
type Footing struct {
	Ground    world.Position // of the last AutonomousPosition with contact, even one that was ignored
	LeapUntil time.Duration  // when the last jump stops excusing any height
}

// Stood notes an AutonomousPosition with contact.
func (f *Footing) Stood(at world.Position) { f.Ground = at }

// Jumped notes a Jump.
func (f *Footing) Jumped(now time.Duration) { f.LeapUntil = now + time.Second }

// TooHigh reports whether a body in the air would be forced back to Ground.
func (f *Footing) TooHigh(at world.Position, now time.Duration) bool {
	const highest = 10 // metres
	near := f.Ground.Cell != 0 && f.Ground.Cell.Landblock().Distance(at.Cell.Landblock()) <= 1
	return near && at.Origin.Z-f.Ground.Origin.Z > highest && now > f.LeapUntil
}

// leeway is how far a body may be outside its cell or under the ground, in metres.
const leeway = 0.5

// Place says why no body of a shape could honestly be at a position, given a scene with its
// landblock. It does not ask how it got there: reports come too far apart to retrace the way.
func Place(scene *physics.Scene, shape physics.Shape, p world.Position) Rule {
	if p.Check() != nil {
		return NotAPlace
	}
	if !scene.Loaded(p.Cell) {
		return NoSuchCell
	}
	body := physics.NewBody(0, shape)
	body.Position = p
	body.Position.Rot = p.Rot.Unit()
	if !nearlyHolds(scene, body) {
		return WrongCell
	}
	centre, radius := body.Center(), shape.Spheres[0].Radius
	if p.Cell.Outdoors() {
		// On a slope, water is deeper straight down than its nominal depth.
		height, water, ok := scene.Ground(p.Cell.Landblock(), centre)
		if ok && centre.Z < height-2*water-leeway {
			return Underground
		}
	}
	// The small sphere forgives a graze. The large one, reaching into a doorway's room, is
	// what physics itself kept clear.
	sunk := func(radius float32) bool { return scene.InWall(p.Cell, world.Sphere{Center: centre, Radius: radius}) }
	if sunk(radius/2) && sunk(0.9*radius) {
		return InWall
	}
	return ""
}

// InLandCell reports whether an outdoor position keeps WrongCell, which needs no DAT files.
func InLandCell(p world.Position) bool {
	cx, cy := p.Cell.LandXY()
	within := func(metres float32, cell int) bool {
		return metres >= float32(cell*world.CellSize)-leeway && metres <= float32((cell+1)*world.CellSize)+leeway
	}
	return within(p.Origin.X, cx) && within(p.Origin.Y, cy)
}

func nearlyHolds(scene *physics.Scene, body physics.Body) bool {
	origin := body.Position.Origin
	steps := [...]float32{0, -leeway, leeway}
	for i := range 27 {
		body.Position.Origin = origin.Add(world.V(steps[i%3], steps[i/3%3], steps[i/9]))
		if scene.Holds(&body) {
			return true
		}
	}
	return false
}
