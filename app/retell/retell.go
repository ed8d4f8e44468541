package retell

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"portalscope/app/frame"
	"portalscope/app/play"
	"portalscope/app/script"
	"portalscope/net/msg"
	"portalscope/net/sandbox"
	"portalscope/world"
)

// Frames.
const (
	shortestWait = 15 // a shorter pause between two lines is left out
	longestHalt  = 60 // a longer one ends a walk
)

// Teller writes a script from frames. The zero value starts at the first that it is given.
type Teller struct {
	// From is the first frame to tell. Earlier ones only say which faults are in force.
	From int
	// Capture says that the frames follow a capture.
	Capture bool
	// Condition is the recording's, which the script then checks in place of where it ends.
	// With none, any invariant that broke is the bug.
	Condition frame.Condition

	lines  []string
	broken map[frame.Check]bool
	faults []string // in force before the start
	first  int      // the frame at which the script starts, or 0
	last   *frame.Snapshot
	// sandboxed says that the recorded server's objects and commands are the script's too.
	sandboxed bool

	route     route
	goal      string // the line of a walkto or face that is under way
	idle      int    // frames in which nothing has happened
	asked     bool   // a line will make the sandbox start a transit
	named     int    // the last transit whose start is in the script
	loggedOff bool
	forbidden bool // the script has the condition's never

	corrections, corrected int // asked for by the script; and seen since
}

// Add takes the next frame and the input that made it.
func (t *Teller) Add(in *frame.Input, now *frame.Snapshot) {
	if t.forbidden && !t.Condition.Covers(now.Frame) || t.endsItself() && now.Frame > t.Condition.From {
		return
	}
	t.noteBroken(now)
	if t.first != 0 {
		t.forbid(now)
		t.tellFrame(in, now)
	} else {
		if t.last != nil && now.Teleport.Count != t.last.Teleport.Count {
			t.spendFaults()
		}
		t.remember(in.Faults)
		if now.Frame >= t.From && playing(now) && now.Player.Grounded {
			t.start(now, positionOf(now))
		}
	}
	t.last = now
}

func playing(s *frame.Snapshot) bool { return s.Player.Cell != 0 && !s.Teleport.InTransit }

func positionOf(s *frame.Snapshot) world.Position {
	return world.Position{Cell: s.Player.Cell, Frame: world.Frame{Origin: s.Player.Pos, Rot: world.Facing(s.Player.Heading)}}
}

func faultKind(line string) string {
	kind, _, _ := strings.Cut(strings.ToLower(line), " ")
	return kind
}

func (t *Teller) remember(faults []string) {
	for _, fault := range faults {
		if kind := faultKind(fault); kind == "clear" {
			t.faults = nil
		} else if kind != "correct" {
			t.faults = append(t.faults, fault)
		}
	}
}

// spendFaults forgets those that wait for a teleport.
func (t *Teller) spendFaults() {
	t.faults = slices.DeleteFunc(t.faults, func(fault string) bool { return faultKind(fault) == "flood" || faultKind(fault) == "withhold" })
}

func (t *Teller) start(now *frame.Snapshot, at world.Position) {
	t.first, t.named = now.Frame, now.Teleport.Count
	t.sandboxed = now.Login.World == sandbox.WorldName && !t.Capture
	t.write(teleportTo(at), "arrive")
	for _, setting := range frame.AllSettings() {
		if value := setting.Get(now.Settings); value != setting.Get(frame.DefaultSettings()) {
			t.write("set " + setting.Name + " " + value)
		}
	}
	for _, fault := range t.faults {
		t.write("fault " + fault)
	}
	t.write("")
	t.route.restart(now)
	t.route.walked = false
}

// write adds lines. A recording may be anyone's, so no text of it can start a line of its own.
func (t *Teller) write(lines ...string) {
	for _, line := range lines {
		t.lines = append(t.lines, strings.Map(func(r rune) rune {
			if unicode.IsControl(r) {
				return ' '
			}
			return r
		}, line))
	}
}

// act writes a line after the movement and the pause that came before it.
func (t *Teller) act(line string) {
	t.write(t.route.finish(true)...)
	t.pause()
	t.write(line)
}

func (t *Teller) pause() {
	if t.idle >= shortestWait {
		t.write(fmt.Sprint("step ", t.idle))
	}
	t.idle = 0
}

