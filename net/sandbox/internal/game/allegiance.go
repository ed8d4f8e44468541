package game

import (
	"cmp"
	"slices"
	"time"

	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/kit/slice"
	"portalscope/world/pmath"
)

const (
	swearDistance = 2 // metres
	maxVassals    = 11
	maxRank       = 10
	greetingDelay = 3 * time.Second

	propertyMonarch               = 26
	skillLeadership, skillLoyalty = 35, 36
)

// OathState is a character's tie to its patron.
type OathState struct{ Oath Oath }

// Oath has no Patron unless the character has sworn.
type Oath struct {
	Patron   world.ObjectID
	PassesUp bool // the patron's level has been at least the vassal's
	Tithed   int  // experience that the vassal has passed up
	Owed     int  // experience that its own vassals earned it while it was away
}

func (r *Roster) patronOf(c *Character) *Character {
	if c.Oath.Patron == 0 {
		return nil
	}
	return r.find(c.Oath.Patron)
}

func (r *Roster) vassalsOf(c *Character) (vassals []*Character) {
	for i := range r.Characters {
		if other := &r.Characters[i]; other.Oath.Patron == c.ID {
			vassals = append(vassals, other)
		}
	}
	return vassals
}

// monarch is nil for a character that has neither patron nor vassal.
func (r *Roster) monarch(c *Character) *Character {
	top := c
	for range r.Characters { // a damaged checkpoint could hold a ring
		patron := r.patronOf(top)
		if patron == nil {
			break
		}
		top = patron
	}
	if top == c && len(r.vassalsOf(c)) == 0 {
		return nil
	}
	return top
}

// monarchOf is 0 for a character in no allegiance.
func (r *Roster) monarchOf(id world.ObjectID) world.ObjectID {
	if c := r.find(id); c != nil && r.monarch(c) != nil {
		return r.monarch(c).ID
	}
	return 0
}

// branch lists a character, and then all below it.
func (r *Roster) branch(c *Character) []*Character {
	all := []*Character{c}
	for i := 0; i < len(all) && len(all) <= len(r.Characters); i++ {
		all = append(all, r.vassalsOf(all[i])...)
	}
	return all
}

// rank is one above the second best vassal's, or the best one's if that is more.
func (r *Roster) rank(c *Character) int {
	ranks := map[world.ObjectID]int{}
	for _, one := range slices.Backward(r.branch(c)) {
		below := append(slice.Map(r.vassalsOf(one), func(v *Character) int { return ranks[v.ID] }), 0, 0)
		slices.Sort(below)
		ranks[one.ID] = min(max(below[len(below)-2]+1, below[len(below)-1]), maxRank)
	}
	return ranks[c.ID]
}

func idsOf(characters []*Character) []world.ObjectID {
	return slice.Map(characters, func(c *Character) world.ObjectID { return c.ID })
}

// allegiances swears and breaks oaths, and tells the members of them.
type allegiances struct {
	*base
	errands     *errands
	invitations *invitations
	vitals      *vitals
}

func (f *allegiances) register(t *table) {
	on(t.inWorld, f.request)
	on(t.resumed, func(p player, m *msg.SwearAllegiance) {
		if patron, ok := f.online(m.GUID); ok && f.maySwear(p, patron) {
			f.invitations.ask(p, patron, msg.ConfirmAllegiance)
		}
	})
	on(t.abandoned, func(player, *msg.SwearAllegiance) {})
	on(t.inWorld, f.renounce)
	on(t.inWorld, func(p player, _ *msg.AllegianceUpdateRequest) { f.update(p) })
	f.invitations.handle(msg.ConfirmAllegiance, "allegiance", f.swear)
	t.entered.add(f.entered)
	t.leaving.add(func(p player) { f.announce(p, false) })
	t.jobs[greetMember] = f.greet
}

func (f *allegiances) request(p player, m *msg.SwearAllegiance) {
	f.errands.stop(p)
	if patron, ok := p.other(m.GUID); ok && f.maySwear(p, patron) {
		f.errands.meet(p, patron, swearDistance, m)
	}
}

