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
