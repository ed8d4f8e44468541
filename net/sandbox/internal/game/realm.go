package game

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/kit/slice"
)

const gagTime = 5 * time.Minute

// The levels of authority in an allegiance.
const (
	anyMember = iota
	speaker
	seneschal
	castellan
	sovereign
)

// RealmState is how a monarch's allegiance is run. It is empty for any other character.
type RealmState struct{ Realm Realm }

// Realm is an allegiance's own settings.
type Realm struct {
	Name, Motd, MotdBy string
	OfficeTitles       [3]string
	Officers           []Office
	Locked             bool
	Approved, Banned   []world.ObjectID
	Gags               []Gag
}

// Office is a member's level as an officer.
type Office struct {
	Member world.ObjectID
	Level  int
}

// Gag keeps a member out of the allegiance's chat room.
type Gag struct {
	Member world.ObjectID
	Ends   time.Duration // 0 for never
}

func (r *Realm) level(id world.ObjectID) int {
	return slice.First(r.Officers, func(o Office) bool { return o.Member == id }).Level
}

func (r *Realm) title(level int) string {
	i := min(max(level, speaker), castellan) - 1
	return cmp.Or(r.OfficeTitles[i], msg.OfficerTitles[i])
}

// admits lets a castellan take vassals in spite of the lock.
func (r *Realm) admits(vassal, patron world.ObjectID) bool {
	open := !r.Locked || slices.Contains(r.Approved, vassal) || r.level(patron) == castellan
	return open && !slices.Contains(r.Banned, vassal)
}

func (r *Realm) gags(id world.ObjectID, now time.Duration) bool {
	return slices.ContainsFunc(r.Gags, func(g Gag) bool { return g.Member == id && (g.Ends == 0 || now < g.Ends) })
}

// tidyRealm follows a change of the members.
func (c *Character) tidyRealm(roster *Roster) {
	if roster.monarch(c) != c {
		c.Realm = Realm{}
		return
	}
	member := func(id world.ObjectID) bool { return roster.monarchOf(id) == c.ID }
	c.Realm.Officers = slice.Filter(c.Realm.Officers, func(o Office) bool { return member(o.Member) })
	c.Realm.Approved = slices.DeleteFunc(c.Realm.Approved, member)
}

// ruler is a member who may do what it has asked.
type ruler struct {
	player
	monarch   *Character
	realm     *Realm
	authority int
}

// asRuler says why not, unless the player is in an allegiance and has the authority.
func (b *base) asRuler(p player, needed int) (r ruler, ok bool) {
	monarch := b.characters.monarch(p.char)
	if monarch == nil {
		p.notice(msg.NoAllegiance)
		return r, false
	}
	r = ruler{p, monarch, &monarch.Realm, monarch.Realm.level(p.ID)}
	if monarch == p.char {
		r.authority = sovereign
	}
	return r, r.has(needed)
}

func (r ruler) has(authority int) bool {
	if r.authority < authority {
		r.notice(msg.NoAuthority)
	}
	return r.authority >= authority
}

// onRule takes a message from those with some authority, and gives them the line that the handler returns.
func onRule[M msg.Message](b *base, authority int, handle func(ruler, M) string) {
	on(b.table.inWorld, func(p player, m M) {
		r, ok := b.asRuler(p, authority)
		if !ok {
			return
		}
		if answer := handle(r, m); answer != "" {
			p.say(answer)
		}
	})
}

// about runs something on the character of a name.
func (r ruler) about(name string, do func(*Character) string) string {
	c := r.base.characters.named(name)
	if c == nil {
		return notFound(name)
	}
	return do(c)
}

func (r ruler) aboutMember(name string, do func(*Character) string) string {
	return r.about(name, func(c *Character) string {
		if r.base.characters.monarch(c) != r.monarch {
			return c.Name + " is not in this allegiance."
		}
		return do(c)
	})
}

// aboutSubject is for what may not be done to oneself or to the monarch.
func (r ruler) aboutSubject(name string, do func(*Character) string) string {
	return r.aboutMember(name, func(c *Character) string {
		if c == r.char || c == r.monarch {
			return "You cannot do that to yourself, or to the monarch."
		}
		return do(c)
	})
}

// realms takes the orders of monarchs and officers, with the authority that ACE asks for each.
type realms struct {
	*base
	allegiances *allegiances
	guests      *guests
}