// maySwear says why not. ACE no longer asks that the patron be of a higher level.
func (f *allegiances) maySwear(p, patron player) bool {
	monarch := f.characters.monarch(patron.char)
	switch {
	case patron.char.has(msg.OptionIgnoreAllegiance):
		p.notice(msg.OathIgnored)
	case f.characters.patronOf(p.char) != nil:
		p.notice(msg.AlreadySworn)
	case patron.ID == p.ID || monarch == p.char:
		p.say("You cannot swear allegiance to yourself, or to a follower.")
	case len(f.characters.vassalsOf(patron.char)) >= maxVassals:
		p.say(patron.Name + " can have no more vassals.")
	case monarch != nil && !monarch.Realm.admits(p.ID, patron.ID):
		p.say(patron.Name + "'s allegiance is closed to you.")
	default:
		return true
	}
	return false
}

func (f *allegiances) swear(p, patron player) {
	if !f.maySwear(p, patron) {
		return
	}
	patron.say(p.Name + " has sworn allegiance to you.")
	p.say(patron.Name + " has accepted your oath.")
	f.clients.perform(&p.Body, msg.MotionKneel)
	f.reshape(func() {
		p.char.Oath = Oath{Patron: patron.ID, PassesUp: patron.char.Level >= p.char.Level, Owed: p.char.Oath.Owed}
	}, p.char, patron.char)
}

func (f *allegiances) renounce(p player, m *msg.BreakAllegiance) {
	other := f.characters.find(m.GUID)
	if other == nil || p.char.Oath.Patron != other.ID && other.Oath.Patron != p.ID {
		f.ignore()
		return
	}
	p.say("You have broken with " + other.Name + ".")
	f.tell(other.ID, p.Name+" has broken with you.")
	if other.Oath.Patron == p.ID {
		f.release(other)
	} else {
		f.release(p.char)
	}
}

// release cuts a vassal loose, with all its followers.
func (f *allegiances) release(vassal *Character) {
	f.reshape(func() { vassal.Oath = Oath{Owed: vassal.Oath.Owed} }, vassal)
}

// reshape makes a change to the allegiances of some characters, and tells everyone in them.
func (f *allegiances) reshape(change func(), touched ...*Character) {
	var everyone []*Character
	for _, c := range touched {
		if monarch := f.characters.monarch(c); monarch != nil {
			c = monarch
		}
		everyone = append(everyone, f.characters.branch(c)...)
	}
	before := slice.Map(idsOf(everyone), f.characters.monarchOf)
	change()
	for _, c := range everyone {
		c.tidyRealm(f.characters)
	}
	for i, c := range everyone {
		if p, ok := f.online(c.ID); ok {
			f.tellOfMonarch(p, before[i])
			f.update(p)
		}
	}
}

func (f *allegiances) tellOfMonarch(p player, before world.ObjectID) {
	monarch := f.characters.monarchOf(p.ID)
	if monarch == before {
		return
	}
	news := msg.PublicUpdate[world.ObjectID]{GUID: p.ID, Update: stamped(p, "object", propertyMonarch, monarch)}
	f.clients.broadcast(&p.Body, &msg.PublicUpdatePropertyInstanceID{PublicUpdate: news})
	switch {
	case !p.char.has(msg.OptionHearAllegiance):
		sendRooms(p)
	case monarch == 0:
		allegianceChannel.announce(p, msg.LeftChannel)
	default:
		allegianceChannel.announce(p, msg.EnteredChannel)
	}
}

func (f *allegiances) update(p player) {
	m := &msg.AllegianceUpdate{Allegiance: f.around(p.char)}
	if len(m.Allegiance.Members) > 0 {
		m.Rank = uint32(f.characters.rank(p.char))
	}
	p.send(m)
	p.send(&msg.AllegianceAllegianceUpdateDone{})
}

