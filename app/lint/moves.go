package lint

import (
	"fmt"
	"slices"
	"time"

	"portalscope/net/msg"
	"portalscope/net/rulebook"
	"portalscope/world"
)

const (
	echoTakes, heldEchoTakes = 3 * time.Second, time.Minute
	sameTick                 = time.Second / 4 // of reports this close, a server may look only at the last
	echoSlack                = 0.01            // metres
	maxPending               = 1024
	// longestRun is how many refusals in a row are listed one by one.
	longestRun = 10
)

// moves judges the positions that the client reports. ACE refuses one in silence, so
// the evidence is a missing echo, and the rulebook supplies the reason.
type moves struct {
	*reporter
	player  *player
	ground  *ground
	link    *link
	transit *transit

	pending  []report // oldest first
	previous report
	footing  rulebook.Footing
	highAt   *report // the last that ACE may answer by forcing the body down
	astray   bool    // the last position taken was a bad one

	echoes      int
	echoedAt    time.Duration // when the last report to be echoed was made
	early       []*finding    // errors, if the server turns out to echo at all
	firstMiss   *moment
	unexplained []*finding
	run         int // refusals since the last echo
	more        *finding
}

type report struct {
	moment
	position world.Position
	serverAt time.Duration // when the server had last been heard, as of the next report
	verdict  *finding      // if it was judged when it came
}

func (m *moves) reported(at moment, r msg.Report, onGround bool) {
	if m.transit.active {
		m.transit.ignore(at, r)
		return
	}
	if m.player.leaving {
		return
	}
	this := report{moment: at, position: r.Position}
	if err := r.Position.Check(); err != nil {
		this.verdict = m.refusal(Error, rulebook.NotAPlace, at, "The client reported a position that is no place: %v.", err)
	} else if m.transit.isStale(at.time, r) {
		this.verdict = m.fail(rulebook.StalePosition, at, "After LoginComplete the client reported %s, which is from before the teleport to %s.", place(r.Position), place(m.transit.to))
	} else {
		m.checkSequences(at, r)
	}
	if !onGround && m.footing.TooHigh(r.Position, at.time) {
		m.highAt = &this
	}
	if n := len(m.pending); n > 0 {
		m.pending[n-1].serverAt = m.link.ways[msg.S2C].lastAt
	}
	if len(m.pending) == maxPending {
		m.pending = m.pending[1:]
	}
	m.pending, m.previous = append(m.pending, this), this
}

func (m *moves) checkSequences(at moment, r msg.Report) {
	p := m.player
	if !p.known || m.link.holed {
		return
	}
	// A report may lag behind the server's numbers, but never be ahead of them.
	wrong := r.InstanceSeq != p.instance || r.TeleportSeq.After(p.teleport) || r.ForcePositionSeq.After(p.forced)
	wrong = wrong || p.fromLogin && r.ServerControlSeq.After(p.control)
	wrong = wrong || r.TeleportSeq != p.teleport && m.transit.aimedAt.time <= m.transit.endedAt
	if wrong && m.first(fmt.Sprint("sequences ", r.InstanceSeq, r.TeleportSeq)) {
		m.note(rulebook.Sequences, at, "The client reports the instance, control, teleport and forced sequences %d, %d, %d and %d, where the server's are %d, %d, %d and %d. ACE does not check.",
			r.InstanceSeq, r.ServerControlSeq, r.TeleportSeq, r.ForcePositionSeq, p.instance, p.control, p.teleport, p.forced)
	}
}

func (m *moves) checkStride(r report) {
	from, to := m.player.position, r.position
	if m.echoedAt <= m.transit.aimedAt.time {
		return // the first after a teleport may have been moved to where the body fits
	}
	metres, took := from.OffsetTo(to).Flat().Len(), r.time-m.echoedAt
	if metres > rulebook.MaxStride*max(1, float32(took.Seconds())) {
		m.note(rulebook.Stride, r.moment, "The client moved %.0f m in %s, to %s. ACE takes that, as it is within a landblock of the last position.", metres, seconds(took), place(to))
	}
}

