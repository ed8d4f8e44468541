package msg

import "portalscope/world"

// Use uses an object. Out of reach, the server first orders a move to it.
type Use struct {
	Action `number:"0x0036"`
	GUID   world.ObjectID
}

// UseDone ends a use or a spell.
type UseDone struct {
	Event `number:"0x01C7"`
	Code  ErrorCode `json:"error"`
}
