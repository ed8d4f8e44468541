package sample

import (
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/kit/slice"
	"portalscope/world/sample/internal/actor"
	"portalscope/world/sample/internal/dungeon"
	"portalscope/world/sample/internal/geom"
	"portalscope/world/sample/internal/goods"
	"portalscope/world/sample/internal/landscape"
	"portalscope/world/sample/internal/material"
	"portalscope/world/sample/internal/prop"
	"portalscope/world/sample/internal/sound"
	"portalscope/world/sample/internal/store"
	"portalscope/world/spawn"
)

// The places that portals and recalls lead to.
const (
	townName    = "Alderbrook"
	harbourName = "Saltmere"
	hallName    = "Meeting Hall"
	hubName     = "Portal Hub"
	marketName  = "Marketplace"
	mazeName    = "Long Deep"
)

// builder holds what the parts of the world share while it is being made.
type builder struct {
	store    *store.Store
	m        *material.Set
	props    *prop.Set
	people   *actor.People
	wardrobe *actor.Wardrobe
	designs  designs
	dungeons *dungeon.Builder

	violet, green, amber   spawn.Model // portals to dungeons, to the hub and to towns
	door, lifestone, sheep spawn.Model
	impModel, trollModel   spawn.Model

	region  *dat.Region
	content spawn.Content
	leadsTo map[int]string // the place to which each portal leads, by its index among the objects
	folk    int            // how many people there are so far
}

func build(progress Progress) (*builder, error) {
	b := &builder{store: &store.Store{}, leadsTo: map[int]string{}}
	b.content.Recalls = map[spawn.Recall]world.Location{}
	s := b.store

	progress.report(0, "Painting textures")
	b.m = material.New(s)
	progress.report(0.2, "Making furniture and trees")
	b.props = prop.New(s, b.m)
	progress.report(0.3, "Animating figures")
	b.people = actor.NewPeople(s)
	b.violet, b.green, b.amber = actor.Portals(s)
	b.door, b.lifestone, b.sheep = actor.Door(s, b.m), actor.Lifestone(s, b.m), b.people.Sheep()
	b.impModel, b.trollModel = b.people.Monsters()
	b.content.Player = b.people.Dress(actor.Outfit{Pack: true})
	b.equip()
	portalSounds := sound.Interface(s)
	progress.report(0.4, "Raising the land")
	b.region = landscape.Region(s, b.props, "Alder Isles")
	homeIsland.Store(s)
	harbourIsland.Store(s)
	progress.report(0.65, "Building towns")
	b.designHouses()
	b.town()
	b.harbour()
	progress.report(0.75, "Digging dungeons")
	b.dungeons = dungeon.NewBuilder(s, b.m, b.props)
	for _, dig := range []func() error{b.meetingHall, b.hub, b.marketplace, b.maze} {
		if err := dig(); err != nil {
			return nil, err
		}
	}

	for index, name := range b.leadsTo {
		if destination, ok := b.content.Place(name); ok {
			b.content.Objects[index].Destination = &destination
		}
	}
	b.heritages()
	b.content.Props = prop.ForSandbox(s, b.m)
	b.deeds()
	b.camp()
	b.mapInterface(portalSounds)
	return b, b.playhouse()
}

// site is a landblock that is being filled.
type site struct {
	*builder
	locate func(geom.Frame) world.Location
}

// place names a spot, and makes it the target of recalls.
func (s site) place(name string, at geom.Frame, recalls ...spawn.Recall) {
	s.content.Places = append(s.content.Places, spawn.Place{Name: name, Location: s.locate(at)})
	for _, recall := range recalls {
		s.content.Recalls[recall] = s.locate(at)
	}
}

// object adds a server object. What it returns is good until the next is added.
func (s site) object(name string, kind spawn.Kind, model spawn.Model, at geom.Frame) *spawn.Object {
	s.content.Objects = append(s.content.Objects, spawn.Object{Name: name, Kind: kind, Model: model, Location: s.locate(at)})
	return &s.content.Objects[len(s.content.Objects)-1]
}

func (s site) portal(to string, at geom.Frame) {
	name, model := "Portal to the "+to, s.violet
	switch to {
	case townName, harbourName:
		name, model = "Portal to "+to, s.amber
	case hubName:
		model = s.green
	}
	s.leadsTo[len(s.content.Objects)] = to
	s.object(name, spawn.Portal, model, at)
}

// person adds someone in the next of many outfits, who walks a round of points if given any.
func (s site) person(name, greeting string, at geom.Frame, round ...geom.Frame) *spawn.Object {
	colourings := []struct{ skin, hair uint32 }{
		{0xE2AE88, 0xB8B4AC}, {0xB97F58, 0x2E241F}, {0x8A5A3C, 0x2A211D}, {0xF0C6A4, 0x9A4A22}, {0xD19A6E, 0x5A3A20}, {0xEBBB96, 0xCBA65A}, {0xA06C48, 0x3A2A22},
	}
	tunics := []uint32{0xA33B32, 0x4C7D45, 0xC79A3C, 0x6D4A86, 0x3B7F86, 0xB8683A, 0x8C8F96, 0x7A3050, 0xD8CBAA}
	n := s.folk
	s.folk++
	colouring := colourings[n%len(colourings)]
	o := s.object(name, spawn.NPC, s.people.Dress(actor.Outfit{
		Woman: n%2 == 1, Beard: n%4 == 0, Hat: n%6 == 2, Pack: len(round) > 0 && n%3 == 0,
		Skin: colouring.skin, Hair: colouring.hair, Tunic: tunics[n%len(tunics)], Trousers: []uint32{0x54493C, 0x3F4654, 0x7A6E58}[n%3],
	}), at)
	o.Greeting = greeting
	o.Patrol = slice.Map(round, func(point geom.Frame) world.Vec3 { return geom.Stored(point.Origin) })
	return o
}

// lay puts a number of small things in a row on a table, whose frame is at the middle of its top.
func (s site) lay(table geom.Frame, count int) {
	things := []string{goods.Mug, goods.Loaf, goods.Bottle, goods.Apple, goods.Book}
	for i := range count {
		n := len(s.content.Objects)
		at := geom.At(0.21*float64(2*i-count+1), float64(0.2*float64(i%2))-0.1, 0.005).Facing(float64(53 * n % 360))
		s.leave(some(1, things[n%len(things)]), table.Compose(at))
	}
}
