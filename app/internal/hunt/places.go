package hunt

import (
	"fmt"
	"strconv"
	"strings"

	"portalscope/physics"
	"portalscope/world"
	"portalscope/world/land"
)

// homeRange is how far from home counts as near, in metres.
const homeRange = 30

// goal is where the plan leads.
func (p *player) goal() world.Location {
	switch p.plan.goal {
	case toRoom:
		return p.inRoom(p.plan.block)
	case toStreet:
		return p.inStreet(p.plan.block)
	case toPlace:
		return p.nearPlace()
	case stay, nearHome:
	}
	return p.near(p.home, homeRange)
}

// somewhere is a place of any kind.
func (p *player) somewhere() world.Location {
	block := p.plan.block
	if len(p.blocks) > 0 && p.chance(60) {
		block = pick(p, p.blocks...).block
	}
	switch draw := p.IntN(100); {
	case p.chance(p.homely) && p.homely > 50:
		return p.near(p.home, homeRange)
	case draw < 15 && p.now().Player.Cell.Valid():
		return p.near(p.now().Player.Body.Position, homeRange)
	case draw < 30 && len(p.places) > 0:
		return p.nearPlace()
	case draw < 65:
		return p.inRoom(block)
	}
	return p.inStreet(block)
}

func (p *player) build(id world.LandblockID) *land.Block {
	block, err := p.rig.Library.Build(p.ctx, id, land.Near)
	if err != nil {
		return &land.Block{ID: id}
	}
	return block
}

// fitting is the first of a few drawn positions at which a body fits, or else home. To be sent into a wall is a fault of the server's.
func (p *player) fitting(block *land.Block, draw func() (world.Position, bool)) world.Location {
	const tries = 8
	scene := physics.NewScene(land.Resident{}.With(block))
	for range tries {
		at, ok := draw()
		if !ok {
			continue
		}
		body := physics.NewBody(1, physics.StandIn())
		at.Rot = world.Facing(float32(45 * p.IntN(8)))
		arrival, err := scene.Arrive(&body, at)
		if _, floored := scene.Floor(body.Position.Cell, body.Center()); err == nil && !arrival.Forced && floored {
			return world.Location{Position: body.Position, HasHeight: true}
		}
	}
	return world.Location{Position: p.home, HasHeight: true}
}

// inRoom favours the rooms that no run has entered.
func (p *player) inRoom(id world.LandblockID) world.Location {
	block := p.build(id)
	if len(block.Rooms) == 0 {
		return p.inStreet(id)
	}
	return p.fitting(block, func() (world.Position, bool) {
		i := p.IntN(len(block.Rooms))
		if id == p.plan.block && p.chance(70) {
			for tried := 0; tried < len(block.Rooms) && p.plan.seen.of(id.Room(i)) != 0; tried++ {
				i = (i + 1) % len(block.Rooms)
			}
		}
		return p.pointIn(block.Room(id.Room(i)))
	})
}

func (p *player) pointIn(room *land.Room) (at world.Position, ok bool) {
	if room == nil {
		return at, false
	}
	centre := room.Bounds.Center()
	point := centre.Add(room.Bounds.Max.Sub(centre).Mul(p.aside(60)))
	return world.Position{Cell: room.ID, Frame: world.At(point.Sub(world.V(0, 0, 0.5)))}, room.Contains(point)
}

// inStreet is before a door, on a roof, at the landblock's edge, or anywhere in the country round.
func (p *player) inStreet(id world.LandblockID) world.Location {
	block := p.build(id)
	if block.Dungeon && len(block.Rooms) > 0 {
		return p.inRoom(id)
	}
	if next, ok := id.Neighbour(p.between(-3, 3), p.between(-3, 3)); ok && p.chance(20) {
		block = p.build(next)
	}
	return p.fitting(block, func() (world.Position, bool) {
		const side = world.BlockSize * 100
		point := world.V(p.metres(0, side-1), p.metres(0, side-1), 0)
		switch draw := p.IntN(100); {
		case draw < 20:
			point.X = pick(p, p.metres(0, 600), p.metres(side-600, side-1))
		case draw < 30:
			point.Y = pick(p, p.metres(0, 600), p.metres(side-600, side-1))
		case len(block.Buildings) == 0:
		case draw < 45:
			bounds := pick(p, block.Buildings...).Bounds
			point = bounds.Center().Add(bounds.Max.Sub(bounds.Center()).Mul(p.aside(100)))
			point.Z = bounds.Max.Z
		case draw < 90:
			if doors := doorsOf(block); len(doors) > 0 {
				door := pick(p, doors...)
				point = door.Center().Add(door.Plane.N.Scale(p.metres(100, 600))).Flat()
			}
		}
		return outdoors(block, point)
	})
}

// outdoors is a point of a landblock, no lower than its terrain.
func outdoors(block *land.Block, point world.Vec3) (at world.Position, ok bool) {
	cell, onGrid := block.ID.OutdoorCellAt(point)
	if !onGrid || cell.Landblock() != block.ID || block.Terrain == nil || block.Dungeon {
		return at, false
	}
	point.Z = max(point.Z, block.Terrain.HeightAt(point.X, point.Y))
	return world.Position{Cell: cell, Frame: world.At(point)}, true
}

func (p *player) nearPlace() world.Location {
	const reach = 3 // metres
	place := pick(p, p.places...)
	if !place.HasHeight || !place.Cell.Valid() {
		return place
	}
	return p.near(place.Position, reach)
}

// near is within so many metres of a position, in a room or out of doors.
func (p *player) near(centre world.Position, reach int) world.Location {
	block := p.build(centre.Cell.Landblock())
	var rooms []*land.Room
	for i := range block.Rooms {
		if room := block.Room(block.ID.Room(i)); room != nil && room.Bounds.Distance(centre.Origin) < float32(reach)/3 {
			rooms = append(rooms, room)
		}
	}
	return p.fitting(block, func() (world.Position, bool) {
		if len(rooms) > 0 && (block.Dungeon || p.chance(30) || centre.Cell.Indoors() && p.chance(70)) {
			return p.pointIn(pick(p, rooms...))
		}
		return outdoors(block, centre.Origin.Add(p.aside(reach*50)).Flat())
	})
}

func (p *player) teleport(to world.Location) {
	if !to.HasHeight {
		p.do("teleport", to.MapText(3))
		return
	}
	o, q := to.Origin, to.Rot
	p.do("teleport", to.Cell, fmt.Sprintf("[%s]", numbers(o.X, o.Y, o.Z)), numbers(q.W, q.X, q.Y, q.Z))
}

// numbers writes values to the hundredth.
func numbers(values ...float32) string {
	words := make([]string, len(values))
	for i, v := range values {
		words[i] = strings.TrimSuffix(strings.TrimRight(strconv.FormatFloat(float64(v), 'f', 2, 32), "0"), ".")
		if words[i] == "-0" {
			words[i] = "0"
		}
	}
	return strings.Join(words, " ")
}
