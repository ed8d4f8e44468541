package motion

import (
	"cmp"

	"portalscope/world"
	"portalscope/world/dat"
)

const (
	actionBit      = 0x10000000 // in a whole command: played once, not held
	clearsModifier = 0x1        // in a cycle's bits: nothing combines with it
	loneRate       = 30         // frames a second of an animation that no table names
	maxRate        = 1000       // frames a second; anything faster is a damaged record
	minRate        = 0.001      // slower than this, a clip holds its pose
)

// Table is a motion table indexed for play. It is immutable. A nil Table has no
// animations, and moves bodies at the nominal speeds.
type Table struct {
	style      Command
	rests      map[Command]Command
	cycles     map[state]*entry
	modifiers  map[state]*entry
	links      map[transition]*entry
	actions    map[Command]bool
	animations map[dat.ID]*dat.Animation
	quick      [256]quickAnimation // by the low byte of the id; those that clash are only in the map
}

type state struct{ style, command Command }

type transition struct {
	from state
	to   Command
}

// entry is a dat.Motion whose clips are known to be playable.
type entry struct {
	clips           []dat.Clip
	velocity, omega world.Vec3
	alone           bool // allows no sidestep or turn on top
	travels, turns  bool // by its velocity or by root motion
}

// NewTable indexes a record. Clips whose animation is missing are left out.
func NewTable(record *dat.MotionTable, animation func(dat.ID) *dat.Animation) *Table {
	t := &Table{
		style:      Command(record.DefaultStyle),
		rests:      make(map[Command]Command, len(record.StyleDefaults)),
		cycles:     make(map[state]*entry, len(record.Cycles)),
		modifiers:  make(map[state]*entry, len(record.Modifiers)),
		links:      map[transition]*entry{},
		actions:    map[Command]bool{},
		animations: map[dat.ID]*dat.Animation{},
	}
	unpack := func(key uint32) state { return state{Command(key >> 16), Command(key)} }
	for _, d := range record.StyleDefaults {
		t.rests[Command(d.Style)] = Command(d.Command)
	}
	for _, m := range record.Cycles {
		e := t.newEntry(m, animation)
		t.measure(e)
		t.cycles[unpack(m.Key)] = e
	}
	for _, m := range record.Modifiers {
		t.modifiers[unpack(m.Key)] = t.newEntry(m, animation)
	}
	for _, group := range record.Links {
		for _, m := range group.To {
			t.links[transition{unpack(group.From), Command(m.Key)}] = t.newEntry(m, animation)
			if m.Key&actionBit != 0 {
				t.actions[Command(m.Key)] = true
			}
		}
	}
	return t
}

// Looping is a table that plays one animation for ever, as a model with a default one does.
func Looping(a *dat.Animation) *Table {
	return NewTable(&dat.MotionTable{
		DefaultStyle:  uint32(NonCombat),
		StyleDefaults: []dat.StyleDefault{{Style: uint32(NonCombat), Command: uint32(Ready)}},
		Cycles: []dat.Motion{{
			Key:   dat.MotionKey(uint32(NonCombat), uint32(Ready)),
			Clips: []dat.Clip{{Animation: a.ID, High: -1, Rate: loneRate}},
		}},
	}, func(dat.ID) *dat.Animation { return a })
}

func (t *Table) newEntry(m dat.Motion, animation func(dat.ID) *dat.Animation) *entry {
	e := &entry{alone: m.Bits&clearsModifier != 0}
	if m.Velocity.Finite() && m.Omega.Finite() {
		e.velocity, e.omega = m.Velocity, m.Omega
	}
	for _, c := range m.Clips {
		a := animation(c.Animation)
		if a == nil || len(a.Frames) == 0 || !(abs(c.Rate) <= maxRate) {
			continue
		}
		t.animations[c.Animation], t.quick[uint8(c.Animation)] = a, quickAnimation{c.Animation, a}
		last := int32(len(a.Frames) - 1)
		if c.High < 0 {
			c.High = last
		}
		c.Low = min(max(c.Low, 0), last)
		c.High = min(max(c.High, c.Low), last)
		e.clips = append(e.clips, c)
	}
	return e
}

func (t *Table) measure(e *entry) {
	e.travels, e.turns = e.velocity != world.Vec3{}, e.omega != world.Vec3{}
	for _, c := range e.clips {
		for _, f := range t.animations[c.Animation].RootMotion {
			e.travels = e.travels || f.Origin != world.Vec3{}
			e.turns = e.turns || abs(f.Rot.Z) > 1e-3
		}
	}
}

// Animations is all that the table plays, by id. Do not change it.
func (t *Table) Animations() map[dat.ID]*dat.Animation {
	if t == nil {
		return nil
	}
	return t.animations
}

// Hook finds a hook. It is nil for an id that was saved with other files.
func (t *Table) Hook(id HookID) *dat.Hook {
	anim := t.Animations()[id.Animation]
	if anim == nil || uint(id.Frame) >= uint(len(anim.Frames)) || uint(id.Index) >= uint(len(anim.Frames[id.Frame].Hooks)) {
		return nil
	}
	return &anim.Frames[id.Frame].Hooks[id.Index]
}

// IsAction reports whether the command is played once rather than held.
func (t *Table) IsAction(c Command) bool { return t != nil && t.actions[c] }

// Holds reports whether a body in that stance can stay in the command.
func (t *Table) Holds(style, c Command) bool { return t.cycle(style, c) != nil }

// TurnRate is how fast a turn at speed 1 goes, in radians a second.
func (t *Table) TurnRate(style Command) float32 {
	if e := t.cycle(style, TurnRight); e != nil && e.omega.Z != 0 {
		return abs(e.omega.Z)
	}
	return turnSpeed
}

func (t *Table) cycle(style, c Command) *entry {
	if t == nil {
		return nil
	}
	if e := t.cycles[state{style, c}]; e != nil {
		return e
	}
	return t.cycles[state{t.style, c}]
}

func (t *Table) rest(style Command) Held { return Held{t.rests[style], 1} }

// link returns what a stance plays on the way from one command to another, or nil.
// At a negative speed it is the way back, which will be played in reverse.
func (t *Table) link(style, from, to Command, speed float32) *entry {
	const anyCommand = 0
	between := func(start, goal Command) *entry { return t.links[transition{state{style, start}, goal}] }
	if speed >= 0 {
		return cmp.Or(between(from, to), between(anyCommand, to))
	}
	return cmp.Or(between(to, from), between(from, t.rests[style]))
}

func (t *Table) modifier(style, c Command) *entry {
	if t == nil {
		return nil
	}
	if e := t.modifiers[state{style, c}]; e != nil {
		return e
	}
	return t.modifiers[state{0, c}]
}

// appendClips adds the clips at a speed. It never writes into the array of list, which copies of an Animator share.
func (e *entry) appendClips(list []dat.Clip, speed float32) []dat.Clip {
	if e == nil || len(e.clips) == 0 {
		return list
	}
	out := append(make([]dat.Clip, 0, len(list)+len(e.clips)), list...)
	for _, c := range e.clips {
		c.Rate *= speed
		out = append(out, c)
	}
	return out
}

func abs(f float32) float32 { return max(f, -f) }

// quickAnimation spares a crowd the map, which each figure would ask three times a frame.
type quickAnimation struct {
	id        dat.ID
	animation *dat.Animation
}

func (t *Table) animation(id dat.ID) *dat.Animation {
	if q := &t.quick[uint8(id)]; q.id == id {
		return q.animation
	}
	return t.animations[id]
}
