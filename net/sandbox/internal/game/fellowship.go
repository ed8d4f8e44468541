package game

import (
	"slices"
	"strings"

	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/kit/slice"
)

// FellowshipState is all the fellowships.
type FellowshipState struct{ Fellowships []*Fellowship }

// Fellowship is players who share experience and loot. All of them are in the world.
type Fellowship struct {
	Name                        string
	Leader                      world.ObjectID
	Members                     []world.ObjectID
	WantsXP, SharesLoot, Opened bool
}

// FellowState is a player's part in the news of vitals.
type FellowState struct {
	WatchesFellows bool
	ReportedVitals [3]uint32
}

// fellowships founds, fills and ends them.
type fellowships struct {
	*base
	*FellowshipState
	invitations *invitations
}

func (f *fellowships) register(t *table) {
	on(t.inWorld, f.create)
	on(t.inWorld, f.recruit)
	on(t.inWorld, func(p player, m *msg.FellowshipQuitRequest) { f.quit(p, m.Disband) })
	on(t.inWorld, f.dismiss)
	on(t.inWorld, f.handOver)
	on(t.inWorld, f.setOpen)
	on(t.inWorld, f.watch)
	f.invitations.handle(msg.ConfirmFellowship, "fellowship", f.admit)
	t.parting.add(func(p player) { f.quit(p, false) })
	t.died.add(func(p player) { f.tellOthers(p, "Your fellow "+p.Name+" has died!") })
	t.steps = append(t.steps, f.reportVitals)
}

// of is nil for one who is in none.
func (f *fellowships) of(id world.ObjectID) *Fellowship {
	return slice.First(f.Fellowships, func(band *Fellowship) bool { return slices.Contains(band.Members, id) })
}

func (f *fellowships) members(band *Fellowship) []player { return f.allOnline(band.Members) }

func (f *fellowships) tellOthers(p player, text string) {
	if band := f.of(p.ID); band != nil {
		for _, fellow := range f.members(band) {
			if fellow.ID != p.ID {
				fellow.say(text)
			}
		}
	}
}

// sharing has ACE's rule: evenly within 5 levels of the leader or once all are of level 50, and by level within 10.
func (f *fellowships) sharing(band *Fellowship) (shares, evenly bool) {
	const evenFrom, evenWithin, sharedWithin = 50, 5, 10
	leader, spread, lowest := f.characters.find(band.Leader), 0, evenFrom
	for _, fellow := range f.members(band) {
		if leader != nil {
			spread = max(spread, fellow.char.Level-leader.Level, leader.Level-fellow.char.Level)
		}
		lowest = min(lowest, fellow.char.Level)
	}
	evenly = lowest == evenFrom || spread <= evenWithin
	return band.WantsXP && (evenly || spread <= sharedWithin), evenly && len(band.Members) > 1
}

func (p player) currentVitals() [3]uint32 {
	v := &p.char.Vitals
	return [3]uint32{v[health].Current, v[stamina].Current, v[mana].Current}
}

// describe takes what ACE puts in ShareLoot, which differs with the message and means nothing.
func (f *fellowships) describe(p player, shareLoot uint32) msg.Fellow {
	now, c := p.currentVitals(), p.char
	return msg.Fellow{
		Name: p.Name, Level: uint32(c.Level), ShareLoot: shareLoot, Health: now[health], Stamina: now[stamina], Mana: now[mana],
		MaxHealth: f.rules.maxVital(c, health), MaxStamina: f.rules.maxVital(c, stamina), MaxMana: f.rules.maxVital(c, mana),
	}
}

func (f *fellowships) fullUpdate(band *Fellowship) *msg.FellowshipFullUpdate {
	m := &msg.FellowshipFullUpdate{Name: band.Name, Leader: band.Leader, Open: band.Opened}
	m.ShareXP, m.EvenShare = f.sharing(band)
	for _, fellow := range f.members(band) {
		m.Fellows.Set(uint32(fellow.ID), f.describe(fellow, 16))
	}
	return m
}

// updateAll sends each member some news, if there is any, and then the whole fellowship.
func (f *fellowships) updateAll(band *Fellowship, news msg.Message) {
	for _, fellow := range f.members(band) {
		if news != nil {
			fellow.send(news)
		}
		fellow.send(f.fullUpdate(band))
	}
}

// create first leaves an earlier fellowship. ACE would keep the player's name in it.
func (f *fellowships) create(p player, m *msg.FellowshipCreate) {
	f.quit(p, false)
	band := &Fellowship{
		Name: strings.TrimSpace(m.Name), Leader: p.ID, Members: []world.ObjectID{p.ID}, WantsXP: m.ShareXP, SharesLoot: p.char.has(msg.OptionShareLoot),
	}
	f.Fellowships, p.ReportedVitals = append(f.Fellowships, band), p.currentVitals()
	f.updateAll(band, nil)
	p.send(&msg.FellowshipFellowUpdateDone{})
}

// led is the fellowship that the player leads. A mere member is told why not.
func (f *fellowships) led(p player) *Fellowship {
	band := f.of(p.ID)
	if band != nil && band.Leader != p.ID {
		p.notice(msg.NotTheLeader)
		return nil
	}
	return band
}

