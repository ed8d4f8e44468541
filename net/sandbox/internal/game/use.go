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
		Destination: msg.Point{Cell: to.Cell, Origin: to.Origin}, Params: usualParams, RunRate: runRate,
	}
	m.Params.Distance = distance
	return m
}

func turnTo(target world.ObjectID) msg.Movement {
	return msg.Movement{Type: msg.TurnToObject, Stance: msg.NonCombat.Index(), Target: target, Params: usualParams}
}

func (g *Game) use(s *Session, id world.ObjectID) {
	g.stopApproaching(s)
	p := s.Player
	thing, t := g.thing(id)
	switch {
	case p.Teleporting || g.busy(s):
		s.send(&msg.UseDone{Code: msg.TooBusy})
	case thing == nil || t.description.UseRadius == 0 || !g.inRange(p.Position.Cell.Landblock(), &thing.Body):
		s.send(&msg.UseDone{})
	case g.inReach(p, thing, t):
		g.order(&p.Body, turnTo(id))
		g.activate(s, thing, t)
	default:
		approach := moveTo(thing.Position, 0)
		if t.Kind != spawn.Portal {
			approach.Type, approach.Target, approach.Params.Distance = msg.MoveToObject, id, t.description.UseRadius
		}
		g.order(&p.Body, approach)
		p.Approaching = id
		g.after(approachLimit, s, giveUpApproach)
	}
}

// gap is the distance between a player, whose feet are at offset from a thing's, and that thing.
func (g *Game) gap(offset world.Vec3, t *template) float32 {
	across := max(offset.Flat().Len()-g.player.radius-t.radius, 0)
	up := max(offset.Z-t.height, -offset.Z-g.player.height, 0)
	return world.V(across, 0, up).Len()
}

func (g *Game) inReach(p *Player, thing *Thing, t *template) bool {
	return g.gap(thing.Position.OffsetTo(p.Position), t) <= t.description.UseRadius+reachSlack
}

// useIfInReach ends an approach that has arrived.
func (g *Game) useIfInReach(s *Session) (used bool) {
	thing, t := g.thing(s.Player.Approaching)
	if thing == nil || !g.inReach(s.Player, thing, t) {
		return false
	}
	s.Player.Approaching = 0
	g.cancel(s, giveUpApproach)
	g.activate(s, thing, t)
	return true
}

func (g *Game) stopApproaching(s *Session) {
	if s.Player.Approaching != 0 {
		s.Player.Approaching = 0
		g.cancel(s, giveUpApproach)
		s.send(&msg.UseDone{})
	}
}

func (g *Game) activate(s *Session, thing *Thing, t *template) {
	p := s.Player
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
		g.character(p.ID).Lifestone = p.Position
		g.broadcast(&p.Body, &msg.Sound{GUID: p.ID, Sound: lifestoneSound, Volume: 1})
		g.order(&p.Body, standing(sanctuaryMotion))
		g.after(linkingTime, s, finishLinking)
	case spawn.NPC:
		g.face(thing, p)
		s.send(&msg.UseDone{})
		if t.Greeting != "" {
			s.send(&msg.Tell{Speech: msg.Speech{Text: t.Greeting, SenderName: t.Name, Sender: thing.ID}, Target: p.ID, ChatType: msg.ChatTell})
		}
	}
}

func (g *Game) finishLinking(s *Session) {
	s.send(&msg.UseDone{})
	s.send(&msg.ServerMessage{Text: "You will return to this lifestone.", ChatType: msg.ChatMagic})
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
	g.state.Tasks = append(g.state.Tasks, Task{At: g.state.Now + doorSwing, Job: shutDoor, Object: door.ID})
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
