package sample

import (
	"slices"

	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/kit/slice"
	"portalscope/world/sample/internal/geom"
	"portalscope/world/sample/internal/goods"
	"portalscope/world/spawn"
)

// camp has the loot and the tools, on a level patch by the south road. It is out of sight of the towns.
func (b *builder) camp() {
	const block, level = world.LandblockID(0xA9B1), 124
	at := func(x, y, heading float64) geom.Frame { return geom.At(x, y, level).Facing(heading) }
	s := site{b, func(at geom.Frame) world.Location {
		l := world.Location{Position: world.Position{Frame: at.Stored()}, HasHeight: true}
		l.Cell, _ = block.OutdoorCellAt(l.Origin)
		return l
	}}
	wares := goods.Tools(b.store, b.m, b.content.Spells[len(b.content.Spells)-1].ID)
	wares = append(wares, b.components(b.content.Items[b.content.ItemIndex(goods.Satchel)].Model)...)
	b.content.Items = append(b.content.Items, wares...)
	materials := &dat.IDMapper{ID: dat.MaterialsID}
	for _, m := range goods.Materials {
		materials.Names = append(materials.Names, dat.EnumName{Key: m.Number, Name: m.Name})
	}
	b.store.Add(materials)

	s.place("Tinker's Camp", at(75, 26.5, east))
	s.vendor("Tinker", "Tools, curios, and all that a mage burns.", at(79, 27.5, west), slice.Map(wares, func(w spawn.ItemClass) string { return w.Name })...)
	s.object(goods.Gate, spawn.Door, b.door, at(79, 25, west))
}

// components makes an item of each ingredient of spells, and the record that tells clients their classes.
func (b *builder) components(pouch spawn.Model) (items []spawn.ItemClass) {
	const firstClass = 80_000
	i := slices.IndexFunc(b.store.Records, func(r dat.Record) bool { _, is := r.(*dat.ComponentTable); return is })
	classes := &dat.IDMapper{ID: dat.ComponentClassesID}
	for _, c := range b.store.Records[i].(*dat.ComponentTable).Components {
		model := spawn.Model{Setup: pouch.Setup, Scale: 0.4, Icon: c.Icon}
		items = append(items, spawn.ItemClass{Name: c.Name, Type: spawn.Component, Model: model, Class: firstClass + c.Key, Value: 1, Burden: 1, MaxStack: 100})
		classes.IDs = append(classes.IDs, dat.EnumID{Key: c.Key, ID: dat.ID(firstClass + c.Key)})
	}
	b.store.Add(classes)
	return items
}
