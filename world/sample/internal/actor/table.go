package actor

import (
	"portalscope/world"
	"portalscope/world/dat"
)

// The game's stances and commands.
const (
	handCombat   = 0x8000003C
	nonCombat    = 0x8000003D
	swordCombat  = 0x8000003E
	bowCombat    = 0x8000003F
	shieldCombat = 0x80000040
	magicCombat  = 0x80000049

	ready         = 0x41000003
	walkForward   = 0x45000005
	runForward    = 0x44000007
	on            = 0x4000000B
	off           = 0x4000000C
	turnRight     = 0x6500000D
	sidestepRight = 0x6500000F
	crouch        = 0x41000012
	sitting       = 0x41000013
	sleeping      = 0x41000014
	falling       = 0x40000015
	jumpCharging  = 0x4000001D
	jump          = 0x2500003B
	jumpUp        = 0x1000004B
	bowDeep       = 0x1300007D
	waveHand      = 0x13000087
	cheer         = 0x1300004C
	nod           = 0x13000083

	dead           = 0x40000011
	reload         = 0x40000016
	pickUp         = 0x40000018
	eat            = 0x4000001A
	drink          = 0x4000001B
	aimLevel       = 0x4000001E
	magicBlast     = 0x4000002B
	magicSelfHeart = 0x4000002D
	flinch         = 0x10000051
	sanctuary      = 0x10000057
	slashHigh      = 0x1000005B // the middle and the low one follow it
	punchHigh      = 0x10000062 // likewise

	houseRecall       = 0x1000013A
	lifestoneRecall   = 0x10000153
	marketplaceRecall = 0x10000166
	hometownRecall    = 0x10000171
	arenaRecall       = 0x10000172
)

// The speeds at which the game expects each animation to move a body. Going
// backward, left or anticlockwise plays the same ones at a negative rate.
var (
	walkVelocity     = vec{0, 3.12, 0}
	runVelocity      = vec{0, 4, 0}
	sidestepVelocity = vec{1.25, 0, 0}
	turnOmega        = world.V(0, 0, -1.5)
)

// table is one stance of a motion table.
type table struct {
	*dat.MotionTable
	style uint32
}

func newTable(id dat.ID, restsIn uint32) table {
	return table{&dat.MotionTable{ID: id, DefaultStyle: nonCombat, StyleDefaults: []dat.StyleDefault{{Style: nonCombat, Command: restsIn}}}, nonCombat}
}

// stance adds another, which has all of this one's links between commands. It needs no cycles
// of its own, since a client falls back on the default stance's.
func (t table) stance(style uint32) table {
	const styleBit = 0x80000000
	other := table{t.MotionTable, style}
	t.StyleDefaults = append(t.StyleDefaults, dat.StyleDefault{Style: style, Command: ready})
	for _, links := range t.Links {
		for _, to := range links.To {
			if from := links.From & 0xFFFF; links.From == dat.MotionKey(t.style, from) && to.Key&styleBit == 0 {
				other.link(from, to.Key, to.Clips...)
			}
		}
	}
	return other
}

func (t table) cycle(command uint32, clip dat.Clip) {
	motion := dat.Motion{Key: dat.MotionKey(t.style, command), Clips: []dat.Clip{clip}}
	if command == turnRight {
		motion.Omega = turnOmega
	}
	t.Cycles = append(t.Cycles, motion)
}

func (t table) link(from, to uint32, clips ...dat.Clip) {
	key, motion := dat.MotionKey(t.style, from), dat.Motion{Key: to, Clips: clips}
	for i := range t.Links {
		if t.Links[i].From == key {
			t.Links[i].To = append(t.Links[i].To, motion)
			return
		}
	}
	t.Links = append(t.Links, dat.MotionLinks{From: key, To: []dat.Motion{motion}})
}

// steerable lets a body turn, sidestep and jump on top of what else it is doing.
func (t table) steerable() {
	t.Modifiers = []dat.Motion{
		{Key: dat.MotionKey(0, turnRight), Omega: turnOmega},
		{Key: dat.MotionKey(0, sidestepRight), Velocity: world.V(float32(sidestepVelocity[0]), 0, 0)},
		{Key: dat.MotionKey(0, jump)},
	}
}

func play(anim *dat.Animation) dat.Clip {
	return dat.Clip{Animation: anim.ID, High: -1, Rate: frameRate}
}

func backward(c dat.Clip) dat.Clip {
	c.Rate = -c.Rate
	return c
}

func hold(c dat.Clip, frame int32) dat.Clip {
	return dat.Clip{Animation: c.Animation, Low: frame, High: frame}
}
