package entity

import (
	"cmp"
	"fmt"
	"time"

	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/entity/internal/motion"
	"portalscope/world/entity/sheet"
	"portalscope/world/enum"
)

const (
	stickFor   = time.Second // a fighter keeps to its target this long after each blow
	stickGap   = 0.3         // metres between the two
	stickSpeed = 15          // m/s at most

	facingSlack = 0.01 // degrees
	onTheSpot   = 0.05 // metres in plan; nearer than this, a point has no direction
)

// Order is a move or a turn that the server has told an object to make.
type Order struct {
	Kind    OrderKind
	Target  world.ObjectID // zero for a fixed point or heading
	Point   world.Position // where the target was last seen
	Params  msg.MoveParams
	RunRate float32

	Start   world.Position
	Age     time.Duration
	Running bool
	Away    bool // it is too close, and leaves
}

// OrderKind is the stage that an Order is at.
type OrderKind uint8

// The stages of an order. A move turns, goes, and then may face and stick; a turn only faces.
const (
	NoOrder OrderKind = iota
	Turning
	Going
	Facing
	Sticking
)

func (k OrderKind) String() string {
	return enum.Name(k, "none", "turning", "going", "facing", "sticking")
}

// orders carries out the movements that the server sends.
type orders struct {
	*objects
	bodies *bodies
	sheet  *sheet.Sheet // the player's
}

// perform carries out a server's movement, which replaces the one before.
func (ord *orders) perform(a *actor, m *msg.Movement) {
	a.Motion.Intent.Style = cmp.Or(motion.Command(m.Stance), motion.NonCombat)
	a.halt()
	if m.Type == msg.Interpreted {
		ord.interpret(a, m)
	} else if a.inWorld() {
		ord.takeOrder(a, m)
	}
	a.show()
	if a != ord.me && !ord.bodies.awake(a) {
		a.Motion.Animator.SkipLinks()
	}
	ord.bodies.repose(a)
}

// halt ends whatever the object was doing, but for its stance.
func (a *actor) halt() {
	m := &a.Motion
	m.Intent, m.Order, m.Aim, a.lively = motion.Rest(m.Intent.Style), Order{}, 0, true
}

func (ord *orders) interpret(a *actor, m *msg.Movement) {
	in := &a.Motion.Intent
	in.Style = cmp.Or(motion.Command(m.Style), in.Style)
	in.Side = signed(m.Sidestep, motion.SidestepLeft, m.SidestepSpeed)
	in.Turn = signed(m.Turn, motion.TurnLeft, m.TurnSpeed)

	// Servers put actions and held motions in either place, so the table tells them apart.
	var actions []motion.Held
	take := func(c motion.Command, speed float32) {
		speed = motion.Limit(speed)
		if a.table.IsAction(c) {
			actions = append(actions, motion.Held{Command: c, Speed: speed})
		} else {
			in.Forward, in.Speed = c, cmp.Or(speed, 1)
		}
	}
	take(cmp.Or(motion.Command(m.Forward), motion.Ready), m.ForwardSpeed)
	for _, action := range m.Actions {
		c := motion.Command(action.Command)
		// Stamps have 15 bits; doubled, they wrap as other sequences do.
		if (action.Seq << 1).After(a.Motion.LastAction<<1) || !a.Motion.Acted {
			a.Motion.LastAction, a.Motion.Acted = action.Seq, true
			if a.table.IsAction(c) || a.table.Holds(in.Style, c) {
				take(c, action.Speed)
			}
		}
	}
	if in.Forward == motion.WalkBackwards {
		in.Forward, in.Speed = motion.Walk, in.Speed*motion.Drive{Forward: -1}.Intent(in.Style, 1).Speed
	}
	if m.Options&msg.StandingLongJump != 0 {
		*in = motion.Intent{Style: in.Style, Forward: motion.Ready, Speed: 1, Turn: in.Turn}
	}
	a.show()
	for _, action := range actions {
		a.Motion.Animator.Act(a.table, action.Command, action.Speed)
	}
	if m.Options&msg.StickToObject != 0 && a.inWorld() {
		a.Motion.Order = Order{Kind: Sticking, Target: m.Target}
		ord.steer(a)
	}
}

