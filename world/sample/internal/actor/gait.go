package actor

import (
	"portalscope/world/dat"
	"portalscope/world/sample/internal/paint"
	"portalscope/world/sample/internal/sound"
)

// side is the first bone of a leg and of an arm, and which way is outward for them.
type side struct {
	leg, arm int
	outward  float64 // the sign of a roll away from the body
	phase    float64 // of a stride
}

var sides = [2]side{{leftThigh, leftArm, 1, 0}, {rightThigh, rightArm, -1, 0.5}}

// limbs sets the pitch of each joint down one leg and one arm.
func (p pose) limbs(s side, hip, knee, ankle, shoulder, elbow float64) {
	p.joints[s.leg].pitch, p.joints[s.leg+1].pitch, p.joints[s.leg+2].pitch = hip, -knee, ankle
	p.joints[s.arm].pitch, p.joints[s.arm+1].pitch = shoulder, elbow
}

func standing(t float64) pose {
	p := pose{joints: make([]joint, humanBones)}
	breath := wave(t)
	for _, s := range sides {
		p.limbs(s, 3, 6, 3, -3+breath, 14+2*breath)
		p.joints[s.leg].roll, p.joints[s.leg].yaw, p.joints[s.leg+2].roll = 3*s.outward, 7*s.outward, -3*s.outward
		p.joints[s.arm].roll = (8 + breath) * s.outward
	}
	p.joints[chest].pitch, p.joints[head].pitch = breath, -breath
	return p
}

func idling(t float64) pose {
	p := standing(2 * t)
	p.joints[head].yaw = 12 * wave(t) * wave(t) * wave(t)
	return p
}

// stride is one left and one right step. Effort runs from 0 for a walk to 1 for a run.
func stride(effort float64) movement {
	return func(t float64) pose {
		p := standing(0)
		for _, s := range sides {
			reach, recovery := wave(t+s.phase), max(0, wave(t+s.phase+0.33))
			hip := 9 + float64(8*effort) + float64((29+float64(13*effort))*reach)
			knee := 9 + float64(12*effort) + float64((52+float64(38*effort))*recovery*recovery)
			p.limbs(s, hip, knee, (knee-hip)*0.45*(1-recovery), -(24+float64(18*effort))*reach, 24+float64(56*effort)-float64(12*reach))
			p.joints[s.leg].roll, p.joints[s.leg].yaw, p.joints[s.leg+2].roll = 0, 0, 0
			p.joints[s.leg+3].pitch = 20 * max(0, -reach)
		}
		twist := float64((5 + float64(3*effort)) * wave(t))
		p.joints[pelvis] = joint{pitch: -2 - float64(4*effort), yaw: -twist}
		p.joints[chest] = joint{pitch: -2 - float64(6*effort), yaw: 2 * twist}
		p.joints[head] = joint{pitch: 3 + float64(7*effort), yaw: -twist}
		p.lift = (0.02 + float64(0.13*effort)) * wave(t) * wave(t)
		return p
	}
}

var footfalls = []cue{{0.25, sound.Footstep}, {0.75, sound.Footstep}}

// shuffle lifts each foot in turn, spreading the legs by up to spread degrees.
func shuffle(spread float64) movement {
	return func(t float64) pose {
		p := standing(0)
		apart := spread * (1 - wave(t+0.25)) / 2
		for _, s := range sides {
			raised := max(0, -wave(t+s.phase))
			p.limbs(s, 3+float64(20*raised), 6+float64(38*raised), 3+float64(8*raised), -3, 20)
			p.joints[s.leg].roll += float64(apart * s.outward)
			p.joints[s.leg+2].roll -= float64(apart * s.outward)
			p.joints[s.arm].roll += float64(apart * s.outward / 2)
		}
		return p
	}
}

func airborne(t float64) pose {
	p := standing(0)
	for _, s := range sides {
		p.limbs(s, 28+float64(16*s.outward), 52+float64(4*wave(t)), -12, 14, 38)
		p.joints[s.arm].roll = (42 + float64(5*wave(t+s.phase))) * s.outward
	}
	p.joints[chest].pitch, p.lift = -8, 0.14
	return p
}

func bent(hip, knee, lean float64) pose {
	p := standing(0)
	for _, s := range sides {
		p.limbs(s, hip, knee, min(knee-hip, 45), lean*0.8, 45)
	}
	p.joints[chest].pitch, p.joints[head].pitch = -lean, lean*0.7
	return p
}

