package entity

import (
	"time"

	"portalscope/world"
	"portalscope/world/entity/internal/motion"
)

func (c *controls) chargeJump(held, wasHeld bool, dt time.Duration) {
	p := c.player
	switch {
	case held && !wasHeld:
		if problem := c.whyNoJump(); problem != "" {
			c.emit(Event{Kind: JumpRefused, Problem: problem})
			return
		}
		p.Charging, p.Charge = true, dt
		p.LongJump = c.me.Body.Grounded() && atRest(c.wish())
	case held && p.Charging:
		p.Charge = min(p.Charge+dt, chargeTime)
	case p.Charging:
		c.leap(p.Power())
		// The jump itself tells the server that the charge is over.
		p.Charging, p.Charge, p.LongJump = false, 0, false
	}
}

func (c *controls) whyNoJump() string {
	p := c.player
	switch forward := c.me.Motion.Intent.Forward; {
	case !p.Sheet.CanJump():
		return "you are carrying too much to jump"
	case forward == motion.Dead || forward == motion.Fallen || p.Posture != 0:
		return "you cannot jump from this position"
	}
	return ""
}

// leap takes off, and reports whether it could.
func (c *controls) leap(power float32) bool {
	p, body := c.player, &c.me.Body
	problem := c.whyNoJump()
	if !body.Grounded() {
		problem = "you cannot jump while in the air"
	}
	if problem != "" {
		c.emit(Event{Kind: JumpRefused, Problem: problem})
		return false
	}
	velocity := c.wish().Intent(0, p.Sheet.RunRate()).Velocity()
	if top := motion.RunSpeed * p.Sheet.RunRate(); velocity.Len() > top {
		velocity = velocity.Unit().Scale(top)
	}
	velocity.Z = p.Sheet.JumpSpeed(power)
	c.bodies.launch(c.me, body.Position.Rot.Rotate(velocity), world.Vec3{})
	c.reporter.reportJump(power, velocity)
	return true
}
