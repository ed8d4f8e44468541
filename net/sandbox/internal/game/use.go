package game

import (
	"math"
	"time"

	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/spawn"
)

const (
	approachLimit = 15 * time.Second
	linkingTime   = 500 * time.Millisecond
	vendorTurn    = 200 * time.Millisecond
	doorSwing     = 500 * time.Millisecond
	reachSlack    = 0.5 // metres, for a client that measures the bodies a little differently

	lifestoneSound              = 81
	sanctuaryMotion msg.Command = 0x10000057
)

// usualParams is what ACE sends with an order to move or turn.
var usualParams = msg.MoveParams{Flags: 0x1EE0F, FailDistance: math.MaxFloat32, Speed: 1, WalkRunThreshold: 15}

func moveTo(to world.Position, distance float32) msg.Movement {
	m := msg.Movement{
		Type: msg.MoveToPosition, Stance: msg.NonCombat.Index(),
		Destination: msg.Point{Cell: to.Cell, Origin: to.Origin}, Params: usualParams,
	}
	m.Params.Distance = distance
	return m
}

func turnTo(target world.ObjectID) msg.Movement {
	return msg.Movement{Type: msg.TurnToObject, Stance: msg.NonCombat.Index(), Target: target, Params: usualParams}
}

func (h hero) use(m *msg.Use) {
	h.stopApproaching(h.s)
	thing, t := h.nearby(m.GUID)
	switch item := h.c.item(m.GUID); {
	case h.occupied():
		h.s.send(&msg.UseDone{Code: msg.TooBusy})
	case item != nil:
		h.useItem(item)
	case thing == nil || t.description.UseRadius == 0:
		h.s.send(&msg.UseDone{})
	case h.within(thing, t, t.description.UseRadius):
		h.order(&h.p.Body, turnTo(thing.ID))
		h.activate(thing, t)
	case t.Kind == spawn.Portal:
		h.approach(thing, 0, m)
	default:
		h.approach(thing, t.description.UseRadius, m)
	}
}

// gap is the distance between a player, whose feet are at offset from a thing's, and that thing.
func (g *Game) gap(offset world.Vec3, t *template) float32 {
	across := max(offset.Flat().Len()-g.player.radius-t.radius, 0)
	up := max(offset.Z-t.height, -offset.Z-g.player.height, 0)
	return world.V(across, 0, up).Len()
}

func (h hero) activate(thing *Thing, t *template) {
	g, s, p := h.Game, h.s, h.p
	switch t.Kind {
	case spawn.Portal:
		s.send(&msg.UseDone{})
		g.enterPortal(s, t)
	case spawn.Door:
		g.swing(thing)
		s.send(&msg.UseDone{})
	case spawn.Lifestone:
		if g.awaits(s, finishLinking) {
			s.send(&msg.UseDone{Code: msg.TooBusy})
			return
		}
		h.c.Lifestone = p.Position
		g.sound(&p.Body, lifestoneSound)
		g.order(&p.Body, standing(sanctuaryMotion))
		g.after(linkingTime, s, finishLinking)
	case spawn.NPC:
		g.face(thing, p)
		s.send(&msg.UseDone{})
		if h.hearFrom(thing, t, t.Greeting); t.Question != "" {
			h.ask(thing, t)
		}
	case spawn.Vendor:
		g.face(thing, p)
		s.send(&msg.UseDone{})
		p.Shopping = thing.ID
		g.after(vendorTurn, s, openShop)
	case corpseKind:
		h.openCorpse(g.loose(thing.ID))
	}
}

func (g *Game) finishLinking(s *Session) {
	s.send(&msg.ServerMessage{Text: "You will return to this lifestone.", ChatType: msg.ChatMagic})
	s.send(&msg.UseDone{})
}

// swing opens or shuts a door. It stops blocking as it starts to open, and blocks again once shut.
func (g *Game) swing(door *Thing) {
	g.dropTasks(func(t Task) bool { return t.Object == door.ID })
	if door.Open = !door.Open; door.Open {
		g.order(&door.Body, standing(msg.On))
		g.setState(&door.Body, door.State|msg.StateEthereal)
		return
	}
	g.order(&door.Body, standing(msg.Off))
	g.later(doorSwing, shutDoor, door.ID)
}

func (g *Game) enterPortal(s *Session, t *template) {
	if t.Destination != nil {
		s.send(&msg.WeenieError{Code: msg.Teleported})
		g.teleport(s, g.ground.resolve(*t.Destination))
	}
}

// touchPortals takes the first portal on the straight line of a move, since reports come
// about a second apart. One that the move began in does not count, or a player who
// arrived in a portal would be sent straight on.
func (g *Game) touchPortals(s *Session, from world.Position) {
	p := s.Player
	path := from.OffsetTo(p.Position)
	if length := path.Len(); length == 0 || length > maxStride {
		return
	}
	var first *template
	soonest := float32(2)
	for i, t := range g.templates {
		portal := &g.state.Things[i]
		if t.Kind != spawn.Portal || !g.inRange(p.Position.Cell.Landblock(), &portal.Body) {
			continue
		}
		start := portal.Position.OffsetTo(from)
		nearest := min(max(-start.Dot(path)/path.LenSq(), 0), 1)
		if nearest < soonest && g.gap(start, t) > 0 && g.gap(start.Add(path.Scale(nearest)), t) == 0 {
			first, soonest = t, nearest
		}
	}
	if first != nil {
		g.enterPortal(s, first)
	}
}

// useItem eats or drinks. Nothing else that is carried has a use.
func (h hero) useItem(item *Item) {
	const unusable msg.ErrorCode = 0x058D
	c := h.class(*item)
	vital, motion, sound := stamina, eatMotion, uint32(soundEat)
	if c.is(spawn.Potion) {
		vital, motion, sound = health, drinkMotion, soundDrink
	} else if !c.is(spawn.Food) {
		h.s.send(&msg.UseDone{Code: unusable})
		return
	}
	h.s.send(&msg.UseDone{})
	h.order(&h.p.Body, standing(motion))
	h.sayf(msg.ChatBroadcast, "The %s restores %d points of your %s.", c.Name, h.changeVital(vital, c.item.Power), vitalNames[vital])
	h.consume(item.ID, 1)
	h.sound(&h.p.Body, sound)
	h.order(&h.p.Body, standing(msg.Ready))
}
