// Package check owns the invariants: what must be true of every frame. They run
// inside Step, so a violation is part of the snapshot and a replay repeats it.
package check

import (
	"fmt"
	"slices"

	"portalscope/app/frame"
	"portalscope/net/msg"
	"portalscope/physics"
	"portalscope/world"
	"portalscope/world/kit/slice"
	"portalscope/world/land"
)

// Invariant is one thing that must hold.
type Invariant struct {
	Name frame.Check
	Rule string
	// OptIn is set for those added after release 0.1.0. They are always watched, but count
	// only after the word check, so that older scripts pass as they did.
	OptIn bool
	// broken says in a sentence how the frame breaks the rule, or returns "".
	broken func(*subject) string
}

// Checkpoints hold a bit for each row: add new ones at the end.
var invariants = [...]Invariant{
	{"cell", "The body is in the cell that it claims", false, inItsCell},
	{"floor", "The body is above its floor and outside every wall", false, aboveItsFloor},
	{"outbound", "The cell and the position sent to the server agree", false, outboundAgrees},
	{"transit", "Nothing moves, and no movement is sent, during a transit", false, stillInTransit},
	{"flood", "The flood stays in the root's landblock and on its visible list", false, floodBounded},
	{"flap", "The viewer cell does not flap while the player stands still", false, noFlap},
	{"apply", "A destination is applied within one frame of its build", false, appliedAtOnce},
	{"login_complete", "Each transit sends one LoginComplete", false, oneLoginComplete},
	{"void", "With no cover up, the place that the eye is in is drawn", true, noVoid},
	{"flicker", "No room comes and goes while the viewer hardly moves", true, noFlicker},
	{"fall", "The body does not fall out of the world", true, inTheWorld},
	{"stuck", "The body can move in some direction", true, canMove},
	{"endless", "Each transit ends, and gives control back", true, transitEnds},
	{"agree", "Once all is quiet, client and sandbox agree on position, objects and inventory", true, sandboxAgrees},
	{"items", "The sandbox loses no item, and doubles none", true, func(f *subject) string { return f.Server.Astray }},
}

// All lists the invariants.
func All() []Invariant { return slices.Clone(invariants[:]) }

// Find looks an invariant up by name.
func Find(name frame.Check) (Invariant, bool) {
	return slice.Find(invariants[:], func(i Invariant) bool { return i.Name == name })
}

// State is what the checks remember from frame to frame. It is plain data.
type State struct {
	Failing        uint32 // a bit for each invariant
	Player         world.Position
	Held           bool // the last frame ended in a transit
	Transit        int
	LoginCompletes int
	Viewer         [2]world.CellID // the last viewer cell, and the one before it
	Flips          int             // between those two, since the player last moved or the cell last rested
	FlippedAt      int

	Asked   uint32     // a bit for each invariant that the word check has named
	View    *stillView // by pointer, so that a State can be compared
	Rest    rest
	Wait    wait
	Dispute dispute
}

// Count makes an OptIn invariant count from now on, or with "all" each of them.
func (s *State) Count(name frame.Check) error {
	i := slices.IndexFunc(invariants[:], func(i Invariant) bool { return i.Name == name })
	switch {
	case name == "all":
		s.Asked = 1<<len(invariants) - 1
	case i >= 0:
		s.Asked |= 1 << i
	default:
		return fmt.Errorf("there is no invariant %.40q", name)
	}
	return nil
}

// subject is a frame under examination.
type subject struct {
	*frame.Snapshot
	before *State
	sent   []msg.Message
	scene  *physics.Scene
}

// Run checks a frame and the messages that it sent. An invariant that stays broken
// is reported once, in the frame that broke it.
func (s *State) Run(now *frame.Snapshot, sent []msg.Message, scene *physics.Scene) (violations []frame.Violation) {
	f := subject{now, s, sent, scene}
	s.follow(&f)
	for i := range invariants {
		if sentence, bit := invariants[i].broken(&f), uint32(1)<<i; sentence == "" {
			s.Failing &^= bit
		} else if s.Failing&bit == 0 {
			s.Failing |= bit
			watched := invariants[i].OptIn && s.Asked&bit == 0
			violations = append(violations, frame.Violation{Check: invariants[i].Name, Frame: now.Frame, Sentence: sentence, Watched: watched})
		}
	}
	s.Player, s.Held = now.Player.Body.Position, now.Teleport.InTransit
	return violations
}

// flapFrames is how long a viewer cell must last not to count toward a flap.
const flapFrames = 15

// follow keeps the counts that span frames.
func (s *State) follow(f *subject) {
	if f.Teleport.Count != s.Transit {
		s.Transit, s.LoginCompletes = f.Teleport.Count, 0
		for _, earlier := range f.Teleport.Earlier {
			if earlier.Marks[frame.StageLoginComplete].Frame == f.Frame {
				s.LoginCompletes-- // one of this frame's is that transit's
			}
		}
	}
	for _, m := range f.sent {
		if _, ok := m.(*msg.LoginComplete); ok {
			s.LoginCompletes++
		}
	}
	if f.Player.Body.Position != s.Player || f.Viewer.Steered || f.Teleport.InTransit || f.Frame-s.FlippedAt > flapFrames {
		s.Flips = 0
	}
	if cell := f.Viewer.Cell; cell != s.Viewer[0] {
		if cell != s.Viewer[1] {
			s.Flips = 0
		}
		s.Viewer, s.Flips, s.FlippedAt = [2]world.CellID{cell, s.Viewer[0]}, s.Flips+1, f.Frame
	}
}