func repeats(r report, echo world.Position) bool {
	// Outdoors a server may work the cell out again.
	sameCell := r.position.Cell == echo.Cell || r.position.Cell.Outdoors() && echo.Cell.Outdoors()
	return sameCell && distance(r.position, echo) < echoSlack
}

func (m *moves) awaits(echo world.Position) bool {
	return slices.ContainsFunc(m.pending, func(r report) bool { return repeats(r, echo) })
}

// echoed settles the report that a position repeats, and those before it.
func (m *moves) echoed(at world.Position) {
	i := slices.IndexFunc(m.pending, func(r report) bool { return repeats(r, at) })
	if i < 0 {
		return
	}
	m.echoes++
	if m.echoes == 1 {
		for _, f := range m.early {
			f.grade(Error)
		}
	}
	if f := m.link.blocked; f != nil && m.pending[i].time >= f.Time {
		m.link.blocked = nil
	}
	for j, passed := range m.pending[:i] {
		m.miss(passed, &m.pending[j+1])
	}
	m.taken(m.pending[i])
	m.echoedAt = m.pending[i].time
	// One echo answers for all that say the same.
	for i+1 < len(m.pending) && repeats(m.pending[i+1], at) {
		i++
	}
	m.pending, m.run, m.more = m.pending[i+1:], 0, nil
}

func (m *moves) taken(r report) {
	if f := r.verdict; f != nil {
		if f.Rule == rulebook.StalePosition {
			f.amend(Error, "%s The server took it, which undoes the teleport.", f.Message)
		}
		return
	}
	m.checkStride(r)
	m.ground.witness(r.position)
	rule, wasAstray := m.ground.judge(r.moment, r.position), m.astray
	m.astray = rule != ""
	// A land cell may stand for another landblock's room, as RoomToRoom demands.
	bridge := rule != rulebook.WrongCell && m.player.position.Cell.Indoors() && r.position.Cell.Outdoors()
	if m.astray && !wasAstray && !bridge && rule != rulebook.NoSuchCell {
		m.note(rule, r.moment, "The server took the position %s, though %s.", place(r.position), m.flaw(rule, r.position))
	}
}

func (m *moves) flaw(rule rulebook.Rule, to world.Position) string {
	from := m.player.position
	switch rule {
	case rulebook.TooFar:
		return fmt.Sprintf("it is %.0f m and %d landblocks from the last one taken, %s", distance(from, to), from.Cell.Landblock().Distance(to.Cell.Landblock()), place(from))
	case rulebook.RoomToRoom:
		return fmt.Sprintf("it goes straight from the room %v to another landblock's; a land cell has to be taken in between", from.Cell)
	case rulebook.DungeonToDungeon:
		return fmt.Sprintf("it goes from the dungeon %v to another", from.Cell.Landblock())
	case rulebook.NoSuchCell:
		return "the DAT files have no such cell"
	case rulebook.WrongCell:
		return "it is outside its cell" + m.ground.holder(to)
	case rulebook.Underground:
		return "it is under the ground"
	}
	return "it is in a wall or floor"
}

// miss judges a report that was not echoed. The next one is given if there was any.
func (m *moves) miss(r report, next *report) {
	if r.verdict != nil {
		return
	}
	if server := &m.link.ways[msg.S2C]; server.packets > 0 && m.echoes > 0 && server.lastAt <= r.time && m.link.ways[msg.C2S].lastAt-r.time > echoTakes {
		if m.first("silent server") {
			m.note(rulebook.Unanswered, r.moment, "The server has fallen silent: nothing at all answers this position.")
		}
		return
	}
	if m.firstMiss == nil {
		m.firstMiss = &r.moment
	}
	var rule rulebook.Rule
	if m.player.known && (!m.link.holed || m.echoes > 0) {
		rule = rulebook.Move(m.player.position, r.position, m.ground.isDungeon)
	}
	overtaken := next != nil && next.time-r.time <= sameTick || m.heldUp(r)
	if rule == "" && !overtaken {
		rule = m.ground.judge(r.moment, r.position)
	}
	switch {
	case rule != "":
		m.refusal(Error, rule, r.moment, "The server refused the position %s in silence: %s.", place(r.position), m.flaw(rule, r.position))
	case overtaken, m.echoes == 0:
	case next != nil && r.serverAt <= r.time+sameTick/2, m.link.holed:
		m.unexplained = append(m.unexplained, m.refusal(Note, rulebook.Unanswered, r.moment,
			"The position %s was not echoed. It may have reached the server together with the next.", place(r.position)))
	default:
		m.unexplained = append(m.unexplained, m.refusal(Error, rulebook.Unanswered, r.moment,
			"The position %s was not echoed, so the server refused it. No rule that could be checked says why.", place(r.position)))
	}
}

