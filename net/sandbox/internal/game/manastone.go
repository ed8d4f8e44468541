package game

import (
	"time"

	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/spawn"
)

// manaBeat is how often something that is worn loses a point of its mana.
const manaBeat = 5 * time.Second

// manaStones has items spend their mana, tells how much is left, and moves it from one to another.
type manaStones struct {
	*base
	packs *packs
}

func (f *manaStones) register(t *table) {
	on(t.inWorld, f.report)
	t.tools[spawn.ManaStone] = f.use
	t.jobs[drainMana] = f.spend
	t.entered.add(func(p player) { p.after(manaBeat, drainMana) })
}

func (f *manaStones) left(item Item) int { return f.content.class(item).item.Mana - item.Own.Drained }

func (f *manaStones) spend(p player) {
	p.after(manaBeat, drainMana)
	for i, item := range p.char.Items {
		if item.Worn != 0 && f.left(item) > 0 {
			p.char.Items[i].Own.Drained++
		}
	}
}

func (f *manaStones) report(p player, m *msg.QueryItemMana) {
	item := p.char.item(m.GUID)
	if item == nil {
		return
	}
	answer := &msg.QueryItemManaResponse{GUID: m.GUID}
	if most := f.content.class(*item).item.Mana; most > 0 {
		answer.Mana, answer.Success = float32(f.left(*item))/float32(most), true
	}
	p.send(answer)
}

// use has an empty stone destroy an item for half of its mana. A charged one fills an item, or all that the player wears.
func (f *manaStones) use(p player, stone *Item, target world.ObjectID) {
	done := &msg.UseDone{}
	switch item := p.char.item(target); {
	case item == nil && target != p.ID:
		done.Code = msg.NotYourItem
	case stone.Own.Charge > 0:
		done.Code = f.pour(p, stone, target)
	case item == nil:
		done.Code = msg.ActionCancelled
	case f.left(*item) == 0:
		done.Code = msg.ItemLacksMana
	default:
		stone.Own.Charge = (f.left(*item) + 1) / 2
		p.sayf(msg.ChatBroadcast, "The stone drains %d mana from the %s, which is destroyed.", stone.Own.Charge, f.content.class(*item).Name)
		f.glow(p, stone)
		f.packs.consume(p, target, item.Count)
	}
	p.send(done)
}

// pour empties the stone, however little of its mana was needed.
func (f *manaStones) pour(p player, stone *Item, target world.ObjectID) msg.ErrorCode {
	given := 0
	for i, item := range p.char.Items {
		if item.ID == target || target == p.ID && item.Worn != 0 {
			share := min(item.Own.Drained, stone.Own.Charge-given)
			p.char.Items[i].Own.Drained -= share
			given += share
		}
	}
	if given == 0 {
		p.sayf(msg.ChatBroadcast, "That needs no mana.")
		return msg.ActionCancelled
	}
	stone.Own.Charge = 0
	p.sayf(msg.ChatBroadcast, "The stone gives %d mana.", given)
	f.glow(p, stone)
	return 0
}

func (f *manaStones) glow(p player, stone *Item) {
	effects := int32(f.content.class(*stone).describeOne(*stone).UIEffects)
	p.send(&msg.PublicUpdatePropertyInt{PublicUpdate: public(stone.ID, stone.update(), msg.PropertyUIEffects, effects)})
}