// recruit does not ask how near the other is, and nor does ACE.
func (f *fellowships) recruit(p player, m *msg.FellowshipRecruit) {
	other, there := f.online(m.GUID)
	switch band := f.of(p.ID); {
	case !there || band == nil:
		f.ignore()
	case other.char.has(msg.OptionIgnoreFellowship):
		p.sayf(msg.ChatFellowship, "%s ignores offers of fellowship.", other.Name)
		p.notice(msg.IgnoresFellowship)
	case band.Leader != p.ID && !band.Opened:
		p.notice(msg.NotTheLeader)
	case !f.canTake(p, band, other):
	case other.busy() || other.awaits(finishLogOff):
		p.say(other.Name + " is busy.")
	case other.char.has(msg.OptionAcceptFellowship):
		f.admit(p, other)
	default:
		f.invitations.ask(p, other, msg.ConfirmFellowship)
	}
}

func (f *fellowships) canTake(inviter player, band *Fellowship, other player) bool {
	switch {
	case len(band.Members) >= msg.MaxFellows:
		inviter.notice(msg.FellowshipFull)
	case f.of(other.ID) != nil:
		inviter.say(other.Name + " is in a fellowship already.")
	default:
		return true
	}
	return false
}

func (f *fellowships) admit(inviter, newcomer player) {
	band := f.of(inviter.ID)
	if band == nil || !f.canTake(inviter, band, newcomer) {
		return
	}
	for _, fellow := range f.members(band) {
		fellow.send(&msg.FellowshipUpdateFellow{GUID: newcomer.ID, Fellow: f.describe(newcomer, 2), Change: msg.FellowJoined})
		if band.SharesLoot {
			fellow.say("You and " + newcomer.Name + " may loot each other's kills.")
			newcomer.say("You and " + fellow.Name + " may loot each other's kills.")
		}
	}
	band.Members, newcomer.ReportedVitals = append(band.Members, newcomer.ID), newcomer.currentVitals()
	f.updateAll(band, nil)
}

// remove tells all the members, the one who goes among them.
func (f *fellowships) remove(band *Fellowship, news msg.Message, gone ...world.ObjectID) {
	for _, fellow := range f.members(band) {
		fellow.send(news)
	}
	band.Members = slice.Filter(band.Members, func(id world.ObjectID) bool { return !slices.Contains(gone, id) })
	f.Fellowships = slices.DeleteFunc(f.Fellowships, func(band *Fellowship) bool { return len(band.Members) == 0 })
}

// quit passes the lead to the oldest member, where ACE draws one.
func (f *fellowships) quit(p player, disband bool) {
	switch band := f.of(p.ID); {
	case band == nil || disband && band.Leader != p.ID:
	case disband:
		f.remove(band, &msg.FellowshipDisband{}, band.Members...)
	default:
		f.remove(band, &msg.FellowshipQuit{GUID: p.ID}, p.ID)
		if left := f.members(band); band.Leader == p.ID && len(left) > 0 {
			f.crown(band, left[0])
		}
	}
}

func (f *fellowships) crown(band *Fellowship, leader player) {
	band.Leader = leader.ID
	f.updateAll(band, &msg.WeenieErrorWithString{Code: msg.NewLeader, Text: leader.Name})
}

// otherFellow finds another member of the fellowship that the player leads.
func (f *fellowships) otherFellow(p player, id world.ObjectID) (band *Fellowship, fellow player, ok bool) {
	band = f.led(p)
	fellow, ok = f.online(id)
	return band, fellow, ok && band != nil && id != p.ID && f.of(id) == band
}

func (f *fellowships) dismiss(p player, m *msg.FellowshipDismissRequest) {
	band, fellow, ok := f.otherFellow(p, m.GUID)
	if !ok {
		return
	}
	told := f.members(band)
	f.remove(band, &msg.FellowshipDismiss{GUID: fellow.ID}, fellow.ID)
	for _, member := range told {
		member.sayf(msg.ChatFellowship, "%s has been dismissed from the fellowship.", fellow.Name)
	}
	f.updateAll(band, nil)
}

func (f *fellowships) handOver(p player, m *msg.FellowshipAssignNewLeader) {
	if band, fellow, ok := f.otherFellow(p, m.GUID); ok {
		p.send(&msg.WeenieErrorWithString{Code: msg.LeadershipPassed, Text: fellow.Name})
		f.crown(band, fellow)
	}
}

func (f *fellowships) setOpen(p player, m *msg.FellowshipChangeOpenness) {
	band, code := f.led(p), msg.FellowshipClosed
	if band == nil {
		return
	}
	if m.Open {
		code = msg.FellowshipOpened
	}
	band.Opened = m.Open
	f.updateAll(band, &msg.WeenieErrorWithString{Code: code, Text: band.Name})
}

func (f *fellowships) watch(p player, m *msg.FellowshipUpdateRequest) {
	p.WatchesFellows = m.On
	if band := f.of(p.ID); band != nil && m.On {
		p.send(f.fullUpdate(band))
	}
}

// reportVitals tells only those who have asked.
func (f *fellowships) reportVitals() {
	for _, band := range f.Fellowships {
		members := f.members(band)
		for _, fellow := range members {
			if fellow.currentVitals() == fellow.ReportedVitals {
				continue
			}
			fellow.ReportedVitals = fellow.currentVitals()
			for _, watcher := range slice.Filter(members, func(p player) bool { return p.WatchesFellows }) {
				watcher.send(&msg.FellowshipUpdateFellow{GUID: fellow.ID, Fellow: f.describe(fellow, 0), Change: msg.FellowVitals})
			}
		}
	}
}