func seated() pose {
	p := bent(0, 0, 6)
	for _, s := range sides {
		p.limbs(s, 128, 80, -40, 42, 30)
	}
	return p
}

func lying() pose {
	p := standing(0)
	p.joints[pelvis].pitch, p.lift = 88, 0.06
	return p
}

// gesture leaves the standing pose for another and comes back.
func gesture(change func(p pose, t float64)) movement {
	return func(t float64) pose {
		p := standing(0)
		change(p, t)
		return standing(0).toward(p, paint.Ramp(0, 0.22, min(t, 1-t)))
	}
}

func waving(p pose, t float64) {
	p.joints[rightArm] = joint{pitch: 15, roll: -115}
	p.joints[rightArm+1] = joint{roll: -45 + float64(24*wave(3.5*t))}
	p.joints[head].roll = -5
}

func bowing(p pose, _ float64) {
	p.joints[chest].pitch, p.joints[head].pitch = -48, -12
	p.joints[rightArm], p.joints[rightArm+1] = joint{pitch: 25, yaw: 65}, joint{pitch: 95}
	p.joints[leftArm].pitch = -25
}

func cheering(p pose, t float64) {
	for _, s := range sides {
		p.joints[s.arm] = joint{pitch: 150 + float64(15*wave(3*t)), roll: -20 * s.outward}
		p.joints[s.arm+1] = joint{pitch: 25 - float64(20*wave(3*t))}
	}
	p.joints[head].pitch = 15
}

func invoking(p pose, t float64) {
	for _, s := range sides {
		p.joints[s.arm] = joint{pitch: 18, roll: (75 + float64(70*t)) * s.outward}
	}
	p.joints[chest].pitch, p.joints[head].pitch = 7, 20
}

func humanMotions(r rig, id dat.ID) *dat.MotionTable {
	const linkFrames, postureFrames = 4, 12
	t := newTable(id, ready)
	t.steerable()
	still, stand, air := vec{}, standing(0), airborne(0)
	t.cycle(ready, r.animate(180, still, idling))
	t.cycle(sidestepRight, r.animate(22, sidestepVelocity, shuffle(15), cue{0, sound.Footstep}, cue{0.5, sound.Footstep}))
	t.cycle(turnRight, r.animate(24, still, shuffle(0)))
	t.cycle(falling, r.animate(24, still, airborne))
	leap := r.blend(linkFrames, still, stand, air)
	t.link(ready, falling, leap)
	t.link(falling, ready, backward(leap))

	// A run is played up to four and a half times faster, so its stride is a slow one.
	gaits := []struct {
		command, other uint32
		frames         int
		velocity       vec
		effort         float64
	}{{walkForward, runForward, 24, walkVelocity, 0}, {runForward, walkForward, 34, runVelocity, 1}}
	for _, g := range gaits {
		first := stride(g.effort)(0)
		t.cycle(g.command, r.animate(g.frames, g.velocity, stride(g.effort), footfalls...))
		t.link(ready, g.command, r.blend(linkFrames, g.velocity, stand, first))
		t.link(falling, g.command, r.blend(linkFrames, g.velocity, air, first))
		t.link(g.other, g.command, r.blend(linkFrames, g.velocity, stride(1-g.effort)(0), first))
		t.link(g.command, ready, r.blend(linkFrames, still, first, stand))
		t.link(g.command, falling, r.blend(linkFrames, still, first, air))
	}

	postures := []struct {
		command uint32
		pose    pose
	}{{jumpCharging, bent(42, 72, 22)}, {crouch, bent(88, 132, 28)}, {sitting, seated()}, {sleeping, lying()}}
	for _, p := range postures {
		t.held(r, p.command, postureFrames, stand, p.pose)
	}

	t.link(ready, jumpUp, leap, backward(leap))
	t.link(ready, waveHand, r.animate(54, still, gesture(waving)))
	t.link(ready, bowDeep, r.animate(54, still, gesture(bowing)))
	t.link(ready, cheer, r.animate(45, still, gesture(cheering)))
	t.link(ready, nod, r.animate(30, still, gesture(func(p pose, t float64) { p.joints[head].pitch = -12 + float64(14*wave(2*t)) })))
	recall := r.animate(60, still, gesture(invoking))
	for _, command := range []uint32{houseRecall, lifestoneRecall, marketplaceRecall, hometownRecall, arenaRecall} {
		t.link(ready, command, recall)
	}
	chores(r, t)
	stances(r, t)
	return t.MotionTable
}
