package hunt

import (
	"slices"
	"strings"

	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/entity"
	"portalscope/world/land"
)

// doorsOf lists the openings of a landblock's buildings, which face the street.
func doorsOf(block *land.Block) (doors []*land.Face) {
	for i := range block.Buildings {
		for _, portal := range block.Buildings[i].Portals {
			for j := range portal.Faces {
				doors = append(doors, &portal.Faces[j])
			}
		}
	}
	return doors
}

// doorway is an opening that the player could walk to, or nil. It faces the player's side.
func (p *player) doorway() *land.Face {
	const furthest = 25 // metres
	now := p.now()
	if room := now.View.Resident.Room(now.Player.Cell); room != nil {
		return p.doorwayOf(room)
	}
	block := now.View.Resident.Block(now.Player.Cell.Landblock())
	if block == nil {
		return nil
	}
	var best *land.Face
	nearest := float32(furthest)
	for _, door := range doorsOf(block) {
		if away := door.Center().Sub(now.Player.Pos).Len() + p.metres(0, 500); away < nearest && door.Plane.Distance(now.Player.Pos) > 0 {
			best, nearest = door, away
		}
	}
	return best
}

// doorwayOf favours those that no run has been through, and those that lead toward a room that none has entered.
func (p *player) doorwayOf(room *land.Room) *land.Face {
	const favour = 4
	toward := p.towardUnseen(room)
	var choices []*land.Face
	for i := range room.Portals {
		portal := &room.Portals[i]
		if len(portal.Corners) == 0 {
			continue
		}
		choices = append(choices, &portal.Face)
		if i == toward || i < mostDoorways && p.seenOf(room.ID)&(1<<i) == 0 {
			choices = append(choices, slices.Repeat([]*land.Face{&portal.Face}, favour)...)
		}
	}
	if len(choices) == 0 {
		return nil
	}
	return pick(p, choices...)
}

func (p *player) seenOf(cell world.CellID) uint32 {
	if cell.Landblock() != p.plan.block {
		return p.sights.rooms[cell].bits
	}
	return p.sights.rooms[cell].bits | p.plan.seen.of(cell)
}

// towardUnseen is the first doorway on the way to the nearest room that has not been entered, or -1.
func (p *player) towardUnseen(from *land.Room) int {
	const mostRooms = 100
	type step struct {
		room  *land.Room
		first int
	}
	queue, met := []step{{from, -1}}, map[world.CellID]bool{from.ID: true}
	for i := 0; i < len(queue) && i < mostRooms; i++ {
		for index, portal := range queue[i].room.Portals {
			next := step{p.now().View.Resident.Room(portal.To), queue[i].first}
			if next.room == nil || met[portal.To] {
				continue
			}
			if i == 0 {
				next.first = index
			}
			if p.seenOf(portal.To) == 0 {
				return next.first
			}
			queue, met[portal.To] = append(queue, next), true
		}
	}
	return -1
}

func (p *player) walkTo(point world.Vec3) { p.do("walkto", numbers(point.X, point.Y)) }

// approach walks up to an opening, and returns the point at which to pass it.
func (p *player) approach(door *land.Face) world.Vec3 {
	const squarely = 0.8 // the cosine of the widest angle at which it can be run at
	across := door.Plane.N.Flat()
	middle := door.Center().Add(world.V(across.Y, -across.X, 0).Scale(pick(p, 0, 0, p.metres(-60, 60))))
	if way := p.now().Player.Pos.Sub(middle).Flat(); way.Len() > 1 && way.Unit().Dot(across) < squarely {
		p.walkTo(middle.Add(across))
	}
	return middle
}

// explore goes through a few doorways or stairwells, or with none near, across country.
func (p *player) explore() {
	for range p.between(1, 4) {
		door := p.doorway()
		if door == nil {
			p.walkTo(p.now().Player.Pos.Add(p.aside(1000)))
			return
		}
		middle := p.approach(door)
		beyond := door.Plane.N.Flat().Scale(-p.metres(50, 200))
		if door.Plane.N.Flat().Len() < 0.5 { // in a floor or a ceiling, so keep on the way that the stairs go
			beyond = middle.Sub(p.now().Player.Pos).Flat().Unit().Scale(2)
		}
		p.walkTo(middle.Add(beyond))
		if p.now().Player.Goal == "blocked" && p.chance(50) {
			p.openDoor()
		}
	}
}

