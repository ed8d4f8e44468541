package entity

import (
	"slices"
	"time"

	"portalscope/net/msg"
	"portalscope/net/rulebook"
	"portalscope/world"
	"portalscope/world/entity/internal/motion"
)

const (
	reportEvery      = time.Second     // a position that has changed, after any other report
	mouseReportEvery = time.Second / 2 // the keys, while the mouse turns the body
	portalEvery      = time.Second / 4 // a position that has changed, while touching a portal
	unchanged        = 0.0002          // in any part of a frame or plane

	echoWait    = 3 * time.Second
	echoSlack   = 0.01            // metres
	sameTick    = time.Second / 4 // of reports this close, a server may echo only the last
	maxPending  = 128
	maxUnechoed = 16
)

// Reports is what the server has been told of the player's movement, and what it has confirmed.
type Reports struct {
	Pending  []Report // sent and not yet echoed, oldest first
	Unechoed []Report // the newest of those that never were
	Sent     int      // positions reported
	Missed   int      // of those, how many got no echo
	// WakesBy is when a server that has echoed nothing since the last arrival must have begun to.
	WakesBy time.Duration
	// InTunnel says that a followed client has yet to send LoginComplete.
	InTunnel bool

	Motion      SentMotion     // in the last MoveToState
	Position    world.Position // in the last AutonomousPosition; when following, in the last report
	Strayed     bool           // a MoveToState has named another since
	Contact     bool
	Ground      world.Plane
	At          time.Duration // of the last report of either kind
	MouseAt     time.Duration
	MouseTurned bool
	Leapt       bool           // and has yet to land
	Gesture     motion.Command // for the next MoveToState
	Gestures    msg.Seq        // made so far
	Footing     rulebook.Footing

	MotionDue, PositionDue bool
	Portal                 world.ObjectID // that the last sweep touched
	PortalDue              bool
}

// Report is a position that the server was told.
type Report struct {
	At       time.Duration
	Position world.Position
	HeldUp   bool // it may have reached the server together with later ones
}

// SentMotion is what a MoveToState says of the keys.
type SentMotion struct {
	motion.Drive
	Style, Posture motion.Command
	LongJump       bool
}

// reporter tells the server of the player's movement, and waits for its echoes.
type reporter struct {
	*objects
	reports *Reports
	server  *world.Position // of the player
}

// position is where to say that the body is. ACE refuses a step from a room straight to a
// room of another landblock, and looks only at the last of the reports that come together.
// So the land cell is named in the room's place until the server is known to have taken it.
func (rp *reporter) position() world.Position {
	body := &rp.me.Body
	at := body.Position
	refused := func(from Report) bool { return rulebook.SkipsOutdoors(from.Position.Cell, at.Cell) }
	if !refused(Report{Position: *rp.server}) && !slices.ContainsFunc(rp.reports.Pending, refused) {
		return at
	}
	if cell, ok := at.Cell.Landblock().OutdoorCellAt(body.Center()); ok {
		at.Cell, at.Origin = cell, at.In(cell.Landblock())
	}
	return at
}

// tooHigh reports whether ACE would answer a report by pulling the body back to its last
// footing, which after a teleport into the air is where it left from.
func (rp *reporter) tooHigh() bool {
	const underWay = time.Second / 2 // for a report, after which a jump may no longer excuse it
	return !rp.me.Body.Grounded() && rp.reports.Footing.TooHigh(rp.me.Body.Position, rp.now+underWay)
}

func (rp *reporter) report(at world.Position) msg.Report {
	seq := rp.me.Seq
	return msg.Report{
		Position:    at,
		InstanceSeq: seq.Instance, ServerControlSeq: seq.ServerControl,
		TeleportSeq: seq.Teleport, ForcePositionSeq: seq.ForcePosition,
	}
}

