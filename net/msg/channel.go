package msg

// SetTurbineChatChannels gives the room number of each TurbineChat channel.
type SetTurbineChatChannels struct {
	Event
	Allegiance, General, Trade, LFG, Roleplay, Olthoi, Society uint32
	CelestialHand, EldrytchWeb, RadiantBlood                   uint32
}

func (m *SetTurbineChatChannels) wire(c *codec) {
	m.begin(c, 0x0295)
	each(c, u32, &m.Allegiance, &m.General, &m.Trade, &m.LFG, &m.Roleplay, &m.Olthoi, &m.Society)
	each(c, u32, &m.CelestialHand, &m.EldrytchWeb, &m.RadiantBlood)
}

// ChatChannel speaks on one of the older channels, such as the fellowship's.
type ChatChannel struct {
	Action
	Channel uint32
	Text    string
}

func (m *ChatChannel) wire(c *codec) {
	m.begin(c, 0x0147)
	u32(c, &m.Channel)
	text(c, &m.Text)
}

// ChannelBroadcast is a line on one of the older channels.
type ChannelBroadcast struct {
	Event
	Channel          uint32
	SenderName, Text string
}

func (m *ChannelBroadcast) wire(c *codec) {
	m.begin(c, 0x0147)
	u32(c, &m.Channel)
	each(c, text, &m.SenderName, &m.Text)
}

// AddChannel joins one of the older channels.
type AddChannel struct {
	Action
	Channel uint32
}

func (m *AddChannel) wire(c *codec) {
	m.begin(c, 0x0145)
	u32(c, &m.Channel)
}

// RemoveChannel leaves one.
type RemoveChannel struct {
	Action
	Channel uint32
}

func (m *RemoveChannel) wire(c *codec) {
	m.begin(c, 0x0146)
	u32(c, &m.Channel)
}

// ListChannels asks who is on one.
type ListChannels struct {
	Action
	Channel uint32
}

func (m *ListChannels) wire(c *codec) {
	m.begin(c, 0x0148)
	u32(c, &m.Channel)
}

// ChannelList answers ListChannels.
type ChannelList struct {
	Event
	Names []string
}

func (m *ChannelList) wire(c *codec) {
	m.begin(c, 0x0148)
	list(c, &m.Names, 4, text)
}

// IndexChannels asks which channels there are.
type IndexChannels struct{ Action }

func (m *IndexChannels) wire(c *codec) { m.begin(c, 0x0149) }

// ChannelIndex answers IndexChannels.
type ChannelIndex struct {
	Event
	Names []string
}

func (m *ChannelIndex) wire(c *codec) {
	m.begin(c, 0x0149)
	list(c, &m.Names, 4, text)
}
