package msg

// RoomKind is the Channel of a TurbineChat.
type RoomKind uint32

// The kinds of room.
const (
	RoomAllegiance RoomKind = iota + 1
	RoomGeneral
	RoomTrade
	RoomLFG
	RoomRoleplay
	RoomSociety
	RoomCelestialHand
	RoomEldrytchWeb
	RoomRadiantBlood
	RoomOlthoi
)

// RoomByNumber is the Dispatch, Response and Method of a TurbineChat request that gives its room's number.
const RoomByNumber = 2

// ChannelID is one of the older channels, as a ChatChannel names it.
type ChannelID uint32

// Some channels.
const (
	ChannelAbuse          ChannelID = 0x1
	ChannelAdmin          ChannelID = 0x2
	ChannelAudit          ChannelID = 0x4
	ChannelAdvocate1      ChannelID = 0x8
	ChannelAdvocate2      ChannelID = 0x10
	ChannelAdvocate3      ChannelID = 0x20
	ChannelSentinel       ChannelID = 0x200
	ChannelFellowship     ChannelID = 0x800
	ChannelVassals        ChannelID = 0x1000
	ChannelPatron         ChannelID = 0x2000
	ChannelMonarch        ChannelID = 0x4000
	ChannelCoVassals      ChannelID = 0x1000000
	ChannelAllegiance     ChannelID = 0x2000000
	ChannelFellowshipNews ChannelID = 0x4000000
)
