package play

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"portalscope/app/internal/feature"
	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/kit/slice"
)

// The verbs of the list of friends.
const (
	Befriend Verb = "befriend" // the player What, who need not be in sight
	Unfriend Verb = "unfriend" // What
)

// Friends is the players whose coming and going the server reports.
type Friends struct {
	Count  int `json:"count" doc:"Players on the list of friends"`
	Online int `json:"online" doc:"Those of them who are playing"`

	List []Friend `json:"-"`
}

// Friend is one of them. The name is a handle for private text.
type Friend struct {
	ID     world.ObjectID
	Name   string
	Online bool
}

type friendsFeature struct {
	*core
	list *[]Friend
}

func newFriends(base *core, list *[]Friend) unit {
	g := &friendsFeature{base, list}
	add := g.sendsText("", "NAME", func(name string) msg.GameAction { return &msg.AddFriend{Name: name} }).secret()
	remove := subcommand{usage: "NAME", run: g.removeNamed}.secret()
	removeAll := subcommand{words: "-all", run: g.removeAll}
	under := func(word string, form subcommand) subcommand {
		form.words = word + " " + form.words
		return form
	}
	return unit{
		Receives: []feature.Handler{feature.On(g.changed)},
		Follows:  []feature.Handler{feature.On(func(*msg.RemoveAllFriends) { *list = nil })},
		Words: []Word{
			{Verb: Befriend, Usage: "[PLAYER]", Help: "Adds a player to the list of friends", Private: true, form: form{anyName}, do: g.befriend},
			{Verb: Unfriend, Usage: "[PLAYER]", Help: "Takes a player off it", Private: true, form: form{anyName}, do: g.unfriend},
		},
		Commands: []feature.Command{
			compound("friends", "[online|add NAME|remove NAME|remove -all]", "Lists your friends, or changes the list",
				subcommand{run: func(string) error { return g.tell(*list) }},
				subcommand{words: "online", run: func(string) error { return g.tell(slice.Filter(*list, isOnline)) }},
				under("add", add), under("remove", removeAll), under("remove", remove)),
			compound("friends_add", "NAME", "Adds a friend", add),
			compound("friends_remove", "NAME|-all", "Removes a friend, or all", removeAll, remove),
		},
		Views: []func(*View){func(v *View) {
			v.Friends = Friends{Count: len(*list), Online: slice.Count(*list, isOnline), List: *list}
		}},
	}
}

func isOnline(f Friend) bool { return f.Online }

func (g *friendsFeature) changed(m *msg.FriendsListUpdate) {
	var list []Friend
	if m.Change != msg.FriendsListed {
		list = slices.Clone(*g.list)
	}
	for _, f := range m.Friends[:min(len(m.Friends), maxPlayers)] {
		friend := Friend{f.GUID, f.Name, f.Online && !f.AppearOffline}
		i := slices.IndexFunc(list, func(listed Friend) bool { return listed.ID == f.GUID })
		const removedQuietly = 3
		switch removed := m.Change == msg.FriendRemoved || m.Change == removedQuietly; {
		case removed && i >= 0:
			list = slices.Delete(list, i, i+1)
		case i >= 0:
			list[i] = friend
		case !removed && len(list) < maxPlayers:
			list = append(list, friend)
		}
	}
	*g.list = list
	if m.Change == msg.FriendAdded || m.Change == msg.FriendRemoved {
		g.requests.granted()
	}
}

func (g *friendsFeature) tell(friends []Friend) error {
	names := slice.Map(friends, func(f Friend) string { return fmt.Sprintf("%s (%s)", f.Name, presence(f.Online)) })
	g.say(msg.ChatSystem, "Friends: "+cmp.Or(strings.Join(names, ", "), "none")+".")
	return nil
}

func (g *friendsFeature) befriend(o Order) error {
	name, err := g.playerName(o.What)
	if err != nil {
		return err
	}
	return g.requests.demand(&msg.AddFriend{Name: name})
}

// removal does not repeat the name in its error, since that is private.
func (g *friendsFeature) removal(name string) (*msg.RemoveFriend, error) {
	friend, err := among(g.core, *g.list, "friend", name, func(f Friend) (string, world.ObjectID) { return f.Name, f.ID })
	if err != nil && !errors.Is(err, errNoSelection) {
		err = errors.New("that player is not among your friends")
	}
	return &msg.RemoveFriend{GUID: friend.ID}, err
}

func (g *friendsFeature) unfriend(o Order) error {
	request, err := g.removal(o.What)
	if err != nil {
		return err
	}
	return g.requests.demand(request)
}

func (g *friendsFeature) removeNamed(name string) error {
	request, err := g.removal(name)
	if err == nil {
		g.send(request)
	}
	return err
}

// removeAll takes it as done, since ACE does not answer.
func (g *friendsFeature) removeAll(string) error {
	g.send(&msg.RemoveAllFriends{})
	*g.list = nil
	return g.tell(nil)
}
