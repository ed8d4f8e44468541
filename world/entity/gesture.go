package entity

import (
	"errors"

	"portalscope/net/msg"
	"portalscope/world/entity/internal/motion"
)

// Gesture plays a motion such as a wave, or holds one such as a bow until the player moves, and tells the server.
func (w *World) Gesture(c msg.Command) error {
	const held = 0x40000000
	p, me := &w.state.Player, w.me
	switch {
	case me == nil || p.Frozen || p.Settling || p.Following || me.Dead() || !me.Body.Grounded():
		return errors.New("a gesture cannot be made from this position")
	case me.Motion.Intent.Style != motion.NonCombat:
		return errors.New("a gesture cannot be made in combat")
	}
	w.takeControl()
	if c&held != 0 {
		w.endGoal(Interrupted)
		p.Posture, p.Autorun = motion.Command(c), false
		w.drive()
		return nil
	}
	r := &p.Reports
	p.Posture, r.Gesture, r.Gestures, r.MotionDue = 0, motion.Command(c), r.Gestures+1, true
	w.drive()
	me.Motion.Animator.Act(me.table, motion.Command(c), 1)
	return nil
}

// postureCommand is a posture's whole number, whose high byte says what class of motion it is.
func postureCommand(posture motion.Command) msg.Command {
	const stretch = 0xF9 // the one gesture that is held and has no key of its own
	switch {
	case posture <= motion.Sleep:
		return 0x41000000 | msg.Command(posture)
	case posture == stretch:
		return 0x42000000 | msg.Command(posture)
	}
	return 0x43000000 | msg.Command(posture)
}
