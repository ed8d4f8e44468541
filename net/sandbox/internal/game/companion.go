package game

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/kit/slice"
)

// CompanionName is that of the player whom @companion brings.
const CompanionName = "Companion"

// CompanionState is the second player whom the sandbox itself plays.
type CompanionState struct {
	CompanionID     world.ObjectID
	CompanionSaysNo bool // to invitations
}

// companion lets one client try what takes two. It acts only by sending what a client would, so all the rules bind it.
type companion struct {
	*base
	*CompanionState
	roster      *roster
	teleports   *teleports
	sight       *sight
	fellowships *fellowships
	receive     func(SessionID, []byte)
}

// deed is what the companion does for a player, at a word and the rest of its line.
type deed func(me, asker player, rest string)

func (f *companion) deeds() map[string]deed {
	sends := func(m msg.Message) deed { return func(me, _ player, _ string) { f.do(me.session, m) } }
	toAsker := func(message func(world.ObjectID) msg.Message) deed {
		return func(me, asker player, _ string) { f.do(me.session, message(asker.ID)) }
	}
	return map[string]deed{
		"come":    func(_, _ player, _ string) {},
		"trade":   toAsker(func(id world.ObjectID) msg.Message { return &msg.OpenTradeNegotiations{Partner: id} }),
		"offer":   f.withItem(func(item Item, _ player) msg.Message { return &msg.AddToTradeRequest{Item: item.ID} }),
		"unoffer": sends(&msg.ResetTradeRequest{}),
		"accept":  sends(&msg.AcceptTradeRequest{}),
		"decline": sends(&msg.DeclineTradeRequest{}),
		"shut":    sends(&msg.CloseTradeNegotiations{}),
		"give": f.withItem(func(item Item, to player) msg.Message {
			return &msg.GiveObjectRequest{Target: to.ID, Item: item.ID, Amount: uint32(item.Count)}
		}),
		"drop":     f.withItem(func(item Item, _ player) msg.Message { return &msg.DropItem{Item: item.ID} }),
		"recruit":  f.recruit,
		"leave":    sends(&msg.FellowshipQuitRequest{}),
		"swear":    toAsker(func(id world.ObjectID) msg.Message { return &msg.SwearAllegiance{GUID: id} }),
		"renounce": toAsker(func(id world.ObjectID) msg.Message { return &msg.BreakAllegiance{GUID: id} }),
		"permit":   func(me, asker player, _ string) { f.do(me.session, &msg.AddPlayerPermission{Name: asker.Name}) },
		"greet": func(me, asker player, _ string) {
			f.do(me.session, &msg.TalkDirect{Target: asker.ID, Text: "Well met."})
		},
		"no":     func(_, _ player, _ string) { f.CompanionSaysNo = true },
		"yes":    func(_, _ player, _ string) { f.CompanionSaysNo = false },
		"die":    sends(&msg.Suicide{}),
		"logoff": sends(&msg.CharacterLogOffRequest{}),
	}
}

func (f *companion) register(t *table) {
	deeds := f.deeds()
	words := strings.Join(slices.Sorted(maps.Keys(deeds)), ", ")
	t.command("companion", "@companion [WORD [ITEM]]: bring a second player to your side, and have it "+words, func(p player, _, line string) {
		word, rest, _ := strings.Cut(line, " ")
		do, known := deeds[cmp.Or(strings.ToLower(word), "come")]
		if !known {
			p.say(fmt.Sprintf("The companion does not know %.40q. It knows: %s.", word, words))
		} else if me, ok := f.summon(p); ok {
			do(me, p, strings.TrimSpace(rest))
		}
	})
	t.steps = append(t.steps, f.step)
}

func (f *companion) do(s *Session, m msg.Message) { f.receive(s.ID, msg.Encode(m)) }

func (f *companion) session() *Session {
	return slice.First(f.clients.Sessions, func(s *Session) bool { return s.Unlinked })
}

// summon brings the companion into the world, and within reach.
func (f *companion) summon(asker player) (me player, ok bool) {
	s, spot := f.session(), f.ground.ahead(asker.Position)
	if s == nil {
		s = f.clients.add("") // which no client can log in to
		s.Unlinked = true
	}
	if f.characters.find(f.CompanionID) == nil && !f.characters.nameTaken(CompanionName) && !f.characters.full(s) {
		f.CompanionID = f.roster.add(s, f.roster.wanderer(CompanionName), nil)
		options := &f.characters.find(f.CompanionID).Options
		msg.OptionIgnoreFellowship.Set(&options.Options1, &options.Options2, false)
		msg.OptionAcceptCorpsePermits.Set(&options.Options1, &options.Options2, true)
	}
	if c := f.characters.find(f.CompanionID); c != nil && s.Player == nil && !asker.Teleporting {
		c.Position = spot
		f.do(s, &msg.CharacterEnterWorld{GUID: c.ID})
	}
	if s.Player == nil || asker.Teleporting || f.player(s).awaits(finishLogOff, respawn) {
		asker.say("The companion cannot come just now.")
		return me, false
	}
	me = f.player(s)
	if !me.beside(asker, armsLength) || !f.ground.inRange(&me.Body, &asker.Body) {
		f.teleports.send(me, spot)
	}
	f.step()
	f.sight.look(s)
	f.sight.look(asker.session)
	return me, true
}

// step does what the companion's client would by itself.
func (f *companion) step() {
	s := f.session()
	if s == nil {
		return
	}
	s.Outbox = nil
	if s.Player != nil && s.Player.Teleporting {
		f.do(s, &msg.LoginComplete{})
	}
	if s.Player != nil && len(s.Player.Invitations) > 0 {
		asked := s.Player.Invitations[0]
		f.do(s, &msg.ConfirmationResponse{Type: uint32(asked.Type), Context: asked.Context, Accepted: !f.CompanionSaysNo})
	}
}

// withItem takes an item by its name, or else the first that is not on offer.
func (f *companion) withItem(message func(item Item, asker player) msg.Message) deed {
	return func(me, asker player, name string) {
		name = strings.Trim(name, `"`)
		item, found := slice.Find(me.char.Items, func(item Item) bool {
			return strings.EqualFold(f.content.class(item).Name, name) || name == "" && !me.offers(item.ID)
		})
		if found {
			f.do(me.session, message(item, asker))
		} else {
			asker.say("The companion has no such thing.")
		}
	}
}

func (f *companion) recruit(me, asker player, _ string) {
	if f.fellowships.of(me.ID) == nil {
		f.do(me.session, &msg.FellowshipCreate{Name: "Good Company", ShareXP: true})
	}
	if asker.char.has(msg.OptionIgnoreFellowship) {
		asker.say("The companion would recruit you, but your options ignore offers of fellowship.")
	}
	f.do(me.session, &msg.FellowshipRecruit{GUID: asker.ID})
}
