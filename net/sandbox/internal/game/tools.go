package game

import (
	"fmt"
	"slices"
	"strings"

	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/spawn"
)

// tools uses one item on something else. It has keys, kits and recipes, and leaves other tools to their features.
type tools struct {
	*base
	errands *errands
	vitals  *vitals
	packs   *packs
}

func (f *tools) register(t *table) {
	on(t.inWorld, f.aim)
	on(t.resumed, f.apply)
	on(t.abandoned, func(p player, _ *msg.UseWithTarget) { p.send(&msg.UseDone{}) })
	t.tools[spawn.Key] = f.unlock
	t.tools[spawn.Kit] = f.heal
}

// aim checks the kind of target, and brings the player to it.
func (f *tools) aim(p player, m *msg.UseWithTarget) {
	f.errands.stop(p)
	tool, target := p.char.item(m.Item), f.describe(p, m.Target)
	thing, t := p.nearby(m.Target)
	switch other, isPlayer := p.other(m.Target); {
	case p.busy():
		p.send(&msg.UseDone{Code: msg.TooBusy})
	case tool == nil || target == nil:
		p.send(&msg.UseDone{})
	case f.content.class(*tool).description.TargetType&target.ItemType == 0:
		p.refuseUse(fmt.Sprintf("The %s cannot be used on that.", f.content.class(*tool).Name))
	case isPlayer && other.ID != p.ID:
		f.errands.meet(p, other, armsLength, m)
	case thing != nil && !p.within(thing, t, max(t.description.UseRadius, armsLength)):
		f.errands.approach(p, thing, max(t.description.UseRadius, armsLength), m)
	default:
		f.apply(p, m)
	}
}

// describe finds whatever can be a target.
func (f *tools) describe(p player, id world.ObjectID) *msg.Object {
	if item := p.char.item(id); item != nil {
		return &f.content.class(*item).description
	}
	if _, isPlayer := p.other(id); isPlayer {
		return &f.content.player.description
	}
	if _, t := p.nearby(id); t != nil {
		return &t.description
	}
	return nil
}

func (f *tools) apply(p player, m *msg.UseWithTarget) {
	f.clients.together(func() {
		switch tool := p.char.item(m.Item); {
		case tool == nil:
			p.send(&msg.UseDone{})
		case p.offers(m.Item) || p.offers(m.Target):
			p.send(&msg.UseDone{Code: msg.BeingTraded})
		case f.table.tools[f.content.class(*tool).item.Type] != nil:
			f.table.tools[f.content.class(*tool).item.Type](p, tool, m.Target)
		default:
			f.craft(p, tool, m.Target)
		}
	})
}

// wear spends one of a tool's uses, and says what is left of it.
func (f *tools) wear(p player, tool *Item) string {
	c := f.content.class(*tool)
	if c.item.Uses == 0 {
		return ""
	}
	tool.Own.Used++
	left := c.item.Uses - tool.Own.Used
	if left == 0 {
		f.packs.consume(p, tool.ID, 1)
		return fmt.Sprintf(" Your %s is used up.", c.Name)
	}
	p.send(&msg.PublicUpdatePropertyInt{PublicUpdate: public(tool.ID, tool.update(), msg.PropertyStructure, int32(left))})
	return fmt.Sprintf(" Uses left in your %s: %d.", c.Name, left)
}

func (c *class) opens(t *template) bool {
	return c.is(spawn.Key) && t.Kind == spawn.Door && strings.EqualFold(c.item.On, t.Name)
}

// hasLock reports whether a thing is a door that some key fits.
func (ct *content) hasLock(t *template) bool {
	return slices.ContainsFunc(ct.classes, func(c *class) bool { return c.opens(t) })
}

func (f *tools) unlock(p player, key *Item, target world.ObjectID) {
	done := &msg.UseDone{}
	switch door, t := p.nearby(target); {
	case door == nil || !f.content.hasLock(t):
		done.Code = msg.NoLock
	case door.Open:
		done.Code = msg.ShutItFirst
	case !f.content.class(*key).opens(t):
		done.Code = msg.WrongKey
	case door.Unlocked:
		done.Code = msg.AlreadyUnlocked
	default:
		door.Unlocked = true
		p.say("The " + t.Name + " is unlocked." + f.wear(p, key))
	}
	p.send(done)
}

func (f *tools) heal(p player, kit *Item, target world.ObjectID) {
	done := &msg.UseDone{}
	switch patient, isPlayer := p.other(target); {
	case !isPlayer || patient.dead() || patient.Teleporting:
		done.Code = msg.CannotHeal
	case patient.char.Vitals[health].Current >= f.rules.maxVital(patient.char, health):
		p.send(&msg.WeenieErrorWithString{Code: msg.AtFullHealth, Text: patient.Name})
	default:
		points, whom := f.vitals.change(patient, health, f.content.class(*kit).item.Power), "yourself"
		if patient.ID != p.ID {
			whom = patient.Name
			patient.sayf(msg.ChatBroadcast, "%s heals you for %d points.", p.Name, points)
		}
		p.sayf(msg.ChatBroadcast, "You heal %s for %d points.%s", whom, points, f.wear(p, kit))
	}
	p.send(done)
}

// craft turns one of a stack into what the tool makes. A tool that stacks is an ingredient, and is used up too.
func (f *tools) craft(p player, tool *Item, target world.ObjectID) {
	c, toolID, material := f.content.class(*tool), tool.ID, p.char.item(target)
	made := f.content.ItemIndex(c.item.Makes)
	done := &msg.UseDone{}
	switch {
	case p.Mode != peaceMode:
		done.Code = msg.PeaceNeeded
	case material == nil || material == tool || material.Class != f.content.ItemIndex(c.item.On) || made < 0 || len(contentsOf(p.char.Items, target)) > 0:
		p.sayf(msg.ChatCraft, "The %s cannot be used on that.", c.Name)
	case !f.packs.hasRoomFor(p, []Item{{Class: made, Count: 1}}):
		p.send(&msg.TransientString{Text: cannotCarry.text})
	default:
		left := ""
		if c.item.MaxStack > 1 {
			f.packs.consume(p, toolID, 1)
		} else {
			left = f.wear(p, tool)
		}
		f.packs.consume(p, target, 1)
		f.packs.receive(p, f.things.newItem(made, 1))
		p.sayf(msg.ChatCraft, "You make one %s.%s", f.content.classes[made].Name, left)
	}
	p.send(done)
}