// reportMotion sends a MoveToState when the keys have changed.
func (rp *reporter) reportMotion(keys SentMotion) {
	r, now := rp.reports, rp.now
	mouse := r.MouseTurned && now-r.MouseAt >= mouseReportEvery
	grounded := rp.me.Body.Grounded()
	if r.Leapt && grounded {
		// ACE tells the others that whoever jumps has let go of the keys.
		r.Leapt, r.MotionDue = false, r.MotionDue || !atRest(keys.Drive)
	}
	if keys == r.Motion && !r.MotionDue && !mouse || rp.tooHigh() {
		return
	}
	if r.MouseTurned {
		r.MouseTurned, r.MouseAt = false, now
	}
	r.Motion, r.MotionDue = keys, false
	raw := keys.raw()
	if r.Gesture != 0 {
		raw.Actions = []msg.MotionAction{{Command: msg.CommandIndex(r.Gesture), Seq: r.Gestures, Autonomous: true, Speed: 1}}
		r.Gesture = 0
	}
	at := rp.position()
	r.Strayed = !sameFrame(at.Frame, r.Position.Frame)
	rp.out.Send = append(rp.out.Send, &msg.MoveToState{
		RawMotion: raw, Report: rp.report(at), Contact: grounded, StandingLongJump: keys.LongJump,
	})
	rp.awaitEcho(at, rp.dormant())
}

// raw is the keys as the retail client sends them: one hold key for all, and no speeds.
func (s SentMotion) raw() msg.RawMotion {
	const stance = 0x80000000
	pick := func(speed float32, plus, minus, neither msg.Command) msg.Command {
		switch {
		case speed > 0:
			return plus
		case speed < 0:
			return minus
		}
		return neither
	}
	raw := msg.RawMotion{
		HoldKey: msg.HoldNone, Style: stance | msg.Command(s.Style),
		Forward:      pick(s.Forward, msg.WalkForward, msg.WalkBackwards, msg.Ready),
		Sidestep:     pick(s.Side, msg.SideStepRight, msg.SideStepLeft, 0),
		Turn:         pick(s.Turn, msg.TurnRight, msg.TurnLeft, 0),
		ForwardSpeed: 1, SidestepSpeed: 1, TurnSpeed: 1,
	}
	if s.Run {
		raw.HoldKey = msg.HoldRun
	}
	if s.Posture != 0 {
		raw.Forward = postureCommand(s.Posture)
	}
	return raw
}

// reportPosition sends an AutonomousPosition when the retail client would: only from the
// ground, at once on a new cell or plane, and otherwise a second after the last report if
// the body has moved. A portal is reported from the air too, or a leap through it would be missed.
func (rp *reporter) reportPosition() {
	r, body := rp.reports, &rp.me.Body
	at, grounded := rp.position(), body.Grounded()
	quiet, moved := rp.now-r.At, r.Strayed || !sameFrame(at.Frame, r.Position.Frame)
	ground := body.Contact.Plane
	news := r.PositionDue || at.Cell != r.Position.Cell || !samePlane(ground, r.Ground) || moved && quiet > reportEvery
	if portal := r.PortalDue || r.Portal != 0 && moved && quiet >= portalEvery; !portal && (!grounded || !news) || rp.tooHigh() {
		return
	}
	if grounded {
		r.Footing.Stood(at)
	}
	r.Position, r.Strayed, r.Contact, r.Ground, r.PortalDue = at, false, grounded, ground, false
	r.PositionDue = r.PositionDue && !grounded
	rp.out.Send = append(rp.out.Send, &msg.AutonomousPosition{Report: rp.report(at), Contact: grounded})
	rp.awaitEcho(at, rp.dormant())
}

func sameFrame(a, b world.Frame) bool {
	return a.Origin.Sub(b.Origin).Len() < unchanged && a.Rot.Forward().Sub(b.Rot.Forward()).Len() < unchanged
}

func samePlane(a, b world.Plane) bool {
	return a.N.Sub(b.N).Len() < unchanged && abs(a.D-b.D) < unchanged
}

// notePortals looks for a portal among what a sweep touched. The server only knows the
// line from one report to the next, so it would miss one that is grazed or run through.
func (rp *reporter) notePortals(touched []world.ObjectID) {
	r := rp.reports
	before := r.Portal
	r.Portal = 0
	for _, id := range touched {
		if a := rp.actor(id); a != nil && a.IsPortal() {
			r.Portal = id
		}
	}
	if r.Portal != 0 && r.Portal != before {
		r.PortalDue = true
		rp.emit(Event{Kind: PortalTouched, Object: r.Portal, To: rp.me.Body.Position})
		rp.reportPosition()
	}
}

// dormant reports whether the server may hold up a report from where the player is. Only the
// landblock of the arrival is excused: a position in any other may well have been refused.
func (rp *reporter) dormant() bool {
	return rp.now < rp.reports.WakesBy && rp.me.Body.Position.Cell.Landblock() == rp.server.Cell.Landblock()
}

