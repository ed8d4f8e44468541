package game

import (
	"slices"

	"portalscope/net/msg"
	"portalscope/world"
)

// FriendState is a character's list of friends, who are not asked and need not return the favour.
type FriendState struct{ Befriended []world.ObjectID }

// ListingState is what was last said of a player to those who list it.
type ListingState struct{ SeemsOnline bool }

// friends keeps those lists. Its lines are worded as ACE's, since by that the client knows the private names in them.
type friends struct{ *base }

func (f *friends) register(t *table) {
	on(t.inWorld, f.add)
	on(t.inWorld, f.remove)
	on(t.inWorld, func(p player, _ *msg.RemoveAllFriends) { p.char.Befriended = nil })
	present := func(p player) { f.seem(p, !p.char.has(msg.OptionAppearOffline)) }
	t.entered.add(present)
	t.optionSet.add(present)
	t.leaving.add(func(p player) { f.seem(p, false) })
}

func (b *base) friendsUpdate(change uint32, ids ...world.ObjectID) *msg.FriendsListUpdate {
	m := &msg.FriendsListUpdate{Change: change}
	for _, id := range ids {
		if c := b.characters.find(id); c != nil {
			p, playing := b.online(id)
			m.Friends = append(m.Friends, msg.Friend{GUID: id, Name: c.Name, Online: playing && p.SeemsOnline})
		}
	}
	return m
}

func (f *friends) add(p player, m *msg.AddFriend) {
	switch c := f.characters.named(m.Name); {
	case c == nil:
		p.say("There is no such character.")
	case c == p.char:
		p.say("You cannot be your own friend.")
	case slices.Contains(p.char.Befriended, c.ID):
		p.say("That character is among your friends already.")
	default:
		p.char.Befriended = append(p.char.Befriended, c.ID)
		p.send(f.friendsUpdate(msg.FriendAdded, c.ID))
		p.say(c.Name + " has been added to your friends list.")
	}
}

func (f *friends) remove(p player, m *msg.RemoveFriend) {
	i, c := slices.Index(p.char.Befriended, m.GUID), f.characters.find(m.GUID)
	if i < 0 || c == nil {
		p.say("That character is not among your friends.")
		return
	}
	p.char.Befriended = slices.Delete(p.char.Befriended, i, i+1)
	p.send(f.friendsUpdate(msg.FriendRemoved, c.ID))
	p.say(c.Name + " has been removed from your friends list.")
}

func (f *friends) seem(p player, online bool) {
	if p.SeemsOnline == online {
		return
	}
	p.SeemsOnline = online
	news := " has gone offline."
	if online {
		news = " has come online."
	}
	for _, s := range f.clients.inWorld() {
		if admirer := f.player(s); slices.Contains(admirer.char.Befriended, p.ID) {
			admirer.send(f.friendsUpdate(msg.FriendMoved, p.ID))
			admirer.say(p.Name + news)
		}
	}
}
