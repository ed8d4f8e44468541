package entity

import (
	"fmt"
	"strings"

	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/entity/internal/motion"
)

// Activity is what an object has been told to do. Two can be compared with ==.
type Activity struct {
	Order  OrderKind
	Acted  bool
	Action msg.Seq        // the stamp of the newest, if it has Acted
	Target world.ObjectID // of the Order

	intent motion.Intent
}

// Activity is what the object is doing.
func (o *Object) Activity() Activity {
	m := &o.Motion
	return Activity{intent: m.Intent, Order: m.Order.Kind, Target: m.Order.Target, Acted: m.Acted, Action: m.LastAction}
}

var motionNames = map[motion.Command]string{
	0: "none", motion.Ready: "ready", motion.Walk: "walk", motion.WalkBackwards: "walk backwards", motion.Run: "run",
	motion.Fallen: "fallen", motion.Dead: "dead", motion.Crouch: "crouch", motion.Sit: "sit", motion.Sleep: "sleep",
	motion.Falling: "falling",
}

// String gives a stance or a motion that movement does not depend on by its number.
func (a Activity) String() string {
	in := a.intent
	held, named := motionNames[in.Forward]
	if !named {
		held = fmt.Sprintf("motion 0x%X", uint16(in.Forward))
	}
	if in.Speed != 1 && in.Forward != 0 {
		held += fmt.Sprintf(" x%.2f", in.Speed)
	}
	parts := []string{held}
	if in.Side != 0 {
		parts = append(parts, fmt.Sprintf("sidestep %.2f", in.Side))
	}
	if in.Turn != 0 {
		parts = append(parts, fmt.Sprintf("turn %.2f", in.Turn))
	}
	if in.Style != motion.NonCombat && in.Style != 0 {
		parts = append(parts, fmt.Sprintf("stance 0x%X", uint16(in.Style)))
	}
	if a.Order != NoOrder && a.Target != 0 {
		parts = append(parts, fmt.Sprintf("%v to %v", a.Order, a.Target))
	} else if a.Order != NoOrder {
		parts = append(parts, a.Order.String())
	}
	if a.Acted {
		parts = append(parts, fmt.Sprint("action ", a.Action))
	}
	return strings.Join(parts, ", ")
}
