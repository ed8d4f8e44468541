package msg

import "portalscope/world"

// Friend is a row of the friends list.
type Friend struct {
	GUID                  world.ObjectID
	Online, AppearOffline bool
	Name                  string
	Friends, FriendOf     []world.ObjectID
}

func friend(c *codec, m *Friend) {
	u32(c, &m.GUID)
	each(c, bool32, &m.Online, &m.AppearOffline)
	text(c, &m.Name)
	list(c, &m.Friends, 4, u32)
	list(c, &m.FriendOf, 4, u32)
}

// FriendsListUpdate gives the whole friends list (Change 0), or an addition, a removal or news of one.
type FriendsListUpdate struct {
	Event
	Friends []Friend
	Change  uint32
}

func (m *FriendsListUpdate) wire(c *codec) {
	m.begin(c, 0x0021)
	list(c, &m.Friends, 24, friend)
	u32(c, &m.Change)
}

// AddFriend adds a friend.
type AddFriend struct {
	Action
	Name string
}

func (m *AddFriend) wire(c *codec) {
	m.begin(c, 0x0018)
	text(c, &m.Name)
}

// RemoveFriend removes a friend.
type RemoveFriend struct {
	Action
	GUID world.ObjectID
}

func (m *RemoveFriend) wire(c *codec) {
	m.begin(c, 0x0017)
	u32(c, &m.GUID)
}

// RemoveAllFriends empties the friends list.
type RemoveAllFriends struct{ Action }

func (m *RemoveAllFriends) wire(c *codec) { m.begin(c, 0x0025) }

// SetAfkMode says whether the player is away.
type SetAfkMode struct {
	Action
	Away bool
}

func (m *SetAfkMode) wire(c *codec) {
	m.begin(c, 0x000F)
	bool32(c, &m.Away)
}

// SetAfkMessage sets the answer to tells while away.
type SetAfkMessage struct {
	Action
	Text string
}

func (m *SetAfkMessage) wire(c *codec) {
	m.begin(c, 0x0010)
	text(c, &m.Text)
}

// ModifyCharacterSquelch silences a character, or stops doing so.
type ModifyCharacterSquelch struct {
	Action
	Squelch  bool
	GUID     world.ObjectID
	Name     string
	ChatType ChatType
}

func (m *ModifyCharacterSquelch) wire(c *codec) {
	m.begin(c, 0x0058)
	bool32(c, &m.Squelch)
	u32(c, &m.GUID)
	text(c, &m.Name)
	u32(c, &m.ChatType)
}

// ModifyAccountSquelch silences a character's whole account.
type ModifyAccountSquelch struct {
	Action
	Squelch bool
	Name    string
}

func (m *ModifyAccountSquelch) wire(c *codec) {
	m.begin(c, 0x0059)
	bool32(c, &m.Squelch)
	text(c, &m.Name)
}

// ModifyGlobalSquelch silences a type of line.
type ModifyGlobalSquelch struct {
	Action
	Squelch  bool
	ChatType ChatType
}

func (m *ModifyGlobalSquelch) wire(c *codec) {
	m.begin(c, 0x005B)
	bool32(c, &m.Squelch)
	u32(c, &m.ChatType)
}

// Squelch says what is not heard from someone.
type Squelch struct {
	Mask    []uint32 // a bit for each ChatType
	Name    string
	Account bool
}

func squelch(c *codec, m *Squelch) {
	list(c, &m.Mask, 4, u32)
	text(c, &m.Name)
	bool32(c, &m.Account)
}

// SetSquelchDB replaces the list of who is silenced.
type SetSquelchDB struct {
	Event
	Accounts   NamedTable[uint32]
	Characters Table[Squelch]
	Global     Squelch
}

func (m *SetSquelchDB) wire(c *codec) {
	m.begin(c, 0x01F4)
	namedTable(c, &m.Accounts, u32)
	table(c, &m.Characters, squelch)
	squelch(c, &m.Global)
}

// DisplayPlayerConsentList asks whose corpses the player may loot.
type DisplayPlayerConsentList struct{ Action }

func (m *DisplayPlayerConsentList) wire(c *codec) { m.begin(c, 0x0217) }

// ClearPlayerConsentList gives up all such consents.
type ClearPlayerConsentList struct{ Action }

func (m *ClearPlayerConsentList) wire(c *codec) { m.begin(c, 0x0216) }

// RemoveFromPlayerConsentList gives up one.
type RemoveFromPlayerConsentList struct {
	Action
	Name string
}

func (m *RemoveFromPlayerConsentList) wire(c *codec) {
	m.begin(c, 0x0218)
	text(c, &m.Name)
}

// AddPlayerPermission lets someone loot the player's corpse.
type AddPlayerPermission struct {
	Action
	Name string
}

func (m *AddPlayerPermission) wire(c *codec) {
	m.begin(c, 0x0219)
	text(c, &m.Name)
}

// RemovePlayerPermission takes that back.
type RemovePlayerPermission struct {
	Action
	Name string
}

