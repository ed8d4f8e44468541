package verify

import (
	"fmt"

	"portalscope/app/frame"
	"portalscope/app/internal/schema"
	"portalscope/net/msg"
	"portalscope/world"
)

// A reported position may lie this many metres from the recorded route, within this many frames either way.
const (
	strayDistance = 0.1
	strayFrames   = 10
)

// recordedServer is a real server, of which only its answers are left. They are good for as
// long as the client asks what the recorded one asked, in the same order, and goes where it went.
type recordedServer struct {
	*survey
	heard int // of survey.sent
}

// hear checks what a live frame sent. It says what the client did that the recorded one did not.
func (s *recordedServer) hear(now *frame.Snapshot, place int) string {
	messages := now.Server.Messages
	first := len(messages)
	for first > 0 && messages[first-1].Frame == now.Frame {
		first--
	}
	for _, m := range messages[first:] {
		if m.Dir != msg.C2S {
			continue
		}
		if why := s.check(schema.SentLine(m.Data), now, place); why != "" {
			return why
		}
	}
	return ""
}

func (s *recordedServer) check(line string, now *frame.Snapshot, place int) string {
	switch kind := kindOf(line); {
	case isMovement(line):
		if !s.onRoute(now.Player.Body.Position, place) {
			then := s.frames[place].at
			return fmt.Sprintf("the client reports that it is at %v %v, and not at %v %v", now.Player.Cell, now.Player.Pos, then.Cell, then.Origin)
		}
	case s.heard == len(s.sent) && kind == "LoginComplete" && s.frames[len(s.frames)-1].busy&inTransit != 0:
		return "" // the recording ends before its own
	case s.heard == len(s.sent):
		return fmt.Sprintf("the client sends a %s that the recorded one did not", kind)
	case line == s.sent[s.heard]:
		s.heard++
	case kind == kindOf(s.sent[s.heard]):
		return fmt.Sprintf("the client sends another %s than the recorded one", kind)
	default:
		return fmt.Sprintf("the client sends a %s where the recorded one sent a %s", kind, kindOf(s.sent[s.heard]))
	}
	return ""
}

// owed names a message that the recorded client had sent by a frame and the live one has not. A nil server is owed none.
func (s *recordedServer) owed(then *recorded) string {
	if s == nil || s.heard >= then.sent {
		return ""
	}
	return kindOf(s.sent[s.heard])
}

func (s *recordedServer) onRoute(at world.Position, place int) bool {
	last := min(place+strayFrames, len(s.frames)-1)
	for s.frames[last].busy&inTransit != 0 && last < len(s.frames)-1 { // this build may have arrived sooner
		last++
	}
	for i := max(place-strayFrames, 0); i <= last; i++ {
		from, to := at.OffsetTo(s.frames[i].at), at.OffsetTo(s.frames[min(i+1, last)].at)
		if distanceToSegment(from, to) <= strayDistance {
			return true
		}
	}
	return false
}

// distanceToSegment is from the origin.
func distanceToSegment(from, to world.Vec3) float32 {
	along := to.Sub(from)
	if along.LenSq() == 0 {
		return from.Len()
	}
	return from.Lerp(to, min(max(-from.Dot(along)/along.LenSq(), 0), 1)).Len()
}
