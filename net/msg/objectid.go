package msg

import "portalscope/world"

// Where the ranges of ids begin: those of players, of what the world's database places, and of what is made in play.
const (
	FirstPlayerID  world.ObjectID = 0x50000001
	FirstStaticID  world.ObjectID = 0x70000000
	FirstDynamicID world.ObjectID = 0x80000000
)
