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

// The verbs of an allegiance.
const (
	Swear         Verb = "swear"      // to the player What
	Renounce      Verb = "renounce"   // the patron or vassal What
	AskAllegiance Verb = "allegiance" // What: officers, motd, or empty for the tree
)

// maxPlayers bounds each list of players that a server sends.
const maxPlayers = 1000

// Allegiance is the hierarchy that the player is in, if Count is not 0. A server tells only of those next to the player.
type Allegiance struct {
	Name    string `json:"name" doc:"The allegiance's name"`
	Monarch string `json:"monarch" doc:"Who heads it"`
	Count   int    `json:"count" doc:"All its members; 0 without one"`
	Rank    int    `json:"rank" doc:"The player's, from 1 to 10"`
	Patron  string `json:"patron" doc:"To whom the player has sworn"`
	Vassals int    `json:"vassals" doc:"Those who have sworn to the player"`

	Followers    int       `json:"-"` // the vassals, and all below them
	Members      []Member  `json:"-"` // from the monarch down
	Officers     []Officer `json:"-"` // once they have been asked for
	Motd, MotdBy string    `json:"-"` // the message of the day is a handle for private text
}

// Member is one of an allegiance.
type Member struct {
	ID          world.ObjectID
	Name        string
	Tie         Tie
	Rank, Level int
	Tithed      int // experience passed up to the patron
	Online      bool
}

// Tie is what a Member is to the player. A patron who is the monarch is a Patron.
type Tie string

// The ties.
const (
	Monarch Tie = "monarch"
	Patron  Tie = "patron"
	Oneself Tie = "self"
	Vassal  Tie = "vassal"
	Another Tie = "member"
)

// Officer is a member who has some of the monarch's rights.
type Officer struct{ Name, Title string }

type allegiance struct {
	Name                   string
	Monarch                world.ObjectID
	Count, Rank, Followers int
	Members                []Member
	Officers               []Officer
	Motd, MotdBy           string
}

type allegianceFeature struct {
	*core
	realm *allegiance
}

func newAllegiance(base *core, state *allegiance) unit {
	g := &allegianceFeature{base, state}
	return unit{
		Receives: []feature.Handler{
			feature.On(g.updated), feature.On(g.informed), feature.On(g.cameOrWent), feature.On(g.told),
			feature.On(g.entered), feature.On(g.noticed),
			feature.On(func(m *msg.AllegianceAllegianceUpdateDone) { g.finished(m.Code) }),
			feature.On(func(m *msg.AllegianceUpdateAborted) { g.finished(m.Code) }),
		},
		Words: []Word{
			{Verb: Swear, Usage: "[PLAYER]", Help: "Walks to a player and offers allegiance, and does not wait for the answer",
				form: form{anyName}, do: g.swear},
			{Verb: Renounce, Usage: "[PLAYER]", Help: "Breaks with the player's patron, or with a vassal", form: form{anyName}, do: g.renounce},
			{Verb: AskAllegiance, Usage: "[officers|motd]", Help: "Asks how the allegiance stands, who its officers are, or for its message of the day",
				form: form{choice("", "officers", "motd")}, do: g.ask},
		},
		Commands: allegianceCommands(base),
		Views:    []func(*View){g.describe},
		Lists: []feature.List[View]{
			feature.ListOf("allegiance.members", "The monarch, the patron, the player and the vassals",
				func(v *View) []Member { return v.Allegiance.Members }, memberLine),
		},
	}
}

func memberLine(_ int, m Member) string {
	return fmt.Sprintf("%s %q %v, rank %d, level %d, online %t\n", m.Tie, m.Name, m.ID, m.Rank, m.Level, m.Online)
}

