package game

import (
	"context"
	"slices"
	"time"

	"portalscope/net/rulebook"
	"portalscope/physics"
	"portalscope/world"
	"portalscope/world/enum"
	"portalscope/world/land"
)

// Reason says why a position was refused.
type Reason uint8

// The reasons. ACE lacks the last three, which catch faults in a client's collision code.
const (
	Valid        Reason = iota // it was not refused
	NotAPlace                  // off the grid, no such cell number, or not finite
	TooFar                     // over 50 m and over one landblock from the last
	OtherDungeon               // straight from a room to another landblock's, or from a dungeon to another
	NoSuchCell                 // not in the DAT files
	WrongCell                  // the cell does not hold the point
	Underground
	InWall
	numReasons
)

var reasonNames = [numReasons]string{"", "not a place", "too far", "other dungeon", "no such cell", "wrong cell", "underground", "in a wall"}

var reasonFor = map[rulebook.Rule]Reason{
	rulebook.NotAPlace: NotAPlace, rulebook.TooFar: TooFar, rulebook.RoomToRoom: OtherDungeon, rulebook.DungeonToDungeon: OtherDungeon,
	rulebook.NoSuchCell: NoSuchCell, rulebook.WrongCell: WrongCell, rulebook.Underground: Underground, rulebook.InWall: InWall,
}

func (r Reason) String() string { return enum.Name(r, reasonNames[:]...) }

// MarshalText writes the reason's name.
func (r Reason) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// UnmarshalText reads a reason's name.
func (r *Reason) UnmarshalText(text []byte) error { return enum.Parse(r, text, reasonNames[:]...) }

const (
	// Between so few and so many scenes are kept, according to how many are in use.
	fewScenes, mostScenes = 4, 32
	sceneInUse            = 10 * time.Second
)

// ground answers questions about the land. Each landblock is a scene of its own,
// so that no answer depends on what was asked before.
type ground struct {
	lib      *land.Library
	shape    physics.Shape // the player's
	scenes   []scene       // the most recently used last
	dungeons map[world.LandblockID]bool
	rooms    rulebook.Rooms
	*Clock
}

type scene struct {
	block world.LandblockID
	used  time.Duration
	*physics.Scene
}

func newGround(lib *land.Library, clock *Clock) *ground {
	return &ground{Clock: clock, lib: lib, shape: physics.StandIn(), dungeons: map[world.LandblockID]bool{}, rooms: rulebook.RoomsOf(lib.Set())}
}

// build gives an empty landblock in place of one that cannot be had.
func (gr *ground) build(id world.LandblockID, detail land.Detail) *land.Block {
	if block, err := gr.lib.Build(context.Background(), id, detail); err == nil {
		return block
	}
	return &land.Block{ID: id, Detail: detail}
}

func (gr *ground) scene(id world.LandblockID) *physics.Scene {
	found := scene{block: id}
	if i := slices.IndexFunc(gr.scenes, func(s scene) bool { return s.block == id }); i >= 0 {
		found = gr.scenes[i]
		gr.scenes = slices.Delete(gr.scenes, i, i+1)
	} else {
		found.Scene = physics.NewScene(land.Resident{}.With(gr.build(id, land.Near)))
		for len(gr.scenes) == mostScenes || len(gr.scenes) >= fewScenes && gr.Now-gr.scenes[0].used > sceneInUse {
			gr.scenes = slices.Delete(gr.scenes, 0, 1)
		}
	}
	found.used = gr.Now
	gr.scenes = append(gr.scenes, found)
	return found.Scene
}

func (gr *ground) dungeon(id world.LandblockID) bool {
	is, known := gr.dungeons[id]
	if !known {
		is = gr.build(id, land.Far).Dungeon
		gr.dungeons[id] = is
	}
	return is
}

// inRange reports whether a body is in a viewer's landblock or one around it. A dungeon has no neighbours.
func (gr *ground) inRange(viewer, b *Body) bool {
	here, there := viewer.Position.Cell.Landblock(), b.Position.Cell.Landblock()
	return here == there || here.Distance(there) == 1 && !gr.dungeon(here) && !gr.dungeon(there)
}

// resolve puts a location that has no height on the terrain, and passes any other on as it is.
func (gr *ground) resolve(l world.Location) world.Position {
	if !l.HasHeight && l.Cell.Outdoors() && l.Check() == nil {
		if terrain := gr.build(l.Cell.Landblock(), land.Far).Terrain; terrain != nil {
			l.Origin.Z = terrain.HeightAt(l.Origin.X, l.Origin.Y)
		}
	}
	return l.Position
}

// judge says why no player could honestly be at a position.
func (gr *ground) judge(p world.Position) Reason {
	if p.Check() != nil {
		return NotAPlace
	}
	return reasonFor[rulebook.Place(gr.scene(p.Cell.Landblock()), gr.shape, p)]
}

// bridges reports whether an outdoor position stands for a room, on the way from another
// landblock's room. That is the only way to tell ACE of such a step.
func (gr *ground) bridges(from, to world.Position) bool {
	room := gr.roomAt(to)
	if from.Cell.Indoors() {
		return room != 0 && room.Landblock() != from.Cell.Landblock()
	}
	return room != 0 && gr.roomAt(from) != 0
}

// roomAt finds a room in which a body could be at an outdoor position, or 0.
func (gr *ground) roomAt(p world.Position) world.CellID {
	for i := 0; i < 9 && p.Cell.Outdoors(); i++ {
		block, onGrid := p.Cell.Landblock().Neighbour(i%3-1, i/3-1)
		if !onGrid {
			continue
		}
		inside := p
		inside.Origin = p.In(block)
		inside.Cell, _ = gr.scene(block).Locate(block.Room(0), inside.Origin.Add(knee))
		if inside.Cell.Indoors() && gr.judge(inside) == Valid {
			return inside.Cell
		}
	}
	return 0
}

// knee is how far above an object's feet to look for its cell and its floor.
var knee = world.Vec3{Z: 0.6}

// locate moves a position to a point of its landblock's space, finds the cell there,
// and keeps it out of the terrain.
func (gr *ground) locate(p world.Position, to world.Vec3) world.Position {
	if p.Origin = to; p.Check() != nil {
		return p
	}
	if cell, ok := p.Cell.Landblock().OutdoorCellAt(to); ok && p.Cell.Outdoors() {
		p.Cell, p.Origin = cell, p.In(cell.Landblock())
	}
	block := p.Cell.Landblock()
	sc := gr.scene(block)
	if cell, ok := sc.Locate(p.Cell, p.Origin.Add(knee)); ok && cell.Landblock() == block {
		p.Cell = cell
	}
	if height, water, ok := sc.Ground(block, p.Origin); ok && p.Cell.Outdoors() {
		p.Origin.Z = max(p.Origin.Z, height-water)
	}
	return p
}

// follow is locate for something that keeps to the floor.
func (gr *ground) follow(p world.Position, to world.Vec3) world.Position {
	if p = gr.locate(p, to); p.Check() != nil {
		return p
	}
	if floor, ok := gr.scene(p.Cell.Landblock()).Floor(p.Cell, p.Origin.Add(knee)); ok {
		p.Origin.Z = floor.Height
	}
	return p
}

// ahead is a step in front of a position, or that itself if there is no room.
func (gr *ground) ahead(at world.Position) world.Position {
	const step = 1.1 // metres
	if before := gr.follow(at, at.Origin.Add(at.Rot.Unit().Forward().Scale(step))); gr.judge(before) == Valid {
		return before
	}
	return at
}