func (m *RemovePlayerPermission) wire(c *codec) {
	m.begin(c, 0x021A)
	text(c, &m.Name)
}

// Fellow is a member of a fellowship.
type Fellow struct {
	CachedXP, CachedLuminance, Level                      uint32
	MaxHealth, MaxStamina, MaxMana, Health, Stamina, Mana uint32
	ShareLoot                                             uint32
	Name                                                  string
}

func fellow(c *codec, m *Fellow) {
	each(c, u32, &m.CachedXP, &m.CachedLuminance, &m.Level)
	each(c, u32, &m.MaxHealth, &m.MaxStamina, &m.MaxMana, &m.Health, &m.Stamina, &m.Mana)
	u32(c, &m.ShareLoot)
	text(c, &m.Name)
}

// FellowshipFullUpdate describes the player's fellowship.
type FellowshipFullUpdate struct {
	Event
	Fellows                          Table[Fellow]
	Name                             string
	Leader                           world.ObjectID
	ShareXP, EvenShare, Open, Locked bool
	Departed                         Table[int32]
	Locks                            NamedTable[[5]uint32]
}

func (m *FellowshipFullUpdate) wire(c *codec) {
	m.begin(c, 0x02BE)
	table(c, &m.Fellows, fellow)
	text(c, &m.Name)
	u32(c, &m.Leader)
	each(c, bool32, &m.ShareXP, &m.EvenShare, &m.Open, &m.Locked)
	table(c, &m.Departed, u32)
	namedTable(c, &m.Locks, func(c *codec, lock *[5]uint32) { words(c, lock[:]) })
}

// FellowshipUpdateFellow describes one member.
type FellowshipUpdateFellow struct {
	Event
	GUID world.ObjectID
	Fellow
	Change uint32
}

func (m *FellowshipUpdateFellow) wire(c *codec) {
	m.begin(c, 0x02C0)
	u32(c, &m.GUID)
	fellow(c, &m.Fellow)
	u32(c, &m.Change)
}

// FellowshipDisband ends the fellowship.
type FellowshipDisband struct{ Event }

func (m *FellowshipDisband) wire(c *codec) { m.begin(c, 0x02BF) }

// FellowshipQuit says who left.
type FellowshipQuit struct {
	Event
	GUID world.ObjectID
}

func (m *FellowshipQuit) wire(c *codec) {
	m.begin(c, 0x00A3)
	u32(c, &m.GUID)
}

// FellowshipDismiss says who was dismissed.
type FellowshipDismiss struct {
	Event
	GUID world.ObjectID
}

func (m *FellowshipDismiss) wire(c *codec) {
	m.begin(c, 0x00A4)
	u32(c, &m.GUID)
}

// FellowshipFellowUpdateDone follows news of a member.
type FellowshipFellowUpdateDone struct{ Event }

func (m *FellowshipFellowUpdateDone) wire(c *codec) { m.begin(c, 0x01C9) }

// FellowshipCreate founds a fellowship.
type FellowshipCreate struct {
	Action
	Name    string
	ShareXP bool
}

func (m *FellowshipCreate) wire(c *codec) {
	m.begin(c, 0x00A2)
	text(c, &m.Name)
	bool32(c, &m.ShareXP)
}

// FellowshipQuitRequest leaves it.
type FellowshipQuitRequest struct {
	Action
	Disband bool
}

func (m *FellowshipQuitRequest) wire(c *codec) {
	m.begin(c, 0x00A3)
	bool32(c, &m.Disband)
}

// FellowshipDismissRequest dismisses a member.
type FellowshipDismissRequest struct {
	Action
	GUID world.ObjectID
}

func (m *FellowshipDismissRequest) wire(c *codec) {
	m.begin(c, 0x00A4)
	u32(c, &m.GUID)
}

// FellowshipRecruit invites a player.
type FellowshipRecruit struct {
	Action
	GUID world.ObjectID
}

func (m *FellowshipRecruit) wire(c *codec) {
	m.begin(c, 0x00A5)
	u32(c, &m.GUID)
}

// FellowshipUpdateRequest turns news of the members' vitals on or off.
type FellowshipUpdateRequest struct {
	Action
	On bool
}

func (m *FellowshipUpdateRequest) wire(c *codec) {
	m.begin(c, 0x00A6)
	bool32(c, &m.On)
}

// FellowshipAssignNewLeader hands the fellowship over.
type FellowshipAssignNewLeader struct {
	Action
	GUID world.ObjectID
}

func (m *FellowshipAssignNewLeader) wire(c *codec) {
	m.begin(c, 0x0290)
	u32(c, &m.GUID)
}

// FellowshipChangeOpenness says whether any member may recruit.
type FellowshipChangeOpenness struct {
	Action
	Open bool
}

func (m *FellowshipChangeOpenness) wire(c *codec) {
	m.begin(c, 0x0291)
	bool32(c, &m.Open)
}