func (g *allegianceFeature) describe(v *View) {
	r := g.realm
	v.Allegiance = Allegiance{
		Name: r.Name, Monarch: g.member(r.Monarch).Name, Count: r.Count, Rank: r.Rank,
		Patron:    slice.First(r.Members, func(m Member) bool { return m.Tie == Patron }).Name,
		Vassals:   slice.Count(r.Members, func(m Member) bool { return m.Tie == Vassal }),
		Followers: r.Followers, Members: r.Members, Officers: r.Officers, Motd: r.Motd, MotdBy: r.MotdBy,
	}
}

// member has no ID if none such is listed.
func (g *allegianceFeature) member(id world.ObjectID) Member {
	return slice.First(g.realm.Members, func(m Member) bool { return m.ID == id })
}

// entered asks about an allegiance at login, since ACE tells of one unasked only when it changes.
func (g *allegianceFeature) entered(m *msg.ObjectCreate) {
	if m.GUID == g.me() && m.Monarch != 0 && g.realm.Count == 0 {
		g.send(&msg.AllegianceUpdateRequest{})
	}
}

// membersAround gives each member's tie to one of them.
func membersAround(a *msg.Allegiance, id world.ObjectID) []Member {
	patron := slice.First(a.Members, func(m msg.Member) bool { return m.GUID == id }).Patron
	return slice.Map(a.Members[:min(len(a.Members), maxPlayers)], func(m msg.Member) Member {
		tie := Another
		switch {
		case m.GUID == id:
			tie = Oneself
		case m.GUID == patron:
			tie = Patron
		case m.Patron == id:
			tie = Vassal
		case m.GUID == a.Members[0].GUID:
			tie = Monarch
		}
		return Member{m.GUID, m.Name, tie, int(m.Rank), int(m.Level), int(m.TithedXP), m.Flags&msg.MemberOnline != 0}
	})
}

func (g *allegianceFeature) updated(m *msg.AllegianceUpdate) {
	a, r := &m.Allegiance, g.realm
	if len(a.Members) == 0 || r.Monarch != 0 && r.Monarch != a.Members[0].GUID {
		*r = allegiance{} // what was heard in chat was of another allegiance
	}
	if len(a.Members) == 0 {
		return
	}
	r.Name, r.Monarch, r.Count = a.Name, a.Members[0].GUID, int(a.TotalMembers)
	r.Rank, r.Followers, r.Members = int(m.Rank), int(a.TotalVassals), membersAround(a, g.me())
	if a.Motd != "" {
		r.Motd, r.MotdBy = a.Motd, a.MotdSetBy
	}
	if officers := a.Officers.Entries; len(officers) > 0 {
		r.Officers = slice.Map(officers[:min(len(officers), maxPlayers)], func(e msg.Entry[uint32]) Officer {
			id := world.ObjectID(e.Key)
			return Officer{cmp.Or(g.member(id).Name, g.weenie(id).Name), officerTitle(a.OfficerTitles, e.Value)}
		})
	}
}

func officerTitle(own []string, level uint32) string {
	for _, titles := range [][]string{own, msg.OfficerTitles[:]} {
		if level >= 1 && int64(level) <= int64(len(titles)) && titles[level-1] != "" {
			return titles[level-1]
		}
	}
	return "Officer"
}

// informed tells of another member. That is of the player's own allegiance, so what it says of the whole is news too.
func (g *allegianceFeature) informed(m *msg.AllegianceInfoResponse) {
	around := membersAround(&m.Allegiance, m.GUID)
	if len(around) == 0 {
		return
	}
	r := g.realm
	r.Name, r.Count = m.Allegiance.Name, int(m.Allegiance.TotalMembers)
	if len(r.Members) == 0 { // as in a capture that began after the login
		monarch := around[0]
		monarch.Tie = Monarch
		r.Monarch, r.Members = monarch.ID, []Member{monarch}
	}
	lines := []string{fmt.Sprintf("Followers: %d.", m.Allegiance.TotalVassals)}
	for _, one := range around {
		facts := fmt.Sprintf("%s, rank %d, level %d, %s.", one.Name, one.Rank, one.Level, presence(one.Online))
		if one.Tie == Oneself {
			lines[0] = facts + " " + lines[0]
		} else {
			lines = append(lines, fmt.Sprintf("Their %s: %s", one.Tie, facts))
		}
	}
	g.say(msg.ChatAllegiance, strings.Join(lines, "\n"))
}

