package prop

import (
	"portalscope/world/dat"
	"portalscope/world/sample/internal/geom"
	"portalscope/world/sample/internal/material"
	"portalscope/world/sample/internal/store"
	"portalscope/world/spawn"
)

// ForSandbox stores the models of what the sandbox makes on request: a house's fittings, and a game of chess.
func ForSandbox(s *store.Store, m *material.Set) (all []spawn.Prop) {
	add := func(name string, meshes ...geom.Mesh) {
		setup := s.Assemble(dat.Setup{}, store.Whole(drawn(meshes...)))
		all = append(all, spawn.Prop{Name: name, Model: spawn.Model{Setup: setup.ID, Scale: 1}})
	}
	gem := geom.Lathe(s.Colour(0x58C8A0), 6, ring{0, 0.75}, ring{0.24, 1.05}, ring{0.2, 1.45}, ring{0, 1.8}).Faceted()
	add("Crystal", geom.Drum(m.Dressed, 6, 0.42, 0.16).Faceted(), geom.Drum(m.Dressed, 6, 0.24, 0.7).Faceted(), gem)
	add("Hook", geom.Drum(m.Iron, 8, 0.22, 0.05), geom.Drum(m.Gold, 6, 0.04, 0.45), geom.Ball(m.Gold, 8, 0.08).Moved(0, 0, 0.5))
	add("Storage", chest(m))

	board, shades := geom.Box(m.Timber, 8.5, 8.5, 0.03), [2]geom.Material{s.Colour(0x6B4A32), s.Colour(0xD9C7A0)}
	for i := range 64 {
		x, y := i%8, i/8
		board = append(board, geom.Card(shades[(x+y)%2], vec{float64(x) - 3.5, float64(y) - 4, 0.04}, vec{1, 0, 0}, vec{0, 1, 0}))
	}
	add("Chess Board", board)
	for _, side := range []struct {
		name string
		rgb  uint32
	}{{"White", 0xF2EBDA}, {"Black", 0x3A3540}} {
		stone := s.Colour(side.rgb)
		turned := func(top ...ring) geom.Mesh {
			return geom.Lathe(stone, 10, append([]ring{{0.32, 0}, {0.32, 0.12}, {0.18, 0.24}}, top...)...)
		}
		add(side.name+" Pawn", turned(ring{0.09, 0.55}), geom.Ball(stone, 10, 0.17).Moved(0, 0, 0.66))
		add(side.name+" Rook", turned(ring{0.17, 0.72}, ring{0.27, 0.78}, ring{0.27, 0.92}, ring{0, 0.92}), geom.Box(stone, 0.14, 0.1, 0.12).Moved(0, 0.21, 0.92).Around(4))
		add(side.name+" Knight", turned(ring{0, 0.3}), geom.Beam(stone, vec{0, 0.02, 0.2}, vec{0, -0.08, 0.98}, 0.24), geom.Beam(stone, vec{0, -0.1, 0.92}, vec{0, 0.32, 0.72}, 0.19))
		add(side.name+" Bishop", turned(ring{0.08, 0.72}, ring{0.19, 0.88}, ring{0, 1.22}))
		add(side.name+" Queen", turned(ring{0.09, 0.95}, ring{0.25, 1.25}, ring{0, 1.22}), geom.Ball(stone, 8, 0.09).Moved(0, 0, 1.32))
		add(side.name+" King", turned(ring{0.1, 0.98}, ring{0.22, 1.25}, ring{0, 1.3}), geom.Box(stone, 0.08, 0.08, 0.36).Moved(0, 0, 1.28), geom.Box(stone, 0.28, 0.08, 0.08).Moved(0, 0, 1.46))
	}
	return all
}
