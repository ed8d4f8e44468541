package sample

import (
	"portalscope/world/sample/internal/geom"
	"portalscope/world/sample/internal/house"
	"portalscope/world/sample/internal/landscape"
	"portalscope/world/sample/internal/material"
	"portalscope/world/sample/internal/prop"
	"portalscope/world/spawn"
)

type corner = landscape.Corner

func road(xy ...int) []corner {
	var corners []corner
	for i := 0; i < len(xy); i += 2 {
		corners = append(corners, corner{X: xy[i], Y: xy[i+1]})
	}
	return corners
}

var homeIsland = landscape.Island{
	Town: 0xA9B4, Level: 94, From: corner{X: 1, Y: -1}, To: corner{X: 6, Y: 4},
	Radius: 10.6, Peaks: 330, Seed: 1,
	Lake: landscape.Lake{X: 345, Y: 60, Radius: 120, Level: 90},
	Roads: [][]corner{
		road(3, 1, 4, 1), // with the high street, paves the square
		road(8, 2, -4, 2, -8, 6, -16, 6, -22, 0, -36, 0),
		road(3, 2, 3, 9, 6, 12, 6, 20, 2, 24),
		road(6, 2, 6, -6, 2, -10, 2, -22, 10, -30, 10, -60),
	},
}

// town is seen first from the south, up a path that leads to the square. The square
// is the land cell from (72, 24) to (96, 48), and each house has a cell of its own.
func (b *builder) town() {
	s, d := b.street(homeIsland), b.designs
	s.place(townName, s.at(84, 7, north), spawn.RecallHometown)
	s.portalOnDais(hallName, 110, 10, 263)
	s.portalOnDais(hubName, 91.5, 27, 200)

	tavern := s.build(d.tavern, 66.5, 36, east, smoking)
	guildhall := s.build(d.guildhall, 86, 56.5, south, 0)
	twoDoors := s.build(d.stoneCottage, 102.5, 19.5, south, 0)
	cottage := s.build(d.cottage, 65, 16.5, east, smoking)
	s.build(d.whiteGable, 101.5, 36, west, shut|smoking)
	s.build(d.ochreGable, 63.5, 57, south, shut)
	s.build(d.terrace, 103, 57, south, shut|smoking)
	s.build(d.whiteGable, 40, 39, north, shut)
	s.build(d.cottage, 39, 56, south, shut)
	s.build(d.ochreGable, 128, 39, north, shut)
	s.build(d.stoneCottage, 129, 56, south, shut|smoking)
	s.build(d.terrace, 81, 82, west, shut)

	s.object("Lifestone", spawn.Lifestone, b.lifestone, s.at(75.5, 25.5, 0))
	s.place("Lifestone", s.at(73, 29.5, north), spawn.RecallLifestone)
	s.place("Town square", s.at(84, 30, north))
	s.place("Tavern", tavern.in(house.Main))
	s.place("Cellar", tavern.in(house.Cellar))
	s.place("Room with two doors", twoDoors.in(house.Main))
	s.place("Cottage", cottage.in(house.Main), spawn.RecallHouse)
	s.place("Guildhall", guildhall.in(house.Main), spawn.RecallMansion)
	s.place("Lake road", s.at(140, 48, east))

	s.gardens()
	s.square()
	s.pasture()
	s.person("Innkeeper", "Mind the cellar steps. They go down under the street.", tavern.frame.Compose(geom.At(1.5, 1.6, 0).Facing(200)))
	s.person("Lodger", "Best view of the square in town, this window.", tavern.in(house.Upper))
	s.person("Clerk", "Twelve houses and not one of them square with the rates.", guildhall.frame.Compose(geom.At(1.2, -1.2, 0).Facing(200)))
	s.person("Cellarer", "Dry as a bone down here, apart from the barrels.", tavern.in(house.Cellar).Compose(geom.At(-2, 1.4, 0).Facing(120)))
	s.person("Weaver", "In at the front and out at the back, that is how they all go.", twoDoors.in(house.Side))
	s.person("Guide", "Welcome to Alderbrook. The violet portal to the east leads to the Meeting Hall, and the green one to everywhere else.", s.at(81, 17.5, 150))
	s.green()
}

