package game

import (
	"portalscope/net/msg"
	"portalscope/net/rulebook"
	"portalscope/world"
	"portalscope/world/spawn"
)

type portals struct {
	*base
	teleports *teleports
}

func (f *portals) register(t *table) {
	t.uses[spawn.Portal] = func(p player, _ *Thing, portal *template) {
		p.send(&msg.UseDone{})
		f.enter(p, portal)
	}
}

func (f *portals) enter(p player, t *template) {
	if t.Destination != nil {
		p.send(&msg.WeenieError{Code: msg.Teleported})
		f.teleports.send(p, f.ground.resolve(*t.Destination))
	}
}

// touch takes the first portal on the straight line of a move, since reports come
// about a second apart. One that the move began in does not count, or a player who
// arrived in a portal would be sent straight on.
func (f *portals) touch(p player, from world.Position) {
	path := from.OffsetTo(p.Position)
	if length := path.Len(); length == 0 || length > rulebook.MaxStride {
		return
	}
	var first *template
	soonest := float32(2)
	for portal, t := range f.things.ofContent {
		if t.Kind != spawn.Portal || !f.ground.inRange(&p.Body, &portal.Body) {
			continue
		}
		start := portal.Position.OffsetTo(from)
		nearest := min(max(-start.Dot(path)/path.LenSq(), 0), 1)
		if nearest < soonest && f.content.gap(start, t) > 0 && f.content.gap(start.Add(path.Scale(nearest)), t) == 0 {
			first, soonest = t, nearest
		}
	}
	if first != nil {
		f.enter(p, first)
	}
}