func (t *Teller) tellFrame(in *frame.Input, now *frame.Snapshot) {
	for _, fault := range in.Faults {
		if t.act("fault " + fault); faultKind(fault) == "correct" {
			t.corrections++
		}
	}
	for _, command := range in.Commands {
		if !slices.ContainsFunc(now.Refusals, func(r frame.Refusal) bool { return r.Verb == command.Verb }) {
			t.tellCommand(command)
		}
	}
	for _, data := range in.Sent {
		switch m, _ := msg.Decode(msg.C2S, data); m := m.(type) {
		case *msg.Talk:
			t.tellCommand(frame.Command{Verb: frame.DoSay, Text: m.Text})
		case *msg.Jump:
			t.jump(m.Extent)
		}
	}
	if power := t.last.Player.Power; power > 0 && now.Player.Power == 0 && now.Player.Velocity.Z > 0 {
		t.jump(power)
	}
	if now.Teleport.InTransit || t.last.Teleport.InTransit {
		t.tellTransit(now)
	} else if playing(now) {
		t.tellMovement(now)
	}
}

func (t *Teller) jump(power float32) {
	if power >= 0 && playing(t.last) {
		t.act("jump " + number(min(power, 1)))
		t.route.leapt = true
	}
}

func (t *Teller) tellCommand(c frame.Command) {
	line := script.Line(c)
	if c.Verb == frame.DoInform {
		return
	}
	if c.By != "" {
		t.act("# Next" + script.GivenBy(c) + ":")
	}
	slash := c.Verb == frame.DoSay && strings.IndexAny(strings.TrimSpace(c.Text), "/@") == 0
	switch c.Verb {
	case frame.DoWalkTo, frame.DoFace:
		if playing(t.last) {
			t.write(t.route.finish(false)...)
			t.pause()
			t.goal = line
		}
	case frame.DoJump:
		t.jump(c.X)
	case frame.DoEnter, frame.DoCreate: // the sandbox's own character stands in
	case frame.DoLogOff:
		t.act(line)
		t.loggedOff = true
	case frame.DoSet, frame.DoReload, frame.DoCheck:
		t.act(line)
	default:
		switch {
		case strings.Contains(line, "\x7f"):
			t.act("# Something private was said.")
		case c.Verb == frame.DoSay && strings.TrimSpace(c.Text) == "":
		case t.sandboxed, c.Verb == frame.DoSay && !slash:
			t.act(line)
			t.asked = t.asked || slash || c.Verb == frame.DoTeleport || c.Verb == frame.DoRecall || c.Order.Verb == play.Use
		default:
			t.act("# " + line)
		}
	}
}

func (t *Teller) tellMovement(now *frame.Snapshot) {
	before := &t.last.Player
	moved := now.Player.Pos != before.Pos || now.Player.Body.Position.Origin != before.Body.Position.Origin
	switch {
	case now.Server.Corrections > t.last.Server.Corrections && t.corrected < t.corrections:
		t.corrected++
		t.goal = ""
		t.act(fmt.Sprint("wait server.corrections >= ", t.corrected))
		t.route.restart(now)
	case t.sandboxed && (now.Action.Busy || t.last.Action.Busy): // the server does the walking
		t.route.restart(now)
		t.idle = 0
	case t.goal != "" && !now.Player.Busy:
		if now.Player.Goal == "interrupted" {
			t.route.add(now)
		} else {
			t.write(t.goal)
			t.route.restart(now)
		}
		t.goal = ""
	case moved || t.goal != "":
		if t.route.empty() {
			t.pause()
		}
		t.route.add(now)
		t.idle = 0
	default:
		t.route.add(now)
		if t.idle++; t.idle == longestHalt {
			t.write(t.route.finish(true)...)
			t.route.walked = false
		}
	}
}

func (t *Teller) tellTransit(now *frame.Snapshot) {
	transit := &now.Teleport.Current
	if !t.last.Teleport.InTransit {
		// A walk that has just ended in a transit has touched a portal.
		t.asked = t.asked || t.sandboxed && (t.goal != "" || t.route.walked)
		if t.goal != "" && t.sandboxed {
			t.write(t.goal)
			t.route.restart(t.last)
		}
		t.write(t.route.finish(false)...)
		t.goal, t.idle = "", 0
	}
	login := transit.Cause == frame.ByLogin
	switch {
	case transit.Number == t.named:
	case t.asked && !login:
		t.named, t.asked = transit.Number, false
	case transit.Marks[frame.StageAim].Reached():
		if t.idle = 0; login && t.loggedOff {
			t.write("enter " + sandbox.FirstCharacter)
		}
		t.write(teleportTo(transit.Destination))
		t.named, t.asked, t.loggedOff = transit.Number, false, false
	}
	if t.idle++; now.Teleport.InTransit {
		return
	}
	if t.named == transit.Number {
		t.write("arrive", "")
	}
	t.idle = 0
	t.route.restart(now)
	t.route.walked = false
}
