package play

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"

	"portalscope/app/internal/argument"
	"portalscope/app/internal/feature"
	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/kit/slice"
)

// The verbs of a fellowship.
const (
	ManageFellowship Verb = "fellowship" // With: create, which names it What, or open, close, leave or disband
	Recruit          Verb = "recruit"    // the player What
	Expel            Verb = "expel"      // the fellow What
	MakeLeader       Verb = "leader"     // of the fellow What
)

const (
	// MaxFellowshipName is in letters.
	MaxFellowshipName = 64
	// maxFellows allows for servers whose fellowships are larger than the game's.
	maxFellows = 128
)

// Fellowship is the group that the player hunts with, if Count is not 0.
type Fellowship struct {
	Name     string `json:"name" doc:"The fellowship's name"`
	Leader   string `json:"leader" doc:"Who leads it"`
	Count    int    `json:"count" doc:"Its members, the player included; 0 without one"`
	Open     bool   `json:"open" doc:"Any member may recruit"`
	SharesXP bool   `json:"shares_xp" doc:"Experience is shared"`

	LeaderID  world.ObjectID `json:"-"`
	EvenShare bool           `json:"-"` // and not by level
	Locked    bool           `json:"-"` // by a quest, against newcomers
	Members   []Fellow       `json:"-"`
}

// Fellow is one of its members.
type Fellow struct {
	ID           world.ObjectID
	Name         string
	Level        int
	Current, Max [3]int // health, stamina and mana; all 0 in a capture that has yet to say
}

// Has reports whether an object is a member.
func (f *Fellowship) Has(id world.ObjectID) bool {
	return slices.ContainsFunc(f.Members, func(m Fellow) bool { return m.ID == id })
}

type fellowship struct {
	Name                              string
	Leader                            world.ObjectID
	Open, SharesXP, EvenShare, Locked bool
	Members                           []Fellow
	Watching                          bool // the server has been asked for the members' vitals
}

type fellowshipFeature struct {
	*core
	band *fellowship
}

func newFellowship(base *core, state *fellowship) unit {
	g := &fellowshipFeature{base, state}
	base.fellowship = g
	named := anyName.where(func(o *Order) bool { return (o.With == "create") == (o.What != "") })
	named.selects = nil
	return unit{
		Receives: []feature.Handler{
			feature.On(g.described), feature.On(g.updated), feature.On(g.noticed), feature.On(g.noticedOf),
			feature.On(func(m *msg.FellowshipQuit) {
				g.left(m.GUID, "You have left the fellowship.", "%s has left the fellowship.")
			}),
			feature.On(func(m *msg.FellowshipDismiss) { g.left(m.GUID, "You are no longer in the fellowship.", "") }),
			feature.On(func(*msg.FellowshipDisband) { g.left(g.me(), "The fellowship has been disbanded.", "") }),
			feature.On(func(*msg.FellowshipFellowUpdateDone) {}), // it only marks the end of an update
		},
		Words: []Word{
			{Verb: ManageFellowship, Usage: "create|open|close|leave|disband [NAME]",
				Help: "Founds a fellowship of that name; lets every member recruit, or only the leader; leaves it; ends it",
				form: form{leading("create", "open", "close", "leave", "disband"), named}, do: g.manage},
			{Verb: Recruit, Usage: "[PLAYER]", Help: "Invites a player into the fellowship, and does not wait for the answer",
				form: form{anyName}, do: g.recruit},
			{Verb: Expel, Usage: "[PLAYER]", Help: "Puts a member out of the fellowship", form: form{anyName}, do: g.aboutFellow},
			{Verb: MakeLeader, Usage: "[PLAYER]", Help: "Hands the fellowship over to a member", form: form{anyName}, do: g.aboutFellow},
		},
		Views: []func(*View){g.describe},
		Lists: []feature.List[View]{
			feature.ListOf("fellowship.members", "Each fellow, with level and vitals", func(v *View) []Fellow { return v.Fellowship.Members }, fellowLine),
		},
	}
}

func fellowLine(_ int, f Fellow) string {
	return fmt.Sprintf("%q %v, level %d, %v of %v\n", f.Name, f.ID, f.Level, f.Current, f.Max)
}

func (g *fellowshipFeature) describe(v *View) {
	b := g.band
	v.Fellowship = Fellowship{
		Name: b.Name, Leader: g.member(b.Leader).Name, Count: len(b.Members), Open: b.Open, SharesXP: b.SharesXP,
		LeaderID: b.Leader, EvenShare: b.EvenShare, Locked: b.Locked, Members: b.Members,
	}
}

// member has no ID if there is none such.
func (g *fellowshipFeature) member(id world.ObjectID) Fellow {
	return slice.First(g.band.Members, func(f Fellow) bool { return f.ID == id })
}

func (g *fellowshipFeature) has(id world.ObjectID) bool { return g.member(id).ID != 0 }

// fellowOf leaves ShareLoot out, since ACE fills it with a different value in each kind of message.
func fellowOf(id world.ObjectID, f msg.Fellow) Fellow {
	return Fellow{
		ID: id, Name: f.Name, Level: int(f.Level),
		Current: [3]int{int(f.Health), int(f.Stamina), int(f.Mana)}, Max: [3]int{int(f.MaxHealth), int(f.MaxStamina), int(f.MaxMana)},
	}
}

