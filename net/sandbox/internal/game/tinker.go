package game

import (
	"fmt"
	"math"

	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/pmath"
	"portalscope/world/spawn"
)

// What one tinker adds.
const ironDamage, steelArmor = 1, 20

// tinkerSteps is how much harder each tinker of one item is than the first.
var tinkerSteps = [...]float64{1, 1.1, 1.3, 1.6, 2, 2.5, 3, 3.5, 4, 4.5}

// TinkerState is the tinker whose chance a player has been told, and must agree to.
type TinkerState struct {
	TinkerBag, TinkerTarget world.ObjectID
	TinkerQuestions         uint32
}

// tinkering improves loot with salvage. The chance is ACE's, and it succeeds whenever that is even or better.
type tinkering struct {
	*base
	packs *packs
}

func (f *tinkering) register(t *table) {
	t.tools[spawn.Salvage] = f.begin
	t.answers[msg.ConfirmCraft] = f.answer
}

// power is the class's, with what tinkering has added.
func (c *class) power(item Item) int {
	if c.is(spawn.Melee) {
		return c.item.Power + item.Own.Tinkers*ironDamage
	}
	return c.item.Power + item.Own.Tinkers*steelArmor
}

// chance is in per cent, unless a code says why the two do not go together.
func (f *tinkering) chance(p player, bagID, target world.ObjectID) (percent int, code msg.ErrorCode) {
	tool, item := p.char.item(bagID), p.char.item(target)
	if p.Mode != peaceMode {
		return 0, msg.PeaceNeeded
	}
	if tool == nil || item == nil || p.offers(bagID) || p.offers(target) {
		return 0, msg.CraftUnmet
	}
	bag, c := f.content.class(*tool).bag(*tool), f.content.class(*item)
	material := msg.Material(bag.Material)
	suits := material == msg.Iron && c.is(spawn.Melee) || material == msg.Steel && c.protects()
	if !suits || bag.Units < msg.FullBag || c.item.Workmanship == 0 || item.Own.Tinkers >= len(tinkerSteps) {
		return 0, msg.CraftUnmet
	}
	const metal = 12 // how hard iron and steel are to work
	work, help := float64(c.item.Workmanship), bag.quality()/5
	if bag.quality() >= work {
		help += help
	}
	difficulty := math.Floor(metal * (5 + work + work - help) * tinkerSteps[item.Own.Tinkers])
	return pmath.Int(math.Round(100 / (1 + pmath.Exp(0.03*(difficulty-craftSkill))))), 0
}

func (f *tinkering) begin(p player, bag *Item, target world.ObjectID) {
	percent, code := f.chance(p, bag.ID, target)
	switch {
	case code != 0:
		p.send(&msg.UseDone{Code: code})
		return
	case !p.char.has(msg.OptionConfirmCrafting):
		f.finish(p, bag.ID, target, percent)
	case p.TinkerBag != 0:
		p.send(&msg.UseDone{Code: msg.QuestionWaiting})
		return
	default:
		p.TinkerBag, p.TinkerTarget = bag.ID, target
		p.TinkerQuestions++
		text := fmt.Sprintf("Your chance of success is %d per cent.", percent)
		p.send(&msg.CharacterConfirmationRequest{Type: uint32(msg.ConfirmCraft), Context: p.TinkerQuestions, Text: text})
	}
	p.send(&msg.UseDone{})
}

func (f *tinkering) answer(p player, m *msg.ConfirmationResponse) {
	bag, target := p.TinkerBag, p.TinkerTarget
	if bag == 0 || m.Context != p.TinkerQuestions {
		f.ignore()
		return
	}
	p.TinkerBag, p.TinkerTarget = 0, 0
	switch percent, code := f.chance(p, bag, target); {
	case !m.Accepted:
		p.notice(msg.ChangedMind)
	case code != 0:
		p.notice(code)
	default:
		f.clients.together(func() { f.finish(p, bag, target, percent) })
	}
}

func (f *tinkering) finish(p player, bag, target world.ObjectID, percent int) {
	f.packs.consume(p, bag, 1)
	item := p.char.item(target)
	name := f.content.class(*item).Name
	if percent < 50 {
		f.packs.consume(p, target, item.Count)
		p.sendNearby(&msg.ServerMessage{ChatType: msg.ChatCraft, Text: fmt.Sprintf("%s fails to tinker the %s, which is destroyed.", p.Name, name)})
		return
	}
	item.Own.Tinkers++
	item.Own.Tinkerer = p.Name
	p.sendNearby(&msg.ServerMessage{ChatType: msg.ChatCraft, Text: fmt.Sprintf("%s tinkers the %s.", p.Name, name)})
	p.send(&msg.UpdateObject{Object: f.content.describeItem(*item, p.ID).Object})
}
