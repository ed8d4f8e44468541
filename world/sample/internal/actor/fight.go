package actor

import (
	"portalscope/world/dat"
	"portalscope/world/pmath"
	"portalscope/world/sample/internal/paint"
	"portalscope/world/sample/internal/sound"
)

// through passes through poses at even intervals, and eases between them.
func through(poses ...pose) movement {
	return func(t float64) pose {
		t = float64(t * float64(len(poses)-1))
		i := min(pmath.Int(t), len(poses)-2)
		return poses[i].toward(poses[i+1], paint.Ramp(0, 1, t-float64(i)))
	}
}

// with is a changed copy.
func (p pose) with(change func(j []joint)) pose {
	p = p.toward(p, 0)
	change(p.joints)
	return p
}

// arm is a copy with one arm's joints set.
func (p pose) arm(first int, shoulder joint, elbow, wrist float64) pose {
	return p.with(func(j []joint) { j[first], j[first+1], j[first+2] = shoulder, joint{pitch: elbow}, joint{pitch: wrist} })
}

// twisted is a copy with the chest leant forward and turned left, and the head still facing ahead.
func (p pose) twisted(lean, yaw float64) pose {
	return p.with(func(j []joint) {
		j[chest], j[head] = joint{pitch: -lean, yaw: yaw}, joint{pitch: lean * 0.6, yaw: -yaw}
	})
}

// braced has the left foot forward and the knees bent.
func braced() pose {
	p := standing(0)
	p.limbs(sides[0], 30, 32, 2, 25, 85)
	p.limbs(sides[1], -6, 24, 28, 15, 75)
	for _, s := range sides {
		p.joints[s.leg].roll, p.joints[s.leg+2].roll = 9*s.outward, -9*s.outward
	}
	return p.twisted(8, -10)
}

// fallen is how the dead lie.
func fallen() pose {
	return lying().with(func(j []joint) {
		j[leftArm].roll, j[rightArm].roll, j[leftThigh].roll, j[rightThigh].roll, j[head].yaw = 55, -30, 14, -8, 35
	})
}

// chores adds what is done in any stance: stooping, eating, flinching and dying.
func chores(r rig, t table) {
	stand := standing(0)
	stoop := bent(70, 85, 55).arm(rightArm, joint{pitch: 70}, 10, 0)
	sip := stand.arm(rightArm, joint{pitch: 50, yaw: 30}, 120, 0).twisted(-5, 0)
	t.held(r, pickUp, 10, stand, stoop)
	t.held(r, eat, 10, stand, sip)
	t.held(r, drink, 10, stand, sip.with(func(j []joint) { j[head].pitch = 25 }))
	t.link(ready, flinch, r.animate(10, vec{}, through(stand, bent(12, 24, -16), stand)))
	t.link(ready, sanctuary, r.animate(30, vec{}, through(stand, bent(88, 132, 28), bent(88, 132, 40), stand)))
	t.dying(r, through(stand, bent(20, 40, -20), bent(75, 125, -5), fallen(), fallen()))
}

// held adds a posture that lasts until the next command, and the ways into and out of it.
func (t table) held(r rig, command uint32, frames int, from, to pose, cues ...cue) {
	down := r.blend(frames, vec{}, from, to, cues...)
	t.cycle(command, hold(down, int32(frames-1)))
	t.link(ready, command, down)
	t.link(command, ready, backward(down))
}

func (t table) dying(r rig, fall movement) {
	const frames = 28
	clip := r.animate(frames, vec{}, fall, cue{0.05, sound.Death})
	t.cycle(dead, hold(clip, frames-1))
	t.link(ready, dead, clip)
}

