package msg

import "portalscope/world"

// AllegianceUpdate describes the player's allegiance.
type AllegianceUpdate struct {
	Event
	Rank       uint32
	Allegiance Allegiance
}

func (m *AllegianceUpdate) wire(c *codec) {
	m.begin(c, 0x0020)
	u32(c, &m.Rank)
	allegiance(c, &m.Allegiance)
}

// AllegianceInfoResponse describes another player's.
type AllegianceInfoResponse struct {
	Event
	GUID       world.ObjectID
	Allegiance Allegiance
}

func (m *AllegianceInfoResponse) wire(c *codec) {
	m.begin(c, 0x027C)
	u32(c, &m.GUID)
	allegiance(c, &m.Allegiance)
}

// AllegianceAllegianceUpdateDone follows an AllegianceUpdate.
type AllegianceAllegianceUpdateDone struct {
	Event
	Code ErrorCode `json:"error"`
}

func (m *AllegianceAllegianceUpdateDone) wire(c *codec) {
	m.begin(c, 0x01C8)
	u32(c, &m.Code)
}

// AllegianceUpdateAborted comes in place of one.
type AllegianceUpdateAborted struct {
	Event
	Code ErrorCode `json:"error"`
}

func (m *AllegianceUpdateAborted) wire(c *codec) {
	m.begin(c, 0x0003)
	u32(c, &m.Code)
}

// AllegianceLoginNotification says that a member came or went.
type AllegianceLoginNotification struct {
	Event
	GUID   world.ObjectID
	Online bool
}

func (m *AllegianceLoginNotification) wire(c *codec) {
	m.begin(c, 0x027A)
	u32(c, &m.GUID)
	bool32(c, &m.Online)
}

// SwearAllegiance asks a player to be the patron.
type SwearAllegiance struct {
	Action
	GUID world.ObjectID
}

func (m *SwearAllegiance) wire(c *codec) {
	m.begin(c, 0x001D)
	u32(c, &m.GUID)
}

// BreakAllegiance breaks with a patron or a vassal.
type BreakAllegiance struct {
	Action
	GUID world.ObjectID
}

func (m *BreakAllegiance) wire(c *codec) {
	m.begin(c, 0x001E)
	u32(c, &m.GUID)
}

// AllegianceUpdateRequest asks for an AllegianceUpdate.
type AllegianceUpdateRequest struct {
	Action
	PanelOpen bool
}

func (m *AllegianceUpdateRequest) wire(c *codec) {
	m.begin(c, 0x001F)
	bool32(c, &m.PanelOpen)
}

// AllegianceInfoRequest asks for an AllegianceInfoResponse.
type AllegianceInfoRequest struct {
	Action
	Name string
}

func (m *AllegianceInfoRequest) wire(c *codec) {
	m.begin(c, 0x027B)
	text(c, &m.Name)
}

// QueryAllegianceName asks for the allegiance's name.
type QueryAllegianceName struct{ Action }

func (m *QueryAllegianceName) wire(c *codec) { m.begin(c, 0x0030) }

// SetAllegianceName names it.
type SetAllegianceName struct {
	Action
	Name string
}

func (m *SetAllegianceName) wire(c *codec) {
	m.begin(c, 0x0033)
	text(c, &m.Name)
}

// ClearAllegianceName takes its name away.
type ClearAllegianceName struct{ Action }

func (m *ClearAllegianceName) wire(c *codec) { m.begin(c, 0x0031) }

// QueryMotd asks for its message of the day.
type QueryMotd struct{ Action }

func (m *QueryMotd) wire(c *codec) { m.begin(c, 0x0255) }

// SetMotd sets that message.
type SetMotd struct {
	Action
	Text string
}

func (m *SetMotd) wire(c *codec) {
	m.begin(c, 0x0254)
	text(c, &m.Text)
}

// ClearMotd clears it.
type ClearMotd struct{ Action }

func (m *ClearMotd) wire(c *codec) { m.begin(c, 0x0256) }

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

func allegiance(c *codec, a *Allegiance) {
	const lastVersion = 11
	each(c, u32, &a.TotalMembers, &a.TotalVassals)
	n, version := uint16(min(len(a.Members), 0xFFFF)), uint16(lastVersion)
	each(c, u16, &n, &version)
	if version != lastVersion {
		c.fail("the allegiance has version %d, not %d", version, lastVersion)
	}
	table(c, &a.Officers, u32)
	list(c, &a.OfficerTitles, 4, text)
	words(c, a.Broadcasts[:])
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
