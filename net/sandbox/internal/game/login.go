package game

import (
	"slices"
	"time"

	"portalscope/net/msg"
	"portalscope/net/rulebook"
)

const logOffTime = time.Second

// The names of the world, and of the character that the first account is given.
const (
	WorldName      = "Sandbox"
	FirstCharacter = "Wanderer"
)

// login takes a client from its connection into the world, and out again.
type login struct {
	*base
	roster *roster
	sight  *sight
	packs  *packs
}

func (f *login) register(t *table) {
	on(t.atCharacterList, func(s *Session, _ *msg.CharacterEnterWorldRequest) {
		s.send(&msg.CharacterEnterWorldServerReady{})
	})
	on(t.atCharacterList, f.enterWorld)
	on(t.inWorld, func(p player, _ *msg.PingRequest) { p.send(&msg.PingResponse{}) })
	on(t.inWorld, func(p player, _ *msg.CharacterLogOffRequest) { f.logOff(p) })
	t.jobs[giveUpTeleport] = f.logOff
	t.jobs[finishLogOff] = f.finishLogOff
}

func (f *login) welcome(s *Session) {
	f.roster.provide(s)
	s.send(&msg.DDDInterrogation{Region: 1, NameRuleLanguage: 1, Product: 1, Languages: []uint32{0, 1}})
	f.showLobby(s)
}

// showLobby follows a login and every logoff.
func (f *login) showLobby(s *Session) {
	f.roster.sendList(s)
	s.send(&msg.ServerName{CurrentConnections: int32(len(f.clients.inWorld())), MaxConnections: -1, Name: WorldName})
}

func (f *login) enterWorld(s *Session, m *msg.CharacterEnterWorld) {
	c := f.characters.find(m.GUID)
	if c == nil || !s.is(c.Account) || !s.is(m.Account) || c.DeleteAt != 0 {
		s.send(&msg.CharacterError{Code: msg.CharacterNotOwned})
		return
	}
	if f.clients.playing(c.ID) != nil {
		s.send(&msg.CharacterError{Code: msg.CharacterInWorld})
		return
	}
	c.Instance++
	c.Enchantments = slices.DeleteFunc(c.Enchantments, func(e Enchantment) bool { return e.Ends <= f.Now })
	c.Vitals[health].Current = max(c.Vitals[health].Current, 1) // it may have left while dead
	s.Player = &Player{Name: c.Name, StanceState: StanceState{Mode: peaceMode}, Teleporting: true, Arriving: true, Body: Body{
		ID: c.ID, Position: c.Position, State: inPortalSpace, Movement: standing(msg.Ready),
		Sequences: msg.Sequences{Instance: c.Instance, Teleport: s.Faults.FirstTeleportSeq},
	}}
	p := f.player(s)
	p.send(f.sheet(c))
	p.send(c.listTitles())
	p.send(f.friendsUpdate(msg.FriendsListed, c.Befriended...))
	p.send(&msg.WeenieError{Code: msg.ChatEnabled})
	announceChannels(p, msg.EnteredChannel)
	p.say("Welcome to the sandbox. Say @help for its commands.")
	p.send(&msg.PlayerCreate{GUID: c.ID})
	p.send(f.content.describePlayer(p))
	f.packs.sendAll(p)
	f.sight.look(s)
	f.table.entered.run(p)
	p.after(rulebook.PortalSpaceLimit, giveUpTeleport)
}

func (f *login) sheet(c *Character) *msg.PlayerDescription {
	const creature = 10
	sheet := &msg.PlayerDescription{WeenieType: creature, HasHealth: true, Attributes: c.Attributes[:], Vitals: c.Vitals[:]}
	sheet.Skills, sheet.Options = c.Skills, c.Options
	sheet.Strings.Set(msg.PropertyName, c.Name)
	for _, p := range [][2]int{
		{msg.PropertyLevel, c.Level}, {msg.PropertyBurden, f.content.weigh(c.Items...)}, {msg.PropertyCoins, f.content.coins(c)},
		{msg.PropertyCredits, c.Credits},
		{msg.PropertyDeaths, c.Deaths}, {msg.PropertyGender, int(c.Gender)}, {msg.PropertyHeritage, int(c.Heritage)},
	} {
		sheet.Ints.Set(uint32(p[0]), clamp32(p[1]))
	}
	sheet.Int64s.Set(msg.PropertyTotalXP, c.TotalXP)
	sheet.Int64s.Set(msg.PropertySpareXP, c.SpareXP)
	c.describeLuminance(&sheet.Int64s)
	for _, spell := range f.content.Spells {
		const usualChance = 2
		if !slices.Contains(c.ForgottenSpells, uint32(spell.ID)) {
			sheet.Spells.Set(uint32(spell.ID), usualChance)
		}
	}
	if len(c.Enchantments) > 0 || c.Vitae > 0 {
		sheet.Enchantments = &msg.Enchantments{}
		for _, e := range c.Enchantments {
			sheet.Enchantments.Additive = append(sheet.Enchantments.Additive, e.describe(c, f.Now))
		}
		if c.Vitae > 0 {
			sheet.Enchantments.Vitae = new(c.describeVitae())
		}
	}
	sheet.Inventory = f.content.listing(c.Items, c.ID)
	for _, item := range c.Items {
		if item.Worn != 0 {
			worn := msg.Worn{GUID: item.ID, Location: item.Worn, Priority: f.content.class(item).description.Priority}
			sheet.Equipped = append(sheet.Equipped, worn)
		}
	}
	return sheet
}

func (f *login) logOff(p player) {
	f.table.parting.run(p)
	f.tasks.drop(func(t Task) bool { return t.Session == p.session.ID })
	announceChannels(p, msg.LeftChannel)
	f.clients.setState(&p.Body, p.State)
	p.Stance = 0
	f.clients.perform(&p.Body, msg.MotionLogOut)
	p.after(logOffTime, finishLogOff)
}

func (f *login) finishLogOff(p player) {
	f.leaveWorld(p.session)
	p.send(&msg.CharacterLogOff{})
	f.showLobby(p.session)
}

func (f *login) leaveWorld(s *Session) {
	if s.Player == nil {
		return
	}
	p := f.player(s)
	f.table.parting.run(p)
	f.table.leaving.run(p)
	s.Player = nil
	f.tasks.drop(func(t Task) bool { return t.Session == s.ID })
	f.clients.delete(&p.Body)
	// A bad teleport must not strand the character at every later login.
	p.char.Position = p.Position
	if f.ground.judge(p.Position) != Valid {
		p.char.Position = p.char.Lifestone
	}
}
