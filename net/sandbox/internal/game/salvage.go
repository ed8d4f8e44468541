package game

import (
	"fmt"
	"slices"

	"portalscope/net/msg"
	"portalscope/world/kit/slice"
	"portalscope/world/spawn"
)

// craftSkill stands for every character's Salvaging and tinkering skills, which a world's tables need not have.
const craftSkill = 300

// Bag is what is in a bag of salvage. Without Units it is as its class makes it: full.
type Bag struct {
	Material           uint32
	Units, Value       int
	Workmanship, Items int // the sum over what went into it, and how many that was
}

func (c *class) bag(item Item) Bag {
	if item.Own.Bag.Units > 0 {
		return item.Own.Bag
	}
	return Bag{c.item.Material, msg.FullBag, c.item.Value, c.item.Workmanship, 1}
}

func (b Bag) quality() float64 { return float64(b.Workmanship) / float64(max(b.Items, 1)) }

func (b Bag) describe(w *msg.Weenie) {
	w.Name, w.Material, w.Workmanship = fmt.Sprintf("Salvage (%d)", b.Units), b.Material, float32(b.quality())
	w.Structure, w.MaxStructure, w.Value = uint16(b.Units), msg.FullBag, clamp32(b.Value)
}

func (b *Bag) add(more Bag) {
	b.Units, b.Value = b.Units+more.Units, b.Value+more.Value
	b.Workmanship, b.Items = b.Workmanship+more.Workmanship, b.Items+more.Items
}

// salvaging breaks loot down into bags.
type salvaging struct {
	*base
	packs *packs
}

func (f *salvaging) register(t *table) { on(t.inWorld, f.salvage) }

// salvage passes over what cannot be salvaged without a word, as ACE does.
func (f *salvaging) salvage(p player, m *msg.CreateTinkeringTool) {
	if tool := p.char.item(m.Tool); tool == nil || !f.content.class(*tool).is(spawn.Salvager) {
		p.notice(msg.NoSalvageTool)
		return
	}
	f.clients.together(func() {
		var bags, totals []Bag
		for _, id := range m.Items {
			item := p.char.item(id)
			if item == nil || item.Worn != 0 || !f.suits(p, *item) {
				continue
			}
			got, isBag := f.yield(*item), f.content.class(*item).is(spawn.Salvage)
			bags = pour(bags, got, isBag)
			totals = tally(totals, got)
			f.packs.consume(p, id, item.Count)
		}
		for _, bag := range bags {
			item := f.things.newItem(f.bagClass(bag.Material), 1)
			item.Own.Bag = bag
			f.packs.receive(p, item)
		}
		if len(totals) > 0 {
			p.send(&msg.SalvageOperationsResult{Skill: msg.SkillSalvaging, Results: slice.Map(totals, func(b Bag) msg.Salvage {
				return msg.Salvage{Material: b.Material, Workmanship: b.quality(), Units: uint32(b.Units)}
			})})
		}
	})
}

func (f *salvaging) suits(p player, item Item) bool {
	if p.offers(item.ID) {
		p.notice(msg.SalvageInTrade)
		return false
	}
	c := f.content.class(item)
	return c.item.Material != 0 && c.item.Workmanship > 0 && !c.is(spawn.Pack) && f.bagClass(c.item.Material) >= 0
}

// bagClass is the bag for a material, or else any bag, or -1 in a world that has none.
func (f *salvaging) bagClass(material uint32) int {
	isBag := func(c *class) bool { return c.is(spawn.Salvage) }
	if i := slices.IndexFunc(f.content.classes, func(c *class) bool { return isBag(c) && c.item.Material == material }); i >= 0 {
		return i
	}
	return slices.IndexFunc(f.content.classes, isBag)
}

// yield has ACE's rates: a unit more for each 194 of skill times workmanship, and the whole value at a skill of 387.
func (f *salvaging) yield(item Item) Bag {
	c := f.content.class(item)
	if c.is(spawn.Salvage) {
		return c.bag(item)
	}
	work := c.item.Workmanship
	return Bag{Material: c.item.Material, Units: 1 + craftSkill*work/194, Value: c.item.Value * craftSkill / 387, Workmanship: work, Items: 1}
}

// pour fills the open bag of a material, and starts another with the rest. As on ACE, the rest of what was a bag is lost.
func pour(bags []Bag, got Bag, wasBag bool) []Bag {
	open := slice.Pointer(bags, func(b Bag) bool { return b.Material == got.Material && b.Units < msg.FullBag })
	if open == nil {
		return append(bags, got)
	}
	part := got
	part.Units = min(got.Units, msg.FullBag-open.Units)
	part.Value = got.Value * part.Units / got.Units
	open.add(part)
	got.Units, got.Value = got.Units-part.Units, got.Value-part.Value
	if got.Units == 0 || wasBag {
		return bags
	}
	return append(bags, got)
}

func tally(totals []Bag, got Bag) []Bag {
	if total := slice.Pointer(totals, func(b Bag) bool { return b.Material == got.Material }); total != nil {
		total.add(got)
		return totals
	}
	return append(totals, got)
}