// gardens line the path from the start, and leave the way east to the hall's portal open.
func (s street) gardens() {
	p := s.props
	s.put(p.Path, spot{84, 16.4, north}, spot{84, 16.4 - prop.PathLength, north}, spot{84, 16.4 - 2*prop.PathLength, north})
	s.put(p.SteppingStones, spot{86.2, 7.25, 83.4}, spot{96.9, 8.5, 83.4})
	s.put(p.FlowerBed, spot{81.3, 11.6, north}, spot{86.7, 11.6, north}, spot{86.7, 16.6, north})
	s.put(p.Lamp, spot{81.6, 20.4, 0}, spot{86.4, 20.4, 0}, spot{108, 14.5, 0}, spot{109, 5.5, 0})
	s.put(p.Bench, spot{78.6, 19.6, south}, spot{90, 19.6, south})
	s.plant(p.Oak, spot{74, 3, 20}, spot{116, 19, 100}, spot{56, 27, 200}, spot{112, 31, 300}, spot{95, -6, 0}, spot{52, 66, 140})
	s.plant(p.Maple, spot{94, 16.8, 0}, spot{75.8, 63, 90})
	s.plant(p.Birch, spot{75.5, 18.5, 0}, spot{118, 5, 40})
	s.put(p.Pine, spot{62, 74, 0}, spot{104, 76, 40}, spot{111, 71, 90}, spot{95, 72, 10}, spot{28, 66, 0})
	s.put(p.Bush, spot{76.8, 19.8, 0}, spot{92.2, 19.4, 70}, spot{97, 15.4, 150}, spot{69.2, 21, 30}, spot{80, 51.6, 10}, spot{92.4, 51.7, 200})
	s.put(p.Flowers, spot{81.4, 8.4, 0}, spot{90.2, 14.2, 40}, spot{77.6, 12.4, 80}, spot{88.8, 10.2, 10})
	s.put(p.Bluebells, spot{79.2, 15, 0}, spot{86.6, 9.1, 40}, spot{91.4, 12.6, 80}, spot{79.8, 9.8, 10})
	s.put(p.Grass, spot{80.7, 8.8, 0}, spot{88.6, 16, 40}, spot{74.8, 13, 80}, spot{94.6, 13.6, 10})
	s.put(p.Signpost, spot{87.4, 22.4, 0})
}

func (s street) square() {
	p := s.props
	s.put(p.Well, spot{84, 37, 0})
	s.stall(material.Red, 77.5, 41, 125, "Fruiterer", "Apples! Picked this morning, by the lake.")
	s.stall(material.Blue, 90.5, 41.5, 230, "Baker", "The loaves are still warm.")
	s.stall(material.Green, 92.6, 34, 255, "Gardener", "Everything here grew within sight of the clock.")
	s.put(p.Lamp, spot{74, 45, 0}, spot{94.5, 45, 0}, spot{79.5, 51, 0}, spot{93.5, 51, 0}, spot{52, 44, 0}, spot{116, 44, 0})
	s.put(p.Barrel, spot{71.3, 39.6, 0}, spot{71.4, 40.6, 50}, spot{72.2, 40.1, 90}, spot{93.2, 40.4, 0}, spot{96.6, 32, 0})
	s.put(p.Crate, spot{75.4, 39.2, 20}, spot{94.2, 31.2, 70}, spot{88.9, 43.9, 40})
	s.put(p.Sacks, spot{78.8, 43.4, 0}, spot{94.6, 36.6, 30})
	s.put(p.Bench, spot{71.1, 36.5, east}, spot{87, 51.8, south})
	s.put(p.Cart, spot{76.5, 34.5, 160})
	for _, x := range []float64{80, 86, 92} {
		s.block.Place(p.Banner[material.Red], geom.At(x, 52.45, s.level+3.6).Facing(south))
	}
	for _, y := range []float64{32, 40} {
		s.block.Place(p.Bunting, geom.At(70.8, y, s.level+6.3).Facing(east))
	}
	s.block.Place(p.InnSign, geom.At(70.85, 29.2, s.level+4.1).Facing(east))

	s.person("Watchman", "All quiet. It always is.", s.at(60, 47, east), s.at(112, 47, 0))
	s.person("Pedlar", "Saltmere is twenty kilometres off, or two portals.", s.at(80.5, 33, north), s.at(80.5, 39.5, 0), s.at(87.5, 39.5, 0), s.at(87.5, 33, 0))
	s.person("Water carrier", "The well has never run dry.", s.at(85.6, 35.6, 310))
	s.person("Shopper", "Red ones or green ones, that is the question.", s.at(79.1, 40.2, 305))
	s.person("Pilgrim", "Touch the lifestone, and a recall will always bring you back to it.", s.at(77.6, 27.4, 225))
	s.person("Carter", "One more load, and then the inn.", s.at(75, 32.4, 60))
	s.person("Gossip", "They say the Long Deep runs a whole kilometre.", s.at(82.2, 47, 110))
	s.person("Neighbour", "They say a lot of things.", s.at(83.6, 46.4, 290))
	s.person("Angler", "The lake is down the road. The fish are elsewhere.", s.at(138, 52.5, 120))
	s.person("Woodcutter", "Follow the road north and you will come to the pines.", s.at(75.5, 72, 230))
	s.person("Messenger", "No time, no time.", s.at(72, 54, north), s.at(72, 92, 0))
}

// pasture is a fenced field south-west of the square, with a gap toward the path.
func (s street) pasture() {
	p := s.props
	for x := 36.0; x < 56; x += 4 {
		s.put(p.Fence, spot{x, 2, north}, spot{x, 18, north})
	}
	s.put(p.Fence, spot{34, 4, east}, spot{34, 8, east}, spot{34, 12, east}, spot{34, 16, east}, spot{54, 4, east}, spot{54, 16, east})
	s.put(p.Haystack, spot{37.5, 14.5, 0}, spot{58, 7, 60}, spot{30, 10, 20})
	for i, at := range []spot{{41, 6, 40}, {44, 13, 170}, {47, 8, 290}, {50, 14, 100}, {39, 10, 220}, {51, 5, 330}, {71, 9, 60}} {
		sheep := s.object("Sheep", spawn.Creature, s.sheep, s.at(at[0], at[1], at[2]))
		sheep.Scale = 1 - float32(0.3*float32(i%3/2))
	}
	s.person("Shepherd", "Six in the fold. There should be seven.", s.at(55.5, 12, west))
}