func (p *player) openDoor() {
	if door, ok := p.nearest(msg.IsDoor, 3); ok {
		p.do("use", door)
		p.do("step", 60)
	}
}

// linger stops in a doorway, where the eye and the body are soon in different cells.
func (p *player) linger() {
	door := p.doorway()
	if door == nil {
		return
	}
	p.walkTo(p.approach(door).Add(door.Plane.N.Flat().Scale(pick(p, 0, p.metres(-10, 10), p.metres(-70, 70)))))
	for range p.between(1, 3) {
		switch p.IntN(4) {
		case 0:
			p.do("face", 15*p.IntN(24))
		case 1:
			p.swing()
		case 2:
			p.do("hold walk", pick(p, "forward", "backward", "step_left", "step_right"), p.between(1, 12))
		default:
			p.do("step", p.between(20, 60))
		}
	}
}

func (p *player) swing() {
	switch p.IntN(8) {
	case 0:
		p.do("look reset")
	case 1:
		p.do("turn", p.between(-180, 180))
	case 2, 3:
		by := pick(p, -20, -5, 5, 20)
		for range p.between(3, 8) {
			p.do("look", by)
		}
	default:
		p.do("look", p.between(-180, 180), pick(p, 0, p.between(-60, 60)), pick(p, 0, p.between(-6, 6)))
	}
	p.do("step", p.between(1, 40))
}

func (p *player) keys() string {
	keys := []string{pick(p, "forward", "forward", "forward", "backward", "step_left", "step_right")}
	for _, more := range []string{pick(p, "turn_left", "turn_right"), pick(p, "step_left", "step_right"), "walk", "jump"} {
		if p.chance(25) && !slices.Contains(keys, more) {
			keys = append(keys, more)
		}
	}
	return strings.Join(keys, " ")
}

func (p *player) pressKeys() {
	if p.chance(10) {
		p.do("hold", pick(p, "sit", "lie", "crouch", "stand", "stop"), 1)
		return
	}
	p.do("hold", p.keys(), pick(p, p.between(1, 10), p.between(10, 120)))
}

// leap jumps from a stand or at a run, often at a doorway.
func (p *player) leap() {
	if door := p.doorway(); door != nil && p.chance(50) {
		p.do("face", numbers(door.Center().Sub(p.now().Player.Pos).Heading()))
	}
	if p.chance(30) {
		p.do("jump", pick(p, 0.1, 0.5, 1))
	} else {
		p.do("hold forward", p.between(5, 30))
		p.do("hold forward jump", pick(p, 2, 20, 60))
		p.do("hold forward", p.between(2, 30))
	}
	p.do("step", p.between(1, 90))
}

func (p *player) rest() { p.do("step", pick(p, 10, 60, 150)) }

// nearest is the nearest object with a flag, within so many metres.
func (p *player) nearest(flag msg.DescriptionFlags, within float32) (id world.ObjectID, found bool) {
	now := p.Host.Described()
	for _, o := range now.Entities.Objects {
		if away := now.Player.Body.Position.OffsetTo(o.Position).Len(); o.Flags&flag != 0 && o.Status == entity.Present && away < within {
			id, found, within = o.ID, true, away
		}
	}
	return id, found
}

// takePortal walks into one of the server's portals, or uses it.
func (p *player) takePortal() {
	portal, ok := p.nearest(msg.IsPortal, 30)
	if !ok || p.homely == 100 {
		return
	}
	transits := p.now().Teleport.Count
	if p.chance(50) {
		p.do("use", portal)
	} else {
		p.walkTo(p.Host.Described().Entities.Find(portal).Position.In(p.now().Player.Cell.Landblock()))
	}
	if p.do("step", 10); p.now().Teleport.Count > transits {
		p.do("arrive")
	}
}
