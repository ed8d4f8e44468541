package msg

import "portalscope/world"

// Friend is a row of the friends list.
type Friend struct {
	GUID                  world.ObjectID
	Online, AppearOffline bool
	Name                  string
	Friends, FriendOf     []world.ObjectID
}

// FriendsListUpdate gives the whole friends list (Change 0), or an addition, a removal or news of one.
type FriendsListUpdate struct {
	Event   `number:"0x0021"`
	Friends []Friend
	Change  uint32
}

// AddFriend adds a friend.
type AddFriend struct {
	Action `number:"0x0018"`
	Name   string
}

// RemoveFriend removes a friend.
type RemoveFriend struct {
	Action `number:"0x0017"`
	GUID   world.ObjectID
}

// RemoveAllFriends empties the friends list.
type RemoveAllFriends struct {
	Action `number:"0x0025"`
}

// SetAfkMode says whether the player is away.
type SetAfkMode struct {
	Action `number:"0x000F"`
	Away   bool
}

// SetAfkMessage sets the answer to tells while away.
type SetAfkMessage struct {
	Action `number:"0x0010"`
	Text   string
}

// ModifyCharacterSquelch silences a character, or stops doing so.
type ModifyCharacterSquelch struct {
	Action   `number:"0x0058"`
	Squelch  bool
	GUID     world.ObjectID
	Name     string
	ChatType ChatType
}

// ModifyAccountSquelch silences a character's whole account.
type ModifyAccountSquelch struct {
	Action  `number:"0x0059"`
	Squelch bool
	Name    string
}

// ModifyGlobalSquelch silences a type of line.
type ModifyGlobalSquelch struct {
	Action   `number:"0x005B"`
	Squelch  bool
	ChatType ChatType
}

// Squelch says what is not heard from someone.
type Squelch struct {
	Mask    []uint32 // a bit for each ChatType
	Name    string
	Account bool
}

// SetSquelchDB replaces the list of who is silenced.
type SetSquelchDB struct {
	Event      `number:"0x01F4"`
	Accounts   NamedTable[uint32]
	Characters Table[Squelch]
	Global     Squelch
}

// DisplayPlayerConsentList asks whose corpses the player may loot.
type DisplayPlayerConsentList struct {
	Action `number:"0x0217"`
}

// ClearPlayerConsentList gives up all such consents.
type ClearPlayerConsentList struct {
	Action `number:"0x0216"`
}

// RemoveFromPlayerConsentList gives up one.
type RemoveFromPlayerConsentList struct {
	Action `number:"0x0218"`
	Name   string
}

// AddPlayerPermission lets someone loot the player's corpse.
type AddPlayerPermission struct {
	Action `number:"0x0219"`
	Name   string
}

// RemovePlayerPermission takes that back.
type RemovePlayerPermission struct {
	Action `number:"0x021A"`
	Name   string
}

// Fellow is a member of a fellowship.
type Fellow struct {
	CachedXP, CachedLuminance, Level                      uint32
	MaxHealth, MaxStamina, MaxMana, Health, Stamina, Mana uint32
	ShareLoot                                             uint32
	Name                                                  string
}

// FellowshipFullUpdate describes the player's fellowship.
type FellowshipFullUpdate struct {
	Event                            `number:"0x02BE"`
	Fellows                          Table[Fellow]
	Name                             string
	Leader                           world.ObjectID
	ShareXP, EvenShare, Open, Locked bool
	Departed                         Table[int32]
	Locks                            NamedTable[[5]uint32]
}

// FellowshipUpdateFellow describes one member.
type FellowshipUpdateFellow struct {
	Event `number:"0x02C0"`
	GUID  world.ObjectID
	Fellow
	Change uint32
}

// FellowshipDisband ends the fellowship.
type FellowshipDisband struct {
	Event `number:"0x02BF"`
}

// FellowshipQuit says who left.
type FellowshipQuit struct {
	Event `number:"0x00A3"`
	GUID  world.ObjectID
}

// FellowshipDismiss says who was dismissed.
type FellowshipDismiss struct {
	Event `number:"0x00A4"`
	GUID  world.ObjectID
}

// FellowshipFellowUpdateDone follows news of a member.
type FellowshipFellowUpdateDone struct {
	Event `number:"0x01C9"`
}

// FellowshipCreate founds a fellowship.
type FellowshipCreate struct {
	Action  `number:"0x00A2"`
	Name    string
	ShareXP bool
}

// FellowshipQuitRequest leaves it.
type FellowshipQuitRequest struct {
	Action  `number:"0x00A3"`
	Disband bool
}

// FellowshipDismissRequest dismisses a member.
type FellowshipDismissRequest struct {
	Action `number:"0x00A4"`
	GUID   world.ObjectID
}

// FellowshipRecruit invites a player.
type FellowshipRecruit struct {
	Action `number:"0x00A5"`
	GUID   world.ObjectID
}

// FellowshipUpdateRequest turns news of the members' vitals on or off.
type FellowshipUpdateRequest struct {
	Action `number:"0x00A6"`
	On     bool
}

// FellowshipAssignNewLeader hands the fellowship over.
type FellowshipAssignNewLeader struct {
	Action `number:"0x0290"`
	GUID   world.ObjectID
}

// FellowshipChangeOpenness says whether any member may recruit.
type FellowshipChangeOpenness struct {
	Action `number:"0x0291"`
	Open   bool
}

// FriendsOld asks for the friends list of before 2006. ACE answers that it has none.
type FriendsOld struct {
	Command uint32 // 0 lists them
	Name    string
}

func (m *FriendsOld) wire(c *codec) { simple(c, 0xF7CD, m) }

// Properties of how a player appears to others.
const (
	PropertyAway         = 110 // of Bools
	PropertyKillerStatus = 134 // of Ints
)

// Values of PropertyKillerStatus.
const (
	StatusPK     = 0x04
	StatusPKLite = 0x40
)

// PlayerAway answers a tell with its receiver's away message.
const PlayerAway ErrorCode = 0x055E