func (f *realms) register(*table) {
	f.registerTexts()
	f.registerOfficers()
	onRule(f.base, seneschal, func(r ruler, m *msg.AllegianceInfoRequest) string {
		return r.aboutMember(m.Name, func(c *Character) string {
			r.send(&msg.AllegianceInfoResponse{GUID: c.ID, Allegiance: f.allegiances.around(c)})
			return ""
		})
	})
	onRule(f.base, castellan, f.house)
	onRule(f.base, anyMember, f.lock)
	onRule(f.base, castellan, f.approve)
	onRule(f.base, speaker, f.gag)
	onRule(f.base, speaker, f.kick)
	onRule(f.base, seneschal, func(r ruler, m *msg.BreakAllegianceBoot) string { return r.aboutSubject(m.Name, f.expel) })
	onRule(f.base, seneschal, f.ban)
	onRule(f.base, seneschal, f.unban)
	onRule(f.base, anyMember, func(r ruler, _ *msg.ListAllegianceBans) string { return f.list("Banned", r.realm.Banned) })
}

func (f *realms) registerTexts() {
	onRule(f.base, anyMember, func(r ruler, _ *msg.QueryMotd) string {
		if r.realm.Motd == "" {
			return msg.NoMotd
		}
		return msg.MotdLine(r.realm.Motd, r.realm.MotdBy)
	})
	onRule(f.base, speaker, func(r ruler, m *msg.SetMotd) string {
		r.realm.Motd, r.realm.MotdBy = strings.TrimSpace(m.Text), r.Name
		return "The message of the day is set."
	})
	onRule(f.base, speaker, func(r ruler, _ *msg.ClearMotd) string {
		r.realm.Motd = ""
		return msg.MotdCleared
	})
	onRule(f.base, anyMember, func(r ruler, _ *msg.QueryAllegianceName) string {
		return cmp.Or(r.realm.Name, "The allegiance has no name.")
	})
	onRule(f.base, castellan, func(r ruler, m *msg.SetAllegianceName) string {
		r.realm.Name = strings.TrimSpace(m.Name)
		return "The allegiance has its new name."
	})
	onRule(f.base, castellan, func(r ruler, _ *msg.ClearAllegianceName) string {
		r.realm.Name = ""
		return "The allegiance no longer has a name."
	})
}

const badLevel = "An officer's level is from 1 to 3."

func (f *realms) registerOfficers() {
	onRule(f.base, anyMember, f.listOfficers)
	onRule(f.base, seneschal, func(r ruler, m *msg.SetAllegianceOfficer) string {
		if m.Level < speaker || m.Level > castellan {
			return badLevel
		}
		return f.appoint(r, m.Name, int(m.Level))
	})
	onRule(f.base, seneschal, func(r ruler, m *msg.RemoveAllegianceOfficer) string { return f.appoint(r, m.Name, anyMember) })
	onRule(f.base, sovereign, func(r ruler, _ *msg.ClearAllegianceOfficers) string {
		r.realm.Officers = nil
		return "The allegiance no longer has officers."
	})
	onRule(f.base, anyMember, func(r ruler, _ *msg.ListAllegianceOfficerTitles) string {
		return fmt.Sprintf("The officers' titles: 1. %s, 2. %s, 3. %s.", r.realm.title(speaker), r.realm.title(seneschal), r.realm.title(castellan))
	})
	onRule(f.base, castellan, func(r ruler, m *msg.SetAllegianceOfficerTitle) string {
		if m.Level < speaker || m.Level > castellan {
			return badLevel
		}
		r.realm.OfficeTitles[m.Level-1] = strings.TrimSpace(m.Title)
		return "The title is set."
	})
	onRule(f.base, castellan, func(r ruler, _ *msg.ClearAllegianceOfficerTitles) string {
		r.realm.OfficeTitles = [3]string{}
		return "The officers have their usual titles."
	})
}

func (f *realms) listOfficers(r ruler, _ *msg.ListAllegianceOfficers) string {
	var lines []string
	for _, office := range r.realm.Officers {
		if c := f.characters.find(office.Member); c != nil {
			lines = append(lines, fmt.Sprintf("%s (%s)\n", c.Name, r.realm.title(office.Level)))
		}
	}
	slices.Sort(lines)
	return msg.OfficersHeading + "\n" + r.monarch.Name + " (Monarch)\n" + strings.Join(lines, "")
}

// appoint lets a seneschal make and unmake only speakers.
func (f *realms) appoint(r ruler, name string, level int) string {
	return r.aboutMember(name, func(c *Character) string {
		if c == r.monarch || r.authority == seneschal && max(level, r.realm.level(c.ID)) > speaker {
			r.notice(msg.NoAuthority)
			return ""
		}
		r.realm.Officers = slices.DeleteFunc(r.realm.Officers, func(o Office) bool { return o.Member == c.ID })
		if level == anyMember {
			return c.Name + " is not an officer now."
		}
		r.realm.Officers = append(r.realm.Officers, Office{c.ID, level})
		return c.Name + " is now " + r.realm.title(level) + "."
	})
}