func presence(online bool) string {
	if online {
		return "online"
	}
	return "offline"
}

func (g *allegianceFeature) cameOrWent(m *msg.AllegianceLoginNotification) {
	who := "A member of your allegiance"
	if i := slices.IndexFunc(g.realm.Members, func(one Member) bool { return one.ID == m.GUID }); i >= 0 {
		members := slices.Clone(g.realm.Members)
		members[i].Online = m.Online
		g.realm.Members, who = members, fmt.Sprintf("Your %s %s", members[i].Tie, members[i].Name)
	} else if w := g.description(m.GUID); w != nil {
		who = w.Name + ", of your allegiance,"
	}
	g.say(msg.ChatAllegiance, who+" is now "+presence(m.Online)+".")
}

// told picks up what ACE says only in chat.
func (g *allegianceFeature) told(m *msg.ServerMessage) {
	if m.ChatType != msg.ChatBroadcast {
		return
	}
	r := g.realm
	if text, author, ok := msg.CutMotd(m.Text); ok {
		r.Motd, r.MotdBy = text, author
	} else if m.Text == msg.NoMotd || m.Text == msg.MotdCleared {
		r.Motd, r.MotdBy = "", ""
	} else if list, ok := strings.CutPrefix(m.Text, msg.OfficersHeading); ok {
		r.Officers = officersIn(list)
	}
}

func officersIn(list string) (officers []Officer) {
	_, list, _ = strings.Cut(strings.TrimSpace(list), "\n") // the monarch
	for line := range strings.Lines(list) {
		if name, title, ok := strings.Cut(strings.TrimSpace(line), " ("); ok && len(officers) < maxPlayers {
			officers = append(officers, Officer{name, strings.TrimSuffix(title, ")")})
		}
	}
	return officers
}

func (g *allegianceFeature) finished(code msg.ErrorCode) {
	if code != 0 {
		g.alert(code.String())
	}
}

func (g *allegianceFeature) noticed(m *msg.WeenieError) {
	const ownsMansion, olthoi = 0x04E7, 0x058C
	if slices.Contains([]msg.ErrorCode{msg.OathIgnored, msg.AlreadySworn, msg.NoAllegiance, ownsMansion, olthoi}, m.Code) {
		g.requests.refused()
	}
}

func (g *allegianceFeature) swear(o Order) error {
	patron, err := g.findPlayer(o.What)
	if err != nil {
		return err
	}
	if g.member(patron.ID).Tie == Vassal {
		return fmt.Errorf("%s is your own vassal", patron.Name)
	}
	return g.requests.attempt(&msg.SwearAllegiance{GUID: patron.ID})
}

func (g *allegianceFeature) renounce(o Order) error {
	if g.realm.Count == 0 {
		return errors.New("you are not in an allegiance")
	}
	bound := slice.Filter(g.realm.Members, func(m Member) bool { return m.Tie == Patron || m.Tie == Vassal })
	other, err := among(g.core, bound, "patron or vassal", o.What, func(m Member) (string, world.ObjectID) { return m.Name, m.ID })
	if err != nil {
		return err
	}
	return g.requests.attempt(&msg.BreakAllegiance{GUID: other.ID})
}

func (g *allegianceFeature) ask(o Order) error {
	switch o.What {
	case "officers":
		return g.requests.attempt(&msg.ListAllegianceOfficers{})
	case "motd":
		return g.requests.attempt(&msg.QueryMotd{})
	}
	return g.requests.attempt(&msg.AllegianceUpdateRequest{PanelOpen: true})
}