// around is what ACE tells: no officers and no message of the day, and a patron as if sworn to the monarch.
func (f *allegiances) around(c *Character) msg.Allegiance {
	r := f.characters
	monarch, patron := r.monarch(c), r.patronOf(c)
	if monarch == nil {
		return msg.Allegiance{}
	}
	a := msg.Allegiance{
		TotalMembers: uint32(len(r.branch(monarch))), TotalVassals: uint32(len(r.branch(c)) - 1),
		Name: cmp.Or(monarch.Realm.Name, monarch.Name), ChatRoom: uint32(monarch.ID), Members: []msg.Member{f.describe(monarch, 0)},
	}
	if patron != nil && patron != monarch {
		a.Members = append(a.Members, f.describe(patron, monarch.ID))
	}
	if patron != nil {
		a.Members = append(a.Members, f.describe(c, patron.ID))
	}
	for _, vassal := range r.vassalsOf(c) {
		a.Members = append(a.Members, f.describe(vassal, c.ID))
	}
	return a
}

func (f *allegiances) describe(c *Character, patron world.ObjectID) msg.Member {
	m := msg.Member{
		Patron: patron, GUID: c.ID, Name: c.Name, Flags: msg.MemberHasAge | msg.MemberHasLevel,
		Gender: uint8(c.Gender), Heritage: uint8(c.Heritage), Rank: uint16(f.characters.rank(c)), Level: uint32(c.Level),
		CachedXP: uint32(clamp32(c.Oath.Owed)), TithedXP: uint32(clamp32(c.Oath.Tithed)),
		Loyalty: uint16(f.skill(c, skillLoyalty)), Leadership: uint16(f.skill(c, skillLeadership)),
	}
	if f.clients.playing(c.ID) != nil {
		m.Flags |= msg.MemberOnline
	}
	if c.Oath.PassesUp {
		m.Flags |= msg.MemberPassesUp
	}
	return m
}

func (f *allegiances) skill(c *Character, key uint32) uint32 {
	skill, _ := c.Skills.Get(key)
	return uint32(skill.Ranks) + skill.Init // neither draws on an attribute
}

func (f *allegiances) entered(p player) {
	f.announce(p, true)
	if f.characters.monarch(p.char) != nil || p.char.Oath.Owed > 0 {
		p.after(greetingDelay, greetMember)
	}
}

func (f *allegiances) announce(p player, online bool) {
	monarch := f.characters.monarch(p.char)
	if monarch == nil {
		return
	}
	for _, member := range f.allOnline(idsOf(f.characters.branch(monarch))) {
		if member.ID != p.ID && member.char.has(msg.OptionAllegianceLogons) {
			member.send(&msg.AllegianceLoginNotification{GUID: p.ID, Online: online})
		}
	}
}

func (f *allegiances) greet(p player) {
	if monarch := f.characters.monarch(p.char); monarch != nil && monarch.Realm.Motd != "" {
		p.say(msg.MotdLine(monarch.Realm.Motd, monarch.Realm.MotdBy))
	}
	if owed := p.char.Oath.Owed; owed > 0 {
		p.sayf(msg.ChatBroadcast, "Your vassals have earned you %d experience.", owed)
		p.char.Oath.Owed = 0
		f.vitals.earn(p, owed)
	}
}

// passUp gives a patron a part of what a vassal has earned, at no cost to the vassal, and a smaller part of that to each patron above.
func (f *allegiances) passUp(vassal *Character, xp int) {
	const skillCap = 291
	least, bonus := 0.5, 0.225
	part := func(skill uint32, weight float64) float64 {
		return least + float64(bonus*weight*float64(min(skill, skillCap))/skillCap)
	}
	for patron := f.characters.patronOf(vassal); patron != nil && xp > 0; vassal, patron = patron, f.characters.patronOf(patron) {
		vassal.Oath.PassesUp = vassal.Oath.PassesUp || patron.Level >= vassal.Level
		if !vassal.Oath.PassesUp {
			return
		}
		tithe := float64(xp) * part(f.skill(vassal, skillLoyalty), 2)
		xp = pmath.Int(tithe * part(f.skill(patron, skillLeadership), float64(min(4+len(f.characters.vassalsOf(patron)), 8))/4))
		vassal.Oath.Tithed += pmath.Int(tithe)
		if p, online := f.online(patron.ID); online {
			f.vitals.earn(p, xp)
		} else {
			patron.Oath.Owed += xp
		}
		least, bonus = 0.16, 0.08
	}
}