func (f *realms) lock(r ruler, m *msg.DoAllegianceLockAction) string {
	switch {
	case m.Operation == msg.LockListApproved:
		return f.list("Approved vassals", r.realm.Approved)
	case m.Operation != msg.LockCheck && !r.has(seneschal):
		return ""
	case m.Operation == msg.LockClearApproved:
		r.realm.Approved = nil
		return "No vassal is approved now."
	case m.Operation == msg.LockOn, m.Operation == msg.LockOff, m.Operation == msg.LockToggle:
		r.realm.Locked = m.Operation == msg.LockOn || m.Operation == msg.LockToggle && !r.realm.Locked
	}
	if r.realm.Locked {
		return "The allegiance is locked."
	}
	return "The allegiance is unlocked."
}

func (f *realms) house(r ruler, m *msg.DoAllegianceHouseAction) string {
	h, refusal := f.guests.mansionOf(r.player)
	switch op := m.Operation; {
	case h == nil:
		r.notice(refusal)
	case op >= msg.MansionOpen && op <= msg.MansionStorageClose:
		f.guests.admitAllegiance(r.player, h, op >= msg.MansionStorageOpen, op == msg.MansionOpen || op == msg.MansionStorageOpen)
	case h.Monarchy != r.monarch.ID:
		return "The monarch's house is closed to the allegiance."
	case h.MonarchyStores:
		return "The allegiance may enter the monarch's house, and use its storage."
	default:
		return "The allegiance may enter the monarch's house."
	}
	return ""
}

// mansionOf is the villa or mansion of the player's monarch, or else why there is none.
func (f *guests) mansionOf(p player) (*House, msg.ErrorCode) {
	const tooSmall = 0x0481
	monarch := f.monarchOf(p.ID)
	if monarch == 0 {
		return nil, msg.NoAllegiance
	}
	for _, h := range f.Houses {
		if h.Holder == monarch && h.Type != msg.Villa && h.Type != msg.Mansion {
			return nil, tooSmall
		} else if h.Holder == monarch {
			return h, 0
		}
	}
	return nil, msg.NoMansion
}

func (f *realms) approve(r ruler, m *msg.SetAllegianceApprovedVassal) string {
	return r.about(m.Name, func(c *Character) string {
		if f.characters.monarch(c) != nil {
			return c.Name + " is in an allegiance already."
		}
		slice.Intern(&r.realm.Approved, c.ID)
		return c.Name + " may swear in spite of a lock."
	})
}

func (f *realms) gag(r ruler, m *msg.AllegianceChatGag) string {
	return r.aboutSubject(m.Name, func(c *Character) string {
		if slices.Contains(r.realm.Gags, Gag{Member: c.ID}) {
			return c.Name + " has been put out of the allegiance's chat for good."
		}
		r.realm.Gags = slices.DeleteFunc(r.realm.Gags, func(g Gag) bool { return g.Member == c.ID })
		state := "no longer gagged"
		if m.Gagged {
			r.realm.Gags, state = append(r.realm.Gags, Gag{c.ID, f.Now + gagTime}), "gagged"
		}
		f.tell(c.ID, "You are "+state+" in the allegiance's chat.")
		return c.Name + " is " + state + "."
	})
}

func (f *realms) kick(r ruler, m *msg.AllegianceChatBoot) string {
	return r.aboutSubject(m.Name, func(c *Character) string {
		slice.Intern(&r.realm.Gags, Gag{Member: c.ID})
		f.tell(c.ID, msg.ChatBoot+"("+strings.TrimSpace(m.Reason)+")")
		return c.Name + " is out of the allegiance's chat."
	})
}

// expel takes only the one character, since ACE ignores the wish for its whole account.
func (f *realms) expel(c *Character) string {
	f.allegiances.release(c)
	f.tell(c.ID, "You have been put out of the allegiance.")
	return c.Name + " is out of the allegiance."
}

func (f *realms) ban(r ruler, m *msg.AddAllegianceBan) string {
	return r.about(m.Name, func(c *Character) string {
		if c == r.monarch {
			return "The monarch cannot be banned."
		}
		slice.Intern(&r.realm.Banned, c.ID)
		r.say(c.Name + " is banned from the allegiance.")
		if f.characters.monarch(c) != r.monarch {
			return ""
		}
		return r.aboutSubject(c.Name, f.expel)
	})
}

func (f *realms) unban(r ruler, m *msg.RemoveAllegianceBan) string {
	return r.about(m.Name, func(c *Character) string {
		r.realm.Banned = slices.DeleteFunc(r.realm.Banned, func(id world.ObjectID) bool { return id == c.ID })
		return c.Name + " is not banned from the allegiance."
	})
}

func (b *base) list(title string, characters []world.ObjectID) string {
	var names []string
	for _, id := range characters {
		if c := b.characters.find(id); c != nil {
			names = append(names, c.Name)
		}
	}
	return title + ": " + cmp.Or(strings.Join(names, ", "), "nobody") + "."
}