// signed is the speed of a sidestep or a turn, negative to the left.
func signed(command msg.CommandIndex, left motion.Command, speed float32) float32 {
	if command == 0 {
		return 0
	}
	if motion.Command(command) == left {
		speed = -speed
	}
	return motion.Limit(speed)
}

func (ord *orders) takeOrder(a *actor, m *msg.Movement) {
	o := Order{Kind: Facing, Params: m.Params, RunRate: motion.Limit(m.RunRate), Start: a.Body.Position}
	p := &o.Params
	p.Speed = motion.Limit(p.Speed)
	if p.Speed <= 0 {
		p.Speed = 1
	}
	if o.RunRate <= 0 {
		o.RunRate = 1
	}
	if a == ord.me {
		o.RunRate = ord.sheet.RunRate()
	}
	switch m.Type {
	case msg.MoveToObject, msg.MoveToPosition:
		o.Kind, o.Point = Turning, world.Position{Cell: m.Destination.Cell, Frame: world.At(m.Destination.Origin)}
		if m.Type == msg.MoveToObject {
			o.Target = m.Target
		}
		if !ord.believable(a, o.Point) {
			return
		}
	case msg.TurnToObject:
		o.Target, p.Heading = m.Target, 0
		if ord.target(a, &o) == nil {
			o.Target, p.Heading = 0, m.TargetHeading
		}
	}
	p.FailDistance, p.WalkRunThreshold = min(p.FailDistance, longestWalk), min(p.WalkRunThreshold, longestWalk)
	if !finite(abs(p.Heading) + abs(p.Distance) + abs(p.MinDistance) + abs(p.FailDistance) + abs(p.WalkRunThreshold)) {
		ord.refuse(a.ID, fmt.Sprintf("an order has a heading or a distance that is not a finite number: %+v", *p))
		return
	}
	if o.Kind == Turning {
		if a == ord.me {
			ord.allowForDrift(&o)
		}
		gap := ord.gap(a, &o)
		far := p.Flags&msg.CanWalk == 0 || gap-p.Distance > p.WalkRunThreshold
		o.Running = p.Flags&msg.CanCharge != 0 || p.Flags&msg.CanRun != 0 && far
		o.Away = p.Flags&(msg.MoveAway|msg.MoveTowards) == msg.MoveAway
	}
	a.Motion.Order = o
	ord.steer(a)
}

// allowForDrift takes the player nearer to another by as much as that one is out of place here.
// The order says where the server has them, and ACE waits in silence for a player who stops short.
func (ord *orders) allowForDrift(o *Order) {
	if t := ord.actor(o.Target); t != nil && t.inWorld() && t.Flags&msg.IsPlayer != 0 {
		drift := t.Body.Position.OffsetTo(o.Point).Len()
		o.Params.Distance = max(o.Params.Distance-drift, 0)
	}
}

// target returns what an order is aimed at, if that is here, and notes where it is now.
func (ord *orders) target(a *actor, o *Order) *actor {
	if o.Target == 0 {
		return nil
	}
	t := ord.actor(o.Target)
	if t == nil {
		return nil
	}
	t = ord.holder(t)
	if t == a || !t.inWorld() {
		return nil
	}
	o.Point = t.Body.Position
	return t
}

// gap is how far an object is from its order's target: between their edges, if the order says so.
func (ord *orders) gap(a *actor, o *Order) float32 {
	t := ord.target(a, o)
	to := a.Body.Position.OffsetTo(o.Point)
	if o.Params.Flags&msg.UseSpheres == 0 {
		return to.Len()
	}
	radius, height := a.cylinder()
	var targetRadius, targetHeight float32
	if t != nil {
		targetRadius, targetHeight = t.cylinder()
	}
	reach, rise := to.Len()-radius-targetRadius, max(to.Z-height, -to.Z-targetHeight)
	if reach > 0 && rise > 0 {
		return world.V(reach, rise, 0).Len()
	}
	return reach
}

