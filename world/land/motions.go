package land

import (
	"slices"

	"portalscope/world/dat"
	"portalscope/world/kit/slice"
)

// Motions is a motion table with every animation that it names, so that playing it reads no file.
type Motions struct {
	ID     dat.ID
	Table  *dat.MotionTable
	Faults []Fault // animations that are missing or unreadable

	animations map[dat.ID]*dat.Animation
}

// Animation returns an animation that the table names, or nil if it is among the Faults.
func (m *Motions) Animation(id dat.ID) *dat.Animation { return m.animations[id] }

// Cycle returns the loop of a command in a style, or nil. It searches the table.
func (m *Motions) Cycle(style, command uint32) *dat.Motion {
	key := dat.MotionKey(style, command)
	return slice.Pointer(m.Table.Cycles, func(c dat.Motion) bool { return c.Key == key })
}

// Motions returns a motion table. It fails only if that record itself is missing or unreadable.
func (l *Library) Motions(id dat.ID) (*Motions, error) {
	return cached(l.cache, key{kindMotionTable, id}, (*Motions).size, func() (*Motions, error) {
		table, err := l.source.MotionTable(id)
		if err != nil {
			return nil, err
		}
		m := &Motions{ID: id, Table: table, animations: map[dat.ID]*dat.Animation{}}
		var faults faultList
		for _, motion := range m.all() {
			for _, clip := range motion.Clips {
				if _, known := m.animations[clip.Animation]; !known && clip.Animation != 0 {
					m.animations[clip.Animation], err = l.Animation(clip.Animation)
					faults.ok(kindAnimation, clip.Animation, err)
				}
			}
		}
		m.Faults = faults.list
		return m, nil
	})
}

func (m *Motions) all() []dat.Motion {
	motions := slices.Concat(m.Table.Cycles, m.Table.Modifiers)
	for _, group := range m.Table.Links {
		motions = append(motions, group.To...)
	}
	return motions
}
