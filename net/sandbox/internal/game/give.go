package game

import (
	"strings"
	"time"

	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/spawn"
)

const (
	questionTime = 30 * time.Second
	yesOrNo      = uint32(msg.ConfirmYesOrNo)
	declined     = "As you wish."
)

// QuestionState is what NPCs have asked a player.
type QuestionState struct {
	Asker     world.ObjectID // who awaits an answer
	Questions uint32         // asked so far
}

// giving hands items to NPCs and players, and has NPCs greet, ask and reward.
type giving struct {
	*base
	errands *errands
	shares  *shares
	packs   *packs
}

func (f *giving) register(t *table) {
	on(t.inWorld, f.give)
	on(t.abandoned, func(p player, m *msg.GiveObjectRequest) { cancelled.send(p, m.Item) })
	t.answers[msg.ConfirmYesOrNo] = f.answer
	t.uses[spawn.NPC] = f.greet
	t.jobs[withdrawQuestion] = f.withdrawQuestion
}

func (thing *Thing) tell(p player, t *template, text string) {
	if text != "" {
		p.send(&msg.Tell{Speech: msg.Speech{Text: text, SenderName: t.Name, Sender: thing.ID}, Target: p.ID, ChatType: msg.ChatTell})
	}
}

func (f *giving) give(p player, m *msg.GiveObjectRequest) {
	f.errands.stop(p)
	item := p.char.item(m.Item)
	var why *refusal
	switch other, isPlayer := p.other(m.Target); {
	case p.busy():
		why = tooBusy
	case item == nil:
		why = noSuchItem
	case p.offers(item.ID):
		why = beingTraded
	case m.Amount < 1 || int64(m.Amount) > int64(item.Count):
		why = badAmount
	case isPlayer && other.ID != p.ID:
		why = f.giveToPlayer(p, *item, int(m.Amount), other)
	default:
		why = f.giveToNPC(p, *item, m)
	}
	if why != nil {
		why.send(p, m.Item)
	}
}

// giveToNPC hands over one of what it wants.
func (f *giving) giveToNPC(p player, item Item, m *msg.GiveObjectRequest) *refusal {
	thing, t := p.nearby(m.Target)
	if thing == nil || t.description.ItemType != msg.ItemCreature {
		return &refusal{text: "There is nobody there to take it."}
	}
	if reach := max(t.description.UseRadius, armsLength); !p.within(thing, t, reach) {
		f.errands.approach(p, thing, reach, m)
		return nil
	}
	if !strings.EqualFold(f.content.class(item).Name, t.Wants) || len(contentsOf(p.char.Items, item.ID)) > 0 {
		p.send(&msg.WeenieErrorWithString{Code: msg.HasNoUse, Text: t.Name})
		return unexplained
	}
	f.clients.together(func() {
		f.handOver(p, item, 1, thing.ID, t.Name)
		f.clients.sound(&thing.Body, msg.SoundReceive)
	})
	thing.face(p)
	f.reward(p, t)
	return nil
}

// handOver parts with so many of a stack, and returns them with all that is in them.
func (f *giving) handOver(p player, item Item, count int, to world.ObjectID, name string) (gift Item, contents []Item) {
	c := f.content.class(item)
	if count < item.Count {
		f.packs.consume(p, item.ID, count)
		gift = f.things.newItem(item.Class, count)
	} else {
		gift, contents = f.packs.detach(p, p.char.item(item.ID), nil)
		if item.Worn == 0 {
			p.send(&msg.InventoryRemoveObject{Item: item.ID})
		}
		f.packs.sendLoad(p, c)
		f.packs.sendPlace(p, gift, to, 0)
	}
	p.sayf(msg.ChatBroadcast, "You give %s %s.", name, c.some(count))
	return gift, contents
}

// giveToPlayer needs the two to stand together already, since nobody is sent after a player.
func (f *giving) giveToPlayer(p player, item Item, count int, to player) *refusal {
	const distance = 3
	if f.content.gap(to.Position.OffsetTo(p.Position), f.content.player) > distance {
		return &refusal{text: to.Name + " is too far away."}
	}
	load := append(contentsOf(p.char.Items, item.ID), Item{Class: item.Class, Count: count})
	if to.busy() || to.awaits(finishLogOff) || f.packs.room(to, to.ID, f.content.class(item)) <= 0 || !f.packs.canBear(to, load) {
		return unexplained
	}
	f.clients.together(func() {
		gift, contents := f.handOver(p, item, count, to.ID, to.Name)
		if gift.ID == item.ID {
			p.send(&msg.ObjectDelete{GUID: gift.ID})
		}
		to.char.Items = append(to.char.Items, contents...)
		f.accept(to, gift, p.Name)
	})
	return nil
}

func (f *giving) accept(p player, gift Item, from string) {
	f.packs.receive(p, gift)
	p.sayf(msg.ChatBroadcast, "%s gives you %s.", from, f.content.class(gift).some(gift.Count))
	p.sound(msg.SoundReceive)
}

func (f *giving) reward(p player, t *template) {
	for _, item := range f.things.newItems(t.Items) {
		if f.packs.hasRoomFor(p, []Item{item}) {
			f.clients.together(func() { f.accept(p, item, t.Name) })
		} else {
			p.sayf(msg.ChatBroadcast, "%s tries to give you %s.", t.Name, f.content.class(item).some(item.Count))
		}
	}
	if t.Experience > 0 {
		p.sayf(msg.ChatBroadcast, "You've earned %d experience.", t.Experience)
		f.clients.together(func() { f.shares.quest(p, t.Experience) })
	}
}

// greet takes the answer to be no while an earlier question is unanswered, as ACE does.
func (f *giving) greet(p player, thing *Thing, t *template) {
	thing.face(p)
	p.send(&msg.UseDone{})
	thing.tell(p, t, t.Greeting)
	if t.Question == "" {
		return
	}
	if p.Asker != 0 {
		thing.tell(p, t, declined)
		return
	}
	p.Asker = thing.ID
	p.Questions++
	p.send(&msg.CharacterConfirmationRequest{Type: yesOrNo, Context: p.Questions, Text: t.Question})
	p.after(questionTime, withdrawQuestion)
}

// withdrawQuestion closes the client's dialog. ACE goes on waiting for its answer all the same.
func (f *giving) withdrawQuestion(p player) {
	p.send(&msg.CharacterConfirmationDone{Type: yesOrNo, Context: p.Questions})
	p.say("You took too long to answer.")
}

func (f *giving) answer(p player, m *msg.ConfirmationResponse) {
	thing, t := f.things.find(p.Asker)
	if thing == nil || m.Context != p.Questions {
		f.ignore()
		return
	}
	p.cancel(withdrawQuestion)
	p.Asker = 0
	if m.Accepted {
		f.reward(p, t)
	} else {
		thing.tell(p, t, declined)
	}
}
