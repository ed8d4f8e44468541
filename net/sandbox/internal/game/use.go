package game

import (
	"time"

	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/spawn"
)

const (
	linkingTime = 500 * time.Millisecond
	doorSwing   = 500 * time.Millisecond
)

// using brings a player to a thing, and leaves what happens there to the feature of its kind.
type using struct {
	*base
	errands   *errands
	cooldowns *cooldowns
}

func (f *using) register(t *table) {
	on(t.inWorld, f.use)
	on(t.resumed, f.activate)
	on(t.abandoned, func(p player, _ *msg.Use) { p.send(&msg.UseDone{}) })
}

func (f *using) use(p player, m *msg.Use) {
	f.errands.stop(p)
	thing, t := p.nearby(m.GUID)
	switch item := p.char.item(m.GUID); {
	case p.busy():
		p.send(&msg.UseDone{Code: msg.TooBusy})
	case p.offers(m.GUID):
		p.send(&msg.UseDone{Code: msg.BeingTraded})
	case item != nil:
		f.useItem(p, item)
	case thing == nil || t.description.UseRadius == 0:
		p.send(&msg.UseDone{})
	case p.within(thing, t, t.description.UseRadius):
		f.clients.order(&p.Body, turnTo(thing.ID))
		f.activate(p, m)
	case t.Kind == spawn.Portal:
		f.errands.approach(p, thing, 0, m)
	default:
		f.errands.approach(p, thing, t.description.UseRadius, m)
	}
}

func (f *using) activate(p player, m *msg.Use) {
	if thing, t := f.things.find(m.GUID); thing != nil && f.table.uses[t.Kind] != nil {
		f.table.uses[t.Kind](p, thing, t)
	}
}

func (f *using) useItem(p player, item *Item) {
	c := f.content.class(*item)
	switch use := f.table.itemUses[c.item.Type]; {
	case use == nil:
		p.send(&msg.UseDone{Code: msg.CannotUse})
	case f.cooldowns.waiting(p, c):
		p.refuseUse("You used that too recently.")
	default:
		f.cooldowns.start(p, item.ID, c)
		use(p, item.ID, c)
	}
}

// refuseUse ends a use as ACE does where it has no code: with a text, and then as if all were well.
func (p player) refuseUse(text string) {
	p.send(&msg.TransientString{Text: text})
	p.send(&msg.UseDone{})
}

type doors struct{ *base }

func (f *doors) register(t *table) {
	t.uses[spawn.Door] = f.swing
	t.thingJobs[shutDoor] = func(door *Thing, _ *template) { f.clients.setState(&door.Body, door.State&^msg.StateEthereal) }
}

// swing opens or shuts a door. It stops blocking as it starts to open, and blocks again once shut.
func (f *doors) swing(p player, door *Thing, t *template) {
	if f.content.hasLock(t) && !door.Unlocked {
		p.refuseUse("The " + t.Name + " is locked.")
		return
	}
	f.tasks.drop(func(t Task) bool { return t.Object == door.ID })
	door.Open = !door.Open
	if door.Open {
		f.clients.order(&door.Body, standing(msg.On))
		f.clients.setState(&door.Body, door.State|msg.StateEthereal)
	} else {
		f.clients.order(&door.Body, standing(msg.Off))
		f.tasks.later(doorSwing, shutDoor, door.ID)
		door.Unlocked = false
	}
	p.send(&msg.UseDone{})
}

type lifestones struct{}

func (lifestones) register(t *table) {
	t.uses[spawn.Lifestone] = func(p player, _ *Thing, _ *template) {
		if p.awaits(finishLinking) {
			p.send(&msg.UseDone{Code: msg.TooBusy})
			return
		}
		p.char.Lifestone = p.Position
		p.sound(msg.SoundLifestone)
		p.pose(msg.MotionSanctuary)
		p.after(linkingTime, finishLinking)
	}
	t.jobs[finishLinking] = func(p player) {
		p.sayf(msg.ChatMagic, "You will return to this lifestone.")
		p.send(&msg.UseDone{})
	}
}

type food struct {
	vitals *vitals
	packs  *packs
}

func (f *food) register(t *table) {
	t.itemUses[spawn.Food] = f.restoring(stamina, msg.MotionEat, msg.SoundEat)
	t.itemUses[spawn.Potion] = f.restoring(health, msg.MotionDrink, msg.SoundDrink)
}

func (f *food) restoring(vital int, motion msg.Command, sound msg.SoundID) func(player, world.ObjectID, *class) {
	return func(p player, id world.ObjectID, c *class) {
		p.send(&msg.UseDone{})
		p.pose(motion)
		points := f.vitals.change(p, vital, c.item.Power)
		p.sayf(msg.ChatBroadcast, "The %s restores %d points of your %s.", c.Name, points, vitalNames[vital])
		f.packs.consume(p, id, 1)
		p.sound(sound)
		p.pose(msg.Ready)
	}
}
