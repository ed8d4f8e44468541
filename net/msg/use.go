package msg

import "portalscope/world"

// Use uses an object. Out of reach, the server first orders a move to it.
type Use struct {
	Action
	GUID world.ObjectID
}

func (m *Use) wire(c *codec) {
	m.begin(c, 0x0036)
	u32(c, &m.GUID)
}

// UseDone ends a use or a spell.
type UseDone struct {
	Event
	Code ErrorCode `json:"error"`
}

func (m *UseDone) wire(c *codec) {
	m.begin(c, 0x01C7)
	u32(c, &m.Code)
}
