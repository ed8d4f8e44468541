package entity

import (
	"time"

	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/entity/internal/motion"
)

func (w *World) chargeJump(held, wasHeld bool, dt time.Duration) {
	p := &w.state.Player
	switch {
	case held && !wasHeld:
		if problem := w.whyNoJump(); problem != "" {
			w.emit(Event{Kind: JumpRefused, Problem: problem})
			return
		}
		wish := w.wish()
		p.Charging, p.Charge = true, dt
		p.LongJump = w.me.Body.Grounded() && wish == motion.Drive{Run: wish.Run}
	case held && p.Charging:
		p.Charge = min(p.Charge+dt, chargeTime)
	case p.Charging:
		w.leap(p.Power())
		// The jump itself tells the server that the charge is over.
		p.Charging, p.Charge, p.LongJump = false, 0, false
	}
}

func (w *World) whyNoJump() string {
	p := &w.state.Player
	switch forward := w.me.Motion.Intent.Forward; {
	case !p.Sheet.CanJump():
		return "you are carrying too much to jump"
	case forward == motion.Dead || forward == motion.Fallen || p.Posture != 0:
		return "you cannot jump from this position"
	}
	return ""
}

// leap takes off, and reports whether it could.
func (w *World) leap(power float32) bool {
	p, body := &w.state.Player, &w.me.Body
	problem := w.whyNoJump()
	if !body.Grounded() {
		problem = "you cannot jump while in the air"
	}
	if problem != "" {
		w.emit(Event{Kind: JumpRefused, Problem: problem})
		return false
	}
	velocity := w.wish().Intent(0, p.Sheet.RunRate()).Velocity()
	if top := motion.RunSpeed * p.Sheet.RunRate(); velocity.Len() > top {
		velocity = velocity.Unit().Scale(top)
	}
	velocity.Z = p.Sheet.JumpSpeed(power)
	w.launch(w.me, body.Position.Rot.Rotate(velocity), world.Vec3{})
	p.Reports.Motion.LongJump, p.Reports.Leapt = false, true
	w.out.Send = append(w.out.Send, &msg.Jump{Extent: power, Velocity: velocity, Report: w.report()})
	return true
}
