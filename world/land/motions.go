package land

import "portalscope/world/dat"

// Motions is a motion table, indexed, with every animation that it names. Its
// look-ups are exact: what to fall back on is for whoever plays it to decide.
type Motions struct {
	ID     dat.ID
	Table  *dat.MotionTable
	Faults []Fault // animations that are missing or unreadable

	defaults   map[uint32]uint32
	cycles     map[uint32]*dat.Motion
	modifiers  map[uint32]*dat.Motion
	links      map[link]*dat.Motion
	animations map[dat.ID]*dat.Animation
}

type link struct{ from, to uint32 }

// Default is the command that a style rests in.
func (m *Motions) Default(style uint32) (command uint32, ok bool) {
	command, ok = m.defaults[style]
	return command, ok
}

// Cycle is the loop of a command in a style, or nil.
func (m *Motions) Cycle(style, command uint32) *dat.Motion {
	return m.cycles[dat.MotionKey(style, command)]
}

// Modifier is what a command adds to the running cycle, or nil. Those of every style are under style 0.
func (m *Motions) Modifier(style, command uint32) *dat.Motion {
	return m.modifiers[dat.MotionKey(style, command)]
}

// Link is the transition between two commands of a style, or nil. Those from any command are under from 0.
func (m *Motions) Link(style, from, to uint32) *dat.Motion {
	return m.links[link{dat.MotionKey(style, from), to}]
}

// Animation returns an animation that the table names, or nil if it is among the Faults.
func (m *Motions) Animation(id dat.ID) *dat.Animation { return m.animations[id] }

// Motions returns a motion table. It fails only if that record itself is missing or unreadable.
func (l *Library) Motions(id dat.ID) (*Motions, error) {
	return cached(l.cache, key{kindMotionTable, id}, (*Motions).size, func() (*Motions, error) {
		table, err := l.source.MotionTable(id)
		if err != nil {
			return nil, err
		}
		return l.indexMotions(table), nil
	})
}

func (l *Library) indexMotions(table *dat.MotionTable) *Motions {
	m := &Motions{
		ID: table.ID, Table: table, defaults: map[uint32]uint32{}, cycles: map[uint32]*dat.Motion{},
		modifiers: map[uint32]*dat.Motion{}, links: map[link]*dat.Motion{}, animations: map[dat.ID]*dat.Animation{},
	}
	var faults faultList
	load := func(motion *dat.Motion) *dat.Motion {
		for _, clip := range motion.Clips {
			if _, known := m.animations[clip.Animation]; !known && clip.Animation != 0 {
				animation, err := l.Animation(clip.Animation)
				faults.ok(kindAnimation, clip.Animation, err)
				m.animations[clip.Animation] = animation
			}
		}
		return motion
	}
	for _, d := range table.StyleDefaults {
		m.defaults[d.Style] = d.Command
	}
	for i, motion := range table.Cycles {
		m.cycles[motion.Key] = load(&table.Cycles[i])
	}
	for i, motion := range table.Modifiers {
		m.modifiers[motion.Key] = load(&table.Modifiers[i])
	}
	for _, group := range table.Links {
		for i, motion := range group.To {
			m.links[link{group.From, motion.Key}] = load(&group.To[i])
		}
	}
	m.Faults = faults.list
	return m
}
