package sample

import (
	"portalscope/world/dat"
	"portalscope/world/sample/internal/geom"
	"portalscope/world/sample/internal/house"
	"portalscope/world/sample/internal/landscape"
	"portalscope/world/sample/internal/material"
	"portalscope/world/sample/internal/room"
	"portalscope/world/spawn"
)

// street is a town's landblock, all of whose things stand on its level ground.
type street struct {
	site
	block *room.Block
	level float64
}

func (b *builder) street(island landscape.Island) street {
	block := room.NewBlock(b.store, island.Town)
	return street{site{b, block.Location}, block, island.Level}
}

// The headings.
const north, east, south, west = 0, 90, 180, 270

func (s street) at(x, y, heading float64) geom.Frame { return geom.At(x, y, s.level).Facing(heading) }

// spot is an X, a Y and a heading.
type spot = [3]float64

func (s street) put(model dat.ID, spots ...spot) {
	for _, p := range spots {
		s.block.Place(model, s.at(p[0], p[1], p[2]))
	}
}

// plant puts a tree at each spot, over a patch of shade.
func (s street) plant(tree dat.ID, spots ...spot) {
	for _, p := range spots {
		s.put(tree, p)
		s.put(s.props.Shade, spot{p[0] - 0.7, p[1] + 0.9, p[2]})
	}
}

// home is a house that has been built.
type home struct {
	*house.House
	frame geom.Frame
}

// in is a clear spot in one of its rooms, facing the back.
func (h home) in(use house.Use) geom.Frame { return h.frame.Compose(geom.At(h.Floor[use].Elem())) }

// How a house is lived in.
type living int

const (
	shut    living = 1 << iota // it has doors in its doorways
	smoking                    // its chimney smokes
)

// build puts up a house with its front toward a heading, and lays its tables.
func (s street) build(design *house.House, x, y, front float64, how living) home {
	h := home{design, s.at(x, y, front+180)}
	design.Build(s.block, h.frame, how&smoking != 0)
	for _, doorway := range design.Doors {
		if how&shut != 0 {
			s.object("Door", spawn.Door, s.door, h.frame.Compose(doorway))
		}
	}
	for i, table := range design.Tables {
		s.lay(h.frame.Compose(geom.At(table.Elem())), 3-i%2)
	}
	return h
}

func (s street) portalOnDais(to string, x, y, heading float64) {
	s.put(s.props.Dais, spot{x, y, heading})
	s.portal(to, s.at(x, y, heading))
}

// stall puts up a market stall with its keeper behind it.
func (s street) stall(dye material.Dye, x, y, heading float64, keeper, greeting string) {
	s.put(s.props.Stall[dye], spot{x, y, heading})
	s.person(keeper, greeting, s.at(x, y, heading).Compose(geom.At(0, -1.1, 0)))
}