// heldUp reports whether a report may have waited: on the link, or for a landblock to wake.
func (m *moves) heldUp(r report) bool {
	asleep := m.transit.seen && r.time-m.transit.endedAt < rulebook.WakeTime && m.echoedAt < m.transit.endedAt
	return asleep || m.link.heldUpAt > r.time
}

// refusal keeps a long run short, and holds errors back until the server is seen to echo at all.
func (m *moves) refusal(severity Severity, rule rulebook.Rule, at moment, format string, args ...any) *finding {
	m.run++
	if m.more != nil {
		m.more.amend(m.more.Severity, "%s in a row were not taken either.", count(m.run-longestRun, "more position"))
		return m.more
	}
	f := m.report(severity, rule, at, format, args...)
	if f.Severity == Error && m.echoes == 0 {
		f.grade(Note)
		m.early = append(m.early, f)
	}
	if m.run > longestRun {
		m.more = f
	}
	return f
}

func (m *moves) forced(at moment, to world.Position) {
	if high := m.highAt; high != nil && at.time-high.time < echoTakes && distance(to, m.footing.Ground) < 1 {
		m.fail(rulebook.TooHigh, high.moment, "The client reported %s from the air, %.0f m above its last footing and with no jump, so the server forced it back to %s.",
			place(high.position), high.position.Origin.Z-to.Origin.Z, place(to))
	} else if m.previous.position.Cell != 0 {
		m.note(rulebook.ForcedPosition, at, "The server forced the player to %s, %.2f m from where the client last said it was.", place(to), distance(to, m.previous.position))
	} else {
		m.note(rulebook.ForcedPosition, at, "The server forced the player to %s.", place(to))
	}
	m.pending, m.highAt, m.previous = nil, nil, report{}
}

func (m *moves) advance(now time.Duration) {
	for len(m.pending) > 0 {
		r, patience := m.pending[0], echoTakes
		if m.link.heldUpAt > r.time {
			patience = heldEchoTakes
		} else if m.heldUp(r) {
			patience += rulebook.WakeTime
		}
		if now-r.time <= patience {
			return
		}
		m.missFirst()
	}
}

func (m *moves) missFirst() {
	var next *report
	if len(m.pending) > 1 {
		next = &m.pending[1]
	}
	if !m.player.leaving {
		m.miss(m.pending[0], next)
	}
	m.pending = m.pending[1:]
}

// settle ends the wait, as a teleport does. Only a broken rule tells against the last reports.
func (m *moves) settle(now time.Duration) {
	for len(m.pending) > 0 {
		r := m.pending[0]
		if m.player.known && now-r.time > sameTick && !m.heldUp(r) && rulebook.Move(m.player.position, r.position, m.ground.isDungeon) != "" {
			m.missFirst()
		} else {
			m.pending = m.pending[1:]
		}
	}
	m.previous, m.run, m.more = report{}, 0, nil
}

func (m *moves) finish(now time.Duration) {
	m.settle(now)
	if m.echoes == 0 && m.firstMiss != nil {
		m.note(rulebook.Unanswered, *m.firstMiss, "None of the client's positions is echoed. The capture may be a selection, so that is not held against them.")
		for _, f := range m.early {
			f.amend(Note, "If the capture is whole: %s", f.Message)
		}
	}
	const few = 3
	if n := len(m.unexplained); n >= few && n*few > m.echoes {
		for _, f := range m.unexplained[1:] {
			f.withdraw()
		}
		m.unexplained[0].amend(Note, "%d positions were not echoed and %d were, with no rule broken. The capture may be a selection, or the server may not echo each as ACE does.", n, m.echoes)
	}
}
