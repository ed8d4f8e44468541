package check

import (
	"cmp"
	"fmt"
	"slices"

	"portalscope/app/frame"
	"portalscope/render/vis"
	"portalscope/world"
	"portalscope/world/land"
)

// noVoid excuses waiting for a destination with no cover, or for one that is late or impossible.
func noVoid(f *subject) string {
	eye, view := f.View.Camera, &f.View
	if view.Flood == nil || f.Teleport.Cover != frame.CoverOff || f.Viewer.Frozen || f.awaitsGround() {
		return ""
	}
	room := view.Blocks.Room(eye.Cell)
	switch {
	case room == nil && eye.Cell.Indoors() && damaged(view.Blocks.Block(eye.Cell.Landblock())):
		return "" // a reload took the room away, and the client has said so
	case f.Flood.Void && f.Flood.Root != eye.Cell:
		return fmt.Sprintf("The eye is in %v, which the flood from %v does not draw.", eye.Cell, f.Flood.Root)
	case f.Flood.Void, view.Blocks.Block(eye.Cell.Landblock()) == nil:
		return fmt.Sprintf("The eye is in %v, which is not loaded.", eye.Cell)
	case !f.Settings.CameraCollision && room != nil && !room.Contains(eye.Origin):
		return fmt.Sprintf("The eye is outside %v, the cell that it is drawn from.", eye.Cell)
	}
	return ""
}

// awaitsGround reports whether the player is held for a destination, with the cover turned off,
// or has been told that it is late or does not exist. None of that is the client's mistake.
func (f *subject) awaitsGround() bool {
	return f.Settings.Hold && f.Player.Still && f.Teleport.Outcome != frame.Ready
}

// damaged reports whether a landblock was built, and some or all of it could not be.
func damaged(block *land.Block) bool {
	return block != nil && block.Detail == land.Near && (len(block.Faults) > 0 || block.Empty())
}

// stillView follows which rooms are drawn for as long as the eye stays near one pose.
type stillView struct {
	Eye   world.Position
	Size  frame.Size
	Rooms []sighting // in cell order
}

// sighting is a room that has been drawn from that pose.
type sighting struct {
	Cell    world.CellID
	Drawn   int     // the last frame in which it was
	Share   float32 // of the screen, when it last came back
	Returns int     // after short absences, each soon after the last
	Back    int     // the frame of the last of them
}

const (
	stillWithin  = 0.05   // metres
	stillFacing  = 0.9998 // the cosine of one degree
	leastShare   = 0.002  // a sliver comes and goes with any tremor, and nobody sees it
	leastReturns = 2      // one is a step there and back
)

// noFlicker looks for a room of over 0.2% of the screen that vanishes and returns twice, each time
// within 15 frames, while the eye stays within 5 cm and 1°.
func noFlicker(f *subject) string {
	if f.before.View == nil {
		f.before.View = new(stillView)
	}
	v, eye := f.before.View, f.View.Camera
	size := frame.Size{Width: eye.Width, Height: eye.Height}
	if f.View.Flood == nil || f.Teleport.InTransit || f.Viewer.Steered || size != v.Size || !v.near(eye.Position) {
		v.Eye, v.Size, v.Rooms = eye.Position, size, v.Rooms[:0]
		return ""
	}
	for flood := range f.View.Flood.Views {
		for i := range flood.Rooms {
			v.see(&flood.Rooms[i], f.Frame)
		}
	}
	for _, room := range v.Rooms {
		if room.Returns >= leastReturns && room.Share >= leastShare && f.Frame-room.Back <= 2*flapFrames {
			return fmt.Sprintf("Room %v vanished and came back %d times while the eye moved less than %v m.", room.Cell, room.Returns, stillWithin)
		}
	}
	return ""
}

func (v *stillView) near(eye world.Position) bool {
	return v.Eye.Cell.Valid() && v.Eye.OffsetTo(eye).Len() < stillWithin && v.Eye.Rot.Forward().Dot(eye.Rot.Forward()) > stillFacing
}

func (v *stillView) see(visit *vis.Visit, now int) {
	i, known := slices.BinarySearchFunc(v.Rooms, visit.Cell, func(s sighting, cell world.CellID) int { return cmp.Compare(s.Cell, cell) })
	if !known {
		v.Rooms = slices.Insert(v.Rooms, i, sighting{Cell: visit.Cell, Drawn: now})
	}
	room := &v.Rooms[i]
	absent := now - room.Drawn - 1
	room.Drawn = now
	if known && absent <= 0 {
		return
	}
	if now-room.Back > 2*flapFrames {
		room.Returns = 0
	}
	if known && absent <= flapFrames {
		room.Returns, room.Back, room.Share = room.Returns+1, now, shareOf(visit.Windows)
	}
}

// shareOf is the part of the screen that windows cover. A slanting sliver has large bounds, and next to no area.
func shareOf(windows []vis.Window) (share float32) {
	const twiceTheScreen = 8
	for _, w := range windows {
		for i, a := range w {
			b := w[(i+1)%len(w)]
			share += float32(a.X*b.Y) - float32(b.X*a.Y)
		}
	}
	return share / twiceTheScreen
}
