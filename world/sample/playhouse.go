package sample

import (
	"portalscope/world/sample/internal/actor"
	"portalscope/world/sample/internal/dungeon"
	"portalscope/world/sample/internal/geom"
	"portalscope/world/sample/internal/goods"
	"portalscope/world/sample/internal/material"
	"portalscope/world/sample/internal/prop"
	"portalscope/world/spawn"
)

// playhouse is a dark hall with one of each effect that the rest of the world lacks.
func (b *builder) playhouse() error {
	v, err := b.dig("Playhouse", dungeon.Plan{
		Block: 0x0330, Entry: square(1, 1), Walls: b.m.Ashlar, Floor: b.m.Flags, Banners: material.Red,
		Map: []string{"HHH", "HHH"},
	})
	if err != nil {
		return err
	}
	for _, r := range v.Rooms {
		r.Objects = nil
	}
	lit := func(at geom.Frame, rgb uint32) geom.Frame {
		v.put(prop.Spotlight(b.store, b.m, rgb), at.Compose(geom.At(0, 0, prop.SpotlightHeight)))
		return at
	}
	v.object("Conjurer", spawn.NPC, b.people.Conjurer(), lit(v.at(1, 0, 1.2, -5.5, 200), 0xFFE8B0)).Greeting = "Watch the hands. Everyone does."
	v.put(actor.Orrery(b.store, b.m), lit(v.at(1, 0, -3.4, -1, south), 0x70A8FF))
	v.object("Changing Stone", spawn.Scenery, actor.ChangingStone(b.store, b.m), v.at(1, 1, -2.8, 3, south))
	v.leave(some(1, goods.Loaf), v.at(1, 1, 2.4, 1.6, 0).Compose(geom.At(0, 0, 2)))

	wisp := v.object("Wisp", spawn.NPC, actor.Wisp(b.store), v.at(1, 0, -3.5, 2, east))
	wisp.Patrol = append(wisp.Patrol, geom.Stored(v.at(1, 0, 3.5, 2, 0).Origin), geom.Stored(v.at(1, 0, 0, -1.5, 0).Origin))

	hub, _ := b.content.Place(hubName)
	v.object("Portal to the "+hubName, spawn.Portal, actor.Whirl(b.store), v.at(1, 0, 3.5, -2.5, 200)).Destination = &hub
	return nil
}
