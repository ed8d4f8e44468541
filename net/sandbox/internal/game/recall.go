package game

import (
	"cmp"
	"time"

	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/spawn"
)

const (
	recallTime  = time.Second
	recallLeash = 8 // metres that a player may move meanwhile
)

// RecallState is where a recall began, and where it leads.
type RecallState struct{ RecallFrom, RecallTo world.Position }

var recallTraits = map[msg.Recall]struct {
	motion  msg.Command
	place   string
	refusal msg.ErrorCode // for a world that has no such place; zero to go to the start instead
}{
	msg.RecallLifestone:   {msg.MotionLifestoneRecall, "to the lifestone", 0},
	msg.RecallMarketplace: {msg.MotionMarketplaceRecall, "to the marketplace", 0},
	msg.RecallHouse:       {msg.MotionHouseRecall, "home", msg.NoHouse},
	msg.RecallMansion:     {msg.MotionHouseRecall, "to the mansion", msg.NoAllegiance},
	msg.RecallHometown:    {msg.MotionHometownRecall, "to the allegiance's hometown", msg.NoAllegiance},
	msg.RecallPKArena:     {msg.MotionArenaRecall, "to the PK arena", msg.OnlyPK},
	msg.RecallPKLArena:    {msg.MotionArenaRecall, "to the PK Lite arena", msg.OnlyPKLite},
}

type recalls struct {
	*base
	stances   *stances
	teleports *teleports
	guests    *guests
}

func (f *recalls) register(t *table) {
	on(t.inWorld, f.begin)
	t.jobs[finishRecall] = f.finish
	t.busyJobs = append(t.busyJobs, finishRecall)
	t.moved.add(func(p player) {
		if p.Arriving {
			p.RecallFrom = p.Position // where the client settled an arrival is no move away from a recall
		}
	})
}

func (f *recalls) begin(p player, m *msg.RecallRequest) {
	recall, to := recallTraits[m.To], f.content.start
	target, named := f.content.Recalls[spawn.Recall(m.To.String())]
	switch {
	case p.awaits(finishRecall) || p.dead():
		p.send(&msg.WeenieError{Code: msg.TooBusy})
		return
	case m.To == msg.RecallLifestone:
		to = p.char.Lifestone
	case m.To == msg.RecallHouse && f.guests.houseOf(p) != nil:
		to = f.guests.houseOf(p).Home
	case named:
		to = f.ground.resolve(target)
	case m.To == msg.RecallHometown && f.characters.monarch(p.char) != nil:
		p.notice(msg.NoHometown)
		return
	case m.To == msg.RecallMansion && f.characters.monarch(p.char) != nil:
		const closed = 0x0482
		mansion, refusal := f.guests.mansionOf(p)
		if mansion == nil || mansion.Monarchy == 0 {
			p.notice(cmp.Or(refusal, closed))
			return
		}
		to = mansion.Home
	case recall.refusal != 0 && len(f.content.Recalls) > 0:
		p.send(&msg.WeenieError{Code: recall.refusal})
		return
	}
	f.table.interrupted.run(p)
	if p.Mode != peaceMode {
		f.stances.change(p, peaceMode)
	}
	p.RecallFrom, p.RecallTo = p.Position, to
	p.sayNearby(msg.ChatRecall, &msg.ServerMessage{Text: p.Name + " is recalling " + recall.place + ".", ChatType: msg.ChatRecall})
	f.clients.perform(&p.Body, recall.motion)
	p.after(recallTime, finishRecall)
}

func (f *recalls) finish(p player) {
	if p.RecallFrom.OffsetTo(p.Position).Len() > recallLeash {
		p.send(&msg.WeenieError{Code: msg.MovedTooFar})
		return
	}
	f.teleports.send(p, p.RecallTo)
}
