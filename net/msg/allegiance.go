package msg

import "portalscope/world"

// AllegianceUpdate describes the player's allegiance.
type AllegianceUpdate struct {
	Event      `number:"0x0020"`
	Rank       uint32
	Allegiance Allegiance
}

// AllegianceInfoResponse describes another player's.
type AllegianceInfoResponse struct {
	Event      `number:"0x027C"`
	GUID       world.ObjectID
	Allegiance Allegiance
}

// AllegianceAllegianceUpdateDone follows an AllegianceUpdate.
type AllegianceAllegianceUpdateDone struct {
	Event `number:"0x01C8"`
	Code  ErrorCode `json:"error"`
}

// AllegianceUpdateAborted comes in place of one.
type AllegianceUpdateAborted struct {
	Event `number:"0x0003"`
	Code  ErrorCode `json:"error"`
}

// AllegianceLoginNotification says that a member came or went.
type AllegianceLoginNotification struct {
	Event  `number:"0x027A"`
	GUID   world.ObjectID
	Online bool
}

// SwearAllegiance asks a player to be the patron.
type SwearAllegiance struct {
	Action `number:"0x001D"`
	GUID   world.ObjectID
}

// BreakAllegiance breaks with a patron or a vassal.
type BreakAllegiance struct {
	Action `number:"0x001E"`
	GUID   world.ObjectID
}

// AllegianceUpdateRequest asks for an AllegianceUpdate.
type AllegianceUpdateRequest struct {
	Action    `number:"0x001F"`
	PanelOpen bool
}

// AllegianceInfoRequest asks for an AllegianceInfoResponse.
type AllegianceInfoRequest struct {
	Action `number:"0x027B"`
	Name   string
}

// QueryAllegianceName asks for the allegiance's name.
type QueryAllegianceName struct {
	Action `number:"0x0030"`
}

// SetAllegianceName names it.
type SetAllegianceName struct {
	Action `number:"0x0033"`
	Name   string
}

// ClearAllegianceName takes its name away.
type ClearAllegianceName struct {
	Action `number:"0x0031"`
}

// QueryMotd asks for its message of the day.
type QueryMotd struct {
	Action `number:"0x0255"`
}

// SetMotd sets that message.
type SetMotd struct {
	Action `number:"0x0254"`
	Text   string
}

// ClearMotd clears it.
type ClearMotd struct {
	Action `number:"0x0256"`
}

// SetAllegianceOfficer makes a member an officer.
type SetAllegianceOfficer struct {
	Action `number:"0x003B"`
	Name   string
	Level  uint32 // 1 to 3
}

// RemoveAllegianceOfficer makes an officer a plain member.
type RemoveAllegianceOfficer struct {
	Action `number:"0x02A5"`
	Name   string
}

// ListAllegianceOfficers asks who the officers are.
type ListAllegianceOfficers struct {
	Action `number:"0x02A6"`
}

// ClearAllegianceOfficers dismisses them all.
type ClearAllegianceOfficers struct {
	Action `number:"0x02A7"`
}

// SetAllegianceOfficerTitle names a level of officer.
type SetAllegianceOfficerTitle struct {
	Action `number:"0x003C"`
	Level  uint32
	Title  string
}

// ListAllegianceOfficerTitles asks for those names.
type ListAllegianceOfficerTitles struct {
	Action `number:"0x003D"`
}

// ClearAllegianceOfficerTitles takes them away.
type ClearAllegianceOfficerTitles struct {
	Action `number:"0x003E"`
}

// DoAllegianceLockAction changes, or asks, whether new vassals may swear.
type DoAllegianceLockAction struct {
	Action    `number:"0x003F"`
	Operation uint32
}

// SetAllegianceApprovedVassal lets one player swear to a locked allegiance.
type SetAllegianceApprovedVassal struct {
	Action `number:"0x0040"`
	Name   string
}

// AllegianceChatGag silences a member in the allegiance's chat, or ends that.
type AllegianceChatGag struct {
	Action `number:"0x0041"`
	Name   string
	Gagged bool
}

// AllegianceChatBoot puts a member out of that chat.
type AllegianceChatBoot struct {
	Action       `number:"0x02A0"`
	Name, Reason string
}

// DoAllegianceHouseAction changes, or asks, what members may do in the monarch's house.
type DoAllegianceHouseAction struct {
	Action    `number:"0x0042"`
	Operation uint32
}

// BreakAllegianceBoot expels a member.
type BreakAllegianceBoot struct {
	Action       `number:"0x0277"`
	Name         string
	WholeAccount bool
}

// AddAllegianceBan keeps a player out of the allegiance.
type AddAllegianceBan struct {
	Action `number:"0x02A1"`
	Name   string
}

// RemoveAllegianceBan lifts that ban.
type RemoveAllegianceBan struct {
	Action `number:"0x02A2"`
	Name   string
}

// ListAllegianceBans asks who is banned.
type ListAllegianceBans struct {
	Action `number:"0x02A3"`
}

// Member is one person in an Allegiance.
type Member struct {
	Patron              world.ObjectID // zero for the monarch
	GUID                world.ObjectID
	CachedXP, TithedXP  uint32
	Flags               uint32 // 1 is set while logged in
	Gender, Heritage    uint8
	Rank                uint16
	Level               uint32
	Loyalty, Leadership uint16
	TimeOnline, Age     uint32
	Name                string
}

func member(c *codec, m *Member) {
	u32(c, &m.GUID)
	each(c, u32, &m.CachedXP, &m.TithedXP)
	g := flags(c, &m.Flags)
	each(c, u8, &m.Gender, &m.Heritage)
	u16(c, &m.Rank)
	opt(g, 0x8, &m.Level, u32)
	each(c, u16, &m.Loyalty, &m.Leadership)
	each(c, u32, &m.TimeOnline, &m.Age)
	text(c, &m.Name)
}

// Allegiance is the part of an allegiance's tree around one player.
type Allegiance struct {
	TotalMembers, TotalVassals uint32
	Officers                   Table[uint32]
	OfficerTitles              []string
	Broadcasts                 [4]uint32
	Motd, MotdSetBy            string
	ChatRoom                   uint32
	Hometown                   world.Position
	Name                       string
	NamedAt                    uint32
	Locked                     bool
	ApprovedVassal             world.ObjectID
	Members                    []Member // the monarch first
}

func (a *Allegiance) move(c *codec) {
	const lastVersion = 11
	each(c, u32, &a.TotalMembers, &a.TotalVassals)
	n, version := uint16(min(len(a.Members), 0xFFFF)), uint16(lastVersion)
	each(c, u16, &n, &version)
	if version != lastVersion {
		c.fail("the allegiance has version %d, not %d", version, lastVersion)
	}
	table(c, &a.Officers, u32)
	list(c, &a.OfficerTitles, 4, text)
	declared(c, &a.Broadcasts)
	each(c, text, &a.Motd, &a.MotdSetBy)
	u32(c, &a.ChatRoom)
	position(c, &a.Hometown)
	text(c, &a.Name)
	u32(c, &a.NamedAt)
	bool32(c, &a.Locked)
	u32(c, &a.ApprovedVassal)
	items(c, &a.Members, int(n), 36, func(c *codec, m *Member) {
		if m != &a.Members[0] {
			u32(c, &m.Patron)
		}
		member(c, m)
	})
}
