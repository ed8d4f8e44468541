package entity

import (
	"errors"

	"portalscope/net/msg"
	"portalscope/world/entity/internal/motion"
)

var errNoGesture = errors.New("a gesture cannot be made from this position")

func (c *controls) gesture(command msg.Command) error {
	const held = 0x40000000
	p, me := c.player, c.me
	switch {
	case me == nil || p.Frozen || p.Settling || me.Dead() || !me.Body.Grounded():
		return errNoGesture
	case me.Motion.Intent.Style != motion.NonCombat:
		return errors.New("a gesture cannot be made in combat")
	}
	c.takeControl()
	if command&held != 0 {
		c.goals.endGoal(Interrupted)
		p.Posture, p.Autorun = motion.Command(command), false
		c.drive()
		return nil
	}
	p.Posture = 0
	c.reporter.gestured(motion.Command(command))
	c.drive()
	me.Motion.Animator.Act(me.table, motion.Command(command), 1)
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
