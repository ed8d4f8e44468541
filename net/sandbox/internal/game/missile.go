package game

import (
	"cmp"
	"time"

	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/pmath"
	"portalscope/world/spawn"
)

// Flight is where a missile is bound, and what it will do there. It never misses.
type Flight struct {
	Velocity        world.Vec3
	Shooter, Target world.ObjectID
	Damage          int
	Kind            uint32
}

func (h hero) launch(name string, model spawn.Model, target *Thing, t *template, f Flight) {
	const state = msg.StateReportCollisions | msg.StateMissile | msg.StateAlignPath | msg.StatePathClipped | msg.StateInelastic
	at := h.p.Position
	at.Origin.Z += float32(0.7 * h.player.height)
	way := at.OffsetTo(target.Position).Add(world.Vec3{Z: float32(t.height / 2)})
	distance := max(way.Len(), 0.1)
	at.Rot = world.Facing(way.Heading())
	f.Velocity, f.Shooter, f.Target = way.Scale(missileSpeed/distance), h.p.ID, target.ID
	for _, part := range []*float32{&f.Velocity.X, &f.Velocity.Y, &f.Velocity.Z} {
		*part = cmp.Or(*part, 0) // no negative zero, which a checkpoint would lose
	}
	l := &Loose{Thing: Thing{Body: Body{ID: h.newID(), Position: at, State: state}}, Role: missile, Name: name, Model: model, Flight: f}
	h.state.Loose = append(h.state.Loose, l)
	if model.Setup != 0 {
		h.show(l)
		h.effect(&l.Body, effectLaunch)
	}
	h.later(pmath.To[time.Duration](float64(distance/missileSpeed)*float64(time.Second)), impact, l.ID)
}

func (g *Game) impact(l *Loose) {
	f := l.Flight
	if s := g.playing(f.Shooter); s != nil {
		if thing, t := g.hero(s).foe(f.Target); thing != nil {
			g.hero(s).wound(thing, t, f.Damage, f.Kind)
		}
	}
	if f.Kind != fire {
		g.destroy(l)
		return
	}
	// A bolt stays for a moment, unseen, while it explodes.
	l.Flight.Velocity = world.Vec3{}
	l.Sequences.Vector++
	g.setState(&l.Body, msg.StateEthereal|msg.StateIgnoreCollisions|msg.StateNoDraw)
	g.effect(&l.Body, effectExplode)
	g.broadcast(&l.Body, &msg.VectorUpdate{GUID: l.ID, VectorSeq: l.Sequences.Vector})
	g.later(time.Second, remove, l.ID)
}