// cylinder is the size by which servers judge reach. An unknown one is a point, which errs
// toward going too near.
func (a *actor) cylinder() (radius, height float32) {
	if a.model == nil || a.model.Setup == nil {
		return 0, 0
	}
	return a.model.Setup.Radius * a.Scale, a.model.Setup.Height * a.Scale
}

// steer decides what an object under orders does until the next tick.
func (ord *orders) steer(a *actor) {
	m, o := &a.Motion, &a.Motion.Order
	heading := a.Body.Position.Rot.Heading()
	if o.Kind == Turning || o.Kind == Going {
		if ord.steerMove(a, heading) {
			return
		}
		o.Kind = Facing
		if o.Params.Flags&msg.UseFinalHeading == 0 {
			o.finish()
		}
	}
	here := ord.target(a, o) != nil
	to := a.Body.Position.OffsetTo(o.Point).Flat()
	bearing := heading
	if here && to.Len() > onTheSpot {
		bearing = to.Heading()
	}
	if o.Kind == Facing {
		wanted := o.Params.Heading
		if o.Target != 0 {
			wanted += bearing
		}
		m.Aim = turnBetween(heading, wanted)
		m.Intent = motion.Drive{Turn: axis(m.Aim > facingSlack, m.Aim < -facingSlack)}.Intent(m.Intent.Style, 1)
		// A target that keeps moving is never faced exactly.
		if abs(m.Aim) > facingSlack && o.Age < giveUpAfter {
			return
		}
		m.Intent.Turn = 0
		o.finish()
	}
	m.Aim = turnBetween(heading, bearing)
	if o.Kind != Sticking || !here || o.Age >= stickFor {
		m.Order, m.Aim = Order{}, 0
	}
}

// finish moves on from the last stage that has an end of its own.
func (o *Order) finish() {
	o.Kind, o.Age = NoOrder, 0
	if o.Params.Flags&msg.Sticky != 0 && o.Target != 0 {
		o.Kind = Sticking
	}
}

// steerMove heads for the order's target, and reports whether there is further to go.
func (ord *orders) steerMove(a *actor, heading float32) bool {
	m, o := &a.Motion, &a.Motion.Order
	m.Intent = motion.Rest(m.Intent.Style)
	gap, to := ord.gap(a, o), a.Body.Position.OffsetTo(o.Point).Flat()
	arrived := gap <= o.Params.Distance || to.Len() <= onTheSpot
	if o.Away {
		arrived, to = gap >= o.Params.MinDistance, to.Neg()
	}
	if limit := o.Params.FailDistance; limit > 0 && o.Start.OffsetTo(a.Body.Position).Len() > limit {
		o.Params.Flags, arrived = 0, true
	}
	if arrived {
		return false
	}
	m.Aim = turnBetween(heading, to.Heading())
	switch off := abs(m.Aim); {
	case off < 5:
		o.Kind = Going
	case off > 60: // too sharp to take on the move: it would circle its target
		o.Kind = Turning
	}
	drive := motion.Drive{Turn: axis(m.Aim > 0, m.Aim < 0)}
	if o.Kind == Going {
		drive = motion.Drive{Forward: o.Params.Speed, Run: o.Running}
	}
	m.Intent = drive.Intent(m.Intent.Style, o.RunRate)
	return true
}

// restrain fits the coming stride to the order: it may not overshoot, and a fighter closes up.
func (ord *orders) restrain(a *actor) {
	m, o := &a.Motion, &a.Motion.Order
	switch {
	case o.Kind == Going && !o.Away:
		if left, stride := a.Body.Position.OffsetTo(o.Point).Flat().Len(), m.Stride.Len(); stride > left {
			m.Stride = m.Stride.Scale(left / stride)
		}
	case o.Kind == Sticking:
		t := ord.target(a, o)
		if t == nil || a.model == nil || t.model == nil {
			return
		}
		to := a.Body.Position.OffsetTo(o.Point).Flat()
		radius, _ := a.cylinder()
		targetRadius, _ := t.cylinder()
		most := stickSpeed * seconds(m.Tick)
		m.Stride = world.Vec3{}
		if off := to.Len() - radius - targetRadius - stickGap; abs(off) > onTheSpot {
			m.Stride = to.Unit().Scale(min(max(off, -most), most))
		}
	}
}
