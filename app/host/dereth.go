package host

import (
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/spawn"
)

const holtburg = "0xA9B40019 [84 7.1 94]"

// derethPlaces are where the game's portals lead, as ACE's world database and ACViewer's list have them.
var derethPlaces = [][2]string{
	{"Holtburg", holtburg},
	{"Shoushi", "0xDA55001D [84.8 99 20]"},
	{"Yaraq", "0x7D64000D [31.9 104.6 11.9]"},
	{"Sanamar", "0x33D90015 [59.1 100.3 52]"},
	{"Arwic", "0xC6A90009 [46.8 4.2 42]"},
	{"Ayan Baqur", "0x1133001F [88.1 166.2 64.8]"},
	{"Cragstone", "0xBB9F0040 [169.4 168.3 54]"},
	{"Fort Tethana", "0x2681001D [77.7 108.1 240]"},
	{"Hebian-to", "0xE64E002F [138.3 161.9 20]"},
	{"Linvak Tukal", "0xA21E001A [83 38 560.4]"},
	{"Rithwic", "0xC98C0028 [113.7 190.3 22]"},
	{"Zaikhal", "0x80900013 [64.9 55.7 124]"},
	{"Town Network", "0x00070143 [70 -60 0]"},
	{"Marketplace", "0x016C01BC [49.2 -31.9 0]"},
	{"Training Academy", "0x860201AD [12.3 -28.5 0]"},
	{"Abandoned Mine", "0x01C9022D [72.9 -30.2 0]"},
	{"Ancient Caves", "0x00D10E92 [160 -150 -2.9]"},
	{"Arwic Mines", "0x01EF03DD [67.5 -69.8 0]"},
	{"Bellig Tower", "0x01D401B1 [61.8 -22.5 30]"},
	{"Black Death Catacombs", "0x5E450377 [40 -160 72]"},
}

// isDereth tells the game's own files, and worlds built on them, by their start: a room
// of the Training Academy, which has no way out without a server's portals.
func isDereth(set *dat.Set) bool {
	const academyRoom = 0x01AD
	areas, _ := set.StarterAreas()
	if len(areas) == 0 || len(areas[0].Locations) == 0 || uint16(areas[0].Locations[0].Cell) != academyRoom {
		return false
	}
	_, err := set.LandBlock(0xA9B4)
	return err == nil
}

// addDerethPlaces adds those that the files have, and that the content does not name itself.
func addDerethPlaces(c *spawn.Content, set *dat.Set) {
	for _, place := range derethPlaces {
		at, _ := world.ParseLocation(place[1])
		_, named := c.Place(place[0])
		if _, err := set.LandBlock(at.Cell.Landblock()); err == nil && !named {
			c.Places = append(c.Places, spawn.Place{Name: place[0], Location: at})
		}
	}
}
