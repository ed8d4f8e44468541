package msg

import (
	"cmp"
	"slices"

	"portalscope/world"
	"portalscope/world/kit/slice"
)

// summary is a struct that shows more than its own fields.
type summary interface{ summary(w walker) []Field }

func sortedIDs[T any](list []T, id func(T) world.ObjectID) []world.ObjectID {
	ids := slice.Map(list, id)
	slices.Sort(ids)
	return ids
}

func (a *Appearance) summary(w walker) []Field {
	return []Field{w.value("subpalette_count", len(a.Subpalettes)), w.value("texture_count", len(a.Textures)), w.value("part_count", len(a.Parts))}
}

func (m *Motion) summary(w walker) []Field {
	return []Field{w.value("commands", slice.Map(m.Actions, func(a MotionAction) CommandIndex { return a.Command }))}
}

func (m *PlayerDescription) summary(w walker) []Field {
	type numberedSkill struct {
		ID uint32
		Skill
	}
	level, _ := m.Ints.Get(PropertyLevel)
	skills := slice.Map(m.Skills.Entries, func(e Entry[Skill]) numberedSkill { return numberedSkill{e.Key, e.Value} })
	slices.SortStableFunc(skills, func(a, b numberedSkill) int { return cmp.Compare(a.ID, b.ID) })
	return []Field{
		w.value("name", m.Name()),
		w.value("level", level),
		w.value("skills", skills),
		w.value("inventory", sortedIDs(m.Inventory, func(item Content) world.ObjectID { return item.GUID })),
		w.value("equipped", sortedIDs(m.Equipped, func(item Worn) world.ObjectID { return item.GUID })),
	}
}

func (m *PrivateUpdatePosition) summary(w walker) []Field {
	return []Field{w.value("position_type", m.Property), w.value("position", m.Value)}
}

func (m *PrivateUpdateAttribute2ndLevel) summary(w walker) []Field {
	return []Field{w.value("vital", m.Property), w.value("current", m.Value)}
}