// stances adds the ways of fighting. Blows land a little under half way through, when the sandbox deals them.
func stances(r rig, peace table) {
	const drawFrames, blowFrames = 6, 21
	enter := func(style uint32, guard pose) table {
		t := peace.stance(style)
		t.cycle(ready, r.animate(48, vec{}, through(guard, guard.with(func(j []joint) { j[chest].pitch -= 3; j[rightArm].pitch += 4 }), guard)))
		draw := r.blend(drawFrames, vec{}, standing(0), guard)
		peace.link(ready, style, draw)
		t.link(ready, nonCombat, backward(draw))
		return t
	}
	blow := func(poses ...pose) dat.Clip {
		return r.animate(blowFrames, vec{}, through(poses...), cue{0.25, sound.Swoosh})
	}

	guard := braced()
	fists, sword := enter(handCombat, guard.arm(rightArm, joint{pitch: 20}, 110, 0)), enter(swordCombat, guard.arm(rightArm, joint{pitch: 15, roll: -12}, 65, -25))
	shield := enter(shieldCombat, guard.arm(rightArm, joint{pitch: 15, roll: -12}, 65, -25).arm(leftArm, joint{pitch: 35, yaw: -55}, 70, 0))
	for i, aim := range []float64{105, 80, 50} { // high, middle and low
		lean := (105 - aim) / 3
		punch := guard.arm(rightArm, joint{pitch: aim + lean, yaw: -25}, 5, 0).twisted(10+lean, 35)
		fists.link(ready, punchHigh+uint32(i), blow(guard, guard.arm(rightArm, joint{pitch: -35}, 120, 0).twisted(0, -30), punch, punch, guard))
		raised := guard.arm(rightArm, joint{pitch: aim + 50, roll: -25, yaw: -20}, 70, 0).twisted(-6, -35)
		cut := guard.arm(rightArm, joint{pitch: aim - 5 + lean}, 10, -70).twisted(12+lean, 20)
		slash := blow(guard, raised, cut, cut.arm(rightArm, joint{pitch: 30, yaw: 40}, 20, -70), guard)
		sword.link(ready, slashHigh+uint32(i), slash)
		shield.link(ready, slashHigh+uint32(i), slash)
	}

	archer := guard.arm(leftArm, joint{pitch: 40}, 35, 0).twisted(4, -20)
	drawn := guard.twisted(0, -55).arm(leftArm, joint{pitch: 90, yaw: 55}, 0, 0).arm(rightArm, joint{pitch: 10, roll: -90}, 150, -105)
	bow, quiver := enter(bowCombat, archer), archer.arm(rightArm, joint{pitch: 150, roll: -15}, 110, 0)
	bow.held(r, aimLevel, 8, archer, drawn, cue{0.2, sound.BowPull})
	bow.held(r, reload, drawFrames, archer, quiver)
	bow.link(aimLevel, reload, r.blend(drawFrames, vec{}, drawn, quiver))

	caster := guard.arm(rightArm, joint{pitch: 25, roll: -15}, 60, 0).arm(leftArm, joint{pitch: 20, roll: 25}, 60, 0).twisted(2, 0)
	magic := enter(magicCombat, caster)
	gathered := caster.arm(rightArm, joint{pitch: 150, roll: -20}, 40, -40).arm(leftArm, joint{pitch: 130, roll: 25}, 40, 0).twisted(-12, 0)
	for _, cast := range []struct {
		command uint32
		end     pose
	}{
		{magicBlast, caster.arm(rightArm, joint{pitch: 100}, 0, -70).arm(leftArm, joint{pitch: 85}, 20, 50).twisted(14, 10)},
		{magicSelfHeart, caster.arm(rightArm, joint{pitch: 25, yaw: 55}, 110, -50).arm(leftArm, joint{pitch: 25, yaw: -55}, 110, 0)},
	} {
		const castFrames = 28
		clip := r.animate(castFrames, vec{}, through(caster, gathered, gathered, cast.end))
		magic.cycle(cast.command, hold(clip, castFrames-1))
		magic.link(ready, cast.command, clip)
		magic.link(cast.command, ready, r.blend(drawFrames, vec{}, cast.end, caster))
	}
}
