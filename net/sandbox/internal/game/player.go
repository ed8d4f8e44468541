package game

import (
	"fmt"
	"slices"
	"time"

	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/kit/slice"
)

// player is a Player with its session and its character. It is good for one message or task.
type player struct {
	*Player
	session *Session
	char    *Character
	base    *base
}

func (p player) send(m msg.Message) { p.session.send(m) }

// say sends a line of the server's own.
func (p player) say(text string) { p.send(&msg.ServerMessage{Text: text}) }

func (p player) notice(code msg.ErrorCode) { p.send(&msg.WeenieError{Code: code}) }

func (p player) sayf(kind msg.ChatType, format string, args ...any) {
	p.send(&msg.ServerMessage{Text: fmt.Sprintf(format, args...), ChatType: kind})
}

// Stamp counts the updates of one property, by which a client puts them in order.
type Stamp struct {
	Kind     string
	Property uint32
	Next     uint8
}

func stamped[V any](p player, kind string, property uint32, value V) msg.Update[V] {
	i := slices.IndexFunc(p.Stamps, func(s Stamp) bool { return s.Kind == kind && s.Property == property })
	if i < 0 {
		i, p.Stamps = len(p.Stamps), append(p.Stamps, Stamp{Kind: kind, Property: property})
	}
	p.Stamps[i].Next++
	return msg.Update[V]{Seq: p.Stamps[i].Next - 1, Property: property, Value: value}
}

func (p player) sendInt(property uint32, value int) {
	p.send(&msg.PrivateUpdatePropertyInt{Update: stamped(p, "int", property, clamp32(value))})
}

func (p player) sendInt64(property uint32, value int64) {
	p.send(&msg.PrivateUpdatePropertyInt64{Update: stamped(p, "int64", property, value)})
}

func clamp32(n int) int32 { return int32(min(n, 1<<31-1)) }

// sendOthers reaches the other clients that have the player.
func (p player) sendOthers(m msg.Message) {
	for _, s := range p.base.clients.Sessions {
		if s != p.session && p.base.clients.knows(s, &p.Body) {
			s.send(m)
		}
	}
}

// sendNearby reaches the player and those within earshot.
func (p player) sendNearby(m msg.Message) {
	for _, s := range p.inEarshot() {
		s.send(m)
	}
}

// sayNearby leaves out those who have squelched such lines.
func (p player) sayNearby(kind msg.ChatType, m msg.Message) {
	for _, s := range p.inEarshot() {
		if p.base.player(s).hears(p, kind) {
			s.send(m)
		}
	}
}

func (p player) inEarshot() []*Session {
	const earshot = 96 // metres
	return slice.Filter(p.base.clients.Sessions, func(s *Session) bool {
		return s == p.session || p.base.clients.knows(s, &p.Body) && p.Position.OffsetTo(s.Player.Position).Len() <= earshot
	})
}

// pose overrules the client with a movement that stays in place.
func (p player) pose(c msg.Command) { p.base.clients.order(&p.Body, standing(c)) }

func (p player) sound(id msg.SoundID) { p.base.clients.sound(&p.Body, id) }

func (p player) effect(id msg.EffectID) { p.base.clients.effect(&p.Body, id) }

// after schedules a job, in place of an earlier one of the same kind.
func (p player) after(delay time.Duration, job Job) {
	p.cancel(job)
	p.base.tasks.add(delay, Task{Job: job, Session: p.session.ID})
}

func (p player) awaits(jobs ...Job) bool {
	return slices.ContainsFunc(p.base.tasks.Tasks, func(t Task) bool { return t.isFor(p.session, jobs) })
}

func (p player) cancel(jobs ...Job) {
	p.base.tasks.drop(func(t Task) bool { return t.isFor(p.session, jobs) })
}

// busy reports whether the player can start nothing new.
func (p player) busy() bool { return p.Teleporting || p.awaits(p.base.table.busyJobs...) }

func (p player) dead() bool { return p.awaits(respawn) }

func (p player) knows(b *Body) bool { return p.base.clients.knows(p.session, b) }

// other finds a player that this one's client has, which may be itself.
func (p player) other(id world.ObjectID) (other player, ok bool) {
	s := p.base.clients.playing(id)
	if s == nil || !p.knows(&s.Player.Body) {
		return other, false
	}
	return p.base.player(s), true
}

// nearby finds a thing that is there, in the player's part of the world.
func (p player) nearby(id world.ObjectID) (*Thing, *template) {
	thing, t := p.base.things.find(id)
	if thing == nil || thing.Gone || !p.base.ground.inRange(&p.Body, &thing.Body) {
		return nil, nil
	}
	return thing, t
}

func (p player) within(thing *Thing, t *template, distance float32) bool {
	return p.base.content.gap(thing.Position.OffsetTo(p.Position), t) <= distance+reachSlack
}

func (p player) beside(other player, distance float32) bool {
	return p.within(&Thing{Body: other.Body}, p.base.content.player, distance)
}
