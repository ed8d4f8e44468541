package room

import (
	"math/rand/v2"
	"slices"
	"testing"

	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/sample/internal/geom"
	"portalscope/world/sample/internal/store"
)

func solidAt(tree dat.BSP, p world.Vec3) bool {
	node := tree[0]
	for node.Tag != dat.TagLeaf {
		if node.Plane.Distance(p) > 0 {
			node = tree[node.Pos]
		} else {
			node = tree[node.Neg]
		}
	}
	return node.Solid
}

// A cross vault with a pillar, a ramp, a door in one wall and one side wide open.
func TestCollisionTreeAgreesWithTheVolumes(t *testing.T) {
	type vec = geom.Vec
	m := geom.Material{Surface: 1, Tile: 1}
	barrel := geom.Sweep(m, geom.Arch(10, 4, 3, 6), vec{0, 10, 0}).Placed(geom.At(0, -5, 0))
	arch := geom.Mesh{geom.Poly(m, geom.Arch(10, 4, 3, 6)...)}.Moved(0, 5, 0)[0]
	door := geom.Card(m, vec{2, -5, 0}, vec{-1.4, 0, 0}, vec{0, 0, 2.4})
	shape := Shape{
		Hull: geom.Block(m, vec{-5, -5, 0}, vec{5, 5, 7}),
		Air:  []geom.Convex{barrel, barrel.Placed(geom.At(0, 0, 0).Facing(90))},
		Solids: []geom.Convex{
			geom.Sweep(m, geom.Disc(m, 8, 1, 0).Points(), vec{0, 0, 7}),
			geom.Sweep(m, []vec{{-5, -3, 0}, {-5, 3, 0}, {-5, 3, 3}}, vec{4.5, 0, 0}),
		},
		Openings: geom.Mesh{arch, door},
	}
	e := NewEnvironment(&store.Store{})
	e.Add(shape)
	tree := e.record.Structures[0].PhysicsBSP

	random := rand.New(rand.NewPCG(3, 4))
	for range 20_000 {
		p := vec{10*random.Float64() - 5, 10*random.Float64() - 5, 7.5*random.Float64() - 0.25}
		holds := func(c geom.Convex) bool { return c.Holds(p) }
		want := !slices.ContainsFunc(shape.Air, holds) || slices.ContainsFunc(shape.Solids, holds)
		if got := solidAt(tree, geom.Stored(p)); got != want {
			t.Fatalf("at %v solid is %v", p, got)
		}
	}
	for p, want := range map[world.Vec3]bool{
		{X: 2, Y: -5.1, Z: 1}: false, {X: -2, Y: -5.1, Z: 1}: true, // in the doorway, and in the wall beside it
		{X: -2, Y: -5.4, Z: 1}: false, {X: 6, Y: 5.1, Z: 1}: false, // in the neighbours
	} {
		if solidAt(tree, p) != want {
			t.Errorf("at %v solid is %v", p, !want)
		}
	}
}