func (rp *reporter) awaitEcho(at world.Position, heldUp bool) {
	r := rp.reports
	if len(r.Pending) >= maxPending {
		r.Pending = r.Pending[1:]
	}
	r.At, r.Sent = rp.now, r.Sent+1
	r.Pending = append(slices.Clip(r.Pending), Report{At: rp.now, Position: at, HeldUp: heldUp})
}

func (rp *reporter) reportJump(power float32, velocity world.Vec3) {
	rp.reports.Motion.LongJump, rp.reports.Leapt = false, true
	rp.reports.Footing.Jumped(rp.now)
	rp.out.Send = append(rp.out.Send, &msg.Jump{Extent: power, Velocity: velocity, Report: rp.report(rp.position())})
}

// What other parts tell the reporter.
func (rp *reporter) motionDue()                    { rp.reports.MotionDue = true }
func (rp *reporter) positionDue()                  { rp.reports.PositionDue = true }
func (rp *reporter) mouseTurned()                  { rp.reports.MouseTurned = true }
func (rp *reporter) forgetPending()                { rp.reports.Pending = nil }
func (rp *reporter) setPosition(at world.Position) { rp.reports.Position = at }
func (rp *reporter) setInTunnel(in bool)           { rp.reports.InTunnel = in }
func (rp *reporter) setContact(contact bool)       { rp.reports.Contact = contact }

func (rp *reporter) gestured(c motion.Command) {
	r := rp.reports
	r.Gesture, r.Gestures, r.MotionDue = c, r.Gestures+1, true
}

func (rp *reporter) stopped() {
	r := rp.reports
	r.Portal, r.PortalDue, r.MouseTurned = 0, false, false
}

// arrived has the position reported at the next step.
func (rp *reporter) arrived() {
	r := rp.reports
	r.PositionDue, r.WakesBy = true, rp.now+rulebook.WakeTime
	if r.Sent == 0 {
		r.Motion = SentMotion{Drive: motion.Drive{Run: true}, Style: rp.me.Motion.Intent.Style}
	}
}

// ReportsHeldUp says that a packet had to be sent again. The reports behind it reach the
// server all at once and ACE echoes only the last, which is no refusal of the others.
func (rp *reporter) ReportsHeldUp() {
	r := rp.reports
	r.Pending = clone(r.Pending)
	for i := range r.Pending {
		r.Pending[i].HeldUp = true
	}
}

// hearEcho settles the report that a server's position repeats, and those before it.
func (rp *reporter) hearEcho(at world.Position) {
	pending := rp.reports.Pending
	repeats := func(r Report) bool {
		// Outdoors a server may work the cell out again.
		cell := r.Position.Cell
		return r.Position.OffsetTo(at).Len() < echoSlack && (cell == at.Cell || cell.Outdoors() && at.Cell.Outdoors())
	}
	i := slices.IndexFunc(pending, repeats)
	if i < 0 {
		return
	}
	// One echo answers for all that came together and say the same.
	for i+1 < len(pending) && repeats(pending[i+1]) && together(pending[i], pending[i+1]) {
		i++
	}
	for _, skipped := range pending[:i] {
		if !repeats(skipped) && !together(skipped, pending[i]) {
			rp.miss(skipped)
		}
	}
	r := rp.reports
	r.Pending, r.WakesBy = clone(pending[i+1:]), 0
}

// together reports whether the server may have taken two reports in one of its ticks.
func together(earlier, later Report) bool { return earlier.HeldUp || later.At-earlier.At <= sameTick }

// expireReports gives up on echoes. ACE refuses a position in silence, so this is the only sign.
func (rp *reporter) expireReports() {
	r := rp.reports
	for len(r.Pending) > 0 && rp.now-r.Pending[0].At > echoWait {
		if r.Pending[0].HeldUp && rp.now-r.WakesBy <= echoWait {
			return
		}
		rp.miss(r.Pending[0])
		r.Pending = clone(r.Pending[1:])
	}
}

func (rp *reporter) miss(report Report) {
	r := rp.reports
	r.Missed++
	r.Unechoed = append(clone(r.Unechoed[max(0, len(r.Unechoed)-maxUnechoed+1):]), report)
	rp.emit(Event{Kind: NotEchoed, From: *rp.server, To: report.Position})
}

// clone is for the lists that snapshots share. It gives nil for an empty one, as a checkpoint does.
func clone[T any](s []T) []T { return append([]T(nil), s...) }