func (g *fellowshipFeature) described(m *msg.FellowshipFullUpdate) {
	before := *g.band
	listed := m.Fellows.Entries[:min(len(m.Fellows.Entries), maxFellows)]
	*g.band = fellowship{
		Name: m.Name, Leader: m.Leader, Open: m.Open, SharesXP: m.ShareXP, EvenShare: m.EvenShare, Locked: m.Locked, Watching: true,
		Members: slice.Map(listed, func(e msg.Entry[msg.Fellow]) Fellow { return fellowOf(world.ObjectID(e.Key), e.Value) }),
	}
	if len(before.Members) == 0 {
		g.say(msg.ChatFellowship, fmt.Sprintf("You are in the fellowship %s, led by %s.", m.Name, g.member(m.Leader).Name))
	}
	if !before.Watching {
		g.send(&msg.FellowshipUpdateRequest{On: true})
	}
	g.requests.granted()
}

func (g *fellowshipFeature) updated(m *msg.FellowshipUpdateFellow) {
	members := slices.Clone(g.band.Members)
	if len(members) == 0 { // a capture has begun within the fellowship
		members = []Fellow{{ID: g.me(), Name: g.weenie(g.me()).Name}}
	}
	switch i := slices.IndexFunc(members, func(f Fellow) bool { return f.ID == m.GUID }); {
	case i >= 0:
		members[i] = fellowOf(m.GUID, m.Fellow)
	case len(members) < maxFellows:
		members = append(members, fellowOf(m.GUID, m.Fellow))
		if m.Change == msg.FellowJoined {
			g.say(msg.ChatFellowship, m.Name+" has joined the fellowship.")
		}
	}
	g.band.Members = members
}

// left takes the line for the player's own leaving, and the format for another's, if the server gives none.
func (g *fellowshipFeature) left(id world.ObjectID, mine, theirs string) {
	g.requests.granted()
	if id == g.me() {
		*g.band = fellowship{}
		g.say(msg.ChatFellowship, mine)
		return
	}
	if gone := g.member(id); gone.ID != 0 && theirs != "" {
		g.say(msg.ChatFellowship, fmt.Sprintf(theirs, gone.Name))
	}
	g.band.Members = slice.Filter(g.band.Members, func(f Fellow) bool { return f.ID != id })
}

func (g *fellowshipFeature) noticed(m *msg.WeenieError) {
	if m.Code == msg.IgnoresFellowship || m.Code == msg.NotTheLeader || m.Code == msg.FellowshipFull {
		g.requests.refused()
	}
}

func (g *fellowshipFeature) noticedOf(m *msg.WeenieErrorWithString) {
	const lockedOut = 0x0518
	if m.Code == lockedOut {
		g.requests.refused()
	}
}

// may says why the player cannot do what takes a fellowship, and perhaps leading it. ACE is often silent.
func (g *fellowshipFeature) may(onlyAsLeader bool) error {
	switch {
	case len(g.band.Members) == 0:
		return errors.New("you are not in a fellowship")
	case onlyAsLeader && g.band.Leader != g.me():
		return errors.New("only the fellowship's leader may do that")
	}
	return nil
}

func (g *fellowshipFeature) manage(o Order) error {
	if o.With == "create" {
		return g.create(o.What)
	}
	if err := g.may(o.With != "leave"); err != nil {
		return err
	}
	switch o.With {
	case "open", "close":
		return g.requests.demand(&msg.FellowshipChangeOpenness{Open: o.With == "open"})
	case "leave", "disband":
		return g.requests.demand(&msg.FellowshipQuitRequest{Disband: o.With == "disband"})
	}
	return argument.ErrUsage
}

func (g *fellowshipFeature) create(name string) error {
	switch {
	case len(g.band.Members) > 0: // ACE would found it, and leave the player in the old one too
		return errors.New("you are in a fellowship already; leave it first")
	case utf8.RuneCountInString(name) > MaxFellowshipName:
		return fmt.Errorf("a fellowship's name may have at most %d letters", MaxFellowshipName)
	}
	return g.requests.demand(&msg.FellowshipCreate{Name: msg.SafeEnding(name), ShareXP: g.options.on(msg.OptionShareExperience)})
}

func (g *fellowshipFeature) recruit(o Order) error {
	other, err := g.findPlayer(o.What)
	if err := cmp.Or(g.may(!g.band.Open), err); err != nil {
		return err
	}
	if g.has(other.ID) {
		return fmt.Errorf("%s is in the fellowship already", other.Name)
	}
	return g.requests.attempt(&msg.FellowshipRecruit{GUID: other.ID})
}

// aboutFellow needs no fellow to be in sight.
func (g *fellowshipFeature) aboutFellow(o Order) error {
	if err := g.may(true); err != nil {
		return err
	}
	others := slice.Filter(g.band.Members, func(f Fellow) bool { return f.ID != g.me() })
	fellow, err := among(g.core, others, "other fellow", o.What, func(f Fellow) (string, world.ObjectID) { return f.Name, f.ID })
	switch {
	case err != nil:
		return err
	case o.Verb == Expel:
		return g.requests.demand(&msg.FellowshipDismissRequest{GUID: fellow.ID})
	}
	return g.requests.demand(&msg.FellowshipAssignNewLeader{GUID: fellow.ID})
}
