package msg

import "portalscope/world"

// Where the ranges of ids begin: those of players, and after them those of what the world's database places.
const (
	FirstPlayerID world.ObjectID = 0x50000001
	FirstStaticID world.ObjectID = 0x70000000
)
