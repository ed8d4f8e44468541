package lint

import (
	"portalscope/net/msg"
	"portalscope/world"
)

// player is what the server has said of the character.
type player struct {
	id        world.ObjectID // 0 until a capture that starts midway shows it
	fromLogin bool           // the traffic has its entry into the world
	leaving   bool

	known                               bool // the rest is
	position                            world.Position
	instance, control, teleport, forced msg.Seq
}

func (p *player) adopt(at world.Position, instance, teleport, forced msg.Seq) {
	p.known, p.position = true, at
	p.instance, p.teleport, p.forced = instance, teleport, forced
}