// moved reports whether there is a body in play that is somewhere new, which is when it is worth examining.
func (f *subject) moved() bool {
	return !f.Player.Still && f.scene.Loaded(f.Player.Cell) && (f.Player.Body.Position != f.before.Player || f.before.Held)
}

func inItsCell(f *subject) string {
	if !f.moved() || f.scene.Holds(&f.Player.Body) {
		return ""
	}
	return fmt.Sprintf("The body at %v claims cell %v, which does not hold it.", f.Player.Pos, f.Player.Cell)
}

func aboveItsFloor(f *subject) string {
	const slack = 0.1 // metres
	if !f.moved() {
		return ""
	}
	body := &f.Player.Body
	feet := world.Sphere{Center: body.Center(), Radius: body.Shape.Spheres[0].Radius / 2}
	if f.scene.InWall(f.Player.Cell, feet) {
		return fmt.Sprintf("The body at %v is sunk into a wall or floor of cell %v.", f.Player.Pos, f.Player.Cell)
	}
	if f.Player.Indoors {
		return ""
	}
	if height, water, ok := f.scene.Ground(f.Player.Cell.Landblock(), feet.Center); ok && feet.Center.Z < height-water-slack {
		return fmt.Sprintf("The body at %v is under the terrain, which is at height %.2f there.", f.Player.Pos, height)
	}
	return ""
}

// reported is the position in a movement message.
func reported(m msg.Message) (world.Position, bool) {
	switch m := m.(type) {
	case *msg.AutonomousPosition:
		return m.Position, true
	case *msg.MoveToState:
		return m.Position, true
	case *msg.Jump:
		return m.Position, true
	}
	return world.Position{}, false
}

func outboundAgrees(f *subject) string {
	for _, m := range f.sent {
		if at, ok := reported(m); ok && f.scene.Loaded(at.Cell) {
			body := f.Player.Body
			if body.Position = at; !f.scene.Holds(&body) {
				return fmt.Sprintf("The server was sent %v, but that cell does not hold that point.", at)
			}
		}
	}
	return ""
}

func stillInTransit(f *subject) string {
	if !f.Teleport.InTransit {
		return ""
	}
	if slices.ContainsFunc(f.sent, func(m msg.Message) bool { _, ok := reported(m); return ok }) {
		return "Movement was sent to the server during a transit."
	}
	marks := &f.Teleport.Current.Marks
	put := marks[frame.StageMessage].Frame == f.Frame || marks[frame.StagePlaced].Frame == f.Frame
	if at := f.Player.Body.Position; f.before.Held && !put && at.Cell != 0 && at != f.before.Player {
		return fmt.Sprintf("The body moved from %v to %v during a transit.", f.before.Player, at)
	}
	return ""
}

func floodBounded(f *subject) string {
	if f.View.Flood == nil {
		return ""
	}
	flood := f.View.Flood
	root := f.View.Blocks.Room(flood.Root)
	for i := range flood.Inside.Rooms {
		switch cell := flood.Inside.Rooms[i].Cell; {
		case cell.Landblock() != flood.Root.Landblock():
			return fmt.Sprintf("The flood from %v reached %v, in another landblock.", flood.Root, cell)
		case cell != flood.Root && (root == nil || !f.listed(root, cell)):
			return fmt.Sprintf("The flood from %v reached %v, which is not on its visible list.", flood.Root, cell)
		}
	}
	return ""
}

// listed reports whether a cell is on a room's visible list, or on that of a neighbour in whose doorway the eye stands.
func (f *subject) listed(room *land.Room, cell world.CellID) bool {
	const inDoorway = 0.05 // metres from its plane
	eye := f.View.Camera.In(room.ID.Landblock())
	return slices.Contains(room.Visible, cell) || slices.ContainsFunc(room.Portals, func(p land.Portal) bool {
		next, away := f.View.Blocks.Room(p.To), p.Plane.Distance(eye)
		return next != nil && max(away, -away) <= inDoorway && slices.Contains(next.Visible, cell)
	})
}

func noFlap(f *subject) string {
	const mostFlips = 4
	if s := f.before; s.Flips > mostFlips {
		return fmt.Sprintf("The viewer cell went back and forth between %v and %v %d times while the player stood still.", s.Viewer[0], s.Viewer[1], s.Flips)
	}
	return ""
}

func appliedAtOnce(f *subject) string {
	if t := &f.Teleport; t.OutboxFrames > 1 {
		return fmt.Sprintf("Landblock %v waited %d frames in the outbox after it was built.", t.Destination.Landblock(), t.OutboxFrames)
	}
	return ""
}

func oneLoginComplete(f *subject) string {
	n := f.before.LoginCompletes
	if n > 1 || n == 0 && f.Teleport.Current.Marks[frame.StageControl].Reached() {
		return fmt.Sprintf("Transit %d sent LoginComplete %d times.", f.Teleport.Count, n)
	}
	return ""
}
