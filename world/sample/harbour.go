package sample

import (
	"portalscope/world/sample/internal/house"
	"portalscope/world/sample/internal/landscape"
	"portalscope/world/sample/internal/material"
	"portalscope/world/spawn"
)

var harbourIsland = landscape.Island{
	Town: 0xDA55, Level: 24, From: corner{X: 1, Y: 1}, To: corner{X: 6, Y: 5},
	Radius: 4.2, Peaks: 260, Seed: 2,
	Lake:  landscape.Lake{X: 84, Y: -150, Radius: 150, Level: 22},
	Roads: [][]corner{road(3, 2, 4, 2), road(-4, 3, 10, 3, 14, 7), road(4, 3, 4, 12)},
}

// harbour is a small town far from the first, around a square that looks out over a lagoon.
func (b *builder) harbour() {
	s, d, p := b.street(harbourIsland), b.designs, b.props
	s.place(harbourName, s.at(84, 50, north))
	s.portalOnDais(hubName, 92, 56, 235)
	s.portalOnDais(townName, 76, 56, 125)

	inn := s.build(d.tavern, 84, 81, south, smoking)
	s.build(d.stoneCottage, 66, 60, east, shut|smoking)
	s.build(d.terrace, 102, 60, west, shut)
	s.build(d.whiteGable, 63, 81, south, shut)
	s.build(d.stoneCottage, 106, 80, south, shut)
	s.build(d.cottage, 40, 80, south, 0)
	s.build(d.cottage, 130, 63, north, shut|smoking)

	s.object("Lifestone", spawn.Lifestone, b.lifestone, s.at(92, 68, 0))
	s.put(p.Obelisk, spot{84, 63, 0})
	s.put(p.Lamp, spot{73, 47, 0}, spot{95, 47, 0}, spot{73, 70, 0}, spot{90, 75.5, 0})
	s.put(p.Pine, spot{58, 46, 0}, spot{112, 47, 60}, spot{52, 64, 10}, spot{118, 84, 30}, spot{74, 92, 80})
	s.plant(p.Birch, spot{67, 44, 0}, spot{102, 43, 100})
	s.put(p.Barrel, spot{85, 76, 0}, spot{86, 76.1, 40}, spot{97, 65.8, 0})
	s.put(p.Crate, spot{74, 66.5, 15}, spot{87.3, 76, 0})
	s.put(p.Bench, spot{80, 46, south}, spot{88, 46, south})
	s.put(p.FlowerBed, spot{81.5, 63, north}, spot{86.5, 63, north})
	s.stall(material.Blue, 76.5, 67.5, 130, "Chandler", "Rope, tar and candles.")
	s.person("Ferryman", "Nobody rows to Alderbrook any more. It is all portals now.", s.at(80, 47.5, south))
	s.person("Landlady", "You have come a long way in no time at all.", inn.in(house.Side))
	s.vendor("Sutler", "Salt-stained, but sound.", s.at(88.5, 52.5, 240), outfitting...)
	s.person("Lamplighter", "Four lamps. It is not a demanding post.", s.at(74, 73, east), s.at(118, 73, 0))
}
