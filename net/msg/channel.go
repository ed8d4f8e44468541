package msg

import "portalscope/world"

// SetTurbineChatChannels gives the room number of each TurbineChat channel.
type SetTurbineChatChannels struct {
	Event                                                      `number:"0x0295"`
	Allegiance, General, Trade, LFG, Roleplay, Olthoi, Society uint32
	CelestialHand, EldrytchWeb, RadiantBlood                   uint32
}

// ChatChannel speaks on one of the older channels, such as the fellowship's.
type ChatChannel struct {
	Action  `number:"0x0147"`
	Channel uint32
	Text    string
}

// ChannelBroadcast is a line on one of the older channels.
type ChannelBroadcast struct {
	Event            `number:"0x0147"`
	Channel          uint32
	SenderName, Text string
}

// AddChannel joins one of the older channels.
type AddChannel struct {
	Action  `number:"0x0145"`
	Channel uint32
}

// RemoveChannel leaves one.
type RemoveChannel struct {
	Action  `number:"0x0146"`
	Channel uint32
}

// ListChannels asks who is on one.
type ListChannels struct {
	Action  `number:"0x0148"`
	Channel uint32
}

// ChannelList answers ListChannels.
type ChannelList struct {
	Event `number:"0x0148"`
	Names []string
}

// IndexChannels asks which channels there are.
type IndexChannels struct {
	Action `number:"0x0149"`
}

// ChannelIndex answers IndexChannels.
type ChannelIndex struct {
	Event `number:"0x0149"`
	Names []string
}

// The types of TurbineChat.
const (
	ChannelLine     = 1 // from the server
	ChannelRequest  = 3 // from a client
	ChannelResponse = 5 // the server's receipt for a request
)

// TurbineChat carries the chat rooms, in both directions. Its text is UTF-16.
type TurbineChat struct {
	Size, BodySize uint32 // senders count these differently, so no reader uses them; zero writes the true ones
	Type           uint32
	Dispatch       uint32
	Routing        [5]uint32
	Context        uint32 // a response repeats its request's
	Response       uint32
	Method         uint32 // in a request, 2 names the room by number and 1 by name
	Room           uint32
	RoomName       string
	SenderName     string // only in a line
	Text           string
	Sender         world.ObjectID
	Result         uint32
	Channel        uint32 // which of SetTurbineChatChannels' the room is, from 1
}

func (m *TurbineChat) wire(c *codec) {
	c.opcode(0xF7DE)
	outer := c.offset()
	each(c, u32, &m.Size, &m.Type, &m.Dispatch)
	declared(c, &m.Routing)
	inner := c.offset()
	u32(c, &m.BodySize)
	m.body(c)
	if c.writing && m.Size == 0 && m.BodySize == 0 {
		for _, at := range []int{outer, inner} {
			le.PutUint32(c.buf[at:], uint32(len(c.buf)-at-4))
		}
	}
}

func (m *TurbineChat) body(c *codec) {
	switch m.Type {
	case ChannelLine:
		u32(c, &m.Room)
		wideText(c, &m.SenderName)
	case ChannelRequest:
		each(c, u32, &m.Context, &m.Response, &m.Method)
		if m.Method == 1 {
			wideText(c, &m.RoomName)
		} else {
			u32(c, &m.Room)
		}
	case ChannelResponse:
		each(c, u32, &m.Context, &m.Response, &m.Method, &m.Result)
		return
	default:
		c.fail("there is no chat message of type %d", m.Type)
	}
	wideText(c, &m.Text)
	extraSize := uint32(12)
	u32(c, &extraSize)
	u32(c, &m.Sender)
	each(c, u32, &m.Result, &m.Channel)
}
