package game

import (
	"strings"
	"time"

	"portalscope/net/msg"
	"portalscope/world"
)

const (
	questionTime = 30 * time.Second
	yesOrNo      = 7 // the type of a confirmation

	hasNoUse msg.ErrorCode = 0x046A
)

func (h hero) hearFrom(thing *Thing, t *template, text string) {
	if text != "" {
		h.s.send(&msg.Tell{Speech: msg.Speech{Text: text, SenderName: t.Name, Sender: thing.ID}, Target: h.p.ID, ChatType: msg.ChatTell})
	}
}

// give hands an NPC one of what it wants, or another player anything.
func (h hero) give(m *msg.GiveObjectRequest) {
	h.stopApproaching(h.s)
	item, other := h.c.item(m.Item), h.playing(m.Target)
	thing, t := h.nearby(m.Target)
	switch {
	case h.occupied():
		h.refuse(m.Item, tooBusy)
	case item == nil:
		h.refuse(m.Item, noSuchItem)
	case m.Amount < 1 || int64(m.Amount) > int64(item.Count):
		h.refuse(m.Item, badAmount)
	case other != nil && other != h.s && h.knows(h.s, &other.Player.Body):
		h.giveToPlayer(*item, int(m.Amount), h.hero(other))
	case thing == nil || t.description.ItemType != msg.ItemCreature:
		h.refuse(m.Item, refusal{text: "There is nobody there to take it."})
	case !h.reach(thing, t, max(t.description.UseRadius, armsLength), m):
	case !strings.EqualFold(h.class(*item).Name, t.Wants) || len(contentsOf(h.c.Items, item.ID)) > 0:
		h.s.send(&msg.WeenieErrorWithString{Code: hasNoUse, Text: t.Name})
		h.refuse(m.Item, refusal{})
	default:
		h.together(func() {
			h.handOver(*item, 1, thing.ID, t.Name)
			h.sound(&thing.Body, soundReceive)
		})
		h.face(thing, h.p)
		h.reward(t)
	}
}

// handOver parts with so many of a stack, and returns them with all that is in them.
func (h hero) handOver(item Item, count int, to world.ObjectID, name string) (gift Item, contents []Item) {
	c := h.class(item)
	if count < item.Count {
		h.consume(item.ID, count)
		gift = h.newItem(item.Class, count)
	} else {
		if gift, contents = h.detach(h.c.item(item.ID), nil); item.Worn == 0 {
			h.s.send(&msg.InventoryRemoveObject{Item: item.ID})
		}
		h.sendLoad(c)
		h.sendPlace(gift, to, 0)
	}
	h.sayf(msg.ChatBroadcast, "You give %s %s.", name, c.some(count))
	return gift, contents
}

// giveToPlayer needs the two to stand together already, since nobody is sent after a player.
func (h hero) giveToPlayer(item Item, count int, to hero) {
	const distance = 3
	part, c := Item{Class: item.Class, Count: count}, h.class(item)
	switch {
	case h.gap(to.p.Position.OffsetTo(h.p.Position), h.player) > distance:
		h.refuse(item.ID, refusal{text: to.p.Name + " is too far away."})
	case to.occupied() || to.awaits(to.s, finishLogOff) || to.room(to.c.ID, c) <= 0 || !to.canBear(append(contentsOf(h.c.Items, item.ID), part)...):
		h.refuse(item.ID, refusal{})
	default:
		h.together(func() {
			gift, contents := h.handOver(item, count, to.c.ID, to.p.Name)
			if gift.ID == item.ID {
				h.s.send(&msg.ObjectDelete{GUID: gift.ID})
			}
			to.c.Items = append(to.c.Items, contents...)
			to.accept(gift, h.p.Name)
		})
	}
}

func (h hero) accept(gift Item, from string) {
	h.receive(gift)
	h.sayf(msg.ChatBroadcast, "%s gives you %s.", from, h.class(gift).some(gift.Count))
	h.sound(&h.p.Body, soundReceive)
}

func (h hero) reward(t *template) {
	for _, item := range h.newItems(t.Items) {
		if h.hasRoomFor([]Item{item}) {
			h.together(func() { h.accept(item, t.Name) })
		} else {
			h.sayf(msg.ChatBroadcast, "%s tries to give you %s.", t.Name, h.class(item).some(item.Count))
		}
	}
	if t.Experience > 0 {
		h.sayf(msg.ChatBroadcast, "You've earned %d experience.", t.Experience)
		h.together(func() { h.earn(t.Experience) })
	}
}

const declined = "As you wish."

// ask takes the answer to be no while an earlier question is unanswered, as ACE does.
func (h hero) ask(thing *Thing, t *template) {
	if h.p.Asker != 0 {
		h.hearFrom(thing, t, declined)
		return
	}
	h.p.Asker = thing.ID
	h.p.Questions++
	h.s.send(&msg.CharacterConfirmationRequest{Type: yesOrNo, Context: h.p.Questions, Text: t.Question})
	h.after(questionTime, h.s, withdrawQuestion)
}

// withdrawQuestion closes the client's dialog. ACE goes on waiting for its answer all the same.
func (h hero) withdrawQuestion() {
	h.s.send(&msg.CharacterConfirmationDone{Type: yesOrNo, Context: h.p.Questions})
	h.s.say("You took too long to answer.")
}

func (h hero) answer(m *msg.ConfirmationResponse) {
	thing, t := h.thing(h.p.Asker)
	if thing == nil || m.Type != yesOrNo || m.Context != h.p.Questions {
		h.state.Stats.Ignored++
		return
	}
	h.cancel(h.s, withdrawQuestion)
	if h.p.Asker = 0; m.Accepted {
		h.reward(t)
	} else {
		h.hearFrom(thing, t, declined)
	}
}
