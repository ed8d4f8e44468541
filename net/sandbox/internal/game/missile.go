package game

import (
	"cmp"
	"time"

	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/pmath"
	"portalscope/world/spawn"
)

const (
	missileRange = 40 // metres, also of bolts
	missileSpeed = 20 // metres a second
)

// Flight is where a missile is bound, and what it will do there. It never misses.
type Flight struct {
	Velocity        world.Vec3
	Shooter, Target world.ObjectID
	Damage          int
	Kind            uint32
}

// missiles are arrows and bolts in the air.
type missiles struct {
	*base
	creatures *creatures
}

func (f *missiles) register(t *table) { t.thingJobs[impact] = f.impact }

func (f *missiles) launch(p player, name string, model spawn.Model, flight Flight) {
	const state = msg.StateReportCollisions | msg.StateMissile | msg.StateAlignPath | msg.StatePathClipped | msg.StateInelastic
	target, t := f.things.find(flight.Target)
	at := p.Position
	at.Origin.Z += float32(0.7 * f.content.player.height)
	way := at.OffsetTo(target.Position).Add(world.Vec3{Z: float32(t.height / 2)})
	distance := max(way.Len(), 0.1)
	at.Rot = world.Facing(way.Heading())
	v := way.Scale(missileSpeed / distance)
	// No negative zero, which a checkpoint would lose.
	flight.Velocity, flight.Shooter = world.V(cmp.Or(v.X, 0), cmp.Or(v.Y, 0), cmp.Or(v.Z, 0)), p.ID
	body := Body{ID: f.things.newID(), Position: at, State: state}
	l := f.things.add(&Loose{Thing: Thing{Body: body}, Role: missile, Name: name, Model: model, Flight: flight})
	if model.Setup != 0 {
		f.things.show(l)
		f.clients.effect(&l.Body, msg.EffectLaunch)
	}
	f.tasks.later(pmath.To[time.Duration](float64(distance/missileSpeed)*float64(time.Second)), impact, l.ID)
}

func (f *missiles) impact(thing *Thing, _ *template) {
	l := f.things.loose(thing.ID)
	if s := f.clients.playing(l.Flight.Shooter); s != nil {
		p := f.player(s)
		if foe, t := p.foe(l.Flight.Target); foe != nil {
			f.creatures.wound(p, foe, t, l.Flight.Damage, l.Flight.Kind)
		}
	}
	if l.Flight.Kind != fire {
		f.things.destroy(l)
		return
	}
	// A bolt stays for a moment, unseen, while it explodes.
	l.Flight.Velocity = world.Vec3{}
	l.Sequences.Vector++
	f.clients.setState(&l.Body, msg.StateEthereal|msg.StateIgnoreCollisions|msg.StateNoDraw)
	f.clients.effect(&l.Body, msg.EffectExplode)
	f.clients.broadcast(&l.Body, &msg.VectorUpdate{GUID: l.ID, VectorSeq: l.Sequences.Vector})
	f.tasks.later(time.Second, remove, l.ID)
}
