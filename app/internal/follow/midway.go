package follow

import (
	"cmp"
	"slices"

	"portalscope/net/msg"
	"portalscope/world"
)

// What stands in for a player whose own description was not captured.
const (
	standInID    = 0x5FFFFFFF
	humanSetup   = 0x02000001
	humanMotions = 0x09000001
	walkingState = msg.StateGravity | msg.StateEdgeSlide
)

// makeUpLogin gives a connection that begins in the world the messages that would have
// created its player, from what later ones say.
func (r *Result) makeUpLogin(cues []cue, id world.ObjectID) []cue {
	visit := cues
	if end := slices.IndexFunc(cues, func(c cue) bool { _, over := c.decode().(*msg.CharacterList); return over }); end >= 0 {
		visit = cues[:end]
	}
	id = cmp.Or(id, echoedPlayer(visit))
	player, when := describe(visit, cmp.Or(id, standInID))
	made := func(i int, sent bool, m msg.Message) cue {
		return cue{captured: cues[i].captured, due: cues[i].due, sent: sent, data: msg.Encode(m)}
	}
	const midway = "The capture starts in mid-connection, so it lacks the objects that were already there. "
	switch {
	case when < 0:
		r.note(midway + "It never says where the player is, so there are messages and chat, but no world to draw.")
	case when > 0:
		cues = slices.Insert(cues, when, made(when, false, player))
	default:
		cues = slices.Insert(cues, 0, made(0, false, player), made(0, true, &msg.LoginComplete{}))
	}
	if when >= 0 {
		r.note(midway + "The player's login is made up, with a plain body at its first known position.")
	}
	return slices.Insert(cues, 0, made(0, false, &msg.PlayerCreate{GUID: player.GUID}))
}

// echoedPlayer finds the object whose position repeats one that the client reported.
func echoedPlayer(cues []cue) world.ObjectID {
	reported := map[world.Vec3]bool{}
	for _, c := range cues {
		m := c.decode()
		if report, ok := reportIn(m); ok {
			reported[report.Position.Origin] = true
		} else if update, ok := m.(*msg.UpdatePosition); ok && reported[update.Position.Origin] {
			return update.GUID
		}
	}
	return 0
}

// describe makes the player's create, and says before which cue it belongs: the first, or
// after a teleport the one that names the destination, or -1 if none gives a position.
func describe(cues []cue, id world.ObjectID) (player *msg.ObjectCreate, when int) {
	player = &msg.ObjectCreate{Object: msg.Object{
		GUID:    id,
		Physics: msg.Physics{State: walkingState, Setup: humanSetup, MotionTable: humanMotions},
		Weenie:  msg.Weenie{Name: "Player", ItemType: msg.ItemCreature, DescriptionFlags: msg.IsPlayer},
	}}
	seq, teleported := &player.Sequences, false
	place := func(i int, at world.Position, teleport, forced, instance msg.Seq) {
		if when < 0 && at.Check() == nil {
			player.Position, seq.Teleport, seq.ForcePosition, seq.Instance = at, teleport, forced, instance
			if when = 0; teleported {
				when = i
			}
		}
	}
	// Counters wrap, so each must start just before its first value that the capture has.
	counted := map[*msg.Seq]bool{}
	count := func(counter *msg.Seq, first msg.Seq) {
		if !counted[counter] {
			*counter, counted[counter] = first-1, true
		}
	}
	when = -1
	for i, c := range cues {
		m := c.decode()
		if report, ok := reportIn(m); ok && !teleported {
			place(i, report.Position, report.TeleportSeq, report.ForcePositionSeq, report.InstanceSeq)
		} else if _, ok := m.(*msg.PlayerTeleport); ok {
			teleported = true
		}
		if subject, _ := msg.Subject(c.data); c.sent || subject != id {
			continue
		}
		switch m := m.(type) {
		case *msg.UpdatePosition:
			place(i, m.Position, m.TeleportSeq, m.ForcePositionSeq, m.InstanceSeq)
			count(&seq.Position, m.PositionSeq)
			count(&seq.Instance, m.InstanceSeq+1)
		case *msg.ObjectCreate:
			place(i, m.Position, m.Sequences.Teleport, m.Sequences.ForcePosition, m.Sequences.Instance)
		case *msg.UpdateMotion:
			count(&seq.Movement, m.MovementSeq)
			count(&seq.ServerControl, m.ServerControlSeq)
		case *msg.SetState:
			count(&seq.State, m.StateSeq)
		case *msg.ObjDescEvent:
			count(&seq.Visual, m.VisualSeq)
		case *msg.VectorUpdate:
			count(&seq.Vector, m.VectorSeq)
		}
	}
	return player, when
}
